//! From a pull of the trigger to its last round (rules A and W2).

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{faults, heat};
use crate::events::{Happening, Misfire, RollKind};
use crate::formulas::GunState;
use crate::handling::UNAIMED;
use crate::hits::line::Line;
use crate::hits::shot::Shot;
use crate::hits::wear::wear_out;
use crate::parts::delivery::beam::BeamState;
use crate::parts::payload::Spot;
use crate::parts::{Weapon, affix};
use crate::world::fighter::Fighter;
use crate::world::ledger;
use crate::{ActorId, FaultCause, Kit, Occasion, Point, Posture, World};

/// A pull that is under way, of one round or many.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Burst {
    target: ActorId,
    /// With the one that is being fired.
    rounds_left: u32,
    /// The recoil that skill has put off until the burst is over.
    delayed_recoil: f64,
    /// The share of a full charge that it was pulled with.
    charge: f64,
    pub(crate) beam: Option<BeamState>,
}

/// The time before a burst's next round.
pub(crate) fn gap_moves(fighter: &Fighter) -> u32 {
    let Some((weapon, condition)) = fighter.held_gun() else { return 0 };
    fighter.tether.as_ref().map_or(weapon.forms[condition.form].trigger.gap_moves, |hold| hold.gap_moves)
}

pub(super) fn complete(world: &mut World, actor: ActorId, target: ActorId, rounds: u32) {
    let fighter = &mut world.fighters[actor];
    let charge = fighter.order.charge.take().unwrap_or_default();
    fighter.gunnery.burst = Some(Burst { target, rounds_left: rounds, delayed_recoil: 0.0, charge, beam: None });
    fighter.gunnery.next_shot.end_pace();
    fighter.order.pulls += 1;
    fighter.order.has_aimed = false;
    fighter.order.has_reloaded = false;
    fighter.order.reacting_to = None;
    fire_round(world, actor);
}

pub(super) fn fire_round(world: &mut World, actor: ActorId) {
    let fighter = &world.fighters[actor];
    // An arm can break between the pull and the shot, and leave the gun unusable or on the ground.
    let usable_gun = fighter.held_gun().filter(|(weapon, _)| weapon.figures.denial.is_none());
    let goes_on = match (usable_gun, &fighter.tether, fighter.gunnery.burst) {
        (Some(_), Some(hold), _) => hold.clone().squeeze(world),
        (Some((weapon, condition)), None, Some(burst)) if condition.can_feed(weapon) => {
            let mut shot = Shot::new(actor, burst.target, Arc::clone(weapon), condition.form);
            shot.device = fighter.gunnery.aimed_device;
            shot.aim_place(world).is_some_and(|aim| discharge(world, shot, aim, &burst))
        }
        _ => false,
    };
    let fighter = &mut world.fighters[actor];
    match &mut fighter.gunnery.burst {
        Some(burst) if goes_on && burst.rounds_left > 1 => burst.rounds_left -= 1,
        burst => {
            let delayed_recoil = burst.take().map_or(0.0, |burst| burst.delayed_recoil);
            fighter.gunnery.recoil = (fighter.gunnery.recoil + delayed_recoil).min(UNAIMED);
            fighter.tether = None;
        }
    }
}

/// Fires one round. Returns whether the pull may go on.
fn discharge(world: &mut World, mut shot: Shot, aim: Point, burst: &Burst) -> bool {
    let actor = shot.shooter;
    if let Some(cause) = roll_misfire(world, actor, &shot.weapon).or_else(|| heat::try_round(world, &shot)) {
        if cause == Misfire::Jam {
            faults::add_jam(world, actor, &shot.weapon);
        }
        if matches!(cause, Misfire::Jam | Misfire::Malfunction | Misfire::Fouling) {
            roll_faults(world, actor, &shot.weapon, FaultCause::Jamming, 1.0);
        }
        world.record(actor, || Happening::Misfired { gun: shot.weapon.named(), cause });
        return false;
    }
    let fighter = &mut world.fighters[actor];
    let condition = &mut fighter.conditions[shot.weapon.item_id()];
    condition.rounds -= shot.weapon.figures.rounds_per_shot();
    condition.energy_kj =
        condition.energy_kj.map(|energy_kj| energy_kj - shot.weapon.figures.firearm().outside_energy_kj);
    condition.is_just_cleared = false;
    fighter.order.attacks += 1;
    let line = roll_line(world, &shot, aim, burst);
    add_recoil(&mut world.fighters[actor], &shot);

    let parts = shot.parts();
    let is_only_set_down = parts.delivery.deployed().is_some_and(|device| device.fires());
    shot.power = shot.form().power
        * parts.trigger.mechanism.damage_multiplier(burst.charge)
        * parts.delivery.damage_multiplier(burst);
    if !is_only_set_down {
        shot.entry = Some(ledger::count_shot(world, actor));
        world.notice_attack(actor, shot.target);
    }
    if !shot.weapon.affixes.is_empty() {
        affix::set_off(world, Occasion::Fire, &shot, &Spot { at: line.from, from: line.from, victim: None, line });
        shot.power *= world.fighters[actor].gunnery.next_shot.take_boost();
    }
    let is_on_target = shot.deliver(world, &line) == Some(shot.target);
    let flights = world.log.take_flights();
    let delivery = shot.form().delivery.kind;
    world.record(actor, || Happening::Fired { gun: shot.weapon.named(), target: shot.target, delivery, flights });

    // Someone downed by his own blast may have been replaced by a double who lacks this gun.
    let fighter = &world.fighters[actor];
    fighter.is_up() && fighter.gunnery.burst.is_some() && after_round(world, &shot, &line, is_on_target)
}

/// What a round leaves in its gun. Returns whether the pull may go on.
fn after_round(world: &mut World, shot: &Shot, line: &Line, is_on_target: bool) -> bool {
    let actor = shot.shooter;
    let weapon = &*shot.weapon;
    let parts = shot.parts();
    let action = &weapon.figures.firearm().action;
    if action.fails_to_cycle() {
        faults::add(world, actor, weapon.item_id(), &weapon.figures.gear, action.cycle_fault_bit());
        roll_faults(world, actor, weapon, FaultCause::Cycling, 1.0);
    }
    foul(world, actor, weapon);
    weapon.reload.after_round(world, actor, weapon);

    let is_let_go = parts.trigger.is_held && shot.device.is_none() && !world.fighters[shot.target].is_up();
    let fighter = &mut world.fighters[actor];
    fighter.gunnery.spins_until = parts.trigger.mechanism.spins_until(world.now);
    let Some(burst) = &mut fighter.gunnery.burst else { return false };
    parts.delivery.after_round(burst, line, is_on_target);
    if is_on_target && let Some((hold, squeezes)) = parts.delivery.take_hold(shot) {
        burst.rounds_left = squeezes + 1;
        fighter.tether = Some(hold);
        return true;
    }
    let condition = &fighter.conditions[weapon.item_id()];
    let is_stopped = action.ends_bursts()
        || weapon.figures.mending.first_blocking(condition.faults & !action.cycle_fault_bit()).is_some();
    !is_stopped && !is_let_go && condition.can_feed(weapon)
}

fn roll_line(world: &mut World, shot: &Shot, aim: Point, burst: &Burst) -> Line {
    let formulas = world.rules().formulas();
    let fighter = &mut world.fighters[shot.shooter];
    let from = fighter.body.at;
    let error = shot.parts().delivery.carried_error(burst, from, aim).unwrap_or_else(|| {
        let error_arcminutes = formulas.roll_error(&shot.weapon.figures, fighter.gunnery.recoil, &mut fighter.dice);
        fighter.dice.scatter(error_arcminutes)
    });
    if world.log.is_recording() {
        world.log.add_roll(RollKind::Error, libm::hypot(error[0], error[1]), None);
    }
    Line::new(from, aim, error)
}

fn add_recoil(fighter: &mut Fighter, shot: &Shot) {
    let figures = &shot.weapon.figures;
    let gunnery = &mut fighter.gunnery;
    let kick = match fighter.body.posture {
        _ if !shot.parts().trigger.mechanism.has_recoil() => 0.0,
        Posture::Prone => figures.prone_kick,
        _ => figures.kick.value(),
    };
    gunnery.recoil =
        if figures.loads_to_fire { UNAIMED } else { gunnery.recoil + 5.0 * kick * (1.0 - figures.absorption) };
    if let Some(burst) = &mut gunnery.burst {
        burst.delayed_recoil += (kick * figures.absorption).floor();
    }
}

/// Why the round does not go off, if it does not. It is not spent.
fn roll_misfire(world: &mut World, actor: ActorId, weapon: &Weapon) -> Option<Misfire> {
    let formulas = world.rules().formulas();
    let fighter = &mut world.fighters[actor];
    let condition = &fighter.conditions[weapon.item_id()];
    let state = GunState {
        dirt: condition.dirt,
        is_just_cleared: condition.is_just_cleared,
        misfire_multiplier: weapon.figures.misfire_multiplier,
    };
    let misfire = formulas.roll_misfire(&weapon.figures, state, &mut fighter.dice)?;
    world.log.add_roll(RollKind::Misfire, misfire.roll, Some(misfire.chance));
    misfire.cause
}

/// Dirties the gun, and lets heavy fouling damage it (rule F7).
fn foul(world: &mut World, actor: ActorId, weapon: &Weapon) {
    let formulas = world.rules().formulas();
    let fighter = &mut world.fighters[actor];
    let condition = &mut fighter.conditions[weapon.item_id()];
    condition.dirt = formulas.dirt_after_round(&weapon.figures, condition.dirt);
    let dirt_share = f64::from(condition.dirt) / f64::from(Kit::MOST_DIRT);
    if condition.wear < Kit::MOST_WEAR
        && formulas.roll_fouling_damage(&weapon.figures, condition.dirt, &mut fighter.dice)
    {
        wear_out(world, actor, weapon.item_id(), 1);
    }
    roll_faults(world, actor, weapon, FaultCause::Fouling, dirt_share);
}

#[inline]
fn roll_faults(world: &mut World, actor: ActorId, weapon: &Weapon, cause: FaultCause, factor: f64) {
    faults::roll(world, actor, weapon.item_id(), &weapon.figures.gear, cause, factor);
}
