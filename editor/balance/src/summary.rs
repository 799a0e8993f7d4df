//! Totals over many trials of any scenario, in memory that does not grow with their number.

use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};

use proofhouse_rules::events::{Flight, Landing};
use proofhouse_rules::{MOVES_PER_SECOND, Outcome, Simulation, Tally, Trial};
use rayon::prelude::*;

use crate::Estimate;
use crate::statistics::{Confidence, Ratio};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ActorTotals {
    pub tally: Tally,
    /// The trials in which this actor went down.
    pub downs: u64,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Summary {
    pub trials: u64,
    pub actors: Vec<ActorTotals>,
    /// By team, in the simulation's order.
    pub wins: Vec<u64>,
    /// The trials in which nobody was left.
    pub draws: u64,
    length: Ratio,
    first_kill: Ratio,
    friendly: Ratio,
    /// By how well the first team did, in coarse steps: the number of such trials, and the first.
    ranks: BTreeMap<(u8, i64), (u64, u64)>,
}

impl Summary {
    /// Runs these trials on all cores. The result does not depend on how many there are.
    pub fn of(simulation: &Simulation, seed: u64, trials: Range<u64>) -> Self {
        let empty = || Self {
            actors: vec![ActorTotals::default(); simulation.scenario().actors.len()],
            wins: vec![0; simulation.teams().len()],
            ..Self::default()
        };
        let count = |mut summary: Self, number| {
            summary.count(simulation, number, &simulation.run(Trial::new(seed, number)));
            summary
        };
        trials.into_par_iter().fold(empty, count).reduce(empty, Self::merged)
    }

    fn count(&mut self, simulation: &Simulation, number: u64, outcome: &Outcome) {
        let mut total = Tally::default();
        let mut damage_lead = 0;
        for (index, totals) in self.actors.iter_mut().enumerate() {
            let tally = outcome.tallies[index];
            let actors = &simulation.scenario().actors;
            totals.tally += tally;
            totals.downs += u64::from(outcome.down_at_moves[index].is_some());
            total += tally;
            damage_lead += tally.damage.min(10_000) as i64 * if actors[index].team == actors[0].team { 1 } else { -1 };
        }
        self.trials += 1;
        self.draws += u64::from(outcome.is_draw);
        if let Some(team) = outcome.winner {
            self.wins[team] += 1;
        }
        self.length = self.length + Ratio::of(outcome.moves.into(), 1);
        self.friendly = self.friendly + Ratio::of(total.friendly_hits, total.shots);
        if let Some(moves) = outcome.down_at_moves.iter().flatten().min() {
            self.first_kill = self.first_kill + Ratio::of((*moves).into(), 1);
        }
        let tenths = i64::from(outcome.moves / 10);
        let rank = match outcome.winner {
            Some(0) => (2, -tenths),
            None => (1, damage_lead / 10),
            Some(_) => (0, tenths),
        };
        self.rank(rank, 1, number);
    }

    fn rank(&mut self, rank: (u8, i64), count: u64, first: u64) {
        let (trial_count, first_trial) = self.ranks.entry(rank).or_insert((0, first));
        *trial_count += count;
        *first_trial = first.min(*first_trial);
    }

    pub fn merged(mut self, other: Self) -> Self {
        if self.trials == 0 {
            return other;
        }
        self.trials += other.trials;
        self.draws += other.draws;
        for (totals, other_totals) in self.actors.iter_mut().zip(other.actors) {
            totals.tally += other_totals.tally;
            totals.downs += other_totals.downs;
        }
        for (wins, other_wins) in self.wins.iter_mut().zip(other.wins) {
            *wins += other_wins;
        }
        self.length = self.length + other.length;
        self.first_kill = self.first_kill + other.first_kill;
        self.friendly = self.friendly + other.friendly;
        for (rank, (count, first)) in other.ranks {
            self.rank(rank, count, first);
        }
        self
    }

    pub fn total(&self) -> Tally {
        let mut total = Tally::default();
        for actor in &self.actors {
            total += actor.tally;
        }
        total
    }

    /// The trials that no team won, draws included.
    pub fn undecided(&self) -> u64 {
        self.trials - self.wins.iter().sum::<u64>()
    }

    /// In percent.
    pub fn win_rate(&self, team: usize) -> Option<Estimate> {
        self.rate_of(*self.wins.get(team)?)
    }

    /// In percent.
    pub fn draw_rate(&self) -> Option<Estimate> {
        self.rate_of(self.draws)
    }

    /// The percentage of trials that ended with enemies still standing.
    pub fn unfinished_rate(&self) -> Option<Estimate> {
        self.rate_of(self.undecided() - self.draws)
    }

    fn rate_of(&self, count: u64) -> Option<Estimate> {
        Estimate::of_count(count, self.trials, Confidence::USUAL)
    }

    pub fn mean_seconds(&self) -> Option<Estimate> {
        self.length.amount(1.0 / f64::from(MOVES_PER_SECOND), Confidence::USUAL)
    }

    /// Over the trials in which anyone went down.
    pub fn seconds_to_first_kill(&self) -> Option<Estimate> {
        self.first_kill.amount(1.0 / f64::from(MOVES_PER_SECOND), Confidence::USUAL)
    }

    /// The percentage of shots that hit a friend.
    pub fn friendly_fire_rate(&self) -> Option<Estimate> {
        self.friendly.percentage(Confidence::USUAL)
    }

    /// The numbers of the first team's best, median and worst trials. A quick win is best and a
    /// quick loss worst; undecided trials lie between, by the damage dealt less that taken.
    pub fn notable_trials(&self) -> Option<[u64; 3]> {
        let (_, best) = self.ranks.values().next_back()?;
        let (_, worst) = self.ranks.values().next()?;
        let mut passed = 0;
        for (count, first) in self.ranks.values() {
            passed += count;
            if 2 * passed >= self.trials {
                return Some([*best, *first, *worst]);
            }
        }
        None
    }
}

/// For each square metre, by its south-west corner, how many missed shots came to rest in it.
pub fn stray_map(simulation: &Simulation, seed: u64, trials: Range<u64>) -> BTreeMap<(i32, i32), u32> {
    let mut map = BTreeMap::new();
    let is_a_miss = |flight: &&Flight| flight.target_radius_m > 0.0 && !matches!(flight.landing, Landing::Target(_));
    for number in trials {
        crate::watch(simulation, Trial::new(seed, number), |event| {
            for flight in event.what.flights().iter().filter(is_a_miss) {
                *map.entry((flight.to.x_m.floor() as i32, flight.to.y_m.floor() as i32)).or_default() += 1;
            }
            ControlFlow::Continue(())
        });
    }
    map
}
