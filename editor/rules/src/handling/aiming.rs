//! How well someone has aimed.

use serde::{Deserialize, Serialize};

/// The recoil of someone who has not aimed, in arcminutes.
pub(crate) const UNAIMED: f64 = 3000.0;

/// How long to aim before a shot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum AimLevel {
    /// Not at all.
    None,
    /// To within a tenth of the best aim.
    Regular,
    /// To within a twentieth.
    #[default]
    Careful,
    /// To the limit of the sights.
    Precise,
}

impl AimLevel {
    /// Every level, from the quickest.
    pub const ALL: &[Self] = &[Self::None, Self::Regular, Self::Careful, Self::Precise];

    /// The level in a word.
    pub fn name(self) -> &'static str {
        match self {
            Self::None => "unaimed",
            Self::Regular => "regular",
            Self::Careful => "careful",
            Self::Precise => "precise",
        }
    }
}
