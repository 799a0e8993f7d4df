//! Shooting at what an enemy has deployed.

use serde_json::json;

use super::workshop::{all, wait, workshop};
use super::*;

/// `piece` deploys a turret of 30 hit points. `shooter` is another gun with these parts.
fn range_with(shooter_parts: serde_json::Value) -> Range {
    let shooter = Item { id: "shooter".into(), ..workshop(shooter_parts).item("piece").clone() };
    let mut range = workshop(
        json!({ "delivery": { "kind": "deployed" }, "device": { "kind": "turret", "reach_m": 20, "moves": 5000 } }),
    );
    range.catalog.items.insert("shooter".into(), shooter.into());
    range
}

fn owner(then: Order) -> Actor {
    Actor { orders: vec![Order::Fire(Firing::default()), then], ..target(5.0, &[take("piece")]) }
}

fn damage_to_devices(recording: &Recording) -> Vec<(u32, bool)> {
    let hit = |event: &Event| match event.what {
        Happening::DeviceHit { dealt, destroyed, .. } => Some((dealt, destroyed)),
        _ => None,
    };
    recording.events.iter().filter_map(hit).collect()
}

#[test]
fn every_delivery_can_destroy_a_device_that_it_is_aimed_at() {
    let kinds = ["ray", "pellets", "projectile", "returning", "beam", "cone", "wave", "chain", "tether"];
    let lob = json!({ "delivery": { "kind": "projectile", "lobbed": true }, "payloads": [{ "kind": "blast" }] });
    for parts in kinds.map(|kind| json!({ "delivery": { "kind": kind } })).into_iter().chain([lob]) {
        let firing = Firing { at_devices: true, aim: AimLevel::Precise, ..Firing::default() };
        let shooter = attacker(&[take("shooter")], &[wait(400), Order::Engage(firing)]);
        let recording = range_with(parts.clone()).play(&[shooter, owner(wait(1))]);
        let hits = damage_to_devices(&recording);
        assert_eq!(hits.iter().filter(|(_, destroyed)| *destroyed).count(), 1, "{parts}");
        assert!(hits.iter().map(|(dealt, _)| dealt).sum::<u32>() >= 30, "{parts}");
        let destroyed_at = all(&recording, "DeviceHit").last().unwrap().at_moves;
        assert!(
            all(&recording, "Arrived").iter().all(|shot| shot.actor == ActorId(0) || shot.at_moves <= destroyed_at)
        );
    }
}

#[test]
fn a_shot_at_its_owner_passes_a_device_by() {
    let firing = Firing { most_attacks: Some(10), ..Firing::default() };
    let shooter = attacker(&[take("shooter")], &[wait(400), Order::Engage(firing)]);
    assert_eq!(damage_to_devices(&range_with(json!({})).play(&[shooter, owner(wait(1))])), []);
}

#[test]
fn a_careful_actor_shoots_the_turret_of_an_owner_who_has_left_it() {
    let shooter = Actor {
        tactics: Tactics::Careful,
        ..attacker(&[take("shooter")], &[wait(1500), Order::Engage(Firing::default())])
    };
    let recording = range_with(json!({})).play(&[shooter, owner(Order::Move { to: Point::new(15.0, 5.0) })]);
    assert!(damage_to_devices(&recording).last().is_some_and(|(_, destroyed)| *destroyed));
}

#[test]
fn an_order_at_a_device_is_refused_if_there_is_none() {
    let order = Order::Fire(Firing { at_devices: true, ..Firing::default() });
    let recording = range_with(json!({})).play(&[attacker(&[take("shooter")], &[order]), target(5.0, &[])]);
    assert_eq!(denials(&recording), [Denial::NoDevice]);
}
