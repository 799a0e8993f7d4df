//! Why something cannot be done, in the designer's words.

use serde::{Serialize, Serializer};
use thiserror::Error;

/// Why the rules do not allow an action. `Display` gives the cause as a sentence with no full stop.
#[derive(Clone, Debug, PartialEq, Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message documents its variant")]
pub enum Refusal {
    #[error("The active slot holds nothing")]
    EmptyHand,
    #[error("The {0} is not a gun")]
    NotAGun(String),
    #[error("The {item} weighs {:.1} kg, and {hands} can hold {:.1} kg at this strength", weight_g / 1000.0, limit_g / 1000.0)]
    #[non_exhaustive]
    TooHeavy { item: String, hands: &'static str, weight_g: f64, limit_g: f64 },
    #[error("The {item} needs strength {needed}")]
    #[non_exhaustive]
    TooWeak { item: String, needed: f64 },
    #[error("The {0} cannot be used in one hand")]
    AlwaysTwoHands(String),
    #[error("The {0} needs two hands to fire")]
    FiresWithTwoHands(String),
    #[error("No hand is free")]
    NoFreeHand,
    #[error("There is no hand {}", .0 + 1)]
    NoSuchHand(usize),
    #[error("That hand {0}")]
    HandUnavailable(String),
    #[error("The wielder does not have {0}")]
    NotCarried(String),
    #[error("The {0} is not something to wear")]
    NotWearable(String),
    #[error("The {0} has no pocket")]
    NoPocket(String),
    #[error("The {0} is not a shield")]
    NotAShield(String),
    #[error("The {item} cannot be {mode}: {why}")]
    #[non_exhaustive]
    WrongShieldMode { item: String, mode: &'static str, why: &'static str },
    #[error("Only one shield can be in use, and the {0} already is")]
    SecondShield(String),
    #[error("The {item} and the {other} both need {place}")]
    #[non_exhaustive]
    WearConflict { item: String, other: String, place: String },
    #[error("The {0} is out of use")]
    OutOfUse(String),
    #[error("The {0} is strapped on, so it can only bash")]
    OnlyBashes(String),
    #[error("Neither the wielder nor the weapon has the technique {0}")]
    UnknownTechnique(String),
    #[error("{technique} needs {need}")]
    #[non_exhaustive]
    TechniqueNeeds { technique: String, need: String },
    #[error("The {0} has no magazine or chamber that takes a known round")]
    CannotLoad(String),
    #[error("The {0} is empty")]
    Empty(String),
    #[error("The {0} is already full")]
    Full(String),
    #[error("No spare rounds are left for the {0}")]
    NoSpareRounds(String),
    #[error("The {0} has no burst mode")]
    NoBurst(String),
    #[error("The {0} has no other form")]
    NoOtherForm(String),
    #[error("The {0} has nothing out to detonate")]
    NothingToDetonate(String),
    #[error("The wielder is too badly hurt to feed the {0}")]
    TooHurt(String),
    #[error("The {0} takes a whole set to itself")]
    FillsASet(String),
    #[error("A set holds two things at most")]
    SetIsFull,
    #[error("There is nothing in the second set")]
    NoSecondSet,
    #[error("The fault \u{201c}{0}\u{201d} must be mended first")]
    Faulted(String),
    #[error("The {0} has no fault")]
    NothingToMend(String),
    #[error("The fault \u{201c}{0}\u{201d} has no mending method")]
    NoMendingMethod(String),
    #[error("Mending \u{201c}{fault}\u{201d} needs {skill} {level}")]
    #[non_exhaustive]
    MendNeedsSkill { fault: String, skill: String, level: f64 },
    #[error("Mending \u{201c}{0}\u{201d} only ever turns it into other faults")]
    EndlessMend(String),
    #[error("The target is {distance_m:.1} m away, past the reach of {range_m} m")]
    #[non_exhaustive]
    OutOfRange { distance_m: f64, range_m: f64 },
    #[error("It is too dark to see past {0:.1} m")]
    TooDark(f64),
    #[error("A wall is in the way")]
    WallInTheWay,
    #[error("No enemy is left standing")]
    NoEnemy,
    #[error("{0} is already down")]
    AlreadyDown(String),
    #[error("{0} is not down")]
    NotDown(String),
    #[error("Nobody else is called {0}")]
    NoSuchActor(String),
    #[error(transparent)]
    Setup(#[from] SetupError),
}

impl Serialize for Refusal {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// Why gear or a scenario cannot be put together from the definitions.
#[derive(Clone, Debug, PartialEq, Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message documents its variant")]
pub enum SetupError {
    #[error("There is no {kind} with the id {id}")]
    #[non_exhaustive]
    Unknown { kind: &'static str, id: String },
    #[error("The {item} does not fit the {gun}: {why}")]
    #[non_exhaustive]
    DoesNotFit { item: String, gun: String, why: String },
    #[error("Two actors are called {0}")]
    SameName(String),
    #[error("The limit on {what} is {limit}, and this scenario asks for {asked}")]
    #[non_exhaustive]
    PastLimit { what: &'static str, limit: u64, asked: u64 },
}

impl SetupError {
    pub(crate) fn unknown(kind: &'static str, id: &str) -> Self {
        Self::Unknown { kind, id: id.to_owned() }
    }
}
