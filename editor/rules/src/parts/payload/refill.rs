//! Puts rounds in the gun.

use super::{PayloadPart, Spot};
use crate::events::Refill;
use crate::hits::shot::Shot;
use crate::parts::reload;
use crate::{Payload, World};

pub(super) struct FreeRounds {
    rounds: u32,
}

impl FreeRounds {
    pub(super) fn new(payload: &Payload) -> Self {
        Self { rounds: payload.rounds }
    }
}

impl PayloadPart for FreeRounds {
    fn apply(&self, world: &mut World, shot: &Shot, _spot: &Spot) {
        reload::refill(world, shot.shooter, shot.weapon.item_id(), self.rounds, Refill::Effect);
    }
}
