//! Adds stacks towards a state.

use super::{PayloadPart, Spot};
use crate::hits::shot::Shot;
use crate::hits::states;
use crate::{Payload, World};

pub(super) struct BuildUp {
    state_id: String,
    stacks: u32,
    is_on_wielder: bool,
}

impl BuildUp {
    pub(super) fn new(payload: &Payload) -> Self {
        Self { state_id: payload.state.clone(), stacks: payload.stacks, is_on_wielder: payload.on_wielder }
    }
}

impl PayloadPart for BuildUp {
    fn apply(&self, world: &mut World, shot: &Shot, spot: &Spot) {
        let body = if self.is_on_wielder { Some(shot.shooter) } else { spot.victim };
        if let Some(body) = body {
            states::afflict(world, body, shot.shooter, &shot.weapon, &self.state_id, self.stacks);
        }
    }

    fn lingers(&self) -> bool {
        true
    }
}
