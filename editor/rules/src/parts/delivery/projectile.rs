//! A shot that takes time to arrive, so that one who moves is no longer there.

use super::DeliveryPart;
use super::missile::{Launch, Missile, Passing, Travel};
use crate::hits::flight::first_barrier;
use crate::hits::line::Line;
use crate::hits::shot::Shot;
use crate::{ActorId, Delivery, World};

pub(super) struct Projectile {
    speed_m_per_s: f64,
    /// Whether it passes over bodies and cover, and comes down where it was aimed.
    is_lobbed: bool,
}

impl Projectile {
    pub(super) fn new(delivery: &Delivery) -> Self {
        Self { speed_m_per_s: delivery.speed_m_per_s, is_lobbed: delivery.lobbed }
    }
}

impl DeliveryPart for Projectile {
    fn deliver(&self, world: &mut World, shot: &Shot, line: &Line) -> Option<ActorId> {
        // What is lobbed too high comes down too far.
        let reach_m = if self.is_lobbed { (line.distance_m + line.up_m).max(0.0) } else { f64::MAX };
        Launch { speed_m_per_s: self.speed_m_per_s, reach_m, is_low: !self.is_lobbed }.send(world, shot, line);
        None
    }

    fn travel(&self) -> Option<&dyn Travel> {
        Some(self)
    }
}

impl Travel for Projectile {
    /// It turns towards whomever its gun has locked on to, and rises over cover.
    fn steer(&self, world: &mut World, shot: &Shot, missile: &mut Missile) {
        let is_followed = |target: &ActorId| shot.device.is_none() && world.fighters[*target].is_up();
        let Some(target) = shot.locked_target(world).filter(is_followed) else { return };
        missile.line = Line::straight(missile.line.at(missile.along_m), world.place_of(target));
        missile.flown_m += std::mem::take(&mut missile.along_m);
        let reach_m = if self.is_lobbed { missile.line.distance_m } else { f64::MAX };
        let left_m = reach_m.min(shot.range_m() - missile.flown_m);
        let (end_m, stop) = first_barrier(world, shot.shooter, &missile.line, left_m, false);
        missile.end_m = end_m;
        missile.stop = stop;
    }

    fn meets_bodies(&self) -> bool {
        !self.is_lobbed
    }

    fn pass(&self, world: &mut World, shot: &Shot, missile: &Missile, passing: Passing) -> bool {
        missile.try_hit(world, shot, passing, true)
    }

    fn arrive(&self, world: &mut World, shot: &Shot, missile: Missile) {
        let end = missile.place(world.now);
        let is_beneath = |actor: ActorId| {
            actor != shot.shooter
                && end.distance_m(world.place_of(actor)) < world.fighters[actor].radius_m(world.rules())
        };
        if self.is_lobbed
            && let Some(victim) = world.nearest(end, world.most_body_reach_m(), is_beneath)
        {
            shot.engulf(world, &missile.line, victim);
        }
        missile.land(world, shot, self.is_lobbed);
    }

    fn is_aimed(&self) -> bool {
        !self.is_lobbed
    }

    fn can_be_detonated(&self) -> bool {
        true
    }
}
