//! One wielder's time on the range: the orders given so far, and what came of them.
//!
//! After any change the whole session is played again from its start with the same seed, so an
//! edit shows in the shots already fired.

use std::sync::Arc;

use egui::Ui;
use proofhouse_balance::{
    Attack, Curve, Lane, Metric, Probe, Recording, Snapshot, Study, StudyResults, explain_in, record,
};
use proofhouse_rules::events::{Event, Happening};
use proofhouse_rules::{ActorState, Change, Kit, Order, Scenario, Simulation, Trial};

use crate::job::Job;
use crate::session::View;

/// Actions are shown at least this much faster than life, and never take longer than this.
const LEAST_MOVES_PER_SECOND: f64 = 500.0;
const LONGEST_SHOW_SECONDS: f64 = 1.6;
/// How long a shot is seen in the air.
const FLIGHT_SECONDS: f64 = 0.22;

pub struct Practice {
    pub lane: Lane,
    /// What is measured.
    pub attack: Attack,
    pub study: Job<(u64, Lane, Vec<Change>, Attack), StudyResults>,
    pub(super) metric: Metric,
    /// The last curves that were whole.
    pub(super) curves: [Curve; 2],
    is_newly_armed: bool,
    /// The distance that was asked for, to go back to after a weapon that does not reach it.
    pub(super) wanted_distance_m: f64,
    orders: Vec<Order>,
    /// The changes of hands among the orders that were not refused.
    changes: Vec<Change>,
    played: Option<(PlayKey, Result<Arc<PlayedSession>, String>)>,
    /// The number of events before the last orders, and the time at which those were given.
    showing_from: (usize, f64),
}

/// The bench's stamp, and all else that a session follows from.
type PlayKey = (u64, Lane, Vec<Order>);

pub struct PlayedSession {
    pub scenario: Scenario,
    pub recording: Recording,
    /// How things stand after the last order.
    pub end: Snapshot,
}

/// How much of the session has been shown.
pub struct ShownEvents<'a> {
    pub events: &'a [Event],
    /// The events whose shots are still in the air, each with how far along it is, from 0 to 1.
    pub in_flight: Vec<(&'a Event, f32)>,
}

impl PlayedSession {
    pub fn wielder(&self) -> &ActorState {
        &self.end.actors[Lane::WIELDER]
    }

    pub fn target(&self) -> &ActorState {
        &self.end.actors[Lane::TARGET]
    }
}

impl Practice {
    pub fn new(attack: Attack, distance_m: f64) -> Self {
        Self {
            lane: Lane { distance_m, ..Lane::default() },
            wanted_distance_m: distance_m,
            attack,
            study: Job::default(),
            metric: Metric::HitChance,
            curves: Default::default(),
            is_newly_armed: false,
            orders: Vec::new(),
            changes: Vec::new(),
            played: None,
            showing_from: (0, f64::MIN),
        }
    }

    pub fn weapon_id(&self) -> Option<&String> {
        self.lane.weapon.as_ref().map(|kit| &kit.item)
    }

    pub fn arm(&mut self, id: Option<String>) {
        if self.weapon_id() != id.as_ref() {
            self.lane.weapon = id.map(Kit::new);
            self.is_newly_armed = true;
            self.attack = if matches!(self.attack, Attack::Strike(_)) {
                Attack::Strike(None)
            } else {
                Attack::Shoot(Default::default())
            };
            self.start_over();
        }
    }

    pub fn has_begun(&self) -> bool {
        !self.orders.is_empty()
    }

    pub fn start_over(&mut self) {
        self.changes.clear();
        self.clear_shots();
    }

    /// Forgets the attacks, and keeps the hands as they are.
    pub fn clear_shots(&mut self) {
        self.orders = self.changes.iter().cloned().map(Order::Change).collect();
        self.showing_from = (0, f64::MIN);
    }

    pub fn give(&mut self, ui: &Ui, orders: impl IntoIterator<Item = Order>) {
        let events = self
            .played
            .as_ref()
            .and_then(|(_, played)| played.as_ref().ok())
            .map_or(0, |played| played.recording.events.len());
        self.showing_from = (events, ui.input(|input| input.time));
        self.orders.extend(orders);
        ui.request_repaint();
    }

    /// A change that the rules refuse is given all the same, so that the log says why.
    pub fn change(&mut self, ui: &Ui, view: &View<'_>, played: &PlayedSession, change: Change) {
        if played.wielder().loadout.clone().change(&view.bench.catalog, &change).is_ok() {
            self.changes.push(change.clone());
        }
        self.give(ui, [Order::Change(change)]);
    }

    /// Brings the session and its measurement up to date.
    pub fn play(&mut self, ui: &Ui, view: &View<'_>) -> Result<Arc<PlayedSession>, String> {
        let bench = view.bench;
        let usual = Lane::default();
        for (id, fallback) in [(&mut self.lane.wielder, usual.wielder), (&mut self.lane.target, usual.target)] {
            if !bench.catalog.characters.contains_key(id) {
                *id = fallback;
            }
        }
        if std::mem::take(&mut self.is_newly_armed) && matches!(self.attack, Attack::Shoot(_)) {
            // A target that the new gun cannot reach is brought in.
            let range_m = Probe { lane: self.lane.clone(), ..Probe::default() }.range_m(bench).unwrap_or_default();
            self.lane.distance_m =
                if range_m >= 1.0 { self.wanted_distance_m.min(range_m) } else { self.wanted_distance_m };
        }
        self.lane.target_holds.retain(|kit| bench.catalog.items.contains_key(&kit.item));
        self.lane.target_wears.retain(|id| bench.catalog.items.contains_key(id));

        let study = || Study {
            bench: bench.clone(),
            lane: self.lane.clone(),
            changes: self.changes.clone(),
            attack: self.attack.clone(),
            saved: view.project.has_unsaved_work().then(|| Arc::clone(&view.saved.catalog)),
        };
        self.study.keep_up(
            ui,
            (view.bench_stamp, self.lane.clone(), self.changes.clone(), self.attack.clone()),
            || {
                let study = study();
                move |report: &dyn Fn(StudyResults) -> bool| study.run(|study_results| report(study_results.clone()))
            },
        );

        let key = (view.bench_stamp, self.lane.clone(), self.orders.clone());
        self.played.take_if(|(old, _)| *old != key);
        let play = || {
            let scenario = self.lane.practice(&self.orders);
            let simulation =
                Simulation::shared(&bench.catalog, &bench.rules, &scenario).map_err(|cause| cause.to_string())?;
            let recording = record(&simulation, Trial::new(bench.seed, 0)).map_err(|cause| cause.to_string())?;
            Ok(Arc::new(PlayedSession { end: Snapshot::of(recording.world()), recording, scenario }))
        };
        self.played.get_or_insert_with(|| (key, play())).1.clone()
    }

    pub fn shown<'a>(&self, ui: &Ui, played: &'a PlayedSession) -> ShownEvents<'a> {
        let events = &played.recording.events;
        let first = self.showing_from.0.min(events.len());
        let since = ui.input(|input| input.time) - self.showing_from.1;
        let start = events[..first].last().map_or(0, |event| event.at_moves);
        let pace = (f64::from(played.recording.end_moves().saturating_sub(start)) / LONGEST_SHOW_SECONDS)
            .max(LEAST_MOVES_PER_SECOND);
        let age = |event: &Event| since - f64::from(event.at_moves.saturating_sub(start)) / pace;
        let count = first + events[first..].partition_point(|event| age(event) >= 0.0);
        let in_flight: Vec<_> = events[first..count]
            .iter()
            .map(|event| (event, (age(event) / FLIGHT_SECONDS) as f32))
            .filter(|(_, along)| *along < 1.0)
            .collect();
        if count < events.len() || !in_flight.is_empty() {
            ui.request_repaint();
        }
        ShownEvents { events: &events[..count], in_flight }
    }

    /// Why the last order, or else the setting up, was refused.
    pub fn refusal(&self, played: &PlayedSession) -> Option<String> {
        let events = played.recording.events.get(self.showing_from.0..).unwrap_or_default();
        events.iter().find_map(|event| {
            if let Happening::Denied { why, .. } = &event.what { Some(explain_in(why, &played.scenario)) } else { None }
        })
    }
}
