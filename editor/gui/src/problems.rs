//! Every finding of the project. A row leads to its field.

use egui::{Align2, Color32, ScrollArea, Ui, vec2};
use proofhouse_project::{Finding, Kind, Project, Severity};

use crate::commands::Command;
use crate::session::{Action, Place, Selection, View};
use crate::tab::DesignPage;
use crate::theme;
use crate::widgets::{self, Icon};

const MOST_ROWS: usize = 4;

#[derive(Default)]
pub struct Problems {
    is_folded: bool,
    shows_notes: bool,
    visited: usize,
    /// Whether an upgrade would help, as of the project's revision in `revision`.
    is_outdated: bool,
    revision: Option<u64>,
}

pub fn destination(finding: &Finding) -> (Selection, Place) {
    let place = finding
        .pointer
        .clone()
        .filter(|_| finding.code != "duplicate-key")
        .map_or(Place::Offset(finding.span.start), Place::Pointer);
    (finding.record.map_or(Selection::File(finding.document), Selection::Record), place)
}

impl Problems {
    /// The warnings that a project comes with wait to be asked for. Errors do not.
    pub fn new(project: &Project) -> Self {
        let findings = project.findings();
        Self {
            is_folded: findings.len() > MOST_ROWS && findings.iter().all(|finding| finding.severity < Severity::Error),
            ..Self::default()
        }
    }

    /// The worst first. Notes wait to be asked for, unless there are only a few.
    fn listed<'a>(&self, project: &'a Project) -> Vec<&'a Finding> {
        let shows_notes = self.shows_notes || project.findings().len() <= MOST_ROWS;
        let mut findings: Vec<_> =
            project.findings().iter().filter(|finding| shows_notes || finding.severity > Severity::Note).collect();
        findings.sort_by_key(|finding| std::cmp::Reverse(finding.severity));
        findings
    }

    pub fn next<'a>(&mut self, project: &'a Project) -> Option<&'a Finding> {
        let findings = self.listed(project);
        let index = self.visited.checked_rem(findings.len())?;
        self.visited = index + 1;
        Some(findings[index])
    }

    pub fn show(&mut self, ui: &mut Ui, view: &View<'_>) {
        let all = view.project.findings();
        let project = view.project;
        let is_first_look = self.revision.is_none();
        // Typing makes no mod outdated, so only one that came so is looked at again.
        if self.revision.replace(project.revision()) != Some(project.revision()) && (is_first_look || self.is_outdated)
        {
            let has_errors = all.iter().any(|finding| finding.severity == Severity::Error);
            self.is_outdated = has_errors && !project.written_for().releases_up_to(project.target()).is_empty();
        }
        let listed = self.listed(view.project);
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.horizontal(|ui| {
            if all.is_empty() {
                widgets::icon(ui, Icon::CHECK, theme::palette().good);
                ui.label(theme::muted("No problems"));
                return;
            }
            let name = if self.is_folded { "Show the problems" } else { "Hide the problems" };
            self.is_folded ^= widgets::icon_button(ui, Icon::fold(!self.is_folded), name).clicked();
            ui.label(theme::heading("Problems", 12.0));
            for severity in [Severity::Error, Severity::Warning, Severity::Note] {
                let count = all.iter().filter(|finding| finding.severity == severity).count();
                if count > 0 {
                    ui.label(
                        theme::caption(format!("{count} {}{}", severity.name(), if count == 1 { "" } else { "s" }))
                            .color(theme::severity_color(severity)),
                    );
                }
            }
            if self.shows_notes || listed.len() < all.len() {
                self.shows_notes ^=
                    widgets::link(ui, if self.shows_notes { "Hide notes" } else { "Show notes" }).clicked();
            }
            if self.is_outdated && widgets::link(ui, "Written for an earlier release: upgrade it…").clicked() {
                view.ask(Action::Run(Command::Upgrade));
            }
            if view.obstacle_to(Command::FixAll).is_none() && widgets::link(ui, "Fix all…").clicked() {
                view.ask(Action::Run(Command::FixAll));
            }
        });
        if self.is_folded || listed.is_empty() {
            return;
        }
        let height = listed.len().min(MOST_ROWS) as f32 * theme::CONTROL_HEIGHT;
        let area = ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink(false);
        area.show_rows(ui, theme::CONTROL_HEIGHT, listed.len(), |ui, shown| {
            for finding in listed[shown].iter() {
                row(ui, view, finding);
            }
        });
    }
}

fn row(ui: &mut Ui, view: &View<'_>, finding: &Finding) {
    let message = finding.message.replace('`', "");
    let response =
        widgets::clickable(ui, vec2(ui.available_width(), theme::CONTROL_HEIGHT), &format!("Problem: {message}"));
    widgets::backdrop(ui, &response, Color32::TRANSPARENT, false);
    let rect = response.rect.shrink2(vec2(8.0, 0.0));
    let painter = ui.painter();
    Icon::of_severity(finding.severity).paint(
        painter,
        rect.left_center() + vec2(3.0, 0.0),
        theme::severity_color(finding.severity),
    );
    let place = format!("{}:{}", view.project.documents()[finding.document].name, finding.line);
    let place = widgets::line(
        painter,
        rect.right_center(),
        Align2::RIGHT_CENTER,
        &place,
        (theme::small(), theme::palette().muted),
        rect.width() * 0.28,
    );
    let name = finding
        .record
        .and_then(|key| view.project.resolved(key))
        .map_or(finding.id.as_deref().unwrap_or("File"), |record| record.name());
    widgets::line(
        painter,
        rect.left_center() + vec2(18.0, 0.0),
        Align2::LEFT_CENTER,
        name,
        (theme::body(), theme::palette().strong),
        150.0,
    );
    let start = rect.left_center() + vec2(176.0, 0.0);
    let mut job = widgets::with_code(&finding.message, theme::body(), theme::palette().text);
    job.wrap = egui::text::TextWrapping::truncate_at_width(place.left() - start.x - 12.0);
    let galley = painter.layout_job(job);
    painter.galley(start - vec2(0.0, galley.size().y / 2.0), galley, theme::palette().text);
    if response.clicked() {
        let (selection, place) = destination(finding);
        view.ask(Action::Select(selection, Some(place)));
        let is_verdict = matches!(finding.code, "dominant-weapon" | "no-new-decision" | "too-close-to-call")
            && finding
                .record
                .and_then(|key| view.project.resolved(key))
                .is_some_and(|record| record.kind != Kind::Goal);
        if is_verdict {
            view.ask(Action::Run(Command::ShowDesign(DesignPage::Verdict)));
        }
    }
    response.on_hover_ui(|ui| {
        ui.label(widgets::with_code(&finding.message, theme::body(), theme::palette().strong));
        for help in finding.help.iter() {
            ui.label(widgets::with_code(help, theme::body(), theme::palette().text));
        }
    });
}
