//! Spending trials on the combinations that promise most.

use std::collections::{BTreeSet, HashMap};

use super::{Combination, ComboReport, OnReport, Search, Stage};
use crate::statistics::{Confidence, LineSide, Sampled};
use crate::{Axis, Build, Encounter, Estimate};

/// Of each encounter, for every candidate.
const FIRST_TRIALS: u64 = 2;
/// For what many candidates are made of, or compared with.
pub(super) const PART_TRIALS: u64 = 8;
/// The trials of each later round, and how many go into it by strength and again by gain.
const ROUNDS: [(u64, usize); 3] = [(8, 300), (32, 70), (240, 20)];
/// Of one weapon in the last round, so that the list is not all of one thing.
const MOST_FINALISTS_OF_A_WEAPON: usize = 3;
/// What gains less on a part of itself only repeats that part, and gives its place to something else.
const LEAST_GAIN: f64 = 1.05;
/// So many leaders are shown while the search goes on.
const MOST_PROVISIONAL: usize = 20;

#[derive(Clone, Debug)]
pub struct Combo {
    pub combination: Combination,
    /// In enemies put down a minute.
    pub strength: Estimate,
    /// What is left with one piece taken away, at its strongest.
    pub strongest_part: Combination,
    /// How many times as strong as that it is.
    pub gain: Estimate,
    /// None while it is too close to call, or the search has not got that far.
    pub is_broken: Option<bool>,
    /// Of each encounter.
    pub trials: u64,
    /// Where it gains most, and with what.
    pub best_encounter: Encounter,
    pub build: Build,
}

/// A candidate as far as it has been tried.
#[derive(Clone)]
pub(super) struct Screened {
    pub combination: Combination,
    pub strength: f64,
    gain: f64,
    trials: u64,
}

impl Search<'_> {
    /// Gives every candidate its first trials. `earlier` are those of an earlier stage, which stay in the report.
    pub(super) fn screen(
        &self,
        (stage, candidates): (Stage, &[Combination]),
        reporting: (&mut ComboReport, OnReport<'_>),
        earlier: &[Screened],
    ) -> Vec<Screened> {
        self.in_batches(
            (stage, candidates),
            reporting,
            |candidate| self.screened(candidate, FIRST_TRIALS),
            |report, screened| {
                report.tried_count = earlier.len() + screened.len();
                self.show_leaders(report, earlier.iter().chain(screened));
            },
        )
    }

    fn screened(&self, combination: &Combination, trials: u64) -> Screened {
        let raised_strength = |combination: &Combination, trials| {
            self.tried(combination).strength(&self.arena, trials).value + Axis::RATE_FLOOR
        };
        let mut parts = combination.parts();
        // A pair without one of its affixes is another candidate, which is too dear to try well for every one of them.
        parts.retain(|part| trials > FIRST_TRIALS || part.second.is_none());
        let of_parts = parts.iter().map(|part| raised_strength(part, trials.max(PART_TRIALS))).fold(0.0, f64::max);
        let raised = raised_strength(combination, trials);
        Screened {
            combination: combination.clone(),
            strength: raised - Axis::RATE_FLOOR,
            gain: raised / of_parts,
            trials,
        }
    }

    fn show_leaders<'a>(&self, report: &mut ComboReport, screened: impl Iterator<Item = &'a Screened>) {
        let leaders =
            leaders_by(screened.collect(), |screened| screened.strength, MOST_PROVISIONAL, MOST_FINALISTS_OF_A_WEAPON);
        let provisional = |leader: &Screened| self.combo(&leader.combination, leader.trials, Confidence::USUAL);
        report.combos =
            leaders.into_iter().filter_map(provisional).map(|combo| Combo { is_broken: None, ..combo }).collect();
    }

    pub(super) fn race(&self, mut screened: Vec<Screened>, report: &mut ComboReport, on_report: OnReport<'_>) {
        let [rounds @ .., (last_trials, last_count)] = ROUNDS;
        for ((trials, count), progress) in rounds.into_iter().zip([[0.65, 0.74], [0.74, 0.84]]) {
            let stage = Stage { title: "Trying the most promising again", progress };
            let survivors = survivors(&screened, count, count / 5);
            screened = self.in_batches(
                (stage, &survivors),
                (report, on_report),
                |survivor| self.screened(survivor, trials),
                |_, _| {},
            );
            if screened.len() < survivors.len() {
                return;
            }
            self.show_leaders(report, screened.iter());
        }
        let finalists = survivors(&screened, last_count, MOST_FINALISTS_OF_A_WEAPON);
        let confidence = Confidence::USUAL.shared_among(finalists.len());
        let stage = Stage { title: "Judging the best", progress: [0.84, 1.0] };
        self.in_batches(
            (stage, &finalists),
            (report, on_report),
            |finalist| self.combo(finalist, last_trials, confidence),
            |report, combos| {
                let is_judged =
                    |combo: &Combo| combos.iter().flatten().any(|judged| judged.combination == combo.combination);
                report.combos.retain(|combo| combos.len() < finalists.len() && !is_judged(combo));
                report.combos.extend(combos.iter().flatten().cloned());
                report.combos.sort_by(|first, second| second.strength.value.total_cmp(&first.strength.value));
            },
        );
    }

    /// None for a bare weapon.
    fn combo(&self, combination: &Combination, trials: u64, confidence: Confidence) -> Option<Combo> {
        let arena = &self.arena;
        let tried = self.tried(combination);
        let strength = tried.strength(arena, trials);
        let parts = combination.parts().into_iter().map(|part| (self.tried(&part).strength(arena, trials), part));
        let (part_strength, strongest_part) = parts.max_by(|first, second| first.0.value.total_cmp(&second.0.value))?;
        // Twice as strong as next to nothing is not broken, so nothing counts as weaker than the floor.
        let logarithm = |strength: &Sampled| match strength.value > Axis::RATE_FLOOR {
            true => strength.logarithm_above(0.0),
            false => Sampled::exact(libm::log(Axis::RATE_FLOOR)),
        };
        let lead = logarithm(&strength).minus(&logarithm(&part_strength));
        let gain = lead.estimate(confidence).mapped(libm::exp);
        let part = self.tried(&strongest_part);
        let lead_in = |encounter: &Encounter| {
            let axis = Axis::In(*encounter);
            axis.score(&tried.reading(arena, axis, trials)).value - axis.score(&part.reading(arena, axis, trials)).value
        };
        let side = gain.side_of(self.roster.settings.combo_ratio);
        Some(Combo {
            combination: combination.clone(),
            strength: strength.amount(Confidence::USUAL),
            strongest_part,
            gain,
            is_broken: (side != LineSide::Across).then_some(side == LineSide::Above),
            trials,
            best_encounter: Encounter::STANDARD
                .into_iter()
                .max_by(|first, second| lead_in(first).total_cmp(&lead_in(second)))?,
            build: tried.build.clone(),
        })
    }
}

/// The strongest, and those that gain most on their parts.
fn survivors(screened: &[Screened], count: usize, most_of_a_weapon: usize) -> Vec<Combination> {
    let keys: [fn(&Screened) -> f64; 2] = [|screened| screened.strength, |screened| screened.gain];
    let leaders = keys.into_iter().flat_map(|key| leaders_by(screened.iter().collect(), key, count, most_of_a_weapon));
    leaders.map(|leader| leader.combination.clone()).collect::<BTreeSet<_>>().into_iter().collect()
}

fn leaders_by(
    mut screened: Vec<&Screened>,
    key: fn(&Screened) -> f64,
    count: usize,
    most_of_a_weapon: usize,
) -> Vec<&Screened> {
    screened.retain(|candidate| candidate.gain >= LEAST_GAIN);
    screened.sort_by(|first, second| key(second).total_cmp(&key(first)));
    let mut counts: HashMap<&str, usize> = HashMap::new();
    let mut leaders = Vec::new();
    for candidate in screened {
        let Combination { weapon, second, .. } = &candidate.combination;
        let ids: BTreeSet<_> = second.iter().chain([weapon]).map(String::as_str).collect();
        if leaders.len() == count {
            break;
        }
        if ids.iter().all(|id| counts.get(id).is_none_or(|count| *count < most_of_a_weapon)) {
            ids.into_iter().for_each(|id| *counts.entry(id).or_default() += 1);
            leaders.push(candidate);
        }
    }
    leaders
}
