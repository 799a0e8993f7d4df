//! The one-hand multipliers, derived by tier where the author gave none (rule G7).

use super::{Feed, Firearm};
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

impl OneHand {
    pub(super) fn of(rules: &RuleSet, item: &Item, firearm: Option<&Firearm>) -> Self {
        let skill = item.gun.as_ref().map_or("", |gun| gun.skill.as_str());
        let steadiness = match skill {
            "pistol" if item.weight_g <= rules.stockless_max_g => rules.stockless_multiplier,
            "smg" => rules.balanced_multiplier,
            _ => rules.long_gun_multiplier,
        };
        let has_magazine = firearm.is_some_and(|firearm| matches!(firearm.feed, Feed::Magazine(_)));
        let reload = if skill == "pistol" && has_magazine {
            rules.pistol_reload_multiplier
        } else {
            rules.other_reload_multiplier
        };
        let (time, damage) = if item.weight_g >= rules.heavy_min_g || item.has_flag("ALWAYS_TWOHAND") {
            (rules.heavy_time_multiplier, rules.heavy_damage_multiplier)
        } else if item.weight_g >= rules.hand_and_half_min_g && item.length_mm >= rules.hand_and_half_min_mm {
            (rules.hand_and_half_time_multiplier, rules.hand_and_half_damage_multiplier)
        } else {
            (1.0, 1.0)
        };
        let pick =
            |authored: Option<f64>, tier| Multiplier { value: authored.unwrap_or(tier), derived: authored.is_none() };
        let authored = item.one_hand;
        Self {
            melee_time: pick(authored.melee_time, time),
            melee_damage: pick(authored.melee_damage, damage),
            dispersion: pick(authored.dispersion, steadiness),
            recoil: pick(authored.recoil, steadiness),
            reload: pick(authored.reload, reload),
        }
    }
}
