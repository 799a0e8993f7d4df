//! Opening, saving, leaving, and following what others do to the files.

use std::path::PathBuf;
use std::sync::Arc;
use std::thread::JoinHandle;

use egui::{CentralPanel, ProgressBar, Ui, ViewportCommand};
use proofhouse_balance::Replay;
use proofhouse_project::{Conflict, OpenError, Options, Progress, Project, ReloadOutcome, SaveError, Severity};

use super::{App, OpenProject};
use crate::dialogs::{Dialog, NewMod, PathForm, Purpose};
use crate::{theme, widgets};

/// A project being read and checked off the UI thread.
pub(crate) struct Opening {
    folder: PathBuf,
    options: Options,
    thread: JoinHandle<Result<OpenProject, OpenError>>,
}

/// What follows once unsaved work has been saved or given up.
pub(super) enum AfterSavePrompt {
    AskWhere,
    Open(PathBuf, Options),
    Starter,
    StartMod,
    Quit,
}

impl Opening {
    pub(super) fn start(context: &egui::Context, folder: PathBuf, options: Options) -> Self {
        let options = Options { progress: Arc::new(Progress::default()), ..options };
        let path = folder.clone();
        let thread_options = options.clone();
        let thread = std::thread::spawn(move || Project::open(&path, &thread_options).map(OpenProject::new));
        context.request_repaint();
        Self { folder, options, thread }
    }

    pub(super) fn show(&self, ui: &mut Ui) {
        let (read, all) = self.options.progress.files();
        let stage = if all == 0 {
            "Looking for files".into()
        } else if read < all {
            format!("Read {} of {} files", widgets::grouped(read as f64), widgets::grouped(all as f64))
        } else {
            format!("Checking {} files", widgets::grouped(all as f64))
        };
        CentralPanel::default().frame(theme::panel(theme::palette().range, 0, 120)).show(ui, |ui| {
            widgets::empty(ui, &format!("Opening {}", self.folder.display()), |ui| {
                let bar = ProgressBar::new(read as f32 / all.max(1) as f32).desired_width(320.0).desired_height(4.0);
                ui.add(bar.fill(theme::palette().accent)).accessible_name("Files read");
                ui.label(theme::caption(stage));
            });
        });
        ui.request_repaint_after(std::time::Duration::from_millis(40));
    }
}

impl App {
    pub(super) fn finish_opening(&mut self) {
        let Some(Opening { folder, options, thread }) = self.opening.take_if(|opening| opening.thread.is_finished())
        else {
            return;
        };
        match thread
            .join()
            .map(|read| read.map_err(|cause| cause.to_string()))
            .unwrap_or_else(|_| Err("Reading it stopped on an internal error".into()))
        {
            Ok(open) => {
                let project = &open.project;
                self.notice =
                    project.rule_set(project.rules_id()).err().map(|cause| (Severity::Warning, cause.to_string()));
                self.replace(open);
                self.settings.remember(&folder, &options);
                self.offer_recovery();
            }
            Err(cause) if self.dialog.is_some() => self.notice = Some((Severity::Error, cause)),
            Err(cause) => self.dialog = Some(Dialog::Path(PathForm::failed(&folder, &options, cause))),
        }
    }

    pub(super) fn replace(&mut self, open: OpenProject) {
        self.recovery_writer.write_now(open.project.unsaved());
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

    pub(super) fn leave(&mut self, context: &egui::Context) {
        match self.after_save_prompt.take() {
            None => {}
            Some(AfterSavePrompt::AskWhere) => self.dialog = Some(Dialog::path(Purpose::OpenFolder, String::new())),
            Some(AfterSavePrompt::Open(folder, options)) => {
                self.opening = Some(Opening::start(context, folder, options))
            }
            Some(AfterSavePrompt::Starter) => {
                self.replace(OpenProject::new(Project::starter()));
                self.offer_recovery();
            }
            Some(AfterSavePrompt::StartMod) => self.dialog = Some(Dialog::NewMod(NewMod::new(&self.open.project))),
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
        self.notice = (files > 0).then(|| match broken.map(|finding| &project.documents()[finding.document].name) {
            Some(name) => {
                (Severity::Error, format!("Saved, but {name} is not valid JSON, so the game will not load it."))
            }
            None => (Severity::Note, format!("Saved {}.", widgets::counted(files, "file"))),
        });
        self.recovery_writer.write_now(project.unsaved());
        self.open.note_saved();
        self.leave(context);
    }

    pub(super) fn follow_the_disk(&mut self, context: &egui::Context) {
        match self.watch.poll(context, &self.open.project) {
            Some(Ok(snapshot)) => {
                // The files can be read again, so a warning that they cannot is out of date.
                if let Some(failure) = self.watch_failure.take() {
                    self.notice.take_if(|(_, text)| *text == failure);
                }
                let mut is_stale = false;
                self.reload_from_disk(|project| {
                    let reload_outcome = project.reload_from(snapshot, &[]);
                    is_stale = reload_outcome.is_none();
                    Ok(reload_outcome.unwrap_or_default())
                });
                self.watch.is_due |= is_stale;
            }
            Some(Err(cause)) => {
                self.watch_failure = Some(cause.clone());
                self.notice = Some((Severity::Warning, cause));
            }
            None => {}
        }
    }

    /// Lets the project take in what is on disk. Returns whether that left nothing to ask or tell.
    pub(super) fn reload_from_disk(
        &mut self,
        reload: impl FnOnce(&mut Project) -> Result<ReloadOutcome, String>,
    ) -> bool {
        let open = &mut self.open;
        let name = open.selected_name();
        let revision = open.project.revision();
        let rules = open.project.rules_id().to_owned();
        let ReloadOutcome { files, conflicts, copies } = match reload(&mut open.project) {
            Ok(reload_outcome) => reload_outcome,
            Err(cause) => {
                self.dialog = Some(if self.is_saving {
                    Dialog::SaveFailed(cause)
                } else {
                    Dialog::Failed { title: "The files cannot be read", cause }
                });
                return false;
            }
        };
        if open.project.revision() != revision {
            if open.project.rules_id() != rules {
                open.rules_id = open.project.rules_id().into();
            }
            open.reselect(name);
            if open.project.has_unsaved_work() { open.refresh_bench() } else { open.note_saved() }
        }
        if !files.is_empty() {
            let what = if let [file] = &files[..] { file.clone() } else { widgets::counted(files.len(), "file") };
            let kept = if open.project.has_unsaved_work() { " Your edits are kept." } else { "" };
            self.notice = Some((Severity::Note, format!("Took in changes on disk to {what}.{kept}")));
        }
        if !copies.is_empty() {
            let names: Vec<_> =
                copies.iter().map(|copy| copy.file_name().unwrap_or_default().to_string_lossy()).collect();
            self.notice =
                Some((Severity::Note, format!("The other version is kept beside the file, as {}.", names.join(", "))));
        }
        self.ask_about(conflicts)
    }

    /// Returns whether there was nothing to ask.
    pub(super) fn ask_about(&mut self, conflicts: Vec<Conflict>) -> bool {
        let is_asking = matches!(self.dialog, Some(Dialog::Conflicts(_)));
        let Some(first) = conflicts.first() else {
            self.postponed_conflicts.clear();
            if is_asking {
                self.dialog = None;
                self.after_save_prompt = None;
                self.is_saving = false;
            }
            return true;
        };
        let text =
            format!("{} has changed on disk too. Your edits are kept, and saving will ask what to do.", first.file);
        self.notice = Some((Severity::Warning, text));
        // The files are read each time that the window regains focus, which must not bring back a question put off.
        if self.is_saving && !is_asking || conflicts != self.postponed_conflicts {
            self.postponed_conflicts.clone_from(&conflicts);
            self.dialog = Some(Dialog::Conflicts(conflicts));
        }
        false
    }

    /// The project's folder, ready for a file name to be typed after it.
    pub(super) fn folder_text(&self) -> String {
        self.open.project.root().map(|root| root.join("").display().to_string()).unwrap_or_default()
    }

    pub(super) fn ask_where_for_replay(&mut self) {
        self.dialog = Some(match self.open.panels.range.field.run() {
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
}
