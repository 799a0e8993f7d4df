//! The one door for changes. Forms, fixes and commands all make an [`Edit`].

mod derive;
mod history;
mod lists;
mod rename;
mod template;

pub use history::Gesture;
pub(crate) use history::History;
pub use rename::Renaming;
use serde_json::Value;
pub use template::Template;
use thiserror::Error;

use crate::text::{Splice, Splicer};
use crate::{Document, Finding, Layer, Modifier, Project, RecordKey, Repair, Resolved, Target, each, pointer};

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
    #[error("{0} could not be read whole, so writing it would lose something")]
    Flawed(String),
    #[error("The record is not valid JSON; mend its text first")]
    Broken,
    #[error("The record has a key twice; remove one first")]
    RepeatedKey,
    #[error("The record has no place for `{0}`; a pointer looks like /pocket_data/0/rigid")]
    NoPlace(String),
    #[error("{0} is not a list of records, so none can be added to it")]
    NotAList(String),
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
        let mut editor = Editor { project: self, undo: Vec::new(), overrides: Vec::new() };
        let outcome = edits.iter().try_fold(None, |_, edit| editor.apply(edit));
        let undo = editor.undo;
        match outcome {
            _ if undo.is_empty() => return outcome,
            Ok(subject) => self.history.push(undo, gesture, edits.first().and_then(Edit::subject), subject),
            Err(_) => drop(history::revert(&mut self.sources.documents, undo)),
        }
        self.refresh();
        outcome
    }
}

impl Project {
    /// Applies every fix that keeps the author's meaning, and returns how many there were.
    pub fn fix_safely(&mut self) -> usize {
        // One fix can bring the next to light, as when a number loses its quotes and has a decimal point.
        const MOST_PASSES: usize = 4;
        let mut count = 0;
        for _ in 0..MOST_PASSES {
            let repair = |finding: &Finding| {
                let key = finding.record.filter(|key| {
                    self.is_editable(*key) && self.entry(*key).is_some_and(|entry| !entry.record.has_repeated_key)
                })?;
                let (pointer, repair) =
                    (finding.pointer.clone()?, finding.fix.clone().filter(|fix| fix.is_safe)?.repair);
                let would_repeat =
                    matches!(&repair, Repair::RenameKey(name) if self.entry(key)?.record.value.get(name).is_some());
                (!would_repeat).then_some(Edit::Repair { key, pointer, repair })
            };
            let edits: Vec<_> = self.findings().iter().filter_map(repair).collect();
            if edits.is_empty() || self.apply_all(&edits, None).is_err() {
                break;
            }
            count += edits.len();
        }
        count
    }
}

impl Edit {
    fn subject(&self) -> Option<RecordKey> {
        match self {
            Self::Set { key, .. }
            | Self::Remove { key, .. }
            | Self::Assign { key, .. }
            | Self::Modify { key, .. }
            | Self::Rename { key, .. }
            | Self::Repair { key, .. }
            | Self::Include { key, .. }
            | Self::Exclude { key, .. } => Some(*key),
            Self::Duplicate(key) | Self::Inherit(key) | Self::Delete(key) | Self::Override(key) => Some(*key),
            Self::Text { .. } | Self::Create(_) | Self::Add { .. } => None,
        }
    }
}

/// Makes the splices of one step. Resolution is as it was before the step; written values are fresh.
struct Editor<'a> {
    project: &'a mut Project,
    undo: Vec<(usize, Splice)>,
    /// Each record that this step has overridden, and its override.
    overrides: Vec<(RecordKey, RecordKey)>,
}

impl Editor<'_> {
    fn apply(&mut self, edit: &Edit) -> Result<Option<RecordKey>, EditError> {
        match edit {
            Edit::Set { key, pointer, value } => {
                self.make_own(*key, pointer)?;
                self.set(*key, pointer, value)?;
            }
            Edit::Remove { key, pointer } => {
                self.make_own(*key, pointer)?;
                self.remove(*key, pointer)?;
            }
            Edit::Assign { key, pointer, value } => {
                let key = self.own_record(*key)?;
                return self.apply(&Edit::Set { key, pointer: pointer.clone(), value: value.clone() });
            }
            Edit::Modify { key, field, modifier, by } => {
                let plain = pointer::join("", field);
                let other = if *modifier == Modifier::Relative { Modifier::Proportional } else { Modifier::Relative };
                self.set(*key, &format!("/{}{plain}", modifier.key()), by)?;
                self.remove_tidily(*key, &format!("/{}{plain}", other.key()))?;
                self.remove(*key, &plain)?;
            }
            Edit::Rename { key, id } => self.rename(*key, id)?,
            Edit::Add { file, record } => return self.add(file, record.clone()).map(Some),
            Edit::Inherit(key) => return self.inherit(*key).map(Some),
            Edit::Repair { key, pointer, repair } => match repair {
                Repair::Set(value) => self.set(*key, pointer, value)?,
                Repair::Remove => self.remove_tidily(*key, pointer)?,
                Repair::RenameKey(name) => {
                    self.change(*key, pointer, |splicer| splicer.rename_key(key.entry, pointer, name))?
                }
            },
            Edit::Include { key, field, element } => self.change_list(*key, field, element, true)?,
            Edit::Exclude { key, field, element } => self.change_list(*key, field, element, false)?,
            Edit::Text { document, span, text } => {
                self.writable(*document)?.text().get(span.clone()).ok_or(EditError::NoRecord)?;
                self.splice(*document, vec![Splice { span: span.clone(), text: text.clone() }]);
                let entries = &self.project.documents()[*document].entries;
                let entry = entries.iter().position(|entry| entry.span.end > span.start);
                return Ok(entry.map(|entry| RecordKey { document: *document, entry }));
            }
            Edit::Create(template) => return self.create(template).map(Some),
            Edit::Duplicate(key) => return self.duplicate(*key).map(Some),
            Edit::Override(key) => return self.patch(*key).map(Some),
            Edit::Delete(key) => {
                self.project.entry(*key).ok_or(EditError::NoRecord)?;
                let splices = Splicer::new(self.writable(key.document)?).remove_record(key.entry);
                self.splice(key.document, splices);
                return Ok(None);
            }
        }
        Ok(edit.subject())
    }

    fn writable(&self, document: usize) -> Result<&Document, EditError> {
        match self.project.documents().get(document).ok_or(EditError::NoRecord)? {
            document if document.layer != Layer::Project => Err(EditError::ReadOnly(document.shown_path())),
            document if document.flaw.is_some() => Err(EditError::Flawed(document.shown_path())),
            document => Ok(document),
        }
    }

    fn written(&self, key: RecordKey) -> Result<&Value, EditError> {
        match &self.project.entry(key).ok_or(EditError::NoRecord)?.record {
            record if record.is_broken() => Err(EditError::Broken),
            record => Ok(&record.value),
        }
    }

    fn resolved(&self, key: RecordKey) -> Result<&Resolved, EditError> {
        // A new override has the values of its original.
        let key = self.overrides.iter().find(|(_, patch)| *patch == key).map_or(key, |(original, _)| *original);
        self.project.resolved(key).map(|record| &**record).ok_or(EditError::NoRecord)
    }

    fn splice(&mut self, document: usize, splices: Vec<Splice>) {
        for splice in splices {
            let own = &mut self.project.sources.documents[document];
            if own.text()[splice.span.clone()] != splice.text {
                self.undo.push((document, own.splice(&splice)));
            }
        }
    }

    fn change(
        &mut self,
        key: RecordKey,
        pointer: &str,
        plan: impl FnOnce(&Splicer<'_>) -> Option<Vec<Splice>>,
    ) -> Result<(), EditError> {
        self.written(key)?;
        if self.project.entry(key).is_some_and(|entry| entry.record.has_repeated_key) {
            return Err(EditError::RepeatedKey);
        }
        let splices = plan(&Splicer::new(self.writable(key.document)?)).filter(|_| pointer.starts_with('/'));
        self.splice(key.document, splices.ok_or_else(|| EditError::NoPlace(pointer.into()))?);
        Ok(())
    }

    fn set(&mut self, key: RecordKey, pointer: &str, value: &Value) -> Result<(), EditError> {
        // The same value in another spelling is no change.
        if self.written(key)?.pointer(pointer) == Some(value) {
            return Ok(());
        }
        self.change(key, pointer, |splicer| splicer.set(key.entry, pointer, value))
    }

    fn remove(&mut self, key: RecordKey, pointer: &str) -> Result<(), EditError> {
        match self.written(key)?.pointer(pointer) {
            Some(_) => self.change(key, pointer, |splicer| splicer.remove(key.entry, pointer)),
            None => Ok(()),
        }
    }

    /// Removes a value, or the outermost list or object that holds nothing else.
    fn remove_tidily(&mut self, key: RecordKey, mut pointer: &str) -> Result<(), EditError> {
        let written = self.written(key)?;
        let holds_one = |holder: &str| {
            written
                .pointer(holder)
                .is_some_and(|holder| holder.as_object().map_or(each(holder).len(), serde_json::Map::len) == 1)
        };
        if written.pointer(pointer).is_none() {
            return Ok(());
        }
        while let Some((holder, _)) =
            pointer.rsplit_once('/').filter(|(holder, _)| !holder.is_empty() && holds_one(holder))
        {
            pointer = holder;
        }
        self.remove(key, pointer)
    }

    /// Readies a field for a plain value: modifiers on it go, since they would fight that value,
    /// and an edit inside it needs the whole of it written in this record.
    fn make_own(&mut self, key: RecordKey, pointer: &str) -> Result<(), EditError> {
        let steps = pointer::steps(pointer);
        let Some(field) = steps.first() else { return Ok(()) };
        let whole = pointer::join("", field);
        if steps.len() > 1
            && self.written(key)?.get(field).is_none()
            && let Some(value) = self.resolved(key)?.get(field).cloned()
        {
            self.set(key, &whole, &value)?;
        }
        ["relative", "proportional", "extend", "delete"]
            .iter()
            .try_for_each(|modifier| self.remove_tidily(key, &format!("/{modifier}{whole}")))
    }
}
