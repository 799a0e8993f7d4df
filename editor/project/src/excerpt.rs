//! The records that something rests on, copied out so that it can be run again as it was.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::resolve::Relation;
use crate::sources::Sources;
use crate::{Document, Kind, Layer, Project, RecordKey, Resolved, Shape, define, each};

/// Records as written, in load order, each with the target that it was written for.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Excerpt(Vec<WrittenRecord>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct WrittenRecord {
    target: String,
    record: Value,
}

/// The rules fall back on this fault by its id, with no record naming it.
pub(crate) const SPENT_CASE: &str = "fault_gun_chamber_spent";

impl Project {
    /// These records, their ancestors, and all that their simulated fields lead to.
    pub fn excerpt(&self, roots: &[RecordKey]) -> Excerpt {
        let written = |record: &Resolved| WrittenRecord {
            target: record.target.name().into(),
            record: record.record.value().clone(),
        };
        Excerpt(self.reach(roots).into_values().map(written).collect())
    }

    pub(crate) fn reach(&self, roots: &[RecordKey]) -> BTreeMap<RecordKey, &Resolved> {
        let index = &self.analysis.index;
        let keys: HashMap<_, _> = self.records().map(|(key, record)| (record.serial, key)).collect();
        let mut pending: Vec<&Resolved> =
            roots.iter().filter_map(|key| self.resolved(*key)).map(|record| &**record).collect();
        pending.extend(index.get(Kind::Fault, SPENT_CASE).map(|fault| &**fault));
        let mut reached = BTreeMap::new();
        while let Some(record) = pending.pop() {
            let Some(key) = keys.get(&record.serial) else { continue };
            let was_reached = reached.insert(*key, record).is_some();
            if was_reached {
                continue;
            }
            pending.extend(record.parent.as_deref());
            let mut named = Vec::new();
            if let Some(schema) = record.schema() {
                schema.root.walk(record.record.value(), &mut String::new(), &mut |field, value, _, _| {
                    if let Some(id) = value.as_str()
                        && let Some(Shape::Reference(reference)) = field.shape_for(value)
                    {
                        let kinds = reference
                            .kinds
                            .iter()
                            .filter(|kind| field.is_simulated && **kind <= Kind::Monster && **kind != Kind::Flag);
                        named.extend(kinds.filter_map(|kind| index.get(*kind, id)));
                    }
                });
            }
            match record.kind {
                Kind::Fault => named.extend(index.related(Relation::FixesOfFault, record.id())),
                Kind::AmmoType if named.is_empty() => named.extend(index.related(Relation::RoundsOfType, record.id())),
                Kind::Item => {
                    let magazines =
                        define::magazines_of(record, |flag| index.related(Relation::MagazinesWithFlag, flag));
                    named.extend(magazines.iter().filter_map(|id| index.get(Kind::Item, id)));
                    named.extend(define::first_conversion(record, index));
                    named.extend(record.item().techniques.iter().filter_map(|id| index.get(Kind::Technique, id)));
                    let effects =
                        ["effects", "ammo_effects"].into_iter().filter_map(|key| record.get(key)).flat_map(each);
                    let effects = effects.filter_map(|id| index.get(Kind::AmmoEffect, id.as_str()?));
                    named.extend(effects.filter(|effect| effect.get("explosion").is_some()));
                }
                _ => {}
            }
            pending.extend(named.into_iter().map(|record| &**record));
        }
        reached
    }
}

impl Excerpt {
    /// A project of these records alone, in which changes can be tried.
    pub fn open(&self) -> Project {
        let document = |written: &WrittenRecord| {
            let mut document = Document::new(String::new(), Layer::Project, written.record.to_string().as_bytes());
            document.target = written.target.parse().unwrap_or_default();
            document
        };
        Project::new(Sources { documents: self.0.iter().map(document).collect(), ..Sources::default() })
    }

    /// The ids of the records that one of the two has and the other lacks, or has otherwise.
    pub fn differences(&self, other: &Self) -> Vec<String> {
        let only_here = self.0.iter().filter(|written| !other.0.contains(written));
        let only_there = other.0.iter().filter(|written| !self.0.contains(written));
        let ids: BTreeSet<_> = only_here
            .chain(only_there)
            .filter_map(|written| written.record.get("id").or(written.record.get("abstract"))?.as_str())
            .collect();
        ids.into_iter().map(str::to_owned).collect()
    }
}
