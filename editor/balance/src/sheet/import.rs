//! Reads a sheet back, and works out what it would change.

use std::collections::HashMap;

use proofhouse_project::{Column, Edit, Project, RecordKey, Resolved, closest};
use serde::Serialize;
use serde_json::Value;
use thiserror::Error;

use crate::arsenal::Reading;
use crate::{Heading, printable};

#[derive(Debug, Error, PartialEq, Eq)]
pub enum ImportError {
    #[error("line {0} is not UTF-8; save the sheet as “CSV UTF-8”")]
    NotUtf8(usize),
    #[error("no row names a column `id` and another beside it, with commas, semicolons or tabs between them")]
    NoHeader,
    #[error("line {0} has the column `{1}` twice")]
    RepeatedColumn(u64, String),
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

/// A heading as it is compared, and the unit in brackets after it.
fn parse_heading(text: &str) -> (String, &str) {
    let (name, unit) = text.split_once(['(', '[']).unwrap_or((text, ""));
    (
        name.chars().filter(|letter| letter.is_alphanumeric()).collect::<String>().to_lowercase(),
        unit.trim_end_matches([')', ']', ' ']).trim(),
    )
}

type Row = (u64, Vec<String>);

/// The rows from the header on, without empty ones, and whether commas set the cells apart.
fn rows(text: &str) -> Option<(Vec<Row>, bool)> {
    [b',', b';', b'\t'].into_iter().find_map(|delimiter| {
        let mut reader = csv::ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .delimiter(delimiter)
            .from_reader(text.as_bytes());
        let (mut counted, mut line) = (0, 1);
        let rows = reader.records().flatten().map(|cells| {
            // The reader's own count of lines is off after CRLF and blank lines.
            let at = cells.position().map_or(0, |place| place.byte() as usize);
            let start = text.len() - text[at..].trim_start_matches(['\r', '\n']).len();
            line += text[std::mem::replace(&mut counted, start)..start].matches('\n').count() as u64;
            (line, cells.iter().map(|cell| cell.trim().to_owned()).collect::<Vec<_>>())
        });
        let filled = |cells: &[String]| cells.iter().filter(|cell| !cell.is_empty()).count();
        let is_header = |cells: &[String]| filled(cells) > 1 && cells.iter().any(|cell| parse_heading(cell).0 == "id");
        let rows: Vec<_> =
            rows.skip_while(|(_, cells)| !is_header(cells)).filter(|(_, cells)| filled(cells) > 0).collect();
        (!rows.is_empty()).then_some((rows, delimiter == b','))
    })
}

impl Import {
    pub fn read(project: &Project, bytes: &[u8]) -> Result<Self, ImportError> {
        let line_of = |offset: usize| 1 + bytes[..offset].iter().filter(|byte| **byte == b'\n').count();
        let text = str::from_utf8(bytes).map_err(|error| ImportError::NotUtf8(line_of(error.valid_up_to())))?;
        let (rows, has_commas) = rows(text.trim_start_matches('\u{feff}')).ok_or(ImportError::NoHeader)?;
        let ((header_line, header), body) = rows.split_first().ok_or(ImportError::NoHeader)?;
        let headings: Vec<_> = header.iter().map(|text| parse_heading(text)).collect();
        let is_repeated = |place: &usize| {
            !headings[*place].0.is_empty() && headings[..*place].iter().any(|other| other.0 == headings[*place].0)
        };
        if let Some(place) = (0..headings.len()).find(is_repeated) {
            return Err(ImportError::RepeatedColumn(*header_line, header[place].clone()));
        }

        let mut reader = Reader {
            project,
            id_place: headings.iter().position(|(name, _)| name == "id").unwrap_or_default(),
            is_known: vec![false; headings.len()],
            header,
            headings,
            doubts_point: !has_commas,
            columns: HashMap::new(),
            emptied: 0,
        };
        let body: Vec<_> = body.iter().filter(|(_, cells)| cells != header).collect();
        let mut lines: HashMap<_, Vec<_>> = HashMap::new();
        body.iter().for_each(|(line, cells)| lines.entry(cells.get(reader.id_place)).or_default().push(*line));
        let mut import = Self::default();
        for (line, cells) in body {
            let twin = lines[&cells.get(reader.id_place)].iter().find(|other| *other != line);
            match (reader.row(cells), twin) {
                (Err(message), _) => import.problems.push(RowProblem { line: *line, message }),
                (_, Some(other)) => {
                    import.problems.push(RowProblem { line: *line, message: format!("Line {other} has the same id") })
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
    header: &'a [String],
    headings: Vec<(String, &'a str)>,
    id_place: usize,
    /// Where commas do not set cells apart they may be decimal, and a point may then mark thousands.
    doubts_point: bool,
    /// By the address of a schema.
    columns: HashMap<usize, Vec<Column>>,
    is_known: Vec<bool>,
    emptied: usize,
}

impl Reader<'_> {
    fn row(&mut self, cells: &[String]) -> Result<Vec<CellChange>, String> {
        let width = self.header.iter().rposition(|heading| !heading.is_empty()).map_or(0, |last| last + 1);
        // A stray or missing separator would move every later value into the wrong column.
        if cells.len() < width || cells.len() > self.header.len() && cells[width..].iter().any(|cell| !cell.is_empty())
        {
            return Err(format!("It has {} cells, and the header {width}", cells.len()));
        }
        let id = Some(unguarded(&cells[self.id_place])).filter(|id| !id.is_empty()).ok_or("It has no id")?;
        let (key, record) = self.project.lookup(id).map_err(|cause| cause.to_string())?;
        let schema =
            record.schema.as_ref().filter(|_| !record.record.is_broken()).ok_or("Its record cannot be read")?;
        let columns = self.columns.entry(std::sync::Arc::as_ptr(schema).addr()).or_insert_with(|| Column::all(schema));
        let mut changes = Vec::new();
        for (place, ((name, unit), text)) in self.headings.iter().zip(cells).enumerate() {
            let Some(column) = columns.iter().find(|column| parse_heading(&column.key).0 == *name) else { continue };
            self.is_known[place] = true;
            self.emptied += usize::from(
                text.is_empty() && record.get(&column.field().key).is_some() && !column.text(record).is_empty(),
            );
            let cell = Cell { project: self.project, key, record, column };
            let change = cell.change(unguarded(text), unit, self.doubts_point);
            changes.extend(change.map_err(|why| format!("`{id}`, column `{}`: {why}", self.header[place]))?);
        }
        // Each would start the field afresh, and undo the other.
        let mut whole: Vec<CellChange> = Vec::new();
        for mut change in changes {
            if let Edit::Assign { pointer, value: Value::Object(parts), .. } = &change.edit
                && whole.iter().any(|other| matches!(&other.edit, Edit::Assign { pointer: own, .. } if own == pointer))
                && let Some((part, value)) = parts.iter().next_back()
            {
                change.edit = Edit::Assign { key, pointer: format!("{pointer}/{part}"), value: value.clone() };
            }
            whole.push(change);
        }
        Ok(whole)
    }

    fn notes(&self) -> Vec<String> {
        let is_measured = |name: &str| Reading::all().any(|own| parse_heading(Heading::Measured(own).key()).0 == name);
        let keys = || self.columns.values().flatten().map(|column| column.key.as_str());
        let unread = self.header.iter().zip(&self.headings).zip(&self.is_known).filter(|(_, is_known)| !**is_known);
        let unread = unread.filter(|((_, (name, _)), _)| !name.is_empty() && name != "id" && !is_measured(name));
        let notes = unread.filter(|_| !self.columns.is_empty()).map(|((heading, _), _)| {
            let meant = closest(heading.split('(').next().unwrap_or_default().trim(), keys());
            let meant = meant.map(|meant| format!(" Did you mean `{meant}`?")).unwrap_or_default();
            format!("The column `{heading}` is no field of these records, so it is passed over.{meant}")
        });
        let emptied =
            (self.emptied > 0).then(|| format!("Empty cells leave their values as they are: {}.", self.emptied));
        notes.chain(emptied).collect()
    }
}

/// Without the apostrophe that keeps a text from being run as a formula.
fn unguarded(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| rest.trim_start().starts_with(['=', '+', '-', '@'])).unwrap_or(text)
}

struct Cell<'a> {
    project: &'a Project,
    key: RecordKey,
    record: &'a Resolved,
    column: &'a Column,
}

impl Cell<'_> {
    fn change(&self, text: &str, unit: &str, doubts_point: bool) -> Result<Option<CellChange>, String> {
        let Self { project, key, record, column } = *self;
        let old = column.text(record);
        let unit = if unit.is_empty() || column.measure().is_some() { unit } else { &column.unit };
        let is_as_exported = column.measure().is_none() || unit.eq_ignore_ascii_case(&column.unit);
        if text.is_empty() || is_as_exported && text == printable(&old).trim() {
            return Ok(None);
        }
        if text.starts_with('=') && column.is_numeric() {
            return Err(format!("`{text}` is a formula; save the sheet with values in place of formulas"));
        }
        let values = column.parse(text, unit, doubts_point)?;
        let before = column.parse(&old, &column.unit, false).ok().and_then(|values| values.into_iter().next_back());
        let before = before.filter(|_| !old.is_empty()).unwrap_or_default();
        // A number that could be read two ways is clear enough if one of them is what it was.
        if values.contains(&before) {
            return Ok(None);
        }
        let after = Column::only(text, values)?;
        column.objection(project, record, &after).map_or(Ok(()), Err)?;
        Ok(Some(CellChange {
            id: super::name_in_sheet(record),
            column: column.key.clone(),
            title: Heading::Field(column.clone().into()).title(),
            name: record.name().into(),
            edit: column.assigning(key, record, after.clone()),
            before,
            after,
        }))
    }
}
