//! How far each figure can be trusted to be the game's.

use proofhouse_rules::{FormulaFamily, HealthModel, HitLocation, RuleSet};

use crate::Metric;

/// What a figure is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Aspect {
    ShotDamage,
    Pellets,
    Range,
    Dispersion,
    Recoil,
    Aiming,
    Trigger,
    WindUp,
    Cycling,
    Reloading,
    Stoppages,
    Energy,
    Heat,
    Explosion,
    AttackTime,
    MeleeDamage,
    Accuracy,
    Dodge,
    Throwing,
    Coverage,
    Protection,
    Encumbrance,
    Wear,
    HitChance,
    DamagePerSecond,
    TimeToKill,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Evidence {
    /// Figures of this sort were compared with the item panel of the running game.
    Checked,
    /// It follows formulas that were read from the game's source, and were not compared with the running game.
    Described,
    /// It rests on one of Proofhouse's own rules.
    Own,
}

/// The release whose formulas a rule set has.
pub fn release_name(rules: &RuleSet) -> &'static str {
    match rules.formula_family {
        FormulaFamily::Cdda0H => "0.H",
        FormulaFamily::Cdda0I => "0.I",
        _ => "0.F",
    }
}

impl From<Metric> for Aspect {
    fn from(metric: Metric) -> Self {
        match metric {
            Metric::HitChance => Self::HitChance,
            Metric::DamagePerSecond => Self::DamagePerSecond,
            Metric::TimeToKill | Metric::HitsToKill => Self::TimeToKill,
        }
    }
}

impl Aspect {
    pub fn title(self) -> &'static str {
        match self {
            Self::ShotDamage | Self::MeleeDamage => "Damage",
            Self::Pellets => "Pellets",
            Self::Range => "Range",
            Self::Dispersion => "Dispersion",
            Self::Recoil => "Recoil",
            Self::Aiming => "Aiming",
            Self::Trigger => "Trigger",
            Self::WindUp => "Wind-up",
            Self::Cycling => "Cycling",
            Self::Reloading => "Reloading",
            Self::Stoppages => "Stoppages",
            Self::Energy => "Energy use",
            Self::Heat => "Heat",
            Self::Explosion => "Explosion",
            Self::AttackTime => "Attack time",
            Self::Accuracy => "Accuracy",
            Self::Dodge => "Dodge",
            Self::Throwing => "Throwing",
            Self::Coverage => "Coverage",
            Self::Protection => "Protection",
            Self::Encumbrance => "Encumbrance",
            Self::Wear => "Wear",
            Self::HitChance => "Hit chance",
            Self::DamagePerSecond => "Damage per second",
            Self::TimeToKill => "Time to kill",
        }
    }

    pub fn evidence(self, rules: &RuleSet) -> Evidence {
        let family = rules.formula_family;
        let checked_if = |is_checked| if is_checked { Evidence::Checked } else { Evidence::Described };
        let has_own_pace = rules.aim_time_multiplier != 1.0;
        let has_own_bodies = rules.hit_location != HitLocation::Weighted
            || rules.health != HealthModel::Parts
            || rules.limb_transfer != 0.0;
        match self {
            Self::Aiming if has_own_pace => Evidence::Own,
            Self::ShotDamage | Self::Range | Self::Dispersion | Self::Recoil | Self::Aiming => Evidence::Checked,
            // Only the guns of 0.H were read from its panel.
            Self::AttackTime | Self::MeleeDamage | Self::Coverage | Self::Protection => {
                checked_if(family != FormulaFamily::Cdda0H)
            }
            Self::Encumbrance => checked_if(family == FormulaFamily::Cdda0I),
            Self::WindUp => Evidence::Own,
            Self::Cycling if !rules.game_cycling => Evidence::Own,
            Self::HitChance | Self::DamagePerSecond | Self::TimeToKill
                if has_own_pace || has_own_bodies || rules.dodging || !rules.game_hit_grades || !rules.game_cycling =>
            {
                Evidence::Own
            }
            _ => Evidence::Described,
        }
    }
}

impl Evidence {
    pub fn sentence(self, rules: &RuleSet) -> String {
        let release = release_name(rules);
        match self {
            Self::Checked => format!("Figures of this sort were checked against the item panel of {release}."),
            Self::Described => {
                format!(
                    "This follows the formulas described for {release}. It was not checked against the running game."
                )
            }
            Self::Own => format!("This rests on Proofhouse's own rules, on top of the formulas of {release}."),
        }
    }
}
