//! The control for each shape of value.

use egui::{Color32, Response, TextEdit, Ui, vec2};
use proofhouse_project::{Edit, Field, Measure, Shape, layout, pointer};
use serde_json::Value;

use super::form::{Form, Slot};
use crate::commands::Command;
use crate::session::Action;
use crate::theme;
use crate::widgets;

impl<'a> Slot<'a> {
    /// The shape that the value has, or would have. None if it fits none.
    pub fn shape(&self) -> Option<&'a Shape> {
        let list = self.field.shapes.iter().find(|shape| matches!(shape, Shape::List { accepts_one: true, .. }));
        match self.value {
            Some(value) => self.field.shape_for(value).map(|shape| list.unwrap_or(shape)),
            None => self.field.shapes.first(),
        }
    }

    pub fn shown(&self) -> Option<&'a Value> {
        self.value.or(self.field.default.as_ref())
    }

    /// What a picker reads while nothing is chosen.
    pub fn absent_label(&self) -> &str {
        self.field.if_absent.as_deref().unwrap_or("None")
    }

    pub fn color(&self) -> Color32 {
        if self.is_own { theme::palette().strong } else { theme::palette().muted }
    }
}

/// Whether the project has words to offer for a field that takes any text.
pub(super) fn has_choices(field: &Field) -> bool {
    field.is_actor || field.is_slot() || field.ids_of.is_some() || field.key == "subcategory"
}

impl Form<'_> {
    /// What stands beside the label. The parts of a list or object follow in [`Form::contents`].
    pub fn control(&self, ui: &mut Ui, slot: &Slot<'_>, derived: Option<f64>) {
        match slot.shape() {
            _ if self.is_calibre(slot) => self.calibre_control(ui, slot),
            _ if slot.pointer == crate::shared::fields::MAGAZINES_ROW => self.magazines_control(ui, slot),
            Some(Shape::Text { .. }) if slot.pointer == self.record.record.id_pointer() && slot.is_own => {
                self.record_id(ui)
            }
            Some(_) if slot.field.is_translated => self.translated(ui, slot),
            Some(Shape::List { item, .. }) => self.list_control(ui, slot, item),
            Some(Shape::Map { key, value }) => self.map_control(ui, slot, key, value),
            Some(Shape::Tuple { parts, least }) => {
                ui.horizontal(|ui| self.tuple(ui, slot, &parts[..*least], ui.available_width()));
            }
            Some(Shape::Object { members, .. }) => self.object_control(ui, slot, members),
            _ => {
                ui.horizontal(|ui| self.scalar(ui, slot, derived, ui.available_width()));
            }
        }
        let is_number = matches!(slot.shape(), Some(Shape::Number { .. }));
        let alternative = slot.field.shapes.iter().find(|shape| matches!(shape, Shape::Number { .. }) != is_number);
        let has_both =
            alternative.is_some() && slot.field.shapes.iter().any(|shape| matches!(shape, Shape::Number { .. }));
        if has_both
            && slot.value.is_some()
            && widgets::link(ui, if is_number { "Split it into several numbers" } else { "Give it as one number" })
                .clicked()
        {
            let mut field = Field::default();
            field.shapes.extend(alternative.cloned());
            self.set(&slot.pointer, self.blank(&field));
        }
    }

    pub fn scalar(&self, ui: &mut Ui, slot: &Slot<'_>, derived: Option<f64>, width: f32) {
        match slot.shape() {
            Some(Shape::Switch) => {
                let mut is_on = slot.shown().is_some_and(|value| value == true);
                if ui.add(widgets::checkbox(&mut is_on, "")).accessible_name(&slot.name).changed() {
                    self.set(&slot.pointer, is_on);
                }
            }
            Some(Shape::Number { is_whole, least, most, excludes_least }) => {
                let least = least.map_or(f64::MIN, |least| least + if *excludes_least { 0.01 } else { 0.0 });
                self.number(ui, slot, derived, *is_whole, least..=most.unwrap_or(f64::MAX));
            }
            Some(Shape::Quantity { measure, .. }) => self.quantity(ui, slot, *measure),
            Some(Shape::Reference(reference)) => self.reference(ui, slot, reference, width),
            Some(Shape::Choice(choices)) => self.choice(ui, slot, choices, width),
            Some(Shape::Text { examples }) if !examples.is_empty() || has_choices(slot.field) => {
                let button = widgets::dropdown(
                    ui,
                    &slot.name,
                    "",
                    (slot.shown().and_then(Value::as_str).unwrap_or(slot.absent_label()), slot.color()),
                    width,
                );
                if let Some(text) = widgets::pick_or_type(&button, || self.choices(slot.field)) {
                    self.set(&slot.pointer, text);
                }
            }
            Some(Shape::Text { .. }) => {
                let text = slot.value.and_then(Value::as_str).unwrap_or_default();
                self.text_box(ui, slot, &slot.pointer, text, width, |text| Some(text.into()));
            }
            // A value of the wrong type is kept, and can be mended as JSON.
            _ => {
                let text = slot.value.map(layout::inline).unwrap_or_default();
                self.text_box(ui, slot, &slot.pointer, &text, width, |text| {
                    Some(serde_json::from_str(text).unwrap_or_else(|_| text.into()))
                });
            }
        }
    }

    /// While it has the focus the box shows what was typed, whatever `read` makes of that.
    fn text_box(
        &self,
        ui: &mut Ui,
        slot: &Slot<'_>,
        place: &str,
        text: &str,
        width: f32,
        read: impl Fn(&str) -> Option<Value>,
    ) -> Response {
        let id = ui.make_persistent_id(("text", place));
        let typed =
            ui.memory(|memory| memory.has_focus(id)).then(|| ui.data(|data| data.get_temp::<String>(id))).flatten();
        let mut text = typed.unwrap_or_else(|| text.into());
        let input = if slot.field.is_long {
            TextEdit::multiline(&mut text).desired_rows(2)
        } else {
            TextEdit::singleline(&mut text)
        };
        let is_code = matches!(slot.field.key.as_str(), "id" | "abstract")
            || !matches!(slot.shape(), Some(Shape::Text { .. } | Shape::Object { .. }));
        let hint = slot.field.default.as_ref().and_then(Value::as_str).unwrap_or_default().to_owned();
        let input = input
            .id(id)
            .font(if is_code { theme::mono() } else { theme::body() })
            .text_color(slot.color())
            .hint_text(hint);
        let input =
            input.margin(vec2(8.0, 4.0)).min_size(vec2(0.0, theme::CONTROL_HEIGHT)).align(egui::Align2::LEFT_CENTER);
        let response = ui.add(input.desired_width(width)).accessible_name(&slot.name);
        // Whoever arrives by keyboard means to type over a short value.
        if response.gained_focus()
            && !slot.field.is_long
            && !response.is_pointer_button_down_on()
            && !response.clicked()
        {
            widgets::select_all(ui, id, &text);
        }
        if response.changed() {
            let edit = read(&text).map_or_else(
                || Edit::Remove { key: self.key, pointer: place.into() },
                |value| self.setting(place, value),
            );
            self.view.edit_in(id, vec![edit]);
        }
        ui.data_mut(|data| data.insert_temp(id, text));
        response
    }

    /// An id is changed by renaming, so that no reference is left behind.
    fn record_id(&self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            widgets::right(ui, |ui| {
                if widgets::link(ui, "Rename…").on_hover_text("Change the id, and every reference to it").clicked() {
                    self.view.ask(Action::Run(Command::Rename));
                }
                let id = egui::RichText::new(self.record.id()).font(theme::mono()).color(theme::palette().strong);
                ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                    ui.add(egui::Label::new(id).truncate().selectable(true))
                });
            });
        });
    }

    fn translated(&self, ui: &mut Ui, slot: &Slot<'_>) {
        let form = ["str", "str_sp"].into_iter().find_map(|form| Some((form, slot.value?.get(form)?)));
        let place = form.map_or_else(|| slot.pointer.clone(), |(form, _)| pointer::join(&slot.pointer, form));
        let text = form.map(|(_, text)| text).or(slot.value).and_then(Value::as_str).unwrap_or_default();
        self.text_box(ui, slot, &place, text, ui.available_width(), |text| Some(text.into()));
    }

    /// `1.5 kg` is written as the target wants it. What cannot be read is written as typed, and flagged.
    fn quantity(&self, ui: &mut Ui, slot: &Slot<'_>, measure: Measure) {
        let target = self.record.target;
        let text = slot.value.map(|value| {
            value.as_str().map_or_else(
                || measure.read(value, target).map_or(value.to_string(), |amount| measure.format(amount)),
                Into::into,
            )
        });
        let unit = text.as_deref().and_then(|text| text.split_once(' ')).map(|(_, unit)| unit.to_owned());
        let unit = unit.filter(|unit| !unit.contains(' '));
        // A bare number that is typed over `3 kg` is in kilograms too.
        let with_unit = |number: &str| Some(format!("{} {}", number.trim().parse::<u32>().ok()?, unit.as_ref()?));
        let read = |text: &str| match measure.parse(text, target) {
            _ if text.trim().is_empty() => None,
            _ if with_unit(text).is_some() => with_unit(text).map(Into::into),
            Ok(_) => Some(text.trim().into()),
            Err(refusal) => Some(refusal.better.or(refusal.rounded).unwrap_or_else(|| text.into()).into()),
        };
        let response = self.text_box(ui, slot, &slot.pointer, &text.unwrap_or_default(), 104.0, read);
        let typed = ui.data(|data| data.get_temp::<String>(response.id)).filter(|_| response.changed());
        if let Some(typed) = typed
            && let Some(rounded) = measure.parse(&typed, target).err().and_then(|refusal| refusal.rounded)
        {
            self.view.tell_of_rounding(&typed, &rounded);
        }
        if response.has_focus() || slot.value.is_none() {
            ui.add(egui::Label::new(theme::caption(measure.unit_list(target))).truncate());
        }
    }
}
