//! The control for a number, which is dragged or typed.

use std::cell::RefCell;

use egui::{DragValue, Ui, vec2};
use proofhouse_project::{Edit, json_number};
use serde_json::Value;

use super::form::{Form, Slot};
use crate::theme;
use crate::widgets;

const NUMBER_WIDTH: f32 = 72.0;
const NO_NUMBER: &str = "–";

/// A decimal comma is welcome, but `1,200` could be meant two ways.
fn read_number(text: &str) -> Option<f64> {
    if let [number] = proofhouse_project::readings(text, false)[..] { Some(number) } else { None }
}

impl Form<'_> {
    /// Dragging keeps within bounds. Typing does not, so that the finding can say what they are.
    pub(super) fn number(
        &self,
        ui: &mut Ui,
        slot: &Slot<'_>,
        derived: Option<f64>,
        is_whole: bool,
        bounds: std::ops::RangeInclusive<f64>,
    ) {
        let shown = slot.shown().and_then(Value::as_f64).or(derived);
        let mut number = shown.unwrap_or(bounds.start().max(0.0));
        let is_fine = !is_whole && (slot.field.unit == "×" || *bounds.end() <= 1.0);
        let (speed, step) = if is_fine {
            (0.01, 0.01)
        } else {
            ((number.abs() / 300.0).clamp(0.1, 50.0), if is_whole { 1.0 } else { 0.1 })
        };
        let drag = DragValue::new(&mut number)
            .speed(speed)
            .max_decimals(6)
            .min_size(vec2(NUMBER_WIDTH, theme::CONTROL_HEIGHT));
        let drag =
            drag.custom_formatter(
                |number, _| if shown.is_some() { json_number(number).to_string() } else { NO_NUMBER.into() },
            );
        let unreadable = RefCell::new(None);
        let drag = drag.custom_parser(|text| {
            *unreadable.borrow_mut() = read_number(text).is_none().then(|| text.trim().to_owned());
            read_number(text)
        });
        let response = ui
            .scope(|ui| {
                ui.visuals_mut().widgets.inactive.fg_stroke.color = slot.color();
                ui.spacing_mut().interact_size.x = NUMBER_WIDTH;
                ui.add(drag).accessible_name(&slot.name)
            })
            .inner;
        if response.dragged() {
            // Rounding each frame's value would lose a slow drag, so the whole drag is measured.
            let (start_number, start_speed) = ui.data_mut(|data| {
                *data.get_temp_mut_or(response.id.with(self.view.gesture_count), (shown.unwrap_or(number), speed))
            });
            let moved = f64::from(response.total_drag_delta().unwrap_or_default().x) * start_speed;
            number = (((start_number + moved) / step).round() * step).clamp(*bounds.start(), *bounds.end());
        }
        let typing = response.id.with("value before typing");
        let before = ui.data_mut(|data| data.remove_temp::<Option<Value>>(typing));
        // The value follows each keystroke, so a typo must replace what its first digits left.
        let outcome = match unreadable.take().filter(|_| response.lost_focus()) {
            _ if before.is_some() && ui.input(|input| input.key_pressed(egui::Key::Escape)) => before.clone(),
            Some(text) => Some((!text.is_empty() && text != NO_NUMBER).then(|| text.into())),
            None => ((response.changed() || response.dragged()) && (Some(number) != shown || slot.value.is_none()))
                .then(|| Some(json_number(number))),
        };
        match outcome {
            Some(Some(value)) => self.view.edit_in(response.id, vec![self.setting(&slot.pointer, value)]),
            Some(None) if slot.is_own => {
                self.view.edit_in(response.id, vec![Edit::Remove { key: self.key, pointer: slot.pointer.clone() }])
            }
            _ => {}
        }
        if response.has_focus() {
            ui.data_mut(|data| {
                data.insert_temp(typing, before.unwrap_or_else(|| slot.value.filter(|_| slot.is_own).cloned()))
            });
        }
        let mut captions = Vec::new();
        if !slot.field.unit.is_empty() {
            captions.push(widgets::unit_after(&shown.map(widgets::short).unwrap_or_default(), &slot.field.unit));
        }
        if derived.is_some() && slot.value.is_none() {
            captions.push("derived");
        }
        if !captions.is_empty() {
            ui.label(theme::caption(captions.join(" ")));
        }
        if !slot.field.presets.is_empty() {
            widgets::right(ui, |ui| self.presets(ui, slot));
        }
    }

    fn presets(&self, ui: &mut Ui, slot: &Slot<'_>) {
        let presets = &slot.field.presets;
        let current = presets
            .iter()
            .find(|(_, value)| slot.value.and_then(Value::as_f64) == value.as_f64())
            .map_or("Presets", |(name, _)| name);
        let width = ui.available_width().min(widgets::text_width(ui, current, theme::body()) + 30.0);
        let button =
            widgets::dropdown(ui, &format!("Presets for {}", slot.name), "", (current, theme::palette().muted), width);
        egui::Popup::menu(&button).show(|ui| {
            for (name, value) in presets {
                if ui.add(egui::Button::new(name).shortcut_text(format!("{value} {}", slot.field.unit))).clicked() {
                    self.set(&slot.pointer, value.clone());
                }
            }
        });
    }
}
