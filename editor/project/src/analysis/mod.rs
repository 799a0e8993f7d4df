//! Everything that is derived from the documents. An update redoes only what a change can reach.

mod base_items;
mod heirs;

use std::sync::{Arc, OnceLock};

use foldhash::{HashMap, HashMapExt};
use proofhouse_rules::Catalog;
use rayon::prelude::*;

use self::heirs::Heirs;
use crate::config::Levels;
use crate::finding::RawFinding;
use crate::lints::{Check, Dependency, STRAY_FILE, Subject};
use crate::resolve::{Index, Slots, resolve_all, resolve_edited};
use crate::sources::{LoadedBases, Sources};
use crate::text::{Tree, explain_syntax, parse};
use crate::{Document, Finding, Lint, RecordKey, Resolved, SimulatedFinding, define};

#[derive(Debug, Default)]
pub(crate) struct Analysis {
    pub slots: Slots,
    pub index: Index,
    /// The text of each document as it was analysed.
    texts: Vec<Arc<str>>,
    catalog: OnceLock<Arc<Catalog>>,
    /// By serial. It outlives updates, and is what makes them quick.
    earlier_checks: CheckResultsBySerial,
    report: OnceLock<Report>,
}

type CheckResultsBySerial = HashMap<u64, Arc<RecordCheckResult>>;

#[derive(Debug)]
struct RecordCheckResult {
    raw_findings: Vec<RawFinding>,
    dependencies: Vec<(Dependency, u64)>,
}

#[derive(Debug)]
struct Report {
    checks: CheckResultsBySerial,
    findings: Vec<Finding>,
}

impl Analysis {
    pub fn update(&mut self, documents: &[Document]) {
        self.forget_findings();
        let is_edited = |place: &usize| !Arc::ptr_eq(&self.texts[*place], documents[*place].shared_text());
        let changed = if self.texts.len() == documents.len() {
            let edited: Vec<_> = (0..documents.len()).filter(is_edited).collect();
            resolve_edited(documents, &edited, &mut self.slots, &mut self.index)
        } else {
            None
        };
        if changed.is_none() {
            let (slots, index) = resolve_all(documents, &self.slots);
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
        let covered: Vec<_> =
            sources.documents.iter().enumerate().filter(|(_, document)| sources.covers(document)).collect();
        let records = covered.iter().flat_map(|(place, document)| {
            let resolved = document.entries.iter().zip(&self.slots[*place]);
            resolved.filter_map(|(entry, resolved)| {
                Some((resolved.as_deref()?, &document.parsed_text()[entry.span.clone()]))
            })
        });
        let records: Vec<_> =
            records.filter(|(record, _)| record.kind.is_checked() && !record.record.is_broken()).collect();
        let check =
            |(record, text): (&Resolved, &str)| (record.serial, self.check(record, text, sources.loaded_bases()));
        let check_records = || -> CheckResultsBySerial { records.into_par_iter().map(check).collect() };
        let check_project = || (self.project_findings(sources), Heirs::new(&self.index));
        let ((shared, heirs), checks) = rayon::join(check_project, check_records);

        let of_document = |(place, document): (usize, &Document)| {
            let mut raw_findings = Vec::new();
            for check in Lint::all_checks() {
                if let Check::File(check) = check {
                    raw_findings.extend(check(document));
                }
            }
            // What is wrong inside a file that should not be there is beside the point.
            if raw_findings.iter().any(|raw_finding| raw_finding.code == STRAY_FILE) {
                raw_findings.retain(|raw_finding| raw_finding.code == STRAY_FILE);
            } else {
                for (entry, slot) in self.slots[place].iter().enumerate() {
                    let mut entry_findings = Vec::new();
                    if let Some(record) = slot
                        && let Some(checked) = checks.get(&record.serial)
                    {
                        for raw_finding in &checked.raw_findings {
                            entry_findings.push(heirs.soften_if_unused(record, raw_finding));
                        }
                    }
                    entry_findings
                        .extend(shared.get(&RecordKey { document: place, entry }).into_iter().flatten().cloned());
                    raw_findings.extend(of_entry(document, entry, entry_findings));
                }
            }
            let findings = placed(place, document, raw_findings).into_iter();
            findings.filter_map(|finding| levelled(finding, document, &sources.levels)).collect::<Vec<_>>()
        };
        let findings = covered.into_par_iter().flat_map_iter(of_document).collect();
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
            let is_written = record.record.value.pointer(pointer).is_some();
            let place = if is_written { pointer } else { record.record.id_pointer() };
            shared.entry(*key).or_default().push(RawFinding::new(*severity, code, place, message));
        }
        shared
    }

    fn check(&self, record: &Resolved, text: &str, loaded_bases: LoadedBases) -> Arc<RecordCheckResult> {
        let holds = |checked: &&Arc<RecordCheckResult>| {
            checked.dependencies.iter().all(|(dependency, stamp)| dependency.stamp(&self.index) == *stamp)
        };
        if let Some(checked) = self.earlier_checks.get(&record.serial).filter(holds) {
            return Arc::clone(checked);
        }
        let whole = record.record.is_abridged().then(|| parse(text)).transpose();
        let (mut raw_findings, dependencies) = match &whole {
            Ok(whole) => {
                let value = whole.as_ref().map_or(&record.record.value, |(value, _)| value);
                let mut subject = Subject::new(record, value, text, &self.index, loaded_bases);
                subject.has_repeated_key |= whole.as_ref().is_some_and(|(_, has_repeated_key)| *has_repeated_key);
                subject.check()
            }
            Err(error) => (vec![explain_syntax(text, error)], Vec::new()),
        };
        locate(text, &mut raw_findings);
        Arc::new(RecordCheckResult { raw_findings, dependencies })
    }
}

/// Adds the checks that any entry gets, and counts spans from the start of the document.
fn of_entry(document: &Document, entry: usize, mut raw_findings: Vec<RawFinding>) -> Vec<RawFinding> {
    let span = &document.entries[entry].span;
    let record = &document.entries[entry].record;
    if !record.is_broken() {
        for check in Lint::all_checks() {
            if let Check::Entry(check) = check {
                raw_findings.extend(check(record, document.target));
            }
        }
    }
    locate(&document.parsed_text()[span.clone()], &mut raw_findings);
    for raw_finding in &mut raw_findings {
        raw_finding.span = raw_finding.span.take().map(|inner| span.start + inner.start..span.start + inner.end);
    }
    raw_findings
}

fn locate(text: &str, raw_findings: &mut [RawFinding]) {
    let mut tree = None;
    for raw_finding in raw_findings.iter_mut().filter(|raw_finding| raw_finding.span.is_none()) {
        let tree = tree.get_or_insert_with(|| Tree::parse(text)).as_ref();
        raw_finding.span = tree
            .and_then(|tree| tree.place(&raw_finding.pointer, raw_finding.on_key))
            .or(Some(0..text.ceil_char_boundary(1)));
        raw_finding.doubt_fix_of(&text[raw_finding.span.clone().unwrap_or_default()]);
    }
}

/// A finding at the level that the project gives it; none if that is off, or its record allows it.
fn levelled(finding: Finding, document: &Document, levels: &Levels) -> Option<Finding> {
    if finding.record.is_some_and(|key| document.entries[key.entry].record.allows(finding.code)) {
        return None;
    }
    let severity = levels.get(finding.code).copied().unwrap_or(Some(finding.severity))?;
    Some(Finding { severity, ..finding })
}

/// Gives each finding its line, column and record, in one pass over the text.
fn placed(place: usize, document: &Document, mut raw_findings: Vec<RawFinding>) -> Vec<Finding> {
    raw_findings.sort_by_key(|raw_finding| raw_finding.span.as_ref().map(|span| span.start));
    let mut counted = 0;
    let mut line = 1;
    let mut column = 1;
    let finding = |raw_finding: RawFinding| {
        let span = raw_finding.span.unwrap_or_default();
        for character in document.text()[counted..span.start].chars() {
            if character == '\n' {
                line += 1;
                column = 1;
            } else {
                column += 1;
            }
        }
        counted = span.start;
        let entry = document.entries.partition_point(|entry| entry.span.end <= span.start);
        let record =
            document.entries.get(entry).filter(|entry| entry.span.contains(&span.start)).map(|entry| &entry.record);
        Finding {
            code: raw_finding.code,
            severity: raw_finding.severity,
            message: raw_finding.message,
            help: raw_finding.help,
            file: document.shown_path(),
            line,
            column,
            id: record.and_then(|record| record.id.clone()),
            pointer: (!raw_finding.pointer.is_empty()).then_some(raw_finding.pointer),
            document: place,
            record: record.map(|_| RecordKey { document: place, entry }),
            span,
            fix: raw_finding.fix,
        }
    };
    raw_findings.into_iter().map(finding).collect()
}
