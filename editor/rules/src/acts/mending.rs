//! Mending a fault (rules A3 to A6).

use std::sync::Arc;

use super::{Act, faults};
use crate::dice::Stream;
use crate::events::{Happening, RollKind};
use crate::gear::{FaultSet, Mend, Mender, Mending};
use crate::world::fighter::Fighter;
use crate::{ActorId, Denial, Fault, Gear, Grip, ItemId, Progress, World};

/// The item that an order to mend is for, with the mending of its faults.
struct FaultyItem {
    item_id: ItemId,
    gear: Arc<Gear>,
    faults: FaultSet,
    mending: Arc<Mending>,
}

impl FaultyItem {
    /// What the active slot holds if that has a fault, or else the first other item at hand that has one.
    fn of(fighter: &Fighter) -> Option<Self> {
        if let Some((weapon, condition)) = fighter.held_gun().filter(|(_, condition)| condition.faults != 0) {
            let figures = &weapon.figures;
            let gear = Arc::clone(&figures.gear);
            let mending = Arc::clone(&figures.mending);
            return Some(Self { item_id: weapon.item_id(), gear, faults: condition.faults, mending });
        }
        let loadout = &fighter.stance.loadout;
        let mut item_ids = fighter.stance.active_item.into_iter().chain(loadout.items_at_hand());
        let item_id = item_ids.find(|item_id| fighter.conditions[*item_id].faults != 0)?;
        let gear = Arc::clone(loadout.gear(item_id));
        let wielded = loadout.wielded().ok().filter(|wielded| wielded.item_id == item_id);
        let grip = wielded.map_or(Grip::OneHand, |wielded| wielded.grip);
        let mender = Mender { rules: &loadout.rules, character: loadout.character(), grip };
        let mending = match gear.action() {
            Some(action) => action.mending(mender, loadout.possessions[item_id].degradation().action_time),
            None => Mending::by_methods(gear.fault_list(), mender, None),
        };
        Some(Self { item_id, gear, faults: fighter.conditions[item_id].faults, mending: Arc::new(mending) })
    }

    fn next_mend(&self) -> Result<(&Fault, &Mend), Denial> {
        let (fault, mend) = self.mending.next(self.faults).ok_or_else(|| Denial::NothingToMend(self.gear.named()))?;
        Ok((fault, mend.map_err(Clone::clone)?))
    }
}

pub(super) fn begin(world: &mut World, actor: ActorId) -> Result<Progress, Denial> {
    let fighter = &world.fighters[actor];
    let Some(item) = FaultyItem::of(fighter) else {
        let active_item = fighter.stance.active_item.ok_or(Denial::EmptyHand)?;
        return Err(Denial::NothingToMend(fighter.stance.loadout.gear(active_item).named()));
    };
    let (_, mend) = item.next_mend()?;
    Ok(world.begin(actor, Act::Mend, mend.moves_per_try()))
}

pub(super) fn complete(world: &mut World, actor: ActorId) {
    let Some(item) = FaultyItem::of(&world.fighters[actor]) else { return };
    let Ok((fault, mend)) = item.next_mend() else { return };
    let FaultyItem { item_id, gear, .. } = &item;
    if mend.mean_tries > 1.0 {
        world.fighters[actor].lose_aim();
        if !world.roll_under(actor, Stream::Fault, RollKind::Clearing, 1.0 / mend.mean_tries) {
            return world.record(actor, || Happening::MendFailed { item: gear.named(), fault: fault.named() });
        }
    }
    faults::set(world, actor, *item_id, item.faults & !mend.removes);
    let jam_faults = gear.action().map_or(0, |action| action.jam_faults);
    world.fighters[actor].conditions[*item_id].is_just_cleared = mend.removes & jam_faults != 0;
    world.record(actor, || Happening::Mended { item: gear.named(), fault: fault.named(), method: mend.method.clone() });
    faults::add(world, actor, *item_id, gear, mend.adds);
}
