//! What content says, in base units and free of the content's format.
//!
//! The names of these types' fields are the keys of a [`Bundle`](crate::Bundle). A field that is added must be an
//! `Option` or have `#[serde(default)]`, so that earlier bundles still load.

mod affix;
mod armor;
mod character;
mod damage;
mod explosion;
pub(crate) mod facts;
mod fault;
mod gun;
mod item;
mod parts;
mod technique;
mod weapon_sets;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use affix::{Affix, Design, MeleeBuild, Occasion, Proviso, ProvisoKind, RangeBand, Rhythm, State};
pub use armor::{Armor, Covering, EncumbranceModifier, Material, MaterialLayer, Shield, ShieldHold};
pub use character::{Character, Encumbrance, NaturalAttack};
pub use damage::{Damage, DamageType};
pub use explosion::Explosion;
pub use fault::{Degradation, Fault, FaultCause, FaultSource, MendingMethod};
pub use gun::{Adjustment, Ammo, BarrelDamage, FireMode, Gun, GunMod, Magazine, Overheating};
pub use item::{Item, OneHandFields};
pub use parts::{
    Delivery, DeliveryKind, Device, DeviceKind, OtherForm, Parts, Payload, PayloadKind, Reload, ReloadKind, Secondary,
    SecondaryKind, Trigger, TriggerKind,
};
pub use technique::{Bonus, BonusKind, Stat, Technique};
pub use weapon_sets::WeaponSets;

use crate::KitProblem;

/// Every definition that the rules may be asked about, by id.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Catalog {
    /// Weapons, shields, rounds and all other things.
    pub items: BTreeMap<String, Arc<Item>>,
    /// Faults, with their mending methods.
    pub faults: BTreeMap<String, Arc<Fault>>,
    /// What armour is made of.
    pub materials: BTreeMap<String, Arc<Material>>,
    /// Techniques that an attack may use.
    pub techniques: BTreeMap<String, Arc<Technique>>,
    /// Martial-arts bonuses, which apply to every attack that meets their conditions.
    pub martial_bonuses: BTreeMap<String, Arc<Technique>>,
    /// Rules that weapons can carry.
    pub affixes: BTreeMap<String, Arc<Affix>>,
    /// What payloads and affixes build up in bodies.
    pub states: BTreeMap<String, Arc<State>>,
    /// Wielders and targets.
    pub characters: BTreeMap<String, Arc<Character>>,
    /// Loadouts of two sets, which an actor may name.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub loadouts: BTreeMap<String, Arc<WeaponSets>>,
    /// What goes off where a shot ends, by the id of the effect that a round or gun lists.
    #[serde(default)]
    pub explosions: BTreeMap<String, Explosion>,
    /// The id of each ammunition type's default round.
    pub default_rounds: BTreeMap<String, String>,
    /// For each range from 1 m, the error up to which a good hit is an even chance.
    /// Worked out from the geometry if empty.
    pub even_chance_errors: Vec<f64>,
}

/// Keeps what nobody gave out of a bundle.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Catalog {
    /// What a material absorbs of a type of damage. An unknown one absorbs nothing.
    pub(crate) fn resistance(&self, material_id: &str, kind: DamageType) -> f64 {
        self.materials.get(material_id).map_or(0.0, |material| material.resistance(kind))
    }

    pub(crate) fn item(&self, id: &str) -> Result<&Arc<Item>, KitProblem> {
        self.items.get(id).ok_or_else(|| KitProblem::UnknownItem(id.to_owned()))
    }
}
