//! Draws the cells that are in view, under a heading and beside names that stay in place.

use egui::{
    Align2, Color32, Rect, Response, Role, ScrollArea, Sense, Shape, StrokeKind, TextEdit, Ui, WidgetInfo, pos2, vec2,
};
use proofhouse_balance::TableColumn;
use proofhouse_project::{Severity, pointer};

use super::TableView;
use super::headings::explanation;
use super::rows::Row;
use crate::session::{Action, Selection, View};
use crate::theme;
use crate::widgets::{self, Icon};

const HEADING_HEIGHT: f32 = 38.0;
const ROW_HEIGHT: f32 = theme::CONTROL_HEIGHT;
const PADDING: f32 = 10.0;

/// What a click on a row asks for.
pub(super) enum Click {
    Tick,
    Cell(usize),
    Edit(usize),
}

/// A place that takes clicks but not the focus, since the arrow keys belong to the grid.
fn click_area(ui: &Ui, rect: Rect, salt: impl egui::AsIdSalt, role: Role, name: impl Fn() -> String) -> Response {
    let response = ui.interact(rect, ui.scope_id().with(salt), Sense::CLICK);
    response.widget_info(|| WidgetInfo::labeled(role, true, name()));
    response
}

fn tick(ui: &Ui, middle: egui::Pos2, is_on: bool) {
    let rect = Rect::from_center_size(middle, vec2(14.0, 14.0));
    let palette = theme::palette();
    ui.painter().rect_filled(rect, 3.0, if is_on { palette.accent } else { palette.hover });
    if is_on {
        Icon::CHECK.paint(ui.painter(), middle, palette.range);
    }
}

impl TableView {
    /// The left edge of each column, then the right edge of the last. Spare room is shared out.
    fn edges(&self, ui: &Ui) -> Vec<f32> {
        let least = |table_column: &TableColumn| {
            (widgets::text_width(ui, &table_column.title(), theme::semibold(12.0)) + 2.0 * PADDING)
                .max(if table_column.is_numeric() { 76.0 } else { 140.0 })
        };
        let widths: Vec<_> = std::iter::once(220.0).chain(self.rows.table_columns.iter().map(least)).collect();
        let spare =
            ((ui.available_width() - 8.0 - widths.iter().sum::<f32>()) / (widths.len() + 1) as f32).max(0.0).floor();
        let mut edges = Vec::new();
        let mut edge = spare;
        for width in widths {
            edge = edge + width + spare;
            edges.push(edge);
        }
        edges
    }

    pub(super) fn grid(&mut self, ui: &mut Ui, view: &View<'_>) {
        let edges = self.edges(ui);
        let count = self.rows.shown.len();
        let size = vec2(edges[edges.len() - 1], HEADING_HEIGHT + count as f32 * ROW_HEIGHT);
        ScrollArea::both().id_salt(self.category()).auto_shrink(false).animated(false).show_viewport(
            ui,
            |ui, viewport| {
                let origin = ui.allocate_exact_size(size, Sense::hover()).0.min;
                let frame = viewport.translate(origin.to_vec2());
                let names = frame.with_max_x(frame.left() + edges[0]);
                let line_rect = |line: usize| {
                    let top = origin.y + HEADING_HEIGHT + line as f32 * ROW_HEIGHT;
                    Rect::from_x_y_ranges(frame.x_range(), top..=top + ROW_HEIGHT)
                };
                let columns: Vec<_> =
                    edges.windows(2).map(|pair| egui::Rangef::new(origin.x + pair[0], origin.x + pair[1])).collect();
                if let Some((line, column)) = self.cursor_place()
                    && self.must_reveal_cursor
                {
                    self.must_reveal_cursor = false;
                    let rect = line_rect(line);
                    let across = columns.get(column).copied().unwrap_or(frame.x_range());
                    ui.scroll_to_rect(
                        Rect::from_x_y_ranges(
                            across.min - edges[0]..=across.max,
                            rect.top() - HEADING_HEIGHT..=rect.bottom(),
                        ),
                        None,
                    );
                }
                let first = (viewport.top() / ROW_HEIGHT) as usize;
                let mut clicked = None;
                for line in first..count.min(first + (viewport.height() / ROW_HEIGHT) as usize + 1) {
                    let click = self.line(ui, view, line, line_rect(line), (names, &columns));
                    clicked = clicked.or(click.map(|click| (line, click)));
                }
                if let Some((line, click)) = clicked {
                    self.follow_click(ui, view, line, &click);
                }
                if let Some((line, column)) = self.cursor_place().filter(|(_, column)| *column < columns.len()) {
                    let rect = Rect::from_x_y_ranges(columns[column], line_rect(line).y_range());
                    self.cursor_cell(ui, rect, frame.with_min_x(names.right()));
                }
                self.heading(ui, view, frame.with_max_y(frame.top() + HEADING_HEIGHT), names, &columns);
            },
        );
    }

    fn cursor_cell(&mut self, ui: &mut Ui, rect: Rect, clip: Rect) {
        let palette = theme::palette();
        if let Some(text) = &mut self.typing {
            let input = TextEdit::singleline(text)
                .id(super::keys::cell_id())
                .font(theme::mono())
                .lock_focus(true)
                .margin(vec2(PADDING, 4.0));
            ui.place(rect, input.desired_width(rect.width())).accessible_name("Value of the cell");
        }
        ui.painter().with_clip_rect(clip).rect_stroke(rect, 2.0, (1.5, palette.accent), StrokeKind::Inside);
    }

    fn line(
        &self,
        ui: &Ui,
        view: &View<'_>,
        line: usize,
        rect: Rect,
        (names, columns): (Rect, &[egui::Rangef]),
    ) -> Option<Click> {
        let row = &self.rows.rows[self.rows.shown[line]];
        let palette = theme::palette();
        let id = row.record.id();
        let name = row.record.name();
        let is_selected = self.selected.contains(id);
        let is_hovered = ui.rect_contains_pointer(rect.with_max_y(rect.bottom() - 0.1));
        let fill = if is_selected {
            palette.selected
        } else if is_hovered {
            palette.card
        } else {
            palette.range
        };
        ui.painter().rect_filled(rect, 0.0, fill);
        let mut click = None;
        for (column, across) in
            columns.iter().enumerate().filter(|(_, across)| across.max > names.right() && across.min < rect.right())
        {
            let response = self.cell(ui, view, row, column, Rect::from_x_y_ranges(*across, rect.y_range()));
            click = click
                .or(response.double_clicked().then_some(Click::Edit(column)))
                .or(response.clicked().then_some(Click::Cell(column)));
        }

        let name_rect = rect.with_max_x(names.right());
        ui.painter().rect_filled(name_rect, 0.0, fill);
        let label = click_area(ui, name_rect, (id, "name"), Role::Button, || name.into());
        let ticked = click_area(ui, name_rect.with_max_x(name_rect.left() + 32.0), (id, "tick"), Role::Button, || {
            format!("Select {name}")
        });
        let opener = click_area(ui, name_rect.with_min_x(name_rect.right() - 24.0), (id, "open"), Role::Button, || {
            format!("Open {name}")
        });
        tick(ui, name_rect.left_center() + vec2(19.0, 0.0), is_selected);
        let mut end = name_rect.right_center() - vec2(8.0, 0.0);
        if is_hovered {
            Icon::JUMP.paint(
                ui.painter(),
                opener.rect.center(),
                if opener.hovered() { palette.strong } else { palette.muted },
            );
        } else if view.project.is_unsaved(row.key) {
            ui.painter().circle_filled(opener.rect.center(), 3.0, palette.strong);
        }
        end.x -= 16.0;
        let start = name_rect.left_center() + vec2(36.0, 0.0);
        let color = if row.is_base { palette.text } else { palette.strong };
        let shown =
            widgets::line(ui.painter(), start, Align2::LEFT_CENTER, name, (theme::body(), color), end.x - start.x);
        if end.x - shown.right() > 56.0 {
            widgets::line(
                ui.painter(),
                end,
                Align2::RIGHT_CENTER,
                id,
                (theme::small(), palette.muted),
                end.x - shown.right() - 12.0,
            );
        }
        ui.painter().hline(rect.x_range(), rect.bottom() - 0.5, (1.0, palette.grid));
        if opener.on_hover_text("Open this record").clicked() || label.double_clicked() {
            view.ask(Action::Select(Selection::Record(row.key), None));
        }
        let whose = if row.is_base { ", of a base. Editing it makes an override" } else { "" };
        let column = self.cursor.as_ref().map_or(0, |(_, column)| *column);
        let is_named = label.on_hover_text(format!("{name} ({id}){whose}")).clicked();
        ticked.clicked().then_some(Click::Tick).or(is_named.then_some(Click::Cell(column))).or(click)
    }

    fn cell(&self, ui: &Ui, view: &View<'_>, row: &Row, column: usize, rect: Rect) -> Response {
        let table_column = &self.rows.table_columns[column];
        let cell = &row.cells[column];
        let palette = theme::palette();
        let response = click_area(ui, rect, (row.record.id(), column), Role::Cell, || {
            format!("{}, {}: {}", row.record.name(), table_column.title(), cell.text)
        });
        let field = table_column.field_column().map(|column| &column.field().key);
        let findings = if row.is_base { &[] } else { view.project.findings_of(row.key) };
        let finding = findings.iter().find(|finding| {
            finding.severity > Severity::Note
                && finding
                    .pointer
                    .iter()
                    .flat_map(|place| pointer::steps(place))
                    .take(2)
                    .any(|step| Some(&step) == field)
        });
        let is_outlier = self.rows.is_outlier(row, column);
        let color = match finding {
            Some(finding) => theme::severity_color(finding.severity),
            None if cell.is_own => palette.strong,
            None => palette.muted,
        };
        if finding.is_some() {
            ui.painter().rect_filled(rect, 0.0, color.gamma_multiply(0.15));
        }
        if is_outlier {
            let corner = rect.right_top() + vec2(-1.0, 1.0);
            ui.painter().add(Shape::convex_polygon(
                vec![corner, corner + vec2(0.0, 7.0), corner - vec2(7.0, 0.0)],
                palette.warning,
                (0.0, Color32::TRANSPARENT),
            ));
        }
        let text = if cell.is_derived { format!("*{}", cell.text) } else { cell.text.clone() };
        let (at, anchor, font) = if table_column.is_numeric() {
            (rect.right_center() - vec2(PADDING, 0.0), Align2::RIGHT_CENTER, theme::mono())
        } else {
            (rect.left_center() + vec2(PADDING, 0.0), Align2::LEFT_CENTER, theme::body())
        };
        widgets::line(ui.painter(), at, anchor, &text, (font, color), rect.width() - 2.0 * PADDING + 4.0);
        if !response.hovered() {
            return response;
        }
        let notes = [
            (!table_column.is_numeric() && !text.is_empty()).then_some(text),
            finding.map(|finding| finding.message.clone()),
            field.and_then(|key| row.record.working(key)).map(|working| widgets::capitalised(&working)),
            cell.is_derived.then(|| "Derived by the rules, since the record gives none".into()),
            self.rows.why_no_kill(row.record.id()).filter(|_| field.is_none() && cell.number.is_none()),
            is_outlier.then(|| "Far from most of the rows that are shown".into()),
        ];
        match notes.into_iter().flatten().collect::<Vec<_>>().join("\n") {
            notes if notes.is_empty() => response,
            notes => response.on_hover_text(widgets::with_code(&notes, theme::body(), palette.text)),
        }
    }

    fn heading(&mut self, ui: &Ui, view: &View<'_>, rect: Rect, names: Rect, columns: &[egui::Rangef]) {
        let palette = theme::palette();
        let titles =
            self.rows.table_columns.iter().zip(columns).map(|(table_column, across)| (Some(table_column), *across));
        for (table_column, across) in titles.chain([(None, names.x_range())]) {
            let heading_rect = Rect::from_x_y_ranges(across, rect.y_range());
            let key = table_column.map(|table_column| table_column.key().to_owned());
            let title = table_column.map_or("Name".into(), TableColumn::title);
            let response = click_area(ui, heading_rect, (&key, "heading"), Role::Button, || format!("Sort by {title}"));
            let filled = if across == columns.last().copied().unwrap_or(across) {
                heading_rect.with_max_x(rect.right().max(heading_rect.right()))
            } else {
                heading_rect
            };
            ui.painter().rect_filled(filled, 0.0, if response.hovered() { palette.field } else { palette.panel });
            let is_sorted = self.arrangement.sort_key == key;
            let (x, anchor) = match table_column {
                Some(table_column) if table_column.is_numeric() => {
                    (heading_rect.right() - PADDING, Align2::RIGHT_CENTER)
                }
                Some(_) => (heading_rect.left() + PADDING, Align2::LEFT_CENTER),
                None => (heading_rect.left() + 36.0, Align2::LEFT_CENTER),
            };
            let arrow = [Some("▲"), Some("▼")][usize::from(self.arrangement.is_descending)].filter(|_| is_sorted);
            let measured =
                table_column.filter(|table_column| table_column.field_column().is_none()).map(|_| "measured");
            let unit = table_column.map(TableColumn::unit).filter(|unit| !unit.is_empty());
            let under = [arrow, unit.or(measured)].into_iter().flatten().collect::<Vec<_>>().join(" ");
            let color = if measured.is_some() { palette.accent } else { palette.strong };
            widgets::line(
                ui.painter(),
                pos2(x, heading_rect.top() + 12.0),
                anchor,
                &title,
                (theme::semibold(12.0), color),
                heading_rect.width(),
            );
            widgets::line(
                ui.painter(),
                pos2(x, heading_rect.top() + 27.0),
                anchor,
                &under,
                (theme::small(), palette.muted),
                heading_rect.width() - PADDING,
            );
            if response
                .on_hover_text(
                    table_column
                        .map_or("Click to sort".into(), |column| explanation(column, &view.bench.rules, &self.matchup)),
                )
                .clicked()
            {
                self.arrangement.is_descending = is_sorted && !self.arrangement.is_descending;
                self.arrangement.sort_key = key;
                ui.request_repaint();
            }
        }
        let is_all = self.selection().count() == self.rows.shown.len();
        tick(ui, rect.left_top() + vec2(19.0, 12.0), is_all);
        if click_area(ui, rect.with_max_x(rect.left() + 32.0), "all", Role::Button, || "Select every row".into())
            .clicked()
        {
            if is_all { self.selected.clear() } else { self.select_all() }
        }
        ui.painter().hline(rect.x_range(), rect.bottom() - 0.5, (1.0, palette.hairline));
    }
}
