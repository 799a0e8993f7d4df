//! The window as a whole: draws the panels, then carries out what they asked for.

mod actions;
mod answers;
mod disk_changes;
mod files;
mod open;
mod opening;
mod recovery;
mod watch;

use std::path::PathBuf;

use egui::{Id, Ui, ViewportCommand};
use files::AfterSavePrompt;
pub(crate) use open::OpenProject;
use opening::Opening;
use proofhouse_project::{Conflict, Options, Project, Severity};

use crate::dialogs::Dialog;
use crate::recovery::{Abandoned, RecoveryWriter};
use crate::settings::{Home, Settings};
use crate::theme;

pub struct App {
    pub(crate) open: OpenProject,
    pub(crate) dialog: Option<Dialog>,
    pub(crate) opening: Option<Opening>,
    pub(crate) settings: Settings,
    /// The settings as they are on disk.
    stored_settings: Settings,
    home: Home,
    recovery_writer: RecoveryWriter,
    watch: watch::DiskWatcher,
    /// Why the files could not be read, the last time that they changed.
    watch_failure: Option<String>,
    /// The conflicts that were last asked about, and are still open.
    postponed_conflicts: Vec<Conflict>,
    /// Whether a save is waiting for an answer.
    is_saving: bool,
    /// Where to go once the unsaved work has been dealt with.
    after_save_prompt: Option<AfterSavePrompt>,
    pub(crate) notice: Option<(Severity, String)>,
    may_close: bool,
    gesture_count: u64,
    focus: Option<Id>,
    title: String,
}

impl App {
    pub fn new(context: &egui::Context, home: Home, folder: Option<PathBuf>, options: Options) -> Self {
        let settings = Settings::load(&home);
        theme::install(context, settings.is_light);
        context.options_mut(|options| options.zoom_with_keyboard = false);
        context.set_zoom_factor(settings.zoom.clamp(*Settings::ZOOM.start(), *Settings::ZOOM.end()));
        let last = settings.recent.first().filter(|last| last.folder.exists());
        let start = match (folder, Abandoned::latest(home.recovery.as_deref())) {
            (Some(folder), _) => Some((folder, options)),
            // Work that a crash cut short comes before the last project.
            (None, Some(Abandoned { unsaved, .. })) => unsaved.existing_root().map(|root| (root, unsaved.options())),
            (None, None) => last.map(|last| (last.folder.clone(), last.options())),
        };
        let mut app = Self {
            open: OpenProject::new(Project::starter()),
            dialog: None,
            opening: start.map(|(folder, options)| Opening::start(context, &home, folder, options)),
            recovery_writer: RecoveryWriter::new(home.recovery.as_deref()),
            watch: watch::DiskWatcher::default(),
            watch_failure: None,
            postponed_conflicts: Vec::new(),
            stored_settings: settings.clone(),
            settings,
            home,
            is_saving: false,
            after_save_prompt: None,
            notice: None,
            may_close: false,
            gesture_count: 0,
            focus: None,
            title: String::new(),
        };
        if app.opening.is_none() {
            app.offer_recovery();
        }
        app
    }

    fn update_title(&mut self, context: &egui::Context) {
        let project = &self.open.project;
        let name = project
            .root()
            .and_then(|root| root.file_name())
            .map_or("Starter set".into(), |name| name.to_string_lossy());
        let title = format!("{}{name} - Proofhouse", if project.has_unsaved_work() { "* " } else { "" });
        if title != self.title {
            context.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }

    fn store_changed_settings(&mut self, context: &egui::Context) {
        self.settings.window_size = (context.content_rect().size() * context.zoom_factor()).round().into();
        if self.settings != self.stored_settings && !context.input(|input| input.pointer.any_down()) {
            self.settings.store(&self.home);
            self.stored_settings = self.settings.clone();
        }
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let context = ui.ctx().clone();
        self.finish_opening();
        if let Some(opening) = &self.opening {
            return opening.show(ui);
        }
        if context.input(|input| input.viewport().close_requested()) && !self.may_close {
            if self.open.project.has_unsaved_work() {
                context.send_viewport_cmd(ViewportCommand::CancelClose);
            }
            self.ask_then_leave(&context, AfterSavePrompt::Quit);
        }
        // A dialog or a drag holds on to records, which must stay where they are meanwhile. A question about a conflict
        // holds none, and is often settled on disk.
        if matches!(self.dialog, None | Some(Dialog::Conflicts(_))) && context.dragged_id().is_none() {
            self.follow_the_disk(&context);
        }
        let focus = context.memory(|memory| memory.focused());
        // Losing the focus is no new gesture: what a box writes as it is left belongs to its typing.
        let has_moved = focus.is_some() && focus != self.focus && context.dragged_id().is_none();
        // An id that followed each key would send the whole project through a rename as often.
        if focus != self.focus {
            self.make_ids_follow_names();
        }
        self.focus = focus;
        if has_moved || context.input(|input| input.pointer.any_pressed()) {
            self.gesture_count += 1;
        }

        let had_dialog = self.dialog.is_some();
        for action in self.open.show(ui, &mut self.settings, (self.gesture_count, had_dialog), self.notice.as_ref()) {
            self.act(&context, action);
            context.request_repaint();
        }
        let dialog = self.dialog.as_mut().filter(|_| had_dialog);
        if let Some(answer) = dialog.and_then(|dialog| dialog.show(&context, &self.open.project)) {
            self.answer(&context, answer);
            context.request_repaint();
        }
        if !self.may_close
            && let Some(cause) = self.recovery_writer.keep_up(&context, &self.open.project)
        {
            self.notice = Some((Severity::Warning, format!("Unsaved edits would not survive a crash. {cause}.")));
        }
        self.update_title(&context);
        self.store_changed_settings(&context);
    }
}
