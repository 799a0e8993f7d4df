//! One build's trials, which are run as they are asked for and kept.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use proofhouse_rules::Loadout;

use super::staging::{arrival_seconds, read_trial, run_at};
use super::{Arena, Axis, Build, Encounter};
use crate::Probe;
use crate::statistics::{Sample, Sampled};

/// The distances that reach is tried at, each with the metres that it stands for.
const REACH_BANDS_M: [(u32, f64); 6] = [(2, 3.0), (5, 4.0), (10, 6.0), (17, 8.0), (26, 11.0), (38, 13.0)];
/// A typical trial is looked for among so many.
const TYPICAL_AMONG: u64 = 16;

pub(crate) struct Tried {
    pub build: Build,
    samples: Mutex<HashMap<Axis, Sample>>,
}

/// The geometric mean of enemies put down a minute, from a reading in each standard encounter.
pub(crate) fn overall_strength(read: impl Fn(Axis) -> Sampled) -> Sampled {
    let scores = Encounter::STANDARD.into_iter().map(Axis::In).map(|axis| axis.score(&read(axis)));
    Sampled::mean_of(scores).exponential().minus(&Sampled::exact(Axis::RATE_FLOOR))
}

impl Tried {
    pub fn new(build: Build) -> Self {
        Self { build, samples: Mutex::default() }
    }

    /// From the first so many trials, however many have been run, so that it does not depend on what was asked before.
    pub fn reading(&self, arena: &Arena, axis: Axis, trials: u64) -> Sampled {
        let sampled =
            |axis| self.with_sample(arena, axis, trials, |sample| sample.ratio(trials as usize)).unwrap_or_default();
        match axis {
            Axis::Reach => {
                let bands = REACH_BANDS_M
                    .into_iter()
                    .map(|(distance_m, width_m)| sampled(Axis::HitsAt(distance_m)).times(width_m));
                Sampled::mean_of(bands).times(REACH_BANDS_M.len() as f64)
            }
            Axis::Unattended => sampled(axis).minus(&sampled(Axis::OnePull)),
            Axis::HoldsBack => {
                let unopposed = arena.simulate(&run_at(self.build.wielder(Vec::new())));
                let unopposed_seconds = unopposed.map_or(0.0, |run| arrival_seconds(&run, arena.trial(0)));
                sampled(axis).minus(&Sampled::exact(unopposed_seconds))
            }
            Axis::FreeHands => Sampled::exact(f64::from(u8::from(self.leaves_a_hand(arena)))),
            Axis::Hindrance => Sampled::exact(self.hands(arena).shield_penalty().value()),
            Axis::WithAffixes => self.strength(arena, trials),
            _ => sampled(axis),
        }
    }

    /// False for a gun with nothing to fire, or a weapon that is too heavy to wield.
    pub fn can_attack(&self, arena: &Arena) -> bool {
        self.reading(arena, Axis::Tempo, 1).value > 0.0
    }

    pub fn strength(&self, arena: &Arena, trials: u64) -> Sampled {
        overall_strength(|axis| self.reading(arena, axis, trials))
    }

    /// The number of the trial whose own result is nearest to the average.
    pub(super) fn typical_trial(&self, arena: &Arena, axis: Axis) -> u64 {
        self.with_sample(arena, axis, TYPICAL_AMONG, |sample| {
            let average = sample.ratio(TYPICAL_AMONG as usize).unwrap_or_default().value;
            let gaps = (0..TYPICAL_AMONG)
                .zip(&sample.0)
                .map(|(number, (over, under))| (number, (over / under - average).abs()));
            gaps.min_by(|first, second| first.1.total_cmp(&second.1)).map_or(0, |(number, _)| number)
        })
    }

    fn hands(&self, arena: &Arena) -> Loadout {
        let mut hands = Probe::default().hands(&arena.bench);
        hands.equip(&arena.bench.catalog, self.build.fighting_set());
        hands
    }

    fn leaves_a_hand(&self, arena: &Arena) -> bool {
        let gear: Vec<_> = self.build.fighting_set().iter().filter_map(|kit| arena.gear(kit)).collect();
        let mut in_hands = gear.iter().filter(|gear| !gear.item().shield.is_some_and(|shield| shield.small));
        let hands = Probe::default().hands(&arena.bench);
        in_hands.next().is_some_and(|first| !hands.fills_a_set(first)) && in_hands.next().is_none()
    }

    /// Runs what is missing first. Whoever else asks for this build meanwhile waits, and then finds it done.
    fn with_sample<T>(&self, arena: &Arena, axis: Axis, trials: u64, read: impl FnOnce(&Sample) -> T) -> T {
        let mut samples = self.samples.lock().unwrap_or_else(PoisonError::into_inner);
        let sample = samples.entry(axis).or_default();
        let missing = sample.0.len() as u64..trials;
        if !missing.is_empty()
            && let Some(simulation) = arena.fight(&self.build, axis)
        {
            sample.0.extend(missing.map(|number| read_trial(axis, &simulation, arena.trial(number))));
        }
        read(sample)
    }
}
