//! What panels may read, and what they may ask for.

use std::cell::RefCell;
use std::sync::Arc;

use proofhouse_balance::{Bench, Definitions, Goal, ProfileCache, Verdict};
use proofhouse_project::{Edit, Gesture, Kind, Project, RecordKey, Resolved, Severity};

use crate::app::Trail;
use crate::commands::Command;
use crate::settings::Recent;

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
    pub rules_id: &'a str,
    pub verdicts: &'a [(Goal, Verdict)],
    pub profile_cache: &'a Arc<ProfileCache>,
    pub trail: &'a Trail,
    /// Whether a dialog has the keyboard.
    pub is_covered: bool,
    /// Changes with each press of the pointer and each move of the focus.
    pub touch: u64,
    pub actions: RefCell<Vec<Action>>,
}

impl View<'_> {
    pub fn ask(&self, action: Action) {
        self.actions.borrow_mut().push(action);
    }

    pub fn edit(&self, edit: Edit) {
        self.ask(Action::Edit(vec![edit], None));
    }

    /// Edits from one drag of a control, or one spell of typing in it, become one undo step.
    pub fn edit_in(&self, control: egui::Id, edits: Vec<Edit>) {
        self.ask(Action::Edit(edits, Some(Gesture(control.value() ^ self.touch))));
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

    /// A record's name, or its id if there is no such record.
    pub fn name_of<'a>(&'a self, kind: Kind, id: &'a str) -> &'a str {
        let monster = || self.project.find(Kind::Monster, id).filter(|_| kind == Kind::Character);
        self.project.find(kind, id).or_else(monster).map_or(id, |(_, record)| record.name())
    }
}
