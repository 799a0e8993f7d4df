//! Rows of figures, and the ways to write them out.

use std::borrow::Cow;

use proofhouse_project::{json_number, readings};
use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

/// A longer text sticks out of its column, and does not widen every other row.
const WIDEST_COLUMN: usize = 60;
/// A spreadsheet would run a text that starts with one of these as a formula, and GitHub Actions one with `::`.
const COMMAND_STARTS: [&str; 5] = ["=", "+", "-", "@", "::"];

#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    Empty,
    Text(String),
    /// A result, of which two decimals are shown.
    Number(f64),
    /// A field's value, in full.
    Exact(f64),
    Flag(bool),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    pub columns: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
}

/// Users' text with whatever could steer a terminal written out as an escape.
pub fn printable(text: &str) -> Cow<'_, str> {
    let steers = |character: char| {
        character.is_control() || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    if !text.contains(steers) {
        return text.into();
    }
    text.chars()
        .map(|character| if steers(character) { character.escape_default().to_string() } else { character.to_string() })
        .collect()
}

/// Users' text as a CSV file holds it, with an apostrophe before what could be run.
pub(crate) fn guarded(text: &str) -> String {
    let apostrophe = if starts_like_command(text) { "'" } else { "" };
    format!("{apostrophe}{}", printable(text).replace("##[", "##\\["))
}

pub(crate) fn unguarded(text: &str) -> String {
    text.strip_prefix('\'').filter(|rest| starts_like_command(rest)).unwrap_or(text).replace("##\\[", "##[")
}

fn starts_like_command(text: &str) -> bool {
    COMMAND_STARTS.iter().any(|start| text.trim_start().starts_with(start))
}

impl Cell {
    /// Fractions have two decimals.
    pub fn text(&self) -> String {
        match self {
            Self::Empty => String::new(),
            Self::Text(text) => text.clone(),
            Self::Flag(flag) => flag.to_string(),
            Self::Exact(number) | Self::Number(number) if !number.is_finite() => String::new(),
            Self::Exact(number) => json_number(*number).to_string(),
            Self::Number(number) => {
                let text = format!("{:.2}", (number * 100.0).round() / 100.0 + 0.0);
                text.strip_suffix(".00").unwrap_or(&text).to_owned()
            }
        }
    }
}

impl Table {
    pub fn cell(&self, id: &str, column: &str) -> Option<&Cell> {
        let row = self.rows.iter().find(|row| row.first().is_some_and(|first| first.text() == id))?;
        row.get(self.columns.iter().position(|name| name == column)?)
    }

    pub fn to_csv(&self) -> Result<Vec<u8>, csv::Error> {
        let mut writer = csv::Writer::from_writer(Vec::new());
        let heading: Vec<_> = self.columns.iter().cloned().map(Cell::Text).collect();
        for row in std::iter::once(&heading).chain(&self.rows) {
            writer.write_record(row.iter().map(|cell| match cell {
                Cell::Text(text) => guarded(text),
                // Where a point sets thousands apart, a spreadsheet would take 7.125 for 7125. It leaves 7.1250 alone.
                Cell::Exact(_) if readings(&cell.text(), true).len() > 1 => cell.text() + "0",
                _ => cell.text(),
            }))?;
        }
        writer.into_inner().map_err(|error| error.into_error().into())
    }

    pub fn to_json(&self) -> Value {
        let value = |cell: &Cell| match cell {
            Cell::Empty => Value::Null,
            Cell::Text(text) => json!(text),
            Cell::Flag(flag) => json!(flag),
            Cell::Exact(number) => json_number(*number),
            Cell::Number(number) => json_number((number * 100.0).round() / 100.0),
        };
        let row = |row: &Vec<Cell>| {
            self.columns.iter().zip(row).map(|(column, cell)| (column.clone(), value(cell))).collect::<Value>()
        };
        json!({ "rows": self.rows.iter().map(row).collect::<Value>() })
    }

    /// Aligned for a terminal: numbers to the right, the rest to the left.
    pub fn to_text(&self) -> String {
        let heading = self.columns.clone();
        let body = self.rows.iter().map(|row| row.iter().map(|cell| printable(&cell.text()).into_owned()).collect());
        let lines: Vec<Vec<String>> = std::iter::once(heading).chain(body).collect();
        let layout = |column: usize| {
            let width = lines
                .iter()
                .map(|line| line[column].width())
                .filter(|width| *width <= WIDEST_COLUMN)
                .max()
                .unwrap_or_default();
            (width, self.rows.iter().any(|row| matches!(row[column], Cell::Number(_))))
        };
        let layouts: Vec<_> = (0..self.columns.len()).map(layout).collect();
        let mut text = String::new();
        for line in &lines {
            for (cell, (width, is_numeric)) in line.iter().zip(&layouts) {
                let padding = " ".repeat(width.saturating_sub(cell.width()));
                text.extend(if *is_numeric { [&padding, cell, "  "] } else { [cell, &padding, "  "] });
            }
            text.truncate(text.trim_end_matches(' ').len());
            text.push('\n');
        }
        text
    }
}
