//! New records from templates, and the files that new records go in.

use std::sync::{Arc, LazyLock, OnceLock};

use serde::Deserialize;
use serde_json::{Map, Value};

use super::placeholders::PLACEHOLDERS;
use super::{EditError, Editor, id_for_name};
use crate::sources::{MOD_INFO, Sources};
use crate::{Document, Group, Kind, Layer, Project, RecordKey, Resolved, Target, each};

/// A record to start from.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Template {
    /// Its name on the command line follows from this, so it never changes.
    title: Box<str>,
    /// What menus call it, if not its title.
    #[serde(default)]
    label: Option<Box<str>>,
    /// Other words by which people look for it.
    #[serde(default)]
    pub hint: Option<Box<str>>,
    /// The file that it goes in, unless the project has one for its like.
    file: Box<str>,
    /// In the native target's shapes.
    pub(super) record: Map<String, Value>,
    /// By target name, keys that replace the record's. Null takes one away.
    #[serde(default)]
    targets: Map<String, Value>,
    /// The title of a template whose record comes along and refers to this one, for the targets that have it.
    #[serde(default)]
    with: Option<String>,
    /// In place of the record's own, which then follows its name.
    #[serde(skip)]
    id: Option<String>,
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
        let title = design["archetype"].as_str()?.into();
        let mut fields = record.record.value().as_object()?.clone();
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
            label: None,
            hint: None,
            file: "guns".into(),
            record: fields,
            targets: Map::new(),
            with: None,
            id: None,
            family: Some(crate::in_words(&stem(key))),
            group: OnceLock::new(),
            needs: needed.map(|(key, record)| (stem(key), record.record.value().clone())).collect(),
        })
    };
    starter.records().filter_map(template).collect()
}

impl Template {
    pub fn all() -> &'static [Self] {
        &TEMPLATES
    }

    pub fn label(&self) -> &str {
        self.label.as_deref().unwrap_or(&self.title)
    }

    /// What the command line calls it.
    pub fn name(&self) -> String {
        match self.kind() {
            Some(Kind::ModInfo) => Kind::ModInfo.type_name().into(),
            _ => id_for_name(&self.title).replace('_', "-"),
        }
    }

    /// Finds one by its name or title, in any case and with any word separator.
    pub fn named(name: &str) -> Option<&'static Self> {
        let is_named = |template: &&Self| {
            [&*template.name(), &template.title, template.label()].map(id_for_name).contains(&id_for_name(name))
        };
        Self::all().iter().find(is_named)
    }

    /// For a recipe, the id is that of the item to make.
    pub fn with_id(&self, id: &str) -> Self {
        Self { id: Some(id.into()), ..self.clone() }
    }

    pub fn kind(&self) -> Option<Kind> {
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
    /// Those that can be added to it now.
    pub fn templates(&self) -> impl Iterator<Item = &'static Template> {
        let has_mod_info =
            self.in_force(Kind::ModInfo).any(|(key, _)| self.documents()[key.document].layer == Layer::Project);
        let is_needless = move |template: &Template| {
            template.kind() == Some(Kind::ModInfo) && (has_mod_info || self.root().is_some_and(crate::sources::is_game))
        };
        Template::all().iter().filter(move |template| template.suits(self.target()) && !is_needless(template))
    }

    /// `stem`, or that with the first number that makes it no record's id.
    pub(super) fn free_id(&self, kind: Kind, stem: &str) -> String {
        let numbered = (2..).map(|number| format!("{stem}_{number}"));
        std::iter::once(stem.to_owned()).chain(numbered).find(|id| self.find(kind, id).is_none()).unwrap_or_default()
    }
}

impl Editor<'_> {
    pub(super) fn create(&mut self, template: &Template) -> Result<RecordKey, EditError> {
        self.create_with(template, &[]).map(|(key, _)| key)
    }

    /// Returns the record's id too. `given` are placeholders whose ids are settled.
    fn create_with(&mut self, template: &Template, given: &[(&str, &str)]) -> Result<(RecordKey, String), EditError> {
        let kind = template.kind().ok_or(EditError::NoRecord)?;
        let is_recipe = matches!(kind, Kind::Recipe | Kind::Uncraft);
        let made_item = template.id.as_deref().filter(|id| is_recipe && self.project.find(Kind::Item, id).is_some());
        let given = [given, made_item.map(|id| ("$item", id)).as_slice()].concat();
        let mut record = self.filled_in(template.for_target(self.project.target()), kind, &given)?;
        let id = match is_recipe {
            true => self.finish_recipe(&mut record, kind, template.id.as_deref().filter(|_| made_item.is_none())),
            false => self.settle_id(&mut record, kind, template.id.as_deref())?,
        };
        if let Some(companion) = template.with.as_deref().and_then(Template::named)
            && companion.suits(self.project.target())
            && (kind != Kind::Fault || !record.contains_key("mending_methods"))
        {
            let own_placeholder = format!("${}", kind.type_name());
            let stem = format!("{id}_{}", companion.name().rsplit('-').next().unwrap_or_default());
            let companion_id = self.project.free_id(companion.kind().unwrap_or(kind), &stem);
            let (key, companion_id) =
                self.create_with(&companion.with_id(&companion_id), &[(&own_placeholder, &id)])?;
            self.created.push(key);
            if kind == Kind::AmmoType {
                record.insert("default".into(), companion_id.into());
            }
        }
        if template.family.is_none() {
            self.take_unused_magazines(&mut record);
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
        let document = self.document_for(kind, &template.file);
        let key = self.append(document, &record.into())?;
        self.created.extend(template.id.is_none().then_some(key));
        Ok((key, id))
    }

    /// Puts ids in place of the placeholders, and first makes any record that the project lacks for that.
    fn filled_in(
        &mut self,
        record: Map<String, Value>,
        kind: Kind,
        given: &[(&str, &str)],
    ) -> Result<Map<String, Value>, EditError> {
        let mut text = Value::from(record).to_string();
        for (placeholder, maker) in PLACEHOLDERS {
            let quoted = Value::from(placeholder).to_string();
            if !text.contains(&quoted) {
                continue;
            }
            let given_id = given.iter().find(|(name, _)| *name == placeholder).map(|(_, id)| String::from(*id));
            let id = match given_id.or_else(|| self.project.id_for_placeholder(placeholder, kind)) {
                Some(id) => id,
                None => {
                    let mut maker = Template::named(maker).ok_or(EditError::NoRecord)?.clone();
                    // The record that asked for it may be the very one that would come along.
                    maker.with.take_if(|_| kind == Kind::FaultFix);
                    self.create_with(&maker, &[])?.1
                }
            };
            text = text.replace(&quoted, &Value::from(id).to_string());
        }
        serde_json::from_str(&text).map_err(|_| EditError::Broken)
    }

    fn settle_id(
        &self,
        record: &mut Map<String, Value>,
        kind: Kind,
        chosen: Option<&str>,
    ) -> Result<String, EditError> {
        let id = match chosen {
            Some(id) if id.trim().is_empty() => return Err(EditError::EmptyId),
            Some(id) if self.project.find(kind, id).is_some() => return Err(EditError::TakenId(id.into())),
            Some(id) => id.to_owned(),
            None => self.project.free_id(kind, record["id"].as_str().unwrap_or_default()),
        };
        record.insert("id".into(), id.as_str().into());
        if let Some(name) = record.get_mut("name").filter(|_| chosen.is_some()) {
            let has_capital = name.as_str().is_some_and(|name| name.starts_with(char::is_uppercase));
            *name = if has_capital { crate::in_words(&id) } else { id.replace('_', " ") }.into();
        }
        Ok(id)
    }

    /// A recipe has no id of its own. It goes by its item, and by a suffix if that has another.
    fn finish_recipe(&self, recipe: &mut Map<String, Value>, kind: Kind, suffix: Option<&str>) -> String {
        let item_id = recipe["result"].as_str().unwrap_or_default().to_owned();
        if kind == Kind::Uncraft {
            return item_id;
        }
        let [category, subcategory] = self.project.crafting_menu_of(&item_id);
        recipe.extend([("category".into(), category.into()), ("subcategory".into(), subcategory.into())]);
        let id = self.project.free_id(kind, &suffix.map_or(item_id.clone(), |suffix| format!("{item_id}_{suffix}")));
        if let Some(suffix) = id.strip_prefix(&format!("{item_id}_")) {
            recipe.shift_insert(2, "id_suffix".into(), suffix.into());
        }
        id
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
        if kind == Kind::ModInfo {
            let is_mod_info = |document: &Document| document.layer == Layer::Project && document.name == MOD_INFO;
            return sources
                .documents
                .iter()
                .position(is_mod_info)
                .unwrap_or_else(|| sources.add_document(MOD_INFO.into()));
        }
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
            // To Windows and macOS, two names that differ only in case are one file.
            let has_name = |document: &Document| document.name.eq_ignore_ascii_case(name);
            sources.documents.iter().any(|document| document.layer == Layer::Project && has_name(document))
        };
        let mut names = (0..).map(|tries| format!("{}{}{name}", sources.content_folder, "new_".repeat(tries)));
        let name = names.find(|name| !is_taken(name)).unwrap_or_default();
        sources.add_document(name)
    }
}
