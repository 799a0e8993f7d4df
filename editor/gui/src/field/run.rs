//! The trial on show.

use std::sync::Arc;

use proofhouse_balance::{Recording, TooManyEvents, record};
use proofhouse_rules::{ActorState, Simulation, Trial};

use crate::theme;

/// One trial of a scenario, from start to end.
pub struct Run {
    pub simulation: Simulation,
    pub trial: Trial,
    /// The whole trial, whatever instant is on show.
    pub recording: Recording,
    /// Whether it stands still for the designer's next command, and so has no end yet.
    pub is_waiting: bool,
    pub is_by_hand: bool,
}

impl Run {
    pub fn new(simulation: Simulation, trial: Trial) -> Result<Arc<Self>, TooManyEvents> {
        Ok(Arc::new(Self {
            recording: record(&simulation, trial)?,
            is_waiting: false,
            is_by_hand: false,
            simulation,
            trial,
        }))
    }

    /// An event is written when its act ends, so a reload that never did has none. Each is an actor and a span of moves.
    pub fn unfinished_reloads(&self) -> Vec<(usize, [u32; 2])> {
        let end_moves = self.recording.end_moves();
        let down_at_moves = self.recording.outcome().down_at_moves;
        let actors = self.recording.at(end_moves).actors;
        let span = |(index, actor): (usize, &ActorState)| {
            Some((index, [actor.reloading_since_moves?, down_at_moves.get(index)?.unwrap_or(end_moves)]))
        };
        actors.iter().enumerate().filter_map(span).collect()
    }

    pub fn team_color(&self, actor: usize) -> egui::Color32 {
        let team =
            self.simulation.teams().iter().position(|team| *team == self.simulation.scenario().actors[actor].team);
        theme::palette().series[team.unwrap_or_default() % theme::palette().series.len()]
    }
}
