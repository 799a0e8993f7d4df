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
    if [base, theirs].iter().any(|side| side.text() == mine.text()) {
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

/// The whole records to put into their file, and to take out of it.
#[derive(Default)]
struct RecordMoves {
    /// For each of my entries, the same record's entry in their file.
    their_entries: Vec<Option<usize>>,
    /// Entries of mine.
    added: Vec<usize>,
    /// Entries of theirs.
    removed: Vec<usize>,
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
        let Self { base, mine, theirs, .. } = *self;
        let in_mine = pair_records(base, mine);
        let in_theirs = pair_records(base, theirs);
        let are_valid = [base, mine, theirs].iter().all(|side| side.is_valid());
        if !are_valid || base.comments() != mine.comments() || !in_mine.iter().flatten().is_sorted() {
            return None;
        }
        let mut moves = RecordMoves { their_entries: vec![None; mine.entries.len()], ..RecordMoves::default() };
        for (base_entry, (my_entry, their_entry)) in in_mine.iter().zip(&in_theirs).enumerate() {
            self.merge_old_record(base_entry, *my_entry, *their_entry, &mut moves)?;
        }
        let new_entries = |side: &Document, paired: &[Option<usize>]| -> Vec<_> {
            let old: HashSet<_> = paired.iter().flatten().collect();
            (0..side.entries.len()).filter(|entry| !old.contains(entry)).collect()
        };
        let added_by_them = new_entries(theirs, &in_theirs);
        for my_entry in new_entries(mine, &in_mine) {
            let is_twin = |their_entry: &&usize| {
                let has_same_name =
                    name(mine, my_entry).is_some() && name(mine, my_entry) == name(theirs, **their_entry);
                has_same_name || text(mine, my_entry) == text(theirs, **their_entry)
            };
            match added_by_them.iter().find(is_twin) {
                Some(twin) => self.by_fields(*twin, "", [Some(&Map::new().into()), Some(&value(mine, my_entry))])?,
                None => moves.added.push(my_entry),
            }
        }
        self.add_and_remove(moves)
    }

    /// A side has no entry if it deleted the record.
    fn merge_old_record(
        &mut self,
        base_entry: usize,
        my_entry: Option<usize>,
        their_entry: Option<usize>,
        moves: &mut RecordMoves,
    ) -> Option<()> {
        let Self { base, mine, theirs, .. } = *self;
        let is_edited = |side, entry| value(side, entry) != value(base, base_entry);
        match (my_entry, their_entry) {
            (Some(my_entry), Some(their_entry)) => {
                moves.their_entries[my_entry] = Some(their_entry);
                if text(mine, my_entry) == text(base, base_entry) {
                    return Some(());
                }
                if text(theirs, their_entry) != text(base, base_entry) {
                    return self.by_fields(
                        their_entry,
                        "",
                        [Some(&value(base, base_entry)), Some(&value(mine, my_entry))],
                    );
                }
                let span = self.merged.entries[their_entry].span.clone();
                self.merged.splice(&Splice { span, text: text(mine, my_entry).to_owned() });
            }
            (Some(my_entry), None) => {
                if is_edited(mine, my_entry)
                    && self.keeps_mine(label(mine, my_entry), "", "edited".into(), "deleted".into())
                {
                    moves.added.push(my_entry);
                }
            }
            (None, Some(their_entry)) => {
                if !is_edited(theirs, their_entry)
                    || self.keeps_mine(label(base, base_entry), "", "deleted".into(), "edited".into())
                {
                    moves.removed.push(their_entry);
                }
            }
            (None, None) => {}
        }
        Some(())
    }

    fn add_and_remove(&mut self, moves: RecordMoves) -> Option<()> {
        let mine = self.mine;
        let last = self.theirs.entries.len().saturating_sub(1);
        let after =
            |my_entry: usize| moves.their_entries[..my_entry].iter().rev().find_map(|entry| *entry).unwrap_or(last);
        let mut changes: Vec<_> = moves.added.iter().map(|my_entry| (after(*my_entry), Some(*my_entry))).collect();
        changes.extend(moves.removed.iter().map(|their_entry| (*their_entry, None)));
        changes.sort_unstable();
        // Working from the end keeps the places that are still to come as they were.
        for (place, added) in changes.into_iter().rev() {
            match added {
                Some(my_entry) => {
                    self.change(|splicer| splicer.insert_records(Some(place), &[text(mine, my_entry)]))?
                }
                None => self.change(|splicer| Some(splicer.remove_record(place)))?,
            }
        }
        Some(())
    }

    /// `place` is a pointer into their record, at which the base had `old` and I have `mine`.
    fn by_fields(&mut self, entry: usize, place: &str, [old, mine]: [Option<&Value>; 2]) -> Option<()> {
        let record = value(self.theirs, entry);
        let theirs = record.pointer(place);
        if mine == old || mine == theirs {
            return Some(());
        }
        if let (Some(Value::Object(members)), Some(Value::Object(_)), None | Some(Value::Object(_))) =
            (mine, theirs, old)
        {
            let gone = old.and_then(Value::as_object).into_iter().flat_map(Map::keys);
            for key in members.keys().chain(gone.filter(|key| !members.contains_key(*key))) {
                self.by_fields(
                    entry,
                    &pointer::join(place, key),
                    [old.and_then(|old| old.get(key)), members.get(key)],
                )?;
            }
            return Some(());
        }
        if let (Some(Value::Array(mine)), Some(Value::Array(theirs)), None | Some(Value::Array(_))) =
            (mine, theirs, old)
        {
            // What each side took out of an inherited list cannot be seen in this file.
            let was_inherited = old.is_none() && record.get("copy-from").is_some();
            let old = old.and_then(Value::as_array).map_or(&[][..], Vec::as_slice);
            if !was_inherited && let Some(plan) = ListPlan::of(old, mine, theirs) {
                return self.by_elements(entry, place, &plan);
            }
        }
        let shown = |value: Option<&Value>| value.map_or("absent".into(), layout::inline);
        if theirs != old && !self.keeps_mine(label(self.theirs, entry), place, shown(mine), shown(theirs)) {
            return Some(());
        }
        self.change(|splicer| match mine {
            Some(mine) => splicer.set(entry, place, mine),
            None => splicer.remove(entry, place),
        })
    }

    fn by_elements(&mut self, entry: usize, place: &str, plan: &ListPlan<'_>) -> Option<()> {
        for edited in &plan.edited {
            self.by_fields(entry, &pointer::join(place, edited.index), [edited.old, Some(edited.mine)])?;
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
        for splice in plan(&Splicer::new(&self.merged))? {
            self.merged.splice(&splice);
        }
        self.merged.is_valid().then_some(())
    }

    fn keeps_mine(&mut self, record: Option<String>, place: &str, mine: String, theirs: String) -> bool {
        let file = self.mine.name.clone();
        let cause = String::new();
        self.choice_on(Conflict { file, record, pointer: place.into(), mine, theirs, cause, keeps_mine: true })
    }

    /// Whether mine is to stand. A conflict that has not been decided is noted as open.
    fn choice_on(&mut self, conflict: Conflict) -> bool {
        let is_same_conflict = |decided: &&Conflict| {
            Conflict { keeps_mine: conflict.keeps_mine, cause: conflict.cause.clone(), ..(*decided).clone() }
                == conflict
        };
        if let Some(decided) = self.decided.iter().find(is_same_conflict) {
            return decided.keeps_mine;
        }
        self.open.push(conflict);
        true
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
