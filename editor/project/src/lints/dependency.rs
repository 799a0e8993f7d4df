//! What a check looked at, so that it is redone when that changes.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;

use crate::Kind;
use crate::resolve::{Index, Relation};

/// Something that a record's findings rest on. They stand for as long as its stamp does.
#[derive(Clone, Debug)]
pub(crate) enum Dependency {
    Record(Kind, String),
    Related(Relation, String),
    RelatedIds(Relation),
    Ids(Kind),
    Guessed(String),
    Vocabulary,
    BrokenText,
}

impl Dependency {
    pub fn stamp(&self, index: &Index) -> u64 {
        match self {
            Self::Record(kind, id) => index.get(*kind, id).map_or(0, |record| record.serial),
            Self::Related(relation, id) => {
                let serials = index.related(*relation, id).iter().map(|record| record.serial);
                serials.fold(0, |stamp, serial| stamp.wrapping_mul(0x0100_0000_01b3).wrapping_add(serial))
            }
            Self::RelatedIds(relation) => {
                let hashes = index.related_ids(*relation).map(|id| FixedState::default().hash_one(id));
                hashes.fold(0, u64::wrapping_add)
            }
            Self::Ids(kind) => index.stamp(*kind),
            Self::Guessed(id) => index.is_guessed(id).into(),
            Self::Vocabulary => index.vocabulary.stamp,
            Self::BrokenText => index.has_broken_text().into(),
        }
    }
}
