//! Three-way merging of a file, field by field. The result is their text with my changes spliced in.

use std::collections::{HashMap, VecDeque};
use std::hash::Hash;

use serde_json::{Map, Value};

use crate::text::{Splice, Splicer};
use crate::{Document, layout, pointer};

/// One place that was changed both here and on disk, in different ways.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conflict {
    pub file: String,
    /// The record's id or type; none if the file cannot be merged by parts.
    pub record: Option<String>,
    /// Empty for a whole record.
    pub pointer: String,
    pub mine: String,
    pub theirs: String,
    /// The designer's choice, once the conflict is handed back.
    pub keeps_mine: bool,
}

/// `decided` are conflicts that an earlier attempt returned. Any other conflict fails the merge.
pub(super) fn merge([base, mine, theirs]: [&Document; 3], decided: &[Conflict]) -> Result<String, Vec<Conflict>> {
    if [base, theirs].iter().any(|other| other.text() == mine.text()) {
        return Ok(theirs.text().to_owned());
    }
    let mut merger = Merger { base, mine, theirs, decided, merged: theirs.clone(), open: Vec::new() };
    let text = match merger.by_records() {
        Some(()) => merger.merged.text().to_owned(),
        None => {
            merger.open.clear();
            let described = |side: &Document| match side.is_valid() {
                true => format!("{} lines", side.text().lines().count()),
                false => format!("{} lines, not valid JSON", side.text().lines().count()),
            };
            let keeps_mine = merger.keeps_mine(None, "", described(mine), described(theirs));
            if keeps_mine { mine } else { theirs }.text().to_owned()
        }
    };
    if merger.open.is_empty() { Ok(text) } else { Err(merger.open) }
}

struct Merger<'a> {
    base: &'a Document,
    mine: &'a Document,
    theirs: &'a Document,
    decided: &'a [Conflict],
    merged: Document,
    open: Vec<Conflict>,
}

impl Merger<'_> {
    /// None if my changes are not all changes of records' values.
    fn by_records(&mut self) -> Option<()> {
        let (base, mine, theirs) = (self.base, self.mine, self.theirs);
        let (in_mine, in_theirs) = (pair(base, mine), pair(base, theirs));
        let is_plain = [base, mine, theirs].iter().all(|side| side.is_valid()) && base.comments() == mine.comments();
        (is_plain && in_mine.iter().flatten().is_sorted()).then_some(())?;

        let (mut places, mut removed, mut added) = (vec![None; mine.entries.len()], Vec::new(), Vec::new());
        for (old, pairing) in in_mine.iter().copied().zip(in_theirs.iter().copied()).enumerate() {
            let is_edited = |side, entry| value(side, entry) != value(base, old);
            match pairing {
                (Some(own), Some(other)) => {
                    places[own] = Some(other);
                    match () {
                        () if text(mine, own) == text(base, old) => {}
                        () if text(theirs, other) == text(base, old) => {
                            let span = self.merged.entries[other].span.clone();
                            self.merged.splice(&Splice { span, text: text(mine, own).to_owned() });
                        }
                        () => self.by_fields(other, "", [Some(&value(base, old)), Some(&value(mine, own))])?,
                    }
                }
                (Some(own), None) if is_edited(mine, own) => added
                    .extend(self.keeps_mine(label(mine, own), "", "edited".into(), "deleted".into()).then_some(own)),
                (None, Some(other)) => removed.extend(
                    (!is_edited(theirs, other)
                        || self.keeps_mine(label(base, old), "", "deleted".into(), "edited".into()))
                    .then_some(other),
                ),
                (_, None) => {}
            }
        }
        for own in (0..mine.entries.len()).filter(|own| !in_mine.contains(&Some(*own))) {
            let is_twin = |other: &usize| {
                (name(mine, own).is_some() && name(mine, own) == name(theirs, *other)
                    || text(mine, own) == text(theirs, *other))
                    && !in_theirs.contains(&Some(*other))
            };
            match (0..theirs.entries.len()).find(is_twin) {
                Some(other) => self.by_fields(other, "", [Some(&Map::new().into()), Some(&value(mine, own))])?,
                None => added.push(own),
            }
        }

        // Working from the end keeps the places that are still to come as they were.
        let last = theirs.entries.len().saturating_sub(1);
        let after = |own: usize| places[..own].iter().rev().find_map(|place| *place).unwrap_or(last);
        let mut changes: Vec<_> = added.into_iter().map(|own| (after(own), Some(own))).collect();
        changes.extend(removed.into_iter().map(|other| (other, None)));
        changes.sort_unstable();
        changes.into_iter().rev().try_for_each(|(place, own)| match own {
            Some(own) => self.change(|splicer| splicer.insert_record(Some(place), text(mine, own))),
            None => self.change(|splicer| Some(splicer.remove_record(place))),
        })
    }

    /// Lists are merged whole, since one cannot tell a changed element from a moved one.
    fn by_fields(&mut self, entry: usize, place: &str, [old, own]: [Option<&Value>; 2]) -> Option<()> {
        let record = value(self.theirs, entry);
        let other = record.pointer(place);
        if own == old || own == other {
            return Some(());
        }
        if let (Some(Value::Object(members)), Some(Value::Object(_)), None | Some(Value::Object(_))) = (own, other, old)
        {
            let gone = old.and_then(Value::as_object).into_iter().flat_map(Map::keys);
            let mut keys = members.keys().chain(gone.filter(|key| !members.contains_key(*key)));
            return keys.try_for_each(|key| {
                self.by_fields(entry, &pointer::join(place, key), [old.and_then(|old| old.get(key)), members.get(key)])
            });
        }
        let shown = |value: Option<&Value>| value.map_or("absent".into(), layout::inline);
        if other != old && !self.keeps_mine(label(self.theirs, entry), place, shown(own), shown(other)) {
            return Some(());
        }
        self.change(|splicer| own.map_or_else(|| splicer.remove(entry, place), |own| splicer.set(entry, place, own)))
    }

    fn change(&mut self, plan: impl FnOnce(&Splicer<'_>) -> Option<Vec<Splice>>) -> Option<()> {
        plan(&Splicer::new(&self.merged))?.iter().for_each(|splice| _ = self.merged.splice(splice));
        self.merged.is_valid().then_some(())
    }

    fn keeps_mine(&mut self, record: Option<String>, place: &str, mine: String, theirs: String) -> bool {
        let file = self.mine.name.clone();
        let conflict = Conflict { file, record, pointer: place.into(), mine, theirs, keeps_mine: true };
        let is_it = |other: &&Conflict| Conflict { keeps_mine: true, ..(*other).clone() } == conflict;
        let choice = self.decided.iter().find(is_it).map(|decided| decided.keeps_mine);
        self.open.extend(choice.is_none().then_some(conflict));
        choice.unwrap_or(true)
    }
}

fn text(document: &Document, entry: usize) -> &str {
    &document.text()[document.entries[entry].span.clone()]
}

fn value(document: &Document, entry: usize) -> Value {
    serde_json::from_str(&document.parsed_text()[document.entries[entry].span.clone()]).unwrap_or_default()
}

fn name(document: &Document, entry: usize) -> Option<(&str, &str)> {
    let record = &document.entries[entry].record;
    Some((&record.type_name, record.id.as_deref()?))
}

fn label(document: &Document, entry: usize) -> Option<String> {
    let record = &document.entries[entry].record;
    Some(record.id.clone().unwrap_or_else(|| format!("{} on line {}", record.type_name, line(document, entry))))
}

fn line(document: &Document, entry: usize) -> usize {
    document.line_at(document.entries[entry].span.start)
}

/// For each record of the base, the one that it has become in the other: by text, by id, and at last
/// by standing in its place with most of its fields.
fn pair(base: &Document, other: &Document) -> Vec<Option<usize>> {
    fn pair_by<'a, Key: Eq + Hash>(
        [base, other]: [&'a Document; 2],
        (pairs, is_taken): (&mut [Option<usize>], &mut [bool]),
        key: impl Fn(&'a Document, usize) -> Option<Key>,
    ) {
        let mut free: HashMap<_, VecDeque<_>> = HashMap::new();
        for entry in (0..is_taken.len()).filter(|entry| !is_taken[*entry]) {
            key(other, entry).into_iter().for_each(|key| free.entry(key).or_default().push_back(entry));
        }
        for (entry, pair) in pairs.iter_mut().enumerate().filter(|(_, pair)| pair.is_none()) {
            *pair = key(base, entry).and_then(|key| free.get_mut(&key)?.pop_front());
            pair.iter().for_each(|found| is_taken[*found] = true);
        }
    }

    let (mut pairs, mut is_taken) = (vec![None; base.entries.len()], vec![false; other.entries.len()]);
    pair_by([base, other], (&mut pairs, &mut is_taken), |side, entry| Some(text(side, entry)));
    pair_by([base, other], (&mut pairs, &mut is_taken), name);
    let mut next = 0;
    for (entry, pair) in pairs.iter_mut().enumerate() {
        if pair.is_none() && is_taken.get(next) == Some(&false) {
            let (old, new) = (value(base, entry), value(other, next));
            let members = old.as_object().into_iter().flatten();
            let is_alike = 2 * members.clone().filter(|(key, value)| new[key] == **value).count() > members.count();
            (*pair, is_taken[next]) = (is_alike.then_some(next), is_alike);
        }
        next = pair.map_or(next, |found| found + 1);
    }
    pairs
}
