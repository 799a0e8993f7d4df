//! What panels may read, and what they may ask for.

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use proofhouse_balance::{Bench, Definitions, Goal, ProfileCache, Verdict};
use proofhouse_project::{Edit, Gesture, Kind, Project, RecordKey, Resolved, Severity, Target};

use crate::commands::Command;
use crate::manual::HelpTopic;
use crate::navigation::NavigationHistory;
use crate::settings::Recent;

/// The most items that `Action::Compare` can pin.
pub const MOST_PINS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Selection {
    Record(RecordKey),
    /// A whole file, for mistakes that lie between its records.
    File(usize),
}

/// A place in the selection to bring into view.
#[derive(Clone, Debug, PartialEq)]
pub enum Place {
    Pointer(String),
    /// A byte of the document.
    Offset(usize),
}

#[derive(Debug)]
pub enum Action {
    /// One undo step. The record that it leaves becomes the selection.
    Edit(Vec<Edit>, Option<Gesture>),
    /// The same, with a sentence that says what was done.
    EditAndTell(Vec<Edit>, String),
    Select(Selection, Option<Place>),
    /// Selects a record, and stays in the table.
    Follow(RecordKey),
    OpenRecent(Recent),
    Tell(Severity, String),
    /// The ids of the items to pin.
    Compare(Vec<String>),
    Run(Command),
    UseRules(String),
    UseSeed(u64),
    Help(HelpTopic),
}

pub struct View<'a> {
    pub project: &'a Project,
    pub selection: Option<Selection>,
    /// The definitions as they were when the selection last parsed.
    pub bench: &'a Bench,
    /// Changes whenever `bench` does.
    pub bench_stamp: u64,
    /// The definitions as last saved.
    pub saved: &'a Arc<Definitions>,
    /// The definitions as they were when the project was opened.
    pub opened: &'a Arc<Definitions>,
    pub rules_id: &'a str,
    pub verdicts: &'a [(Goal, Verdict)],
    pub profile_cache: &'a Arc<ProfileCache>,
    pub navigation: &'a NavigationHistory,
    /// Whether a dialog has the keyboard.
    pub has_dialog: bool,
    /// Changes with each press of the pointer and each move of the focus.
    pub gesture_count: u64,
    /// Whether JSON keys are shown beside labels.
    pub shows_keys: bool,
    /// The point that F1 has just asked about, until a panel has answered.
    pub help_point: Cell<Option<egui::Pos2>>,
    pub actions: RefCell<Vec<Action>>,
}

impl View<'_> {
    pub fn ask(&self, action: Action) {
        self.actions.borrow_mut().push(action);
    }

    /// Answers F1 if it was about this place. It is called after drawing, so that the innermost place comes first.
    pub fn offer_help(&self, ui: &egui::Ui, place: egui::Rect, topic: impl FnOnce() -> Option<HelpTopic>) {
        let is_asked = self.help_point.get().is_some_and(|point| place.intersect(ui.clip_rect()).contains(point));
        if let Some(topic) = is_asked.then(topic).flatten() {
            self.help_point.take();
            self.ask(Action::Help(topic));
        }
    }

    pub fn edit(&self, edit: Edit) {
        self.ask(Action::Edit(vec![edit], None));
    }

    /// Edits from one drag of a control, or one spell of typing in it, become one undo step.
    pub fn edit_in(&self, control: egui::Id, edits: Vec<Edit>) {
        self.ask(Action::Edit(edits, Some(Gesture(control.value() ^ self.gesture_count))));
    }

    pub fn tell_of_rounding(&self, typed: &str, rounded: &str) {
        let notice = format!("The game counts whole seconds, so {} is written as {rounded}.", typed.trim());
        self.ask(Action::Tell(Severity::Warning, notice));
    }

    pub fn go_to(&self, kind: Kind, id: &str) {
        if let Some((key, _)) = self.project.find(kind, id) {
            self.ask(Action::Select(Selection::Record(key), None));
        }
    }

    pub fn selected_key(&self) -> Option<RecordKey> {
        match self.selection? {
            Selection::Record(key) => Some(key),
            Selection::File(_) => None,
        }
    }

    pub fn selected(&self) -> Option<&Arc<Resolved>> {
        self.project.resolved(self.selected_key()?)
    }

    /// Why a command cannot be carried out now.
    pub fn obstacle_to(&self, command: Command) -> Option<&'static str> {
        let project = self.project;
        let key = self.selected_key();
        match command {
            Command::Undo if !project.can_undo() => Some("There is nothing to undo"),
            Command::Redo if !project.can_redo() => Some("There is nothing to redo"),
            Command::Duplicate | Command::Delete if key.is_none() => Some("Select a record first"),
            Command::Rename | Command::Inherit | Command::GoToField if self.selected().is_none() => {
                Some("Select a record first")
            }
            Command::Delete | Command::Rename if key.is_some_and(|key| !project.is_editable(key)) => {
                Some("This record is read-only")
            }
            Command::Rename if self.selected().is_some_and(|record| record.record.id_pointer() == "/result") => {
                Some("A recipe goes by the id of its item")
            }
            Command::Upgrade if project.target() == Target::Native => Some("Only a mod for the game can be upgraded"),
            Command::FixAll | Command::ApplyFix if project.findings().iter().all(|finding| finding.fix.is_none()) => {
                Some("No problem has a fix on offer")
            }
            Command::NextProblem | Command::PreviousProblem if project.findings().is_empty() => {
                Some("There are no problems")
            }
            Command::Back if self.navigation.peek(project, false).is_none() => {
                Some("This is the first record that you looked at")
            }
            Command::Forward if self.navigation.peek(project, true).is_none() => {
                Some("This is the last record that you looked at")
            }
            Command::SetUp if project.root().is_none() => Some("Save the project first, so that it has a folder"),
            _ => None,
        }
    }

    /// A record's name, or its id if there is no such record.
    pub fn name_of<'a>(&'a self, kind: Kind, id: &'a str) -> &'a str {
        let monster = || self.project.find(Kind::Monster, id).filter(|_| kind == Kind::Character);
        self.project.find(kind, id).or_else(monster).map_or(id, |(_, record)| record.name())
    }
}
