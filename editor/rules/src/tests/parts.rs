//! Rule W2. Each test sets a part beside the plain bullet, or asserts what a plain bullet cannot do.

use serde_json::json;

use super::workshop::*;
use super::*;

fn shot(others: &[[f64; 2]]) -> Scenario {
    stage(&[aimed_shot()], others)
}

fn delivering(delivery: serde_json::Value) -> Range {
    workshop(json!({ "delivery": delivery }))
}

fn carrying(payload: serde_json::Value) -> Range {
    workshop(json!({ "payloads": [payload] }))
}

#[test]
fn a_gun_with_no_parts_has_those_that_its_fields_imply() {
    let range = Range::new();
    let trigger = |id| Gear::from_kit(&range.catalog, &range.rules, &Kit::new(id)).unwrap().forms()[0].trigger.kind;
    use TriggerKind::*;
    assert_eq!(["pistol", "smg", "rifle", "bow"].map(trigger), [Semi, Burst, Manual, SingleShot]);
    assert_near(plain().rounds_on(&shot(&[]), 1), 1.0, 0.1);
}

#[test]
fn triggers_differ_in_how_many_rounds_a_pull_fires_and_how_far_apart() {
    let gaps = |kind| {
        let recording = workshop(json!({ "trigger": { "kind": kind, "rounds": 3, "gap_moves": 11 } })).once(&shot(&[]));
        times(&recording, "Fired")[1..].to_vec()
    };
    assert_eq!(["burst", "automatic", "continuous", "spin_up"].map(gaps), [[11, 11]; 4]);
    assert_eq!(gaps("multi_barrel"), [0, 0]);
    assert!(["semi", "manual", "single_shot", "charge"].map(gaps).iter().all(Vec::is_empty));
}

#[test]
fn automatic_fire_stops_when_its_target_falls_and_a_burst_does_not() {
    let fired = |kind| {
        let mut range = workshop(json!({ "trigger": { "kind": kind, "rounds": 6 } }));
        range.wielder.hit_points = Some(1);
        let mut scenario = shot(&[[-20.0, 0.0]]);
        scenario.actors[1].at = Point::new(1.0, 0.0);
        range.events(scenario, TRIALS).iter().filter(|event| !flights(event).is_empty()).count() as u64
    };
    assert!(fired("burst") == 6 * TRIALS && fired("automatic") < 4 * TRIALS);
}

#[test]
fn a_manual_trigger_takes_time_between_shots_and_a_single_shot_holds_one_round() {
    let twice = stage(&[snap_shot(), snap_shot()], &[]);
    let with = |kind| workshop(json!({ "trigger": { "kind": kind } })).once(&twice);
    assert!(with("manual").outcome.moves > with("semi").outcome.moves);
    assert_eq!([with("single_shot"), with("semi")].map(|recording| all(&recording, "Fired").len()), [1, 2]);
}

#[test]
fn a_stream_has_no_kick() {
    let recoil = |kind| {
        let mut range = workshop(json!({ "trigger": { "kind": kind } }));
        range.gun("piece").recoil = 1000.0;
        range.once(&shot(&[])).actors[0].recoil
    };
    assert!(recoil("continuous") < 50.0 && recoil("automatic") > 500.0);
}

#[test]
fn a_charge_multiplies_damage_can_be_released_early_and_is_spoilt_by_a_wound() {
    let range = workshop(json!({
        "trigger": { "kind": "charge", "wind_up_moves": 400, "charge_multiplier": 3 },
        "secondary": { "kind": "release_charge", "charge_share": 0.25 },
    }));
    let early = stage(&[secondary()], &[]);
    assert_near(range.rounds_on(&shot(&[]), 1), 3.0, 0.3);
    assert_near(range.rounds_on(&early, 1), 1.5, 0.2);
    assert_eq!([shot(&[]), early].map(|scenario| times(&range.once(&scenario), "WoundUp")), [[400], [100]]);
    let mut harried = shot(&[[0.0, 1.0]]);
    harried.actors[2].setup = vec![take("sword")];
    harried.actors[2].orders = vec![strike(None); 6];
    assert!(!all(&range.once(&harried), "Interrupted").is_empty());
}

#[test]
fn barrels_spin_up_again_only_once_they_have_stopped() {
    let range = workshop(json!({ "trigger": { "kind": "spin_up", "rounds": 2, "coast_moves": 150 } }));
    let spins = |pause| all(&range.once(&stage(&[snap_shot(), wait(pause), snap_shot()], &[])), "WoundUp").len();
    assert_eq!([spins(10), spins(200)], [1, 2]);
}

#[test]
fn pellets_share_the_damage_and_thin_out_with_distance() {
    let range = delivering(json!({ "kind": "pellets", "pellets": 10, "spread": 200 }));
    let mut far = shot(&[]);
    far.actors[1].at = Point::new(25.0, 0.0);
    assert!(range.hits_on(&shot(&[]), 1) > 8.0 && range.hits_on(&far, 1) < 5.0);
    assert_near(range.rounds_on(&shot(&[]), 1), 1.0, 0.2);
}

/// The target stands 20 m off, and walks aside.
fn sidestep(orders: &[Order]) -> Scenario {
    let mut scenario = stage(orders, &[]);
    scenario.actors[1].at = Point::new(20.0, 0.0);
    scenario.actors[1].orders = vec![walk(20.0, 12.0)];
    scenario
}

#[test]
fn a_projectile_takes_time_so_it_misses_a_walker_unless_it_is_locked_on() {
    let range = workshop(json!({
        "delivery": { "kind": "projectile", "speed_m_per_s": 6 }, "secondary": { "kind": "target" },
    }));
    let recording = range.once(&shot(&[]));
    assert_near((all(&recording, "Arrived")[0].at_moves - all(&recording, "Fired")[0].at_moves).into(), 100.0, 20.0);
    assert!(plain().hits_on(&sidestep(&[aimed_shot()]), 1) > 0.7 && range.hits_on(&sidestep(&[aimed_shot()]), 1) < 0.1);
    assert!(range.hits_on(&sidestep(&[secondary(), aimed_shot()]), 1) > 0.7);
}

fn behind_cover(mut scenario: Scenario) -> Scenario {
    scenario.cover.push(Barrier { from: Point::new(5.0, -3.0), to: Point::new(5.0, 3.0), coverage: 100.0 });
    scenario
}

#[test]
fn a_lob_and_a_wave_pass_cover() {
    let covered = behind_cover(shot(&[[9.0, 1.5], [9.0, 4.0]]));
    let wave = delivering(json!({ "kind": "wave", "width_m": 4 }));
    assert_same(plain().hits_on(&covered, 1), 0.0);
    assert!(delivering(json!({ "kind": "projectile", "lobbed": true })).hits_on(&covered, 1) > 0.9);
    assert_eq!([1, 2, 3].map(|victim| wave.hits_on(&covered, victim)), [1.0, 1.0, 0.0]);
}

#[test]
fn a_returning_weapon_hits_on_both_legs_and_is_loaded_again() {
    let range = delivering(json!({ "kind": "returning" }));
    assert_near(range.hits_on(&shot(&[]), 1), 2.0, 0.2);
    assert_eq!([&range, &plain()].map(|range| rounds_left(&range.once(&shot(&[])))), [6, 5]);
}

#[test]
fn a_beam_is_walked_onto_its_target_and_bites_deeper_there() {
    let range = workshop(json!({
        "trigger": { "kind": "continuous", "rounds": 6 }, "delivery": { "kind": "beam", "tracking": 0.5, "ramp": 0.5 },
    }));
    let recording = range.once(&stage(&[snap_shot()], &[]));
    let flights: Vec<_> = recording.events.iter().flat_map(flights).collect();
    let errors: Vec<_> = flights.iter().map(|flight| flight.right_m.hypot(flight.up_m)).collect();
    for pair in errors.windows(2) {
        assert_near(pair[1] / pair[0], 0.5, 0.03);
    }
    assert_near(range.rounds_on(&shot(&[]), 1), 1.0 + 1.5 + 2.0 + 2.5 + 3.0 + 3.5, 1.0);
}

#[test]
fn a_cone_meets_everyone_in_its_arc_and_its_secondary_reshapes_it() {
    let range = workshop(json!({
        "delivery": { "kind": "cone", "arc_degrees": 60 },
        "secondary": { "kind": "shape_field" }, "other_form": { "width_multiplier": 0.2 },
    }));
    let met =
        |orders: &[Order]| [1, 2, 3].map(|victim| range.hits_on(&stage(orders, &[[6.0, 2.5], [6.0, 6.0]]), victim));
    assert_eq!([met(&[aimed_shot()]), met(&[secondary(), aimed_shot()])], [[1.0, 1.0, 0.0], [1.0, 0.0, 0.0]]);
}

#[test]
fn a_chain_jumps_through_a_crowd_weakening_until_a_gap_stops_it() {
    let range = delivering(json!({ "kind": "chain", "jumps": 5, "jump_m": 3, "jump_share": 0.5 }));
    let crowd = shot(&[[6.0, 2.5], [6.0, 5.0], [6.0, 9.0]]);
    for (victim, share) in (1..).zip([1.0, 0.5, 0.25, 0.0]) {
        assert_near(range.rounds_on(&crowd, victim), share, 0.08);
    }
}

#[test]
fn a_tether_works_on_its_catch_with_no_more_rounds() {
    let range = delivering(json!({ "kind": "tether", "squeezes": 3 }));
    assert_near(range.hits_on(&shot(&[]), 1), 4.0, 0.2);
    assert_eq!(rounds_left(&range.once(&shot(&[]))), 5);
}

#[test]
fn a_blast_weakens_towards_its_edge_and_knows_no_friends() {
    let mut crowd = shot(&[[6.0, 3.0], [6.0, -6.0]]);
    crowd.actors[2].team = "blue".into();
    let range = carrying(json!({ "kind": "blast", "radius_m": 3 }));
    for (victim, share) in (1..).zip([1.0, 0.5, 0.0]) {
        assert_near(range.rounds_on(&crowd, victim), share, 0.1);
    }
}

#[test]
fn knockback_and_pull_move_the_victim_and_a_pin_holds_him() {
    let place = |kind| carrying(json!({ "kind": kind, "distance_m": 3 })).once(&shot(&[])).actors[1].at.x_m;
    for (kind, x_m) in [("knockback", 9.0), ("pull", 3.0), ("hit", 6.0)] {
        assert_near(place(kind), x_m, 0.01);
    }
    let mut runner = shot(&[]);
    runner.actors[1].orders = vec![walk(20.0, 0.0)];
    let arrival = |range: Range| all(&range.once(&runner), "Moved").last().unwrap().at_moves;
    assert!(arrival(carrying(json!({ "kind": "pin", "moves": 500 }))) >= arrival(plain()) + 500);
}

#[test]
fn a_state_comes_on_only_with_enough_stacks() {
    let range = carrying(json!({ "kind": "build_up", "state": "burning" }));
    assert_same(range.dealt_to(&shot(&[]), 1), 0.0);
    assert_near(range.dealt_to(&stage(&[aimed_shot(), aimed_shot()], &[]), 1), 3.0 * 6.0, 2.0);
}

#[test]
fn an_area_lingers_and_hurts_one_who_walks_in_later() {
    let mut late = shot(&[[6.0, 6.0]]);
    late.actors[2].orders = vec![walk(6.0, 1.0)];
    let area = |moves| carrying(json!({ "kind": "area", "radius_m": 2, "moves": moves }));
    assert_near(area(900).rounds_on(&late, 1), 9.0, 0.5);
    assert!(area(900).hits_on(&late, 2) > 2.0 && area(100).hits_on(&late, 2) == 0.0);
}

/// Each of these numbers of shots is followed by a reload.
fn reloading(reload: serde_json::Value, shots: &[usize]) -> Recording {
    let orders = shots.iter().flat_map(|count| [vec![snap_shot(); *count], vec![Order::Reload]].concat());
    let range = workshop(json!({ "reload": reload, "other_form": { "delivery": { "kind": "cone" } } }));
    range.once(&stage(&orders.collect::<Vec<_>>(), &[]))
}

#[test]
fn reload_verbs_differ_in_their_times() {
    let took = |kind, shots: &[usize]| times(&reloading(json!({ "kind": kind, "cycles": 1 }), shots), "Reloaded");
    let magazine = took("magazine", &[1, 6]);
    let vent = took("vent", &[1, 3, 6]);
    let cycle = took("cycle", &[1, 1, 1]);
    assert_eq!(magazine[0], magazine[1]);
    assert!(vent[0] < vent[1] && vent[2] == 2 * magazine[0], "{vent:?}");
    assert_eq!(cycle, [1, 2, 1].map(|times| times * magazine[0]));
}

#[test]
fn reload_verbs_differ_in_what_they_give_and_cost() {
    let after = |reload| reloading(reload, &[3]);
    assert_eq!(
        ["magazine", "round_by_round", "rule"].map(|kind| rounds_left(&after(json!({ "kind": kind })))),
        [6, 4, 3]
    );
    assert_eq!(rounds_left(&after(json!({ "kind": "rule", "rule": "recall" }))), 5);
    let health = after(json!({ "kind": "consume", "health": 9 })).actors[0].health;
    assert_eq!(health.full() - health.left(BodyPart::Torso), 9);
    assert_eq!(all(&after(json!({ "kind": "expose", "state": "open_guard" })), "BuiltUp")[0].actor, ActorId(0));
    let turned = reloading(json!({ "kind": "transform" }), &[1, 1, 1]);
    let is_cone = |event: &&Event| matches!(event.what, Happening::Fired { delivery: DeliveryKind::Cone, .. });
    assert_eq!(all(&turned, "Fired").iter().map(is_cone).collect::<Vec<_>>(), [false, true, false]);
}

#[test]
fn rounds_regrow_while_the_wielder_does_something_else() {
    let orders = [snap_shot(), snap_shot(), walk(0.0, 5.0)];
    let left = |kind| rounds_left(&workshop(json!({ "reload": { "kind": kind } })).once(&stage(&orders, &[])));
    assert_eq!([left("regrow"), left("magazine")], [6, 4]);
}

#[test]
fn a_wound_starts_a_charging_reload_over() {
    let mut harried = stage(&[snap_shot(), Order::Reload], &[[0.0, 1.0]]);
    harried.actors[2].setup = vec![take("sword")];
    harried.actors[2].orders = vec![strike(None); 4];
    let done = |kind| {
        let mut range = workshop(json!({ "reload": { "kind": kind } }));
        range.gun("piece").reload_moves = 600.0;
        all(&range.once(&harried), "Reloaded")[0].at_moves
    };
    assert!(done("charge") > done("magazine"));
}

#[test]
fn only_an_optic_link_lets_a_designed_weapon_aim_precisely() {
    let aimed = |parts| times(&workshop(parts).once(&shot(&[])), "Aimed")[0];
    let precise = aimed(json!({}));
    let careful = aimed(json!({ "design": {}, "secondary": { "kind": "target" } }));
    assert!(careful < precise);
    assert_eq!(aimed(json!({ "design": {}, "secondary": { "kind": "optic_link" } })), precise);
    assert_eq!(times(&plain().once(&stage(&[secondary()], &[])), "Aimed"), [precise]);
}

#[test]
fn a_change_of_mode_goes_there_and_back() {
    let range = workshop(json!({ "secondary": { "kind": "mode_change" }, "other_form": { "damage_multiplier": 3 } }));
    let after = |changes| range.rounds_on(&stage(&[vec![secondary(); changes], vec![aimed_shot()]].concat(), &[]), 1);
    assert_near(after(1), 3.0, 0.3);
    assert_near(after(2), 1.0, 0.1);
}

#[test]
fn a_rocket_is_detonated_beside_one_whom_it_would_have_passed() {
    let range = workshop(json!({
        "delivery": { "kind": "projectile" }, "payloads": [{ "kind": "blast" }], "secondary": { "kind": "detonate" },
    }));
    let passed = |orders: &[Order]| range.hits_on(&stage(orders, &[[2.5, 1.7]]), 2);
    assert_eq!([passed(&[aimed_shot(), secondary()]), passed(&[aimed_shot()])], [1.0, 0.0]);
    assert!(matches!(denials(&range.once(&stage(&[secondary()], &[])))[..], [Denial::NothingToDetonate(_)]));
}

fn deploying(kind: &str, payload: &str, reach_m: f64) -> Range {
    workshop(json!({
        "delivery": { "kind": "deployed" }, "payloads": [{ "kind": payload }], "secondary": { "kind": "detonate" },
        "device": { "kind": kind, "reach_m": reach_m, "gap_moves": 100, "moves": 1000 },
    }))
}

#[test]
fn devices_that_lie_in_wait_differ_in_whom_they_catch_and_when() {
    let met =
        |range: Range, orders: &[Order]| [1, 2].map(|victim| range.hits_on(&stage(orders, &[[6.0, 1.6]]), victim));
    assert_eq!(met(deploying("trap", "hit", 1.0), &[aimed_shot()]), [1.0, 0.0]);
    assert_eq!(met(deploying("mine", "blast", 1.0), &[aimed_shot()]), [1.0, 1.0]);
    assert_eq!(met(deploying("projector", "blast", 1.0), &[aimed_shot()]), [10.0, 10.0]);
    assert_eq!(met(deploying("remote_charge", "blast", 1.0), &[aimed_shot()]), [0.0, 0.0]);
    assert_eq!(met(deploying("remote_charge", "blast", 1.0), &[aimed_shot(), secondary()]), [1.0, 1.0]);
}

#[test]
fn a_turret_holds_its_ground_while_its_owner_leaves_and_a_drone_gives_chase() {
    let leaving = stage(&[aimed_shot(), walk(-12.0, 0.0)], &[]);
    assert_near(deploying("turret", "hit", 6.0).hits_on(&leaving, 1), 10.0, 0.5);
    assert_same(deploying("turret", "hit", 2.0).hits_on(&leaving, 1), 0.0);
    assert!(deploying("drone", "hit", 2.0).hits_on(&leaving, 1) > 7.0);
}

#[test]
fn shields_and_grips_bear_on_every_delivery_that_comes_from_the_wielder() {
    let mut shielded = shot(&[]);
    shielded.actors[1].setup = vec![take("riot")];
    for kind in DeliveryKind::ALL.iter().filter(|kind| **kind != DeliveryKind::Deployed) {
        let mut range = delivering(json!({ "kind": kind }));
        assert!(range.dealt_to(&shielded, 1) < 0.9 * range.dealt_to(&shot(&[]), 1), "{kind:?}");
        range.item("piece").flags.insert("FIRE_TWOHAND".into());
        let mut injured = shot(&[]);
        injured.actors[0].setup.push(Change::BreakArm { hand: 1 });
        assert_same(range.hits_on(&injured, 1), 0.0);
    }
}
