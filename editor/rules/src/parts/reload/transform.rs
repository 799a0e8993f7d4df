//! Fills the gun, and leaves it in its other form.

use super::ReloadPart;
use crate::parts::Weapon;
use crate::world::fighter::Condition;

pub(super) struct Transform;

impl ReloadPart for Transform {
    fn change_gun(&self, weapon: &Weapon, condition: &mut Condition) {
        condition.form = (condition.form + 1) % weapon.forms.len();
    }
}
