//! Trials that are kept one by one, so that figures from the same seeds can be compared in pairs.

use super::{Confidence, Estimate};

/// For each trial in the order of their numbers, the two amounts whose totals make a ratio.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Sample(pub Vec<(f64, f64)>);

impl Sample {
    /// The ratio over the first so many trials. None if it would divide by zero.
    pub fn ratio(&self, trials: usize) -> Option<Sampled> {
        let trials = &self.0[..trials.min(self.0.len())];
        let over: f64 = trials.iter().map(|(over, _)| over).sum();
        let under: f64 = trials.iter().map(|(_, under)| under).sum();
        let value = over / under;
        let pulls = trials.iter().map(|(trial_over, trial_under)| (trial_over - value * trial_under) / under);
        (under > 0.0).then(|| Sampled { value, pulls: pulls.collect() })
    }
}

/// A figure, with how far each trial pulled it from where the others would put it.
///
/// Sums and differences add the pulls trial by trial (the delta method). Luck that two figures share therefore drops
/// out of their difference, which is what makes a comparison on the same seeds sharper than two intervals.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Sampled {
    pub value: f64,
    /// Empty for what is exact.
    pulls: Vec<f64>,
}

impl Sampled {
    pub fn exact(value: f64) -> Self {
        Self { value, pulls: Vec::new() }
    }

    pub fn mean_of(figures: impl ExactSizeIterator<Item = Self>) -> Self {
        let weight = 1.0 / figures.len().max(1) as f64;
        figures.fold(Self::default(), |sum, figure| sum.plus(&figure, weight))
    }

    pub fn times(&self, factor: f64) -> Self {
        Self::default().plus(self, factor)
    }

    pub fn minus(&self, other: &Self) -> Self {
        self.clone().plus(other, -1.0)
    }

    fn plus(mut self, other: &Self, factor: f64) -> Self {
        self.value += factor * other.value;
        self.pulls.resize(self.pulls.len().max(other.pulls.len()), 0.0);
        for (pull, other_pull) in self.pulls.iter_mut().zip(&other.pulls) {
            *pull += factor * other_pull;
        }
        self
    }

    /// The logarithm of the figure plus a floor, so that differences are ratios, and readings near zero are all alike.
    pub fn logarithm_above(&self, floor: f64) -> Self {
        let raised = self.value.max(0.0) + floor;
        Self { value: libm::log(raised), ..self.times(1.0 / raised) }
    }

    pub fn exponential(&self) -> Self {
        let value = libm::exp(self.value);
        Self { value, ..self.times(value) }
    }

    pub fn estimate(&self, confidence: Confidence) -> Estimate {
        let trials = self.pulls.len() as f64;
        let squares: f64 = self.pulls.iter().map(|pull| pull * pull).sum();
        if squares == 0.0 {
            return Estimate::exact(self.value);
        }
        let margin = confidence.reach(self.pulls.len() as u64) * (squares * trials / (trials - 1.0).max(1.0)).sqrt();
        Estimate { low: self.value - margin, high: self.value + margin, ..Estimate::exact(self.value) }
    }

    /// The same for what cannot be less than zero.
    pub fn amount(&self, confidence: Confidence) -> Estimate {
        let estimate = self.estimate(confidence);
        Estimate { low: estimate.low.max(0.0), ..estimate }
    }
}
