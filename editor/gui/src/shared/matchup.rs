//! Choosing who uses each of many weapons, and on whom.

use egui::{DragValue, Response, Ui};
use proofhouse_balance::{Lane, Matchup};
use proofhouse_project::cast;

use super::cast_picker::{self, Casting};
use crate::session::View;
use crate::theme;

/// The room that the distance takes in a row.
pub const DISTANCE_WIDTH: f32 = 64.0;

pub fn choose(ui: &mut Ui, view: &View<'_>, matchup: &mut Matchup, picker_width: f32, has_distance: bool) {
    cast_picker::keep_valid(view, &mut matchup.wielder, cast::WIELDER);
    cast_picker::keep_valid(view, &mut matchup.target, cast::TARGET);
    cast_picker::show(ui, view, ("Wielder", Casting::Characters), &mut matchup.wielder, picker_width);
    cast_picker::show(ui, view, ("Target", Casting::WithMonsters), &mut matchup.target, picker_width);
    if !has_distance {
        return;
    }
    let usual_m = Lane::default().distance_m;
    let mut distance_m = matchup.distance_m.unwrap_or(usual_m);
    let help = format!("The distance to the target. At {usual_m} m, a gun of shorter range is brought closer.");
    if distance_control(ui, &mut distance_m).on_hover_text(help).changed() {
        matchup.distance_m = Some(distance_m).filter(|distance_m| *distance_m != usual_m);
    }
}

pub fn distance_control(ui: &mut Ui, distance_m: &mut f64) -> Response {
    let drag = DragValue::new(distance_m).range(1.0..=60.0).speed(0.1).max_decimals(0).suffix(" m");
    ui.add(drag.min_size(egui::vec2(56.0, theme::CONTROL_HEIGHT))).accessible_name("Distance")
}
