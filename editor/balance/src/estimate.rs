//! Means over many trials of a lane, with their margins of error.

use std::ops::{Add, Range};

use proofhouse_rules::events::Happening;
use proofhouse_rules::{MOVES_PER_SECOND, Outcome, Simulation, Trial};
use rayon::prelude::*;

use crate::Lane;
use crate::no_kill::Survivals;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Estimate {
    pub value: f64,
    /// Half the width of its 95% interval.
    pub margin: f64,
    /// The two totals over all trials whose ratio it is, before any change of unit.
    pub totals: (f64, f64),
}

/// Sums for the ratio of two counts. They are whole, so the order of adding does not matter.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Ratio {
    count: u64,
    over: u128,
    under: u128,
    over_squares: u128,
    under_squares: u128,
    products: u128,
}

impl Ratio {
    pub fn of(over: u64, under: u64) -> Self {
        let over = u128::from(over);
        let under = u128::from(under);
        Self { count: 1, over, under, over_squares: over * over, under_squares: under * under, products: over * under }
    }

    /// Shots of one trial are not independent, so the margin comes from how trials differ.
    pub fn estimate(self, scale: f64) -> Option<Estimate> {
        if self.under == 0 {
            return None;
        }
        let under = self.under as f64;
        let count = self.count as f64;
        let ratio = self.over as f64 / under;
        let residual =
            self.over_squares as f64 - 2.0 * ratio * self.products as f64 + ratio * ratio * self.under_squares as f64;
        let error = (residual.max(0.0) * count / (count - 1.0).max(1.0)).sqrt() / under;
        Some(Estimate { value: ratio * scale, margin: 1.96 * error * scale, totals: (self.over as f64, under) })
    }
}

impl Add for Ratio {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            count: self.count + other.count,
            over: self.over + other.over,
            under: self.under + other.under,
            over_squares: self.over_squares + other.over_squares,
            under_squares: self.under_squares + other.under_squares,
            products: self.products + other.products,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Measurement {
    /// Why no attack was made, if none was.
    pub refusal: Option<String>,
    /// The commonest reason why a target outlasted a trial, if any did.
    survival_cause: Option<String>,
    hits: Ratio,
    hits_taken: Ratio,
    damage: Ratio,
    time: Ratio,
    survivals: Survivals,
    wielder_downs: u64,
}

impl Measurement {
    fn of(number: u64, outcome: &Outcome) -> Self {
        let tally = outcome.tallies[Lane::WIELDER];
        let killed_at_moves = time_of_last_kill(outcome);
        let moves = killed_at_moves.unwrap_or(outcome.moves);
        Self {
            refusal: None,
            survival_cause: None,
            hits: Ratio::of(tally.hits + tally.blows_landed, tally.shots + tally.blows),
            hits_taken: Ratio::of(tally.hits + tally.blows_landed, 1),
            damage: Ratio::of(tally.damage + tally.stray_damage, moves.into()),
            time: Ratio::of(moves.into(), 1),
            survivals: if killed_at_moves.is_some() { Survivals::default() } else { Survivals::of(number, outcome) },
            wielder_downs: outcome.down_at_moves[Lane::WIELDER].is_some().into(),
        }
    }

    pub fn refused(why: impl ToString) -> Self {
        Self { refusal: Some(why.to_string()), ..Self::default() }
    }

    pub fn trials(&self) -> u64 {
        self.time.count
    }

    /// In percent.
    pub fn hit_chance(&self) -> Option<Estimate> {
        self.hits.estimate(100.0)
    }

    /// After armour, over all the time that aiming, cycling and reloading take.
    pub fn damage_per_second(&self) -> Option<Estimate> {
        self.hit_chance().and(self.damage.estimate(MOVES_PER_SECOND.into()))
    }

    /// A lower bound if the target often outlasts the trial.
    pub fn seconds_to_kill(&self) -> Option<Estimate> {
        self.hit_chance().and(self.time.estimate(1.0 / f64::from(MOVES_PER_SECOND)))
    }

    /// A lower bound likewise.
    pub fn hits_to_kill(&self) -> Option<Estimate> {
        self.hit_chance().and(self.hits_taken.estimate(1.0))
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
        self.survival_share() > 0.01
    }
}

impl Add for Measurement {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            refusal: self.refusal.or(other.refusal),
            survival_cause: self.survival_cause.or(other.survival_cause),
            hits: self.hits + other.hits,
            hits_taken: self.hits_taken + other.hits_taken,
            damage: self.damage + other.damage,
            time: self.time + other.time,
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
        && Measurement::of(trials.start, &first.world().outcome()).hit_chance().is_none()
    {
        return Measurement::refused(crate::explain_in(why, simulation.scenario()));
    }
    let measure_trial = |number| Measurement::of(number, &simulation.run(Trial::new(seed, number)));
    let measurement = trials.into_par_iter().map(measure_trial).reduce(Measurement::default, Add::add);
    Measurement { survival_cause: measurement.survivals.cause(simulation, seed), ..measurement }
}

/// When the last of a lane's targets went down, if all did.
pub(crate) fn time_of_last_kill(outcome: &Outcome) -> Option<u32> {
    outcome.down_at_moves[Lane::TARGET..].iter().try_fold(0, |latest, down_at| Some(latest.max((*down_at)?)))
}
