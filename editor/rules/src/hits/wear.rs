//! Items dropping a damage level (rules F7 and F15).

use std::sync::Arc;

use crate::acts::faults;
use crate::dice::Stream;
use crate::events::{Happening, RollKind};
use crate::{ActorId, FaultCause, ItemId, Kit, Whereabouts, World};

/// Rolls whether a weapon or shield that has landed or met a hit drops a level.
pub(crate) fn wear_by_use(world: &mut World, owner: ActorId, item_id: ItemId) {
    let stance = &world.fighters[owner].stance;
    if stance.loadout.possession(item_id).is_none_or(|possession| possession.whereabouts == Whereabouts::Gone) {
        return;
    }
    if let Some(hits) = stance.loadout.hits_per_wear_level(item_id)
        && world.roll_under(owner, Stream::Wear, RollKind::Wear, hits.value().recip())
    {
        wear_out(world, owner, item_id, 1);
    }
}

pub(crate) fn wear_out(world: &mut World, owner: ActorId, item_id: ItemId, levels: u8) {
    let fighter = &mut world.fighters[owner];
    let condition = &mut fighter.conditions[item_id];
    let destroyed = condition.wear + levels > Kit::MOST_WEAR;
    let wear = (condition.wear + levels).min(Kit::MOST_WEAR);
    condition.wear = wear;
    let gear = Arc::clone(&fighter.stance.loadout.possessions[item_id].gear);
    if destroyed {
        fighter.adopt(fighter.stance.without(item_id));
    }
    world.note(owner, || Happening::WoreOut { item: gear.named(), wear, destroyed });
    if !destroyed {
        faults::roll(world, owner, item_id, &gear, FaultCause::Wear, 1.0);
    }
}
