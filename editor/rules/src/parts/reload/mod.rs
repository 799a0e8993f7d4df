//! How a gun is made ready again.

mod charge;
mod consume;
mod cycle;
mod expose;
mod magazine;
pub(crate) mod regrow;
mod round_by_round;
mod rule;
mod transform;
mod vent;

use std::sync::Arc;

use super::payload::Spot;
use super::{Part, Weapon, affix};
use crate::acts::Act;
use crate::events::{Happening, Refill};
use crate::hits::line::Line;
use crate::hits::shot::Shot;
use crate::world::fighter::{Condition, Fighter};
use crate::{ActorId, Denial, ItemId, Occasion, Progress, Reload, ReloadKind, World};

/// The defaults are those of a change of magazine.
pub(crate) trait ReloadPart: Part {
    /// If the gun loads itself, how long the wielder waits for its next round instead of reloading.
    fn wait_moves(&self, _world: &mut World, _wielder: ActorId, _weapon: &Weapon) -> Option<u32> {
        None
    }

    fn check(&self, _wielder: &Fighter, _weapon: &Weapon) -> Result<(), Denial> {
        Ok(())
    }

    /// How many rounds one act is for, of those that there is room for and that are to hand.
    fn rounds_per_act(&self, most_rounds: u32) -> u32 {
        most_rounds
    }

    fn time_multiplier(&self, _weapon: &Weapon, _condition: &Condition) -> f64 {
        1.0
    }

    fn on_begin(&self, _world: &mut World, _wielder: ActorId, _weapon: &Weapon) {}

    fn restarts_when_wounded(&self) -> bool {
        false
    }

    fn gives_rounds(&self) -> bool {
        true
    }

    /// What it changes about the gun, besides the rounds in it.
    fn change_gun(&self, _weapon: &Weapon, _condition: &mut Condition) {}

    /// What it costs the wielder once it is done.
    fn on_complete(&self, _world: &mut World, _wielder: ActorId, _weapon: &Weapon) {}

    fn after_round(&self, _world: &mut World, _wielder: ActorId, _weapon: &Weapon) {}
}

pub(super) fn build(reload: &Reload) -> Box<dyn ReloadPart> {
    match reload.kind {
        ReloadKind::Magazine => Box::new(magazine::Magazine),
        ReloadKind::RoundByRound => Box::new(round_by_round::RoundByRound),
        ReloadKind::Vent => Box::new(vent::Vent::new(reload)),
        ReloadKind::Charge => Box::new(charge::Charge),
        ReloadKind::Cycle => Box::new(cycle::Cycle::new(reload)),
        ReloadKind::Transform => Box::new(transform::Transform),
        ReloadKind::Consume => Box::new(consume::Consume::new(reload)),
        ReloadKind::Expose => Box::new(expose::Expose::new(reload)),
        ReloadKind::Regrow => Box::new(regrow::Regrow),
        ReloadKind::Rule => Box::new(rule::Rule),
    }
}

pub(crate) fn begin(world: &mut World, actor: ActorId) -> Result<Progress, Denial> {
    let (weapon, &condition) = world.fighters[actor].gun()?;
    let weapon = Arc::clone(weapon);
    let figures = &weapon.figures;
    let capacity = figures.gear.capacity();
    if let Some(denial @ Denial::CannotLoad(_)) = &figures.denial {
        return Err(denial.clone());
    }
    if condition.rounds == capacity {
        return Err(Denial::Full(weapon.named()));
    }
    if let Some(moves) = weapon.reload.wait_moves(world, actor, &weapon) {
        return Ok(world.begin(actor, Act::Wait, moves));
    }
    let most_rounds = (capacity - condition.rounds).min(condition.spare_rounds.unwrap_or(u32::MAX));
    if most_rounds == 0 {
        return Err(Denial::NoSpareRounds(weapon.named()));
    }
    weapon.reload.check(&world.fighters[actor], &weapon)?;

    let rounds = weapon.reload.rounds_per_act(most_rounds);
    let base_moves = if rounds == capacity { figures.full_load_moves } else { figures.load_moves(rounds).moves() };
    let moves = (f64::from(base_moves) * weapon.reload.time_multiplier(&weapon, &condition)).round() as u32;
    weapon.reload.on_begin(world, actor, &weapon);
    Ok(world.begin(actor, Act::Reload { gun: weapon.item_id(), rounds }, moves))
}

pub(crate) fn complete(world: &mut World, actor: ActorId, gun: ItemId, most_rounds: u32) {
    let fighter = &mut world.fighters[actor];
    let Some(weapon) = fighter.held_gun().map(|(weapon, _)| Arc::clone(weapon)) else { return };
    let firearm = weapon.figures.firearm();
    let mut rounds = 0;
    // A broken arm may have left another gun in hand, and a refill may have come meanwhile.
    if weapon.item_id() == gun {
        let condition = &mut fighter.conditions[gun];
        if weapon.reload.gives_rounds() {
            rounds = most_rounds.min(firearm.capacity - condition.rounds);
        }
        condition.rounds += rounds;
        condition.spare_rounds = condition.spare_rounds.map(|spare_rounds| spare_rounds.saturating_sub(rounds));
        weapon.reload.change_gun(&weapon, condition);
    }
    fighter.lose_aim();
    fighter.order.has_reloaded = true;
    let form = fighter.conditions[weapon.item_id()].form;
    let reload = &firearm.reload;
    world.record(actor, || Happening::Reloaded {
        gun: weapon.named(),
        rounds,
        verb: reload.name.clone(),
        kind: reload.kind,
    });
    weapon.reload.on_complete(world, actor, &weapon);
    if !weapon.affixes.is_empty() {
        set_off_affixes(world, actor, weapon, form);
    }
}

/// An effect on a body falls on whoever was last aimed at, if a shot could reach him.
fn set_off_affixes(world: &mut World, wielder: ActorId, weapon: Arc<Weapon>, form: usize) {
    let at = world.place_of(wielder);
    let target = world.fighters[wielder].gunnery.aiming_at.unwrap_or(wielder);
    let victim = world.nearest(at, weapon.figures.reach_m(form), |actor| actor == target && actor != wielder);
    let spot = Spot { at, from: at, victim, line: Line::straight(at, world.place_of(target)) };
    affix::set_off(world, Occasion::Reload, &Shot::new(wielder, target, weapon, form), &spot);
}

/// Puts rounds in from nowhere, as far as there is room.
pub(crate) fn refill(world: &mut World, owner: ActorId, gun: ItemId, most_rounds: u32, cause: Refill) {
    let fighter = &mut world.fighters[owner];
    // A double who has stepped in may not have the gun.
    let Some(gear) = fighter.stance.loadout.possession(gun).map(|item| Arc::clone(&item.gear)) else { return };
    let condition = &mut fighter.conditions[gun];
    let rounds = most_rounds.min(gear.capacity() - condition.rounds);
    condition.rounds += rounds;
    if rounds > 0 {
        world.note(owner, || Happening::Refilled { gun: gear.named(), rounds, cause });
    }
}
