//! Rule W4.

use super::workshop::{all, times};
use super::*;

fn holster(id: &str) -> Change {
    Change::Holster(Kit::new(id))
}

#[test]
fn a_set_is_one_two_handed_weapon_or_two_things() {
    let range = Range::new();
    assert_eq!(range.after(&[holster("pistol"), holster("buckler")]).second_set().count(), 2);
    assert!(matches!(range.try_after(&[holster("bow"), holster("pistol")]), Err(Denial::FillsASet(_))));
    assert!(matches!(range.try_after(&[holster("pistol"), holster("pistol"), holster("smg")]), Err(Denial::SetIsFull)));
    assert!(matches!(range.try_after(&[take("pistol"), Change::Swap]), Err(Denial::NoSecondSet)));
}

#[test]
fn both_sets_weigh_and_a_swap_takes_time_by_volume_and_loses_the_aim() {
    let range = Range::new();
    let swap = Order::Change(Change::Swap);
    let orders = [Order::Aim(Firing::at("target")), swap.clone(), swap];
    let recording = range.play(&[attacker(&[take("pistol"), holster("riot")], &orders), target(5.0, &[])]);
    let alone = range.play(&[attacker(&[take("pistol")], &[]), target(5.0, &[])]);
    assert_eq!(times(&recording, "Changed")[0], 50 + 200);
    assert!((50 + 400 / 20..100).contains(&times(&recording, "Changed")[1]));
    assert_same(recording.actors[0].load_g - alone.actors[0].load_g, 4000.0);
    assert_same(recording.actors[0].recoil, alone.actors[0].recoil);
}

#[test]
fn a_pair_takes_turns() {
    let pair = [take("pistol"), Change::Take(Kit { hand: Some(1), ..Kit::new("smg") })];
    let engage = Order::Engage(Firing { alternates: true, most_attacks: Some(4), ..Firing::default() });
    let range = Range::new();
    let [before, after] =
        [vec![], vec![engage]].map(|orders| range.play(&[attacker(&pair, &orders), target(20.0, &[])]));
    assert_eq!(all(&after, "Fired").len(), 4);
    assert_eq!([0, 1].map(|gun| before.actors[0].things[gun].rounds - after.actors[0].things[gun].rounds), [2, 2]);
}

#[test]
fn both_sets_are_held_to_the_rule_from_the_start() {
    let mut range = Range::new();
    range.gun("smg").design = Some(Design::default());
    let kits = |ids: &[&str]| ids.iter().map(|id| Kit::new(*id)).collect::<Vec<_>>();
    let refused = |holds: &[&str], second_set: &[&str]| {
        denials(&range.play(&[Actor { holds: kits(holds), second_set: kits(second_set), ..attacker(&[], &[]) }]))
    };
    assert_eq!(refused(&["bow", "knife"], &["pistol"]), [Denial::FillsASet(named("bow"))]);
    assert_eq!(refused(&["smg", "knife"], &[]), [Denial::FillsASet(named("smg"))]);
    assert_eq!(refused(&["rifle", "riot"], &["smg"]), []);
    assert!(range.try_after(&[holster("pistol"), take("bow"), take("knife")]).is_ok(), "only a swap is refused later");
}

#[test]
fn an_actor_takes_both_sets_from_a_loadout() {
    let mut range = Range::new();
    let sets =
        WeaponSets { holds: vec![Kit::new("bow")], second_set: vec![Kit::new("knife")], ..WeaponSets::default() };
    range.catalog.loadouts.insert("hunter".into(), sets.into());
    let recording =
        range.play(&[Actor { loadout: Some("hunter".into()), ..attacker(&[], &[Order::Change(Change::Swap)]) }]);
    assert_eq!(recording.actors[0].loadout.label().unwrap(), "knife (1H)");
}

#[test]
fn each_fire_mode_fires_its_own_rounds() {
    let mut range = Range::new();
    range.gun("smg").modes.push(FireMode { id: "AUTO".into(), shots: 6 });
    assert_eq!(range.after(&[take("smg")]).possessions()[0].gear.fire_modes(), [1, 3, 6]);
    for (burst_rounds, fired) in [(Some(3), 3), (None, 6), (Some(9), 6)] {
        let order = Order::Fire(Firing { volley: Volley::Burst, burst_rounds, ..Firing::default() });
        assert_eq!(all(&range.play(&[attacker(&[take("smg")], &[order]), target(20.0, &[])]), "Fired").len(), fired);
    }
}
