//! What each release's loader reads, from the tables in `schema/loader/`.
//!
//! The schemas beside that folder say what a field means to the forms and the rules. These tables say only what the
//! game does with it: which keys it reads, in which shapes, and which mistakes it passes in silence.

mod compare;
mod describe;
mod export;
mod modifiers;
mod rule;
mod tables;

use std::sync::LazyLock;

pub(crate) use compare::{Comparison, Mismatch, Problem, Reaction};
pub(crate) use describe::expected;
pub(crate) use export::{Exporter, closed_object};
use foldhash::{HashMap, HashSet};
pub(crate) use modifiers::{MODIFIER_KEYS, ModifierSupport};
pub(crate) use rule::{Bounds, IdRule, Members, Rule, Shape};

use crate::kind::SUBTYPES;
use crate::{Kind, Record, Target};

#[derive(Debug)]
pub(crate) struct Loader {
    pub target: Target,
    /// By name. A kind of record goes by its `type`, and an item's subtype by its own name.
    rules: HashMap<String, Rule>,
    record_types: HashSet<String>,
}

impl Loader {
    /// The native target reads what 0.I does, and more.
    pub fn of(target: Target) -> &'static Self {
        static CDDA_0F: LazyLock<Loader> = LazyLock::new(|| tables::read(Target::Cdda0F));
        static CDDA_0H: LazyLock<Loader> = LazyLock::new(|| tables::read(Target::Cdda0H));
        static CDDA_0I: LazyLock<Loader> = LazyLock::new(|| tables::read(Target::Cdda0I));
        match target {
            Target::Cdda0F => &CDDA_0F,
            Target::Cdda0H => &CDDA_0H,
            Target::Cdda0I | Target::Native => &CDDA_0I,
        }
    }

    pub fn knows_type(&self, type_name: &str) -> bool {
        self.record_types.contains(type_name)
    }

    /// The item subtypes, or before 0.I the item types, that bring keys of their own.
    pub fn subtypes(&self) -> impl Iterator<Item = &'static str> {
        SUBTYPES.into_iter().filter(|subtype| self.rules.contains_key(*subtype))
    }

    pub fn record_types(&self) -> impl Iterator<Item = &str> {
        self.record_types.iter().map(String::as_str)
    }

    pub fn rule(&self, name: &str) -> Option<&Rule> {
        self.rules.get(name)
    }

    /// The keys that it reads on records of one kind or subtype.
    pub fn members(&self, name: &str) -> Option<&Members> {
        match &self.rule(name)?.shape {
            Shape::Object(members) => Some(members),
            _ => None,
        }
    }

    pub fn keys_of(&self, kind: Kind, subtypes: &[&str]) -> RecordKeys<'_> {
        let names =
            std::iter::once(kind.type_name()).chain(subtypes.iter().copied().filter(|name| SUBTYPES.contains(name)));
        RecordKeys(names.filter_map(|name| self.members(name)).collect())
    }

    pub fn keys_of_record(&self, record: &Record) -> RecordKeys<'_> {
        record.kind.map_or(RecordKeys(Vec::new()), |kind| self.keys_of(kind, &record.subtypes()))
    }
}

/// The keys that a loader reads on one record: those of its kind, and of each of its subtypes.
#[derive(Debug)]
pub(crate) struct RecordKeys<'a>(Vec<&'a Members>);

impl<'a> RecordKeys<'a> {
    /// Two subtypes may each read the same key.
    pub fn rules(&self, key: &str) -> impl Iterator<Item = &'a Rule> {
        self.0.iter().filter_map(move |members| members.rules.get(key)).filter(|rule| !rule.modifiers.is_only_modified)
    }

    pub fn reads(&self, key: &str) -> bool {
        self.rules(key).next().is_some()
    }

    /// The rule of a key inside `relative`, `proportional`, `extend` or `delete`.
    pub fn modified_rule(&self, key: &str) -> Option<&'a Rule> {
        self.0.iter().find_map(|members| members.rules.get(key))
    }

    pub fn names(&self) -> impl Iterator<Item = &'a str> {
        self.0.iter().flat_map(|members| members.rules.keys()).map(String::as_str).filter(|key| self.reads(key))
    }

    pub fn needed(&self) -> impl Iterator<Item = &'a str> {
        self.0.iter().flat_map(|members| &members.needed).map(String::as_str)
    }
}
