//! Which tallies each shot has added to, so that it counts once in each however much it hits.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::World;
use crate::ActorId;
use crate::events::Impact;
use crate::hits::shot::Shot;

/// How many entries there may be for each agent that the world allows, before those of finished shots are dropped.
const ENTRIES_PER_AGENT: usize = 8;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Ledger(Vec<Entry>);

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Entry {
    has_hit: bool,
    has_strayed: bool,
    has_hit_friend: bool,
}

/// A shot's place in the ledger.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct EntryId(usize);

/// Counts a shot that an actor fires.
pub(crate) fn count_shot(world: &mut World, shooter: ActorId) -> EntryId {
    // In a crowd, asking everyone would cost more than leaving the entries to `trim`.
    let is_quiet = world.agents.is_empty() && world.fighters.crowd().is_none();
    if is_quiet && world.standing.iter().all(|actor| world.fighters[*actor].tether.is_none()) {
        world.ledger.0.clear();
    }
    count_device_shot(world, shooter)
}

/// Counts a shot that a device fires. The device is off the timeline meanwhile, and its own entry must stay.
pub(crate) fn count_device_shot(world: &mut World, owner: ActorId) -> EntryId {
    world.fighters[owner].tally.shots += 1;
    world.ledger.0.push(Entry::default());
    EntryId(world.ledger.0.len() - 1)
}

pub(crate) fn count_impact(world: &mut World, shot: &Shot, impact: &Impact) {
    let is_enemy = world.are_enemies(shot.shooter, impact.victim);
    let tally = &mut world.fighters[shot.shooter].tally;
    let is_aimed = impact.victim == shot.target;
    if is_aimed {
        tally.damage += u64::from(impact.dealt);
    } else if is_enemy {
        tally.stray_damage += u64::from(impact.dealt);
    }
    let Some(entry) = shot.entry.and_then(|entry| world.ledger.0.get_mut(entry.0)) else { return };
    let count_once = |count: &mut u64, is_counted: &mut bool| {
        *count += u64::from(!*is_counted);
        *is_counted = true;
    };
    if is_aimed {
        count_once(&mut tally.hits, &mut entry.has_hit);
        return;
    }
    count_once(&mut tally.stray_hits, &mut entry.has_strayed);
    if !is_enemy {
        count_once(&mut tally.friendly_hits, &mut entry.has_hit_friend);
    }
}

/// Drops the entries of shots that are over. While anything is always in the air, nothing else would.
///
/// It renumbers the rest, so it must not be called during an act, which holds shots of its own.
#[inline]
pub(super) fn trim(world: &mut World) {
    if world.ledger.0.len() < ENTRIES_PER_AGENT * world.most_agents() {
        return;
    }
    let old_entries = std::mem::take(&mut world.ledger.0);
    let mut new_ids = BTreeMap::new();
    let tethers = world.fighters.iter_mut().filter_map(|fighter| fighter.tether.as_mut()).map(|hold| &mut hold.shot);
    for shot in world.agents.shots_mut().chain(tethers) {
        let Some(old_id) = shot.entry else { continue };
        let Some(entry) = old_entries.get(old_id.0) else { continue };
        let new_id = new_ids.entry(old_id).or_insert_with(|| {
            world.ledger.0.push(*entry);
            EntryId(world.ledger.0.len() - 1)
        });
        shot.entry = Some(*new_id);
    }
}
