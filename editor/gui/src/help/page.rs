//! Draws one page of the manual.

use egui::text::{CCursor, LayoutJob};
use egui::{Align, Color32, FontId, Label, Rect, Role, Sense, Shape, TextFormat, Ui, WidgetInfo, vec2};

use crate::manual::{self, Block, Location, Span};
use crate::theme;

const LINE_HEIGHT: f32 = 19.0;
/// In less room, the cells of a row stand under each other.
const LEAST_TABLE_WIDTH: f32 = 380.0;
const INDENT: f32 = 22.0;

/// Marks the block at `location`. Returns the link that was clicked.
pub(super) fn show(ui: &mut Ui, location: Location, must_scroll: bool) -> Option<&'static str> {
    let mut clicked = None;
    ui.set_max_width(ui.available_width() - 10.0);
    for (index, block) in manual::pages()[location.page].blocks.iter().enumerate() {
        let tint = ui.painter().add(Shape::Noop);
        let shown = ui.push_id(index, |ui| show_block(ui, block));
        clicked = clicked.or(shown.inner);
        if index != location.block {
            continue;
        }
        let rect = shown.response.rect.with_max_x(ui.max_rect().right());
        let is_heading = matches!(block, Block::Heading { .. });
        if !is_heading {
            ui.painter().set(tint, Shape::rect_filled(rect.expand2(vec2(0.0, 3.0)), 0.0, theme::palette().selected));
        }
        if must_scroll {
            ui.scroll_to_rect(rect.expand2(vec2(0.0, if is_heading { 0.0 } else { 90.0 })), Some(Align::Min));
        }
    }
    clicked
}

fn show_block(ui: &mut Ui, block: &'static Block) -> Option<&'static str> {
    match block {
        Block::Heading { level, text, .. } => {
            let (space, size) = [(2.0, 20.0), (12.0, 16.0), (6.0, 13.5)][(*level - 1).min(2)];
            ui.add_space(space);
            ui.label(theme::heading(text, size));
            None
        }
        Block::Paragraph(spans) => text(ui, spans, theme::palette().text),
        Block::ListItem { depth, marker, spans } => {
            let item = ui.horizontal_top(|ui| {
                ui.spacing_mut().item_spacing.x = 0.0;
                let (rect, _) = ui.allocate_exact_size(vec2(INDENT * *depth as f32, LINE_HEIGHT), Sense::hover());
                let corner = rect.right_top() - vec2(6.0, 0.0);
                ui.painter().text(corner, egui::Align2::RIGHT_TOP, marker, theme::body(), theme::palette().muted);
                ui.vertical(|ui| text(ui, spans, theme::palette().text)).inner
            });
            item.inner
        }
        Block::Code(code) => {
            theme::panel(theme::palette().range, 10, 8).corner_radius(theme::CORNER).show(ui, |ui| {
                ui.set_width(ui.available_width());
                ui.add(Label::new(egui::RichText::new(code).font(FontId::monospace(11.5))).selectable(true).wrap());
            });
            None
        }
        Block::Row { is_head, cells, .. } if ui.available_width() < LEAST_TABLE_WIDTH => {
            stacked_row(ui, cells, *is_head)
        }
        Block::Row { is_head, cells, shares } => row(ui, cells, shares, *is_head),
    }
}

fn row(ui: &mut Ui, cells: &'static [Vec<Span>], shares: &[f32], is_head: bool) -> Option<&'static str> {
    let width = ui.available_width();
    let color = if is_head { theme::palette().muted } else { theme::palette().text };
    let mut clicked = None;
    let shown = ui.horizontal_top(|ui| {
        for (column, (cell, share)) in cells.iter().zip(shares).enumerate() {
            ui.vertical(|ui| {
                ui.set_width(width * share - ui.spacing().item_spacing.x);
                clicked = clicked.or(ui.push_id(column, |ui| text(ui, cell, color)).inner);
            });
        }
    });
    ui.painter().hline(ui.max_rect().x_range(), shown.response.rect.bottom() + 2.0, (1.0, theme::palette().hairline));
    clicked
}

fn stacked_row(ui: &mut Ui, cells: &'static [Vec<Span>], is_head: bool) -> Option<&'static str> {
    let palette = theme::palette();
    let mut clicked = None;
    ui.spacing_mut().item_spacing.y = 0.0;
    for (column, cell) in cells.iter().enumerate().filter(|(_, cell)| !cell.is_empty()) {
        let color = if is_head {
            palette.muted
        } else if column == 0 {
            palette.strong
        } else {
            palette.text
        };
        clicked = clicked.or(ui.push_id(column, |ui| text(ui, cell, color)).inner);
    }
    ui.painter().hline(ui.max_rect().x_range(), ui.min_rect().bottom() + 2.0, (1.0, palette.hairline));
    clicked
}

/// Wrapped text whose links can be clicked, or reached with Tab.
fn text(ui: &mut Ui, spans: &'static [Span], color: Color32) -> Option<&'static str> {
    let mut job = LayoutJob::default();
    for span in spans {
        job.append(&span.text, 0.0, format_of(span, color));
    }
    job.wrap.max_width = ui.available_width();
    let galley = ui.painter().layout_job(job);
    let whole = ui.label(galley.clone()).rect;
    let mut clicked = None;
    let mut start = 0;
    for (index, span) in spans.iter().enumerate() {
        let end = start + span.text.chars().count();
        if let Some(link) = span.link.as_deref() {
            let first = galley.pos_from_cursor(CCursor { prefer_next_row: true, ..CCursor::new(start) });
            let last = galley.pos_from_cursor(CCursor::new(end));
            let is_wrapped = last.top() > first.top();
            let lines = if is_wrapped {
                vec![first.with_max_x(whole.width()), last.with_min_x(0.0)]
            } else {
                vec![first | last]
            };
            for (line, rect) in lines.into_iter().enumerate() {
                clicked = clicked
                    .or(link_place(ui, rect.translate(whole.min.to_vec2()), (index, line), span).then_some(link));
            }
        }
        start = end;
    }
    clicked
}

fn link_place(ui: &Ui, rect: Rect, (span_index, line): (usize, usize), span: &Span) -> bool {
    let sense = if line == 0 { Sense::click() } else { Sense::CLICK };
    let response = ui.interact(rect, ui.scope_id().with((span_index, line)), sense);
    response.widget_info(|| WidgetInfo::labeled(Role::Link, true, &span.text));
    response.on_hover_cursor(egui::CursorIcon::PointingHand).clicked()
}

fn format_of(span: &Span, color: Color32) -> TextFormat {
    let palette = theme::palette();
    let font_id = match span {
        Span { is_code: true, .. } => theme::mono(),
        Span { is_bold: true, .. } => theme::semibold(13.0),
        _ => theme::body(),
    };
    let color = match span {
        Span { link: Some(_), .. } => palette.accent,
        _ if span.is_bold || span.is_code => palette.strong,
        _ => color,
    };
    TextFormat { font_id, color, line_height: Some(LINE_HEIGHT), ..TextFormat::default() }
}
