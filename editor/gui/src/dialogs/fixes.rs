//! Every fix on offer, to be made as one step.

use egui::{Label, Ui};
use proofhouse_project::{Edit, Project};

use super::answer::Answer;
use super::layout::{buttons, listing, submit, title_and_text};
use crate::session::Action;
use crate::theme;
use crate::widgets::{self, counted};

pub struct Fixes(Vec<OfferedFix>);

struct OfferedFix {
    edit: Edit,
    label: String,
    /// The record, and what is wrong with it.
    problem: String,
    is_chosen: bool,
}

impl Fixes {
    pub fn new(project: &Project) -> Self {
        let offered = project.findings().iter().filter_map(|finding| {
            let fix = finding.fix.as_ref()?;
            let problem = format!("{}: {}", finding.id.as_deref().unwrap_or(&finding.file), finding.message);
            Some(OfferedFix {
                edit: project.repair_of(finding)?,
                label: fix.label.clone(),
                problem,
                is_chosen: fix.is_safe,
            })
        });
        Self(offered.collect())
    }

    pub(super) fn show(&mut self, ui: &mut Ui) -> Option<Answer> {
        let text =
            "The fixes that keep your meaning are ticked. The others are guesses, so tick only those that are right.";
        title_and_text(ui, "Fix the problems", text);
        listing(ui, self.0.len(), |ui, place| {
            let fix = &mut self.0[place];
            ui.add(widgets::checkbox(&mut fix.is_chosen, &fix.label));
            ui.add(Label::new(widgets::with_code(&fix.problem, theme::small(), theme::palette().muted)).truncate());
        });
        // Later places come first, since taking an entry from a list moves those after it.
        let edits: Vec<_> = self.0.iter().rev().filter(|fix| fix.is_chosen).map(|fix| fix.edit.clone()).collect();
        let problems = counted(edits.len(), "problem");
        buttons(ui, "Cancel", |ui| {
            let is_sent = submit(ui, &format!("Fix {problems}"), edits.is_empty().then_some("Tick a fix first"));
            is_sent.then(|| Answer::Act(Action::EditAndTell(edits, format!("Fixed {problems}"))))
        })
    }
}
