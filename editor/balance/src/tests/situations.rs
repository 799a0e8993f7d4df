use proofhouse_project::Project;
use proofhouse_rules::{Change, GripChoice, Trial};

use super::{settled, starter_study};
use crate::*;

fn measured(weapon: &str, situation: Situation, distance_m: f64) -> Measurement {
    let study = starter_study(weapon, |lane| *lane = Lane { situation, distance_m, ..lane.clone() });
    study.sample(0..300, GripChoice::Auto)
}

fn seconds_to_kill(measurement: &Measurement) -> f64 {
    Metric::TimeToKill.value(measurement).unwrap()
}

#[test]
fn a_target_who_walks_or_takes_cover_is_harder_to_hit() {
    let hit_percent = |situation| measured("service_rifle", situation, 12.0).hit_chance().unwrap().value;
    assert!(hit_percent(Situation::Moving) < hit_percent(Situation::Still) - 3.0);
    assert!(hit_percent(Situation::InCover) < hit_percent(Situation::Still) / 2.0);
}

#[test]
fn chains_and_blasts_show_their_worth_against_a_crowd() {
    let slowdown = |weapon| {
        seconds_to_kill(&measured(weapon, Situation::Crowd, 10.0))
            / seconds_to_kill(&measured(weapon, Situation::Still, 10.0))
    };
    assert!(slowdown("warden_pistol") > 4.0);
    assert!(slowdown("arc_caster") < 3.0 && slowdown("siege_tube") < 3.0);
}

#[test]
fn a_weapon_that_throws_back_kills_if_its_wielder_follows_or_the_target_returns() {
    assert!(measured("thunder_drum", Situation::Still, 5.0).is_cut_short());
    assert!(!measured("thunder_drum", Situation::Closing, 5.0).is_cut_short());
    let following =
        starter_study("thunder_drum", |lane| *lane = Lane { keeps_range: true, distance_m: 5.0, ..lane.clone() });
    assert!(!following.sample(0..100, GripChoice::Auto).is_cut_short());
}

#[test]
fn a_practice_ends_with_the_wielders_orders_though_the_target_walks_on() {
    let Study { bench, lane, .. } = starter_study("service_pistol", |lane| lane.situation = Situation::Moving);
    let scenario = lane.practice(&[proofhouse_rules::Order::Wait { moves: 300 }]);
    let simulation = proofhouse_rules::Simulation::shared(&bench.catalog, &bench.rules, &scenario).unwrap();
    let recording = record_practice(&simulation, Trial::new(1, 0)).unwrap();
    assert_eq!(recording.end_moves(), 300);
    assert!(recording.at(300).actors[Lane::TARGET].at.y_m > 1.0);
}

#[test]
fn each_fire_mode_and_the_secondary_have_figures_of_their_own() {
    let modes = settled(&starter_study("submachine_gun", |_| {})).modes;
    let titles: Vec<_> = modes.iter().map(|(_, title, _)| title.as_str()).collect();
    assert_eq!(titles, ["Single shots", "Bursts of 5", "Precise aim"]);
    let hit_percents: Vec<_> = modes.iter().map(|(.., measurement)| measurement.hit_chance().unwrap().value).collect();
    assert!(hit_percents[1] < hit_percents[0] && hit_percents[0] < hit_percents[2], "{hit_percents:?}");
}

#[test]
fn both_sets_of_a_loadout_can_be_tried() {
    let catalog = Project::starter().catalog().clone();
    let mut study = starter_study("bolt_rifle", |lane| lane.arm_with_sets(&catalog, &catalog.loadouts["hunter"]));
    let fired_ids = |study: &Study| {
        let events = events_of(&study.simulation().unwrap(), Trial::new(1, 0));
        let fired = events.into_iter().filter_map(|event| match event.what {
            proofhouse_rules::events::Happening::Fired { gun, .. } => Some(gun.id),
            _ => None,
        });
        fired.collect::<std::collections::BTreeSet<_>>().into_iter().collect::<Vec<_>>()
    };
    assert_eq!(fired_ids(&study), ["siege_tube"]);
    study.changes = vec![Change::Swap];
    assert_eq!(fired_ids(&study), ["arc_caster", "warden_pistol"]);
}
