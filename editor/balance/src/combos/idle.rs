//! Affixes that do nothing on a weapon.

use serde::Serialize;

use super::{Combination, Search};
use crate::{Axis, Encounter};

/// Of each of a dozen fights.
const TRIALS: u64 = 24;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct IdleAffix {
    pub weapon: String,
    pub affix: String,
    /// Whether the weapon's design names it among its best.
    pub recommended: bool,
}

impl Search<'_> {
    /// Whether every trial ends just the same. Each kind of roll has its own dice, so an affix that does nothing disturbs
    /// nothing.
    fn plays_alike(&self, combinations: [&Combination; 2]) -> bool {
        let builds = combinations.map(|combination| combination.build(&self.arena));
        let encounters = Encounter::FOR_AFFIXES.into_iter().chain(Encounter::STANDARD);
        encounters.map(Axis::In).chain([Axis::Stands(0), Axis::HoldsBack]).all(|axis| {
            let [Some(first), Some(second)] = builds.each_ref().map(|build| self.arena.fight(build, axis)) else {
                return true;
            };
            (0..TRIALS).map(|number| self.arena.trial(number)).all(|trial| first.run(trial) == second.run(trial))
        })
    }

    /// Present if it changes nothing, neither alone nor in any of the `linked` pairs.
    pub(super) fn idle_affix(&self, single: &Combination, linked: &[Combination]) -> Option<IdleAffix> {
        let affix = single.affixes.first()?.clone();
        let pairs = linked.iter().filter(|pair| pair.weapon == single.weapon && pair.affixes.contains(&affix));
        for with in [single].into_iter().chain(pairs) {
            let mut without = with.clone();
            without.affixes.retain(|id| *id != affix);
            if !self.plays_alike([with, &without]) {
                return None;
            }
        }
        let design = self.arena.bench().catalog.items.get(&single.weapon)?.design();
        let recommended = design.is_some_and(|design| design.best_affixes.contains(&affix));
        Some(IdleAffix { weapon: single.weapon.clone(), affix, recommended })
    }
}
