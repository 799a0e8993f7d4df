//! A trial's events, kept within a limit.

use std::ops::ControlFlow;

use proofhouse_rules::{Event, Happening, Playback, Simulation, Trial};
use thiserror::Error;

use crate::seconds;

/// Each flight of a shot or pellet counts as one more, since it takes as much memory.
pub const MOST_RECORDED_EVENTS: usize = 100_000;
/// An actor who is replaced when down can be refused the same order without end.
const MOST_LISTED_REFUSALS: usize = 1000;

#[derive(Debug, Error)]
#[error(
    "The fight passes the limit of {MOST_RECORDED_EVENTS} recorded events after {}. Give the scenario a shorter \
     `limit_moves`, or fewer actors",
    seconds(*at_moves)
)]
pub struct TooManyEvents {
    at_moves: u32,
}

/// One trial with all of its events.
pub fn record(simulation: &Simulation, trial: Trial) -> Result<Playback, TooManyEvents> {
    let mut events = Vec::new();
    let mut count = 0;
    let mut playback = simulation.watch(trial, u32::MAX, |event| {
        count += 1 + event.what.flights().len();
        events.push(event);
        if count > MOST_RECORDED_EVENTS { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    if count > MOST_RECORDED_EVENTS {
        return Err(TooManyEvents { at_moves: playback.outcome.moves });
    }
    playback.events = events;
    Ok(playback)
}

/// The first orders that are refused in a trial, however long it is.
pub fn refusals(simulation: &Simulation, trial: Trial) -> Vec<Event> {
    let mut refusals = Vec::new();
    simulation.watch(trial, u32::MAX, |event| {
        if matches!(event.what, Happening::Refused { .. }) {
            refusals.push(event);
        }
        if refusals.len() < MOST_LISTED_REFUSALS { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    refusals
}
