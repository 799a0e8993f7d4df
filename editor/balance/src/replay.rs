//! One trial, kept with the definitions that it ran on.

use proofhouse_project::{Excerpt, Kind, LookupError, Project};
use proofhouse_rules::{SetupError, Simulation, Trial};
use serde::{Deserialize, Serialize};
use thiserror::Error;

use crate::{TooManyEvents, record};

const FORMAT: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Replay {
    proofhouse_replay: u32,
    pub scenario: String,
    pub rules: String,
    pub seed: u64,
    pub trial: u64,
    /// Each event's time and actor, by which a change of the engine is noticed.
    timeline: Vec<(u32, usize)>,
    records: Excerpt,
}

#[derive(Debug, Error)]
pub enum ReplayError {
    #[error("It is not a replay: {0}")]
    Malformed(#[from] serde_json::Error),
    #[error("It has replay format {0}, and this Proofhouse reads up to {FORMAT}")]
    Newer(u32),
    #[error(transparent)]
    Lookup(#[from] LookupError),
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error(transparent)]
    TooLong(#[from] TooManyEvents),
}

impl Replay {
    pub const EXTENSION: &str = "replay";

    pub fn record(project: &Project, scenario: &str, rules: &str, trial: Trial) -> Result<Self, ReplayError> {
        let roots = [project.require(Kind::Scenario, scenario)?.0, project.require(Kind::RuleSet, rules)?.0];
        let mut replay = Self {
            proofhouse_replay: FORMAT,
            scenario: scenario.into(),
            rules: rules.into(),
            seed: trial.seed,
            trial: trial.number,
            timeline: Vec::new(),
            records: project.excerpt(&roots),
        };
        replay.timeline = replay.timeline_of(&replay.simulation_in(project)?)?;
        Ok(replay)
    }

    pub fn parse(text: &str) -> Result<Self, ReplayError> {
        #[derive(Deserialize)]
        struct Version {
            proofhouse_replay: u32,
        }
        let text = text.trim_start_matches('\u{feff}');
        match serde_json::from_str::<Version>(text)?.proofhouse_replay {
            ..=FORMAT => Ok(serde_json::from_str(text)?),
            newer => Err(ReplayError::Newer(newer)),
        }
    }

    pub fn to_text(&self) -> Result<String, ReplayError> {
        let text = serde_json::to_string(self)?;
        Ok(proofhouse_project::layout::format(&text).unwrap_or(text))
    }

    /// The fight on the definitions as they were when it was saved.
    pub fn simulation(&self) -> Result<Simulation, ReplayError> {
        self.simulation_in(&self.records.open())
    }

    /// The ids of the definitions that it rests on and that the project now has otherwise.
    pub fn changed_in(&self, project: &Project) -> Vec<String> {
        let roots = [project.find(Kind::Scenario, &self.scenario), project.find(Kind::RuleSet, &self.rules)];
        let roots: Vec<_> = roots.into_iter().flatten().map(|(key, _)| key).collect();
        self.records.differences(&project.excerpt(&roots))
    }

    /// Whether this engine gives the events that were recorded.
    pub fn is_faithful(&self, simulation: &Simulation) -> bool {
        self.timeline_of(simulation).is_ok_and(|timeline| timeline == self.timeline)
    }

    fn simulation_in(&self, project: &Project) -> Result<Simulation, ReplayError> {
        Ok(Simulation::shared(project.catalog(), &project.rule_set(&self.rules)?, &project.scenario(&self.scenario)?)?)
    }

    fn timeline_of(&self, simulation: &Simulation) -> Result<Vec<(u32, usize)>, TooManyEvents> {
        let events = record(simulation, Trial::new(self.seed, self.trial))?.events;
        Ok(events.iter().map(|event| (event.at_moves, event.actor.index())).collect())
    }
}
