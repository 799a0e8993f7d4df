//! A shield's five modes (rules S1 to S3).

use serde::{Deserialize, Serialize};

use super::{Loadout, Possession, Whereabouts};
use crate::definitions::facts::Flag;
use crate::{Denial, Figure, Item, ItemId, ShieldHold, ShieldProblem};

/// The block bonus of what blocks while worn, and has no better blocking technique.
const LEAST_WORN_BLOCK_BONUS: f64 = 2.0;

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
    pub fn check(self, item: &Item) -> Result<(), Denial> {
        let shield = item.shield.ok_or_else(|| Denial::NotAShield(item.named()))?;
        let why = match self {
            Self::Gripped if shield.hold != ShieldHold::Gripped => ShieldProblem::NoGrip,
            Self::Strapped if shield.hold != ShieldHold::Strapped => ShieldProblem::NoStraps,
            Self::HandsFree | Self::OnBack if !shield.guige => ShieldProblem::NoGuige,
            Self::Carried if shield.guige => ShieldProblem::HasGuige,
            _ => return Ok(()),
        };
        Err(Denial::WrongShieldMode { item: item.named(), mode: self, why })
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

    pub(super) fn is_in_use_with(&self, flag: Flag) -> bool {
        self.shield_mode().is_some_and(ShieldMode::is_in_use) && self.gear.has_own(flag)
    }
}

impl Loadout {
    /// The melee accuracy that shields in use take away.
    pub fn shield_penalty(&self) -> Figure {
        let hindering =
            || self.possessions.iter().filter(|possession| possession.is_in_use_with(Flag::ShieldProtection));
        let kg =
            Figure::given("shield kg", hindering().map(|possession| possession.gear.weight_g()).sum::<f64>() / 1000.0);
        let litres = Figure::given(
            "shield litres",
            hindering().map(|possession| possession.gear.volume_ml()).sum::<f64>() / 1000.0,
        );
        let rules = &self.rules;
        (rules.shield_penalty_per_kg * kg + rules.shield_penalty_per_litre * litres)
            .min(rules.shield_penalty_max)
            .named("shield penalty", "")
    }

    /// What blocks a blow, with its bonus. Shields block only what comes at their `front`.
    pub(crate) fn blocker(&self, front: bool) -> Option<(ItemId, f64)> {
        let bonuses =
            self.possessions.present().map(|(item_id, possession)| (item_id, self.block_bonus(possession, front)));
        // What is worn wins a tie with what is held.
        bonuses.filter(|(_, bonus)| *bonus > 0.0).max_by(|(first_id, first_bonus), (second_id, second_bonus)| {
            let is_worn = |item_id: &ItemId| self.possessions[*item_id].is_worn();
            first_bonus.total_cmp(second_bonus).then(is_worn(first_id).cmp(&is_worn(second_id)))
        })
    }

    fn block_bonus(&self, possession: &Possession, front: bool) -> f64 {
        let gear = &possession.gear;
        if gear.is_shield() && !front {
            return 0.0;
        }
        let bonus = gear.technique_facts.block_bonus;
        match possession.whereabouts {
            Whereabouts::Hand(hand) if self.is_off_hand(hand) => bonus * self.rules.off_hand_block_multiplier,
            Whereabouts::Hand(_) => bonus,
            Whereabouts::Strapped(hand) if !self.is_usable(hand) => 0.0,
            Whereabouts::Strapped(_) | Whereabouts::Worn if gear.has(Flag::BlocksWhileWorn) => {
                bonus.max(LEAST_WORN_BLOCK_BONUS)
            }
            Whereabouts::Strapped(_) => bonus,
            _ => 0.0,
        }
    }
}
