//! Whether a figure differs between two versions that ran on the same seeds.

use super::{Confidence, Estimate, Sampled};

/// A change that is surely less than this share of the figure is not worth more trials.
const NEGLIGIBLE_SHARE: f64 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clarity {
    /// Every trial gave the same.
    Same,
    /// The interval of the change leaves out zero.
    Real,
    /// It may be nothing, and is at most 5%.
    Negligible,
    TooClose,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Difference {
    /// After, less before.
    pub change: Estimate,
    pub clarity: Clarity,
}

impl Difference {
    pub(crate) fn between(before: &Sampled, after: &Sampled, confidence: Confidence) -> Self {
        let change = after.minus(before).estimate(confidence);
        let negligible = NEGLIGIBLE_SHARE * before.value.abs().max(after.value.abs());
        let clarity = match change {
            _ if before == after => Clarity::Same,
            Estimate { low, high, .. } if low > 0.0 || high < 0.0 => Clarity::Real,
            Estimate { low, high, .. } if low >= -negligible && high <= negligible => Clarity::Negligible,
            _ => Clarity::TooClose,
        };
        Self { change, clarity }
    }

    pub fn is_real(self) -> bool {
        self.clarity == Clarity::Real
    }
}
