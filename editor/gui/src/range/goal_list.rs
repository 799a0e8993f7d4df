//! The list of goals, each with its verdict, and its result under the rule set that is being tried.

use egui::{Align2, Ui, vec2};
use proofhouse_balance::{Goal, Standing, Verdict};
use proofhouse_project::{Kind, Severity};

use crate::job::Job;
use crate::session::View;
use crate::theme;
use crate::widgets::{self, Icon};

type Verdicts = Vec<(Goal, Verdict)>;

#[derive(Default)]
pub struct GoalList {
    /// The goals that are judged under other rules than the range's, with what the range's would give.
    pub(crate) trying: Job<(u64, Vec<Goal>), Verdicts>,
}

impl GoalList {
    pub fn show(&mut self, ui: &mut Ui, view: &View<'_>, chosen_id: &mut Option<String>) {
        let goals = view.verdicts.iter().map(|(goal, _)| goal);
        let others: Vec<_> = goals.filter(|goal| goal.rules_id(view.project) != view.rules_id).cloned().collect();
        let is_trying = !others.is_empty();
        self.trying.keep_up(ui, (view.bench_stamp, others.clone()), || {
            let bench = view.bench.clone();
            move |report: &dyn Fn(Verdicts) -> bool| {
                report(others.into_iter().map(|goal| (goal.clone(), goal.judge(&bench))).collect());
            }
        });
        heading(ui, view, is_trying);
        let height = view.verdicts.len().min(5) as f32 * theme::ROW_HEIGHT;
        egui::ScrollArea::vertical().id_salt("goals").max_height(height).min_scrolled_height(height).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for (goal, verdict) in view.verdicts {
                let tried = is_trying.then(|| self.tried_verdict(view, goal, verdict));
                if goal_row(ui, view, (goal, verdict), tried, Some(&goal.id) == chosen_id.as_ref()) {
                    *chosen_id = Some(goal.id.clone());
                    view.go_to(Kind::Goal, &goal.id);
                }
            }
        });
        let chosen = view.verdicts.iter().find(|(goal, _)| Some(&goal.id) == chosen_id.as_ref());
        if let Some(remark) = chosen.and_then(|(goal, _)| goal.remark_on_rules(view.project)) {
            ui.label(widgets::with_code(&format!("{remark}."), theme::small(), theme::palette().warning));
        }
    }

    /// None while it is being measured.
    fn tried_verdict<'a>(&'a self, view: &View<'_>, goal: &Goal, own: &'a Verdict) -> Option<&'a Verdict> {
        if goal.rules_id(view.project) == view.rules_id {
            return Some(own);
        }
        let measured = self.trying.latest.as_ref().filter(|_| !self.trying.is_running())?;
        measured.iter().find(|(tried, _)| tried == goal).map(|(_, verdict)| verdict)
    }
}

fn heading(ui: &mut Ui, view: &View<'_>, is_trying: bool) {
    let met = view.verdicts.iter().filter(|(_, verdict)| verdict.is_met()).count();
    ui.horizontal(|ui| {
        ui.label(theme::heading("Goals", 13.0));
        ui.label(theme::caption(match view.verdicts.len() {
            0 => "None yet. Make one from the result below, and the check will hold you to it.".into(),
            all => format!("{met} of {all} met, on up to {} fixed trials each", widgets::grouped(Goal::TRIALS as f64)),
        }));
        if is_trying {
            let text = format!("As judged, and under {}", view.name_of(Kind::RuleSet, view.rules_id));
            widgets::right(ui, |ui| ui.add(egui::Label::new(theme::caption(text)).truncate()));
        }
    });
}

fn verdict_color(verdict: &Verdict) -> egui::Color32 {
    match verdict.standing {
        Standing::Met => theme::palette().good,
        Standing::Missed => theme::palette().error,
        Standing::TooClose => theme::palette().warning,
    }
}

/// `tried` is absent if the list has no column for it. Returns whether it was clicked.
fn goal_row(
    ui: &mut Ui,
    view: &View<'_>,
    (goal, verdict): (&Goal, &Verdict),
    tried: Option<Option<&Verdict>>,
    is_chosen: bool,
) -> bool {
    let name = view.name_of(Kind::Goal, &goal.id);
    let palette = theme::palette();
    let state = verdict.standing.title();
    let icon = match verdict.standing {
        Standing::Met => Icon::CHECK,
        Standing::Missed => Icon::of_severity(Severity::Error),
        Standing::TooClose => Icon::of_severity(Severity::Note),
    };
    let under_tried = tried.flatten().map(|tried| {
        let state = tried.standing.title().to_lowercase();
        format!(" Under {} it is {state}: {}.", view.name_of(Kind::RuleSet, view.rules_id), tried.result)
    });
    let under_tried = under_tried.unwrap_or_default();
    let size = vec2(ui.available_width(), theme::ROW_HEIGHT);
    let response = widgets::clickable(ui, size, &format!("{state}: {name}{under_tried}"));
    widgets::backdrop(ui, &response, egui::Color32::TRANSPARENT, is_chosen);
    let rect = response.rect.shrink2(vec2(8.0, 0.0));
    let painter = ui.painter();
    icon.paint(painter, rect.left_center() + vec2(6.0, 0.0), verdict_color(verdict));
    let cell = |text: &str, style, anchor, (from, to): (f32, f32)| {
        let share = if anchor == Align2::LEFT_CENTER { from } else { to };
        let at = rect.left_center() + vec2(rect.width() * share, 0.0);
        widgets::line(painter, at, anchor, text, style, (to - from) * rect.width() - 4.0);
    };
    let (name_end, result_end) = if tried.is_some() { (0.44, 0.88) } else { (0.52, 1.0) };
    let wanted_end = if tried.is_some() { 0.76 } else { 0.85 };
    let wanted = format!("{} {}", goal.measure.title(), goal.wanted());
    cell(name, (theme::body(), palette.strong), Align2::LEFT_CENTER, (22.0 / rect.width(), name_end));
    cell(&wanted, (theme::small(), palette.muted), Align2::LEFT_CENTER, (name_end, wanted_end));
    cell(&verdict.result, (theme::mono(), verdict_color(verdict)), Align2::RIGHT_CENTER, (wanted_end, result_end));
    if let Some(tried) = tried {
        let (text, color) = tried.map_or(("…", palette.muted), |tried| (&tried.result, verdict_color(tried)));
        cell(text, (theme::mono(), color), Align2::RIGHT_CENTER, (result_end, 1.0));
    }
    let judged_under = view.name_of(Kind::RuleSet, goal.rules_id(view.project));
    let help = format!("{state} under {judged_under}. {wanted}; the result is {}.{under_tried}", verdict.result);
    response.on_hover_text(help).clicked()
}
