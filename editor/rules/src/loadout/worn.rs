//! What the items on a body do: encumber, protect, keep warm, and get in each other's way.

use super::{Loadout, Possession, ShieldMode, Whereabouts};
use crate::definitions::facts::Flag;
use crate::{BodyPart, Denial, Figure, ItemId, Layer, Protection, SubPart, WearSlot};

/// The hand whose side a one-sided item is on when no hand has it.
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

/// One item's protection of one body part.
#[derive(Clone, Debug)]
pub(crate) struct Guard {
    pub(crate) item_id: ItemId,
    /// The one of the part's protections that covers most.
    pub(crate) protection: Protection,
    /// What lies on each place within the part.
    sub_parts: Vec<(SubPart, Protection)>,
    pub(crate) facing: Facing,
    /// What the mode multiplies coverage by.
    pub(crate) coverage_factor: f64,
    /// How many parts the item covers, which spreads its wear.
    pub(crate) parts_covered: usize,
    layer: Layer,
}

impl Guard {
    pub(crate) fn is_shield(&self) -> bool {
        self.facing != Facing::AllRound
    }

    pub(crate) fn protection_at(&self, sub_part: SubPart) -> Option<&Protection> {
        self.sub_parts.iter().find(|(covered, _)| *covered == sub_part).map(|(_, protection)| protection)
    }
}

impl Possession {
    /// The hand whose side it is on, if it covers one side only.
    fn side(&self) -> Option<usize> {
        let item = self.gear.item();
        let is_one_sided = item.shield.is_some() || item.armor.as_ref().is_some_and(|armor| armor.sided);
        is_one_sided.then(|| self.whereabouts.limb().unwrap_or(LEFT))
    }

    /// The parts that a protection really covers, given the side that this is on.
    pub(crate) fn covered(&self, protection: &Protection) -> Vec<BodyPart> {
        let side = self.side();
        let mut parts: Vec<_> =
            protection.parts().iter().map(|part| side.map_or(*part, |hand| part.on_limb(hand))).collect();
        parts.sort();
        parts.dedup();
        parts
    }

    /// The part that its author listed for this one of the wearer's, which may be on the other side.
    pub(crate) fn listed_part(&self, part: BodyPart) -> Option<BodyPart> {
        let side = self.side();
        let mut listed_parts = self.gear.protections().iter().flat_map(Protection::parts).copied();
        listed_parts.find(|listed| side.map_or(*listed, |hand| listed.on_limb(hand)) == part)
    }

    /// Where a sub-part that its author listed is on the wearer.
    pub(crate) fn on_its_side(&self, sub_part: SubPart) -> SubPart {
        self.side().map_or(sub_part, |hand| sub_part.on_limb(hand))
    }

    fn protection_by_sub_part(&self, part: BodyPart) -> Vec<(SubPart, Protection)> {
        let listed = self.listed_part(part).into_iter().flat_map(SubPart::of);
        listed.filter_map(|listed| Some((self.on_its_side(listed), self.gear.protection_at(listed)?.clone()))).collect()
    }

    /// The places that only one item at a time can have.
    fn wear_slots(&self) -> Vec<WearSlot> {
        let item = self.gear.item();
        let mut slots = Vec::new();
        match (item.shield, &item.armor, self.whereabouts) {
            (Some(shield), _, Whereabouts::Strapped(hand)) => {
                slots.extend(BodyPart::limb(hand).map(WearSlot::Strapped));
                if shield.guige {
                    slots.push(WearSlot::HangingFront);
                }
            }
            (Some(_), _, Whereabouts::HandsFree) => slots.push(WearSlot::HangingFront),
            (Some(_), _, Whereabouts::OnBack) => slots.push(WearSlot::HangingBack),
            (None, Some(armor), _) if self.is_worn() => {
                if armor.hangs_front {
                    slots.push(WearSlot::HangingFront);
                }
                if armor.hangs_back {
                    slots.push(WearSlot::HangingBack);
                }
                if armor.layer == Layer::Strapped {
                    let parts = self.all_covered().into_iter().filter(|part| *part != BodyPart::Torso);
                    slots.extend(parts.map(WearSlot::Strapped));
                }
            }
            _ => {}
        }
        if self.is_worn() && self.gear.has_own(Flag::Rigid) && !self.gear.has_own(Flag::ShieldProtection) {
            slots.extend(self.all_covered().into_iter().map(WearSlot::Rigid));
        }
        slots
    }

    /// The game lets ordinary gear share a strap, so only shields and rigid pieces keep their places to themselves.
    fn keeps_wear_slots(&self) -> bool {
        self.gear.is_shield() || self.gear.has(Flag::Rigid)
    }

    pub(crate) fn all_covered(&self) -> Vec<BodyPart> {
        self.gear.protections().iter().flat_map(|protection| self.covered(protection)).collect()
    }
}

impl Loadout {
    /// The encumbrance of a part, with everything worn.
    pub fn encumbrance(&self, part: BodyPart) -> f64 {
        self.character.encumbrance.of(part) + self.rules.formulas().worn_encumbrance(self, part)
    }

    /// Which of the items on the body count toward sweat, wind chill and wetness.
    pub fn exposure(&self) -> Exposure {
        let mut exposure = Exposure::default();
        for possession in self
            .possessions
            .iter()
            .filter(|possession| possession.is_worn() || possession.shield_mode() == Some(ShieldMode::Gripped))
        {
            if possession.gear.has(Flag::ShieldProtection) {
                exposure.left_out.push(possession.gear.name());
            } else {
                exposure.counted.push(possession.gear.name());
                exposure.warmth += possession.gear.item().armor.as_ref().map_or(0.0, |armor| armor.warmth);
            }
        }
        exposure
    }

    /// The skill at getting out of a blow's way.
    pub fn dodge(&self) -> Figure {
        match self.character.dodge {
            Some(dodge) => Figure::given("dodge", dodge),
            None => self.rules.formulas().dodge(self),
        }
    }

    /// The best coverage that a shield gives a part from the side that it faces, in percent:
    /// against blows, then against shots.
    pub fn shield_coverage(&self, part: BodyPart) -> (f64, f64) {
        let mut melee_coverage: f64 = 0.0;
        let mut ranged_coverage: f64 = 0.0;
        for guard in self.guards(part).iter().filter(|guard| guard.facing != Facing::AllRound) {
            let of_part =
                |coverage_of| self.rules.formulas().guard_coverage(guard, part, coverage_of) * guard.coverage_factor;
            melee_coverage = melee_coverage.max(of_part(Protection::melee_coverage));
            ranged_coverage = ranged_coverage.max(of_part(Protection::ranged_coverage));
        }
        (melee_coverage, ranged_coverage)
    }

    /// The share of a part's vitals that nothing worn covers.
    pub(crate) fn bare_vitals(&self, part: BodyPart) -> f64 {
        let worn = self.possessions.iter().filter(|possession| possession.is_worn());
        let listed = worn.filter_map(|possession| Some(possession.gear.protections_of(possession.listed_part(part)?)));
        let covered_percent: f64 = listed.flatten().map(|protection| protection.covering.vitals_coverage).sum();
        1.0 - covered_percent.clamp(0.0, 100.0) / 100.0
    }

    /// What protects a part, outermost first.
    pub(crate) fn guards(&self, part: BodyPart) -> Vec<Guard> {
        let latest_first = self.possessions.present().rev();
        let mut guards: Vec<_> = latest_first.filter_map(|(item_id, _)| self.guard(item_id, part)).collect();
        guards.sort_by_key(|guard| std::cmp::Reverse(guard.layer));
        guards
    }

    fn guard(&self, item_id: ItemId, part: BodyPart) -> Option<Guard> {
        let possession = &self.possessions[item_id];
        let armor = possession.gear.item().armor.as_ref()?;
        let mode = possession.shield_mode();
        let (layer, facing) = match mode {
            Some(ShieldMode::Gripped | ShieldMode::Strapped | ShieldMode::HandsFree) => (Layer::Shield, Facing::Front),
            Some(ShieldMode::OnBack) if part == BodyPart::Torso => (Layer::Strapped, Facing::Rear),
            None if possession.is_worn() => (armor.layer, Facing::AllRound),
            _ => return None,
        };
        // A shield on the back covers the torso, whichever parts it covers in use.
        let covers_part =
            |protection: &&Protection| facing == Facing::Rear || possession.covered(protection).contains(&part);
        let protections = possession.gear.protections().iter().filter(covers_part);
        let protection = protections.max_by(|first, second| first.coverage().total_cmp(&second.coverage()))?;
        let is_hands_free = mode == Some(ShieldMode::HandsFree);
        let soundness = possession.degradation().protection;
        let sub_parts: Vec<_> = match facing {
            Facing::Rear => SubPart::primary_of(part).map(|sub_part| (sub_part, protection.clone())).collect(),
            _ => possession.protection_by_sub_part(part),
        };
        Some(Guard {
            item_id,
            sub_parts: sub_parts.iter().map(|(sub_part, lying)| (*sub_part, lying.scaled(soundness))).collect(),
            protection: protection.scaled(soundness),
            facing,
            coverage_factor: if is_hands_free { self.rules.hands_free_coverage_multiplier } else { 1.0 },
            parts_covered: possession.all_covered().len(),
            layer,
        })
    }

    /// Checks that one item, where it now is, clashes with nothing else (rules S2 and S3).
    pub(super) fn check_clashes(&self, item_id: ItemId) -> Result<(), Denial> {
        let possession = &self.possessions[item_id];
        let slots = possession.wear_slots();
        for (_, other) in self.possessions.present().filter(|(other_id, _)| *other_id != item_id) {
            if possession.is_in_use_with(Flag::Shield) && other.is_in_use_with(Flag::Shield) {
                return Err(Denial::SecondShield(other.gear.named()));
            }
            if (possession.keeps_wear_slots() || other.keeps_wear_slots())
                && let Some(slot) = other.wear_slots().into_iter().find(|slot| slots.contains(slot))
            {
                return Err(Denial::WearConflict { item: possession.gear.named(), other: other.gear.named(), slot });
            }
        }
        Ok(())
    }
}
