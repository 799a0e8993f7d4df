//! Wielders and targets.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::facts::Skill;
use super::{Damage, DamageType, Stat};
use crate::{BodyPart, MOVES_PER_SECOND, RuleSet, ShieldMode, Size};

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
    /// What it strikes with when the active slot is empty.
    pub natural_attack: Option<NaturalAttack>,
    /// The moves that it gets in a second, so that at 50 everything takes twice as long.
    pub speed: f64,
    /// Whether it counts as one size smaller to a shot.
    pub is_hard_to_shoot: bool,
    /// Whether the formulas of 0.H and 0.I take it for a monster, which has no body parts to tell apart.
    pub is_monster: bool,
}

/// A monster's plain melee attack.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct NaturalAttack {
    /// What it rolls against dodge.
    pub accuracy: f64,
    /// How many dice it rolls for bash damage.
    pub dice: u32,
    /// The sides of each.
    pub sides: u32,
    /// What it deals besides the dice.
    pub damage: Vec<Damage>,
    /// Its time, before speed.
    pub moves: u32,
}

impl Default for NaturalAttack {
    fn default() -> Self {
        Self { accuracy: 0.0, dice: 0, sides: 0, damage: Vec::new(), moves: MOVES_PER_SECOND }
    }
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
            natural_attack: None,
            speed: Self::USUAL_SPEED,
            is_hard_to_shoot: false,
            is_monster: false,
        }
    }
}

impl Character {
    pub(crate) const USUAL_SPEED: f64 = MOVES_PER_SECOND as f64;

    /// A monster's own speed counts only under rules that say so, since it would change stored fights under others.
    pub(crate) fn speed_under(&self, rules: &RuleSet) -> f64 {
        if self.is_monster && !rules.monster_speed { Self::USUAL_SPEED } else { self.speed }
    }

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
    pub head: f64,
    pub mouth: f64,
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
            BodyPart::Head => self.head,
            BodyPart::Mouth => self.mouth,
        }
    }
}
