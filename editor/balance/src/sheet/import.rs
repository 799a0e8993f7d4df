//! Reads a sheet back, and works out what it would change.

use std::collections::HashMap;

use proofhouse_project::{Column, Edit, Project, RecordKey, closest, readings};
use serde::Serialize;
use serde_json::Value;
use thiserror::Error;

use super::cell::{CellTarget, Written};
use super::rows::{ColumnName, Row, Sheet};
use crate::Heading;
use crate::arsenal::Reading;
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
        let exported_row = |row| Some((unguarded(Row::cell(row, exported_id_place?)?), row));
        let mut reader = Reader {
            project,
            sheet: &sheet,
            doubts_point: sheet.delimiter != ',' || cells.any(has_decimal_comma),
            exported_rows: sheet.body.iter().filter_map(exported_row).collect(),
            columns: HashMap::new(),
            is_known: vec![false; sheet.names.len()],
            emptied: 0,
            outdated: 0,
        };
        let mut lines: HashMap<_, Vec<_>> = HashMap::new();
        sheet.body.iter().for_each(|row| lines.entry(row.cells.get(sheet.id_place)).or_default().push(row.line));
        let mut import = Self::default();
        for row in &sheet.body {
            let line = row.line;
            let twin = lines[&row.cells.get(sheet.id_place)].iter().find(|other| **other != line);
            match (reader.row(row), twin) {
                (Err(message), _) => import.problems.push(RowProblem { line, message }),
                (_, Some(other)) => {
                    import.problems.push(RowProblem { line, message: format!("Line {other} has the same id") })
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
    /// For each of the sheet's columns, whether any record has such a field.
    is_known: Vec<bool>,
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
        let id = Some(cells[sheet.id_place].as_str()).filter(|id| !id.is_empty()).ok_or("It has no id")?;
        let (key, record) = self.project.lookup(id).map_err(|cause| cause.to_string())?;
        let schema =
            record.schema.as_ref().filter(|_| !record.record.is_broken()).ok_or("Its record cannot be read")?;
        let columns = self.columns.entry(std::sync::Arc::as_ptr(schema).addr()).or_insert_with(|| {
            let all = Column::all(schema);
            let keys: Vec<_> = all.iter().map(|column| ColumnName::parse(&column.key).key).collect();
            let place = |name: &ColumnName| keys.iter().position(|key| *key == name.key && !name.is_as_exported);
            SchemaColumns { places: sheet.names.iter().map(place).collect(), all }
        });
        let written = |place: usize| Some(Written { text: cells.get(place)?, unit: &sheet.names[place].unit });
        let exported_cells = self.exported_rows.get(id).map(|row| row.cells.iter().map(|cell| unguarded(cell)));
        let exported_cells: Vec<_> = exported_cells.into_iter().flatten().collect();
        let exported =
            |place: usize| Some(Written { text: exported_cells.get(place)?, unit: &sheet.names[place].unit });
        let mut changes = Vec::new();
        for (place, column_place) in columns.places.iter().enumerate() {
            let Some((column, cell)) = column_place.map(|found| &columns.all[found]).zip(written(place)) else {
                continue;
            };
            self.is_known[place] = true;
            let as_exported = sheet.place_as_exported(&sheet.names[place].key).and_then(exported);
            let target = CellTarget { project: self.project, key, record, column, doubts_point: self.doubts_point };
            if Some(cell) == as_exported {
                self.outdated += usize::from(matches!(target.change(cell, None), Ok(Some(_))));
                continue;
            }
            let has_value = record.get(&column.field().key).is_some() && !column.text(record).is_empty();
            self.emptied += usize::from(cell.text.is_empty() && has_value);
            let change = target.change(cell, as_exported);
            changes.extend(change.map_err(|why| format!("`{id}`, column `{}`: {why}", sheet.header.cells[place]))?);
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
        let is_measured =
            |key: &str| Reading::all().any(|reading| ColumnName::parse(Heading::Measured(reading).key()).key == key);
        let keys = || self.columns.values().flat_map(|columns| &columns.all).map(|column| column.key.as_str());
        let mut notes = Vec::new();
        for (place, name) in self.sheet.names.iter().enumerate().filter(|_| !self.columns.is_empty()) {
            let is_expected = name.key.is_empty() || name.key == "id" || name.is_as_exported || is_measured(&name.key);
            if !self.is_known[place] && !is_expected {
                let heading = &self.sheet.header.cells[place];
                let meant = closest(heading.split('(').next().unwrap_or_default().trim(), keys());
                let meant = meant.map(|meant| format!(" Did you mean `{meant}`?")).unwrap_or_default();
                notes
                    .push(format!("The column `{heading}` is no field of these records, so it is passed over.{meant}"));
            }
        }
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
            && joined.iter().any(|other| matches!(&other.edit, Edit::Assign { pointer: own, .. } if own == pointer))
            && let Some((part, value)) = parts.iter().next_back()
        {
            change.edit = Edit::Assign { key, pointer: format!("{pointer}/{part}"), value: value.clone() };
        }
        joined.push(change);
    }
    joined
}
