//! A fight as a replay keeps it: enough to show it again with no help from the engine.
//!
//! These types are a stored format. A new field needs `#[serde(default)]`.

use proofhouse_rules::events::{Event, Happening};
use proofhouse_rules::{
    ActorState, BodyPart, Catalog, Change, Health, Object, Outcome, Point, Posture, Simulation, Stacks, ThingState,
};
use serde::{Deserialize, Serialize};

use crate::{Recording, Snapshot};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct StoredFight {
    pub end_moves: u32,
    decided_at_moves: u32,
    winner: Option<usize>,
    is_draw: bool,
    pub events: Vec<Event>,
    /// One for the start, and for each instant that has an event.
    frames: Vec<Frame>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Frame {
    at_moves: u32,
    /// Those who have changed since the frame before, each with his place in the scenario.
    actors: Vec<(usize, StoredActor)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    objects: Vec<Object>,
}

/// An [`ActorState`] without its loadout, which follows from the events.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct StoredActor {
    things: Vec<ThingState>,
    health: Health,
    down: bool,
    /// Where he last came to rest, or was put.
    at: Point,
    facing_degrees: f64,
    posture: Posture,
    target_radius_m: f64,
    load_g: f64,
    step_moves: u32,
    states: Vec<Stacks>,
    pinned: bool,
}

impl StoredActor {
    fn of(state: ActorState, at: Point) -> Self {
        let ActorState {
            things,
            health,
            down,
            facing_degrees,
            posture,
            target_radius_m,
            load_g,
            step_moves,
            states,
            pinned,
            ..
        } = state;
        Self { things, health, down, at, facing_degrees, posture, target_radius_m, load_g, step_moves, states, pinned }
    }

    fn put_into(&self, state: &mut ActorState) {
        state.things.clone_from(&self.things);
        state.things.resize(state.loadout.possessions().len(), ThingState::default());
        state.health = self.health;
        state.down = self.down;
        state.at = self.at;
        state.facing_degrees = self.facing_degrees;
        state.posture = self.posture;
        state.target_radius_m = self.target_radius_m;
        state.load_g = self.load_g;
        state.step_moves = self.step_moves;
        state.states.clone_from(&self.states);
        state.pinned = self.pinned;
    }
}

impl StoredFight {
    pub fn of(recording: &Recording) -> Self {
        let mut instants: Vec<_> =
            std::iter::once(0).chain(recording.events.iter().map(|event| event.at_moves)).collect();
        instants.dedup();
        let mut fight = recording.start_of_fight();
        let mut latest = vec![None; fight.world().actors().count()];
        let mut frames = Vec::new();
        for at_moves in instants {
            fight.advance_to(at_moves);
            let mut actors = Vec::new();
            for (index, actor) in fight.world().actors().enumerate() {
                let stored = StoredActor::of(actor.state(), actor.at());
                if latest[index].replace(stored.clone()).as_ref() != Some(&stored) {
                    actors.push((index, stored));
                }
            }
            frames.push(Frame { at_moves, actors, objects: fight.world().objects() });
        }
        let outcome = recording.outcome();
        Self {
            end_moves: recording.end_moves(),
            decided_at_moves: outcome.moves,
            winner: outcome.winner,
            is_draw: outcome.is_draw,
            events: recording.events.clone(),
            frames,
        }
    }

    /// Whether every actor and team that it names is in a scenario.
    pub fn fits(&self, simulation: &Simulation) -> bool {
        let of_events = self
            .events
            .iter()
            .flat_map(|event| event.what.impacts().map(|impact| impact.victim.index()).chain([event.actor.index()]));
        let of_frames = self.frames.iter().flat_map(|frame| {
            frame.actors.iter().map(|(index, _)| *index).chain(frame.objects.iter().map(|object| object.owner))
        });
        of_events.chain(of_frames).all(|index| index < simulation.scenario().actors.len())
            && self.winner.is_none_or(|team| team < simulation.teams().len())
    }

    /// The tallies are not kept.
    pub fn outcome(&self) -> Outcome {
        let mut outcome = Outcome::default();
        outcome.moves = self.decided_at_moves;
        outcome.winner = self.winner;
        outcome.is_draw = self.is_draw;
        outcome
    }

    /// Takes everyone from how they started to an instant.
    pub fn at(&self, mut snapshot: Snapshot, catalog: &Catalog, moves: u32) -> Snapshot {
        for event in self.events.iter().take_while(|event| event.at_moves <= moves) {
            if let Some(change) = change_of_gear(&event.what) {
                // A change that today's rules refuse leaves him as he was.
                let _ = snapshot.actors[event.actor.index()].loadout.change(catalog, &change);
            }
        }
        let past = &self.frames[..self.frames.partition_point(|frame| frame.at_moves <= moves)];
        for (index, state) in snapshot.actors.iter_mut().enumerate() {
            let mut stored = past.iter().rev().flat_map(|frame| &frame.actors).filter(|(changed, _)| *changed == index);
            match stored.next() {
                Some((_, stored)) => stored.put_into(state),
                None => state.things.resize(state.loadout.possessions().len(), ThingState::default()),
            }
        }
        snapshot.objects = past.last().map(|frame| frame.objects.clone()).unwrap_or_default();
        for step in self
            .events
            .iter()
            .filter(|event| (event.at_moves.saturating_sub(event.moves)..event.at_moves).contains(&moves))
        {
            if let Happening::Moved { from, to, .. } = step.what {
                let share_left = f64::from(step.at_moves - moves) / f64::from(step.moves);
                snapshot.actors[step.actor.index()].at =
                    to.moved(to.bearing_degrees(from), share_left * to.distance_m(from));
            }
        }
        snapshot
    }
}

fn change_of_gear(what: &Happening) -> Option<Change> {
    match what {
        Happening::Changed { change, .. } => Some(change.clone()),
        Happening::ArmBroken { part, .. } => Some(Change::BreakArm { hand: usize::from(*part == BodyPart::ArmL) }),
        Happening::WoreOut { item, destroyed: true, .. } | Happening::Threw { item, .. } => {
            Some(Change::Drop { item: item.id.clone(), hand: None })
        }
        _ => None,
    }
}
