//! New records from templates, and the files that new records go in.

use std::sync::{Arc, LazyLock, OnceLock};

use proofhouse_rules::Item;
use serde::Deserialize;
use serde_json::{Map, Value};

use super::{EditError, Editor};
use crate::sources::Sources;
use crate::{Document, Group, Kind, Layer, Project, RecordKey, Resolved, Target, each};

/// For a mod whose game is not loaded.
const AMMO_TYPE_OF_EVERY_RELEASE: &str = "9mm";

/// A record to start from.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Template {
    pub title: String,
    /// The file that it goes in, unless the project has one for its like.
    file: String,
    /// In the native target's shapes.
    record: Map<String, Value>,
    /// By target name, keys that replace the record's. Null takes one away.
    #[serde(default)]
    targets: Map<String, Value>,
    /// For an archetype, the family that it is listed under.
    #[serde(skip)]
    pub family: Option<String>,
    /// The records that it refers to, each with the stem of its file. Those that the project lacks come along.
    #[serde(skip)]
    needs: Vec<(String, Value)>,
    #[serde(skip)]
    group: OnceLock<Option<Group>>,
}

static TEMPLATES: LazyLock<Vec<Template>> = LazyLock::new(|| {
    let plain: Vec<_> = serde_json::from_str(include_str!("../../built_in/templates.json")).unwrap_or_default();
    plain.into_iter().chain(archetypes(&Project::starter())).collect()
});

/// Each starter weapon that has a design and is not named.
fn archetypes(starter: &Project) -> Vec<Template> {
    let stem = |key: RecordKey| {
        starter.documents()[key.document].name.rsplit('/').next().unwrap_or_default().replace(".json", "")
    };
    let template = |(key, record): (RecordKey, &Arc<Resolved>)| {
        let design = record.get("design")?;
        if record.get("named").is_some() {
            return None;
        }
        let title = design["archetype"].as_str()?.to_owned();
        let mut fields = record.record.value.as_object()?.clone();
        fields.extend([
            ("id".into(), format!("new_{}", record.id()).into()),
            ("name".into(), format!("new {}", record.name()).into()),
        ]);
        fields.get_mut("design")?.as_object_mut()?.shift_remove("prototype");
        let needed = starter
            .reach(&[key])
            .into_iter()
            .filter(|(reached_key, record)| *reached_key != key && !record.is_built_in);
        Some(Template {
            title,
            file: "guns".into(),
            record: fields,
            targets: Map::new(),
            family: Some(crate::in_words(&stem(key))),
            group: OnceLock::new(),
            needs: needed.map(|(key, record)| (stem(key), record.record.value.clone())).collect(),
        })
    };
    starter.records().filter_map(template).collect()
}

impl Template {
    pub fn all() -> &'static [Self] {
        &TEMPLATES
    }

    fn kind(&self) -> Option<Kind> {
        Kind::of_type(self.record.get("type")?.as_str()?)
    }

    /// The group that its record is listed under.
    pub fn group(&self) -> Option<Group> {
        *self.group.get_or_init(|| self.find_group())
    }

    fn find_group(&self) -> Option<Group> {
        let document =
            Document::new(String::new(), Layer::Project, Value::from(self.record.clone()).to_string().as_bytes());
        let project = Project::new(Sources { documents: vec![document], ..Sources::default() });
        project.records().next().map(|(_, record)| record.group())
    }

    fn is_round(&self) -> bool {
        self.record.contains_key("ammo_type")
    }

    /// Whether a target has such records.
    pub fn suits(&self, target: Target) -> bool {
        self.targets.get(target.name()) != Some(&Value::Bool(false))
            && (self.family.is_none() || target == Target::Native)
    }

    fn for_target(&self, target: Target) -> Map<String, Value> {
        let mut record = self.record.clone();
        if target != Target::Native {
            for name in ["cdda", target.name()] {
                if let Some(Value::Object(replacements)) = self.targets.get(name) {
                    record.extend(replacements.clone());
                }
            }
        }
        record.retain(|_, value| !value.is_null());
        if self.kind() == Some(Kind::Item) && !target.dialect().has_subtypes {
            let subtype = record.shift_remove("subtypes").and_then(|subtypes| each(&subtypes).first().cloned());
            record.insert("type".into(), subtype.unwrap_or("GENERIC".into()));
        }
        record
    }
}

impl Project {
    /// Puts the project's usual ammunition type or shield material in place of `$ammunition_type` or
    /// `$material`. None if the value needs one and the project has none.
    fn fill_in(&self, value: &Value) -> Option<Value> {
        let usual = |kind: Kind, uses: fn(&Item, &str) -> bool| {
            let count = |id: &str| self.catalog().items.values().filter(|item| uses(item, id)).count();
            let candidates = self.all(kind, false).into_iter().rev().filter(|(_, record)| !record.is_built_in);
            candidates
                .max_by_key(|(_, record)| count(record.id()))
                .map(|(_, record)| Value::from(record.id()).to_string())
        };
        let mut text = value.to_string();
        if text.contains("\"$ammunition_type\"") {
            let id = usual(Kind::AmmoType, |item, id| {
                item.gun.as_ref().is_some_and(|gun| gun.ammo_types.iter().any(|ammo_type| ammo_type == id))
            });
            let is_for_game = self.target() != Target::Native;
            let id = id.or_else(|| is_for_game.then(|| Value::from(AMMO_TYPE_OF_EVERY_RELEASE).to_string()))?;
            text = text.replace("\"$ammunition_type\"", &id);
        }
        if text.contains("\"$material\"") {
            let id = usual(Kind::Material, |item, id| {
                item.shield.is_some() && item.materials.iter().any(|(material, _)| material == id)
            })?;
            text = text.replace("\"$material\"", &id);
        }
        serde_json::from_str(&text).ok()
    }

    /// `stem`, or that with the first number that makes it no record's id.
    pub(super) fn free_id(&self, kind: Kind, stem: &str) -> String {
        let numbered = (2..).map(|number| format!("{stem}_{number}"));
        std::iter::once(stem.to_owned()).chain(numbered).find(|id| self.find(kind, id).is_none()).unwrap_or_default()
    }
}

impl Editor<'_> {
    pub(super) fn create(&mut self, template: &Template) -> Result<RecordKey, EditError> {
        let mut record = template.for_target(self.project.target());
        record.retain(|_, value| {
            let Some(filled) = self.project.fill_in(value) else { return false };
            *value = filled;
            true
        });
        if template.is_round() {
            record.entry("ammo_type").or_insert("NULL".into());
        }
        if template.kind() == Some(Kind::Goal) {
            record.insert("rules".into(), self.project.rules_id().into());
        }
        for (file, needed) in &template.needs {
            let kind = needed["type"].as_str().and_then(Kind::of_type);
            let id = needed["id"].as_str().unwrap_or_default();
            if kind.is_some_and(|kind| self.project.find(kind, id).is_none()) {
                self.add(file, needed.clone())?;
            }
        }
        self.add(&template.file, record.into())
    }

    /// The record's id gets a number if it is taken.
    pub(super) fn add(&mut self, file: &str, mut record: Value) -> Result<RecordKey, EditError> {
        let kind = record["type"].as_str().and_then(Kind::of_type).ok_or(EditError::NoRecord)?;
        record["id"] = self.project.free_id(kind, record["id"].as_str().unwrap_or_default()).into();
        let document = self.document_for(kind, file);
        self.append(document, &record)
    }

    /// The project's file with this stem and such records; else a new one.
    pub(super) fn document_for(&mut self, kind: Kind, file: &str) -> usize {
        let sources = &mut self.project.sources;
        let is_hidden_from_game = kind.is_ours() && sources.target != Target::Native || file.ends_with(".proofhouse");
        let is_only_file = |document: &Document| {
            document.layer == Layer::Project && sources.only_file.as_ref() == Some(&document.name)
        };
        if !is_hidden_from_game && let Some(only) = sources.documents.iter().position(is_only_file) {
            return only;
        }
        let stem = file.trim_end_matches(".proofhouse");
        let name = format!("{stem}.{}", if is_hidden_from_game { "proofhouse" } else { "json" });
        // A game has many files of one name, with other purposes, so there only the top folder counts.
        let holds_like = |document: &Document| {
            sources.content_folder.is_empty() && document.entries.iter().any(|entry| entry.record.kind == Some(kind))
        };
        let is_named = |document: &Document| match document.name.strip_suffix(&name) {
            Some(folder) if document.file_defect.is_none() => {
                folder == sources.content_folder || folder.ends_with('/') && holds_like(document)
            }
            _ => false,
        };
        let is_list =
            |document: &Document| document.syntax.is_empty() && document.parsed_text().trim_start().starts_with('[');
        let existing = sources
            .documents
            .iter()
            .position(|document| document.layer == Layer::Project && is_named(document) && is_list(document));
        if let Some(existing) = existing {
            return existing;
        }
        let is_taken = |name: &String| {
            sources.documents.iter().any(|document| document.layer == Layer::Project && document.name == *name)
        };
        let mut names = (0..).map(|tries| format!("{}{}{name}", sources.content_folder, "new_".repeat(tries)));
        let name = names.find(|name| !is_taken(name)).unwrap_or_default();
        sources.add_document(name)
    }
}
