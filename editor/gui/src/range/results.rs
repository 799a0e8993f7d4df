//! What many trials say: the headline figures, and one hand against two.

use egui::{Align2, Ui, vec2};
use proofhouse_balance::{Aspect, Attack, Clarity, Estimate, Lane, Measurement, Metric, ShotMode, Study, StudyResults};
use proofhouse_rules::Figure;

use super::breakdown;
use super::practice::Practice;
use crate::session::View;
use crate::shared::figures;
use crate::shared::trust::Trust;
use crate::theme;
use crate::widgets::{self, grouped};

pub fn explain(ui: &mut Ui, metric: Metric, measurement: &Measurement) {
    let Some(Estimate { totals: (over, under), low, high, .. }) = metric.read(measurement) else { return };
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
    let interval = if high.is_finite() { format!("{low:.2} to {high:.2}") } else { format!("{low:.2} or more") };
    let mut method = format!(
        "Totals of {} seeded trials, each against a fresh target until it is down. The 95% interval is {interval}.",
        grouped(measurement.trials() as f64)
    );
    if measurement.survival_share() > 0.0 {
        let share = 100.0 * measurement.survival_share();
        method += &format!(
            " In {share:.1}% the target still stood at the end: the wielder could not go on, or had used {} attacks or {} s.",
            Lane::MOST_ATTACKS,
            Lane::MOST_SECONDS
        );
    }
    ui.label(theme::caption(method));
}

/// `causes` are, for each metric, the figures that decide it.
pub fn headlines(ui: &mut Ui, view: &View<'_>, practice: &mut Practice, trust: &Trust<'_>, causes: [&[&Figure]; 3]) {
    let waiting = StudyResults::default();
    let study_results = practice.study.latest.as_ref().unwrap_or(&waiting);
    let mode = match practice.attack {
        Attack::Shoot(ShotMode::Burst | ShotMode::BurstOf(_)) => ", bursts",
        Attack::Shoot(ShotMode::Secondary) => ", secondary",
        _ => "",
    };
    let mut wants_trial = false;
    ui.horizontal(|ui| {
        widgets::fade_if_outdated(ui, practice.study.is_outdated());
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
            let response = figures::headline(
                ui,
                width,
                &format!("{}{}{mode}", metric.title(), trust.omission_mark(aspect)),
                (&metric.text(current), &aside),
                &footer,
            );
            let saved = study_results.saved.as_ref().and_then(|saved| metric.read(saved));
            let difference = study_results.saved.as_ref().and_then(|saved| metric.difference(saved, current));
            let change = difference.filter(|difference| difference.is_real()).map(|difference| difference.change.value);
            let change = change.filter(|change| change.abs() >= 0.05);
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
                let is_time_to_kill = metric == Metric::TimeToKill;
                if let Some(why) = current.why_no_kill().filter(|_| is_time_to_kill || estimate.is_none()) {
                    ui.label(format!("{why}."));
                }
                if is_time_to_kill && estimate.is_some() {
                    breakdown::show(ui, study_results);
                    wants_trial = widgets::link(ui, "Watch one of the trials").clicked();
                    ui.add_space(6.0);
                }
                trust.explain(ui, aspect, aspect.evidence(trust.rules));
                explain(ui, metric, current);
                for (saved, difference) in saved.zip(difference).iter() {
                    let remark = match difference.clarity {
                        Clarity::Same => continue,
                        Clarity::Real => "The change is real.",
                        Clarity::Negligible | Clarity::TooClose => "The change is within the noise of the trials.",
                    };
                    ui.label(theme::caption(format!(
                        "As last saved, the same trials give {:.1}. {remark}",
                        saved.value
                    )));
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
    warnings(ui, &study_results.current);
    if wants_trial {
        practice.watch_a_trial(view);
    }
}

fn warnings(ui: &mut Ui, measurement: &Measurement) {
    let down_percent = (100.0 * measurement.wielder_down_share()).round();
    // A refusal is shown on the canvas.
    let why_no_kill = measurement.why_no_kill().filter(|_| measurement.refusal.is_none());
    let sentences = [
        why_no_kill.map(|why| format!("{why}.")),
        (down_percent > 0.0).then(|| format!("The wielder is downed in {down_percent}% of the trials.")),
    ];
    let text = sentences.into_iter().flatten().collect::<Vec<_>>().join(" ");
    if !text.is_empty() {
        ui.label(theme::caption(text).color(theme::palette().warning));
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
