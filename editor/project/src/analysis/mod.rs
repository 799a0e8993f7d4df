//! Everything that is derived from the documents. An update redoes only what a change can reach.

mod base_items;
mod heirs;

use std::sync::{Arc, OnceLock};

use foldhash::{HashMap, HashMapExt};
use proofhouse_rules::Catalog;
use rayon::prelude::*;
use serde_json::Value;

use self::heirs::Heirs;
use crate::config::Levels;
use crate::finding::Remark;
use crate::lints::{Check, Dependency, STRAY_FILE, Subject};
use crate::resolve::{Index, Slots, resolve_all, resolve_edited};
use crate::sources::{LoadedBases, Sources};
use crate::text::{Tree, explain_syntax, parse};
use crate::{Document, Finding, Lint, RecordKey, Resolved, Ruling, define, each};

#[derive(Debug, Default)]
pub(crate) struct Analysis {
    pub slots: Slots,
    pub index: Index,
    /// The text of each document as it was analysed.
    texts: Vec<Arc<str>>,
    catalog: OnceLock<Arc<Catalog>>,
    /// By serial. It outlives updates, and is what makes them quick.
    earlier_checks: Checks,
    report: OnceLock<Report>,
}

type Checks = HashMap<u64, Arc<Checked>>;

#[derive(Debug)]
struct Checked {
    remarks: Vec<Remark>,
    dependencies: Vec<(Dependency, u64)>,
}

#[derive(Debug)]
struct Report {
    checks: Checks,
    findings: Vec<Finding>,
}

impl Analysis {
    pub fn update(&mut self, documents: &[Document]) {
        self.forget_findings();
        let is_edited = |place: &usize| !Arc::ptr_eq(&self.texts[*place], documents[*place].shared_text());
        let edited = (self.texts.len() == documents.len()).then(|| (0..documents.len()).filter(is_edited).collect());
        let changed =
            edited.and_then(|edited: Vec<_>| resolve_edited(documents, &edited, &mut self.slots, &mut self.index));
        if changed.is_none() {
            (self.slots, self.index) = resolve_all(documents, &self.slots);
        }
        let patched =
            self.catalog.take().zip(changed).and_then(|(old, changed)| define::patched(&old, &changed, &self.index));
        self.catalog = patched.map(|catalog| Arc::new(catalog).into()).unwrap_or_default();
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
        let check_records = || -> Checks { records.into_par_iter().map(check).collect() };
        let check_project = || (self.project_remarks(sources), Heirs::new(&self.index));
        let ((shared, heirs), checks) = rayon::join(check_project, check_records);

        let of_document = |(place, document): (usize, &Document)| {
            let mut remarks = Vec::new();
            for check in Lint::all_checks() {
                if let Check::File(check) = check {
                    remarks.extend(check(document));
                }
            }
            // What is wrong inside a file that should not be there is beside the point.
            let is_stray = remarks.iter().any(|remark| remark.code == STRAY_FILE);
            remarks.retain(|remark| !is_stray || remark.code == STRAY_FILE);
            for (entry, slot) in self.slots[place].iter().enumerate().filter(|_| !is_stray) {
                let mut own = Vec::new();
                if let Some((record, checked)) = slot.as_ref().and_then(|own| Some((own, checks.get(&own.serial)?))) {
                    own.extend(checked.remarks.iter().map(|remark| heirs.soften_if_unused(record, remark)));
                }
                own.extend(shared.get(&RecordKey { document: place, entry }).into_iter().flatten().cloned());
                remarks.extend(of_entry(document, entry, own));
            }
            let findings = placed(place, document, remarks).into_iter();
            findings.filter_map(|finding| levelled(finding, document, &sources.levels)).collect::<Vec<_>>()
        };
        let findings = covered.into_par_iter().flat_map_iter(of_document).collect();
        Report { checks, findings }
    }

    /// What is found by looking at many records together.
    fn project_remarks(&self, sources: &Sources) -> HashMap<RecordKey, Vec<Remark>> {
        let mut shared: HashMap<_, Vec<_>> = HashMap::new();
        for check in Lint::all_checks() {
            if let Check::Project(check) = check {
                check(sources, self).into_iter().for_each(|(key, remark)| shared.entry(key).or_default().push(remark));
            }
        }
        for (key, remark) in base_items::errors_caused_in_bases(sources, &self.index) {
            shared.entry(key).or_default().push(remark);
        }
        for Ruling { kind, id, code, severity, pointer, message } in &sources.rulings {
            let Some((key, record)) = self.index.keyed(*kind, id) else { continue };
            // What a record only inherits has no place in its text.
            let is_written = record.record.value.pointer(pointer).is_some();
            let place = if is_written { pointer } else { record.record.id_pointer() };
            shared.entry(*key).or_default().push(Remark::new(*severity, code, place, message));
        }
        shared
    }

    fn check(&self, record: &Resolved, text: &str, loaded_bases: LoadedBases) -> Arc<Checked> {
        let holds = |checked: &&Arc<Checked>| {
            checked.dependencies.iter().all(|(dependency, stamp)| dependency.stamp(&self.index) == *stamp)
        };
        if let Some(checked) = self.earlier_checks.get(&record.serial).filter(holds) {
            return Arc::clone(checked);
        }
        let whole = record.record.is_abridged().then(|| parse(text)).transpose();
        let (mut remarks, dependencies) = match &whole {
            Ok(whole) => {
                let value = whole.as_ref().map_or(&record.record.value, |(value, _)| value);
                let mut subject = Subject::new(record, value, text, &self.index, loaded_bases);
                subject.has_repeated_key |= whole.as_ref().is_some_and(|(_, has_repeated_key)| *has_repeated_key);
                subject.check()
            }
            Err(error) => (vec![explain_syntax(text, error)], Vec::new()),
        };
        locate(text, &mut remarks);
        Arc::new(Checked { remarks, dependencies })
    }
}

/// Adds the checks that any entry gets, and counts spans from the start of the document.
fn of_entry(document: &Document, entry: usize, mut remarks: Vec<Remark>) -> Vec<Remark> {
    let (span, record) = (&document.entries[entry].span, &document.entries[entry].record);
    for check in Lint::all_checks().filter(|_| !record.is_broken()) {
        if let Check::Entry(check) = check {
            remarks.extend(check(record, document.target));
        }
    }
    locate(&document.parsed_text()[span.clone()], &mut remarks);
    for remark in &mut remarks {
        remark.span = remark.span.take().map(|own| span.start + own.start..span.start + own.end);
    }
    remarks
}

fn locate(text: &str, remarks: &mut [Remark]) {
    let mut tree = None;
    for remark in remarks.iter_mut().filter(|remark| remark.span.is_none()) {
        let tree = tree.get_or_insert_with(|| Tree::parse(text)).as_ref();
        remark.span =
            tree.and_then(|tree| tree.place(&remark.pointer, remark.on_key)).or(Some(0..text.ceil_char_boundary(1)));
        remark.doubt_fix_of(&text[remark.span.clone().unwrap_or_default()]);
    }
}

/// A finding at the level that the project gives it; none if that is off, or its record allows it.
fn levelled(finding: Finding, document: &Document, levels: &Levels) -> Option<Finding> {
    let allowed = finding.record.map_or(&Value::Null, |key| &document.entries[key.entry].record.value["//allow"]);
    let is_allowed = each(allowed)
        .iter()
        .filter_map(Value::as_str)
        .flat_map(|codes| codes.split([' ', ',', ':']))
        .any(|code| code == finding.code);
    let severity = levels.get(finding.code).copied().unwrap_or(Some(finding.severity)).filter(|_| !is_allowed)?;
    Some(Finding { severity, ..finding })
}

/// Gives each remark its line, column and record, in one pass over the text.
fn placed(place: usize, document: &Document, mut remarks: Vec<Remark>) -> Vec<Finding> {
    remarks.sort_by_key(|remark| remark.span.as_ref().map(|span| span.start));
    let (mut counted, mut line, mut column) = (0, 1, 1);
    let finding = |remark: Remark| {
        let span = remark.span.unwrap_or_default();
        for character in document.text()[counted..span.start].chars() {
            (line, column) = if character == '\n' { (line + 1, 1) } else { (line, column + 1) };
        }
        counted = span.start;
        let entry = document.entries.partition_point(|entry| entry.span.end <= span.start);
        let record =
            document.entries.get(entry).filter(|entry| entry.span.contains(&span.start)).map(|entry| &entry.record);
        Finding {
            code: remark.code,
            severity: remark.severity,
            message: remark.message,
            help: remark.help,
            file: document.shown_path(),
            line,
            column,
            id: record.and_then(|record| record.id.clone()),
            pointer: (!remark.pointer.is_empty()).then_some(remark.pointer),
            document: place,
            record: record.map(|_| RecordKey { document: place, entry }),
            span,
            fix: remark.fix,
        }
    };
    remarks.into_iter().map(finding).collect()
}
