//! Simulated shots and throws against the bounds that Cataclysm: DDA's own tests set.
//!
//! These need a folder with the data of each release, under its name, in `PROOFHOUSE_GAME_DATA`. The tables of
//! set-ups are `hit-bounds.tsv` for 0.F and `0.H/hit-bounds.tsv`, under `PROOFHOUSE_GAME_FIGURES`. Run them with
//! `cargo test --release --test game_bounds -- --ignored`.
#![cfg(test)]

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use proofhouse_balance::Lane;
use proofhouse_project::{Options, Project};
use proofhouse_rules::events::{Flight, Happening, Landing};
use proofhouse_rules::{AimLevel, Catalog, Character, Kit, Order, RuleSet, Simulation, Trial, Volley};
use rayon::prelude::*;

fn path_in(variable: &str) -> PathBuf {
    std::env::var_os(variable).unwrap_or_else(|| panic!("{variable} is not set")).into()
}

struct Game {
    catalog: Catalog,
    rules: RuleSet,
}

fn game(release: &str) -> Game {
    let project = Project::open(&path_in("PROOFHOUSE_GAME_DATA").join(release), &Options::default()).unwrap();
    Game { catalog: Catalog::clone(project.catalog()), rules: project.rule_set(project.rules_id()).unwrap() }
}

/// What differs between the ranged balance tests of two releases.
struct Bounds {
    table: &'static str,
    /// The least share of good hits after aiming for 300 moves.
    least_good_share: f64,
    /// The width of the band that the share of fast hits must lie in.
    fast_band: f64,
}

/// One attack in each trial, at a man-sized target that does not dodge.
fn flights(game: &mut Game, wielder: &Character, lane: &Lane, order: Order, trials: u64) -> Vec<Flight> {
    let Game { catalog, rules } = game;
    let mut target = Character::default();
    target.dodge = Some(0.0);
    catalog.characters.extend([(lane.wielder.clone(), wielder.clone().into()), (lane.target.clone(), target.into())]);
    let simulation = Simulation::new(catalog, rules, &lane.practice(&[order])).unwrap();
    let flight = |number| {
        proofhouse_balance::events_of(&simulation, Trial::new(1, number)).into_iter().find_map(|event| {
            match event.what {
                Happening::Fired { flights, .. } => flights.into_iter().next(),
                Happening::Threw { flight, .. } => Some(flight),
                Happening::Denied { why, .. } => panic!("{why}"),
                _ => None,
            }
        })
    };
    (0..trials).into_par_iter().filter_map(flight).collect()
}

#[test]
#[ignore = "needs the game's data"]
fn shots_meet_the_bounds_of_the_ranged_balance_test_of_0f() {
    let bounds = Bounds { table: "hit-bounds.tsv", least_good_share: 0.5, fast_band: 0.3 };
    assert_eq!(bounds_tried_and_missed(game("0.F"), &bounds), (18 * 6, Vec::new()));
}

#[test]
#[ignore = "needs the game's data"]
fn shots_meet_the_bounds_of_the_ranged_balance_test_of_0h() {
    let bounds = Bounds { table: "0.H/hit-bounds.tsv", least_good_share: f64::MIN_POSITIVE, fast_band: 0.5 };
    assert_eq!(bounds_tried_and_missed(game("0.H"), &bounds), (20 * 6, Vec::new()));
}

fn bounds_tried_and_missed(mut game: Game, bounds: &Bounds) -> (usize, Vec<String>) {
    let table_path = path_in("PROOFHOUSE_GAME_FIGURES").join(bounds.table);
    let mut table = csv::ReaderBuilder::new().delimiter(b'\t').from_path(table_path).unwrap();
    // The game's test measures the error of the shot, and not the spread of its pellets.
    for round in game.catalog.items.values_mut().filter(|item| item.ammo.is_some()) {
        if let Some(ammo) = &mut Arc::make_mut(round).ammo {
            ammo.pellets = 1;
        }
    }
    let mut failures = Vec::new();
    let mut tried = 0;
    for row in table.deserialize::<HashMap<String, String>>().map(Result::unwrap) {
        let number = |column: &str| row[column].parse::<f64>().unwrap();
        let mut wielder = Character::default();
        wielder.dexterity = number("dex");
        wielder.perception = number("per");
        wielder.skill = number("skill");
        let hindered = &mut wielder.encumbrance;
        for part in
            [&mut hindered.torso, &mut hindered.arms, &mut hindered.hands, &mut hindered.legs, &mut hindered.eyes]
        {
            *part = number("encumbrance");
        }
        // The game's test measures the error alone, whatever the gun's reach, draw or slots.
        let fitted = game.catalog.items.get_mut(&row["mod"]).and_then(|fitted| Arc::make_mut(fitted).gun_mod.as_mut());
        let location = fitted.map(|fitted| {
            fitted.targets.push(row["gun"].clone());
            fitted.location.clone()
        });
        let item = Arc::make_mut(game.catalog.items.get_mut(&row["gun"]).unwrap());
        let gun = item.gun.as_mut().unwrap();
        gun.range_m = 60.0;
        item.min_strength = 0.0;
        gun.mod_slots.extend(location.map(|location| (location, 1)));
        let mut kit = Kit::new(&row["gun"]);
        kit.mods.extend(Some(row["mod"].clone()).filter(|id| !id.is_empty()));
        kit.round = Some(row["ammo"].clone()).filter(|id| !id.is_empty());

        let fast = number("fast_p");
        let set_ups = [
            (0.0, number("R_quick"), vec![(1.0, 0.0..=0.2), (0.8, 0.0..=0.1)]),
            (300.0, number("R_good"), vec![(0.5, bounds.least_good_share..=1.0)]),
            (500.0, number("R_max"), vec![(0.5, 0.0..=0.1)]),
            (number("fast_moves"), 3.0, vec![(0.8, fast..=1.0), (0.8, 0.0..=fast + bounds.fast_band)]),
        ];
        for (aim_moves, distance_m, limits) in set_ups {
            // No shot flies past 60 m. An offset grows in step with distance, so it is scaled from there.
            let scale = (distance_m / 60.0).max(1.0);
            let lane = Lane {
                weapon: Some(kit.clone()),
                distance_m: distance_m.min(60.0),
                aim: AimLevel::Precise,
                ..Lane::default()
            };
            let mut firing = lane.firing(Volley::Single);
            firing.most_aim_moves = Some(aim_moves as u32);
            let mut fire = |trials| flights(&mut game, &wielder, &lane, Order::Fire(firing.clone()), trials);
            let shots = fire(100_000);
            for (missed_by, allowed) in limits {
                let share_of = |shots: &[Flight]| {
                    let is_within =
                        |shot: &&Flight| scale * shot.right_m.hypot(shot.up_m) < missed_by * shot.target_radius_m;
                    shots.iter().filter(is_within).count() as f64 / shots.len() as f64
                };
                let mut share = share_of(&shots);
                // Within three standard errors of a bound, on either side, this sample cannot tell.
                let margin = 3.0 * (share * (1.0 - share) / shots.len() as f64).sqrt();
                if [*allowed.start(), *allowed.end()]
                    .iter()
                    .any(|bound| (0.01..1.0).contains(bound) && (share - bound).abs() < margin)
                {
                    share = share_of(&fire(3_000_000));
                }
                if !allowed.contains(&share) {
                    let gun = &row["gun"];
                    failures.push(format!(
                        "{gun} at skill {}, {distance_m} m: {share} is not in {allowed:?}",
                        wielder.skill
                    ));
                }
                tried += 1;
            }
        }
    }
    (tried, failures)
}

#[test]
#[ignore = "needs the game's data"]
fn thrown_rocks_hit_as_often_as_in_the_games_throwing_test() {
    let mut game = game("0.F");
    let cases = [
        (0, 8, 1, 0.78),
        (0, 8, 5, 0.07),
        (0, 8, 10, 0.04),
        (5, 8, 10, 0.86),
        (5, 8, 15, 0.52),
        (10, 12, 15, 0.97),
        (10, 12, 20, 0.82),
        (10, 12, 30, 0.47),
    ];
    for (skill, stats, distance_m, expected) in cases {
        let mut thrower = Character::default();
        thrower.skill = f64::from(skill);
        thrower.strength = stats.into();
        thrower.dexterity = stats.into();
        thrower.perception = stats.into();
        let lane = Lane { weapon: Some(Kit::new("rock")), distance_m: distance_m.into(), ..Lane::default() };
        let throws = flights(&mut game, &thrower, &lane, Order::Throw(Lane::striking(None)), 20_000);
        let share = throws.iter().filter(|throw| matches!(throw.landing, Landing::Target(_))).count() as f64
            / throws.len() as f64;
        assert!((share - expected).abs() <= 0.1, "skill {skill} at {distance_m} m: {share}, not {expected}");
    }
}
