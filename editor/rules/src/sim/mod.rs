//! Scenarios played out on one timeline (rules F1 to F10).
//!
//! Each fighter always has one act under way. `timeline` completes the act that ends soonest, and
//! `orders` then picks that fighter's next one. Shots under way, hazards and devices are `agents` on
//! the same clock.

mod agents;
mod blows;
mod changes;
mod devices;
mod drop;
mod fighter;
mod flight;
mod gunplay;
mod impact;
mod line;
mod missiles;
mod movement;
mod orders;
mod payloads;
mod reloading;
mod report;
mod secondary;
mod shot;
mod stance;
mod states;
mod timeline;
mod trigger;

use std::ops::ControlFlow;
use std::sync::Arc;

pub use report::{ActorState, Object, ObjectKind, Outcome, Playback, Stacks, Tally, ThingState, Trial};

use crate::dice::Dice;
use crate::geometry::arc_threshold;
use crate::{
    Actor, Catalog, Change, Character, Event, Gear, Loadout, Order, Point, Refusal, RuleSet, Scenario, SetupError,
};
use fighter::Fighter;
use stance::Stance;
use timeline::Fight;

/// A scenario with everything looked up, ready for any number of trials on any thread.
#[derive(Clone)]
pub struct Simulation {
    rules: RuleSet,
    scenario: Scenario,
    teams: Vec<String>,
    roles: Vec<Role>,
    /// Everyone as they start.
    fighters: Vec<Fighter>,
    shield_arc: f64,
}

/// What stays the same about an actor from trial to trial.
#[derive(Clone)]
struct Role {
    team: usize,
    name_key: u64,
    setup_refusals: Vec<Refusal>,
    /// One for each order.
    lookups: Vec<Result<Lookup, Refusal>>,
}

/// What an order names, found ahead of time.
#[derive(Clone, Default)]
struct Lookup {
    target: Option<usize>,
    gear: Option<Arc<Gear>>,
}

impl Simulation {
    /// Looks up everything that a scenario names. Gear that cannot be had is reported as an event.
    ///
    /// # Errors
    /// If a character is unknown, two actors share a name, or the scenario is past a limit.
    pub fn new(catalog: &Catalog, rules: &RuleSet, scenario: &Scenario) -> Result<Self, SetupError> {
        within("actors", Scenario::MOST_ACTORS as u64, scenario.actors.len() as u64)?;
        within("duration in moves", Scenario::MOST_MOVES.into(), scenario.limit_moves.into())?;
        let (mut teams, mut roles, mut fighters) = (Vec::new(), Vec::new(), Vec::new());
        for (index, actor) in scenario.actors.iter().enumerate() {
            if scenario.actors[..index].iter().any(|other| other.name == actor.name) {
                return Err(SetupError::SameName(actor.name.clone()));
            }
            let team = teams.iter().position(|team| *team == actor.team).unwrap_or_else(|| {
                teams.push(actor.team.clone());
                teams.len() - 1
            });
            let mut loadout = Loadout::new(catalog, rules, &character_of(catalog, actor)?);
            let mut setup_refusals = loadout.outfit(catalog, &actor.holds);
            let changes = actor.second_set.iter().cloned().map(Change::Holster).chain(actor.setup.iter().cloned());
            setup_refusals.extend(changes.filter_map(|change| loadout.apply(catalog, &change).err()));
            let lookups = actor.orders.iter().map(|order| look_up(catalog, scenario, index, &loadout, order)).collect();
            roles.push(Role { team, name_key: crate::dice::name_key(&actor.name), setup_refusals, lookups });
            let dice = Dice::new(Trial::default(), 0);
            fighters.push(Fighter::new(
                Stance::new(loadout),
                rules,
                actor.at,
                first_facing(scenario, actor),
                actor.posture,
                dice,
            ));
        }
        let shield_arc = arc_threshold(rules.shield_arc_degrees);
        Ok(Self { rules: rules.clone(), scenario: scenario.clone(), teams, roles, fighters, shield_arc })
    }

    /// The scenario that this plays.
    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    /// The teams' names, in the order of their first actors.
    pub fn teams(&self) -> &[String] {
        &self.teams
    }

    /// Runs one trial, recording no events.
    pub fn run(&self, trial: Trial) -> Outcome {
        let mut fight = Fight::new(self, trial, false);
        fight.run(u32::MAX, |_| true);
        fight.outcome()
    }

    /// Runs one trial, with its events. The outcome is the same as [`Simulation::run`] gives.
    ///
    /// A long fight has millions of events. [`Simulation::watch`] keeps none of them.
    pub fn play(&self, trial: Trial) -> Playback {
        self.play_until(trial, u32::MAX)
    }

    /// Runs one trial up to and including an instant.
    pub fn play_until(&self, trial: Trial, moves: u32) -> Playback {
        let mut events = Vec::new();
        let playback = self.watch(trial, moves, |event| {
            events.push(event);
            ControlFlow::Continue(())
        });
        Playback { events, ..playback }
    }

    /// Like [`Simulation::play_until`], but hands over each event as it happens and keeps none. So a long fight takes
    /// no more memory than a short one. The fight stops once `on_event` breaks.
    pub fn watch(&self, trial: Trial, moves: u32, mut on_event: impl FnMut(Event) -> ControlFlow<()>) -> Playback {
        let mut is_stopped = false;
        let mut hand_over = |fight: &mut Fight<'_>| {
            let mut events = fight.log.iter_mut().flat_map(|log| log.events.drain(..));
            is_stopped = is_stopped || events.try_for_each(&mut on_event).is_break();
            !is_stopped
        };
        let mut fight = Fight::new(self, trial, true);
        fight.run(moves, &mut hand_over);
        hand_over(&mut fight);
        let actors = fight.fighters.iter().map(|fighter| fighter.state(&self.rules, fight.now)).collect();
        Playback { outcome: fight.outcome(), actors, objects: fight.objects(), events: Vec::new() }
    }
}

fn within(what: &'static str, limit: u64, asked: u64) -> Result<(), SetupError> {
    if asked > limit { Err(SetupError::PastLimit { what, limit, asked }) } else { Ok(()) }
}

fn character_of(catalog: &Catalog, actor: &Actor) -> Result<Character, SetupError> {
    let mut character = match &actor.character {
        Some(id) => Character::clone(catalog.characters.get(id).ok_or_else(|| SetupError::unknown("character", id))?),
        None => Character::default(),
    };
    character.strength = actor.strength.unwrap_or(character.strength);
    character.dexterity = actor.dexterity.unwrap_or(character.dexterity);
    character.perception = actor.perception.unwrap_or(character.perception);
    character.reflexes = actor.reflexes.unwrap_or(character.reflexes);
    character.skill = actor.skill.unwrap_or(character.skill);
    character.ambidextrous = actor.ambidextrous.unwrap_or(character.ambidextrous);
    character.wears.extend(actor.wears.iter().cloned());
    Ok(character)
}

fn first_facing(scenario: &Scenario, actor: &Actor) -> Point {
    let enemies = scenario.actors.iter().filter(|other| other.team != actor.team).map(|other| other.at);
    let nearest = || enemies.min_by(|a, b| actor.at.distance_m(*a).total_cmp(&actor.at.distance_m(*b)));
    actor.facing_degrees.map_or_else(|| actor.at.towards(nearest().unwrap_or(actor.at)), Point::heading)
}

fn look_up(
    catalog: &Catalog,
    scenario: &Scenario,
    own: usize,
    loadout: &Loadout,
    order: &Order,
) -> Result<Lookup, Refusal> {
    let name = match order {
        Order::Aim(firing) | Order::Fire(firing) | Order::Engage(firing) | Order::Secondary(firing) => {
            firing.target.as_ref()
        }
        Order::Strike(striking) | Order::Throw(striking) | Order::Spit(striking) => striking.target.as_ref(),
        Order::Loot { target, .. } => Some(target),
        Order::Change(change) => {
            return Ok(Lookup { target: None, gear: loadout.gear_for(catalog, change).map_err(SetupError::from)? });
        }
        _ => None,
    };
    let find = |name: &String| {
        let index = scenario.actors.iter().position(|actor| actor.name == *name);
        index.filter(|index| *index != own).ok_or_else(|| Refusal::NoSuchActor(name.clone()))
    };
    Ok(Lookup { target: name.map(find).transpose()?, gear: None })
}
