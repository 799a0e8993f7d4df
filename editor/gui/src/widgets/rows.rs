//! Rows of lists and of small tables.

use egui::{Align2, Color32, FontId, Response, Role, Sense, Ui, WidgetInfo, pos2, vec2};

use super::buttons::{backdrop, clickable};
use super::icons::Icon;
use super::text::line;
use crate::theme;

/// An icon and a label, with a muted aside on the right.
pub fn list_row(ui: &mut Ui, icon: Icon, label: &str, aside: &str, is_selected: bool) -> Response {
    let response = clickable(ui, vec2(ui.available_width(), theme::CONTROL_HEIGHT), label);
    if ui.is_rect_visible(response.rect) {
        backdrop(ui, &response, Color32::TRANSPARENT, is_selected);
        let rect = response.rect.shrink2(vec2(8.0, 0.0));
        let painter = ui.painter();
        let palette = theme::palette();
        icon.paint(painter, rect.left_center() + vec2(6.0, 0.0), palette.muted);
        let aside = line(
            painter,
            rect.right_center(),
            Align2::RIGHT_CENTER,
            aside,
            (theme::small(), palette.muted),
            0.5 * rect.width(),
        );
        let start = rect.left_center() + vec2(22.0, 0.0);
        line(painter, start, Align2::LEFT_CENTER, label, (theme::body(), palette.strong), aside.left() - start.x - 8.0);
    }
    response
}

/// One of several values to choose from, under a caption that says whose it is.
pub fn option(ui: &mut Ui, caption: &str, value: &str, is_chosen: bool) -> Response {
    let response = clickable(ui, vec2(ui.available_width(), 42.0), &format!("{caption}: {value}"));
    let rect = response.rect.shrink2(vec2(10.0, 0.0));
    let painter = ui.painter();
    let palette = theme::palette();
    backdrop(ui, &response, palette.field, is_chosen);
    line(
        painter,
        rect.left_top() + vec2(0.0, 12.0),
        Align2::LEFT_CENTER,
        caption,
        (theme::small(), palette.muted),
        rect.width(),
    );
    line(
        painter,
        rect.left_top() + vec2(0.0, 29.0),
        Align2::LEFT_CENTER,
        value,
        (theme::mono(), palette.strong),
        rect.width() - 20.0,
    );
    if is_chosen {
        Icon::CHECK.paint(painter, rect.right_center() - vec2(6.0, 0.0), palette.accent);
    }
    response
}

/// One row of a table: each cell's text, colour and share of the width. Only the first is set left.
pub fn table_row(ui: &mut Ui, cells: &[(String, Color32, f32)], font: &FontId) -> Response {
    let name = cells.iter().map(|(text, ..)| text.as_str()).collect::<Vec<_>>().join(", ");
    let response = ui.allocate_response(vec2(ui.available_width(), font.size + 11.0), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Row, true, &name));
    let rect = response.rect;
    let total = cells.iter().map(|cell| cell.2).sum::<f32>();
    let mut left = rect.left();
    for (index, (text, color, share)) in cells.iter().enumerate() {
        let width = rect.width() * share / total;
        let (x, anchor) = if index == 0 { (left, Align2::LEFT_CENTER) } else { (left + width, Align2::RIGHT_CENTER) };
        line(ui.painter(), pos2(x, rect.center().y), anchor, text, (font.clone(), *color), width - 6.0);
        left += width;
    }
    ui.painter().hline(rect.x_range(), rect.bottom(), (1.0, theme::palette().grid));
    ui.add_space(-ui.spacing().item_spacing.y);
    response
}

pub fn table_head(ui: &mut Ui, columns: &[(&str, f32)]) {
    table_row(
        ui,
        &columns.iter().map(|(title, share)| ((*title).to_owned(), theme::palette().muted, *share)).collect::<Vec<_>>(),
        &theme::small(),
    );
}
