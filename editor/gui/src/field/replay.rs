//! A replay being watched, and what has changed since it was saved.

use std::sync::Arc;

use egui::Ui;
use proofhouse_balance::{OpenReplay, Replay, ReplayError, seconds};
use proofhouse_project::Severity;
use proofhouse_rules::Trial;

use super::clock::Clock;
use super::run::Run;
use crate::session::View;
use crate::widgets;

pub struct WatchedReplay {
    replay: Replay,
    pub run: Arc<Run>,
    /// The place of the first event that today's engine has otherwise.
    first_difference: Option<usize>,
    /// The definitions that have changed since, and the revision that this was worked out at.
    changed: Option<(u64, Vec<String>)>,
}

impl WatchedReplay {
    pub fn new(replay: Replay) -> Result<Self, ReplayError> {
        let OpenReplay { simulation, recording, first_difference } = replay.open()?;
        let trial = Trial::new(replay.seed, replay.trial);
        let run = Arc::new(Run { simulation, trial, recording, is_waiting: false, is_by_hand: false });
        Ok(Self { replay, run, first_difference, changed: None })
    }

    /// Returns whether the replay was closed.
    pub fn banner(&mut self, ui: &mut Ui, view: &View<'_>, clock: &mut Clock) -> bool {
        let differing = self.differing_event();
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
        if let Some(event) = differing.and_then(|index| self.run.recording.events.get(index)) {
            let time = seconds(event.at_moves);
            text += &match self.replay.has_events() {
                true => format!(" Today's engine plays it otherwise from {time} on. You see what was recorded."),
                false => format!(
                    " It holds only its events' times, so you see today's engine, which plays it otherwise from {time} on."
                ),
            };
        }
        let mut is_closed = false;
        let severity = if changed.is_empty() && differing.is_none() { Severity::Note } else { Severity::Warning };
        widgets::banner(ui, severity, &text, |ui| {
            ui.horizontal(|ui| {
                is_closed = widgets::link(ui, "Close the replay").clicked();
                if let Some(index) = differing
                    && widgets::link(ui, "Go to the first event that differs").clicked()
                {
                    clock.select(&self.run, index);
                }
            });
        });
        is_closed
    }

    /// The first event that differs, or the last if the fight on show only ends sooner.
    pub fn differing_event(&self) -> Option<usize> {
        Some(self.first_difference?.min(self.run.recording.events.len().checked_sub(1)?))
    }
}
