//! Changing what is held or worn.

use serde::{Deserialize, Serialize};

use super::melee::REACH_M;
use super::{Act, faults};
use crate::events::{Happening, Wielding};
use crate::handling::UNAIMED;
use crate::world::stance::Stance;
use crate::{ActorId, Change, Denial, ItemId, Loadout, Progress, World};

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum GearChange {
    Own(Change),
    Staged(Change),
    Loot { body: ActorId, item: String },
}

/// What a change would leave an actor with.
struct Changed {
    change: Change,
    loadout: Loadout,
    moves: u32,
    /// For armour off a body: whose, and which of their possessions.
    looted: Option<(ActorId, ItemId)>,
}

pub(super) fn begin(world: &mut World, actor: ActorId, change: GearChange) -> Result<Progress, Denial> {
    let moves = work_out(world, actor, &change)?.moves;
    Ok(world.begin(actor, Act::Change(Box::new(change)), moves))
}

pub(super) fn complete(world: &mut World, actor: ActorId, change: &GearChange) {
    // An arm may have been broken, or the body robbed, since the change began.
    let Changed { change, loadout, looted, .. } = match work_out(world, actor, change) {
        Ok(changed) => changed,
        Err(denial) => return world.deny(actor, denial),
    };
    let fighter = &mut world.fighters[actor];
    let items_before = fighter.conditions.len();
    fighter.adopt(Stance::new(loadout));
    if change == Change::Swap {
        fighter.gunnery.recoil = UNAIMED;
    }
    if let Some((body, item_id)) = looted {
        let body = &mut world.fighters[body];
        let condition = body.conditions[item_id];
        body.adopt(body.stance.without(item_id));
        if let Some(taken) = world.fighters[actor].conditions.get_mut(items_before) {
            *taken = condition;
            faults::set(world, actor, ItemId(items_before), condition.faults);
        }
    }
    let stance = std::sync::Arc::clone(&world.fighters[actor].stance);
    world.record(actor, || happening(change, &stance.loadout));
}

pub(super) fn switch_gun(world: &mut World, actor: ActorId) -> Result<Progress, Denial> {
    let fighter = &mut world.fighters[actor];
    let switched = fighter.stance.switched();
    let can_fire = switched.weapon(0).is_ok_and(|weapon| weapon.figures.denial.is_none());
    if switched.active_item == fighter.stance.active_item || !can_fire {
        return Err(Denial::NoOtherGun);
    }
    world.note(actor, || happening(Change::NextSlot, &switched.loadout));
    world.fighters[actor].stance = switched;
    Ok(Progress::Done)
}

fn work_out(world: &World, actor: ActorId, change: &GearChange) -> Result<Changed, Denial> {
    let loadout = &world.fighters[actor].stance.loadout;
    match change {
        GearChange::Own(Change::BreakArm { .. } | Change::Occupy { .. } | Change::Restore { .. }) => {
            Err(Denial::OnlyStaged)
        }
        GearChange::Own(change) => {
            let (loadout, moves) = loadout.changed(change, None)?;
            Ok(Changed { change: change.clone(), loadout, moves, looted: None })
        }
        GearChange::Staged(change) => {
            let mut loadout = loadout.clone();
            let moves = loadout.change(world.catalog(), change)?;
            Ok(Changed { change: change.clone(), loadout, moves, looted: None })
        }
        GearChange::Loot { body, item } => {
            if !world.actor(*body)?.is_down() {
                return Err(Denial::NotDown(*body));
            }
            world.check_range(actor, *body, REACH_M)?;
            let body_loadout = &world.fighters[*body].stance.loadout;
            let item_id = body_loadout.find(item, None)?;
            let change = Change::Wear { item: item.clone() };
            let (loadout, moves) = loadout.changed(&change, Some(&body_loadout.possessions[item_id].gear))?;
            // Taking it off the body takes as long as putting it on.
            Ok(Changed { change, loadout, moves: moves.saturating_mul(2), looted: Some((*body, item_id)) })
        }
    }
}

/// The event of a change, given the loadout that it led to.
fn happening(change: Change, loadout: &Loadout) -> Happening {
    let definition_id = match &change {
        Change::Take(kit) | Change::Holster(kit) => Some(&kit.item),
        Change::Wear { item }
        | Change::Drop { item, .. }
        | Change::Stow { item, .. }
        | Change::ShieldMode { item, .. } => Some(item),
        _ => None,
    };
    let possession = loadout.possessions().iter().rfind(|item| Some(&item.gear.item().id) == definition_id);
    let active_slot = loadout.slots().into_iter().find(|slot| slot.active);
    let wielded = active_slot.and_then(|slot| {
        let item = loadout.possessions().get(slot.possession?)?.gear.named();
        Some(Wielding { item, grip: slot.grip, off_hand: slot.off_hand })
    });
    Happening::Changed { item: possession.map(|item| item.gear.named()), change, wielded }
}
