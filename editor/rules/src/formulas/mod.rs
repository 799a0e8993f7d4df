//! The base formulas, which differ from one release of the game to the next.
//!
//! A family is a type that implements the seven traits of [`Formulas`], each in a file of its own, and
//! [`RuleSet::formulas`](crate::RuleSet::formulas) chooses one. What Proofhouse adds to every family, such as the
//! one-hand and off-hand multipliers, is applied afterwards by `handling`.

mod cdda_0f;
mod cdda_0hi;
mod inputs;
mod outputs;

use std::fmt::Debug;
use std::panic::RefUnwindSafe;

pub(crate) use cdda_0f::Cdda0f;
pub(crate) use cdda_0f::faults::malfunction_chance;
pub(crate) use cdda_0hi::Cdda0hi;
pub(crate) use inputs::{BlowPart, BlowRolls, GradedHit, GunState, HeldGun, Insertion, Loader, Pellet};
pub(crate) use outputs::{Fittings, Heating, HitGrade, MisfireRoll, ShotDamage, ShotError, ThrowBasis};

use crate::dice::Dice;
use crate::events::Misfire;
use crate::gear::FittedMod;
use crate::handling::UNAIMED;
use crate::hits::defence::Defence;
use crate::loadout::Guard;
use crate::loadout::Wielded;
use crate::{
    AimLevel, Ammo, BodyPart, Catalog, Character, Damage, DamageType, Denial, Figure, Gear, Gun, Item, Loadout,
    Posture, Protection, Shooting, Size,
};

/// One family of formulas. The auto traits keep those of the public types that refer to one.
pub(crate) trait Formulas:
    AimFormulas
    + ShotFormulas
    + FaultFormulas
    + TimeFormulas
    + MeleeFormulas
    + PartFormulas
    + ArmorFormulas
    + Debug
    + Sync
    + RefUnwindSafe
{
}

/// How recoil rises and falls.
pub(crate) trait AimFormulas {
    /// How this wielder aims this gun.
    fn aiming(&self, held: &HeldGun) -> Box<dyn Aiming>;

    /// What each round adds to recoil, in arcminutes.
    fn kick(&self, held: &HeldGun, posture: Posture) -> Figure;

    /// The recoil of someone who has swung through an angle to a new target.
    fn recoil_after_turn(&self, shooter: &Character, recoil: f64, degrees: f64) -> f64;

    /// The share of the kick that skill puts off until the burst is over.
    fn kick_absorption(&self, held: &HeldGun) -> f64;
}

/// How one wielder aims one gun. Recoil is in arcminutes.
pub(crate) trait Aiming: Debug + Send + Sync + RefUnwindSafe {
    /// The recoil that aiming cannot get below.
    fn limit(&self) -> Figure;

    /// Careful aim leaves one part in so many of the recoil that aiming can take away.
    fn careful_divisor(&self) -> f64;

    /// The aim speed whose working is shown with an aiming time.
    fn shown_speed(&self) -> &Figure;

    /// The recoil at which a level is reached.
    fn level(&self, level: AimLevel) -> Figure {
        let limit = self.limit();
        let within_one_part_in = |parts: f64| (&limit + (UNAIMED - &limit) / parts).floor();
        let recoil = match level {
            AimLevel::None => Figure::from(UNAIMED),
            AimLevel::Regular => within_one_part_in(10.0),
            AimLevel::Careful => within_one_part_in(self.careful_divisor()),
            AimLevel::Precise => limit,
        };
        recoil.named("aim error", "arcmin")
    }

    /// The time from unaimed to a level.
    fn moves_to(&self, level: AimLevel) -> Figure {
        let count_moves = |_speed, goal| f64::from(self.aim(UNAIMED, goal, u32::MAX).0);
        self.shown_speed().combine("moves to settle", self.level(level), count_moves).named("aiming time", "moves")
    }

    /// Aims from `recoil` until it is down to `goal`, time runs out or no sight helps.
    /// Returns the moves spent and the recoil reached.
    fn aim(&self, recoil: f64, goal: f64, most_moves: u32) -> (u32, f64);
}

/// Where a shot goes and what it carries.
pub(crate) trait ShotFormulas {
    /// What follows from a gun, its mods and its round, whoever holds it.
    fn fittings(&self, catalog: &Catalog, gun: &Gun, mods: &[FittedMod], ammo: Option<&Ammo>) -> Fittings;

    /// Why this wielder cannot fire it, beyond what the grip rules out.
    fn firing_denial(&self, held: &HeldGun) -> Option<Denial>;

    /// The energy that one shot uses.
    fn energy_kj(&self, gun: &Gun, mods: &[FittedMod]) -> Figure;

    fn shot_error(&self, held: &HeldGun) -> ShotError;

    /// How far a shot flies, before the limit of all ranges.
    fn range_m(&self, held: &HeldGun) -> Figure;

    fn shot_damage(&self, held: &HeldGun) -> ShotDamage;

    fn throw_basis(&self, loadout: &Loadout, wielded: &Wielded) -> ThrowBasis;

    /// The angle between one round and the line of aim, in arcminutes.
    fn roll_error(&self, shooting: &Shooting, recoil: f64, dice: &mut Dice) -> f64;

    /// The error of one of a round's pellets, to the right and upwards, in arcminutes.
    fn roll_pellet_error(&self, pellet: &Pellet, dice: &mut Dice) -> [f64; 2];

    /// The size that a target has to a shot that is aimed at it.
    fn size_to_shot(&self, target: &Character, is_wide: bool) -> Size;
}

/// What stops a gun, and what firing does to it.
pub(crate) trait FaultFormulas {
    /// Under the game's cycling, whether a round with too little recoil leaves its case in this gun.
    fn weak_round_fails_to_cycle(&self, item: &Item, fittings: &Fittings) -> bool;

    /// Whether guns jam, and are then cleared by trying until it works.
    fn has_jams(&self) -> bool;

    /// How many tries it takes on average to clear a jam.
    fn clearing_tries(&self, mender: &Character) -> Figure;

    /// The chance that a round jams the gun.
    fn jam_percent(&self, shooting: &Shooting, wear: u8) -> Figure;

    /// Whether the next round goes off. None for a gun that never jams, which rolls nothing.
    fn roll_misfire(&self, shooting: &Shooting, state: GunState, dice: &mut Dice) -> Option<MisfireRoll>;

    /// None for a gun that never gets too hot.
    fn heating(&self, held: &HeldGun) -> Option<Heating>;

    /// What comes of trying a round in a gun that is too hot. None if it fires all the same.
    fn roll_overheating(&self, heating: &Heating, dice: &mut Dice) -> Option<Misfire>;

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

    /// What a posture multiplies that by.
    fn attack_time_factor(&self, posture: Posture) -> f64;

    /// One step, before load.
    fn step_moves(&self, loadout: &Loadout) -> f64;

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

    /// Whether a defender dodges every attack, and not just the first of each second.
    fn dodges_without_limit(&self, defender: &Character) -> bool;

    /// The chance of a critical, and the higher one of an attack that far outdoes the dodge.
    fn critical_chances(&self, loadout: &Loadout, wielded: &Wielded) -> [f64; 2];

    /// A weapon's damage of one type at a damage level.
    fn listed_damage(&self, gear: &Gear, kind: DamageType, wear: u8) -> f64;

    /// Before armour, and without criticals.
    fn mean_blow_damage(&self, part: &BlowPart) -> Figure;

    /// `critical` is present for a critical: the share of the struck part's vitals that armour leaves bare.
    fn blow_damage(&self, part: &BlowPart, rolls: BlowRolls, critical: Option<f64>) -> Damage;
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

/// What armour is, and what it and blocks take off a hit.
pub(crate) trait ArmorFormulas {
    /// An item's coverings with their materials looked up.
    fn protections(&self, catalog: &Catalog, item: &Item) -> Vec<Protection>;

    /// The share of a part that an item covers, in percent.
    fn part_coverage(&self, gear: &Gear, part: BodyPart) -> Figure;
    /// The chance in percent that something worn meets a hit anywhere on a part, given its coverage where it lies.
    fn guard_coverage(&self, guard: &Guard, part: BodyPart, coverage_of: fn(&Protection) -> f64) -> f64;

    /// How much an item encumbers a part, before it is fitted to anyone.
    fn part_encumbrance(&self, gear: &Gear, part: BodyPart) -> Figure;

    /// How much all that someone wears encumbers a part.
    fn worn_encumbrance(&self, loadout: &Loadout, part: BodyPart) -> f64;

    /// Lets blocks, shields and armour work on a hit, and wears them.
    fn defend(&self, defence: &mut Defence);
}
