//! Finds the sections and table rows of the manual that have some words.

use super::{Block, Location, pages};
use crate::search::{Match, Query, plain};

const MOST_HITS: usize = 60;
const EXCERPT_LETTERS: usize = 150;

pub struct Hit {
    pub location: Location,
    /// The page and the heading that it is under.
    pub title: String,
    pub excerpt: String,
}

/// Words that a question is full of, and that tell no section from another.
const FILLER_WORDS: [&str; 22] = [
    "a", "an", "and", "are", "can", "do", "does", "for", "how", "i", "in", "is", "it", "my", "not", "of", "on", "the",
    "to", "what", "where", "why",
];
/// It is about Proofhouse's code, which nobody in the window is asking about.
const LAST_RESORT: &str = "architecture.md";

/// The best first: by a heading or a row's name, and then by how many of the words a section has.
pub fn search(typed: &str) -> Vec<Hit> {
    let query = Query::new(typed);
    let mut stems: Vec<_> = query.words().filter(|word| !FILLER_WORDS.contains(word)).map(stem).collect();
    if stems.is_empty() {
        stems = query.words().collect();
    }
    let mut hits = Vec::new();
    for (page_index, page) in pages().iter().enumerate().skip(1) {
        let mut start = 0;
        for section in page.blocks.chunk_by(|_, next| !matches!(next, Block::Heading { .. })) {
            let heading = section[0].text();
            let title = if start == 0 { heading.clone() } else { format!("{} › {heading}", page.title()) };
            for (rank, index) in matches_in(section, &query, &stems) {
                let excerpt = excerpt(&section.get(index.max(1)).unwrap_or(&section[0]).text(), &stems);
                let hit = Hit {
                    location: Location { page: page_index, block: start + index },
                    title: title.clone(),
                    excerpt,
                };
                hits.push((page.name == LAST_RESORT, rank, hit));
            }
            start += section.len();
        }
    }
    hits.sort_by_key(|(is_last_resort, rank, _)| (*is_last_resort, *rank));
    hits.into_iter().take(MOST_HITS).map(|(.., hit)| hit).collect()
}

/// The best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    /// And whether it names a row. A heading has more to say, so it comes first.
    Name(Match, bool),
    /// How many of the words its section lacks, how many its heading lacks, and how many the block itself lacks.
    Text(usize, usize, usize),
}

/// The blocks of a section that are named by the query, or else the one that has most of its words.
fn matches_in(section: &[Block], query: &Query, stems: &[&str]) -> Vec<(Rank, usize)> {
    let by_name = |(index, block): (usize, &Block)| {
        let name = if index == 0 { block.text() } else { block.row_name()? };
        let found = query.rank(label_of_row(block).unwrap_or(&name), &name)?;
        Some((Rank::Name(found, index > 0), index))
    };
    let named: Vec<_> = section.iter().enumerate().filter_map(by_name).collect();
    if !named.is_empty() {
        return named;
    }
    let texts: Vec<_> = section.iter().map(|block| plain(&block.text())).collect();
    let lacking = |texts: &[String]| stems.iter().filter(|stem| !texts.iter().any(|text| text.contains(*stem))).count();
    let lacked_by_section = lacking(&texts);
    let best = (0..texts.len()).map(|index| (lacking(&texts[index..=index]), index)).min();
    let best = best.filter(|_| lacked_by_section <= stems.len() / 2);
    best.map(|(lacked, index)| (Rank::Text(lacked_by_section, lacking(&texts[..1]), lacked), index))
        .into_iter()
        .collect()
}

/// Without an ending, so that `guns` finds `gun` and `proficiency` finds `proficiencies`.
fn stem(word: &str) -> &str {
    let stems = ["ies", "ing", "es", "ed", "s", "y", "e"].into_iter().filter_map(|ending| word.strip_suffix(ending));
    stems.into_iter().find(|stem| stem.len() >= 3).unwrap_or(word)
}

/// A field's row starts its second cell with the field's label, in bold.
fn label_of_row(block: &Block) -> Option<&str> {
    let Block::Row { cells, .. } = block else { return None };
    cells.get(1)?.first().filter(|span| span.is_bold).map(|span| span.text.as_str())
}

/// From a few words before the first that matches.
fn excerpt(text: &str, stems: &[&str]) -> String {
    let words: Vec<_> = text.split_whitespace().collect();
    let first_match = words.iter().position(|word| stems.iter().any(|stem| plain(word).contains(stem)));
    let start = first_match.filter(|place| *place > 12).map_or(0, |place| place - 6);
    let rest = words[start..].join(" ");
    let shown: String = rest.chars().take(EXCERPT_LETTERS).collect();
    format!("{}{shown}{}", if start > 0 { "… " } else { "" }, if shown.len() < rest.len() { "…" } else { "" })
}
