//! The standard fights that weapons are measured in, for verdicts, the map, the search for combinations and `diff`.

mod axis;
mod build;
mod cache;
mod encounter;
mod props;
mod staging;
mod tried;

use std::sync::Arc;

pub use axis::{Axis, Decision};
pub use build::Build;
pub(crate) use build::Opening;
pub use cache::ProfileCache;
use cache::TriedBuilds;
pub use encounter::{Encounter, TargetKind};
use proofhouse_rules::{Gear, Kit, Scenario, SetupError, Simulation, Trial};
pub(crate) use staging::{WIELDER, dummy, staged};
pub(crate) use tried::{Tried, overall_strength};

use crate::Bench;

pub struct Arena {
    bench: Bench,
    tried_builds: Arc<TriedBuilds>,
}

impl Arena {
    /// Trials that the cache holds for the same definitions are not run again.
    pub fn new(bench: &Bench, profile_cache: &ProfileCache) -> Self {
        let mut arena = Self::uncached(bench);
        arena.tried_builds = profile_cache.builds_under(&arena);
        arena
    }

    pub fn uncached(bench: &Bench) -> Self {
        let catalog = props::added_to(&bench.catalog);
        Self { bench: Bench { catalog: catalog.into(), ..bench.clone() }, tried_builds: Arc::default() }
    }

    pub(crate) fn bench(&self) -> &Bench {
        &self.bench
    }

    pub(crate) fn gear(&self, kit: &Kit) -> Option<Gear> {
        Gear::from_kit(&self.bench.catalog, &self.bench.rules, kit).ok()
    }

    pub(crate) fn trial(&self, number: u64) -> Trial {
        Trial::new(self.bench.seed, number)
    }

    pub(crate) fn simulate(&self, scenario: &Scenario) -> Result<Simulation, SetupError> {
        Simulation::shared(&self.bench.catalog, &self.bench.rules, scenario)
    }

    /// None for an axis that has no single fight.
    pub(crate) fn fight(&self, build: &Build, axis: Axis) -> Option<Simulation> {
        self.simulate(&staging::scenario(self, build, axis)?).ok()
    }

    /// The trials of a build, as far as any have been run.
    pub(crate) fn tried(&self, build: &Build) -> Arc<Tried> {
        self.tried_builds.get(build, build.kits().map(|kit| self.gear(kit)).collect())
    }

    /// The fight that a build is measured in on an axis, with a trial that went about as the average did. None for an
    /// axis that is worked out.
    pub fn typical_fight(&self, build: &Build, axis: Axis) -> Option<(Simulation, Trial)> {
        let axis = axis.shown_by()?;
        Some((self.fight(build, axis)?, self.trial(self.tried(build).typical_trial(self, axis))))
    }
}
