//! The second set of weapons, and swapping to it (rule W4).

use super::{Grip, Loadout, Possession, Whereabouts};
use crate::definitions::facts::Flag;
use crate::{Denial, Gear, ItemId};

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
        let design = gear.item().gun.as_ref().and_then(|gun| gun.design.as_ref());
        design.is_some_and(|design| design.hands > 1)
            || gear.has(Flag::FiresWithTwoHands)
            || !gear.is_shield() && self.check_grip(gear, Grip::OneHand).is_err()
    }

    pub(super) fn holster(&mut self, item_id: ItemId) -> Result<(), Denial> {
        self.possessions[item_id].whereabouts = Whereabouts::SecondSet;
        self.check_second_set()
    }

    fn check_second_set(&self) -> Result<(), Denial> {
        let item_count = self.second_set().count();
        if item_count > 1
            && let Some(possession) = self.second_set().find(|possession| self.fills_a_set(&possession.gear))
        {
            return Err(Denial::FillsASet(possession.gear.named()));
        }
        if item_count > MOST_IN_A_SET {
            return Err(Denial::SetIsFull);
        }
        Ok(())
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
        // Armour that only happens to take a hand stays on.
        let put_away_ids = self.possessions.ids(|possession| {
            possession.whereabouts.limb().is_some() && (!possession.is_worn() || possession.gear.is_shield())
        });
        for item_id in put_away_ids {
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
