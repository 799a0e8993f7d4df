//! Getting a gun ready for one pull: loading a bow, working the action, aiming and winding up.

use super::{Act, mending};
use crate::parts::reload;
use crate::parts::trigger::WindUp;
use crate::{ActorId, AimLevel, Denial, Gunfire, Progress, World};

#[inline]
pub(crate) fn begin_next_act(world: &mut World, actor: ActorId, gunfire: &Gunfire) -> Result<Progress, Denial> {
    let target = gunfire.target;
    let fighter = &world.fighters[actor];
    world.check_target(actor, target)?;
    // A reaction was committed to while the target was in sight, and fires at wherever he has got to.
    if fighter.order.reacting_to != Some(target) {
        world.check_sight(actor, target)?;
    }
    let (weapon, condition) = fighter.usable_gun()?;
    let figures = &weapon.figures;
    let form = &weapon.forms[condition.form];
    // A device can be put down however far away its target is.
    if form.delivery.deployed().is_none() {
        world.check_range(actor, target, figures.reach_m(condition.form))?;
    }
    let rounds = form.trigger.rounds(gunfire.is_burst);
    if gunfire.is_burst && rounds == 1 {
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
    if let Some((fault, _)) = figures.mending.first(condition.faults) {
        if !fault.mend_on_fire {
            return Err(Denial::Faulted(fault.named()));
        }
        figures.mending.clear(condition.faults, |_| {})?;
        return mending::begin(world, actor);
    }

    let released_share = gunfire.releases_charge.then(|| weapon.secondary.released_share()).flatten();
    let wind_up = form.trigger.wind_up(fighter, world.now, released_share);
    let pull_moves = figures.pull_moves.moves();
    turn_to(world, actor, target);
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
    let facing = world.place_of(actor).towards(world.place_of(target));
    let fighter = &mut world.fighters[actor];
    let earlier_target = fighter.gunnery.aiming_at.replace(target);
    if earlier_target.is_some_and(|earlier_target| earlier_target != target) {
        let degrees = libm::acos(fighter.body.facing.dot(facing).clamp(-1.0, 1.0)).to_degrees();
        let shooter = fighter.stance.loadout.character();
        fighter.gunnery.recoil =
            world.setting.rules.formulas().recoil_after_turn(shooter, fighter.gunnery.recoil, degrees);
        fighter.order.has_aimed = false;
    }
    fighter.body.facing = facing;
}
