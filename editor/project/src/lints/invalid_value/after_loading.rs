//! Values that load, and that the game then finds fault with.

use serde_json::Value;
use unicode_width::UnicodeWidthStr;

use super::LINT;
use crate::finding::{listed, quoted};
use crate::lints::loaded_item::LoadedItem;
use crate::lints::{Subject, invalid_quantity};
use crate::resolve::identity_of;
use crate::target::LateCheck;
use crate::{Measure, define, each};

const MOST_VOLUME_ML: i64 = 1_000_000;
const MOST_STACK_SIZE: f64 = 200.0;

/// An item with any of these flags may weigh nothing, and take no room.
const BODILESS_FLAGS: [&str; 8] =
    ["ZERO_WEIGHT", "AURA", "CORPSE", "IRREMOVABLE", "NO_DROP", "NO_UNWIELD", "PERSONAL", "PSEUDO"];

pub(super) fn check_item(subject: &mut Subject<'_>) {
    let item = LoadedItem::of(subject);
    check_size(subject, item);
    check_looks(subject, item);
    check_repeats(subject, item);
    check_damage(subject, item);
    let materials = item.value("material").map(each).unwrap_or_default();
    if materials.iter().any(|material| identity_of(material) == "null") {
        subject.complain(LINT.code, &["material"], "", "An item cannot be made of `null`", "Leave `material` out.");
    }
    let stack_size = item.number("COMESTIBLE", "stack_size").or(item.number("AMMO", "stack_size"));
    let is_too_large = |size: &f64| *size > MOST_STACK_SIZE || *size < 0.0;
    if let Some(size) = stack_size.filter(is_too_large)
        && item.is_counted_by_charges()
    {
        let message = format!("`stack_size` must be from 1 to {MOST_STACK_SIZE}, not {size}");
        subject.complain(LINT.code, &["stack_size"], "", message, "Give the `volume` of a smaller stack.");
    }
}

fn check_size(subject: &Subject<'_>, item: LoadedItem<'_>) {
    let is_bodiless = BODILESS_FLAGS.iter().any(|flag| item.has_flag(flag));
    for (key, measure) in [("weight", Measure::Mass), ("volume", Measure::Volume)] {
        let amount = if item.value(key).is_some() { item.quantity(key, measure) } else { Some(0) };
        let is_written = item.record.origin_of_any(key).is_some_and(|origin| origin.modifier.is_none());
        if amount.is_some_and(|amount| amount < 0) && is_written && !is_bodiless {
            let message = format!("`{key}` cannot be below zero");
            subject.complain(invalid_quantity::LINT.code, &[key], "", message, "");
        } else if amount.is_some_and(|amount| amount <= 0) && !is_bodiless {
            let help = format!("Give it a `{key}`, or the flag `ZERO_WEIGHT` if it is meant to have none.");
            subject.complain(LINT.code, &[key, "flags"], "", format!("This item has no `{key}`"), &help);
        }
    }
    let is_huge = item.quantity("volume", Measure::Volume).is_some_and(|ml| ml > MOST_VOLUME_ML);
    if is_huge && subject.checks(LateCheck::MostVolume) {
        let message = format!("`volume` can be {} at most", Measure::Volume.format(MOST_VOLUME_ML));
        subject.complain(LINT.code, &["volume"], "", message, "");
    }
}

fn check_looks(subject: &Subject<'_>, item: LoadedItem<'_>) {
    if item.value("description").and_then(define::plain_text) == Some("") {
        subject.complain(LINT.code, &["description"], "", "`description` cannot be empty", "");
    }
    // The releases do not agree with each other, or with Unicode today, on how wide a picture is.
    let is_picture =
        |symbol: &str| symbol.chars().count() == 1 && symbol.chars().all(|character| character > '\u{ffff}');
    if let Some(symbol) =
        item.value("symbol").and_then(Value::as_str).filter(|symbol| symbol.width() != 1 && !is_picture(symbol))
    {
        let message = format!("`symbol` must be one character, one column wide, not {}", quoted(&symbol.into()));
        subject.complain(LINT.code, &["symbol"], "", message, "");
    }
}

fn check_repeats(subject: &Subject<'_>, item: LoadedItem<'_>) {
    let lists = [
        ("qualities", LateCheck::DuplicateQuality),
        ("charged_qualities", LateCheck::DuplicateQuality),
        ("techniques", LateCheck::DuplicateTechnique),
    ];
    for (key, _) in lists.into_iter().filter(|(_, check)| subject.checks(*check)) {
        let written = item.record.record.value().get(key).map(each).unwrap_or_default();
        let ids: Vec<_> = written.iter().filter_map(|entry| identity_of(entry).as_str()).collect();
        if let Some(index) = (0..ids.len()).find(|index| ids[..*index].contains(&ids[*index])) {
            let message = format!("`{key}` has {} twice", listed(&ids[index..=index]));
            subject.complain(LINT.code, &[key], &format!("/{index}"), message, "");
        }
    }
}

fn check_damage(subject: &Subject<'_>, item: LoadedItem<'_>) {
    if !subject.checks(LateCheck::NegativeDamage) {
        return;
    }
    let floors = [("AMMO", "damage", 0.0), ("GUN", "ranged_damage", -20.0), ("GUNMOD", "damage_modifier", -20.0)];
    for (subtype, key, least) in floors {
        let parts = item.field(subtype, key).map(each).unwrap_or_default();
        let mut numbers = parts.iter().flat_map(|part| [&part["amount"], &part["armor_penetration"]]);
        if let Some(number) = numbers.find_map(|number| number.as_f64().filter(|number| *number < least)) {
            let message = format!("`{key}` comes to {number}, and {} takes no less than {least}", subject.target);
            subject.complain(LINT.code, &[key], "", message, "");
        }
    }
}

pub(super) fn check_texts(subject: &mut Subject<'_>) {
    if !subject.checks(LateCheck::EmptyFaultText) {
        return;
    }
    for key in ["name", "description"] {
        if subject.record.get(key).and_then(define::plain_text) == Some("") {
            subject.complain(LINT.code, &[key], "", format!("`{key}` cannot be empty"), "");
        }
    }
}
