//! What one cell of a sheet means for its record.

use proofhouse_project::{Column, Project, RecordKey, Resolved, layout, readings};
use serde_json::Value;

use super::CellChange;
use crate::{TableColumn, printable};

/// A cell's text, and the unit in its column's heading.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct CellText<'a> {
    pub text: &'a str,
    pub unit: &'a str,
}

/// The field of a record that a cell stands for.
pub(super) struct CellTarget<'a> {
    pub project: &'a Project,
    pub key: RecordKey,
    pub record: &'a Resolved,
    pub column: &'a Column,
    /// Whether the sheet comes from a place where a point may set thousands apart.
    pub doubts_point: bool,
}

impl CellTarget<'_> {
    /// None if the designer did not change the cell, or the record has that value already.
    pub fn change(&self, cell: CellText<'_>, as_exported: Option<CellText<'_>>) -> Result<Option<CellChange>, String> {
        let Self { project, key, record, column, .. } = *self;
        let current_text = column.text(record);
        let current_text = printable(&current_text);
        let current = CellText { text: current_text.trim(), unit: &column.unit };
        if cell.text.is_empty() || cell == current || Some(cell) == as_exported {
            return Ok(None);
        }
        if cell.text.starts_with('=') && column.is_numeric() {
            return Err(format!("`{}` is a formula; save the sheet with values in place of formulas", cell.text));
        }
        if cell.text.contains(['\r', '\n']) {
            return Err("it runs over several lines; a quote may be missing".into());
        }
        let before = self.exact_value(&column.text(record), &column.unit);
        let values = column.parse(cell.text, cell.unit, self.doubts_point || self.is_nearer_as_thousands(cell))?;
        // A number that could be read two ways is clear enough if one of them is what it was.
        if values.contains(&before) || self.is_same_number(cell.text, current.text) {
            return Ok(None);
        }
        match as_exported {
            Some(exported) => {
                let exported_values = self.values_as_exported(exported);
                if values.iter().any(|value| exported_values.contains(value)) {
                    return Ok(None);
                }
                if self.is_garbled(exported, current) && is_nearer(cell, exported, current) {
                    return Err(format!(
                        "the spreadsheet showed {} as `{}`, so `{}` may be a thousand times too large. Write it with a \
                         decimal comma",
                        current.text, exported.text, cell.text
                    ));
                }
                if exported != current && !exported_values.contains(&before) && !self.is_garbled(exported, current) {
                    return Err(changed_on_both_sides(exported, cell, &before));
                }
            }
            None if self.is_garbled(cell, current) => {
                return Err(format!(
                    "`{}` is what a spreadsheet makes of {} where a point sets thousands apart. Empty the cell, or if you \
                     mean it, write it as {}.0",
                    cell.text, current.text, cell.text
                ));
            }
            None => {}
        }
        let after = column.rounded_for(Column::only(cell.text, values)?, record.target);
        if column.measure().is_some() && column.amount_of(&after) == column.number(record) {
            return Ok(None);
        }
        if let Some(objection) = column.objection(project, record, &after) {
            return Err(objection);
        }
        Ok(Some(CellChange {
            id: super::name_in_sheet(record),
            column: column.key.clone(),
            title: TableColumn::Field(column.clone().into()).title(),
            name: record.name().into(),
            edit: column.assigning(key, record, after.clone()),
            before,
            after,
        }))
    }

    /// The value of a text that Proofhouse wrote. Null for none.
    fn exact_value(&self, text: &str, unit: &str) -> Value {
        let values = self.column.parse(text, unit, false).ok().filter(|_| !text.is_empty());
        values.and_then(|values| values.into_iter().next_back()).unwrap_or_default()
    }

    fn values_as_exported(&self, exported: CellText<'_>) -> Vec<Value> {
        match exported.text {
            "" => vec![Value::Null],
            text => self.column.parse(text, exported.unit, true).unwrap_or_default(),
        }
    }

    /// Whether a spreadsheet has only respelt a name that looks like a number, as it turns `.22` into `0.22`.
    fn is_same_number(&self, text: &str, current_text: &str) -> bool {
        let is_equal = |current: f64| readings(text, true).contains(&current);
        !self.column.is_numeric() && current_text.parse().is_ok_and(is_equal)
    }

    /// Whether a text is a number of three decimals or more with its point dropped, as 7125 is of 7.125.
    fn is_garbled(&self, cell: CellText<'_>, current: CellText<'_>) -> bool {
        let Some((whole, decimals)) = current.text.split_once('.').filter(|(_, decimals)| decimals.len() >= 3) else {
            return false;
        };
        let sign = if whole.starts_with('-') { "-" } else { "" };
        let digits = format!("{whole}{decimals}");
        let digits = format!("{sign}{}", digits.trim_start_matches(['-', '0']));
        let is_same_unit = cell.unit.is_empty() || cell.unit == current.unit;
        self.column.is_numeric() && is_same_unit && [digits.clone(), digits + "0"].contains(&cell.text.to_owned())
    }

    /// Whether the likes of `3.500` would be nearer to the record's value as 3500 than as 3.5.
    fn is_nearer_as_thousands(&self, cell: CellText<'_>) -> bool {
        let values = self.column.parse(cell.text, cell.unit, true).unwrap_or_default();
        let amounts: Vec<_> = values.iter().filter_map(|value| self.column.amount_of(value)).collect();
        match (&amounts[..], self.column.number(self.record)) {
            ([decimal, thousands], Some(current)) => (thousands / current).ln().abs() < (decimal / current).ln().abs(),
            _ => false,
        }
    }
}

/// Whether a cell's number is nearer to the first of two others than to the second, by ratio.
fn is_nearer(cell: CellText<'_>, first: CellText<'_>, second: CellText<'_>) -> bool {
    let number = |cell_text: CellText<'_>| readings(cell_text.text, false).first().copied().unwrap_or(f64::NAN);
    let distance = |reference| (number(cell) / number(reference)).ln().abs();
    distance(first) < distance(second)
}

fn changed_on_both_sides(exported: CellText<'_>, cell: CellText<'_>, current: &Value) -> String {
    let exported = if exported.text.is_empty() { "empty".into() } else { format!("`{}`", exported.text) };
    let current = if current.is_null() { "nothing".into() } else { layout::inline(current) };
    format!(
        "it has changed on both sides: it was exported as {exported}, the sheet has `{}`, and the record now has {current}. \
         To keep the record's value, empty the cell. To take the sheet's, put the record's in the column `{}…`",
        cell.text,
        super::AS_EXPORTED
    )
}
