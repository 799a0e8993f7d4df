//! A folder of content, open for reading and editing.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use foldhash::HashMap;
use proofhouse_rules::{Catalog, RuleSet, Scenario};
use thiserror::Error;

use crate::analysis::Analysis;
use crate::edit::{History, ProvisionalIds};
use crate::sources::{self, Sources};
use crate::{Document, Entry, Finding, Kind, Layer, OpenError, Options, Resolved, Schema, Target, TargetBasis, define};

/// An entry of a document. It holds until a record is added to or removed from that document.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct RecordKey {
    pub document: usize,
    pub entry: usize,
}

#[derive(Debug, Error)]
#[error("There is no {noun} with the id `{id}`.{hint}")]
pub struct LookupError {
    noun: &'static str,
    id: String,
    /// A sentence on what may have been meant or gone wrong, with a space before it. It may be empty.
    hint: String,
}

#[derive(Debug)]
pub struct Project {
    pub(crate) sources: Sources,
    pub(crate) analysis: Analysis,
    pub(crate) history: History,
    pub(crate) provisional_ids: ProvisionalIds,
    /// The old and the new id of each rule set that has been renamed, so that the settings can follow.
    pub(crate) renamed_rule_sets: Vec<[String; 2]>,
    revision: u64,
    pub(crate) saves: u64,
}

impl Project {
    /// Opens a file, a folder, a mod or a game's data folder. Broken content gives findings, not an error.
    pub fn open(path: &Path, options: &Options) -> Result<Self, OpenError> {
        let path = sources::real(path)?;
        Sources::read(sources::project_of(&path), &[path], options).map(Self::new)
    }

    /// Opens each project that the paths lie in once, covering just those paths.
    pub fn open_all(paths: &[PathBuf], options: &Options) -> Result<Vec<Self>, OpenError> {
        Ok(Sources::read_all(paths, options)?.into_iter().map(Self::new).collect())
    }

    /// The starter set, with no home on disk yet.
    pub fn starter() -> Self {
        Self::new(Sources::starter())
    }

    pub(crate) fn new(sources: Sources) -> Self {
        let mut analysis = Analysis::default();
        analysis.update(&sources.documents);
        Self {
            analysis,
            sources,
            history: History::default(),
            provisional_ids: ProvisionalIds::default(),
            renamed_rule_sets: Vec::new(),
            revision: 0,
            saves: 0,
        }
    }

    pub(crate) fn refresh(&mut self) {
        self.analysis.update(&self.sources.documents);
        self.follow_renamed_rule_set();
        self.revision += 1;
    }

    /// Rises with every change of text or of findings.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn root(&self) -> Option<&Path> {
        self.sources.root.as_deref()
    }

    /// The data folder of the game that it is, or builds on.
    pub fn game_folder(&self) -> Option<&Path> {
        self.folders().find(|folder| sources::is_game(folder))
    }

    /// What it was opened with.
    pub fn options(&self) -> &Options {
        &self.sources.options
    }

    pub fn target(&self) -> Target {
        self.sources.target
    }

    pub fn target_basis(&self) -> TargetBasis {
        self.sources.target_basis
    }

    /// The target's name, and how sure it is if nothing named it.
    pub fn target_in_words(&self) -> String {
        match self.target_basis() {
            TargetBasis::Named => self.target().to_string(),
            TargetBasis::Inferred => format!("{}, inferred", self.target()),
            TargetBasis::Guessed => format!("{}, a guess", self.target()),
        }
    }

    /// The types of the covered records that are only indexed, with how many there are of each. The commonest is first.
    pub fn unchecked_types(&self) -> Vec<(&str, usize)> {
        let covered = self.documents().iter().filter(|document| self.sources.covers(document));
        let records = covered.flat_map(|document| &document.entries).map(|entry| &entry.record);
        let mut counts: HashMap<&str, usize> = HashMap::default();
        for record in records.filter(|record| !record.kind.is_some_and(Kind::is_checked)) {
            *counts.entry(&record.type_name).or_default() += 1;
        }
        counts.remove("");
        let mut counts: Vec<_> = counts.into_iter().collect();
        counts.sort_by_key(|(type_name, count)| (Reverse(*count), *type_name));
        counts
    }

    /// How many files are not read, because the game loads them only with a mod that is not there.
    pub fn files_for_absent_mods(&self) -> usize {
        self.sources.files_for_absent_mods
    }

    /// The id of the rule set that the project or the command line asks for, or else that of its target.
    pub fn rules_id(&self) -> &str {
        self.named_rules_id().unwrap_or(self.target().rules_id())
    }

    pub fn named_rules_id(&self) -> Option<&str> {
        self.sources.rules.as_deref()
    }

    pub fn design_settings(&self) -> crate::DesignSettings {
        self.sources.design_settings
    }

    /// By code, the severity that the project gives a finding in place of its own. None turns it off.
    pub fn lint_levels(&self) -> &std::collections::HashMap<String, Option<crate::Severity>> {
        &self.sources.levels
    }

    pub fn documents(&self) -> &[Document] {
        &self.sources.documents
    }

    /// Whether findings and tables cover a document.
    pub fn covers(&self, document: usize) -> bool {
        self.documents().get(document).is_some_and(|document| self.sources.covers(document))
    }

    /// Makes findings and tables cover the whole project, though only a part of it was asked for.
    pub fn cover_everything(&mut self) {
        self.sources.scope.clear();
        self.analysis.forget_findings();
        self.revision += 1;
    }

    pub fn findings(&self) -> &[Finding] {
        self.analysis.findings(&self.sources)
    }

    pub fn findings_of(&self, key: RecordKey) -> &[Finding] {
        let findings = self.findings();
        let span = self.entry(key).map(|entry| entry.span.clone()).unwrap_or_default();
        let before = |offset| {
            findings.partition_point(|finding| (finding.document, finding.span.start) < (key.document, offset))
        };
        &findings[before(span.start)..before(span.end)]
    }

    /// Takes what trials have shown into the findings, in place of what they showed before.
    pub fn set_simulated_findings(&mut self, simulated_findings: &[crate::SimulatedFinding]) {
        if simulated_findings != self.sources.simulated_findings {
            self.sources.simulated_findings = simulated_findings.into();
            self.analysis.forget_findings();
            self.revision += 1;
        }
    }

    /// The fields of a kind of record in this project, its own extra ones included.
    pub fn schema(&self, kind: Kind, subtypes: &[&str]) -> Arc<Schema> {
        Schema::extended(self.target(), kind, subtypes, self.sources.extra.as_deref())
    }

    pub fn catalog(&self) -> &Arc<Catalog> {
        self.analysis.catalog()
    }

    pub fn entry(&self, key: RecordKey) -> Option<&Entry> {
        self.documents().get(key.document)?.entries.get(key.entry)
    }

    pub fn text_of(&self, key: RecordKey) -> Option<&str> {
        self.documents().get(key.document)?.text().get(self.entry(key)?.span.clone())
    }

    pub fn resolved(&self, key: RecordKey) -> Option<&Arc<Resolved>> {
        self.analysis.slots.get(key.document)?.get(key.entry)?.as_ref()
    }

    /// A record with all its values and the fields of its form. None if it has no form, or does not parse.
    pub fn with_form(&self, key: RecordKey) -> Option<Arc<Resolved>> {
        let record = self.resolved(key).filter(|record| record.kind.is_checked() && !record.record.is_broken())?;
        if record.schema().is_some() {
            return Some(Arc::clone(record));
        }
        let document = &self.documents()[key.document];
        let whole = record.record.unabridged(document.whole_value(key.entry)?.into_owned());
        let parent = record.parent.as_ref().and_then(|parent| self.with_form(self.key_of(parent)?));
        Some(Arc::new(record.with_form(whole, document, parent)))
    }

    pub fn key_of(&self, record: &Resolved) -> Option<RecordKey> {
        self.records().find(|(_, candidate)| candidate.serial == record.serial).map(|(key, _)| key)
    }

    pub fn is_editable(&self, key: RecordKey) -> bool {
        self.documents()
            .get(key.document)
            .is_some_and(|document| document.layer == Layer::Project && document.file_defect.is_none())
    }

    /// Whether a record's text is nowhere in its file as saved.
    pub fn is_unsaved(&self, key: RecordKey) -> bool {
        let document = self.documents().get(key.document).filter(|document| document.is_unsaved());
        document
            .zip(self.text_of(key))
            .is_some_and(|(document, text)| document.saved_text().is_none_or(|saved| !saved.contains(text)))
    }

    pub fn has_unsaved_work(&self) -> bool {
        self.documents().iter().any(Document::is_unsaved)
    }

    /// Every record of a known kind in load order, those that others replace included.
    pub fn records(&self) -> impl Iterator<Item = (RecordKey, &Arc<Resolved>)> {
        self.analysis.slots.iter().enumerate().flat_map(|(document, slots)| {
            slots
                .iter()
                .enumerate()
                .filter_map(move |(entry, slot)| Some((RecordKey { document, entry }, slot.as_ref()?)))
        })
    }

    /// The records of a kind that are in force, without templates and in no order.
    pub fn in_force(&self, kind: Kind) -> impl Iterator<Item = (RecordKey, &Arc<Resolved>)> {
        self.analysis.index.all(kind).map(|(key, record)| (*key, record))
    }

    /// The records of a kind that are in force, by id.
    pub fn all(&self, kind: Kind, with_templates: bool) -> Vec<(RecordKey, &Arc<Resolved>)> {
        let index = &self.analysis.index;
        let records = index.all(kind).chain(index.templates(kind).filter(|_| with_templates));
        let mut records: Vec<_> = records.map(|(key, record)| (*key, record)).collect();
        records.sort_unstable_by(|(left_key, left), (right_key, right)| {
            (left.id(), left_key).cmp(&(right.id(), right_key))
        });
        records
    }

    /// The record or template that an id means.
    pub fn find(&self, kind: Kind, id: &str) -> Option<(RecordKey, &Arc<Resolved>)> {
        self.analysis.index.keyed(kind, id).map(|(key, record)| (*key, record))
    }

    pub fn require(&self, kind: Kind, id: &str) -> Result<(RecordKey, &Arc<Resolved>), LookupError> {
        self.find(kind, id).ok_or_else(|| LookupError {
            noun: kind.noun(),
            id: id.into(),
            hint: self.hint_on_absent(kind, id),
        })
    }

    fn hint_on_absent(&self, kind: Kind, id: &str) -> String {
        let meant = self.analysis.index.closest(kind, id, true).map(|meant| format!(" Did you mean `{meant}`?"));
        let unread =
            self.defective_files().next().map(|(path, defect)| format!(" It may be in {path}, which {defect}."));
        meant.into_iter().chain(unread).collect()
    }

    /// Each of the project's own files that cannot be read in full: its path, and what is wrong with it.
    pub fn defective_files(&self) -> impl Iterator<Item = (String, String)> {
        let documents = self.documents().iter().filter(|document| document.layer == Layer::Project);
        documents.filter_map(|document| Some((document.shown_path(), document.defect()?)))
    }

    /// Finds an item by its id, or another kind of record by a name such as `fault:jam`.
    pub fn lookup(&self, name: &str) -> Result<(RecordKey, &Arc<Resolved>), LookupError> {
        let prefixed = name.split_once(':').and_then(|(prefix, id)| Some((Kind::named(prefix)?, id)));
        let (kind, id) = prefixed.unwrap_or((Kind::Item, name));
        self.require(kind, id)
    }

    /// Finds a character or a monster.
    pub fn fighter(&self, id: &str) -> Result<&Arc<Resolved>, LookupError> {
        let found = self.find(Kind::Character, id).or_else(|| self.find(Kind::Monster, id));
        found.map(|(_, record)| record).ok_or_else(|| {
            let hints = [Kind::Character, Kind::Monster].map(|kind| self.hint_on_absent(kind, id));
            let fighters = self.in_force(Kind::Character).chain(self.in_force(Kind::Monster));
            let longer_ids = fighters.map(|(_, record)| record.id()).filter(|longer| longer.contains(id));
            let meant = longer_ids
                .min_by_key(|longer| (longer.len(), *longer))
                .map(|meant| format!(" Did you mean `{meant}`?"));
            let hint = meant.or_else(|| hints.into_iter().find(|hint| !hint.is_empty())).unwrap_or_default();
            LookupError { noun: "character or monster", id: id.into(), hint }
        })
    }

    pub fn rule_set(&self, id: &str) -> Result<RuleSet, LookupError> {
        self.require(Kind::RuleSet, id).map(|(_, record)| define::deserialize(record))
    }

    pub fn scenario(&self, id: &str) -> Result<Scenario, LookupError> {
        self.require(Kind::Scenario, id).map(|(_, record)| define::deserialize(record))
    }
}
