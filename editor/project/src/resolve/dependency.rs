//! What a check looked at, so that it is redone when that changes.

use std::hash::BuildHasher;
use std::sync::Arc;

use foldhash::HashSet;
use foldhash::quality::FixedState;

use super::relations::RelatedRecords;
use super::{Index, Relation, Resolved};
use crate::Kind;

/// Something that a record's findings rest on.
#[derive(Clone, Copy, Debug, Hash)]
pub(crate) enum Dependency<'a> {
    Record(Kind, &'a str),
    Related(Relation, &'a str),
    RelatedIds(Relation),
    Ids(Kind),
    LoadOrder(Kind),
    Guessed(&'a str),
    Vocabulary,
    BrokenText,
}

/// A hash of a dependency. If two share one, a check is redone for nothing, but none is ever left stale.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct DependencyKey(u32);

impl Dependency<'_> {
    pub fn key(self) -> DependencyKey {
        DependencyKey(FixedState::default().hash_one(self) as u32)
    }
}

#[derive(Debug, Default)]
pub(crate) struct ChangedDependencies(HashSet<DependencyKey>);

impl ChangedDependencies {
    pub fn include_any(&self, dependencies: &[DependencyKey]) -> bool {
        !self.0.is_empty() && dependencies.iter().any(|key| self.0.contains(key))
    }

    pub(super) fn add(&mut self, dependency: Dependency<'_>) {
        self.0.insert(dependency.key());
    }

    pub(super) fn add_if(&mut self, has_changed: bool, dependency: Dependency<'_>) {
        if has_changed {
            self.add(dependency);
        }
    }

    /// Adds all that two indexes would answer differently.
    pub fn add_between(&mut self, old: &Index, new: &Index) {
        for kind in Kind::all() {
            self.add_if(old.stamp(kind) != new.stamp(kind), Dependency::Ids(kind));
            for (one, other) in [(old, new), (new, old)] {
                for (key, record) in one.all(kind) {
                    let counterpart = other.keyed(kind, record.id());
                    let is_same = counterpart.is_some_and(|(_, counterpart)| counterpart.serial == record.serial);
                    self.add_if(!is_same, Dependency::Record(kind, record.id()));
                    self.add_if(counterpart.is_none_or(|(other_key, _)| other_key != key), Dependency::LoadOrder(kind));
                }
            }
        }
        for relation in Relation::ALL {
            // No check can rest on a relation that nobody has asked for.
            if let Some(old_records) = old.gathered(relation) {
                self.add_between_related(relation, old_records, new.related_records(relation));
            }
        }
        for id in old.guessed_ids().symmetric_difference(new.guessed_ids()) {
            self.add(Dependency::Guessed(id));
        }
        self.add_if(old.vocabulary.stamp() != new.vocabulary.stamp(), Dependency::Vocabulary);
        self.add_if(old.has_broken_text() != new.has_broken_text(), Dependency::BrokenText);
    }

    pub(super) fn add_between_related(&mut self, relation: Relation, old: &RelatedRecords, new: &RelatedRecords) {
        let serial = |record: &Arc<Resolved>| record.serial;
        for (one, other) in [(old, new), (new, old)] {
            for (id, records) in one {
                let counterparts = other.get(id);
                let is_same = records.iter().map(serial).eq(counterparts.into_iter().flatten().map(serial));
                self.add_if(!is_same, Dependency::Related(relation, id));
                self.add_if(counterparts.is_none(), Dependency::RelatedIds(relation));
            }
        }
    }
}
