//! Builds a record's value with no spare room in it, which a whole game's items would fill memory with.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserialize, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};

/// The value, and whether any object in it has a key twice.
pub(crate) fn parse(text: &str) -> serde_json::Result<(Value, bool)> {
    let Parsed(value, has_repeated_key) = Parsed::deserialize(&mut serde_json::Deserializer::from_str(text))?;
    Ok((value, has_repeated_key))
}

/// The same, as a type that a stream of values can give.
pub(super) struct Parsed(pub Value, pub bool);

impl<'de> Deserialize<'de> for Parsed {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut builder =
            Builder { members: Vec::with_capacity(64), elements: Vec::with_capacity(32), has_repeated_key: false };
        let value = builder.deserialize(deserializer)?;
        Ok(Self(value, builder.has_repeated_key))
    }
}

/// An object with just the keys that `keeps` accepts. The rest is skipped without being built.
pub(super) fn parse_some_keys(text: &str, keeps: impl Fn(&str) -> bool) -> serde_json::Result<Value> {
    serde_json::Deserializer::from_str(text).deserialize_map(KeyFilter(keeps))
}

struct KeyFilter<F>(F);

impl<'de, F: Fn(&str) -> bool> Visitor<'de> for KeyFilter<F> {
    type Value = Value;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a record")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<Value, A::Error> {
        let mut builder = Builder { members: Vec::new(), elements: Vec::new(), has_repeated_key: false };
        let mut kept = Vec::new();
        while let Some(Key(key)) = members.next_key()? {
            if self.0(&key) {
                kept.push((key.into_owned(), members.next_value_seed(&mut builder)?));
            } else {
                members.next_value::<IgnoredAny>()?;
            }
        }
        Ok(kept.into_iter().collect::<Map<_, _>>().into())
    }
}

/// A key that is borrowed from the text unless it has an escape in it.
#[derive(serde::Deserialize)]
pub(super) struct Key<'a>(#[serde(borrow)] pub Cow<'a, str>);

/// Gathers the parts of all open containers on two stacks, so that each is made at its final size.
struct Builder {
    members: Vec<(String, Value)>,
    elements: Vec<Value>,
    has_repeated_key: bool,
}

impl<'de> DeserializeSeed<'de> for &mut Builder {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &mut Builder {
    type Value = Value;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a value")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_i64<E>(self, value: i64) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_u64<E>(self, value: u64) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_f64<E>(self, value: f64) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_str<E>(self, value: &str) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut elements: A) -> Result<Value, A::Error> {
        let start = self.elements.len();
        while let Some(element) = elements.next_element_seed(&mut *self)? {
            self.elements.push(element);
        }
        let mut list = Vec::with_capacity(self.elements.len() - start);
        list.extend(self.elements.drain(start..));
        Ok(list.into())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<Value, A::Error> {
        let start = self.members.len();
        while let Some(key) = members.next_key()? {
            let value = members.next_value_seed(&mut *self)?;
            self.members.push((key, value));
        }
        let mut object = Map::with_capacity(self.members.len() - start);
        for (key, value) in self.members.drain(start..) {
            self.has_repeated_key |= object.insert(key, value).is_some();
        }
        Ok(object.into())
    }
}
