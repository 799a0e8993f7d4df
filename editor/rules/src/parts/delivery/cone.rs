//! Everyone in an arc, at once.

use super::DeliveryPart;
use crate::geometry::{Strip, arc_threshold};
use crate::hits::flight::{Stop, first_barrier};
use crate::hits::impact::Attack;
use crate::hits::line::Line;
use crate::hits::shot::CLEARANCE_M;
use crate::hits::shot::Shot;
use crate::parts::device;
use crate::parts::payload::{self, Spot};
use crate::{ActorId, Damage, Delivery, World};

pub(super) struct Cone {
    arc_degrees: f64,
}

impl Cone {
    pub(super) fn new(delivery: &Delivery) -> Self {
        Self { arc_degrees: delivery.arc_degrees.clamp(0.0, 360.0) }
    }

    fn reaches(&self, world: &mut World, shot: &Shot, line: &Line, victim: ActorId) -> bool {
        let fighter = &world.fighters[victim];
        let at = fighter.body.at;
        let (along_m, miss_m) = line.passing(at);
        let is_in_arc = line.course.dot(line.from.towards(at)) >= arc_threshold(self.arc_degrees);
        let is_on_line = along_m > 0.0 && miss_m < fighter.radius_m(world.rules());
        let distance_m = line.from.distance_m(at);
        let heeds_cover = !fighter.afflictions.is_revealed();
        fighter.is_up()
            && (is_in_arc || is_on_line)
            && distance_m <= shot.range_m() + 1e-9
            && first_barrier(world, shot.shooter, &Line::straight(line.from, at), distance_m, heeds_cover).1
                == Stop::Ground
    }
}

impl DeliveryPart for Cone {
    fn deliver(&self, world: &mut World, shot: &Shot, line: &Line) -> Option<ActorId> {
        let line = line.level();
        let (length_m, _) = first_barrier(world, shot.shooter, &line, shot.range_m(), false);
        shot.trace_front(world, &line, length_m, length_m * self.arc_degrees.to_radians());
        let mut in_range = world.standing_near(|| Strip::circle(line.from, shot.range_m())).into_owned();
        in_range.retain(|actor| line.from.distance_m(world.place_of(*actor)) <= shot.range_m() + 1e-9);
        for victim in in_range {
            if victim != shot.shooter && self.reaches(world, shot, &line, victim) {
                shot.engulf(world, &line, victim);
            }
        }
        let half_width_m = line.distance_m * self.arc_degrees.to_radians() / 2.0;
        if device::distance_on_line_m(world, shot, &line, half_width_m).is_some_and(|device_m| device_m <= length_m) {
            let points = shot.form().hit_share * shot.points(world);
            device::damage(world, shot, points);
        }
        let at = line.at(line.distance_m.min(length_m - CLEARANCE_M));
        payload::come_to_rest(world, shot, &Spot { at, from: line.from, victim: None, line });
        None
    }

    /// Fire, acid and the like are a spray, which a shield sheds only if it is made to.
    fn attack(&self, damage: &[Damage]) -> Attack {
        if damage.iter().any(|part| part.kind.is_physical()) { Attack::Projectile } else { Attack::Liquid }
    }
}
