//! Steps, turns and posture (rules F8 and F14).

use super::{Act, firing, overwatch};
use crate::events::Happening;
use crate::{ActorId, Denial, Point, Posture, Progress, World};

/// A step of up to a metre, unless the actor is within `within_m` of the goal already.
pub(super) fn begin_step(world: &mut World, actor: ActorId, goal: Point, within_m: f64) -> Result<Progress, Denial> {
    if !goal.is_finite() || within_m.is_nan() {
        return Err(Denial::NotAPlace);
    }
    let body = &world.fighters[actor].body;
    let from = body.at;
    let left_m = from.distance_m(goal) - within_m.max(0.0);
    if left_m < 1e-6 {
        return Ok(Progress::Done);
    }
    if body.pinned_until > world.now {
        return Ok(world.begin(actor, Act::Wait, body.pinned_until - world.now));
    }
    let heading = from.towards(goal);
    let length_m = left_m.min(1.0);
    let to = from.plus(heading.times(length_m));
    world.check_walls(from, to)?;

    let fighter = &mut world.fighters[actor];
    fighter.body.facing = heading;
    fighter.lose_aim();
    fighter.gunnery.spins_until = 0;
    fighter.order.charge = None;
    let moves = (fighter.step_moves(&world.setting.rules) * length_m).round() as u32;
    Ok(world.begin(actor, Act::Step { to }, moves))
}

pub(super) fn complete_step(world: &mut World, actor: ActorId, to: Point) {
    let body = &mut world.fighters[actor].body;
    let from = std::mem::replace(&mut body.at, to);
    body.stepped_at = Some(world.now);
    world.record(actor, || Happening::Moved { from, to });
    overwatch::alert_watchers(world, actor);
}

pub(super) fn face_actor(world: &mut World, actor: ActorId, target: ActorId) -> Result<Progress, Denial> {
    world.check_visible_target(actor, target)?;
    firing::turn_to(world, actor, target);
    Ok(Progress::Done)
}

pub(super) fn face_bearing(world: &mut World, actor: ActorId, degrees: f64) -> Result<Progress, Denial> {
    if !degrees.is_finite() {
        return Err(Denial::NotAPlace);
    }
    let fighter = &mut world.fighters[actor];
    fighter.body.facing = Point::heading(degrees);
    fighter.order.reacting_to = None;
    Ok(Progress::Done)
}

pub(super) fn begin_posture(world: &mut World, actor: ActorId, posture: Posture) -> Progress {
    let moves = world.fighters[actor].body.posture.moves_to(posture, world.rules());
    if moves > 0 {
        return world.begin(actor, Act::Posture(posture), moves);
    }
    world.fighters[actor].body.posture = posture;
    world.note(actor, || Happening::ChangedPosture { posture });
    Progress::Done
}

pub(super) fn complete_posture(world: &mut World, actor: ActorId, posture: Posture) {
    world.fighters[actor].body.posture = posture;
    world.record(actor, || Happening::ChangedPosture { posture });
}
