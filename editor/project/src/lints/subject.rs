//! One record under check, and what the checks looked at besides it.

use std::cell::{Cell, OnceCell, RefCell};
use std::sync::Arc;

use jsonschema::ValidationError;
use proofhouse_rules::Gun;
use serde_json::Value;

use super::{Check, Lint};
use crate::finding::{RawFinding, Repair};
use crate::loader::{Comparison, IdRule, Loader, MODIFIER_KEYS, Mismatch, Reaction, RecordKeys};
use crate::resolve::{Dependency, DependencyKey, Index, Relation, Vocabulary};
use crate::sources::LoadedBases;
use crate::target::{Dialect, LateCheck};
use crate::{Field, Kind, RecordKey, Resolved, Schema, Severity, Target, define, pointer};

pub(crate) struct Subject<'a> {
    pub record: &'a Resolved,
    pub schema: &'a Schema,
    /// The record as written.
    pub value: &'a Value,
    pub text: &'a str,
    pub has_repeated_key: bool,
    pub target: Target,
    pub dialect: &'static Dialect,
    /// What the target's loader reads on this record. None if the schemas judge it.
    pub loader_keys: Option<RecordKeys<'static>>,
    pub loaded_bases: LoadedBases,
    /// False if a base is missing, so that no id can be called unknown.
    pub knows_all_ids: bool,
    /// Whether it is a record of a base, checked for what the project's patches do to it.
    pub is_base_item: bool,
    index: &'a Index,
    violations: OnceCell<Vec<ValidationError<'a>>>,
    mismatches: OnceCell<Vec<Mismatch>>,
    dependencies: RefCell<Vec<DependencyKey>>,
    /// The kinds and ids that have been looked up. They are kept only for a record of a base.
    consulted_records: RefCell<Vec<(Kind, String)>>,
    /// A bit for each kind whose set of ids is among the dependencies, and the last bit for the vocabulary.
    consulted_id_sets: Cell<u64>,
    raw_findings: RefCell<Vec<RawFinding>>,
}

impl<'a> Subject<'a> {
    /// `value` is the whole record as written, and `text` its text.
    pub fn new(
        record: &'a Resolved,
        value: &'a Value,
        text: &'a str,
        index: &'a Index,
        loaded_bases: LoadedBases,
    ) -> Self {
        let target = if record.kind.is_ours() { Target::Native } else { record.target };
        let is_judged_by_loader = target != Target::Native || record.schema().is_none();
        Self {
            record,
            schema: record.schema().map_or(Schema::empty(), |schema| schema),
            value,
            text,
            has_repeated_key: record.record.has_repeated_key,
            target,
            dialect: target.dialect(),
            loader_keys: is_judged_by_loader.then(|| Loader::of(target).keys_of_record(&record.record)),
            loaded_bases,
            knows_all_ids: loaded_bases == LoadedBases::All,
            is_base_item: false,
            index,
            violations: OnceCell::new(),
            mismatches: OnceCell::new(),
            dependencies: RefCell::new(Vec::with_capacity(32)),
            consulted_records: RefCell::default(),
            consulted_id_sets: Cell::new(0),
            raw_findings: RefCell::default(),
        }
    }

    pub fn check(mut self) -> (Vec<RawFinding>, Vec<DependencyKey>) {
        for check in Lint::all_checks() {
            match check {
                Check::Record(check) => check(&mut self),
                Check::BySchema(check) if self.loader_keys.is_none() => check(&mut self),
                Check::ByLoader(check) if self.loader_keys.is_some() => check(&mut self),
                _ => {}
            }
        }
        for check in self.after_loading_checks() {
            check(&mut self);
        }
        for check in Lint::all_checks() {
            match check {
                Check::Behaviour(check) if self.record.kind.is_modelled() && self.is_sound() => check(&mut self),
                _ => {}
            }
        }
        (self.raw_findings.into_inner(), self.dependencies.into_inner())
    }

    /// For a record of a base, which a project can only break from outside. Each error comes with the kinds and ids
    /// of the records that were looked at to find it.
    pub fn check_as_base_item(mut self) -> Vec<(RawFinding, Vec<(Kind, String)>)> {
        self.is_base_item = true;
        let mut errors = Vec::new();
        for check in self.after_loading_checks() {
            check(&mut self);
            let consulted = self.consulted_records.take();
            let found = self.raw_findings.take().into_iter().filter(|finding| finding.severity == Severity::Error);
            errors.extend(found.map(|finding| (finding, consulted.clone())));
        }
        errors
    }

    fn after_loading_checks(&self) -> impl Iterator<Item = fn(&mut Subject<'_>)> + use<> {
        let own_kind = self.record.kind;
        let is_loaded = self.target != Target::Native && self.record.is_complete && !self.record.record.is_template;
        let applicable = move |check| match check {
            Check::AfterLoading(kind, check) if is_loaded && kind == own_kind => Some(check),
            _ => None,
        };
        Lint::all_checks().filter_map(applicable)
    }

    fn is_sound(&self) -> bool {
        self.record.is_complete && self.raw_findings.borrow().iter().all(|finding| finding.severity < Severity::Error)
    }

    pub fn say(&self, finding: RawFinding) {
        self.raw_findings.borrow_mut().push(finding);
    }

    pub fn has_said(&self, code: &str) -> bool {
        self.raw_findings.borrow().iter().any(|finding| finding.code == code)
    }

    /// What the plain schema has against the record as written.
    pub fn violations(&self) -> &[ValidationError<'a>] {
        self.violations.get_or_init(|| self.schema.validator().iter_errors(self.value).collect())
    }

    /// What the loader has against the record as written.
    pub fn mismatches(&self) -> &[Mismatch] {
        self.mismatches.get_or_init(|| {
            let id_exists = |rule: &IdRule, id: &str| self.id_exists(rule, id);
            let mut comparison = Comparison::new(self.loader(), &id_exists);
            if let Some(keys) = &self.loader_keys {
                comparison.compare_record(keys, self.value);
            }
            comparison.mismatches
        })
    }

    pub fn loader(&self) -> &'static Loader {
        Loader::of(self.target)
    }

    /// An error if the release complains, and a warning if it says nothing.
    pub fn finding_on(&self, mismatch: &Mismatch, code: &'static str, message: String) -> RawFinding {
        let severity = if mismatch.reaction == Reaction::SaysNothing { Severity::Warning } else { Severity::Error };
        RawFinding {
            on_key: mismatch.is_key,
            is_late: mismatch.reaction == Reaction::ComplainsIfUsed,
            ..RawFinding::new(severity, code, &mismatch.pointer, message)
        }
    }

    /// True also where that cannot be told.
    pub fn id_exists(&self, rule: &IdRule, id: &str) -> bool {
        let has_id = |(type_name, kind): &(String, Option<Kind>)| match kind {
            Some(Kind::Migration) => self.replacement_of(id).is_some(),
            Some(kind) => self.has_id(*kind, id),
            None => self.vocabulary().has(type_name, id),
        };
        // A native project has no game beneath it to give it tool qualities and the like.
        let is_unjudged = |(type_name, kind): &(String, Option<Kind>)| match kind {
            Some(kind) => *kind != Kind::Migration && self.index.all(*kind).next().is_none(),
            None => self.index.vocabulary.ids(type_name).next().is_none(),
        };
        self.loaded_bases == LoadedBases::NoGame
            || rule.types.iter().any(has_id)
            || rule.needs_no_record(id)
            || self.target == Target::Native && rule.types.iter().any(is_unjudged)
            || self.is_guessed(id)
    }

    pub fn has_id(&self, kind: Kind, id: &str) -> bool {
        self.depend_once(kind as u32, Dependency::Ids(kind));
        let is_fixed = || match kind {
            Kind::Flag => define::light_of_flag(id).is_some(),
            Kind::AmmoType => id == "NULL",
            Kind::BodyPart => self.dialect.accepts_paired_parts && !define::parts_named(id).is_empty(),
            _ => self.target.fixed_ids(&[kind]).contains(&id),
        };
        self.index.get(kind, id).is_some_and(|record| self.can_see(record)) || is_fixed()
    }

    pub fn vocabulary(&self) -> &'a Vocabulary {
        self.depend_once(u64::BITS - 1, Dependency::Vocabulary);
        &self.index.vocabulary
    }

    /// The item that a migration puts in this one's place.
    pub fn replacement_of(&self, item_id: &str) -> Option<&'a str> {
        self.vocabulary().replacement(item_id)
    }

    pub fn checks(&self, check: LateCheck) -> bool {
        self.dialect.checks.contains(&check)
    }

    /// The field that describes the value at a pointer.
    pub fn field_at(&self, pointer: &str) -> Option<(&'a Field, &'a Value)> {
        pointer::steps(pointer).iter().try_fold((&self.schema.root, self.value), |(field, value), step| {
            let inner = value.get(step).or_else(|| value.get(step.parse::<usize>().ok()?))?;
            Some((field.child(value, step)?, inner))
        })
    }

    pub fn walk(&self, mut visit: impl FnMut(&Field, &Value, &str, bool)) {
        self.schema.root.walk(self.value, &mut String::new(), &mut visit);
    }

    fn depend(&self, dependency: Dependency<'_>) {
        self.dependencies.borrow_mut().push(dependency.key());
        if let Dependency::Record(kind, id) = dependency
            && self.is_base_item
        {
            self.consulted_records.borrow_mut().push((kind, id.to_owned()));
        }
    }

    fn depend_once(&self, bit: u32, dependency: Dependency<'_>) {
        let consulted = self.consulted_id_sets.get();
        if consulted & 1 << bit == 0 {
            self.consulted_id_sets.set(consulted | 1 << bit);
            self.depend(dependency);
        }
    }

    /// The game does not have Proofhouse's built-in records.
    fn can_see(&self, record: &Resolved) -> bool {
        !record.is_built_in || self.target == Target::Native
    }

    pub fn get(&self, kind: Kind, id: &str) -> Option<&'a Arc<Resolved>> {
        self.depend(Dependency::Record(kind, id));
        self.index.get(kind, id).filter(|record| self.can_see(record))
    }

    /// A record whose values can be relied on.
    pub fn get_complete(&self, kind: Kind, id: &str) -> Option<&'a Resolved> {
        self.get(kind, id).filter(|record| record.is_complete).map(|record| &**record)
    }

    /// The records of a kind that has few, in no order.
    pub fn all(&self, kind: Kind) -> Vec<&'a Resolved> {
        self.depend(Dependency::Ids(kind));
        self.index.all(kind).filter_map(|(_, record)| self.get_complete(kind, record.id())).collect()
    }

    /// Which of some records loads first.
    pub fn place_in_load(&self, kind: Kind, id: &str) -> Option<RecordKey> {
        self.depend(Dependency::Record(kind, id));
        self.depend(Dependency::LoadOrder(kind));
        self.index.keyed(kind, id).map(|(key, _)| *key)
    }

    pub fn related_ids(&self, relation: Relation) -> impl Iterator<Item = &'a str> + use<'a> {
        self.depend(Dependency::RelatedIds(relation));
        self.index.related_ids(relation)
    }

    pub fn related(&self, relation: Relation, id: &str) -> &'a [Arc<Resolved>] {
        self.depend(Dependency::Related(relation, id));
        self.index.related(relation, id)
    }

    /// Whether an id that no record has may still be right.
    pub fn may_exist(&self, id: &str) -> bool {
        self.is_guessed(id) || !self.knows_all_ids
    }

    /// Whether text that does not parse seems to define the id.
    pub fn is_guessed(&self, id: &str) -> bool {
        self.depend(Dependency::Guessed(id));
        self.index.is_guessed(id)
    }

    /// Whether any record's text does not parse, so that what it defines cannot be known.
    pub fn has_broken_text(&self) -> bool {
        self.depend(Dependency::BrokenText);
        self.index.has_broken_text()
    }

    pub fn is_template(&self, kind: Kind, id: &str) -> bool {
        self.depend(Dependency::Ids(kind));
        self.index.parent(kind, id).is_some_and(|record| record.record.is_template)
    }

    pub fn closest(&self, kind: Kind, wrong: &str, with_templates: bool) -> Option<&'a str> {
        self.depend(Dependency::Ids(kind));
        self.index.closest(kind, wrong, with_templates)
    }

    /// The record's definition as a gun, unless it is only a template.
    pub fn gun(&self) -> Option<&'a Gun> {
        let is_gun = self.record.has_role(crate::Role::Gun) && !self.record.record.is_template;
        if is_gun { self.record.item().gun.as_ref() } else { None }
    }

    /// Where to report a fault that follows from these fields: at the first that this record sets.
    /// None if it takes them all from a record that has the finding itself.
    pub fn blame(&self, keys: &[&str]) -> Option<String> {
        let mut origins = keys.iter().filter_map(|key| self.record.origin_of_any(key).map(|origin| (key, origin)));
        match origins.find(|(_, origin)| origin.from.serial == self.record.serial) {
            Some((key, origin)) => Some(origin.pointer(key)),
            None if self.record.parent.as_ref().is_some_and(|parent| !parent.record.is_template) => None,
            None => Some(self.record.record.id_pointer().into()),
        }
    }

    /// Whether an error has been found at one of these keys, or at a misspelling of one.
    pub fn is_spoilt(&self, keys: &[&str]) -> bool {
        let spoils = |finding: &RawFinding| {
            let meant = match finding.fix.as_ref().map(|fix| &fix.repair) {
                Some(Repair::RenameKey(key)) => key.as_str(),
                _ => "",
            };
            keys.contains(&meant) || keys.contains(&top_key(&finding.pointer).as_str())
        };
        self.raw_findings.borrow().iter().any(|finding| finding.severity == Severity::Error && spoils(finding))
    }

    /// An error that the game finds after loading, which follows from these keys. `inner` leads on from the first key.
    /// Nothing is said if it would echo an earlier error, or a parent's.
    pub fn complain(&self, code: &'static str, keys: &[&str], inner: &str, message: impl Into<String>, help: &str) {
        let Some(mut place) = self.blame(keys) else { return };
        if self.is_spoilt(keys) {
            return;
        }
        if keys.first().is_some_and(|key| place == pointer::join("", key)) {
            place.push_str(inner);
        }
        let finding = RawFinding::error(code, place, message).late();
        self.say(if help.is_empty() { finding } else { finding.help(help) });
    }
}

/// The field that a pointer lies in. Under a modifier, that is the second key.
pub(crate) fn top_key(place: &str) -> String {
    let mut steps = pointer::steps(place).into_iter();
    let first = steps.next().unwrap_or_default();
    if MODIFIER_KEYS.contains(&first.as_str()) { steps.next().unwrap_or(first) } else { first }
}

/// The last key of a pointer, which a message calls the value by.
pub(super) fn last_key(place: &str) -> String {
    pointer::steps(place).into_iter().rfind(|step| step.parse::<usize>().is_err()).unwrap_or_default()
}
