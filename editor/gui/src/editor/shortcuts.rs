//! The parts of a form that stand for several fields, or reach into other records.

use egui::{Ui, vec2};
use proofhouse_project::{Edit, Field, Group, Kind, Resolved, Role, Shape, each, layout};
use serde_json::Value;

use super::form::{Form, Slot};
use crate::session::Action;
use crate::shared::fields;
use crate::theme;
use crate::widgets::{self, Choice};

fn side_text(value: Option<&Value>) -> String {
    value.map_or("none".into(), |value| {
        value.get("str").unwrap_or(value).as_str().map_or_else(|| layout::inline(value), Into::into)
    })
}

impl Form<'_> {
    /// What an override changes, before all the values that it leaves.
    pub fn overridden_values(&self, ui: &mut Ui) {
        let Some(changes) = self.view.project.overridden_values(self.key) else { return };
        if !widgets::fold(ui, "Changes to the base", true, false) {
            return;
        }
        if changes.is_empty() {
            ui.label(theme::muted("It changes nothing yet."));
        }
        for change in &changes {
            let title = self.record.field(&change.key).map_or(change.key.as_str(), |field| &field.title);
            let [before, after] = [&change.before, &change.after].map(|side| side_text(side.as_ref()));
            let palette = theme::palette();
            let cells = [
                (title.to_owned(), palette.text, 2.0),
                (before.clone(), palette.muted, 2.0),
                (format!("→ {after}"), palette.strong, 2.0),
            ];
            let text = format!("{title}: {before} → {after}");
            widgets::table_row(ui, &cells, &theme::body()).accessible_name(&text).on_hover_text(text);
        }
        ui.add_space(8.0);
    }

    pub fn give_fault_link(&self, ui: &mut Ui) {
        let project = self.view.project;
        let choices = || {
            let can_have = |item: &Resolved| {
                matches!(item.group(), Group::Guns | Group::Melee | Group::Shields) && !item.is_built_in
            };
            let mut choices = widgets::record_choices(project, Kind::Item, can_have);
            let rank =
                |id: &str| project.find(Kind::Item, id).map(|(key, item)| (!project.is_editable(key), item.group()));
            choices.sort_by_cached_key(|choice| rank(&choice.id));
            choices
        };
        let chosen = widgets::pick(&widgets::link(ui, "Give this to a gun…"), choices);
        if let Some((item, record)) = chosen.and_then(|id| project.find(Kind::Item, &id)) {
            let edit = Edit::GiveFault { item, fault: self.record.id().into() };
            self.view.ask(Action::EditAndTell(vec![edit], format!("The {} can now have this fault", record.name())));
        }
    }

    /// Whether a field is the calibre of a gun or a magazine that has only one.
    pub fn is_calibre(&self, slot: &Slot<'_>) -> bool {
        let is_its_key = match slot.pointer.as_str() {
            "/ammo" => self.record.has_role(Role::Gun),
            "/ammo_type" => self.record.group() == Group::Magazines,
            _ => false,
        };
        is_its_key && slot.value.is_none_or(|value| each(value).len() <= 1)
    }

    pub fn calibre_control(&self, ui: &mut Ui, slot: &Slot<'_>) {
        let project = self.view.project;
        let of_pocket =
            || self.record.loading_pocket()?["ammo_restriction"].as_object()?.keys().next().map(String::as_str);
        let id = slot.value.and_then(|value| each(value).first()?.as_str()).or_else(of_pocket);
        let label = id.map_or("None", |id| self.view.name_of(Kind::AmmoType, id));
        let button = widgets::dropdown(ui, &slot.name, "", (label, slot.color()), ui.available_width());
        let choices = || widgets::record_choices(project, Kind::AmmoType, |calibre| !calibre.is_built_in);
        if let Some(ammo_type) = widgets::pick(&button, choices) {
            self.view.edit(Edit::SetCalibre { key: self.key, ammo_type });
        }
        if slot.value.is_some()
            && let Some(id) = widgets::pick(&widgets::link(ui, "Add a second ammo type"), choices)
        {
            self.view.edit(Edit::Include { key: self.key, field: slot.field.key.clone(), element: id.into() });
        }
    }

    /// The magazines that a gun takes, or else how many rounds it or a magazine holds.
    pub fn feed_rows(&self, ui: &mut Ui) {
        for (title, key, pointer) in fields::feed_rows(self.record) {
            let mut field = Field::default();
            field.key = key.into();
            field.title = title.into();
            field.is_simulated = true;
            let value = self
                .record
                .get("pocket_data")
                .and_then(|pockets| pockets.pointer(pointer.strip_prefix("/pocket_data")?));
            if pointer == fields::MAGAZINES_ROW {
                field.help = "The magazines that it takes. With none, it holds its rounds itself.".into();
            } else {
                field.help = "How many rounds its pocket takes.".into();
                field.shapes.push(Shape::Number {
                    is_whole: true,
                    least: Some(1.0),
                    excludes_least: false,
                    most: None,
                });
            }
            let slot = Slot { field: &field, pointer, value, is_own: true, name: format!("Loading: {title}") };
            self.row(ui, &slot, false, None, &[]);
        }
    }

    pub fn magazines_control(&self, ui: &mut Ui, slot: &Slot<'_>) {
        let listed = self.record.loading_pocket().map(|pocket| each(&pocket["item_restriction"])).unwrap_or_default();
        let mut magazines: Vec<_> = listed.iter().filter_map(Value::as_str).map(String::from).collect();
        let count = magazines.len();
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
            magazines.retain(|id| {
                let (body, cross) = widgets::chip(ui, self.view.name_of(Kind::Item, id), theme::palette().strong);
                if body.clicked() {
                    self.view.go_to(Kind::Item, id);
                }
                !cross.clicked()
            });
            let choices = || {
                let fitting = self.view.project.fitting(self.record, "item_restriction").into_iter().flatten();
                let new = fitting.filter(|id| !magazines.contains(id));
                new.map(|id| Choice::new(&id, self.view.name_of(Kind::Item, &id))).collect()
            };
            let add = super::collections::add_button(ui, &slot.name);
            if self.is_revealing(&slot.pointer) {
                add.request_focus();
            }
            let chosen = widgets::pick(&add, choices);
            magazines.extend(chosen);
        });
        if magazines.len() != count {
            self.view.edit(Edit::SetMagazines { key: self.key, magazines });
        }
    }
}
