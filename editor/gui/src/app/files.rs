//! Saving, and leaving a project for another.

use std::path::PathBuf;

use egui::ViewportCommand;
use proofhouse_balance::Replay;
use proofhouse_project::{Options, Project, SaveError, Severity};

use super::opening::Opening;
use super::{App, OpenProject};
use crate::dialogs::{Dialog, NewMod, NewProject, Purpose};
use crate::widgets;

/// What follows once unsaved work has been saved or given up.
pub(super) enum AfterSavePrompt {
    AskWhere,
    Open(PathBuf, Options),
    Starter,
    StartMod,
    NewProject,
    Quit,
}

impl App {
    pub(super) fn replace(&mut self, open: OpenProject) {
        self.recovery_writer.write_now(open.project.unsaved());
        self.shows_start_page = false;
        self.watch = Default::default();
        self.postponed_conflicts.clear();
        // Freeing a whole game takes a while.
        let old = std::mem::replace(&mut self.open, open);
        std::thread::spawn(move || drop(old));
    }

    pub(super) fn ask_then_leave(&mut self, context: &egui::Context, after_save_prompt: AfterSavePrompt) {
        self.after_save_prompt = Some(after_save_prompt);
        if self.open.project.has_unsaved_work() { self.dialog = Some(Dialog::Unsaved) } else { self.leave(context) }
    }

    /// A folder, or a file in one, that is dragged on to the window.
    pub(super) fn open_what_is_dropped(&mut self, context: &egui::Context) {
        let dropped = context.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()));
        // Any other dialog has a question that must be answered first.
        let is_free = self
            .dialog
            .as_ref()
            .is_none_or(|dialog| matches!(dialog, Dialog::Path(form) if form.purpose == Purpose::OpenFolder));
        if let Some(path) = dropped.filter(|_| is_free) {
            self.dialog = None;
            let folder = if path.is_dir() { path } else { proofhouse_project::project_of(&path) };
            self.ask_then_leave(context, AfterSavePrompt::Open(folder, Options::default()));
        }
    }

    pub(super) fn leave(&mut self, context: &egui::Context) {
        match self.after_save_prompt.take() {
            None => {}
            Some(AfterSavePrompt::AskWhere) => self.dialog = Some(Dialog::path(Purpose::OpenFolder, String::new())),
            Some(AfterSavePrompt::Open(folder, options)) => {
                self.opening = Some(Opening::start(context, &self.home, folder, options))
            }
            Some(AfterSavePrompt::Starter) => {
                self.replace(OpenProject::new(Project::starter()));
                self.offer_recovery();
            }
            Some(AfterSavePrompt::StartMod) => {
                self.dialog = Some(Dialog::NewMod(NewMod::new(&self.open.project, &self.home.games)))
            }
            Some(AfterSavePrompt::NewProject) => self.dialog = Some(Dialog::NewProject(NewProject::new())),
            Some(AfterSavePrompt::Quit) => {
                self.recovery_writer.write_now(None);
                self.may_close = true;
                context.send_viewport_cmd(ViewportCommand::Close);
            }
        }
    }

    pub(super) fn save(&mut self, context: &egui::Context) {
        // Should the save be cut short, the next start finishes it from this copy.
        self.recovery_writer.write_now(self.open.project.unsaved());
        let mut saved = self.open.project.save();
        if let Err(SaveError::ChangedOnDisk(_)) = saved {
            self.is_saving = true;
            if !self.reload_from_disk(|project| project.read_again(&[]).map_err(|cause| cause.to_string())) {
                return;
            }
            saved = self.open.project.save();
        }
        self.is_saving = false;
        match saved {
            Ok(files) => self.note_saved(context, files),
            Err(SaveError::NoFolder) => self.dialog = Some(Dialog::path(Purpose::SaveInto, String::new())),
            Err(cause) => self.dialog = Some(Dialog::SaveFailed(cause.to_string())),
        }
    }

    pub(super) fn note_saved(&mut self, context: &egui::Context, files: usize) {
        let project = &self.open.project;
        let broken = project.findings().iter().find(|finding| finding.code == "syntax");
        let errors = project.findings().iter().filter(|finding| finding.severity == Severity::Error).count();
        self.notice = (files > 0).then(|| match broken.map(|finding| &project.documents()[finding.document].name) {
            Some(name) => {
                (Severity::Error, format!("Saved, but {name} is not valid JSON, so the game will not load it."))
            }
            None if errors > 0 => {
                (Severity::Warning, format!("Saved, with {} still to fix.", widgets::counted(errors, "error")))
            }
            None => (Severity::Note, format!("Saved {}.", widgets::counted(files, "file"))),
        });
        self.recovery_writer.write_now(project.unsaved());
        self.open.note_saved();
        self.leave(context);
    }

    /// The project's folder, ready for a file name to be typed after it.
    pub(super) fn folder_text(&self) -> String {
        self.open.project.root().map(|root| root.join("").display().to_string()).unwrap_or_default()
    }

    pub(super) fn ask_where_for_replay(&mut self) {
        self.dialog = Some(match self.open.panels.range.field.run() {
            Some((scenario, trial)) => Dialog::path(
                Purpose::SaveReplay,
                self.folder_text()
                    + &proofhouse_project::portable_file_name(&format!(
                        "{scenario}-{}.{}",
                        trial + 1,
                        Replay::EXTENSION
                    )),
            ),
            None => Dialog::Failed {
                title: "There is no run to save",
                cause: "Choose a scenario in the Field view first.".into(),
            },
        });
    }
}
