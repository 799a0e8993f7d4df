//! A wait before automatic fire, which is spared while the barrels still turn.

use super::{Mechanism, WindUp};
use crate::world::fighter::Gunnery;
use crate::{Trigger, TriggerKind};

pub(super) struct SpinUp {
    wind_up_moves: u32,
    coast_moves: u32,
}

impl SpinUp {
    pub(super) fn new(trigger: &Trigger) -> Self {
        Self { wind_up_moves: trigger.wind_up_moves, coast_moves: trigger.coast_moves }
    }
}

impl Mechanism for SpinUp {
    fn wind_up(&self, gunnery: &Gunnery, now: u32, _released_share: Option<f64>) -> Option<WindUp> {
        let wind_up =
            WindUp { kind: TriggerKind::SpinUp, share: 1.0, moves: self.wind_up_moves, restarts_when_wounded: false };
        (gunnery.spins_until <= now).then_some(wind_up)
    }

    fn spins_until(&self, now: u32) -> u32 {
        now.saturating_add(self.coast_moves)
    }
}
