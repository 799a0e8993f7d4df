//! The one-hand multipliers, derived by tier where the author gave none (rule G7).

use super::{Feed, Firearm};
use crate::definitions::facts::{Flag, Flags, GunClass};
use crate::{Item, RuleSet};

/// A multiplier and where it came from.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Multiplier {
    /// The factor.
    pub value: f64,
    /// Whether the rules supplied it, because the author did not.
    pub derived: bool,
}

/// What holding something in one hand multiplies.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct OneHand {
    /// A blow's time.
    pub melee_time: Multiplier,
    /// A blow's damage after armour.
    pub melee_damage: Multiplier,
    /// A shot's whole error.
    pub dispersion: Multiplier,
    /// The kick.
    pub recoil: Multiplier,
    /// The reload time.
    pub reload: Multiplier,
}

impl Multiplier {
    fn authored_or(authored: Option<f64>, derived_value: f64) -> Self {
        Self { value: authored.unwrap_or(derived_value), derived: authored.is_none() }
    }
}

impl OneHand {
    pub(super) fn of(rules: &RuleSet, item: &Item, flags: Flags, firearm: Option<&Firearm>) -> Self {
        let class = firearm.map(|firearm| firearm.class);
        let unsteadiness = match class {
            Some(GunClass::Pistol) if item.weight_g <= rules.stockless_max_g => rules.stockless_multiplier,
            Some(GunClass::Smg) => rules.balanced_multiplier,
            _ => rules.long_gun_multiplier,
        };
        let has_magazine = firearm.is_some_and(|firearm| matches!(firearm.feed, Feed::Magazine(_)));
        let reload = if class == Some(GunClass::Pistol) && has_magazine {
            rules.pistol_reload_multiplier
        } else {
            rules.other_reload_multiplier
        };
        let (melee_time, melee_damage) = if item.weight_g >= rules.heavy_min_g || flags.has(Flag::AlwaysTwoHands) {
            (rules.heavy_time_multiplier, rules.heavy_damage_multiplier)
        } else if item.weight_g >= rules.hand_and_half_min_g && item.length_mm >= rules.hand_and_half_min_mm {
            (rules.hand_and_half_time_multiplier, rules.hand_and_half_damage_multiplier)
        } else {
            (1.0, 1.0)
        };
        let authored = item.one_hand;
        Self {
            melee_time: Multiplier::authored_or(authored.melee_time, melee_time),
            melee_damage: Multiplier::authored_or(authored.melee_damage, melee_damage),
            dispersion: Multiplier::authored_or(authored.dispersion, unsteadiness),
            recoil: Multiplier::authored_or(authored.recoil, unsteadiness),
            reload: Multiplier::authored_or(authored.reload, reload),
        }
    }
}
