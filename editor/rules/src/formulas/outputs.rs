//! What formulas give, where that is more than a number.

use crate::definitions::facts::{AmmoEffects, HeatFaults};
use crate::events::Misfire;
use crate::{BodyPart, Damage, Explosion, Figure};

/// What follows from a gun, its mods and its round, whoever holds it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Fittings {
    pub(crate) effects: AmmoEffects,
    /// What goes off where a shot ends.
    pub(crate) explosions: Vec<Explosion>,
    /// The least recoil that cycles it.
    pub(crate) min_cycle_recoil: f64,
    /// What its mods add to the strength that it needs.
    pub(crate) added_min_strength: f64,
    /// Multiplies the spread of the round's pellets.
    pub(crate) pellet_spread_multiplier: f64,
}

/// How a gun with its mods heats up and cools down.
#[derive(Clone, Debug)]
pub(crate) struct Heating {
    pub(crate) threshold: Figure,
    pub(crate) heat_per_shot: Figure,
    pub(crate) cooling_per_second: Figure,
    /// The heat under which a locked gun fires again.
    pub(crate) unlocking_heat: f64,
    /// What venting takes away.
    pub(crate) vented_heat: f64,
    /// What goes off if the gun blows up.
    pub(crate) explosion: Explosion,
    pub(crate) faults: HeatFaults,
    pub(crate) durability: u32,
}

/// What makes a shot miss, besides recoil.
pub(crate) struct ShotError {
    /// Of gun, mods and round.
    pub(crate) dispersion: Figure,
    /// The width of the gun's own, bell-shaped error, in arcminutes.
    pub(crate) spread: Figure,
    /// The widths of the evenly drawn errors, in arcminutes.
    pub(crate) wobbles: [Figure; 4],
    /// Multiplies the whole error.
    pub(crate) multiplier: f64,
}

pub(crate) struct ShotDamage {
    /// All types together.
    pub(crate) total: Figure,
    /// The armour that the first part ignores.
    pub(crate) pierce: Figure,
    /// What each projectile carries.
    pub(crate) per_projectile: Vec<Damage>,
    /// Present if a load of pellets strikes a target at arm's length as one: what it then carries.
    pub(crate) point_blank: Option<Vec<Damage>>,
}

/// What the thrower and the item make of a throw, whatever the target.
pub(crate) struct ThrowBasis {
    /// The bash damage that weight adds.
    pub(crate) impact: Figure,
    /// The sides of the dice that a dodge is measured against.
    pub(crate) speed: u32,
    /// In arcminutes, as is the next.
    pub(crate) steady_error: Figure,
    pub(crate) error_per_dodge: Figure,
}

pub(crate) struct MisfireRoll {
    /// None if the round goes off.
    pub(crate) cause: Option<Misfire>,
    /// The roll, and what it had to be under for that cause, or else for any.
    pub(crate) roll: f64,
    pub(crate) chance: f64,
}

impl MisfireRoll {
    /// Tries each cause in turn with one roll.
    pub(crate) fn among(causes: impl IntoIterator<Item = (Misfire, f64)>, roll: f64) -> Self {
        let mut chance = 0.0;
        for (cause, chance_of_cause) in causes {
            chance += (1.0 - chance) * chance_of_cause;
            if roll < chance {
                return Self { cause: Some(cause), roll, chance };
            }
        }
        Self { cause: None, roll, chance }
    }
}

pub(crate) struct HitGrade {
    /// From 0 for a perfect hit.
    pub(crate) value: f64,
    /// Present if the grade settles where the hit lands.
    pub(crate) part: Option<BodyPart>,
    pub(crate) damage_multiplier: f64,
}

impl HitGrade {
    /// The grade from which a projectile is dodged.
    pub(crate) const DODGED: f64 = 1.0;
}
