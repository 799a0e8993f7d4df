//! Questions that must be answered before going on.

use std::path::PathBuf;

use egui::{Id, Key, Modal, TextEdit, Ui, vec2};
use proofhouse_balance::Replay;
use proofhouse_project::{Options, Severity, Target};

use crate::commands::Command;
use crate::{theme, widgets};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    OpenFolder,
    SaveInto,
    SaveReplay,
    OpenReplay,
}

#[derive(Debug)]
pub enum Dialog {
    /// The system's file dialog may be missing, so a path can always be typed.
    Path {
        purpose: Purpose,
        path: String,
        base: String,
        target: Option<Target>,
        error: Option<String>,
    },
    /// Unsaved work stands in the way of this command.
    Unsaved(Command),
    ChangedOnDisk(String),
    Failed {
        title: &'static str,
        cause: String,
    },
}

pub enum Answer {
    Cancel,
    Path(Purpose, PathBuf, Options),
    SaveThen(Command),
    DiscardThen(Command),
    Overwrite,
}

impl Dialog {
    pub fn path(purpose: Purpose, path: String) -> Self {
        Self::Path { purpose, path, base: String::new(), target: None, error: None }
    }

    pub fn show(&mut self, context: &egui::Context) -> Option<Answer> {
        let frame = theme::panel(theme::CARD, 20, 18).corner_radius(8.0).stroke((1.0, theme::HOVER));
        let modal = Modal::new(Id::unique("dialog")).frame(frame).show(context, |ui| {
            ui.set_width(480.0);
            ui.spacing_mut().item_spacing.y = 8.0;
            self.contents(ui)
        });
        let is_dismissed = modal.should_close();
        modal.inner.or(is_dismissed.then_some(Answer::Cancel))
    }

    fn contents(&mut self, ui: &mut Ui) -> Option<Answer> {
        match self {
            Self::Path { purpose, path, base, target, error } => {
                let (title, help, verb) = match purpose {
                    Purpose::OpenFolder => {
                        ("Open a folder", "A folder of content, a mod, or a game's data folder.", "Open")
                    }
                    Purpose::SaveInto => (
                        "Choose a folder for this project",
                        "Every file is written there. The folder is made if need be.",
                        "Save here",
                    ),
                    Purpose::SaveReplay => {
                        ("Save a replay", "It keeps this run with the definitions that it ran on.", "Save here")
                    }
                    Purpose::OpenReplay => {
                        ("Open a replay", "It plays on the definitions that it was saved with.", "Open")
                    }
                };
                introduce(ui, title, help);
                path_box(ui, "Path", path, *purpose, true);
                if *purpose == Purpose::OpenFolder {
                    ui.label(theme::caption("For a mod, the game's data folder to check it against"));
                    path_box(ui, "Game folder (optional)", base, Purpose::OpenFolder, false);
                    ui.label(theme::caption("Target"));
                    let named = Target::ALL.map(|target| (Some(target), target.name()));
                    widgets::choose(ui, target, &[&[(None, "As the folder says")], &named[..]].concat());
                }
                error.iter().for_each(|error| widgets::banner(ui, Severity::Error, error, |_| {}));
                let options =
                    Options { bases: typed(base).into_iter().collect(), target: *target, ..Options::default() };
                buttons(ui, |ui| {
                    let button = ui.add_enabled_ui(typed(path).is_some(), |ui| widgets::primary(ui, verb)).inner;
                    let is_sent = button.on_disabled_hover_text("Give a path first").clicked()
                        || ui.input(|input| input.key_pressed(Key::Enter));
                    typed(path).filter(|_| is_sent).map(|path| Answer::Path(*purpose, path, options))
                })
            }
            Self::Unsaved(then) => {
                introduce(ui, "Save your changes first?", "Some files have changes that are not on disk.");
                buttons(ui, |ui| {
                    let saves = widgets::primary(ui, "Save and go on").clicked().then_some(Answer::SaveThen(*then));
                    saves.or(ui.button("Discard the changes").clicked().then_some(Answer::DiscardThen(*then)))
                })
            }
            Self::ChangedOnDisk(cause) => {
                introduce(
                    ui,
                    "A file changed on disk",
                    &format!("{cause}. Your edits are still here. Overwriting loses the other change."),
                );
                buttons(ui, |ui| ui.button("Overwrite it").clicked().then_some(Answer::Overwrite))
            }
            Self::Failed { title, cause } => {
                introduce(ui, title, cause);
                ui.horizontal(|ui| widgets::right(ui, |ui| widgets::primary(ui, "Close").clicked()))
                    .inner
                    .then_some(Answer::Cancel)
            }
        }
    }
}

fn introduce(ui: &mut Ui, title: &str, text: &str) {
    ui.label(theme::heading(title, 16.0));
    ui.label(text);
}

fn buttons(ui: &mut Ui, add: impl FnOnce(&mut Ui) -> Option<Answer>) -> Option<Answer> {
    ui.add_space(6.0);
    ui.horizontal(|ui| {
        widgets::right(ui, |ui| add(ui).or(widgets::quiet(ui, "Cancel").clicked().then_some(Answer::Cancel)))
    })
    .inner
}

/// A path as people paste it: perhaps in quotes, perhaps from their home folder.
fn typed(text: &str) -> Option<PathBuf> {
    let path = PathBuf::from(Some(text.trim().trim_matches('"')).filter(|text| !text.is_empty())?);
    Some(path.strip_prefix("~").ok().zip(dirs::home_dir()).map_or(path.clone(), |(rest, home)| home.join(rest)))
}

fn path_box(ui: &mut Ui, hint: &'static str, path: &mut String, purpose: Purpose, takes_focus: bool) {
    ui.horizontal(|ui| {
        let input = ui.add(
            TextEdit::singleline(path)
                .hint_text(hint)
                .desired_width(ui.available_width() - 92.0)
                .margin(vec2(8.0, 4.0)),
        );
        if takes_focus && ui.memory(|memory| memory.focused().is_none()) {
            input.request_focus();
        }
        if ui
            .button("Browse…")
            .on_hover_text("If no window appears, this system has no file dialog: type the path.")
            .clicked()
        {
            let replays = || rfd::FileDialog::new().add_filter("Replay", &[Replay::EXTENSION]);
            let chosen = match purpose {
                Purpose::OpenFolder | Purpose::SaveInto => rfd::FileDialog::new().pick_folder(),
                Purpose::SaveReplay => replays().save_file(),
                Purpose::OpenReplay => replays().pick_file(),
            };
            chosen.into_iter().for_each(|chosen| *path = chosen.display().to_string());
        }
    });
}
