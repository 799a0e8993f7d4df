//! What a loader accepts as one value.

use foldhash::HashMap;
use serde_json::Value;

use super::ModifierSupport;
use crate::{Kind, Measure};

#[derive(Debug)]
pub(crate) struct Rule {
    pub shape: Shape,
    /// The mistakes that the release passes in silence, as the tables name them.
    pub silent: Vec<String>,
    /// Of a key at the top of a record.
    pub modifiers: ModifierSupport,
    /// Whether the checks that follow loading leave out everything inside this value.
    pub is_unchecked: bool,
    /// Whether `extend` and `delete` pass over a value that is neither a list nor a text.
    pub is_lax: bool,
    /// The shapes under `relative`, `proportional` and `delete`, where they are not the usual ones.
    pub relative: Option<Box<Rule>>,
    pub proportional: Option<Box<Rule>>,
    pub delete: Option<Box<Rule>>,
    /// Keys beside which the release does not take this one.
    pub not_with: Vec<String>,
    /// A key without which the release does not take this one.
    pub only_with: Option<String>,
    /// Among several shapes, what marks a value as having this one.
    pub marker: Option<ShapeMarker>,
}

#[derive(Debug)]
pub(crate) enum Shape {
    Any,
    AnyObject,
    Boolean,
    String,
    Number {
        is_whole: bool,
        takes_decimals: bool,
        bounds: Bounds,
    },
    Quantity {
        measure: Measure,
        takes_bare_number: bool,
        bounds: Bounds,
    },
    Id(IdRule),
    Choice {
        words: Vec<String>,
        is_late: bool,
    },
    List {
        entry: Box<Rule>,
        takes_one: bool,
        least_entries: usize,
        needs_one_shape: bool,
    },
    Tuple {
        parts: Vec<Rule>,
        least_entries: usize,
    },
    Object(Members),
    Map {
        key: Box<Rule>,
        value: Box<Rule>,
        least_entries: usize,
    },
    Either(Vec<Rule>),
    /// Another rule of the same loader.
    Named(String),
}

#[derive(Debug)]
pub(crate) struct Members {
    pub rules: HashMap<String, Rule>,
    pub needed: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Bounds {
    pub least: Option<f64>,
    pub most: Option<f64>,
    pub excludes_zero: bool,
    /// Whether they are checked only after loading, when templates are gone.
    pub are_late: bool,
}

impl Bounds {
    pub fn contain(self, number: f64) -> bool {
        self.least.is_none_or(|least| number >= least)
            && self.most.is_none_or(|most| number <= most)
            && !(self.excludes_zero && number == 0.0)
    }
}

#[derive(Debug)]
pub(crate) struct IdRule {
    /// The record types whose ids are valid, with the kind of each that Proofhouse knows.
    pub types: Vec<(String, Option<Kind>)>,
    /// Ids that are valid with no record. One that ends in `*` stands for all that begin like it.
    pub placeholders: Vec<String>,
    /// Whether the id is looked up as the record loads, so that it counts in a template too.
    pub is_checked_at_once: bool,
}

impl IdRule {
    pub fn needs_no_record(&self, id: &str) -> bool {
        let stands_for_id = |placeholder: &String| match placeholder.strip_suffix('*') {
            Some(beginning) => id.starts_with(beginning),
            None => placeholder == id,
        };
        self.placeholders.iter().any(stands_for_id)
    }
}

#[derive(Debug)]
pub(crate) enum ShapeMarker {
    HasKey(String),
    HasType(String),
    HoldsWord(String),
}

impl ShapeMarker {
    pub fn is_on(&self, value: &Value) -> bool {
        match self {
            Self::HasKey(key) => value.get(key).is_some(),
            Self::HasType(name) => value["type"] == **name,
            Self::HoldsWord(word) => value.as_array().is_some_and(|parts| parts.iter().any(|part| part == word)),
        }
    }
}

impl Rule {
    pub fn passes(&self, mistake: &str) -> bool {
        self.silent.iter().any(|passed| passed == mistake)
    }
}
