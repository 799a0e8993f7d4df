//! A scenario, ready for any number of trials.

use std::sync::Arc;

use crate::events::Event;
use crate::fight::End;
use crate::world::log::Log;
use crate::{Catalog, Fight, Outcome, RuleSet, Scenario, Script, SetupError, Terrain, Trial, World};

/// A scenario with everything looked up, ready for any number of trials on any thread.
#[derive(Clone)]
pub struct Simulation {
    scenario: Scenario,
    /// Everyone as they start.
    world: World,
    scripts: Vec<Option<Script>>,
    /// The denials of gear that could not be had.
    setup_events: Vec<Event>,
}

impl Simulation {
    /// Looks up everything that a scenario names. Gear that cannot be had is reported as an event.
    ///
    /// It copies the catalog's index. [`Simulation::shared`] spares that.
    ///
    /// # Errors
    /// If a character is unknown, two actors share a name, or the scenario is past a limit.
    pub fn new(catalog: &Catalog, rules: &RuleSet, scenario: &Scenario) -> Result<Self, SetupError> {
        Self::shared(&Arc::new(catalog.clone()), rules, scenario)
    }

    /// The same, on a catalog that is shared.
    ///
    /// # Errors
    /// As for [`Simulation::new`].
    pub fn shared(catalog: &Arc<Catalog>, rules: &RuleSet, scenario: &Scenario) -> Result<Self, SetupError> {
        check_limit("actors", Scenario::MOST_ACTORS as u64, scenario.actors.len() as u64)?;
        check_limit("duration in moves", Scenario::MOST_MOVES.into(), scenario.limit_moves.into())?;
        let mut world = World::new(Arc::clone(catalog), rules, Terrain::of(scenario), Trial::default());
        world.spawn_all(&scenario.actors)?;
        let setup_events = world.take_events();
        world.record_events(false);
        let scripts = scenario.actors.iter().map(|actor| Some(Script::of(actor))).collect();
        Ok(Self { scenario: scenario.clone(), world, scripts, setup_events })
    }

    /// The scenario that this plays.
    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    /// The teams' names, in the order of their first actors.
    pub fn teams(&self) -> &[String] {
        self.world.teams()
    }

    /// Runs one trial, recording no events.
    pub fn run(&self, trial: Trial) -> Outcome {
        let mut fight = self.fight(trial, Log::default());
        fight.advance();
        fight.world().outcome()
    }

    /// One trial at move 0, to advance, watch or take part in. Left alone, it ends as [`Simulation::run`] does.
    pub fn start(&self, trial: Trial) -> Fight {
        self.fight(trial, Log::starting_with(self.setup_events.clone()))
    }

    fn fight(&self, trial: Trial, log: Log) -> Fight {
        let mut world = self.world.clone();
        world.reseed(trial);
        world.log = log;
        let end = End { limit_moves: self.scenario.limit_moves, with_orders: self.scenario.ends_with_orders };
        Fight::with(world, self.scripts.clone(), end)
    }
}

fn check_limit(what: &'static str, limit: u64, asked: u64) -> Result<(), SetupError> {
    if asked > limit { Err(SetupError::PastLimit { what, limit, asked }) } else { Ok(()) }
}
