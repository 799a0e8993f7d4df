//! The one property row: label, control, reset button, and whatever is to be said under it.

use egui::{Align, Align2, FontId, Layout, Rect, Sense, Shape, Ui, pos2, vec2};
use proofhouse_project::pointer;

use super::findings::advice;
use super::form::{Form, Slot};
use crate::manual::HelpTopic;
use crate::theme;
use crate::widgets::{self, Icon};

/// From the form's left edge to its controls, at any depth.
const LABEL_WIDTH: f32 = 144.0;
const RESET_WIDTH: f32 = 26.0;
const SMALL_LINE_HEIGHT: f32 = 12.0;

impl Form<'_> {
    /// `derived` is what the rules use while the value is absent.
    pub fn row(&self, ui: &mut Ui, slot: &Slot<'_>, can_reset: bool, derived: Option<f64>, notes: &[String]) {
        self.titled_row(ui, slot, &slot.field.title, can_reset, derived, notes);
    }

    pub fn titled_row(
        &self,
        ui: &mut Ui,
        slot: &Slot<'_>,
        title: &str,
        can_reset: bool,
        derived: Option<f64>,
        notes: &[String],
    ) {
        let indent = (LABEL_WIDTH + 12.0 - (ui.max_rect().left() - ui.clip_rect().left())).clamp(96.0, LABEL_WIDTH);
        let top = ui.cursor().top();
        self.with_findings(ui, &slot.pointer, |ui| {
            // Of the rows on the way to a revealed value, the innermost asks last, and so keeps the focus.
            if (self.wants_focus.take() || self.is_revealing(&slot.pointer)) && ui.is_enabled() {
                widgets::focus_next_control(ui);
            }
            ui.horizontal_top(|ui| {
                ui.spacing_mut().item_spacing.x = 0.0;
                self.label(ui, slot, title, indent);
                let size = vec2(ui.available_width() - RESET_WIDTH, theme::CONTROL_HEIGHT);
                ui.allocate_ui_with_layout(size, Layout::top_down(Align::Min), |ui| {
                    ui.set_width(size.x);
                    ui.spacing_mut().item_spacing = vec2(6.0, 3.0);
                    self.control(ui, slot, derived);
                    if let Some(why) =
                        slot.field.why_no_effect(self.record).filter(|_| !self.has_findings(&slot.pointer))
                    {
                        ui.label(theme::caption(why).color(theme::palette().warning));
                    }
                    for note in notes.iter() {
                        ui.label(widgets::with_code(note, theme::small(), theme::palette().muted));
                    }
                    if self.record.field(&slot.field.key).is_some_and(|field| std::ptr::eq(field, slot.field)) {
                        self.modifier_links(ui, slot.field, &slot.name);
                    }
                });
                ui.add_space(4.0);
                if can_reset {
                    // A button on every row would be noise, so it shows when it is near.
                    let is_near = ui.rect_contains_pointer(ui.max_rect().with_max_y(ui.min_rect().bottom()));
                    let button =
                        widgets::clickable(ui, vec2(22.0, theme::CONTROL_HEIGHT), &format!("Reset {}", slot.name));
                    if is_near || button.has_focus() {
                        widgets::backdrop(ui, &button, egui::Color32::TRANSPARENT, false);
                        Icon::RESET.paint(ui.painter(), button.rect.center(), theme::palette().muted);
                    }
                    if button.on_hover_text("Take this value out, leaving the parent's or the default").clicked() {
                        self.remove(&slot.pointer);
                    }
                }
            });
            self.contents(ui, slot);
        });
        let rect = Rect::from_x_y_ranges(ui.max_rect().x_range(), top..=ui.cursor().top());
        self.view.offer_help(ui, rect, || HelpTopic::field(slot.field).filter(|topic| topic.location().is_some()));
    }

    /// Draws something, then under it the findings within its pointer that nothing inside it showed.
    pub fn with_findings(&self, ui: &mut Ui, place: &str, add: impl FnOnce(&mut Ui)) {
        let tint = ui.painter().add(Shape::Noop);
        let shown = ui.push_id(place, |ui| {
            add(ui);
            let findings: Vec<_> =
                self.findings.borrow_mut().extract_if(.., |(field, _)| pointer::is_within(field, place)).collect();
            for (_, finding) in &findings {
                let color = theme::severity_color(finding.severity);
                ui.horizontal_top(|ui| {
                    widgets::icon(ui, Icon::of_severity(finding.severity), color);
                    ui.vertical(|ui| {
                        ui.spacing_mut().item_spacing.y = 2.0;
                        ui.label(widgets::with_code(&finding.message, theme::body(), color));
                        advice(ui, self.view, finding);
                    });
                });
                ui.add_space(2.0);
            }
            let worst = findings.iter().map(|(_, finding)| finding).max_by_key(|finding| finding.severity);
            self.view.offer_help(ui, ui.min_rect(), || worst.map(|finding| HelpTopic::finding(finding.code)));
            worst.map(|finding| finding.severity)
        });
        let rect =
            Rect::from_x_y_ranges(ui.max_rect().x_range(), shown.response.rect.y_range()).expand2(vec2(6.0, 2.0));
        if let Some(color) = shown.inner.map(theme::severity_color) {
            let edge =
                Shape::rect_filled(Rect::from_min_max(rect.min, pos2(rect.left() + 3.0, rect.bottom())), 0.0, color);
            ui.painter().set(tint, vec![Shape::rect_filled(rect, 0.0, color.gamma_multiply(0.1)), edge]);
        }
        if self.is_revealing(place) {
            self.revealing.take();
            ui.scroll_to_rect(rect.with_max_y(rect.bottom().min(rect.top() + 300.0)).expand2(vec2(0.0, 40.0)), None);
        }
    }

    fn label(&self, ui: &mut Ui, slot: &Slot<'_>, title: &str, width: f32) {
        let field = slot.field;
        let is_simulated = field.is_simulated_under(&self.view.bench.rules);
        let mut small_lines = Vec::new();
        if self.view.shows_keys && !field.key.is_empty() {
            small_lines.push((field.key.as_str(), FontId::monospace(10.0)));
        }
        if !is_simulated {
            small_lines.push(("not simulated", theme::small()));
        }
        let lift = if small_lines.is_empty() { 0.0 } else { 3.0 };
        let height = theme::CONTROL_HEIGHT + SMALL_LINE_HEIGHT * small_lines.len() as f32 - lift;
        let (rect, response) = ui.allocate_exact_size(vec2(width, height), Sense::hover());
        let mut at = rect.left_top() + vec2(0.0, 12.0 - lift);
        let color = if slot.is_own { theme::palette().text } else { theme::palette().muted };
        widgets::line(ui.painter(), at, Align2::LEFT_CENTER, title, (theme::body(), color), width - 6.0);
        at.y += 2.0;
        for (text, font) in small_lines {
            at.y += SMALL_LINE_HEIGHT;
            let place =
                widgets::line(ui.painter(), at, Align2::LEFT_CENTER, text, (font, theme::palette().muted), width);
            let line = ui.interact(place, response.id.with(text), Sense::hover());
            line.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, text));
        }
        let explain = |ui: &mut Ui| {
            ui.label(theme::heading(title, 13.0));
            if !field.help.is_empty() {
                ui.label(widgets::with_code(&field.help, theme::body(), theme::palette().text));
            }
            if field.is_simulated && !is_simulated {
                ui.label("Only a rule set with the formulas of 0.H or 0.I simulates it.");
            }
            if field.unit == "moves" {
                ui.label("100 moves are one second.");
            }
            ui.label(theme::muted(&field.key).font(theme::mono()));
        };
        response.on_hover_ui(explain).on_disabled_hover_ui(explain);
    }
}
