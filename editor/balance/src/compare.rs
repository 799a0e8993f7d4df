//! Several probes on the same seeded trials, and which of their differences are real.

use crate::{Bench, Curve, Measurement, Metric, Probe, Study};

const BATCHES: u64 = 20;
/// Student's t for a two-sided 95% interval of that many batches.
const T_VALUE: f64 = 2.093;

#[derive(Clone, Debug, Default)]
pub struct Contender {
    pub total: Measurement,
    batches: Vec<Measurement>,
    /// Empty for a weapon that is swung.
    pub curve: Curve,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Difference {
    pub value: f64,
    /// Half the width of its 95% interval.
    pub margin: f64,
}

impl Difference {
    pub fn is_real(self) -> bool {
        self.value.abs() > self.margin
    }
}

impl Contender {
    pub fn measure(bench: &Bench, probe: &Probe) -> Self {
        let distances = Study::distances_to(probe.range_m(bench).unwrap_or_default());
        let at = |distance_m| (distance_m, probe.at(distance_m).measure(bench, 0..Study::CURVE_TRIALS));
        Self { curve: distances.into_iter().map(at).collect(), ..Self::without_curve(bench, probe, Study::TRIALS) }
    }

    pub(crate) fn without_curve(bench: &Bench, probe: &Probe, trials: u64) -> Self {
        let size = trials / BATCHES;
        let batches: Vec<_> =
            (0..BATCHES).map(|batch| probe.measure(bench, batch * size..(batch + 1) * size)).collect();
        let total = batches.iter().cloned().fold(Measurement::default(), |sum, batch| sum + batch);
        Self { total, batches, curve: Curve::new() }
    }

    /// Shared seeds make the two err alike, so the margin comes from how their batches differ in pairs.
    pub fn difference_from(&self, other: &Self, metric: Metric) -> Option<Difference> {
        let value = metric.value(&self.total)? - metric.value(&other.total)?;
        let pairs = self.batches.iter().zip(&other.batches);
        let differences =
            pairs.map(|(batch, other_batch)| Some(metric.read(batch)?.value - metric.read(other_batch)?.value));
        let differences: Vec<_> = differences.collect::<Option<_>>()?;
        let count = differences.len() as f64;
        let mean = differences.iter().sum::<f64>() / count;
        let variance = differences.iter().map(|difference| (difference - mean).powi(2)).sum::<f64>() / (count - 1.0);
        Some(Difference { value, margin: T_VALUE * (variance / count).sqrt() })
    }
}
