//! Mending a gun's faults (rules A3 to A6).

use std::sync::Arc;

use super::Act;
use crate::dice::Stream;
use crate::events::{Happening, RollKind};
use crate::gear::FaultSet;
use crate::parts::Weapon;
use crate::{ActorId, Denial, Progress, World};

pub(super) fn begin(world: &mut World, actor: ActorId) -> Result<Progress, Denial> {
    let (weapon, condition) = world.fighters[actor].gun()?;
    let Some((_, mend)) = weapon.figures.mending.first(condition.faults) else {
        return Err(Denial::NothingToMend(weapon.named()));
    };
    let moves = mend.map_err(Clone::clone)?.moves_per_try();
    Ok(world.begin(actor, Act::Mend, moves))
}

pub(super) fn complete(world: &mut World, actor: ActorId) {
    let Some((weapon, condition)) = world.fighters[actor].held_gun() else { return };
    let faults = condition.faults;
    let weapon = Arc::clone(weapon);
    let Some((fault, Ok(mend))) = weapon.figures.mending.first(faults) else { return };
    if mend.mean_tries > 1.0 {
        world.fighters[actor].lose_aim();
        if !world.roll_under(actor, Stream::Fault, RollKind::Clearing, 1.0 / mend.mean_tries) {
            return world.record(actor, || Happening::MendFailed { item: weapon.named(), fault: fault.named() });
        }
    }
    let condition = &mut world.fighters[actor].conditions[weapon.item_id()];
    condition.faults &= !mend.removes;
    condition.is_just_cleared = mend.removes & weapon.figures.firearm().action.jam_faults != 0;
    world.record(actor, || Happening::Mended {
        item: weapon.named(),
        fault: fault.named(),
        method: mend.method.clone(),
    });
    add_faults(world, actor, &weapon, mend.adds);
}

pub(super) fn add_faults(world: &mut World, actor: ActorId, weapon: &Weapon, faults: FaultSet) {
    world.fighters[actor].conditions[weapon.item_id()].faults |= faults;
    for fault in weapon.figures.firearm().action.faults_in(faults) {
        world.note(actor, || Happening::Faulted { item: weapon.named(), fault: fault.named() });
    }
}

/// Leaves one of the faults that the gun can get by jamming, if it has any.
pub(super) fn add_jam_fault(world: &mut World, actor: ActorId, weapon: &Weapon) {
    let jam_faults = weapon.figures.firearm().action.jam_faults;
    let choices = (0..FaultSet::BITS).map(|bit| 1 << bit).filter(|fault| jam_faults & fault != 0);
    if let Some(fault) = world.fighters[actor].dice.pick(Stream::Fault, choices.map(|fault| (fault, 1.0))) {
        add_faults(world, actor, weapon, fault);
    }
}
