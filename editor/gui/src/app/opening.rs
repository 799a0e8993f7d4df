//! Opening a project, with its progress on show.

use std::path::PathBuf;
use std::sync::Arc;
use std::thread::JoinHandle;

use egui::{CentralPanel, ProgressBar, Ui};
use proofhouse_project::{OpenError, Options, Progress, Project, Severity};

use super::{App, OpenProject};
use crate::dialogs::{Dialog, PathForm};
use crate::settings::Home;
use crate::{theme, widgets};

/// A project being read and checked off the UI thread.
pub(crate) struct Opening {
    folder: PathBuf,
    options: Options,
    thread: JoinHandle<Result<OpenProject, OpenError>>,
}

impl Opening {
    pub(super) fn start(context: &egui::Context, home: &Home, folder: PathBuf, options: Options) -> Self {
        let options = Options { progress: Arc::new(Progress::default()), games: home.games.clone(), ..options };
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
            format!("Read {} of {}", widgets::grouped(read as f64), widgets::counted(all, "file"))
        } else {
            format!("Checking {}", widgets::counted(all, "file"))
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
            Err(cause) => {
                self.shows_start_page |= self.open.project.root().is_none() && !self.open.project.has_unsaved_work();
                self.dialog = Some(Dialog::Path(PathForm::failed(&folder, &options, cause)));
            }
        }
    }
}
