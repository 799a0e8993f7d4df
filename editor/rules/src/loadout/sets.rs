//! The second set of weapons, and swapping to it (rule W4).

use super::{Grip, Loadout, Possession, Whereabouts};
use crate::{Gear, Refusal};

const MOST_IN_A_SET: usize = 2;
/// Drawing takes a move for each so many millilitres, up to the most.
const ML_PER_MOVE: f64 = 20.0;
const MOST_DRAWING_MOVES: f64 = 200.0;

impl Loadout {
    /// What is in the set that is not in hand.
    pub fn second_set(&self) -> impl Iterator<Item = &Possession> {
        self.things.iter().filter(|thing| thing.whereabouts == Whereabouts::SecondSet)
    }

    /// Whether something takes a whole set to itself.
    pub fn fills_a_set(&self, gear: &Gear) -> bool {
        let design = gear.item().gun.as_ref().and_then(|gun| gun.design.as_ref());
        design.is_some_and(|design| design.hands > 1)
            || gear.has_flag("FIRE_TWOHAND")
            || gear.item().shield.is_none() && self.grip_refusal(gear, Grip::OneHand).is_some()
    }

    pub(super) fn holster(&mut self, index: usize) -> Result<(), Refusal> {
        self.things[index].whereabouts = Whereabouts::SecondSet;
        self.check_set(self.second_set())
    }

    fn check_set<'a>(&self, set: impl Iterator<Item = &'a Possession>) -> Result<(), Refusal> {
        let set: Vec<_> = set.collect();
        match set.iter().find(|thing| set.len() > 1 && self.fills_a_set(&thing.gear)) {
            Some(whole) => Err(Refusal::FillsASet(whole.gear.name())),
            None if set.len() > MOST_IN_A_SET => Err(Refusal::SetIsFull),
            None => Ok(()),
        }
    }

    /// Returns the moves that it takes.
    pub(super) fn swap(&mut self) -> Result<u32, Refusal> {
        let is_drawn = |index: &usize| self.things[*index].whereabouts == Whereabouts::SecondSet;
        let drawn: Vec<_> = (0..self.things.len()).filter(is_drawn).collect();
        if drawn.is_empty() {
            return Err(Refusal::NoSecondSet);
        }
        // Armour that only happens to take a hand stays on.
        let is_in_hand =
            |thing: &Possession| thing.limb().is_some() && (!thing.is_worn() || thing.gear.item().shield.is_some());
        self.things
            .iter_mut()
            .filter(|thing| is_in_hand(thing))
            .for_each(|thing| thing.whereabouts = Whereabouts::SecondSet);
        drawn.iter().for_each(|index| self.things[*index].whereabouts = Whereabouts::Gone);
        self.check_set(self.second_set())?;
        self.active = (0..self.hands.len()).find(|hand| self.is_free(*hand)).unwrap_or(self.active);
        drawn.iter().try_for_each(|index| self.hold(*index, None, None))?;
        let volume_ml: f64 = drawn.iter().map(|index| self.things[*index].gear.volume_ml()).sum();
        Ok(self.rules.swap_moves.saturating_add((volume_ml / ML_PER_MOVE).min(MOST_DRAWING_MOVES) as u32))
    }
}
