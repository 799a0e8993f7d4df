//! The window as a whole: lays out the panels, then carries out what they asked for.

mod files;

use std::cell::RefCell;
use std::path::PathBuf;
use std::sync::Arc;

use egui::{CentralPanel, Id, Panel, Ui, ViewportCommand};
use proofhouse_balance::{Bench, Definitions};
use proofhouse_project::{Edit, Gesture, Group, Options, Project, RecordKey, Resolved, Severity, cast};
use proofhouse_rules::RuleSet;

use crate::commands::Command;
use crate::dialogs::{Dialog, Purpose};
use crate::editor::Editor;
use crate::list::List;
use crate::problems::{self, Problems};
use crate::range::Range;
use crate::session::{Action, Place, Selection, View};
use crate::settings::Settings;
use crate::{chrome, theme, widgets};

/// The least widths at which the form and the range show everything.
const FORM_WIDTH: f32 = 390.0;
const RANGE_WIDTH: f32 = 612.0;

pub struct App {
    pub(crate) open: Open,
    pub(crate) dialog: Option<Dialog>,
    pub(crate) opening: Option<files::Opening>,
    settings: Settings,
    /// What to do once a save that had to ask something has gone through.
    after_save: Option<Command>,
    notice: Option<(Severity, String)>,
    may_close: bool,
    touch: u64,
    focus: Option<Id>,
    title: String,
}

/// A project, and all that belongs to having it open.
pub(crate) struct Open {
    pub project: Project,
    pub selection: Option<Selection>,
    pub range: Range,
    rules_id: String,
    bench: Bench,
    bench_stamp: u64,
    saved: Arc<Definitions>,
    list: List,
    editor: Editor,
    problems: Problems,
}

/// What to start on: if possible a firearm that is still in use.
fn first_record(project: &Project) -> Option<RecordKey> {
    let own = project.records().filter(|(key, record)| {
        project.covers(key.document) && !record.record.is_template && record.kind.is_modelled()
    });
    let rank = |(key, record): &(RecordKey, &Arc<Resolved>)| {
        let gun = (record.group() == Group::Guns).then(|| record.item().gun.as_ref()).flatten();
        let is_firearm = gun.is_some_and(|gun| gun.min_cycle_recoil > 0.0 || gun.manual_action_moves.is_some());
        (project.documents()[key.document].name.contains("obsolet"), record.group(), !is_firearm)
    };
    own.min_by_key(rank).map(|(key, _)| key)
}

impl Open {
    fn new(project: Project) -> Self {
        let mut open = Self {
            selection: first_record(&project).map(Selection::Record),
            rules_id: project.rules_id().into(),
            bench: Bench { catalog: Arc::clone(project.catalog()), rules: RuleSet::standard(), seed: 1 },
            bench_stamp: 0,
            saved: Definitions::of(&project, project.rules_id()).into(),
            problems: Problems::new(&project),
            project,
            range: Range::default(),
            list: List::default(),
            editor: Editor::default(),
        };
        open.refresh_bench();
        open
    }

    /// While the selected record does not parse, the range keeps what it had.
    fn refresh_bench(&mut self) {
        let is_broken = matches!(self.selection, Some(Selection::Record(key)) if self.project.entry(key).is_some_and(|entry| entry.record.is_broken()));
        if !is_broken {
            self.bench.catalog = Arc::clone(self.project.catalog());
            if self.project.rule_set(&self.rules_id).is_err() {
                self.rules_id = cast::RULES.into();
            }
            self.bench.rules = self.project.rule_set(&self.rules_id).unwrap_or_default();
            self.bench_stamp += 1;
        }
    }

    fn select(&mut self, selection: Option<Selection>, place: Option<Place>) {
        self.selection = selection;
        self.editor.reveal(place);
        if !Arc::ptr_eq(&self.bench.catalog, self.project.catalog()) {
            self.refresh_bench();
        }
    }

    fn show(
        &mut self,
        ui: &mut Ui,
        touch: u64,
        notice: Option<&(Severity, String)>,
        command: Option<Command>,
    ) -> Vec<Action> {
        let view = View {
            project: &self.project,
            selection: self.selection,
            bench: &self.bench,
            bench_stamp: self.bench_stamp,
            saved: &self.saved,
            rules_id: &self.rules_id,
            touch,
            actions: RefCell::default(),
        };
        command
            .filter(|command| chrome::obstacle(*command, &view).is_none())
            .into_iter()
            .for_each(|command| view.ask(Action::Run(command)));
        let width = ui.available_width();
        Panel::top("menus").frame(theme::panel(theme::PANEL, 12, 4)).show(ui, |ui| chrome::menu_bar(ui, &view));
        Panel::bottom("status")
            .frame(theme::panel(theme::PANEL, 12, 3))
            .show(ui, |ui| chrome::status_bar(ui, &view, notice));
        let list = Panel::left("list")
            .frame(theme::panel(theme::PANEL, 8, 8))
            .default_size(224.0)
            .size_range(180.0..=(width - FORM_WIDTH - RANGE_WIDTH).clamp(180.0, 360.0));
        list.show(ui, |ui| self.list.show(ui, &view));
        Panel::bottom("problems")
            .frame(theme::panel(theme::PANEL, 8, 2))
            .resizable(false)
            .show(ui, |ui| self.problems.show(ui, &view));
        if !self.editor.is_hidden {
            let form = Panel::left("form")
                .frame(theme::panel(theme::PANEL, 0, 0))
                .default_size((width * 0.3).clamp(420.0, 560.0));
            form.size_range(FORM_WIDTH..=(ui.available_width() - RANGE_WIDTH).max(FORM_WIDTH))
                .show(ui, |ui| self.editor.show(ui, &view));
        }
        CentralPanel::default().frame(theme::panel(theme::RANGE, 0, 0)).show(ui, |ui| self.range.show(ui, &view));
        view.actions.into_inner()
    }
}

impl App {
    pub fn new(context: &egui::Context, settings: Settings, folder: Option<PathBuf>, options: Options) -> Self {
        theme::install(context);
        let start = folder.map(|folder| (folder, options)).or_else(|| settings.last_project());
        Self {
            open: Open::new(Project::starter()),
            dialog: None,
            opening: start.map(|(folder, options)| files::Opening::start(context, folder, options)),
            settings,
            after_save: None,
            notice: None,
            may_close: false,
            touch: 0,
            focus: None,
            title: String::new(),
        }
    }

    fn act(&mut self, context: &egui::Context, action: Action) {
        let open = &mut self.open;
        match action {
            Action::Edit(edits, gesture) => self.edit(&edits, gesture),
            Action::Select(selection, place) => open.select(Some(selection), place),
            Action::Run(command) => self.run(context, command),
            Action::UseRules(id) => {
                open.rules_id = id;
                open.refresh_bench();
            }
            Action::UseSeed(seed) => {
                open.bench.seed = seed;
                open.bench_stamp += 1;
            }
        }
    }

    fn edit(&mut self, edits: &[Edit], gesture: Option<Gesture>) {
        let open = &mut self.open;
        match open.project.apply_all(edits, gesture) {
            Ok(subject) => {
                self.notice = None;
                if let (Some(key), Some(Selection::Record(_)) | None) = (subject, open.selection) {
                    open.selection = Some(Selection::Record(key));
                }
                if let [Edit::Create(_) | Edit::Duplicate(_) | Edit::Override(_)] = edits {
                    open.select(subject.map(Selection::Record), Some(Place::Pointer("/name".into())));
                    self.notice = subject.map(|key| {
                        (Severity::Note, format!("Added to {}.", open.project.documents()[key.document].name))
                    });
                }
                open.refresh_bench();
            }
            Err(cause) => self.notice = Some((Severity::Error, cause.to_string())),
        }
    }

    pub(crate) fn run(&mut self, context: &egui::Context, command: Command) {
        let open = &mut self.open;
        let key = if let Some(Selection::Record(key)) = open.selection { Some(key) } else { None };
        match command {
            Command::Open | Command::OpenStarter | Command::Quit if open.project.has_unsaved_work() => {
                self.dialog = Some(Dialog::Unsaved(command))
            }
            Command::Open | Command::OpenStarter | Command::Quit => self.leave(context, command),
            Command::Save => self.save(context, Project::save),
            Command::SaveReplay => self.ask_where_for_replay(),
            Command::OpenReplay => self.dialog = Some(Dialog::path(Purpose::OpenReplay, self.folder_text())),
            Command::Undo | Command::Redo => {
                let subject = if command == Command::Undo { open.project.undo() } else { open.project.redo() };
                let kept = open.selection.filter(|_| key.is_none_or(|key| open.project.entry(key).is_some()));
                open.selection = subject.filter(|_| key.is_some() || kept.is_none()).map(Selection::Record).or(kept);
                open.refresh_bench();
                self.notice = None;
                // A box that is being typed in would go on showing its own text.
                if let Some(id) = self.focus.filter(|_| !open.editor.shows_json) {
                    context.memory_mut(|memory| memory.surrender_focus(id));
                }
            }
            Command::Duplicate => self.edit(&key.map(Edit::Duplicate).into_iter().collect::<Vec<_>>(), None),
            Command::Delete => {
                let Some(key) = key else { return };
                let name = open.project.resolved(key).map_or("the record".into(), |record| record.name().to_owned());
                let before = open.project.findings().len();
                self.edit(&[Edit::Delete(key)], None);
                let was_used = self.open.project.findings().len() > before;
                let nearest = [key.entry, key.entry.saturating_sub(1)].map(|entry| RecordKey { entry, ..key });
                self.open.selection =
                    nearest.into_iter().find(|key| self.open.project.entry(*key).is_some()).map(Selection::Record);
                let (severity, used) =
                    if was_used { (Severity::Warning, ", which other records use") } else { (Severity::Note, "") };
                self.notice.get_or_insert((
                    severity,
                    format!("Deleted {name}{used}. {} brings it back.", Command::Undo.keys(context)),
                ));
            }
            Command::Search => open.list.wants_focus = true,
            Command::ToggleJson => open.editor.shows_json ^= true,
            Command::ToggleForm => open.editor.is_hidden ^= true,
            Command::NextProblem => {
                if let Some((selection, place)) = open.problems.next(&open.project).map(problems::destination) {
                    open.select(Some(selection), Some(place));
                }
            }
            Command::Attack | Command::NextSlot => open.range.pending = Some(command),
        }
    }

    fn keep_title(&mut self, context: &egui::Context) {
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
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let context = ui.ctx().clone();
        if let Some(folder) = self.finish_opening() {
            let waiting = |ui: &mut Ui| widgets::empty(ui, &format!("Opening {folder}…"), |ui| _ = ui.spinner());
            CentralPanel::default().frame(theme::panel(theme::RANGE, 0, 120)).show(ui, waiting);
            return;
        }
        if context.input(|input| input.viewport().close_requested())
            && !self.may_close
            && self.open.project.has_unsaved_work()
        {
            context.send_viewport_cmd(ViewportCommand::CancelClose);
            self.dialog = Some(Dialog::Unsaved(Command::Quit));
        }
        let focus = context.memory(|memory| memory.focused());
        // Losing the focus is no new gesture: what a box writes as it is left belongs to its typing.
        let has_moved =
            std::mem::replace(&mut self.focus, focus) != focus && focus.is_some() && context.dragged_id().is_none();
        self.touch += u64::from(has_moved || context.input(|input| input.pointer.any_pressed()));

        let command = self.dialog.is_none().then(|| Command::pressed(&context)).flatten();
        for action in self.open.show(ui, self.touch, self.notice.as_ref(), command) {
            self.act(&context, action);
            context.request_repaint();
        }
        if let Some(answer) = self.dialog.as_mut().and_then(|dialog| dialog.show(&context)) {
            self.answer(&context, answer);
            context.request_repaint();
        }
        self.keep_title(&context);
    }
}
