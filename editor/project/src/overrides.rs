//! How a project's record stands to the bases beneath it.

use serde_json::Value;

use crate::{Kind, Layer, Project, RecordKey, Resolved};

/// A value that an override changes. One side is absent if it adds the key or drops it.
#[derive(Clone, Debug, PartialEq)]
pub struct OverriddenValue {
    pub key: String,
    pub before: Option<Value>,
    pub after: Option<Value>,
}

impl Resolved {
    /// Whether it takes the place of a base's record, or adds to one.
    pub fn overrides_base(&self) -> bool {
        self.lineage()
            .take_while(|record| record.id() == self.id())
            .any(|record| matches!(record.predecessor, Some((Layer::Base(_), _))))
    }
}

impl Project {
    /// None unless the record is the project's override of a base's. A group's additions show in its entries.
    pub fn overridden_values(&self, key: RecordKey) -> Option<Vec<OverriddenValue>> {
        let record = self.resolved(key).filter(|record| record.overrides_base() && record.kind != Kind::ItemGroup)?;
        let is_original = |(other_key, other): &(RecordKey, &std::sync::Arc<Resolved>)| {
            other.kind == record.kind && other.id() == record.id() && !self.is_editable(*other_key)
        };
        let (original_key, _) = self.records().filter(is_original).last().filter(|_| self.is_editable(key))?;
        let [before, after] = [self.with_form(original_key)?, self.with_form(key)?];
        let mut changes: Vec<OverriddenValue> = Vec::new();
        for (field, _) in after.origins().into_iter().chain(before.origins()) {
            let [old, new] = [&before, &after].map(|side| side.origin_of_any(field).map(|origin| origin.value.clone()));
            if old != new && field != "subtypes" && changes.iter().all(|change| change.key != field) {
                changes.push(OverriddenValue { key: field.into(), before: old, after: new });
            }
        }
        Some(changes)
    }
}
