//! How long a shield or a piece of armour, and whoever has it, last against a crowd.

use std::sync::Arc;

use proofhouse_project::cast;
use proofhouse_rules::{
    Actor, Fight, Firing, Kit, MOVES_PER_SECOND, Order, Point, Scenario, SetupError, ShieldMode, Simulation, Trial,
    Whereabouts,
};
use rayon::prelude::*;

use crate::Bench;

/// The places next to the bearer, as bearings from his front. The first three are within a shield's usual arc.
const BEARINGS_DEGREES: [f64; 8] = [0.0, 45.0, -45.0, 90.0, -90.0, 135.0, -135.0, 180.0];
const ENDLESS_HIT_POINTS: u32 = 1_000_000_000;

/// Someone stands still and defends himself, and never strikes back.
#[derive(Clone, Debug, PartialEq)]
pub struct Siege {
    /// A shield, or something worn.
    pub item_id: String,
    pub shield_mode: Option<ShieldMode>,
    pub bearer: String,
    /// The id of a monster or a character. A character with no natural attack gets a club.
    pub attacker: String,
    pub attackers: usize,
}

/// How long something lasted in each of many trials.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lifetime {
    /// In order, for the trials in which it ended within the limit.
    seconds: Vec<u32>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Endurance {
    /// Until the item is destroyed, on a bearer who cannot fall.
    pub item: Lifetime,
    /// Until the bearer is down.
    pub bearer_with_item: Lifetime,
    pub bearer_without_item: Lifetime,
}

impl Bench {
    /// The same with nobody able to fall, among those with body parts and these characters.
    pub(crate) fn with_deathless(&self, character_ids: &[&str]) -> Self {
        let mut deathless = self.clone();
        deathless.rules.part_hit_points = ENDLESS_HIT_POINTS.into();
        for id in character_ids {
            if let Some(character) = Arc::make_mut(&mut deathless.catalog).characters.get_mut(*id) {
                let pool = &mut Arc::make_mut(character).hit_points;
                *pool = pool.and(Some(ENDLESS_HIT_POINTS));
            }
        }
        deathless
    }
}

impl Lifetime {
    /// The time by which it has ended in this share of the trials. None if that is past the limit.
    pub fn seconds_at(&self, share: f64) -> Option<u32> {
        self.seconds.get((share * Siege::TRIALS as f64).ceil().max(1.0) as usize - 1).copied()
    }

    /// The share of the trials in which it is still there after a time.
    pub fn share_lasting(&self, seconds: u32) -> f64 {
        1.0 - self.seconds.partition_point(|ended| *ended <= seconds) as f64 / Siege::TRIALS as f64
    }
}

impl Siege {
    pub const TRIALS: u64 = 200;
    pub const MOST_SECONDS: u32 = 1800;
    pub const MOST_ATTACKERS: usize = BEARINGS_DEGREES.len();

    pub fn measure(&self, bench: &Bench) -> Result<Endurance, SetupError> {
        let deathless = bench.with_deathless(&[&self.bearer]);
        let is_item_gone = |fight: &Fight| {
            let Some(bearer) = fight.world().actors().next() else { return true };
            let mut possessions = bearer.loadout().possessions().iter();
            !possessions.any(|kept| kept.gear.item().id == self.item_id && kept.whereabouts != Whereabouts::Gone)
        };
        let is_bearer_down = |fight: &Fight| fight.world().actors().next().is_none_or(|bearer| bearer.is_down());
        Ok(Endurance {
            item: self.lifetime(&deathless, true, is_item_gone)?,
            bearer_with_item: self.lifetime(bench, true, is_bearer_down)?,
            bearer_without_item: self.lifetime(bench, false, is_bearer_down)?,
        })
    }

    fn lifetime(
        &self,
        bench: &Bench,
        has_item: bool,
        has_ended: impl Fn(&Fight) -> bool + Sync,
    ) -> Result<Lifetime, SetupError> {
        let simulation = Simulation::shared(&bench.catalog, &bench.rules, &self.scenario(bench, has_item))?;
        let seconds_lasted = |number| {
            let mut fight = simulation.start(Trial::new(bench.seed, number));
            fight.world_mut().record_events(false);
            (0..=Self::MOST_SECONDS).find(|second| {
                fight.advance_to(second * MOVES_PER_SECOND);
                has_ended(&fight)
            })
        };
        let mut seconds: Vec<_> = (0..Self::TRIALS).into_par_iter().filter_map(seconds_lasted).collect();
        seconds.sort_unstable();
        Ok(Lifetime { seconds })
    }

    pub fn scenario(&self, bench: &Bench, has_item: bool) -> Scenario {
        let mut bearer = Actor::new("Bearer", "blue", Point::default());
        bearer.character = Some(self.bearer.clone());
        bearer.facing_degrees = Some(0.0);
        if has_item && bench.catalog.items.get(&self.item_id).is_some_and(|item| item.shield.is_some()) {
            let mut kit = Kit::new(&self.item_id);
            kit.mode = self.shield_mode;
            bearer.holds.push(kit);
        } else if has_item {
            bearer.wears.push(self.item_id.clone());
        }
        let is_armed = bench
            .catalog
            .characters
            .get(&self.attacker)
            .is_some_and(|attacker| attacker.is_monster || attacker.natural_attack.is_some());
        let attacker = |(place, degrees): (usize, &f64)| {
            let (sin, cos) = degrees.to_radians().sin_cos();
            let mut attacker = Actor::new(format!("Attacker {}", place + 1), "red", Point::new(cos, sin));
            attacker.character = Some(self.attacker.clone());
            attacker.holds.extend((!is_armed).then(|| Kit::new(cast::THREATS[0])));
            attacker.orders = vec![Order::Engage(Firing::default())];
            attacker
        };
        let mut scenario = Scenario::default();
        scenario.actors = vec![bearer];
        scenario.actors.extend(BEARINGS_DEGREES.iter().take(self.attackers).enumerate().map(attacker));
        scenario.limit_moves = Self::MOST_SECONDS * MOVES_PER_SECOND;
        scenario
    }
}
