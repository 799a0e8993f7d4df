//! What an upgrade to a later release would change, before it does.

use egui::{Label, Ui};
use proofhouse_project::{Project, Severity, Target, Upgrade};

use super::answer::Answer;
use super::layout::{buttons, listing, submit, title_and_text};
use crate::commands::Command;
use crate::session::Action;
use crate::theme;
use crate::widgets::{self, counted};

pub struct UpgradeForm {
    from: Target,
    upgrade: Upgrade,
}

impl UpgradeForm {
    pub fn new(project: &Project) -> Self {
        let from = project.written_for();
        Self { from, upgrade: project.upgrade(from) }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, project: &Project) -> Option<Answer> {
        let to = project.target();
        let text = "It is one undo step. Comments and the order of keys stay, and nothing is written until you save.";
        title_and_text(ui, &format!("Upgrade the mod to {to}"), text);
        let mut answer = None;
        ui.horizontal(|ui| {
            ui.label(theme::caption("It is written for"));
            let releases =
                Target::ALL.into_iter().filter(|release| *release == to || !release.releases_up_to(to).is_empty());
            let releases: Vec<_> = releases.map(|release| (release, release.name())).collect();
            if let Some(from) = widgets::segments(ui, Some(&self.from), &releases) {
                *self = Self { from, upgrade: project.upgrade(from) };
            }
            let link =
                widgets::link(ui, "Choose a later game…").on_hover_text("A mod is upgraded to the game beneath it");
            answer = link.clicked().then_some(Answer::Act(Action::Run(Command::SetUp)));
        });
        if project.game_folder().is_none() {
            let warning = "The game is not loaded, so nothing is known of its ids or of what the mod inherits.";
            widgets::banner(ui, Severity::Warning, warning, |_| {});
        }
        let records = counted(self.upgrade.records.len(), "record");
        let steps = self.upgrade.step_counts();
        ui.label(theme::heading(
            if steps.is_empty() { "Nothing needs to change".into() } else { format!("Changes to {records}") },
            13.0,
        ));
        listing(ui, steps.len(), |ui, place| {
            let (title, count) = steps[place];
            let changed = self.upgrade.records.iter().filter(|record| record.steps.contains(&title));
            let ids: Vec<_> = changed.take(MOST_IDS_SHOWN).map(|record| record.id.as_str()).collect();
            ui.label(title);
            ui.add(Label::new(theme::caption(format!("{count}: {}", ids.join(", ")))).truncate());
        });
        let questions = self
            .upgrade
            .records
            .iter()
            .flat_map(|record| record.decisions.iter().map(|question| (&record.id, question)));
        let questions: Vec<_> = questions.collect();
        if !questions.is_empty() {
            ui.label(theme::heading(
                format!("{} for you, which Problems will list", counted(questions.len(), "question")),
                13.0,
            ));
            listing(ui, questions.len(), |ui, place| {
                let (id, question) = questions[place];
                ui.add(
                    Label::new(widgets::with_code(&format!("{id}: {question}"), theme::body(), theme::palette().text))
                        .truncate(),
                );
            });
        }
        ui.label(theme::caption(
            "What cannot be rewritten, such as an id that the game has dropped, stays in Problems.",
        ));
        answer.or(buttons(ui, "Cancel", |ui| {
            let is_sent = submit(ui, "Upgrade", steps.is_empty().then_some("There is nothing to change"));
            is_sent.then(|| Answer::Act(Action::EditAndTell(self.upgrade.edits.clone(), format!("Upgraded {records}"))))
        }))
    }
}

const MOST_IDS_SHOWN: usize = 12;
