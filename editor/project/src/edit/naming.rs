//! A new record's id follows its name, until someone gives it another.

use std::collections::HashMap;

use super::Edit;
use crate::{Kind, Project, RecordKey};

/// By kind and id, the name that each such id was made for.
#[derive(Debug, Default)]
pub(crate) struct ProvisionalIds(HashMap<(Kind, String), String>);

/// A name in lower case, with its words joined by underscores.
pub(crate) fn id_for_name(name: &str) -> String {
    let words = name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("_").to_lowercase()
}

impl Project {
    pub(super) fn note_provisional_id(&mut self, key: RecordKey) {
        if let Some(record) = self.resolved(key).filter(|record| record.get("name").is_some()).cloned() {
            self.provisional_ids.0.insert((record.kind, record.id().into()), record.name().into());
        }
    }

    /// The round that came with a calibre, and the fix that came with a fault, are named after it.
    fn renaming_of_companions(&self, key: RecordKey) -> Vec<Edit> {
        let Some(owner) = self.resolved(key).filter(|owner| matches!(owner.kind, Kind::AmmoType | Kind::Fault)) else {
            return Vec::new();
        };
        let renaming = |((kind, id), name): (&(Kind, String), &String)| {
            let last_word =
                id.strip_prefix(owner.id())?.strip_prefix('_').filter(|word| ["round", "fix"].contains(word))?;
            let (key, _) = self.find(*kind, id).filter(|(_, companion)| companion.name() == name)?;
            Some(Edit::Set { key, pointer: "/name".into(), value: format!("{} {last_word}", owner.name()).into() })
        };
        self.provisional_ids.0.iter().filter_map(renaming).collect()
    }

    /// Renames the new records whose names have changed, as a part of the last undo step. Returns whether there were any.
    pub fn make_ids_follow_names(&mut self) -> bool {
        let outdated = self.provisional_ids.0.iter().filter_map(|((kind, id), old_name)| {
            let (key, record) = self.find(*kind, id).filter(|(key, _)| self.is_editable(*key))?;
            let wanted = id_for_name(record.name());
            let is_outdated = record.name() != old_name && !wanted.is_empty() && wanted != *id;
            is_outdated.then_some((key, *kind, wanted))
        });
        let mut has_renamed = false;
        for (key, kind, wanted) in outdated.collect::<Vec<_>>() {
            let mut edits = self.renaming_of_companions(key);
            edits.push(Edit::Rename { key, id: self.free_id(kind, &wanted) });
            if self.apply_all(&edits, None).is_ok() {
                self.history.join_last_two_steps();
                self.note_provisional_id(key);
                has_renamed = true;
            }
        }
        if has_renamed {
            self.make_ids_follow_names();
        }
        has_renamed
    }
}
