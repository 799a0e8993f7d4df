//! Three-way merging of a file, field by field. The result is their text with my changes spliced in.

mod lists;
mod pairing;

use std::collections::HashSet;

use serde_json::{Map, Value};

use self::lists::ListPlan;
use self::pairing::pair_records;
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
    /// Why the file cannot be merged by parts, as a sentence. Empty for a conflict inside it.
    pub cause: String,
    /// The designer's choice, once the conflict is handed back.
    pub keeps_mine: bool,
}

impl Conflict {
    /// The record and field in words, for a message.
    pub(super) fn place(&self) -> String {
        match &self.record {
            Some(record) if self.pointer.is_empty() => format!("`{record}`"),
            Some(record) => format!("`{}` of `{record}`", self.pointer),
            None => "the file".into(),
        }
    }
}

pub(super) enum Merged {
    /// A text with the changes of both sides.
    Both(String),
    /// The file cannot be merged by parts, and the designer chose one side whole.
    OnlyMine,
    OnlyTheirs,
}

/// `decided` are conflicts that an earlier attempt returned. Any other conflict fails the merge.
pub(super) fn merge([base, mine, theirs]: [&Document; 3], decided: &[Conflict]) -> Result<Merged, Vec<Conflict>> {
    if [base, theirs].iter().any(|other| other.text() == mine.text()) {
        return Ok(Merged::Both(theirs.text().to_owned()));
    }
    let mut merger = Merger { base, mine, theirs, decided, merged: theirs.clone(), open: Vec::new() };
    let merged = match merger.by_records() {
        Some(()) => Merged::Both(merger.merged.text().to_owned()),
        None => merger.whole_file(),
    };
    if merger.open.is_empty() { Ok(merged) } else { Err(merger.open) }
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
    fn whole_file(&mut self) -> Merged {
        self.open.clear();
        let sides =
            [("The file on disk", self.theirs), ("Your version", self.mine), ("The last saved version", self.base)];
        let defect = sides.into_iter().find_map(|(name, side)| Some(format!("{name} {}.", side.defect()?)));
        let lines = |side: &Document| format!("{} lines", side.text().lines().count());
        let conflict = Conflict {
            file: self.mine.name.clone(),
            record: None,
            pointer: String::new(),
            mine: lines(self.mine),
            theirs: lines(self.theirs),
            cause: defect.unwrap_or_else(|| "You changed its comments, or the order of its records.".into()),
            // The file on disk may be in the middle of a merge that someone means to finish.
            keeps_mine: false,
        };
        if self.choice_on(conflict) { Merged::OnlyMine } else { Merged::OnlyTheirs }
    }

    /// None if my changes are not all changes of records' values.
    fn by_records(&mut self) -> Option<()> {
        let (base, mine, theirs) = (self.base, self.mine, self.theirs);
        let (in_mine, in_theirs) = (pair_records(base, mine), pair_records(base, theirs));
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
        let old_in_mine: HashSet<_> = in_mine.iter().flatten().collect();
        let old_in_theirs: HashSet<_> = in_theirs.iter().flatten().collect();
        for own in (0..mine.entries.len()).filter(|own| !old_in_mine.contains(own)) {
            let is_twin = |other: &usize| {
                (name(mine, own).is_some() && name(mine, own) == name(theirs, *other)
                    || text(mine, own) == text(theirs, *other))
                    && !old_in_theirs.contains(other)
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
            Some(own) => self.change(|splicer| splicer.insert_records(Some(place), &[text(mine, own)])),
            None => self.change(|splicer| Some(splicer.remove_record(place))),
        })
    }

    /// `place` is a pointer into their record, at which the base had `old` and I have `own`.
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
        if let (Some(Value::Array(own)), Some(Value::Array(other)), None | Some(Value::Array(_))) = (own, other, old) {
            let old = old.and_then(Value::as_array).map_or(&[][..], Vec::as_slice);
            if let Some(plan) = ListPlan::of(old, own, other) {
                return self.by_elements(entry, place, &plan);
            }
        }
        let shown = |value: Option<&Value>| value.map_or("absent".into(), layout::inline);
        if other != old && !self.keeps_mine(label(self.theirs, entry), place, shown(own), shown(other)) {
            return Some(());
        }
        self.change(|splicer| own.map_or_else(|| splicer.remove(entry, place), |own| splicer.set(entry, place, own)))
    }

    fn by_elements(&mut self, entry: usize, place: &str, plan: &ListPlan<'_>) -> Option<()> {
        for edited in &plan.edited {
            self.by_fields(entry, &pointer::join(place, edited.index), [edited.old, Some(edited.own)])?;
        }
        // Working from the end keeps the places that are still to come as they were.
        for (index, gap) in plan.gaps.iter().enumerate().rev() {
            if gap.removes_next {
                self.change(|splicer| splicer.remove(entry, &pointer::join(place, index)))?;
            }
            for element in gap.added.iter().rev() {
                self.change(|splicer| splicer.insert_element(entry, place, index, element))?;
            }
        }
        Some(())
    }

    fn change(&mut self, plan: impl FnOnce(&Splicer<'_>) -> Option<Vec<Splice>>) -> Option<()> {
        plan(&Splicer::new(&self.merged))?.iter().for_each(|splice| _ = self.merged.splice(splice));
        self.merged.is_valid().then_some(())
    }

    fn keeps_mine(&mut self, record: Option<String>, place: &str, mine: String, theirs: String) -> bool {
        let file = self.mine.name.clone();
        let cause = String::new();
        self.choice_on(Conflict { file, record, pointer: place.into(), mine, theirs, cause, keeps_mine: true })
    }

    /// Whether mine is to stand. A conflict that has not been decided is noted as open.
    fn choice_on(&mut self, conflict: Conflict) -> bool {
        let is_it = |other: &&Conflict| {
            Conflict { keeps_mine: conflict.keeps_mine, cause: conflict.cause.clone(), ..(*other).clone() } == conflict
        };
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
