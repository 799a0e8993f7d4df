//! What many trials say: the headline figures, one hand against two, and curves over distance.

use egui::{Align2, Ui, vec2};
use egui_plot::Line;
use proofhouse_balance::{Aspect, Attack, Estimate, Lane, Measurement, Metric, Study, StudyResults};
use proofhouse_rules::{Figure, Volley};

use super::practice::Practice;
use crate::shared::figures;
use crate::shared::trust::Trust;
use crate::theme;
use crate::widgets::{self, grouped};

pub fn explain(ui: &mut Ui, metric: Metric, measurement: &Measurement) {
    let Some(Estimate { totals: (over, under), margin, .. }) = metric.read(measurement) else { return };
    let over = grouped(over);
    let under = grouped(under);
    let (formula, filled) = match metric {
        Metric::HitChance => ("100 × attacks that hit the target ÷ attacks made", format!("100 × {over} ÷ {under}")),
        Metric::DamagePerSecond => (
            "100 × damage after armour ÷ moves spent, aiming and reloading included",
            format!("100 × {over} ÷ {under}"),
        ),
        Metric::HitsToKill => ("hits until the target is down ÷ trials", format!("{over} ÷ {under}")),
        Metric::TimeToKill => ("moves until the target is down ÷ trials ÷ 100", format!("{over} ÷ {under} ÷ 100")),
    };
    figures::show_step(ui, &format!("{} = {}", metric.title(), metric.text(measurement)), formula, &filled);
    let mut method = format!(
        "Totals of {} seeded trials, each against a fresh target until it is down. The 95% margin is ± {margin:.2}.",
        grouped(measurement.trials() as f64)
    );
    if measurement.survival_share() > 0.0 {
        let share = 100.0 * measurement.survival_share();
        method += &format!(
            " In {share:.1}% the target outlasted the limit of {} attacks or {} s.",
            Lane::MOST_ATTACKS,
            Lane::MOST_SECONDS
        );
    }
    ui.label(theme::caption(method));
}

/// `causes` are, for each metric, the figures that decide it.
pub fn headlines(ui: &mut Ui, practice: &Practice, trust: &Trust<'_>, causes: [&[&Figure]; 3]) {
    let waiting = StudyResults::default();
    let study_results = practice.study.latest.as_ref().unwrap_or(&waiting);
    ui.horizontal(|ui| {
        let width = widgets::equal_width(ui, 3, 0.0);
        for (metric, causes) in Metric::ALL.into_iter().zip(causes) {
            let aspect = Aspect::from(metric);
            let current = &study_results.current;
            let estimate = metric.read(&study_results.current);
            let [one_handed, two_handed] = &study_results.grips;
            let footer = [
                (format!("1H {}", metric.text(one_handed)), theme::palette().penalised),
                (format!("2H {}", metric.text(two_handed)), theme::palette().accent),
            ];
            let aside = if metric.is_lower_bound(current) {
                format!("{:.0}% survive", 100.0 * current.survival_share())
            } else {
                figures::margin(estimate)
            };
            let in_bursts = if practice.attack == Attack::Shoot(Volley::Burst) { ", bursts" } else { "" };
            let response = figures::headline(
                ui,
                width,
                &format!("{}{}{in_bursts}", metric.title(), trust.omission_mark(aspect)),
                (&metric.text(current), &aside),
                &footer,
            );
            let saved = study_results.saved.as_ref().and_then(|saved| metric.read(saved));
            let change =
                estimate.zip(saved).map(|(now, then)| now.value - then.value).filter(|change| change.abs() >= 0.05);
            if let Some(change) = change {
                let is_better = (change > 0.0) != metric.is_better_low();
                let text = format!("{} {:.1}", if change > 0.0 { "▲" } else { "▼" }, change.abs());
                let style = (theme::small(), if is_better { theme::palette().good } else { theme::palette().error });
                widgets::line(
                    ui.painter(),
                    response.rect.right_top() + vec2(-10.0, 13.0),
                    Align2::RIGHT_CENTER,
                    &text,
                    style,
                    60.0,
                );
            }
            figures::explain(&response, |ui| {
                for why in current.refusal.iter() {
                    ui.label(format!("{why}."));
                }
                trust.explain(ui, aspect, aspect.evidence(trust.rules));
                explain(ui, metric, current);
                for saved in saved.filter(|_| change.is_some()).iter() {
                    ui.label(theme::caption(format!("As last saved, the same trials give {:.1}.", saved.value)));
                }
                for (grip, measurement) in [("one hand", one_handed), ("two hands", two_handed)] {
                    if let Some(why) = &measurement.refusal {
                        ui.label(theme::caption(format!("In {grip}: {why}.")));
                    }
                }
                for figure in causes.iter() {
                    figures::working(ui, "", figure);
                }
            });
        }
    });
    let percent = (100.0 * study_results.current.wielder_down_share()).round();
    if percent > 0.0 {
        let text = format!("At this distance it downs its own wielder in {percent}% of the trials.");
        ui.label(theme::caption(text).color(theme::palette().error));
    }
}

pub fn progress(practice: &Practice) -> String {
    let trials = practice.study.latest.as_ref().map_or(0, |study_results| study_results.current.trials());
    match trials {
        0 => String::new(),
        Study::TRIALS => format!("{} trials", grouped(trials as f64)),
        _ => format!("{} trials so far", grouped(trials as f64)),
    }
}

pub fn curves(ui: &mut Ui, practice: &mut Practice) {
    let metric = &mut practice.metric;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 6.0;
        let button = widgets::dropdown(ui, "Curve to show", "", (metric.title(), theme::palette().text), 152.0);
        figures::metric_menu(&button, metric);
        ui.label(theme::caption("by distance"));
        ui.label(theme::caption("1H").color(theme::palette().penalised));
        ui.label(theme::caption("2H").color(theme::palette().accent));
    });
    // The old curves stay until the new ones are whole.
    let fresh = practice
        .study
        .latest
        .as_ref()
        .map(|study_results| &study_results.curves)
        .filter(|curves| !curves[0].is_empty() || !practice.study.is_running());
    if let Some(curves) = fresh {
        practice.curves.clone_from(curves);
    }
    let metric = *metric;
    let plot = widgets::plot(ui, "curves", |metres| format!("{metres} m"), metric.unit());
    plot.height(ui.available_height()).show(ui, |plot| {
        for (curve, (name, color)) in practice
            .curves
            .iter()
            .zip([("One hand", theme::palette().penalised), ("Two hands", theme::palette().accent)])
        {
            let known = curve.iter().filter(|(_, measurement)| !metric.is_lower_bound(measurement));
            let points: Vec<_> = known
                .filter_map(|(distance_m, measurement)| Some([*distance_m, metric.read(measurement)?.value]))
                .collect();
            plot.line(Line::new(name, points).color(color).width(1.8));
        }
        plot.vline(widgets::marker("Distance", practice.lane.distance_m));
    });
}
