//! The events that a world has recorded and not yet handed over.

use super::World;
use crate::ActorId;
use crate::dice::Stream;
use crate::events::{Arrival, Event, Flight, Happening, Roll, RollKind};

/// Holds nothing while recording is off. Events are made by closures, so that they then cost nothing.
#[derive(Clone, Default)]
pub(crate) struct Log(Option<Box<Recorded>>);

#[derive(Clone, Default)]
struct Recorded {
    events: Vec<Event>,
    /// The rolls since the last act's event.
    rolls: Vec<Roll>,
    /// What follows from the act under way, to be listed after it.
    aftermath: Vec<Event>,
    /// The flights of the act under way.
    flights: Vec<Flight>,
}

impl Log {
    pub(crate) fn recording() -> Self {
        Self(Some(Box::default()))
    }

    pub(crate) fn starting_with(events: Vec<Event>) -> Self {
        Self(Some(Box::new(Recorded { events, ..Recorded::default() })))
    }

    pub(crate) fn is_recording(&self) -> bool {
        self.0.is_some()
    }

    pub(super) fn take_events(&mut self) -> Vec<Event> {
        self.0.as_mut().map(|log| std::mem::take(&mut log.events)).unwrap_or_default()
    }

    pub(crate) fn add_roll(&mut self, kind: RollKind, value: f64, under: Option<f64>) {
        if let Some(log) = &mut self.0 {
            log.rolls.push(Roll { kind, value, under });
        }
    }

    pub(crate) fn add_flight(&mut self, flight: Flight) {
        if let Some(log) = &mut self.0 {
            log.flights.push(flight);
        }
    }

    pub(crate) fn take_flights(&mut self) -> Vec<Flight> {
        self.0.as_mut().map(|log| std::mem::take(&mut log.flights)).unwrap_or_default()
    }

    /// Where the next note will go. See [`World::note_at`].
    pub(crate) fn next_note_place(&self) -> usize {
        self.0.as_ref().map_or(0, |log| log.aftermath.len())
    }

    #[inline]
    pub(crate) fn close_act(&mut self) {
        if let Some(log) = &mut self.0 {
            log.rolls.clear();
            log.flights.clear();
            log.events.append(&mut log.aftermath);
        }
    }
}

impl World {
    /// Records the act that an actor has just completed, with the rolls made for it.
    #[inline]
    pub(crate) fn record(&mut self, actor: ActorId, what: impl FnOnce() -> Happening) {
        if let Some(log) = &mut self.log.0 {
            let moves = self.now - self.fighters[actor].schedule.began_at;
            let rolls = std::mem::take(&mut log.rolls);
            log.events.push(Event { at_moves: self.now, moves, actor, what: what(), rolls });
        }
    }

    /// Records the flights that one of an actor's agents has just made, if it made any.
    pub(crate) fn record_arrival(&mut self, actor: ActorId, what: Arrival) {
        if let Some(log) = self.log.0.as_mut().filter(|log| !log.flights.is_empty()) {
            let what = Happening::Arrived { what, flights: std::mem::take(&mut log.flights) };
            let rolls = std::mem::take(&mut log.rolls);
            log.events.push(Event { at_moves: self.now, moves: 0, actor, what, rolls });
        }
    }

    /// Records something that takes no time and follows from the act under way.
    #[inline]
    pub(crate) fn note(&mut self, actor: ActorId, what: impl FnOnce() -> Happening) {
        self.note_at(self.log.next_note_place(), actor, what);
    }

    /// The same, for a cause that is known only after its consequences have been noted.
    #[inline]
    pub(crate) fn note_at(&mut self, place: usize, actor: ActorId, what: impl FnOnce() -> Happening) {
        if let Some(log) = &mut self.log.0 {
            log.aftermath.insert(place, Event { at_moves: self.now, moves: 0, actor, what: what(), rolls: Vec::new() });
        }
    }

    /// Rolls one of an actor's streams against a chance, and records the roll.
    pub(crate) fn roll_under(&mut self, actor: ActorId, stream: Stream, kind: RollKind, chance: f64) -> bool {
        let roll = self.fighters[actor].dice.unit(stream);
        self.log.add_roll(kind, roll, Some(chance));
        roll < chance
    }
}
