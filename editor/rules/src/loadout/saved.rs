//! A loadout as a saved fight keeps it: the choices that were made, without the definitions.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{GripChoice, Hand, Loadout, Possession, Whereabouts};
use crate::{Catalog, Character, Gear, Kit, KitProblem, RuleSet};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SavedLoadout {
    character: Character,
    /// In the order of their ids, those that are gone included.
    possessions: Vec<SavedPossession>,
    hands: Vec<Hand>,
    active_hand: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct SavedPossession {
    kit: Kit,
    whereabouts: Whereabouts,
    grip_choice: GripChoice,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    degrading_fault_ids: Vec<String>,
}

impl Loadout {
    pub(crate) fn to_saved(&self) -> SavedLoadout {
        let possessions = self.possessions.iter().map(|possession| SavedPossession {
            kit: possession.gear.kit().clone(),
            whereabouts: possession.whereabouts,
            grip_choice: possession.grip_choice,
            degrading_fault_ids: possession.gear.fault_list().ids(possession.degrading_faults),
        });
        SavedLoadout {
            character: Character::clone(&self.character),
            possessions: possessions.collect(),
            hands: self.hands.clone(),
            active_hand: self.active_hand,
        }
    }
}

impl SavedLoadout {
    /// Puts each kit together again, from today's definitions. Every possession keeps its id.
    pub(crate) fn restore(&self, catalog: &Catalog, rules: &RuleSet) -> Result<Loadout, KitProblem> {
        let mut loadout = Loadout::new(catalog, rules, &self.character);
        loadout.hands.clone_from(&self.hands);
        loadout.active_hand = self.active_hand;
        for saved in &self.possessions {
            let gear = Arc::new(Gear::from_kit(catalog, rules, &saved.kit)?);
            let faults = gear.fault_list();
            loadout.possessions.add(Possession {
                degrading_faults: faults.degrading(faults.set_of(&saved.degrading_fault_ids)),
                gear,
                whereabouts: saved.whereabouts,
                grip_choice: saved.grip_choice,
            });
        }
        Ok(loadout)
    }
}
