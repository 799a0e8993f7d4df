//! The entries of an item group that spawn something, however deep they are nested.

use serde_json::Value;

use crate::{each, pointer};

pub(super) struct Spawn<'a> {
    pub place: String,
    /// An object with an `item` or a `group`.
    pub entry: &'a Value,
}

/// Leaves out those that give no more than an item and its chance, which are most and have nothing to go wrong.
pub(super) fn spawns(group: &Value) -> Vec<Spawn<'_>> {
    let mut spawns = Vec::new();
    gather(group, &mut String::new(), &mut spawns);
    spawns
}

fn gather<'a>(holder: &'a Value, place: &mut String, spawns: &mut Vec<Spawn<'a>>) {
    let Some(members) = holder.as_object() else { return };
    let mut says_more = false;
    for (key, inner) in members {
        let length = place.len();
        match key.as_str() {
            "extend" => {
                pointer::push(place, key);
                gather(inner, place, spawns);
            }
            "entries" | "items" | "groups" | "collection" | "distribution" => {
                for (index, entry) in each(inner).iter().enumerate().filter(|(_, entry)| entry.is_object()) {
                    place.truncate(length);
                    pointer::push(place, key);
                    pointer::push(place, &index.to_string());
                    gather(entry, place, spawns);
                }
            }
            "item" | "prob" => {}
            _ => says_more = true,
        }
        place.truncate(length);
    }
    if says_more && (members.contains_key("item") || members.contains_key("group")) {
        spawns.push(Spawn { place: place.clone(), entry: holder });
    }
}
