//! A line that must be walked onto its target, and bites deeper while it stays there.

use serde::{Deserialize, Serialize};

use super::DeliveryPart;
use crate::acts::pull::Burst;
use crate::hits::line::Line;
use crate::hits::shot::Shot;
use crate::{ActorId, Delivery, Point, World};

pub(super) struct Beam {
    /// The share of its error that it makes good with each round.
    tracking: f64,
    /// What each round on the target adds to the damage, as a share.
    ramp: f64,
}

/// Where a beam that is on points.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct BeamState {
    /// What the last round was aimed at, and its error.
    aim: Point,
    error: [f64; 2],
    rounds_on_target: u32,
}

impl Beam {
    pub(super) fn new(delivery: &Delivery) -> Self {
        Self { tracking: delivery.tracking.clamp(0.0, 1.0), ramp: delivery.ramp }
    }
}

impl DeliveryPart for Beam {
    fn deliver(&self, world: &mut World, shot: &Shot, line: &Line) -> Option<ActorId> {
        shot.send(world, line, shot.range_m(), true)
    }

    /// A beam stays where it pointed as its target moves, and is then walked back towards him.
    fn carried_error(&self, burst: &Burst, from: Point, aim: Point) -> Option<[f64; 2]> {
        let beam = burst.beam?;
        let turned_degrees = from.bearing_degrees(aim) - from.bearing_degrees(beam.aim);
        let left_behind_arcminutes = 60.0 * ((turned_degrees + 180.0).rem_euclid(360.0) - 180.0);
        let [right, up] = beam.error;
        Some([right + left_behind_arcminutes, up].map(|error| error * (1.0 - self.tracking)))
    }

    fn damage_multiplier(&self, burst: &Burst) -> f64 {
        1.0 + self.ramp * f64::from(burst.beam.map_or(0, |beam| beam.rounds_on_target))
    }

    fn after_round(&self, burst: &mut Burst, line: &Line, is_on_target: bool) {
        let rounds_before = burst.beam.map_or(0, |beam| beam.rounds_on_target);
        let rounds_on_target = if is_on_target { rounds_before + 1 } else { 0 };
        burst.beam = Some(BeamState { aim: line.aim, error: line.error, rounds_on_target });
    }
}
