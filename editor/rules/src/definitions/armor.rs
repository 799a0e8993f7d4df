//! Armour, shields and materials.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{DamageType, is_default};
use crate::{BodyPart, Layer, SubPart};

/// The part of an item that protects.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Armor {
    /// What it covers, and how well.
    pub coverings: Vec<Covering>,
    /// The thickness of the item's materials.
    pub thickness_mm: f64,
    /// At 10 and above, its materials resist acid and heat in full.
    pub environmental_protection: f64,
    /// The warmth that it gives.
    pub warmth: f64,
    /// Whether it is worn on one side only.
    pub sided: bool,
    /// The layer that it is worn on.
    pub layer: Layer,
    /// Whether it hangs on the front of the torso.
    pub hangs_front: bool,
    /// Whether it hangs on the back, as a backpack does.
    pub hangs_back: bool,
}

/// Protection that is the same over some body parts.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Covering {
    /// The parts covered.
    pub parts: Vec<BodyPart>,
    /// The chance to apply to a liquid, in percent, and the default of the next two.
    pub coverage: f64,
    /// The chance to apply to a blow, in percent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub melee_coverage: Option<f64>,
    /// The chance to apply to a shot or throw, in percent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ranged_coverage: Option<f64>,
    /// The encumbrance of each part.
    pub encumbrance: f64,
    /// If not empty, replaces the item's materials and thickness here.
    pub plies: Vec<MaterialLayer>,
    /// Where on the parts it lies. With none, it covers them whole.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sub_parts: Vec<SubPart>,
    /// How far it takes the edge off critical hits, in percent.
    #[serde(default, skip_serializing_if = "is_default")]
    pub vitals_coverage: f64,
    /// The thickness of the item's materials here, if the item gives none.
    #[serde(default, skip_serializing_if = "is_default")]
    pub thickness_mm: f64,
    /// Replaces the item's sealing here.
    #[serde(default, skip_serializing_if = "is_default")]
    pub environmental_protection: Option<f64>,
    /// If not empty, the encumbrance follows from the item's weight and these.
    #[serde(default, skip_serializing_if = "is_default")]
    pub encumbrance_modifiers: Vec<EncumbranceModifier>,
    /// What each 250 ml of a worn gun adds to the encumbrance; 1 if absent.
    #[serde(default, skip_serializing_if = "is_default")]
    pub encumbrance_by_volume: Option<f64>,
    /// Every layer that it takes up. With none, it takes up the item's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub layers: Vec<Layer>,
    /// The place of an earlier covering that it equals in all but where it lies, and so encumbers with once.
    #[serde(default, skip_serializing_if = "is_default")]
    pub same_as: Option<usize>,
}

/// What makes a helmet encumber more or less than its weight would.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
pub enum EncumbranceModifier {
    None,
    Imbalanced,
    RestrictsNeck,
    WellSupported,
}

/// One sheet of material in a covering.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MaterialLayer {
    /// The material's id.
    pub material: String,
    /// The chance that a hit on the covering meets it, in percent.
    pub coverage: f64,
    /// Its thickness.
    pub thickness_mm: f64,
}

/// How armour is used as a shield.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Shield {
    /// How it is held in use.
    pub hold: ShieldHold,
    /// Whether it leaves the hand free when strapped.
    pub small: bool,
    /// Whether it has a neck strap.
    pub guige: bool,
}

/// How a shield is held in use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ShieldHold {
    /// In the fist, as a buckler is.
    #[default]
    Gripped,
    /// On the forearm.
    Strapped,
}

/// What armour is made of.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Material {
    /// Points absorbed: per millimetre for blows and bullets, and when sealed for the rest.
    pub resistances: BTreeMap<DamageType, f64>,
    /// How well a weapon or shield of it stands up to hits.
    #[serde(default, skip_serializing_if = "is_default")]
    pub chip_resistance: Option<f64>,
}

impl Material {
    pub(crate) fn resistance(&self, kind: DamageType) -> f64 {
        match self.resistances.get(&kind) {
            Some(given) => *given,
            None if kind == DamageType::Stab => 0.8 * self.resistance(DamageType::Cut),
            None => 0.0,
        }
    }
}
