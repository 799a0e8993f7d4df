//! The places where a record names another, as the loader's tables know them.

use serde_json::Value;

use crate::loader::{Comparison, IdRule, Loader, Problem, Reaction, Shape};
use crate::{Kind, Record, Target};

pub(crate) struct IdPlace {
    pub id: String,
    pub pointer: String,
    /// Whether the id is the key at the pointer, and not its value.
    pub is_key: bool,
    pub rule: &'static IdRule,
    /// What the game does if nothing has the id.
    pub reaction: Reaction,
}

impl IdPlace {
    pub fn names(&self, kind: Kind) -> bool {
        self.rule.types.iter().any(|(_, named)| *named == Some(kind))
    }
}

fn rule_name(type_name: &str) -> String {
    format!("ids in {type_name}")
}

/// Whether any places are known in records of a type that is not modelled.
pub(crate) fn has_known_places(target: Target, type_name: &str) -> bool {
    Loader::of(target).rule(&rule_name(type_name)).is_some()
}

/// `value` is the whole record.
pub(crate) fn id_places(target: Target, record: &Record, value: &Value) -> Vec<IdPlace> {
    let loader = Loader::of(target);
    // With no id in existence, the comparison stops at every one.
    let mut comparison = Comparison::new(loader, &|_, _| false);
    match loader.rule(&rule_name(&record.type_name)) {
        Some(rule) => comparison.compare(rule, value),
        None => comparison.compare_record(&loader.keys_of_record(record), value),
    }
    let ids = comparison.mismatches.into_iter().filter(|mismatch| mismatch.problem == Problem::UnknownId);
    ids.filter_map(|mismatch| {
        let Shape::Id(rule) = &mismatch.rule?.shape else { return None };
        let id = mismatch.value.as_str()?.to_owned();
        Some(IdPlace { id, pointer: mismatch.pointer, is_key: mismatch.is_key, rule, reaction: mismatch.reaction })
    })
    .collect()
}
