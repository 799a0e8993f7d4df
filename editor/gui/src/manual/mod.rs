//! The manual as data: the pages of `docs/`, built into the program. It knows nothing of drawing.

mod markdown;
mod search;

use std::sync::LazyLock;

pub use markdown::{Block, Span};
use proofhouse_project::Field;
pub use search::{Hit, search};

macro_rules! sources {
    ($($name:literal),* $(,)?) => {
        [$(($name, include_str!(concat!("../../../../docs/", $name)))),*]
    };
}

/// The contents come first. Of equal matches, a search lists those of earlier pages first.
static PAGES: LazyLock<Vec<Page>> = LazyLock::new(|| {
    let sources = sources![
        "README.md",
        "tutorial.md",
        "editor.md",
        "range.md",
        "glossary.md",
        "installing.md",
        "own-game.md",
        "weapons.md",
        "design.md",
        "scenarios.md",
        "workbench.md",
        "rules.md",
        "trials.md",
        "modding.md",
        "upgrading.md",
        "content.md",
        "commit-gate.md",
        "commands.md",
        "engine.md",
        "fields.md",
        "findings.md",
        "measurements.md",
        "architecture.md",
    ];
    sources.into_iter().map(|(name, source)| Page { name, blocks: markdown::parse(source) }).collect()
});

pub const CONTENTS: &str = "README.md";
const FIELDS: &str = "fields.md";

pub struct Page {
    /// Of its file.
    pub name: &'static str,
    pub blocks: Vec<Block>,
}

impl Page {
    pub fn title(&self) -> String {
        self.blocks.first().map(Block::text).unwrap_or_default()
    }
}

pub fn pages() -> &'static [Page] {
    &PAGES
}

/// One block of one page, by their places in [`pages`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Location {
    pub page: usize,
    pub block: usize,
}

impl Location {
    /// `link` is as the pages write it, such as `range.md#lane`. One that names no page stays on `page`.
    pub fn of_link(link: &str, page: usize) -> Option<Self> {
        let (name, wanted_anchor) = link.split_once('#').unwrap_or((link, ""));
        let page = if name.is_empty() { page } else { pages().iter().position(|page| page.name == name)? };
        let is_wanted = |block: &Block| matches!(block, Block::Heading { anchor, .. } if wanted_anchor.is_empty() || anchor == wanted_anchor);
        Some(Self { page, block: pages()[page].blocks.iter().position(is_wanted)? })
    }
}

/// What F1 asks the manual for.
#[derive(Clone, Debug, PartialEq)]
pub enum HelpTopic {
    Link(String),
    /// Keys repeat from one kind of record to the next, so a field's row is known by its help too.
    Field {
        key: String,
        help: String,
    },
}

impl HelpTopic {
    pub fn link(link: &str) -> Self {
        Self::Link(link.into())
    }

    pub fn finding(code: &str) -> Self {
        Self::Link(format!("findings.md#{code}"))
    }

    /// None for a part of a field that has no words of its own.
    pub fn field(field: &Field) -> Option<Self> {
        if field.is_extra {
            return Some(Self::link("workbench.md#a-studios-own-fields"));
        }
        (!field.help.is_empty()).then(|| Self::Field { key: field.key.clone(), help: field.help.replace('`', "") })
    }

    pub fn location(&self) -> Option<Location> {
        let (key, help) = match self {
            Self::Link(link) => return Location::of_link(link, 0),
            Self::Field { key, help } => (key, help),
        };
        let top = Location::of_link(FIELDS, 0)?;
        let blocks = pages()[top.page].blocks.iter().enumerate();
        let rows =
            blocks.filter(|(_, block)| block.row_name().is_some_and(|path| path.rsplit('.').next() == Some(key)));
        let (block, _) = rows.min_by_key(|(_, row)| !row.text().contains(help))?;
        Some(Location { block, ..top })
    }
}
