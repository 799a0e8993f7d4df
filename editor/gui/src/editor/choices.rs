//! The controls that pick a value, and what they offer.

use egui::Ui;
use proofhouse_project::{Field, Kind, Reference, Resolved, Role, Shape};
use serde_json::Value;

use super::form::{Form, Slot};
use crate::theme;
use crate::widgets::{self, Choice, Icon};

impl Form<'_> {
    pub fn choice(&self, ui: &mut Ui, slot: &Slot<'_>, choices: &[(String, String)], width: f32) {
        let current = slot.shown().and_then(Value::as_str);
        let labelled: Vec<_> = choices.iter().map(|(value, label)| (value.as_str(), label.as_str())).collect();
        let chosen =
            if labelled.iter().map(|(_, label)| widgets::text_width(ui, label, theme::body()) + 16.0).sum::<f32>()
                <= width
            {
                widgets::segments(ui, current.as_ref(), &labelled).map(str::to_owned)
            } else {
                let label = current.map_or(slot.absent_label().into(), |value| self.label_of(slot.field, value));
                widgets::pick(&widgets::dropdown(ui, &slot.name, "", (&label, slot.color()), width), || {
                    self.choices(slot.field)
                })
            };
        if let Some(value) = chosen {
            self.set(&slot.pointer, value);
        }
    }

    pub fn reference(&self, ui: &mut Ui, slot: &Slot<'_>, reference: &Reference, width: f32) {
        let id = slot.shown().and_then(Value::as_str);
        let label = id.map_or(slot.absent_label().into(), |id| self.label_of(slot.field, id));
        let destination = id.and_then(|id| self.referred(reference, id)).filter(|record| record.kind.is_checked());
        let button = widgets::dropdown(
            ui,
            &slot.name,
            "",
            (&label, slot.color()),
            width - if destination.is_some() { 28.0 } else { 0.0 },
        );
        if let Some(id) = widgets::pick_or_type(&button, || self.choices(slot.field)) {
            self.set(&slot.pointer, id);
        }
        if let Some(record) = destination
            && widgets::icon_button(ui, Icon::JUMP, &format!("Go to {label}")).clicked()
        {
            self.view.go_to(record.kind, record.id());
        }
    }

    fn kinds(&self, reference: &Reference) -> Vec<Kind> {
        if reference.kinds.is_empty() { vec![self.record.kind] } else { reference.kinds.clone() }
    }

    pub fn referred(&self, reference: &Reference, id: &str) -> Option<&Resolved> {
        self.kinds(reference).into_iter().find_map(|kind| self.view.project.find(kind, id)).map(|(_, record)| &**record)
    }

    /// An id or a choice, in the designer's words.
    pub fn label_of(&self, field: &Field, id: &str) -> String {
        let label = field.shapes.iter().find_map(|shape| match shape {
            Shape::Reference(reference) => match self.referred(reference, id) {
                Some(record) if record.name() != id => Some(record.name().to_owned()),
                Some(record) if matches!(record.kind, Kind::Item | Kind::Requirement | Kind::RecipeCategory) => None,
                _ if reference.kinds.contains(&Kind::Item) => None,
                found => {
                    (found.is_some() || reference.kinds == [Kind::DamageType]).then(|| proofhouse_project::in_words(id))
                }
            },
            Shape::Choice(choices) => choices.iter().find(|(value, _)| value == id).map(|(_, label)| label.clone()),
            Shape::Text { examples } => {
                examples.iter().any(|example| example == id).then(|| proofhouse_project::in_words(id))
            }
            _ => None,
        });
        let indexed_name = || self.view.project.name_of_indexed(field.ids_of.as_deref()?, id);
        label.or_else(indexed_name).unwrap_or_else(|| id.into())
    }

    /// What a picker offers for a field.
    pub fn choices(&self, field: &Field) -> Vec<Choice> {
        self.choices_preferring(field, field.prefers.as_deref())
    }

    pub fn choices_preferring(&self, field: &Field, prefers: Option<&str>) -> Vec<Choice> {
        let project = self.view.project;
        let of_type = field.ids_of.as_deref().map(|type_name| project.ids_of_type(type_name));
        if let Some(ids) = of_type.or_else(|| project.fitting(self.record, &field.key)) {
            return ids.into_iter().map(|id| Choice { label: self.label_of(field, &id), id }).collect();
        }
        let mut ids: Vec<String> = Vec::new();
        for shape in &field.shapes {
            match shape {
                Shape::Choice(choices) => {
                    return choices.iter().map(|(value, label)| Choice::new(value, label)).collect();
                }
                Shape::Text { .. } if field.is_actor => {
                    let actors = self.record.get("actors").map(proofhouse_project::each).unwrap_or_default();
                    ids.extend(actors.iter().filter_map(|actor| actor["name"].as_str()).map(Into::into));
                }
                Shape::Text { examples } => ids.extend(examples.clone()),
                Shape::Reference(reference) => {
                    let suits = |record: &Resolved| match prefers.filter(|_| record.kind == Kind::Item) {
                        _ if record.serial == self.record.serial => false,
                        Some("SHIELD") => record.item().shield.is_some(),
                        Some(subtype) => {
                            Role::of_subtype(subtype).is_none_or(|role| record.has_role(role) || role == Role::Gun)
                        }
                        None => true,
                    };
                    let is_hidden = |record: &Resolved| {
                        record.is_built_in
                            && (self.record.target != proofhouse_project::Target::Native
                                || record.kind == Kind::Item && !self.record.kind.is_ours())
                    };
                    let records = self
                        .kinds(reference)
                        .into_iter()
                        .flat_map(|kind| project.all(kind, reference.kinds.is_empty()));
                    ids.extend(
                        records
                            .filter(|(_, record)| suits(record) && !is_hidden(record))
                            .map(|(_, record)| record.id().to_owned()),
                    );
                    ids.extend(project.target().fixed_ids(&reference.kinds).iter().map(|id| (*id).to_owned()));
                }
                _ => {}
            }
        }
        ids.into_iter().map(|id| Choice { label: self.label_of(field, &id), id }).collect()
    }

    /// A value to start from, whose references name something.
    pub fn blank(&self, field: &Field) -> Value {
        field.blank(&|field, _| self.choices(field).into_iter().next().map(|choice| choice.id))
    }
}
