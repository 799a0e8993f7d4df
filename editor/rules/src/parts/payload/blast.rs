//! Damage to everyone near, falling to half at its edge.

use super::{Origin, PayloadPart, Spot};
use crate::events::{Happening, Harm};
use crate::hits::impact::Attack;
use crate::hits::shot::Shot;
use crate::parts::{affix, device};
use crate::{Payload, World};

pub(super) struct Blast {
    share: f64,
    radius_m: f64,
    origin: Origin,
}

impl Blast {
    pub(super) fn new(payload: &Payload, origin: Origin) -> Self {
        Self { share: payload.share, radius_m: payload.radius_m, origin }
    }
}

impl PayloadPart for Blast {
    fn apply(&self, world: &mut World, shot: &Shot, spot: &Spot) {
        world.note(shot.shooter, || Happening::Burst { at: spot.at, radius_m: self.radius_m });
        let shot = &shot.rolled(world);
        let points = self.share * shot.points(world);
        device::damage_within(world, shot, spot.at, self.radius_m, points);
        for victim in world.caught_in(spot.at, self.radius_m) {
            let at = world.place_of(victim);
            let distance_m = spot.at.distance_m(at);
            // On the body itself, it strikes the side that the shot came from.
            let from = if distance_m < world.fighters[victim].radius_m(world.rules()) { spot.from } else { spot.at };
            let victim_spot = Spot { at, from, victim: Some(victim), line: spot.line };
            let falloff = 1.0 - 0.5 * (distance_m / self.radius_m).min(1.0);
            let downs = shot.scaled(self.share * falloff).wound(world, &victim_spot, Attack::Projectile, Harm::Blast);
            match self.origin {
                Origin::Gun => super::touch(world, shot, &victim_spot, downs),
                Origin::Affix => affix::set_off_by_kill(world, shot, &victim_spot, downs),
            }
        }
    }

    fn ground_radius_m(&self) -> Option<f64> {
        Some(self.radius_m)
    }

    fn carries_others(&self) -> bool {
        true
    }
}
