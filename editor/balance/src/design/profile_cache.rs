//! Profiles that were measured before, which spares measuring thirty weapons after an edit of one.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use proofhouse_rules::{Character, Gear, RuleSet};

use super::Profile;

/// Of each weapon or pair. The saved one and the one being edited are both asked for, as is one with other affixes.
const MOST_VERSIONS: usize = 4;

#[derive(Default)]
pub struct ProfileCache(Mutex<Option<(ProfileConditions, Arc<ProfilesByWeapon>)>>);

/// All that a profile rests on, besides the weapon.
pub(super) type ProfileConditions = (RuleSet, Vec<Option<Arc<Character>>>, Vec<Option<Gear>>);

/// By the ids of what is held, the latest versions of that, each with its profile.
#[derive(Default)]
pub(super) struct ProfilesByWeapon(Mutex<HashMap<Vec<String>, ProfileVersions>>);

type ProfileVersions = Vec<(Vec<Gear>, Profile)>;

impl ProfileCache {
    pub(super) fn profiles_under(&self, conditions: ProfileConditions) -> Arc<ProfilesByWeapon> {
        let mut remembered = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        // Work under the old conditions may still be going on, so it keeps the old profiles to itself.
        if remembered.as_ref().is_some_and(|(old_conditions, _)| *old_conditions != conditions) {
            *remembered = None;
        }
        let (_, profiles) = remembered.get_or_insert_with(|| (conditions, Arc::default()));
        Arc::clone(profiles)
    }
}

impl ProfilesByWeapon {
    pub fn get(&self, held: &[Gear]) -> Option<Profile> {
        let profiles = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        profiles.get(&ids_of(held))?.iter().find(|(version, _)| version == held).map(|(_, profile)| *profile)
    }

    pub fn insert(&self, held: Vec<Gear>, profile: Profile) {
        let mut profiles = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let versions = profiles.entry(ids_of(&held)).or_default();
        versions.insert(0, (held, profile));
        versions.truncate(MOST_VERSIONS);
    }
}

fn ids_of(held: &[Gear]) -> Vec<String> {
    held.iter().map(|gear| gear.item().id.clone()).collect()
}
