//! A record's form. Every row comes from the schema.

use std::cell::{Cell, RefCell};

use egui::Ui;
use proofhouse_project::{Edit, Field, Finding, Group, Kind, RecordKey, Resolved, Schema, pointer};
use serde_json::Value;

use super::findings::finding_banner;
use super::hints;
use crate::session::View;
use crate::shared::fields;
use crate::{theme, widgets};

pub(super) struct Form<'a> {
    pub view: &'a View<'a>,
    pub key: RecordKey,
    pub record: &'a Resolved,
    /// The findings that no row has shown yet, each with the pointer of the field that it is about.
    pub findings: RefCell<Vec<(String, &'a Finding)>>,
    /// A pointer to scroll to, until a row takes it.
    pub revealing: RefCell<Option<String>>,
    /// Whether the first row is to take the keyboard.
    pub wants_focus: Cell<bool>,
}

/// One value in the form.
#[derive(Clone)]
pub(super) struct Slot<'a> {
    pub field: &'a Field,
    pub pointer: String,
    pub value: Option<&'a Value>,
    /// Whether this record gives the value, and not a parent or a default.
    pub is_own: bool,
    /// What a screen reader calls it.
    pub name: String,
}

impl<'a> Slot<'a> {
    pub fn inner(&self, field: &'a Field, step: impl std::fmt::Display, value: Option<&'a Value>) -> Self {
        let name = if field.title.is_empty() { self.name.clone() } else { format!("{}: {}", self.name, field.title) };
        Self { field, pointer: pointer::join(&self.pointer, step), value, is_own: self.is_own && value.is_some(), name }
    }
}

/// A modifier's pointer as that of the field which it changes.
fn field_pointer(pointer: &str) -> String {
    match &pointer::steps(pointer)[..] {
        // A group's tree shows the entries under `extend` where they are.
        [_, list, _, ..] if ["entries", "items", "groups"].contains(&list.as_str()) => pointer.into(),
        [modifier, field, ..] if ["relative", "proportional", "extend", "delete"].contains(&modifier.as_str()) => {
            pointer::join("", field)
        }
        _ => pointer.into(),
    }
}

impl<'a> Form<'a> {
    pub fn new(view: &'a View<'a>, key: RecordKey, record: &'a Resolved, revealing: Option<String>) -> Self {
        let findings = view
            .project
            .findings_of(key)
            .iter()
            .map(|finding| (field_pointer(finding.pointer.as_deref().unwrap_or_default()), finding))
            .collect();
        Self {
            view,
            key,
            record,
            findings: RefCell::new(findings),
            revealing: RefCell::new(revealing.as_deref().map(field_pointer)),
            wants_focus: Cell::new(false),
        }
    }

    pub fn show(&self, ui: &mut Ui) {
        let Some(schema) = self.record.schema() else { return };
        let mut fields: Vec<_> = schema.fields().iter().filter(|field| self.offers(field)).collect();
        fields.sort_by_key(|field| {
            (Schema::section_rank(&field.section), !["name", "ammo", "ammo_type"].contains(&field.key.as_str()))
        });
        ui.spacing_mut().item_spacing.y = 4.0;

        let is_group = self.record.kind == Kind::ItemGroup;
        let has_row = |place: &str| {
            let is_in_entry = is_group && pointer::steps(place).len() > 1 && !place.starts_with("/container-item");
            is_in_entry || fields.iter().any(|field| pointer::is_within(place, &pointer::join("", &field.key)))
        };
        let without_row: Vec<_> = self.findings.borrow_mut().extract_if(.., |(place, _)| !has_row(place)).collect();
        if self.revealing.borrow().as_ref().is_some_and(|place| !has_row(place)) {
            ui.scroll_to_cursor(Some(egui::Align::Min));
            self.wants_focus.set(without_row.is_empty());
        }
        ui.scope(|ui| {
            for (_, finding) in without_row.iter() {
                finding_banner(ui, self.view, finding);
            }
        });

        self.overridden_values(ui);
        if self.record.kind == Kind::Fault && !self.record.record.is_template {
            self.give_fault_link(ui);
        }
        for section in fields.chunk_by(|left, right| left.section == right.section) {
            let title = &section[0].section;
            let places = || section.iter().map(|field| pointer::join("", &field.key));
            let must_open = places().any(|place| self.is_revealing(&place));
            let starts_open = places().any(|place| self.has_findings(&place)) || self.starts_unfolded(title, section);
            ui.push_id(title, |ui| {
                if widgets::fold(ui, title, starts_open, must_open) {
                    ui.add_enabled_ui(self.view.project.is_editable(self.key), |ui| {
                        for field in section.iter() {
                            self.field_row(ui, field);
                        }
                    });
                    ui.add_space(8.0);
                }
            });
        }
        if is_group {
            self.group_tree(ui);
            // Those on entries that are too broken to be a row.
            for (_, finding) in self.findings.take() {
                finding_banner(ui, self.view, finding);
            }
        }
        if !self.record.kind.is_modelled() {
            ui.add_space(8.0);
            ui.label(theme::caption("This kind of record is for the game, and is not simulated on the range."));
        }
        self.other_keys(ui, schema);
    }

    fn offers(&self, field: &Field) -> bool {
        // What adds to a group has no say in how that picks.
        let is_settled = self.record.kind == Kind::ItemGroup
            && field.key == "subtype"
            && self.view.project.resolved(self.key).is_some_and(|group| group.overrides_base())
            && self.findings.borrow().is_empty();
        !is_settled && fields::is_offered(self.record, field)
    }

    /// Whether a section starts unfolded.
    fn starts_unfolded(&self, title: &str, fields: &[&Field]) -> bool {
        let group = self.record.group();
        match title {
            "Presentation" => false,
            "Inheritance" => self.record.record.parent_id().is_some() || self.record.record.is_template,
            "One-handed shooting" => true,
            "One-handed melee" => group == Group::Melee,
            "Melee" => matches!(group, Group::Melee | Group::Shields),
            _ => {
                matches!(group, Group::Other(_) | Group::Faults)
                    || title == "Loading" && group == Group::Magazines
                    || fields.iter().any(|field| field.is_extra || self.record.get(&field.key).is_some())
            }
        }
    }

    fn field_row(&self, ui: &mut Ui, field: &'a Field) {
        let origin = self.record.origin(&field.key);
        let is_own = origin.is_some_and(|origin| origin.from.serial == self.record.serial);
        let name = format!("{}: {}", field.section, field.title);
        let slot = Slot {
            field,
            pointer: pointer::join("", &field.key),
            value: origin.map(|origin| origin.value),
            is_own,
            name,
        };
        let hint = hints::of(self.view, self.record, &field.key);
        // What a patch takes from the record that it patches is the rule, and needs no remark.
        let is_patched = origin.is_some_and(|origin| origin.modifier.is_none() && origin.from.id() == self.record.id());
        let working =
            self.record.working(&field.key).filter(|_| !is_patched).map(|working| widgets::capitalised(&working));
        let notes: Vec<_> = working.into_iter().chain(hint.consequence).collect();
        self.row(ui, &slot, is_own && field.key != "id", hint.derived, &notes);
        if self.is_calibre(&slot) {
            self.feed_rows(ui);
        }
    }

    /// Keys that the game knows and Proofhouse keeps as they are.
    fn other_keys(&self, ui: &mut Ui, schema: &Schema) {
        let written = self.record.record.value().as_object().into_iter().flatten().map(|(key, _)| key);
        let others: Vec<_> = written
            .filter(|key| schema.field(key).is_none() && !key.starts_with("//"))
            .map(|key| format!("`{key}`"))
            .collect();
        if !others.is_empty() {
            ui.add_space(8.0);
            let text = format!("Not simulated, and kept as written: {}. The JSON tab edits them.", others.join(", "));
            ui.label(widgets::with_code(&text, theme::small(), theme::palette().muted));
        }
    }

    pub fn has_findings(&self, place: &str) -> bool {
        self.findings.borrow().iter().any(|(field, _)| pointer::is_within(field, place))
    }

    pub fn is_revealing(&self, place: &str) -> bool {
        self.revealing.borrow().as_ref().is_some_and(|wanted| pointer::is_within(wanted, place))
    }

    pub fn setting(&self, pointer: &str, value: Value) -> Edit {
        Edit::Set { key: self.key, pointer: pointer.into(), value }
    }

    pub fn set(&self, pointer: &str, value: impl Into<Value>) {
        self.view.edit(self.setting(pointer, value.into()));
    }

    pub fn remove(&self, pointer: &str) {
        self.view.edit(Edit::Remove { key: self.key, pointer: pointer.into() });
    }
}
