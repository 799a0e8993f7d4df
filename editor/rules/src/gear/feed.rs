//! Where a gun's rounds come from, once its mods have had their say.

use std::sync::Arc;

use crate::definitions::facts::{Flag, Flags};
use crate::{Ammo, Catalog, Gun, GunMod, Item, Magazine, TriggerKind};

/// Where a gun's rounds come from.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Feed {
    Magazine(Arc<Item>),
    Internal,
    /// It uses no rounds.
    Endless,
    /// It needs rounds and has nowhere to put any.
    Missing,
}

/// What a gun takes: its own ammunition types and pockets, or those of the first mod that replaces them.
pub(super) struct Intake<'a> {
    item: &'a Item,
    gun: &'a Gun,
    pub(super) ammo_types: &'a [String],
    magazine_ids: &'a [String],
    magazine_well_ml: f64,
    fixed_magazine: Option<&'a Magazine>,
}

impl<'a> Intake<'a> {
    pub(super) fn of(item: &'a Item, gun: &'a Gun, gun_mods: &[&'a GunMod]) -> Self {
        let mut intake = Self {
            item,
            gun,
            ammo_types: &gun.ammo_types,
            magazine_ids: &gun.magazines,
            magazine_well_ml: gun.magazine_well_ml,
            fixed_magazine: item.magazine.as_ref(),
        };
        if let Some(conversion) = gun_mods.iter().find(|gun_mod| !gun_mod.ammo_types.is_empty()) {
            intake.ammo_types = &conversion.ammo_types;
        }
        let has_pocket = |gun_mod: &GunMod| gun_mod.magazine_well_ml.is_some() || gun_mod.fixed_magazine.is_some();
        if let Some(adaptor) = gun_mods.iter().find(|gun_mod| has_pocket(gun_mod) || !gun_mod.magazines.is_empty()) {
            intake.magazine_ids = &adaptor.magazines;
            if has_pocket(adaptor) {
                intake.magazine_well_ml = adaptor.magazine_well_ml.unwrap_or_default();
                intake.fixed_magazine = adaptor.fixed_magazine.as_ref();
            }
        }
        intake
    }

    /// The feed for a round, and how many rounds it holds.
    pub(super) fn feed(&self, catalog: &Catalog, ammo: Option<&Ammo>, rounds_per_shot: u32) -> (Feed, u32) {
        let parts = &self.gun.parts;
        let (feed, capacity) = match (&parts.reload, ammo) {
            // Heat, sap and the like are no ammunition type, and the reload says how much of them it holds.
            (Some(reload), _) if self.ammo_types.is_empty() => (Feed::Internal, reload.rounds.max(1)),
            _ if self.ammo_types.is_empty() || rounds_per_shot == 0 => (Feed::Endless, 0),
            (_, Some(ammo)) => self.feed_for(catalog, ammo),
            (_, None) => (Feed::Missing, 0),
        };
        let is_single_shot = parts.trigger.as_ref().is_some_and(|trigger| trigger.kind == TriggerKind::SingleShot);
        (feed, if is_single_shot { capacity.min(rounds_per_shot) } else { capacity })
    }

    fn feed_for(&self, catalog: &Catalog, ammo: &Ammo) -> (Feed, u32) {
        for magazine_item in self.magazine_ids.iter().filter_map(|id| catalog.items.get(id)) {
            if let Some(capacity) = magazine_item.magazine.as_ref().and_then(|magazine| capacity_for(magazine, ammo)) {
                return (Feed::Magazine(Arc::clone(magazine_item)), capacity);
            }
        }
        match self.fixed_capacity(ammo) {
            Some(capacity) => (Feed::Internal, capacity),
            None if Flags::of(self.item).has(Flag::LoadsToFire) => (Feed::Internal, 1),
            None => (Feed::Missing, 0),
        }
    }

    fn fixed_capacity(&self, ammo: &Ammo) -> Option<u32> {
        let magazine = self.fixed_magazine?;
        let is_converted = !self.gun.ammo_types.contains(&ammo.ammo_type);
        match capacity_for(magazine, ammo) {
            // A conversion changes what a fixed magazine takes, but not how much.
            None if is_converted => magazine.capacities.first().map(|(_, capacity)| *capacity),
            capacity => capacity,
        }
    }

    /// What a full feed adds to the gun's volume.
    pub(super) fn added_volume_ml(&self, feed: &Feed, capacity: u32, round: Option<&Item>) -> f64 {
        let bulge_ml = |magazine: Option<&Magazine>| match (magazine, round) {
            (Some(magazine), Some(round)) if !magazine.rigid => (round.unit_volume_ml() * f64::from(capacity)).ceil(),
            _ => 0.0,
        };
        let Feed::Magazine(magazine_item) = feed else { return bulge_ml(self.fixed_magazine) };
        let volume_ml = magazine_item.volume_ml + bulge_ml(magazine_item.magazine.as_ref());
        (volume_ml - self.magazine_well_ml).max(0.0)
    }
}

fn capacity_for(magazine: &Magazine, ammo: &Ammo) -> Option<u32> {
    let mut capacities = magazine.capacities.iter();
    capacities
        .find(|(ammo_type, capacity)| *ammo_type == ammo.ammo_type && *capacity > 0)
        .map(|(_, capacity)| *capacity)
}
