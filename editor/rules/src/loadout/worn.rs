//! What the things on a body do: encumber, protect, keep warm, and get in each other's way.

use super::{Loadout, Possession, ShieldMode, Whereabouts};
use crate::{BodyPart, Figure, Layer, Protection, Refusal};

/// The hand whose side a one-sided thing is on when no hand has it.
const LEFT: usize = 1;

/// What counts toward sweat, wind chill and wetness (rule S2).
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Exposure {
    /// The names of what counts.
    pub counted: Vec<String>,
    /// The names of what `SHIELD_PROTECTION` leaves out.
    pub left_out: Vec<String>,
    /// The summed warmth of what counts.
    pub warmth: f64,
}

/// The side from which something protects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Facing {
    AllRound,
    Front,
    Rear,
}

/// One thing's protection of one body part.
#[derive(Clone, Debug)]
pub(crate) struct Guard {
    pub(crate) thing: usize,
    pub(crate) protection: Protection,
    pub(crate) facing: Facing,
    /// What the mode multiplies coverage by.
    pub(crate) coverage_factor: f64,
    /// How many parts the thing covers, which spreads its wear.
    pub(crate) parts_covered: usize,
    layer: Layer,
}

impl Possession {
    /// The parts that a protection really covers, given the side that this is on.
    fn covered(&self, protection: &Protection) -> Vec<BodyPart> {
        let item = self.gear.item();
        let one_sided = item.shield.is_some() || item.armor.as_ref().is_some_and(|armor| armor.sided);
        let hand = self.limb().unwrap_or(LEFT);
        let mut parts: Vec<_> =
            protection.parts().iter().map(|part| if one_sided { part.on_limb(hand) } else { *part }).collect();
        parts.sort();
        parts.dedup();
        parts
    }

    fn encumbrance(&self, part: BodyPart) -> f64 {
        let protections = self.gear.protections().iter();
        let heaviest = |most: f64, protection: &Protection| most.max(protection.covering.encumbrance);
        match (self.shield_mode(), self.whereabouts) {
            (Some(_), Whereabouts::Strapped(hand)) if BodyPart::limb(hand).contains(&part) => {
                protections.fold(0.0, heaviest)
            }
            (None, _) if self.is_worn() => {
                let listed =
                    protections.filter(|protection| self.covered(protection).contains(&part)).fold(0.0, heaviest);
                // The cast's clothes are taken to fit.
                if self.gear.has_flag("VARSIZE") { (listed / 2.0).floor().max(listed - 10.0) } else { listed }
            }
            _ => 0.0,
        }
    }

    /// The places that only one thing at a time can have.
    fn wear_slots(&self) -> Vec<String> {
        const FRONT: &str = "to hang on the front";
        const BACK: &str = "to hang on the back";
        let strap = |part: BodyPart| format!("the strapped layer of the {}", part.name());
        let item = self.gear.item();
        let mut slots = Vec::new();
        match (item.shield, &item.armor, self.whereabouts) {
            (Some(shield), _, Whereabouts::Strapped(hand)) => {
                slots.extend(BodyPart::limb(hand).map(strap));
                slots.extend(shield.guige.then(|| FRONT.to_owned()));
            }
            (Some(_), _, Whereabouts::HandsFree) => slots.push(FRONT.to_owned()),
            (Some(_), _, Whereabouts::OnBack) => slots.push(BACK.to_owned()),
            (None, Some(armor), _) if self.is_worn() => {
                slots.extend(armor.hangs_front.then(|| FRONT.to_owned()));
                slots.extend(armor.hangs_back.then(|| BACK.to_owned()));
                if armor.layer == Layer::Strapped {
                    slots.extend(self.all_covered().into_iter().filter(|part| *part != BodyPart::Torso).map(strap));
                }
            }
            _ => {}
        }
        if self.is_worn() && item.has_flag("RIGID") && !item.has_flag("SHIELD_PROTECTION") {
            slots.extend(
                self.all_covered().into_iter().map(|part| format!("to be the one rigid piece on the {}", part.name())),
            );
        }
        slots
    }

    pub(crate) fn all_covered(&self) -> Vec<BodyPart> {
        self.gear.protections().iter().flat_map(|protection| self.covered(protection)).collect()
    }
}

impl Loadout {
    /// The encumbrance of a part, with everything worn.
    pub fn encumbrance(&self, part: BodyPart) -> f64 {
        self.character.encumbrance.of(part) + self.things.iter().map(|thing| thing.encumbrance(part)).sum::<f64>()
    }

    /// Which of the things on the body count toward sweat, wind chill and wetness.
    pub fn exposure(&self) -> Exposure {
        let mut exposure = Exposure::default();
        for thing in
            self.things.iter().filter(|thing| thing.is_worn() || thing.shield_mode() == Some(ShieldMode::Gripped))
        {
            if thing.gear.has_flag("SHIELD_PROTECTION") {
                exposure.left_out.push(thing.gear.name());
            } else {
                exposure.counted.push(thing.gear.name());
                exposure.warmth += thing.gear.item().armor.as_ref().map_or(0.0, |armor| armor.warmth);
            }
        }
        exposure
    }

    /// The skill at getting out of a blow's way.
    pub fn dodge(&self) -> Figure {
        if let Some(dodge) = self.character.dodge {
            return Figure::given("dodge", dodge);
        }
        let legs =
            Figure::given("leg encumbrance", self.encumbrance(BodyPart::LegL) + self.encumbrance(BodyPart::LegR));
        let torso = Figure::given("torso encumbrance", self.encumbrance(BodyPart::Torso));
        let skill = Figure::given("dodging skill", self.character.skill_level("dodge"));
        (Figure::given("dexterity", self.character.dexterity) / 2.0 + skill - torso / 10.0 - legs / 20.0)
            .max(0.0)
            .named("dodge", "")
    }

    /// The best coverage that a shield gives a part from the side that it faces, in percent:
    /// against blows, then against shots.
    pub fn shield_coverage(&self, part: BodyPart) -> (f64, f64) {
        self.guards(part).iter().filter(|guard| guard.facing != Facing::AllRound).fold(
            (0.0, 0.0),
            |(melee, ranged), guard| {
                let (protection, factor) = (&guard.protection, guard.coverage_factor);
                (
                    f64::max(melee, protection.melee_coverage() * factor),
                    f64::max(ranged, protection.ranged_coverage() * factor),
                )
            },
        )
    }

    /// What protects a part, outermost first.
    pub(crate) fn guards(&self, part: BodyPart) -> Vec<Guard> {
        let mut guards = Vec::new();
        for (index, thing) in self.things.iter().enumerate().rev() {
            let Some(armor) = &thing.gear.item().armor else { continue };
            let protections = thing.gear.protections().iter();
            let covering = protections.clone().filter(|protection| thing.covered(protection).contains(&part));
            let most = |a: &&Protection, b: &&Protection| a.coverage().total_cmp(&b.coverage());
            let (protection, layer, facing, coverage_factor) = match thing.shield_mode() {
                Some(ShieldMode::Gripped | ShieldMode::Strapped) => {
                    (covering.max_by(most), Layer::Shield, Facing::Front, 1.0)
                }
                Some(ShieldMode::HandsFree) => {
                    (covering.max_by(most), Layer::Shield, Facing::Front, self.rules.hands_free_coverage_multiplier)
                }
                Some(ShieldMode::OnBack) if part == BodyPart::Torso => {
                    (protections.max_by(most), Layer::Strapped, Facing::Rear, 1.0)
                }
                None if thing.is_worn() => (covering.max_by(most), armor.layer, Facing::AllRound, 1.0),
                _ => continue,
            };
            guards.extend(protection.cloned().map(|protection| Guard {
                thing: index,
                protection,
                facing,
                coverage_factor,
                parts_covered: thing.all_covered().len(),
                layer,
            }));
        }
        guards.sort_by_key(|guard| std::cmp::Reverse(guard.layer));
        guards
    }

    /// Checks that one thing, where it now is, clashes with nothing else (rules S2 and S3).
    pub(super) fn check_clashes(&self, index: usize) -> Result<(), Refusal> {
        let thing = &self.things[index];
        let slots = thing.wear_slots();
        for (_, other) in self.present().filter(|(other, _)| *other != index) {
            if thing.is_in_use_with("SHIELD") && other.is_in_use_with("SHIELD") {
                return Err(Refusal::SecondShield(other.gear.name()));
            }
            // The game lets ordinary gear share a strap, so only shields and rigid pieces are strict.
            let strict =
                [thing, other].iter().any(|one| one.gear.item().shield.is_some() || one.gear.has_flag("RIGID"));
            if strict && let Some(place) = other.wear_slots().into_iter().find(|slot| slots.contains(slot)) {
                return Err(Refusal::WearConflict { item: thing.gear.name(), other: other.gear.name(), place });
            }
        }
        Ok(())
    }
}
