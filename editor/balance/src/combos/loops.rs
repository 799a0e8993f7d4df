//! Combinations that never run out of ammo, or never let the enemy act.

use proofhouse_project::cast;
use proofhouse_rules::{Firing, Kit, Order, Outcome, PayloadKind, ReloadKind, Scenario, Simulation, Trial};
use serde::Serialize;

use super::candidates::{deploys, has_effect};
use super::{Combination, Search};
use crate::arena::{WIELDER, dummy, staged};
use crate::statistics::{LineSide, Looks};
use crate::{Arena, Build, Estimate};

/// It is a loop if it clearly holds in more than half of the trials.
const LOOKS: Looks = Looks(&[12, 48]);
const AMMO_SECONDS: u32 = 300;
/// With no spare rounds, it must fire so many magazines.
const LEAST_MAGAZINES: u64 = 5;
const LOCK_SECONDS: u32 = 60;
const ENEMY: usize = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum LoopKind {
    EndlessAmmo,
    MeleeLock,
    GunLock,
}

impl LoopKind {
    const ALL: [Self; 3] = [Self::EndlessAmmo, Self::MeleeLock, Self::GunLock];

    pub fn title(self) -> &'static str {
        ["Never runs out of ammo", "An enemy with a club never strikes", "An enemy with a pistol never fires"]
            [self as usize]
    }

    pub fn method(self) -> &'static str {
        [
            "With no spare rounds, it fires for five minutes at an enemy who is replaced each time they go down.",
            "An enemy who cannot be put down comes on from 6 m for a minute.",
            "An enemy who cannot be put down aims from 4 m for a minute. Their first shot does not count.",
        ][self as usize]
    }

    fn scenario(self, build: &Build) -> Scenario {
        let mut wielder = build.wielder(vec![build.engage(None, None)]);
        let mut enemy = dummy(if self == Self::MeleeLock { 6.0 } else { 4.0 }, Vec::new());
        if self == Self::EndlessAmmo {
            wielder.holds.iter_mut().chain(&mut wielder.second_set).for_each(|kit| kit.spare_rounds = Some(0));
            enemy.character = Some(cast::TARGET.into());
            enemy.replaced_when_down = true;
            let mut scenario = staged(wielder, [enemy], AMMO_SECONDS);
            scenario.ends_with_orders = true;
            return scenario;
        }
        enemy.holds = vec![Kit::new(cast::THREATS[if self == Self::MeleeLock { 0 } else { 3 }])];
        enemy.orders = vec![Order::Engage(Firing::default())];
        staged(wielder, [enemy], LOCK_SECONDS)
    }

    fn holds_in(self, outcome: &Outcome, capacity: u32) -> bool {
        let [wielder, enemy] = [WIELDER, ENEMY].map(|actor| outcome.tallies[actor]);
        match self {
            Self::EndlessAmmo => {
                let is_still_firing = wielder.refusals == 0 && outcome.down_at_moves[WIELDER].is_none();
                is_still_firing && wielder.shots >= LEAST_MAGAZINES * u64::from(capacity.max(1))
            }
            // The enemy stops when the wielder falls, by whatever hand.
            _ if outcome.down_at_moves[WIELDER].is_some() => false,
            Self::MeleeLock => enemy.blows == 0,
            Self::GunLock => enemy.shots <= 1,
        }
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Loop {
    pub kind: LoopKind,
    #[serde(flatten)]
    pub combination: Combination,
    /// Of the trials.
    pub percent: f64,
    #[serde(skip)]
    build: Build,
    /// The number of one in which it holds.
    #[serde(skip)]
    trial_number: u64,
}

impl Loop {
    pub fn fight(&self, arena: &Arena) -> Option<(Simulation, Trial)> {
        Some((arena.simulate(&self.kind.scenario(&self.build)).ok()?, arena.trial(self.trial_number)))
    }
}

/// One weapon with the same affixes is listed once for a kind of loop, whatever partners it also works with.
pub(super) fn without_repeats<'a>(loops: impl Iterator<Item = &'a Loop>) -> Vec<Loop> {
    let mut seen = std::collections::HashSet::new();
    let mut loops: Vec<_> = loops.cloned().collect();
    loops
        .sort_by(|first, second| (first.kind as u8, &first.combination).cmp(&(second.kind as u8, &second.combination)));
    loops.retain(|found| {
        seen.insert((found.kind as u8, found.combination.weapon.clone(), found.combination.affixes.clone()))
    });
    loops
}

impl Search<'_> {
    /// Those that it has, and that none of its parts has by itself.
    pub(super) fn loops_of(&self, combination: &Combination) -> Vec<Loop> {
        let build = combination.build(&self.arena);
        let is_new =
            |found: &Loop| combination.parts().iter().all(|part| self.measure_loop(part, found.kind).is_none());
        let kinds = LoopKind::ALL.into_iter().filter(|kind| self.could_loop(&build, *kind));
        kinds.filter_map(|kind| self.measure_loop(combination, kind)).filter(is_new).collect()
    }

    fn could_loop(&self, build: &Build, kind: LoopKind) -> bool {
        let mut gear = build.kits().filter_map(|kit| self.arena.gear(kit));
        if kind != LoopKind::EndlessAmmo {
            return gear.any(|gear| {
                deploys(&gear)
                    || has_effect(
                        &gear,
                        &[PayloadKind::Knockback, PayloadKind::Pin, PayloadKind::Pull, PayloadKind::BuildUp],
                    )
            });
        }
        // A gun that loads itself by design needs no spare rounds in the first place.
        let first = gear.next().filter(|_| build.kits().count() == 1);
        first.is_some_and(|gun| {
            let loads_itself = gun.reload().is_some_and(|reload| reload.kind == ReloadKind::Rule);
            !loads_itself && has_effect(&gun, &[PayloadKind::Refill])
        })
    }

    fn measure_loop(&self, combination: &Combination, kind: LoopKind) -> Option<Loop> {
        let build = combination.build(&self.arena);
        let capacity = self.arena.gear(&combination.kit())?.capacity();
        let simulation = self.arena.simulate(&kind.scenario(&build)).ok()?;
        let holds = |number: &u64| kind.holds_in(&simulation.run(self.arena.trial(*number)), capacity);
        // What fails three times in a row is hardly a loop, and that is nearly everything.
        let trial_number = (0..3).find(holds)?;
        let percent = LOOKS.settle(
            |look| Estimate::of_count((0..look.trials).filter(holds).count() as u64, look.trials, look.confidence),
            |percent| percent.is_none_or(|percent| percent.side_of(50.0) != LineSide::Across),
        )?;
        let found = Loop { kind, combination: combination.clone(), percent: percent.value, build, trial_number };
        (percent.side_of(50.0) == LineSide::Above).then_some(found)
    }
}
