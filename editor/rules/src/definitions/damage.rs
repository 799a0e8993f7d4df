//! Types and amounts of damage.

use serde::{Deserialize, Serialize};

/// What kind of harm is done, which decides what armour resists it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
pub enum DamageType {
    Bash,
    Cut,
    Stab,
    Bullet,
    Acid,
    Heat,
    Cold,
    Electric,
    /// Any type that no material resists.
    #[default]
    #[serde(other)]
    Other,
}

impl DamageType {
    pub(crate) const ALL: [Self; 9] = [
        Self::Bash,
        Self::Cut,
        Self::Stab,
        Self::Bullet,
        Self::Acid,
        Self::Heat,
        Self::Cold,
        Self::Electric,
        Self::Other,
    ];

    /// Whether thickness, and not sealing, is what stops it.
    pub(crate) fn is_physical(self) -> bool {
        self <= Self::Bullet
    }
}

/// One part of an attack's damage.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Damage {
    /// What resists it.
    pub kind: DamageType,
    /// Points before armour.
    pub amount: f64,
    /// Points of each layer's resistance that are ignored.
    pub penetration: f64,
    /// Multiplies what armour absorbs.
    pub armor_factor: f64,
    /// Multiplies what gets through armour.
    pub multiplier: f64,
    /// Multiplies the summed amounts of gun and round, as an arrow does.
    pub amount_multiplier: f64,
}

impl Default for Damage {
    fn default() -> Self {
        Self::new(DamageType::default(), 0.0)
    }
}

impl Damage {
    /// Plain damage, with no penetration or multipliers.
    pub fn new(kind: DamageType, amount: f64) -> Self {
        Self { kind, amount, penetration: 0.0, armor_factor: 1.0, multiplier: 1.0, amount_multiplier: 1.0 }
    }

    /// What one layer with this resistance takes off the amount.
    pub(crate) fn absorbed_by(&self, resistance: f64) -> f64 {
        (self.armor_factor * (resistance - self.penetration).max(0.0)).min(self.amount).max(0.0)
    }

    /// The whole points that the remaining amount deals.
    pub(crate) fn dealt(&self) -> u32 {
        (self.amount * self.multiplier + 1e-9) as u32
    }
}
