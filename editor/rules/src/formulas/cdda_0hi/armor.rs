//! Armour by sub-part and layer of material: what it absorbs, covers and encumbers.

use super::{Cdda0hi, defence, interpolate};
use crate::definitions::facts::Flag;
use crate::formulas::ArmorFormulas;
use crate::gear::ResistingLayer;
use crate::hits::defence::Defence;
use crate::loadout::Guard;
use crate::{
    Armor, BodyPart, Catalog, Covering, DamageType, EncumbranceModifier, Figure, Gear, Item, Layer, Loadout,
    MaterialLayer, Possession, Protection, SubPart, Whereabouts,
};

/// The encumbrance of a helmet at some weights in grams.
const ENCUMBRANCE_BY_WEIGHT: [(f64, f64); 8] = [
    (0.0, 1.0),
    (300.0, 4.0),
    (800.0, 8.0),
    (1300.0, 20.0),
    (1600.0, 30.0),
    (2200.0, 50.0),
    (5600.0, 80.0),
    (10_000.0, 160.0),
];

impl ArmorFormulas for Cdda0hi {
    fn protections(&self, catalog: &Catalog, item: &Item) -> Vec<Protection> {
        let Some(armor) = &item.armor else { return Vec::new() };
        let protection = |covering: Covering| {
            let layers = resisting_layers(catalog, item, armor, &covering);
            Protection::new(covering, layers)
        };
        merged_coverings(armor).into_iter().map(protection).collect()
    }

    fn part_coverage(&self, gear: &Gear, part: BodyPart) -> Figure {
        let covered = |protection: &Protection| {
            let share_of = |is_secondary: bool| -> f64 {
                let sub_parts =
                    protection.sub_parts_of(part).filter(|sub_part| sub_part.is_secondary() == is_secondary);
                sub_parts.map(SubPart::share_percent).sum()
            };
            let share = Figure::given("share of the part", share_of(false).max(share_of(true)));
            (Figure::given("coverage", protection.coverage()) * share / 100.0).floor()
        };
        Figure::sum(gear.protections_of(part).map(covered)).named("part coverage", "%")
    }

    fn guard_coverage(&self, guard: &Guard, part: BodyPart, coverage_of: fn(&Protection) -> f64) -> f64 {
        let covered =
            |sub_part: SubPart| Some(coverage_of(guard.protection_at(sub_part)?) * sub_part.share_percent() / 100.0);
        SubPart::primary_of(part).filter_map(covered).sum()
    }

    fn part_encumbrance(&self, gear: &Gear, part: BodyPart) -> Figure {
        sized(gear, listed_encumbrance(gear, part)).named("part encumbrance", "")
    }

    fn worn_encumbrance(&self, loadout: &Loadout, part: BodyPart) -> f64 {
        let mut pieces = Vec::new();
        let mut of_shields = 0.0;
        for possession in loadout.possessions().iter().filter(|possession| possession.is_worn()) {
            match (possession.shield_mode(), possession.whereabouts) {
                (None, _) => pieces.extend(Piece::of(possession, part)),
                (Some(_), Whereabouts::Strapped(hand)) if BodyPart::limb(hand).contains(&part) => {
                    of_shields += strapped_encumbrance(possession, part);
                }
                (Some(_), _) => {}
            }
        }
        of_shields + pieces.iter().map(|piece| piece.encumbrance).sum::<f64>() + crowding(&pieces)
    }

    fn defend(&self, defence: &mut Defence) {
        defence::defend(self, defence);
    }
}

/// The coverings with their sub-parts spelt out, and with those that differ only in where they lie made one.
fn merged_coverings(armor: &Armor) -> Vec<Covering> {
    let mut merged: Vec<(usize, Covering)> = Vec::new();
    for (place, covering) in armor.coverings.iter().enumerate() {
        let mut covering = covering.clone();
        if covering.sub_parts.is_empty() {
            covering.sub_parts = covering.parts.iter().flat_map(|part| SubPart::primary_of(*part)).collect();
        }
        covering.parts.extend(covering.sub_parts.iter().map(|sub_part| sub_part.part()));
        match merged.iter_mut().find(|(earlier_place, _)| Some(*earlier_place) == covering.same_as) {
            Some((_, earlier)) => {
                earlier.parts.extend(covering.parts);
                earlier.sub_parts.extend(covering.sub_parts);
            }
            None => merged.push((place, covering)),
        }
    }
    for (_, covering) in &mut merged {
        covering.parts.sort();
        covering.parts.dedup();
        covering.sub_parts.sort();
        covering.sub_parts.dedup();
    }
    merged.into_iter().map(|(_, covering)| covering).collect()
}

/// One layer for each sheet of material, and a last one for what all of them do against acid, heat and the like.
fn resisting_layers(catalog: &Catalog, item: &Item, armor: &Armor, covering: &Covering) -> Vec<ResistingLayer> {
    let sheets = if covering.plies.is_empty() { sheets_of_item(item, armor, covering) } else { covering.plies.clone() };
    let physical = |sheet: &MaterialLayer| ResistingLayer {
        chance: sheet.coverage / 100.0,
        thickness_mm: sheet.thickness_mm,
        resistances: DamageType::ALL.map(|kind| {
            if kind.is_physical() { catalog.resistance(&sheet.material, kind) * sheet.thickness_mm } else { 0.0 }
        }),
    };
    let sealing = (covering.environmental_protection.unwrap_or(armor.environmental_protection) / 10.0).clamp(0.0, 1.0);
    let sealed = |kind: DamageType| {
        let of_sheets = sheets.iter().map(|sheet| catalog.resistance(&sheet.material, kind) * sheet.coverage / 100.0);
        if kind.is_physical() { 0.0 } else { of_sheets.sum::<f64>() * sealing }
    };
    let sealing_layer = ResistingLayer { chance: 1.0, thickness_mm: 0.0, resistances: DamageType::ALL.map(sealed) };
    sheets.iter().map(physical).chain([sealing_layer]).collect()
}

/// The item's thickness, shared out among its materials. An item with none borrows those of its other coverings.
fn sheets_of_item(item: &Item, armor: &Armor, covering: &Covering) -> Vec<MaterialLayer> {
    let thickness_mm = if armor.thickness_mm > 0.0 { armor.thickness_mm } else { covering.thickness_mm };
    let mut materials = item.materials.clone();
    if materials.is_empty() {
        let plies = armor.coverings.iter().flat_map(|covering| &covering.plies);
        materials.extend(plies.map(|ply| (ply.material.clone(), ply.thickness_mm)));
    }
    let all_shares: f64 = materials.iter().map(|(_, share)| share).sum();
    let sheet = |(material, share): (String, f64)| MaterialLayer {
        material,
        coverage: 100.0,
        thickness_mm: thickness_mm * share / all_shares,
    };
    materials.into_iter().filter(|_| all_shares > 0.0).map(sheet).collect()
}

/// Before fit and size.
fn listed_encumbrance(gear: &Gear, part: BodyPart) -> Figure {
    let coverings = || gear.protections_of(part).map(|protection| &protection.covering);
    let modifiers: Vec<_> = coverings().flat_map(|covering| &covering.encumbrance_modifiers).copied().collect();
    let listed = if modifiers.is_empty() {
        Figure::sum(coverings().map(|covering| Figure::given("encumbrance", covering.encumbrance)))
    } else {
        encumbrance_by_weight(gear, &modifiers)
    };
    let Some(first) = coverings().next().filter(|_| gear.item().gun.is_some()) else { return listed };
    let volume_ml = Figure::given("volume in ml", gear.item().volume_ml);
    listed + (volume_ml * Figure::given("volume factor", first.encumbrance_by_volume.unwrap_or(1.0)) / 250.0).floor()
}

fn encumbrance_by_weight(gear: &Gear, modifiers: &[EncumbranceModifier]) -> Figure {
    let count = |wanted: EncumbranceModifier| modifiers.iter().filter(|modifier| **modifier == wanted).count() as f64;
    let by_weight = Figure::given("weight in g", gear.item().weight_g)
        .apply("helmet table", |weight_g| interpolate(&ENCUMBRANCE_BY_WEIGHT, weight_g).unwrap_or_default().round());
    let awkwardness = 10.0 * (count(EncumbranceModifier::Imbalanced) + count(EncumbranceModifier::RestrictsNeck));
    let supported = by_weight.scaled("support", 1.0 - 0.2 * count(EncumbranceModifier::WellSupported)).round();
    let fitted = supported.plus("awkwardness", awkwardness).max(1.0).named("when it fits", "");
    if gear.has(Flag::FitsWearer) { (2.0 * &fitted).min(fitted + 10.0) } else { fitted }
}

fn sized(gear: &Gear, encumbrance: Figure) -> Figure {
    encumbrance.scaled("undersized", if gear.has(Flag::Undersized) { 3.0 } else { 1.0 })
}

/// A shield that lists nothing for the limb that it is strapped to encumbers it as much as any part.
fn strapped_encumbrance(shield: &Possession, part: BodyPart) -> f64 {
    match shield.listed_part(part) {
        Some(listed_part) => listed_encumbrance(&shield.gear, listed_part).value(),
        None => shield.gear.protections().iter().map(|protection| protection.covering.encumbrance).fold(0.0, f64::max),
    }
}

/// One worn item on one part.
struct Piece {
    encumbrance: f64,
    places: Vec<(Layer, SubPart)>,
}

impl Piece {
    fn of(possession: &Possession, part: BodyPart) -> Option<Self> {
        let gear = &possession.gear;
        let listed_part = possession.listed_part(part)?;
        let fitted = gear.fitted_encumbrance(listed_encumbrance(gear, listed_part).value());
        let item_layer = [gear.item().armor.as_ref()?.layer];
        let mut places = Vec::new();
        for protection in gear.protections_of(listed_part) {
            let layers =
                if protection.covering.layers.is_empty() { &item_layer[..] } else { &protection.covering.layers };
            for sub_part in protection.sub_parts_of(listed_part) {
                places.extend(layers.iter().map(|layer| (*layer, possession.on_its_side(sub_part))));
            }
        }
        Some(Self { encumbrance: sized(gear, fitted.into()).value(), places })
    }
}

/// What pieces add by sharing a layer on a sub-part: each but the largest adds from 2 to 10.
fn crowding(pieces: &[Piece]) -> f64 {
    let mut layers: Vec<_> = pieces.iter().flat_map(|piece| &piece.places).map(|(layer, _)| *layer).collect();
    layers.sort();
    layers.dedup();
    let crowding_of = |layer: Layer| {
        let is_shared =
            |place: &(Layer, SubPart)| pieces.iter().filter(|piece| piece.places.contains(place)).count() > 1;
        let crowded =
            pieces.iter().filter(|piece| piece.places.iter().any(|place| place.0 == layer && is_shared(place)));
        let penalties: Vec<_> = crowded.map(|piece| piece.encumbrance.clamp(2.0, 10.0)).collect();
        penalties.iter().sum::<f64>() - penalties.iter().copied().fold(0.0, f64::max)
    };
    layers.into_iter().map(crowding_of).sum()
}
