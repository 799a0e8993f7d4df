//! Items' types, their other roles, and keys that have taken a new shape.

use serde_json::{Map, Value};

use super::draft::{Draft, Parent, put_modified, replace_member, take_modified};
use crate::loader::MODIFIER_KEYS;
use crate::{each, json_number, layout};

type Object = Map<String, Value>;

fn has_flag(record: &Value, flag: &str) -> bool {
    each(&record["flags"]).iter().chain(each(&record["extend"]["flags"])).any(|written| written == flag)
}

/// Takes every word that passes a test out of a list, and out of what extends it. Returns those.
fn take_words(record: &mut Value, key: &str, is_taken: impl Fn(&str) -> bool) -> Vec<String> {
    let mut taken = Vec::new();
    for place in [format!("/{key}"), format!("/extend/{key}")] {
        let Some(list) = record.pointer_mut(&place) else { continue };
        let (out, kept): (Vec<_>, Vec<_>) =
            each(list).iter().cloned().partition(|word| word.as_str().is_some_and(&is_taken));
        if !out.is_empty() {
            *list = kept.into();
            taken.extend(out.iter().filter_map(Value::as_str).map(String::from));
        }
    }
    taken
}

/// Applies a record's `melee_damage` and its modifiers to what it inherits.
fn melee_damage_after(mut damage: Object, record: &Value) -> Object {
    if let Some(own) = record["melee_damage"].as_object() {
        damage.clone_from(own);
    }
    for (kind, amount) in &mut damage {
        let change = |modifier: &str| record[modifier]["melee_damage"][kind].as_f64();
        let scaled = amount.as_f64().unwrap_or_default() * change("proportional").unwrap_or(1.0);
        *amount = json_number((scaled + change("relative").unwrap_or_default()).floor());
    }
    damage
}

pub(super) fn melee_damage(draft: &mut Draft<'_>, parent: &Parent<'_>) {
    let (ancestors, base) = parent.lineage();
    let of_base = base.and_then(|base| base.get("melee_damage")?.as_object().cloned()).unwrap_or_default();
    let inherited = ancestors.into_iter().rev().fold(of_base, melee_damage_after);
    let is_stab_flag = |flag: &str| flag == "STAB" || flag == "SPEAR";
    let gives_cutting = draft.value.get("cutting").is_some();
    if parent.is_unknown() && gives_cutting != draft.value.get("bashing").is_some() {
        let changes = ["relative", "proportional"]
            .map(|modifier| &draft.value[modifier])
            .into_iter()
            .find(|changes| !changes.is_null());
        let beside =
            changes.map(|changes| format!(" It also had the changes {}.", layout::inline(changes))).unwrap_or_default();
        let question = "Its parent is not loaded, so `melee_damage` may lack a kind of damage that it used to inherit.";
        draft.ask("melee_damage", format!("{question}{beside}"));
    } else if has_flag(&draft.value, "STAB") && !gives_cutting && inherited.contains_key("cut") {
        draft.ask(
            "melee_damage",
            "Its flag `STAB` made the parent's cutting damage stab. Give that in `melee_damage`.".into(),
        );
    }
    let record = &mut draft.value;
    // In 0.F a flag made the cutting damage stab.
    let is_flagged = has_flag(record, "STAB")
        || has_flag(record, "SPEAR")
        || record.get("flags").is_none() && parent.had_word("flags", is_stab_flag);
    let inherits_stab =
        inherited.contains_key("stab") && !inherited.contains_key("cut") && record.get("flags").is_none();
    let kinds = [("bashing", "bash"), ("cutting", if is_flagged || inherits_stab { "stab" } else { "cut" })];
    take_words(record, "flags", |flag| flag == "STAB");
    for modifier in ["relative", "proportional"] {
        let taken =
            kinds.iter().filter_map(|(old, kind)| Some((String::from(*kind), take_modified(record, modifier, old)?)));
        let changes: Object = taken.collect();
        if !changes.is_empty() {
            put_modified(record, modifier, "melee_damage", changes.into());
        }
    }
    let Some((first, _)) = kinds.into_iter().find(|(old, _)| record.get(old).is_some()) else { return };
    // The new key replaces all of the parent's damage and cannot stand beside a modifier, so the rest is worked out.
    let mut damage = melee_damage_after(inherited, record);
    for modifier in ["relative", "proportional"] {
        take_modified(record, modifier, "melee_damage");
    }
    let Some(members) = record.as_object_mut() else { return };
    if members.contains_key("cutting") {
        damage.retain(|kind, _| kind != "cut" && kind != "stab");
    }
    damage.extend(kinds.iter().filter_map(|(old, kind)| Some((String::from(*kind), members.get(*old)?.clone()))));
    replace_member(members, first, "melee_damage", damage.into());
    members.shift_remove("cutting");
}

/// A word in a list could be shed by a child. The key that has taken its place is inherited.
fn ask_if_shed(draft: &mut Draft<'_>, parent: &Parent<'_>, key: &str, is_meant: impl Fn(&str) -> bool, new_key: &str) {
    let holds = |list: &Value| each(list).iter().filter_map(Value::as_str).any(&is_meant);
    let record = &draft.value;
    let is_shed = holds(&record["delete"][key]) || record.get(key).is_some_and(|list| !holds(list));
    if is_shed && !holds(&record["extend"][key]) && parent.had_word(key, &is_meant) {
        draft.ask(new_key, format!("It now inherits `{new_key}`, in place of a word under `{key}` that it had shed."));
    }
}

pub(super) fn flag_into_keys(draft: &mut Draft<'_>, parent: &Parent<'_>, flag: &str, into: &Object) {
    for new_key in into.keys() {
        ask_if_shed(draft, parent, "flags", |word| word == flag, new_key);
    }
    if !take_words(&mut draft.value, "flags", |word| word == flag).is_empty()
        && let Some(record) = draft.value.as_object_mut()
    {
        record.extend(into.clone());
    }
}

/// In 0.F all food was counted in charges.
pub(super) fn stackable_food(draft: &mut Draft<'_>, parent: &Parent<'_>) {
    let value_of = |key: &str| draft.value.get(key).or(parent.get(key));
    let is_solid = value_of("phase").is_none_or(|phase| phase == "solid");
    if is_solid && value_of("stackable").is_none() && draft.value["charges"].as_f64() > Some(0.0) {
        draft.value["stackable"] = true.into();
    }
}

/// `RECOVER_10` lost one round in ten.
pub(super) fn recovery_chance(draft: &mut Draft<'_>, parent: &Parent<'_>) {
    let one_in = |effect: &str| effect.strip_prefix("RECOVER_")?.parse::<f64>().ok().filter(|count| *count >= 1.0);
    ask_if_shed(draft, parent, "effects", |effect| one_in(effect).is_some(), "recovery_chance");
    let taken = take_words(&mut draft.value, "effects", |effect| one_in(effect).is_some());
    if let Some(count) = taken.first().and_then(|effect| one_in(effect)) {
        draft.value["recovery_chance"] = json_number((100.0 - 100.0 / count).round());
    }
}

pub(super) fn listed_magazines(draft: &mut Draft<'_>, parent: &Parent<'_>) {
    let Some(magazines) = draft.value.as_object_mut().and_then(|record| record.shift_remove("magazines")) else {
        return;
    };
    let pockets = draft.value.get("pocket_data").or(parent.get("pocket_data")).map(each).unwrap_or_default();
    if pockets.iter().all(|pocket| pocket["pocket_type"] != "MAGAZINE_WELL") {
        let question = "0.I takes magazines only in a `MAGAZINE_WELL` pocket, and this has none.";
        draft.ask("magazines", format!("{question} It was {}.", layout::inline(&magazines)));
    }
}

pub(super) fn lift(draft: &mut Draft<'_>, key: &str, subtype: &str, names: Option<&Object>) {
    let Some(Value::Object(inner)) = draft.value.get(key).cloned() else { return };
    let mut clashes = Object::new();
    let (modifiers, members): (Vec<_>, Vec<_>) =
        inner.into_iter().partition(|(name, _)| MODIFIER_KEYS.contains(&name.as_str()));
    let Some(record) = draft.value.as_object_mut() else { return };
    let mut place = record.keys().position(|name| name == key).unwrap_or_default();
    record.shift_remove(key);
    for (old_name, value) in members {
        let name = match names.and_then(|names| names.get(&old_name)?.as_str()) {
            Some(new_name) => new_name.to_owned(),
            None if old_name.starts_with("//") => format!("{old_name} {key}"),
            None => old_name,
        };
        match record.get(&name) {
            None => {
                record.shift_insert(place, name, value);
                place += 1;
            }
            Some(present) if *present != value => _ = clashes.insert(name, value),
            Some(_) => {}
        }
    }
    let subtypes = [each(record.get("subtypes").unwrap_or(&Value::Null)), &[subtype.into()]].concat();
    record.insert("subtypes".into(), subtypes.into());
    for (modifier, changes) in modifiers {
        for (name, change) in changes.as_object().into_iter().flatten() {
            put_modified(&mut draft.value, &modifier, name, change.clone());
        }
    }
    if !clashes.is_empty() {
        let question = format!("An item's roles now share their keys, and `{key}` gave other values for some.");
        draft.ask(key, format!("{question} It had {}.", layout::inline(&clashes.into())));
    }
}

pub(super) fn subtypes(draft: &mut Draft<'_>) {
    let of_type = match draft.type_name() {
        "GENERIC" | "BATTERY" => Vec::new(),
        "TOOL_ARMOR" => vec!["TOOL".into(), "ARMOR".into()],
        type_name => vec![Value::from(type_name)],
    };
    let Some(record) = draft.value.as_object_mut() else { return };
    let lifted = record.shift_remove("subtypes").unwrap_or_default();
    let others = each(&lifted).iter().filter(|subtype| !of_type.contains(subtype));
    let subtypes: Vec<_> = of_type.iter().chain(others).cloned().collect();
    record.insert("type".into(), "ITEM".into());
    if !subtypes.is_empty() {
        let after_type = record.keys().position(|key| key == "type").map_or(0, |place| place + 1);
        record.shift_insert(after_type, "subtypes".into(), subtypes.into());
    }
}
