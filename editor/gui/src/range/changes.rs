//! The Changes view: what the edits since the last save, or the last commit, do in play.

use std::path::PathBuf;
use std::sync::Arc;

use egui::Ui;
use proofhouse_balance::{Definitions, Diff, FigureChange, review_page};
use proofhouse_project::{Kind, Options, Project, Severity, Version, write_output};

use crate::commands::Command;
use crate::job::Job;
use crate::session::{Action, View};
use crate::{theme, widgets};

/// A longer list is for `proofhouse diff` to print.
const MOST_UNSUMMED: usize = 3;
const MOST_LISTED: usize = 100;

/// What the present definitions are compared with.
#[derive(Clone, Copy, Default, PartialEq)]
enum Since {
    #[default]
    Save,
    Opening,
    Commit,
}

#[derive(Default)]
pub struct ChangesView {
    since: Since,
    /// Counts the times that the last commit was asked for, since a new one may have been made.
    readings: u64,
    committed: Job<u64, Result<Arc<Definitions>, String>>,
    pub(crate) diff: Job<(u64, usize), Diff>,
    /// Where a review is to be written, as soon as there is something to compare with.
    pub review_path: Option<PathBuf>,
    /// It reports what to tell the designer.
    review: Job<(), (Severity, String)>,
}

impl ChangesView {
    pub fn show(&mut self, ui: &mut Ui, view: &View<'_>) {
        ui.horizontal(|ui| self.controls(ui, view));
        let baseline = match self.since {
            Since::Save => Some(Ok(Arc::clone(view.saved))),
            Since::Opening => Some(Ok(Arc::clone(view.opened))),
            Since::Commit => self.last_commit(ui, view),
        };
        let old = match baseline {
            Some(Ok(old)) => old,
            Some(Err(cause)) => {
                if self.review_path.take().is_some() {
                    view.ask(Action::Tell(Severity::Error, format!("No review was written. {cause}.")));
                }
                return widgets::banner(ui, Severity::Note, &format!("{cause}."), |_| {});
            }
            None => return widgets::empty(ui, "Reading the last commit…", |_| {}),
        };
        self.keep_up_review(ui, view, &old);
        self.diff.keep_up(ui, (view.bench_stamp, Arc::as_ptr(&old).addr()), || {
            let new = Definitions::of(view.project, view.project.rules_id());
            move |report: &dyn Fn(Diff) -> bool| {
                report(Diff::between(&old, &new));
            }
        });
        match &self.diff.latest {
            Some(diff) if diff.records.is_empty() && !self.diff.is_outdated() => {
                let has_saved_changes = self.since == Since::Save && !Arc::ptr_eq(view.saved, view.opened);
                widgets::empty(ui, "No definition has changed since then. Edit one, and its effect shows here.", |ui| {
                    if has_saved_changes && ui.button("Show what has changed since opening").clicked() {
                        self.since = Since::Opening;
                    }
                })
            }
            Some(diff) if !diff.records.is_empty() => {
                widgets::fade_if_outdated(ui, self.diff.is_outdated());
                listing(ui, view, diff);
            }
            _ => {
                ui.label(theme::muted("Measuring…"));
            }
        }
    }

    fn controls(&mut self, ui: &mut Ui, view: &View<'_>) {
        ui.label(theme::caption("Since"));
        let baselines = [(Since::Save, "Last save"), (Since::Opening, "Opening"), (Since::Commit, "Last commit")];
        if let Some(since) = widgets::segments(ui, Some(&self.since), &baselines) {
            let review = std::mem::take(&mut self.review);
            *self = Self { since, readings: self.readings + 1, review, ..Self::default() };
        }
        let obstacle = match &self.diff.latest {
            _ if self.review.is_running() => Some("The last review is still being written"),
            Some(diff) if !diff.records.is_empty() => None,
            _ => Some("There is no change to review"),
        };
        widgets::right(ui, |ui| {
            if widgets::button_with_obstacle(ui, obstacle, "Export a review…").clicked() {
                view.ask(Action::Run(Command::ExportReview));
            }
            if self.review.is_running() || self.diff.is_running() {
                ui.label(theme::caption(if self.review.is_running() { "Writing…" } else { "Measuring…" }));
            }
        });
    }

    fn keep_up_review(&mut self, ui: &Ui, view: &View<'_>, old: &Arc<Definitions>) {
        let Some(path) = self.review_path.take() else { return };
        let old = Arc::clone(old);
        let new = Definitions::of(view.project, view.project.rules_id());
        let title = match self.since {
            Since::Save => "Changes since the last save",
            Since::Opening => "Changes since the project was opened",
            Since::Commit => "Changes since the last commit",
        };
        self.review = Job::default();
        self.review.keep_up(ui, (), || {
            move |report: &dyn Fn((Severity, String)) -> bool| {
                report(match write_output(&path, review_page(&old, &new, title).as_bytes()) {
                    Ok(_) => (Severity::Note, format!("Wrote the review to {}.", path.display())),
                    Err(cause) => (Severity::Error, cause.to_string()),
                });
            }
        });
    }

    /// Says how writing a review ended, whichever view is showing by then.
    pub fn tell_of_review(&mut self, view: &View<'_>) {
        self.review.poll();
        if let Some((severity, text)) = self.review.latest.take() {
            view.ask(Action::Tell(severity, text));
        }
    }

    fn last_commit(&mut self, ui: &Ui, view: &View<'_>) -> Option<Result<Arc<Definitions>, String>> {
        let Some(root) = view.project.root() else {
            return Some(Err("The project has no folder yet, so it has no commits".into()));
        };
        self.committed.keep_up(ui, self.readings, || {
            let root = root.to_owned();
            let options = Options { version: Version::Revision("HEAD".into()), ..view.project.options().clone() };
            move |report: &dyn Fn(Result<Arc<Definitions>, String>) -> bool| {
                report(
                    Project::open(&root, &options)
                        .map(|old| Definitions::of(&old, old.rules_id()).into())
                        .map_err(|cause| cause.to_string()),
                );
            }
        });
        self.committed.latest.clone()
    }
}

fn figure_line(figure: &FigureChange) -> (String, egui::Color32) {
    let palette = theme::palette();
    let color = figure.is_better.map_or(palette.text, |is_better| if is_better { palette.good } else { palette.error });
    (format!("{}   {}", figure.text(), figure.percent_text()).trim_end().into(), color)
}

fn listing(ui: &mut Ui, view: &View<'_>, diff: &Diff) {
    let card = |ui: &mut Ui, (kind, id): (Kind, &str), name: &str, tag: &str, lines: Vec<(String, egui::Color32)>| {
        theme::panel(theme::palette().card, 10, 6).corner_radius(theme::CORNER).show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.horizontal(|ui| {
                ui.label(theme::heading(widgets::capitalised(name), 13.0));
                ui.label(theme::caption(tag));
                if view.project.find(kind, id).is_some()
                    && widgets::right(ui, |ui| widgets::icon_button(ui, widgets::Icon::JUMP, &format!("Go to {name}")))
                        .clicked()
                {
                    view.go_to(kind, id);
                }
            });
            for (text, color) in lines {
                ui.label(egui::RichText::new(widgets::capitalised(&text)).color(color));
            }
        });
    };
    for record in diff.records.iter().take(MOST_LISTED) {
        let kind = Kind::all().find(|kind| kind.noun() == record.kind).unwrap_or(Kind::Item);
        let title = |key: &str| {
            view.project.find(kind, &record.id).and_then(|(_, resolved)| {
                Some(format!("{}: {}", resolved.field(key)?.section, resolved.field(key)?.title))
            })
        };
        let fields = record.fields.iter().map(|field| {
            (
                title(&field.key).map_or(field.text.clone(), |title| field.text.replacen(&field.key, &title, 1)),
                theme::palette().text,
            )
        });
        // They sum up what is listed under "In play", which is no help while that is short.
        let effects = record.effects.iter().filter(|_| diff.play.is_empty() || diff.play.len() > MOST_UNSUMMED);
        let lines = fields.chain(effects.map(|effect| (effect.clone(), theme::palette().accent))).collect();
        card(ui, (kind, &record.id), &record.name, record.status, lines);
    }
    ui.add_space(6.0);
    ui.label(theme::heading(if diff.play.is_empty() { "No measured figure has changed" } else { "In play" }, 13.0));
    // Who wins a scenario sums the rest up, so it comes first.
    let (scenarios, others): (Vec<_>, Vec<_>) = diff.play.iter().partition(|item| item.kind == Kind::Scenario.noun());
    for item in scenarios.into_iter().chain(others).take(MOST_LISTED) {
        let kind = Kind::all().find(|kind| kind.noun() == item.kind).unwrap_or(Kind::Item);
        card(ui, (kind, &item.id), &item.name, "", item.figures.iter().map(figure_line).collect());
    }
    if !diff.too_close_to_call.is_empty() && widgets::fold(ui, "Too close to call", false, false) {
        for item in diff.too_close_to_call.iter().take(MOST_LISTED) {
            ui.label(format!("{}: {}", widgets::capitalised(&item.name), item.figure_names()));
        }
    }
    if diff.records.len().max(diff.play.len()) > MOST_LISTED {
        ui.label(theme::muted(format!("Only the first {MOST_LISTED} are listed. The diff command prints them all.")));
    }
    ui.label(theme::caption(Diff::method()));
}
