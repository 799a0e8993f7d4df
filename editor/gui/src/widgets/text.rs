//! Laying out and painting text.

use egui::text::{CCursor, CCursorRange, LayoutJob, TextWrapping};
use egui::{Align, Align2, Color32, FontId, Painter, Pos2, Rect, TextEdit, Ui};

use crate::theme;

/// Paints one line of text, cut short with an ellipsis if it is wider than `width`.
pub fn line(
    painter: &Painter,
    at: Pos2,
    anchor: Align2,
    text: &str,
    (font, color): (FontId, Color32),
    width: f32,
) -> Rect {
    let mut job = LayoutJob::simple_singleline(text.replace('\n', " "), font, color);
    job.wrap = TextWrapping::truncate_at_width(width.max(0.0));
    let galley = painter.layout_job(job);
    let rect = anchor.anchor_size(at, galley.size());
    painter.galley(rect.min, galley, color);
    rect
}

pub fn text_width(ui: &Ui, text: &str, font: FontId) -> f32 {
    ui.painter().layout_no_wrap(text.into(), font, theme::palette().text).size().x
}

/// A message whose parts in backticks are set as code.
pub fn with_code(text: &str, font: FontId, color: Color32) -> LayoutJob {
    let mut job = LayoutJob::default();
    for (index, part) in text.split('`').enumerate() {
        let font_id = if index % 2 == 0 { font.clone() } else { FontId::monospace(font.size - 1.0) };
        job.append(part, 0.0, egui::TextFormat { font_id, color, valign: Align::Center, ..Default::default() });
    }
    job
}

/// Selects the whole of a text box, so that typing replaces it.
pub fn select_all(ui: &Ui, text_box: egui::Id, text: &str) {
    let mut state = TextEdit::load_state(ui, text_box).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()))));
    state.store(ui, text_box);
}
