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
    /// Present if every trial ends just as it does with the bare weapon. Each kind of roll has its own dice, so an affix
    /// that does nothing disturbs nothing.
    pub(super) fn idle_affix(&self, single: &Combination) -> Option<IdleAffix> {
        let builds = [single, &Combination::bare(&single.weapon)].map(|combination| combination.build(&self.arena));
        let encounters = Encounter::FOR_AFFIXES.into_iter().chain(Encounter::STANDARD);
        for axis in encounters.map(Axis::In).chain([Axis::Stands(0), Axis::HoldsBack]) {
            let [Some(with), Some(without)] = builds.each_ref().map(|build| self.arena.fight(build, axis)) else {
                continue;
            };
            let mut trials = (0..TRIALS).map(|number| self.arena.trial(number));
            if trials.any(|trial| with.run(trial) != without.run(trial)) {
                return None;
            }
        }
        let affix = single.affixes.first()?.clone();
        let design = self.arena.bench().catalog.items.get(&single.weapon)?.design();
        let recommended = design.is_some_and(|design| design.best_affixes.contains(&affix));
        Some(IdleAffix { weapon: single.weapon.clone(), affix, recommended })
    }
}
