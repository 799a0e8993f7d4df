//! The Field view: a scenario from above, to arrange, play and measure.

mod actors;
mod camera;
mod clock;
mod hand_play;
mod map;
mod map_item;
mod replay;
mod run;
mod scenario_editor;
mod timeline;
mod tools;
mod trials;

use std::sync::Arc;

use clock::Clock;
use egui::{Sense, Ui, vec2};
use hand_play::{PlayEnd, PlayedByHand};
use map_item::MapItem;
use proofhouse_balance::{Replay, ReplayError, Snapshot};
use proofhouse_project::{Kind, RecordKey, Severity};
use proofhouse_rules::{Simulation, Trial};
use replay::WatchedReplay;
use run::Run;

use crate::commands::Command;
use crate::session::{Action, Selection, View};
use crate::shared::buttons::offer_template;
use crate::shared::event_log;
use crate::tab::Tab;
use crate::{theme, widgets};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Details {
    #[default]
    Actors,
    Events,
    Trials,
    Play,
}

#[derive(Default)]
pub struct Field {
    scenario: Option<String>,
    trial: u64,
    replay: Option<WatchedReplay>,
    /// A fight that is no record, such as a standard encounter, with what to call it and the view that it came from.
    encounter: Option<(String, Tab, Arc<Run>)>,
    by_hand: Option<PlayedByHand>,
    /// The Field as it was when a fight played by hand was left for another scenario.
    set_aside: Option<Box<Field>>,
    run: Option<(RunKey, Result<Arc<Run>, String>)>,
    clock: Clock,
    camera: camera::Camera,
    /// What the actors on show hold and wear.
    item_ids: Vec<String>,
    tools: tools::Tools,
    pub(crate) trials: trials::Trials,
    details: Details,
}

/// A fight that another view wants to have played here.
pub struct StagedFight {
    pub title: String,
    pub simulation: Simulation,
    pub trial: Trial,
}

/// The bench's stamp, the scenario's id and the trial's number.
type RunKey = (u64, String, u64);

impl Field {
    pub fn choose(&mut self, id: String) {
        if self.scenario.as_ref() == Some(&id) && self.replay.is_none() && self.encounter.is_none() {
            return;
        }
        let returned_to = self.set_aside.take_if(|field| field.scenario.as_ref() == Some(&id));
        let next = match returned_to {
            Some(field) => *field,
            None => Self { scenario: Some(id), details: self.details, ..Self::default() },
        };
        let set_aside = self.set_aside.take();
        let left = std::mem::replace(self, next);
        self.set_aside = if left.is_played_by_hand() { Some(Box::new(left)) } else { set_aside };
    }

    pub fn is_played_by_hand(&self) -> bool {
        self.by_hand.is_some()
    }

    /// The scenario's id and the number of the trial on show.
    pub fn run(&self) -> Option<(&str, u64)> {
        if self.replay.is_some() || self.encounter.is_some() || self.by_hand.is_some() {
            return None;
        }
        Some((self.scenario.as_deref()?, self.trial))
    }

    pub fn watch(&mut self, replay: Replay) -> Result<(), ReplayError> {
        let watched = WatchedReplay::new(replay)?;
        *self = Self { scenario: self.scenario.take(), replay: Some(watched), ..Self::default() };
        Ok(())
    }

    pub fn has_item(&self, id: &str) -> bool {
        self.item_ids.iter().any(|item_id| item_id == id)
    }

    pub fn stage(&mut self, fight: StagedFight, from: Tab) {
        let encounter = Run::new(fight.simulation, fight.trial).ok().map(|run| (fight.title, from, run));
        *self = Self {
            scenario: self.scenario.take(),
            encounter,
            clock: Clock::playing(),
            details: Details::Events,
            ..Self::default()
        };
    }

    pub fn show(&mut self, ui: &mut Ui, view: &View<'_>, command: Option<Command>, floor: f32) {
        let run_by_hand = self.hand_play_bar(ui, view);
        let (run, key) = match &mut self.replay {
            Some(watched) => {
                let run = Arc::clone(&watched.run);
                if watched.banner(ui, view, &mut self.clock) {
                    *self = Self { scenario: self.scenario.take(), ..Self::default() };
                }
                (run, None)
            }
            None if let Some((title, from, run)) = self.encounter.clone() => {
                widgets::banner(ui, Severity::Note, &title, |ui| {
                    if widgets::link(ui, "Go back").clicked() {
                        self.encounter = None;
                        view.ask(Action::Run(Command::Show(from)));
                    }
                });
                (run, None)
            }
            None if let Some(run) = run_by_hand => (run, None),
            None => match self.header(ui, view) {
                Some(live) => live,
                None => return,
            },
        };
        self.clock.tick(ui, &run, command == Some(Command::Attack));
        let now = run.recording.at(self.clock.moves());

        let spare = floor - ui.cursor().top() - timeline::height(&run);
        let least_details_height = if self.by_hand.is_some() { hand_play::PANEL_HEIGHT } else { 124.0 };
        let (rect, response) = ui.allocate_exact_size(
            vec2(ui.available_width(), (spare - (spare * 0.3).max(least_details_height)).max(190.0)),
            Sense::click_and_drag(),
        );
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Field map"));
        let scenario = run.simulation.scenario();
        let projection = self.camera.projection(rect, scenario, response.dragged());
        let held = scenario.actors.iter().flat_map(|actor| &actor.holds).map(|kit| &kit.item);
        self.item_ids = held.chain(scenario.actors.iter().flat_map(|actor| &actor.wears)).cloned().collect();
        let is_editing = key.is_some_and(|key| {
            self.tools.handle(ui, view, &response, &projection, (key, scenario), &now, &mut self.clock)
        });
        self.camera.steer(ui, &response, !is_editing);
        let heat = self.trials.heat().filter(|_| self.details == Details::Trials);
        map::Map {
            painter: ui.painter_at(rect),
            projection,
            run: &run,
            now: &now,
            clock: &self.clock,
            selected: self.by_hand.as_ref().map_or(self.tools.selected, |played| Some(played.player_item())),
        }
        .paint(heat);
        if key.is_some() {
            self.tools.preview(&ui.painter_at(rect), &response, &projection, scenario);
        }
        if let Some(played) = &mut self.by_hand {
            played.point_at_map(ui, &response, &projection, &mut self.clock);
        }
        widgets::within(ui, egui::Rect::from_min_size(rect.right_top() + vec2(-26.0, 4.0), vec2(24.0, 24.0)), |ui| {
            if widgets::icon_button(ui, widgets::Icon::FIT, "Fit the field to the view").clicked() {
                self.camera = camera::Camera::default();
            }
        });

        let differing_event = self.replay.as_ref().and_then(WatchedReplay::differing_event);
        if timeline::show(ui, view, &run, &mut self.clock, differing_event) && self.details != Details::Play {
            self.details = Details::Events;
        }
        ui.horizontal(|ui| {
            let tabs = [
                (Details::Actors, "Actors"),
                (Details::Events, "Events"),
                (Details::Trials, "Many trials"),
                (Details::Play, "Play by hand"),
            ];
            widgets::tabs(ui, &mut self.details, &tabs);
            widgets::right(ui, map::legend);
        });
        let (rect, _) =
            ui.allocate_exact_size(vec2(ui.available_width(), (floor - ui.cursor().top()).max(100.0)), Sense::hover());
        widgets::within(ui, rect, |ui| match self.details {
            Details::Actors => actors::show(ui, &run, &now, &mut self.tools.selected),
            Details::Events => self.events(ui, &run),
            Details::Play => self.hand_play_panel(ui, view, &run, &now),
            Details::Trials if self.by_hand.is_some() => {
                ui.label(theme::muted("Keep the played orders as a scenario to run many trials of them."));
            }
            Details::Trials => {
                let stamp = (self.replay.is_none() && self.encounter.is_none()).then_some(view.bench_stamp);
                if let Some(trial) = self.trials.show(ui, &run, stamp) {
                    self.trial = trial;
                    self.clock = Clock::playing();
                }
            }
        });
    }

    /// Chooses the scenario and the tool. Returns the run, and the record if it can be edited.
    fn header(&mut self, ui: &mut Ui, view: &View<'_>) -> Option<(Arc<Run>, Option<RecordKey>)> {
        let project = view.project;
        let found = self
            .scenario
            .as_ref()
            .and_then(|id| project.find(Kind::Scenario, id))
            .or_else(|| project.all(Kind::Scenario, false).first().copied());
        let Some((key, record)) = found else {
            offer_template(
                ui,
                view,
                "There is no scenario yet.",
                Some(proofhouse_project::Group::Other(Kind::Scenario)),
            );
            return None;
        };
        self.choose(record.id().into());
        ui.horizontal(|ui| {
            let button = widgets::dropdown(
                ui,
                "Scenario to run",
                "",
                (record.name(), theme::palette().strong),
                (ui.available_width() - 430.0).clamp(120.0, 260.0),
            );
            if let Some(id) = widgets::pick(&button, || widgets::record_choices(project, Kind::Scenario, |_| true)) {
                view.go_to(Kind::Scenario, &id);
                self.choose(id);
            }
            widgets::right(ui, |ui| ui.add_enabled_ui(project.is_editable(key), |ui| self.tools.bar(ui)));
        });
        let run_key = (view.bench_stamp, record.id().to_owned(), self.trial);
        self.run.take_if(|(old, _)| *old != run_key && !record.record.is_broken());
        let play = || {
            let scenario = project.scenario(record.id()).map_err(|cause| cause.to_string())?;
            let simulation = Simulation::shared(&view.bench.catalog, &view.bench.rules, &scenario)
                .map_err(|cause| cause.to_string())?;
            Run::new(simulation, Trial::new(view.bench.seed, self.trial)).map_err(|cause| cause.to_string())
        };
        match self.run.get_or_insert_with(|| (run_key, play())).1.clone() {
            Ok(run) => {
                let is_editable = project.is_editable(key) && !record.record.is_broken();
                Some((run, is_editable.then_some(key)))
            }
            Err(cause) => {
                widgets::banner(ui, Severity::Error, &format!("This scenario cannot be shown. {cause}."), |ui| {
                    if widgets::link(ui, "Open its form").clicked() {
                        view.ask(Action::Select(Selection::Record(key), None));
                    }
                });
                None
            }
        }
    }

    /// Takes the header's place while a fight is played by hand. Returns that fight.
    fn hand_play_bar(&mut self, ui: &mut Ui, view: &View<'_>) -> Option<Arc<Run>> {
        let played = self.by_hand.as_mut()?;
        played.follow_edits(view);
        let end = played.bar(ui, view, &mut self.clock);
        let run = Arc::clone(&played.run);
        match end {
            Some(PlayEnd::Stopped) => self.by_hand = None,
            Some(PlayEnd::Kept(id)) => {
                *self = Self { scenario: Some(id), trial: self.trial, clock: Clock::playing(), ..Self::default() };
            }
            None => {}
        }
        Some(run)
    }

    fn hand_play_panel(&mut self, ui: &mut Ui, view: &View<'_>, run: &Run, now: &Snapshot) {
        if let Some(played) = &mut self.by_hand {
            return played.panel(ui, now, &mut self.clock);
        }
        let Some((_, record)) = self.run().and_then(|(id, _)| view.project.find(Kind::Scenario, id)) else {
            ui.label(theme::muted("Close this fight, and choose one of the project's scenarios to play it by hand."));
            return;
        };
        let text = "Take control of an actor at the instant on show. The others carry on with their orders.";
        let Some(actor) = hand_play::offer_actors(ui, text, run, now) else { return };
        self.tools.selected = Some(MapItem::Actor(actor.index()));
        match PlayedByHand::start(view, record, run, actor, &mut self.clock) {
            Ok(played) => self.by_hand = Some(played),
            Err(cause) => view.ask(Action::Tell(Severity::Error, format!("{cause}."))),
        }
    }

    fn events(&mut self, ui: &mut Ui, run: &Run) {
        let scenario = run.simulation.scenario();
        let events = &run.recording.events;
        let (left, right) = ui.max_rect().split_left_right_at_fraction(0.58);
        let past = &events[..events.partition_point(|event| event.at_moves <= self.clock.moves())];
        if let Some(index) = widgets::within(ui, left, |ui| event_log::show(ui, scenario, past, self.clock.event, true))
        {
            self.clock.event = Some(index);
        }
        widgets::within(ui, right.with_min_x(right.left() + 12.0), |ui| {
            match self.clock.event.and_then(|index| events.get(index)) {
                Some(event) => {
                    egui::ScrollArea::vertical()
                        .id_salt("rolls")
                        .auto_shrink(false)
                        .show(ui, |ui| event_log::details(ui, scenario, event));
                }
                None => {
                    ui.label(theme::muted("Play, then select an event here or on the timeline to see its rolls."));
                }
            }
        });
    }
}
