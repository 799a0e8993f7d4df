//! Keeps the victim from moving.

use super::{PayloadPart, Spot};
use crate::acts::Act;
use crate::events::Happening;
use crate::hits::shot::Shot;
use crate::{Payload, World};

pub(super) struct Pin {
    lasts_moves: u32,
}

impl Pin {
    pub(super) fn new(payload: &Payload) -> Self {
        Self { lasts_moves: payload.moves }
    }
}

impl PayloadPart for Pin {
    fn apply(&self, world: &mut World, _shot: &Shot, spot: &Spot) {
        let Some(victim) = spot.standing_victim(world) else { return };
        let fighter = &mut world.fighters[victim];
        fighter.body.pinned_until = fighter.body.pinned_until.max(world.now.saturating_add(self.lasts_moves));
        if matches!(fighter.schedule.act, Act::Step { .. }) && !world.same_move.includes(victim) {
            fighter.schedule.act = Act::Free;
        }
        world.note(victim, || Happening::Pinned { for_moves: self.lasts_moves });
    }
}
