//! The game's house layout.

use jsonc_parser::ast::Value as Node;
use serde_json::Value;

use super::Document;
use super::locate::{self, Tree};

/// The longest that a container may be and still stay on one line.
const MOST_INLINE_BYTES: usize = 120;
/// Keys whose lists are pictures, with one row to a line.
const PICTURE_KEYS: [&str; 3] = ["rows", "blueprint", "picture"];

/// The white space of the file being written into.
#[derive(Clone, Copy)]
pub(crate) struct Style<'a> {
    pub indent: &'a str,
    pub newline: &'a str,
}

impl Style<'_> {
    pub const HOUSE: Style<'static> = Style { indent: "  ", newline: "\n" };
}

/// A whole text in the house layout, or none if it is not JSON or has comments, which would be lost.
///
/// Line ends are not part of the layout: git changes them at checkout, so a file keeps those of its first line.
pub fn format(text: &str) -> Option<String> {
    serde_json::from_str::<serde::de::IgnoredAny>(text).ok()?;
    let first_line = text.split_inclusive('\n').next().unwrap_or_default();
    let newline = if first_line.ends_with("\r\n") { "\r\n" } else { "\n" };
    // A file with no records is left as Proofhouse starts one.
    if text.replace("\r\n", "\n") == Document::EMPTY {
        return Some(text.to_owned());
    }
    let printer = Printer { text, style: Style { newline, ..Style::HOUSE }, tidies_numbers: true };
    Some(printer.print(&Tree::parse(text)?.root, 0, 0, false) + newline)
}

/// One record's text as it would stand in a file in the house layout. None as for [`format`].
pub(crate) fn format_record(text: &str, newline: &str) -> Option<String> {
    serde_json::from_str::<serde::de::IgnoredAny>(text).ok()?;
    let printer = Printer { text, style: Style { newline, ..Style::HOUSE }, tidies_numbers: true };
    Some(printer.print(&Tree::parse(text)?.root, 1, 0, false))
}

/// A value on one line.
pub fn inline(value: &Value) -> String {
    with_printer(value, Style::HOUSE, |printer, root| printer.inline(root, 0))
}

/// A value as it would stand at a depth of a file, where a record has depth 1.
pub(crate) fn at_depth(value: &Value, depth: usize, style: Style<'_>) -> String {
    with_printer(value, style, |printer, root| printer.print(root, depth, 0, false))
}

fn with_printer(value: &Value, style: Style<'_>, print: impl Fn(&Printer<'_>, &Node<'_>) -> String) -> String {
    let text = value.to_string();
    let printer = Printer { text: &text, style, tidies_numbers: false };
    Tree::parse(&text).map_or_else(|| text.clone(), |tree| print(&printer, &tree.root))
}

struct Printer<'a> {
    text: &'a str,
    style: Style<'a>,
    tidies_numbers: bool,
}

impl Printer<'_> {
    /// `lead_bytes` is what counts toward the line's length besides the value itself.
    fn print(&self, node: &Node<'_>, depth: usize, lead_bytes: usize, is_picture: bool) -> String {
        let Some((open, close)) = brackets(node) else { return self.scalar(node) };
        if depth > 1 && !is_picture {
            let inline = self.inline(node, depth);
            if inline.len() + lead_bytes <= MOST_INLINE_BYTES {
                return inline;
            }
        }
        let Style { indent, newline } = self.style;
        let start = format!("{newline}{}", indent.repeat(depth + 1));
        let parts = self.parts(node, |child, index, has_key, is_picture| {
            let lead_bytes = if index > 0 && !has_key { 2 + 2 * (depth + 1) } else { 0 };
            self.print(child, depth + 1, lead_bytes, is_picture)
        });
        format!("{open}{start}{}{newline}{}{close}", parts.join(&format!(",{start}")), indent.repeat(depth))
    }

    fn inline(&self, node: &Node<'_>, depth: usize) -> String {
        let Some((open, close)) = brackets(node) else { return self.scalar(node) };
        let parts = self.parts(node, |child, _, _, is_picture| {
            if is_picture { self.print(child, depth + 1, 0, true) } else { self.inline(child, depth + 1) }
        });
        format!("{open} {} {close}", parts.join(", "))
    }

    fn parts(&self, node: &Node<'_>, print: impl Fn(&Node<'_>, usize, bool, bool) -> String) -> Vec<String> {
        let part = |(index, child): (usize, locate::Child<'_, '_>)| match child.key {
            Some((key, place)) => {
                let is_picture =
                    PICTURE_KEYS.contains(&key) && child.node.as_array().is_some_and(|rows| rows.elements.len() > 1);
                format!("{}: {}", &self.text[place], print(child.node, index, true, is_picture))
            }
            None => print(child.node, index, false, false),
        };
        locate::children(node).into_iter().enumerate().map(part).collect()
    }

    fn scalar(&self, node: &Node<'_>) -> String {
        let source = &self.text[locate::span(node)];
        let is_decimal = self.tidies_numbers && matches!(node, Node::NumberLit(_)) && source.contains('.');
        if !is_decimal {
            return source.to_owned();
        }
        let Ok(number) = source.parse::<f64>() else { return source.to_owned() };
        let six_places = format!("{number:.6}");
        // The game would round finer numbers, which changes what they mean.
        if six_places.parse() != Ok(number) {
            return source.to_owned();
        }
        let short = six_places.trim_end_matches('0');
        if short.ends_with('.') { format!("{short}0") } else { short.to_owned() }
    }
}

fn brackets(node: &Node<'_>) -> Option<(char, char)> {
    match node {
        Node::Object(_) => Some(('{', '}')),
        Node::Array(_) => Some(('[', ']')),
        _ => None,
    }
}
