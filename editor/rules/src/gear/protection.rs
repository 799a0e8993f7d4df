//! What armour absorbs, and where.

use crate::{BodyPart, Covering, DamageType, Figure, Gear, SubPart};

/// Under the formulas of 0.F no armour counts as thinner than this, however worn.
pub(crate) const THINNEST_MM: f64 = 0.1;

/// A covering with its materials looked up.
#[derive(Clone, Debug, PartialEq)]
pub struct Protection {
    pub(crate) covering: Covering,
    pub(crate) layers: Vec<ResistingLayer>,
}

/// One layer of material, with what it absorbs of each type of damage.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ResistingLayer {
    /// That a hit meets it, from 0 to 1.
    pub(crate) chance: f64,
    pub(crate) thickness_mm: f64,
    pub(crate) resistances: [f64; DamageType::ALL.len()],
}

/// What an item does for one body part.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PartProtection {
    /// The part.
    pub part: BodyPart,
    /// The share of the whole part that the item covers, in percent.
    pub coverage: Figure,
    /// How much it encumbers the part, before it is fitted to anyone.
    pub encumbrance: Figure,
    /// What lies on each place within the part. Places that are bare are left out.
    pub sub_parts: Vec<(SubPart, Protection)>,
}

impl ResistingLayer {
    pub(crate) fn resistance(&self, kind: DamageType) -> f64 {
        self.resistances[kind as usize]
    }

    fn figure(&self, kind: DamageType) -> Figure {
        if !kind.is_physical() {
            return Figure::given("materials when sealed", self.resistance(kind));
        }
        Figure::given("resistance per mm", self.resistance(kind) / self.thickness_mm)
            * Figure::given("thickness in mm", self.thickness_mm)
    }
}

impl Protection {
    pub(crate) fn new(covering: Covering, layers: Vec<ResistingLayer>) -> Self {
        Self { covering, layers }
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
        self.layers.iter().filter(|layer| layer.chance > 0.0).map(|layer| layer.resistance(kind)).sum()
    }

    /// The same with its working.
    pub fn best_resistance(&self, kind: DamageType) -> Figure {
        self.resistance_of(kind, |chance| chance > 0.0).named("best protection", "")
    }

    /// The points that it absorbs when undamaged and only the layers that no hit gets past are met.
    pub fn worst_resistance(&self, kind: DamageType) -> Figure {
        self.resistance_of(kind, |chance| chance >= 1.0).named("worst protection", "")
    }

    fn resistance_of(&self, kind: DamageType, is_met: fn(f64) -> bool) -> Figure {
        let layers = self.layers.iter().filter(|layer| is_met(layer.chance) && layer.resistance(kind) != 0.0);
        Figure::sum(layers.map(|layer| layer.figure(kind)))
    }

    /// The same, absorbing so many times as much.
    pub(crate) fn scaled(&self, multiplier: f64) -> Self {
        let mut scaled = self.clone();
        for layer in &mut scaled.layers {
            layer.resistances = layer.resistances.map(|resistance| resistance * multiplier);
        }
        scaled
    }

    /// The places within one of its parts that it lies on.
    pub(crate) fn sub_parts_of(&self, part: BodyPart) -> impl Iterator<Item = SubPart> {
        let named = &self.covering.sub_parts;
        SubPart::of(part)
            .filter(move |sub_part| if named.is_empty() { !sub_part.is_secondary() } else { named.contains(sub_part) })
    }
}

impl Gear {
    /// What it does for each part that it covers, from the head down. An item for one side lists whichever its author did.
    pub fn protection_by_part(&self) -> Vec<PartProtection> {
        let covered = BodyPart::ALL.iter().copied().filter(|part| self.protections_of(*part).next().is_some());
        let of_part = |part: BodyPart| PartProtection {
            part,
            coverage: self.formulas.part_coverage(self, part),
            encumbrance: self.formulas.part_encumbrance(self, part),
            sub_parts: SubPart::of(part)
                .filter_map(|sub_part| Some((sub_part, self.protection_at(sub_part)?.clone())))
                .collect(),
        };
        covered.map(of_part).collect()
    }

    pub(crate) fn protections_of(&self, part: BodyPart) -> impl Iterator<Item = &Protection> {
        self.protections.iter().filter(move |protection| protection.parts().contains(&part))
    }

    /// The first that lies there.
    pub(crate) fn protection_at(&self, sub_part: SubPart) -> Option<&Protection> {
        let part = sub_part.part();
        self.protections_of(part).find(|protection| protection.sub_parts_of(part).any(|covered| covered == sub_part))
    }
}
