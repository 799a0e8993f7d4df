//! Self-contained schemas for other editors and validators.

use serde_json::{Map, Value, json};

use super::{Extra, Schema, game_export, project_ids};
use crate::{Kind, Project, Role, Target};

const DRAFT: &str = "https://json-schema.org/draft/2020-12/schema";

/// File names and schemas: one for each kind of record, and `content.schema.json` for a whole file.
pub fn export(target: Target) -> Vec<(String, Value)> {
    export_with(target, None)
}

impl Project {
    /// The schemas of its target, with its own extra fields, and with its ids and those of its bases to complete.
    pub fn export_schemas(&self) -> Vec<(String, Value)> {
        let mut schemas = export_with(self.target(), self.sources.extra.as_deref());
        for (_, schema) in &mut schemas {
            project_ids::add_ids(schema, self);
        }
        schemas
    }
}

fn export_with(target: Target, extra: Option<&Extra>) -> Vec<(String, Value)> {
    let kinds: Vec<_> = Kind::all().filter(|kind| kind.is_checked() && *kind != Kind::Item).collect();
    let is_native = |kind: Kind| kind.is_ours() || target == Target::Native && kind.is_modelled();
    let mut definitions = Map::new();
    let mut of_record = |kind: Kind, subtypes: &[&str]| {
        if is_native(kind) {
            of_native_record(kind, subtypes, extra)
        } else {
            game_export::of_record(target, kind, subtypes, extra, &mut definitions)
        }
    };
    let mut schemas = vec![("item", of_record(Kind::Item, &[]))];
    schemas.extend(Role::ALL.map(|role| (role.schema_name(), of_record(Kind::Item, &[role.subtype()]))));
    schemas.extend(kinds.iter().map(|kind| (kind.type_name(), of_record(*kind, &[]))));

    let mut by_type: Vec<_> = kinds.iter().map(|kind| (kind.type_name(), of_record(*kind, &[]))).collect();
    match target {
        Target::Native => by_type.push(("ITEM", any_native_item(extra))),
        _ => by_type.extend(game_export::items_by_type(target, extra, &mut definitions)),
    }
    let case = |(name, then)| json!({ "if": { "properties": { "type": { "const": name } } }, "then": then });
    let cases: Vec<_> = by_type.into_iter().map(case).collect();
    let record = json!({ "type": "object", "required": ["type"], "allOf": cases });
    let reference = json!({ "$ref": "#/$defs/record" });
    schemas.push((
        "content",
        json!({ "if": { "type": "array" }, "then": { "items": reference }, "else": reference, "$defs": { "record": record } }),
    ));

    let headed = |(name, schema): (&str, Value)| {
        let mut headed = Map::from_iter([
            ("$schema".into(), DRAFT.into()),
            ("title".into(), format!("Proofhouse {name} ({target})").into()),
        ]);
        headed.extend(schema.as_object().cloned().unwrap_or_default());
        (format!("{name}.schema.json"), with_definitions(headed.into(), &definitions))
    };
    schemas.into_iter().map(headed).collect()
}

/// Adds the definitions that a schema refers to, and those that they refer to.
fn with_definitions(mut schema: Value, definitions: &Map<String, Value>) -> Value {
    loop {
        let text = schema.to_string();
        let is_wanted =
            |name: &str| text.contains(&format!("\"#/$defs/{name}\"")) && schema["$defs"].get(name).is_none();
        let wanted: Vec<_> = definitions.iter().filter(|(name, _)| is_wanted(name)).collect();
        if wanted.is_empty() {
            return schema;
        }
        for (name, definition) in wanted {
            schema["$defs"][name] = definition.clone();
        }
    }
}

/// What `check` requires after inheritance, a validator can require only of records with no parent.
pub(super) fn require_without_parent(record: &mut Value, required: Vec<&str>) {
    record["required"] = json!(["type"]);
    record["if"] =
        json!({ "anyOf": [{ "required": ["copy-from"] }, { "required": ["abstract"] }, { "required": ["obsolete"] }] });
    record["else"] = json!({ "required": required });
}

fn of_native_record(kind: Kind, subtypes: &[&str], extra: Option<&Extra>) -> Value {
    let schema = Schema::extended(Target::Native, kind, subtypes, extra);
    let required = schema.fields().iter().filter(|field| field.is_required).map(|field| field.key.as_str());
    let mut plain = schema.plain();
    plain["anyOf"] = json!([{ "required": ["id"] }, { "required": ["abstract"] }]);
    require_without_parent(&mut plain, required.collect());
    project_ids::mark_parent(&mut plain, kind);
    plain
}

/// An item may name any mix of subtypes, so each adds its own fields to one list of known keys.
pub(super) fn add_subtype(item: &mut Value, base: &Value, subtype: &str, mut properties: Map<String, Value>) {
    properties.retain(|key, _| base.get(key).is_none_or(|known| known == true));
    for key in properties.keys() {
        item["properties"][key] = true.into();
    }
    let named = json!({ "properties": { "subtypes": { "contains": { "const": subtype } } }, "required": ["subtypes"] });
    let mut cases = crate::each(&item["allOf"]).to_vec();
    cases.push(json!({ "if": named, "then": { "properties": properties } }));
    item["allOf"] = cases.into();
}

fn any_native_item(extra: Option<&Extra>) -> Value {
    let mut item = of_native_record(Kind::Item, &[], extra);
    let base = item["properties"].clone();
    for role in Role::ALL {
        let properties = Schema::extended(Target::Native, Kind::Item, &[role.subtype()], extra).plain()["properties"]
            .as_object()
            .cloned();
        add_subtype(&mut item, &base, role.subtype(), properties.unwrap_or_default());
    }
    let every_role = Schema::extended(Target::Native, Kind::Item, &Role::ALL.map(Role::subtype), extra).plain();
    for modifier in crate::loader::MODIFIER_KEYS {
        item["properties"][modifier] = every_role["properties"][modifier].clone();
    }
    item
}
