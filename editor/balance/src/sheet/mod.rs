//! A table's way through a spreadsheet, as CSV.

mod import;

pub use import::{CellChange, Import, ImportError, RowProblem};
use proofhouse_project::{Kind, Resolved};
use rayon::prelude::*;

use crate::{Bench, Cell, Heading, Measured, Table};

/// What a command or a sheet calls a record.
fn name_in_sheet(record: &Resolved) -> String {
    if record.kind == Kind::Item { record.id().into() } else { format!("{}:{}", record.kind.type_name(), record.id()) }
}

/// A row for each record. Quantities are plain numbers, with the unit in the heading.
pub fn export(bench: &Bench, records: &[&Resolved], headings: &[Heading]) -> Result<Vec<u8>, csv::Error> {
    let title = |heading: &Heading| match heading.unit() {
        "" | "×" => heading.key().to_owned(),
        unit => format!("{} ({unit})", heading.key()),
    };
    let headings: Vec<_> = headings.iter().filter(|heading| heading.key() != "name").collect();
    let is_measured = headings.iter().any(|heading| heading.column().is_none());
    let row = |record: &&Resolved| {
        let measured =
            if is_measured { Measured::of(bench, record.id(), Measured::TRIALS) } else { Measured::default() };
        let cell = |heading: &&Heading| match heading {
            Heading::Measured(reading) => measured.value(*reading).map_or(Cell::Empty, Cell::Number),
            Heading::Field(column) => {
                column.number(record).map_or_else(|| Cell::Text(column.text(record)), Cell::Exact)
            }
        };
        let name = record.get("name").map_or("", |_| record.name());
        [name_in_sheet(record), name.into()].map(Cell::Text).into_iter().chain(headings.iter().map(cell)).collect()
    };
    let columns = ["id", "name"].map(String::from).into_iter().chain(headings.iter().map(|heading| title(heading)));
    let table = Table { columns: columns.collect(), rows: records.par_iter().map(row).collect() };
    // Without the mark, Excel takes the file for the system's old code page and garbles the names.
    Ok(["\u{feff}".as_bytes(), &table.to_csv()?].concat())
}
