//! The start of a project or of a mod.

use std::path::PathBuf;

use egui::{Response, TextEdit, Ui, vec2};
use proofhouse_project::{InstalledGames, Project, StartingContent};

use super::answer::Answer;
use super::file_chooser::FileChooser;
use super::layout::{buttons, error_banner, focus_if_free, submit, title_and_text};
use super::path::{Purpose, parse_typed_path, path_box};
use crate::{theme, widgets};

fn name_box(ui: &mut Ui, name: &mut String, accessible_name: &str) -> Response {
    let input = TextEdit::singleline(name).hint_text("Name").margin(vec2(8.0, 4.0)).desired_width(f32::INFINITY);
    ui.add(input).accessible_name(accessible_name)
}

pub struct NewProject {
    pub name: String,
    parent: String,
    pub content: StartingContent,
    pub(super) error: Option<String>,
}

impl NewProject {
    pub fn new() -> Self {
        let parent = dirs::document_dir().or_else(dirs::home_dir).map(|folder| folder.display().to_string());
        Self {
            name: String::new(),
            parent: parent.unwrap_or_default(),
            content: StartingContent::default(),
            error: None,
        }
    }

    pub fn parent(&self) -> PathBuf {
        parse_typed_path(&self.parent).unwrap_or_default()
    }

    pub(super) fn show(&mut self, ui: &mut Ui, chooser: &mut FileChooser) -> Option<Answer> {
        title_and_text(ui, "New project", "A project is a folder of JSON files with the weapons of your own game.");
        ui.label(theme::caption("The project's name"));
        focus_if_free(&name_box(ui, &mut self.name, "Name of the project"));
        ui.label(theme::caption("Where its folder goes"));
        path_box(ui, chooser, "Place", &mut self.parent, Purpose::OpenFolder);
        ui.label(theme::caption("What it starts with"));
        let contents =
            [(StartingContent::StarterSet, "The starter set"), (StartingContent::Basics, "Only rules and materials")];
        widgets::choose(ui, &mut self.content, &contents);
        error_banner(ui, self.error.as_ref());
        let is_incomplete = self.name.trim().is_empty() || parse_typed_path(&self.parent).is_none();
        let obstacle = is_incomplete.then_some("Give a name and a place first");
        buttons(ui, "Cancel", |ui| submit(ui, "Make the project", obstacle).then_some(Answer::Confirm))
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

    pub(super) fn show(&mut self, ui: &mut Ui, chooser: &mut FileChooser) -> Option<Answer> {
        title_and_text(
            ui,
            "Start a mod",
            "It opens with the whole game beneath it, ready to copy from. The game's own files are never written.",
        );
        ui.label(theme::caption("The mod's name"));
        focus_if_free(&name_box(ui, &mut self.name, "Name of the mod"));
        ui.label(theme::caption("The game's folder, or its data folder"));
        let has_game = parse_typed_path(&self.game).is_some();
        path_box(ui, chooser, "Game folder", &mut self.game, Purpose::OpenFolder);
        ui.label(theme::caption(
            "Where its folder goes. If left empty, among the game's mods, where the game finds it.",
        ));
        path_box(ui, chooser, "Place (optional)", &mut self.parent, Purpose::OpenFolder);
        error_banner(ui, self.error.as_ref());
        let obstacle = (!has_game || self.name.trim().is_empty()).then_some("Give the game's folder and a name first");
        buttons(ui, "Cancel", |ui| submit(ui, "Start the mod", obstacle).then_some(Answer::Confirm))
    }
}
