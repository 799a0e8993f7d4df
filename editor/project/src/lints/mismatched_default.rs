use super::loaded_item::{LoadedItem, first_defined, words};
use super::{Check, Lint, Subject};
use crate::finding::{RawFinding, listed};
use crate::target::LateCheck;
use crate::{Kind, Role, Severity, Target};

pub(super) const LINT: Lint = Lint {
    code: "mismatched-default",
    why: "Ammo types and magazines name their default ammo (`default`, `default_ammo`), and guns name the mods that \
          they come with (`default_mods`, `built_in_mods`). Default ammo of another ammo type cannot be loaded, and a \
          magazine cannot start with more rounds than it holds. What a gun comes with must be a gun mod, and needs a \
          slot on the gun so that it can be put back on. Choose a default that fits, or add the ammo type or slot \
          that it needs.",
    bad: r#"{ "type": "ITEM", "subtypes": [ "MAGAZINE" ], "id": "mine", "copy-from": "glockmag",
  "default_ammo": "223" }"#,
    good: r#"{ "type": "ITEM", "subtypes": [ "MAGAZINE" ], "id": "mine", "copy-from": "glockmag",
  "default_ammo": "9mm" }"#,
    examples_for: Target::Cdda0I,
    checks: &[
        Check::AfterLoading(Kind::Item, check_magazine),
        Check::AfterLoading(Kind::Item, check_fitted_mods),
        Check::Behaviour(check),
    ],
};

fn check(subject: &mut Subject<'_>) {
    match subject.record.kind {
        Kind::AmmoType => round(subject, "default", &[subject.record.id()]),
        Kind::Item if subject.record.has_role(Role::Magazine) && !subject.record.record.is_template => {
            let held: Vec<_> = subject
                .record
                .item()
                .magazine
                .iter()
                .flat_map(|room| &room.capacities)
                .map(|(kind, _)| kind.as_str())
                .collect();
            round(subject, "default_ammo", &held);
        }
        _ => mods(subject),
    }
}

fn round(subject: &Subject<'_>, key: &str, types: &[&str]) {
    let round =
        subject.record.get(key).and_then(|id| subject.get(Kind::Item, id.as_str()?)).filter(|round| round.is_complete);
    let Some((round, ammo)) = round.and_then(|round| Some((round, round.item().ammo.as_ref()?))) else { return };
    if !types.is_empty()
        && !types.contains(&ammo.ammo_type.as_str())
        && let Some(place) = subject.blame(&[key, "pocket_data"])
    {
        let message = format!(
            "The default ammo, `{}`, has the ammo type `{}`, but should have {}",
            round.id(),
            ammo.ammo_type,
            listed(types)
        );
        subject.say(RawFinding::warning(LINT.code, place, message));
    }
}

fn mods(subject: &Subject<'_>) {
    let Some(gun) = subject.gun() else { return };
    let Some(place) = subject.blame(&["default_mods", "built_in_mods", "valid_mod_locations"]) else { return };
    let fitted_mods: Vec<_> = gun
        .built_in_mods
        .iter()
        .chain(&gun.default_mods)
        .filter_map(|id| subject.get(Kind::Item, id))
        .filter(|fitted| fitted.is_complete)
        .collect();
    let added = fitted_mods.iter().flat_map(|fitted| &fitted.item().gun_mod).flat_map(|fitted| &fitted.adds_slots);
    let slots: Vec<_> =
        gun.mod_slots.iter().chain(added).filter(|(_, count)| *count > 0).map(|(slot, _)| slot).collect();
    for fitted in fitted_mods {
        let is_built_in = gun.built_in_mods.contains(&fitted.item().id);
        let (severity, message) = match &fitted.item().gun_mod {
            None => (Severity::Warning, format!("`{}` is not a gun mod", fitted.id())),
            // A mod that never comes off needs no slot to go back into.
            Some(_) if fitted.item().has_flag("IRREMOVABLE") => continue,
            Some(gun_mod) if slots.contains(&&gun_mod.location) => continue,
            Some(_) if is_built_in && subject.target == Target::Native => continue,
            Some(gun_mod) if is_built_in => (
                Severity::Note,
                format!(
                    "This gun has no `{}` slot, so its built-in `{}` falls out when any other mod is taken off",
                    gun_mod.location,
                    fitted.id()
                ),
            ),
            Some(gun_mod) => (
                Severity::Note,
                format!(
                    "This gun has no `{}` slot, so `{}` cannot go back on once it is taken off",
                    gun_mod.location,
                    fitted.id()
                ),
            ),
        };
        subject.say(RawFinding::new(severity, LINT.code, &place, message));
    }
}

fn check_magazine(subject: &mut Subject<'_>) {
    let magazine = LoadedItem::of(subject);
    let ammo_types = magazine.ammo_types("MAGAZINE");
    let Some(first_type) = first_defined(subject, &ammo_types) else { return };
    let named = magazine.field("MAGAZINE", "default_ammo").filter(|id| *id != "null");
    let usual = named.or_else(|| subject.get(Kind::AmmoType, first_type)?.get("default"));
    let round_id = usual.and_then(|id| id.as_str()).filter(|id| subject.replacement_of(id).is_none());
    let round = round_id.and_then(|id| LoadedItem::find(subject, id));
    if let Some(round) = round
        && !words(round.field("AMMO", "ammo_type")).any(|ammo_type| ammo_types.contains(&ammo_type))
    {
        let message = format!("The default ammo, `{}`, is not of the ammo type {}", round.id(), listed(&ammo_types));
        subject.complain(LINT.code, &["default_ammo", "ammo_type"], "", message, "");
    }
    check_pocket(subject, magazine, round);
    let in_pocket = magazine.feed().and_then(|feed| feed.rounds().map(|(_, count)| count).reduce(f64::max));
    let Some(room) = in_pocket.into_iter().chain(stated_capacity(magazine)).reduce(f64::min) else { return };
    if let Some(count) = magazine.number("MAGAZINE", "count").filter(|count| count.trunc() > room) {
        let message = format!("The magazine's starting `count` is {count}, but its capacity is only {room}");
        subject.complain(LINT.code, &["count", "capacity", "pocket_data"], "", message, "");
    }
}

fn stated_capacity(magazine: LoadedItem<'_>) -> Option<f64> {
    magazine.number("MAGAZINE", "capacity").filter(|capacity| *capacity >= 1.0)
}

fn check_pocket(subject: &Subject<'_>, magazine: LoadedItem<'_>, usual_round: Option<LoadedItem<'_>>) {
    let has_pockets = !magazine.pockets().is_empty();
    let has_magazine_as_parent = magazine.record.parent.as_ref().is_some_and(|parent| parent.has_role(Role::Magazine));
    let knows_capacity = stated_capacity(magazine).is_some() || has_magazine_as_parent;
    // A release that does not ask for a pocket makes one of that capacity.
    let gets_no_room = !has_pockets && !knows_capacity && !subject.checks(LateCheck::PocketDefinitions);
    if (has_pockets && magazine.feed().is_none() || gets_no_room) && !magazine.is("TOOL") {
        let message = "A magazine needs a pocket for its ammo whose `pocket_type` is `MAGAZINE`";
        subject.complain(super::cannot_load::LINT.code, &["pocket_data", "ammo_type"], "", message, "");
    }
    let held: Vec<_> =
        magazine.feed().into_iter().flat_map(|feed| feed.rounds()).map(|(ammo_type, _)| ammo_type).collect();
    let mut unheld = magazine.ammo_types("MAGAZINE");
    unheld.retain(|ammo_type| !held.is_empty() && !held.contains(ammo_type));
    // The game tries the usual round only in a magazine whose capacity it knows.
    let tried_round = usual_round.filter(|_| knows_capacity && subject.checks(LateCheck::MagazinePocketTypes));
    let refused = words(tried_round.and_then(|round| round.field("AMMO", "ammo_type")))
        .find(|ammo_type| unheld.contains(ammo_type));
    let Some(ammo_type) = refused.or(unheld.first().copied()) else { return };
    if let Some(place) = subject.blame(&["ammo_type", "pocket_data"]) {
        let severity = if refused.is_some() { Severity::Error } else { Severity::Warning };
        let message = format!("The magazine is for `{ammo_type}`, but its pocket holds only {}", listed(&held));
        let help = "Give it its own `pocket_data`, with that type under `ammo_restriction`.";
        subject.say(RawFinding::new(severity, LINT.code, place, message).help(help));
    }
}

fn check_fitted_mods(subject: &mut Subject<'_>) {
    if !subject.checks(LateCheck::FittedMods) {
        return;
    }
    let gun = LoadedItem::of(subject);
    for key in ["built_in_mods", "default_mods"] {
        let mut fitted = words(gun.field("GUN", key)).filter_map(|id| LoadedItem::find(subject, id));
        if let Some(not_a_mod) = fitted.find(|fitted| !fitted.is("GUNMOD") && !fitted.is("TOOLMOD")) {
            subject.complain(LINT.code, &[key, "gun_data"], "", format!("`{}` is not a gun mod", not_a_mod.id()), "");
        }
    }
}
