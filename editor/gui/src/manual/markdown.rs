//! Turns a page's Markdown into a flat list of blocks.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

#[derive(Clone, Debug, Default)]
pub struct Span {
    pub text: String,
    pub is_bold: bool,
    pub is_code: bool,
    pub link: Option<String>,
}

/// A table is one block for each row, so that a search or F1 can point at a row.
#[derive(Debug)]
pub enum Block {
    Heading {
        level: usize,
        anchor: String,
        text: String,
    },
    Paragraph(Vec<Span>),
    /// `marker` is empty for an item's later paragraphs.
    ListItem {
        depth: usize,
        marker: String,
        spans: Vec<Span>,
    },
    Code(String),
    /// `shares` are the columns' parts of the width, which sum to one.
    Row {
        is_head: bool,
        cells: Vec<Vec<Span>>,
        shares: Vec<f32>,
    },
}

fn joined(spans: &[Span]) -> String {
    spans.iter().map(|span| span.text.as_str()).collect()
}

impl Block {
    pub fn text(&self) -> String {
        match self {
            Self::Heading { text, .. } | Self::Code(text) => text.clone(),
            Self::Paragraph(spans) | Self::ListItem { spans, .. } => joined(spans),
            Self::Row { cells, .. } => cells.iter().map(|cell| joined(cell)).collect::<Vec<_>>().join(" · "),
        }
    }

    /// The first cell of a row of a table's body.
    pub fn row_name(&self) -> Option<String> {
        if let Self::Row { is_head: false, cells, .. } = self { cells.first().map(|cell| joined(cell)) } else { None }
    }
}

/// As GitHub makes it, so that one link serves both.
fn anchor_of(heading: &str) -> String {
    let kept = heading.chars().filter(|letter| letter.is_alphanumeric() || [' ', '-', '_'].contains(letter));
    kept.collect::<String>().to_lowercase().replace(' ', "-")
}

#[derive(Default)]
struct Reader {
    blocks: Vec<Block>,
    spans: Vec<Span>,
    /// How the next text is set.
    style: Span,
    is_in_image: bool,
    /// For each open list, the number of its next item if it has numbers.
    lists: Vec<Option<u64>>,
    marker: String,
    rows: Vec<Vec<Vec<Span>>>,
    cells: Vec<Vec<Span>>,
}

/// Pictures are left out, since they show the window that the reader already has.
pub(super) fn parse(source: &str) -> Vec<Block> {
    let mut reader = Reader::default();
    for event in Parser::new_ext(source, Options::ENABLE_TABLES) {
        match event {
            Event::Start(tag) => reader.start(tag),
            Event::End(tag) => reader.end(tag),
            Event::Text(text) => reader.push(&text, false),
            Event::Code(text) => reader.push(&text, true),
            Event::SoftBreak | Event::HardBreak => reader.push(" ", false),
            _ => {}
        }
    }
    reader.blocks
}

impl Reader {
    fn push(&mut self, text: &str, is_code: bool) {
        if !self.is_in_image {
            self.spans.push(Span { text: text.into(), is_code, ..self.style.clone() });
        }
    }

    fn start(&mut self, tag: Tag<'_>) {
        match tag {
            Tag::Strong => self.style.is_bold = true,
            // Other files of the repository are not here to be opened.
            Tag::Link { dest_url, .. } => {
                self.style.link = Some(dest_url.into_string()).filter(|url| !url.contains('/'))
            }
            Tag::Image { .. } => self.is_in_image = true,
            Tag::CodeBlock(_) | Tag::Table(_) => self.end_paragraph(),
            Tag::List(first_number) => {
                self.end_paragraph();
                self.lists.push(first_number);
            }
            Tag::Item => {
                self.marker = "•".into();
                if let Some(Some(number)) = self.lists.last_mut() {
                    self.marker = format!("{number}.");
                    *number += 1;
                }
            }
            _ => {}
        }
    }

    fn end(&mut self, tag: TagEnd) {
        match tag {
            TagEnd::Strong => self.style.is_bold = false,
            TagEnd::Link => self.style.link = None,
            TagEnd::Image => self.is_in_image = false,
            TagEnd::Paragraph | TagEnd::Item => self.end_paragraph(),
            TagEnd::List(_) => drop(self.lists.pop()),
            TagEnd::Heading(level) => {
                let text = joined(&std::mem::take(&mut self.spans));
                self.blocks.push(Block::Heading { level: level as usize, anchor: anchor_of(&text), text });
            }
            TagEnd::CodeBlock => {
                let text = joined(&std::mem::take(&mut self.spans));
                self.blocks.push(Block::Code(text.trim_end().into()));
            }
            TagEnd::TableCell => self.cells.push(std::mem::take(&mut self.spans)),
            TagEnd::TableHead | TagEnd::TableRow => self.rows.push(std::mem::take(&mut self.cells)),
            TagEnd::Table => self.end_table(),
            _ => {}
        }
    }

    fn end_paragraph(&mut self) {
        let spans = std::mem::take(&mut self.spans);
        match self.lists.len() {
            _ if spans.is_empty() => {}
            0 => self.blocks.push(Block::Paragraph(spans)),
            depth => self.blocks.push(Block::ListItem { depth, marker: std::mem::take(&mut self.marker), spans }),
        }
    }

    /// A column's width follows its longest cell, up to the length from which a cell must wrap anyway.
    fn end_table(&mut self) {
        const LETTERS: std::ops::RangeInclusive<usize> = 7..=60;
        let rows = std::mem::take(&mut self.rows);
        let longest = |column: usize| {
            let lengths = rows.iter().filter_map(|row| Some(joined(row.get(column)?).chars().count()));
            lengths.max().unwrap_or_default().clamp(*LETTERS.start(), *LETTERS.end()) as f32 + 4.0
        };
        let lengths: Vec<_> = (0..rows.first().map_or(0, Vec::len)).map(longest).collect();
        let total: f32 = lengths.iter().sum();
        let shares: Vec<_> = lengths.iter().map(|length| length / total).collect();
        for (index, cells) in rows.into_iter().enumerate() {
            self.blocks.push(Block::Row { is_head: index == 0, cells, shares: shares.clone() });
        }
    }
}
