//! Where the time to kill goes, and where the damage goes.

use egui::{Align2, Color32, Rect, Sense, Ui, pos2, vec2};
use proofhouse_balance::{Breakdown, DamageFate, Metric, StudyResults, TimeUse};
use proofhouse_rules::Health;

use crate::{theme, widgets};

/// A smaller share is left out.
const LEAST_SHARE: f64 = 0.005;

struct Share {
    title: &'static str,
    /// From 0 to 1.
    share: f64,
    text: String,
    color: Color32,
}

pub fn show(ui: &mut Ui, study_results: &StudyResults) {
    let Some(breakdown) = &study_results.breakdown else {
        ui.label(theme::muted("Measuring where the time goes…"));
        return;
    };
    let palette = theme::palette();
    let seconds_to_kill = Metric::TimeToKill.value(&study_results.current);
    let percent = |share: f64| format!("{:.0}%", 100.0 * share);
    let time = TimeUse::ALL.map(|time_use| {
        let share = breakdown.time_share(time_use);
        let text = seconds_to_kill.map_or_else(|| percent(share), |seconds| format!("{:.1} s", share * seconds));
        Share { title: time_use.title(), share, text, color: palette.accent }
    });
    let damage = DamageFate::ALL.map(|fate| {
        let share = breakdown.damage_share(fate);
        let color = if fate == DamageFate::Vital { palette.good } else { palette.muted };
        Share { title: fate.title(), share, text: percent(share), color }
    });
    ui.columns_const(|[left, right]| {
        bars(left, "Where the time goes", &time);
        bars(right, "Where the damage goes", &damage);
    });
    ui.add_space(4.0);
    let hits = Metric::HitsToKill.value(&study_results.current).map(|hits| format!("It takes {hits:.1} hits. "));
    let health = breakdown.target_health.map(health_in_words).unwrap_or_default();
    let trials = Breakdown::TRIALS;
    ui.label(theme::caption(format!(
        "{}{health}The shares are of the first {trials} trials.",
        hits.unwrap_or_default()
    )));
}

fn health_in_words(health: Health) -> String {
    match health.is_pooled() {
        true => format!("The target has {} hit points in all. ", health.full()),
        false => format!("The target falls when its head or its torso has lost {} hit points. ", health.full()),
    }
}

fn bars(ui: &mut Ui, heading: &str, shares: &[Share]) {
    ui.label(theme::heading(heading, 13.0));
    for Share { title, share, text, color } in shares.iter().filter(|share| share.share >= LEAST_SHARE) {
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width() - 8.0, 20.0), Sense::hover());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, format!("{title} {text}")));
        let painter = ui.painter();
        let bar = Rect::from_min_size(pos2(rect.left(), rect.bottom() - 3.0), vec2(rect.width() * *share as f32, 3.0));
        painter.rect_filled(bar, 1.5, *color);
        let middle_y = rect.top() + 8.0;
        let style = (theme::body(), theme::palette().text);
        widgets::line(painter, pos2(rect.left(), middle_y), Align2::LEFT_CENTER, title, style, rect.width() - 50.0);
        let style = (theme::mono(), theme::palette().strong);
        widgets::line(painter, pos2(rect.right(), middle_y), Align2::RIGHT_CENTER, text, style, 60.0);
    }
}
