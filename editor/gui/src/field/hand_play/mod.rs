//! Playing a scenario by hand: its state, and the bar above the map.

mod choice_panel;
mod keeping;
mod pointer;
mod report;

use std::sync::Arc;

pub use choice_panel::{PANEL_HEIGHT, offer_actors};
use egui::Ui;
use proofhouse_balance::{Choice, HandPlay, PlayError, choices};
use proofhouse_project::{Resolved, Severity};
use proofhouse_rules::{ActorId, ActorView, Command, Denial, Forecast};

use super::clock::Clock;
use super::map_item::MapItem;
use super::run::Run;
use crate::session::View;
use crate::{theme, widgets};

pub struct PlayedByHand {
    play: HandPlay,
    /// The fight so far, to draw.
    pub run: Arc<Run>,
    /// The scenario's record as it was when play began.
    record: Arc<Resolved>,
    /// That of the definitions that the fight runs on.
    bench_stamp: u64,
    /// Whom the attacks among the choices are against.
    target: Option<ActorId>,
    choices: Vec<Choice>,
    /// The label of the attack that a click on an enemy makes: the last one chosen.
    click_attack: Option<String>,
    /// What a click under the pointer would do. A forecast is too slow to make for every frame.
    hovered: Option<(Command, Result<Forecast, Denial>)>,
    /// Why the last thing asked for was not done.
    problem: Option<String>,
}

pub enum PlayEnd {
    Stopped,
    /// With the id of the new scenario.
    Kept(String),
}

impl PlayedByHand {
    pub fn start(
        view: &View<'_>,
        record: &Arc<Resolved>,
        run: &Run,
        actor: ActorId,
        clock: &mut Clock,
    ) -> Result<Self, PlayError> {
        let play = HandPlay::start(run.simulation.scenario(), run.trial, &run.recording, actor, clock.moves())?;
        let mut played = Self {
            run: run_of(run, &play),
            play,
            record: Arc::clone(record),
            bench_stamp: view.bench_stamp,
            target: None,
            choices: Vec::new(),
            click_attack: None,
            hovered: None,
            problem: None,
        };
        played.refresh_choices();
        clock.resume_from(clock.moves());
        Ok(played)
    }

    pub fn player_item(&self) -> MapItem {
        MapItem::Actor(self.play.player().index())
    }

    /// Goes on with the definitions as they are now.
    pub fn follow_edits(&mut self, view: &View<'_>) {
        if self.bench_stamp != view.bench_stamp {
            self.bench_stamp = view.bench_stamp;
            self.change(|play| play.use_content(&view.bench.catalog, &view.bench.rules));
            if let Some(problem) = &mut self.problem {
                *problem = format!("{problem}, so the fight goes on with the definitions as they were");
            }
        }
    }

    pub fn bar(&mut self, ui: &mut Ui, view: &View<'_>, clock: &mut Clock) -> Option<PlayEnd> {
        let mut end = None;
        ui.horizontal(|ui| {
            widgets::right(ui, |ui| {
                if widgets::quiet(ui, "Stop playing")
                    .on_hover_text("Forget what was played, and show the scenario")
                    .clicked()
                {
                    end = Some(PlayEnd::Stopped);
                }
                let nothing_played = (self.play.choice_count() == 0).then_some("No command has been given yet");
                let keep = widgets::button_with_obstacle(ui, nothing_played, "Keep as scenario");
                if keep.on_hover_text("Add a copy of the scenario, with the played commands as its orders").clicked() {
                    end = Some(PlayEnd::Kept(keeping::keep(view, &self.play, &self.record)));
                }
                let is_over = (!self.play.is_waiting()).then_some("The fight is over");
                let let_go = widgets::button_with_obstacle(ui, is_over, "Let go");
                if let_go.on_hover_text("Let the actor engage the enemy without orders").clicked() {
                    self.advance(clock, HandPlay::let_go);
                }
                let take_back = widgets::button_with_obstacle(
                    ui,
                    nothing_played.filter(|_| !self.play.can_take_back()),
                    "Take back",
                );
                if take_back.on_hover_text("Go back to before the last command").clicked() {
                    self.change(HandPlay::take_back);
                    clock.pause_at(self.run.recording.end_moves().into());
                }
                let title = format!("Playing {}", self.player().map_or("", ActorView::name));
                ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                    ui.add(egui::Label::new(theme::heading(title, 13.0)).truncate());
                });
            });
        });
        if let Some(problem) = &self.problem {
            widgets::banner(ui, Severity::Warning, &format!("{problem}."), |_| {});
        }
        end
    }

    fn player(&self) -> Option<ActorView<'_>> {
        self.run.recording.world().actor(self.play.player()).ok()
    }

    /// Whether the instant on show is the one at which the fight waits for a command.
    fn is_choosing(&self, clock: &Clock) -> bool {
        self.play.is_waiting() && clock.moves() >= self.run.recording.end_moves()
    }

    fn give(&mut self, command: &Command, clock: &mut Clock) {
        self.advance(clock, |play| play.command(command));
    }

    /// Makes a change that moves the fight on, and shows what comes of it.
    fn advance(&mut self, clock: &mut Clock, change: impl FnOnce(&mut HandPlay) -> Result<(), PlayError>) {
        let from_moves = self.run.recording.end_moves();
        self.change(change);
        clock.resume_from(from_moves);
    }

    /// Leaves the fight as it was if the change fails.
    fn change(&mut self, change: impl FnOnce(&mut HandPlay) -> Result<(), PlayError>) {
        let mut play = self.play.clone();
        self.problem = change(&mut play).err().map(|cause| cause.to_string());
        if self.problem.is_none() {
            self.run = run_of(&self.run, &play);
            self.play = play;
            self.refresh_choices();
        }
    }

    /// Keeps the target while he stands, and otherwise turns to the nearest enemy.
    fn refresh_choices(&mut self) {
        self.hovered = None;
        let world = self.play.recording().world();
        let Some(player) = world.actor(self.play.player()).ok().filter(|_| self.play.is_waiting()) else {
            return self.choices.clear();
        };
        let enemies = || world.standing_actors().filter(|other| other.is_enemy_of(player));
        let nearest = || enemies().min_by(|a, b| player.distance_m(*a).total_cmp(&player.distance_m(*b)));
        self.target = enemies().find(|enemy| Some(enemy.id()) == self.target).or_else(nearest).map(ActorView::id);
        self.choices = choices(world, player.id(), self.target);
    }

    /// The attack that a click on an enemy makes.
    fn click_choice(&self) -> Option<&Choice> {
        let mut attacks = self.choices.iter().filter(|choice| choice.is_attack);
        attacks.clone().find(|choice| Some(&choice.label) == self.click_attack.as_ref()).or(attacks.next())
    }
}

fn run_of(earlier: &Run, play: &HandPlay) -> Arc<Run> {
    Arc::new(Run {
        simulation: earlier.simulation.clone(),
        trial: earlier.trial,
        recording: play.recording().clone(),
        is_waiting: play.is_waiting(),
        is_by_hand: true,
    })
}
