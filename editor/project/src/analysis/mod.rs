//! Everything that is derived from the documents. An update redoes only what a change can reach.

mod base_items;
mod checked;
mod heirs;
mod placing;

use std::sync::{Arc, OnceLock};

use foldhash::{HashMap, HashMapExt};
use proofhouse_rules::Catalog;
use rayon::prelude::*;

use self::checked::{CheckedDocument, Checker};
use self::heirs::Heirs;
use self::placing::{levelled, of_entry, placed};
use crate::finding::RawFinding;
use crate::lints::{Check, STRAY_FILE};
use crate::listing::MOST_FILES_PER_TASK;
use crate::resolve::{ChangedDependencies, Index, Slots, resolve_all, resolve_edited};
use crate::sources::Sources;
use crate::{Document, Finding, Lint, RecordKey, SimulatedFinding, define};

#[derive(Debug, Default)]
pub(crate) struct Analysis {
    pub slots: Slots,
    pub index: Index,
    /// The text of each document as it was analysed.
    texts: Vec<Arc<str>>,
    catalog: OnceLock<Arc<Catalog>>,
    /// It outlives updates, and is what makes them quick.
    earlier_checks: Vec<Option<Arc<CheckedDocument>>>,
    changes_since_checks: ChangedDependencies,
    report: OnceLock<Report>,
}

#[derive(Debug)]
struct Report {
    /// By the document's place. None for one that is not covered.
    checks: Vec<Option<Arc<CheckedDocument>>>,
    findings: Vec<Finding>,
}

impl Analysis {
    pub fn update(&mut self, documents: &[Document]) {
        self.forget_findings();
        let is_edited = |place: &usize| !Arc::ptr_eq(&self.texts[*place], documents[*place].shared_text());
        let changed = if self.texts.len() == documents.len() {
            let edited: Vec<_> = (0..documents.len()).filter(is_edited).collect();
            resolve_edited(documents, &edited, &mut self.slots, &mut self.index, &mut self.changes_since_checks)
        } else {
            None
        };
        if changed.is_none() {
            let (slots, index) = resolve_all(documents, &self.slots);
            if !self.earlier_checks.is_empty() {
                self.changes_since_checks.add_between(&self.index, &index);
            }
            self.slots = slots;
            self.index = index;
        }
        if let Some(old_catalog) = self.catalog.take()
            && let Some(changed) = changed
            && let Some(catalog) = define::patched(&old_catalog, &changed, &self.index)
        {
            self.catalog = Arc::new(catalog).into();
        }
        self.texts = documents.iter().map(|document| Arc::clone(document.shared_text())).collect();
    }

    /// Makes the next update resolve every record, as it must once documents have changed places.
    pub fn forget_places(&mut self) {
        self.texts.clear();
    }

    pub fn forget_findings(&mut self) {
        if let Some(report) = self.report.take() {
            self.earlier_checks = report.checks;
            self.changes_since_checks = ChangedDependencies::default();
        }
    }

    pub fn catalog(&self) -> &Arc<Catalog> {
        self.catalog.get_or_init(|| Arc::new(define::catalog(&self.index)))
    }

    /// In the order of the files, then of their text.
    pub fn findings(&self, sources: &Sources) -> &[Finding] {
        &self.report.get_or_init(|| self.report(sources)).findings
    }

    fn report(&self, sources: &Sources) -> Report {
        let checker =
            Checker { index: &self.index, loaded_bases: sources.loaded_bases(), changes: &self.changes_since_checks };
        let check = |(place, document): (usize, &Document)| {
            let earlier = self.earlier_checks.get(place).and_then(Option::as_ref);
            sources.covers(document).then(|| checker.check(document, &self.slots[place], earlier))
        };
        let check_records = || -> Vec<_> {
            sources.documents.par_iter().with_max_len(MOST_FILES_PER_TASK).enumerate().map(check).collect()
        };
        let (shared, checks) = rayon::join(|| self.project_findings(sources), check_records);

        let heirs = Heirs::new(&self.index);
        let of_document = |(place, checked): (usize, &CheckedDocument)| {
            let document = &sources.documents[place];
            let mut raw_findings = file_findings(document);
            // What is wrong inside a file that should not be there is beside the point.
            if raw_findings.iter().any(|raw_finding| raw_finding.code == STRAY_FILE) {
                raw_findings.retain(|raw_finding| raw_finding.code == STRAY_FILE);
            } else {
                for (entry, checked) in checked.entries.iter().enumerate() {
                    let record = self.slots[place][entry].as_deref();
                    let softened = checked.raw_findings.iter().map(|found| heirs.soften_if_unused(record, found));
                    let of_project = shared.get(&RecordKey { document: place, entry }).into_iter().flatten();
                    let entry_findings: Vec<_> = softened.chain(of_project.cloned()).collect();
                    if !entry_findings.is_empty() {
                        raw_findings.extend(of_entry(document, entry, entry_findings));
                    }
                }
            }
            let findings = placed(place, document, raw_findings).into_iter();
            findings.filter_map(|finding| levelled(finding, document, &sources.levels)).collect::<Vec<_>>()
        };
        let covered = checks.par_iter().enumerate().filter_map(|(place, checked)| Some((place, checked.as_deref()?)));
        let findings = covered.flat_map_iter(of_document).collect();
        Report { checks, findings }
    }

    /// What is found by looking at many records together.
    fn project_findings(&self, sources: &Sources) -> HashMap<RecordKey, Vec<RawFinding>> {
        let mut shared: HashMap<_, Vec<_>> = HashMap::new();
        for check in Lint::all_checks() {
            if let Check::Project(check) = check {
                for (key, raw_finding) in check(sources, self) {
                    shared.entry(key).or_default().push(raw_finding);
                }
            }
        }
        for (key, raw_finding) in base_items::errors_caused_in_bases(sources, &self.index) {
            shared.entry(key).or_default().push(raw_finding);
        }
        for SimulatedFinding { kind, id, code, severity, pointer, message } in &sources.simulated_findings {
            let Some((key, record)) = self.index.keyed(*kind, id) else { continue };
            // What a record only inherits has no place in its text.
            let is_written = record.record.value().pointer(pointer).is_some();
            let place = if is_written { pointer } else { record.record.id_pointer() };
            shared.entry(*key).or_default().push(RawFinding::new(*severity, code, place, message));
        }
        shared
    }
}

fn file_findings(document: &Document) -> Vec<RawFinding> {
    let mut raw_findings = Vec::new();
    for check in Lint::all_checks() {
        if let Check::File(check) = check {
            raw_findings.extend(check(document));
        }
    }
    raw_findings
}
