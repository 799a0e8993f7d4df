//! The Changes view: what the edits since the last save, or the last commit, do in play.

use std::sync::Arc;

use egui::Ui;
use proofhouse_balance::{Definitions, Diff, FigureChange};
use proofhouse_project::{Kind, Options, Project, Severity, Version};

use crate::job::Job;
use crate::session::View;
use crate::{theme, widgets};

/// A longer list is for `proofhouse diff` to print.
const MOST_LISTED: usize = 100;

#[derive(Default)]
pub struct ChangesView {
    is_since_commit: bool,
    /// Counts the times that the last commit was asked for, since a new one may have been made.
    readings: u64,
    committed: Job<u64, Result<Arc<Definitions>, String>>,
    pub(crate) diff: Job<(u64, usize), Diff>,
}

impl ChangesView {
    pub fn show(&mut self, ui: &mut Ui, view: &View<'_>) {
        if let Some(is_since_commit) = widgets::segments(
            ui,
            Some(&self.is_since_commit),
            &[(false, "Since the last save"), (true, "Since the last commit")],
        ) {
            *self = Self { is_since_commit, readings: self.readings + 1, ..Self::default() };
        }
        let baseline = if self.is_since_commit { self.last_commit(ui, view) } else { Some(Ok(Arc::clone(view.saved))) };
        let old = match baseline {
            Some(Ok(old)) => old,
            Some(Err(cause)) => return widgets::banner(ui, Severity::Note, &format!("{cause}."), |_| {}),
            None => return widgets::empty(ui, "Reading the last commit…", |_| {}),
        };
        self.diff.keep_up(ui, (view.bench_stamp, Arc::as_ptr(&old).addr()), || {
            let new = Definitions::of(view.project, view.project.rules_id());
            move |report: &dyn Fn(Diff) -> bool| {
                report(Diff::between(&old, &new));
            }
        });
        match &self.diff.latest {
            Some(diff) if diff.records.is_empty() => {
                widgets::empty(ui, "No definition has changed. Edit one, and its effect shows here.", |_| {})
            }
            Some(diff) => listing(ui, view, diff),
            None => {
                ui.label(theme::muted("Measuring…"));
            }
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
        let lines =
            fields.chain(record.effects.iter().map(|effect| (effect.clone(), theme::palette().accent))).collect();
        card(ui, (kind, &record.id), &record.name, record.status, lines);
    }
    ui.add_space(6.0);
    ui.label(theme::heading(if diff.play.is_empty() { "No measured figure has changed" } else { "In play" }, 13.0));
    for item in diff.play.iter().take(MOST_LISTED) {
        card(
            ui,
            (Kind::Item, &item.id),
            &item.name,
            "",
            vec![(item.figures.iter().map(FigureChange::text).collect::<Vec<_>>().join(" · "), theme::palette().text)],
        );
    }
    if diff.records.len().max(diff.play.len()) > MOST_LISTED {
        ui.label(theme::muted(format!("Only the first {MOST_LISTED} are listed. The diff command prints them all.")));
    }
    ui.label(theme::caption(Diff::method()));
}
