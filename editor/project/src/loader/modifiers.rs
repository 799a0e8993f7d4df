//! What `relative`, `proportional`, `extend` and `delete` do to one key.

use super::Loader;
use crate::{Kind, Record, Target};

pub(crate) const MODIFIER_KEYS: [&str; 4] = ["relative", "proportional", "extend", "delete"];

/// With none of these set, the release ignores every modifier on the key.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ModifierSupport {
    /// `relative` and `proportional` apply.
    pub scales: bool,
    /// `extend` and `delete` apply.
    pub extends: bool,
    /// The release complains of `relative` and `proportional`.
    pub is_fixed: bool,
    /// The release refuses a modifier beside a plain value.
    pub must_stand_alone: bool,
    /// A factor may be 1, zero or less.
    pub takes_any_factor: bool,
    /// The key is read under a modifier, and not at the top of a record.
    pub is_only_modified: bool,
}

impl ModifierSupport {
    pub(super) fn from_words(words: &str) -> Self {
        let has = |word: &str| words.split(' ').any(|given| given == word);
        Self {
            scales: has("scales"),
            extends: has("extends"),
            is_fixed: has("fixed"),
            must_stand_alone: has("alone"),
            takes_any_factor: has("any_factor"),
            is_only_modified: has("only"),
        }
    }

    /// For a key of a record in a file of this target.
    pub fn of(record: &Record, target: Target, key: &str) -> Self {
        if target == Target::Native || record.kind.is_some_and(Kind::is_ours) {
            // A list of faults adds to the parent's, as in 0.I, so there is nothing to extend.
            return Self { scales: true, extends: key != "faults", ..Self::default() };
        }
        Loader::of(target).keys_of_record(record).modified_rule(key).map(|rule| rule.modifiers).unwrap_or_default()
    }
}
