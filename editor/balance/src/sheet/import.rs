//! Reads a sheet back, and works out what it would change.

use std::collections::{BTreeSet, HashMap};

use proofhouse_project::{Column, Edit, Project, RecordKey, closest, readings};
use serde::Serialize;
use serde_json::Value;
use thiserror::Error;

use super::cell::{CellTarget, CellText};
use super::inheritance::Inheritance;
use super::rows::{ColumnName, Row, Sheet};
use crate::TableColumn;
use crate::arsenal::MeasuredColumn;
use crate::table::unguarded;

#[derive(Debug, Error, PartialEq, Eq)]
pub enum ImportError {
    #[error("line {0} is not UTF-8; save the sheet as “CSV UTF-8”")]
    NotUtf8(usize),
    #[error("no row names a column `id` and another beside it, with commas, semicolons or tabs between them")]
    NoHeader,
    #[error("line {0} has the column `{1}` twice")]
    RepeatedColumn(u64, String),
    #[error("a quote in the row at line {0} is not closed, so the later rows would become part of its cell")]
    OpenQuote(u64),
    #[error(
        "the column `as exported: id` is missing, so edited cells cannot be told from old ones; put it back, or take out \
         all the `as exported` columns to import every cell that differs from its record"
    )]
    NoExportedIds,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Import {
    pub changes: Vec<CellChange>,
    /// None of such a row's cells is among the changes.
    pub problems: Vec<RowProblem>,
    /// What was passed over, and why.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
pub struct CellChange {
    pub id: String,
    pub column: String,
    pub before: Value,
    pub after: Value,
    #[serde(skip)]
    pub title: String,
    #[serde(skip)]
    pub name: String,
    #[serde(skip)]
    pub edit: Edit,
}

#[derive(Clone, Debug, Serialize)]
pub struct RowProblem {
    pub line: u64,
    pub message: String,
}

impl Import {
    pub fn read(project: &Project, bytes: &[u8]) -> Result<Self, ImportError> {
        let sheet = Sheet::parse(bytes)?;
        if let Some(row) = sheet.row_with_swallowed_rows(|id| project.lookup(&unguarded(id)).is_ok()) {
            return Err(ImportError::OpenQuote(row.line));
        }
        let mut cells = sheet.body.iter().flat_map(|row| &row.cells);
        let has_decimal_comma =
            |cell: &String| matches!(readings(cell, true)[..], [_]) && cell.contains(',') && !cell.contains('.');
        let exported_id_place = sheet.place_as_exported("id");
        if exported_id_place.is_none() && sheet.names.iter().any(|name| name.is_as_exported) {
            return Err(ImportError::NoExportedIds);
        }
        let exported_row = |row| Some((unguarded(Row::cell(row, exported_id_place?)?), row));
        let mut reader = Reader {
            project,
            sheet: &sheet,
            doubts_point: sheet.delimiter != ',' || cells.any(has_decimal_comma),
            exported_rows: sheet.body.iter().filter_map(exported_row).collect(),
            columns: HashMap::new(),
            places_without_exported: BTreeSet::new(),
            inheritance: Inheritance::default(),
            emptied: 0,
            outdated: 0,
        };
        let mut lines: HashMap<_, Vec<_>> = HashMap::new();
        for row in &sheet.body {
            lines.entry(row.cells.get(sheet.id_place)).or_default().push(row.line);
        }
        let mut import = Self::default();
        for row in &sheet.body {
            let line = row.line;
            let twin = lines[&row.cells.get(sheet.id_place)].iter().find(|other_line| **other_line != line);
            match (reader.row(row), twin) {
                (Err(message), _) => import.problems.push(RowProblem { line, message }),
                (_, Some(other_line)) => {
                    import.problems.push(RowProblem { line, message: format!("Line {other_line} has the same id") })
                }
                (Ok(changes), None) => import.changes.extend(changes),
            }
        }
        import.notes = reader.notes();
        Ok(import)
    }

    pub fn edits(&self) -> Vec<Edit> {
        self.changes.iter().map(|change| change.edit.clone()).collect()
    }
}

struct Reader<'a> {
    project: &'a Project,
    sheet: &'a Sheet,
    /// Where commas are decimal, or may be because they do not set cells apart, a point may mark thousands.
    doubts_point: bool,
    /// By id, the row that has a record's exported values. It is another row if only some columns were sorted.
    exported_rows: HashMap<String, &'a Row>,
    /// By the address of a schema, its column for each of the sheet's.
    columns: HashMap<usize, SchemaColumns>,
    /// The columns that change something, and whose `as exported` twin is missing from a sheet that has others.
    places_without_exported: BTreeSet<usize>,
    inheritance: Inheritance<'a>,
    /// How many cells are empty where the record has a value.
    emptied: usize,
    /// How many cells are as they were exported, though the record has changed since.
    outdated: usize,
}

struct SchemaColumns {
    all: Vec<Column>,
    /// For each of the sheet's columns, its place in `all`.
    places: Vec<Option<usize>>,
}

impl Reader<'_> {
    fn row(&mut self, row: &Row) -> Result<Vec<CellChange>, String> {
        let sheet = self.sheet;
        self.check_width(row)?;
        let cells: Vec<_> = row.cells.iter().map(|cell| unguarded(cell)).collect();
        let id = cells[sheet.id_place].as_str();
        if id.is_empty() {
            return Err("It has no id".into());
        }
        let (key, record) = self.project.lookup(id).map_err(|cause| cause.to_string())?;
        let schema = record.schema().filter(|_| !record.record.is_broken()).ok_or("Its record cannot be read")?;
        let columns = self.columns.entry(std::sync::Arc::as_ptr(schema).addr()).or_insert_with(|| {
            let all = Column::all(schema);
            let keys: Vec<_> = all.iter().map(|column| ColumnName::parse(&column.key).key).collect();
            let place = |name: &ColumnName| keys.iter().position(|key| *key == name.key && !name.is_as_exported);
            SchemaColumns { places: sheet.names.iter().map(place).collect(), all }
        });
        let written = |place: usize| Some(CellText { text: cells.get(place)?, unit: &sheet.names[place].unit });
        let exported_cells = self.exported_rows.get(id).map(|row| row.cells.iter().map(|cell| unguarded(cell)));
        let exported_cells: Vec<_> = exported_cells.into_iter().flatten().collect();
        let exported =
            |place: usize| Some(CellText { text: exported_cells.get(place)?, unit: &sheet.names[place].unit });
        let mut changes = Vec::new();
        for (place, column_place) in columns.places.iter().enumerate() {
            let Some((column, cell)) = column_place.map(|found| &columns.all[found]).zip(written(place)) else {
                continue;
            };
            let exported_place = sheet.place_as_exported(&sheet.names[place].key);
            let as_exported = exported_place.and_then(exported);
            let target = CellTarget { project: self.project, key, record, column, doubts_point: self.doubts_point };
            if Some(cell) == as_exported {
                if matches!(target.change(cell, None), Ok(Some(_))) {
                    self.outdated += 1;
                }
                continue;
            }
            let has_value = record.get(&column.field().key).is_some() && !column.text(record).is_empty();
            if cell.text.is_empty() && has_value {
                self.emptied += 1;
            }
            let change = target.change(cell, as_exported);
            match change.map_err(|why| format!("`{id}`, column `{}`: {why}", sheet.header.cells[place]))? {
                Some(change) => {
                    if exported_place.is_none() && !self.exported_rows.is_empty() {
                        self.places_without_exported.insert(place);
                    }
                    self.inheritance.note_changed(record, column);
                    changes.push(change);
                }
                None if as_exported.is_none() && !cell.text.is_empty() => self.inheritance.note_stated(record, column),
                None => {}
            }
        }
        Ok(with_parts_joined(key, changes))
    }

    /// A stray or missing separator would move every later value into the wrong column.
    fn check_width(&self, row: &Row) -> Result<(), String> {
        let Sheet { header, names, .. } = self.sheet;
        let width_where = |is_counted: &dyn Fn(usize) -> bool| {
            (0..names.len())
                .rfind(|place| !header.cells[*place].is_empty() && is_counted(*place))
                .map_or(0, |last| last + 1)
        };
        let width = width_where(&|_| true);
        // A row that is typed in by hand may stop before the trailing columns.
        let is_added_by_hand = row.cells.len() == width_where(&|place| !names[place].is_as_exported);
        let is_short = row.cells.len() < width && !is_added_by_hand;
        let is_long = row.cells.len() > names.len() && row.cells[width..].iter().any(|cell| !cell.is_empty());
        if is_short || is_long {
            Err(format!("It has {} cells, and the header {width}", row.cells.len()))
        } else {
            Ok(())
        }
    }

    fn notes(&self) -> Vec<String> {
        let is_measured = |key: &str| {
            MeasuredColumn::all()
                .any(|measured_column| ColumnName::parse(TableColumn::Measured(measured_column).key()).key == key)
        };
        let keys = || self.columns.values().flat_map(|columns| &columns.all).map(|column| column.key.as_str());
        let mut notes = Vec::new();
        for (place, name) in self.sheet.names.iter().enumerate().filter(|_| !self.columns.is_empty()) {
            let is_expected = name.key.is_empty() || name.key == "id" || name.is_as_exported || is_measured(&name.key);
            let is_known = self.columns.values().any(|columns| columns.places[place].is_some());
            if !is_known && !is_expected {
                let heading = &self.sheet.header.cells[place];
                let meant = closest(heading.split('(').next().unwrap_or_default().trim(), keys());
                let meant = meant.map(|meant| format!(" Did you mean `{meant}`?")).unwrap_or_default();
                notes.push(format!("The column `{heading}` is not a field of these records, so it is ignored.{meant}"));
            }
        }
        for place in &self.places_without_exported {
            notes.push(format!(
                "The column `{}` has no `as exported` twin, so each cell that differs from its record is imported, even \
                 if the record is newer.",
                self.sheet.header.cells[*place]
            ));
        }
        notes.extend(self.inheritance.note());
        if self.emptied > 0 {
            notes.push(format!("Empty cells leave their values as they are: {}.", self.emptied));
        }
        if self.outdated > 0 {
            notes.push(format!(
                "Values that were edited since the export, and not in the sheet, stay as they are: {}.",
                self.outdated
            ));
        }
        notes
    }
}

/// Two parts of a field that the record lacks would each start the field afresh, and undo the other.
fn with_parts_joined(key: RecordKey, changes: Vec<CellChange>) -> Vec<CellChange> {
    let mut joined: Vec<CellChange> = Vec::new();
    for mut change in changes {
        if let Edit::Assign { pointer, value: Value::Object(parts), .. } = &change.edit
            && joined.iter().any(|earlier| matches!(&earlier.edit, Edit::Assign { pointer: earlier_pointer, .. } if earlier_pointer == pointer))
            && let Some((part, value)) = parts.iter().next_back()
        {
            change.edit = Edit::Assign { key, pointer: format!("{pointer}/{part}"), value: value.clone() };
        }
        joined.push(change);
    }
    joined
}
