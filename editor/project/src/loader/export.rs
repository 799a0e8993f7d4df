//! A loader's rules as plain JSON Schema. It refuses what the release does, as far as one file can show that.

use serde_json::{Map, Value, json};

use super::rule::{Bounds, ShapeMarker};
use super::{Loader, RecordKeys, Rule, Shape};
use crate::schema::comment_on_reference;

/// Collects the named rules that the schemas written through it refer to.
pub(crate) struct Exporter {
    loader: &'static Loader,
    pub definitions: Map<String, Value>,
}

impl Exporter {
    pub fn new(loader: &'static Loader) -> Self {
        Self { loader, definitions: Map::new() }
    }

    pub fn properties(&mut self, keys: &RecordKeys<'_>) -> Map<String, Value> {
        let mut names: Vec<_> = keys.names().collect();
        names.sort_unstable();
        names.into_iter().filter_map(|key| Some((key.to_owned(), self.schema(keys.rules(key).next()?)))).collect()
    }

    fn schema(&mut self, rule: &Rule) -> Value {
        if rule.passes("any type") {
            return json!({});
        }
        match &rule.shape {
            Shape::Any => json!({}),
            Shape::AnyObject => json!({ "type": "object" }),
            Shape::Boolean => json!({ "type": "boolean" }),
            Shape::String => json!({ "type": "string" }),
            Shape::Id(ids) => {
                let types = ids.types.iter().map(|(name, _)| name.as_str());
                json!({ "type": "string", "$comment": comment_on_reference(types) })
            }
            Shape::Choice { words, .. } if rule.passes("choice") => json!({ "type": "string", "examples": words }),
            Shape::Choice { words, .. } => json!({ "enum": words }),
            Shape::Number { takes_decimals, bounds, .. } => number(*takes_decimals, *bounds),
            Shape::Quantity { measure, takes_bare_number, .. } => {
                let types = if *takes_bare_number { json!(["string", "number"]) } else { json!("string") };
                json!({ "type": types, "pattern": measure.pattern(self.loader.target) })
            }
            Shape::List { entry, takes_one, least_entries, .. } => {
                let entry = self.schema(entry);
                let list = json!({ "type": "array", "items": entry, "minItems": least_entries });
                if *takes_one { json!({ "if": { "type": "array" }, "then": list, "else": entry }) } else { list }
            }
            Shape::Tuple { parts, least_entries } => {
                let parts: Vec<_> = parts.iter().map(|part| self.schema(part)).collect();
                let takes_more = rule.passes("extra entries");
                json!({ "type": "array", "prefixItems": parts, "minItems": least_entries, "items": takes_more })
            }
            Shape::Map { value, .. } => json!({ "type": "object", "additionalProperties": self.schema(value) }),
            Shape::Object(members) => {
                let mut object = closed_object(self.properties(&RecordKeys(vec![members])));
                object["additionalProperties"] = rule.passes("unknown keys").into();
                let mut required = members.needed.clone();
                match &rule.marker {
                    Some(ShapeMarker::HasKey(key)) if !required.contains(key) => required.push(key.clone()),
                    Some(ShapeMarker::HasType(name)) => object["properties"]["type"] = json!({ "const": name }),
                    _ => {}
                }
                object["required"] = required.into();
                object
            }
            Shape::Either(rules) => json!({ "anyOf": rules.iter().map(|rule| self.schema(rule)).collect::<Vec<_>>() }),
            Shape::Named(name) => self.reference(name),
        }
    }

    fn reference(&mut self, name: &str) -> Value {
        let definition = name.replace(' ', "_");
        // The name is entered first, since a group's entry holds entries.
        if !self.definitions.contains_key(&definition) {
            self.definitions.insert(definition.clone(), false.into());
            let schema = self.loader.rule(name).map_or(false.into(), |rule| self.schema(rule));
            self.definitions.insert(definition.clone(), schema);
        }
        json!({ "$ref": format!("#/$defs/{definition}") })
    }
}

/// An object with these keys and comments, and no others.
pub(crate) fn closed_object(properties: Map<String, Value>) -> Value {
    json!({
        "type": "object",
        "properties": properties,
        "patternProperties": { "^//": true },
        "additionalProperties": false,
    })
}

fn number(takes_decimals: bool, bounds: Bounds) -> Value {
    let mut schema = json!({ "type": if takes_decimals { "number" } else { "integer" } });
    for (keyword, bound) in [("minimum", bounds.least), ("maximum", bounds.most)] {
        if let Some(bound) = bound {
            schema[keyword] = crate::json_number(bound);
        }
    }
    schema
}
