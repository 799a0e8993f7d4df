//! A weapon that flies out and back through whoever is in the way, and is loaded again.

use super::DeliveryPart;
use super::missile::{Launch, Missile, Passing, Travel};
use crate::events::Refill;
use crate::hits::line::Line;
use crate::hits::shot::Shot;
use crate::parts::reload;
use crate::{ActorId, Delivery, World};

/// How far past its target it flies before it turns.
const OVERSHOOT_M: f64 = 2.0;

pub(super) struct Returning {
    speed_m_per_s: f64,
}

impl Returning {
    pub(super) fn new(delivery: &Delivery) -> Self {
        Self { speed_m_per_s: delivery.speed_m_per_s }
    }
}

impl DeliveryPart for Returning {
    fn deliver(&self, world: &mut World, shot: &Shot, line: &Line) -> Option<ActorId> {
        let reach_m = line.distance_m + OVERSHOOT_M;
        Launch { speed_m_per_s: self.speed_m_per_s, reach_m, is_low: true }.send(world, shot, line);
        None
    }

    fn comes_back(&self) -> bool {
        true
    }

    fn travel(&self) -> Option<&dyn Travel> {
        Some(self)
    }
}

impl Travel for Returning {
    fn pass(&self, world: &mut World, shot: &Shot, missile: &Missile, passing: Passing) -> bool {
        missile.try_hit(world, shot, passing, false);
        false
    }

    fn arrive(&self, world: &mut World, shot: &Shot, mut missile: Missile) {
        missile.land(world, shot, false);
        missile.is_coming_back = true;
        missile.passed = vec![shot.shooter];
        missile.schedule_step(world, shot);
    }

    /// Only what was thrown comes back into the weapon, and not its echo.
    fn return_home(&self, world: &mut World, shot: &Shot) {
        if shot.lineage == 0 && world.fighters[shot.shooter].is_up() {
            let rounds = shot.weapon.figures.rounds_per_shot();
            reload::refill(world, shot.shooter, shot.weapon.item_id(), rounds, Refill::Caught);
        }
    }
}
