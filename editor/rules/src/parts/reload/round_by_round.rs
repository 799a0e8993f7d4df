//! One round each time, so that loading can be broken off to fire.

use super::ReloadPart;

pub(super) struct RoundByRound;

impl ReloadPart for RoundByRound {
    fn rounds_per_act(&self, _most_rounds: u32) -> u32 {
        1
    }
}
