//! Rules F2, F3 and F12: spent shots, the single roll, and how a fight ends.

use serde_json::json;

use super::workshop::{all, stage, walk, workshop};
use super::*;

fn engage() -> Order {
    Order::Engage(Firing::default())
}

fn rocket() -> serde_json::Value {
    json!({ "delivery": { "kind": "projectile", "speed_m_per_s": 10 }, "payloads": [{ "kind": "blast", "radius_m": 3 }] })
}

/// The wins of each side and the draws, when two like actors engage each other.
fn duel(range: &Range, item: &str, distance_m: f64, tactics: Tactics) -> [u32; 3] {
    let duellist = |team: &str, x_m| Actor {
        holds: vec![Kit::new(item)],
        orders: vec![engage()],
        tactics,
        ..Actor::new(team, team, Point::new(x_m, 0.0))
    };
    let simulation = range.simulate(scenario(&[duellist("blue", 0.0), duellist("red", distance_m)]));
    let mut counts = [0; 3];
    for outcome in (0..1000).map(|number| simulation.run(Trial::new(1, number))) {
        match outcome.winner {
            Some(team) => counts[team] += 1,
            None => counts[2] += u32::from(outcome.is_draw),
        }
    }
    counts
}

#[test]
fn a_mirrored_fight_is_even_whatever_the_weapon() {
    let shove = json!({ "payloads": [{ "kind": "hit" }, { "kind": "knockback", "distance_m": 1 }] });
    let barrels = json!({ "trigger": { "kind": "multi_barrel", "rounds": 3 } });
    let charge = json!({ "trigger": { "kind": "charge" } });
    let cases = [
        (json!({}), "piece"),
        (rocket(), "piece"),
        (shove, "piece"),
        (barrels, "piece"),
        (charge, "piece"),
        (json!({}), "sword"),
    ];
    for (parts, item) in cases {
        let mut range = workshop(parts.clone());
        range.wielder.hit_points = Some(40);
        for tactics in [Tactics::Direct, Tactics::Careful] {
            let [blue, red, draws] = duel(&range, item, 8.0, tactics);
            let noise = 3.5 * f64::from(blue + red).sqrt();
            assert!(f64::from(blue.abs_diff(red)) <= noise, "{parts} {item}: {blue} to {red}");
            assert!(draws > 20, "{parts} {item}: {draws} draws");
        }
    }
}

#[test]
fn a_shot_in_flight_lands_after_its_shooter_has_fallen() {
    let mut range = workshop(rocket());
    range.wielder.hit_points = Some(5);
    let rocketeer = attacker(&[take("piece")], &[aimed_shot()]);
    let mut duellist = Actor { replaced_when_down: false, ..target(8.0, &[take("pistol")]) };
    let launched_at = all(&range.play(&[rocketeer.clone(), duellist.clone()]), "Fired")[0].at_moves;
    let aim = Firing { aim: AimLevel::Precise, ..Firing::default() };
    duellist.orders = vec![Order::Aim(aim.clone()), Order::BreakOff { at_moves: launched_at }, Order::Fire(aim)];
    let simulation = range.simulate(scenario(&[rocketeer, duellist]));
    let draws: Vec<_> =
        (0..50).map(|number| simulation.run(Trial::new(1, number))).filter(|outcome| outcome.is_draw).collect();
    assert!(draws.iter().any(|draw| draw.down_at_moves[0] < draw.down_at_moves[1]));
    assert!(draws.iter().all(|draw| draw.winner.is_none()));
}

#[test]
fn survivors_finish_what_needs_no_enemy_and_the_time_to_win_leaves_that_out() {
    let mut range = workshop(json!({}));
    range.wielder.hit_points = Some(5);
    let loot = Order::Loot { target: "target".into(), item: "left glove".into() };
    let orders = [engage(), aimed_shot(), walk(2.0, 0.0), strike(None), loot, engage()];
    let victim = Actor { replaced_when_down: false, ..target(3.0, &[wear("left glove")]) };
    let recording = range.play(&[attacker(&[take("piece")], &orders), victim]);
    assert_eq!(recording.outcome.winner, Some(0));
    assert_eq!(Some(recording.outcome.moves), recording.outcome.down_at_moves[1]);
    assert_eq!(denials(&recording), []);
    assert_eq!(all(&recording, "Changed")[0].at_moves, recording.outcome.moves + 200 + 100);
}

#[test]
fn nobody_fires_once_the_last_enemy_is_down() {
    let mut range = workshop(json!({ "trigger": { "kind": "burst", "rounds": 5 } }));
    range.wielder.hit_points = Some(5);
    let recording = range.once(&stage(&[engage(), walk(1.0, 0.0)], &[]));
    assert!(all(&recording, "Fired").iter().all(|shot| shot.at_moves <= recording.outcome.moves));
    assert_eq!(all(&recording, "Moved").len(), 1);
}

#[test]
fn a_shot_that_reaches_its_range_bursts_only_if_it_was_lobbed() {
    for (delivery, bursts) in [
        (json!({ "kind": "ray" }), false),
        (json!({ "kind": "projectile" }), false),
        (json!({ "kind": "projectile", "lobbed": true }), true),
    ] {
        let mut range =
            workshop(json!({ "delivery": delivery, "payloads": [{ "kind": "blast" }], "affixes": ["bloom"] }));
        range.gun("piece").dispersion = 40_000.0;
        let actors = [attacker(&[take("piece")], &[snap_shot(), Order::FollowThrough]), target(30.0, &[])];
        let recording = range.play(&actors);
        assert_eq!(recording.events.iter().flat_map(flights).last().unwrap().landing, Landing::Ground);
        assert_eq!(!all(&recording, "Burst").is_empty(), bursts, "{delivery}");
        assert_eq!(!all(&recording, "Spread").is_empty(), bursts, "{delivery}");
    }
}

#[test]
fn one_roll_serves_everyone_whom_a_shot_hurts() {
    let kinds = ["cone", "wave"].map(|kind| json!({ "delivery": { "kind": kind } }));
    for parts in kinds.into_iter().chain([rocket()]) {
        let scenario = stage(&[aimed_shot(), Order::FollowThrough], &[[7.5, 0.0], [7.5, 0.0]]);
        let recording = workshop(parts.clone()).once(&scenario);
        let on_others = recording.events.iter().flat_map(impacts).filter(|impact| impact.victim.index() > 1);
        let incoming: Vec<_> = on_others.map(|impact| impact.incoming).collect();
        assert!(incoming.len() == 2 && incoming[0] == incoming[1], "{parts}: {incoming:?}");
    }
}
