//! Rule W10: the statistics are as often right as they claim, on dice whose true values are known.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::statistics::{Confidence, Looks, Ratio, Sample, Sampled};

const RUNS: u64 = 2000;

/// The percentage of runs, each with dice of its own, in which something holds.
fn percent_of_runs(holds: impl Fn(&mut Xoshiro256PlusPlus) -> bool) -> f64 {
    let count = (0..RUNS).filter(|seed| holds(&mut Xoshiro256PlusPlus::seed_from_u64(*seed))).count();
    100.0 * count as f64 / RUNS as f64
}

fn covers(estimate: Option<Estimate>, truth: f64) -> bool {
    estimate.is_some_and(|estimate| (estimate.low..=estimate.high).contains(&truth))
}

fn tries_until_hit(dice: &mut Xoshiro256PlusPlus, chance: f64) -> u64 {
    (1..).find(|_| dice.random_bool(chance)).unwrap()
}

fn total(trials: impl Iterator<Item = Ratio>) -> Ratio {
    trials.fold(Ratio::default(), |sum, trial| sum + trial)
}

#[test]
fn a_rate_is_covered_in_the_middle_and_at_both_ends() {
    for (chance, trials) in [(0.5, 100), (0.1, 30), (0.004, 100), (0.99, 60), (0.999, 400)] {
        let covered = percent_of_runs(|dice| {
            let count = (0..trials).filter(|_| dice.random_bool(chance)).count() as u64;
            covers(Estimate::of_count(count, trials, Confidence::USUAL), 100.0 * chance)
        });
        assert!(covered >= 94.0, "{chance} in {trials}: {covered}");
    }
}

#[test]
fn no_count_claims_certainty() {
    let [none, all] = [0, 100].map(|count| Estimate::of_count(count, 100, Confidence::USUAL).unwrap());
    assert_eq!([none.interval_text(), all.interval_text()], ["0.0 to 4.6", "95.4 to 100.0"]);
    let always_two = total((0..100).map(|_| Ratio::of(2, 1))).amount(1.0, Confidence::USUAL).unwrap();
    assert!(always_two.low < 2.0 && always_two.high > 2.0);
    assert_eq!(Ratio::of(5, 1).amount(1.0, Confidence::USUAL).unwrap().interval_text(), "at least 0.0");
}

#[test]
fn a_hit_chance_is_covered_though_the_shots_of_a_trial_go_together() {
    // Half of the trials are good ones, so that counting each shot as a trial would give far too narrow an interval.
    for (good, bad) in [(0.9, 0.3), (1.0, 0.98)] {
        let covered = percent_of_runs(|dice| {
            let trial = |_| {
                let chance = if dice.random_bool(0.5) { good } else { bad };
                Ratio::of((0..10).filter(|_| dice.random_bool(chance)).count() as u64, 10)
            };
            covers(total((0..40).map(trial)).percentage(Confidence::USUAL), 50.0 * (good + bad))
        });
        assert!(covered >= 94.0, "{good}, {bad}: {covered}");
    }
}

#[test]
fn a_mean_with_a_long_tail_is_covered_and_not_by_being_vague() {
    let covered = percent_of_runs(|dice| {
        covers(total((0..60).map(|_| Ratio::of(tries_until_hit(dice, 0.1), 1))).amount(1.0, Confidence::USUAL), 10.0)
    });
    assert!((93.0..97.0).contains(&covered), "{covered}");
}

/// Two versions that share their luck in most trials. The second takes so many times as long.
fn versions(dice: &mut Xoshiro256PlusPlus, trials: u64, factor: f64) -> [Sample; 2] {
    let pair = |_| {
        let first = tries_until_hit(dice, 0.2) as f64;
        let second = if dice.random_bool(0.8) { first } else { tries_until_hit(dice, 0.2) as f64 };
        ((first, 1.0), (factor * second, 1.0))
    };
    let (first, second) = (0..trials).map(pair).unzip();
    [Sample(first), Sample(second)]
}

fn is_reported(dice: &mut Xoshiro256PlusPlus, factor: f64) -> bool {
    let samples = versions(dice, 400, factor);
    let ask = |look: crate::statistics::Look| {
        let [before, after]: [Sampled; 2] =
            samples.each_ref().map(|sample| sample.ratio(look.trials as usize).unwrap());
        Difference::between(&before, &after, look.confidence)
    };
    Looks(&[25, 100, 400]).settle(ask, |difference| difference.is_real()).is_real()
}

#[test]
fn looking_again_and_again_reports_no_change_at_most_one_time_in_twenty_and_finds_a_real_one() {
    let false_percent = percent_of_runs(|dice| is_reported(dice, 1.0));
    assert!(false_percent <= 5.0, "{false_percent}");
    let found_percent = percent_of_runs(|dice| is_reported(dice, 1.15));
    assert!(found_percent >= 95.0, "{found_percent}");
}

#[test]
fn a_paired_difference_is_covered_and_is_sharper_than_either_figure() {
    let covered = percent_of_runs(|dice| {
        let [before, after] = versions(dice, 300, 1.2).map(|sample| sample.ratio(300).unwrap());
        covers(Some(Difference::between(&before, &after, Confidence::USUAL).change), 1.0)
    });
    assert!((93.0..97.0).contains(&covered), "{covered}");
    let [before, after] =
        versions(&mut Xoshiro256PlusPlus::seed_from_u64(1), 2000, 1.0).map(|sample| sample.ratio(2000).unwrap());
    let width = |estimate: Estimate| estimate.high - estimate.low;
    assert!(width(after.minus(&before).estimate(Confidence::USUAL)) < 0.8 * width(before.estimate(Confidence::USUAL)));
}

#[test]
fn one_gun_on_other_dice_is_called_different_about_one_time_in_twenty() {
    let bench = Bench::of(&Project::starter());
    let probe = Probe::usual(&bench, "service_pistol");
    let on_seed = |seed| probe.measure(&Bench { seed, ..bench.clone() }, 0..100);
    let is_reported =
        |run: &u64| Metric::TimeToKill.difference(&on_seed(2 * run), &on_seed(2 * run + 1)).unwrap().is_real();
    let reported = (0..200).filter(is_reported).count();
    assert!((2..=17).contains(&reported), "{reported}");
}

#[test]
fn a_time_to_kill_has_no_upper_end_if_targets_outlast_their_trials() {
    let mut study = study("service_pistol", &[]);
    study.lane.target = "breacher".into();
    assert_eq!(study.sample(0..100, Default::default()).seconds_to_kill().unwrap().high, f64::INFINITY);
}

#[test]
fn a_goal_on_the_edge_is_too_close_to_call_and_a_sure_hit_meets_a_hundred_percent() {
    let bench = Bench::of(&Project::starter());
    let goal = Goal { weapon: "service_pistol".into(), measure: Metric::TimeToKill, ..Goal::default() };
    let seconds = goal.probe().measure(&bench, 0..Goal::TRIALS).seconds_to_kill().unwrap().value;
    let standing = |share: f64| Goal { most: Some(share * seconds), ..goal.clone() }.judge(&bench).standing;
    assert_eq!([0.9, 1.0, 1.1].map(standing), [Standing::Missed, Standing::TooClose, Standing::Met]);
    let sure =
        Goal { weapon: "vapour_pump".into(), measure: Metric::HitChance, least: Some(100.0), distance_m: 2.0, ..goal };
    assert!(sure.judge(&bench).is_met());
}
