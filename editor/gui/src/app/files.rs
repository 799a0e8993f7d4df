//! Opening and saving, and the questions that go with them.

use std::path::{Path, PathBuf};
use std::thread::JoinHandle;

use egui::ViewportCommand;
use proofhouse_balance::{Definitions, Replay};
use proofhouse_project::{OpenError, Options, Project, SaveError, Severity};
use proofhouse_rules::Trial;

use super::{App, Open};
use crate::commands::Command;
use crate::dialogs::{Answer, Dialog, Purpose};

/// A project being read and checked off the UI thread.
pub(crate) struct Opening {
    folder: PathBuf,
    options: Options,
    thread: JoinHandle<Result<Project, OpenError>>,
}

impl Opening {
    pub(super) fn start(context: &egui::Context, folder: PathBuf, options: Options) -> Self {
        let (path, own_options) = (folder.clone(), options.clone());
        let thread = std::thread::spawn(move || {
            let project = Project::open(&path, &own_options)?;
            // Both are worked out on first use, which is better done here.
            let _ = (project.findings(), project.catalog());
            Ok(project)
        });
        context.request_repaint();
        Self { folder, options, thread }
    }
}

impl App {
    /// The folder that is still being opened, if any.
    pub(super) fn finish_opening(&mut self) -> Option<String> {
        let Some(Opening { folder, options, thread }) = self.opening.take_if(|opening| opening.thread.is_finished())
        else {
            return self.opening.as_ref().map(|opening| opening.folder.display().to_string());
        };
        match thread
            .join()
            .map_err(|_| "Reading it stopped on an internal error".to_owned())
            .and_then(|read| read.map_err(|cause| cause.to_string()))
        {
            Ok(project) => {
                self.notice =
                    project.rule_set(project.rules_id()).err().map(|cause| (Severity::Warning, cause.to_string()));
                self.open = Open::new(project);
                self.settings.remember(folder, &options);
            }
            Err(cause) => {
                let base = options.bases.first().map(|base| base.display().to_string()).unwrap_or_default();
                let (purpose, path) = (Purpose::OpenFolder, folder.display().to_string());
                self.dialog = Some(Dialog::Path { purpose, path, base, target: options.target, error: Some(cause) });
            }
        }
        None
    }

    /// Carries out a command that leaves the project, with no more questions.
    pub(super) fn leave(&mut self, context: &egui::Context, command: Command) {
        match command {
            Command::Open => self.dialog = Some(Dialog::path(Purpose::OpenFolder, String::new())),
            Command::OpenStarter => self.open = Open::new(Project::starter()),
            _ => {
                self.may_close = true;
                context.send_viewport_cmd(ViewportCommand::Close);
            }
        }
    }

    pub(super) fn save(&mut self, context: &egui::Context, write: fn(&mut Project) -> Result<usize, SaveError>) {
        if self.open.project.root().is_none() {
            self.dialog = Some(Dialog::path(Purpose::SaveInto, String::new()));
            return;
        }
        match write(&mut self.open.project) {
            Ok(files) => self.note_saved(context, files),
            Err(cause @ SaveError::ChangedOnDisk(_)) => self.dialog = Some(Dialog::ChangedOnDisk(cause.to_string())),
            Err(cause) => {
                self.dialog = Some(Dialog::Failed {
                    title: "Saving failed",
                    cause: format!("{cause}. Your edits are still here."),
                })
            }
        }
    }

    fn note_saved(&mut self, context: &egui::Context, files: usize) {
        self.notice = (files > 0)
            .then(|| (Severity::Note, format!("Saved {files} {}.", if files == 1 { "file" } else { "files" })));
        if let Some(broken) = self.open.project.findings().iter().find(|finding| finding.code == "syntax" && files > 0)
        {
            let name = &self.open.project.documents()[broken.document].name;
            self.notice =
                Some((Severity::Error, format!("Saved, but {name} is not valid JSON, so the game will not load it.")));
        }
        self.open.saved = Definitions::of(&self.open.project, self.open.project.rules_id()).into();
        self.open.refresh_bench();
        if let Some(command) = self.after_save.take() {
            self.leave(context, command);
        }
    }

    /// The project's folder, ready for a file name to be typed after it.
    pub(super) fn folder_text(&self) -> String {
        self.open.project.root().map(|root| root.join("").display().to_string()).unwrap_or_default()
    }

    pub(super) fn ask_where_for_replay(&mut self) {
        self.dialog = Some(match self.open.range.field.run() {
            Some((scenario, trial)) => Dialog::path(
                Purpose::SaveReplay,
                format!("{}{scenario}-{}.{}", self.folder_text(), trial + 1, Replay::EXTENSION),
            ),
            None => Dialog::Failed {
                title: "There is no run to save",
                cause: "Choose a scenario in the Field view first.".into(),
            },
        });
    }

    pub(super) fn answer(&mut self, context: &egui::Context, answer: Answer) {
        let dialog = self.dialog.take();
        match answer {
            Answer::Cancel => self.after_save = None,
            Answer::DiscardThen(command) => self.leave(context, command),
            Answer::SaveThen(command) => {
                self.after_save = Some(command);
                self.save(context, Project::save);
            }
            Answer::Overwrite => self.save(context, Project::save_overwriting),
            Answer::Path(purpose, path, options) => {
                if let Err(cause) = self.use_path(context, purpose, &path, options) {
                    self.dialog = dialog;
                    if let Some(Dialog::Path { error, .. }) = &mut self.dialog {
                        *error = Some(cause);
                    }
                }
            }
        }
    }

    fn use_path(
        &mut self,
        context: &egui::Context,
        purpose: Purpose,
        path: &Path,
        options: Options,
    ) -> Result<(), String> {
        let about_path = |cause: &dyn std::fmt::Display| format!("{}: {cause}", path.display());
        let open = &mut self.open;
        match purpose {
            Purpose::OpenFolder => self.opening = Some(Opening::start(context, path.to_owned(), options)),
            Purpose::SaveInto => {
                let files = open.project.save_into(path).map_err(|cause| cause.to_string())?;
                self.settings.remember(path.to_owned(), &options);
                self.note_saved(context, files);
            }
            Purpose::SaveReplay => {
                let (scenario, trial) = open.range.field.run().ok_or("There is no run to save")?;
                let replay =
                    Replay::record(&open.project, scenario, &open.rules_id, Trial::new(open.bench.seed, trial));
                let text = replay.and_then(|replay| replay.to_text()).map_err(|cause| cause.to_string())?;
                let write = |mut file: std::fs::File| std::io::Write::write_all(&mut file, text.as_bytes());
                std::fs::File::create_new(path).and_then(write).map_err(|cause| about_path(&cause))?;
                self.notice = Some((Severity::Note, "Saved the replay.".into()));
            }
            Purpose::OpenReplay => {
                let text = std::fs::read_to_string(path).map_err(|cause| about_path(&cause))?;
                Replay::parse(&text).and_then(|replay| open.range.watch(replay)).map_err(|cause| about_path(&cause))?;
            }
        }
        Ok(())
    }
}
