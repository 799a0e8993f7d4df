//! The actions that a step's data spells out in full.

use std::collections::HashSet;

use serde_json::{Map, Value};

use super::draft::{Draft, Parent, replace_member};
use crate::loader::MODIFIER_KEYS;
use crate::{Measure, each};

type Object = Map<String, Value>;

/// Works on an object, and on each of these modifiers that it has.
fn with_modifiers(holder: &mut Object, modifiers: &[&str], mut change: impl FnMut(&mut Object)) {
    change(holder);
    for modifier in modifiers {
        if let Some(Value::Object(changes)) = holder.get_mut(*modifier) {
            let had_any = !changes.is_empty();
            change(changes);
            if had_any && changes.is_empty() {
                holder.shift_remove(*modifier);
            }
        }
    }
}

pub(super) fn rename(holder: &mut Object, key: &str, to: &str) {
    with_modifiers(holder, &MODIFIER_KEYS, |object| {
        if let Some(value) = object.get(key).filter(|_| !object.contains_key(to)).cloned() {
            replace_member(object, key, to, value);
        }
    });
}

pub(super) fn unit(holder: &mut Object, key: &str, measure: &str, times: f64) {
    let Some(measure) = Measure::named(measure) else { return };
    // A step counts in the finest unit that the game has.
    let finest = measure.finest_amount(crate::Target::Cdda0I);
    with_modifiers(holder, &["relative"], |object| {
        if let Some(number) = object.get(key).and_then(Value::as_f64) {
            // What took a part of a second must not come to take no time at all.
            let amount = (number * times).abs().max(f64::from(number != 0.0)).copysign(number);
            object.insert(key.into(), measure.format((amount.round() as i64).saturating_mul(finest)).into());
        }
    });
}

pub(super) fn convert(holder: &mut Object, key: &str, less: f64, times: f64) {
    // A difference is scaled like the value, unless the scale's zero has moved too.
    with_modifiers(holder, if less == 0.0 { &["relative"] } else { &[] }, |object| {
        if let Some(number) = object.get(key).and_then(Value::as_f64) {
            object.insert(key.into(), crate::json_number(((number - less) * times).round()));
        }
    });
}

pub(super) fn pairs(holder: &mut Object, key: &str) {
    let Some(Value::Array(pairs)) = holder.get(key) else { return };
    let members: Option<Object> = pairs.iter().map(|pair| Some((pair[0].as_str()?.into(), pair[1].clone()))).collect();
    if let Some(members) = members {
        holder.insert(key.into(), members.into());
    }
}

/// Returns the words that were taken out, if any.
pub(super) fn replace(holder: &mut Object, key: &str, words: &Object, own_ids: &HashSet<&str>) -> Option<Value> {
    let mut lost = Vec::new();
    with_modifiers(holder, &["extend", "delete"], |object| {
        let Some(written) = object.get(key) else { return };
        let replacement = |word: &Value| words.get(word.as_str().filter(|word| !own_ids.contains(word))?);
        if each(written).iter().all(|word| replacement(word).is_none()) {
            return;
        }
        let mut kept = Vec::new();
        for word in each(written) {
            match replacement(word).unwrap_or(word) {
                Value::Null => lost.push(word.clone()),
                new if !kept.contains(new) => kept.push(new.clone()),
                _ => {}
            }
        }
        let value = if written.is_string() && kept.len() == 1 { kept.remove(0) } else { kept.into() };
        object.insert(key.into(), value);
    });
    (!lost.is_empty()).then(|| lost.into())
}

/// Returns the old value if its place is taken.
pub(super) fn expand(holder: &mut Object, key: &str, into: &Object) -> Option<Value> {
    let old = holder.shift_remove(key).filter(|old| old == true)?;
    if into.keys().any(|new| holder.contains_key(new)) {
        return Some(old);
    }
    holder.extend(into.clone());
    None
}

pub(super) fn gather(draft: &mut Draft<'_>, parent: &Parent<'_>, into: &str, keys: &Object) {
    let Some(record) = draft.value.as_object_mut().filter(|record| !record.get(into).is_some_and(Value::is_object))
    else {
        return;
    };
    let Some(first) = record.keys().find(|key| keys.contains_key(*key)).cloned() else { return };
    let mut gathered = parent.get(into).and_then(Value::as_object).cloned().unwrap_or_default();
    for (old, new) in keys {
        gathered.extend(new.as_str().map(String::from).zip(record.get(old).cloned()));
    }
    record.retain(|key, _| *key == first || !keys.contains_key(key));
    replace_member(record, &first, into, gathered.into());
}
