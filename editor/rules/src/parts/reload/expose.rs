//! Leaves the wielder in a state, from the moment that it begins.

use super::ReloadPart;
use crate::hits::states::{self, ALL_STACKS};
use crate::parts::Weapon;
use crate::{ActorId, Reload, World};

pub(super) struct Expose {
    state_id: String,
}

impl Expose {
    pub(super) fn new(reload: &Reload) -> Self {
        Self { state_id: reload.state.clone() }
    }
}

impl ReloadPart for Expose {
    fn on_begin(&self, world: &mut World, wielder: ActorId, weapon: &Weapon) {
        states::afflict(world, wielder, wielder, weapon, &self.state_id, ALL_STACKS);
    }
}
