//! Body parts, clothing layers, sizes and hit points.

use serde::{Deserialize, Serialize};

use crate::RuleSet;

/// A place where someone can be struck or wear something.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
pub enum BodyPart {
    Head,
    Eyes,
    Mouth,
    Torso,
    ArmL,
    ArmR,
    HandL,
    HandR,
    LegL,
    LegR,
    FootL,
    FootR,
}

impl BodyPart {
    /// Every part, from the head down.
    pub const ALL: &[Self] = &[
        Self::Head,
        Self::Eyes,
        Self::Mouth,
        Self::Torso,
        Self::ArmL,
        Self::ArmR,
        Self::HandL,
        Self::HandR,
        Self::LegL,
        Self::LegR,
        Self::FootL,
        Self::FootR,
    ];
    pub(crate) const COUNT: usize = Self::ALL.len();

    /// Its id in the content format, such as `arm_l`.
    pub fn id(self) -> &'static str {
        const IDS: [&str; BodyPart::COUNT] = [
            "head", "eyes", "mouth", "torso", "arm_l", "arm_r", "hand_l", "hand_r", "leg_l", "leg_r", "foot_l",
            "foot_r",
        ];
        IDS[self as usize]
    }

    /// The part in words, such as "left arm".
    pub fn name(self) -> &'static str {
        match self {
            Self::Head => "head",
            Self::Eyes => "eyes",
            Self::Mouth => "mouth",
            Self::Torso => "torso",
            Self::ArmL => "left arm",
            Self::ArmR => "right arm",
            Self::HandL => "left hand",
            Self::HandR => "right hand",
            Self::LegL => "left leg",
            Self::LegR => "right leg",
            Self::FootL => "left foot",
            Self::FootR => "right foot",
        }
    }

    /// Whether it is an arm, a hand, a leg or a foot.
    pub fn is_limb(self) -> bool {
        !matches!(self.pool(), Self::Head | Self::Torso)
    }

    /// The arm and hand of a slot. Slots alternate right and left, from the dominant right hand.
    pub(crate) fn limb(hand: usize) -> [Self; 2] {
        if hand.is_multiple_of(2) { [Self::ArmR, Self::HandR] } else { [Self::ArmL, Self::HandL] }
    }

    /// The same part of the limb that a slot belongs to, if this is an arm or a hand.
    pub(crate) fn on_limb(self, hand: usize) -> Self {
        match self {
            Self::ArmL | Self::ArmR => Self::limb(hand)[0],
            Self::HandL | Self::HandR => Self::limb(hand)[1],
            other => other,
        }
    }

    /// The part whose hit points a blow here takes.
    pub(crate) fn pool(self) -> Self {
        match self {
            Self::Eyes | Self::Mouth => Self::Head,
            Self::HandL => Self::ArmL,
            Self::HandR => Self::ArmR,
            Self::FootL => Self::LegL,
            Self::FootR => Self::LegR,
            other => other,
        }
    }
}

/// A layer of what is worn. Later layers lie further out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Layer {
    Personal,
    Underwear,
    #[default]
    Regular,
    Waist,
    Outer,
    Strapped,
    Shield,
    Aura,
}

impl Layer {
    /// The layer in a word.
    pub fn name(self) -> &'static str {
        match self {
            Self::Personal => "personal",
            Self::Underwear => "underwear",
            Self::Regular => "regular",
            Self::Waist => "waist",
            Self::Outer => "outer",
            Self::Strapped => "strapped",
            Self::Shield => "shield",
            Self::Aura => "aura",
        }
    }
}

/// How big a body is. People are medium.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Size {
    Tiny,
    Small,
    #[default]
    Medium,
    Large,
    Huge,
}

impl Size {
    pub(crate) fn radius_m(self) -> f64 {
        match self {
            Self::Tiny => 0.1,
            Self::Small => 0.25,
            Self::Medium => 0.5,
            Self::Large => 0.75,
            Self::Huge => 1.0,
        }
    }

    pub(crate) fn smaller(self) -> Self {
        match self {
            Self::Tiny | Self::Small => Self::Tiny,
            Self::Medium => Self::Small,
            Self::Large => Self::Medium,
            Self::Huge => Self::Large,
        }
    }

    pub(crate) fn melee_penalty(self) -> f64 {
        match self {
            Self::Tiny => 30.0,
            Self::Small => 15.0,
            Self::Medium => 0.0,
            Self::Large => -10.0,
            Self::Huge => -20.0,
        }
    }
}

/// How someone stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Posture {
    #[default]
    Standing,
    Crouched,
    Prone,
}

impl Posture {
    /// The posture in a word.
    pub fn name(self) -> &'static str {
        match self {
            Self::Standing => "standing",
            Self::Crouched => "crouched",
            Self::Prone => "prone",
        }
    }

    pub(crate) fn step_time_factor(self, rules: &RuleSet) -> f64 {
        match self {
            Self::Standing => 1.0,
            Self::Crouched => rules.crouched_step_multiplier,
            Self::Prone => rules.prone_step_multiplier,
        }
    }

    /// The time to take up another posture, by way of any between them (rule F14).
    pub(crate) fn moves_to(self, other: Self, rules: &RuleSet) -> u32 {
        (self as u32).abs_diff(other as u32).saturating_mul(rules.posture_moves)
    }

    pub(crate) fn size_factor(self, rules: &RuleSet) -> f64 {
        match self {
            Self::Standing => 1.0,
            Self::Crouched => rules.crouched_size_multiplier,
            Self::Prone => rules.prone_size_multiplier,
        }
    }
}

/// The hit points that a body has left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Health {
    left: [u32; BodyPart::COUNT],
    full: u32,
    pooled: bool,
}

impl Health {
    pub(crate) fn new(full: u32, pooled: bool) -> Self {
        Self { left: [full; BodyPart::COUNT], full, pooled }
    }

    /// The hit points of an unhurt part.
    pub fn full(&self) -> u32 {
        self.full
    }

    /// Whether every part draws on one total, as a monster's do.
    pub fn is_pooled(&self) -> bool {
        self.pooled
    }

    /// The hit points that a part has left. Hands share the arm's, feet the leg's, and the face the head's.
    pub fn left(&self, part: BodyPart) -> u32 {
        self.left[self.pool(part)]
    }

    /// What is left of the head or torso, whichever is worse. At zero the body is down.
    pub fn vital(&self) -> u32 {
        self.left(BodyPart::Head).min(self.left(BodyPart::Torso))
    }

    pub(crate) fn hurt(&mut self, part: BodyPart, damage: u32) {
        let left = &mut self.left[self.pool(part)];
        *left = left.saturating_sub(damage);
    }

    fn pool(&self, part: BodyPart) -> usize {
        (if self.pooled { BodyPart::Torso } else { part.pool() }) as usize
    }
}
