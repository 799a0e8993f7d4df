//! Small JSON in; findings, values and text out.

mod accidents;
mod edits;
mod files;
mod findings;
mod game;
mod inheritance;
mod loader;
mod merging;
mod mods;
mod outside;
mod properties;
mod schemas;
mod upgrades;
mod whole_mods;
mod workbench;

use serde_json::{Value, json};

use crate::sources::Sources;
use crate::*;

/// A project of one file, with nothing beneath it but what is built in.
fn project_of(target: Target, text: &str) -> Project {
    let mut documents = built_in::documents(target);
    documents.push(Document::new("mine.json".into(), Layer::Project, text.as_bytes()));
    documents.last_mut().unwrap().target = target;
    Project::new(Sources { documents, target, ..Sources::default() })
}

/// The starter set with one more file.
fn beside_starter(text: &str) -> Project {
    let mut sources = Sources::starter();
    sources.documents.push(Document::new("mine.json".into(), Layer::Project, text.as_bytes()));
    Project::new(sources)
}

fn text_of(project: &Project) -> &str {
    project.documents().last().unwrap().text()
}

fn key_of(project: &Project, id: &str) -> RecordKey {
    project.lookup(id).unwrap().0
}

fn value_of(project: &Project, id: &str, field: &str) -> Value {
    project.lookup(id).unwrap().1.get(field).cloned().unwrap_or_default()
}

fn messages(project: &Project) -> Vec<String> {
    project
        .findings()
        .iter()
        .map(|finding| format!("{} {}:{} {}", finding.severity.name(), finding.line, finding.column, finding.message))
        .collect()
}

fn codes(project: &Project) -> Vec<&'static str> {
    project.findings().iter().map(|finding| finding.code).collect()
}

fn set(project: &mut Project, id: &str, pointer: &str, value: Value) {
    project.apply(&Edit::Set { key: key_of(project, id), pointer: pointer.into(), value }, None).unwrap();
}

/// A gun in a target's own shapes, with these fields besides.
fn gun(target: Target, id: &str, fields: Value) -> Value {
    let mut gun = if target.dialect().has_subtypes {
        json!({ "type": "ITEM", "subtypes": ["GUN"] })
    } else {
        json!({ "type": "GUN" })
    };
    gun["id"] = id.into();
    gun["name"] = id.into();
    gun.as_object_mut().unwrap().extend(fields.as_object().cloned().unwrap());
    gun
}
