//! How faults are mended, and how items list them.

use serde_json::{Map, Value, json};

use super::draft::{Draft, Parent, take_modified};
use crate::resolve::identity_of;
use crate::{Measure, Target, each, layout};

pub(super) fn mending_methods(draft: &mut Draft<'_>) {
    let Some(methods) = draft.value.as_object_mut().and_then(|fault| fault.shift_remove("mending_methods")) else {
        return;
    };
    let fault_id = &draft.value["id"];
    draft.added = each(&methods).iter().filter_map(Value::as_object).map(|method| fix_of(fault_id, method)).collect();
}

fn fix_of(fault_id: &Value, method: &Map<String, Value>) -> Value {
    let given = |key: &str| method.get(key).unwrap_or(&Value::Null);
    // A method's id only had to differ from those of the same fault.
    let [fault, own] = [fault_id, given("id")].map(|id| id.as_str().unwrap_or_default());
    let id = if own.contains(fault) { own.to_owned() } else { format!("{fault}_{own}") };
    let mut fix = json!({ "type": "fault_fix", "id": id, "name": method.get("name").unwrap_or(given("id")) });
    for (key, value) in method {
        match key.as_str() {
            "id" | "name" | "also_mends" => {}
            "description" => fix["//description"] = value.clone(),
            "time" => {
                let moves = Measure::Duration.read(value, Target::Cdda0F).filter(|_| value.is_number());
                fix[key] = moves.map_or(value.clone(), |moves| Measure::Duration.format(moves).into());
            }
            "skills" => {
                let levels =
                    each(value).iter().filter_map(|skill| Some((skill["id"].as_str()?, skill["level"].clone())));
                fix[key] = levels.collect();
            }
            "requirements" if value.is_string() => fix[key] = json!([[value, 1]]),
            "requirements" => fix[key] = json!([value]),
            "turns_into" => fix["faults_added"] = json!([value]),
            _ => fix[key] = value.clone(),
        }
    }
    fix["faults_removed"] = [fault_id].into_iter().chain(method.get("also_mends")).cloned().collect();
    fix
}

pub(super) fn fault_entries(draft: &mut Draft<'_>, parent: &Parent<'_>) {
    let [added, deleted] = ["extend", "delete"].map(|modifier| take_modified(&mut draft.value, modifier, "faults"));
    let listed = draft.value.get("faults").cloned();
    let inherited = parent.get("faults").map(each).unwrap_or_default();
    let is_left_out = |fault: &&Value| listed.as_ref().is_some_and(|listed| !each(listed).contains(identity_of(fault)));
    let left_out = inherited.iter().filter(is_left_out).map(identity_of);
    let unwanted: Vec<_> = left_out.chain(deleted.iter().flat_map(each)).cloned().collect();
    if listed.is_some() || added.is_some() {
        let ids = listed.iter().chain(&added).flat_map(each);
        draft.value["faults"] =
            ids.map(|id| if id.is_string() { json!({ "fault": id }) } else { id.clone() }).collect();
    }
    if !unwanted.is_empty() {
        let question = "In 0.I an item cannot shed its parent's faults. If it must not have these, copy from another";
        draft.ask("faults", format!("{question}: {}.", layout::inline(&unwanted.into())));
    }
}
