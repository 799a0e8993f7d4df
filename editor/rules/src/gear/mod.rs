//! An item put together for use: with its mods, magazine, round, materials and faults looked up.

mod action;
mod faults;
mod feed;
mod firearm;
mod fit;
mod form;
mod melee_affixes;
mod mending;
mod one_hand;
mod protection;

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use action::Action;
pub(crate) use faults::{FaultList, FaultSet};
pub(crate) use feed::Feed;
pub(crate) use firearm::{Firearm, merge_damage};
pub(crate) use fit::FittedMod;
pub use form::Form;
pub(crate) use mending::{Mend, Mender, Mending};
pub use one_hand::{Multiplier, OneHand};
pub use protection::{PartProtection, Protection};
pub(crate) use protection::{ResistingLayer, THINNEST_MM};

use crate::definitions::facts::{Flag, Flags, TechniqueFacts};
use crate::definitions::is_default;
use crate::formulas::Formulas;
use crate::{Affix, Catalog, Fault, Item, KitProblem, Named, Reload, RuleSet, Secondary, ShieldMode, Technique};

const CHIP_RESISTANCE_OF_NO_MATERIAL: f64 = 2.0;

/// The choices that turn an item's definition into a thing in someone's hands.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Kit {
    /// The item's id.
    pub item: String,
    /// The id of the round to load, if not the default.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub round: Option<String>,
    /// The ids of mods to add. One replaces a default mod if their slot is full.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub mods: Vec<String>,
    /// The ids of affixes to put in its sockets.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub affixes: Vec<String>,
    /// Rounds carried besides those loaded. If absent, they are endless and weigh nothing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub spare_rounds: Option<u32>,
    /// The energy that a gun with no battery of its own can draw on. If absent, it is endless.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub energy_kj: Option<f64>,
    /// The ids of faults that it starts with.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub faults: Vec<String>,
    /// The damage level that it starts at, from 0 to 4.
    #[serde(skip_serializing_if = "is_default")]
    pub wear: u8,
    /// The fouling that a gun starts with, from 0 to 10,000.
    #[serde(skip_serializing_if = "is_default")]
    pub dirt: u32,
    /// The rounds that a gun starts with, if it is not full.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub loaded_rounds: Option<u32>,
    /// The hand to take it in, from 0 for the dominant one, if not the first that suits.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hand: Option<usize>,
    /// A shield's mode, if not the usual one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mode: Option<ShieldMode>,
}

impl Kit {
    /// An item is destroyed when its damage level passes this.
    pub const MOST_WEAR: u8 = 4;
    /// The fouling of a gun that can get no dirtier.
    pub const MOST_DIRT: u32 = 10_000;

    /// An item as it comes.
    pub fn new(item: impl Into<String>) -> Self {
        Self { item: item.into(), ..Self::default() }
    }
}

/// An item ready for use. It needs the catalog no more.
#[derive(Clone, Debug)]
pub struct Gear {
    /// What it was put together from, which is all that a saved fight keeps of it.
    kit: Kit,
    item: Arc<Item>,
    /// The item's flags, without and with those of its mods.
    own_flags: Flags,
    flags: Flags,
    pub(crate) technique_facts: TechniqueFacts,
    one_hand: OneHand,
    pub(crate) firearm: Option<Arc<Firearm>>,
    /// Empty for a gun, whose action has the list.
    faults: FaultList,
    /// Present for a melee weapon or a shield that has affixes.
    pub(crate) affix_stand_in: Option<Arc<Gear>>,
    /// That of its toughest material.
    pub(crate) chip_resistance: f64,
    pub(crate) protections: Vec<Protection>,
    pub(crate) techniques: Vec<Arc<Technique>>,
    pub(crate) spare_rounds: Option<u32>,
    formulas: &'static dyn Formulas,
}

/// Two kits that ask for the same gear in different ways give equal gear.
impl PartialEq for Gear {
    fn eq(&self, other: &Self) -> bool {
        self.item == other.item
            && self.one_hand == other.one_hand
            && self.firearm == other.firearm
            && self.protections == other.protections
            && self.techniques == other.techniques
            && self.spare_rounds == other.spare_rounds
            && self.faults == other.faults
            && self.affix_stand_in == other.affix_stand_in
            && self.chip_resistance == other.chip_resistance
            && self.kit.energy_kj == other.kit.energy_kj
            && self.kit.wear == other.kit.wear
            && self.kit.dirt == other.kit.dirt
            && self.kit.loaded_rounds == other.kit.loaded_rounds
    }
}

impl Gear {
    /// Puts a kit together. Broken references inside the definitions are passed over, so that
    /// unfinished content can be tried.
    ///
    /// # Errors
    /// If the kit itself names something unknown, or a round or mod that does not fit.
    pub fn from_kit(catalog: &Catalog, rules: &RuleSet, kit: &Kit) -> Result<Self, KitProblem> {
        Self::of_item(catalog, rules, Arc::clone(catalog.item(&kit.item)?), kit)
    }

    fn of_item(catalog: &Catalog, rules: &RuleSet, item: Arc<Item>, kit: &Kit) -> Result<Self, KitProblem> {
        let firearm = item.gun.as_ref().map(|gun| Firearm::assemble(catalog, rules, &item, gun, kit)).transpose()?;
        let mut faults = FaultList::default();
        if firearm.is_none() {
            faults.add_those_of(catalog, &item, &kit.faults)?;
        }
        let chip_resistances = item.materials.iter().filter_map(|(id, _)| catalog.materials.get(id)?.chip_resistance);
        let own_flags = Flags::of(&item);
        // A mod that is itself a gun keeps its flags.
        let mods = firearm.iter().flat_map(|firearm| &firearm.mods).filter(|fitted| fitted.item.gun.is_none());
        Ok(Self {
            kit: kit.clone(),
            faults,
            affix_stand_in: melee_affixes::stand_in(catalog, rules, &item, kit)?,
            chip_resistance: chip_resistances.reduce(f64::max).unwrap_or(CHIP_RESISTANCE_OF_NO_MATERIAL),
            own_flags,
            flags: mods.fold(own_flags, |flags, fitted| flags.union(fitted.flags)),
            technique_facts: TechniqueFacts::of(&item),
            one_hand: OneHand::of(rules, &item, own_flags, firearm.as_ref()),
            protections: rules.formulas().protections(catalog, &item),
            formulas: rules.formulas(),
            techniques: item.techniques.iter().filter_map(|id| catalog.techniques.get(id).cloned()).collect(),
            spare_rounds: kit.spare_rounds,
            firearm: firearm.map(Arc::new),
            item,
        })
    }

    /// Its definition.
    pub fn item(&self) -> &Item {
        &self.item
    }

    /// Its one-hand multipliers, authored or derived.
    pub fn one_hand(&self) -> &OneHand {
        &self.one_hand
    }

    /// What it protects when used as armour or a shield.
    pub fn protections(&self) -> &[Protection] {
        &self.protections
    }

    /// The round that it is loaded with.
    pub fn round(&self) -> Option<&Item> {
        self.firearm.as_ref()?.round.as_deref()
    }

    /// The ammunition types that it takes, with its mods fitted.
    pub fn ammo_types(&self) -> &[String] {
        self.firearm.as_ref().map_or(&[], |firearm| &firearm.ammo_types)
    }

    /// The mods on it.
    pub fn mods(&self) -> impl Iterator<Item = &Item> {
        self.firearm.iter().flat_map(|firearm| firearm.mods.iter().map(|fitted| &*fitted.item))
    }

    /// The rounds that it holds when full.
    pub fn capacity(&self) -> u32 {
        self.firearm.as_ref().map_or(0, |firearm| firearm.capacity)
    }

    /// The one or two ways in which a gun fires. Empty for anything else.
    pub fn forms(&self) -> &[Form] {
        self.firearm.as_ref().map_or(&[], |firearm| &firearm.forms)
    }

    /// How a gun is made ready again.
    pub fn reload(&self) -> Option<&Reload> {
        self.firearm.as_ref().map(|firearm| &firearm.reload)
    }

    /// A gun's second action. One that was given none has an optic link.
    pub fn secondary(&self) -> Option<&Secondary> {
        self.firearm.as_ref().map(|firearm| &firearm.secondary)
    }

    /// The affixes that it carries, its own rule included.
    pub fn affixes(&self) -> impl Iterator<Item = &Affix> {
        let carrier = self.affix_stand_in.as_deref().unwrap_or(self);
        carrier.firearm.iter().flat_map(|firearm| firearm.affixes.iter().map(|affix| &**affix))
    }

    /// The rounds that one pull can be set to fire, from the fewest. Empty for a gun whose author gave its trigger, and
    /// for anything else.
    pub fn fire_modes(&self) -> Vec<u32> {
        let (Some(gun), Some(form)) = (&self.item.gun, self.forms().first().filter(|form| !form.keeps_rhythm)) else {
            return Vec::new();
        };
        let modes_of_mods = self.mods().filter_map(|item| item.gun_mod.as_ref()).flat_map(|gun_mod| &gun_mod.modes);
        let bursts = gun.modes.iter().chain(modes_of_mods).map(|mode| mode.shots.clamp(1, form.trigger.burst()));
        bursts.chain([1]).collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// Every fault that it starts with or can get.
    pub fn possible_faults(&self) -> impl Iterator<Item = &Fault> {
        self.fault_list().all().iter().map(|fault| &**fault)
    }

    /// How a gun readies its next round.
    pub fn action(&self) -> Option<&Action> {
        self.firearm.as_ref().map(|firearm| &firearm.action)
    }

    /// Its weight with mods, magazine and a full load.
    pub fn weight_g(&self) -> f64 {
        self.weight_with_g(self.capacity())
    }

    /// Its volume with mods, magazine and a full load.
    pub fn volume_ml(&self) -> f64 {
        self.item.unit_volume_ml() + self.firearm.as_ref().map_or(0.0, |firearm| firearm.added_volume_ml)
    }

    pub(crate) fn weight_with_g(&self, rounds: u32) -> f64 {
        let fittings_g = self.firearm.as_ref().map_or(0.0, |firearm| firearm.added_weight_g);
        self.item.weight_g + fittings_g + f64::from(rounds) * self.round().map_or(0.0, |round| round.weight_g)
    }

    /// The strength needed to use it, with its mods.
    pub(crate) fn min_strength(&self) -> f64 {
        self.item.min_strength + self.firearm.as_ref().map_or(0.0, |firearm| firearm.fittings.added_min_strength)
    }

    /// What is left of an encumbrance when the item is worn. The cast's clothes are taken to fit.
    pub(crate) fn fitted_encumbrance(&self, listed: f64) -> f64 {
        if self.has(Flag::FitsWearer) { (listed / 2.0).floor().max(listed - 10.0) } else { listed }
    }

    pub(crate) fn name(&self) -> String {
        self.item.name.clone()
    }

    pub(crate) fn named(&self) -> Named {
        self.item.named()
    }

    #[inline]
    pub(crate) fn fault_list(&self) -> &FaultList {
        self.action().map_or(&self.faults, |action| &action.faults)
    }

    pub(crate) fn starting_wear(&self) -> u8 {
        self.kit.wear.min(Kit::MOST_WEAR)
    }

    pub(crate) fn kit(&self) -> &Kit {
        &self.kit
    }

    /// Whether the item or one of its mods has a flag.
    pub(crate) fn has(&self, flag: Flag) -> bool {
        self.flags.has(flag)
    }

    /// Whether the item has a flag, whatever its mods have.
    pub(crate) fn has_own(&self, flag: Flag) -> bool {
        self.own_flags.has(flag)
    }

    pub(crate) fn is_shield(&self) -> bool {
        self.item.shield.is_some()
    }

    /// Whether it is a shield that leaves the hand free when strapped on.
    pub(crate) fn is_small_shield(&self) -> bool {
        self.item.shield.is_some_and(|shield| shield.small)
    }

    /// Whether anything about using it is worse in one hand than in two.
    pub(crate) fn one_hand_has_penalty(&self) -> bool {
        let OneHand { melee_time, melee_damage, dispersion, recoil, reload } = self.one_hand;
        let shoots_worse = self.firearm.as_ref().is_some_and(|firearm| {
            [dispersion, recoil, reload].iter().any(|multiplier| multiplier.value > 1.0)
                || firearm.action.fault().is_some_and(|fault| fault.one_hand_multiplier > Some(1.0))
                || self.has(Flag::FiresWithTwoHands)
                || firearm.mods.iter().any(|fitted| fitted.flags.has(Flag::NeedsTwoHands))
        });
        shoots_worse || melee_time.value > 1.0 || melee_damage.value < 1.0
    }
}
