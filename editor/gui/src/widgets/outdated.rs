//! Marks results that are still those of an earlier question.

use egui::{Align2, Area, Order, Ui, vec2};

use crate::theme;

/// Most results arrive sooner than this, and must not flicker meanwhile.
const PATIENCE_SECONDS: f32 = 0.2;
const FADE_SECONDS: f32 = 0.1;
const FADED_OPACITY: f32 = 0.3;

/// While `is_outdated`, fades all that is added to `ui` from here on, and says why.
pub fn fade_if_outdated(ui: &mut Ui, is_outdated: bool) {
    let id = ui.next_auto_id().with("outdated");
    let whole_seconds = PATIENCE_SECONDS + FADE_SECONDS;
    let progress = ui.animate_bool_with_time(id, is_outdated, if is_outdated { whole_seconds } else { 0.0 });
    let fade = ((progress * whole_seconds - PATIENCE_SECONDS) / FADE_SECONDS).clamp(0.0, 1.0);
    ui.multiply_opacity(1.0 - fade * (1.0 - FADED_OPACITY));
    let place = ui.available_rect_before_wrap().center_top() + vec2(0.0, 18.0);
    if progress < 1.0 || !ui.clip_rect().contains(place) {
        return;
    }
    let area = Area::new(id).order(Order::Background).interactable(false).pivot(Align2::CENTER_TOP).fixed_pos(place);
    area.show(ui, |ui| {
        theme::panel(theme::palette().hover, 10, 3).corner_radius(10.0).show(ui, |ui| {
            ui.add(egui::Label::new(theme::caption("Updating…").color(theme::palette().strong)).extend());
        });
    });
}
