//! One column against another, with a point for each row.

use std::collections::HashSet;

use egui::{Align2, CursorIcon, Ui, vec2};
use egui_plot::{PlotPoint, Points};
use proofhouse_balance::TableColumn;

use super::headings;
use super::rows::{Row, Rows};
use crate::session::{Action, Selection, View};
use crate::theme;
use crate::widgets::{self, Axis, Chart, Swatch};

/// How near the pointer must be to a point, on the screen.
const REACH: f32 = 14.0;

#[derive(Default)]
pub struct Scatter {
    /// The keys of the columns across and up.
    keys: [String; 2],
    hides_outliers: bool,
}

impl Scatter {
    pub(super) fn show(&mut self, ui: &mut Ui, view: &View<'_>, rows: &Rows, selected: &HashSet<String>) {
        ui.take_available_space();
        let palette = theme::palette();
        let numeric = rows.table_columns.iter().enumerate().filter(|(_, table_column)| table_column.is_numeric());
        let numeric: Vec<_> = numeric.collect();
        let Some((first, last)) = numeric.first().zip(numeric.last()) else {
            return widgets::empty(ui, "Add a column of numbers to plot.", |_| {});
        };
        let usual =
            [first, numeric.iter().find(|(_, table_column)| table_column.key() == "damage_per_second").unwrap_or(last)];
        let [across, up] = [0, 1].map(|axis| {
            *numeric.iter().find(|(_, table_column)| table_column.key() == self.keys[axis]).unwrap_or(usual[axis])
        });
        for (axis, name, (_, table_column)) in [(1, "Up", up), (0, "Across", across)] {
            let button =
                widgets::dropdown(ui, name, name, (&titled(table_column), palette.strong), ui.available_width());
            let chosen = widgets::pick(&button, || {
                numeric.iter().map(|(_, table_column)| headings::choice(table_column)).collect()
            });
            if let Some(key) = chosen {
                self.keys[axis] = key;
            }
        }
        ui.add(widgets::checkbox(&mut self.hides_outliers, "Leave out outliers"));

        let is_plotted =
            |row: &&Row| !self.hides_outliers || !rows.is_outlier(row, across.0) && !rows.is_outlier(row, up.0);
        let points = rows
            .shown_rows()
            .filter(is_plotted)
            .filter_map(|row| Some((row, [row.cells[across.0].number?, row.cells[up.0].number?])));
        let points: Vec<_> = points.collect();
        let titles = [across.1.title(), up.1.title()];
        let chart = Chart {
            across: Axis { title: &titles[0], unit: across.1.unit() },
            up: Axis { title: &titles[1], unit: up.1.unit() },
            legend: vec![
                ("A row".into(), Swatch::Dot(palette.muted)),
                ("Selected".into(), Swatch::Dot(palette.accent)),
            ],
            height: ui.available_height(),
        };
        let shown = chart.show(
            ui,
            |plot| plot.show_crosshair(false).label_formatter(|_| None),
            |plot| {
                for (is_selected, color, radius) in [(false, palette.muted, 2.5), (true, palette.accent, 3.5)] {
                    let series = points.iter().filter(|(row, _)| selected.contains(row.record.id()) == is_selected);
                    plot.points(
                        Points::new("", series.map(|(_, point)| *point).collect::<Vec<_>>())
                            .color(color)
                            .radius(radius)
                            .allow_hover(false),
                    );
                }
            },
        );
        let response = shown.response.accessible_name("Scatter plot of the rows");
        let Some(pointer) = response.hover_pos() else { return };
        let placed =
            points.iter().map(|(row, [x, y])| (row, shown.transform.position_from_point(&PlotPoint::new(*x, *y))));
        let nearest = placed.min_by(|(_, left), (_, right)| left.distance(pointer).total_cmp(&right.distance(pointer)));
        if let Some((row, at)) = nearest.filter(|(_, at)| at.distance(pointer) < REACH) {
            ui.painter().circle_stroke(at, 6.0, (1.5, palette.strong));
            let text = format!("{}: {}, {}", row.record.name(), row.cells[across.0].text, row.cells[up.0].text);
            let (anchor, offset) =
                if at.x < response.rect.center().x { (Align2::LEFT_BOTTOM, 8.0) } else { (Align2::RIGHT_BOTTOM, -8.0) };
            let backing = ui.painter().add(egui::Shape::Noop);
            let label = widgets::line(
                ui.painter(),
                at + vec2(offset, -8.0),
                anchor,
                &text,
                (theme::small(), palette.strong),
                0.5 * response.rect.width(),
            );
            ui.painter().set(backing, egui::Shape::rect_filled(label.expand(3.0), theme::CORNER, palette.field));
            if response.on_hover_cursor(CursorIcon::PointingHand).clicked() {
                view.ask(Action::Select(Selection::Record(row.key), None));
            }
        }
    }
}

fn titled(table_column: &TableColumn) -> String {
    if table_column.unit().is_empty() {
        table_column.title()
    } else {
        format!("{} ({})", table_column.title(), table_column.unit())
    }
}
