//! The one look of every plot.

use egui::Ui;
use egui_plot::{AxisHints, GridInput, GridMark, HoverPosition, LineStyle, Plot, VLine};

use super::words::short;
use crate::theme;

/// A still plot from the origin. `across` words a value of its horizontal axis.
pub fn plot(ui: &mut Ui, name: &str, across: fn(f64) -> String, unit: &'static str) -> Plot<'static> {
    ui.style_mut().text_styles.insert(egui::TextStyle::Body, theme::small());
    let x_axis = AxisHints::new_x().label_spacing(1.0..=2.0).formatter(move |mark, _| across(mark.value));
    let y_axis = AxisHints::new_y().label_spacing(1.0..=2.0).min_thickness(32.0);
    Plot::new(name)
        .show_background(false)
        .grid_color(theme::palette().hover)
        .x_grid_spacer(|input| marks(&input, 6.0))
        .y_grid_spacer(|input| marks(&input, 4.0))
        .custom_x_axes(vec![x_axis])
        .custom_y_axes(vec![y_axis.formatter(move |mark, _| format!("{}{unit}", short(mark.value)))])
        .include_x(0.0)
        .include_y(0.0)
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .label_formatter(move |place| match place {
            HoverPosition::NearDataPoint { plot_name, position, .. } => {
                Some(format!("{plot_name}, {}: {}{unit}", across(position.x), short(position.y)))
            }
            _ => None,
        })
}

/// A dashed upright line.
pub fn marker(name: &str, across: f64) -> VLine {
    VLine::new(name, across).color(theme::palette().muted).style(LineStyle::dashed_dense())
}

/// Round values, at most this many steps apart from end to end.
fn marks(input: &GridInput, most_steps: f64) -> Vec<GridMark> {
    let least_step = ((input.bounds.1 - input.bounds.0) / 1.1 / most_steps).max(1e-6);
    let decade = 10_f64.powf(least_step.log10().floor());
    let step_size = [1.0, 2.0, 5.0]
        .map(|digit| digit * decade)
        .into_iter()
        .find(|step| *step >= least_step)
        .unwrap_or(10.0 * decade);
    let first = (input.bounds.0 / step_size).ceil();
    (0..=most_steps as u32 + 1)
        .map(|index| GridMark { value: (first + f64::from(index)) * step_size + 0.0, step_size })
        .filter(|mark| mark.value <= input.bounds.1 - 0.03 * (input.bounds.1 - input.bounds.0))
        .collect()
}
