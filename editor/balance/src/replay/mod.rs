//! One trial, kept with the definitions that it ran on.

mod stored_fight;

use std::sync::Arc;

use proofhouse_project::{Excerpt, Kind, LookupError, Project};
use proofhouse_rules::{SetupError, Simulation, Trial};
use serde::{Deserialize, Serialize};
use thiserror::Error;

pub(crate) use stored_fight::StoredFight;

use crate::recording::record_to_limit;
use crate::{Recording, TooManyEvents, record};

const FORMAT: u32 = 2;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Replay {
    proofhouse_replay: u32,
    pub scenario: String,
    pub rules: String,
    pub seed: u64,
    pub trial: u64,
    records: Excerpt,
    /// All that format 1 has of the fight: each event's time and actor.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    timeline: Vec<(u32, usize)>,
    /// Present from format 2 on.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    fight: Option<Arc<StoredFight>>,
}

/// A replay, ready to be watched.
pub struct OpenReplay {
    pub simulation: Simulation,
    /// What was recorded. Only for a replay of format 1 is it today's engine's fight, whatever that is.
    pub recording: Recording,
    /// The place of the first event that today's engine has otherwise. It is past the last if one fight only ends sooner.
    pub first_difference: Option<usize>,
}

#[derive(Debug, Error)]
pub enum ReplayError {
    #[error("It is not a replay: {0}")]
    Malformed(#[from] serde_json::Error),
    #[error("It has replay format {0}, and this Proofhouse reads up to {FORMAT}")]
    Newer(u32),
    #[error("It is damaged: its events name an actor or a team that its scenario does not have")]
    UnknownActor,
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
            fight: None,
        };
        replay.fight = Some(Arc::new(StoredFight::of(&record(&replay.simulation_in(project)?, trial)?)));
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
        Ok(serde_json::to_string(self)? + "\n")
    }

    /// Whether it has the events themselves, and not only their times.
    pub fn has_events(&self) -> bool {
        self.fight.is_some()
    }

    /// Plays it on the definitions as they were when it was saved, and compares that with what was recorded.
    pub fn open(&self) -> Result<OpenReplay, ReplayError> {
        let simulation = self.simulation_in(&self.records.open())?;
        let (mut recording, cut_short) = record_to_limit(&simulation, Trial::new(self.seed, self.trial));
        let Some(fight) = &self.fight else {
            cut_short.map_or(Ok(()), Err)?;
            let times: Vec<_> = recording.events.iter().map(|event| (event.at_moves, event.actor.index())).collect();
            return Ok(OpenReplay {
                first_difference: first_difference(&times, &self.timeline),
                simulation,
                recording,
            });
        };
        if !fight.fits(&simulation) {
            return Err(ReplayError::UnknownActor);
        }
        let first_difference = first_difference(&recording.events, &fight.events);
        if first_difference.is_some() {
            recording.show_instead(Arc::clone(fight));
        }
        Ok(OpenReplay { simulation, recording, first_difference })
    }

    /// The ids of the definitions that it rests on and that the project now has otherwise.
    pub fn changed_in(&self, project: &Project) -> Vec<String> {
        let roots = [project.find(Kind::Scenario, &self.scenario), project.find(Kind::RuleSet, &self.rules)];
        let roots: Vec<_> = roots.into_iter().flatten().map(|(key, _)| key).collect();
        self.records.differences(&project.excerpt(&roots))
    }

    fn simulation_in(&self, project: &Project) -> Result<Simulation, ReplayError> {
        Ok(Simulation::shared(project.catalog(), &project.rule_set(&self.rules)?, &project.scenario(&self.scenario)?)?)
    }
}

fn first_difference<T: PartialEq>(first: &[T], second: &[T]) -> Option<usize> {
    (0..first.len().max(second.len())).find(|place| first.get(*place) != second.get(*place))
}
