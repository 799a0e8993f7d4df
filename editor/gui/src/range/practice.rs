//! One wielder's time on the range: the orders given so far, and what came of them.
//!
//! After any change the whole session is played again from its start with the same seed, so an
//! edit shows in the shots already fired.

use std::sync::Arc;

use egui::Ui;
use proofhouse_balance::{
    Attack, Curve, Lane, Metric, Probe, Recording, ShotMode, Snapshot, Study, StudyResults, explain_in, record_practice,
};
use proofhouse_rules::events::{Event, Happening};
use proofhouse_rules::{ActorState, Change, Gear, Kit, Order, Scenario, Simulation, Trial, WeaponSets};

use crate::field::StagedFight;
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
    /// One of the measured trials, until the Field takes it.
    pub(super) to_watch: Option<StagedFight>,
    /// The loadout record that armed the wielder, as it was then.
    pub(super) sets: Option<WeaponSets>,
    pub(super) shows_modes: bool,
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
    /// How things stand at the instant on show.
    pub now: Snapshot,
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
            to_watch: None,
            sets: None,
            shows_modes: false,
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
        if self.sets.take().is_some() || self.weapon_id() != id.as_ref() {
            self.lane.weapon = id.map(Kit::new);
            self.lane.also_holds.clear();
            self.lane.second_set.clear();
            self.is_newly_armed = true;
            self.attack = if matches!(self.attack, Attack::Strike(_)) {
                Attack::Strike(None)
            } else {
                Attack::Shoot(Default::default())
            };
            self.start_over();
        }
    }

    pub fn arm_with_sets(&mut self, view: &View<'_>, sets: &WeaponSets) {
        self.arm(None);
        self.lane.arm_with_sets(&view.bench.catalog, sets);
        self.sets = Some(sets.clone());
    }

    pub fn probe(&self) -> Probe {
        let mode = if let Attack::Shoot(mode) = self.attack { mode } else { ShotMode::Single };
        Probe { lane: self.lane.clone(), mode, ..Probe::default() }
    }

    /// Follows edits of the loadout, and takes off what an edit has removed or left unfit.
    pub fn drop_what_is_unfit(&mut self, view: &View<'_>) {
        let catalog = &view.bench.catalog;
        if let Some(armed) = &self.sets {
            match catalog.loadouts.get(&armed.id) {
                Some(sets) if **sets == *armed => {}
                Some(sets) => self.arm_with_sets(view, sets),
                None => self.arm(self.weapon_id().cloned()),
            }
        }
        let lane = &mut self.lane;
        for kits in [&mut lane.target_holds, &mut lane.target_wears, &mut lane.also_holds, &mut lane.second_set] {
            kits.retain(|kit| catalog.items.contains_key(&kit.item));
        }
        for kit in lane.weapon.iter_mut().chain(&mut lane.target_holds).chain(&mut lane.target_wears) {
            if Gear::from_kit(catalog, &view.bench.rules, kit).is_err() {
                *kit = Kit::new(&kit.item);
            }
        }
    }

    fn study(&self, view: &View<'_>) -> Study {
        Study {
            bench: view.bench.clone(),
            lane: self.lane.clone(),
            changes: self.changes.clone(),
            attack: self.attack.clone(),
            saved: view.project.has_unsaved_work().then(|| Arc::clone(&view.saved.catalog)),
        }
    }

    pub fn watch_a_trial(&mut self, view: &View<'_>) {
        let weapon = self.weapon_id().map_or("", |id| view.name_of(proofhouse_project::Kind::Item, id));
        let title = format!("The first of the trials behind the figures of the {weapon}.");
        let trial = Trial::new(view.bench.seed, 0);
        self.to_watch = self.study(view).simulation().ok().map(|simulation| StagedFight { title, simulation, trial });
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
        self.drop_what_is_unfit(view);
        let study = self.study(view);
        self.study.keep_up(
            ui,
            (view.bench_stamp, self.lane.clone(), self.changes.clone(), self.attack.clone()),
            || move |report: &dyn Fn(StudyResults) -> bool| study.run(|study_results| report(study_results.clone())),
        );
        let key = (view.bench_stamp, self.lane.clone(), self.orders.clone());
        self.played.take_if(|(old, _)| *old != key);
        let play = || {
            let scenario = self.lane.practice(&self.orders);
            let simulation =
                Simulation::shared(&bench.catalog, &bench.rules, &scenario).map_err(|cause| cause.to_string())?;
            let recording =
                record_practice(&simulation, Trial::new(bench.seed, 0)).map_err(|cause| cause.to_string())?;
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
        let now = match events.get(count) {
            Some(next) => played.recording.at((f64::from(start) + since * pace).min(next.at_moves.into()) as u32),
            None => played.end.clone(),
        };
        ShownEvents { events: &events[..count], now, in_flight }
    }

    /// Why the last order, or else the setting up, was refused.
    pub fn refusal(&self, played: &PlayedSession) -> Option<String> {
        let events = played.recording.events.get(self.showing_from.0..).unwrap_or_default();
        events.iter().find_map(|event| {
            if let Happening::Denied { why, .. } = &event.what { Some(explain_in(why, &played.scenario)) } else { None }
        })
    }
}
