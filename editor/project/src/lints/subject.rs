//! One record under check, and what the checks looked at besides it.

use std::cell::{OnceCell, RefCell};
use std::sync::Arc;

use jsonschema::ValidationError;
use proofhouse_rules::Gun;
use serde_json::Value;

use super::{Check, Lint};
use crate::finding::Remark;
use crate::resolve::{Index, Relation};
use crate::target::Dialect;
use crate::{Field, Kind, Resolved, Schema, Severity, Target, pointer};

/// Something that a record's findings rest on. They stand for as long as its stamp does.
#[derive(Clone, Debug)]
pub(crate) enum Dependency {
    Record(Kind, String),
    Related(Relation, String),
    Ids(Kind),
    Guessed(String),
}

impl Dependency {
    pub fn stamp(&self, index: &Index) -> u64 {
        match self {
            Self::Record(kind, id) => index.get(*kind, id).map_or(0, |record| record.serial),
            Self::Related(relation, id) => {
                let serials = index.related(*relation, id).iter().map(|record| record.serial);
                serials.fold(0, |stamp, serial| stamp.wrapping_mul(0x0100_0000_01b3).wrapping_add(serial))
            }
            Self::Ids(kind) => index.stamp(*kind),
            Self::Guessed(id) => index.is_guessed(id).into(),
        }
    }
}

pub(crate) struct Subject<'a> {
    pub record: &'a Resolved,
    pub schema: &'a Schema,
    /// The record as written.
    pub value: &'a Value,
    pub text: &'a str,
    pub target: Target,
    pub dialect: &'static Dialect,
    /// False if a base is missing, so that no id can be called unknown.
    pub knows_all_ids: bool,
    index: &'a Index,
    violations: OnceCell<Vec<ValidationError<'a>>>,
    dependencies: RefCell<Vec<(Dependency, u64)>>,
    remarks: RefCell<Vec<Remark>>,
}

impl<'a> Subject<'a> {
    pub fn new(record: &'a Resolved, text: &'a str, index: &'a Index, knows_all_ids: bool) -> Option<Self> {
        let target = if record.kind.is_ours() { Target::Native } else { record.target };
        Some(Self {
            record,
            schema: record.schema.as_deref()?,
            value: &record.record.value,
            text,
            target,
            dialect: target.dialect(),
            knows_all_ids,
            index,
            violations: OnceCell::new(),
            dependencies: RefCell::default(),
            remarks: RefCell::default(),
        })
    }

    pub fn check(mut self) -> (Vec<Remark>, Vec<(Dependency, u64)>) {
        for lint in Lint::ALL {
            match lint.check {
                Check::Record(check) => check(&mut self),
                Check::Behaviour(check) if self.is_sound() => check(&mut self),
                _ => {}
            }
        }
        (self.remarks.into_inner(), self.dependencies.into_inner())
    }

    fn is_sound(&self) -> bool {
        self.record.is_complete && self.remarks.borrow().iter().all(|remark| remark.severity < Severity::Error)
    }

    pub fn say(&self, remark: Remark) {
        self.remarks.borrow_mut().push(remark);
    }

    pub fn has_said(&self, code: &str) -> bool {
        self.remarks.borrow().iter().any(|remark| remark.code == code)
    }

    /// What the plain schema has against the record as written.
    pub fn violations(&self) -> &[ValidationError<'a>] {
        self.violations.get_or_init(|| self.schema.validator().iter_errors(self.value).collect())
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

    fn depend(&self, dependency: Dependency) {
        let stamp = dependency.stamp(self.index);
        self.dependencies.borrow_mut().push((dependency, stamp));
    }

    /// The game does not have Proofhouse's built-in records.
    pub fn get(&self, kind: Kind, id: &str) -> Option<&'a Arc<Resolved>> {
        self.depend(Dependency::Record(kind, id.into()));
        self.index.get(kind, id).filter(|record| !record.is_built_in || self.target == Target::Native)
    }

    pub fn related(&self, relation: Relation, id: &str) -> &'a [Arc<Resolved>] {
        self.depend(Dependency::Related(relation, id.into()));
        self.index.related(relation, id)
    }

    /// Whether an id that no record has may still be right.
    pub fn may_exist(&self, id: &str) -> bool {
        self.depend(Dependency::Guessed(id.into()));
        !self.knows_all_ids || self.index.is_guessed(id)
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
        is_gun.then(|| self.record.item().gun.as_ref())?
    }

    /// Where to report a fault that follows from these fields: at the first that this record sets.
    /// None if it takes them all from a record that has the finding itself.
    pub fn blame(&self, keys: &[&str]) -> Option<String> {
        let own = keys.iter().filter_map(|key| self.record.origin(key).map(|origin| (key, origin)));
        match own.into_iter().find(|(_, origin)| origin.from.serial == self.record.serial) {
            Some((key, origin)) => Some(origin.pointer(key)),
            None if self.record.parent.as_ref().is_some_and(|parent| !parent.record.is_template) => None,
            None => Some(self.record.record.id_pointer().into()),
        }
    }
}
