use serde_json::Value;

use super::loaded_item::{LoadedItem, words};
use super::{Check, Lint, Subject};
use crate::finding::RawFinding;
use crate::loader::Problem;
use crate::target::LateCheck;
use crate::{Kind, Target, each, pointer};

pub(super) const LINT: Lint = Lint {
    code: "conflicting-fields",
    why: "Some fields only make sense together, and others rule each other out. For example, a sight needs both \
          `sight_dispersion` and `field_of_view`, and ammo with `shot_damage` needs a `projectile_count`. The game \
          reports an error when such fields do not agree. Add the field that is missing, or remove one of the two \
          that conflict.",
    bad: r#"{ "type": "ITEM", "subtypes": [ "AMMO" ], "id": "mine", "copy-from": "9mm",
  "shot_damage": { "damage_type": "bullet", "amount": 4 } }"#,
    good: r#"{ "type": "ITEM", "subtypes": [ "AMMO" ], "id": "mine", "copy-from": "9mm",
  "projectile_count": 8, "shot_damage": { "damage_type": "bullet", "amount": 4 } }"#,
    examples_for: Target::Cdda0I,
    checks: &[
        Check::ByLoader(check_keys),
        Check::AfterLoading(Kind::Item, check_item),
        Check::AfterLoading(Kind::Material, check_compacting),
        Check::AfterLoading(Kind::Technique, check_bonuses),
        Check::AfterLoading(Kind::Migration, check_migration),
    ],
};

fn check_keys(subject: &mut Subject<'_>) {
    for mismatch in subject.mismatches() {
        let key = mismatch.value.as_str().unwrap_or_default();
        let message = match mismatch.problem {
            Problem::NotWith(rival) => {
                format!("{} does not allow `{key}` together with `{rival}`; remove one of them", subject.target)
            }
            Problem::OnlyWith(partner) => format!("{} allows `{key}` only together with `{partner}`", subject.target),
            _ => continue,
        };
        subject.say(subject.finding_on(mismatch, LINT.code, message));
    }
    let record = &subject.record.record;
    for [subtype, rival] in [["ARMOR", "PET_ARMOR"], ["GUNMOD", "TOOLMOD"]] {
        if record.kind == Some(Kind::Item) && record.has_subtype(subtype) && record.has_subtype(rival) {
            subject.say(RawFinding::error(
                LINT.code,
                "/subtypes",
                format!("An item cannot be both `{subtype}` and `{rival}`"),
            ));
        }
    }
}

fn complain(subject: &Subject<'_>, keys: &[&str], message: &str) {
    subject.complain(LINT.code, keys, "", message, "");
}

fn check_item(subject: &mut Subject<'_>) {
    let item = LoadedItem::of(subject);
    type ItemCheck = fn(&Subject<'_>, LoadedItem<'_>);
    let by_subtype: [(&str, ItemCheck); 5] = [
        ("GUN", check_gun),
        ("AMMO", check_round),
        ("GUNMOD", check_sight),
        ("TOOL", check_tool),
        ("COMESTIBLE", check_food),
    ];
    for (subtype, check) in by_subtype {
        if item.is(subtype) {
            check(subject, item);
        }
    }
    if item.phase() == "liquid" && !item.is_counted_by_charges() {
        complain(subject, &["phase"], "A liquid must be counted in charges: make it `stackable`, ammo or food");
    }
    if item.has_flag("ENERGY_SHIELD") && !item.is("ARMOR") && subject.dialect.has_subtypes {
        complain(subject, &["flags"], "Only armour can have the flag `ENERGY_SHIELD`");
    }
    if item.is("BIONIC_ITEM") && subject.knows_all_ids && !subject.vocabulary().has("bionic", bionic_of(item)) {
        let message = format!("This is a bionic's item, and there is no bionic with the id `{}`", bionic_of(item));
        complain(subject, &["bionic_id", "id"], &message);
    }
    check_actions(subject, item);
}

fn bionic_of(item: LoadedItem<'_>) -> &str {
    let written = &item.record.record;
    let named = if written.has_subtype("BIONIC_ITEM") {
        written.value().get("bionic_id")
    } else {
        item.field("BIONIC_ITEM", "bionic_id")
    };
    named.and_then(Value::as_str).unwrap_or(item.id())
}

fn check_compacting(subject: &mut Subject<'_>) {
    if !subject.loader().keys_of(Kind::Material, &[]).reads("compacts_into") {
        return;
    }
    let material = subject.record.id();
    let products = subject.record.origin_of_any("compacts_into").map(|origin| origin.value);
    let mut products = words(products).filter_map(|id| LoadedItem::find(subject, id));
    let is_pure = |item: &LoadedItem<'_>| words(item.value("material")).eq([material]);
    if let Some(mixed) = products.find(|item| !is_pure(item)) {
        let message = format!("This material compacts into `{}`, which is not made of `{material}` alone", mixed.id());
        complain(subject, &["compacts_into", "id"], &message);
    }
}

fn check_gun(subject: &Subject<'_>, gun: LoadedItem<'_>) {
    if words(gun.field("GUN", "ammo")).next().is_some() {
        return;
    }
    if gun.number("GUN", "clip_size").is_some_and(|rounds| rounds > 0.0) {
        complain(subject, &["clip_size", "ammo", "gun_data"], "A gun with a `clip_size` needs `ammo`");
    }
    if gun.has_flag("RELOAD_AND_SHOOT") {
        complain(subject, &["flags", "ammo", "gun_data"], "A gun with the flag `RELOAD_AND_SHOOT` needs `ammo`");
    }
}

fn check_round(subject: &Subject<'_>, round: LoadedItem<'_>) {
    let count = round.number("AMMO", "projectile_count").map_or(1.0, f64::trunc);
    let pellet_damage = round.field("AMMO", "shot_damage");
    if pellet_damage.is_some_and(|damage| !each(damage).is_empty()) && count == 1.0 {
        complain(subject, &["shot_damage", "projectile_count"], "`shot_damage` needs a `projectile_count` above 1");
    } else if pellet_damage.is_none() && count < 1.0 {
        // Above 1 the game shares out the round's own damage.
        complain(subject, &["projectile_count", "shot_damage"], "`projectile_count` must be at least 1");
    }
}

fn check_sight(subject: &Subject<'_>, gun_mod: LoadedItem<'_>) {
    const KEYS: [&str; 4] = ["sight_dispersion", "field_of_view", "aim_speed", "gunmod_data"];
    let number = |key| gun_mod.number("GUNMOD", key).unwrap_or(-1.0).trunc();
    let has_dispersion = number("sight_dispersion") >= 0.0;
    let has_aim_speed = number("aim_speed") >= 0.0;
    let (partner, has_partner) = if subject.checks(LateCheck::AimSpeedWithSight) {
        ("aim_speed", has_aim_speed)
    } else {
        ("field_of_view", has_aim_speed || number("field_of_view") > 0.0)
    };
    if has_dispersion != has_partner {
        complain(subject, &KEYS, &format!("A sight needs both `sight_dispersion` and `{partner}`, or neither"));
    } else if number("aim_speed") > 0.0 && partner != "aim_speed" {
        let message =
            format!("{} needs `field_of_view` and `aim_speed_modifier` in place of `aim_speed`", subject.target);
        complain(subject, &["aim_speed", "gunmod_data"], &message);
    }
}

fn check_tool(subject: &Subject<'_>, tool: LoadedItem<'_>) {
    let count = |key| tool.number("TOOL", key).unwrap_or(0.0);
    if subject.checks(LateCheck::Charges) && count("initial_charges") > count("max_charges") {
        complain(subject, &["initial_charges", "max_charges"], "`initial_charges` cannot be more than `max_charges`");
    }
    let has_message = tool.field("TOOL", "revert_msg").is_some_and(|message| message != "");
    if has_message && tool.value("revert_to").is_none() {
        complain(subject, &["revert_msg", "revert_to"], "`revert_msg` needs `revert_to`");
    }
}

fn check_food(subject: &Subject<'_>, food: LoadedItem<'_>) {
    const KEYS: [&str; 3] = ["charges", "phase", "stackable"];
    let has_charges = food.number("COMESTIBLE", "charges").is_some_and(|charges| charges >= 1.0);
    if subject.checks(LateCheck::Charges) && !food.is("TOOL") && has_charges != food.can_have_charges() {
        let message = if has_charges {
            "Solid food cannot have `charges` unless it is `stackable`"
        } else {
            "Food that is liquid or `stackable` needs `charges`"
        };
        complain(subject, &KEYS, message);
    }
    let tool = food.field("COMESTIBLE", "tool").and_then(|id| LoadedItem::find(subject, id.as_str()?));
    if let Some(tool) = tool.filter(|tool| tool.id() != "null" && !tool.is("TOOL")) {
        complain(subject, &["tool"], &format!("`{}` is not a tool", tool.id()));
    }
}

fn check_actions(subject: &Subject<'_>, item: LoadedItem<'_>) {
    const HEALING_KEYS: [&str; 8] =
        ["limb_power", "head_power", "torso_power", "bandages_power", "disinfectant_power", "bleed", "bite", "infect"];
    let has_cable = |item: LoadedItem<'_>| item.actions().any(|(name, _)| name == "link_up");
    for (name, settings) in item.actions() {
        let message = match name {
            "MA_MANUAL" if !item.is("BOOK") => "Only a book can have the action `MA_MANUAL`",
            "MA_MANUAL" if item.field("BOOK", "martial_art").is_none() && !item.id().starts_with("manual_") => {
                "The action `MA_MANUAL` needs a `martial_art`"
            }
            "install_bionic" if !item.is("BIONIC_ITEM") => "Only a bionic's item can have the action `install_bionic`",
            "transform" | "delayed_transform" if settings.get("target").or(settings.get("target_group")).is_none() => {
                "An action that transforms needs a `target`"
            }
            "transform" | "delayed_transform" if subject.checks(LateCheck::LinkedTransform) && has_cable(item) => {
                if settings["target"].as_str().and_then(|id| LoadedItem::find(subject, id)).is_none_or(has_cable) {
                    continue;
                }
                "An item with the action `link_up` can only turn into one that has it too"
            }
            "heal" if subject.checks(LateCheck::HealingEffect) && settings.is_object() => {
                let heals = |key: &&str| settings[key].as_f64().is_some_and(|power| power != 0.0);
                if HEALING_KEYS.iter().any(heals) || settings.get("effects").is_some() {
                    continue;
                }
                "This action heals nothing; give it a healing power such as `limb_power`, or `effects`"
            }
            _ => continue,
        };
        complain(subject, &["use_action", "martial_art"], message);
    }
}

fn check_bonuses(subject: &mut Subject<'_>) {
    const STATS_BY_DAMAGE_TYPE: [&str; 4] = ["damage", "arpen", "armor", "target_armor_multiplier"];
    for key in ["flat_bonuses", "mult_bonuses"] {
        for (index, bonus) in each(&subject.value[key]).iter().enumerate() {
            let Some(stat) = bonus["stat"].as_str() else { continue };
            let message = match (STATS_BY_DAMAGE_TYPE.contains(&stat), bonus.get("type")) {
                (true, None) => format!("A bonus to `{stat}` needs a `type` of damage"),
                (false, Some(_)) => format!("A bonus to `{stat}` takes no `type` of damage"),
                _ => continue,
            };
            subject.complain(LINT.code, &[key], &pointer::join("", index), message, "");
        }
    }
}

fn check_migration(subject: &mut Subject<'_>) {
    let Some(replacement) = subject.value["replace"].as_str() else { return };
    let is_magazine = |id: &str| LoadedItem::find(subject, id).map(|item| item.is("MAGAZINE"));
    for id in words(subject.value.get("id")) {
        if id == replacement && subject.checks(LateCheck::SelfMigration) {
            complain(subject, &["replace"], "An item cannot be migrated to itself");
        } else if is_magazine(id) == Some(true) && is_magazine(replacement) == Some(false) {
            complain(subject, &["replace"], &format!("The magazine `{id}` can only be migrated to another magazine"));
        }
    }
}
