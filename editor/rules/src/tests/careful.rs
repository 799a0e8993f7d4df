//! Rule F13.

use serde_json::json;

use super::workshop::{all, plain, workshop};
use super::*;

fn engage() -> Order {
    Order::Engage(Firing::default())
}

fn careful(item: &str, orders: &[Order]) -> Actor {
    Actor { tactics: Tactics::Careful, ..attacker(&[take(item)], orders) }
}

fn enemy(x_m: f64, y_m: f64) -> Actor {
    Actor::new("target", "red", Point::new(x_m, y_m))
}

fn barrier(from: [f64; 2], to: [f64; 2]) -> Barrier {
    Barrier { from: from.into(), to: to.into(), coverage: 50.0 }
}

/// Anyone falls to three or four hits.
fn mortal(parts: serde_json::Value) -> Range {
    let mut range = workshop(parts);
    range.wielder.hit_points = Some(60);
    range
}

/// The wins of the first team, and the hit points that it lost, over 100 trials.
fn wins_and_own_damage(range: &Range, scenario: &Scenario) -> (usize, u32) {
    let simulation = range.simulate(scenario.clone());
    let recordings: Vec<_> = (0..100).map(|number| Recording::of(&simulation, Trial::new(1, number))).collect();
    let hits = recordings.iter().flat_map(|recording| &recording.events).flat_map(impacts);
    let on_own_team = hits.filter(|impact| scenario.actors[impact.victim.index()].team == "blue");
    let own_damage = on_own_team.map(|impact| impact.dealt).sum();
    (recordings.iter().filter(|recording| recording.outcome.winner == Some(0)).count(), own_damage)
}

#[test]
fn he_moves_for_a_clear_line_where_a_direct_actor_hits_his_friend() {
    let deliveries = ["ray", "pellets", "projectile", "cone", "wave"];
    for (kind, friend_x_m) in deliveries.into_iter().flat_map(|kind| [(kind, 3.0), (kind, 9.0)]) {
        let mut range = mortal(json!({ "delivery": { "kind": kind } }));
        range.gun("piece").dispersion = 5000.0;
        let friend = Actor::new("friend", "blue", Point::new(friend_x_m, 0.0));
        let mut scenario = scenario(&[careful("piece", &[engage()]), friend, enemy(6.0, 0.0)]);
        let (wins, own_damage) = wins_and_own_damage(&range, &scenario);
        scenario.actors[0].tactics = Tactics::Direct;
        let (_, direct_damage) = wins_and_own_damage(&range, &scenario);
        assert!(wins >= 95 && 20 * own_damage < direct_damage, "{kind}: {wins}, {own_damage}, {direct_damage}");
    }
}

#[test]
fn he_holds_fire_and_says_so_once_while_no_place_is_clear() {
    let range = mortal(json!({ "payloads": [{ "kind": "blast" }] }));
    let friend = Actor::new("friend", "blue", Point::new(10.0, 1.0));
    let recording = range.play(&[careful("piece", &[engage()]), friend, enemy(10.0, 0.0)]);
    assert!(all(&recording, "Fired").is_empty());
    assert_eq!(denials(&recording), [Denial::FriendInTheWay(ActorId(1))]);
}

#[test]
fn he_backs_off_from_his_own_blast_and_strikes_a_pursuer_who_keeps_up() {
    let range = mortal(json!({ "payloads": [{ "kind": "blast", "radius_m": 3 }] }));
    for order in [engage(), aimed_shot()] {
        let alone = scenario(&[careful("piece", &vec![order; 6]), enemy(2.0, 0.0)]);
        assert_eq!(wins_and_own_damage(&range, &alone), (100, 0));
    }
    let pursuer = Actor { holds: vec![Kit::new("knife")], orders: vec![engage()], ..enemy(2.0, 0.0) };
    let recording = range.play(&[careful("piece", &[engage()]), pursuer]);
    assert!(all(&recording, "Fired").is_empty());
    assert!(all(&recording, "Struck").iter().any(|blow| blow.actor == ActorId(0)));
}

#[test]
fn he_finds_a_way_round_walls_to_shoot_to_strike_and_to_go_somewhere() {
    let pen =
        vec![barrier([8.0, -3.0], [8.0, 3.0]), barrier([8.0, 3.0], [13.0, 3.0]), barrier([8.0, -3.0], [13.0, -3.0])];
    let range = mortal(json!({}));
    let penned = |actor: Actor| Scenario { walls: pen.clone(), ..scenario(&[actor, enemy(10.0, 0.0)]) };
    for item in ["piece", "sword"] {
        assert_eq!(wins_and_own_damage(&range, &penned(careful(item, &[engage()]))).0, 100, "{item}");
    }
    let to = Point::new(9.0, 2.0);
    let recording = range.once(&penned(careful("piece", &[Order::Move { to }])));
    assert_near(recording.actors[0].at.distance_m(to), 0.0, 1e-6);
    assert!(all(&recording, "Moved").len() < 25);
}

#[test]
fn anyone_who_is_walled_off_says_so_once() {
    let corners = [[8.0, -2.0], [8.0, 2.0], [12.0, 2.0], [12.0, -2.0]];
    let cell: Vec<_> = (0..4).map(|side| barrier(corners[side], corners[(side + 1) % 4])).collect();
    for (tactics, why) in [(Tactics::Careful, Denial::NoWayThere), (Tactics::Direct, Denial::WallInTheWay)] {
        let actors = [Actor { tactics, ..careful("piece", &[engage()]) }, enemy(10.0, 0.0)];
        assert_eq!(denials(&plain().once(&Scenario { walls: cell.clone(), ..scenario(&actors) })), [why]);
    }
}

#[test]
fn he_goes_behind_nearby_cover_to_reload_if_an_enemy_has_a_gun() {
    let place_of_reload = |enemy_item: &str, cover_y_m: f64| {
        let armed = Actor { holds: vec![Kit::new(enemy_item)], ..enemy(10.0, 0.0) };
        let orders = [Order::Engage(Firing { most_attacks: Some(7), ..Firing::default() })];
        let cover = vec![barrier([1.0, cover_y_m], [1.0, cover_y_m + 2.0])];
        let recording = plain().once(&Scenario { cover, ..scenario(&[careful("piece", &orders), armed]) });
        let reloaded_at = all(&recording, "Reloaded")[0].at_moves;
        assert!(all(&recording, "Moved").iter().all(|step| step.at_moves < reloaded_at));
        recording.actors[0].at
    };
    assert!((1.5..3.9).contains(&place_of_reload("pistol", 1.5).y_m));
    assert_eq!(place_of_reload("knife", 1.5), Point::default());
    assert_eq!(place_of_reload("pistol", 8.0), Point::default());
}

#[test]
fn he_leaves_overwatch_to_answer_fire() {
    let watch = Order::Overwatch(Overwatch { bearing_degrees: 90.0, arc_degrees: 30.0, ..Overwatch::default() });
    let sniper =
        Actor { holds: vec![Kit::new("pistol")], orders: vec![Order::Fire(Firing::default())], ..enemy(10.0, 0.0) };
    let mut scenario = scenario(&[careful("piece", &[watch]), sniper]);
    let range = mortal(json!({}));
    assert_eq!(wins_and_own_damage(&range, &scenario).0, 100);
    scenario.actors[0].tactics = Tactics::Direct;
    assert_eq!(wins_and_own_damage(&range, &scenario).0, 0);
}

#[test]
fn he_follows_a_named_target_that_he_has_thrown_out_of_range() {
    let mut range = mortal(json!({ "payloads": [{ "kind": "hit" }, { "kind": "knockback", "distance_m": 4 }] }));
    range.gun("piece").range_m = 5.0;
    let mut scenario = scenario(&[careful("piece", &[Order::Engage(Firing::at("target"))]), enemy(4.0, 0.0)]);
    assert_eq!(wins_and_own_damage(&range, &scenario).0, 100);
    scenario.actors[0].tactics = Tactics::Direct;
    assert_eq!(wins_and_own_damage(&range, &scenario).0, 0);
}

#[test]
fn he_keeps_the_range_that_he_is_told_to() {
    let firing = Firing { keeps_range_m: Some(10.0), most_attacks: Some(6), ..Firing::default() };
    for (start_m, end_m) in [(25.0, 12.0), (2.0, 6.0), (9.0, 9.0)] {
        let recording = plain().play(&[careful("piece", &[Order::Engage(firing.clone())]), enemy(start_m, 0.0)]);
        assert_near(recording.actors[0].at.distance_m(Point::new(start_m, 0.0)), end_m, 1.01);
    }
}

#[test]
fn with_no_rounds_left_he_draws_his_second_set_and_at_last_strikes() {
    let spent = |item| Kit { loaded_rounds: Some(1), spare_rounds: Some(0), ..Kit::new(item) };
    let shooter = Actor {
        setup: Vec::new(),
        holds: vec![spent("pistol")],
        second_set: vec![spent("smg")],
        ..careful("", &[engage()])
    };
    let recording = plain().play(&[shooter, enemy(4.0, 0.0)]);
    assert_eq!(all(&recording, "Fired").len(), 2);
    assert_eq!(denials(&recording), [Denial::NoSpareRounds(named("pistol")), Denial::NoSpareRounds(named("smg"))]);
    assert!(all(&recording, "Struck").len() > 5);
}

#[test]
fn with_nothing_to_fight_with_he_says_so_and_stops() {
    let unarmed = Actor { setup: Vec::new(), ..careful("", &[engage()]) };
    assert_eq!(denials(&plain().play(&[unarmed, enemy(4.0, 0.0)])), [Denial::EmptyHand]);
}

#[test]
fn he_allows_for_a_friend_who_is_walking_into_his_line() {
    let range = mortal(json!({}));
    let mut friend = Actor::new("friend", "blue", Point::new(4.0, -2.0));
    friend.orders = vec![Order::Move { to: Point::new(4.0, 0.0) }];
    let own_damage = |tactics| {
        let shooter = Actor { tactics, ..careful("piece", &[Order::Wait { moves: 10 }, engage()]) };
        wins_and_own_damage(&range, &scenario(&[shooter, enemy(12.0, 0.0), friend.clone()])).1
    };
    let [careful_damage, direct_damage] = [Tactics::Careful, Tactics::Direct].map(own_damage);
    assert!(10 * careful_damage < direct_damage, "{careful_damage} against {direct_damage}");
}

#[test]
fn an_order_changes_the_tactics_of_those_after_it() {
    let range = mortal(json!({}));
    let friend = Actor::new("friend", "blue", Point::new(3.0, 0.0));
    let own_damage = |orders: &[Order]| {
        wins_and_own_damage(&range, &scenario(&[careful("piece", orders), friend.clone(), enemy(6.0, 0.0)])).1
    };
    assert!(own_damage(&[Order::Tactics { tactics: Tactics::Direct }, engage()]) > 10 * own_damage(&[engage()]));
}

#[test]
fn two_who_hunt_each_other_round_a_wall_meet() {
    let blast = json!({ "payloads": [{ "kind": "blast", "radius_m": 3 }] });
    for (parts, enemy_y_m, head_start_moves) in [(json!({}), 2.0, 0), (json!({}), 2.0, 50), (blast, 0.0, 0)] {
        let orders = [Order::Wait { moves: head_start_moves }, engage()];
        let hunter = Actor { name: "other".into(), team: "red".into(), ..careful("piece", &orders) };
        let hunters = [careful("piece", &[engage()]), Actor { at: Point::new(14.0, enemy_y_m), ..hunter }];
        let walls = vec![barrier([7.0, enemy_y_m / 2.0 - 4.0], [7.0, enemy_y_m / 2.0 + 4.0])];
        let outcome = mortal(parts.clone()).once(&Scenario { walls, ..scenario(&hunters) }).outcome;
        assert!(outcome.winner.is_some() || outcome.is_draw, "{parts} {head_start_moves}");
    }
}

#[test]
fn he_passes_over_a_shot_that_stays_unsafe() {
    let range = mortal(json!({ "payloads": [{ "kind": "blast" }] }));
    let friend = Actor::new("friend", "blue", Point::new(10.0, 1.0));
    let orders = [aimed_shot(), Order::Move { to: Point::new(-1.0, 0.0) }];
    let recording = range.play(&[careful("piece", &orders), friend, enemy(10.0, 0.0)]);
    assert!(all(&recording, "Fired").is_empty());
    assert_eq!(all(&recording, "Moved").len(), 1);
}
