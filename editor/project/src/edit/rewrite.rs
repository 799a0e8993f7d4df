//! Brings a record to a new value with the fewest splices, so that what stays keeps its place, spelling and comments.

use serde_json::{Map, Value};

use super::{EditError, Editor};
use crate::{RecordKey, pointer};

impl Editor<'_> {
    pub(super) fn rewrite(&mut self, key: RecordKey, wanted: &Value) -> Result<(), EditError> {
        let written = self.written(key)?.into_owned();
        self.rewrite_at(key, "", &written, wanted)
    }

    fn rewrite_at(&mut self, key: RecordKey, place: &str, old: &Value, new: &Value) -> Result<(), EditError> {
        match (old, new) {
            _ if old == new => Ok(()),
            (Value::Object(old), Value::Object(new)) if old.keys().any(|name| new.contains_key(name)) => {
                self.rewrite_members(key, place, old, new)
            }
            (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
                let mut pairs = old.iter().zip(new).enumerate();
                pairs.try_for_each(|(index, (old, new))| self.rewrite_at(key, &pointer::join(place, index), old, new))
            }
            _ => self.set(key, place, new),
        }
    }

    fn rewrite_members(
        &mut self,
        key: RecordKey,
        place: &str,
        old: &Map<String, Value>,
        new: &Map<String, Value>,
    ) -> Result<(), EditError> {
        let mut gone: Vec<_> = old.keys().filter(|name| !new.contains_key(*name)).collect();
        let mut previous: Option<&String> = None;
        for (name, value) in new {
            let inner = pointer::join(place, name);
            if let Some(old_value) = old.get(name) {
                self.rewrite_at(key, &inner, old_value, value)?;
            } else if let Some(renamed) = gone.iter().position(|old_name| old[*old_name] == *value) {
                let old_place = pointer::join(place, gone.remove(renamed));
                self.change(key, &old_place, |splicer| splicer.rename_key(0, &old_place, name))?;
            } else {
                self.change(key, &inner, |splicer| splicer.insert_member(0, place, previous, name, value))?;
            }
            previous = Some(name);
        }
        gone.into_iter().try_for_each(|name| self.remove(key, &pointer::join(place, name)))
    }
}
