//! A gun's results by distance, and by fire mode.

use std::convert::identity;

use egui::Ui;
use egui_plot::Line;
use proofhouse_balance::{Attack, Metric, ShotMode};

use super::practice::Practice;
use crate::shared::figures;
use crate::theme;
use crate::widgets::{self, Axis, Chart, Swatch};

pub fn show(ui: &mut Ui, practice: &mut Practice) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        widgets::choose(ui, &mut practice.shows_modes, &[(false, "Distance"), (true, "Modes")]);
        if !practice.shows_modes {
            let text = (practice.metric.title(), theme::palette().text);
            let button = widgets::dropdown(ui, "Curve to show", "", text, ui.available_width().min(160.0));
            figures::metric_menu(&button, &mut practice.metric);
        }
    });
    if practice.shows_modes { by_mode(ui, practice) } else { by_distance(ui, practice) }
}

/// A click on a row makes it the mode of the headline figures.
fn by_mode(ui: &mut Ui, practice: &mut Practice) {
    const COLUMNS: [(&str, f32); 4] = [("", 2.0), ("Hits", 1.0), ("Damage/s", 1.2), ("Kill", 1.1)];
    let modes = practice.study.latest.as_ref().map(|study_results| &study_results.modes[..]).unwrap_or_default();
    if modes.is_empty() {
        ui.label(theme::muted(if practice.study.is_running() {
            "Measuring…"
        } else {
            "It cannot be fired as it is."
        }));
        return;
    }
    let is_burst = |mode: &ShotMode| matches!(mode, ShotMode::BurstOf(_));
    let measured_mode = match practice.attack {
        Attack::Shoot(ShotMode::Burst) => modes.iter().map(|(mode, ..)| *mode).rfind(is_burst),
        Attack::Shoot(mode) => Some(mode),
        Attack::Strike(_) => None,
    };
    ui.add_space(-6.0);
    widgets::fade_if_outdated(ui, practice.study.is_outdated());
    egui::ScrollArea::vertical().id_salt("modes").min_scrolled_height(40.0).show(ui, |ui| {
        widgets::table_head(ui, &COLUMNS);
        for (mode, title, measurement) in modes {
            let color = if measured_mode == Some(*mode) { theme::palette().accent } else { theme::palette().text };
            let texts = std::iter::once(title.clone()).chain(Metric::ALL.map(|metric| metric.text(measurement)));
            let cells: Vec<_> = texts.zip(COLUMNS).map(|(text, (_, share))| (text, color, share)).collect();
            let why = measurement.why_no_kill().map(|why| format!("{why}. ")).unwrap_or_default();
            let row = widgets::table_row(ui, &cells, &theme::small());
            if row.on_hover_text(format!("{title}. {why}Click to measure this in full.")).clicked() {
                practice.attack = Attack::Shoot(*mode);
            }
        }
    });
}

fn by_distance(ui: &mut Ui, practice: &mut Practice) {
    // The old curves stay until the new ones are whole.
    let fresh = practice
        .study
        .latest
        .as_ref()
        .map(|study_results| &study_results.curves)
        .filter(|curves| !curves[0].is_empty() || !practice.study.is_running());
    widgets::fade_if_outdated(ui, fresh.is_none() || practice.study.is_outdated());
    if let Some(curves) = fresh {
        practice.curves.clone_from(curves);
    }
    let metric = practice.metric;
    let grips = [("1H", theme::palette().penalised), ("2H", theme::palette().accent)];
    let mut legend: Vec<_> = grips.map(|(name, color)| (name.to_owned(), Swatch::Line(color))).into();
    legend.push(("Target".into(), Swatch::Dashes(theme::palette().muted)));
    let up = Axis { title: metric.title(), unit: metric.unit() };
    Chart { across: Axis::DISTANCE, up, legend, height: ui.available_height() }.show(ui, identity, |plot| {
        for (curve, (name, color)) in practice.curves.iter().zip(grips) {
            let points: Vec<_> = curve
                .iter()
                .filter_map(|(distance_m, measurement)| Some([*distance_m, metric.value(measurement)?]))
                .collect();
            plot.line(Line::new(name, points).color(color).width(1.8));
        }
        plot.vline(widgets::marker("Target", practice.lane.distance_m));
    });
}
