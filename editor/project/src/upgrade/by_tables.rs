//! The changes that the loader's tables can find wherever they are: bare numbers, and ids that have been migrated.

use serde_json::Value;

use super::draft::{Draft, replace_member};
use crate::loader::{Comparison, Loader, Mismatch, Problem, Reaction, Rule, Shape};
use crate::references::id_places;
use crate::{Kind, Measure, Project, Record, Target, layout};

/// More migrations in a row than this can only be a loop.
const MOST_MIGRATIONS: usize = 8;

/// The record as it now stands, whose type and subtypes decide which keys are read.
fn present_record(draft: &Draft<'_>) -> Record {
    Record::skimmed(draft.type_name().into(), None, false).unabridged(draft.value.clone())
}

fn measure_of(loader: &Loader, rule: &Rule) -> Option<Measure> {
    match &rule.shape {
        Shape::Quantity { measure, .. } => Some(*measure),
        Shape::Named(name) => measure_of(loader, loader.rule(name)?),
        Shape::Either(rules) => rules.iter().find_map(|rule| measure_of(loader, rule)),
        _ => None,
    }
}

/// What a release has against the record as it now stands.
fn mismatches(draft: &Draft<'_>, loader: &'static Loader) -> Vec<Mismatch> {
    let record = present_record(draft);
    let mut comparison = Comparison::new(loader, &|_, _| true);
    comparison.compare_record(&loader.keys_of_record(&record), record.value());
    comparison.mismatches
}

/// Earlier releases passed over what followed a pair.
pub(super) fn extra_entries(draft: &mut Draft<'_>, release: Target) {
    for mismatch in mismatches(draft, Loader::of(release)) {
        if let (Problem::TooManyEntries(most), Reaction::Complains) = (mismatch.problem, mismatch.reaction)
            && let Some(Value::Array(entries)) = draft.value.pointer_mut(&mismatch.pointer)
        {
            let unread = layout::inline(&entries.split_off(most).into());
            let place = &mismatch.pointer;
            draft.ask(place, format!("The game never read the end of `{place}`, and now refuses it. It was {unread}."));
        }
    }
}

pub(super) fn bare_quantities(draft: &mut Draft<'_>, release: Target) {
    let loader = Loader::of(release);
    for mismatch in mismatches(draft, loader).iter().filter(|mismatch| mismatch.problem == Problem::WrongType) {
        if let Some(measure) = mismatch.rule.and_then(|rule| measure_of(loader, rule))
            && let Some(whole) = mismatch.value.as_f64().map(|number| number as i64)
            && let Some(amount) = measure.read(&whole.into(), Target::Cdda0H)
            && let Some(value) = draft.value.pointer_mut(&mismatch.pointer)
        {
            *value = measure.format(amount).into();
        }
    }
}

/// The item that now stands for an id which no item has.
fn replacement<'a>(project: &'a Project, id: &'a str) -> Option<&'a str> {
    let vocabulary = &project.analysis.index.vocabulary;
    let mut ids = std::iter::successors(Some(id), |id| vocabulary.replacement(id)).take(MOST_MIGRATIONS);
    ids.find(|id| project.find(Kind::Item, id).is_some()).filter(|found| *found != id)
}

/// A patch of an item that is gone has none, since it must not come to change the item that took its place.
pub(super) fn migrated_parent<'a>(project: &'a Project, record: &'a Record) -> Option<&'a str> {
    let is_patch = record.parent_id() == record.id.as_deref();
    replacement(project, record.parent_id().filter(|_| record.kind == Some(Kind::Item) && !is_patch)?)
}

pub(super) fn migrate(draft: &mut Draft<'_>, project: &Project) {
    if let Some((parent_id, new_id)) = draft.record.parent_id().zip(migrated_parent(project, draft.record)) {
        draft.value["copy-from"] = new_id.into();
        let question = format!("It copied from `{parent_id}`, which the game has replaced by `{new_id}`.");
        draft.ask("copy-from", format!("{question} See that it inherits what it should."));
    }
    let record = present_record(draft);
    // Inner places come first, since renaming a key moves what is inside it.
    for place in id_places(project.target(), &record, record.value()).into_iter().rev() {
        let Some(new_id) = replacement(project, &place.id).filter(|_| place.names(Kind::Item)) else { continue };
        let holder = place.pointer.rsplit_once('/').map_or("", |(holder, _)| holder);
        match draft.value.pointer_mut(if place.is_key { holder } else { &place.pointer }) {
            Some(Value::Object(members)) if !members.contains_key(new_id) => {
                let value = members.get(&place.id).cloned().unwrap_or_default();
                replace_member(members, &place.id, new_id, value);
            }
            Some(Value::String(id)) => *id = new_id.into(),
            _ => {}
        }
    }
}
