//! Switches to the other form: a change of mode, or a field of another breadth.

use super::SecondaryPart;
use crate::acts::Act;
use crate::parts::Weapon;
use crate::{ActorId, Denial, Progress, Secondary, World};

pub(super) struct ChangeForm {
    moves: u32,
}

impl ChangeForm {
    pub(super) fn new(secondary: &Secondary) -> Self {
        Self { moves: secondary.moves }
    }
}

impl SecondaryPart for ChangeForm {
    fn begin(
        &self,
        world: &mut World,
        wielder: ActorId,
        weapon: &Weapon,
        _target: Option<ActorId>,
    ) -> Result<Progress, Denial> {
        if weapon.forms.len() < 2 {
            return Err(Denial::NoOtherForm(weapon.named()));
        }
        Ok(world.begin(wielder, Act::Secondary { target: None }, self.moves))
    }

    fn complete(&self, world: &mut World, wielder: ActorId, weapon: &Weapon, _target: Option<ActorId>) {
        let condition = &mut world.fighters[wielder].conditions[weapon.item_id()];
        condition.form = (condition.form + 1) % weapon.forms.len();
    }
}
