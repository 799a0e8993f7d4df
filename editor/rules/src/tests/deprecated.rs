//! The interface of earlier releases, with its exact words and JSON.

#![allow(deprecated, reason = "it is what these tests are of")]

use std::ops::ControlFlow;

use serde_json::{Value, json};

use super::workshop::{stage, workshop};
use super::*;

fn played(range: &Range, scenario: Scenario) -> Playback {
    range.simulate(scenario).play(Trial::new(1, 0))
}

fn events_json(playback: &Playback) -> Vec<Value> {
    playback.events.iter().map(|event| serde_json::to_value(event).unwrap()).collect()
}

fn refusals(playback: &Playback) -> Vec<String> {
    let events = events_json(playback);
    events.iter().filter_map(|event| event["why"].as_str()).map(String::from).collect()
}

#[test]
fn a_change_is_refused_in_words() {
    let mut range = Range::new();
    range.item("knife").name = "boot knife".into();
    range.item("net").armor.as_mut().unwrap().hangs_front = true;
    range.item("left glove").armor.as_mut().unwrap().layer = Layer::Strapped;
    let refusal = |first, second| range.after(&[first]).apply(&range.catalog, &second).unwrap_err().to_string();
    let into_the_first_hand = Change::Take(Kit { hand: Some(0), ..Kit::new("torch") });
    let on_back = |id| take_in(id, ShieldMode::OnBack);
    assert_eq!(refusal(take("knife"), into_the_first_hand), "That hand holds the boot knife");
    assert_eq!(refusal(take("knife"), on_back("riot")), "The riot cannot be on the back: it has no guige");
    assert_eq!(refusal(wear("backpack"), on_back("kite")), "The kite and the backpack both need to hang on the back");
    assert_eq!(refusal(wear("net"), take("kite")), "The kite and the net both need to hang on the front");
    assert_eq!(
        refusal(wear("left glove"), take("riot")),
        "The riot and the left glove both need the strapped layer of the left arm"
    );
}

#[test]
fn figures_carry_their_refusal_in_words() {
    let mut range = Range::new();
    range.wielder.techniques.push("cleave".into());
    range.item("maul").weight_g = 4900.0;
    let refusal = |loadout: Loadout, technique| loadout.melee(technique).unwrap().refusal.unwrap().to_string();
    let too_heavy = "The maul weighs 4.9 kg, and one hand can hold 4.8 kg at this strength";
    assert_eq!(refusal(range.holding("maul", ONE), None), too_heavy);
    assert_eq!(refusal(range.holding("sword", ONE), Some("cleave")), "cleave needs two hands");
    assert_eq!(refusal(range.holding("maul", TWO), Some("cleave")), "cleave needs a weapon of the category SWORDS");
    let targe_beside_sword = range.after(&[take("sword"), take("targe"), Change::SelectSlot { hand: 1 }]);
    assert_eq!(refusal(targe_beside_sword, Some("bash")), "That hand is part of a two-handed grip");
    assert_eq!(range.holding("maul", ONE).throwing().unwrap().refusal.unwrap().to_string(), too_heavy);
    assert_eq!(range.holding("bow", ONE).shooting().unwrap().refusal, Some(Refusal::FiresWithTwoHands("bow".into())));
}

#[test]
fn each_wrapper_answers_as_its_successor_does() {
    let range = Range::new();
    let mut loadout = range.after(&[]);
    assert_eq!(loadout.melee(None).unwrap_err(), Refusal::EmptyHand);
    assert_eq!(loadout.throwing().unwrap_err(), Refusal::EmptyHand);
    assert_eq!(loadout.outfit(&range.catalog, &["knife", "kite", "torch"].map(Kit::new)), [Refusal::NoFreeHand]);
    assert_eq!(loadout.shooting().unwrap_err(), Refusal::NotAGun("knife".into()));
    let sling = Change::ShieldMode { item: "kite".into(), mode: ShieldMode::OnBack };
    assert_eq!(loadout.apply(&range.catalog, &sling), Ok(100));
    assert_eq!(ShieldMode::OnBack.suits(&range.catalog.items["knife"]), Err(Refusal::NotAShield("knife".into())));
    let mending = range.catalog.faults["bolt"].mend_moves(&range.rules, &range.wielder, Grip::OneHand, None);
    assert_eq!(mending.unwrap().value(), 300.0);
    let assembled = |id| Gear::assemble(&range.catalog, &range.rules, &Kit::new(id));
    assert_eq!(assembled("rifle").unwrap().capacity(), 5);
    assert_eq!(assembled("ghost").unwrap_err().to_string(), "There is no item with the id ghost");
}

#[test]
fn an_impossible_order_is_refused_in_words() {
    let mut range = Range::new();
    range.fault("bolt").methods[0].skills[0].1 = 3.0;
    let orders = [Order::Reload, Order::Fire(Firing::at("nobody")), strike(None), snap_shot(), snap_shot()];
    let playback = played(&range, scenario(&[attacker(&[take("rifle")], &orders), target(25.0, &[])]));
    let expected = [
        "The rifle is already full",
        "Nobody else is called nobody",
        "The target is 25.0 m away, past the reach of 1.5 m",
        "Mending “bolt” needs rifle 3",
    ];
    assert_eq!(refusals(&playback), expected);
}

#[test]
fn a_refusal_names_the_actor_of_a_denial() {
    let refusal = Refusal::from_denial(&Denial::AlreadyDown(ActorId(1)), |id| ["Ann", "Bob"][id.index()].into());
    assert_eq!(refusal.to_string(), "Bob is already down");
}

#[test]
fn events_keep_their_json() {
    let crouch = Order::Posture { posture: Posture::Crouched };
    let orders = [crouch, Order::Reload, Order::Change(Change::Grip { grip: TWO }), snap_shot(), Order::Mend];
    let events =
        events_json(&played(&Range::new(), scenario(&[attacker(&[take("rifle")], &orders), target(25.0, &[])])));
    let expected_start = [
        json!({ "at_moves": 0, "moves": 0, "actor": 0, "event": "changed", "summary": "Now crouched" }),
        json!({ "at_moves": 0, "moves": 0, "actor": 0, "event": "refused", "order": 1, "why": "The rifle is already full" }),
    ];
    assert_eq!(events[..2], expected_start);
    assert_eq!(events[2]["summary"], "Changed grip; wielding the rifle (2H)");
    let kinds: Vec<_> = events[3..].iter().map(|event| &event["event"]).collect();
    assert_eq!(kinds, ["fired", "faulted", "mended"]);
    assert_eq!(events[3]["target"], 1);
    assert_eq!(events[4]["fault"], "bolt");
    let roll_names: Vec<_> = events[3]["rolls"].as_array().unwrap().iter().map(|roll| &roll["name"]).collect();
    assert!(roll_names.contains(&&json!("error in arcminutes")), "{roll_names:?}");
    assert!(roll_names.contains(&&json!("damage factor")), "{roll_names:?}");
}

#[test]
fn events_of_parts_and_affixes_keep_their_names() {
    let range = workshop(json!({ "trigger": { "kind": "charge" }, "affixes": ["echo", "reveal"] }));
    let events = events_json(&played(&range, stage(&[aimed_shot(), Order::Reload], &[])));
    for kind in ["aimed", "wound_up", "set_off", "built_up", "arrived", "reloaded"] {
        assert!(events.iter().any(|event| event["event"] == kind), "no {kind} in {events:?}");
    }
    assert_eq!(events.iter().find(|event| event["event"] == "arrived").unwrap()["what"], "echo");
}

#[test]
fn a_playback_is_the_same_trial_and_can_stop_early() {
    let actors = [attacker(&[take("pistol")], &[snap_shot(), snap_shot(), snap_shot()]), target(25.0, &[])];
    let simulation = Range::new().simulate(scenario(&actors));
    let trial = Trial::new(1, 0);
    let whole = simulation.play(trial);
    assert_eq!(whole.outcome, simulation.run(trial));
    assert_eq!(whole.actors[0].things[0].rounds, 7);
    assert_eq!(simulation.play_until(trial, 160).events, whole.events[..2]);
    let stopped = simulation.watch(trial, u32::MAX, |_| ControlFlow::Break(()));
    assert_eq!(stopped.outcome.tallies[0].shots, 1);
    assert!(stopped.events.is_empty());
}
