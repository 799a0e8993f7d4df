//! Which dice a fight is played with.

/// Names one trial. The same seed and number always give the same dice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Trial {
    /// The seed of the series.
    pub seed: u64,
    /// The trial's place in the series.
    pub number: u64,
}

impl Trial {
    /// Trial `number` of the series `seed`.
    pub fn new(seed: u64, number: u64) -> Self {
        Self { seed, number }
    }
}
