//! A figure with the interval that its true value lies in.

use super::Confidence;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    /// Infinite if the trials set no upper bound.
    pub high: f64,
    /// The two totals over all trials whose ratio it is, before any change of unit.
    pub totals: (f64, f64),
}

/// Where an interval lies, seen from a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LineSide {
    Below,
    Across,
    /// Or on it.
    Above,
}

impl Estimate {
    /// What was worked out, and not sampled.
    pub(crate) fn exact(value: f64) -> Self {
        Self { value, low: value, high: value, totals: (value, 1.0) }
    }

    /// The percentage of independent trials in which something happened. None with no trials.
    pub(crate) fn of_count(count: u64, trials: u64, confidence: Confidence) -> Option<Self> {
        let totals = (count as f64, trials as f64);
        (trials > 0).then(|| Self::of_share(totals, trials as f64, confidence.normal_reach()))
    }

    /// Wilson's interval with a continuity correction, in percent. It stays between 0 and 100, and has a width there.
    pub(super) fn of_share(totals: (f64, f64), independent_trials: f64, reach: f64) -> Self {
        let share = (totals.0 / totals.1).min(1.0);
        let weight = reach * reach / independent_trials;
        let end = |side: f64| {
            let corrected = share + side * 0.5 / independent_trials;
            if !(0.0..=1.0).contains(&corrected) || weight.is_infinite() {
                return side.max(0.0);
            }
            let spread = (weight * corrected * (1.0 - corrected) + weight * weight / 4.0).sqrt();
            (corrected + weight / 2.0 + side * spread) / (1.0 + weight)
        };
        Self { value: 100.0 * totals.0 / totals.1, low: 100.0 * end(-1.0), high: 100.0 * end(1.0), totals }
    }

    pub(crate) fn side_of(self, line: f64) -> LineSide {
        match (self.low >= line, self.high < line) {
            (true, _) => LineSide::Above,
            (_, true) => LineSide::Below,
            _ => LineSide::Across,
        }
    }

    /// The same through a function that only rises.
    pub(crate) fn mapped(self, function: impl Fn(f64) -> f64) -> Self {
        Self { value: function(self.value), low: function(self.low), high: function(self.high), ..self }
    }

    /// Such as "± 0.4", or "99.6 to 100.0" where the interval is lopsided.
    pub fn interval_text(self) -> String {
        let below = self.value - self.low;
        let above = self.high - self.value;
        let margin = below.max(above);
        let decimals = if margin < 0.095 { 2 } else { 1 };
        if self.high.is_infinite() {
            format!("at least {:.1}", self.low)
        } else if below.min(above) >= 0.7 * margin {
            format!("± {margin:.decimals$}")
        } else {
            format!("{:.decimals$} to {:.decimals$}", self.low, self.high)
        }
    }
}
