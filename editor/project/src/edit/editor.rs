//! Turns the edits of one undo step into splices.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};

use serde_json::Value;

use super::drafts::Drafts;
use super::{Edit, EditError};
use crate::text::{Splice, Splicer};
use crate::{Document, Entry, Layer, Modifier, Project, RecordKey, Repair, Resolved, each, pointer};

/// Resolution is as it was before the step; written values are fresh.
pub(super) struct Editor<'a> {
    pub project: &'a mut Project,
    pub undo: Vec<(usize, Splice)>,
    /// By document, the changes that are not yet in its text.
    drafts: BTreeMap<usize, Drafts>,
    /// The override that this step has made of a record, and the same the other way round.
    pub overrides: HashMap<RecordKey, RecordKey>,
    pub originals: HashMap<RecordKey, RecordKey>,
    /// The new records whose ids nobody chose.
    pub created: Vec<RecordKey>,
}

impl<'a> Editor<'a> {
    pub fn new(project: &'a mut Project) -> Self {
        Self {
            project,
            undo: Vec::new(),
            drafts: BTreeMap::new(),
            overrides: HashMap::new(),
            originals: HashMap::new(),
            created: Vec::new(),
        }
    }

    pub fn apply(&mut self, edit: &Edit) -> Result<Option<RecordKey>, EditError> {
        // These read or move whole records in a file's own text.
        if matches!(
            edit,
            Edit::Text { .. } | Edit::Delete(_) | Edit::Duplicate(_) | Edit::Inherit(_) | Edit::Rename { .. }
        ) {
            self.put_drafts_in();
        }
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
                let opposite =
                    if *modifier == Modifier::Relative { Modifier::Proportional } else { Modifier::Relative };
                self.set(*key, &format!("/{}{plain}", modifier.key()), by)?;
                self.remove_tidily(*key, &format!("/{}{plain}", opposite.key()))?;
                self.remove(*key, &plain)?;
            }
            Edit::Rename { key, id } => self.rename(*key, id)?,
            Edit::Add { file, record } => return self.add(file, record.clone()).map(Some),
            Edit::Migrate { old_id, new_id } => self.migrate(old_id, new_id)?,
            Edit::Rewrite { key, value } => self.rewrite(*key, value)?,
            Edit::Append { document, record } => _ = self.append(*document, record)?,
            Edit::AddToGroup { group, entry } => self.add_to_group(group, entry)?,
            Edit::SetCalibre { key, ammo_type } => self.set_calibre(*key, ammo_type)?,
            Edit::SetMagazines { key, magazines } => self.set_magazines(*key, magazines)?,
            Edit::GiveFault { item, fault } => self.give_fault(*item, fault)?,
            Edit::Inherit(key) => return self.inherit(*key).inspect(|child| self.created.push(*child)).map(Some),
            Edit::Repair { key, pointer, repair } => match repair {
                Repair::Set(value) => self.set(*key, pointer, value)?,
                Repair::Remove => self.remove_tidily(*key, pointer)?,
                Repair::RenameKey(name) => {
                    self.change(*key, pointer, |splicer| splicer.rename_key(0, pointer, name))?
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
            Edit::Duplicate(key) => return self.duplicate(*key).inspect(|copy| self.created.push(*copy)).map(Some),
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

    pub fn put_drafts_in(&mut self) {
        for (document, drafts) in std::mem::take(&mut self.drafts) {
            let splices = drafts.into_splices(&self.project.documents()[document]);
            self.splice(document, splices);
        }
    }

    pub fn append(&mut self, document: usize, record: &Value) -> Result<RecordKey, EditError> {
        let file = self.writable(document)?;
        let text = file.parsed_text();
        if !text.trim_start().starts_with('[') || file.entries.is_empty() && !text.contains(']') {
            return Err(EditError::NotAList(file.shown_path()));
        }
        let drafts = self.drafts.entry(document).or_insert_with(|| Drafts::of(&self.project.documents()[document]));
        Ok(RecordKey { document, entry: drafts.append(record) })
    }

    /// Puts a record's text right after another record.
    pub fn insert_after(&mut self, key: RecordKey, text: &str) -> Result<RecordKey, EditError> {
        let file = self.writable(key.document)?;
        let splices = Splicer::new(file).insert_records(Some(key.entry), &[text]);
        let splices = splices.ok_or_else(|| EditError::NotAList(file.shown_path()))?;
        self.splice(key.document, splices);
        Ok(RecordKey { entry: key.entry + 1, ..key })
    }

    fn entry(&self, key: RecordKey) -> Result<&Entry, EditError> {
        let draft = self.drafts.get(&key.document).and_then(|drafts| drafts.draft(key.entry)?.entries.first());
        draft.or_else(|| self.project.entry(key)).ok_or(EditError::NoRecord)
    }

    fn writable(&self, document: usize) -> Result<&Document, EditError> {
        match self.project.documents().get(document).ok_or(EditError::NoRecord)? {
            document if document.layer != Layer::Project => Err(EditError::ReadOnly(document.shown_path())),
            document if document.file_defect.is_some() => Err(EditError::DefectiveFile {
                file: document.shown_path(),
                defect: document.defect().unwrap_or_default(),
            }),
            document => Ok(document),
        }
    }

    pub fn written(&self, key: RecordKey) -> Result<Cow<'_, Value>, EditError> {
        let draft = self.drafts.get(&key.document).and_then(|drafts| drafts.draft(key.entry));
        let (document, entry) = match draft {
            Some(draft) => (draft, 0),
            None => (self.project.documents().get(key.document).ok_or(EditError::NoRecord)?, key.entry),
        };
        if entry >= document.entries.len() {
            return Err(EditError::NoRecord);
        }
        document.whole_value(entry).ok_or(EditError::Broken)
    }

    pub fn resolved(&self, key: RecordKey) -> Result<&Resolved, EditError> {
        // A new override has the values of its original.
        let key = self.originals.get(&key).copied().unwrap_or(key);
        self.project.resolved(key).map(|record| &**record).ok_or(EditError::NoRecord)
    }

    fn splice(&mut self, document: usize, splices: Vec<Splice>) {
        for splice in splices {
            let file = &mut self.project.sources.documents[document];
            if file.text()[splice.span.clone()] != splice.text {
                let inverse = file.splice(&splice);
                self.undo.push((document, inverse));
            }
        }
    }

    /// `plan` is given a document in which the record is entry 0.
    pub fn change(
        &mut self,
        key: RecordKey,
        pointer: &str,
        plan: impl FnOnce(&Splicer<'_>) -> Option<Vec<Splice>>,
    ) -> Result<(), EditError> {
        self.written(key)?;
        let file = self.writable(key.document)?;
        if let Some((repeated, line)) = self.project.entry(key).and_then(|entry| file.repeated_key(entry)) {
            return Err(EditError::RepeatedKey { file: file.shown_path(), line, key: repeated });
        }
        if self.entry(key)?.record.has_repeated_key || !pointer.starts_with('/') {
            return Err(EditError::NoPlace(pointer.into()));
        }
        let file = &self.project.documents()[key.document];
        let drafts = self.drafts.entry(key.document).or_insert_with(|| Drafts::of(file));
        drafts.change(file, key.entry, plan).ok_or_else(|| EditError::NoPlace(pointer.into()))
    }

    pub fn set(&mut self, key: RecordKey, pointer: &str, value: &Value) -> Result<(), EditError> {
        // The same value in another spelling is no change.
        if self.written(key)?.pointer(pointer) == Some(value) {
            return Ok(());
        }
        self.change(key, pointer, |splicer| splicer.set(0, pointer, value))
    }

    pub fn remove(&mut self, key: RecordKey, pointer: &str) -> Result<(), EditError> {
        match self.written(key)?.pointer(pointer) {
            Some(_) => self.change(key, pointer, |splicer| splicer.remove(0, pointer)),
            None => Ok(()),
        }
    }

    /// Removes a value, or the outermost list or object that holds nothing else.
    pub fn remove_tidily(&mut self, key: RecordKey, mut pointer: &str) -> Result<(), EditError> {
        let written = self.written(key)?.into_owned();
        let holds_one = |holder: &str| {
            written
                .pointer(holder)
                .is_some_and(|holder| holder.as_object().map_or(each(holder).len(), serde_json::Map::len) == 1)
        };
        if written.pointer(pointer).is_none() {
            return Ok(());
        }
        while let Some((holder, _)) = pointer.rsplit_once('/')
            && !holder.is_empty()
            && holds_one(holder)
        {
            pointer = holder;
        }
        self.remove(key, pointer)
    }

    /// Readies a field for a plain value: modifiers on it go, since they would fight that value,
    /// and an edit inside it needs the whole of it written in this record.
    pub fn make_own(&mut self, key: RecordKey, pointer: &str) -> Result<(), EditError> {
        let steps = pointer::steps(pointer);
        let Some(field) = steps.first() else { return Ok(()) };
        let whole = pointer::join("", field);
        if steps.len() > 1
            && self.written(key)?.get(field).is_none()
            && let Some(record) = self.project.with_form(self.originals.get(&key).copied().unwrap_or(key))
            && let Some(value) = record.get(field).cloned()
        {
            self.set(key, &whole, &value)?;
        }
        for modifier in ["relative", "proportional", "extend", "delete"] {
            self.remove_tidily(key, &format!("/{modifier}{whole}"))?;
        }
        Ok(())
    }
}
