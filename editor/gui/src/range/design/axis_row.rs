//! One axis of a verdict: the weapon's bar over its rival's.

use egui::{Align2, Color32, Rect, Ui, pos2, vec2};
use proofhouse_balance::Reading;

use crate::{theme, widgets};

const DECISION_LEFT: f32 = 170.0;
const BAR_LEFT: f32 = 236.0;
const VALUE_WIDTH: f32 = 84.0;

/// Returns whether it has a fight and was clicked.
pub fn show(ui: &mut Ui, own: &Reading, rivals: Option<&Reading>, has_edge: bool, height: f32) -> bool {
    let palette = theme::palette();
    let axis = own.axis;
    let response =
        widgets::clickable(ui, vec2(ui.available_width(), height), &format!("{}: {}", axis.title(), own.text()));
    let has_fight = axis.shown_by().is_some();
    if has_fight {
        widgets::backdrop(ui, &response, Color32::TRANSPARENT, false);
    }
    let rect = response.rect.shrink2(vec2(6.0, 0.0));
    let painter = ui.painter();
    if has_edge {
        widgets::Icon::CHECK.paint(painter, rect.left_center() + vec2(6.0, 0.0), palette.good);
    }
    let text_at = |x: f32, y: f32, text: &str, style, width| {
        widgets::line(painter, pos2(x, y), Align2::LEFT_CENTER, text, style, width);
    };
    let title_color = if has_edge { palette.strong } else { palette.text };
    text_at(rect.left() + 20.0, rect.center().y, axis.title(), (theme::body(), title_color), DECISION_LEFT - 24.0);
    text_at(
        rect.left() + DECISION_LEFT,
        rect.center().y,
        axis.decision().name(),
        (theme::small(), palette.muted),
        64.0,
    );
    let most = [Some(own), rivals].into_iter().flatten().map(|reading| reading.estimate.high).fold(1e-9, f64::max);
    let x_of = |value: f64| rect.left() + BAR_LEFT + (rect.width() - BAR_LEFT - VALUE_WIDTH) * (value / most) as f32;
    for (reading, color, down) in [(Some(own), palette.accent, -5.5), (rivals, palette.series[1], 5.5)] {
        let Some(reading) = reading else { continue };
        let estimate = reading.estimate;
        let y = rect.center().y + down;
        let bar = Rect::from_x_y_ranges(x_of(0.0)..=x_of(estimate.value).max(x_of(0.0) + 1.5), y - 3.0..=y + 3.0);
        painter.rect_filled(bar, 1.5, color);
        painter.hline(x_of(estimate.low)..=x_of(estimate.high), y, (1.0, palette.strong));
        text_at(x_of(estimate.high) + 6.0, y, &reading.text(), (theme::small(), palette.muted), VALUE_WIDTH);
    }
    painter.hline(rect.x_range(), rect.bottom(), (1.0, palette.grid));
    response.on_hover_text(axis.method()).clicked() && has_fight
}
