//! The trial on show.

use std::sync::Arc;

use proofhouse_balance::{TooManyEvents, record};
use proofhouse_rules::{Playback, Simulation, Trial};

use crate::theme;

/// One trial of a scenario, from start to end.
pub struct Run {
    pub simulation: Simulation,
    pub trial: Trial,
    /// The whole trial, whatever instant is on show.
    pub playback: Playback,
}

impl Run {
    pub fn new(simulation: Simulation, trial: Trial) -> Result<Arc<Self>, TooManyEvents> {
        Ok(Arc::new(Self { playback: record(&simulation, trial)?, simulation, trial }))
    }

    pub fn team_color(&self, actor: usize) -> egui::Color32 {
        let team =
            self.simulation.teams().iter().position(|team| *team == self.simulation.scenario().actors[actor].team);
        theme::palette().series[team.unwrap_or_default() % theme::palette().series.len()]
    }
}
