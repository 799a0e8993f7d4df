//! Sections, banners, and placing controls.

use egui::{Align, Align2, Layout, Rect, Ui, UiBuilder, vec2};
use proofhouse_project::Severity;

use super::buttons::clickable;
use super::icons::{Icon, icon};
use super::text::{line, with_code};
use crate::theme;

/// A ruled heading that folds what is under it. Returns whether that is to be shown.
pub fn fold(ui: &mut Ui, title: &str, starts_open: bool, must_open: bool) -> bool {
    let id = ui.make_persistent_id(("fold", title));
    let response = clickable(ui, vec2(ui.available_width(), theme::ROW_HEIGHT), title);
    let is_open = must_open || ui.data(|data| data.get_temp(id)).unwrap_or(starts_open) != response.clicked();
    if response.clicked() || must_open {
        ui.data_mut(|data| data.insert_temp(id, is_open));
    }
    let rect = response.rect;
    let color = if is_open || response.hovered() || response.has_focus() {
        theme::palette().strong
    } else {
        theme::palette().muted
    };
    Icon::fold(is_open).paint(ui.painter(), rect.left_center() + vec2(5.0, 0.0), theme::palette().muted);
    let text = line(
        ui.painter(),
        rect.left_center() + vec2(16.0, 0.0),
        Align2::LEFT_CENTER,
        title,
        (theme::semibold(13.0), color),
        rect.width() - 16.0,
    );
    ui.painter().hline(text.right() + 8.0..=rect.right(), rect.center().y, (1.0, theme::palette().hairline));
    is_open
}

/// A tinted band with an icon, one message, and whatever `more` adds under it.
pub fn banner(ui: &mut Ui, severity: Severity, text: &str, more: impl FnOnce(&mut Ui)) {
    let color = theme::severity_color(severity);
    theme::panel(color.gamma_multiply(0.12), 8, 5).corner_radius(theme::CORNER).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.horizontal_top(|ui| {
            icon(ui, Icon::of_severity(severity), color);
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 3.0;
                ui.add(egui::Label::new(with_code(text, theme::body(), theme::palette().strong)).wrap());
                more(ui);
            });
        });
    });
}

/// What an empty panel says, with room for its next step.
pub fn empty(ui: &mut Ui, text: &str, next_step: impl FnOnce(&mut Ui)) {
    ui.vertical_centered(|ui| {
        ui.add_space((ui.available_height() * 0.3).clamp(12.0, 160.0));
        ui.label(theme::muted(text));
        next_step(ui);
    });
}

/// Lays out a row from the right.
pub fn right<R>(ui: &mut Ui, add: impl FnOnce(&mut Ui) -> R) -> R {
    ui.with_layout(Layout::right_to_left(Align::Center), add).inner
}

/// Fills a given place from the top, clipped to it.
pub fn within<R>(ui: &mut Ui, rect: Rect, add: impl FnOnce(&mut Ui) -> R) -> R {
    let mut child = ui.new_child(UiBuilder::new().max_rect(rect).layout(Layout::top_down(Align::Min)));
    child.shrink_clip_rect(rect);
    add(&mut child)
}

/// The width of each of several equal controls in a row, beside `fixed` points of others.
pub fn equal_width(ui: &Ui, count: usize, fixed: f32) -> f32 {
    ((ui.available_width() - fixed + ui.spacing().item_spacing.x) / count as f32 - ui.spacing().item_spacing.x).floor()
}
