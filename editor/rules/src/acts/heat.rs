//! A gun's heat, and what comes of firing one that is too hot.

use serde::{Deserialize, Serialize};

use crate::events::Misfire;
use crate::formulas::Heating;
use crate::hits::explosion::explode;
use crate::hits::shot::Shot;
use crate::hits::wear::wear_out;
use crate::{Blast, Kit, MOVES_PER_SECOND, World};

/// A gun cools at the start of each second. That is worked out when its heat is next asked for.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Heat {
    level: f64,
    /// The second in which it had that level.
    second: u32,
    /// Whether its safety keeps it from firing until it is nearly cold.
    is_locked: bool,
}

impl Heat {
    fn cooled(self, heating: &Heating, now_moves: u32) -> Self {
        let second = now_moves / MOVES_PER_SECOND;
        let lost = heating.cooling_per_second.value() * f64::from(second.saturating_sub(self.second));
        let level = (self.level - lost).max(0.0);
        Self { level, second, is_locked: self.is_locked && level >= heating.unlocking_heat }
    }

    /// How long its safety keeps it locked.
    pub(super) fn moves_until_unlocked(self, heating: &Heating, now_moves: u32) -> u32 {
        let heat = self.cooled(heating, now_moves);
        let seconds = ((heat.level - heating.unlocking_heat) / heating.cooling_per_second.value()).floor() + 1.0;
        if heat.is_locked { moves_until_second(now_moves, seconds) } else { 0 }
    }

    /// How long until it is unlocked, and no hotter than its threshold.
    pub(crate) fn moves_until_safe(self, heating: &Heating, now_moves: u32) -> u32 {
        let excess = self.cooled(heating, now_moves).level - heating.threshold.value();
        let moves = moves_until_second(now_moves, (excess / heating.cooling_per_second.value()).ceil());
        moves.max(self.moves_until_unlocked(heating, now_moves))
    }
}

/// The time until so many more seconds have begun.
fn moves_until_second(now_moves: u32, seconds: f64) -> u32 {
    (seconds as u32).saturating_mul(MOVES_PER_SECOND).saturating_sub(now_moves % MOVES_PER_SECOND)
}

/// Heats the gun by one round, or gives what keeps that round from going off.
pub(super) fn try_round(world: &mut World, shot: &Shot) -> Option<Misfire> {
    let heating = shot.weapon.figures.heating.as_ref()?;
    let formulas = world.rules().formulas();
    let fighter = &mut world.fighters[shot.shooter];
    let heat = &mut fighter.conditions[shot.weapon.item_id()].heat;
    *heat = heat.cooled(heating, world.now);
    let is_too_hot = heat.level > heating.threshold.value();
    let failure = if is_too_hot { formulas.roll_overheating(heating, &mut fighter.dice) } else { None };
    match failure {
        None => heat.level += heating.heat_per_shot.value(),
        Some(Misfire::HeatLock) => heat.is_locked = true,
        Some(Misfire::HeatVent) => heat.level = (heat.level - heating.vented_heat).max(0.0),
        Some(_) => ruin(world, shot, heating, failure == Some(Misfire::HeatExplosion)),
    }
    failure
}

fn ruin(world: &mut World, shot: &Shot, heating: &Heating, explodes: bool) {
    wear_out(world, shot.shooter, shot.weapon.item_id(), Kit::MOST_WEAR + 1);
    if explodes {
        let at = world.place_of(shot.shooter);
        explode(world, shot, &Blast::of(heating.explosion), at, world.place_of(shot.target));
    }
}
