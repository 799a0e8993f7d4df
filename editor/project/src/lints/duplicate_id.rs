use foldhash::{HashMap, HashMapExt};

use super::{Check, Lint};
use crate::Target;
use crate::analysis::Analysis;
use crate::finding::RawFinding;
use crate::game_files::LoadingQuirk;
use crate::sources::Sources;
use crate::{Document, Kind, Layer, Record, RecordKey, Severity};

pub(super) const LINT: Lint = Lint {
    code: "duplicate-id",
    why: "Each record is known by its `id`. When two records have the same id, the later one completely replaces the \
          earlier one. From 0.H on, most kinds of record stop the game from loading if one mod defines them twice, \
          even if the second copies from the first. Put your changes in the first record, or give the second an id of \
          its own. Copying from the same id works only to patch a record of the game or of another mod.",
    bad: r#"[ { "type": "ITEM", "id": "brick", "copy-from": "rock" },
  { "type": "ITEM", "id": "brick", "copy-from": "brick", "weight": "2 kg" } ]"#,
    good: r#"[ { "type": "ITEM", "id": "brick", "copy-from": "rock" },
  { "type": "ITEM", "id": "heavy_brick", "copy-from": "brick", "weight": "2 kg" } ]"#,
    examples_for: Target::Cdda0I,
    checks: &[Check::Project(check), Check::Project(check_snippets)],
};

/// Both records get the finding, since either may be the one to change.
fn check(sources: &Sources, analysis: &Analysis) -> Vec<(RecordKey, RawFinding)> {
    let mut first_uses = HashMap::new();
    let mut raw_findings = Vec::new();
    for &key in analysis.index.namesakes() {
        let document = &sources.documents[key.document];
        let record = &document.entries[key.entry].record;
        let dialect = document.target.dialect();
        let Some(kind) = record.kind.filter(|kind| has_unique_ids(*kind) && is_loaded(document)) else { continue };
        let Some(id) = record.id.as_deref() else { continue };
        // Only a record that cannot be replaced clashes with one of another layer.
        let is_never_replaced = dialect.never_replaced.contains(&kind);
        // What a mod has for use with another is loaded as a mod of its own.
        let layer = (!is_never_replaced).then_some((
            document.layer,
            (dialect.has_mod_interactions && document.name.contains("mod_interactions/")).then_some(key.document),
        ));
        let first = *first_uses.entry((layer, kind, id, record.is_template)).or_insert(key);
        let counts_as_defined = !record.is_template || !kind.is_modelled();
        let is_refused = is_never_replaced || counts_as_defined && dialect.defined_once.contains(&kind);
        let is_patch = record.parent_id() == Some(id) && (document.target == Target::Native || !is_refused);
        let is_retirement = || record.value()["obsolete"] == true && !is_refused;
        if first == key || document.layer != Layer::Project || is_patch || is_retirement() {
            continue;
        }
        let severity = if is_refused { Severity::Error } else { Severity::Warning };
        let help = match kind {
            Kind::Recipe => "Delete one, or tell them apart with `id_suffix`.",
            _ => "Delete one, or give it another id.",
        };
        for (reported, twin) in [(first, key), (key, first)] {
            let message =
                format!("The {} `{id}` is also defined in {}", kind.noun(), sources.documents[twin.document].name);
            raw_findings
                .push((reported, RawFinding::new(severity, LINT.code, record.id_pointer(), message).help(help)));
        }
    }
    raw_findings
}

/// The texts that an item picks its description from have ids too, which no other item's may share.
fn check_snippets(sources: &Sources, _: &Analysis) -> Vec<(RecordKey, RawFinding)> {
    let has_snippets = |record: &Record| record.kind == Some(Kind::Item) && record.has_key("snippet_category");
    let covered = sources.documents.iter().filter(|document| sources.covers(document));
    if !covered.flat_map(|document| &document.entries).any(|entry| has_snippets(&entry.record)) {
        return Vec::new();
    }
    let mut owners = HashMap::new();
    let mut raw_findings = Vec::new();
    let is_for_game = |document: &Document| is_loaded(document) && document.target != Target::Native;
    for (place, document) in sources.documents.iter().enumerate().filter(|(_, document)| is_for_game(document)) {
        let records = document.entries.iter().map(|entry| &entry.record).enumerate();
        for (entry, item) in records.filter(|(_, record)| has_snippets(record)) {
            for (index, snippet) in item.value()["snippet_category"].as_array().into_iter().flatten().enumerate() {
                let Some(id) = snippet["id"].as_str() else { continue };
                if let Some(owner) = owners.insert(id, item.id.as_deref().unwrap_or_default()) {
                    let message = format!("The snippet `{id}` is also defined in `{owner}`");
                    let finding = RawFinding::error(LINT.code, format!("/snippet_category/{index}/id"), message);
                    raw_findings.push((RecordKey { document: place, entry }, finding.help("Give it another id.")));
                }
            }
        }
    }
    raw_findings
}

fn is_loaded(document: &Document) -> bool {
    document.layer != Layer::BuiltIn && document.loading_quirk != Some(LoadingQuirk::Skipped)
}

/// A second group, requirement or migration of one id may well add to the first.
fn has_unique_ids(kind: Kind) -> bool {
    kind.is_modelled() || matches!(kind, Kind::Recipe | Kind::Uncraft)
}
