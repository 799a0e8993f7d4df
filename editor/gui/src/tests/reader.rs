//! Follows a page of the manual in the window, step by step.
//!
//! Each act must be one that the step's text asks for. A step fails if it names a control in bold, or a shortcut, that
//! the test has not used. So neither the page nor the window can change without the other.

use std::collections::BTreeSet;

use egui::KeyboardShortcut;

use super::*;
use crate::manual::{self, Block, Location, Span};

pub(super) struct Reader {
    pub window: Window,
    /// Those that have not been read yet.
    blocks: &'static [Block],
    step: String,
    text: String,
    unused: BTreeSet<String>,
}

fn spans(block: &Block) -> Vec<&Span> {
    match block {
        Block::Paragraph(spans) | Block::ListItem { spans, .. } => spans.iter().collect(),
        Block::Row { cells, .. } => cells.iter().flatten().collect(),
        _ => Vec::new(),
    }
}

fn is_step(block: &Block) -> bool {
    matches!(block, Block::Heading { text, .. } if text.starts_with(char::is_numeric))
}

fn shortcut(keys: &str) -> Option<KeyboardShortcut> {
    let (modifiers, name) =
        keys.strip_prefix("Ctrl+").map_or((Modifiers::NONE, keys), |name| (Modifiers::COMMAND, name));
    Some(KeyboardShortcut::new(modifiers, Key::from_name(name)?))
}

impl Reader {
    /// The window is as on a first start.
    pub fn of(page: &str) -> Self {
        let blocks = &manual::pages()[Location::of_link(page, 0).unwrap().page].blocks;
        let window = Window::first_start(Home::default(), None);
        Self { window, blocks, step: String::new(), text: String::new(), unused: BTreeSet::new() }
    }

    #[track_caller]
    pub fn step(&mut self, heading: &str) {
        assert!(self.unused.is_empty(), "“{}” also asks for {:?}", self.step, self.unused);
        let rest = &self.blocks[self.blocks.iter().position(is_step).unwrap()..];
        assert_eq!(rest[0].text(), heading);
        let length = rest[1..].iter().take_while(|block| !matches!(block, Block::Heading { .. })).count();
        let (blocks, later) = rest[1..].split_at(length);
        self.blocks = later;
        self.step = heading.into();
        self.text = blocks.iter().map(Block::text).collect::<Vec<_>>().join(" ");
        self.unused = blocks.iter().flat_map(spans).filter(|span| span.is_bold).map(|span| span.text.clone()).collect();
        let words = self.text.split([' ', ',', '.']);
        let shortcuts = words.filter(|word| word.len() > 1 && word.starts_with(['C', 'F']) && shortcut(word).is_some());
        self.unused.extend(shortcuts.map(Into::into));
    }

    #[track_caller]
    pub fn finish(self) {
        assert!(self.unused.is_empty(), "“{}” also asks for {:?}", self.step, self.unused);
        assert!(!self.blocks.iter().any(is_step), "the page has more steps");
    }

    /// Notes that the step's words have been acted on, and gives them back.
    #[track_caller]
    pub fn reads<'a>(&mut self, words: &'a str) -> &'a str {
        assert!(self.text.contains(words), "“{}” does not say {words}", self.step);
        self.unused.remove(words);
        words
    }

    #[track_caller]
    pub fn click(&mut self, name: &str) {
        self.reads(name);
        self.window.click(name);
    }

    /// For a control whose name goes on, as with a figure's value.
    #[track_caller]
    pub fn click_containing(&mut self, words: &str, more: &str) {
        self.reads(words);
        self.window.0.get_all_by_label_contains(more).find(|_| more.contains(words)).unwrap().click();
        self.window.settle();
    }

    #[track_caller]
    pub fn press(&mut self, keys: &str) {
        let shortcut = shortcut(self.reads(keys)).unwrap();
        self.window.press(shortcut.modifiers, shortcut.logical_key);
    }

    /// Types where the focus is, and presses Enter.
    #[track_caller]
    pub fn enter(&mut self, text: &str) {
        self.reads(text);
        self.window.type_and_enter(text);
    }

    /// Waits until the window shows what the step says that it does.
    #[track_caller]
    pub fn sees(&mut self, words: &str) {
        self.reads(words);
        self.window.wait_for(words);
    }
}
