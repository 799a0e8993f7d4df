//! What formulas give, where that is more than a number.

use crate::events::Misfire;
use crate::{Damage, Figure};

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

pub(crate) struct HitGrade {
    /// From 0 for a perfect hit.
    pub(crate) value: f64,
    pub(crate) is_headshot: bool,
    pub(crate) damage_multiplier: f64,
}

impl HitGrade {
    /// The grade from which a projectile is dodged.
    pub(crate) const DODGED: f64 = 1.0;
}
