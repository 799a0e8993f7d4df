//! What many trials of a lane say.

use std::ops::{Add, Range};

use proofhouse_rules::events::Happening;
use proofhouse_rules::{MOVES_PER_SECOND, Outcome, Simulation, Trial};
use rayon::prelude::*;

use crate::no_kill::Survivals;
use crate::statistics::{Confidence, Ratio, Sample, Sampled};
use crate::{Estimate, Lane, Metric};

/// With more targets left standing, the time to kill is only a lower bound.
pub(crate) const MOST_SURVIVAL_PERCENT: f64 = 1.0;

/// What is counted in one trial.
#[derive(Clone, Copy, Debug, PartialEq)]
struct TrialCounts {
    attacks: u64,
    hits: u64,
    damage: u64,
    moves: u32,
    is_kill: bool,
}

impl TrialCounts {
    /// The two counts whose totals make a result.
    fn of(self, metric: Metric) -> (u64, u64) {
        match metric {
            Metric::HitChance => (self.hits, self.attacks),
            Metric::DamagePerSecond => (self.damage, self.moves.into()),
            Metric::TimeToKill => (self.moves.into(), 1),
            Metric::HitsToKill => (self.hits, 1),
        }
    }
}

/// What the ratio of those totals is multiplied by, for the result's unit.
fn scale_of(metric: Metric) -> f64 {
    match metric {
        Metric::HitChance => 100.0,
        Metric::DamagePerSecond => MOVES_PER_SECOND.into(),
        Metric::TimeToKill => 1.0 / f64::from(MOVES_PER_SECOND),
        Metric::HitsToKill => 1.0,
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Measurement {
    /// Why no attack was made, if none was.
    pub refusal: Option<String>,
    /// The commonest reason why a target outlasted a trial, if any did.
    survival_cause: Option<String>,
    /// In the order of [`Metric::ALL`].
    ratios: [Ratio; 4],
    survivals: Survivals,
    wielder_downs: u64,
    /// In the order of their numbers, for comparing in pairs. Empty once they are forgotten.
    trials: Vec<TrialCounts>,
}

impl Measurement {
    fn count(mut self, number: u64, outcome: &Outcome) -> Self {
        let tally = outcome.tallies[Lane::WIELDER];
        let killed_at_moves = time_of_last_kill(outcome);
        let counts = TrialCounts {
            attacks: tally.shots + tally.blows,
            hits: tally.hits + tally.blows_landed,
            damage: tally.damage + tally.stray_damage,
            moves: killed_at_moves.unwrap_or(outcome.moves),
            is_kill: killed_at_moves.is_some(),
        };
        for (ratio, (over, under)) in self.ratios.iter_mut().zip(Metric::ALL.map(|metric| counts.of(metric))) {
            *ratio = *ratio + Ratio::of(over, under);
        }
        if !counts.is_kill {
            self.survivals = self.survivals.merged(Survivals::of(number, outcome));
        }
        self.wielder_downs += u64::from(outcome.down_at_moves[Lane::WIELDER].is_some());
        self.trials.push(counts);
        self
    }

    pub fn refused(why: impl ToString) -> Self {
        Self { refusal: Some(why.to_string()), ..Self::default() }
    }

    pub fn trials(&self) -> u64 {
        self.ratios[0].trials()
    }

    /// For results that are kept by the thousand, and never compared.
    pub(crate) fn without_trials(self) -> Self {
        Self { trials: Vec::new(), ..self }
    }

    /// None if no attack was made.
    pub(crate) fn estimate(&self, metric: Metric, confidence: Confidence) -> Option<Estimate> {
        let hit_chance = self.ratios[Metric::HitChance as usize].percentage(confidence)?;
        if metric == Metric::HitChance {
            return Some(hit_chance);
        }
        let mut estimate = self.ratios[metric as usize].amount(scale_of(metric), confidence)?;
        // A trial with no kill counts only as far as it went. At worst, all that it did was lost.
        if metric.is_better_low() {
            let kill_share = 1.0 - self.survival_share();
            estimate.high = if self.is_cut_short() { f64::INFINITY } else { estimate.high / kill_share };
        }
        Some(estimate)
    }

    pub(crate) fn sampled(&self, metric: Metric) -> Option<Sampled> {
        let amounts =
            self.trials.iter().map(|counts| counts.of(metric)).map(|(over, under)| (over as f64, under as f64));
        Some(Sample(amounts.collect()).ratio(self.trials.len())?.times(scale_of(metric)))
    }

    /// The percentage of trials that ended in a kill.
    pub(crate) fn sampled_kills(&self) -> Option<Sampled> {
        let kills = self.trials.iter().map(|counts| (if counts.is_kill { 100.0 } else { 0.0 }, 1.0));
        Sample(kills.collect()).ratio(self.trials.len())
    }

    /// The percentage of trials that the target outlasted.
    pub(crate) fn survival_rate(&self, confidence: Confidence) -> Option<Estimate> {
        Estimate::of_count(self.survivals.count(), self.trials(), confidence)
    }

    /// In percent.
    pub fn hit_chance(&self) -> Option<Estimate> {
        Metric::HitChance.read(self)
    }

    /// After armour, over all the time that aiming, cycling and reloading take.
    pub fn damage_per_second(&self) -> Option<Estimate> {
        Metric::DamagePerSecond.read(self)
    }

    /// A lower bound if the target often outlasts the trial.
    pub fn seconds_to_kill(&self) -> Option<Estimate> {
        Metric::TimeToKill.read(self)
    }

    /// A lower bound likewise.
    pub fn hits_to_kill(&self) -> Option<Estimate> {
        Metric::HitsToKill.read(self)
    }

    /// The share of trials that the target outlasted.
    pub fn survival_share(&self) -> f64 {
        self.survivals.count() as f64 / self.trials().max(1) as f64
    }

    /// Why there is no time to kill, as a sentence with no full stop. None if there is one, or no trial has run.
    pub fn why_no_kill(&self) -> Option<&str> {
        self.refusal.as_deref().or(self.survival_cause.as_deref().filter(|_| self.is_cut_short()))
    }

    /// The share of trials in which the wielder went down.
    pub fn wielder_down_share(&self) -> f64 {
        self.wielder_downs as f64 / self.trials().max(1) as f64
    }

    /// Whether so many targets outlasted their trials that the time to kill is only a lower bound.
    pub fn is_cut_short(&self) -> bool {
        100.0 * self.survival_share() > MOST_SURVIVAL_PERCENT
    }
}

impl Add for Measurement {
    type Output = Self;

    /// The other's trials come after these.
    fn add(mut self, other: Self) -> Self {
        self.trials.extend(other.trials);
        Self {
            refusal: self.refusal.or(other.refusal),
            survival_cause: self.survival_cause.or(other.survival_cause),
            ratios: std::array::from_fn(|place| self.ratios[place] + other.ratios[place]),
            trials: self.trials,
            survivals: self.survivals.merged(other.survivals),
            wielder_downs: self.wielder_downs + other.wielder_downs,
        }
    }
}

/// Runs these trials of a scenario from [`Lane::trial`], on all cores.
pub fn measure(simulation: &Simulation, seed: u64, trials: Range<u64>) -> Measurement {
    let mut first = simulation.start(Trial::new(seed, trials.start));
    first.advance();
    let events = first.world_mut().take_events();
    let refusal = events.iter().find_map(|event| match &event.what {
        Happening::Denied { order: Some(_), why, .. } => Some(why),
        _ => None,
    });
    if let Some(why) = refusal
        && Measurement::default().count(trials.start, &first.world().outcome()).hit_chance().is_none()
    {
        return Measurement::refused(crate::explain_in(why, simulation.scenario()));
    }
    let count = |sum: Measurement, number| sum.count(number, &simulation.run(Trial::new(seed, number)));
    let measurement = trials.into_par_iter().fold(Measurement::default, count).reduce(Measurement::default, Add::add);
    Measurement { survival_cause: measurement.survivals.cause(simulation, seed), ..measurement }
}

/// When the last of a lane's targets went down, if all did.
pub(crate) fn time_of_last_kill(outcome: &Outcome) -> Option<u32> {
    outcome.down_at_moves[Lane::TARGET..].iter().try_fold(0, |latest, down_at| Some(latest.max((*down_at)?)))
}
