//! A studio's own fields, from the schema files that `proofhouse.toml` names.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::{Map, Value};

use super::Schema;
use crate::listing::Files;
use crate::{Kind, OpenError, Role, Target, in_words};

const MOST_NESTED_REFERENCES: usize = 8;

/// The `[schemas]` table.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct ExtraFiles {
    weapon: Option<PathBuf>,
    shield: Option<PathBuf>,
    fault: Option<PathBuf>,
}

/// The properties for weapons, shields and faults.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Extra {
    fields: [Map<String, Value>; 3],
    /// Tells one set of fields from another in the cache of schemas.
    pub(super) fingerprint: u64,
}

impl ExtraFiles {
    pub fn paths(&self, root: &Path) -> [Option<PathBuf>; 3] {
        let whole = |path: &PathBuf| root.join(path).components().collect();
        [&self.weapon, &self.shield, &self.fault].map(|path| path.as_ref().map(whole))
    }

    pub fn read(&self, root: &Path, files: &Files, target: Target) -> Result<Option<Extra>, OpenError> {
        let mut fields = [Map::new(), Map::new(), Map::new()];
        let roles = [Some(Role::Gun), Some(Role::Armor), None];
        for ((path, role), fields) in self.paths(root).into_iter().zip(roles).zip(&mut fields) {
            let Some(path) = path else { continue };
            // A schema that lies outside the project is in no snapshot of it.
            let bytes = files.bytes(&path).or_else(|_| std::fs::read(&path));
            let bytes = bytes.map_err(|source| OpenError::Unreadable { path: path.clone(), source })?;
            let built_in = match role {
                Some(role) => Schema::of_role(target, role),
                None => Schema::of(target, Kind::Fault, &[]),
            };
            *fields = properties(&bytes, &built_in).map_err(|cause| OpenError::Config { path, cause })?;
        }
        let fingerprint = std::hash::BuildHasher::hash_one(&foldhash::quality::FixedState::default(), &fields);
        Ok(fields.iter().any(|properties| !properties.is_empty()).then_some(Extra { fields, fingerprint }))
    }
}

impl Extra {
    /// Any item may be swung, so a weapon is a gun or an item with no other role.
    pub(super) fn add_to(&self, record: &mut Value, kind: Kind, subtypes: &[&str]) {
        let roles: Vec<_> = subtypes.iter().filter_map(|subtype| Role::of_subtype(subtype)).collect();
        let is_weapon = kind == Kind::Item && (roles.is_empty() || roles.contains(&Role::Gun));
        let applies = [is_weapon, roles.contains(&Role::Armor), kind == Kind::Fault];
        for (key, field) in
            self.fields.iter().zip(applies).filter(|(_, applies)| *applies).flat_map(|(properties, _)| properties)
        {
            if record["properties"].get(key).is_none() {
                record["properties"][key] = field.clone();
            }
        }
    }
}

fn properties(bytes: &[u8], built_in: &Schema) -> Result<Map<String, Value>, String> {
    let file: Value = serde_json::from_slice(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes))
        .map_err(|cause| cause.to_string())?;
    let properties = file["properties"].as_object().ok_or("it needs `properties`, with a schema for each field")?;
    let annotated = |(key, field): (&String, &Value)| {
        let mut field = inlined(field, &file, 0).map_err(|cause| format!("`{key}`: {cause}"))?;
        if built_in.field(key).is_some() {
            return Err(format!("`{key}` is already a field of Proofhouse's own"));
        }
        jsonschema::draft202012::new(&field).map_err(|cause| format!("`{key}{}`: {cause}", cause.instance_path()))?;
        let is_text = field["enum"].as_array().is_some_and(|values| values.iter().all(Value::is_string));
        let keywords = field.as_object_mut().ok_or_else(|| format!("`{key}` must be described by an object"))?;
        keywords.entry("title").or_insert(in_words(key).into());
        keywords.entry("x-section").or_insert(file["title"].as_str().unwrap_or("Project fields").into());
        if is_text {
            keywords.insert("type".into(), "string".into());
        }
        keywords.extend([("x-simulated".into(), false.into()), ("x-extra".into(), true.into())]);
        Ok((key.clone(), field))
    };
    properties.iter().map(annotated).collect()
}

fn inlined(schema: &Value, file: &Value, depth: usize) -> Result<Value, String> {
    let Value::Object(keywords) = schema else {
        let elements = schema.as_array().map(|list| list.iter().map(|inner| inlined(inner, file, depth)).collect());
        return elements.unwrap_or_else(|| Ok(schema.clone()));
    };
    let mut whole = Map::new();
    if let Some(reference) = keywords.get("$ref").and_then(Value::as_str) {
        let found = reference.strip_prefix('#').and_then(|pointer| file.pointer(pointer));
        let found = found.ok_or_else(|| format!("`{reference}` is not a place in this file"))?;
        if depth >= MOST_NESTED_REFERENCES {
            return Err(format!("references nest past the limit of {MOST_NESTED_REFERENCES}"));
        }
        whole = inlined(found, file, depth + 1)?.as_object().cloned().unwrap_or_default();
    }
    for (keyword, inner) in keywords.iter().filter(|(keyword, _)| *keyword != "$ref") {
        whole.insert(keyword.clone(), inlined(inner, file, depth)?);
    }
    Ok(whole.into())
}
