//! The ratio of two counts over any number of trials, in fixed memory.

use std::ops::Add;

use super::{Confidence, Estimate};

/// The sums are whole, so the order of adding does not matter.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Ratio {
    trials: u64,
    over: u128,
    under: u128,
    over_squares: u128,
    under_squares: u128,
    products: u128,
}

impl Ratio {
    /// Of one trial.
    pub fn of(over: u64, under: u64) -> Self {
        let over = u128::from(over);
        let under = u128::from(under);
        Self { trials: 1, over, under, over_squares: over * over, under_squares: under * under, products: over * under }
    }

    pub fn trials(self) -> u64 {
        self.trials
    }

    fn totals(self) -> Option<(f64, f64)> {
        (self.under > 0).then_some((self.over as f64, self.under as f64))
    }

    /// The shots of one trial are not independent, so it comes from how whole trials differ.
    fn standard_error(self) -> f64 {
        let trials = self.trials as f64;
        let ratio = self.over as f64 / self.under as f64;
        let residual =
            self.over_squares as f64 - 2.0 * ratio * self.products as f64 + ratio * ratio * self.under_squares as f64;
        (residual.max(0.0) * trials / (trials - 1.0).max(1.0)).sqrt() / self.under as f64
    }

    /// For an amount such as a time. Those have a long upper tail, so the interval is even in ratio, not in difference.
    pub fn amount(self, scale: f64, confidence: Confidence) -> Option<Estimate> {
        let totals = self.totals()?;
        let value = totals.0 / totals.1;
        let reach = confidence.reach(self.trials);
        let factor = match value {
            _ if reach.is_infinite() => f64::INFINITY,
            0.0 => 1.0,
            _ => libm::exp(reach * self.standard_error() / value),
        };
        // Trials that all came out the same do not show that none could differ.
        let unseen = confidence.unseen_count() / totals.1;
        let low = (value / factor).min(value - unseen).max(0.0);
        let high = if factor.is_infinite() { factor } else { (value * factor).max(value + unseen) };
        Some(Estimate { value, low, high, totals }.mapped(|end| end * scale))
    }

    /// For a share of the second count, such as hits among shots.
    pub fn percentage(self, confidence: Confidence) -> Option<Estimate> {
        let totals = self.totals()?;
        let share = totals.0 / totals.1;
        if share > 1.0 {
            return self.amount(100.0, confidence);
        }
        let variance = self.standard_error().powi(2);
        let trials = self.trials as f64;
        // So many independent tries would be as sure as these trials are. With nothing to judge that by, a trial is one.
        let independent = if variance > 0.0 { (share * (1.0 - share) / variance).min(totals.1) } else { trials };
        Some(Estimate::of_share(totals, independent, confidence.reach(self.trials)))
    }
}

impl Add for Ratio {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            trials: self.trials + other.trials,
            over: self.over + other.over,
            under: self.under + other.under,
            over_squares: self.over_squares + other.over_squares,
            under_squares: self.under_squares + other.under_squares,
            products: self.products + other.products,
        }
    }
}
