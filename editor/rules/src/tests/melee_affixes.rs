//! Rule W8.

use serde_json::{Value, json};

use super::workshop::{all, plain, read};
use super::*;

fn take_with(id: &str, affixes: &[&str]) -> Change {
    Change::Take(Kit { affixes: affixes.iter().map(|affix| (*affix).into()).collect(), ..Kit::new(id) })
}

fn range_with(affix: Value) -> Range {
    let mut range = plain();
    range.catalog.affixes.insert("own".into(), Affix { id: "own".into(), ..read(&affix) }.into());
    range
}

#[test]
fn a_melee_weapon_has_one_socket_unless_it_says_otherwise() {
    let mut range = plain();
    assert_eq!(range.after(&[take_with("sword", &["reveal"])]).possessions()[0].gear.affixes().count(), 1);
    let two = [take_with("sword", &["reveal", "echo"])];
    assert!(matches!(
        range.try_after(&two),
        Err(Denial::Kit(KitProblem::DoesNotFit { why: Misfit::SocketsTaken(1), .. }))
    ));
    range.item("sword").melee_build.sockets = 2;
    assert!(range.try_after(&two).is_ok());
}

#[test]
fn a_blow_that_lands_sets_off_its_affixes_with_a_share_of_the_listed_damage() {
    let range = range_with(json!({ "on": "hit", "effects": [{ "kind": "hit", "share": 0.5 }] }));
    let events =
        range.events(scenario(&[attacker(&[take_with("sword", &["own"])], &[strike(None)]), target(1.0, &[])]), 300);
    let landed = events.iter().filter(|event| matches!(event.what, Happening::Struck { impact: Some(_), .. })).count();
    let extra: Vec<_> = events.iter().filter(|event| kind_of(event) == "Harmed").flat_map(impacts).collect();
    assert!(landed < 300 && extra.len() == landed);
    assert!(extra.iter().all(|hit| (12.0..=18.0).contains(&hit.incoming)));
}

#[test]
fn a_blow_is_echoed_boosted_and_paced() {
    let twice = |affix: Value| {
        let actors = [
            attacker(&[take_with("knife", &["own"])], &[strike(None), strike(None), Order::FollowThrough]),
            target(1.0, &[]),
        ];
        let mut range = range_with(affix);
        range.wielder.dodge = Some(-20.0);
        range.play(&actors)
    };
    let usual = twice(json!({ "on": "reload", "effects": [] }));
    assert_eq!(
        all(&twice(json!({ "on": "fire", "effects": [{ "kind": "repeat", "moves": 20 }] })), "Arrived").len(),
        2
    );
    let boosted = twice(json!({ "on": "fire", "effects": [{ "kind": "boost", "share": 2 }] }));
    let first_hit = |recording: &Recording| recording.events.iter().flat_map(impacts).next().unwrap().incoming;
    assert_near(first_hit(&boosted), 2.0 * first_hit(&usual), 1e-9);
    let paced = twice(json!({ "on": "fire", "effects": [{ "kind": "pace", "share": 2 }] }));
    assert_eq!(all(&paced, "Struck")[1].moves, 2 * all(&usual, "Struck")[1].moves);
}

#[test]
fn a_shield_that_meets_a_hit_answers_an_attacker_who_is_within_reach() {
    let range = range_with(json!({ "on": "block", "effects": [{ "kind": "knockback" }] }));
    for (weapon, order, distance_m, is_shoved) in
        [("sword", strike(None), 1.0, true), ("pistol", aimed_shot(), 3.0, false)]
    {
        let actors = [attacker(&[take(weapon)], &[order]), target(distance_m, &[take_with("riot", &["own"])])];
        let events = range.events(scenario(&actors), 50);
        let count = |kind: &str| events.iter().filter(|event| kind_of(event) == kind).count();
        assert_eq!(count("SetOff"), events.iter().flat_map(impacts).filter(|impact| impact.met_by.is_some()).count());
        assert!(count("SetOff") > 5);
        assert_eq!(count("Shoved"), if is_shoved { count("SetOff") } else { 0 });
    }
}

#[test]
fn a_melee_weapon_with_a_design_drops_and_may_fill_a_set() {
    let mut range = plain();
    range.item("sword").melee_build.design = Some(Design::default());
    assert_eq!(range.catalog.roll_drop(Trial::default()).unwrap().item, "sword");
    let holsters = ["sword", "knife"].map(|id| Change::Holster(Kit::new(id)));
    assert_eq!(range.try_after(&holsters).unwrap_err(), Denial::FillsASet(named("sword")));
}
