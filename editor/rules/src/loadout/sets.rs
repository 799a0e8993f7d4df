//! The second set of weapons, and swapping to it (rule W4).

use super::{Grip, Loadout, Possession, Whereabouts};
use crate::definitions::facts::Flag;
use crate::{Catalog, Change, Denial, Gear, ItemId};

const MOST_IN_A_SET: usize = 2;
/// Drawing takes a move for each so many millilitres, up to the most.
const ML_PER_MOVE: f64 = 20.0;
const MOST_DRAWING_MOVES: f64 = 200.0;

impl Loadout {
    /// What is in the set that is not in hand.
    pub fn second_set(&self) -> impl Iterator<Item = &Possession> {
        self.possessions.iter().filter(|possession| possession.whereabouts == Whereabouts::SecondSet)
    }

    /// Whether something takes a whole set to itself.
    pub fn fills_a_set(&self, gear: &Gear) -> bool {
        is_designed_for_two_hands(gear)
            || gear.has(Flag::FiresWithTwoHands)
            || !gear.is_shield() && self.check_grip(gear, Grip::OneHand).is_err()
    }

    pub(super) fn holster(&mut self, item_id: ItemId) -> Result<(), Denial> {
        self.possessions[item_id].whereabouts = Whereabouts::SecondSet;
        self.check_second_set()
    }

    fn check_second_set(&self) -> Result<(), Denial> {
        self.check_set(&self.second_set().collect::<Vec<_>>())
    }

    /// Makes a change before a fight, when what is in hand is held to the rule too, once there is a second set.
    pub(crate) fn set_up(&mut self, catalog: &Catalog, change: &Change) -> Result<(), Denial> {
        let mut changed = self.clone();
        changed.change(catalog, change)?;
        if changed.second_set().next().is_some() {
            changed.check_set(&changed.first_set())?;
        }
        *self = changed;
        Ok(())
    }

    /// Even with no second set, nobody with two hands starts with a two-handed design and something else in them.
    pub(super) fn check_starting_set(&self) -> Result<(), Denial> {
        let set = self.first_set();
        let is_shared = set.len() > 1 && self.hands.len() <= MOST_IN_A_SET;
        match set.iter().find(|possession| is_shared && is_designed_for_two_hands(&possession.gear)) {
            Some(possession) => Err(Denial::FillsASet(possession.gear.named())),
            None => Ok(()),
        }
    }

    fn first_set(&self) -> Vec<&Possession> {
        self.possessions.iter().filter(|possession| is_in_first_set(possession)).collect()
    }

    fn check_set(&self, set: &[&Possession]) -> Result<(), Denial> {
        if set.len() > 1
            && let Some(possession) = set.iter().find(|possession| self.fills_a_set(&possession.gear))
        {
            return Err(Denial::FillsASet(possession.gear.named()));
        }
        if set.len() > MOST_IN_A_SET { Err(Denial::SetIsFull) } else { Ok(()) }
    }

    /// The time to put away what is in the hands and draw the second set.
    pub(super) fn swap_moves(&self) -> u32 {
        let volume_ml: f64 = self.second_set().map(|possession| possession.gear.volume_ml()).sum();
        self.rules.swap_moves.saturating_add((volume_ml / ML_PER_MOVE).min(MOST_DRAWING_MOVES) as u32)
    }

    pub(super) fn swap(&mut self) -> Result<(), Denial> {
        let drawn_ids = self.possessions.ids(|possession| possession.whereabouts == Whereabouts::SecondSet);
        if drawn_ids.is_empty() {
            return Err(Denial::NoSecondSet);
        }
        for item_id in self.possessions.ids(is_in_first_set) {
            self.possessions[item_id].whereabouts = Whereabouts::SecondSet;
        }
        for &item_id in &drawn_ids {
            self.possessions[item_id].whereabouts = Whereabouts::Gone;
        }
        self.check_second_set()?;
        let first_free_hand = self.free_hands().next();
        self.active_hand = first_free_hand.unwrap_or(self.active_hand);
        for item_id in drawn_ids {
            self.hold(item_id, None, None)?;
        }
        Ok(())
    }
}

/// Armour that only happens to take a hand is no part of it, and stays on in a swap.
fn is_in_first_set(possession: &Possession) -> bool {
    possession.whereabouts.limb().is_some() && (!possession.is_worn() || possession.gear.is_shield())
}

fn is_designed_for_two_hands(gear: &Gear) -> bool {
    gear.item().design().is_some_and(|design| design.hands > 1)
}
