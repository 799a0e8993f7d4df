//! The Field view: a scenario from above, to arrange, play and measure.

mod actors;
mod camera;
mod map;
mod map_item;
mod run;
mod timeline;
mod tools;
mod trials;

use std::sync::Arc;

use egui::{Sense, Ui, vec2};
use proofhouse_balance::{Replay, ReplayError};
use proofhouse_project::{Kind, RecordKey, Severity};
use proofhouse_rules::{Simulation, Trial};
use run::Run;

use crate::commands::Command;
use crate::session::{Action, View};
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
}

#[derive(Default)]
pub struct Field {
    scenario: Option<String>,
    trial: u64,
    replay: Option<Watched>,
    /// A fight that is no record, such as a standard encounter, with what to call it.
    staged: Option<(String, Arc<Run>)>,
    run: Option<(RunKey, Result<Arc<Run>, String>)>,
    clock: timeline::Clock,
    camera: camera::Camera,
    tools: tools::Tools,
    pub(crate) trials: trials::Trials,
    details: Details,
}

/// The bench's stamp, the scenario's id and the trial's number.
type RunKey = (u64, String, u64);

struct Watched {
    replay: Replay,
    run: Arc<Run>,
    is_faithful: bool,
    /// The definitions that have changed since, and the revision that this was worked out at.
    changed: Option<(u64, Vec<String>)>,
}

impl Field {
    pub fn choose(&mut self, id: String) {
        if self.scenario.as_ref() != Some(&id) || self.replay.is_some() || self.staged.is_some() {
            *self = Self { scenario: Some(id), details: self.details, ..Self::default() };
        }
    }

    /// The scenario's id and the number of the trial on show.
    pub fn run(&self) -> Option<(&str, u64)> {
        Some((self.scenario.as_deref().filter(|_| self.replay.is_none() && self.staged.is_none())?, self.trial))
    }

    pub fn watch(&mut self, replay: Replay) -> Result<(), ReplayError> {
        let simulation = replay.simulation()?;
        let is_faithful = replay.is_faithful(&simulation);
        let run = Run::new(simulation, Trial::new(replay.seed, replay.trial))?;
        *self = Self {
            scenario: self.scenario.take(),
            replay: Some(Watched { replay, run, is_faithful, changed: None }),
            ..Self::default()
        };
        Ok(())
    }

    pub fn stage(&mut self, title: String, simulation: Simulation) {
        let staged = Run::new(simulation, Trial::new(proofhouse_balance::Goal::SEED, 0)).ok().map(|run| (title, run));
        *self = Self {
            scenario: self.scenario.take(),
            staged,
            clock: timeline::Clock::playing(),
            details: Details::Events,
            ..Self::default()
        };
    }

    pub fn show(&mut self, ui: &mut Ui, view: &View<'_>, command: Option<Command>, floor: f32) {
        let (run, key) = match self.replay.as_ref().map(|watched| Arc::clone(&watched.run)) {
            Some(run) => {
                self.replay_banner(ui, view);
                (run, None)
            }
            None if let Some((title, run)) = self.staged.clone() => {
                widgets::banner(ui, Severity::Note, &title, |ui| {
                    if widgets::link(ui, "Back to the design").clicked() {
                        self.staged = None;
                        view.ask(Action::Run(Command::Show(Tab::Design)));
                    }
                });
                (run, None)
            }
            None => match self.header(ui, view) {
                Some(live) => live,
                None => return,
            },
        };
        self.clock.tick(ui, &run, command == Some(Command::Attack));
        let now = run.simulation.play_until(run.trial, self.clock.moves());

        let spare = floor - ui.cursor().top() - timeline::height(&run);
        let (rect, response) = ui.allocate_exact_size(
            vec2(ui.available_width(), (spare - (spare * 0.3).max(124.0)).max(190.0)),
            Sense::click_and_drag(),
        );
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Field map"));
        let scenario = run.simulation.scenario();
        let frame = self.camera.frame(rect, scenario);
        let is_editing = key
            .is_some_and(|key| self.tools.handle(ui, view, &response, &frame, (key, scenario), &now, &mut self.clock));
        self.camera.steer(ui, &response, !is_editing);
        let heat = self.trials.heat().filter(|_| self.details == Details::Trials);
        map::Map {
            painter: ui.painter_at(rect),
            frame,
            run: &run,
            now: &now,
            clock: &self.clock,
            selected: self.tools.selected,
        }
        .paint(heat);
        if key.is_some() {
            self.tools.preview(&ui.painter_at(rect), &response, &frame, scenario);
        }
        widgets::within(ui, egui::Rect::from_min_size(rect.right_top() + vec2(-26.0, 4.0), vec2(24.0, 24.0)), |ui| {
            if widgets::icon_button(ui, widgets::Icon::FIT, "Fit the field to the view").clicked() {
                self.camera = camera::Camera::default();
            }
        });

        if timeline::show(ui, view, &run, &mut self.clock) {
            self.details = Details::Events;
        }
        ui.horizontal(|ui| {
            widgets::tabs(
                ui,
                &mut self.details,
                &[(Details::Actors, "Actors"), (Details::Events, "Events"), (Details::Trials, "Many trials")],
            );
            widgets::right(ui, map::legend);
        });
        let (rect, _) =
            ui.allocate_exact_size(vec2(ui.available_width(), (floor - ui.cursor().top()).max(100.0)), Sense::hover());
        widgets::within(ui, rect, |ui| match self.details {
            Details::Actors => actors::show(ui, &run, &now, &mut self.tools.selected),
            Details::Events => self.events(ui, &run),
            Details::Trials => {
                let stamp = (self.replay.is_none() && self.staged.is_none()).then_some(view.bench_stamp);
                if let Some(trial) = self.trials.show(ui, &run, stamp) {
                    (self.trial, self.clock) = (trial, timeline::Clock::playing());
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
        let identity = (view.bench_stamp, record.id().to_owned(), self.trial);
        self.run.take_if(|(old, _)| *old != identity && !record.record.is_broken());
        let play = || {
            let scenario = project.scenario(record.id()).map_err(|cause| cause.to_string())?;
            let simulation = Simulation::new(&view.bench.catalog, &view.bench.rules, &scenario)
                .map_err(|cause| cause.to_string())?;
            Run::new(simulation, Trial::new(view.bench.seed, self.trial)).map_err(|cause| cause.to_string())
        };
        match self.run.get_or_insert_with(|| (identity, play())).1.clone() {
            Ok(run) => Some((run, Some(key).filter(|key| project.is_editable(*key) && !record.record.is_broken()))),
            Err(cause) => {
                widgets::banner(ui, Severity::Error, &format!("This scenario cannot be shown. {cause}."), |ui| {
                    if widgets::link(ui, "Open its form").clicked() {
                        view.ask(Action::Select(crate::session::Selection::Record(key), None));
                    }
                });
                None
            }
        }
    }

    fn replay_banner(&mut self, ui: &mut Ui, view: &View<'_>) {
        let Some(watched) = &mut self.replay else { return };
        let is_broken = view.selected().is_some_and(|record| record.record.is_broken());
        watched.changed.take_if(|(revision, _)| *revision != view.project.revision() && !is_broken);
        let (_, changed) =
            watched.changed.get_or_insert_with(|| (view.project.revision(), watched.replay.changed_in(view.project)));
        let mut text = format!(
            "Replay of `{}`, run {} with seed {}. ",
            watched.replay.scenario,
            watched.replay.trial + 1,
            watched.replay.seed
        );
        let named = changed.iter().take(5).map(|id| format!("`{id}`")).collect::<Vec<_>>().join(", ");
        text += &match changed.len() {
            0 => "Its definitions have not changed since.".into(),
            1..=5 => format!("Definitions have changed since: {named}. It plays on those it was saved with."),
            count => format!(
                "{count} definitions have changed since, among them {named}. It plays on those it was saved with."
            ),
        };
        if !watched.is_faithful {
            text += " The rules engine has changed since, so this is not the run that was saved.";
        }
        let mut is_closed = false;
        let severity = if changed.is_empty() && watched.is_faithful { Severity::Note } else { Severity::Warning };
        widgets::banner(ui, severity, &text, |ui| is_closed = widgets::link(ui, "Close the replay").clicked());
        if is_closed {
            *self = Self { scenario: self.scenario.take(), ..Self::default() };
        }
    }

    fn events(&mut self, ui: &mut Ui, run: &Run) {
        let (scenario, events) = (run.simulation.scenario(), &run.whole.events);
        let (left, right) = ui.max_rect().split_left_right_at_fraction(0.58);
        let past = &events[..events.partition_point(|event| event.at_moves <= self.clock.moves())];
        if let Some(index) = widgets::within(ui, left, |ui| event_log::show(ui, scenario, past, self.clock.event, true))
        {
            self.clock.event = Some(index);
        }
        widgets::within(ui, right.with_min_x(right.left() + 12.0), |ui| {
            match self.clock.event.and_then(|index| events.get(index)) {
                Some(event) => {
                    _ = egui::ScrollArea::vertical()
                        .id_salt("rolls")
                        .auto_shrink(false)
                        .show(ui, |ui| event_log::details(ui, scenario, event))
                }
                None => {
                    _ = ui.label(theme::muted("Play, then select an event here or on the timeline to see its rolls."))
                }
            }
        });
    }
}
