//! What the formulas of 0.H and 0.I do with a gun, beyond the figures that are compared with the game's panel.

use super::*;
use crate::events::{Harm, Misfire};

fn figures(range: &Range, id: &str) -> Shooting {
    range.holding(id, AUTO).gun_figures().unwrap()
}

fn misfires(events: &[Event]) -> Vec<Misfire> {
    let cause = |event: &Event| if let Happening::Misfired { cause, .. } = event.what { Some(cause) } else { None };
    events.iter().filter_map(cause).collect()
}

fn shots(events: &[Event]) -> usize {
    events.iter().filter(|event| matches!(event.what, Happening::Fired { .. })).count()
}

#[test]
fn damage_lies_between_the_barrel_lengths_of_the_round_and_0f_passes_them_over() {
    let mut range = Range::of_0i();
    let amounts = vec![(100.0, 20.0), (300.0, 40.0)];
    range.ammo("ball").damage_by_barrel = vec![BarrelDamage { kind: DamageType::Bullet, amounts }];
    for (barrel_length_mm, damage) in [(0.0, 30.0), (50.0, 20.0), (150.0, 25.0), (900.0, 40.0)] {
        range.gun("pistol").barrel_length_mm = barrel_length_mm;
        assert_same(figures(&range, "pistol").damage.value(), damage);
    }
    range.rules = RuleSet::cdda_0f();
    assert_same(figures(&range, "pistol").damage.value(), 30.0);
}

#[test]
fn encumbered_hands_and_eyes_slow_the_aim_and_widen_the_shot() {
    let mut range = Range::of_0i();
    let free = figures(&range, "rifle");
    range.wielder.encumbrance.hands = 40.0;
    range.wielder.encumbrance.eyes = 40.0;
    let hindered = figures(&range, "rifle");
    assert!(hindered.aim_moves(AimLevel::Regular).value() > free.aim_moves(AimLevel::Regular).value());
    assert!(hindered.widest_error(AimLevel::Precise).value() > free.widest_error(AimLevel::Precise).value());
}

#[test]
fn a_gun_jams_in_0i_as_often_as_its_figure_says_and_never_in_0h() {
    let mut range = Range::of_0i();
    range.item("pistol").flags.clear();
    range.gun("pistol").durability = 20;
    range.gun("pistol").jam_multiplier = Some(200.0);
    range.gun("pistol").faults = vec!["jam".into()];
    range.fault("jam").is_jam = true;
    assert_same(figures(&range, "pistol").jam_percent.value(), 10.027);
    let one_pull = scenario(&[attacker(&[take("pistol")], &[snap_shot()]), target(5.0, &[])]);
    let jams = |range: &Range| {
        misfires(&range.events(one_pull.clone(), 4000)).iter().filter(|cause| **cause == Misfire::Jam).count()
    };
    assert_near(jams(&range) as f64 / 4000.0, 0.1, 0.015);
    range.rules = RuleSet::cdda_0h();
    assert_eq!(jams(&range), 0);
}

#[test]
fn skill_shortens_the_clearing_of_a_jam() {
    let mut range = Range::of_0i();
    range.fault("jam").is_jam = true;
    let jam = &range.catalog.faults["jam"];
    let moves = |skill| jam.clearing_time(&range.rules, &Character { skill, ..Character::default() }).unwrap().value();
    assert_near(moves(2.0) / moves(0.0), 7.0 / 15.0, 0.01);
    assert!(jam.clearing_time(&RuleSet::cdda_0h(), &Character::default()).is_none());
}

#[test]
fn a_gun_stops_when_its_energy_is_spent() {
    let mut range = Range::of_0i();
    range.gun("pistol").energy_kj = 30.0;
    let kit = Kit { energy_kj: Some(100.0), ..Kit::new("pistol") };
    let actors = [attacker(&[Change::Take(kit)], &[fire(AimLevel::None, Volley::Magazine)]), target(5.0, &[])];
    let recording = range.play(&actors);
    assert_eq!((shots(&recording.events), denials(&recording)), (3, vec![Denial::NoEnergy(named("pistol"))]));
    range.rules = RuleSet::cdda_0f();
    assert_eq!(shots(&range.play(&actors).events), 10);
}

fn hot_range() -> Range {
    let mut range = Range::of_0i();
    let gun = range.gun("pistol");
    gun.overheating = Some(Overheating { threshold: 100.0, heat_per_shot: 45.0, cooling_per_second: 4.0 });
    gun.faults = vec!["fault_overheat_safety".into()];
    gun.durability = 10;
    range
}

#[test]
fn a_gun_that_is_fired_too_hot_locks_until_it_has_cooled() {
    let range = hot_range();
    assert_same(figures(&range, "pistol").rounds_to_overheat().unwrap().value(), 3.0);
    let actors = [attacker(&[take("pistol")], &[snap_shot(), snap_shot(), snap_shot(), snap_shot()]), target(5.0, &[])];
    let events = range.events(scenario(&actors), 1000);
    // Its safety works nine times in ten, at a durability of 10.
    assert!(misfires(&events).iter().all(|cause| *cause == Misfire::HeatLock));
    assert_near(misfires(&events).len() as f64 / 1000.0, 0.9, 0.03);
}

#[test]
fn someone_left_to_himself_lets_his_gun_cool() {
    let engage = Order::Engage(Firing { most_attacks: Some(6), ..Firing::at("target") });
    let recording = hot_range().play(&[attacker(&[take("pistol")], &[engage]), target(25.0, &[wear("plate")])]);
    assert_eq!((shots(&recording.events), misfires(&recording.events)), (6, Vec::new()));
    // Three rounds are free, and each of the others waits for the heat of one to go.
    assert!(recording.outcome.moves > 25 * MOVES_PER_SECOND);
}

#[test]
fn an_exploding_round_harms_bystanders_less_with_distance_and_only_under_the_later_formulas() {
    let mut range = Range::of_0i();
    range.catalog.explosions.insert("BANG".into(), Explosion { power_g: 300.0, ..Explosion::default() });
    range.ammo("ball").effects.insert("BANG".into());
    range.wielder.skill = 10.0;
    assert_same(figures(&range, "pistol").blasts()[0].force.value(), 20.0);
    let blast_damage = |range: &Range, aside_m: f64| {
        let bystander = Actor::new("bystander", "red", Point::new(14.0, aside_m));
        let actors = [attacker(&[take("pistol")], &[aimed_shot()]), target(14.0, &[]), bystander];
        let dealt = |event: &Event| match &event.what {
            Happening::Harmed { cause: Harm::Blast, impact, .. } if impact.victim == ActorId(2) => impact.dealt,
            _ => 0,
        };
        range.events(scenario(&actors), 200).iter().map(dealt).sum::<u32>()
    };
    assert!(blast_damage(&range, 2.0) > 2 * blast_damage(&range, 6.0) && blast_damage(&range, 6.0) > 0);
    assert_eq!(blast_damage(&range, 30.0), 0);
    range.rules = RuleSet::cdda_0f();
    assert_eq!(blast_damage(&range, 2.0), 0);
}

#[test]
fn pellets_fly_apart_but_strike_as_one_at_arms_length() {
    let mut range = Range::of_0i();
    let ammo = range.ammo("ball");
    ammo.pellets = 9;
    ammo.pellet_spread = 100.0;
    ammo.pellet_damage = vec![Damage::new(DamageType::Bullet, 5.0)];
    assert_same(figures(&range, "pistol").pellet_damage().unwrap().value(), 5.0);
    let projectiles = |distance_m| {
        let recording = range.play(&[attacker(&[take("pistol")], &[aimed_shot()]), target(distance_m, &[])]);
        recording.events.iter().flat_map(flights).count()
    };
    assert_eq!((projectiles(1.0), projectiles(6.0)), (1, 9));
}

#[test]
fn the_further_off_a_shot_is_the_further_from_the_torso_it_lands() {
    let mut range = Range::of_0i();
    range.wielder.skill = 10.0;
    let on_torso = |order: Order, distance_m| {
        let impacts = range.impacts(&[attacker(&[take("rifle")], &[order]), target(distance_m, &[])], 3000);
        share(&impacts, |impact| impact.part == BodyPart::Torso)
    };
    assert!(on_torso(aimed_shot(), 2.0) > 0.95);
    assert!((0.7..0.93).contains(&on_torso(snap_shot(), 2.0)));
}

#[test]
fn each_switch_changes_its_own_rule_on_top_of_the_later_formulas() {
    let mut range = Range::of_0i();
    let game = figures(&range, "rifle");
    range.rules.game_cycling = false;
    let ours = figures(&range, "rifle");
    assert!(ours.cycle_moves.value() != game.cycle_moves.value());
    assert_same(ours.aim_moves(AimLevel::Precise).value(), game.aim_moves(AimLevel::Precise).value());
}

#[test]
fn a_weak_round_ends_a_burst_in_0h_and_only_the_next_pull_in_0i() {
    let mut range = Range::of_0i();
    range.ammo("ball").recoil = 100.0;
    range.gun("smg").faults = vec!["fault_gun_chamber_spent".into()];
    let actors = [attacker(&[take("smg")], &[fire(AimLevel::None, Volley::Burst)]), target(25.0, &[])];
    let recording = range.play(&actors);
    assert_eq!((shots(&recording.events), recording.actors[0].things[0].faults.len()), (3, 1));
    range.rules = RuleSet::cdda_0h();
    assert_eq!(shots(&range.play(&actors).events), 1);
}

#[test]
fn one_exploding_round_downs_a_target_and_not_also_his_double() {
    let mut range = Range::of_0i();
    let explosion = Explosion { power_g: 3000.0, distance_factor: 0.3, casing_g: 1.0, ..Explosion::default() };
    range.catalog.explosions.insert("BANG".into(), explosion);
    range.ammo("ball").effects.insert("BANG".into());
    range.ammo("ball").damage[0].amount = 2000.0;
    range.wielder.skill = 10.0;
    let recording = range.play(&[attacker(&[take("rifle")], &[aimed_shot()]), target(8.0, &[])]);
    assert_eq!(recording.outcome.tallies[0].kills, 1);
}
