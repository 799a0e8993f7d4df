//! A CSV text as a header and rows of cells.

use super::{AS_EXPORTED, ImportError};

/// It is put after the text. If it does not come out as a row of its own, a quote was left open.
const END_MARK: &str = "\u{1}";

pub(super) struct Row {
    pub line: u64,
    pub cells: Vec<String>,
}

/// A heading as it is compared.
#[derive(PartialEq)]
pub(super) struct ColumnName {
    /// In small letters, with nothing but letters and digits.
    pub key: String,
    /// What stands in brackets after it.
    pub unit: String,
    /// Whether it is one of the trailing columns that keep what was exported.
    pub is_as_exported: bool,
}

pub(super) struct Sheet {
    pub header: Row,
    pub names: Vec<ColumnName>,
    pub id_place: usize,
    /// Without empty rows, and without repeats of the header.
    pub body: Vec<Row>,
    pub delimiter: char,
}

impl Row {
    pub fn cell(&self, place: usize) -> Option<&str> {
        self.cells.get(place).map(String::as_str)
    }
}

impl ColumnName {
    pub fn parse(heading: &str) -> Self {
        let copied = heading.strip_prefix(AS_EXPORTED);
        let heading = copied.unwrap_or(heading);
        let (name, unit) = heading.split_once(['(', '[']).unwrap_or((heading, ""));
        Self {
            key: name.chars().filter(|letter| letter.is_alphanumeric()).collect::<String>().to_lowercase(),
            unit: unit.trim_end_matches([')', ']', ' ']).trim().into(),
            is_as_exported: copied.is_some(),
        }
    }

    fn is_id(&self) -> bool {
        self.key == "id" && !self.is_as_exported
    }
}

impl Sheet {
    pub fn parse(bytes: &[u8]) -> Result<Self, ImportError> {
        let line_of = |offset: usize| 1 + bytes[..offset].iter().filter(|byte| **byte == b'\n').count();
        let text = str::from_utf8(bytes).map_err(|error| ImportError::NotUtf8(line_of(error.valid_up_to())))?;
        let text = format!("{}\n{END_MARK}", text.trim_start_matches('\u{feff}'));
        let found =
            [',', ';', '\t'].into_iter().find_map(|delimiter| Some((rows_from_header(&text, delimiter)?, delimiter)));
        let (mut body, delimiter) = found.ok_or(ImportError::NoHeader)?;
        if let Some(last_row) = body.pop()
            && last_row.cells != [END_MARK]
        {
            return Err(ImportError::OpenQuote(last_row.line));
        }
        let header = body.remove(0);
        body.retain(|row| row.cells != header.cells);

        let names: Vec<_> = header.cells.iter().map(|heading| ColumnName::parse(heading)).collect();
        for (place, name) in names.iter().enumerate().filter(|(_, name)| !name.key.is_empty()) {
            if names[..place]
                .iter()
                .any(|earlier| earlier.key == name.key && earlier.is_as_exported == name.is_as_exported)
            {
                return Err(ImportError::RepeatedColumn(header.line, header.cells[place].clone()));
            }
        }
        let id_place = names.iter().position(ColumnName::is_id).unwrap_or_default();
        Ok(Self { header, names, id_place, body, delimiter })
    }

    /// The place of the trailing column that keeps a key as it was exported.
    pub fn place_as_exported(&self, key: &str) -> Option<usize> {
        self.names.iter().position(|name| name.is_as_exported && name.key == key)
    }

    /// A row in which an open quote has taken in later rows, up to the next quote. Those are known by their ids.
    pub fn row_with_swallowed_rows(&self, is_id: impl Fn(&str) -> bool) -> Option<&Row> {
        let is_row = |line: &str| {
            let id = line.split(self.delimiter).nth(self.id_place);
            line.contains(self.delimiter) && id.is_some_and(|id| is_id(id.trim_matches([' ', '"'])))
        };
        self.body.iter().find(|row| row.cells.iter().any(|cell| cell.split(['\r', '\n']).skip(1).any(is_row)))
    }
}

/// The rows from the header on, without empty ones. None if no row is a header with this delimiter.
fn rows_from_header(text: &str, delimiter: char) -> Option<Vec<Row>> {
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter as u8)
        .from_reader(text.as_bytes());
    let mut counted = 0;
    let mut line = 1;
    let rows = reader.records().flatten().map(|cells| {
        // The reader's own count of lines is off after CRLF and blank lines.
        let at = cells.position().map_or(0, |place| place.byte() as usize);
        let start = text.len() - text[at..].trim_start_matches(['\r', '\n']).len();
        line += text[counted..start].matches('\n').count() as u64;
        counted = start;
        Row { line, cells: cells.iter().map(|cell| cell.trim().to_owned()).collect() }
    });
    let filled = |row: &Row| row.cells.iter().filter(|cell| !cell.is_empty()).count();
    let is_header = |row: &Row| filled(row) > 1 && row.cells.iter().any(|cell| ColumnName::parse(cell).is_id());
    let rows: Vec<_> = rows.skip_while(|row| !is_header(row)).filter(|row| filled(row) > 0).collect();
    (!rows.is_empty()).then_some(rows)
}
