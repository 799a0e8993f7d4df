//! What formulas are asked about.

use std::sync::Arc;

use crate::definitions::facts::{Flag, Flags};
use crate::gear::{Firearm, FittedMod};
use crate::loadout::Wielded;
use crate::{Ammo, BodyPart, Character, DamageType, Gear, Grip, Gun, GunMod, Loadout};

/// A gun in someone's active slot.
pub(crate) struct HeldGun<'a> {
    pub(crate) loadout: &'a Loadout,
    pub(crate) wielded: &'a Wielded<'a>,
    pub(crate) gun: &'a Gun,
    pub(crate) firearm: &'a Arc<Firearm>,
    /// The gun's damage level.
    pub(crate) wear: u8,
}

impl HeldGun<'_> {
    pub(crate) fn character(&self) -> &Character {
        &self.loadout.character
    }

    pub(crate) fn gear(&self) -> &Gear {
        self.wielded.gear
    }

    pub(crate) fn weapon_skill(&self) -> f64 {
        self.character().skill_level(&self.gun.skill)
    }

    /// The mods that count in this grip.
    pub(crate) fn working_mods(&self) -> impl Iterator<Item = &FittedMod> {
        let is_two_handed = self.wielded.grip == Grip::TwoHands;
        self.firearm.mods.iter().filter(move |fitted| is_two_handed || !fitted.flags.has(Flag::NeedsTwoHands))
    }

    /// What those mods change.
    pub(crate) fn gun_mods(&self) -> impl Iterator<Item = &GunMod> {
        self.working_mods().filter_map(FittedMod::gun_mod)
    }

    pub(crate) fn sum_of_mods(&self, field: fn(&GunMod) -> f64) -> f64 {
        self.gun_mods().map(field).sum()
    }

    /// A number of the loaded round; zero if there is none.
    pub(crate) fn of_round(&self, field: fn(&Ammo) -> f64) -> f64 {
        self.firearm.ammo().map_or(0.0, field)
    }
}

/// The state of a gun as a round is tried.
#[derive(Clone, Copy)]
pub(crate) struct GunState {
    pub(crate) dirt: u32,
    /// Whether a jam has been cleared since the last round.
    pub(crate) is_just_cleared: bool,
    /// What its faults do to the chance that the round does not go off.
    pub(crate) misfire_multiplier: f64,
}

/// One of a round's pellets as it leaves the gun.
pub(crate) struct Pellet {
    /// That of the whole shot, to the right and upwards, in arcminutes.
    pub(crate) error: [f64; 2],
    pub(crate) spread_arcminutes: f64,
    pub(crate) distance_m: f64,
    pub(crate) target_radius_m: f64,
}

/// Someone who loads a gun.
#[derive(Clone, Debug)]
pub(crate) struct Loader {
    pub(crate) weapon_skill: f64,
    /// Of one hand.
    pub(crate) hand_encumbrance: f64,
    /// Zero unless the gun is one that strength reloads faster.
    pub(crate) helping_strength: f64,
}

/// What is put into a gun in one go.
pub(crate) struct Insertion {
    /// Those of the round or the magazine.
    pub(crate) flags: Flags,
    /// Of all of it.
    pub(crate) volume_ml: f64,
    pub(crate) count: u32,
}

/// One damage type of a melee attack, before anything is rolled.
#[derive(Clone, Debug)]
pub(crate) struct BlowPart {
    pub(crate) kind: DamageType,
    pub(crate) listed_damage: f64,
    pub(crate) penetration: f64,
    pub(crate) skill: f64,
    pub(crate) strength: f64,
    pub(crate) technique_multiplier: f64,
    pub(crate) one_hand_multiplier: f64,
}

/// What is rolled for the damage of a melee attack.
#[derive(Clone, Copy)]
pub(crate) struct BlowRolls {
    /// How much of the wielder's strength is in it, from 0 to 1.
    pub(crate) strength: f64,
    /// How well it lands, from 0 to 1.
    pub(crate) landing: f64,
}

impl BlowRolls {
    pub(crate) const MEAN: Self = Self { strength: 0.5, landing: 0.5 };
}

/// A projectile that has met a body.
pub(crate) struct GradedHit<'a> {
    /// How far from the body's middle, as a share of its radius.
    pub(crate) missed_by: f64,
    /// The sides of the dice that a dodge is measured against.
    pub(crate) speed: u32,
    /// Before any multiplier, all types together.
    pub(crate) damage: f64,
    pub(crate) critical_multiplier: f64,
    pub(crate) victim_dodge: f64,
    /// Those of an unhurt part.
    pub(crate) victim_hit_points: u32,
    pub(crate) is_victim_monster: bool,
    /// The share of a part's vitals that the victim's armour leaves bare.
    pub(crate) bare_vitals: &'a dyn Fn(BodyPart) -> f64,
}
