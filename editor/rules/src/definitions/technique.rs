//! Melee techniques and martial-arts bonuses.

use serde::{Deserialize, Serialize};

use super::DamageType;
use crate::Named;

/// A way of striking, or a standing martial-arts bonus.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Technique {
    /// Its key in the catalog.
    pub id: String,
    /// What people call it.
    pub name: String,
    /// Whether it only marks a property, such as blocking, and is no attack.
    pub passive: bool,
    /// Whether it needs a two-handed grip.
    pub needs_two_hands: bool,
    /// If not empty, the weapon must be in one of these categories.
    pub categories: Vec<String>,
    /// Skill ids, each with the level needed.
    pub skills: Vec<(String, f64)>,
    /// What it changes about the attack.
    pub bonuses: Vec<Bonus>,
    /// How long a hit delays the victim.
    pub stun_moves: u32,
}

impl Technique {
    pub(crate) fn named(&self) -> Named {
        Named::new(&self.id, &self.name)
    }
}

/// One change to an attack.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Bonus {
    /// What it changes.
    pub kind: BonusKind,
    /// Its size.
    pub scale: f64,
    /// Whether it multiplies, and does not add.
    pub multiplies: bool,
    /// A stat that the size is multiplied by.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub per_stat: Option<Stat>,
}

impl Bonus {
    /// A bonus that adds `scale`.
    pub fn new(kind: BonusKind, scale: f64) -> Self {
        Self { kind, scale, multiplies: false, per_stat: None }
    }
}

/// What a [`Bonus`] changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum BonusKind {
    /// The attack's accuracy.
    Accuracy,
    /// The attack's time.
    Moves,
    /// Damage of one type.
    Damage(DamageType),
    /// Penetration of one type.
    Penetration(DamageType),
}

/// One of a character's stats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Stat {
    Strength,
    Dexterity,
    Perception,
    Intelligence,
}
