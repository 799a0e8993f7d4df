//! Locks on: the gun's projectiles follow that target, and its devices prefer him.

use serde::{Deserialize, Serialize};

use super::SecondaryPart;
use crate::acts::Act;
use crate::hits::states::{self, ALL_STACKS};
use crate::parts::Weapon;
use crate::{ActorId, Denial, ItemId, Progress, Secondary, World};

pub(super) struct LockOn {
    moves: u32,
    /// The state that the target gets.
    state_id: String,
}

/// A wielder has one lock at a time.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Lock {
    gun: ItemId,
    target: ActorId,
}

impl Lock {
    pub(crate) fn target_of(self, gun: ItemId) -> Option<ActorId> {
        (self.gun == gun).then_some(self.target)
    }
}

impl LockOn {
    pub(super) fn new(secondary: &Secondary) -> Self {
        Self { moves: secondary.moves, state_id: secondary.state.clone() }
    }
}

impl SecondaryPart for LockOn {
    fn begin(
        &self,
        world: &mut World,
        wielder: ActorId,
        _weapon: &Weapon,
        target: Option<ActorId>,
    ) -> Result<Progress, Denial> {
        world.check_visible_target(wielder, target.ok_or(Denial::NeedsTarget)?)?;
        Ok(world.begin(wielder, Act::Secondary { target }, self.moves))
    }

    fn complete(&self, world: &mut World, wielder: ActorId, weapon: &Weapon, target: Option<ActorId>) {
        let Some(target) = target else { return };
        world.fighters[wielder].gunnery.lock = Some(Lock { gun: weapon.item_id(), target });
        states::afflict(world, target, wielder, weapon, &self.state_id, ALL_STACKS);
    }
}
