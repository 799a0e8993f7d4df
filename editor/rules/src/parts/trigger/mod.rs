//! What one pull does.

mod charge;
mod continuous;
mod spin_up;

use super::Part;
use crate::world::fighter::{Fighter, Gunnery};
use crate::{Form, RuleSet, TriggerKind};

/// Kinds that differ only in how many rounds they fire, and how fast, need nothing but these numbers.
pub(crate) struct TriggerPart {
    longest_burst: u32,
    /// Whether every pull is the longest burst.
    keeps_rhythm: bool,
    pub(crate) gap_moves: u32,
    /// Whether the wielder holds it, and so lets go when the target falls.
    pub(crate) is_held: bool,
    pub(crate) mechanism: Box<dyn Mechanism>,
}

/// What a kind does besides firing rounds.
pub(crate) trait Mechanism: Part {
    /// What must happen before the pull. `released_share` is given if a charge is to be let go early.
    fn wind_up(&self, _gunnery: &Gunnery, _now: u32, _released_share: Option<f64>) -> Option<WindUp> {
        None
    }

    /// What a pull that had this share of a charge multiplies damage by.
    fn damage_multiplier(&self, _charge: f64) -> f64 {
        1.0
    }

    fn has_recoil(&self) -> bool {
        true
    }

    /// Until when the barrels turn after a round that is fired now.
    fn spins_until(&self, _now: u32) -> u32 {
        0
    }
}

#[derive(Clone, Copy)]
pub(crate) struct WindUp {
    pub(crate) kind: TriggerKind,
    /// Of a full charge.
    pub(crate) share: f64,
    pub(crate) moves: u32,
    pub(crate) restarts_when_wounded: bool,
}

struct Plain;

impl Mechanism for Plain {}

impl TriggerPart {
    pub(super) fn new(form: &Form, rules: &RuleSet) -> Self {
        let trigger = &form.trigger;
        let mut part = Self {
            longest_burst: trigger.burst(),
            keeps_rhythm: form.keeps_rhythm,
            gap_moves: trigger.gap_moves.unwrap_or(rules.burst_gap_moves),
            is_held: form.keeps_rhythm,
            mechanism: Box::new(Plain),
        };
        match trigger.kind {
            TriggerKind::Semi | TriggerKind::Manual | TriggerKind::SingleShot | TriggerKind::Automatic => {}
            TriggerKind::Burst => part.is_held = false,
            TriggerKind::MultiBarrel => {
                part.is_held = false;
                part.gap_moves = 0;
            }
            TriggerKind::Charge => part.mechanism = Box::new(charge::Charge::new(trigger)),
            TriggerKind::SpinUp => part.mechanism = Box::new(spin_up::SpinUp::new(trigger)),
            TriggerKind::Continuous => part.mechanism = Box::new(continuous::Continuous),
        }
        part
    }

    pub(crate) fn rounds(&self, is_burst: bool, burst_rounds: Option<u32>) -> u32 {
        match burst_rounds {
            _ if self.keeps_rhythm => self.longest_burst,
            _ if !is_burst => 1,
            Some(rounds) => rounds.clamp(1, self.longest_burst),
            None => self.longest_burst,
        }
    }

    /// Charging or spinning up, unless that is done for this pull or not needed.
    pub(crate) fn wind_up(&self, fighter: &Fighter, now: u32, released_share: Option<f64>) -> Option<WindUp> {
        if fighter.order.charge.is_some() {
            None
        } else {
            self.mechanism.wind_up(&fighter.gunnery, now, released_share)
        }
    }
}
