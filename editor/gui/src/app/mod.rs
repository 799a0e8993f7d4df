//! The window as a whole: draws the panels, then carries out what they asked for.

mod actions;
mod answers;
mod disk_changes;
mod files;
mod layout;
mod open;
mod opening;
mod recovery;
mod screen;
mod watch;

use std::mem::Discriminant;
use std::path::PathBuf;

use egui::{Id, Ui, ViewportCommand};
use files::AfterSavePrompt;
pub(crate) use open::OpenProject;
use opening::Opening;
use proofhouse_project::{Conflict, Options, Project, Severity};

use crate::commands::Command;
use crate::dialogs::{Dialog, FileChooser};
use crate::help::HelpWindow;
use crate::recovery::{Abandoned, RecoveryWriter};
use crate::session::Action;
use crate::settings::{Home, Settings};
use crate::{start_page, theme, widgets};

pub struct App {
    pub(crate) open: OpenProject,
    pub(crate) dialog: Option<Dialog>,
    /// The kind of dialog that was last drawn.
    shown_dialog: Option<Discriminant<Dialog>>,
    file_chooser: FileChooser,
    pub(crate) help: HelpWindow,
    pub(crate) shows_start_page: bool,
    is_fitted_to_screen: bool,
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
            shown_dialog: None,
            file_chooser: FileChooser::default(),
            help: HelpWindow::default(),
            shows_start_page: start.is_none(),
            is_fitted_to_screen: false,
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

    fn project_name(&self) -> Option<String> {
        Some(self.open.project.root()?.file_name()?.to_string_lossy().into())
    }

    fn show_start_page(&mut self, ui: &mut Ui, pressed: Option<Command>, has_keyboard: bool) -> Vec<Action> {
        let edited_starter = self.open.project.has_unsaved_work().then(|| "the starter set".into());
        let open_name = self.project_name().or(edited_starter);
        if let Some((severity, text)) = self.notice.as_ref().filter(|(severity, _)| *severity > Severity::Note) {
            let panel = egui::Panel::bottom("notice").frame(theme::panel(theme::palette().range, 12, 8));
            panel.show_separator_line(false).show(ui, |ui| widgets::banner(ui, *severity, text, |_| {}));
        }
        let chosen = start_page::show(ui, &self.settings.recent, open_name.as_deref(), has_keyboard);
        let pressed = match pressed {
            Some(Command::Help) => Some(Command::Manual),
            other => other
                .filter(|command| matches!(command, Command::Open | Command::Save | Command::Quit | Command::Zoom(_))),
        };
        chosen.into_iter().chain(pressed.map(Action::Run)).collect()
    }

    fn show_dialog(&mut self, context: &egui::Context, window: &eframe::Frame) {
        let kind = self.dialog.as_ref().map(std::mem::discriminant);
        if std::mem::replace(&mut self.shown_dialog, kind) != kind {
            // What waits for the focus gets it in the frame after next.
            context.request_repaint();
            if kind.is_some() {
                widgets::drop_focus(context);
            }
        }
        let dialog = self.dialog.as_mut();
        if let Some(answer) = dialog.and_then(|dialog| dialog.show(context, &self.open.project, &mut self.file_chooser))
        {
            self.file_chooser = FileChooser::default();
            self.answer(context, answer);
            context.request_repaint();
        }
        self.file_chooser.open_if_asked(context, window);
    }

    fn update_title(&mut self, context: &egui::Context) {
        let name = self.project_name().unwrap_or("Starter set".into());
        let title = format!("{}{name} - Proofhouse", if self.open.project.has_unsaved_work() { "* " } else { "" });
        let title = if self.shows_start_page { "Proofhouse".into() } else { title };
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
    fn ui(&mut self, ui: &mut Ui, window: &mut eframe::Frame) {
        self.keeping_edits_if_it_panics(|app| app.show_frame(ui, window));
    }
}

impl App {
    fn show_frame(&mut self, ui: &mut Ui, window: &eframe::Frame) {
        let context = ui.ctx().clone();
        self.is_fitted_to_screen = self.is_fitted_to_screen || screen::fit_window(&context);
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
        self.open_what_is_dropped(&context);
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
        // Escape has already taken the focus away, so it is the last frame's that says whom Escape was for.
        let is_escape_free = self.help.had_focus || self.focus.is_none() && !egui::Popup::is_any_open(&context);
        self.focus = focus;
        if has_moved || context.input(|input| input.pointer.any_pressed()) {
            self.gesture_count += 1;
        }

        widgets::resume_focus_on_tab(&context);

        let had_dialog = self.dialog.is_some();
        let mut pressed = if had_dialog { None } else { Command::pressed(&context) };
        if pressed.take_if(|command| *command == Command::Help && self.help.had_focus).is_some() {
            self.help.close(&context);
        }
        let is_manual_open = self.help.location.is_some();
        self.help.show(ui, layout::spare_width(&context), is_escape_free && !had_dialog);
        let actions = if self.shows_start_page {
            self.show_start_page(ui, pressed, !had_dialog && !is_manual_open)
        } else {
            let notice = self.notice.as_ref();
            let around =
                layout::Surroundings { gesture_count: self.gesture_count, has_dialog: had_dialog, pressed, notice };
            self.open.show(ui, &mut self.settings, &around)
        };
        for action in actions {
            self.act(&context, action);
            context.request_repaint();
        }
        // The key that opened a dialog must not answer it too.
        if had_dialog || self.dialog.is_none() {
            self.show_dialog(&context, window);
        }
        widgets::paint_focus_ring(&context);
        if !self.may_close
            && let Some(cause) = self.recovery_writer.keep_up(&context, &self.open.project)
        {
            self.notice = Some((Severity::Warning, format!("Unsaved edits would not survive a crash. {cause}.")));
        }
        self.update_title(&context);
        self.store_changed_settings(&context);
    }
}
