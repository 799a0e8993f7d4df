use super::loaded_item::{LoadedItem, usual_round};
use super::pocket::Pocket;
use super::{Check, Lint, Subject};
use crate::target::LateCheck;
use crate::{Kind, Measure, Target};

pub(super) const LINT: Lint = Lint {
    code: "invalid-pocket",
    why: "A pocket (`pocket_data`) is a space in an item that holds ammo, a magazine or other items. The game reports \
          an error if a pocket could never hold anything, if the item is larger inside than outside, or if it does \
          not have exactly one pocket for its ammo. Correct the pocket's limits or the item's `volume`, or remove the \
          extra pocket.",
    bad: r#"{ "type": "ITEM", "id": "mine", "copy-from": "rock",
  "volume": "1 L",
  "pocket_data": [ { "rigid": true, "max_contains_volume": "5 L", "max_contains_weight": "1 kg" } ] }"#,
    good: r#"{ "type": "ITEM", "id": "mine", "copy-from": "rock",
  "volume": "1 L",
  "pocket_data": [ { "rigid": true, "max_contains_volume": "800 ml", "max_contains_weight": "1 kg" } ] }"#,
    examples_for: Target::Cdda0I,
    checks: &[Check::AfterLoading(Kind::Item, check)],
};

fn check(subject: &mut Subject<'_>) {
    let item = LoadedItem::of(subject);
    let pockets = item.pockets();
    // The game keeps these for its own purposes.
    let is_ordinary = |pocket: &&Pocket<'_>| !matches!(pocket.kind(), "MOD" | "CORPSE" | "MIGRATION");
    for pocket in pockets.iter().filter(is_ordinary) {
        if let Some((key, message)) = pocket_problem(subject, *pocket) {
            subject.complain(LINT.code, &["pocket_data"], &pocket.place(key), message, "");
        }
    }
    if let Some(second) = pockets.iter().filter(|pocket| pocket.is_feed()).nth(1) {
        let message = "An item can have only one `MAGAZINE` or `MAGAZINE_WELL` pocket";
        subject.complain(LINT.code, &["pocket_data"], &second.place("pocket_type"), message, "");
    }
    check_room_inside(subject, item, &pockets);
    if subject.checks(LateCheck::PocketDefinitions) {
        check_older_keys(subject, item, pockets.iter().any(|pocket| is_ordinary(&pocket)));
    }
}

/// The key at fault, and what is wrong.
fn pocket_problem(subject: &Subject<'_>, pocket: Pocket<'_>) -> Option<(&'static str, String)> {
    let volume_ml = |key| pocket.limit(key, Measure::Volume);
    for round in pocket.rounds().filter_map(|(ammo_type, _)| usual_round(subject, ammo_type)) {
        let seal = match round.phase() {
            "liquid" => "watertight",
            "gas" => "airtight",
            _ => continue,
        };
        if !pocket.is_set(seal) {
            return Some(("ammo_restriction", format!("A pocket for `{}` must be `{seal}`", round.id())));
        }
    }
    let well_ml = volume_ml("magazine_well").unwrap_or(0);
    let least_ml = volume_ml("min_item_volume").unwrap_or(0);
    let has_no_room_for_rounds = pocket.rounds().next().is_some() && pocket.rounds().all(|(_, count)| count < 1.0);
    let (key, message) = if has_no_room_for_rounds {
        ("ammo_restriction", "This pocket has room for no rounds; set a count of at least 1 under `ammo_restriction`")
    } else if volume_ml("max_contains_volume").is_some_and(|ml| ml <= 0) {
        ("max_contains_volume", "This pocket has no room; set `max_contains_volume` above zero")
    } else if well_ml > 0 && pocket.is_set("rigid") {
        ("rigid", "A `rigid` pocket never changes the item's volume, so it cannot have a `magazine_well`")
    } else if volume_ml("max_contains_volume").is_some_and(|ml| well_ml >= ml) {
        ("magazine_well", "`magazine_well` must be less than `max_contains_volume`")
    } else if volume_ml("max_item_volume").is_some_and(|most_ml| most_ml < least_ml && most_ml != -1) {
        ("max_item_volume", "`max_item_volume` is less than `min_item_volume`, so nothing fits")
    } else if least_ml > 0 && (pocket.is_set("watertight") || pocket.is_set("airtight")) {
        ("min_item_volume", "A pocket that holds liquid or gas cannot have a `min_item_volume`")
    } else {
        return None;
    };
    Some((key, message.into()))
}

fn check_room_inside(subject: &Subject<'_>, item: LoadedItem<'_>, pockets: &[Pocket<'_>]) {
    let containers: Vec<_> = pockets.iter().filter(|pocket| pocket.kind() == "CONTAINER").collect();
    let Some(volume_ml) = item.quantity("volume", Measure::Volume).filter(|ml| *ml > 0) else { return };
    let built_in_ml = |pocket: &&Pocket<'_>| {
        if pocket.is_set("rigid") {
            pocket.capacity_ml(subject)
        } else {
            pocket.limit("magazine_well", Measure::Volume).unwrap_or(0) as f64
        }
    };
    let inside_ml: f64 = containers.iter().map(built_in_ml).sum();
    if inside_ml >= volume_ml as f64 && !item.has_flag("TARDIS") {
        let inside = if inside_ml.is_finite() { Measure::Volume.format(inside_ml as i64) } else { "any volume".into() };
        let outside = Measure::Volume.format(volume_ml);
        let message =
            format!("The item's rigid pockets hold {inside}, which must be less than its own volume of {outside}");
        let help =
            "Make the item larger or the pockets smaller. If it is meant to be larger inside, add the flag `TARDIS`.";
        subject.complain(LINT.code, &["pocket_data", "volume", "flags"], "", message, help);
    }
}

/// `capacity`, `max_charges` and `magazines` once did the work of a pocket.
fn check_older_keys(subject: &Subject<'_>, item: LoadedItem<'_>, has_pockets: bool) {
    let has_charges = item.number("TOOL", "max_charges").is_some_and(|charges| charges >= 1.0);
    let takes_ammo = !item.ammo_types("TOOL").is_empty();
    if item.is("TOOL") && !takes_ammo {
        return;
    }
    let has_older_keys = has_charges || item.value("magazines").is_some() || item.is("MAGAZINE") && !item.is("TOOL");
    if has_charges && has_pockets {
        let message = "A tool that has pockets takes its capacity from them, so remove `max_charges`";
        subject.complain(LINT.code, &["max_charges", "pocket_data"], "", message, "");
    } else if has_older_keys && !has_pockets {
        let keys = ["pocket_data", "max_charges", "capacity", "magazines"];
        let help = "Add a `MAGAZINE` pocket with an `ammo_restriction`, or a `MAGAZINE_WELL`.";
        subject.complain(LINT.code, &keys, "", "This item needs a pocket for its ammo in `pocket_data`", help);
    }
}
