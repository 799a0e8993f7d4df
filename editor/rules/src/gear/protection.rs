//! What armour absorbs, from its materials and thickness.

use crate::{Armor, BodyPart, Catalog, Covering, DamageType, Item};

/// No armour counts as thinner than this, however worn.
const THINNEST_MM: f64 = 0.1;

/// A covering with its materials looked up.
#[derive(Clone, Debug, PartialEq)]
pub struct Protection {
    pub(crate) covering: Covering,
    layers: Vec<ResistingLayer>,
    thickness_mm: f64,
}

/// One layer of material, with what it absorbs of each type of damage.
#[derive(Clone, Debug, PartialEq)]
struct ResistingLayer {
    /// That a hit meets it, from 0 to 1.
    chance: f64,
    resistances: [f64; DamageType::ALL.len()],
}

impl Protection {
    pub(super) fn of(catalog: &Catalog, item: &Item) -> Vec<Self> {
        let Some(armor) = &item.armor else { return Vec::new() };
        armor.coverings.iter().map(|covering| Self::new(catalog, item, armor, covering)).collect()
    }

    fn new(catalog: &Catalog, item: &Item, armor: &Armor, covering: &Covering) -> Self {
        let resistance = |id: &str, kind| catalog.materials.get(id).map_or(0.0, |material| material.resistance(kind));
        let sealing = (armor.environmental_protection / 10.0).min(1.0);
        if covering.plies.is_empty() {
            let thickness_mm = armor.thickness_mm.max(THINNEST_MM);
            let all_shares: f64 = item.materials.iter().map(|(_, share)| share).sum();
            let resistances = DamageType::ALL.map(|kind| {
                let mean: f64 =
                    item.materials.iter().map(|(id, share)| resistance(id, kind) * share / all_shares).sum();
                mean * if kind.is_physical() { thickness_mm } else { sealing }
            });
            return Self {
                covering: covering.clone(),
                layers: vec![ResistingLayer { chance: 1.0, resistances }],
                thickness_mm,
            };
        }
        let sealing_per_layer = sealing / covering.plies.len() as f64;
        let layers = covering.plies.iter().map(|layer| ResistingLayer {
            chance: layer.coverage / 100.0,
            resistances: DamageType::ALL.map(|kind| {
                resistance(&layer.material, kind)
                    * if kind.is_physical() { layer.thickness_mm } else { sealing_per_layer }
            }),
        });
        let thickness_mm: f64 = covering.plies.iter().map(|layer| layer.thickness_mm).sum();
        Self { covering: covering.clone(), layers: layers.collect(), thickness_mm: thickness_mm.max(THINNEST_MM) }
    }

    /// The parts that it covers.
    pub fn parts(&self) -> &[BodyPart] {
        &self.covering.parts
    }

    /// Its general coverage, in percent.
    pub fn coverage(&self) -> f64 {
        self.covering.coverage
    }

    /// Its coverage against blows, in percent.
    pub fn melee_coverage(&self) -> f64 {
        self.covering.melee_coverage.unwrap_or(self.covering.coverage)
    }

    /// Its coverage against shots and throws, in percent.
    pub fn ranged_coverage(&self) -> f64 {
        self.covering.ranged_coverage.unwrap_or(self.covering.coverage)
    }

    /// The points that it absorbs when undamaged and every layer of material is met.
    pub fn resistance(&self, kind: DamageType) -> f64 {
        self.resistance_met(kind, 0, 0.0)
    }

    /// The points absorbed at a damage level, by the layers whose chance is above `roll`.
    pub(crate) fn resistance_met(&self, kind: DamageType, wear: u8, roll: f64) -> f64 {
        let unworn: f64 =
            self.layers.iter().filter(|layer| roll < layer.chance).map(|layer| layer.resistances[kind as usize]).sum();
        if kind.is_physical() && wear > 0 {
            unworn * (self.thickness_mm - f64::from(wear)).max(THINNEST_MM) / self.thickness_mm
        } else {
            unworn
        }
    }
}
