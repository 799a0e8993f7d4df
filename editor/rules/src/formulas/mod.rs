//! The base formulas, which differ from one release of the game to the next.
//!
//! A family is a type that implements the six traits of [`Formulas`], each in a file of its own, and
//! [`RuleSet::formulas`](crate::RuleSet::formulas) chooses one. What Proofhouse adds to every family, such as the
//! one-hand and off-hand multipliers, is applied afterwards by `handling`.

mod cdda_0f;
mod inputs;
mod outputs;

use std::fmt::Debug;
use std::panic::RefUnwindSafe;

pub(crate) use cdda_0f::Cdda0f;
pub(crate) use inputs::{ArmorLayer, BlockAttempt, BlowPart, BlowRolls, GradedHit, HeldGun, Insertion, Loader};
pub(crate) use outputs::{HitGrade, MisfireRoll, ShotDamage, ShotError, ThrowBasis};

use crate::dice::Dice;
use crate::loadout::Wielded;
use crate::{AimLevel, BodyPart, Damage, DamageType, Figure, Gear, Loadout, Shooting};

/// One family of formulas. The auto traits keep those of the public types that refer to one.
pub(crate) trait Formulas:
    AimFormulas + ShotFormulas + TimeFormulas + MeleeFormulas + PartFormulas + ArmorFormulas + Debug + Sync + RefUnwindSafe
{
}

/// How recoil rises and falls.
pub(crate) trait AimFormulas {
    /// How this wielder aims this gun.
    fn aiming(&self, held: &HeldGun) -> Box<dyn Aiming>;

    /// What each round adds to recoil, in arcminutes.
    fn kick(&self, held: &HeldGun) -> Figure;

    /// The share of the kick that skill puts off until the burst is over.
    fn kick_absorption(&self, held: &HeldGun) -> f64;
}

/// How one wielder aims one gun. Recoil is in arcminutes.
pub(crate) trait Aiming: Debug + Send + Sync + RefUnwindSafe {
    /// The recoil that aiming cannot get below.
    fn limit(&self) -> Figure;

    /// The recoil at which a level is reached.
    fn level(&self, level: AimLevel) -> Figure;

    /// The time from unaimed to a level.
    fn moves_to(&self, level: AimLevel) -> Figure;

    /// Aims from `recoil` until it is down to `goal`, time runs out or no sight helps.
    /// Returns the moves spent and the recoil reached.
    fn aim(&self, recoil: f64, goal: f64, most_moves: u32) -> (u32, f64);
}

/// Whether a shot goes off, where it goes and what it carries.
pub(crate) trait ShotFormulas {
    fn shot_error(&self, held: &HeldGun) -> ShotError;

    /// How far a shot flies, before the limit of all ranges.
    fn range_m(&self, held: &HeldGun) -> Figure;

    fn shot_damage(&self, held: &HeldGun) -> ShotDamage;

    fn throw_basis(&self, loadout: &Loadout, wielded: &Wielded) -> ThrowBasis;

    /// The angle between one round and the line of aim, in arcminutes.
    fn roll_error(&self, shooting: &Shooting, recoil: f64, dice: &mut Dice) -> f64;

    /// Whether the next round goes off. None for a gun that never jams, which rolls nothing.
    fn roll_misfire(&self, shooting: &Shooting, dirt: u32, dice: &mut Dice) -> Option<MisfireRoll>;

    /// The dirt in a gun once it has fired one more round (rule F7).
    fn dirt_after_round(&self, shooting: &Shooting, dirt: u32) -> u32;

    /// Whether the round that left so much dirt has also damaged the gun.
    fn roll_fouling_damage(&self, shooting: &Shooting, dirt: u32, dice: &mut Dice) -> bool;
}

/// How many moves actions take.
pub(crate) trait TimeFormulas {
    /// One trigger pull.
    fn pull_moves(&self, held: &HeldGun) -> Figure;

    /// The gun's reload time with its mods, before the wielder has a part in it.
    fn base_reload_moves(&self, held: &HeldGun) -> Figure;

    /// A reload that handles no rounds or magazine.
    fn bare_reload_moves(&self, loader: &Loader, base_moves: &Figure) -> Figure;

    /// Putting loose rounds in.
    fn inserting_moves(&self, loader: &Loader, base_moves: &Figure, rounds: &Insertion) -> Figure;

    /// Taking a magazine out and putting a full one in.
    fn magazine_change_moves(&self, loader: &Loader, base_moves: &Figure, magazine: &Insertion) -> Figure;

    /// A melee attack with no technique.
    fn attack_moves(&self, loadout: &Loadout, wielded: &Wielded) -> Figure;

    /// Recovering from a melee attack that missed.
    fn miss_moves(&self, loadout: &Loadout, wielded: &Wielded) -> u32;

    fn throw_moves(&self, loadout: &Loadout, wielded: &Wielded) -> Figure;
}

/// Whether a melee attack lands, and how hard.
pub(crate) trait MeleeFormulas {
    /// What the attack rolls against dodge, with what techniques add to it.
    fn accuracy(&self, loadout: &Loadout, wielded: &Wielded, technique_bonus: f64) -> Figure;

    /// The dodge that follows from stats and encumbrance.
    fn dodge(&self, loadout: &Loadout) -> Figure;

    /// The chance of a critical, and the higher one of an attack that far outdoes the dodge.
    fn critical_chances(&self, loadout: &Loadout, wielded: &Wielded) -> [f64; 2];

    /// A weapon's damage of one type at a damage level.
    fn listed_damage(&self, gear: &Gear, kind: DamageType, wear: u8) -> f64;

    /// Before armour, and without criticals.
    fn mean_blow_damage(&self, part: &BlowPart) -> Figure;

    fn blow_damage(&self, part: &BlowPart, rolls: BlowRolls, is_critical: bool) -> Damage;
}

/// Where a hit lands on a body.
pub(crate) trait PartFormulas {
    /// For a melee attack that beat the defence by `margin`.
    fn roll_part_struck(&self, margin: f64, dice: &mut Dice) -> BodyPart;

    /// For a shot that is `missed_by` of the body's radius from its middle, and is no headshot.
    fn roll_part_shot(&self, missed_by: f64, dice: &mut Dice) -> BodyPart;

    /// The game's grade of a shot's hit.
    fn roll_grade(&self, hit: &GradedHit, dice: &mut Dice) -> HitGrade;
}

/// What blocks and armour take off a hit.
pub(crate) trait ArmorFormulas {
    /// The share of one type of damage that a block lets through.
    fn share_past_block(&self, block: &BlockAttempt, kind: DamageType) -> f64;

    /// Takes off `damage` what a layer absorbs, once its coverage has applied. Returns the damage levels that the
    /// layer gains by it.
    fn roll_absorption(&self, layer: &ArmorLayer, damage: &mut [Damage], dice: &mut Dice) -> u8;
}
