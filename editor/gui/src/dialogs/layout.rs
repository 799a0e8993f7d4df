//! The parts that every dialog is built from.

use egui::{Key, Response, ScrollArea, Ui};
use proofhouse_project::Severity;

use super::answer::Answer;
use crate::{theme, widgets};

pub fn title_and_text(ui: &mut Ui, title: &str, text: &str) {
    ui.label(theme::heading(title, 16.0));
    ui.label(widgets::with_code(text, theme::body(), theme::palette().text));
}

pub fn error_banner(ui: &mut Ui, error: Option<&String>) {
    if let Some(error) = error {
        widgets::banner(ui, Severity::Error, error, |_| {});
    }
}

/// Rows of one line each, which scroll if they are many.
pub fn listing(ui: &mut Ui, count: usize, mut row: impl FnMut(&mut Ui, usize)) {
    let height = (count as f32 * theme::CONTROL_HEIGHT).min(0.24 * ui.content_rect().height());
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let area = ScrollArea::vertical().id_salt(ui.next_auto_id()).max_height(height).min_scrolled_height(height);
        area.auto_shrink(false).show_rows(ui, theme::CONTROL_HEIGHT, count, |ui, shown| {
            for place in shown {
                ui.horizontal(|ui| row(ui, place));
            }
        });
    });
}

pub fn buttons(ui: &mut Ui, cancel: &str, add: impl FnOnce(&mut Ui) -> Option<Answer>) -> Option<Answer> {
    ui.add_space(6.0);
    ui.horizontal(|ui| {
        widgets::right(ui, |ui| {
            let answer = add(ui);
            let cancel = widgets::quiet(ui, cancel);
            // A dialog's first pass only measures it, and has every control disabled.
            if ui.is_enabled() {
                focus_if_free(&cancel);
            }
            answer.or(cancel.clicked().then_some(Answer::Cancel))
        })
    })
    .inner
}

/// A dialog's first field calls this, and so does its main button, in case there is no field.
pub fn focus_if_free(control: &Response) {
    if control.ctx.memory(|memory| memory.focused().is_none()) && !egui::Popup::is_any_open(&control.ctx) {
        control.request_focus();
    }
}

pub fn main_button(ui: &mut Ui, verb: &str) -> Response {
    let button = widgets::primary(ui, verb);
    if ui.is_enabled() {
        focus_if_free(&button);
    }
    button
}

/// The main button, which Enter in a text box presses too, unless there is a reason why not.
pub fn submit(ui: &mut Ui, verb: &str, obstacle: Option<&str>) -> bool {
    let is_on_other_control = ui.memory(|memory| memory.focused().is_some()) && !ui.text_edit_focused();
    let button = ui.add_enabled_ui(obstacle.is_none(), |ui| main_button(ui, verb)).inner;
    let is_pressed = button.on_disabled_hover_text(obstacle.unwrap_or_default()).clicked();
    is_pressed || obstacle.is_none() && !is_on_other_control && ui.input(|input| input.key_pressed(Key::Enter))
}
