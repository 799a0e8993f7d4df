//! A project's target, bases and rule set, and the start of a mod.

use std::path::PathBuf;

use egui::{TextEdit, Ui, vec2};
use proofhouse_project::{InstalledGames, Kind, Project, Setup};

use super::answer::Answer;
use super::layout::{buttons, error_banner, submit, title_and_text};
use super::path::{Purpose, parse_typed_path, path_box, target_choice};
use crate::{theme, widgets};

pub struct SetupForm {
    setup: Setup,
    bases: Vec<String>,
    pub(super) error: Option<String>,
}

impl SetupForm {
    pub fn new(project: &Project) -> Self {
        let setup = project.setup();
        Self { bases: setup.bases.iter().map(|base| base.display().to_string()).collect(), setup, error: None }
    }

    pub fn setup(&self) -> Setup {
        Setup { bases: self.bases.iter().filter_map(|base| parse_typed_path(base)).collect(), ..self.setup.clone() }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, project: &Project) -> Option<Answer> {
        title_and_text(
            ui,
            "Project settings",
            "They are kept in `proofhouse.toml`, so the commands use them too. The game's folder is remembered on this computer only.",
        );
        target_choice(ui, &mut self.setup.target);
        ui.label(theme::caption(
            "Bases: the game and any mods beneath this project, lowest first. Empty a box to drop one.",
        ));
        if self.bases.last().is_none_or(|last| !last.is_empty()) {
            self.bases.push(String::new());
        }
        for (place, base) in self.bases.iter_mut().enumerate() {
            path_box(ui, &format!("Base {}", place + 1), base, Purpose::OpenFolder, false);
        }
        ui.label(theme::caption("Rule set: for the range, the commands and the goals"));
        let of_target = self.setup.target.unwrap_or(project.target()).rules_id();
        let id = self.setup.rules.as_deref().or(project.named_rules_id()).unwrap_or(of_target);
        let name = project.find(Kind::RuleSet, id).map_or(id, |(_, rules)| rules.name());
        let button = widgets::dropdown(ui, "Project's rule set", "", (name, theme::palette().strong), 300.0);
        if let Some(id) = widgets::pick(&button, || widgets::record_choices(project, Kind::RuleSet, |_| true)) {
            self.setup.rules = Some(id);
        }
        error_banner(ui, self.error.as_ref());
        buttons(ui, "Cancel", |ui| submit(ui, "Apply", None).then_some(Answer::Confirm))
    }
}

pub struct NewMod {
    game: String,
    pub name: String,
    parent: String,
    pub(super) error: Option<String>,
}

impl NewMod {
    pub fn new(project: &Project, games: &InstalledGames) -> Self {
        let game = project.game_folder().map(PathBuf::from).or_else(|| games.find(None));
        let game = game.map(|game| game.display().to_string()).unwrap_or_default();
        Self { game, name: String::new(), parent: String::new(), error: None }
    }

    pub fn game(&self) -> PathBuf {
        parse_typed_path(&self.game).unwrap_or_default()
    }

    pub fn parent(&self) -> Option<PathBuf> {
        parse_typed_path(&self.parent)
    }

    pub(super) fn show(&mut self, ui: &mut Ui) -> Option<Answer> {
        title_and_text(
            ui,
            "Start a mod",
            "It opens with the whole game beneath it, ready to copy from. The game's own files are never written.",
        );
        ui.label(theme::caption("The game's folder, or its data folder"));
        let has_game = parse_typed_path(&self.game).is_some();
        path_box(ui, "Game folder", &mut self.game, Purpose::OpenFolder, !has_game);
        ui.label(theme::caption("The mod's name"));
        let input =
            TextEdit::singleline(&mut self.name).hint_text("Name").margin(vec2(8.0, 4.0)).desired_width(f32::INFINITY);
        let input = ui.add(input).accessible_name("Name of the mod");
        if ui.memory(|memory| memory.focused().is_none()) {
            input.request_focus();
        }
        ui.label(theme::caption(
            "Where its folder goes. If left empty, among the game's mods, where the game finds it.",
        ));
        path_box(ui, "Place (optional)", &mut self.parent, Purpose::OpenFolder, false);
        error_banner(ui, self.error.as_ref());
        let obstacle = (!has_game || self.name.trim().is_empty()).then_some("Give the game's folder and a name first");
        buttons(ui, "Cancel", |ui| submit(ui, "Start the mod", obstacle).then_some(Answer::Confirm))
    }
}
