//! Gathers one target's fields from the schema files.

use std::collections::HashMap;
use std::sync::LazyLock;

use include_dir::{Dir, include_dir};
use serde_json::{Map, Value, json};

use crate::loader::Loader;
use crate::resolve::each;
use crate::{Kind, Role, Target};

static FOLDER: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/../../schema");

static FILES: LazyLock<HashMap<&str, Value>> = LazyLock::new(|| {
    let parsed = |file: &'static include_dir::File<'static>| {
        Some((file.path().file_name()?.to_str()?, serde_json::from_slice(file.contents()).ok()?))
    };
    let forms = FOLDER.get_dir("forms").into_iter().flat_map(Dir::files);
    FOLDER.files().chain(forms).filter_map(parsed).collect()
});

/// What a reference such as `common.schema.json#/$defs/text` leads to.
fn follow(reference: &str) -> &'static Value {
    let (file, pointer) = reference.split_once('#').unwrap_or((reference, ""));
    FILES.get(file).and_then(|schema| schema.pointer(pointer)).unwrap_or(&Value::Null)
}

pub(super) fn section_order() -> &'static [Value] {
    each(follow("common.schema.json#/x-sections"))
}

/// The keys that the game reads on a kind of record with these roles, and the schemas may lack. A schema is chosen by
/// an item's roles alone, so the keys of every other subtype are among them.
fn keys_of_game(target: Target, kind: Kind, roles: &[&str]) -> Vec<&'static str> {
    let loader = Loader::of(target);
    let others = loader.subtypes().filter(|subtype| kind == Kind::Item && Role::of_subtype(subtype).is_none());
    let mut subtypes = roles.to_vec();
    subtypes.extend(others.map(|subtype| -> &str { subtype }));
    let mut keys: Vec<_> = loader.keys_of(kind, &subtypes).names().collect();
    keys.sort_unstable();
    keys.dedup();
    keys
}

pub(super) fn record(target: Target, kind: Kind, subtypes: &[&str]) -> Value {
    let base_name = if kind == Kind::Item { "melee" } else { kind.type_name() };
    let roles = subtypes.iter().filter_map(|subtype| Role::of_subtype(subtype)).map(Role::schema_name);
    let mut properties = Map::new();
    for name in std::iter::once(base_name).chain(roles) {
        gather(follow(&format!("{name}.schema.json")), target, &mut properties);
    }
    properties.retain(|key, _| target.lets_inherit(kind) || !["abstract", "copy-from"].contains(&key.as_str()));
    for field in properties.values_mut() {
        if let Some(section) = subtypes.iter().find_map(|subtype| field["x-section-for"].get(subtype)).cloned() {
            field["x-section"] = section;
        }
    }
    // The macro would copy the properties, which are most of it.
    let mut schema = json!({ "type": "object" });
    schema["properties"] = properties.into();
    schema["x-also"] = keys_of_game(target, kind, subtypes).into();
    schema
}

fn gather(schema: &Value, target: Target, properties: &mut Map<String, Value>) {
    for base in each(&schema["allOf"]).iter().filter_map(|base| base["$ref"].as_str()) {
        gather(follow(base), target, properties);
    }
    for (key, field) in own_properties(schema, target) {
        // An item that is both a round and a magazine takes the first role's meaning of a key.
        properties.entry(key).or_insert(field);
    }
}

fn own_properties(schema: &Value, target: Target) -> Map<String, Value> {
    let properties = schema["properties"].as_object().into_iter().flatten();
    properties.filter_map(|(key, field)| Some((key.clone(), select(field, target)?))).collect()
}

/// A field with its references inlined and other targets' parts gone; none if it is not the target's.
fn select(field: &Value, target: Target) -> Option<Value> {
    let names = |list: &Value| each(list).iter().any(|name| name == target.name());
    if field.get("x-targets").is_some_and(|targets| !names(targets)) {
        return None;
    }
    let mut selected = match field["$ref"].as_str() {
        Some(reference) => select(follow(reference), target)?,
        None => json!({}),
    };
    for (keyword, value) in field.as_object()? {
        selected[keyword] = match keyword.as_str() {
            "$ref" | "x-targets" => continue,
            "x-required" => names(value).into(),
            "properties" => own_properties(field, target).into(),
            "items" | "additionalProperties" => select(value, target).unwrap_or_else(|| value.clone()),
            "anyOf" | "prefixItems" => each(value).iter().filter_map(|part| select(part, target)).collect(),
            _ => value.clone(),
        };
    }
    if let Some(file) = field["x-fields-of"].as_str() {
        let subtype =
            Role::ALL.into_iter().find(|role| file.starts_with(role.schema_name())).unwrap_or(Role::Armor).subtype();
        selected["type"] = "object".into();
        selected["properties"] = own_properties(follow(file), target).into();
        selected["x-also"] = keys_of_game(target, Kind::Item, &[subtype]).into();
    }
    Some(selected)
}
