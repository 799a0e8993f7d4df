//! What armour absorbs and how much it encumbers, from its materials and thickness.

use super::{Cdda0f, defence};
use crate::formulas::ArmorFormulas;
use crate::gear::{ResistingLayer, THINNEST_MM};
use crate::hits::defence::Defence;
use crate::loadout::Guard;
use crate::{
    Armor, BodyPart, Catalog, Covering, DamageType, Figure, Gear, Item, Loadout, Possession, Protection, Whereabouts,
};

impl ArmorFormulas for Cdda0f {
    fn protections(&self, catalog: &Catalog, item: &Item) -> Vec<Protection> {
        let Some(armor) = &item.armor else { return Vec::new() };
        armor.coverings.iter().map(|covering| protection(catalog, item, armor, covering)).collect()
    }

    fn part_coverage(&self, gear: &Gear, part: BodyPart) -> Figure {
        Figure::given("coverage", gear.protections_of(part).map(Protection::coverage).fold(0.0, f64::max))
    }

    fn guard_coverage(&self, guard: &Guard, _part: BodyPart, coverage_of: fn(&Protection) -> f64) -> f64 {
        coverage_of(&guard.protection)
    }

    fn part_encumbrance(&self, gear: &Gear, part: BodyPart) -> Figure {
        Figure::given("encumbrance", heaviest(gear.protections_of(part)))
    }

    fn worn_encumbrance(&self, loadout: &Loadout, part: BodyPart) -> f64 {
        loadout.possessions().iter().map(|possession| encumbrance(possession, part)).sum()
    }

    fn defend(&self, defence: &mut Defence) {
        defence::defend(defence);
    }
}

fn protection(catalog: &Catalog, item: &Item, armor: &Armor, covering: &Covering) -> Protection {
    let sealing = (armor.environmental_protection / 10.0).min(1.0);
    // These formulas know no sub-parts, so a covering lies on the whole of its parts.
    let covering = Covering { sub_parts: Vec::new(), ..covering.clone() };
    if covering.plies.is_empty() {
        let thickness_mm = armor.thickness_mm.max(THINNEST_MM);
        let all_shares: f64 = item.materials.iter().map(|(_, share)| share).sum();
        let resistances = DamageType::ALL.map(|kind| {
            let shares = item.materials.iter().map(|(id, share)| catalog.resistance(id, kind) * share / all_shares);
            shares.sum::<f64>() * if kind.is_physical() { thickness_mm } else { sealing }
        });
        return Protection::new(covering, vec![ResistingLayer { chance: 1.0, thickness_mm, resistances }]);
    }
    let sealing_per_layer = sealing / covering.plies.len() as f64;
    let layers = covering.plies.iter().map(|layer| ResistingLayer {
        chance: layer.coverage / 100.0,
        thickness_mm: layer.thickness_mm,
        resistances: DamageType::ALL.map(|kind| {
            catalog.resistance(&layer.material, kind)
                * if kind.is_physical() { layer.thickness_mm } else { sealing_per_layer }
        }),
    });
    let layers = layers.collect();
    Protection::new(covering, layers)
}

fn heaviest<'a>(protections: impl Iterator<Item = &'a Protection>) -> f64 {
    protections.map(|protection| protection.covering.encumbrance).fold(0.0, f64::max)
}

fn encumbrance(possession: &Possession, part: BodyPart) -> f64 {
    let protections = possession.gear.protections().iter();
    match (possession.shield_mode(), possession.whereabouts) {
        (Some(_), Whereabouts::Strapped(hand)) if BodyPart::limb(hand).contains(&part) => heaviest(protections),
        (None, _) if possession.is_worn() => {
            let listed = heaviest(protections.filter(|protection| possession.covered(protection).contains(&part)));
            possession.gear.fitted_encumbrance(listed)
        }
        _ => 0.0,
    }
}
