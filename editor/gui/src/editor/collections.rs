//! Editors for lists, objects and maps.

use egui::{Align2, Ui, vec2};
use proofhouse_project::{Edit, Field, Kind, Shape, each, pointer};
use serde_json::{Value, json};

use super::form::{Form, Slot};
use crate::session::Action;
use crate::theme;
use crate::widgets::{self, Choice, Icon};

/// Whether a list's elements are plain names, which are shown as chips.
fn has_chips(item: &Field, list: Option<&Value>) -> bool {
    let takes_names =
        item.shapes.iter().any(|shape| matches!(shape, Shape::Reference(_) | Shape::Text { .. } | Shape::Choice(_)));
    match list.map(each).unwrap_or_default() {
        [] => matches!(item.shapes.first(), Some(Shape::Reference(_) | Shape::Text { .. } | Shape::Choice(_))),
        elements => takes_names && elements.iter().all(Value::is_string),
    }
}

/// A weapon part's kind picks a few numbers, which are all shown.
fn is_part(members: &[Field]) -> bool {
    members.first().is_some_and(|first| first.key == "kind")
}

/// The member that an object is about, such as the item of a piece of gear.
fn leading_reference<'a>(members: &'a [Field], required: &[String]) -> Option<&'a Field> {
    members.first().filter(|first| {
        required.contains(&first.key)
            && (first.ids_of.is_some() || matches!(first.shapes.first(), Some(Shape::Reference(_))))
    })
}

pub(super) fn add_button(ui: &mut Ui, name: &str) -> egui::Response {
    let response = widgets::steady_clickable(ui, vec2(52.0, theme::CONTROL_HEIGHT), &format!("Add to {name}"));
    widgets::backdrop(ui, &response, egui::Color32::TRANSPARENT, false);
    Icon::ADD.paint(ui.painter(), response.rect.left_center() + vec2(11.0, 0.0), theme::palette().muted);
    widgets::line(
        ui.painter(),
        response.rect.left_center() + vec2(21.0, 0.0),
        Align2::LEFT_CENTER,
        "Add",
        (theme::body(), theme::palette().muted),
        40.0,
    );
    response
}

fn card(ui: &mut Ui, add: impl FnOnce(&mut Ui)) {
    theme::panel(theme::palette().text.gamma_multiply(0.035), 8, 4).corner_radius(theme::CORNER).show(ui, |ui| {
        ui.set_width(ui.available_width());
        add(ui);
    });
}

impl Form<'_> {
    pub fn list_control(&self, ui: &mut Ui, slot: &Slot<'_>, item: &Field) {
        if has_chips(item, slot.value) {
            ui.horizontal_wrapped(|ui| self.chips(ui, slot, item));
        } else if let Some(element) = self.new_element(&add_button(ui, &slot.name), item) {
            self.push(slot, element);
        }
    }

    /// An element that starts with an id is made by picking that id.
    fn new_element(&self, button: &egui::Response, item: &Field) -> Option<Value> {
        match item.shapes.first() {
            Some(Shape::List { item: inner, .. }) if !has_chips(inner, None) => {
                Some(json!([self.new_element(button, inner)?]))
            }
            Some(Shape::Tuple { parts, .. })
                if !self.record.kind.is_modelled() || parts.first().is_some_and(Field::is_slot) =>
            {
                let id = widgets::pick_or_type(button, || self.choices(&parts[0]))?;
                let project = self.view.project;
                let is_list = ["components", "tools"].contains(&item.key.as_str())
                    && project.find(Kind::Item, &id).is_none()
                    && project.find(Kind::Requirement, &id).is_some();
                let rest = parts[1..].iter().map(|part| if is_list { 1.into() } else { self.blank(part) });
                Some([id.into()].into_iter().chain(rest).chain(is_list.then(|| "LIST".into())).collect())
            }
            Some(Shape::Object { members, required, .. }) if let Some(first) = leading_reference(members, required) => {
                let id = widgets::pick_or_type(button, || self.choices(first))?;
                let mut element = self.blank(item);
                element[&first.key] = id.into();
                Some(element)
            }
            _ => button.clicked().then(|| self.blank(item)),
        }
    }

    /// A need of a recipe, with its choices.
    fn alternatives(&self, ui: &mut Ui, slot: &Slot<'_>, item: &Field) {
        let choices = slot.value.map(each).unwrap_or_default();
        for (index, choice) in choices.iter().enumerate() {
            let inner =
                Slot { name: format!("{}, choice {}", slot.name, index + 1), ..slot.inner(item, index, Some(choice)) };
            ui.push_id(index, |ui| {
                ui.horizontal(|ui| {
                    let width = ui.available_width() - 58.0;
                    match inner.shape() {
                        Some(Shape::Tuple { parts, least }) => self.tuple(ui, &inner, &parts[..*least], width),
                        _ => self.scalar(ui, &inner, None, width),
                    }
                    widgets::right(ui, |ui| {
                        if widgets::icon_button(ui, Icon::CLOSE, &format!("Remove {}", inner.name)).clicked() {
                            self.remove(if choices.len() == 1 { &slot.pointer } else { &inner.pointer });
                        }
                        if index + 1 < choices.len() {
                            ui.label(theme::caption("or"));
                        } else if let Some(other) = self.new_element(
                            &widgets::link(ui, "or…").accessible_name(format!("Add a choice to {}", slot.name)),
                            item,
                        ) {
                            self.push(slot, other);
                        }
                    });
                });
            });
        }
    }

    fn push(&self, slot: &Slot<'_>, element: Value) {
        match slot.value {
            None if slot.field.is_damage => self.set(&slot.pointer, element),
            None => self.set(&slot.pointer, json!([element])),
            Some(Value::Array(_)) => self.set(&format!("{}/-", slot.pointer), element),
            Some(lone) => self.set(&slot.pointer, json!([lone, element])),
        }
    }

    fn chips(&self, ui: &mut Ui, slot: &Slot<'_>, item: &Field) {
        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
        let key = self.key;
        let is_top = pointer::steps(&slot.pointer).len() == 1;
        let elements = slot.value.map(each).unwrap_or_default();
        // Whoever goes to the field, or takes a name out by keyboard, means to add one next.
        let mut is_add_next = self.is_revealing(&slot.pointer) && !self.has_findings(&slot.pointer);
        for (index, id) in elements.iter().filter_map(Value::as_str).enumerate() {
            let place = if slot.value.is_some_and(Value::is_array) {
                pointer::join(&slot.pointer, index)
            } else {
                slot.pointer.clone()
            };
            let color = if self.has_findings(&place) {
                theme::palette().error
            } else if slot.is_own {
                theme::palette().strong
            } else {
                theme::palette().muted
            };
            let (body, cross) = widgets::chip(ui, &self.label_of(item, id), color);
            let referred = item.shapes.iter().find_map(|shape| {
                if let Shape::Reference(reference) = shape { self.referred(reference, id) } else { None }
            });
            let meaning = referred.and_then(|record| record.get("info")?.as_str());
            let is_deleted =
                (body.has_focus() || cross.has_focus()) && ui.input(|input| input.key_pressed(egui::Key::Delete));
            let is_removed = cross.clicked() || is_deleted;
            is_add_next |= is_removed && (body.has_focus() || cross.has_focus());
            if is_removed && is_top {
                self.view.edit(Edit::Exclude { key, field: slot.field.key.clone(), element: id.into() });
            } else if is_removed {
                self.remove(&place);
            } else if let Some(record) = referred.filter(|record| body.clicked() && record.kind.is_checked()) {
                self.view.go_to(record.kind, record.id());
            }
            body.on_hover_text(meaning.map_or_else(|| id.to_owned(), |meaning| format!("{id}\n{meaning}")));
        }
        let choices = || {
            self.choices_preferring(item, slot.field.prefers.as_deref())
                .into_iter()
                .filter(|choice| elements.iter().all(|element| *element != choice.id))
                .collect()
        };
        let add = add_button(ui, &slot.name);
        if is_add_next {
            add.request_focus();
        }
        match widgets::pick_or_type(&add, choices) {
            Some(id) if is_top => {
                self.view.edit(Edit::Include { key, field: slot.field.key.clone(), element: id.into() })
            }
            Some(id) => self.push(slot, id.into()),
            None => {}
        }
    }

    pub fn map_control(&self, ui: &mut Ui, slot: &Slot<'_>, key: &Field, value: &Field) {
        let choices = || {
            self.choices(key)
                .into_iter()
                .filter(|choice| slot.value.is_none_or(|map| map.get(&choice.id).is_none()))
                .collect()
        };
        if let Some(id) = widgets::pick_or_type(&add_button(ui, &slot.name), choices) {
            let mut edits = Vec::new();
            if slot.value.is_none() {
                edits.push(self.setting(&slot.pointer, json!({})));
            }
            edits.push(self.setting(&pointer::join(&slot.pointer, id), self.blank(value)));
            self.view.ask(Action::Edit(edits, None));
        }
    }

    pub fn object_control(&self, ui: &mut Ui, slot: &Slot<'_>, members: &[Field]) {
        match slot.value {
            Some(_) if is_part(members) => {}
            None if is_part(members) => {
                if add_button(ui, &slot.name).clicked() {
                    self.set(&slot.pointer, self.blank(slot.field));
                }
            }
            _ => self.offer_members(&add_button(ui, &slot.name), slot, members),
        }
    }

    fn matters(&self, member: &Field, siblings: &[Field], object: &Value) -> bool {
        member.applies(siblings, object) && member.why_no_effect(self.record).is_none()
    }

    fn offer_members(&self, button: &egui::Response, slot: &Slot<'_>, members: &[Field]) {
        let object = slot.value.unwrap_or(&Value::Null);
        let absent = || {
            members.iter().filter(|member| object.get(&member.key).is_none() && self.matters(member, members, object))
        };
        let chosen = widgets::pick(button, || absent().map(|member| Choice::new(&member.key, &member.title)).collect());
        if let Some(member) = absent().find(|member| Some(&member.key) == chosen.as_ref()) {
            self.set(&pointer::join(&slot.pointer, &member.key), self.blank(member));
        }
    }

    /// A short list of fixed parts, side by side.
    pub fn tuple(&self, ui: &mut Ui, slot: &Slot<'_>, parts: &[Field], width: f32) {
        let numbers = parts.iter().filter(|part| matches!(part.shapes.first(), Some(Shape::Number { .. }))).count();
        let share = (width - 86.0 * numbers as f32) / (parts.len() - numbers).max(1) as f32 - 6.0;
        for (index, part) in parts.iter().enumerate() {
            let inner = slot.inner(part, index, slot.value.and_then(|tuple| tuple.get(index)));
            ui.push_id(index, |ui| match inner.shape() {
                Some(Shape::List { item, .. }) => {
                    ui.allocate_ui(vec2(share, theme::CONTROL_HEIGHT), |ui| self.list_control(ui, &inner, item));
                }
                _ => self.scalar(ui, &inner, None, share),
            });
        }
    }

    /// The parts of a list, object or map, under its row.
    pub fn contents(&self, ui: &mut Ui, slot: &Slot<'_>) {
        let Some(value) = slot.value.filter(|_| !slot.field.is_translated) else { return };
        match slot.shape() {
            Some(Shape::List { item, .. }) if !has_chips(item, slot.value) => match value {
                Value::Array(elements) => {
                    if let Some(Shape::Tuple { parts, least }) = item.shapes.first().filter(|_| !elements.is_empty()) {
                        ui.label(theme::caption(
                            parts[..*least].iter().map(|part| part.title.as_str()).collect::<Vec<_>>().join(" · "),
                        ));
                    }
                    for (index, element) in elements.iter().enumerate() {
                        let inner = Slot {
                            name: format!("{} {}", slot.name, index + 1),
                            ..slot.inner(item, index, Some(element))
                        };
                        self.element(ui, &inner, Some((slot, index)));
                    }
                }
                _ => self.element(ui, &Slot { field: item, ..slot.clone() }, None),
            },
            Some(Shape::Object { members, required, .. }) => card(ui, |ui| self.members(ui, slot, members, required)),
            Some(Shape::Map { key, value: field }) if value.as_object().is_some_and(|map| !map.is_empty()) => {
                card(ui, |ui| {
                    for (id, inner) in value.as_object().into_iter().flatten().filter(|(id, _)| !id.starts_with("//")) {
                        let title = widgets::capitalised(&self.label_of(key, id));
                        let inner =
                            Slot { name: format!("{}: {title}", slot.name), ..slot.inner(field, id, Some(inner)) };
                        self.titled_row(ui, &inner, &title, true, None, &[]);
                    }
                })
            }
            _ => {}
        }
    }

    fn members(&self, ui: &mut Ui, slot: &Slot<'_>, members: &[Field], required: &[String]) {
        let object = slot.value.unwrap_or(&Value::Null);
        for (index, member) in members.iter().enumerate() {
            let is_needed = required.contains(&member.key)
                || member.when.as_ref().is_some_and(|(tag, _)| member.needed_for.contains(&object[tag]));
            let value = object.get(&member.key);
            if value.is_some() || is_needed || (index < 2 || is_part(members)) && self.matters(member, members, object)
            {
                self.row(ui, &slot.inner(member, &member.key, value), value.is_some() && !is_needed, None, &[]);
            }
        }
    }

    /// One element of a list, with its place in that list unless it stands alone.
    fn element(&self, ui: &mut Ui, slot: &Slot<'_>, place: Option<(&Slot<'_>, usize)>) {
        let remove = |ui: &mut Ui| {
            if widgets::icon_button(ui, Icon::CLOSE, &format!("Remove {}", slot.name)).clicked() {
                self.remove(&slot.pointer);
            }
        };
        if let Some(Shape::List { item, .. }) =
            slot.shape().filter(|_| slot.value.is_some_and(|list| list.get(0).is_some()))
        {
            return self.with_findings(ui, &slot.pointer, |ui| card(ui, |ui| self.alternatives(ui, slot, item)));
        }
        let Some(Shape::Object { members, required, .. }) = slot.shape() else {
            return self.with_findings(ui, &slot.pointer, |ui| {
                card(ui, |ui| {
                    ui.horizontal(|ui| {
                        let width = ui.available_width() - 30.0;
                        match slot.shape() {
                            Some(Shape::Tuple { parts, least }) => self.tuple(ui, slot, &parts[..*least], width),
                            _ => self.scalar(ui, slot, None, width),
                        }
                        widgets::right(ui, remove);
                    });
                });
            });
        };
        let siblings = place.and_then(|(list, _)| list.value?.as_array()).map_or(1, Vec::len);
        // The rows under Loading already show what the pocket for ammo holds.
        let starts_open = siblings == 1 && slot.value != self.record.loading_pocket();
        let draw = |ui: &mut Ui| {
            let id = ui.make_persistent_id("open");
            let must_open = self.is_revealing(&slot.pointer) || self.has_findings(&slot.pointer);
            let mut is_open = must_open || ui.data(|data| data.get_temp(id)).unwrap_or(starts_open);
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 0.0;
                let summary = self.summary(slot, members);
                let title = widgets::clickable(
                    ui,
                    vec2(ui.available_width() - 66.0, theme::CONTROL_HEIGHT),
                    &format!("{}: {summary}", slot.name),
                );
                is_open ^= title.clicked();
                Icon::fold(is_open).paint(
                    ui.painter(),
                    title.rect.left_center() + vec2(4.0, 0.0),
                    theme::palette().muted,
                );
                let color = if title.hovered() { theme::palette().strong } else { theme::palette().text };
                widgets::line(
                    ui.painter(),
                    title.rect.left_center() + vec2(15.0, 0.0),
                    Align2::LEFT_CENTER,
                    &summary,
                    (theme::semibold(12.0), color),
                    title.rect.width() - 15.0,
                );
                widgets::right(ui, |ui| {
                    remove(ui);
                    let more = widgets::icon_button(ui, Icon::ADD, &format!("Add a field to {}", slot.name));
                    is_open |= more.clicked();
                    self.offer_members(&more, slot, members);
                    if let Some((list, index)) = place
                        && index > 0
                        && widgets::icon_button(ui, Icon::UP, &format!("Move {} up", slot.name)).clicked()
                    {
                        let swap = |from: usize, to: usize| {
                            Some(self.setting(&pointer::join(&list.pointer, to), list.value?.get(from)?.clone()))
                        };
                        self.view.ask(Action::Edit(
                            [swap(index, index - 1), swap(index - 1, index)].into_iter().flatten().collect(),
                            None,
                        ));
                    }
                });
            });
            ui.data_mut(|data| data.insert_temp(id, is_open));
            if is_open {
                self.members(ui, slot, members, required);
            }
        };
        self.with_findings(ui, &slot.pointer, |ui| card(ui, draw));
    }

    /// An object's first few values, in a line.
    fn summary(&self, slot: &Slot<'_>, members: &[Field]) -> String {
        fn words(form: &Form<'_>, field: &Field, value: &Value) -> Option<String> {
            Some(match value {
                Value::String(text) => form.label_of(field, text),
                Value::Number(number) if field.title.is_empty() || field.unit == "m" => number.to_string(),
                Value::Number(number) => {
                    format!("{} {number}{}", field.title.to_lowercase(), if field.unit == "%" { "%" } else { "" })
                }
                Value::Array(elements) => {
                    let parts = elements
                        .iter()
                        .enumerate()
                        .map(|(index, inner)| words(form, field.child(value, &index.to_string())?, inner));
                    parts.collect::<Option<Vec<_>>>()?.join(", ")
                }
                _ => return None,
            })
        }
        let named = members.iter().filter(|member| {
            member.key != "id" || member.ids_of.is_some() || matches!(member.shapes.first(), Some(Shape::Reference(_)))
        });
        let mut parts: Vec<_> = named
            .filter_map(|member| words(self, member, slot.value?.get(&member.key)?))
            .filter(|part| !part.is_empty())
            .take(3)
            .collect();
        parts.dedup_by(|later, earlier| later.eq_ignore_ascii_case(earlier));
        if parts.is_empty() { "Entry".into() } else { widgets::capitalised(&parts.join(" · ")) }
    }
}
