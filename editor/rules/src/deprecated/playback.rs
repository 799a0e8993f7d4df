//! A whole trial at once, with its events in words, over [`Simulation::start`].

use std::ops::ControlFlow;

use super::Event;
use crate::{ActorState, Object, Outcome, Simulation, Trial};

/// A trial with its events, and everyone's state where it stopped.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[deprecated(note = "use `Simulation::start`, and read the `World` of its `Fight`")]
pub struct Playback {
    /// How it stood.
    pub outcome: Outcome,
    /// What happened, in order.
    pub events: Vec<Event>,
    /// Each actor's state.
    pub actors: Vec<ActorState>,
    /// What else is on the field.
    pub objects: Vec<Object>,
}

impl Simulation {
    /// Runs one trial, with its events. The outcome is the same as [`Simulation::run`] gives.
    #[deprecated(note = "use `Simulation::start`, `Fight::advance` and `World::take_events`")]
    pub fn play(&self, trial: Trial) -> Playback {
        self.play_until(trial, u32::MAX)
    }

    /// Runs one trial up to and including an instant.
    #[deprecated(note = "use `Simulation::start`, `Fight::advance_to` and `World::take_events`")]
    pub fn play_until(&self, trial: Trial, moves: u32) -> Playback {
        let mut events = Vec::new();
        let playback = self.watch(trial, moves, |event| {
            events.push(event);
            ControlFlow::Continue(())
        });
        Playback { events, ..playback }
    }

    /// Like [`Simulation::play_until`], but hands over each event as it happens and keeps none. The fight stops once
    /// `on_event` breaks.
    #[deprecated(note = "use `Simulation::start`, `Fight::step` and `World::take_events`")]
    pub fn watch(&self, trial: Trial, moves: u32, mut on_event: impl FnMut(Event) -> ControlFlow<()>) -> Playback {
        let mut fight = self.start(trial);
        let mut has_ended = false;
        loop {
            let events = fight.world_mut().take_events();
            let flow = events.into_iter().try_for_each(|event| on_event(Event::worded(event, fight.world())));
            if flow.is_break() || has_ended {
                break;
            }
            has_ended = fight.step(moves).is_some();
        }
        let world = fight.world();
        let actors = world.actors().map(|actor| actor.state()).collect();
        Playback { outcome: world.outcome(), actors, objects: world.objects(), events: Vec::new() }
    }
}
