//! Wielders and targets.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::facts::Skill;
use super::{DamageType, Stat};
use crate::{BodyPart, ShieldMode, Size};

/// A wielder or a target. [`Default`] has average stats and no skill.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Character {
    /// Limits grips and load, and adds damage and hit points.
    pub strength: f64,
    /// Steadies shots and speeds up blows. Also the agility that makes one hard to hit.
    pub dexterity: f64,
    /// Sharpens aim.
    pub perception: f64,
    /// Scales some techniques.
    pub intelligence: f64,
    /// Shortens the overwatch delay.
    pub reflexes: f64,
    /// The level of every skill that `skills` does not name.
    pub skill: f64,
    /// Levels by skill id.
    pub skills: BTreeMap<String, f64>,
    /// Encumbrance before what is worn.
    pub encumbrance: Encumbrance,
    /// The number of hands.
    pub hands: usize,
    /// Whether no hand is an off hand.
    pub ambidextrous: bool,
    /// The ids of the items worn.
    pub wears: Vec<String>,
    /// The id of a shield.
    pub shield: Option<String>,
    /// That shield's mode, if not the usual one.
    pub shield_mode: Option<ShieldMode>,
    /// The ids of the techniques known.
    pub techniques: Vec<String>,
    /// The ids of the martial-arts bonuses known.
    pub martial_bonuses: Vec<String>,
    /// Skills and titles that an affix may ask for.
    pub tags: Vec<String>,
    /// How big a target the body is.
    pub size: Size,
    /// One pool for the whole body, in place of hit points by part.
    pub hit_points: Option<u32>,
    /// Replaces the dodge that follows from stats.
    pub dodge: Option<f64>,
    /// Points that the body itself absorbs.
    pub natural_armor: BTreeMap<DamageType, f64>,
}

impl Default for Character {
    fn default() -> Self {
        Self {
            strength: 8.0,
            dexterity: 8.0,
            perception: 8.0,
            intelligence: 8.0,
            reflexes: 8.0,
            skill: 0.0,
            skills: BTreeMap::new(),
            encumbrance: Encumbrance::default(),
            hands: 2,
            ambidextrous: false,
            wears: Vec::new(),
            shield: None,
            shield_mode: None,
            techniques: Vec::new(),
            martial_bonuses: Vec::new(),
            tags: Vec::new(),
            size: Size::Medium,
            hit_points: None,
            dodge: None,
            natural_armor: BTreeMap::new(),
        }
    }
}

impl Character {
    /// The level of a skill.
    pub(crate) fn skill_level(&self, id: &str) -> f64 {
        self.skills.get(id).copied().unwrap_or(self.skill)
    }

    pub(crate) fn level(&self, skill: Skill) -> f64 {
        self.skill_level(skill.id())
    }

    /// The first of these skills whose level is not met.
    pub(crate) fn first_unmet_skill<'a>(&self, skills: &'a [(String, f64)]) -> Option<&'a (String, f64)> {
        skills.iter().find(|(skill, level)| self.skill_level(skill) < *level)
    }

    pub(crate) fn stat(&self, stat: Stat) -> f64 {
        match stat {
            Stat::Strength => self.strength,
            Stat::Dexterity => self.dexterity,
            Stat::Perception => self.perception,
            Stat::Intelligence => self.intelligence,
        }
    }
}

/// Encumbrance by kind of part. Paired parts each have the value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Encumbrance {
    pub torso: f64,
    pub arms: f64,
    pub hands: f64,
    pub legs: f64,
    pub feet: f64,
    pub eyes: f64,
}

impl Encumbrance {
    pub(crate) fn of(&self, part: BodyPart) -> f64 {
        match part {
            BodyPart::Torso => self.torso,
            BodyPart::ArmL | BodyPart::ArmR => self.arms,
            BodyPart::HandL | BodyPart::HandR => self.hands,
            BodyPart::LegL | BodyPart::LegR => self.legs,
            BodyPart::FootL | BodyPart::FootR => self.feet,
            BodyPart::Eyes => self.eyes,
            BodyPart::Head | BodyPart::Mouth => 0.0,
        }
    }
}
