use super::loaded_item::{LoadedItem, ammo_key, first_defined, usual_round, words};
use super::pocket::Pocket;
use super::{Check, Lint, Subject};
use crate::finding::{RawFinding, listed};
use crate::resolve::Relation;
use crate::target::LateCheck;
use crate::{Kind, Target, define};

pub(super) const LINT: Lint = Lint {
    code: "cannot-load",
    why: "A gun that uses ammo needs somewhere to hold it: a `MAGAZINE_WELL` pocket with a magazine that fits, or a \
          fixed `MAGAZINE` pocket for its own ammo type. Some ammo of that type must also exist. The game tries to \
          load every gun and magazine with its default ammo, and reports an error if it cannot. Add the missing \
          pocket under `pocket_data`, or correct the ammo type so that the gun, the pocket and the ammo agree.",
    bad: r#"{ "type": "ITEM", "subtypes": [ "GUN" ], "id": "mine", "copy-from": "glock_19",
  "pocket_data": [  ] }"#,
    good: r#"{ "type": "ITEM", "subtypes": [ "GUN" ], "id": "mine", "copy-from": "glock_19",
  "pocket_data": [ { "pocket_type": "MAGAZINE", "ammo_restriction": { "9mm": 7 }, "rigid": true } ] }"#,
    examples_for: Target::Cdda0I,
    checks: &[
        Check::AfterLoading(Kind::Item, check_ammo_types),
        Check::AfterLoading(Kind::Item, check_trial_load),
        Check::Behaviour(check),
    ],
};

fn check(subject: &mut Subject<'_>) {
    let Some(gun) = subject.gun().filter(|gun| !gun.ammo_types.is_empty() && gun.rounds_per_shot > 0) else { return };
    let item = subject.record.item();
    if !subject.knows_all_ids {
        return;
    }
    let Some(place) = subject.blame(&["pocket_data", "ammo", "gun_data", "ammo_to_fire"]) else { return };
    let held: Vec<_> = item
        .magazine
        .iter()
        .flat_map(|room| &room.capacities)
        .filter(|(_, rounds)| *rounds > 0)
        .map(|(kind, _)| kind)
        .collect();
    let most_held =
        item.magazine.iter().flat_map(|room| &room.capacities).map(|(_, rounds)| *rounds).max().unwrap_or_default();
    let has_magazine = !gun.magazines.is_empty()
        || !define::magazines_of(subject.record, |flag| subject.related(Relation::MagazinesWithFlag, flag)).is_empty();
    // These draw each shot from somewhere else.
    let is_fed = ["RELOAD_AND_SHOOT", "USE_UPS", "NO_RELOAD"].iter().any(|flag| item.has_flag(flag));
    let has_round =
        |kind: &String| !subject.related(Relation::RoundsOfType, kind).is_empty() || subject.may_exist(kind);
    let cause = if is_fed || LoadedItem::of(subject).feed().is_some_and(|feed| is_migrated(subject, feed)) {
        return;
    } else if !has_magazine && held.is_empty() {
        "it has neither a magazine well nor a fixed magazine in `pocket_data`".into()
    } else if !has_magazine && !held.iter().any(|kind| gun.ammo_types.contains(kind)) {
        format!("its fixed magazine holds {}, but it fires {}", listed(&held), listed(&gun.ammo_types))
    } else if !has_magazine && most_held < gun.rounds_per_shot {
        format!("it holds {most_held}, and one shot takes {} (`ammo_to_fire`)", gun.rounds_per_shot)
    } else if !gun.ammo_types.iter().any(has_round) {
        format!("there is no ammo of the type {}", listed(&gun.ammo_types))
    } else {
        return;
    };
    subject.say(RawFinding::warning(LINT.code, place, format!("This gun cannot be loaded: {cause}")));
}

/// Every ammunition type that an item names must have a round.
fn check_ammo_types(subject: &mut Subject<'_>) {
    if !subject.knows_all_ids {
        return;
    }
    let item = LoadedItem::of(subject);
    let ammo_lists = ["GUN", "MAGAZINE", "TOOL"].map(|subtype| (subtype, ammo_key(subtype, subject.target)));
    for (subtype, key) in ammo_lists.into_iter().chain([("TOOLMOD", "ammo_modifier"), ("TOOLMOD", "acceptable_ammo")]) {
        let has_no_round = |id: &&str| {
            subject.get(Kind::AmmoType, id).is_some() && subject.related(Relation::RoundsOfType, id).is_empty()
        };
        let mut ammo_types = words(item.field(subtype, key)).filter(|id| *id != "NULL");
        if let Some(ammo_type) = ammo_types.find(has_no_round)
            && !subject.has_broken_text()
        {
            let message = format!("There is no ammo of the type `{ammo_type}`, so this item cannot be loaded with it");
            subject.complain(LINT.code, &[key], "", message, "");
        }
    }
}

/// Whether a gun comes with a mod that changes what it takes, so that its own fields do not tell.
pub(super) fn is_converted(subject: &Subject<'_>, gun: LoadedItem<'_>) -> bool {
    let fitted_mods = ["built_in_mods", "default_mods"].into_iter().flat_map(|key| words(gun.field("GUN", key)));
    let converts = |fitted: LoadedItem<'_>| {
        ["ammo_modifier", "magazine_adaptor", "pocket_mods"]
            .into_iter()
            .any(|key| fitted.field("TOOLMOD", key).is_some())
    };
    fitted_mods.into_iter().any(|id| LoadedItem::find(subject, id).is_none_or(converts))
}

/// The ammunition type that the game tries a gun with. None if it does not try.
fn ammo_tried<'a>(subject: &Subject<'a>, gun: LoadedItem<'a>) -> Option<&'a str> {
    let is_retired = subject.replacement_of(gun.id()).is_some();
    let ammo_types = gun.ammo_types("GUN");
    let are_all_known = ammo_types.iter().all(|ammo_type| usual_round(subject, ammo_type).is_some());
    first_defined(subject, &ammo_types).filter(|_| are_all_known && !is_retired && !is_converted(subject, gun))
}

fn holds(magazine: LoadedItem<'_>, ammo_type: &str) -> bool {
    let in_pocket = magazine.feed().and_then(|feed| feed.room_for(ammo_type));
    in_pocket.is_some() || magazine.ammo_types("MAGAZINE").contains(&ammo_type)
}

/// When a type's usual round is migrated, the game moves every pocket over to the type of its replacement.
pub(super) fn is_migrated(subject: &Subject<'_>, pocket: Pocket<'_>) -> bool {
    let usual_id = |ammo_type| subject.get(Kind::AmmoType, ammo_type)?.get("default")?.as_str();
    pocket.rounds().filter_map(|(ammo_type, _)| usual_id(ammo_type)).any(|id| subject.replacement_of(id).is_some())
}

/// The magazine that the game puts into a gun to try it.
pub(super) fn magazine_tried<'a>(subject: &Subject<'a>, gun: LoadedItem<'a>, well: Pocket<'a>) -> Option<&'a str> {
    let ammo_type = ammo_tried(subject, gun)?;
    well.usual_magazine().filter(|id| LoadedItem::find(subject, id).is_some_and(|magazine| holds(magazine, ammo_type)))
}

fn check_trial_load(subject: &mut Subject<'_>) {
    const KEYS: [&str; 3] = ["pocket_data", "ammo", "gun_data"];
    let gun = LoadedItem::of(subject);
    if !gun.is("GUN") {
        return;
    }
    let Some(ammo_type) = ammo_tried(subject, gun) else { return };
    let complain = |inner: &str, cause: String| {
        subject.complain(LINT.code, &KEYS, inner, format!("This gun cannot be loaded: {cause}"), "");
    };
    let Some(feed) = gun.feed() else {
        return complain("", "it has neither a magazine well nor a fixed magazine in `pocket_data`".into());
    };
    if feed.kind() == "MAGAZINE" {
        if feed.room_for(ammo_type).is_none() && feed.rounds().next().is_some() && !is_migrated(subject, feed) {
            let held: Vec<_> = feed.rounds().map(|(held, _)| held).collect();
            let cause = format!("its fixed magazine holds {}, but it fires `{ammo_type}`", listed(&held));
            complain(&feed.place("ammo_restriction"), cause);
        }
        return;
    }
    let Some(id) = feed.usual_magazine() else {
        return complain(&feed.place(""), "its magazine well lists no magazine under `item_restriction`".into());
    };
    let Some(magazine) = LoadedItem::find(subject, id) else { return };
    if !magazine.is("MAGAZINE") && magazine.feed().is_none() {
        return complain(&feed.place("item_restriction"), format!("`{id}` is not a magazine"));
    }
    // The game's groups spawn its own guns loaded, and for that only the first magazine will do.
    let is_first_needed = subject.checks(LateCheck::DefaultMagazineOnly) || subject.is_base_item;
    let mut others = words(feed.value.get("item_restriction")).filter(|_| !is_first_needed);
    let may_hold = |id: &str| {
        let magazine = LoadedItem::find(subject, id);
        magazine.is_none_or(|magazine| {
            holds(magazine, ammo_type) || magazine.feed().is_some_and(|feed| is_migrated(subject, feed))
        })
    };
    if !may_hold(magazine.id()) && !others.any(may_hold) && feed.value.get("flag_restriction").is_none() {
        let message = format!("The magazine `{id}` does not hold `{ammo_type}`, which the gun fires");
        subject.complain(super::mismatched_magazine::LINT.code, &KEYS, &feed.place("item_restriction"), message, "");
    }
}
