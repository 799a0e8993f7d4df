//! Turns annotations into keywords that any validator enforces.

use serde_json::{Map, Value, json};

use crate::resolve::each;
use crate::{Measure, Target};

/// With `takes_decimals`, integer fields accept any number, as the later releases do.
pub(super) fn lower(field: &Value, target: Target, takes_decimals: bool) -> Value {
    // The engine reads Proofhouse's own parts as they are, and has no use for half a pellet.
    let takes_decimals = takes_decimals && field["x-whole"] != true;
    let lower = |inner: &Value| lower(inner, target, takes_decimals);
    // A project's own field is plain already, and means just what it says.
    let is_verbatim = field["x-extra"] == true && field.get("x-quantity").is_none();
    let Some(keywords) = field.as_object() else { return field.clone() };
    if is_verbatim {
        let standard = keywords.iter().filter(|(keyword, _)| !keyword.starts_with("x-"));
        return standard.map(|(keyword, value)| (keyword.clone(), value.clone())).collect();
    }
    let mut plain = Map::new();
    for (keyword, value) in keywords.iter().filter(|(keyword, _)| !keyword.starts_with("x-") && *keyword != "anyOf") {
        let lowered = match keyword.as_str() {
            "items" | "additionalProperties" => lower(value),
            "prefixItems" => each(value).iter().map(lower).collect(),
            "properties" => {
                value.as_object().into_iter().flatten().map(|(key, member)| (key.clone(), lower(member))).collect()
            }
            "type" if value == "integer" && takes_decimals => "number".into(),
            "propertyNames" => continue,
            _ => value.clone(),
        };
        plain.insert(keyword.clone(), lowered);
    }
    let mut plain = Value::Object(plain);
    if field["type"] == "object" {
        close(&mut plain, field);
    }
    if let Some(kinds) = field["x-ref"].as_str() {
        plain["$comment"] = super::project_ids::comment_on_reference(kinds.split('|')).into();
    }
    if let Some(measure) = field["x-quantity"].as_str().and_then(Measure::named) {
        plain["pattern"] = measure.pattern(target).into();
        if target.dialect().accepts_bare_quantities {
            plain["type"] = json!(["string", "integer"]);
        }
    }
    let mut shapes: Vec<_> = each(&field["anyOf"]).iter().map(lower).collect();
    if field.get("x-one-or-many").is_some() {
        let item = plain.as_object_mut().and_then(|plain| plain.shift_remove("items")).unwrap_or_default();
        shapes = vec![json!({ "type": "array", "items": item }), item];
    }
    if !shapes.is_empty() {
        unite(&mut plain, shapes);
    }
    plain
}

/// Refuses keys that are neither fields, known to the game, nor comments.
fn close(plain: &mut Value, field: &Value) {
    plain["patternProperties"] = json!({ "^//": true });
    let Some(members) = field["properties"].as_object() else { return };
    plain["additionalProperties"] = false.into();
    for key in each(&field["x-also"]).iter().filter_map(Value::as_str).filter(|key| !members.contains_key(*key)) {
        plain["properties"][key] = true.into();
    }
    let needs = members.iter().filter_map(|(key, member)| {
        let tag = member["x-when"].as_object()?.keys().next()?;
        let when = json!({ "properties": { tag: { "enum": member.get("x-needed-for")? } }, "required": [tag] });
        Some(json!({ "if": when, "then": { "required": [key] } }))
    });
    let needs: Vec<_> = needs.collect();
    if !needs.is_empty() {
        plain["allOf"] = needs.into();
    }
}

/// Chooses among shapes by JSON type. Unlike `anyOf`, that gives one error at the exact place.
fn unite(plain: &mut Value, shapes: Vec<Value>) {
    plain["type"] = shapes.iter().flat_map(|shape| each(&shape["type"])).cloned().collect();
    plain["allOf"] =
        shapes.into_iter().map(|shape| json!({ "if": { "type": shape["type"] }, "then": shape })).collect();
}
