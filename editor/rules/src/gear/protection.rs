//! What armour absorbs, from its materials and thickness.

use crate::{Armor, BodyPart, Catalog, Covering, DamageType, Item};

/// No armour counts as thinner than this, however worn.
const THINNEST_MM: f64 = 0.1;

/// A covering with its materials looked up.
#[derive(Clone, Debug, PartialEq)]
pub struct Protection {
    pub(crate) covering: Covering,
    sheets: Vec<Sheet>,
    thickness_mm: f64,
}

#[derive(Clone, Debug, PartialEq)]
struct Sheet {
    chance: f64,
    resistances: [f64; DamageType::ALL.len()],
}

impl Protection {
    pub(super) fn of(catalog: &Catalog, item: &Item) -> Vec<Self> {
        let coverings =
            item.armor.iter().flat_map(|armor| armor.coverings.iter().map(move |covering| (armor, covering)));
        coverings.map(|(armor, covering)| Self::new(catalog, item, armor, covering)).collect()
    }

    fn new(catalog: &Catalog, item: &Item, armor: &Armor, covering: &Covering) -> Self {
        let resistance = |id: &str, kind| catalog.materials.get(id).map_or(0.0, |material| material.resistance(kind));
        let sealing = (armor.environmental_protection / 10.0).min(1.0);
        let (sheets, thickness_mm) = if covering.plies.is_empty() {
            let thickness_mm = armor.thickness_mm.max(THINNEST_MM);
            let shares: f64 = item.materials.iter().map(|(_, share)| share).sum();
            let resistances = DamageType::ALL.map(|kind| {
                let mean: f64 = item.materials.iter().map(|(id, share)| resistance(id, kind) * share / shares).sum();
                mean * if kind.is_physical() { thickness_mm } else { sealing }
            });
            (vec![Sheet { chance: 1.0, resistances }], thickness_mm)
        } else {
            let sealing = sealing / covering.plies.len() as f64;
            let sheets = covering.plies.iter().map(|ply| Sheet {
                chance: ply.coverage / 100.0,
                resistances: DamageType::ALL.map(|kind| {
                    resistance(&ply.material, kind) * if kind.is_physical() { ply.thickness_mm } else { sealing }
                }),
            });
            (sheets.collect(), covering.plies.iter().map(|ply| ply.thickness_mm).sum::<f64>().max(THINNEST_MM))
        };
        Self { covering: covering.clone(), sheets, thickness_mm }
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

    /// The points that it absorbs when undamaged and every ply is met.
    pub fn resistance(&self, kind: DamageType) -> f64 {
        self.resistance_met(kind, 0, 0.0)
    }

    /// The points absorbed at a damage level, by the plies whose chance is above `roll`.
    pub(crate) fn resistance_met(&self, kind: DamageType, wear: u8, roll: f64) -> f64 {
        let whole: f64 =
            self.sheets.iter().filter(|sheet| roll < sheet.chance).map(|sheet| sheet.resistances[kind as usize]).sum();
        if kind.is_physical() && wear > 0 {
            whole * (self.thickness_mm - f64::from(wear)).max(THINNEST_MM) / self.thickness_mm
        } else {
            whole
        }
    }
}
