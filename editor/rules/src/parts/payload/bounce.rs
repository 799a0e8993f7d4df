//! Sends a shot on as a mirror would, from the wall or cover that it has come to.

use super::{PayloadPart, Spot};
use crate::hits::line::Line;
use crate::hits::shot::CLEARANCE_M;
use crate::hits::shot::Shot;
use crate::{Barrier, Payload, World};

pub(super) struct Bounce {
    share: f64,
}

impl Bounce {
    pub(super) fn new(payload: &Payload) -> Self {
        Self { share: payload.share }
    }
}

impl PayloadPart for Bounce {
    fn apply(&self, world: &mut World, shot: &Shot, spot: &Spot) {
        let terrain = world.terrain();
        let course = spot.line.course;
        let is_met = |barrier: &&Barrier| {
            spot.at.crossing(course, barrier.from, barrier.to).is_some_and(|along_m| along_m < 2.0 * CLEARANCE_M)
        };
        let Some(barrier) = terrain.walls.iter().chain(&terrain.cover).find(is_met) else { return };
        let normal = barrier.from.towards(barrier.to).left();
        let onward = course.minus(normal.times(2.0 * course.dot(normal)));
        let line = Line::straight(spot.at, spot.at.plus(onward));
        let range_left_m = shot.range_m() - spot.line.from.distance_m(spot.at);
        shot.scaled(self.share).send(world, &line, range_left_m, true);
    }
}
