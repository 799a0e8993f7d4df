//! One of several probes that are put through the same seeded trials.

use crate::{Bench, Curve, Measurement, Probe, Study};

#[derive(Clone, Debug, Default)]
pub struct Contender {
    pub total: Measurement,
    /// Empty for a weapon that is swung.
    pub curve: Curve,
}

impl Contender {
    pub fn measure(bench: &Bench, probe: &Probe) -> Self {
        let distances_m = Study::distances_to(probe.range_m(bench).unwrap_or_default());
        Self { total: probe.measure(bench, 0..Study::TRIALS), curve: probe.curve(bench, &distances_m) }
    }
}
