//! What the checks of single records have found in one file, kept so that an edit redoes only what it can reach.

use std::sync::Arc;

use foldhash::HashMap;
use rayon::prelude::*;

use super::placing::locate;
use crate::finding::RawFinding;
use crate::lints::Subject;
use crate::resolve::{ChangedDependencies, DependencyKey, Index};
use crate::sources::LoadedBases;
use crate::text::{explain_syntax, parse};
use crate::{Document, Entry, Lint, Resolved, Target};

/// Fewer are not worth handing to another thread.
const LEAST_ENTRIES_PER_TASK: usize = 32;

#[derive(Debug)]
pub(super) struct CheckedDocument {
    text: Arc<str>,
    target: Target,
    pub entries: Vec<CheckedEntry>,
}

#[derive(Clone, Debug)]
pub(super) struct CheckedEntry {
    /// Of the resolution that was checked. A record of an unknown kind has none.
    serial: Option<u64>,
    /// Their spans count from the start of the entry.
    pub raw_findings: Box<[RawFinding]>,
    dependencies: Box<[DependencyKey]>,
}

pub(super) struct Checker<'a> {
    pub index: &'a Index,
    pub loaded_bases: LoadedBases,
    /// Since the earlier results were found.
    pub changes: &'a ChangedDependencies,
}

impl Checker<'_> {
    pub fn check(
        &self,
        document: &Document,
        slots: &[Option<Arc<Resolved>>],
        earlier: Option<&Arc<CheckedDocument>>,
    ) -> Arc<CheckedDocument> {
        let earlier = earlier.filter(|earlier| earlier.target == document.target);
        let holds = |checked: &CheckedEntry| !self.changes.include_any(&checked.dependencies);
        let serial_of = |slot: &Option<Arc<Resolved>>| slot.as_ref().map(|record| record.serial);
        if let Some(earlier) = earlier
            && Arc::ptr_eq(&earlier.text, document.shared_text())
            && earlier.entries.iter().zip(slots).all(|(entry, slot)| entry.serial == serial_of(slot) && holds(entry))
        {
            return Arc::clone(earlier);
        }
        let earlier_entries = earlier.iter().flat_map(|earlier| &earlier.entries).filter(|checked| holds(checked));
        let by_serial: HashMap<_, _> = earlier_entries.filter_map(|checked| Some((checked.serial?, checked))).collect();
        let check = |(entry, slot): (&Entry, &Option<Arc<Resolved>>)| {
            let kept = serial_of(slot).and_then(|serial| by_serial.get(&serial).copied());
            kept.cloned().unwrap_or_else(|| self.check_entry(document, entry, slot.as_deref()))
        };
        let entries = document.entries.par_iter().zip(slots).with_min_len(LEAST_ENTRIES_PER_TASK).map(check).collect();
        Arc::new(CheckedDocument { text: Arc::clone(document.shared_text()), target: document.target, entries })
    }

    fn check_entry(&self, document: &Document, entry: &Entry, resolved: Option<&Resolved>) -> CheckedEntry {
        let text = &document.parsed_text()[entry.span.clone()];
        let checked = resolved.filter(|record| record.kind.is_checked() && !record.record.is_broken());
        let (mut raw_findings, dependencies) =
            checked.map(|record| self.check_record(record, text)).unwrap_or_default();
        if !entry.record.is_broken() {
            raw_findings.extend(Lint::entry_checks().iter().filter_map(|check| check(&entry.record, document.target)));
        }
        locate(text, &mut raw_findings);
        let serial = resolved.map(|record| record.serial);
        CheckedEntry { serial, raw_findings: raw_findings.into(), dependencies: dependencies.as_slice().into() }
    }

    fn check_record(&self, record: &Resolved, text: &str) -> (Vec<RawFinding>, Vec<DependencyKey>) {
        let whole = match record.record.is_abridged().then(|| parse(text)).transpose() {
            Ok(whole) => whole,
            Err(error) => return (vec![explain_syntax(text, &error)], Vec::new()),
        };
        let value = whole.as_ref().map_or_else(|| record.record.value(), |(value, _)| value);
        let mut subject = Subject::new(record, value, text, self.index, self.loaded_bases);
        subject.has_repeated_key |= whole.as_ref().is_some_and(|(_, has_repeated_key)| *has_repeated_key);
        subject.check()
    }
}
