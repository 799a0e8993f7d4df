//! The records that something rests on, copied out so that it can be run again as it was.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::resolve::Relation;
use crate::sources::Sources;
use crate::{Document, Kind, Layer, Project, RecordKey, Resolved, Shape, define};

/// Records as written, in load order, each with the target that it was written for.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Excerpt(Vec<Written>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Written {
    target: String,
    record: Value,
}

/// The rules fall back on this fault by its id, with no record naming it.
pub(crate) const SPENT_CASE: &str = "fault_gun_chamber_spent";

impl Project {
    /// These records, their ancestors, and all that their simulated fields lead to.
    pub fn excerpt(&self, roots: &[RecordKey]) -> Excerpt {
        let written =
            |record: &Resolved| Written { target: record.target.name().into(), record: record.record.value.clone() };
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
            if keys.get(&record.serial).is_none_or(|key| reached.insert(*key, record).is_some()) {
                continue;
            }
            pending.extend(record.parent.as_deref());
            let mut named = Vec::new();
            if let Some(schema) = &record.schema {
                schema.root.walk(&record.record.value, &mut String::new(), &mut |field, value, _, _| {
                    if let (Some(id), Some(Shape::Reference(reference))) = (value.as_str(), field.shape_for(value)) {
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
        let document = |written: &Written| {
            let mut document = Document::new(String::new(), Layer::Project, written.record.to_string().as_bytes());
            document.target = written.target.parse().unwrap_or_default();
            document
        };
        Project::new(Sources { documents: self.0.iter().map(document).collect(), ..Sources::default() })
    }

    /// The ids of the records that one of the two has and the other lacks, or has otherwise.
    pub fn differences(&self, other: &Self) -> Vec<String> {
        let only = |one: &Self, other: &Self| {
            one.0
                .iter()
                .filter(|written| !other.0.contains(written))
                .map(|written| written.record.clone())
                .collect::<Vec<_>>()
        };
        let id = |record: Value| Some(record.get("id").or(record.get("abstract"))?.as_str()?.to_owned());
        only(self, other)
            .into_iter()
            .chain(only(other, self))
            .filter_map(id)
            .collect::<BTreeSet<_>>()
            .into_iter()
            .collect()
    }
}
