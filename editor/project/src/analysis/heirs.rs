//! The game checks only the records that are left after loading. A mistake in a template, or in a record that a later
//! one replaces, counts only if one of those inherits it.

use std::sync::OnceLock;

use foldhash::HashMap;

use crate::finding::RawFinding;
use crate::lints::top_key;
use crate::resolve::Index;
use crate::{Kind, Resolved, Severity};

pub(super) struct Heirs<'a> {
    index: &'a Index,
    /// The records in force, under the serial of each of their ancestors.
    by_ancestor: OnceLock<HashMap<u64, Vec<&'a Resolved>>>,
}

impl<'a> Heirs<'a> {
    pub fn new(index: &'a Index) -> Self {
        Self { index, by_ancestor: OnceLock::new() }
    }

    /// The finding, as a warning if the game would never get to see the mistake.
    pub fn soften_if_unused(&self, record: Option<&Resolved>, raw_finding: &RawFinding) -> RawFinding {
        let is_unused = |record| !self.is_in_force(record) && !self.passes_on(record, &raw_finding.pointer);
        let is_unseen =
            raw_finding.is_late && raw_finding.severity > Severity::Warning && record.is_some_and(is_unused);
        let severity = if is_unseen { raw_finding.severity.min(Severity::Warning) } else { raw_finding.severity };
        RawFinding { severity, ..raw_finding.clone() }
    }

    fn is_in_force(&self, record: &Resolved) -> bool {
        // A record of a kind that has no parents adds to an earlier one of its id, or is checked before it is replaced.
        let is_always_checked = matches!(record.kind, Kind::Migration | Kind::ItemGroup | Kind::Requirement);
        let in_force = self.index.get(record.kind, record.id());
        is_always_checked
            || !record.record.is_template && in_force.is_none_or(|current| current.serial == record.serial)
    }

    fn passes_on(&self, record: &Resolved, place: &str) -> bool {
        let key = top_key(place);
        let takes_the_key = |heir: &&Resolved| {
            let mut between = heir.lineage().take_while(|ancestor| ancestor.serial != record.serial);
            key == "id" || between.all(|ancestor| ancestor.record.value().get(&key).is_none())
        };
        self.by_ancestor().get(&record.serial).into_iter().flatten().any(takes_the_key)
    }

    fn by_ancestor(&self) -> &HashMap<u64, Vec<&'a Resolved>> {
        self.by_ancestor.get_or_init(|| {
            let mut by_ancestor: HashMap<_, Vec<_>> = HashMap::default();
            for (_, heir) in Kind::all().flat_map(|kind| self.index.all(kind)) {
                for ancestor in heir.lineage().skip(1) {
                    by_ancestor.entry(ancestor.serial).or_default().push(&**heir);
                }
            }
            by_ancestor
        })
    }
}
