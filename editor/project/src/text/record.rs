//! One object of a content file.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use serde::Deserialize;
use serde_json::Value;

use super::header::{KeySummary, RecordHeader};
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
    pub(crate) has_repeated_key: bool,
    /// Why its text does not parse. The kind and id are then guesses.
    pub(crate) syntax: Option<Box<RawFinding>>,
    /// Every id that its broken text seems to define, or each in a list of ids.
    pub(crate) guessed_ids: Box<[String]>,
    parent_id: Option<Box<str>>,
    /// Sorted, and each once.
    named_subtypes: Box<[String]>,
    keys: KeySummary,
    value: OnceLock<Box<Value>>,
    /// The text that its value is parsed from when that is first asked for. Most records of a base never are.
    source: Option<(Arc<str>, Range<usize>)>,
}

impl Record {
    /// Null unless its kind is known and its text parses. Of a monster, a group, a recipe or a requirement, only a part.
    #[inline]
    pub fn value(&self) -> &Value {
        match self.value.get() {
            Some(value) => value,
            None => self.value_from_source(),
        }
    }

    #[cold]
    fn value_from_source(&self) -> &Value {
        let Some((text, span)) = self.source.as_ref().filter(|_| self.kind.is_some()) else { return &Value::Null };
        self.value.get_or_init(|| Box::new(self.parsed(&text[span.clone()]).unwrap_or_default().0))
    }

    /// What players call a record of a type that is only indexed.
    pub(crate) fn indexed_name(&self) -> Option<String> {
        let (text, span) = self.source.as_ref()?;
        let named = parse_some_keys(&text[span.clone()], |key| key == "name").ok()?;
        define::plain_text(&named["name"]).map(str::to_owned)
    }

    /// Whether its text has a mistake that only building its value shows, such as a number too large to hold.
    pub(crate) fn fails_when_built(&self) -> bool {
        self.source.is_some() && self.is_kept_whole() && self.value().is_null()
    }

    /// For some rare keys it answers without parsing.
    pub fn has_key(&self, key: &str) -> bool {
        self.keys.has(key).unwrap_or_else(|| self.get(key).is_some())
    }

    /// What it writes for a key. Checks mostly ask for keys that are absent, and this answers those at once.
    #[inline]
    pub(crate) fn get(&self, key: &str) -> Option<&Value> {
        if !self.keys.may_have(key) {
            return None;
        }
        // Among so few keys, a search is quicker than the map's hash.
        self.value().as_object()?.iter().find_map(|(written, value)| (written == key).then_some(value))
    }

    /// Whether its `//allow` names the code of a finding.
    pub fn allows(&self, code: &str) -> bool {
        allows(self.value(), code)
    }

    pub(crate) fn skimmed(type_name: String, id: Option<String>, is_template: bool) -> Self {
        Self {
            kind: Kind::of_type(&type_name),
            type_name,
            id,
            is_template,
            has_repeated_key: false,
            syntax: None,
            guessed_ids: Box::default(),
            parent_id: None,
            named_subtypes: Box::default(),
            keys: KeySummary::default(),
            value: OnceLock::new(),
            source: None,
        }
    }

    /// It has no value yet.
    pub(super) fn of_header(mut header: RecordHeader) -> Self {
        let is_template = header.id.is_none() && header.template.is_some();
        let mut record = Self::skimmed(header.type_name.take().unwrap_or_default(), None, is_template);
        record.id = match record.kind {
            Some(Kind::Recipe | Kind::Uncraft) if !is_template => header.recipe_id(),
            // Snippets are referred to by their category.
            None if record.type_name == "snippet" => header.category.take(),
            _ => header.id.take().or(header.template.take()),
        };
        // One such record stands for several, which the index has no room for.
        if record.kind.is_some_and(Kind::is_modelled) {
            record.guessed_ids = std::mem::take(&mut header.ids).into();
        }
        if record.kind.is_some() {
            record.take_inheritance_from(header);
        }
        record
    }

    fn take_inheritance_from(&mut self, mut header: RecordHeader) {
        header.subtypes.sort_unstable();
        header.subtypes.dedup();
        self.named_subtypes = header.subtypes.into();
        self.parent_id = header.parent_id.map(Into::into);
        self.keys = header.keys;
    }

    pub(super) fn set_value(&mut self, (value, has_repeated_key): (Value, bool)) {
        self.value = Box::new(value).into();
        self.has_repeated_key = has_repeated_key;
    }

    pub(super) fn parse_later(&mut self, text: &Arc<str>, span: Range<usize>) {
        self.source = Some((Arc::clone(text), span));
    }

    /// As much of the value as is kept, and whether that has a key twice.
    pub(super) fn parsed(&self, text: &str) -> serde_json::Result<(Value, bool)> {
        match self.kind {
            Some(Kind::Monster) => Ok((parse_some_keys(text, define::is_read_of_monster)?, false)),
            _ if self.is_abridged() => Ok((parse_some_keys(text, |key| ABRIDGED_KEYS.contains(&key))?, false)),
            _ => parse(text),
        }
    }

    pub(super) fn is_kept_whole(&self) -> bool {
        self.kind.is_some_and(|kind| kind != Kind::Monster) && !self.is_abridged()
    }

    /// Whether `value` holds only the keys that other records' checks read. A whole game has so many of these records
    /// that keeping them whole would double its memory.
    pub(crate) fn is_abridged(&self) -> bool {
        matches!(self.kind, Some(Kind::ItemGroup | Kind::Recipe | Kind::Uncraft | Kind::Requirement))
    }

    /// The same with all of its value.
    pub(crate) fn unabridged(&self, value: Value) -> Self {
        let mut whole = Self::skimmed(self.type_name.clone(), self.id.clone(), self.is_template);
        whole.take_inheritance_from(RecordHeader::deserialize(&value).unwrap_or_default());
        whole.set_value((value, false));
        whole
    }

    pub(super) fn broken(text: &str, syntax: RawFinding) -> Self {
        let ids = scan::guess_values(text, "id");
        let templates = scan::guess_values(text, "abstract");
        let types = scan::guess_values(text, "type");
        let type_name = types.iter().find(|name| Kind::of_type(name).is_some()).or(types.first());
        let id = templates.first().or(ids.first()).map(ToString::to_string);
        Self {
            syntax: Some(Box::new(syntax)),
            guessed_ids: ids.iter().chain(&templates).map(ToString::to_string).collect(),
            ..Self::skimmed(type_name.map(ToString::to_string).unwrap_or_default(), id, !templates.is_empty())
        }
    }

    pub fn is_broken(&self) -> bool {
        self.syntax.is_some()
    }

    pub fn parent_id(&self) -> Option<&str> {
        self.parent_id.as_deref()
    }

    /// The pointer to whichever key holds its id.
    pub fn id_pointer(&self) -> &'static str {
        match self.kind {
            _ if self.is_template => "/abstract",
            Some(Kind::Recipe | Kind::Uncraft) if self.has_key("result") => "/result",
            _ => "/id",
        }
    }

    /// Whether `subtypes` would have this one, at less cost.
    pub(crate) fn has_subtype(&self, subtype: &str) -> bool {
        match self.type_name.as_str() {
            "ITEM" => self.named_subtypes.iter().any(|named| named == subtype),
            "TOOL_ARMOR" => matches!(subtype, "ARMOR" | "TOOL"),
            type_name => type_name == subtype,
        }
    }

    /// The item types or subtypes that it names itself.
    pub fn subtypes(&self) -> Vec<&str> {
        match self.type_name.as_str() {
            _ if self.kind != Some(Kind::Item) => Vec::new(),
            "ITEM" => self.named_subtypes.iter().map(String::as_str).collect(),
            "TOOL_ARMOR" => vec!["ARMOR", "TOOL"],
            "GENERIC" => Vec::new(),
            type_name => vec![type_name],
        }
    }
}

pub(crate) fn allows(record: &Value, code: &str) -> bool {
    let texts = crate::each(&record["//allow"]).iter().filter_map(Value::as_str);
    texts.flat_map(|codes| codes.split([' ', ',', ':'])).any(|allowed| allowed == code)
}
