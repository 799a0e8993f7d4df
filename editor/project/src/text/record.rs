//! One object of a content file.

use serde_json::Value;

use super::parse::parse;
use super::scan;
use crate::finding::Remark;
use crate::{Kind, define};

#[derive(Debug)]
pub struct Record {
    pub kind: Option<Kind>,
    pub type_name: String,
    pub id: Option<String>,
    /// Whether `id` came from `abstract`.
    pub is_template: bool,
    /// Null unless its kind is known and its text parses. Of a monster, only what a target needs.
    pub value: Value,
    pub(crate) has_repeated_key: bool,
    /// Why its text does not parse. The kind and id are then guesses.
    pub(crate) syntax: Option<Remark>,
    /// Every id that its broken text seems to define.
    pub(crate) guessed_ids: Vec<String>,
}

impl Record {
    pub(super) fn skimmed(type_name: String, id: Option<String>, is_template: bool) -> Self {
        let kind = Kind::of_type(&type_name);
        let (syntax, guessed_ids) = (None, Vec::new());
        Self { kind, type_name, id, is_template, value: Value::Null, has_repeated_key: false, syntax, guessed_ids }
    }

    pub(super) fn parse(&mut self, text: &str) -> serde_json::Result<()> {
        (self.value, self.has_repeated_key) = parse(text)?;
        if let (Some(Kind::Monster), Value::Object(members)) = (self.kind, &mut self.value) {
            *members = std::mem::take(members)
                .into_iter()
                .filter(|(key, _)| define::is_read_of_monster(key))
                .collect::<Vec<_>>()
                .into_iter()
                .collect();
        }
        Ok(())
    }

    pub(super) fn broken(text: &str, syntax: Remark) -> Self {
        let (ids, templates) = (scan::guess_values(text, "id"), scan::guess_values(text, "abstract"));
        let types = scan::guess_values(text, "type");
        let type_name = types.iter().find(|name| Kind::of_type(name).is_some()).or(types.first());
        let id = templates.first().or(ids.first()).map(ToString::to_string);
        Self {
            syntax: Some(syntax),
            guessed_ids: ids.iter().chain(&templates).map(ToString::to_string).collect(),
            ..Self::skimmed(type_name.map(ToString::to_string).unwrap_or_default(), id, !templates.is_empty())
        }
    }

    pub fn is_broken(&self) -> bool {
        self.syntax.is_some()
    }

    pub fn parent_id(&self) -> Option<&str> {
        self.value.get("copy-from")?.as_str()
    }

    /// The pointer to whichever key holds its id.
    pub fn id_pointer(&self) -> &'static str {
        if self.is_template { "/abstract" } else { "/id" }
    }

    /// The item types or subtypes that it names itself.
    pub fn subtypes(&self) -> Vec<&str> {
        match self.type_name.as_str() {
            _ if self.kind != Some(Kind::Item) => Vec::new(),
            "ITEM" => {
                let named = self.value.get("subtypes").map(crate::resolve::each).unwrap_or_default();
                let mut subtypes: Vec<_> = named.iter().filter_map(Value::as_str).collect();
                subtypes.sort_unstable();
                subtypes.dedup();
                subtypes
            }
            "TOOL_ARMOR" => vec!["ARMOR", "TOOL"],
            "GENERIC" => Vec::new(),
            other => vec![other],
        }
    }
}
