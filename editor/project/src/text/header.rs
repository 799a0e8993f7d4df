//! The few keys that say what a record is and where it belongs. Reading them takes a fraction of a full parse.

use std::fmt;

use serde::de::{Deserialize, Deserializer, IgnoredAny, MapAccess, Visitor};
use serde_json::Value;

use super::parse::Key;

/// Keys that few records have, and that are asked of all. The header notes which are there.
const NOTED_KEYS: [&str; 7] =
    ["gun_data", "ammo_data", "gunmod_data", "armor_data", "replace_materials", "snippet_category", "design"];

#[derive(Default)]
pub(super) struct RecordHeader {
    pub type_name: Option<String>,
    pub id: Option<String>,
    /// If `id` is a list.
    pub ids: Vec<String>,
    pub template: Option<String>,
    pub category: Option<String>,
    pub parent_id: Option<String>,
    pub subtypes: Vec<String>,
    pub result: Option<String>,
    pub variant: Option<String>,
    pub id_suffix: Option<String>,
    pub keys: KeySummary,
}

/// What is known of a record's keys without looking at its value.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct KeySummary {
    /// A bit for each of [`NOTED_KEYS`].
    noted: u8,
    /// A bit for each key. Many keys share each bit, so only a clear one proves anything.
    fingerprints: [u64; 2],
}

impl KeySummary {
    /// None if the key is not one that is noted.
    pub fn has(self, key: &str) -> Option<bool> {
        NOTED_KEYS.iter().position(|noted| *noted == key).map(|bit| self.noted & 1 << bit != 0)
    }

    #[inline]
    pub fn may_have(&self, key: &str) -> bool {
        let (word, bit) = fingerprint(key);
        self.fingerprints[word] & bit != 0
    }

    fn add(&mut self, key: &str) {
        let (word, bit) = fingerprint(key);
        self.fingerprints[word] |= bit;
        if let Some(bit) = NOTED_KEYS.iter().position(|noted| *noted == key) {
            self.noted |= 1 << bit;
        }
    }
}

/// It goes by the length and the two ends, which costs far less than a hash.
#[inline]
fn fingerprint(key: &str) -> (usize, u64) {
    let [first, last] = [key.bytes().next(), key.bytes().last()].map(|byte| usize::from(byte.unwrap_or(0)));
    let mixed = key.len() * 29 + first * 7 + last;
    (mixed / 64 % 2, 1 << (mixed % 64))
}

impl RecordHeader {
    /// A recipe goes by its result, with its variant and suffix if it has them.
    pub fn recipe_id(&self) -> Option<String> {
        let stem = self.result.as_deref().or(self.id.as_deref()).or(self.parent_id.as_deref())?;
        let parts = [Some(stem), self.variant.as_deref(), self.id_suffix.as_deref()];
        Some(parts.into_iter().flatten().collect::<Vec<_>>().join("_"))
    }
}

impl<'de> Deserialize<'de> for RecordHeader {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for RecordHeader {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a record")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut members: A) -> Result<Self, A::Error> {
        while let Some(Key(key)) = members.next_key()? {
            self.keys.add(&key);
            let slot = match &*key {
                "type" => &mut self.type_name,
                "id" | "ident" => &mut self.id,
                "abstract" => &mut self.template,
                "category" => &mut self.category,
                "copy-from" => &mut self.parent_id,
                "result" => &mut self.result,
                "variant" => &mut self.variant,
                "id_suffix" => &mut self.id_suffix,
                "subtypes" => {
                    self.subtypes = texts_in(members.next_value()?);
                    continue;
                }
                _ => {
                    members.next_value::<IgnoredAny>()?;
                    continue;
                }
            };
            match members.next_value()? {
                Value::String(text) => *slot = Some(text),
                list if key == "id" => self.ids = texts_in(list),
                _ => {}
            }
        }
        Ok(self)
    }
}

fn texts_in(value: Value) -> Vec<String> {
    match value {
        Value::String(text) => vec![text],
        Value::Array(elements) => elements.iter().filter_map(Value::as_str).map(str::to_owned).collect(),
        _ => Vec::new(),
    }
}
