//! Gives a record another id, and takes every reference along.

use super::{EditError, Editor};
use crate::{Project, RecordKey, Resolved, Use};

/// What a rename of one record would do.
#[derive(Clone, Debug, Default)]
pub struct Renaming {
    /// The record, and the project's later patches of it.
    definitions: Vec<RecordKey>,
    /// Another record keeps the old id, so the references stay with that.
    pub has_twin: bool,
    pub updated: Vec<Use>,
    /// Mentions, and references in files that cannot be written.
    pub left: Vec<Use>,
}

impl Project {
    pub fn renaming(&self, key: RecordKey) -> Renaming {
        let Some(record) = self.resolved(key) else { return Renaming::default() };
        let namesakes =
            self.records().filter(|(_, namesake)| namesake.kind == record.kind && namesake.id() == record.id());
        let is_own = |namesake: &Resolved| namesake.lineage().any(|ancestor| ancestor.serial == record.serial);
        let (definitions, twins): (Vec<_>, Vec<_>) = namesakes.partition(|(_, namesake)| is_own(namesake));
        if !twins.is_empty() {
            return Renaming { definitions: vec![key], has_twin: true, ..Renaming::default() };
        }
        let (updated, left) =
            self.uses_of(record).into_iter().partition(|usage| usage.is_reference && self.is_editable(usage.by));
        Renaming { definitions: definitions.into_iter().map(|(key, _)| key).collect(), has_twin: false, updated, left }
    }
}

impl Editor<'_> {
    pub(super) fn rename(&mut self, key: RecordKey, id: &str) -> Result<(), EditError> {
        let record = self.resolved(key)?;
        if id == record.id() {
            return Ok(());
        }
        if id.trim().is_empty() {
            return Err(EditError::EmptyId);
        }
        if self.project.find(record.kind, id).is_some() {
            return Err(EditError::TakenId(id.into()));
        }
        let renaming = self.project.renaming(key);
        // Inner places come first, since renaming a key moves what is inside it.
        for Use { by, pointer, is_key, .. } in renaming.updated.iter().rev() {
            if *is_key {
                self.change(*by, pointer, |splicer| splicer.rename_key(0, pointer, id))?;
            } else {
                self.set(*by, pointer, &id.into())?;
            }
        }
        for key in renaming.definitions {
            self.set(key, self.resolved(key)?.record.id_pointer(), &id.into())?;
        }
        Ok(())
    }
}
