//! A loadout's denials and ids, and how it is saved.

use super::*;
use crate::loadout::SavedLoadout;

#[test]
fn a_denial_gives_the_id_and_the_name_of_what_it_is_about() {
    let mut range = Range::new();
    range.item("knife").name = "boot knife".into();
    let mut loadout = range.after(&[take("knife")]);
    let knife = Named::new("knife", "boot knife");
    assert_eq!(loadout.gun_figures().unwrap_err(), Denial::NotAGun(knife.clone()));

    let into_the_same_hand = Change::Take(Kit { hand: Some(0), ..Kit::new("torch") });
    let denial = loadout.change(&range.catalog, &into_the_same_hand).unwrap_err();
    assert_eq!(denial, Denial::HandUnavailable(HandProblem::Holds(knife)));

    let denials = loadout.equip(&range.catalog, &[Kit::new("ghost")]);
    assert_eq!(denials, [Denial::Kit(KitProblem::UnknownItem("ghost".into()))]);
}

#[test]
fn twins_have_ids_of_their_own() {
    let range = Range::new();
    let mut loadout = range.after(&[take("pistol"), take("pistol")]);
    let first_id = loadout.active_item().unwrap();
    loadout.change(&range.catalog, &Change::NextSlot).unwrap();
    let second_id = loadout.active_item().unwrap();
    assert_eq!(loadout.possession(first_id).unwrap().whereabouts, Whereabouts::Hand(0));
    assert_eq!(loadout.possession(second_id).unwrap().whereabouts, Whereabouts::Hand(1));
    assert!(loadout.possession(ItemId(2)).is_none());
}

#[test]
fn a_restored_loadout_is_the_one_that_was_saved() {
    let range = Range::new();
    let rifle = Kit { spare_rounds: Some(7), ..Kit::new("rifle") };
    let loadout = range.after(&[
        take("knife"),
        Change::Drop { item: "knife".into(), hand: None },
        Change::Take(rifle),
        Change::Grip { grip: GripChoice::OneHand },
        Change::Holster(Kit::new("pistol")),
        Change::BreakArm { hand: 0 },
    ]);
    let json = serde_json::to_string(&loadout.to_saved()).unwrap();
    let saved: SavedLoadout = serde_json::from_str(&json).unwrap();
    let restored = saved.restore(&range.catalog, &range.rules).unwrap();
    assert_eq!(format!("{restored:?}"), format!("{loadout:?}"));

    let problem = saved.restore(&Catalog::default(), &range.rules).unwrap_err();
    assert_eq!(problem, KitProblem::UnknownItem("knife".into()));
}
