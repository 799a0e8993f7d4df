//! What the table holds: its rows and their cells, kept up with edits, filtered and sorted.

use std::cmp::Ordering;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use foldhash::HashMap;
use proofhouse_balance::{
    Bench, Matchup, RecordCategory, TableColumn, WeaponMeasurements, derived_value, outlier_fences,
};
use proofhouse_project::{Column, RecordKey, Resolved, readings};

use super::filter;
use crate::job::Job;
use crate::session::View;
use crate::shared::records;

/// By id. A result stays until a newer one replaces it, with the serial of the record that it is of.
type Results = HashMap<String, (u64, WeaponMeasurements)>;

#[derive(Clone, Default)]
pub struct Cell {
    pub number: Option<f64>,
    pub text: String,
    /// Given by this record and not inherited, or measured of it as it is now.
    pub is_own: bool,
    pub is_derived: bool,
}

pub struct Row {
    pub key: RecordKey,
    pub record: Arc<Resolved>,
    pub is_base: bool,
    pub cells: Vec<Cell>,
    words: String,
}

/// What decides which rows and cells there are.
#[derive(Clone, PartialEq)]
pub struct Scope {
    pub category: RecordCategory,
    pub with_bases: bool,
    pub keys: Vec<String>,
    pub matchup: Matchup,
}

#[derive(Clone, Default, PartialEq)]
pub struct Arrangement {
    pub filter: String,
    /// A column's key, or none for the name.
    pub sort_key: Option<String>,
    pub is_descending: bool,
}

#[derive(Default)]
pub struct Rows {
    pub all_table_columns: Vec<TableColumn>,
    pub table_columns: Vec<TableColumn>,
    pub rows: Vec<Row>,
    /// The places of the rows that pass the filter, in order. An edit leaves it alone, so that no
    /// row moves away from under the designer.
    pub shown: Vec<usize>,
    /// For each column, the values outside which one is marked.
    pub fences: Vec<Option<(f64, f64)>>,
    /// A part of the filter that could not be read.
    pub filter_error: Option<String>,
    pub measuring: Job<(u64, RecordCategory, bool, Matchup), usize>,
    places: HashMap<String, usize>,
    results: Arc<Mutex<Results>>,
    scope: Option<Scope>,
    arrangement: Option<Arrangement>,
    /// The bench's stamp that the cells are of.
    bench_stamp: u64,
    /// The last report of `measuring` that the cells have taken in.
    seen_report: Option<usize>,
    /// Whether rows were arranged before all their results were in.
    is_provisional: bool,
}

fn lock(results: &Mutex<Results>) -> MutexGuard<'_, Results> {
    results.lock().unwrap_or_else(PoisonError::into_inner)
}

fn field_cell(bench: &Bench, record: &Resolved, column: &Column) -> Cell {
    let number = column.number(record);
    let derived = || derived_value(bench, record, &column.key);
    match (number.is_none() && column.key.starts_with("1h_")).then(derived).flatten() {
        Some(value) => Cell { number: Some(value), text: value.to_string(), is_own: false, is_derived: true },
        None => Cell { number, text: column.text(record), is_own: column.is_own(record), is_derived: false },
    }
}

fn cell(bench: &Bench, results: &Results, record: &Resolved, table_column: &TableColumn) -> Cell {
    match (table_column, results.get(record.id())) {
        (TableColumn::Field(column), _) => field_cell(bench, record, column),
        (TableColumn::Measured(_), None) => Cell { text: "…".into(), ..Cell::default() },
        (TableColumn::Measured(measured_column), Some((serial, measured))) => Cell {
            number: measured.value(*measured_column),
            text: measured.text(*measured_column),
            is_own: *serial == record.serial,
            is_derived: false,
        },
    }
}

impl Rows {
    pub fn keep_up(&mut self, context: &egui::Context, view: &View<'_>, scope: &Scope, arrangement: &Arrangement) {
        let is_new_scope = self.scope.as_ref() != Some(scope);
        let is_edited = self.bench_stamp != view.bench_stamp;
        self.bench_stamp = view.bench_stamp;
        if self.scope.as_ref().is_some_and(|old| old.matchup != scope.matchup) {
            // No figure against the last target may stand beside one against the new.
            self.results = Arc::default();
        }
        if is_new_scope || is_edited && !self.follow_edits(view, scope) {
            self.rebuild(view, scope);
        }
        self.measure(context, view, scope);
        let has_results = self.seen_report != self.measuring.latest;
        self.seen_report = self.measuring.latest;
        if has_results {
            let results = lock(&self.results);
            for (place, table_column) in
                self.table_columns.iter().enumerate().filter(|(_, table_column)| table_column.field_column().is_none())
            {
                for row in self.rows.iter_mut() {
                    row.cells[place] = cell(view.bench, &results, &row.record, table_column);
                }
            }
        }
        let is_arranged = self.arrangement.as_ref() == Some(arrangement) && !(has_results && self.is_provisional);
        if !is_arranged {
            self.arrange(view, arrangement);
        }
        if is_edited || has_results || !is_arranged {
            let fences =
                |place: usize| outlier_fences(self.shown.iter().filter_map(|row| self.rows[*row].cells[place].number));
            self.fences = (0..self.table_columns.len()).map(fences).collect();
        }
    }

    fn members<'a>(view: &'a View<'_>, scope: &'a Scope) -> impl Iterator<Item = (RecordKey, &'a Arc<Resolved>)> {
        scope.category.records(view.project).filter(|(key, _)| scope.with_bases || view.project.covers(key.document))
    }

    fn row(&self, view: &View<'_>, results: &Results, (key, record): (RecordKey, &Arc<Resolved>)) -> Row {
        let cells =
            self.table_columns.iter().map(|table_column| cell(view.bench, results, record, table_column)).collect();
        Row {
            key,
            record: Arc::clone(record),
            is_base: !view.project.covers(key.document),
            cells,
            words: records::search_words(record),
        }
    }

    fn rebuild(&mut self, view: &View<'_>, scope: &Scope) {
        self.all_table_columns = scope.category.table_columns(view.project);
        let table_column =
            |key: &String| self.all_table_columns.iter().find(|table_column| table_column.key() == key).cloned();
        self.table_columns = scope.keys.iter().filter_map(table_column).collect();
        let results = lock(&self.results);
        self.rows = Self::members(view, scope).map(|member| self.row(view, &results, member)).collect();
        self.places = self.rows.iter().enumerate().map(|(place, row)| (row.record.id().into(), place)).collect();
        self.scope = Some(scope.clone());
        self.arrangement = None;
        self.shown.clear();
    }

    /// False if records have come or gone.
    fn follow_edits(&mut self, view: &View<'_>, scope: &Scope) -> bool {
        let results = lock(&self.results);
        let mut count = 0;
        for (key, record) in Self::members(view, scope) {
            let Some(place) = self.places.get(record.id()).copied() else { return false };
            if !Arc::ptr_eq(&self.rows[place].record, record)
                || self.rows[place].cells.iter().any(|cell| cell.is_derived)
            {
                self.rows[place] = self.row(view, &results, (key, record));
            }
            self.rows[place].key = key;
            count += 1;
        }
        count == self.rows.len()
    }

    /// An edit of a round or of the cast can move any row, so all are measured again, the edited first.
    fn measure(&mut self, context: &egui::Context, view: &View<'_>, scope: &Scope) {
        if self.all_table_columns.iter().all(|table_column| table_column.field_column().is_some()) {
            return;
        }
        let rows = &self.rows;
        let shown = &self.shown;
        let results = &self.results;
        let start = self.measuring.latest.unwrap_or_default();
        self.measuring.keep_up(
            context,
            (view.bench_stamp, scope.category, scope.with_bases, scope.matchup.clone()),
            || {
                let known = lock(results);
                let mut queue: Vec<_> =
                    rows.iter().enumerate().map(|(place, row)| (place, Arc::clone(&row.record))).collect();
                let mut lines = vec![usize::MAX; rows.len()];
                for (line, place) in shown.iter().enumerate() {
                    lines[*place] = line;
                }
                queue.sort_by_cached_key(|(place, record)| {
                    let is_current = known.get(record.id()).is_some_and(|(serial, _)| *serial == record.serial);
                    // Until the rows are arranged, their names are the best guess at their order.
                    (is_current, lines[*place], shown.is_empty().then(|| record.name().to_lowercase()))
                });
                let bench = view.bench.clone();
                let results = Arc::clone(results);
                let matchup = scope.matchup.clone();
                move |report: &dyn Fn(usize) -> bool| {
                    for (count, batch) in queue.chunks(8).enumerate() {
                        let measured = batch.iter().map(|(_, record)| {
                            (
                                record.id().to_owned(),
                                (
                                    record.serial,
                                    WeaponMeasurements::of(&bench, &matchup, record.id(), WeaponMeasurements::TRIALS),
                                ),
                            )
                        });
                        let measured: Vec<_> = measured.collect();
                        if !report(start + 2 * count + 1) {
                            return;
                        }
                        lock(&results).extend(measured);
                        report(start + 2 * count + 2);
                    }
                }
            },
        );
    }

    fn arrange(&mut self, view: &View<'_>, arrangement: &Arrangement) {
        let results = lock(&self.results);
        let mut filter_error = None;
        let mut shown: Vec<_> = (0..self.rows.len()).collect();
        for term in filter::terms(&arrangement.filter) {
            match filter::parse_comparison(self.table_columns.iter().chain(&self.all_table_columns), &term) {
                Ok(Some((table_column, wanted, value))) => shown.retain(|row| {
                    let tested = cell(view.bench, &results, &self.rows[*row].record, table_column);
                    match (tested.number.zip(readings(value, false).first().copied()), wanted) {
                        (Some((number, bound)), _) => wanted.contains(&number.total_cmp(&bound)),
                        (None, [Ordering::Equal]) => tested.text.to_lowercase().split(", ").any(|word| word == value),
                        (None, _) => false,
                    }
                }),
                Ok(None) => shown.retain(|row| {
                    let Row { words, cells, .. } = &self.rows[*row];
                    words.contains(&term)
                        || cells.iter().any(|cell| cell.number.is_none() && cell.text.to_lowercase().contains(&term))
                }),
                Err(why) => filter_error = Some(why),
            }
        }
        let column = self
            .table_columns
            .iter()
            .position(|table_column| Some(table_column.key()) == arrangement.sort_key.as_deref());
        let flip = |order: Ordering| if arrangement.is_descending { order.reverse() } else { order };
        shown.sort_unstable_by(|left, right| {
            let left = &self.rows[*left];
            let right = &self.rows[*right];
            let by_name = || left.words.cmp(&right.words);
            let Some(column) = column else { return flip(by_name()) };
            let left_cell = &left.cells[column];
            let right_cell = &right.cells[column];
            let by_value = match (left_cell.number, right_cell.number) {
                (Some(left), Some(right)) => left.total_cmp(&right),
                _ => left_cell.text.cmp(&right_cell.text),
            };
            // What has no value comes last either way.
            let lacks = |cell: &Cell| (cell.number.is_none(), cell.text.is_empty());
            lacks(left_cell).cmp(&lacks(right_cell)).then(flip(by_value)).then_with(by_name)
        });
        self.is_provisional =
            self.measuring.is_running() && self.rows.iter().any(|row| !results.contains_key(row.record.id()));
        self.shown = shown;
        self.filter_error = filter_error;
        self.arrangement = Some(arrangement.clone());
    }

    pub fn place_of(&self, id: &str) -> Option<usize> {
        self.places.get(id).copied()
    }

    pub fn shown_rows(&self) -> impl Iterator<Item = &Row> {
        self.shown.iter().map(|place| &self.rows[*place])
    }

    /// Why some of a weapon's measured cells have no number.
    pub fn why_no_kill(&self, id: &str) -> Option<String> {
        lock(&self.results).get(id)?.1.usual.why_no_kill().map(Into::into)
    }

    pub fn is_outlier(&self, row: &Row, column: usize) -> bool {
        let fences = self.fences.get(column).copied().flatten();
        fences.zip(row.cells[column].number).is_some_and(|((low, high), number)| number < low || number > high)
    }
}
