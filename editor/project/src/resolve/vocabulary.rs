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
    /// For each document, a number that changes whenever any of its ids does.
    stamps: Vec<u64>,
}

impl Vocabulary {
    pub(super) fn new(documents: &[Document]) -> Self {
        let mut vocabulary = Self::default();
        for document in documents {
            vocabulary.add_document(document);
        }
        for records in vocabulary.records.values_mut() {
            records.sort_unstable_by(|left, right| left.id.cmp(&right.id));
        }
        vocabulary
    }

    /// Whether it has the records that the document in this place has now.
    pub(super) fn is_up_to_date_with(&self, place: usize, document: &Document) -> bool {
        let mut own = Self::default();
        own.add_document(document);
        let is_held = |record: &Arc<Record>| {
            let held = record.id.as_deref().and_then(|id| self.get(&record.type_name, id));
            held.is_some_and(|held| std::ptr::eq(held, &**record))
        };
        self.stamps.get(place) == own.stamps.first() && own.records.values().flatten().all(is_held)
    }

    /// Changes whenever any of the ids does.
    pub(super) fn stamp(&self) -> u64 {
        self.stamps.iter().copied().fold(0, u64::wrapping_add)
    }

    fn add_document(&mut self, document: &Document) {
        self.stamps.push(0);
        for Entry { record, span } in &document.entries {
            if record.type_name == "martial_art" {
                self.add_buffs(&document.parsed_text()[span.clone()]);
            }
            match record.kind {
                None | Some(Kind::AmmoEffect) if record.id.is_some() && !record.is_template => self.add_record(record),
                // A migration of one variant leaves the item itself in the game.
                Some(Kind::Migration) if !record.has_key("from_variant") => self.add_migration(record),
                _ => {}
            }
        }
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
        let replacement = migration.value()["replace"].as_str().unwrap_or_default();
        for id in each(&migration.value()["id"]).iter().filter_map(Value::as_str) {
            self.add_to_stamp(id, replacement);
            self.replacements.insert(id.to_owned(), replacement.to_owned());
        }
    }

    fn add_to_stamp(&mut self, first: &str, second: &str) {
        if let Some(stamp) = self.stamps.last_mut() {
            *stamp = stamp.wrapping_add(FixedState::default().hash_one((first, second)));
        }
    }

    pub fn ids(&self, type_name: &str) -> impl Iterator<Item = &str> {
        self.records.get(type_name).into_iter().flatten().filter_map(|record| record.id.as_deref())
    }

    pub fn has(&self, type_name: &str, id: &str) -> bool {
        self.get(type_name, id).is_some()
    }

    pub fn get(&self, type_name: &str, id: &str) -> Option<&Record> {
        let records = self.records.get(type_name).map_or(&[][..], Vec::as_slice);
        let place = records.binary_search_by(|record| record.id.as_deref().cmp(&Some(id))).ok()?;
        Some(&records[place])
    }

    pub fn replacement(&self, item_id: &str) -> Option<&str> {
        self.replacements.get(item_id).map(String::as_str)
    }
}
