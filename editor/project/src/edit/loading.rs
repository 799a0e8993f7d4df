//! Changes what a gun, a magazine or a round is loaded with, in all the places that must agree.

use serde_json::{Value, json};

use super::{EditError, Editor};
use crate::schema::need::is_loading_pocket;
use crate::{RecordKey, Role, Target, each};

/// For a gun that gives up its magazines, and says nothing of how many rounds it holds.
const USUAL_ROUNDS: u64 = 5;

fn inner_magazine(ammo_types: &[Value], rounds: u64) -> Value {
    let capacities: serde_json::Map<_, _> =
        ammo_types.iter().filter_map(Value::as_str).map(|id| (id.to_owned(), rounds.into())).collect();
    json!({ "pocket_type": "MAGAZINE", "rigid": true, "ammo_restriction": capacities })
}

pub(super) fn magazine_well(target: Target, magazines: &[String]) -> Value {
    match target {
        // 0.F wants limits even on a pocket that takes only what it lists.
        Target::Cdda0F => json!({
            "pocket_type": "MAGAZINE_WELL", "holster": true, "max_contains_volume": "20 L",
            "max_contains_weight": "20 kg", "item_restriction": magazines,
        }),
        _ => json!({ "pocket_type": "MAGAZINE_WELL", "rigid": true, "item_restriction": magazines }),
    }
}

impl Editor<'_> {
    /// The place and value of the pocket that holds its rounds or its magazine.
    fn loading_pocket(&self, key: RecordKey) -> Result<Option<(usize, Value)>, EditError> {
        let pockets = self.resolved(key)?.get("pocket_data").map(each).unwrap_or_default();
        Ok(pockets.iter().cloned().enumerate().find(|(_, pocket)| is_loading_pocket(pocket)))
    }

    /// A magazine of the project's that nothing takes yet was made for the gun that comes next.
    pub(super) fn take_unused_magazines(&self, new_gun: &mut serde_json::Map<String, Value>) {
        let Some(ammo_type) = new_gun.get("ammo").and_then(|ammo| ammo[0].as_str()) else { return };
        let project = &*self.project;
        let is_unused = |id: &String| {
            project.find(crate::Kind::Item, id).is_some_and(|(key, magazine)| {
                project.is_editable(key)
                    && project.uses_of(magazine).iter().all(|usage| !usage.pointer.starts_with("/pocket_data"))
            })
        };
        let magazines: Vec<_> = project.magazines_for(&[ammo_type]).into_iter().filter(is_unused).collect();
        if !magazines.is_empty() {
            new_gun.insert("pocket_data".into(), json!([magazine_well(project.target(), &magazines)]));
        }
    }

    fn set_own(&mut self, key: RecordKey, pointer: &str, value: &Value) -> Result<(), EditError> {
        self.make_own(key, pointer)?;
        self.set(key, pointer, value)
    }

    pub(super) fn set_calibre(&mut self, key: RecordKey, ammo_type: &str) -> Result<(), EditError> {
        let record = self.resolved(key)?;
        let is_gun = record.has_role(Role::Gun);
        let has_usual_round = record.get("default_ammo").is_some();
        self.set_own(key, if is_gun { "/ammo" } else { "/ammo_type" }, &json!([ammo_type]))?;
        let usual_round =
            self.project.find(crate::Kind::AmmoType, ammo_type).and_then(|(_, found)| found.get("default"));
        if let Some(round) = usual_round.cloned().filter(|_| has_usual_round) {
            self.set_own(key, "/default_ammo", &round)?;
        }
        let Some((place, pocket)) = self.loading_pocket(key)? else { return Ok(()) };
        if let Some(capacities) = pocket["ammo_restriction"].as_object() {
            let rounds = capacities.values().find_map(Value::as_u64).unwrap_or(USUAL_ROUNDS);
            return self.set_own(key, &format!("/pocket_data/{place}/ammo_restriction"), &json!({ ammo_type: rounds }));
        }
        let fitting = self.project.magazines_for(&[ammo_type]);
        let (kept, others): (Vec<_>, Vec<_>) =
            fitting.into_iter().partition(|id| each(&pocket["item_restriction"]).iter().any(|known| known == id));
        let magazines = if kept.is_empty() { others.into_iter().take(1).collect() } else { kept };
        self.set_magazines(key, &magazines)
    }

    /// With none, the gun holds its rounds itself.
    pub(super) fn set_magazines(&mut self, key: RecordKey, magazines: &[String]) -> Result<(), EditError> {
        let inherited = self.resolved(key)?.get("ammo").cloned();
        let ammo_types = self.written(key)?.get("ammo").cloned().or(inherited).unwrap_or_default();
        let old = self.loading_pocket(key)?;
        let pocket = match &old {
            _ if magazines.is_empty() => inner_magazine(each(&ammo_types), USUAL_ROUNDS),
            Some((_, well)) if well["pocket_type"] == "MAGAZINE_WELL" => {
                let mut well = well.as_object().cloned().unwrap_or_default();
                well.retain(|name, value| name != "default_magazine" || magazines.iter().any(|id| value == id));
                well.shift_remove("flag_restriction");
                well.insert("item_restriction".into(), magazines.into());
                well.into()
            }
            _ => magazine_well(self.project.target(), magazines),
        };
        let place = old.map_or("-".into(), |(place, _)| place.to_string());
        self.set_own(key, &format!("/pocket_data/{place}"), &pocket)?;
        self.remove(key, "/clip_size")
    }
}
