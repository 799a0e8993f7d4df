//! Faults, and how they are mended.

use serde::{Deserialize, Serialize};

use super::is_default;
use super::parts::{kinds, part};
use crate::Named;

/// Something wrong with an item. Until it is mended, it makes the item worse, or else stops a gun from firing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Fault {
    /// Its key in the catalog.
    pub id: String,
    /// What people call it.
    pub name: String,
    /// Whether trying to fire mends it first.
    pub mend_on_fire: bool,
    /// Whether the method's first skill shortens mending.
    pub skill_speedup: bool,
    /// Multiplies the mending time when the gun is in one hand or not held; 1 if absent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub one_hand_multiplier: Option<f64>,
    /// The ways to mend it. The first whose skills are met is used.
    pub methods: Vec<MendingMethod>,
    /// Whether a gun that lists it can get it by jamming.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_jam: bool,
    /// Present if the item goes on working, only worse (rule A8).
    #[serde(default, skip_serializing_if = "is_default")]
    pub degradation: Option<Degradation>,
}

part! {
    /// What a [`Fault`] multiplies its item's figures by.
    Degradation {
        /// A shot's whole error.
        dispersion: f64 = 1.0,
        /// The kick of each round.
        recoil: f64 = 1.0,
        /// The damage of a shot or of a melee attack.
        damage: f64 = 1.0,
        /// The time of a pull, of cycling, of a reload and of a melee attack.
        action_time: f64 = 1.0,
        /// The chance that a round does not go off.
        misfire: f64 = 1.0,
        /// What armour or a shield absorbs.
        protection: f64 = 1.0,
    }
}

impl Degradation {
    /// What this and another come to together.
    pub(crate) fn with(self, other: &Self) -> Self {
        Self {
            dispersion: self.dispersion * other.dispersion,
            recoil: self.recoil * other.recoil,
            damage: self.damage * other.damage,
            action_time: self.action_time * other.action_time,
            misfire: self.misfire * other.misfire,
            protection: self.protection * other.protection,
        }
    }
}

kinds! {
    /// What can give an item a fault.
    FaultCause {
        /// A shot does not cycle the gun.
        Cycling = "failing to cycle",
        /// A round jams, or the gun malfunctions.
        Jamming = "jamming",
        /// A round is fired from a dirty gun.
        Fouling = "fouling",
        /// The item drops a damage level.
        #[default]
        Wear = "wear",
    }
}

part! {
    /// One way in which an item gets a fault (rule A8).
    FaultSource {
        /// The fault's id.
        fault: String,
        /// What gives it.
        arises: FaultCause,
        /// The chance each time, from 0 to 1. For fouling it is that of a fully fouled gun, and a cleaner one's is less in
        /// proportion.
        chance: f64 = 1.0,
    }
}

impl Fault {
    pub(crate) fn named(&self) -> Named {
        Named::new(&self.id, &self.name)
    }
}

/// One way to mend a fault.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MendingMethod {
    /// What the mender does.
    pub name: String,
    /// Its base time.
    pub moves: u32,
    /// Skill ids, each with the level needed.
    pub skills: Vec<(String, f64)>,
    /// The ids of the faults that it leaves behind.
    pub turns_into: Vec<String>,
    /// The ids of other faults that it mends too.
    pub also_mends: Vec<String>,
}
