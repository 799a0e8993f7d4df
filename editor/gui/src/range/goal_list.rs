//! The list of goals, each with its verdict.

use egui::{Align2, Ui, vec2};
use proofhouse_balance::{Goal, Verdict};
use proofhouse_project::{Kind, Severity};

use crate::session::View;
use crate::theme;
use crate::widgets::{self, Icon};

pub fn show(ui: &mut Ui, view: &View<'_>, chosen_id: &mut Option<String>) {
    let met = view.verdicts.iter().filter(|(_, verdict)| verdict.is_met).count();
    ui.horizontal(|ui| {
        ui.label(theme::heading("Goals", 13.0));
        ui.label(theme::caption(match view.verdicts.len() {
            0 => "None yet. Make one from the result below, and the check will hold you to it.".into(),
            all => format!("{met} of {all} met, on {} fixed trials each", widgets::grouped(Goal::TRIALS as f64)),
        }));
    });
    let height = view.verdicts.len().min(5) as f32 * theme::ROW_HEIGHT;
    egui::ScrollArea::vertical().id_salt("goals").max_height(height).min_scrolled_height(height).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (goal, verdict) in view.verdicts {
            if goal_row(ui, view, goal, verdict, Some(&goal.id) == chosen_id.as_ref()) {
                *chosen_id = Some(goal.id.clone());
                view.go_to(Kind::Goal, &goal.id);
            }
        }
    });
}

/// Returns whether it was clicked.
fn goal_row(ui: &mut Ui, view: &View<'_>, goal: &Goal, verdict: &Verdict, is_chosen: bool) -> bool {
    let name = view.name_of(Kind::Goal, &goal.id);
    let palette = theme::palette();
    let (state, icon, color) = if verdict.is_met {
        ("Met", Icon::CHECK, palette.good)
    } else {
        ("Missed", Icon::of_severity(Severity::Error), palette.error)
    };
    let response = widgets::clickable(ui, vec2(ui.available_width(), theme::ROW_HEIGHT), &format!("{state}: {name}"));
    widgets::backdrop(ui, &response, egui::Color32::TRANSPARENT, is_chosen);
    let rect = response.rect.shrink2(vec2(8.0, 0.0));
    let painter = ui.painter();
    icon.paint(painter, rect.left_center() + vec2(6.0, 0.0), color);
    let at = |share: f32| rect.left_center() + vec2(rect.width() * share, 0.0);
    widgets::line(
        painter,
        at(0.0) + vec2(22.0, 0.0),
        Align2::LEFT_CENTER,
        name,
        (theme::body(), palette.strong),
        0.52 * rect.width() - 26.0,
    );
    let wanted = format!("{} {}", goal.measure.title(), goal.wanted());
    widgets::line(
        painter,
        at(0.52),
        Align2::LEFT_CENTER,
        &wanted,
        (theme::small(), palette.muted),
        0.33 * rect.width(),
    );
    widgets::line(painter, at(1.0), Align2::RIGHT_CENTER, &verdict.result, (theme::mono(), color), 0.15 * rect.width());
    response.on_hover_text(format!("{state}. {wanted}; the result is {}.", verdict.result)).clicked()
}
