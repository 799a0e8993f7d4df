//! What 0.F says of armour at the top of a record, as the entries of `armor`.

use serde_json::{Map, Value, json};

use super::draft::{Draft, Parent, replace_member};
use crate::each;

const FLAT_KEYS: [&str; 4] = ["covers", "coverage", "encumbrance", "max_encumbrance"];

/// The body parts that one of 0.F's names stands for.
fn parts_of(name: &Value) -> Vec<Value> {
    let Some(name) = name.as_str().map(str::to_lowercase) else { return vec![name.clone()] };
    let limb = match name.as_str() {
        "feet" => Some("foot"),
        "arms" | "hands" | "legs" => name.strip_suffix('s'),
        _ => name.strip_suffix("_either"),
    };
    limb.map_or(vec![name.as_str().into()], |limb| vec![format!("{limb}_l").into(), format!("{limb}_r").into()])
}

pub(super) fn armor(draft: &mut Draft<'_>, parent: &Parent<'_>) {
    let is_armor = matches!(draft.type_name(), "ARMOR" | "TOOL_ARMOR");
    let is_on_waist = each(&draft.value["flags"]).contains(&"WAIST".into());
    let holder = if is_armor { Some(&mut draft.value) } else { draft.value.get_mut("armor_data") };
    let Some(Value::Object(holder)) = holder else { return };
    let Some(first) =
        holder.keys().find(|key| *key == "armor_portion_data" || FLAT_KEYS.contains(&key.as_str())).cloned()
    else {
        return;
    };
    if holder.contains_key("armor") {
        return;
    }
    let inherited =
        parent.get("armor").or_else(|| parent.get("armor_data")?.get("armor")).map(each).unwrap_or_default();
    // An ancestor that covers nothing has no entry in which to hand these down.
    let mut flat: Map<_, _> = holder.clone().into_iter().filter(|(key, _)| FLAT_KEYS.contains(&key.as_str())).collect();
    let own_values = flat.clone();
    for key in FLAT_KEYS[1..].iter().filter(|_| inherited.is_empty()) {
        if let Some(value) = parent.original(key) {
            flat.entry(*key).or_insert(value.clone());
        }
    }
    let mut entries = match holder.get("armor_portion_data") {
        Some(portions) => each(portions).iter().filter_map(Value::as_object).cloned().collect(),
        None => flat_entries(&flat, inherited),
    };
    let mut is_sided = false;
    let mut is_belt = false;
    for entry in &mut entries {
        let covers = entry.get("covers").cloned().unwrap_or_default();
        is_sided |= entry.shift_remove("sided").is_some_and(|sided| sided == true);
        is_sided |= each(&covers).iter().filter_map(Value::as_str).any(|name| name.to_lowercase().ends_with("_either"));
        entry.insert("covers".into(), each(&covers).iter().flat_map(parts_of).collect());
        if is_on_waist && entry["covers"] == json!(["torso"]) {
            entry.insert("specifically_covers".into(), json!(["torso_waist"]));
            is_belt = true;
        }
    }
    entries.retain(|entry| entry["covers"] != json!([]));
    holder.retain(|key, _| *key == first || key != "armor_portion_data" && !FLAT_KEYS.contains(&key.as_str()));
    let has_no_place = entries.is_empty() && inherited.is_empty();
    if has_no_place {
        holder.shift_remove(&first);
    } else {
        replace_member(holder, &first, "armor", entries.into());
    }
    if is_sided {
        holder.insert("sided".into(), true.into());
    }
    if has_no_place && own_values.values().any(|value| value.as_f64() > Some(0.0)) {
        let question = "`armor` needs the parts that it covers, and none are known.";
        draft.ask("armor", format!("{question} It had {}.", crate::layout::inline(&own_values.into())));
    }
    if is_belt {
        let others = each(&draft.value["flags"]).iter().filter(|flag| *flag != "WAIST" && *flag != "BELTED");
        draft.value["flags"] = others.cloned().chain(["BELTED".into()]).collect();
    }
}

/// `armor` replaces all of the parent's, so what the record leaves unsaid is taken from there.
fn flat_entries(holder: &Map<String, Value>, inherited: &[Value]) -> Vec<Map<String, Value>> {
    let mut entries: Vec<_> = inherited.iter().filter_map(Value::as_object).cloned().collect();
    if let Some(covers) = holder.get("covers") {
        let kept = entries
            .first()
            .into_iter()
            .flatten()
            .filter(|(key, _)| ["coverage", "encumbrance"].contains(&key.as_str()));
        let kept = kept.map(|(key, value)| (key.clone(), value.clone()));
        entries = vec![[("covers".into(), covers.clone())].into_iter().chain(kept).collect()];
    }
    for entry in &mut entries {
        entry.extend(
            ["coverage", "encumbrance"].iter().filter_map(|key| Some((String::from(*key), holder.get(*key)?.clone()))),
        );
        if let Some(full) = holder.get("max_encumbrance") {
            let empty = entry.get("encumbrance").and_then(|known| each(known).first().cloned()).unwrap_or(0.into());
            entry.insert("encumbrance".into(), json!([empty, full]));
        }
    }
    entries
}
