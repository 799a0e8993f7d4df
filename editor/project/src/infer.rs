//! Works out the target when nothing names one.

use crate::loader::{Comparison, Loader, Reaction};
use crate::{Document, Kind, Record, Target};

/// More records would take longer, and tell no more.
const MOST_RECORDS_WEIGHED: usize = 2000;

fn records(documents: &[Document]) -> impl Iterator<Item = &Record> {
    let for_the_game = documents.iter().filter(|document| !document.name.ends_with(".proofhouse"));
    for_the_game.flat_map(|document| &document.entries).map(|entry| &*entry.record)
}

/// Whether most items are typed `ITEM`. None if there are no items.
pub(crate) fn has_new_items(documents: &[Document]) -> Option<bool> {
    let items: Vec<_> =
        records(documents).filter(|record| record.kind == Some(Kind::Item)).take(MOST_RECORDS_WEIGHED).collect();
    let new = items.iter().filter(|item| item.type_name == "ITEM").count();
    (!items.is_empty()).then_some(2 * new >= items.len())
}

/// The release that a game's data folder is from.
pub(crate) fn release_of_game(documents: &[Document]) -> Target {
    if has_new_items(documents) == Some(true) {
        Target::Cdda0I
    } else if records(documents).any(|record| record.kind == Some(Kind::DamageType)) {
        // Before 0.H the damage types were built into the program.
        Target::Cdda0H
    } else {
        Target::Cdda0F
    }
}

/// The release that has least to say against a mod. Of two that are level, the later.
pub(crate) fn guess_release(documents: &[Document]) -> Target {
    let releases = match has_new_items(documents) {
        Some(true) => return Target::Cdda0I,
        Some(false) => &[Target::Cdda0H, Target::Cdda0F][..],
        None => &[Target::Cdda0I, Target::Cdda0H, Target::Cdda0F],
    };
    let complaints = |target: &Target| {
        let weighed = records(documents).take(MOST_RECORDS_WEIGHED);
        weighed.map(|record| count_complaints(Loader::of(*target), record)).sum::<usize>()
    };
    releases.iter().copied().min_by_key(complaints).unwrap_or(Target::Cdda0I)
}

fn count_complaints(loader: &'static Loader, record: &Record) -> usize {
    if !loader.knows_type(&record.type_name) {
        return 1;
    }
    if !record.kind.is_some_and(Kind::is_checked) {
        return 0;
    }
    let mut comparison = Comparison::new(loader, &|_, _| true);
    let keys = loader.keys_of_record(record);
    comparison.compare_record(&keys, record.value());
    let complaints = comparison.mismatches.iter().filter(|mismatch| mismatch.reaction != Reaction::SaysNothing);
    let is_whole = record.parent_id().is_none() && !record.is_abridged();
    complaints.count() + keys.needed().filter(|key| is_whole && record.value().get(key).is_none()).count()
}
