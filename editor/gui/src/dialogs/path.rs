//! Asks for a path. The system's file dialog may be missing, so one can always be typed.

use std::path::{Path, PathBuf};

use egui::{Response, TextEdit, Ui, vec2};
use proofhouse_project::{Options, Severity, Target};

use super::answer::Answer;
use super::file_chooser::FileChooser;
use super::layout::{buttons, error_banner, focus_if_free, submit, title_and_text};
use crate::{theme, widgets};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    OpenFolder,
    SaveInto,
    SaveReplay,
    OpenReplay,
    Export,
    Import,
    ExportBundle,
    ExportReview,
}

pub struct PathForm {
    pub purpose: Purpose,
    path: String,
    base: String,
    target: Option<Target>,
    pub(super) error: Option<String>,
}

impl PathForm {
    pub fn new(purpose: Purpose, path: String) -> Self {
        Self { purpose, path, base: String::new(), target: None, error: None }
    }

    /// Asks again for a folder that could not be opened.
    pub fn failed(folder: &Path, options: &Options, cause: String) -> Self {
        let base = options.bases.first().map(|base| base.display().to_string()).unwrap_or_default();
        Self {
            base,
            target: options.target,
            error: Some(cause),
            ..Self::new(Purpose::OpenFolder, folder.display().to_string())
        }
    }

    pub fn path(&self) -> PathBuf {
        parse_typed_path(&self.path).unwrap_or_default()
    }

    pub fn options(&self) -> Options {
        Options { bases: parse_typed_path(&self.base).into_iter().collect(), target: self.target, ..Options::default() }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, chooser: &mut FileChooser) -> Option<Answer> {
        let (title, help, mut verb) = match self.purpose {
            Purpose::OpenFolder => ("Open a folder", "A folder of content, a mod, or a game's data folder.", "Open"),
            Purpose::SaveInto => (
                "Choose a folder for this project",
                "Every file is written there. The folder is made if need be.",
                "Save here",
            ),
            Purpose::SaveReplay => {
                ("Save a replay", "It keeps this run with the definitions that it ran on.", "Save here")
            }
            Purpose::OpenReplay => ("Open a replay", "It plays on the definitions that it was saved with.", "Open"),
            Purpose::Export => ("Export the table", "The rows and columns that it shows are written as CSV.", "Export"),
            Purpose::ExportBundle => {
                ("Export a bundle", "One file for a game to load, with every definition as it is now.", "Export")
            }
            Purpose::ExportReview => (
                "Export a review",
                "One page for any browser: the edits, what moved in play, goals and new findings.",
                "Export",
            ),
            Purpose::Import => (
                "Import a sheet",
                "A CSV file with a column `id`. You see the changes before they are made.",
                "Preview",
            ),
        };
        title_and_text(ui, title, help);
        focus_if_free(&path_box(ui, chooser, "Path", &mut self.path, self.purpose));
        if self.purpose == Purpose::OpenFolder {
            ui.label(theme::caption("For a mod, the game's folder to check it against"));
            path_box(ui, chooser, "Game folder (optional)", &mut self.base, Purpose::OpenFolder);
            target_choice(ui, &mut self.target);
        }
        if matches!(self.purpose, Purpose::SaveReplay | Purpose::Export | Purpose::ExportBundle | Purpose::ExportReview)
            && self.path().is_file()
        {
            widgets::banner(ui, Severity::Warning, "A file of that name is there already.", |_| {});
            verb = "Replace it";
        }
        error_banner(ui, self.error.as_ref());
        let obstacle = parse_typed_path(&self.path).is_none().then_some("Give a path first");
        buttons(ui, "Cancel", |ui| submit(ui, verb, obstacle).then_some(Answer::Confirm))
    }
}

pub(super) fn target_choice(ui: &mut Ui, target: &mut Option<Target>) {
    ui.label(theme::caption("Target: the game that the files are for. Native is a game of your own."));
    let named = Target::ALL.map(|target| (Some(target), target.name()));
    widgets::choose(ui, target, &[&[(None, "As the folder says")], &named[..]].concat());
}

/// A path as people paste it: perhaps in quotes, perhaps from their home folder.
pub(super) fn parse_typed_path(text: &str) -> Option<PathBuf> {
    let text = text.trim().trim_matches('"');
    if text.is_empty() {
        return None;
    }
    let path = PathBuf::from(text);
    match (path.strip_prefix("~"), dirs::home_dir()) {
        (Ok(rest), Some(home)) => Some(home.join(rest)),
        _ => Some(path),
    }
}

pub(super) fn path_box(
    ui: &mut Ui,
    chooser: &mut FileChooser,
    hint: &str,
    path: &mut String,
    purpose: Purpose,
) -> Response {
    let row = ui.horizontal(|ui| {
        let input = TextEdit::singleline(path).hint_text(hint.to_owned()).margin(vec2(8.0, 4.0));
        let input = ui.add(input.desired_width(ui.available_width() - 88.0)).accessible_name(hint);
        let obstacle = chooser.is_open().then_some("The file dialog is open");
        if widgets::button_with_obstacle(ui, obstacle, "Browse…").clicked() {
            chooser.ask(input.id, purpose, parse_typed_path(path));
        }
        if let Some(chosen) = chooser.answer_for(input.id) {
            *path = chosen.display().to_string();
            input.request_focus();
        }
        input
    });
    row.inner
}
