//! Finds the record that an id means.

use std::hash::BuildHasher;
use std::sync::{Arc, OnceLock};

use foldhash::quality::FixedState;
use foldhash::{HashMap, HashSet};

use super::relations::RelatedRecords;
use super::vocabulary::Vocabulary;
use super::{ChangedDependencies, Relation, Resolved};
use crate::suggest::Speller;
use crate::{Document, Kind, RecordKey};

type RecordsById = HashMap<String, (RecordKey, Arc<Resolved>)>;

#[derive(Debug, Default)]
struct IdNamespace {
    real: RecordsById,
    templates: RecordsById,
    /// Changes whenever the set of ids does.
    stamp: u64,
    speller: OnceLock<Speller>,
    parent_speller: OnceLock<Speller>,
}

#[derive(Debug)]
pub(crate) struct Index {
    spaces: Vec<IdNamespace>,
    related: [OnceLock<RelatedRecords>; Relation::ALL.len()],
    /// The records that share their kind and id with another, in load order.
    namesakes: Vec<RecordKey>,
    /// Ids in text that does not parse, or in a list of ids, which must not be called unknown.
    guessed: HashSet<String>,
    has_broken_text: bool,
    pub vocabulary: Vocabulary,
}

impl Default for Index {
    fn default() -> Self {
        Self {
            spaces: Kind::all().map(|_| IdNamespace::default()).collect(),
            related: Default::default(),
            namesakes: Vec::new(),
            guessed: HashSet::default(),
            has_broken_text: false,
            vocabulary: Vocabulary::default(),
        }
    }
}

impl Index {
    pub(super) fn with_room_for(documents: &[Document]) -> Self {
        let mut index = Self::default();
        let mut counts = vec![0; index.spaces.len()];
        for kind in documents.iter().flat_map(|document| &document.entries).filter_map(|entry| entry.record.kind) {
            counts[kind as usize] += 1;
        }
        for (space, count) in index.spaces.iter_mut().zip(counts) {
            space.real.reserve(count);
        }
        index
    }

    pub(super) fn insert(&mut self, key: RecordKey, resolved: &Arc<Resolved>) {
        let space = &mut self.spaces[resolved.kind as usize];
        let named = if resolved.record.is_template { &mut space.templates } else { &mut space.real };
        if resolved.record.id.is_none() && resolved.kind != Kind::HitRange {
            return;
        }
        match named.insert(resolved.id().to_owned(), (key, Arc::clone(resolved))) {
            Some((earlier_key, _)) => self.namesakes.extend([earlier_key, key]),
            None => {
                let hash = FixedState::default().hash_one((resolved.id(), resolved.record.is_template));
                space.stamp = space.stamp.wrapping_add(hash);
            }
        }
    }

    /// Swaps in a new resolution of a record, if that record is in force.
    pub(super) fn replace(&mut self, key: RecordKey, resolved: &Arc<Resolved>) {
        let space = &mut self.spaces[resolved.kind as usize];
        let named = if resolved.record.is_template { &mut space.templates } else { &mut space.real };
        if let Some((_, old)) = named.get_mut(resolved.id()).filter(|(in_force, _)| *in_force == key) {
            *old = Arc::clone(resolved);
        }
    }

    pub(super) fn finish(&mut self, documents: &[Document]) {
        for record in documents.iter().flat_map(|document| &document.entries).map(|entry| &entry.record) {
            self.has_broken_text |= record.is_broken() && !record.guessed_ids.is_empty();
            self.guessed.extend(record.guessed_ids.iter().cloned());
        }
        self.namesakes.sort_unstable();
        self.namesakes.dedup();
    }

    /// Brings up to date each relation that any of some records was or is in.
    pub(super) fn relate_again(&mut self, records: &[Arc<Resolved>], changes: &mut ChangedDependencies) {
        for relation in Relation::ALL {
            if records.iter().any(|record| relation.may_include(record))
                && let Some(old) = self.related[relation as usize].take()
            {
                changes.add_between_related(relation, &old, self.related_records(relation));
            }
        }
    }

    pub(super) fn related_records(&self, relation: Relation) -> &RelatedRecords {
        self.related[relation as usize].get_or_init(|| relation.gather(self))
    }

    /// None if nobody has asked for it.
    pub(super) fn gathered(&self, relation: Relation) -> Option<&RelatedRecords> {
        self.related[relation as usize].get()
    }

    pub(super) fn guessed_ids(&self) -> &HashSet<String> {
        &self.guessed
    }

    pub fn namesakes(&self) -> &[RecordKey] {
        &self.namesakes
    }

    pub fn get(&self, kind: Kind, id: &str) -> Option<&Arc<Resolved>> {
        self.spaces[kind as usize].real.get(id).map(|(_, resolved)| resolved)
    }

    /// A real id beats a template of the same name.
    pub fn parent(&self, kind: Kind, id: &str) -> Option<&Arc<Resolved>> {
        self.keyed(kind, id).map(|(_, resolved)| resolved)
    }

    pub fn keyed(&self, kind: Kind, id: &str) -> Option<&(RecordKey, Arc<Resolved>)> {
        let space = &self.spaces[kind as usize];
        space.real.get(id).or_else(|| space.templates.get(id))
    }

    /// The records in force, in no order.
    pub fn all(&self, kind: Kind) -> impl Iterator<Item = &(RecordKey, Arc<Resolved>)> {
        self.spaces[kind as usize].real.values()
    }

    pub fn templates(&self, kind: Kind) -> impl Iterator<Item = &(RecordKey, Arc<Resolved>)> {
        self.spaces[kind as usize].templates.values()
    }

    pub fn related(&self, relation: Relation, id: &str) -> &[Arc<Resolved>] {
        self.related_records(relation).get(id).map_or(&[], Vec::as_slice)
    }

    /// Every id that records point at in this way.
    pub fn related_ids(&self, relation: Relation) -> impl Iterator<Item = &str> {
        self.related_records(relation).keys().map(String::as_str)
    }

    /// Whether any record that seems to define an id does not parse.
    pub fn has_broken_text(&self) -> bool {
        self.has_broken_text
    }

    pub fn is_guessed(&self, id: &str) -> bool {
        self.guessed.contains(id)
    }

    pub(super) fn stamp(&self, kind: Kind) -> u64 {
        self.spaces[kind as usize].stamp
    }

    pub fn closest(&self, kind: Kind, wrong: &str, with_templates: bool) -> Option<&str> {
        let space = &self.spaces[kind as usize];
        let speller = if with_templates { &space.parent_speller } else { &space.speller };
        let ids = space.real.keys().chain(space.templates.keys().filter(|_| with_templates));
        speller.get_or_init(|| Speller::new(ids.map(String::as_str))).closest(wrong)
    }
}
