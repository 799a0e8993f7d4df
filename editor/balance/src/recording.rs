//! A fight's events, with enough of its states to show any instant quickly.

use std::ops::ControlFlow;
use std::sync::Arc;

use proofhouse_rules::events::{Event, Happening};
use proofhouse_rules::{ActorState, Fight, Object, Outcome, Pause, Simulation, Trial, World};
use thiserror::Error;

use crate::replay::StoredFight;
use crate::seconds;

/// Each flight of a shot or pellet counts as one more, since it takes as much memory.
pub const MOST_RECORDED_EVENTS: usize = 100_000;
/// An actor who is replaced when down can be refused the same order without end.
const MOST_LISTED_REFUSALS: usize = 1000;
/// Showing an instant replays at most so many steps, in any fight short enough to need no more checkpoints.
const FIRST_STEPS_PER_CHECKPOINT: u64 = 256;
/// With more, every second one is dropped, so that they stay evenly spread in bounded memory.
const MOST_CHECKPOINTS: usize = 256;

#[derive(Debug, Error)]
#[error(
    "The fight passes the limit of {MOST_RECORDED_EVENTS} recorded events after {}. Give the scenario a shorter \
     `limit_moves`, or fewer actors",
    seconds(*at_moves)
)]
pub struct TooManyEvents {
    at_moves: u32,
}

/// Everyone and everything at one instant.
#[derive(Clone, Debug)]
pub struct Snapshot {
    pub actors: Vec<ActorState>,
    pub objects: Vec<Object>,
}

impl Snapshot {
    pub fn of(world: &World) -> Self {
        Self { actors: world.actors().map(|actor| actor.state()).collect(), objects: world.objects() }
    }
}

/// A fight from its start to where it has got to.
#[derive(Clone)]
pub struct Recording {
    pub events: Vec<Event>,
    /// The fight at the end of the events.
    fight: Fight,
    /// In the order of time. The first is the start.
    checkpoints: Vec<Checkpoint>,
    event_weight: usize,
    steps: u64,
    steps_per_checkpoint: u64,
    /// Present if this is shown in place of the fight, which the engine no longer plays in the same way.
    stored: Option<Arc<StoredFight>>,
}

/// The fight at one moment, from which it goes on by itself as far as the next checkpoint.
#[derive(Clone)]
struct Checkpoint {
    fight: Fight,
    /// The first instant that may be shown from it.
    from_moves: u32,
    event_count: usize,
    steps: u64,
    /// Whether something was done to the fight here from outside, so that no earlier checkpoint can stand in.
    is_needed: bool,
}

/// One trial with all of its events.
pub fn record(simulation: &Simulation, trial: Trial) -> Result<Recording, TooManyEvents> {
    let (recording, cut_short) = record_to_limit(simulation, trial);
    cut_short.map_or(Ok(recording), Err)
}

/// As much of a trial as may be recorded, and why that is not all of it.
pub(crate) fn record_to_limit(simulation: &Simulation, trial: Trial) -> (Recording, Option<TooManyEvents>) {
    let mut recording = Recording::start(simulation.start(trial));
    let cut_short = recording.run(u32::MAX).err();
    (recording, cut_short)
}

/// The same, only until the first actor has carried out his orders. The others in a lane may go on for ever.
pub fn record_practice(simulation: &Simulation, trial: Trial) -> Result<Recording, TooManyEvents> {
    let mut recording = Recording::start(simulation.start(trial));
    recording.run_while(u32::MAX, |world| world.actors().next().is_some_and(|wielder| !wielder.is_idle()))?;
    Ok(recording)
}

/// All the events of a trial that is known to be short, such as one in a lane.
pub fn events_of(simulation: &Simulation, trial: Trial) -> Vec<Event> {
    let mut fight = simulation.start(trial);
    fight.advance();
    fight.world_mut().take_events()
}

/// Hands over each event of a trial and keeps none, so that a long fight takes no more memory than a short one.
pub fn watch(simulation: &Simulation, trial: Trial, mut on_event: impl FnMut(Event) -> ControlFlow<()>) {
    let mut fight = simulation.start(trial);
    loop {
        let has_ended = fight.step(u32::MAX).is_some();
        let flow = fight.world_mut().take_events().into_iter().try_for_each(&mut on_event);
        if has_ended || flow.is_break() {
            return;
        }
    }
}

/// The first orders that are refused in a trial, however long it is.
pub fn refusals(simulation: &Simulation, trial: Trial) -> Vec<Event> {
    let mut refusals = Vec::new();
    watch(simulation, trial, |event| {
        if matches!(event.what, Happening::Denied { .. }) {
            refusals.push(event);
        }
        if refusals.len() < MOST_LISTED_REFUSALS { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    refusals
}

impl Recording {
    fn start(fight: Fight) -> Self {
        let mut recording = Self {
            events: Vec::new(),
            fight,
            checkpoints: Vec::new(),
            event_weight: 0,
            steps: 0,
            steps_per_checkpoint: FIRST_STEPS_PER_CHECKPOINT,
            stored: None,
        };
        recording.note_change(0);
        recording
    }

    pub fn world(&self) -> &World {
        self.fight.world()
    }

    pub fn outcome(&self) -> Outcome {
        self.stored.as_ref().map_or_else(|| self.world().outcome(), |stored| stored.outcome())
    }

    pub fn end_moves(&self) -> u32 {
        self.stored.as_ref().map_or(self.world().now_moves(), |stored| stored.end_moves)
    }

    /// How things stand after everything that happens at an instant. It costs the same early and late.
    pub fn at(&self, moves: u32) -> Snapshot {
        if let Some(stored) = &self.stored {
            let start = self.checkpoints[0].fight.world();
            return stored.at(Snapshot::of(start), start.catalog(), moves);
        }
        if moves >= self.end_moves() {
            return Snapshot::of(self.world());
        }
        let mut fight = self.checkpoints[self.checkpoint_for(moves)].fight.clone();
        fight.world_mut().record_events(false);
        fight.advance_to(moves);
        Snapshot::of(fight.world())
    }

    pub(crate) fn show_instead(&mut self, stored: Arc<StoredFight>) {
        self.events.clone_from(&stored.events);
        self.stored = Some(stored);
    }

    /// The fight at move 0, recording no events.
    pub(crate) fn start_of_fight(&self) -> Fight {
        let mut fight = self.checkpoints[0].fight.clone();
        fight.world_mut().record_events(false);
        fight
    }

    pub(crate) fn fight(&self) -> &Fight {
        &self.fight
    }

    /// The fight, to do something to. [`Self::note_change`] must follow.
    pub(crate) fn fight_mut(&mut self) -> &mut Fight {
        &mut self.fight
    }

    /// Keeps the fight as it is now, for showing instants from `from_moves` on.
    pub(crate) fn note_change(&mut self, from_moves: u32) {
        self.collect_events();
        self.add_checkpoint(from_moves, true);
    }

    /// Goes on until the fight pauses.
    pub(crate) fn run(&mut self, until_moves: u32) -> Result<Pause, TooManyEvents> {
        self.run_while(until_moves, |_| true)
    }

    fn run_while(&mut self, until_moves: u32, goes_on: impl Fn(&World) -> bool) -> Result<Pause, TooManyEvents> {
        while goes_on(self.world()) {
            let pause = self.fight.step(until_moves);
            self.steps += 1;
            self.collect_events();
            if self.event_weight > MOST_RECORDED_EVENTS {
                return Err(TooManyEvents { at_moves: self.end_moves() });
            }
            if let Some(pause) = pause {
                return Ok(pause);
            }
            if self.checkpoints.last().is_none_or(|last| self.steps - last.steps >= self.steps_per_checkpoint) {
                self.add_checkpoint(self.end_moves(), false);
            }
        }
        Ok(Pause::NothingDue)
    }

    /// Forgets everything from an instant on. The fight is left just before it.
    pub(crate) fn rewind_to_before(&mut self, moves: u32) -> Result<(), TooManyEvents> {
        let Some(last_moves) = moves.checked_sub(1) else {
            self.return_to_checkpoint(0);
            return Ok(());
        };
        self.return_to_checkpoint(self.checkpoint_for(last_moves));
        self.run(last_moves).map(drop)
    }

    fn checkpoint_for(&self, moves: u32) -> usize {
        self.checkpoints.partition_point(|checkpoint| checkpoint.from_moves <= moves).saturating_sub(1)
    }

    fn return_to_checkpoint(&mut self, index: usize) {
        self.checkpoints.truncate(index + 1);
        let checkpoint = &self.checkpoints[index];
        self.fight = checkpoint.fight.clone();
        self.steps = checkpoint.steps;
        self.events.truncate(checkpoint.event_count);
        self.event_weight = self.events.iter().map(weight).sum();
    }

    fn collect_events(&mut self) {
        let events = self.fight.world_mut().take_events();
        self.event_weight += events.iter().map(weight).sum::<usize>();
        self.events.extend(events);
    }

    fn add_checkpoint(&mut self, from_moves: u32, is_needed: bool) {
        let fight = self.fight.clone();
        self.checkpoints.push(Checkpoint {
            fight,
            from_moves,
            event_count: self.events.len(),
            steps: self.steps,
            is_needed,
        });
        if self.checkpoints.iter().filter(|checkpoint| !checkpoint.is_needed).count() > MOST_CHECKPOINTS {
            let mut is_kept = false;
            self.checkpoints.retain(|checkpoint| {
                is_kept = checkpoint.is_needed || !is_kept;
                is_kept
            });
            self.steps_per_checkpoint *= 2;
        }
    }
}

fn weight(event: &Event) -> usize {
    1 + event.what.flights().len()
}
