//! At skill 0 a pull takes 75 moves for a rifle, and 80 for a pistol or submachine gun.

use super::*;

fn two_shots(range: &Range, setup: &[Change]) -> Recording {
    range.play(&[attacker(setup, &[snap_shot(), snap_shot()]), target(25.0, &[])])
}

fn loaded_with(gun: &str, round: &str) -> Change {
    Change::Take(Kit { round: Some(round.into()), ..Kit::new(gun) })
}

fn cycle_moves(range: &Range, id: &str, grip: GripChoice) -> f64 {
    range.holding(id, grip).gun_figures().unwrap().cycle_moves.value()
}

#[test]
fn a1_every_shot_of_a_manual_gun_leaves_its_fault() {
    let recording = two_shots(&Range::new(), &[take("rifle")]);
    assert_story(&recording, &[("Fired", 75), ("Faulted", 0), ("Mended", 60), ("Fired", 75), ("Faulted", 0)]);
    assert_eq!(recording.actors[0].things[0].faults, ["bolt"]);
}

#[test]
fn a2_a_weak_round_faults_a_self_loader_and_ends_its_burst() {
    let range = Range::new();
    let burst = |round| {
        range.play(&[attacker(&[loaded_with("smg", round)], &[fire(AimLevel::None, Volley::Burst)]), target(25.0, &[])])
    };
    assert_story(&burst("ball"), &[("Fired", 80), ("Fired", 8), ("Fired", 8)]);
    assert_story(&burst("powder"), &[("Fired", 80), ("Faulted", 0)]);
}

#[test]
fn a3_mending_costs_the_guns_action_or_else_the_method_and_is_paid_once() {
    let mut range = Range::new();
    assert_eq!(story(&two_shots(&range, &[loaded_with("pistol", "powder")]))[2], ("Mended".into(), 100));
    range.gun("pistol").manual_action_moves = Some(35);
    assert_eq!(story(&two_shots(&range, &[loaded_with("pistol", "powder")]))[2], ("Mended".into(), 35));
    assert_story(&two_shots(&range, &[take("pistol")]), &[("Fired", 80), ("Fired", 80)]);
    let recording =
        range.play(&[attacker(&[take("rifle")], &[snap_shot(), Order::Mend, snap_shot()]), target(25.0, &[])]);
    assert_eq!(recording.outcome.moves, 75 + 60 + 75);
}

#[test]
fn a4_the_methods_first_skill_speeds_mending_up_to_twice() {
    let mut range = Range::new();
    for (skill, moves) in [(0.0, 60.0), (5.0, 40.0), (10.0, 30.0), (15.0, 30.0)] {
        range.wielder.skills.insert("rifle".into(), skill);
        assert_eq!(cycle_moves(&range, "rifle", TWO), moves);
    }
    range.fault("bolt").skill_speedup = false;
    assert_eq!(cycle_moves(&range, "rifle", TWO), 60.0);
}

#[test]
fn a5_the_faults_multiplier_applies_in_one_hand() {
    let range = Range::new();
    assert_eq!(story(&two_shots(&range, &[take("rifle"), take("briefcase")]))[2], ("Mended".into(), 180));
    let unheld = range.catalog.faults["bolt"].mending_time(&range.rules, &range.wielder, Grip::OneHand, None);
    assert_eq!(unheld.unwrap().value(), 300.0);
}

#[test]
fn a6_without_mend_on_fire_the_gun_waits_for_an_explicit_mend() {
    let mut range = Range::new();
    range.fault("bolt").mend_on_fire = false;
    let recording = range
        .play(&[attacker(&[take("rifle")], &[snap_shot(), snap_shot(), Order::Mend, snap_shot()]), target(25.0, &[])]);
    assert_eq!(denials(&recording), [Denial::Faulted(named("bolt"))]);
    assert_eq!(recording.outcome.tallies[0].shots, 2);
}

#[test]
fn a6_a_method_needs_its_skills_and_may_leave_or_mend_other_faults() {
    let mut range = Range::new();
    range.fault("bolt").methods[0].turns_into = vec!["jam".into()];
    let expected =
        [("Fired", 75), ("Faulted", 0), ("Mended", 60), ("Faulted", 0), ("Mended", 100), ("Fired", 75), ("Faulted", 0)];
    assert_story(&two_shots(&range, &[take("rifle")]), &expected);
    range.fault("jam").methods[0].turns_into = vec!["bolt".into()];
    assert!(matches!(denials(&two_shots(&range, &[take("rifle")]))[..], [Denial::EndlessMend(_)]));

    let mut range = Range::new();
    range.fault("bolt").methods[0].also_mends = vec!["jam".into()];
    let faulty = Change::Take(Kit { faults: vec!["bolt".into(), "jam".into()], ..Kit::new("rifle") });
    assert!(range.play(&[attacker(&[faulty], &[Order::Mend])]).actors[0].things[0].faults.is_empty());
    range.fault("bolt").methods[0].skills[0].1 = 3.0;
    let unskilled = Denial::MendNeedsSkill { fault: named("bolt"), skill: "rifle".into(), level: 3.0 };
    assert_eq!(denials(&two_shots(&range, &[take("rifle")]))[0], unskilled);
}

#[test]
fn a7_a_game_guns_action_is_derived() {
    let mut range = Range::new();
    let is_derived = |range: &Range, id| {
        Gear::from_kit(&range.catalog, &range.rules, &Kit::new(id)).unwrap().action().unwrap().is_derived()
    };
    assert!(!is_derived(&range, "rifle"));
    range.gun("rifle").manual_action_moves = None;
    range.gun("rifle").cycle_fault = None;
    assert_eq!(cycle_moves(&range, "rifle", TWO), 0.0);
    range.gun("rifle").manual_template = true;
    assert_eq!([TWO, ONE].map(|grip| cycle_moves(&range, "rifle", grip)), [60.0, 180.0]);
    range.gun("rifle").manual_template = false;
    range.item("rifle").flags.insert("PUMP_ACTION".into());
    assert!(cycle_moves(&range, "rifle", TWO) == 60.0 && is_derived(&range, "rifle"));

    range.gun("pistol").cycle_fault = None;
    let jammed = range.after(&[loaded_with("pistol", "powder")]);
    assert_eq!(jammed.possessions()[0].gear.action().unwrap().fault().unwrap().id, "fault_gun_chamber_spent");
    assert_eq!(two_shots(&range, &[loaded_with("pistol", "powder")]).outcome.tallies[0].shots, 2);
}

#[test]
fn the_games_rules_charge_nothing_for_a_bolt_and_a_flat_fifty_for_a_jam() {
    let mut range = Range { rules: RuleSet::cdda_0f(), ..Range::new() };
    assert_story(&two_shots(&range, &[take("rifle")]), &[("Fired", 75), ("Fired", 75)]);
    range.gun("pistol").faults = vec!["fault_gun_chamber_spent".into()];
    assert_eq!(story(&two_shots(&range, &[loaded_with("pistol", "powder")]))[2], ("Mended".into(), 50));
}
