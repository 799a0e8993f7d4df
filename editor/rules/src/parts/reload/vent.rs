//! Sheds heat, and takes longer from a gun that has been run to its limit.

use super::ReloadPart;
use crate::Reload;
use crate::parts::Weapon;
use crate::world::fighter::Condition;

pub(super) struct Vent {
    overheated_multiplier: f64,
}

impl Vent {
    pub(super) fn new(reload: &Reload) -> Self {
        Self { overheated_multiplier: reload.penalty }
    }
}

impl ReloadPart for Vent {
    fn time_multiplier(&self, weapon: &Weapon, condition: &Condition) -> f64 {
        if condition.rounds < weapon.figures.rounds_per_shot() { self.overheated_multiplier } else { 1.0 }
    }
}
