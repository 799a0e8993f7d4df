//! The places within a body part that the later releases' armour tells apart.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::BodyPart;

/// A place within a [`BodyPart`], such as the elbow of the left arm. It is stored as its id.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SubPart(usize);

struct Facts {
    id: &'static str,
    name: &'static str,
    part: BodyPart,
    share_percent: u8,
    is_secondary: bool,
}

const fn primary(id: &'static str, name: &'static str, part: BodyPart, share_percent: u8) -> Facts {
    Facts { id, name, part, share_percent, is_secondary: false }
}

const fn secondary(id: &'static str, name: &'static str, part: BodyPart, share_percent: u8) -> Facts {
    Facts { is_secondary: true, ..primary(id, name, part, share_percent) }
}

static FACTS: [Facts; 54] = [
    primary("head_forehead", "forehead", BodyPart::Head, 15),
    primary("head_crown", "crown", BodyPart::Head, 25),
    primary("head_nape", "nape", BodyPart::Head, 20),
    primary("head_throat", "throat", BodyPart::Head, 20),
    primary("head_ear_r", "right ear", BodyPart::Head, 10),
    primary("head_ear_l", "left ear", BodyPart::Head, 10),
    primary("eyes_left", "left eye", BodyPart::Eyes, 50),
    primary("eyes_right", "right eye", BodyPart::Eyes, 50),
    primary("mouth_lips", "lips", BodyPart::Mouth, 15),
    primary("mouth_nose", "nose", BodyPart::Mouth, 15),
    primary("mouth_cheeks", "cheeks", BodyPart::Mouth, 30),
    primary("mouth_chin", "chin", BodyPart::Mouth, 40),
    primary("torso_upper", "upper", BodyPart::Torso, 60),
    primary("torso_lower", "lower", BodyPart::Torso, 40),
    secondary("torso_neck", "neck", BodyPart::Torso, 10),
    secondary("torso_hanging_front", "hanging in front", BodyPart::Torso, 35),
    secondary("torso_hanging_back", "hanging behind", BodyPart::Torso, 45),
    secondary("torso_waist", "waist", BodyPart::Torso, 10),
    primary("arm_shoulder_l", "shoulder", BodyPart::ArmL, 20),
    primary("arm_upper_l", "upper", BodyPart::ArmL, 40),
    primary("arm_elbow_l", "elbow", BodyPart::ArmL, 5),
    primary("arm_lower_l", "lower", BodyPart::ArmL, 35),
    primary("arm_shoulder_r", "shoulder", BodyPart::ArmR, 20),
    primary("arm_upper_r", "upper", BodyPart::ArmR, 40),
    primary("arm_elbow_r", "elbow", BodyPart::ArmR, 5),
    primary("arm_lower_r", "lower", BodyPart::ArmR, 35),
    primary("hand_wrist_l", "wrist", BodyPart::HandL, 10),
    primary("hand_palm_l", "palm", BodyPart::HandL, 20),
    primary("hand_back_l", "back", BodyPart::HandL, 20),
    primary("hand_fingers_l", "fingers", BodyPart::HandL, 50),
    primary("hand_wrist_r", "wrist", BodyPart::HandR, 10),
    primary("hand_palm_r", "palm", BodyPart::HandR, 20),
    primary("hand_back_r", "back", BodyPart::HandR, 20),
    primary("hand_fingers_r", "fingers", BodyPart::HandR, 50),
    primary("leg_hip_l", "hip", BodyPart::LegL, 20),
    primary("leg_upper_l", "upper", BodyPart::LegL, 40),
    primary("leg_knee_l", "knee", BodyPart::LegL, 5),
    primary("leg_lower_l", "lower", BodyPart::LegL, 35),
    secondary("leg_draped_l", "draped", BodyPart::LegL, 100),
    primary("leg_hip_r", "hip", BodyPart::LegR, 20),
    primary("leg_upper_r", "upper", BodyPart::LegR, 40),
    primary("leg_knee_r", "knee", BodyPart::LegR, 5),
    primary("leg_lower_r", "lower", BodyPart::LegR, 35),
    secondary("leg_draped_r", "draped", BodyPart::LegR, 100),
    primary("foot_sole_l", "sole", BodyPart::FootL, 25),
    primary("foot_arch_l", "arch", BodyPart::FootL, 25),
    primary("foot_toes_l", "toes", BodyPart::FootL, 10),
    primary("foot_ankle_l", "ankle", BodyPart::FootL, 20),
    primary("foot_heel_l", "heel", BodyPart::FootL, 20),
    primary("foot_sole_r", "sole", BodyPart::FootR, 25),
    primary("foot_arch_r", "arch", BodyPart::FootR, 25),
    primary("foot_toes_r", "toes", BodyPart::FootR, 10),
    primary("foot_ankle_r", "ankle", BodyPart::FootR, 20),
    primary("foot_heel_r", "heel", BodyPart::FootR, 20),
];

impl SubPart {
    /// The one with this id, such as `arm_elbow_l`.
    pub fn from_id(id: &str) -> Option<Self> {
        FACTS.iter().position(|facts| facts.id == id).map(Self)
    }

    /// Those of a part: first the ones that share it out, then the secondary ones.
    pub fn of(part: BodyPart) -> impl Iterator<Item = Self> + Clone {
        (0..FACTS.len()).map(Self).filter(move |sub_part| sub_part.part() == part)
    }

    /// Its id in the content format.
    pub fn id(self) -> &'static str {
        FACTS[self.0].id
    }

    /// It in a word or two, to go with its part's name.
    pub fn name(self) -> &'static str {
        FACTS[self.0].name
    }

    /// The part that it is within.
    pub fn part(self) -> BodyPart {
        FACTS[self.0].part
    }

    /// The chance that a hit on the part meets it, in percent.
    pub fn share_percent(self) -> f64 {
        FACTS[self.0].share_percent.into()
    }

    /// Whether it lies over the others, as the place of a backpack does. A hit meets one of each sort.
    pub fn is_secondary(self) -> bool {
        FACTS[self.0].is_secondary
    }

    pub(crate) fn primary_of(part: BodyPart) -> impl Iterator<Item = Self> + Clone {
        Self::of(part).filter(|sub_part| !sub_part.is_secondary())
    }

    /// The same place on the limb that a slot belongs to, if this is on an arm or a hand.
    pub(crate) fn on_limb(self, hand: usize) -> Self {
        Self::of(self.part().on_limb(hand)).find(|sub_part| sub_part.name() == self.name()).unwrap_or(self)
    }
}

impl std::fmt::Debug for SubPart {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(self.id())
    }
}

impl Serialize for SubPart {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.id())
    }
}

impl<'de> Deserialize<'de> for SubPart {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let id = String::deserialize(deserializer)?;
        Self::from_id(&id).ok_or_else(|| serde::de::Error::custom(format!("unknown sub-part `{id}`")))
    }
}
