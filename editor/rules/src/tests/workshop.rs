//! A gun that is built from parts for one test, and a field to try it on.

use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::*;

pub const TRIALS: u64 = 40;
/// The mean damage of one of its rounds.
pub const DAMAGE: f64 = 20.0;

pub fn read<T: DeserializeOwned>(value: &Value) -> T {
    serde_json::from_value(value.clone()).unwrap()
}

/// With no parts, `piece` is a plain bullet: six rounds, 30 m, 100 moves to reload, and almost no error.
/// The affixes and states are the starter set's, and nobody can be put down.
pub fn workshop(parts: Value) -> Range {
    let mut range = Range::new();
    range.wielder.skill = 10.0;
    range.wielder.perception = 20.0;
    range.wielder.hit_points = Some(100_000);
    let list = |key: &str| parts.get(key).cloned().unwrap_or(json!([]));
    let gun = Gun {
        skill: "pistol".into(),
        damage: vec![Damage::new(DamageType::Bash, DAMAGE)],
        range_m: 30.0,
        sight_dispersion: 0.0,
        reload_moves: 100.0,
        sockets: 2,
        affixes: read(&list("affixes")),
        design: parts.get("design").map(read),
        parts: Parts {
            trigger: parts.get("trigger").map(read),
            delivery: parts.get("delivery").map(read),
            payloads: read(&list("payloads")),
            reload: Some(parts.get("reload").map(read).unwrap_or_default()),
            secondary: parts.get("secondary").map(read),
            other_form: parts.get("other_form").map(read),
            device: parts.get("device").map(read),
        },
        ..Gun::default()
    };
    let piece = Item { id: "piece".into(), name: "piece".into(), gun: Some(gun), ..range.item("pistol").clone() };
    range.catalog.items.insert("piece".into(), piece.into());
    for record in serde_json::from_str::<Vec<Value>>(include_str!("../../../../content/affixes.json")).unwrap() {
        let id = read(&record["id"]);
        match record["type"].as_str() {
            Some("affix") => _ = range.catalog.affixes.insert(id, Arc::new(read(&record))),
            _ => _ = range.catalog.states.insert(id, Arc::new(read(&record))),
        }
    }
    range
}

pub fn plain() -> Range {
    workshop(json!({}))
}

pub fn wielder(orders: &[Order]) -> Actor {
    attacker(&[take("piece")], orders)
}

/// The wielder, the target at 6 m, and others of its team at these places.
pub fn stage(orders: &[Order], others: &[[f64; 2]]) -> Scenario {
    let other = |(number, [x, y]): (usize, &[f64; 2])| Actor::new(format!("other {number}"), "red", Point::new(*x, *y));
    let target = Actor::new("target", "red", Point::new(6.0, 0.0));
    scenario(&[vec![wielder(orders), target], others.iter().enumerate().map(other).collect()].concat())
}

pub fn secondary() -> Order {
    Order::Secondary(Firing::at("target"))
}

pub fn walk(x: f64, y: f64) -> Order {
    Order::Move { to: Point::new(x, y) }
}

pub fn wait(moves: u32) -> Order {
    Order::Wait { moves }
}

impl Range {
    pub fn once(&self, scenario: &Scenario) -> Recording {
        Recording::of(&self.simulate(scenario.clone()), Trial::new(1, 0))
    }

    /// The mean of something about each hit on an actor, summed over a trial.
    fn suffered(&self, scenario: &Scenario, victim: usize, read: impl Fn(&Impact) -> f64) -> f64 {
        let events = self.events(scenario.clone(), TRIALS);
        let hits =
            events.iter().flat_map(|event| event.what.impacts()).filter(|impact| impact.victim == ActorId(victim));
        hits.map(read).sum::<f64>() / TRIALS as f64
    }

    pub fn hits_on(&self, scenario: &Scenario, victim: usize) -> f64 {
        self.suffered(scenario, victim, |_| 1.0)
    }

    /// In rounds' worth of damage, before armour.
    pub fn rounds_on(&self, scenario: &Scenario, victim: usize) -> f64 {
        self.suffered(scenario, victim, |impact| impact.incoming) / DAMAGE
    }

    pub fn dealt_to(&self, scenario: &Scenario, victim: usize) -> f64 {
        self.suffered(scenario, victim, |impact| impact.dealt.into())
    }
}

/// The events of one kind.
pub fn all<'a>(recording: &'a Recording, kind: &str) -> Vec<&'a Event> {
    recording.events.iter().filter(|event| kind_of(event) == kind).collect()
}

pub fn times(recording: &Recording, kind: &str) -> Vec<u32> {
    all(recording, kind).iter().map(|event| event.moves).collect()
}

pub fn rounds_left(recording: &Recording) -> u32 {
    recording.actors[0].things[0].rounds
}
