//! The one look of every plot.

use egui::{Align2, Color32, Sense, Shape, Ui, vec2};
use egui_plot::{AxisHints, GridInput, GridMark, HoverPosition, LineStyle, Plot, PlotResponse, PlotUi, VLine};

use super::text::{line, text_width};
use super::words::short;
use crate::theme;

const LEGEND_ROW_HEIGHT: f32 = 14.0;
const SWATCH_WIDTH: f32 = 16.0;
/// A plot that is lower has no room for an upright title, and takes it from the picker above it.
const LEAST_HEIGHT_WITH_TITLE: f32 = 130.0;

pub struct Axis<'a> {
    pub title: &'a str,
    pub unit: &'a str,
}

impl Axis<'_> {
    pub const DISTANCE: Axis<'static> = Axis { title: "Distance", unit: "m" };

    fn heading(&self) -> String {
        if self.unit.trim().is_empty() { self.title.into() } else { format!("{} ({})", self.title, self.unit.trim()) }
    }
}

/// How a series is drawn.
#[derive(Clone, Copy)]
pub enum Swatch {
    Line(Color32),
    Dashes(Color32),
    Dot(Color32),
}

/// A still plot from the origin. It cannot be made without its axes and its legend.
pub struct Chart<'a> {
    pub across: Axis<'a>,
    pub up: Axis<'a>,
    pub legend: Vec<(String, Swatch)>,
    /// With the legend.
    pub height: f32,
}

impl Chart<'_> {
    /// `adjust` changes the usual settings, and `draw` adds the series.
    pub fn show(
        self,
        ui: &mut Ui,
        adjust: impl FnOnce(Plot<'static>) -> Plot<'static>,
        draw: impl FnOnce(&mut PlotUi<'_>),
    ) -> PlotResponse<()> {
        let shown = ui.scope(|ui| {
            ui.style_mut().text_styles.insert(egui::TextStyle::Body, theme::small());
            ui.spacing_mut().item_spacing.y = 0.0;
            let legend_height = LEGEND_ROW_HEIGHT * if self.fits_one_row(ui) { 1.0 } else { 2.0 };
            let shown = adjust(self.plot().height(self.height - legend_height)).show(ui, draw);
            self.paint_legend(ui, legend_height);
            shown
        });
        shown.inner
    }

    fn plot(&self) -> Plot<'static> {
        let across = self.across.heading();
        let unit = self.up.unit.to_owned();
        let has_title = self.height >= LEAST_HEIGHT_WITH_TITLE;
        let mark_unit = if has_title { String::new() } else { unit.clone() };
        let x_axis = AxisHints::new_x().label_spacing(1.0..=2.0).formatter(|mark, _| short(mark.value));
        let y_axis = AxisHints::new_y()
            .label(if has_title { self.up.heading() } else { String::new() })
            .label_spacing(1.0..=2.0)
            .min_thickness(32.0)
            .formatter(move |mark, _| format!("{}{mark_unit}", short(mark.value)));
        Plot::new(("chart", self.across.title, self.up.title))
            .show_background(false)
            .grid_color(theme::palette().hover)
            .x_grid_spacer(|input| marks(&input, 6.0))
            .y_grid_spacer(|input| marks(&input, 4.0))
            .custom_x_axes(vec![x_axis])
            .custom_y_axes(vec![y_axis])
            .include_x(0.0)
            .include_y(0.0)
            .allow_drag(false)
            .allow_zoom(false)
            .allow_scroll(false)
            .allow_boxed_zoom(false)
            .allow_axis_zoom_drag(false)
            .label_formatter(move |place| match place {
                HoverPosition::NearDataPoint { plot_name, position, .. } => {
                    Some(format!("{plot_name}: {}{unit}\n{across}: {}", short(position.y), short(position.x)))
                }
                _ => None,
            })
    }

    fn fits_one_row(&self, ui: &Ui) -> bool {
        let entries = self.legend.iter().map(|(name, _)| text_width(ui, name, theme::small()) + SWATCH_WIDTH + 8.0);
        entries.sum::<f32>() + text_width(ui, &self.across.heading(), theme::small()) < ui.available_width()
    }

    /// The title of the horizontal axis stands at its right end, beside the legend or above it.
    fn paint_legend(&self, ui: &mut Ui, height: f32) {
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
        let names: Vec<_> = self.legend.iter().map(|(name, _)| name.as_str()).collect();
        let summary = format!("Plot of {} by {}: {}", self.up.heading(), self.across.heading(), names.join(", "));
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, &summary));
        let painter = ui.painter();
        let style = || (theme::small(), theme::palette().text);
        let half_row = vec2(0.0, LEGEND_ROW_HEIGHT / 2.0);
        line(painter, rect.right_top() + half_row, Align2::RIGHT_CENTER, &self.across.heading(), style(), rect.width());
        let mut at = rect.left_bottom() - half_row;
        for (index, (name, swatch)) in self.legend.iter().enumerate() {
            let ends = [at, at + vec2(SWATCH_WIDTH - 4.0, 0.0)];
            match *swatch {
                Swatch::Line(color) => painter.add(Shape::line_segment(ends, (2.0, color))),
                Swatch::Dashes(color) => painter.add(Shape::dashed_line(&ends, (1.5, color), 3.0, 1.5)),
                Swatch::Dot(color) => painter.add(Shape::circle_filled(ends[0].lerp(ends[1], 0.5), 3.0, color)),
            };
            at.x += SWATCH_WIDTH;
            let entries_after = (self.legend.len() - index - 1) as f32;
            let room = rect.right() - at.x - 80.0 * entries_after;
            at.x = line(painter, at, Align2::LEFT_CENTER, name, style(), room.max(60.0)).right() + 8.0;
        }
    }
}

/// A dashed upright line.
pub fn marker(name: &str, across: f64) -> VLine {
    VLine::new(name, across).color(theme::palette().muted).style(LineStyle::dashed_dense())
}

/// The least round step that crosses a span in no more than so many steps.
pub fn round_step(span: f64, most_steps: f64) -> f64 {
    let least_step = (span / most_steps).max(1e-6);
    let decade = 10_f64.powf(least_step.log10().floor());
    [1.0, 2.0, 5.0].map(|digit| digit * decade).into_iter().find(|step| *step >= least_step).unwrap_or(10.0 * decade)
}

fn marks(input: &GridInput, most_steps: f64) -> Vec<GridMark> {
    // The bounds have a margin of a tenth round the data.
    let step_size = round_step((input.bounds.1 - input.bounds.0) / 1.1, most_steps);
    let first = (input.bounds.0 / step_size).ceil();
    (0..=most_steps as u32 + 1)
        .map(|index| GridMark { value: (first + f64::from(index)) * step_size + 0.0, step_size })
        .filter(|mark| mark.value <= input.bounds.1 - 0.03 * (input.bounds.1 - input.bounds.0))
        .collect()
}
