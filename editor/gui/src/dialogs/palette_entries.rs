//! What the palette can find.

use proofhouse_project::{Edit, Field, RecordKey, pointer};
use serde_json::Value;

use crate::commands::{Command, TABLE};
use crate::session::{Action, Place, Selection, View};
use crate::settings::Settings;
use crate::shared::{fields, records};
use crate::widgets::Icon;

pub(super) struct Entry {
    pub icon: Icon,
    pub label: String,
    /// Its id or JSON key, if it has one.
    pub key: String,
    /// What is searched.
    pub words: String,
    pub aside: String,
    pub action: Action,
}

impl Entry {
    fn new(icon: Icon, label: String, key: String, action: Action) -> Self {
        let words = crate::search::plain(&format!("{label} {key}"));
        Self { icon, label, aside: key.clone(), key, words, action }
    }
}

pub(super) fn commands(view: &View<'_>, settings: &Settings) -> Vec<Entry> {
    let possible =
        TABLE.iter().filter(|listed| listed.command != Command::Palette && view.obstacle_to(listed.command).is_none());
    let mut entries: Vec<_> = possible
        .map(|listed| Entry::new(Icon::RIGHT, listed.label.into(), String::new(), Action::Run(listed.command)))
        .collect();
    for recent in settings.recent.iter().filter(|recent| Some(&*recent.folder) != view.project.root()) {
        let label = format!("Open {}", recent.folder.file_name().unwrap_or_default().to_string_lossy());
        let entry = Entry::new(Icon::JUMP, label, String::new(), Action::OpenRecent(recent.clone()));
        entries.push(Entry { aside: recent.folder.display().to_string(), ..entry });
    }
    entries
}

pub(super) fn records<'a>(view: &'a View<'_>) -> impl Iterator<Item = Entry> + 'a {
    let mut listed: Vec<_> = records::listed(view.project).collect();
    // Of records with one name, the item is the one that is meant, and not its recipe or its mod.
    listed.sort_by_key(|(_, record)| record.group());
    listed.into_iter().map(|(key, record)| Entry {
        icon: Icon::of_group(record.group()),
        label: record.name().into(),
        key: record.id().into(),
        words: records::search_words(record),
        aside: format!("{} · {}", record.kind.noun(), record.id()),
        action: Action::Select(Selection::Record(key), None),
    })
}

pub(super) fn templates(view: &View<'_>) -> Vec<Entry> {
    let entry = |template: &proofhouse_project::Template| {
        let icon = template.group().map_or(Icon::LINES, Icon::of_group);
        let entry = Entry::new(
            icon,
            template.label().into(),
            template.name(),
            Action::Edit(vec![Edit::Create(template.clone())], None),
        );
        let hint = template.hint.as_deref().unwrap_or_default();
        let words = format!("{} {}", entry.words, crate::search::plain(hint));
        Entry { aside: template.family.as_deref().unwrap_or(hint).into(), words, ..entry }
    };
    view.project.templates().map(entry).collect()
}

/// The selected record's fields, and the values that it has inside them.
pub(super) fn fields(view: &View<'_>) -> Vec<Entry> {
    let Some((key, record)) = view.selected_key().and_then(|key| Some((key, view.project.with_form(key)?))) else {
        return Vec::new();
    };
    let mut entries = Vec::new();
    let schema_fields = record.schema().into_iter().flat_map(|schema| schema.fields());
    for field in schema_fields.filter(|field| fields::is_offered(&record, field)) {
        let row = FormRow {
            record: key,
            label: format!("{}: {}", field.section, field.title),
            key_path: field.key.clone(),
            pointer: pointer::join("", &field.key),
        };
        entries.push(row.entry());
        if let Some(value) = record.get(&field.key).filter(|_| !field.is_translated) {
            FormRow { label: field.title.clone(), ..row }.add_inner(field, value, &mut entries);
        }
    }
    for (title, key_path, pointer) in fields::feed_rows(&record) {
        entries.push(
            FormRow { record: key, label: format!("Loading: {title}"), key_path: key_path.into(), pointer }.entry(),
        );
    }
    entries
}

struct FormRow {
    record: RecordKey,
    label: String,
    /// Such as `armor.coverage`.
    key_path: String,
    pointer: String,
}

impl FormRow {
    fn entry(&self) -> Entry {
        let action = Action::Select(Selection::Record(self.record), Some(Place::Pointer(self.pointer.clone())));
        Entry::new(Icon::PENCIL, self.label.clone(), self.key_path.clone(), action)
    }

    fn add_inner(&self, field: &Field, value: &Value, entries: &mut Vec<Entry>) {
        let elements = value.as_array().map(Vec::as_slice).unwrap_or_default();
        for (index, element) in elements.iter().enumerate().filter(|(_, element)| element.is_object()) {
            let label = match element["name"].as_str() {
                Some(name) => name.into(),
                None if elements.len() == 1 => self.label.clone(),
                None => format!("{} {}", self.label, index + 1),
            };
            let row =
                Self { label, key_path: self.key_path.clone(), pointer: pointer::join(&self.pointer, index), ..*self };
            if let Some(item) = field.child(value, &index.to_string()) {
                row.add_inner(item, element, entries);
            }
        }
        for (key, inner) in value.as_object().into_iter().flatten() {
            let Some(member) = field.child(value, key) else { continue };
            let title = if member.key == *key { member.title.clone() } else { proofhouse_project::in_words(key) };
            let row = Self {
                label: format!("{}: {title}", self.label),
                key_path: format!("{}.{key}", self.key_path),
                pointer: pointer::join(&self.pointer, key),
                ..*self
            };
            entries.push(row.entry());
            row.add_inner(member, inner, entries);
        }
    }
}
