//! Mending a gun's faults (rules A3 to A6).

use std::sync::Arc;

use super::Act;
use crate::events::Happening;
use crate::gear::FaultSet;
use crate::parts::Weapon;
use crate::{ActorId, Denial, Progress, World};

pub(super) fn begin(world: &mut World, actor: ActorId) -> Result<Progress, Denial> {
    let (weapon, condition) = world.fighters[actor].gun()?;
    let Some((_, mend)) = weapon.figures.mending.first(condition.faults) else {
        return Err(Denial::NothingToMend(weapon.named()));
    };
    let moves = mend.map_err(Clone::clone)?.moves.moves();
    Ok(world.begin(actor, Act::Mend, moves))
}

pub(super) fn complete(world: &mut World, actor: ActorId) {
    let Some((weapon, condition)) = world.fighters[actor].held_gun() else { return };
    let faults = condition.faults;
    let weapon = Arc::clone(weapon);
    let Some((fault, Ok(mend))) = weapon.figures.mending.first(faults) else { return };
    world.fighters[actor].conditions[weapon.item_id()].faults &= !mend.removes;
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
