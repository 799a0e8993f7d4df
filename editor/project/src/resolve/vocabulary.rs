//! The ids of records that are only indexed, such as tool qualities, and the items that have been migrated.

use std::hash::BuildHasher;
use std::sync::Arc;

use foldhash::HashMap;
use foldhash::quality::FixedState;
use serde_json::Value;

use crate::text::guess_values;
use crate::{Document, Entry, Kind, Record, each};

#[derive(Debug, Default)]
pub(crate) struct Vocabulary {
    /// By record type, sorted by id.
    records: HashMap<String, Vec<Arc<Record>>>,
    /// Each migrated item's id, with the id that replaces it.
    replacements: HashMap<String, String>,
    /// Changes whenever any of the ids does.
    pub stamp: u64,
}

impl Vocabulary {
    pub(super) fn new(documents: &[Document]) -> Self {
        let mut vocabulary = Self::default();
        let entries = documents.iter().flat_map(|document| document.entries.iter().map(move |entry| (document, entry)));
        for (document, Entry { record, span }) in entries {
            if record.type_name == "martial_art" {
                vocabulary.add_buffs(&document.parsed_text()[span.clone()]);
            }
            match record.kind {
                None | Some(Kind::AmmoEffect) if record.id.is_some() && !record.is_template => {
                    vocabulary.add_record(record)
                }
                // A migration of one variant leaves the item itself in the game.
                Some(Kind::Migration) if record.value.get("from_variant").is_none() => vocabulary.add_migration(record),
                _ => {}
            }
        }
        for records in vocabulary.records.values_mut() {
            records.sort_by(|left, right| left.id.cmp(&right.id));
        }
        vocabulary
    }

    fn add_record(&mut self, record: &Arc<Record>) {
        self.add_to_stamp(&record.type_name, record.id.as_deref().unwrap_or_default());
        match self.records.get_mut(&record.type_name) {
            Some(records) => records.push(Arc::clone(record)),
            None => {
                self.records.insert(record.type_name.clone(), vec![Arc::clone(record)]);
            }
        }
    }

    /// Buffs have no records of their own. They are defined inside a martial art, in its many lists.
    fn add_buffs(&mut self, martial_art: &str) {
        for id in guess_values(martial_art, "id") {
            self.add_record(&Arc::new(Record::skimmed("buff".into(), Some(id.into()), false)));
        }
    }

    fn add_migration(&mut self, migration: &Record) {
        let replacement = migration.value["replace"].as_str().unwrap_or_default();
        for id in each(&migration.value["id"]).iter().filter_map(Value::as_str) {
            self.add_to_stamp(id, replacement);
            self.replacements.insert(id.to_owned(), replacement.to_owned());
        }
    }

    fn add_to_stamp(&mut self, first: &str, second: &str) {
        self.stamp = self.stamp.wrapping_add(FixedState::default().hash_one((first, second)));
    }

    pub fn ids(&self, type_name: &str) -> impl Iterator<Item = &str> {
        self.records.get(type_name).into_iter().flatten().filter_map(|record| record.id.as_deref())
    }

    pub fn has(&self, type_name: &str, id: &str) -> bool {
        let records = self.records.get(type_name).map_or(&[][..], Vec::as_slice);
        records.binary_search_by(|record| record.id.as_deref().cmp(&Some(id))).is_ok()
    }

    pub fn replacement(&self, item_id: &str) -> Option<&str> {
        self.replacements.get(item_id).map(String::as_str)
    }
}
