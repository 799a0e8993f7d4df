//! Turns a pointer into a place in a record's text.

use std::collections::HashSet;
use std::ops::Range;

use jsonc_parser::ast::Value as Node;
use jsonc_parser::common::Ranged;
use jsonc_parser::{CollectOptions, ParseOptions};

use super::pointer;

/// A parsed value that knows where its parts are.
pub(crate) struct Tree<'a> {
    pub(super) root: Node<'a>,
}

/// A member of an object, or an element of a list.
pub(super) struct Child<'t, 'a> {
    pub key: Option<(&'t str, Range<usize>)>,
    pub node: &'t Node<'a>,
}

impl Child<'_, '_> {
    /// From the key, if any, to the end of the value.
    pub fn span(&self) -> Range<usize> {
        self.key.as_ref().map_or(self.node.start(), |(_, key)| key.start)..self.node.end()
    }
}

pub(super) fn children<'t, 'a>(node: &'t Node<'a>) -> Vec<Child<'t, 'a>> {
    match node {
        Node::Object(object) => {
            let members = object.properties.iter();
            members
                .map(|member| Child { key: Some((member.name.as_str(), span(&member.name))), node: &member.value })
                .collect()
        }
        Node::Array(array) => array.elements.iter().map(|node| Child { key: None, node }).collect(),
        _ => Vec::new(),
    }
}

/// The place of a step among children. Of repeated keys, the last is the one that is read.
pub(super) fn position(children: &[Child<'_, '_>], step: &str) -> Option<usize> {
    match children.first()?.key {
        Some(_) => children.iter().rposition(|child| child.key.as_ref().is_some_and(|(key, _)| *key == step)),
        None => step.parse().ok().filter(|index| *index < children.len()),
    }
}

pub(super) fn span(ranged: &impl Ranged) -> Range<usize> {
    ranged.start()..ranged.end()
}

impl<'a> Tree<'a> {
    pub fn parse(text: &'a str) -> Option<Self> {
        let parsed = jsonc_parser::parse_to_ast(text, &CollectOptions::default(), &ParseOptions::default());
        Some(Self { root: parsed.ok()?.value? })
    }

    /// The deepest part of a pointer that exists, and how many steps lead there.
    pub(super) fn descend(&self, steps: &[String]) -> (Child<'_, 'a>, usize) {
        let mut here = Child { key: None, node: &self.root };
        for (depth, step) in steps.iter().enumerate() {
            let mut children = children(here.node);
            match position(&children, step) {
                Some(index) => here = children.swap_remove(index),
                None => return (here, depth),
            }
        }
        (here, steps.len())
    }

    /// What to underline for a pointer. A list or object is shown by its key, and what is absent by
    /// what would hold it.
    pub fn place(&self, pointer: &str, on_key: bool) -> Option<Range<usize>> {
        let (child, depth) = self.descend(&pointer::steps(pointer));
        let is_container = matches!(child.node, Node::Object(_) | Node::Array(_));
        Some(match child.key {
            _ if depth == 0 => return None,
            Some((_, key)) if on_key || is_container => key,
            None if is_container => child.node.start()..child.node.start() + 1,
            _ => span(child.node),
        })
    }

    /// Each later use of a key in one object: its pointer, name and place.
    pub fn repeated_keys(&self) -> Vec<(String, String, Range<usize>)> {
        let mut repeated = Vec::new();
        let mut pending = vec![(String::new(), &self.root)];
        while let Some((here, node)) = pending.pop() {
            let mut seen = HashSet::new();
            for (index, child) in children(node).into_iter().enumerate() {
                let inner = child
                    .key
                    .as_ref()
                    .map_or_else(|| pointer::join(&here, index), |(key, _)| pointer::join(&here, key));
                if let Some((key, place)) = child.key {
                    let is_first_use = seen.insert(key);
                    if !is_first_use {
                        repeated.push((inner.clone(), key.to_owned(), place));
                    }
                }
                pending.push((inner, child.node));
            }
        }
        repeated
    }
}
