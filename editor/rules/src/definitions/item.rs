//! Items, and the roles that they can have.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::facts::{Flag, Flags};
use super::{
    Ammo, Armor, Damage, Design, FaultSource, Gun, GunMod, Magazine, MeleeBuild, Shield, TriggerKind, is_default,
};
use crate::Named;

/// Any thing. Its roles are the optional parts: one item can be a gun, a gun mod and armour at once.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Item {
    /// Its key in the catalog.
    pub id: String,
    /// What people call it.
    pub name: String,
    /// The weight of one, bare.
    pub weight_g: f64,
    /// The volume of one; for rounds, of a whole stack.
    pub volume_ml: f64,
    /// Its longest side.
    pub length_mm: f64,
    /// Flags such as `ALWAYS_TWOHAND`. Those that the rules do not know are ignored.
    pub flags: BTreeSet<String>,
    /// The strength needed to use it in any grip.
    pub min_strength: f64,
    /// Material ids, each with its share.
    pub materials: Vec<(String, f64)>,
    /// The damage of a blow with it.
    pub melee_damage: Vec<Damage>,
    /// The damage of a throw, before what weight adds.
    pub thrown_damage: Vec<Damage>,
    /// Its bonus to melee accuracy.
    pub to_hit: f64,
    /// The ids of the techniques that it offers.
    pub techniques: Vec<String>,
    /// The ids of its weapon categories.
    pub categories: Vec<String>,
    /// The light that it gives.
    pub light: f64,
    /// Present if it has pockets: whether one of them is see-through.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub see_through_pocket: Option<bool>,
    /// The one-hand multipliers that its author gave.
    pub one_hand: OneHandFields,
    /// Present if it fires.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gun: Option<Gun>,
    /// Present if it is fired.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ammo: Option<Ammo>,
    /// Present if it holds rounds, as a magazine or inside a gun.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub magazine: Option<Magazine>,
    /// Present if it attaches to a gun.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gun_mod: Option<GunMod>,
    /// Present if it protects.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub armor: Option<Armor>,
    /// Present if that protection is used as a shield's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shield: Option<Shield>,
    /// The ways in which it gets faults.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fault_sources: Vec<FaultSource>,
    /// Its affixes and design, unless it is a gun.
    #[serde(default, skip_serializing_if = "is_default")]
    pub melee_build: MeleeBuild,
}

impl Item {
    /// Whether it has this flag.
    pub fn has_flag(&self, flag: &str) -> bool {
        self.flags.contains(flag)
    }

    /// Whether it is a gun whose action is worked by hand after every shot (rules A1 and A7).
    ///
    /// A trigger that its author gave decides. Otherwise a cost for working the action makes it manual, unless it
    /// loads itself; and with no cost, a manual template or the flag `PUMP_ACTION` does.
    pub fn is_manual(&self) -> bool {
        let Some(gun) = &self.gun else { return false };
        if let Some(trigger) = &gun.parts.trigger {
            return trigger.kind == TriggerKind::Manual;
        }
        match gun.manual_action_moves {
            Some(_) => gun.min_cycle_recoil <= 0.0,
            None => gun.manual_template || Flags::of(self).has(Flag::PumpAction),
        }
    }

    /// What it is meant to be, whether it is a gun or not.
    pub fn design(&self) -> Option<&Design> {
        self.gun.as_ref().map_or(&self.melee_build.design, |gun| &gun.design).as_ref()
    }

    /// The ids of the affixes that it always has.
    pub fn fixed_affixes(&self) -> &[String] {
        self.gun.as_ref().map_or(&self.melee_build.affixes, |gun| &gun.affixes)
    }

    /// How many affixes it can carry, those included.
    pub fn sockets(&self) -> u32 {
        self.gun.as_ref().map_or(self.melee_build.sockets, |gun| gun.sockets)
    }

    /// Whether it is one of a kind: it takes no more affixes, and never drops at random.
    pub fn is_named(&self) -> bool {
        self.gun.as_ref().map_or(self.melee_build.is_named, |gun| gun.is_named)
    }

    /// How many affixes can be added to it.
    pub fn free_sockets(&self) -> u32 {
        if self.is_named() { 0 } else { self.sockets().saturating_sub(self.fixed_affixes().len() as u32) }
    }

    pub(crate) fn named(&self) -> Named {
        Named::new(&self.id, &self.name)
    }

    /// The volume of a single one, where [`Item::volume_ml`] may be a stack's.
    pub(crate) fn unit_volume_ml(&self) -> f64 {
        self.volume_ml / f64::from(self.ammo.as_ref().map_or(1, |ammo| ammo.stack_size.max(1)))
    }
}

/// Authored one-hand multipliers. The rules derive those that are absent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct OneHandFields {
    /// Multiplies a blow's time.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub melee_time: Option<f64>,
    /// Multiplies a blow's damage after armour.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub melee_damage: Option<f64>,
    /// Multiplies a shot's whole error.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dispersion: Option<f64>,
    /// Multiplies the kick.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub recoil: Option<f64>,
    /// Multiplies the reload time.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reload: Option<f64>,
}
