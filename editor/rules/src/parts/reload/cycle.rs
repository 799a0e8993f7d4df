//! Quick a few times, then slow.

use super::ReloadPart;
use crate::Reload;
use crate::parts::Weapon;
use crate::world::fighter::Condition;

pub(super) struct Cycle {
    quick_cycles: u32,
    slow_multiplier: f64,
}

impl Cycle {
    pub(super) fn new(reload: &Reload) -> Self {
        Self { quick_cycles: reload.cycles, slow_multiplier: reload.penalty }
    }

    fn is_slow(&self, condition: &Condition) -> bool {
        condition.quick_cycles >= self.quick_cycles
    }
}

impl ReloadPart for Cycle {
    fn time_multiplier(&self, _weapon: &Weapon, condition: &Condition) -> f64 {
        if self.is_slow(condition) { self.slow_multiplier } else { 1.0 }
    }

    fn change_gun(&self, _weapon: &Weapon, condition: &mut Condition) {
        condition.quick_cycles = if self.is_slow(condition) { 0 } else { condition.quick_cycles + 1 };
    }
}
