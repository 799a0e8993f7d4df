//! A wait that multiplies the damage, and that a wound starts over.

use super::{Mechanism, WindUp};
use crate::world::fighter::Gunnery;
use crate::{Trigger, TriggerKind};

pub(super) struct Charge {
    full_moves: u32,
    full_multiplier: f64,
}

impl Charge {
    pub(super) fn new(trigger: &Trigger) -> Self {
        Self { full_moves: trigger.wind_up_moves, full_multiplier: trigger.charge_multiplier }
    }
}

impl Mechanism for Charge {
    fn wind_up(&self, _gunnery: &Gunnery, _now: u32, released_share: Option<f64>) -> Option<WindUp> {
        let share = released_share.unwrap_or(1.0);
        let moves = (f64::from(self.full_moves) * share).round() as u32;
        Some(WindUp { kind: TriggerKind::Charge, share, moves, restarts_when_wounded: true })
    }

    fn damage_multiplier(&self, charge: f64) -> f64 {
        1.0 + (self.full_multiplier - 1.0) * charge
    }
}
