//! A test for each numbered rule of `docs/rules.md`, with values worked out from its text.

mod actions;
mod affixes;
mod armoury;
mod bodies;
mod bundles;
mod careful;
mod crowds;
mod degrading;
mod deprecated;
mod endings;
mod field;
mod frequencies;
mod grips;
mod hands;
mod later_armor;
mod later_guns;
mod loadouts;
mod melee_affixes;
mod monsters;
mod parts;
mod properties;
mod random_fights;
mod saves;
mod sets;
mod shields;
mod shots_at_devices;
mod workshop;
mod world;

use std::sync::Arc;

use crate::events::{Event, Flight, Happening, Impact, Landing, RollKind};
use crate::*;

/// A trial's events, and how everything stood where it stopped.
struct Recording {
    outcome: Outcome,
    events: Vec<Event>,
    actors: Vec<ActorState>,
    objects: Vec<Object>,
}

impl Recording {
    fn of(simulation: &Simulation, trial: Trial) -> Self {
        let mut fight = simulation.start(trial);
        fight.advance();
        let events = fight.world_mut().take_events();
        let world = fight.world();
        let actors = world.actors().map(ActorView::state).collect();
        Self { outcome: world.outcome(), events, actors, objects: world.objects() }
    }
}

/// The test armoury under the standard rules, with a character to change at will.
struct Range {
    catalog: Catalog,
    rules: RuleSet,
    wielder: Character,
}

impl Range {
    fn new() -> Self {
        Self { catalog: armoury::catalog(), rules: RuleSet::standard(), wielder: Character::default() }
    }

    fn of_0i() -> Self {
        Self { rules: RuleSet::cdda_0i(), ..Self::new() }
    }

    fn ammo(&mut self, id: &str) -> &mut Ammo {
        self.item(id).ammo.as_mut().unwrap()
    }

    fn item(&mut self, id: &str) -> &mut Item {
        Arc::make_mut(self.catalog.items.get_mut(id).unwrap())
    }

    fn gun(&mut self, id: &str) -> &mut Gun {
        self.item(id).gun.as_mut().unwrap()
    }

    fn fault(&mut self, id: &str) -> &mut Fault {
        Arc::make_mut(self.catalog.faults.get_mut(id).unwrap())
    }

    fn try_after(&self, changes: &[Change]) -> Result<Loadout, Denial> {
        let mut loadout = Loadout::new(&self.catalog, &self.rules, &self.wielder);
        for change in changes {
            loadout.change(&self.catalog, change)?;
        }
        Ok(loadout)
    }

    fn after(&self, changes: &[Change]) -> Loadout {
        self.try_after(changes).unwrap()
    }

    fn holding(&self, id: &str, grip: GripChoice) -> Loadout {
        self.after(&[take(id), Change::Grip { grip }])
    }

    /// Actors with no character of their own are the wielder.
    fn simulate(&self, mut scenario: Scenario) -> Simulation {
        let mut catalog = self.catalog.clone();
        catalog.characters.insert("wielder".into(), self.wielder.clone().into());
        for actor in &mut scenario.actors {
            actor.character.get_or_insert("wielder".into());
        }
        Simulation::new(&catalog, &self.rules, &scenario).unwrap()
    }

    fn play(&self, actors: &[Actor]) -> Recording {
        Recording::of(&self.simulate(scenario(actors)), Trial::new(1, 0))
    }

    /// Every event of many trials.
    fn events(&self, scenario: Scenario, trials: u64) -> Vec<Event> {
        let simulation = self.simulate(scenario);
        (0..trials).flat_map(|number| Recording::of(&simulation, Trial::new(1, number)).events).collect()
    }

    /// Every hit of many trials.
    fn impacts(&self, actors: &[Actor], trials: u64) -> Vec<Impact> {
        self.events(scenario(actors), trials).iter().flat_map(impacts).collect()
    }
}

const ONE: GripChoice = GripChoice::OneHand;
const TWO: GripChoice = GripChoice::TwoHands;
const AUTO: GripChoice = GripChoice::Auto;

/// A definition of the armoury, whose name is its id.
fn named(id: &str) -> Named {
    Named::new(id, id)
}

fn take(id: &str) -> Change {
    Change::Take(Kit::new(id))
}

fn take_in(id: &str, mode: ShieldMode) -> Change {
    Change::Take(Kit { mode: Some(mode), ..Kit::new(id) })
}

fn wear(id: &str) -> Change {
    Change::Wear { item: id.into() }
}

fn scenario(actors: &[Actor]) -> Scenario {
    Scenario { actors: actors.to_vec(), ..Scenario::default() }
}

fn attacker(setup: &[Change], orders: &[Order]) -> Actor {
    Actor { setup: setup.to_vec(), orders: orders.to_vec(), ..Actor::new("attacker", "blue", Point::default()) }
}

/// It faces the attacker, and is replaced when it falls.
fn target(distance_m: f64, setup: &[Change]) -> Actor {
    Actor {
        setup: setup.to_vec(),
        replaced_when_down: true,
        ..Actor::new("target", "red", Point::new(distance_m, 0.0))
    }
}

fn fire(aim: AimLevel, volley: Volley) -> Order {
    Order::Fire(Firing { aim, volley, ..Firing::at("target") })
}

fn snap_shot() -> Order {
    fire(AimLevel::None, Volley::Single)
}

fn aimed_shot() -> Order {
    fire(AimLevel::Precise, Volley::Single)
}

fn strike(technique: Option<&str>) -> Order {
    Order::Strike(Striking { target: None, technique: technique.map(Into::into) })
}

fn flights(event: &Event) -> Vec<Flight> {
    event.what.flights().to_vec()
}

fn impacts(event: &Event) -> Vec<Impact> {
    event.what.impacts().cloned().collect()
}

/// The name of an event's variant of `Happening`.
fn kind_of(event: &Event) -> String {
    format!("{:?}", event.what).chars().take_while(char::is_ascii_alphabetic).collect()
}

/// The first actor's events, each as its kind and the moves that it took.
fn story(recording: &Recording) -> Vec<(String, u32)> {
    recording
        .events
        .iter()
        .filter(|event| event.actor == ActorId(0))
        .map(|event| (kind_of(event), event.moves))
        .collect()
}

#[track_caller]
fn assert_story(recording: &Recording, expected: &[(&str, u32)]) {
    assert_eq!(story(recording).iter().map(|(kind, moves)| (kind.as_str(), *moves)).collect::<Vec<_>>(), expected);
}

fn denials(recording: &Recording) -> Vec<Denial> {
    recording
        .events
        .iter()
        .filter_map(|event| if let Happening::Denied { why, .. } = &event.what { Some(why.clone()) } else { None })
        .collect()
}

fn share<T>(all: &[T], test: impl Fn(&T) -> bool) -> f64 {
    assert!(all.len() >= 200, "only {} samples", all.len());
    all.iter().filter(|sample| test(sample)).count() as f64 / all.len() as f64
}

#[track_caller]
fn assert_near(got: f64, expected: f64, tolerance: f64) {
    assert!((got - expected).abs() <= tolerance, "{got} is not within {tolerance} of {expected}");
}

#[track_caller]
fn assert_same(got: f64, expected: f64) {
    assert_near(got, expected, 1e-9);
}
