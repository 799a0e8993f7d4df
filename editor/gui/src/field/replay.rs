//! A replay being watched, and what has changed since it was saved.

use std::sync::Arc;

use egui::Ui;
use proofhouse_balance::{Replay, ReplayError};
use proofhouse_project::Severity;
use proofhouse_rules::Trial;

use super::run::Run;
use crate::session::View;
use crate::widgets;

pub struct WatchedReplay {
    replay: Replay,
    pub run: Arc<Run>,
    is_faithful: bool,
    /// The definitions that have changed since, and the revision that this was worked out at.
    changed: Option<(u64, Vec<String>)>,
}

impl WatchedReplay {
    pub fn new(replay: Replay) -> Result<Self, ReplayError> {
        let simulation = replay.simulation()?;
        let is_faithful = replay.is_faithful(&simulation);
        let run = Run::new(simulation, Trial::new(replay.seed, replay.trial))?;
        Ok(Self { replay, run, is_faithful, changed: None })
    }

    /// Returns whether the replay was closed.
    pub fn banner(&mut self, ui: &mut Ui, view: &View<'_>) -> bool {
        let is_broken = view.selected().is_some_and(|record| record.record.is_broken());
        self.changed.take_if(|(revision, _)| *revision != view.project.revision() && !is_broken);
        let (_, changed) =
            self.changed.get_or_insert_with(|| (view.project.revision(), self.replay.changed_in(view.project)));
        let mut text = format!(
            "Replay of `{}`, run {} with seed {}. ",
            self.replay.scenario,
            self.replay.trial + 1,
            self.replay.seed
        );
        let named = changed.iter().take(5).map(|id| format!("`{id}`")).collect::<Vec<_>>().join(", ");
        text += &match changed.len() {
            0 => "Its definitions have not changed since.".into(),
            1..=5 => format!("Definitions have changed since: {named}. It plays on those it was saved with."),
            count => format!(
                "{count} definitions have changed since, among them {named}. It plays on those it was saved with."
            ),
        };
        if !self.is_faithful {
            text += " The rules engine has changed since, so this is not the run that was saved.";
        }
        let mut is_closed = false;
        let severity = if changed.is_empty() && self.is_faithful { Severity::Note } else { Severity::Warning };
        widgets::banner(ui, severity, &text, |ui| is_closed = widgets::link(ui, "Close the replay").clicked());
        is_closed
    }
}
