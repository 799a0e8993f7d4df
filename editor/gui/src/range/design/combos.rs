//! The search for broken combinations, with its results as they arrive.

use std::collections::BTreeMap;

use egui::{Color32, Ui};
use proofhouse_balance::{Arena, Axis, Bench, Combo, ComboReport, Roster, search_combos};
use proofhouse_project::{Kind, Severity};

use super::fight_behind;
use crate::field::StagedFight;
use crate::job::Job;
use crate::session::View;
use crate::{theme, widgets};

const COLUMNS: [(&str, f32); 4] = [("Combination", 5.0), ("Strength", 1.0), ("Gain", 0.9), ("Verdict", 1.2)];

#[derive(Default)]
pub struct CombosPage {
    /// The last one that was started.
    search: Option<Search>,
    pub(crate) job: Job<(), ComboReport>,
}

/// A search takes seconds, so it is started by hand and keeps the definitions that it was started on.
struct Search {
    bench: Bench,
    bench_stamp: u64,
    method: String,
}

impl CombosPage {
    pub(super) fn controls(&mut self, ui: &mut Ui, view: &View<'_>) {
        self.job.poll();
        if self.job.is_running() {
            if ui.button("Cancel").clicked() {
                self.job.cancel();
            }
            let (progress, stage) =
                self.job.latest.as_ref().map_or((0.0, ""), |report| (report.progress, report.stage));
            let bar = egui::ProgressBar::new(progress as f32).desired_width(90.0).desired_height(6.0);
            ui.add(bar.fill(theme::palette().accent)).accessible_name("Progress of the search");
            ui.add(egui::Label::new(theme::caption(stage)).truncate());
            return;
        }
        if widgets::primary(ui, if self.search.is_some() { "Search again" } else { "Search" }).clicked() {
            self.start(ui, view);
        }
        if let Some(report) = &self.job.latest {
            let count = widgets::counted(report.tried_count, "combination");
            let text = if report.is_finished { format!("Tried {count}.") } else { format!("Cancelled after {count}.") };
            ui.add(egui::Label::new(theme::caption(text)).truncate());
        }
    }

    fn start(&mut self, ui: &Ui, view: &View<'_>) {
        let roster = Roster::of(view.project);
        let bench = view.bench.clone();
        self.search =
            Some(Search { bench: bench.clone(), bench_stamp: view.bench_stamp, method: ComboReport::method(&roster) });
        self.job = Job::default();
        self.job.keep_up(ui, (), || {
            move |report: &dyn Fn(ComboReport) -> bool| {
                drop(search_combos(&bench, &roster, |so_far| report(so_far.clone())))
            }
        });
    }

    pub(super) fn show(&mut self, ui: &mut Ui, view: &View<'_>) -> Option<StagedFight> {
        let Some((search, report)) = self.search.as_ref().zip(self.job.latest.as_ref()) else {
            let text = "Search tries the weapons with affixes and second weapons. It looks for combinations that are far \
                        stronger than their parts, for loops, and for affixes that do nothing.";
            widgets::empty(ui, text, |_| {});
            return None;
        };
        if search.bench_stamp != view.bench_stamp {
            widgets::banner(
                ui,
                Severity::Warning,
                "These results are from before the last change. Search again.",
                |_| {},
            );
        }
        let from_loops = loops(ui, &search.bench, report);
        idle_affixes(ui, view, report);
        let from_combos = combos(ui, &search.bench, report);
        ui.label(theme::caption(format!("{} Click a row to watch it.", search.method)));
        from_loops.or(from_combos)
    }
}

/// A row that lights up under the pointer.
fn clickable_row(ui: &mut Ui, cells: &[(String, Color32, f32)], help: String) -> bool {
    let backdrop = ui.painter().add(egui::Shape::Noop);
    let response = widgets::table_row(ui, cells, &theme::body());
    if response.hovered() || response.has_focus() {
        ui.painter().set(backdrop, egui::Shape::rect_filled(response.rect, theme::CORNER, theme::palette().hover));
    }
    response.on_hover_text(help).clicked()
}

fn loops(ui: &mut Ui, bench: &Bench, report: &ComboReport) -> Option<StagedFight> {
    if report.loops.is_empty() && !report.is_finished {
        return None;
    }
    ui.label(theme::heading(if report.loops.is_empty() { "No loop was found" } else { "Loops" }, 13.0));
    let rows = ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut fight = None;
        for found in &report.loops {
            let title = found.combination.title(&bench.catalog);
            let cells = [
                (widgets::capitalised(&title), theme::palette().strong, 1.2),
                (found.kind.title().into(), theme::palette().error, 1.0),
            ];
            let help = format!("{} It holds in {:.0}% of the trials.", found.kind.method(), found.percent);
            if clickable_row(ui, &cells, help) {
                let title = format!("The {title}. {}", found.kind.method());
                fight = found.fight(&Arena::uncached(bench)).map(|(simulation, trial)| StagedFight {
                    title,
                    simulation,
                    trial,
                });
            }
        }
        fight
    });
    rows.inner
}

fn combos(ui: &mut Ui, bench: &Bench, report: &ComboReport) -> Option<StagedFight> {
    if report.combos.is_empty() {
        if report.is_finished {
            ui.label(theme::muted(report.why_empty()));
        }
        return None;
    }
    let rows = ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        widgets::table_head(ui, &COLUMNS);
        let (broken, others): (Vec<_>, Vec<_>) = report.combos.iter().partition(|combo| combo.is_broken == Some(true));
        broken.into_iter().chain(others).filter(|combo| combo_row(ui, bench, combo, report.is_finished)).last()
    });
    let combo = rows.inner?;
    fight_behind(bench, &combo.build, Axis::In(combo.best_encounter), &combo.combination.title(&bench.catalog))
}

/// Returns whether it was clicked.
fn combo_row(ui: &mut Ui, bench: &Bench, combo: &Combo, is_finished: bool) -> bool {
    let palette = theme::palette();
    let (verdict, color) = match combo.is_broken {
        Some(true) => ("Broken", palette.error),
        Some(false) => ("Fine", palette.muted),
        None if is_finished => ("Too close", palette.warning),
        None => ("Not judged", palette.muted),
    };
    let title = widgets::capitalised(&combo.combination.title(&bench.catalog));
    let help = format!(
        "{title}.\nIt is {:.2} to {:.2} times as strong as the {}, on {} trials of each encounter. It gains most in: {}.",
        combo.gain.low,
        combo.gain.high,
        combo.strongest_part.title(&bench.catalog),
        combo.trials,
        combo.best_encounter.title()
    );
    let texts = [title, format!("{:.1}", combo.strength.value), format!("×{:.2}", combo.gain.value), verdict.into()];
    let colors = [palette.strong, palette.text, palette.text, color];
    let cells: Vec<_> =
        texts.into_iter().zip(colors).zip(COLUMNS).map(|((text, color), (_, share))| (text, color, share)).collect();
    clickable_row(ui, &cells, help)
}

fn idle_affixes(ui: &mut Ui, view: &View<'_>, report: &ComboReport) {
    if report.idle_affixes.is_empty() {
        return;
    }
    let mut weapons_by_affix: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for idle in &report.idle_affixes {
        let [affix, weapon] = [view.name_of(Kind::Affix, &idle.affix), view.name_of(Kind::Item, &idle.weapon)];
        if idle.recommended {
            let text = format!("The design of the {weapon} recommends {affix}, which does nothing on it.");
            widgets::banner(ui, Severity::Warning, &text, |_| {});
        }
        weapons_by_affix.entry(affix).or_default().push(weapon);
    }
    if !widgets::fold(ui, "Affixes that do nothing", false, false) {
        return;
    }
    for (affix, weapons) in weapons_by_affix {
        ui.label(format!("{affix} on: {}", weapons.join(", ")));
    }
}
