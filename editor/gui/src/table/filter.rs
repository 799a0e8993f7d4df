//! Reads what was typed in the filter box.

use std::cmp::Ordering;

use proofhouse_balance::TableColumn;
use proofhouse_project::readings;

use crate::widgets;

/// A term such as `weight>2000`: its column, the orders that pass, and its value.
pub type Comparison<'a> = (&'a TableColumn, &'static [Ordering], &'a str);

/// The words of a filter, with no spaces round a comparison.
pub fn terms(filter: &str) -> Vec<String> {
    let mut terms: Vec<String> = Vec::new();
    for word in filter.to_lowercase().split_whitespace() {
        match terms.last_mut() {
            Some(last) if last.ends_with(['<', '>', '=']) || word.starts_with(['<', '>', '=']) => last.push_str(word),
            _ => terms.push(word.into()),
        }
    }
    terms
}

/// None for a plain word. Of columns with one name, the first counts.
pub fn parse_comparison<'a>(
    mut table_columns: impl Iterator<Item = &'a TableColumn>,
    term: &'a str,
) -> Result<Option<Comparison<'a>>, String> {
    use Ordering::{Equal, Greater, Less};
    let signs: [(&str, &[Ordering]); 5] =
        [("<=", &[Less, Equal]), (">=", &[Greater, Equal]), ("<", &[Less]), (">", &[Greater]), ("=", &[Equal])];
    let Some((wanted, (name, value))) =
        signs.into_iter().find_map(|(sign, wanted)| Some((wanted, term.split_once(sign)?)))
    else {
        return Ok(None);
    };
    let is_named = |table_column: &&TableColumn| {
        table_column.key() == name || table_column.title().to_lowercase().replace([' ', '-'], "_") == name
    };
    let table_column = table_columns.find(is_named).ok_or_else(|| format!("No column is called {name}"))?;
    match readings(value, false).len() {
        _ if value.is_empty() => Err(format!("{} needs a value", widgets::capitalised(name))),
        2 => Err(format!("{value} could be read two ways")),
        0 if table_column.is_numeric() => Err(format!("Give {name} as a plain number {}", table_column.unit())
            .trim()
            .replace("number ", "number, in ")),
        _ => Ok(Some((table_column, wanted, value))),
    }
}
