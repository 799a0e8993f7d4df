//! How an item comes by its faults (rules A1, A2 and A8).

use crate::dice::Stream;
use crate::events::{Happening, RollKind};
use crate::gear::FaultSet;
use crate::parts::Weapon;
use crate::{ActorId, FaultCause, Gear, ItemId, World};

/// Gives an item these faults and no others. Its figures follow.
#[inline]
pub(super) fn set(world: &mut World, owner: ActorId, item_id: ItemId, faults: FaultSet) {
    let fighter = &mut world.fighters[owner];
    fighter.conditions[item_id].faults = faults;
    let possession = &fighter.stance.loadout.possessions[item_id];
    let degrading_faults = possession.gear.fault_list().degrading(faults);
    if degrading_faults != possession.degrading_faults {
        fighter.adopt(fighter.stance.with_degrading_faults(item_id, degrading_faults));
    }
}

pub(super) fn add(world: &mut World, owner: ActorId, item_id: ItemId, gear: &Gear, faults: FaultSet) {
    if faults == 0 {
        return;
    }
    set(world, owner, item_id, world.fighters[owner].conditions[item_id].faults | faults);
    for fault in gear.fault_list().in_set(faults) {
        world.note(owner, || Happening::Faulted { item: gear.named(), fault: fault.named() });
    }
}

/// Rolls for each fault that this cause can give the item, and that it lacks. `factor` multiplies the chances.
#[inline]
pub(crate) fn roll(world: &mut World, owner: ActorId, item_id: ItemId, gear: &Gear, cause: FaultCause, factor: f64) {
    for source in gear.fault_list().sources.iter().filter(|source| source.cause == cause) {
        let has_it = world.fighters[owner].conditions[item_id].faults & source.fault != 0;
        if !has_it && world.roll_under(owner, Stream::Arising, RollKind::Fault, source.chance * factor) {
            add(world, owner, item_id, gear, source.fault);
        }
    }
}

/// Leaves one of the game's jam faults, if the gun lists any.
pub(super) fn add_jam(world: &mut World, owner: ActorId, weapon: &Weapon) {
    let jam_faults = weapon.figures.firearm().action.jam_faults;
    let choices = (0..FaultSet::BITS).map(|bit| 1 << bit).filter(|fault| jam_faults & fault != 0);
    if let Some(fault) = world.fighters[owner].dice.pick(Stream::Fault, choices.map(|fault| (fault, 1.0))) {
        add(world, owner, weapon.item_id(), &weapon.figures.gear, fault);
    }
}
