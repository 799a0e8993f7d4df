//! The exported schemas of the game's own record types: the loader's rules, with the forms' titles and help.

use serde_json::{Map, Value};

use super::export::{add_subtype, require_without_parent};
use super::{Extra, Schema, project_ids};
use crate::kind::OLD_ITEM_TYPES;
use crate::loader::{Exporter, Loader, closed_object};
use crate::{Kind, Target};

/// The named rules that the schema refers to are added to `definitions`.
pub(super) fn of_record(
    target: Target,
    kind: Kind,
    subtypes: &[&str],
    extra: Option<&Extra>,
    definitions: &mut Map<String, Value>,
) -> Value {
    let loader = Loader::of(target);
    let keys = loader.keys_of(kind, subtypes);
    let mut exporter = Exporter::new(loader);
    let mut properties = exporter.properties(&keys);
    definitions.extend(exporter.definitions);
    let form = Schema::of(target, kind, subtypes);
    for field in form.fields().iter().filter(|field| !field.help.is_empty()) {
        if let Some(property) = properties.get_mut(&field.key) {
            property["title"] = field.title.as_str().into();
            property["description"] = field.help.as_str().into();
        }
    }
    if let Some(extra) = extra {
        let extended = Schema::extended(target, kind, subtypes, Some(extra));
        let plain = extended.plain();
        for field in extended.fields().iter().filter(|field| field.is_extra) {
            properties.insert(field.key.clone(), plain["properties"][&field.key].clone());
        }
    }
    let mut record = closed_object(properties);
    project_ids::mark_parent(&mut record, kind);
    require_without_parent(&mut record, keys.needed().filter(|_| target != Target::Native).collect());
    record
}

/// Each item type of a release, with its schema.
pub(super) fn items_by_type(
    target: Target,
    extra: Option<&Extra>,
    definitions: &mut Map<String, Value>,
) -> Vec<(&'static str, Value)> {
    if !target.dialect().has_subtypes {
        let of_type = |name: &'static str| {
            let subtypes = if name == "TOOL_ARMOR" { vec!["ARMOR", "TOOL"] } else { vec![name] };
            (name, of_record(target, Kind::Item, &subtypes, extra, definitions))
        };
        return OLD_ITEM_TYPES.map(of_type).into();
    }
    let mut item = of_record(target, Kind::Item, &[], extra, definitions);
    let base = item["properties"].clone();
    for subtype in Loader::of(target).subtypes() {
        let properties =
            of_record(target, Kind::Item, &[subtype], extra, definitions)["properties"].as_object().cloned();
        add_subtype(&mut item, &base, subtype, properties.unwrap_or_default());
    }
    vec![("ITEM", item)]
}
