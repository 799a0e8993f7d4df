//! A shield's five modes (rules S1 to S3).

use serde::{Deserialize, Serialize};

use super::{Loadout, Possession, Whereabouts};
use crate::{Figure, Item, Refusal, ShieldHold};

/// How a shield is being used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ShieldMode {
    /// In a fist.
    Gripped,
    /// On a forearm.
    Strapped,
    /// Hanging in front by its guige.
    HandsFree,
    /// Hanging behind by its guige.
    OnBack,
    /// In a hand, out of use.
    Carried,
}

impl ShieldMode {
    /// Every mode.
    pub const ALL: &[Self] = &[Self::Gripped, Self::Strapped, Self::HandsFree, Self::OnBack, Self::Carried];

    /// The mode in words.
    pub fn name(self) -> &'static str {
        match self {
            Self::Gripped => "gripped",
            Self::Strapped => "strapped",
            Self::HandsFree => "hands-free",
            Self::OnBack => "on the back",
            Self::Carried => "carried",
        }
    }

    /// Whether the shield protects the front in this mode.
    pub fn is_in_use(self) -> bool {
        matches!(self, Self::Gripped | Self::Strapped | Self::HandsFree)
    }

    /// Whether an item's make allows this mode.
    ///
    /// # Errors
    /// With what the item lacks.
    pub fn suits(self, item: &Item) -> Result<(), Refusal> {
        let shield = item.shield.ok_or_else(|| Refusal::NotAShield(item.name.clone()))?;
        let why = match self {
            Self::Gripped if shield.hold != ShieldHold::Gripped => "it has straps and no grip",
            Self::Strapped if shield.hold != ShieldHold::Strapped => "it has a grip and no straps",
            Self::HandsFree | Self::OnBack if !shield.guige => "it has no guige",
            Self::Carried if shield.guige => "it has a guige, so it goes on the back",
            _ => return Ok(()),
        };
        Err(Refusal::WrongShieldMode { item: item.name.clone(), mode: self.name(), why })
    }

    pub(super) fn usual(item: &Item) -> Option<Self> {
        item.shield.map(|shield| if shield.hold == ShieldHold::Strapped { Self::Strapped } else { Self::Gripped })
    }
}

impl Possession {
    /// Its mode, if it is a shield and not put away.
    pub fn shield_mode(&self) -> Option<ShieldMode> {
        self.gear.item().shield?;
        match self.whereabouts {
            Whereabouts::Hand(_) => Some(ShieldMode::Gripped),
            Whereabouts::Strapped(_) => Some(ShieldMode::Strapped),
            Whereabouts::HandsFree => Some(ShieldMode::HandsFree),
            Whereabouts::OnBack => Some(ShieldMode::OnBack),
            Whereabouts::Carried(_) => Some(ShieldMode::Carried),
            _ => None,
        }
    }

    pub(super) fn is_in_use_with(&self, flag: &str) -> bool {
        self.shield_mode().is_some_and(ShieldMode::is_in_use) && self.gear.item().has_flag(flag)
    }
}

impl Loadout {
    /// The melee accuracy that shields in use take away.
    pub fn shield_penalty(&self) -> Figure {
        let hindering = || self.things.iter().filter(|thing| thing.is_in_use_with("SHIELD_PROTECTION"));
        let kg = Figure::given("shield kg", hindering().map(|thing| thing.gear.weight_g()).sum::<f64>() / 1000.0);
        let litres =
            Figure::given("shield litres", hindering().map(|thing| thing.gear.volume_ml()).sum::<f64>() / 1000.0);
        let rules = &self.rules;
        (rules.shield_penalty_per_kg * kg + rules.shield_penalty_per_litre * litres)
            .min(rules.shield_penalty_max)
            .named("shield penalty", "")
    }

    /// What blocks a blow, with its bonus. Shields block only what comes at their `front`.
    pub(crate) fn blocker(&self, front: bool) -> Option<(usize, f64)> {
        let bonus = |thing: &Possession| {
            let own = thing.gear.block_bonus();
            match thing.whereabouts {
                _ if thing.gear.item().shield.is_some() && !front => 0.0,
                Whereabouts::Hand(hand) if self.is_off_hand(hand) => own * self.rules.off_hand_block_multiplier,
                Whereabouts::Hand(_) => own,
                Whereabouts::Strapped(hand) if self.hindrance(hand).is_some() => 0.0,
                Whereabouts::Strapped(_) | Whereabouts::Worn if thing.gear.has_flag("BLOCK_WHILE_WORN") => own.max(2.0),
                Whereabouts::Strapped(_) => own,
                _ => 0.0,
            }
        };
        let able = self.present().map(|(index, thing)| (index, bonus(thing))).filter(|(_, bonus)| *bonus > 0.0);
        // What is worn wins a tie with what is held.
        able.max_by(|a, b| a.1.total_cmp(&b.1).then(self.things[a.0].is_worn().cmp(&self.things[b.0].is_worn())))
    }
}
