//! Adds a project's ids to an exported schema, for a text editor to complete.
//!
//! They are examples and not the only values allowed, so that an id made after the export is no error.

use std::collections::BTreeSet;

use serde_json::{Map, Value, json};

use crate::{Kind, Project};

const COMMENT_START: &str = "The id of: ";
/// Stands for the kind of the record that the field is in.
const OWN_KIND: &str = "parent";

/// The `$comment` by which an exported schema marks a field that holds an id.
pub(crate) fn comment_on_reference<'a>(kinds: impl Iterator<Item = &'a str>) -> String {
    format!("{COMMENT_START}{}", kinds.collect::<Vec<_>>().join(", "))
}

/// Marks the `copy-from` of a record's schema as holding an id of this kind.
pub(super) fn mark_parent(record: &mut Value, kind: Kind) {
    if let Some(parent) = record.pointer_mut("/properties/copy-from").filter(|parent| parent.is_object()) {
        parent["$comment"] = comment_on_reference([OWN_KIND, kind.type_name()].into_iter()).into();
    }
}

pub(super) fn add_ids(schema: &mut Value, project: &Project) {
    let mut lists = Map::new();
    refer_to_lists(schema, project, &mut lists);
    for (name, list) in lists {
        schema["$defs"][name] = list;
    }
}

fn refer_to_lists(schema: &mut Value, project: &Project, lists: &mut Map<String, Value>) {
    match schema {
        Value::Array(schemas) => {
            for inner in schemas {
                refer_to_lists(inner, project, lists);
            }
        }
        Value::Object(keywords) => {
            for inner in keywords.values_mut() {
                refer_to_lists(inner, project, lists);
            }
            let comment = keywords.get("$comment").and_then(Value::as_str);
            let Some(kinds) = comment.and_then(|comment| comment.strip_prefix(COMMENT_START)) else { return };
            let name = format!("ids_of_{}", kinds.replace(", ", "_"));
            lists.entry(&name).or_insert_with(|| json!({ "examples": ids_of(kinds, project) }));
            keywords.insert("$ref".into(), format!("#/$defs/{name}").into());
        }
        _ => {}
    }
}

fn ids_of<'a>(kinds: &str, project: &'a Project) -> BTreeSet<&'a str> {
    let takes_templates = kinds.split(", ").any(|name| name == OWN_KIND);
    let records = kinds.split(", ").filter_map(Kind::named).flat_map(|kind| project.all(kind, takes_templates));
    records.map(|(_, record)| record.id()).collect()
}
