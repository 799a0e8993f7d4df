//! A table's way through a spreadsheet, as CSV.

mod cell;
mod import;
mod inheritance;
mod rows;

pub use import::{CellChange, Import, ImportError, RowProblem};
use proofhouse_project::{Kind, Resolved};
use rayon::prelude::*;

use crate::{Bench, Cell, Matchup, MeasuredColumn, Table, TableColumn, WeaponMeasurements};

/// It starts the heading of each trailing column, which keeps a field as it was exported.
const AS_EXPORTED: &str = "as exported: ";

/// What a command or a sheet calls a record.
fn name_in_sheet(record: &Resolved) -> String {
    if record.kind == Kind::Item { record.id().into() } else { format!("{}:{}", record.kind.type_name(), record.id()) }
}

/// A row for each record. Quantities are plain numbers, with the unit in the heading.
///
/// The id, the name and each field come a second time at the end, so that an import can tell which cells were edited.
/// Whatever a spreadsheet does to a value, such as taking it for a date, it then does to both.
pub fn export(
    bench: &Bench,
    matchup: &Matchup,
    records: &[&Resolved],
    table_columns: &[TableColumn],
) -> Result<Vec<u8>, csv::Error> {
    let title = |table_column: &TableColumn| match table_column.unit() {
        "" | "×" => table_column.key().to_owned(),
        unit => format!("{} ({unit})", table_column.key()),
    };
    let table_columns: Vec<_> = table_columns.iter().filter(|table_column| table_column.key() != "name").collect();
    let is_measured = table_columns.iter().any(|table_column| table_column.field_column().is_none());
    let fields: Vec<_> =
        table_columns.iter().copied().filter(|table_column| table_column.field_column().is_some()).collect();
    let row = |record: &&Resolved| {
        let measured = if is_measured {
            WeaponMeasurements::of(bench, matchup, record.id(), WeaponMeasurements::TRIALS)
        } else {
            WeaponMeasurements::default()
        };
        let cell = |table_column: &&TableColumn| match table_column {
            TableColumn::Measured(MeasuredColumn::WhyNoKill) => Cell::Text(measured.text(MeasuredColumn::WhyNoKill)),
            TableColumn::Measured(measured_column) => {
                measured.value(*measured_column).map_or(Cell::Empty, Cell::Number)
            }
            TableColumn::Field(column) => {
                column.number(record).map_or_else(|| Cell::Text(column.text(record)), Cell::Exact)
            }
        };
        let name = record.get("name").map_or("", |_| record.name());
        let names = [name_in_sheet(record), name.into()].map(Cell::Text);
        let shown = names.clone().into_iter().chain(table_columns.iter().map(cell));
        shown.chain(names).chain(fields.iter().map(cell)).collect()
    };
    let titles = |table_columns: &[&TableColumn]| -> Vec<_> {
        ["id", "name"]
            .map(String::from)
            .into_iter()
            .chain(table_columns.iter().map(|table_column| title(table_column)))
            .collect()
    };
    let trailing = titles(&fields).into_iter().map(|title| format!("{AS_EXPORTED}{title}"));
    let columns = titles(&table_columns).into_iter().chain(trailing).collect();
    let table = Table { columns, rows: records.par_iter().map(row).collect() };
    // Without the mark, Excel takes the file for the system's old code page and garbles the names.
    Ok(["\u{feff}".as_bytes(), &table.to_csv()?].concat())
}
