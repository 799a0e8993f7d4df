//! Reads typed values from a resolved record, or from an object inside one.

use proofhouse_rules::{Damage, DamageType};
use serde::Deserialize;
use serde_json::Value;

use crate::{Measure, Resolved, Role, Target, each};

#[cfg(test)]
thread_local! {
    /// Every key that was asked for, which a test holds against the schema.
    pub(crate) static KEYS_READ: std::cell::RefCell<std::collections::BTreeSet<String>> = Default::default();
}

#[derive(Clone, Copy)]
pub(super) enum Reader<'a> {
    Record(&'a Resolved),
    Object(&'a Value, Target),
    /// An object such as a mod's `gun_data`, over the ancestor that has the same fields at its top level.
    ObjectOver(&'a Value, Target, &'a Resolved),
}

/// A name or description without its plural forms.
pub(crate) fn plain_text(value: &Value) -> Option<&str> {
    value.get("str").or_else(|| value.get("str_sp")).unwrap_or(value).as_str()
}

pub(super) fn damage_type(name: &str) -> DamageType {
    DamageType::deserialize(Value::from(name)).unwrap_or_default()
}

pub(super) fn texts(list: &Value) -> Vec<String> {
    each(list).iter().filter_map(Value::as_str).map(str::to_owned).collect()
}

impl<'a> Reader<'a> {
    /// Where the fields of one of an item's roles are, if it has that role.
    pub fn of_role(record: &'a Resolved, role: Role) -> Option<Self> {
        if !record.has_role(role) {
            return None;
        }
        let top_level = Self::Record(record);
        let Some(key) = role.nested_key() else { return Some(top_level) };
        let Some(Self::Object(object, target)) = top_level.objects(key).next() else { return Some(top_level) };
        let mut ancestors = std::iter::successors(record.parent.as_deref(), |ancestor| ancestor.parent.as_deref());
        Some(match ancestors.find(|ancestor| ancestor.get(key).is_none()) {
            Some(ancestor) if ancestor.has_role(role) => Self::ObjectOver(object, target, ancestor),
            _ => Self::Object(object, target),
        })
    }

    /// The value, and the dialect that it was written in.
    fn find(self, key: &str) -> Option<(&'a Value, Target)> {
        #[cfg(test)]
        KEYS_READ.with_borrow_mut(|keys| keys.insert(key.to_owned()));
        match self {
            Self::Record(record) => record.origin(key).map(|origin| (origin.value, origin.from.target)),
            Self::Object(object, target) => Some((object.get(key)?, target)),
            Self::ObjectOver(object, target, ancestor) => {
                Self::Object(object, target).find(key).or_else(|| Self::Record(ancestor).find(key))
            }
        }
    }

    pub fn value(self, key: &str) -> Option<&'a Value> {
        self.find(key).map(|(value, _)| value)
    }

    pub fn list(self, key: &str) -> &'a [Value] {
        self.value(key).map(each).unwrap_or_default()
    }

    pub fn number(self, key: &str) -> Option<f64> {
        self.value(key)?.as_f64()
    }

    /// An integer field, which the game truncates; zero if absent.
    pub fn whole(self, key: &str) -> f64 {
        self.number(key).unwrap_or_default().trunc()
    }

    pub fn count(self, key: &str) -> Option<u32> {
        self.number(key).map(|number| number as u32)
    }

    pub fn is_set(self, key: &str) -> bool {
        self.value(key).is_some_and(|value| value == true)
    }

    pub fn text(self, key: &str) -> Option<&'a str> {
        plain_text(self.value(key)?)
    }

    pub fn texts(self, key: &str) -> Vec<String> {
        self.value(key).map(texts).unwrap_or_default()
    }

    /// A value whose keys are the engine's own field names. None if it does not fit.
    pub fn part<T: serde::de::DeserializeOwned>(self, key: &str) -> Option<T> {
        T::deserialize(super::rest::cleaned(self.value(key)?)).ok()
    }

    /// In grams, millilitres, millimetres, moves or kilojoules.
    pub fn quantity(self, key: &str, measure: Measure) -> Option<f64> {
        let (value, target) = self.find(key)?;
        let smallest_units = match measure {
            Measure::Mass => 1e3,
            Measure::Energy => 1e6,
            _ => 1.0,
        };
        Some(measure.read(value, target)? as f64 / smallest_units)
    }

    pub fn objects(self, key: &str) -> impl Iterator<Item = Self> + use<'a> {
        let objects = |(list, target)| {
            each(list).iter().filter(|object| object.is_object()).map(move |object| Self::Object(object, target))
        };
        self.find(key).into_iter().flat_map(objects)
    }

    /// The members of an object of numbers.
    pub fn numbers(self, key: &str) -> impl Iterator<Item = (&'a str, f64)> + use<'a> {
        let members = self.value(key).and_then(Value::as_object).into_iter().flatten();
        members
            .filter(|(key, _)| !key.starts_with("//"))
            .filter_map(|(key, number)| Some((key.as_str(), number.as_f64()?)))
    }

    /// A list such as `[["sights", 1]]`.
    pub fn counted(self, key: &str) -> Vec<(String, u32)> {
        self.list(key)
            .iter()
            .filter_map(|pair| Some((pair[0].as_str()?.to_owned(), pair[1].as_f64()? as u32)))
            .collect()
    }

    pub fn damage(self, key: &str) -> Vec<Damage> {
        let part = |part: Self| {
            let factor = |key| part.number(key).unwrap_or(1.0);
            let mut damage =
                Damage::new(damage_type(part.text("damage_type")?), part.number("amount").unwrap_or_default());
            damage.penetration = part.number("armor_penetration").unwrap_or_default();
            damage.armor_factor = factor("armor_multiplier") * factor("constant_armor_multiplier");
            damage.multiplier = factor("damage_multiplier");
            damage.amount_multiplier = factor("constant_damage_multiplier");
            Some(damage)
        };
        self.objects(key).filter_map(part).collect()
    }
}
