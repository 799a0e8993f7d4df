//! A broad front that rolls through bodies and cover.

use super::DeliveryPart;
use super::missile::{Launch, Missile, Passing, Travel};
use crate::hits::line::Line;
use crate::hits::shot::Shot;
use crate::{ActorId, Delivery, World};

pub(super) struct Wave {
    speed_m_per_s: f64,
    width_m: f64,
}

impl Wave {
    pub(super) fn new(delivery: &Delivery) -> Self {
        Self { speed_m_per_s: delivery.speed_m_per_s, width_m: delivery.width_m }
    }
}

impl DeliveryPart for Wave {
    fn deliver(&self, world: &mut World, shot: &Shot, line: &Line) -> Option<ActorId> {
        Launch { speed_m_per_s: self.speed_m_per_s, reach_m: f64::MAX, is_low: false }.send(world, shot, line);
        None
    }

    fn travel(&self) -> Option<&dyn Travel> {
        Some(self)
    }
}

impl Travel for Wave {
    fn pass(&self, world: &mut World, shot: &Shot, missile: &Missile, passing: Passing) -> bool {
        let fighter = &world.fighters[passing.victim];
        let is_in_front = passing.miss_m < self.half_width_m() + fighter.radius_m(world.rules());
        if is_in_front && world.terrain().is_clear(missile.line.at(passing.along_m), fighter.body.at) {
            shot.engulf(world, &missile.line, passing.victim);
        }
        false
    }

    fn arrive(&self, world: &mut World, shot: &Shot, missile: Missile) {
        shot.trace_front(world, &missile.line, missile.end_m, self.width_m);
        missile.land(world, shot, false);
    }

    fn is_aimed(&self) -> bool {
        false
    }

    fn half_width_m(&self) -> f64 {
        self.width_m / 2.0
    }
}
