//! Text that a later release reads without complaint, but takes to mean something else.

use serde_json::{Map, Value, json};

use super::draft::{Draft, Parent, put_modified, replace_member, take_modified};
use crate::each;

const DAMAGE_KEYS: [&str; 3] = ["damage", "ranged_damage", "shot_damage"];

fn keys_under(record: &Value, modifier: &str) -> Vec<String> {
    let keys = record[modifier].as_object().into_iter().flat_map(Map::keys);
    keys.filter(|key| !key.starts_with("//")).cloned().collect()
}

pub(super) fn added_techniques(draft: &mut Draft<'_>, parent: &Parent<'_>) {
    let record = &mut draft.value;
    let Some(listed) = record.get("techniques").map(|listed| each(listed).to_vec()) else { return };
    let inherited = parent.get("techniques").map(each).unwrap_or_default();
    record["techniques"] =
        inherited.iter().filter(|technique| !listed.contains(technique)).chain(&listed).cloned().collect();
}

/// In 0.F a group with a known id adds its entries. Later it replaces the group, unless it copies from it.
pub(super) fn group_additions(draft: &mut Draft<'_>) {
    if !draft.has_predecessor || draft.has_parent() {
        return;
    }
    let id = draft.value["id"].clone();
    let Some(group) = draft.value.as_object_mut() else { return };
    let is_list = |key: &str| ["entries", "items", "groups"].contains(&key);
    let lists: Map<_, _> = group.clone().into_iter().filter(|(key, _)| is_list(key)).collect();
    let Some(first) = lists.keys().next().cloned() else { return };
    replace_member(group, &first, "extend", lists.into());
    group.retain(|key, _| !is_list(key));
    let after_id = group.keys().position(|key| key == "id").map_or(0, |place| place + 1);
    group.shift_insert(after_id, "copy-from".into(), id);
}

/// Before 0.I `relative` won over `proportional`, and both over a plain value. Now it is the other way round.
pub(super) fn modifier_precedence(draft: &mut Draft<'_>) {
    if !draft.has_parent() {
        return;
    }
    let record = &mut draft.value;
    // The two can change different parts of one damage.
    let has_parts = |key: &String| key == "melee_damage" || DAMAGE_KEYS.contains(&key.as_str());
    let [added, scaled] = ["relative", "proportional"].map(|modifier| keys_under(record, modifier));
    for key in added.iter().filter(|key| !has_parts(key) && *key != "encumbrance") {
        take_modified(record, "proportional", key);
    }
    if let Some(members) = record.as_object_mut() {
        members.retain(|key, _| has_parts(key) || !added.contains(key) && !scaled.contains(key));
    }
}

pub(super) fn extend_without_parent(draft: &mut Draft<'_>) {
    if draft.has_parent() {
        return;
    }
    let record = &mut draft.value;
    for key in keys_under(record, "extend") {
        let Some(added) = take_modified(record, "extend", &key) else { continue };
        match record.get(&key) {
            None => record[&key] = each(&added).into(),
            // The game refused both at once, so that is left for a check to report.
            Some(_) => put_modified(record, "extend", &key, added),
        }
    }
}

/// Before 0.I, damage that was given outright kept what it left unsaid of the parent's.
pub(super) fn whole_damage(draft: &mut Draft<'_>, parent: &Parent<'_>) {
    for key in DAMAGE_KEYS {
        let Some(damage) = draft.value.get_mut(key) else { continue };
        if let Some(parts) = damage.get("values").cloned() {
            *damage = parts;
        }
        let inherited = parent.get(key).map(each).unwrap_or_default();
        let parts = match damage {
            Value::Array(parts) => parts.as_mut_slice(),
            lone => std::slice::from_mut(lone),
        };
        for part in parts.iter_mut().filter_map(Value::as_object_mut) {
            let like = inherited.iter().find(|other| other.get("damage_type") == part.get("damage_type"));
            for (name, value) in like.and_then(Value::as_object).into_iter().flatten() {
                if name != "barrels" && !name.starts_with("//") {
                    part.entry(name).or_insert(value.clone());
                }
            }
        }
    }
}

/// The game would show one of the parent's variants in place of the record's own name.
pub(super) fn own_variants(draft: &mut Draft<'_>, parent: &Parent<'_>) {
    let is_patch = draft.record.parent_id() == draft.record.id.as_deref();
    let would_inherit = parent.get("variants").is_some_and(|variants| !each(variants).is_empty());
    if would_inherit && !is_patch && draft.value.get("variants").is_none() {
        draft.value["variants"] = json!([]);
    }
}
