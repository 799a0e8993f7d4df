//! The one door for changes. Forms, fixes and commands all make an [`Edit`].

mod derive;
mod drafts;
mod editor;
mod groups;
mod history;
mod lists;
mod loading;
mod naming;
mod placeholders;
mod recipes;
mod rename;
mod rewrite;
mod template;

pub use history::Gesture;
pub(crate) use history::History;
pub(crate) use naming::{ProvisionalIds, id_for_name};
pub use rename::Renaming;
use serde_json::Value;
pub use template::Template;
use thiserror::Error;

use self::editor::Editor;
use crate::{Finding, Modifier, Project, RecordKey, Repair, Target};

#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    /// Sets a value. Inside an inherited value, the record first gets its own copy of that.
    Set {
        key: RecordKey,
        pointer: String,
        value: Value,
    },
    Remove {
        key: RecordKey,
        pointer: String,
    },
    /// Like `Set`, but a base's record first gets an override.
    Assign {
        key: RecordKey,
        pointer: String,
        value: Value,
    },
    /// Gives a field as the parent's plus or times something, and in no other way.
    Modify {
        key: RecordKey,
        field: String,
        modifier: Modifier,
        by: Value,
    },
    /// Changes an id, and every reference to it.
    Rename {
        key: RecordKey,
        id: String,
    },
    /// Adds the record that turns an item in players' saves into the one that has taken its place.
    Migrate {
        old_id: String,
        new_id: String,
    },
    /// Gives a whole record a new value, and leaves the text of what stays.
    Rewrite {
        key: RecordKey,
        value: Value,
    },
    /// Adds a record at the end of a document.
    Append {
        document: usize,
        record: Value,
    },
    /// Adds an entry to an item group, be that the project's or a base's.
    AddToGroup {
        group: String,
        entry: Value,
    },
    /// Gives a gun or a magazine one ammunition type, and a gun magazines that hold it.
    SetCalibre {
        key: RecordKey,
        ammo_type: String,
    },
    SetMagazines {
        key: RecordKey,
        magazines: Vec<String>,
    },
    /// Lets an item have a fault. A base's item first gets an override.
    GiveFault {
        item: RecordKey,
        fault: String,
    },
    /// Applies a fix to the text as written.
    Repair {
        key: RecordKey,
        pointer: String,
        repair: Repair,
    },
    /// Adds an element to a list, by `extend` if the list is inherited.
    Include {
        key: RecordKey,
        field: String,
        element: Value,
    },
    /// Takes an element from a list, by `delete` if the list is inherited.
    Exclude {
        key: RecordKey,
        field: String,
        element: Value,
    },
    /// Replaces bytes of a document.
    Text {
        document: usize,
        span: std::ops::Range<usize>,
        text: String,
    },
    Create(Template),
    /// Adds a record as it is given, to the file that has this stem.
    Add {
        file: &'static str,
        record: Value,
    },
    Duplicate(RecordKey),
    /// Makes a new record that copies from this one.
    Inherit(RecordKey),
    Delete(RecordKey),
    /// Gives the project a record that patches one of a base, or replaces a built-in one.
    Override(RecordKey),
}

#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum EditError {
    #[error("That record is no longer there")]
    NoRecord,
    #[error("{0} is not part of the project, so it cannot be changed")]
    ReadOnly(String),
    #[error("{file} {defect}, so writing it would lose something")]
    DefectiveFile { file: String, defect: String },
    #[error("The record is not valid JSON; correct its text first")]
    Broken,
    #[error("{file}:{line}: the record has the key `{key}` twice; remove one first")]
    RepeatedKey { file: String, line: usize, key: String },
    #[error("The record has no place for `{0}`; a pointer looks like /pocket_data/0/rigid")]
    NoPlace(String),
    #[error("{0} is not a list of records, so none can be added to it")]
    NotAList(String),
    #[error(
        "`{0}` is a group of the base, which a mod adds to with a group of its own. `explain replaced-group` shows how"
    )]
    GroupOfBase(String),
    #[error("An id cannot be empty")]
    EmptyId,
    #[error("Another record has the id `{0}`")]
    TakenId(String),
    #[error(
        "{target} refuses a mod that changes the {noun} `{id}`. Make a copy under a new id, and use that in its place"
    )]
    NeverReplaced { target: Target, noun: &'static str, id: String },
}

impl Project {
    /// Makes an edit as one undo step, and returns the record that it leaves to be looked at.
    /// Edits of one gesture, such as a drag, merge into one step.
    pub fn apply(&mut self, edit: &Edit, gesture: Option<Gesture>) -> Result<Option<RecordKey>, EditError> {
        self.apply_all(std::slice::from_ref(edit), gesture)
    }

    /// Makes several edits as one undo step, or none of them.
    pub fn apply_all(&mut self, edits: &[Edit], gesture: Option<Gesture>) -> Result<Option<RecordKey>, EditError> {
        let mut editor = Editor::new(self);
        let outcome = edits.iter().try_fold(None, |_, edit| editor.apply(edit));
        let created = std::mem::take(&mut editor.created);
        if outcome.is_ok() {
            editor.put_drafts_in();
        }
        let undo = editor.undo;
        match outcome {
            _ if undo.is_empty() => return outcome,
            Ok(subject) => self.history.push(undo, gesture, edits.first().and_then(Edit::subject), subject),
            Err(_) => drop(history::revert(&mut self.sources.documents, undo)),
        }
        self.refresh();
        for key in created.into_iter().filter(|_| outcome.is_ok()) {
            self.note_provisional_id(key);
        }
        outcome
    }

    /// The edit that makes a finding's fix, if it has one that can be made.
    pub fn repair_of(&self, finding: &Finding) -> Option<Edit> {
        let key = finding.record.filter(|key| self.is_editable(*key))?;
        let record = &self.entry(key).filter(|entry| !entry.record.has_repeated_key)?.record;
        let pointer = finding.pointer.clone()?;
        let repair = finding.fix.clone()?.repair;
        let would_repeat = matches!(&repair, Repair::RenameKey(name) if record.value().get(name).is_some());
        (!would_repeat).then_some(Edit::Repair { key, pointer, repair })
    }

    /// Applies every fix that keeps the author's meaning, and returns how many there were.
    pub fn fix_safely(&mut self) -> usize {
        // One fix can bring the next to light, as when a number loses its quotes and has a decimal point.
        const MOST_PASSES: usize = 4;
        let mut count = 0;
        for _ in 0..MOST_PASSES {
            let safe = self.findings().iter().filter(|finding| finding.fix.as_ref().is_some_and(|fix| fix.is_safe));
            // Later places come first, since taking an entry from a list moves those after it.
            let edits: Vec<_> = safe.rev().filter_map(|finding| self.repair_of(finding)).collect();
            if edits.is_empty() || self.apply_all(&edits, None).is_err() {
                break;
            }
            count += edits.len();
        }
        count
    }
}

impl Edit {
    pub(super) fn subject(&self) -> Option<RecordKey> {
        match self {
            Self::Set { key, .. }
            | Self::Remove { key, .. }
            | Self::Assign { key, .. }
            | Self::Modify { key, .. }
            | Self::Rename { key, .. }
            | Self::Rewrite { key, .. }
            | Self::SetCalibre { key, .. }
            | Self::SetMagazines { key, .. }
            | Self::Repair { key, .. }
            | Self::Include { key, .. }
            | Self::Exclude { key, .. } => Some(*key),
            Self::Duplicate(key) | Self::Inherit(key) | Self::Delete(key) | Self::Override(key) => Some(*key),
            Self::Text { .. }
            | Self::Create(_)
            | Self::Add { .. }
            | Self::Migrate { .. }
            | Self::Append { .. }
            | Self::AddToGroup { .. }
            | Self::GiveFault { .. } => None,
        }
    }
}
