//! Finds the sections and table rows of the manual that have some words.

use super::{Block, Location, pages};
use crate::search::{Match, Query};

const MOST_HITS: usize = 60;
const EXCERPT_LETTERS: usize = 150;

pub struct Hit {
    pub location: Location,
    /// The page and the heading that it is under.
    pub title: String,
    pub excerpt: String,
}

/// The best first: by a heading or a row's name, and then by the text. A section is listed once for its text.
pub fn search(typed: &str) -> Vec<Hit> {
    let query = Query::new(typed);
    let mut hits: Vec<(Option<Match>, Hit)> = Vec::new();
    for (page_index, page) in pages().iter().enumerate().skip(1) {
        let page_title = page.title();
        let mut title = page_title.clone();
        let mut is_section_listed = false;
        for (index, block) in page.blocks.iter().enumerate() {
            let mut excerpted = block;
            let rank = match block {
                Block::Heading { text, level, .. } => {
                    title = if *level == 1 { text.clone() } else { format!("{page_title} › {text}") };
                    is_section_listed = false;
                    excerpted = page.blocks.get(index + 1).unwrap_or(block);
                    query.rank(text, text)
                }
                _ => block.row_name().and_then(|name| query.rank(label_of_row(block).unwrap_or(&name), &name)),
            };
            if rank.is_some() || !is_section_listed && query.is_in(&block.text()) {
                is_section_listed = true;
                let location = Location { page: page_index, block: index };
                hits.push((rank, Hit { location, title: title.clone(), excerpt: excerpt(&excerpted.text(), &query) }));
            }
        }
    }
    hits.sort_by_key(|(rank, _)| (rank.is_none(), *rank));
    hits.into_iter().take(MOST_HITS).map(|(_, hit)| hit).collect()
}

/// A field's row starts its second cell with the field's label, in bold.
fn label_of_row(block: &Block) -> Option<&str> {
    let Block::Row { cells, .. } = block else { return None };
    cells.get(1)?.first().filter(|span| span.is_bold).map(|span| span.text.as_str())
}

/// From a few words before the first that matches.
fn excerpt(text: &str, query: &Query) -> String {
    let words: Vec<_> = text.split_whitespace().collect();
    let first_match =
        query.words().next().map(Query::new).and_then(|first| words.iter().position(|word| first.is_in(word)));
    let start = first_match.filter(|place| *place > 12).map_or(0, |place| place - 6);
    let rest = words[start..].join(" ");
    let shown: String = rest.chars().take(EXCERPT_LETTERS).collect();
    format!("{}{shown}{}", if start > 0 { "… " } else { "" }, if shown.len() < rest.len() { "…" } else { "" })
}
