//! Multiplying the next shot's damage, and the times of the next pull.

use serde::{Deserialize, Serialize};

use super::{PayloadPart, Spot};
use crate::hits::shot::Shot;
use crate::{Payload, World};

const MOST_BOOST: f64 = 10.0;

pub(super) struct Boost {
    multiplier: f64,
}

pub(super) struct Pace {
    multiplier: f64,
}

/// What boosts and paces have left for a wielder's next shot.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct NextShot {
    damage_multiplier: f64,
    time_multiplier: f64,
}

impl Default for NextShot {
    fn default() -> Self {
        Self { damage_multiplier: 1.0, time_multiplier: 1.0 }
    }
}

impl NextShot {
    pub(crate) fn paced(&self, moves: u32) -> u32 {
        if self.time_multiplier == 1.0 { moves } else { (f64::from(moves) * self.time_multiplier).round() as u32 }
    }

    pub(crate) fn end_pace(&mut self) {
        self.time_multiplier = 1.0;
    }

    pub(crate) fn take_boost(&mut self) -> f64 {
        std::mem::replace(&mut self.damage_multiplier, 1.0)
    }
}

impl Boost {
    pub(super) fn new(payload: &Payload) -> Self {
        Self { multiplier: payload.share }
    }
}

impl Pace {
    pub(super) fn new(payload: &Payload) -> Self {
        Self { multiplier: payload.share }
    }
}

impl PayloadPart for Boost {
    fn apply(&self, world: &mut World, shot: &Shot, _spot: &Spot) {
        let next_shot = &mut world.fighters[shot.shooter].gunnery.next_shot;
        next_shot.damage_multiplier = (next_shot.damage_multiplier * self.multiplier).min(MOST_BOOST);
    }
}

impl PayloadPart for Pace {
    fn apply(&self, world: &mut World, shot: &Shot, _spot: &Spot) {
        world.fighters[shot.shooter].gunnery.next_shot.time_multiplier = self.multiplier;
    }
}
