//! What was edited, field by field.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use proofhouse_project::{Measure, Resolved, Shape, layout};
use serde::Serialize;
use serde_json::Value;

/// With more, the whole value is shown.
const MOST_INNER_CHANGES: usize = 6;
/// Of each side of a changed value.
const MOST_CHARACTERS_CHANGED: usize = 100;
/// A new record has no other side, and its lists, such as a scenario's actors, are all that says what it is.
const MOST_CHARACTERS_ADDED: usize = 800;

#[derive(Clone, Debug, Serialize)]
pub struct RecordChange {
    pub kind: &'static str,
    pub id: String,
    pub name: String,
    /// `added`, `removed`, `edited`, or `inherited` if only an ancestor's text changed.
    pub status: &'static str,
    pub fields: Vec<FieldChange>,
    /// What it does in play, in sentences.
    pub effects: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
pub struct FieldChange {
    pub key: String,
    pub before: Value,
    pub after: Value,
    /// Such as `weight 600 g → 6 kg (×10)`.
    pub text: String,
}

pub(super) fn record_change(old: Option<Arc<Resolved>>, new: Option<Arc<Resolved>>) -> Option<RecordChange> {
    let (status, fields) = match (&old, &new) {
        (Some(old), Some(new)) if old.serial == new.serial => return None,
        (Some(old), Some(new)) => {
            let fields = field_changes(old, new);
            if fields.is_empty() {
                return None;
            }
            let status = if old.record.value() == new.record.value() { "inherited" } else { "edited" };
            (status, fields)
        }
        (None, new) => ("added", new.as_deref().map(written_fields).unwrap_or_default()),
        (_, None) => ("removed", Vec::new()),
    };
    let record = new.or(old)?;
    Some(RecordChange {
        kind: record.kind.noun(),
        id: record.id().into(),
        name: record.name().into(),
        status,
        fields,
        effects: Vec::new(),
    })
}

fn field_changes(old: &Resolved, new: &Resolved) -> Vec<FieldChange> {
    let [before, after] = [old, new].map(|record| {
        record.origins().into_iter().map(|(key, origin)| (key, origin.value)).collect::<BTreeMap<_, _>>()
    });
    let change = |key: &&str| {
        let [before, after] = [&before, &after].map(|side| side.get(key).copied().unwrap_or(&Value::Null));
        let amount = |value: &Value| match new.field(key).and_then(|field| field.shapes.first()) {
            Some(Shape::Quantity { measure, .. }) => {
                Measure::read(*measure, value, new.target).map(|amount| amount as f64)
            }
            _ => value.as_f64(),
        };
        let amounts = amount(before).zip(amount(after));
        if before == after || amounts.is_some_and(|(before, after)| before == after) {
            return None;
        }
        let factor = amounts
            .filter(|(before, after)| before * after > 0.0)
            .map(|(before, after)| format!(" (×{})", (after / before * 1000.0).round() / 1000.0));
        let text = inner_changes(key, before, after)
            .unwrap_or_else(|| format!("{key} {} → {}{}", shown(before), shown(after), factor.unwrap_or_default()));
        Some(FieldChange { key: (*key).into(), before: before.clone(), after: after.clone(), text })
    };
    before.keys().chain(after.keys()).collect::<BTreeSet<_>>().into_iter().filter_map(change).collect()
}

/// What a new record gives itself, apart from what names it.
fn written_fields(record: &Resolved) -> Vec<FieldChange> {
    let written = record.record.value().as_object().into_iter().flatten();
    let field = |(key, value): (&String, &Value)| FieldChange {
        key: key.clone(),
        before: Value::Null,
        after: value.clone(),
        text: format!("{key} {}", shortened(value, MOST_CHARACTERS_ADDED)),
    };
    written
        .filter(|(key, _)| !["type", "id", "name"].contains(&key.as_str()) && !key.starts_with("//"))
        .map(field)
        .collect()
}

/// A few values that changed inside a list or an object, such as `armor 1 coverage 95 → 80`.
fn inner_changes(key: &str, before: &Value, after: &Value) -> Option<String> {
    let mut changes = Vec::new();
    collect_changes("", before, after, &mut changes);
    let is_inner = changes.iter().all(|(path, _)| !path.is_empty());
    let texts: Vec<_> = changes.into_iter().map(|(path, change)| format!("{path} {change}")).collect();
    (is_inner && (1..=MOST_INNER_CHANGES).contains(&texts.len())).then(|| format!("{key}{}", texts.join(";")))
}

fn collect_changes(path: &str, before: &Value, after: &Value, changes: &mut Vec<(String, String)>) {
    match (before, after) {
        _ if before == after => {}
        (Value::Object(old), Value::Object(new)) => {
            for key in old.keys().chain(new.keys().filter(|key| !old.contains_key(*key))) {
                collect_changes(&format!("{path} {key}"), &before[key], &after[key], changes);
            }
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() && old.iter().all(Value::is_object) => {
            for (index, (old_element, new_element)) in old.iter().zip(new).enumerate() {
                let path = if old.len() == 1 { path.into() } else { format!("{path} {}", index + 1) };
                collect_changes(&path, old_element, new_element, changes);
            }
        }
        _ => changes.push((path.into(), format!("{} → {}", shown(before), shown(after)))),
    }
}

fn shown(value: &Value) -> String {
    shortened(value, MOST_CHARACTERS_CHANGED)
}

fn shortened(value: &Value, most_characters: usize) -> String {
    let text = in_plain_words(value);
    text.char_indices().nth(most_characters).map_or(text.clone(), |(end, _)| format!("{}…", &text[..end]))
}

/// A value without JSON's quotes and braces.
fn in_plain_words(value: &Value) -> String {
    let part = |inner: &Value| match inner {
        Value::Array(_) | Value::Object(_) => format!("({})", in_plain_words(inner)),
        _ => in_plain_words(inner),
    };
    let parts: Vec<_> = match value {
        Value::Null => Vec::new(),
        Value::String(text) => return text.clone(),
        Value::Array(elements) if elements.len() == 1 => return in_plain_words(&elements[0]),
        Value::Array(elements) => elements.iter().map(part).collect(),
        Value::Object(members) => members.iter().map(|(key, member)| format!("{key} {}", part(member))).collect(),
        Value::Bool(_) | Value::Number(_) => return layout::inline(value),
    };
    if parts.is_empty() { "none".into() } else { parts.join(", ") }
}
