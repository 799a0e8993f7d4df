//! Self-contained schemas for other editors and validators.

use serde_json::{Map, Value, json};

use super::Schema;
use crate::kind::OLD_ITEM_TYPES;
use crate::{Kind, Role, Target};

const DRAFT: &str = "https://json-schema.org/draft/2020-12/schema";

/// File names and schemas: one for each kind of record, and `content.schema.json` for a whole file.
pub fn export(target: Target) -> Vec<(String, Value)> {
    let kinds: Vec<_> = Kind::all().filter(|kind| kind.is_modelled() && *kind != Kind::Item).collect();
    let mut schemas = vec![("item", of_record(target, Kind::Item, &[]))];
    schemas.extend(Role::ALL.map(|role| (role.schema_name(), of_record(target, Kind::Item, &[role.subtype()]))));
    schemas.extend(kinds.iter().map(|kind| (kind.type_name(), of_record(target, *kind, &[]))));

    let of_type =
        |name: &str, then: Value| json!({ "if": { "properties": { "type": { "const": name } } }, "then": then });
    let mut cases: Vec<_> = kinds.iter().map(|kind| of_type(kind.type_name(), of_record(target, *kind, &[]))).collect();
    if target.dialect().has_subtypes {
        cases.push(of_type("ITEM", any_item(target)));
    } else {
        cases.extend(OLD_ITEM_TYPES.map(|name| {
            let subtypes = if name == "TOOL_ARMOR" { vec!["ARMOR", "TOOL"] } else { vec![name] };
            of_type(name, of_record(target, Kind::Item, &subtypes))
        }));
    }
    let record = json!({ "type": "object", "required": ["type"], "allOf": cases });
    let one = json!({ "$ref": "#/$defs/record" });
    schemas.push((
        "content",
        json!({ "if": { "type": "array" }, "then": { "items": one }, "else": one, "$defs": { "record": record } }),
    ));

    let headed = |(name, schema): (&str, Value)| {
        let mut headed = Map::from_iter([
            ("$schema".into(), DRAFT.into()),
            ("title".into(), format!("Proofhouse {name} ({target})").into()),
        ]);
        headed.extend(schema.as_object().cloned().unwrap_or_default());
        (format!("{name}.schema.json"), headed.into())
    };
    schemas.into_iter().map(headed).collect()
}

/// What `check` requires after inheritance, a validator can require only of records with no parent.
fn of_record(target: Target, kind: Kind, subtypes: &[&str]) -> Value {
    let schema = Schema::of(if kind.is_ours() { Target::Native } else { target }, kind, subtypes);
    let required: Vec<_> = schema.fields().iter().filter(|field| field.is_required).map(|field| &field.key).collect();
    let mut plain = schema.plain();
    plain["required"] = json!(["type"]);
    plain["anyOf"] = json!([{ "required": ["id"] }, { "required": ["abstract"] }]);
    plain["if"] = json!({ "anyOf": [{ "required": ["copy-from"] }, { "required": ["abstract"] }] });
    plain["else"] = json!({ "required": required });
    plain
}

/// An item may name any mix of subtypes, so each adds its own fields to one list of known keys.
fn any_item(target: Target) -> Value {
    let mut item = of_record(target, Kind::Item, &[]);
    let base = item["properties"].clone();
    let subtypes = base["subtypes"]["items"]["enum"].as_array().cloned().unwrap_or_default();
    let mut cases = Vec::new();
    for subtype in subtypes.iter().filter_map(Value::as_str) {
        let mut own =
            Schema::of(target, Kind::Item, &[subtype]).plain()["properties"].as_object().cloned().unwrap_or_default();
        own.retain(|key, _| base.get(key).is_none());
        for key in own.keys() {
            item["properties"][key] = true.into();
        }
        let named =
            json!({ "properties": { "subtypes": { "contains": { "const": subtype } } }, "required": ["subtypes"] });
        cases.extend((!own.is_empty()).then(|| json!({ "if": named, "then": { "properties": own } })));
    }
    let every_role = Schema::of(target, Kind::Item, &Role::ALL.map(Role::subtype)).plain();
    for modifier in ["relative", "proportional", "extend", "delete"] {
        item["properties"][modifier] = every_role["properties"][modifier].clone();
    }
    item["allOf"] = cases.into();
    item
}
