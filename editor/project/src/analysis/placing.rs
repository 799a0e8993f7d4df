//! From what a check says to a finding with its file, line and level.

use crate::config::Levels;
use crate::finding::RawFinding;
use crate::text::Tree;
use crate::{Document, Finding, RecordKey};

/// Counts the spans of an entry's findings from the start of the document.
pub(super) fn of_entry(document: &Document, entry: usize, mut raw_findings: Vec<RawFinding>) -> Vec<RawFinding> {
    let span = &document.entries[entry].span;
    locate(&document.parsed_text()[span.clone()], &mut raw_findings);
    for raw_finding in &mut raw_findings {
        raw_finding.span = raw_finding.span.take().map(|inner| span.start + inner.start..span.start + inner.end);
    }
    raw_findings
}

pub(super) fn locate(text: &str, raw_findings: &mut [RawFinding]) {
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
pub(super) fn levelled(finding: Finding, document: &Document, levels: &Levels) -> Option<Finding> {
    if finding.record.is_some_and(|key| document.entries[key.entry].record.allows(finding.code)) {
        return None;
    }
    let severity = levels.get(finding.code).copied().unwrap_or(Some(finding.severity))?;
    Some(Finding { severity, ..finding })
}

/// Gives each finding its line, column and record, in one pass over the text.
pub(super) fn placed(place: usize, document: &Document, mut raw_findings: Vec<RawFinding>) -> Vec<Finding> {
    raw_findings.sort_by_key(|raw_finding| raw_finding.span.as_ref().map(|span| span.start));
    let mut counted = 0;
    let mut line = 1;
    let mut column = 1;
    let finding = |raw_finding: RawFinding| {
        let span = raw_finding.span.unwrap_or_default();
        let passed = &document.text()[counted..span.start];
        match passed.rsplit_once('\n') {
            Some((whole_lines, rest)) => {
                line += 1 + whole_lines.bytes().filter(|byte| *byte == b'\n').count();
                column = 1 + rest.chars().count();
            }
            None => column += passed.chars().count(),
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
