//! Sends the shot along its line again, later.

use super::{PayloadPart, Spot};
use crate::events::Arrival;
use crate::hits::line::Line;
use crate::hits::shot::Shot;
use crate::world::agents::{Activity, Agent};
use crate::{Payload, World};

pub(super) struct Repeat {
    share: f64,
    delay_moves: u32,
}

impl Repeat {
    pub(super) fn new(payload: &Payload) -> Self {
        Self { share: payload.share, delay_moves: payload.moves }
    }
}

impl PayloadPart for Repeat {
    fn apply(&self, world: &mut World, shot: &Shot, spot: &Spot) {
        world.schedule(self.delay_moves, Agent::Shot(shot.scaled(self.share), Activity::Echo(spot.line)));
    }
}

pub(crate) fn echo(world: &mut World, shot: &Shot, line: &Line) {
    shot.clone().deliver(world, line);
    world.record_arrival(shot.shooter, Arrival::Echo);
}
