//! Rules A8 and F15: faults that make an item worse, how they arise, and wear.

use serde_json::{Value, json};

use super::workshop::{all, plain, read, times};
use super::*;

/// With a fault `bent` that does this, and takes 100 moves to mend, or 200 in one hand.
fn range_with(degradation: Value) -> Range {
    let mut range = plain();
    let bent = Fault {
        id: "bent".into(),
        name: "bent".into(),
        mend_on_fire: false,
        skill_speedup: false,
        degradation: Some(read(&degradation)),
        ..range.fault("jam").clone()
    };
    range.catalog.faults.insert("bent".into(), bent.into());
    range
}

fn take_bent(id: &str) -> Change {
    Change::Take(Kit { faults: vec!["bent".into()], ..Kit::new(id) })
}

fn give_source(range: &mut Range, item: &str, arises: FaultCause, chance: f64) {
    range.item(item).fault_sources = vec![FaultSource { fault: "bent".into(), arises, chance }];
}

fn count_bent(events: &[Event]) -> usize {
    events.iter().filter(|event| matches!(&event.what, Happening::Faulted { fault, .. } if fault.id == "bent")).count()
}

#[test]
fn a_fault_scales_a_guns_figures_and_lets_it_fire() {
    let range = range_with(json!({ "dispersion": 2, "recoil": 1.5, "damage": 0.5, "action_time": 3 }));
    let [sound, bent] = [take("rifle"), take_bent("rifle")].map(|change| range.after(&[change]).gun_figures().unwrap());
    assert_same(bent.widest_error(AimLevel::Careful).value(), 2.0 * sound.widest_error(AimLevel::Careful).value());
    assert_same(bent.kick.value(), 1.5 * sound.kick.value());
    assert_same(bent.damage.value(), 15.0);
    for time in [
        |gun: &Shooting| gun.pull_moves.value(),
        |gun: &Shooting| gun.cycle_moves.value(),
        |gun: &Shooting| gun.reload_moves.value(),
    ] {
        assert_same(time(&bent), 3.0 * time(&sound));
    }
    let hits = range.impacts(&[attacker(&[take_bent("rifle")], &[aimed_shot()]), target(1.0, &[])], 50);
    assert!(hits.len() == 50 && hits.iter().all(|hit| (12.0..=18.0).contains(&hit.incoming)));
}

#[test]
fn a_fault_scales_the_chance_to_misfire() {
    let mut range = range_with(json!({ "misfire": 16 }));
    range.item("pistol").flags.clear();
    range.gun("pistol").durability = 4;
    let events = range.events(scenario(&[attacker(&[take_bent("pistol")], &[snap_shot()]), target(5.0, &[])]), 2000);
    assert_near(share(&events, |event| kind_of(event) == "Misfired"), 16.0 / 96.0, 0.03);
}

#[test]
fn a_chipped_edge_cuts_less_and_a_split_rim_absorbs_less() {
    let range = range_with(json!({ "damage": 0.5, "action_time": 2, "protection": 0.5 }));
    let [sound, bent] =
        [take("sword"), take_bent("sword")].map(|change| range.after(&[change]).melee_figures(None).unwrap());
    assert_same(bent.mean_damage(DamageType::Cut).value(), sound.mean_damage(DamageType::Cut).value() / 2.0);
    assert_near(bent.moves.value(), 2.0 * sound.moves.value(), 1.0);
    for (shield, absorbed) in [(take("riot"), 2.0), (take_bent("riot"), 1.0)] {
        let hits = range.impacts(&[attacker(&[take("pistol")], &[aimed_shot()]), target(2.0, &[shield])], 20);
        assert_near(hits.iter().find_map(|hit| hit.absorbed.first()).unwrap().points, absorbed, 1e-9);
    }
}

#[test]
fn mending_restores_what_is_in_the_active_slot_and_then_the_shield() {
    let range = range_with(json!({ "damage": 0.5 }));
    let two_handed = range.play(&[attacker(&[take_bent("sword")], &[Order::Mend, Order::Mend])]);
    assert_eq!(times(&two_handed, "Mended"), [100]);
    assert_eq!(denials(&two_handed), [Denial::NothingToMend(named("sword"))]);
    let cut = |loadout: &Loadout| loadout.melee_figures(None).unwrap().mean_damage(DamageType::Cut).value();
    assert_same(cut(&two_handed.actors[0].loadout), cut(&range.holding("sword", AUTO)));
    let both = range.play(&[attacker(&[take_bent("sword"), take_bent("riot")], &[Order::Mend, Order::Mend])]);
    assert_eq!(times(&both, "Mended"), [200, 200]);
    assert!(both.actors[0].things.iter().all(|thing| thing.faults.is_empty()));
}

#[test]
fn each_cause_gives_its_fault_as_often_as_its_chance_says() {
    let pistol = |dirt| Change::Take(Kit { dirt, ..Kit::new("pistol") });
    let cases = [
        (FaultCause::Cycling, "rifle", take("rifle"), 0.4),
        (FaultCause::Cycling, "pistol", take("pistol"), 0.0),
        (FaultCause::Fouling, "pistol", pistol(5000), 0.2),
        (FaultCause::Wear, "pistol", take("pistol"), 0.0),
        // One pull in six malfunctions.
        (FaultCause::Jamming, "smg", take("smg"), 0.4 / 6.0),
    ];
    for (cause, item, change, expected) in cases {
        let mut range = range_with(json!({ "dispersion": 2 }));
        range.item("smg").flags.clear();
        give_source(&mut range, item, cause, 0.4);
        let events = range.events(scenario(&[attacker(&[change], &[snap_shot()]), target(5.0, &[])]), 2000);
        assert_near(count_bent(&events) as f64 / 2000.0, expected, 0.03);
    }
}

#[test]
fn a_fault_that_stops_a_gun_at_every_failure_to_cycle_is_its_cycle_fault() {
    let mut range = Range::new();
    range.gun("rifle").cycle_fault = None;
    range.item("rifle").fault_sources =
        vec![FaultSource { fault: "bolt".into(), arises: FaultCause::Cycling, chance: 1.0 }];
    let recording = range.play(&[attacker(&[take("rifle")], &[snap_shot()]), target(5.0, &[])]);
    assert_eq!(recording.actors[0].things[0].fault_ids, ["bolt"]);
}

#[test]
fn a_weapon_wears_by_striking_and_by_parrying_only_where_the_rule_set_says_so() {
    let mut range = range_with(json!({ "damage": 0.5 }));
    give_source(&mut range, "sword", FaultCause::Wear, 1.0);
    let duel = scenario(&[attacker(&[take("sword")], &[strike(None)]), target(1.0, &[take("sword")])]);
    assert!(range.events(duel.clone(), 500).iter().all(|event| kind_of(event) != "WoreOut"));
    range.rules.weapon_wear = true;
    // (8/2 + 10 + 64/8) × 2, since it has no material.
    let hits_per_level = range.holding("sword", AUTO).melee_figures(None).unwrap().hits_per_wear_level.unwrap().value();
    assert_same(hits_per_level, 44.0);
    let events = range.events(duel, 8000);
    let hits = events.iter().flat_map(impacts).count() as f64;
    for actor in [ActorId(0), ActorId(1)] {
        let levels = events.iter().filter(|event| event.actor == actor && kind_of(event) == "WoreOut").count();
        assert_near(levels as f64 / hits, 1.0 / 44.0, 0.008);
    }
    assert_eq!(count_bent(&events), events.iter().filter(|event| kind_of(event) == "WoreOut").count());
}

#[test]
fn flags_and_the_toughest_material_set_how_fast_a_weapon_wears() {
    let mut range = Range::new();
    range.rules.weapon_wear = true;
    range.item("sword").materials = vec![("steel".into(), 1.0), ("wood".into(), 1.0)];
    for (material, chip_resistance) in [("steel", 20.0), ("wood", 5.0)] {
        Arc::make_mut(range.catalog.materials.get_mut(material).unwrap()).chip_resistance = Some(chip_resistance);
    }
    for (flag, hits) in
        [("", Some(240.0)), ("DURABLE_MELEE", Some(960.0)), ("FRAGILE_MELEE", Some(40.0)), ("UNBREAKABLE_MELEE", None)]
    {
        range.item("sword").flags = [flag.to_owned()].into();
        let melee = range.holding("sword", AUTO).melee_figures(None).unwrap();
        assert_eq!(melee.hits_per_wear_level.map(|hits| hits.value()), hits, "{flag}");
    }
}

#[test]
fn a_shield_wears_out_by_what_it_meets_where_the_rule_set_says_so() {
    let mut range = plain();
    let beating = Scenario {
        limit_moves: 100_000,
        ..scenario(&[attacker(&[take("knife")], &[Order::Engage(Firing::default())]), target(1.0, &[take("riot")])])
    };
    range.item("knife").melee_damage = vec![Damage::new(DamageType::Bash, 1.0)];
    assert!(all(&range.once(&beating), "WoreOut").is_empty());
    range.rules.shield_wear = true;
    assert_eq!(all(&range.once(&beating), "WoreOut").len(), 5);
}
