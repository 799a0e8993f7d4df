//! A round comes back by itself after each reload time, in the second set as well as in the hand.

use super::{ReloadPart, refill};
use crate::events::Refill;
use crate::parts::Weapon;
use crate::world::agents::Agent;
use crate::{ActorId, ItemId, World};

pub(super) struct Regrow;

impl ReloadPart for Regrow {
    /// A round comes after the actors of its move, so the wait ends a move later.
    fn wait_moves(&self, world: &mut World, wielder: ActorId, weapon: &Weapon) -> Option<u32> {
        // A gun that was empty from the start, or was edited since, has nothing growing yet.
        self.after_round(world, wielder, weapon);
        Some(next_round_at(world, wielder, weapon.item_id()).map_or(0, |due_at| due_at - world.now).saturating_add(1))
    }

    fn after_round(&self, world: &mut World, wielder: ActorId, weapon: &Weapon) {
        if next_round_at(world, wielder, weapon.item_id()).is_none() {
            world.schedule(weapon.figures.load_moves(1).moves(), Agent::Growth(wielder, weapon.item_id()));
        }
    }
}

fn next_round_at(world: &World, wielder: ActorId, gun: ItemId) -> Option<u32> {
    let is_its_growth =
        |agent: &Agent| matches!(agent, Agent::Growth(owner, item_id) if *owner == wielder && *item_id == gun);
    world.agents.0.iter().find(|scheduled| is_its_growth(&scheduled.agent)).map(|scheduled| scheduled.due_at)
}

/// Adds the round that has grown, and starts the next if there is room for it.
pub(crate) fn grow(world: &mut World, owner: ActorId, gun: ItemId) {
    refill(world, owner, gun, 1, Refill::Regrew);
    let fighter = &world.fighters[owner];
    let Some(gear) = fighter.stance.loadout.possession(gun).map(|item| &item.gear) else { return };
    if fighter.conditions[gun].rounds < gear.capacity()
        && let Some(definition) = &gear.item().gun
    {
        world.schedule(definition.reload_moves as u32, Agent::Growth(owner, gun));
    }
}
