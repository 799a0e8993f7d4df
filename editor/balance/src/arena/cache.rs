//! Trials that were run before, which spares measuring thirty weapons after an edit of one.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use proofhouse_project::cast;
use proofhouse_rules::{Catalog, Gear, Kit, RuleSet};

use super::{Arena, Build, Tried};

/// Of what has the same ids. The saved one and the one being edited are both asked for, with and without affixes.
const MOST_VERSIONS: usize = 8;

#[derive(Default)]
pub struct ProfileCache(Mutex<Option<(Conditions, Arc<TriedBuilds>)>>);

/// All that a trial rests on, besides the wielder's gear.
#[derive(PartialEq)]
struct Conditions {
    rules: RuleSet,
    seed: u64,
    /// With only what the engine looks up in mid-fight, and the cast.
    catalog: Catalog,
    /// What the cast wears and holds.
    props: Vec<Option<Gear>>,
}

impl Conditions {
    fn of(arena: &Arena) -> Self {
        let mut catalog = (*arena.bench.catalog).clone();
        catalog.items.clear();
        catalog.affixes.clear();
        catalog.loadouts.clear();
        catalog.characters.retain(|id, _| [cast::WIELDER, cast::TARGET].contains(&id.as_str()));
        let worn = catalog.characters.values().flat_map(|character| character.wears.iter().chain(&character.shield));
        let prop_ids = worn.map(String::as_str).chain([cast::SHIELD]).chain(cast::THREATS);
        let props = prop_ids.map(|id| arena.gear(&Kit::new(id))).collect();
        Self { rules: arena.bench.rules.clone(), seed: arena.bench.seed, catalog, props }
    }
}

impl ProfileCache {
    pub(super) fn builds_under(&self, arena: &Arena) -> Arc<TriedBuilds> {
        let conditions = Conditions::of(arena);
        let mut remembered = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        // Work under the old conditions may still be going on, so it keeps the old trials to itself.
        remembered.take_if(|(old_conditions, _)| *old_conditions != conditions);
        let (_, builds) = remembered.get_or_insert_with(|| (conditions, Arc::default()));
        Arc::clone(builds)
    }
}

/// By the ids of what is carried, the latest versions of that.
#[derive(Default)]
pub(super) struct TriedBuilds(Mutex<HashMap<Vec<String>, Vec<Version>>>);

struct Version {
    gear: Vec<Option<Gear>>,
    tried: Arc<Tried>,
}

impl TriedBuilds {
    pub fn get(&self, build: &Build, gear: Vec<Option<Gear>>) -> Arc<Tried> {
        let mut builds = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let versions = builds.entry(build.kits().map(|kit| kit.item.clone()).collect()).or_default();
        let version = match versions.iter().position(|version| version.tried.build == *build && version.gear == gear) {
            Some(place) => versions.remove(place),
            None => Version { gear, tried: Arc::new(Tried::new(build.clone())) },
        };
        versions.insert(0, version);
        versions.truncate(MOST_VERSIONS);
        Arc::clone(&versions[0].tried)
    }
}
