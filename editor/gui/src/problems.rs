//! Every finding of the project. A row leads to its field.

use egui::{Align2, Color32, ScrollArea, Ui, vec2};
use proofhouse_project::{Finding, Kind, Project, Severity, Target};

use crate::commands::Command;
use crate::finding_walk::{FindingWalk, worst_first};
use crate::manual::HelpTopic;
use crate::session::{Action, Place, Selection, View};
use crate::tab::DesignPage;
use crate::theme;
use crate::widgets::{self, Icon};

const MOST_ROWS: usize = 4;

#[derive(Default)]
pub struct Problems {
    is_folded: bool,
    shows_notes: bool,
    walk: FindingWalk,
    must_reveal_current: bool,
    /// Whether an upgrade would help, as of the project's revision and target in `stamp`.
    is_outdated: bool,
    stamp: Option<(u64, Target)>,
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
        let mut findings = worst_first(project);
        findings.retain(|finding| shows_notes || finding.severity > Severity::Note);
        findings
    }

    /// Goes to the next finding or the one before, and brings its row into view.
    pub fn step<'a>(&mut self, project: &'a Project, is_forward: bool) -> Option<&'a Finding> {
        let finding = if is_forward { self.walk.next(project) } else { self.walk.previous(project) }?;
        self.shows_notes |= finding.severity == Severity::Note;
        self.is_folded = false;
        self.must_reveal_current = true;
        Some(finding)
    }

    /// Of the selection's findings with a fix, the one that was last gone to, or else the first.
    pub fn to_fix<'a>(&self, project: &'a Project, selection: Option<Selection>) -> Option<&'a Finding> {
        let is_fixable = |finding: &&Finding| finding.fix.is_some() && Some(destination(finding).0) == selection;
        self.walk.current(project).filter(is_fixable).or_else(|| project.findings().iter().find(is_fixable))
    }

    fn look_for_upgrade(&mut self, project: &Project) {
        let stamp = (project.revision(), project.target());
        let before = self.stamp.replace(stamp);
        // Typing makes no mod outdated, so only one that came so is looked at again.
        let has_new_target = before.is_none_or(|(_, target)| target != project.target());
        if before != Some(stamp) && (has_new_target || self.is_outdated) {
            let has_errors = project.findings().iter().any(|finding| finding.severity == Severity::Error);
            self.is_outdated = has_errors && !project.written_for().releases_up_to(project.target()).is_empty();
        }
    }

    pub fn show(&mut self, ui: &mut Ui, view: &View<'_>) {
        self.look_for_upgrade(view.project);
        self.header_and_rows(ui, view);
        view.offer_help(ui, ui.min_rect().with_max_x(ui.max_rect().right()), || {
            Some(HelpTopic::link("editor.md#problems"))
        });
    }

    fn header_and_rows(&mut self, ui: &mut Ui, view: &View<'_>) {
        let all = view.project.findings();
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
                        theme::caption(widgets::counted(count, severity.name())).color(theme::severity_color(severity)),
                    );
                }
            }
            if all.len() > MOST_ROWS && all.iter().any(|finding| finding.severity == Severity::Note) {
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
        let listed = if self.is_folded { Vec::new() } else { self.listed(view.project) };
        if listed.is_empty() {
            return;
        }
        let height = listed.len().min(MOST_ROWS) as f32 * theme::CONTROL_HEIGHT;
        let current = self.walk.current(view.project);
        let current_index =
            listed.iter().position(|finding| current.is_some_and(|current| std::ptr::eq(*finding, current)));
        let mut area = ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink(false);
        if let Some(index) = current_index.filter(|_| std::mem::take(&mut self.must_reveal_current)) {
            let first_shown = index.saturating_sub(1).min(listed.len().saturating_sub(MOST_ROWS));
            area = area.vertical_scroll_offset(first_shown as f32 * theme::CONTROL_HEIGHT);
        }
        area.show_rows(ui, theme::CONTROL_HEIGHT, listed.len(), |ui, shown| {
            for index in shown {
                if row(ui, view, listed[index], current_index == Some(index)) {
                    self.walk.visit(view.project, listed[index]);
                }
            }
        });
    }
}

/// Returns whether it was clicked.
fn row(ui: &mut Ui, view: &View<'_>, finding: &Finding, is_current: bool) -> bool {
    let message = finding.message.replace('`', "");
    let response =
        widgets::clickable(ui, vec2(ui.available_width(), theme::CONTROL_HEIGHT), &format!("Problem: {message}"));
    widgets::backdrop(ui, &response, Color32::TRANSPARENT, is_current);
    view.offer_help(ui, response.rect, || Some(HelpTopic::finding(finding.code)));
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
    let response = response.on_hover_ui(|ui| {
        ui.label(widgets::with_code(&finding.message, theme::body(), theme::palette().strong));
        for help in finding.help.iter() {
            ui.label(widgets::with_code(help, theme::body(), theme::palette().text));
        }
    });
    response.clicked()
}
