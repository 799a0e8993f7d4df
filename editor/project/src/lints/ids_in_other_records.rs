//! The part of `unknown-reference` for records that are not modelled, such as professions.

use rayon::prelude::*;

use crate::analysis::Analysis;
use crate::finding::RawFinding;
use crate::loader::Reaction;
use crate::references::{IdPlace, has_known_places, id_places};
use crate::resolve::Index;
use crate::sources::{LoadedBases, Sources};
use crate::{Document, Kind, Layer, RecordKey, Severity, Target};

/// A game's own folder is left out: its maps alone would double the time of a check, and the game has loaded them.
pub(super) fn check(sources: &Sources, analysis: &Analysis) -> Vec<(RecordKey, RawFinding)> {
    let is_mod = sources.documents.iter().any(|document| matches!(document.layer, Layer::Base(_)));
    if !is_mod || sources.target == Target::Native || sources.loaded_bases() != LoadedBases::All {
        return Vec::new();
    }
    let covered: Vec<_> = sources.documents.iter().enumerate().filter(|(_, file)| sources.covers(file)).collect();
    covered.into_par_iter().flat_map_iter(|(place, document)| in_document(place, document, &analysis.index)).collect()
}

fn in_document(place: usize, document: &Document, index: &Index) -> Vec<(RecordKey, RawFinding)> {
    let mut findings = Vec::new();
    for (entry, record) in document.entries.iter().map(|entry| &entry.record).enumerate() {
        if !has_known_places(document.target, &record.type_name) {
            continue;
        }
        let Some(value) = document.whole_value(entry) else { continue };
        if crate::text::allows(&value, super::unknown_reference::LINT.code) {
            continue;
        }
        let found = id_places(document.target, record, &value).into_iter().filter_map(|id| finding_on(id, index));
        findings.extend(found.map(|finding| (RecordKey { document: place, entry }, finding)));
    }
    findings
}

fn finding_on(place: IdPlace, index: &Index) -> Option<RawFinding> {
    let kind = place.rule.types.first()?.1.filter(|kind| *kind != Kind::Flag)?;
    let id = &place.id;
    let is_migrated = place.names(Kind::Migration) && index.vocabulary.replacement(id).is_some();
    if index.get(kind, id).is_some() || is_migrated || place.rule.needs_no_record(id) || index.is_guessed(id) {
        return None;
    }
    let severity = if place.reaction == Reaction::SaysNothing { Severity::Warning } else { Severity::Error };
    let message = super::unknown_reference::no_such(kind.noun(), id);
    let finding = RawFinding::new(severity, super::unknown_reference::LINT.code, &place.pointer, message);
    Some(RawFinding { on_key: place.is_key, ..finding }.suggest(index.closest(kind, id, false)))
}
