//! One object of a content file.

use serde_json::Value;

use super::parse::{parse, parse_some_keys};
use super::scan;
use crate::finding::RawFinding;
use crate::{Kind, define};

const ABRIDGED_KEYS: [&str; 13] = [
    "//allow",
    "copy-from",
    "id",
    "subtype",
    "result",
    "variant",
    "id_suffix",
    "obsolete",
    "category",
    "subcategory",
    "skill_used",
    "reversible",
    "construction_blueprint",
];

#[derive(Debug)]
pub struct Record {
    pub kind: Option<Kind>,
    pub type_name: String,
    pub id: Option<String>,
    /// Whether `id` came from `abstract`.
    pub is_template: bool,
    /// Null unless its kind is known and its text parses. Of a monster, a group, a recipe or a requirement, only a part.
    pub value: Value,
    pub(crate) has_repeated_key: bool,
    /// Why its text does not parse. The kind and id are then guesses.
    pub(crate) syntax: Option<RawFinding>,
    /// Every id that its broken text seems to define, or each in a list of ids.
    pub(crate) guessed_ids: Vec<String>,
}

impl Record {
    /// Whether its `//allow` names the code of a finding.
    pub fn allows(&self, code: &str) -> bool {
        allows(&self.value, code)
    }

    pub(crate) fn skimmed(type_name: String, id: Option<String>, is_template: bool) -> Self {
        let kind = Kind::of_type(&type_name);
        let syntax = None;
        let guessed_ids = Vec::new();
        Self { kind, type_name, id, is_template, value: Value::Null, has_repeated_key: false, syntax, guessed_ids }
    }

    pub(super) fn parse(&mut self, text: &str) -> serde_json::Result<()> {
        match self.kind {
            Some(Kind::Monster) => self.value = parse_some_keys(text, define::is_read_of_monster)?,
            _ if self.is_abridged() => self.value = parse_some_keys(text, |key| ABRIDGED_KEYS.contains(&key))?,
            _ => {
                let (value, has_repeated_key) = parse(text)?;
                self.value = value;
                self.has_repeated_key = has_repeated_key;
            }
        }
        if matches!(self.kind, Some(Kind::Recipe | Kind::Uncraft)) && !self.is_template {
            self.id = recipe_id(&self.value);
        }
        // One such record stands for several, which the index has no room for.
        if self.kind.is_some_and(Kind::is_modelled) {
            let ids = self.value.get("id").and_then(Value::as_array).into_iter().flatten();
            self.guessed_ids = ids.filter_map(Value::as_str).map(str::to_owned).collect();
        }
        Ok(())
    }

    /// Whether `value` holds only the keys that other records' checks read. A whole game has so many of these records
    /// that keeping them whole would double its memory.
    pub(crate) fn is_abridged(&self) -> bool {
        matches!(self.kind, Some(Kind::ItemGroup | Kind::Recipe | Kind::Uncraft | Kind::Requirement))
    }

    /// The same with all of its value.
    pub(crate) fn unabridged(&self, value: Value) -> Self {
        Self { value, ..Self::skimmed(self.type_name.clone(), self.id.clone(), self.is_template) }
    }

    pub(super) fn broken(text: &str, syntax: RawFinding) -> Self {
        let ids = scan::guess_values(text, "id");
        let templates = scan::guess_values(text, "abstract");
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
        match self.kind {
            _ if self.is_template => "/abstract",
            Some(Kind::Recipe | Kind::Uncraft) if self.value.get("result").is_some() => "/result",
            _ => "/id",
        }
    }

    /// Whether `subtypes` would have this one, at less cost.
    pub(crate) fn has_subtype(&self, subtype: &str) -> bool {
        match self.type_name.as_str() {
            "ITEM" => crate::each(&self.value["subtypes"]).iter().any(|named| named == subtype),
            "TOOL_ARMOR" => matches!(subtype, "ARMOR" | "TOOL"),
            type_name => type_name == subtype,
        }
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
            type_name => vec![type_name],
        }
    }
}

/// A recipe goes by its result, with its variant and suffix if it has them.
fn recipe_id(recipe: &Value) -> Option<String> {
    let text = |key: &str| recipe.get(key)?.as_str();
    let stem = text("result").or(text("id")).or(text("copy-from"))?;
    let parts: Vec<_> = [Some(stem), text("variant"), text("id_suffix")].into_iter().flatten().collect();
    Some(parts.join("_"))
}

pub(crate) fn allows(record: &Value, code: &str) -> bool {
    let texts = crate::each(&record["//allow"]).iter().filter_map(Value::as_str);
    texts.flat_map(|codes| codes.split([' ', ',', ':'])).any(|allowed| allowed == code)
}
