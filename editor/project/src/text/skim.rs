//! Finds a file's records one by one, so that a mistake in one leaves the others whole.

use std::collections::HashMap;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::Value;

use super::header::RecordHeader;
use super::parse::Parsed;
use super::{Entry, Record, scan};
use crate::finding::RawFinding;

/// The deepest nesting that a record may have, which is where `serde_json` stops.
const MOST_NESTING: usize = 128;

#[derive(Default)]
pub(super) struct Skimmed {
    pub entries: Vec<Entry>,
    /// Mistakes between the records.
    pub raw_findings: Vec<RawFinding>,
}

impl Skimmed {
    pub fn is_clean(&self) -> bool {
        self.raw_findings.is_empty() && self.entries.iter().all(|entry| !entry.record.is_broken())
    }
}

/// Which records have their values built at once. The others get them when they are first asked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Eagerness {
    None,
    /// The checks parse an abridged record for themselves, and find its mistakes then.
    Unabridged,
    /// A record that waits holds on to the text of its whole file, which after an edit would be one more copy.
    All,
}

/// `known` holds records by their text, and spares parsing those again.
pub(super) fn skim(text: &Arc<str>, known: &HashMap<&str, &Arc<Record>>, eagerness: Eagerness) -> Skimmed {
    let mut skimmer = Skimmer { text, known, eagerness, skimmed: Skimmed::default() };
    let start = skimmer.after_space(0);
    let end = match text.as_bytes().get(start) {
        Some(b'[') => skimmer.list(start + 1),
        Some(b'{') => Some(skimmer.element(start)),
        Some(_) => skimmer.complain(start, "A content file must be a list of records, or one record"),
        None => skimmer.complain(start, "The file is empty; write `[]` for a file with no records"),
    };
    if let Some(rest) = end.map(|end| skimmer.after_space(end)).filter(|rest| *rest < text.len()) {
        skimmer.complain(rest, "There is more text after the end of the content");
    }
    skimmer.skimmed
}

struct Skimmer<'a> {
    text: &'a Arc<str>,
    known: &'a HashMap<&'a str, &'a Arc<Record>>,
    eagerness: Eagerness,
    skimmed: Skimmed,
}

impl Skimmer<'_> {
    fn after_space(&self, at: usize) -> usize {
        self.text.len() - self.text[at..].trim_start_matches([' ', '\t', '\r', '\n']).len()
    }

    fn complain(&mut self, at: usize, message: &str) -> Option<usize> {
        // A broken record's end is a guess, so what follows it proves nothing.
        if !self.skimmed.entries.last().is_some_and(|entry| entry.record.is_broken()) {
            self.skimmed
                .raw_findings
                .push(RawFinding::error("syntax", "", message).at(at..self.text.ceil_char_boundary(at + 1)));
        }
        None
    }

    /// Reads elements up to the closing bracket, and returns the offset after it.
    fn list(&mut self, mut at: usize) -> Option<usize> {
        let mut comma = None;
        let mut last_end = None::<usize>;
        loop {
            at = self.after_space(at);
            match self.text.as_bytes().get(at) {
                None => {
                    return self.complain(
                        last_end.map_or(0, |end| end - 1),
                        "The file ends before its list is closed with `]`",
                    );
                }
                Some(b']') => {
                    if let Some(comma) = comma {
                        self.complain(comma, "A comma cannot follow the last record");
                    }
                    return Some(at + 1);
                }
                Some(b',') => {
                    if comma.is_some() || last_end.is_none() {
                        self.complain(at, "This comma has no record before it");
                    }
                    comma = last_end.and(Some(at));
                    at += 1;
                }
                Some(_) => {
                    let has_comma = comma.take().is_some();
                    if !has_comma && let Some(end) = last_end {
                        self.complain(self.text.floor_char_boundary(end - 1), "A comma is missing after this record");
                    }
                    at = self.element(at);
                    last_end = Some(at);
                }
            }
        }
    }

    /// Reads the element that starts here, and returns its end.
    fn element(&mut self, start: usize) -> usize {
        let (end, record) = self.parse(start).unwrap_or_else(|error| {
            let end = self.guess_end(start);
            let text = &self.text[start..end];
            // Parsing the record alone keeps the blame inside it.
            let error = serde_json::from_str::<Value>(text).err().filter(|_| text.starts_with('{')).unwrap_or(error);
            (end, Arc::new(Record::broken(text, explain(text, &error))))
        });
        self.skimmed.entries.push(Entry { span: start..end, record });
        end
    }

    fn parse(&self, start: usize) -> serde_json::Result<(usize, Arc<Record>)> {
        if let Some(parsed) = self.parse_in_one_pass(start) {
            return Ok(parsed);
        }
        let mut stream = serde_json::Deserializer::from_str(&self.text[start..]).into_iter::<RecordHeader>();
        let header = stream.next().transpose()?.unwrap_or_default();
        let end = start + stream.byte_offset();
        let text = &self.text[start..end];
        if let Some(known) = self.known.get(text) {
            return Ok((end, Arc::clone(known)));
        }
        let mut record = Record::of_header(header);
        match self.eagerness {
            _ if record.kind.is_none() => record.parse_later(self.text, start..end),
            Eagerness::None => record.parse_later(self.text, start..end),
            Eagerness::Unabridged if record.is_abridged() => record.parse_later(self.text, start..end),
            _ => record.set_value(record.parsed(text)?),
        }
        Ok((end, Arc::new(record)))
    }

    /// A record is mostly of the same sort as the one before it. If that was built whole, skimming first is a waste.
    fn parse_in_one_pass(&self, start: usize) -> Option<(usize, Arc<Record>)> {
        if self.eagerness != Eagerness::Unabridged || !self.skimmed.entries.last()?.record.is_kept_whole() {
            return None;
        }
        let mut stream = serde_json::Deserializer::from_str(&self.text[start..]).into_iter();
        let Parsed(value, has_repeated_key) = stream.next()?.ok()?;
        let mut record =
            Some(Record::of_header(RecordHeader::deserialize(&value).ok()?)).filter(Record::is_kept_whole)?;
        record.set_value((value, has_repeated_key));
        Some((start + stream.byte_offset(), Arc::new(record)))
    }

    /// A broken record is taken to run up to the next brace that is indented as the first record's is.
    fn guess_end(&self, start: usize) -> usize {
        let rest = &self.text[start..];
        let first = self.skimmed.entries.first().map_or(start, |entry| entry.span.start);
        let next = scan::indent_before(self.text, first).and_then(|indent| rest.find(&format!("\n{indent}{{")));
        let record_text = match next {
            Some(next) => rest[..next].trim_end().trim_end_matches(','),
            None if self.text.trim_start().starts_with('[') => rest.trim_end().strip_suffix(']').unwrap_or(rest),
            None => rest,
        };
        self.text.ceil_char_boundary(start + record_text.trim_end().len().max(1))
    }
}

/// Words a parser's error, and points at what must change.
pub(crate) fn explain(text: &str, error: &serde_json::Error) -> RawFinding {
    let line_start: usize = text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let at =
        text.floor_char_boundary((line_start + error.column()).saturating_sub(1).min(text.len().saturating_sub(1)));
    let before = text.floor_char_boundary(text[..at].trim_end().len().saturating_sub(1));
    let cause = error.to_string();
    let cause = cause.rsplit_once(" at line ").map_or(cause.as_str(), |(cause, _)| cause);
    let (at, message) = match cause {
        _ if text[at..].starts_with(['“', '”', '\'', '‘', '’']) => {
            (at, "JSON takes straight double quotes only".into())
        }
        "trailing comma" => (before, "A comma cannot follow the last entry".into()),
        "expected `,` or `}`" | "expected `,` or `]`" if text[at..].starts_with(['"', '{', '[']) => {
            (before, "A comma is missing after this".into())
        }
        "expected `,` or `}`" => (at, "A comma or a closing `}` must come here".into()),
        "expected `,` or `]`" => (at, "A comma or a closing `]` must come here".into()),
        "expected `:`" => (at, "A colon must follow the key".into()),
        "key must be a string" => (at, "A key in double quotes must come here".into()),
        "expected value" | "expected ident" => (at, "A value must come here; text needs double quotes".into()),
        "number out of range" => (at, "This number is too large to hold".into()),
        "recursion limit exceeded" => {
            (at, format!("Lists and objects are nested past the limit of {MOST_NESTING} levels"))
        }
        _ if error.is_eof() => (at, "The record ends before its quotes and brackets are closed".into()),
        _ if error.is_data() && text.starts_with('"') && text.contains(':') => {
            (0, "This key is outside any record; a `}` may come too early".into())
        }
        _ if error.is_data() => (0, "Each entry of the list must be a record, in braces".into()),
        _ if cause.starts_with("control character") && text[at..].starts_with(['\r', '\n']) => {
            (before, "A text is not closed by the end of its line".into())
        }
        _ => (at, format!("This is not valid JSON: {cause}")),
    };
    RawFinding::error("syntax", "", message).at(at..text.ceil_char_boundary(at + 1))
}
