//! The schemas in `schema/`, as fields for forms and as validators.
//!
//! A schema passes through three steps. `select` picks a target's fields and inlines references,
//! `modifiers` adds `relative` and its kin, and `plain` turns annotations into keywords that any
//! validator understands.

mod export;
mod extra;
mod field;
mod game_export;
mod modifiers;
pub(crate) mod need;
mod plain;
mod project_ids;
mod select;

use std::sync::{Arc, LazyLock, OnceLock, PoisonError, RwLock};

pub use export::export;
pub(crate) use extra::{Extra, ExtraFiles};
pub use field::{Field, Reference, Shape};
use foldhash::HashMap;
use jsonschema::Validator;
pub(crate) use project_ids::comment_on_reference;
use serde_json::Value;

use crate::{Kind, Record, Role, Target};

/// The fields of one kind of record, in one set of roles, for one target.
#[derive(Debug)]
pub struct Schema {
    pub root: Field,
    pub(crate) has_project_fields: bool,
    target: Target,
    kind: Kind,
    subtypes: Vec<String>,
    extra: Option<Extra>,
    /// By key, the place of each field.
    places: HashMap<String, usize>,
    validator: OnceLock<Validator>,
}

type Cache = RwLock<HashMap<(Target, Kind, String, Option<u64>), Arc<Schema>>>;

impl Schema {
    pub fn of(target: Target, kind: Kind, subtypes: &[&str]) -> Arc<Self> {
        Self::extended(target, kind, subtypes, None)
    }

    pub(crate) fn extended(target: Target, kind: Kind, subtypes: &[&str], extra: Option<&Extra>) -> Arc<Self> {
        static CACHE: LazyLock<Cache> = LazyLock::new(Cache::default);
        // Subtypes that bring no fields would only multiply the schemas.
        let subtypes: Vec<_> = subtypes.iter().copied().filter(|name| Role::of_subtype(name).is_some()).collect();
        let key = (target, kind, subtypes.join(" "), extra.map(|extra| extra.fingerprint));
        if let Some(schema) = CACHE.read().unwrap_or_else(PoisonError::into_inner).get(&key) {
            return Arc::clone(schema);
        }
        let subtypes: Vec<_> = subtypes.into_iter().map(str::to_owned).collect();
        let root = Field::new("", &annotated(target, kind, &subtypes, extra));
        let places = root.members().iter().enumerate().map(|(place, field)| (field.key.clone(), place)).collect();
        let has_project_fields = root.members().iter().any(|field| field.is_extra);
        let schema = Self {
            root,
            has_project_fields,
            target,
            kind,
            subtypes,
            extra: extra.cloned(),
            places,
            validator: OnceLock::new(),
        };
        Arc::clone(CACHE.write().unwrap_or_else(PoisonError::into_inner).entry(key).or_insert(Arc::new(schema)))
    }

    /// The schema that a record is written against.
    pub(crate) fn of_record(record: &Record, target: Target, extra: Option<&Extra>) -> Option<Arc<Self>> {
        let kind = record.kind.filter(|kind| kind.is_modelled())?;
        Some(Self::extended(if kind.is_ours() { Target::Native } else { target }, kind, &record.subtypes(), extra))
    }

    /// For a kind of record that the schemas do not judge.
    pub(crate) fn empty() -> &'static Self {
        static EMPTY: LazyLock<Arc<Schema>> = LazyLock::new(|| Schema::of(Target::Native, Kind::Monster, &[]));
        &EMPTY
    }

    pub(crate) fn of_role(target: Target, role: Role) -> Arc<Self> {
        Self::of(target, Kind::Item, &[role.subtype()])
    }

    pub fn fields(&self) -> &[Field] {
        self.root.members()
    }

    pub fn field(&self, key: &str) -> Option<&Field> {
        self.places.get(key).map(|place| &self.fields()[*place])
    }

    /// Where a section stands in the form. Those with the same rank keep the schema's order.
    pub fn section_rank(section: &str) -> usize {
        let order = select::section_order();
        let rank = |name: &str| order.iter().position(|known| known == name);
        rank(section).or_else(|| rank("Field")).unwrap_or_default()
    }

    pub(crate) fn plain(&self) -> Value {
        plain::lower(
            &annotated(self.target, self.kind, &self.subtypes, self.extra.as_ref()),
            self.target,
            self.target.dialect().accepts_decimals_as_integers && !self.kind.is_ours(),
        )
    }

    pub(crate) fn validator(&self) -> &Validator {
        self.validator.get_or_init(|| {
            jsonschema::draft202012::new(&self.plain())
                .expect("tests compile the built-in fields, and opening any others")
        })
    }
}

/// It is large, and of no more use once the fields are built, unless a validator is wanted. So it is not kept.
fn annotated(target: Target, kind: Kind, subtypes: &[String], extra: Option<&Extra>) -> Value {
    let subtypes: Vec<_> = subtypes.iter().map(String::as_str).collect();
    let mut annotated = select::record(target, kind, &subtypes);
    if let Some(extra) = extra {
        extra.add_to(&mut annotated, kind, &subtypes);
    }
    modifiers::add(&mut annotated);
    annotated
}
