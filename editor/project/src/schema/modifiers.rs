//! Derives the shapes of `relative`, `proportional`, `extend` and `delete` from the fields.

use serde_json::{Map, Value, json};

use crate::resolve::each;

/// From a field to its shape under a modifier, if that modifier can change it.
type Derive = fn(&Value) -> Option<Value>;

pub(super) fn add(record: &mut Value) {
    let Some(fields) = record["properties"].as_object() else { return };
    let mut added = Map::new();
    let modifiers: [(&str, &str, Derive); 4] = [
        ("relative", "Added to the parent's", relative),
        ("proportional", "Times the parent's", proportional),
        ("extend", "Added to the parent's lists", list),
        ("delete", "Taken from the parent's lists", list),
    ];
    for (name, title, derive) in modifiers {
        let mut properties = Map::new();
        let mut also = each(&record["x-also"]).to_vec();
        for (key, field) in fields {
            match derive(field) {
                Some(mut derived) => {
                    derived["title"] = field["title"].as_str().unwrap_or_default().into();
                    properties.insert(key.clone(), derived);
                }
                None => also.push(key.as_str().into()),
            }
        }
        if fields.contains_key("armor") && matches!(name, "relative" | "proportional") {
            let covering = json!({ "type": "number", "title": "Encumbrance" });
            if let Some(derived) = derive(&covering) {
                properties.insert("encumbrance".to_owned(), with(derived, "title", "Encumbrance"));
            }
        }
        let schema = json!({ "title": title, "type": "object", "x-hidden": true, "x-lenient": true });
        added.insert(name.to_owned(), with(with(schema, "properties", properties), "x-also", also));
    }
    for (name, schema) in added {
        record["properties"][name] = schema;
    }
}

fn with(mut schema: Value, keyword: &str, value: impl Into<Value>) -> Value {
    schema[keyword] = value.into();
    schema
}

fn is_number(field: &Value) -> bool {
    field["type"] == "number" || field["type"] == "integer" || each(&field["anyOf"]).first().is_some_and(is_number)
}

/// A damage list or a map of numbers, with each number in the given shape.
fn numbers_inside(field: &Value, number: &Value) -> Option<Value> {
    if is_number(&field["additionalProperties"]) {
        // `all` stands for every key of the parent's.
        let keys = with(field["propertyNames"].clone(), "x-ref-also", vec!["all"]);
        return Some(json!({ "type": "object", "propertyNames": keys, "additionalProperties": number }));
    }
    field.get("x-damage")?;
    let mut part = field["items"].clone();
    for member in part["properties"].as_object_mut()?.values_mut().filter(|member| is_number(member)) {
        *member = with(number.clone(), "title", member["title"].clone());
    }
    Some(json!({ "type": "array", "items": part, "x-one-or-many": true }))
}

fn relative(field: &Value) -> Option<Value> {
    match field.get("x-quantity") {
        Some(measure) => Some(json!({ "type": "string", "x-quantity": measure, "x-signed": true })),
        None if is_number(field) => Some(json!({ "type": field.get("type").unwrap_or(&"integer".into()) })),
        None => numbers_inside(field, &json!({ "type": "number" })),
    }
}

fn proportional(field: &Value) -> Option<Value> {
    let factor = json!({ "type": "number", "exclusiveMinimum": 0 });
    if is_number(field) || field.get("x-quantity").is_some() {
        return Some(factor);
    }
    let inside = numbers_inside(field, &factor)?;
    Some(if inside["type"] == "object" { json!({ "anyOf": [inside, factor] }) } else { inside })
}

fn list(field: &Value) -> Option<Value> {
    let items = field.get("items").filter(|_| field.get("x-damage").is_none())?;
    let list = json!({ "type": "array", "items": items });
    // A lone pair could not be told from a list of two.
    Some(if items["type"] == "array" { list } else { with(list, "x-one-or-many", true) })
}
