//! Whether a weapon earns its place (rules W1 and W7).

mod checks;
mod encounters;
mod melee_claims;
mod profile;
mod profile_cache;

use std::sync::Arc;

pub use checks::RivalComparison;
pub use encounters::Encounter;
use encounters::{ARMOURED, DUMMY, dummy, engage, staged};
pub use profile::{Axis, Decision, Profile};
pub use profile_cache::ProfileCache;
use profile_cache::ProfilesByWeapon;
use proofhouse_project::cast;
use proofhouse_rules::events::Happening;
use proofhouse_rules::{
    DamageType, Design, DeviceKind, Firing, Gear, Item, Kit, MOVES_PER_SECOND, Order, Outcome, Point, Rhythm, Scenario,
    SetupError, Simulation, Trial,
};

use crate::{Bench, Goal, Probe};

const DISTANCES_M: [f64; 7] = [45.0, 30.0, 20.0, 12.0, 8.0, 4.0, 2.0];
const NEAR_M: f64 = 4.0;
const RUN_M: f64 = 12.0;
/// The share of pulls that must hit for a distance to count as reached.
const LEAST_HIT_SHARE: f64 = 1.0 / 3.0;

/// Measures weapons on fixed trials, so that a verdict does not depend on who asks.
pub struct WeaponProfiler {
    bench: Bench,
    profiles: Arc<ProfilesByWeapon>,
}

fn seconds(moves: u32) -> f64 {
    f64::from(moves) / f64::from(MOVES_PER_SECOND)
}

/// The pointer and the message of a finding, if so many attacks a second are not the rhythm that a design claims.
fn rhythm_mismatch(design: &Design, tempo: f64) -> Option<(&'static str, String)> {
    let band = match design.rhythm {
        Rhythm::Rapid => 1.2..=f64::MAX,
        Rhythm::Slow => 0.0..=0.6,
        _ => 0.3..=2.5,
    };
    let message =
        format!("Its rhythm is meant to be {}, but it attacks {tempo:.2} times a second", design.rhythm.name());
    (!band.contains(&tempo)).then_some(("/design/rhythm", message))
}

impl WeaponProfiler {
    pub const TRIALS: u64 = 24;

    pub fn new(bench: &Bench, profile_cache: &ProfileCache) -> Self {
        let mut catalog = (*bench.catalog).clone();
        let bare = catalog.characters.get(cast::TARGET).map(|bare| (**bare).clone()).unwrap_or_default();
        let mut dummy = bare.clone();
        let mut armoured = bare;
        dummy.hit_points = Some(u32::MAX);
        use DamageType::{Acid, Bash, Bullet, Cold, Cut, Electric, Heat, Stab};
        armoured.natural_armor = [Bash, Cut, Stab, Bullet, Acid, Heat, Cold, Electric].map(|kind| (kind, 16.0)).into();
        catalog.characters.extend([(DUMMY.into(), dummy.into()), (ARMOURED.into(), armoured.into())]);

        let mut profiler = Self {
            bench: Bench { catalog: catalog.into(), rules: bench.rules.clone(), seed: Goal::SEED },
            profiles: Arc::default(),
        };
        let cast: Vec<_> = [cast::WIELDER, cast::TARGET].map(|id| bench.catalog.characters.get(id).cloned()).into();
        let worn = cast
            .iter()
            .flatten()
            .flat_map(|character| character.wears.iter().chain(&character.shield))
            .map(String::as_str);
        let props = worn.chain([cast::SHIELD, cast::THREATS[0]]).map(|id| profiler.gear(&Kit::new(id))).collect();
        profiler.profiles = profile_cache.profiles_under((bench.rules.clone(), cast, props));
        profiler
    }

    fn gear(&self, kit: &Kit) -> Option<Gear> {
        Gear::from_kit(&self.bench.catalog, &self.bench.rules, kit).ok()
    }

    pub fn simulation(&self, encounter: Encounter, kit: &Kit) -> Result<Simulation, SetupError> {
        Simulation::shared(&self.bench.catalog, &self.bench.rules, &encounter.scenario(std::slice::from_ref(kit)))
    }

    /// The mean of something about each trial.
    fn mean(&self, scenario: &Scenario, trials: u64, read: impl Fn(&Simulation, Trial) -> f64) -> f64 {
        let Ok(simulation) = Simulation::shared(&self.bench.catalog, &self.bench.rules, scenario) else { return 0.0 };
        (0..trials).map(|number| read(&simulation, Trial::new(self.bench.seed, number))).sum::<f64>() / trials as f64
    }

    fn of_outcomes(&self, scenario: &Scenario, read: impl Fn(&Outcome) -> f64) -> f64 {
        self.mean(scenario, Self::TRIALS, |simulation, trial| read(&simulation.run(trial)))
    }

    /// One pull at a dummy, with a remote charge set off, and then so many seconds of nothing.
    fn one_pull(&self, holds: &[Kit], distance_m: f64, idle_seconds: u32) -> Scenario {
        let mut orders = vec![engage(Some(1))];
        if let Order::Engage(firing) = &mut orders[0] {
            // Told whom to attack, the wielder stands his ground.
            firing.target = Some("Dummy".into());
        }
        let item = holds.first().and_then(|kit| self.bench.catalog.items.get(&kit.item));
        let parts = item.and_then(|item| item.gun.as_ref()).map(|gun| &gun.parts);
        let detonates = parts.is_some_and(|parts| {
            let is_detonator = parts
                .secondary
                .as_ref()
                .is_some_and(|secondary| secondary.kind == proofhouse_rules::SecondaryKind::Detonate);
            is_detonator && parts.device.as_ref().is_none_or(|device| device.kind == DeviceKind::RemoteCharge)
        });
        if detonates {
            orders.push(Order::Secondary(Firing::default()));
        }
        orders.extend([Order::FollowThrough, Order::Wait { moves: idle_seconds * MOVES_PER_SECOND }]);
        let mut scenario = staged(holds, orders, [dummy(distance_m, Vec::new())], 60);
        scenario.ends_with_orders = true;
        scenario
    }

    /// The share of pulls that hit at a distance.
    fn hit_share(&self, holds: &[Kit], distance_m: f64) -> f64 {
        self.mean(&self.one_pull(holds, distance_m, 10), 2 * Self::TRIALS, |simulation, trial| {
            f64::from(u8::from(simulation.run(trial).tallies[0].hits > 0))
        })
    }

    fn downs_a_minute(&self, encounter: Encounter, holds: &[Kit]) -> f64 {
        let Ok(simulation) = Simulation::shared(&self.bench.catalog, &self.bench.rules, &encounter.scenario(holds))
        else {
            return 0.0;
        };
        let mut downs = 0;
        let mut spent = 0.0;
        for outcome in (0..Self::TRIALS / 2).map(|number| simulation.run(Trial::new(self.bench.seed, number))) {
            downs += outcome.tallies[0].kills;
            // A wielder who is beaten, or gives up, has spent the whole time.
            spent += if outcome.winner == Some(0) { seconds(outcome.moves) } else { Encounter::SECONDS.into() };
        }
        60.0 * downs as f64 / spent
    }

    fn tempo(&self, holds: &[Kit]) -> f64 {
        const SECONDS: u32 = 20;
        let mut scenario = staged(holds, vec![engage(None)], [dummy(NEAR_M, Vec::new())], SECONDS);
        // Without a wall at its back, a weapon that throws the dummy back would spend the time walking after it.
        let mut wall = proofhouse_rules::Barrier::default();
        wall.from = Point::new(NEAR_M + 1.5, -20.0);
        wall.to = Point::new(NEAR_M + 1.5, 20.0);
        scenario.walls.push(wall);
        self.mean(&scenario, Self::TRIALS / 4, |simulation, trial| simulation.run(trial).tallies[0].shots as f64)
            / f64::from(SECONDS)
    }

    fn delay_seconds(&self, holds: &[Kit]) -> f64 {
        const SECONDS: u32 = 30;
        let arrival = |orders| {
            let runner = dummy(RUN_M, vec![Order::Move { to: Point::new(1.0, 0.0) }]);
            let mut scenario = staged(holds, orders, [runner], SECONDS);
            // The wielder waits, where closing in would shorten the run.
            for order in &mut scenario.actors[0].orders {
                if let Order::Engage(firing) = order {
                    firing.target = Some("Dummy".into());
                }
            }
            self.mean(&scenario, Self::TRIALS / 6, |simulation, trial| {
                let has_come = |to: &Point| to.distance_m(Point::default()) < 1.5;
                let events = crate::events_of(simulation, trial);
                let arrival = events.iter().find(
                    |event| matches!(&event.what, Happening::Moved { to, .. } if event.actor.index() == 1 && has_come(to)),
                );
                arrival.map_or(SECONDS.into(), |event| seconds(event.at_moves))
            })
        };
        // An order at someone out of range is refused, so it is given again each second.
        let attempts = (0..SECONDS).flat_map(|_| [engage(None), Order::Wait { moves: MOVES_PER_SECOND }]);
        (arrival(attempts.collect()) - arrival(Vec::new())).max(0.0)
    }

    /// Of one weapon, or of a pair that alternates.
    pub fn profile(&self, holds: &[Kit]) -> Profile {
        let gear: Vec<_> = holds.iter().filter_map(|kit| self.gear(kit)).collect();
        if let Some(known) = self.profiles.get(&gear) {
            return known;
        }
        let at_once = self.one_pull(holds, NEAR_M, 0);
        let damage = |outcome: &Outcome| outcome.tallies[0].damage as f64;
        let one_pull = self.of_outcomes(&at_once, damage);
        let hands = Probe::default().hands(&self.bench);
        let read = |axis| match axis {
            Axis::In(encounter) => self.downs_a_minute(encounter, holds),
            Axis::HoldsBack => self.delay_seconds(holds),
            Axis::Tempo => self.tempo(holds),
            Axis::FirstHit => self.of_outcomes(&at_once, |outcome| seconds(outcome.moves)),
            Axis::Reach => DISTANCES_M
                .into_iter()
                .find(|distance_m| self.hit_share(holds, *distance_m) >= LEAST_HIT_SHARE)
                .unwrap_or_default(),
            Axis::Unattended => (self.of_outcomes(&self.one_pull(holds, NEAR_M, 10), damage) - one_pull).max(0.0),
            Axis::OnePull => one_pull,
            Axis::Sockets => {
                gear.iter().filter_map(|gear| gear.item().gun.as_ref()).map(|gun| f64::from(gun.sockets)).sum()
            }
            Axis::FreeHands => f64::from(u8::from(matches!(&gear[..], [only] if !hands.fills_a_set(only)))),
        };
        let profile = Profile::measured_by(read);
        self.profiles.insert(gear, profile);
        profile
    }

    /// The weapons that have a design, by id.
    fn designed(&self) -> impl Iterator<Item = &Arc<Item>> {
        self.bench.catalog.items.values().filter(|item| item.gun.as_ref().is_some_and(|gun| gun.design.is_some()))
    }
}
