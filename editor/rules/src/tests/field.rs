use super::*;

fn bystander(name: &str, team: &str, x_m: f64, y_m: f64) -> Actor {
    Actor { replaced_when_down: true, ..Actor::new(name, team, Point::new(x_m, y_m)) }
}

fn barrier(x_m: f64, coverage: f64) -> Barrier {
    Barrier { from: Point::new(x_m, -100.0), to: Point::new(x_m, 100.0), coverage }
}

fn all_flights(range: &Range, scenario: Scenario, trials: u64) -> Vec<Flight> {
    range.events(scenario, trials).iter().flat_map(flights).collect()
}

fn target_radius_m(range: &Range, target: Actor) -> f64 {
    all_flights(range, scenario(&[attacker(&[take("pistol")], &[snap_shot()]), target]), 1)[0].target_radius_m
}

fn walk(x_m: f64, y_m: f64) -> Order {
    Order::Move { to: Point::new(x_m, y_m) }
}

#[test]
fn f1_error_has_no_favoured_direction_and_a_hit_is_a_disc() {
    let range = Range::new();
    let shots = all_flights(&range, scenario(&[attacker(&[take("pistol")], &[aimed_shot()]), target(10.0, &[])]), 4000);
    for (right, up) in [(true, true), (true, false), (false, true), (false, false)] {
        assert_near(share(&shots, |shot| (shot.right_m > 0.0, shot.up_m > 0.0) == (right, up)), 0.25, 0.025);
    }
    assert!(
        shots.iter().all(|shot| (shot.right_m.hypot(shot.up_m) < 0.5) == matches!(shot.landing, Landing::Target(_)))
    );
    for (posture, radius_m) in [(Posture::Standing, 0.5), (Posture::Crouched, 0.35), (Posture::Prone, 0.2)] {
        assert_same(target_radius_m(&range, Actor { posture, ..target(5.0, &[]) }), radius_m);
    }
}

#[test]
fn f2_a_miss_flies_on_to_a_wall_to_cover_or_to_its_range() {
    let range = Range::new();
    let lane = scenario(&[attacker(&[take("pistol")], &[aimed_shot()]), target(15.0, &[])]);
    let misses = |scenario| {
        all_flights(&range, scenario, 3000)
            .into_iter()
            .filter(|shot| shot.landing.impact().is_none())
            .collect::<Vec<_>>()
    };
    for miss in misses(lane.clone()) {
        assert_near(miss.to.distance_m(miss.from), 30.0, 0.2);
    }
    let stopped = misses(Scenario { cover: vec![barrier(18.0, 40.0)], walls: vec![barrier(22.0, 0.0)], ..lane });
    assert_near(share(&stopped, |miss| miss.landing == Landing::Cover), 0.4, 0.04);
    for miss in stopped {
        assert_near(miss.to.x_m, if miss.landing == Landing::Wall { 22.0 } else { 18.0 }, 1e-6);
    }
}

#[test]
fn f2_a_bystander_near_the_line_is_hit_three_times_in_ten_by_posture() {
    let range = Range::new();
    for (posture, team, chance) in [(Posture::Standing, "blue", 0.3), (Posture::Prone, "red", 0.12)] {
        let behind = Actor { posture, ..bystander("behind", team, 12.0, 0.0) };
        let shots = all_flights(
            &range,
            scenario(&[attacker(&[take("pistol")], &[aimed_shot()]), target(10.0, &[]), behind]),
            8000,
        );
        let offset_m = |shot: &Flight| shot.right_m.hypot(shot.up_m) * 1.2;
        let (near, far): (Vec<_>, Vec<_>) = shots
            .into_iter()
            .filter(|shot| !matches!(shot.landing, Landing::Target(_)))
            .partition(|shot| offset_m(shot) < 1.001);
        let is_hit = |shot: &Flight| {
            if team == "blue" {
                matches!(shot.landing, Landing::Friend(_))
            } else {
                matches!(shot.landing, Landing::Stray(_))
            }
        };
        assert_near(share(&near, is_hit), chance, 0.03);
        assert!(far.iter().all(|shot| shot.landing == Landing::Ground));
    }
}

#[test]
fn f2_each_round_of_a_burst_and_each_pellet_flies_by_itself() {
    let mut range = Range::new();
    let ammo = range.item("ball").ammo.as_mut().unwrap();
    ammo.pellets = 4;
    ammo.pellet_spread = 300.0;
    ammo.pellet_damage = ammo.damage.clone();
    let shots = all_flights(
        &range,
        scenario(&[attacker(&[take("smg")], &[fire(AimLevel::Precise, Volley::Burst)]), target(10.0, &[])]),
        1,
    );
    assert_eq!(shots.iter().map(|shot| shot.right_m.to_bits()).collect::<std::collections::BTreeSet<_>>().len(), 12);
}

#[test]
fn f3_damage_is_rolled_evenly_within_a_fifth_and_quality_picks_the_part() {
    let shots =
        all_flights(&Range::new(), scenario(&[attacker(&[take("pistol")], &[aimed_shot()]), target(5.0, &[])]), 4000);
    assert!(shots.iter().all(|shot| (24.0..=36.0).contains(&shot.damage)));
    assert_near(share(&shots, |shot| shot.damage < 27.0), 0.25, 0.025);
    for shot in &shots {
        let Some(impact) = shot.landing.impact() else { continue };
        let missed_by = shot.right_m.hypot(shot.up_m) / 0.5;
        assert_eq!(impact.part == BodyPart::Head, missed_by < 0.1);
        assert!(impact.part != BodyPart::Torso || missed_by <= 0.9);
        assert_eq!(impact.dealt, shot.damage as u32);
    }
}

#[test]
fn f4_agility_and_movement_change_the_aimed_targets_size() {
    let mut range = Range::new();
    for (dexterity, factor) in [(8.0, 1.0), (14.0, 0.82), (4.0, 1.12), (40.0, 0.5)] {
        assert_same(target_radius_m(&range, Actor { dexterity: Some(dexterity), ..target(5.0, &[]) }), 0.5 * factor);
    }
    let runner = Actor { orders: vec![walk(5.0, 9.0)], ..target(5.0, &[wear("halo")]) };
    // Capacity at strength 8 is 45 kg.
    for (load_g, factor) in [(0.0, 0.8), (45_000.0, 0.8 * 1.25), (90_000.0, 1.5)] {
        range.item("halo").weight_g = load_g;
        assert_same(target_radius_m(&range, runner.clone()), 0.5 * factor);
    }
    range.rules = RuleSet::cdda_0f();
    assert_same(target_radius_m(&range, Actor { dexterity: Some(14.0), ..runner }), 0.5);
}

/// When the watcher reacts, and how long each reaction takes, to someone who starts a step then.
fn reactions(range: &Range, watcher: &[Order], start_moves: u32, walls: &[Barrier]) -> Vec<(u32, u32)> {
    let runner = Actor { orders: vec![Order::Wait { moves: start_moves }, walk(10.0, 1.0)], ..target(10.0, &[]) };
    let scenario = Scenario { walls: walls.to_vec(), ..scenario(&[attacker(&[take("rifle")], watcher), runner]) };
    let events = range.events(scenario, 1);
    events
        .iter()
        .filter(|event| matches!(event.what, Happening::Reacted { .. }))
        .map(|event| (event.at_moves, event.moves))
        .collect()
}

#[test]
fn f5_overwatch_fires_after_a_delay_by_reflexes_at_movers_in_sector_and_sight() {
    let mut range = Range::new();
    let watch =
        |bearing_degrees| Order::Overwatch(Overwatch { bearing_degrees, aim: AimLevel::None, ..Overwatch::default() });
    for (reflexes, delay) in [(12.0, 44), (4.0, 76), (30.0, 10), (8.0, 60)] {
        range.wielder.reflexes = reflexes;
        assert_eq!(reactions(&range, &[watch(0.0)], 0, &[]), [(100 + delay, delay)]);
    }
    assert_eq!(reactions(&range, &[watch(40.0)], 0, &[]), []);
    assert_eq!(reactions(&range, &[watch(0.0)], 0, &[barrier(5.0, 0.0)]), []);
    assert_eq!(reactions(&range, &[Order::Wait { moves: 150 }, watch(0.0)], 0, &[]), []);
}

#[test]
fn f5_the_delay_any_mending_and_the_shot_must_fit_the_round() {
    let range = Range::new();
    let watch = Order::Overwatch(Overwatch { aim: AimLevel::None, ..Overwatch::default() });
    // The step ends 100 moves on. The delay and the pull take 135, and working the bolt 60 more.
    assert_eq!([365, 366].map(|start| reactions(&range, std::slice::from_ref(&watch), start, &[]).len()), [1, 0]);
    assert_eq!([305, 306].map(|start| reactions(&range, &[snap_shot(), watch.clone()], start, &[]).len()), [1, 0]);
}

#[test]
fn f6_ties_go_by_time_then_actor_then_order() {
    let range = Range::new();
    let posture = |posture| Order::Posture { posture };
    let duellist = |name: &str, team: &str, x_m| Actor {
        setup: vec![take("pistol")],
        orders: vec![
            posture(Posture::Prone),
            posture(Posture::Crouched),
            Order::Fire(Firing { aim: AimLevel::None, ..Firing::default() }),
        ],
        ..bystander(name, team, x_m, 0.0)
    };
    let events = range.play(&[duellist("zed", "blue", 0.0), duellist("abe", "red", 25.0)]).events;
    assert_eq!(
        events.iter().map(|event| (event.at_moves, event.actor.index())).collect::<Vec<_>>(),
        [(0, 0), (0, 0), (0, 1), (0, 1), (80, 0), (80, 1)]
    );
    assert_eq!(events[0].what, Happening::ChangedPosture { posture: Posture::Prone });
}

#[test]
fn f6_an_impossible_order_is_reported_and_the_rest_goes_on() {
    let orders = [Order::Reload, Order::Fire(Firing::at("nobody")), strike(None), snap_shot()];
    let recording = Range::new().play(&[attacker(&[take("pistol")], &orders), target(25.0, &[])]);
    let expected = [
        Denial::Full(named("pistol")),
        Denial::NoSuchName("nobody".into()),
        Denial::OutOfRange { distance_m: 25.0, range_m: 1.5 },
    ];
    assert_eq!(denials(&recording), expected);
    assert_eq!(recording.outcome.tallies[0].shots, 1);
}

#[test]
fn f7_armour_absorbs_wears_and_keeps_its_wear_when_taken_off_a_body() {
    let mut range = Range::new();
    range.item("plate").flags.insert("FRAGILE".into());
    let victim = Actor { replaced_when_down: false, ..target(1.0, &[wear("plate")]) };
    let orders = [Order::Engage(Firing::at("target")), Order::Loot { target: "target".into(), item: "plate".into() }];
    let simulation =
        range.simulate(scenario(&[attacker(&[take("pistol")], &orders), victim, bystander("far", "red", 90.0, 90.0)]));
    let recordings = (0..200).map(|number| Recording::of(&simulation, Trial::new(1, number)));
    let recording = recordings
        .into_iter()
        .find(|recording| recording.actors[0].things.get(1).is_some_and(|plate| plate.wear > 0))
        .unwrap();
    assert_same(recording.events.iter().flat_map(impacts).next().unwrap().absorbed[0].points, 10.0);
    assert_eq!(recording.actors[0].things[1].wear, recording.actors[1].things[0].wear);
    assert_eq!((recording.actors[0].loadout.layers().len(), recording.actors[1].loadout.layers().len()), (1, 0));
}

#[test]
fn f7_black_powder_fouls_a_gun_until_it_wears() {
    let range = Range::new();
    let after = |round: &str, shots| {
        let orders = [Order::Engage(Firing { most_attacks: Some(shots), aim: AimLevel::None, ..Firing::default() })];
        let actors = [
            attacker(&[Change::Take(Kit { round: Some(round.into()), ..Kit::new("pistol") })], &orders),
            target(25.0, &[]),
        ];
        let simulation = range.simulate(Scenario { limit_moves: 100_000, ..scenario(&actors) });
        Recording::of(&simulation, Trial::default()).actors[0].things[0].clone()
    };
    assert_eq!([after("ball", 10).dirt, after("powder", 10).dirt], [10, 10 * (1 + 200 - 2 * 8)]);
    assert!(after("ball", 100).wear == 0 && after("powder", 100).wear > 0);
}

#[test]
fn f8_load_slows_steps_but_not_shots_and_falls_as_one_shoots() {
    let mut range = Range::new();
    let pistol = Change::Take(Kit { spare_rounds: Some(100), ..Kit::new("pistol") });
    let actors = [attacker(&[pistol, wear("halo")], &[walk(0.0, 1.0), snap_shot(), Order::Reload]), target(25.0, &[])];
    let reload_moves = story(&range.play(&actors))[2].1;
    // The pistol, its magazine and 110 rounds weigh 2 kg, of a capacity of 45 kg.
    for (share, step_moves) in [(0.75, 100), (0.9, 115), (1.0, 125), (1.5, 225)] {
        range.item("halo").weight_g = 45_000.0 * share - 2000.0;
        let recording = range.play(&actors);
        assert_story(&recording, &[("Moved", step_moves), ("Fired", 80), ("Reloaded", reload_moves)]);
        assert_same(recording.actors[0].load_g, 45_000.0 * share - 10.0);
    }
}

#[test]
fn f9_a_spent_head_or_torso_downs_and_a_spent_arm_is_broken() {
    let range = Range::new();
    let victim = Actor { replaced_when_down: false, ..target(7.0, &[take("rifle")]) };
    let simulation =
        range.simulate(scenario(&[attacker(&[take("pistol")], &[Order::Engage(Firing::default())]), victim]));
    let mut breaks = 0;
    for recording in (0..60).map(|number| Recording::of(&simulation, Trial::new(1, number))) {
        let ActorState { health, down, loadout, .. } = &recording.actors[1];
        assert_eq!(health.full(), 60 + 3 * 8);
        assert_eq!(*down, health.left(BodyPart::Head) == 0 || health.left(BodyPart::Torso) == 0);
        assert_eq!(recording.outcome.winner, down.then_some(0));
        let broken: Vec<_> = loadout.slots().iter().map(|slot| slot.broken).collect();
        assert_eq!(broken, [BodyPart::ArmR, BodyPart::ArmL].map(|arm| health.left(arm) == 0));
        if broken == [false, true] {
            assert_eq!(loadout.label().unwrap(), "rifle (1H)");
            breaks += 1;
        }
    }
    assert!(breaks > 0);
}

#[test]
fn f10_a_trial_repeats_and_one_weapons_change_leaves_other_rolls_alone() {
    let mut range = Range::new();
    let other =
        Actor { setup: vec![take("rifle")], orders: vec![snap_shot(); 3], ..bystander("other", "blue", 0.0, 9.0) };
    let actors = [attacker(&[take("pistol")], &[snap_shot(), snap_shot()]), other, target(25.0, &[])];
    let rolls = |range: &Range, actor_index: usize, kind: RollKind| {
        let events = range.play(&actors).events;
        events
            .iter()
            .filter(|event| event.actor == ActorId(actor_index))
            .flat_map(|event| &event.rolls)
            .filter(|roll| roll.kind == kind)
            .map(|roll| roll.value)
            .collect::<Vec<_>>()
    };
    assert_eq!(range.play(&actors).events, range.play(&actors).events);
    assert_eq!(range.simulate(scenario(&actors)).run(Trial::new(1, 0)), range.play(&actors).outcome);
    let rifle_errors = rolls(&range, 1, RollKind::Error);
    let pistol_damage_factors = rolls(&range, 0, RollKind::DamageFactor);
    let pistol_errors = rolls(&range, 0, RollKind::Error);
    range.gun("pistol").dispersion = 5000.0;
    range.item("pistol").flags.clear();
    range.gun("pistol").durability = 10;
    assert_eq!(rolls(&range, 1, RollKind::Error), rifle_errors);
    assert_eq!(rolls(&range, 0, RollKind::DamageFactor), pistol_damage_factors);
    assert_ne!(rolls(&range, 0, RollKind::Error), pistol_errors);
}

#[test]
fn a_scenario_past_a_limit_is_denied_by_name() {
    let range = Range::new();
    let problem = |scenario| Simulation::new(&range.catalog, &range.rules, &scenario).err().unwrap().to_string();
    let crowd: Vec<_> = (0..65).map(|number| bystander(&number.to_string(), "blue", 0.0, 0.0)).collect();
    assert_eq!(problem(scenario(&crowd)), "The limit on actors is 64, and this scenario asks for 65");
    let endless = Scenario { limit_moves: 360_001, ..Scenario::default() };
    assert_eq!(problem(endless), "The limit on duration in moves is 360000, and this scenario asks for 360001");
}
