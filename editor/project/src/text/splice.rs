//! Works out the smallest change of text that makes an edit, in the style of what is around it.

use std::ops::Range;

use jsonc_parser::ast::Value as Node;
use serde_json::{Value, json};

use super::layout::{self, Style};
use super::locate::{self, Tree};
use super::{Document, pointer, scan};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Splice {
    pub span: Range<usize>,
    pub text: String,
}

pub(crate) struct Splicer<'a> {
    document: &'a Document,
    /// Comments are blank in this.
    text: &'a str,
    style: Style<'a>,
}

impl<'a> Splicer<'a> {
    pub fn new(document: &'a Document) -> Self {
        let text = document.parsed_text();
        let indent = document.entries.first().and_then(|entry| scan::indent_before(text, entry.span.start));
        let style = Style {
            indent: indent.filter(|indent| !indent.is_empty()).unwrap_or(Style::HOUSE.indent),
            newline: if text.contains("\r\n") { "\r\n" } else { "\n" },
        };
        Self { document, text, style }
    }

    /// For a record that stands in a document of its own, and is to look like the file that it came from.
    pub fn with_style(document: &'a Document, style: Style<'a>) -> Self {
        Self { document, text: document.parsed_text(), style }
    }

    pub fn style(&self) -> Style<'a> {
        self.style
    }

    /// Sets the value at a pointer in a record, adding what is missing on the way. The step `-`, or
    /// a list's length, appends. None if the pointer leads through something that cannot hold it.
    pub fn set(&self, entry: usize, pointer: &str, value: &Value) -> Option<Vec<Splice>> {
        let (tree, origin) = self.tree(entry)?;
        let steps = pointer::steps(pointer);
        let (found, depth) = tree.descend(&steps);
        let Some((step, deeper)) = steps[depth..].split_first() else {
            let own_line = scan::indent_before(self.text, origin + found.span().start).is_some();
            let text = self.print(value, own_line, depth + 1);
            return Some(vec![Splice { span: shifted(locate::span(found.node), origin), text }]);
        };
        let wrap = |inner: Value, step: &String| {
            if step == "-" || step == "0" { json!([inner]) } else { json!({ step: inner }) }
        };
        let value = deeper.iter().rev().fold(value.clone(), wrap);
        let children = locate::children(found.node);
        let key = match found.node {
            Node::Object(_) => format!("{}{}", json!(step), self.colon(children.last(), origin)),
            Node::Array(_) if step == "-" || step.parse() == Ok(children.len()) => String::new(),
            _ => return None,
        };
        let container = shifted(locate::span(found.node), origin);
        let spans: Vec<_> = children.iter().map(|child| shifted(child.span(), origin)).collect();
        let own_line = spans.last().is_some_and(|last| scan::indent_before(self.text, last.start).is_some());
        let text = format!("{key}{}", self.print(&value, own_line, depth + 2));
        Some(match spans.last() {
            // Going in before the last key keeps the diff to one line.
            Some(last) if own_line && !key.is_empty() => {
                let at = spans.iter().rev().nth(1).map_or(container.start + 1, |before| self.line_end(before.end));
                vec![insertion(at.min(last.start), format!("{}{text},", self.gap_before(last.start)))]
            }
            Some(last) => self.append(last, &text),
            None => vec![self.fill(&container, format!(" {text} "))],
        })
    }

    /// Puts an element into the list at a pointer, so that it gets this index.
    pub fn insert_element(&self, entry: usize, list: &str, index: usize, value: &Value) -> Option<Vec<Splice>> {
        let (tree, origin) = self.tree(entry)?;
        let steps = pointer::steps(list);
        let (found, depth) = tree.descend(&steps);
        let children = locate::children(found.node);
        let Some(next) = children.get(index).filter(|_| depth == steps.len()) else {
            return self.set(entry, &pointer::join(list, index), value);
        };
        let start = origin + next.span().start;
        let text = self.print(value, scan::indent_before(self.text, start).is_some(), depth + 2);
        Some(vec![insertion(start, format!("{text},{}", self.gap_before(start)))])
    }

    /// Adds a member to the object at a pointer, right after another member or else first.
    pub fn insert_member(
        &self,
        entry: usize,
        object: &str,
        after: Option<&String>,
        key: &str,
        value: &Value,
    ) -> Option<Vec<Splice>> {
        let (tree, origin) = self.tree(entry)?;
        let (found, depth) = tree.descend(&pointer::steps(object));
        let children = locate::children(found.node);
        let index = after.map_or(Some(0), |after| Some(locate::position(&children, after)? + 1))?;
        let neighbour = shifted(children.get(index).or(children.last())?.span(), origin);
        let own_line = scan::indent_before(self.text, neighbour.start).is_some();
        let text =
            format!("{}{}{}", json!(key), self.colon(children.last(), origin), self.print(value, own_line, depth + 2));
        Some(match index < children.len() {
            true => vec![insertion(neighbour.start, format!("{text},{}", self.gap_before(neighbour.start)))],
            false => self.append(&neighbour, &text),
        })
    }

    pub fn remove(&self, entry: usize, pointer: &str) -> Option<Vec<Splice>> {
        let (tree, origin) = self.tree(entry)?;
        let steps = pointer::steps(pointer);
        let (step, above) = steps.split_last()?;
        let (parent, depth) = tree.descend(above);
        let children = locate::children(parent.node);
        let index = locate::position(&children, step).filter(|_| depth == above.len())?;
        let spans: Vec<_> = children.iter().map(|child| shifted(child.span(), origin)).collect();
        Some(self.cut(&spans, index))
    }

    pub fn rename_key(&self, entry: usize, pointer: &str, key: &str) -> Option<Vec<Splice>> {
        let (tree, origin) = self.tree(entry)?;
        let steps = pointer::steps(pointer);
        let (found, depth) = tree.descend(&steps);
        let (_, place) = found.key.filter(|_| depth == steps.len())?;
        Some(vec![Splice { span: shifted(place, origin), text: json!(key).to_string() }])
    }

    /// Puts records' texts after another record, or last. None if the file is not a list.
    pub fn insert_records(&self, after: Option<usize>, texts: &[&str]) -> Option<Vec<Splice>> {
        let open = self.text.len() - self.text.trim_start().strip_prefix('[')?.len();
        let entries = &self.document.entries;
        let Style { indent, newline } = self.style;
        Some(match after.and_then(|index| entries.get(index)).or(entries.last()) {
            Some(entry) => {
                let separator = format!(",{}", self.gap_before(entry.span.start));
                vec![insertion(entry.span.end, format!("{separator}{}", texts.join(&separator)))]
            }
            None => {
                let records = texts.join(&format!(",{newline}{indent}"));
                vec![self.fill(&(open - 1..self.text.rfind(']')? + 1), format!("{newline}{indent}{records}{newline}"))]
            }
        })
    }

    pub fn remove_record(&self, entry: usize) -> Vec<Splice> {
        let spans: Vec<_> = self.document.entries.iter().map(|entry| entry.span.clone()).collect();
        if self.text.trim_start().starts_with('[') {
            self.cut(&spans, entry)
        } else {
            vec![Splice { span: spans[entry].clone(), text: "[]".into() }]
        }
    }

    fn tree(&self, entry: usize) -> Option<(Tree<'a>, usize)> {
        let span = self.document.entries.get(entry)?.span.clone();
        Some((Tree::parse(&self.text[span.clone()])?, span.start))
    }

    fn print(&self, value: &Value, own_line: bool, depth: usize) -> String {
        if own_line { layout::at_depth(value, depth, self.style) } else { layout::inline(value) }
    }

    /// What stands between a sibling's key and its value.
    fn colon(&self, sibling: Option<&locate::Child<'_, '_>>, origin: usize) -> &'static str {
        let key_end = sibling.and_then(|sibling| sibling.key.as_ref()).map(|(_, key)| origin + key.end);
        if key_end.is_some_and(|end| !self.text[end + 1..].starts_with(' ')) { ":" } else { ": " }
    }

    /// The white space that sets a sibling of what starts here apart.
    fn gap_before(&self, start: usize) -> String {
        match scan::indent_before(self.text, start) {
            Some(indent) => format!("{}{indent}", self.style.newline),
            None if self.text[..start].ends_with(',') => String::new(),
            None => " ".into(),
        }
    }

    /// The end of the line on which the comma after `end` stands, past any comment there.
    fn line_end(&self, end: usize) -> usize {
        let comma = end + self.text[end..].find(',').map_or(0, |at| at + 1);
        self.text.len() - self.text[comma..].trim_start_matches([' ', '\t']).len()
    }

    fn append(&self, last: &Range<usize>, text: &str) -> Vec<Splice> {
        vec![insertion(last.end, format!(",{}{text}", self.gap_before(last.start)))]
    }

    /// Fills an empty container, keeping any comment in it.
    fn fill(&self, container: &Range<usize>, text: String) -> Splice {
        let inside = container.start + 1..container.end - 1;
        let has_comment = !self.document.text()[inside.clone()].trim().is_empty();
        Splice { span: if has_comment { inside.end..inside.end } else { inside }, text }
    }

    /// Takes out one of several siblings, and one comma with it. Later splices come first.
    fn cut(&self, siblings: &[Range<usize>], index: usize) -> Vec<Splice> {
        let removed = &siblings[index];
        let comma_after = |span: &Range<usize>| {
            let rest = self.text[span.end..].trim_start();
            rest.starts_with(',').then(|| self.text.len() - rest.len()).map(|at| at..at + 1)
        };
        let source = self.document.text();
        let mut start = source[..removed.start].trim_end().len();
        // A line comment just above needs its line end, unless another follows what is cut.
        let ends_line = self.text[removed.end..].trim_start_matches([',', ' ', '\t']).starts_with(['\r', '\n']);
        if self.text[..start].ends_with(' ') && !ends_line {
            start = removed.start;
        }
        let comma = comma_after(removed).or_else(|| comma_after(siblings.get(index.checked_sub(1)?)?));
        let mut spans: Vec<_> = comma.into_iter().chain(std::iter::once(start..removed.end)).collect();
        spans.sort_by_key(|span| std::cmp::Reverse(span.start));
        spans.into_iter().map(|span| Splice { span, text: String::new() }).collect()
    }
}

fn insertion(at: usize, text: String) -> Splice {
    Splice { span: at..at, text }
}

fn shifted(span: Range<usize>, by: usize) -> Range<usize> {
    span.start + by..span.end + by
}
