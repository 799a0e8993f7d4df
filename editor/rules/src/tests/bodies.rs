//! Rules F11 and F14, and gear that starts worn or part loaded (F15).

use super::workshop::{all, plain, rounds_left, stage, times, walk, wielder};
use super::*;

fn silhouette() -> Range {
    let mut range = Range::new();
    range.rules.hit_location = HitLocation::Silhouette;
    range
}

fn pistol_flights(range: &Range, target: Actor) -> Vec<Flight> {
    let shooter = attacker(&[take("pistol")], &[fire(AimLevel::Careful, Volley::Magazine)]);
    range.events(scenario(&[shooter, target]), 300).iter().flat_map(flights).collect()
}

#[test]
fn the_point_that_a_shot_meets_on_the_outline_is_the_part_struck() {
    for posture in [Posture::Standing, Posture::Crouched] {
        let flights = pistol_flights(&silhouette(), Actor { posture, ..target(5.0, &[]) });
        let mut parts = std::collections::BTreeSet::new();
        for flight in flights {
            let met =
                OutlinePart::part_at(flight.right_m / flight.target_radius_m, flight.up_m / flight.target_radius_m);
            assert_eq!(flight.landing.impact().map(|impact| impact.part), met);
            parts.insert(met);
        }
        let expected = [None, Some(BodyPart::Head), Some(BodyPart::Torso), Some(BodyPart::ArmL), Some(BodyPart::LegR)];
        assert!(expected.iter().all(|part| parts.contains(part)), "{parts:?}");
    }
}

#[test]
fn the_outline_has_its_head_above_and_its_right_arm_on_the_shooters_left() {
    assert_eq!(OutlinePart::part_at(0.0, 0.0), Some(BodyPart::Torso));
    assert_eq!(OutlinePart::part_at(0.0, 0.9), Some(BodyPart::Head));
    assert_eq!(OutlinePart::part_at(0.5, 0.9), None);
    assert_eq!(OutlinePart::part_at(-0.6, 0.0), Some(BodyPart::ArmR));
    assert_eq!(OutlinePart::part_at(0.2, -1.5), Some(BodyPart::LegL));
    let from_behind = pistol_flights(&silhouette(), Actor { facing_degrees: Some(0.0), ..target(5.0, &[]) });
    let on_right_arm = |flight: &&Flight| flight.landing.impact().is_some_and(|impact| impact.part == BodyPart::ArmR);
    let sides: Vec<_> = from_behind.iter().filter(on_right_arm).map(|flight| flight.right_m > 0.0).collect();
    assert!(!sides.is_empty() && !sides.contains(&false));
}

#[test]
fn a_monster_stays_a_disc() {
    let mut range = silhouette();
    range.wielder.is_monster = true;
    for flight in pistol_flights(&range, target(5.0, &[])) {
        assert_eq!(
            flight.landing.impact().is_some(),
            libm::hypot(flight.right_m, flight.up_m) < flight.target_radius_m
        );
    }
}

/// The target's health after one shot that struck a limb, with the damage of that shot.
fn after_limb_hit(range: &Range) -> (Health, Impact) {
    let shooter = attacker(&[take("pistol")], &[aimed_shot()]);
    let simulation = range.simulate(scenario(&[shooter, target(4.0, &[])]));
    let on_limb = |number| {
        let recording = Recording::of(&simulation, Trial::new(1, number));
        let impact = recording.events.iter().flat_map(impacts).find(|impact| impact.part.is_limb())?;
        Some((recording.actors[1].health, impact))
    };
    (0..100).find_map(on_limb).unwrap()
}

#[test]
fn the_torso_takes_its_share_of_a_limbs_damage() {
    let mut range = Range::new();
    let (health, _) = after_limb_hit(&range);
    assert_eq!(health.left(BodyPart::Torso), 84);
    range.rules.limb_transfer = 0.5;
    let (health, impact) = after_limb_hit(&range);
    assert_eq!(health.left(impact.part), 84 - impact.dealt);
    assert_eq!(health.left(BodyPart::Torso), 84 - impact.dealt.div_ceil(2));
}

#[test]
fn every_part_draws_on_a_pool_and_nothing_is_transferred_twice() {
    let mut range = Range::new();
    range.rules.health = HealthModel::Pool;
    range.rules.limb_transfer = 0.5;
    let (health, impact) = after_limb_hit(&range);
    assert_eq!(health.vital(), 84 - impact.dealt);
    assert_eq!(health.left(BodyPart::Head), health.vital());
}

#[test]
fn the_pace_multiplies_the_time_of_aiming_in_the_figures_and_in_a_fight() {
    let mut range = plain();
    let aiming_moves = |range: &Range| {
        let figure = range.holding("piece", AUTO).gun_figures().unwrap().aim_moves(AimLevel::Precise).value();
        assert_eq!(times(&range.once(&stage(&[aimed_shot()], &[])), "Aimed"), [figure as u32]);
        figure
    };
    let usual_moves = aiming_moves(&range);
    range.rules.aim_time_multiplier = 0.5;
    assert_same(aiming_moves(&range), (usual_moves / 2.0).round());
}

#[test]
fn posture_costs_time_only_where_the_rule_set_says_so() {
    let posture = |posture| Order::Posture { posture };
    let orders = [
        posture(Posture::Crouched),
        walk(1.0, 0.0),
        posture(Posture::Prone),
        walk(2.0, 0.0),
        posture(Posture::Standing),
    ];
    let mut range = Range::new();
    let free = range.play(&[attacker(&[], &orders)]);
    assert_eq!(times(&free, "ChangedPosture"), [0, 0, 0]);
    assert_eq!(times(&free, "Moved"), [100, 100]);
    range.rules =
        RuleSet { posture_moves: 50, crouched_step_multiplier: 2.0, prone_step_multiplier: 4.0, ..range.rules };
    let costly = range.play(&[attacker(&[], &orders)]);
    assert_eq!(times(&costly, "ChangedPosture"), [50, 50, 100]);
    assert_eq!(times(&costly, "Moved"), [200, 400]);
}

#[test]
fn gear_starts_worn_dirty_and_part_loaded() {
    let kit = Kit { wear: 2, dirt: 3000, loaded_rounds: Some(2), ..Kit::new("piece") };
    let shooter = Actor {
        setup: vec![Change::Take(kit)],
        worn_kits: vec![Kit { wear: 9, ..Kit::new("cuirass") }],
        ..wielder(&[fire(AimLevel::None, Volley::Magazine)])
    };
    let recording = plain().play(&[shooter, target(5.0, &[])]);
    assert_eq!(all(&recording, "Fired").len(), 2);
    let [cuirass, gun] = &recording.actors[0].things[..] else { panic!("two things were given") };
    assert_eq!([gun.wear, cuirass.wear], [2, 4]);
    assert_eq!(gun.dirt, 3002);
    assert_eq!(gun.rounds + rounds_left(&recording), 0);
}

#[test]
fn a_worn_blade_shows_its_worn_figures() {
    let range = Range::new();
    let cut = |wear| {
        let loadout = range.after(&[Change::Take(Kit { wear, ..Kit::new("sword") })]);
        loadout.melee_figures(None).unwrap().mean_damage(DamageType::Cut).value()
    };
    assert_near(cut(2) / cut(0), 0.8, 1e-9);
}
