//! Getting a gun ready for one pull: loading a bow, working the action, aiming and winding up.

use super::{Act, mending};
use crate::parts::reload;
use crate::parts::trigger::WindUp;
use crate::{ActorId, AimLevel, Denial, DeviceId, Gunfire, Point, Progress, World};

#[inline]
pub(crate) fn begin_next_act(world: &mut World, actor: ActorId, gunfire: &Gunfire) -> Result<Progress, Denial> {
    let target = gunfire.target;
    let fighter = &world.fighters[actor];
    let place = check_aim_place(world, actor, gunfire)?;
    let (weapon, condition) = fighter.usable_gun()?;
    let figures = &weapon.figures;
    let form = &weapon.forms[condition.form];
    // A device can be put down however far away its target is.
    if form.delivery.deployed().is_none() {
        world.check_range_to(actor, place, figures.reach_m(condition.form))?;
    }
    let rounds = form.trigger.rounds(gunfire.is_burst, gunfire.burst_rounds);
    if gunfire.is_burst && form.trigger.rounds(true, None) == 1 {
        return Err(Denial::NoBurst(weapon.named()));
    }
    if condition.rounds < figures.rounds_per_shot() {
        return match world.agents.in_the_air_until(actor).filter(|_| form.delivery.comes_back()) {
            Some(until) => Ok(world.begin(actor, Act::Wait, until - world.now)),
            None if figures.loads_to_fire => reload::begin(world, actor),
            None => Err(Denial::Empty(weapon.named())),
        };
    }
    if !condition.has_energy_for(weapon) {
        return Err(Denial::NoEnergy(weapon.named()));
    }
    let locked_moves =
        figures.heating.as_ref().map_or(0, |heating| condition.heat.moves_until_unlocked(heating, world.now));
    if locked_moves > 0 {
        return Ok(world.begin(actor, Act::Wait, locked_moves));
    }
    if let Some((fault, _)) = figures.mending.first_blocking(condition.faults) {
        if !fault.mend_on_fire {
            return Err(Denial::Faulted(fault.named()));
        }
        figures.mending.clear(condition.faults, |_| {})?;
        return mending::begin(world, actor);
    }

    let released_share = gunfire.releases_charge.then(|| weapon.secondary.released_share()).flatten();
    let wind_up = form.trigger.wind_up(fighter, world.now, released_share);
    let pull_moves = figures.pull_moves.moves();
    turn_to_place(world, actor, target, gunfire.device, place);
    if begin_aiming(world, actor, gunfire.aim, gunfire.most_aim_moves)? == Progress::UnderWay {
        return Ok(Progress::UnderWay);
    }
    Ok(match wind_up {
        Some(WindUp { kind, share, moves, restarts_when_wounded }) => {
            world.begin(actor, Act::WindUp { kind, share, restarts_when_wounded }, moves)
        }
        None => world.begin(actor, Act::Pull { target, rounds }, pull_moves),
    })
}

/// Where a pull is to be aimed, if the actor may fire there.
#[inline]
fn check_aim_place(world: &World, actor: ActorId, gunfire: &Gunfire) -> Result<Point, Denial> {
    let target = gunfire.target;
    if let Some(device) = gunfire.device {
        let is_his = world.agents.device(device).is_some_and(|(_, shot, _)| shot.shooter == target);
        return if is_his { world.check_visible_device(actor, device) } else { Err(Denial::NoDevice) };
    }
    world.check_target(actor, target)?;
    // A reaction was committed to while the target was in sight, and fires at wherever he has got to.
    if world.fighters[actor].order.reacting_to != Some(target) {
        world.check_sight(actor, target)?;
    }
    Ok(world.place_of(target))
}

pub(crate) fn begin_aiming_at(
    world: &mut World,
    actor: ActorId,
    target: Option<ActorId>,
    level: AimLevel,
    most_moves: Option<u32>,
) -> Result<Progress, Denial> {
    if let Some(target) = target {
        world.check_visible_target(actor, target)?;
        world.fighters[actor].usable_gun()?;
        turn_to(world, actor, target);
    }
    begin_aiming(world, actor, level, most_moves)
}

/// Aims, unless that is done for this pull or would gain nothing.
#[inline]
fn begin_aiming(
    world: &mut World,
    actor: ActorId,
    level: AimLevel,
    most_moves: Option<u32>,
) -> Result<Progress, Denial> {
    let fighter = &mut world.fighters[actor];
    let figures = &fighter.usable_gun()?.0.figures;
    if fighter.order.has_aimed {
        return Ok(Progress::Done);
    }
    let (moves, recoil) =
        fighter.stance.aim(figures, fighter.gunnery.recoil, figures.goal(level), most_moves.unwrap_or(u32::MAX));
    fighter.order.has_aimed = true;
    Ok(if moves > 0 { world.begin(actor, Act::Aim { recoil }, moves) } else { Progress::Done })
}

/// Faces a target. Swinging from one target to another costs aim.
#[inline]
pub(super) fn turn_to(world: &mut World, actor: ActorId, target: ActorId) {
    turn_to_place(world, actor, target, None, world.place_of(target));
}

/// The same, for a target or one of his devices at a place.
#[inline]
fn turn_to_place(world: &mut World, actor: ActorId, target: ActorId, device: Option<DeviceId>, place: Point) {
    let facing = world.place_of(actor).towards(place);
    let fighter = &mut world.fighters[actor];
    let earlier_target = fighter.gunnery.aiming_at.replace(target);
    let earlier_device = std::mem::replace(&mut fighter.gunnery.aimed_device, device);
    if earlier_target.is_some_and(|earlier_target| earlier_target != target || earlier_device != device) {
        let degrees = libm::acos(fighter.body.facing.dot(facing).clamp(-1.0, 1.0)).to_degrees();
        let shooter = fighter.stance.loadout.character();
        fighter.gunnery.recoil =
            world.setting.rules.formulas().recoil_after_turn(shooter, fighter.gunnery.recoil, degrees);
        fighter.order.has_aimed = false;
    }
    fighter.body.facing = facing;
}
