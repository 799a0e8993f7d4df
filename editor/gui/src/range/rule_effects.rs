//! What another rule set, or one switch of this one, does to every weapon.

use egui::{ScrollArea, Ui};
use proofhouse_balance::{Matchup, Metric, Probe, RecordCategory, RuleEffect, Switch};
use proofhouse_project::{Edit, Group, Kind};
use proofhouse_rules::{GripChoice, RuleSet};

use crate::job::Job;
use crate::session::View;
use crate::shared::{figures, matchup};
use crate::theme;
use crate::widgets::{self, Choice, counted};

const COLUMNS: [(&str, f32); 4] = [("Weapon", 2.6), ("As it is", 1.0), ("With the change", 1.1), ("Difference", 1.2)];
/// How many weapons are measured between reports.
const BATCH: usize = 16;

#[derive(Clone, PartialEq)]
enum RuleChange {
    Flip(Switch),
    /// The id of a rule set.
    Other(String),
}

/// All that the results follow from, besides the bench.
#[derive(Clone, PartialEq)]
struct Question {
    change: RuleChange,
    group: Group,
    grip: GripChoice,
    matchup: Matchup,
}

#[derive(Default)]
pub struct Progress {
    effects: Vec<RuleEffect>,
    weapons: usize,
}

pub struct RuleEffectsView {
    question: Question,
    metric: Metric,
    job: Job<(u64, Question), (Question, Progress)>,
}

impl Default for RuleEffectsView {
    fn default() -> Self {
        let change = RuleChange::Flip(Switch::Cycling);
        let question = Question { change, group: Group::Guns, grip: GripChoice::Auto, matchup: Matchup::default() };
        Self { question, metric: Metric::DamagePerSecond, job: Job::default() }
    }
}

impl RuleChange {
    fn title(&self, view: &View<'_>) -> String {
        match self {
            Self::Flip(switch) => switch.title(&view.bench.rules),
            Self::Other(id) => view.name_of(Kind::RuleSet, id).into(),
        }
    }

    fn rules(&self, view: &View<'_>) -> Option<RuleSet> {
        match self {
            Self::Flip(switch) => Some(switch.flipped(&view.bench.rules)),
            Self::Other(id) => view.project.rule_set(id).ok(),
        }
    }
}

impl RuleEffectsView {
    #[cfg(test)]
    pub(crate) fn is_measuring(&self) -> bool {
        self.job.is_running()
    }

    pub fn choose_change(&mut self, ui: &mut Ui, view: &View<'_>) {
        let change = &mut self.question.change;
        let width = widgets::equal_width(ui, 1, 140.0);
        let button = widgets::dropdown(ui, "Rule to try", "Try", (&change.title(view), theme::palette().strong), width);
        let chosen = widgets::pick(&button, || {
            let flip = |switch: Switch| Choice::new(switch.key(), switch.title(&view.bench.rules));
            let others = widgets::record_choices(view.project, Kind::RuleSet, |rules| rules.id() != view.rules_id);
            Switch::ALL.map(flip).into_iter().chain(others).collect()
        });
        if let Some(key) = chosen {
            let switch = Switch::ALL.into_iter().find(|switch| switch.key() == key);
            *change = switch.map_or(RuleChange::Other(key), RuleChange::Flip);
        }
        let RuleChange::Flip(switch) = change else { return };
        let record = switch.to_record(view.rules_id, view.name_of(Kind::RuleSet, view.rules_id), &view.bench.rules);
        let is_kept = record["id"].as_str().is_some_and(|id| view.project.find(Kind::RuleSet, id).is_some());
        let obstacle = is_kept.then_some("The project has this rule set already");
        if widgets::button_with_obstacle(ui, obstacle, "Keep as a rule set").clicked() {
            view.edit(Edit::Add { file: "rules", record });
        }
    }

    pub fn show(&mut self, ui: &mut Ui, view: &View<'_>, floor: f32) {
        self.choose_conditions(ui, view);
        let Some(other_rules) = self.question.change.rules(view) else {
            return widgets::empty(ui, "That rule set is gone. Choose another.", |_| {});
        };
        self.measure(ui, view, other_rules);
        let Some((_, progress)) = self.job.latest.as_ref().filter(|(question, _)| *question == self.question) else {
            return widgets::empty(ui, "Measuring…", |_| {});
        };
        widgets::fade_if_outdated(ui, self.job.is_outdated());
        let metric = self.metric;
        let size = |effect: &RuleEffect| match effect.real_share(metric) {
            _ if effect.is_gained_or_lost(metric) => f64::MAX,
            share => share.unwrap_or_default().abs(),
        };
        let mut changed: Vec<_> = progress.effects.iter().map(|effect| (size(effect), effect)).collect();
        changed.retain(|(size, _)| *size > 0.0);
        changed.sort_by(|first, second| second.0.total_cmp(&first.0));
        let weapons = counted(progress.effects.len(), "weapon");
        let so_far = if progress.effects.len() < progress.weapons { " so far" } else { "" };
        ui.add_space(4.0);
        ui.label(theme::heading(
            format!("{} changes for {} of {weapons}{so_far}", metric.title(), changed.len()),
            13.0,
        ));
        let reach = if let RuleChange::Flip(switch) = self.question.change { switch.reach() } else { "" };
        let trials = RuleEffect::TRIALS;
        let method =
            format!("{reach} Each has {trials} shared trials, and a difference within its 95% margin is left out.");
        ui.label(theme::caption(method.trim_start()));
        if changed.is_empty() {
            return;
        }
        widgets::table_head(ui, &COLUMNS);
        let height = (floor - ui.cursor().top()).max(130.0);
        let row_height = theme::body().size + 11.0 - ui.spacing().item_spacing.y;
        let area = ScrollArea::vertical().id_salt("rule effects").max_height(height).min_scrolled_height(height);
        area.show_rows(ui, row_height, changed.len(), |ui, places| {
            for (_, effect) in &changed[places] {
                effect_row(ui, view, effect, metric);
            }
        });
    }

    fn choose_conditions(&mut self, ui: &mut Ui, view: &View<'_>) {
        let question = &mut self.question;
        ui.horizontal(|ui| {
            let width = widgets::equal_width(ui, 2, matchup::DISTANCE_WIDTH);
            matchup::choose(ui, view, &mut question.matchup, width, question.group == Group::Guns);
        });
        ui.horizontal(|ui| {
            widgets::choose(ui, &mut question.group, &[(Group::Guns, "Guns"), (Group::Melee, "Melee")]);
            widgets::choose(
                ui,
                &mut question.grip,
                &[(GripChoice::Auto, "Usual grip"), (GripChoice::OneHand, "One hand")],
            );
            let title = (self.metric.title(), theme::palette().strong);
            figures::metric_menu(&widgets::dropdown(ui, "Result to compare", "", title, 170.0), &mut self.metric);
        });
    }

    fn measure(&mut self, ui: &Ui, view: &View<'_>, other_rules: RuleSet) {
        let question = self.question.clone();
        self.job.keep_up(ui, (view.bench_stamp, question.clone()), || {
            let records = RecordCategory(Some(question.group)).records(view.project);
            let mut weapons: Vec<_> =
                records.map(|(key, record)| (!view.project.covers(key.document), record.id().to_owned())).collect();
            // The project's own come first.
            weapons.sort();
            let bench = view.bench.clone();
            move |report: &dyn Fn((Question, Progress)) -> bool| {
                let mut effects = Vec::new();
                let mut batches = weapons.chunks(BATCH);
                while report((question.clone(), Progress { effects: effects.clone(), weapons: weapons.len() })) {
                    let Some(batch) = batches.next() else { return };
                    for (_, id) in batch {
                        let probe = Probe { grip: question.grip, ..question.matchup.probe(&bench, id) };
                        effects.push(RuleEffect::measure(&bench, &other_rules, &probe));
                    }
                }
            }
        });
    }
}

fn effect_row(ui: &mut Ui, view: &View<'_>, effect: &RuleEffect, metric: Metric) {
    let palette = theme::palette();
    let refusal = effect.after.refusal.as_ref().or(effect.before.refusal.as_ref());
    let (difference, is_better) = match effect.real_share(metric) {
        Some(share) => {
            let arrow = if share > 0.0 { "▲" } else { "▼" };
            (format!("{arrow} {:.1}%", 100.0 * share.abs()), (share < 0.0) == metric.is_better_low())
        }
        None if effect.after.refusal.is_some() => ("cannot be used".into(), false),
        None if effect.before.refusal.is_some() => ("can be used".into(), true),
        None if metric.value(&effect.after).is_some() => ("kills in time".into(), true),
        None => ("too slow to kill".into(), false),
    };
    let cells = [
        (view.name_of(Kind::Item, &effect.weapon_id).to_owned(), palette.strong),
        (metric.text(&effect.before), palette.text),
        (metric.text(&effect.after), palette.text),
        (difference, if is_better { palette.good } else { palette.error }),
    ];
    let cells: Vec<_> =
        cells.into_iter().zip(COLUMNS).map(|((text, color), (_, share))| (text, color, share)).collect();
    let help = refusal.unwrap_or(&effect.weapon_id);
    if widgets::table_row(ui, &cells, &theme::body()).on_hover_text(help).clicked() {
        view.go_to(Kind::Item, &effect.weapon_id);
    }
}
