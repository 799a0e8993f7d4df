//! Why something cannot be done, in the designer's words.

use std::borrow::Borrow;

use serde::{Serialize, Serializer};
use thiserror::Error;

use crate::{
    ActorId, Denial, Duty, Grip, HandProblem, KitProblem, Misfit, SetupError, ShieldProblem, TechniqueNeed, WearSlot,
};

/// Why the rules do not allow an action. `Display` gives the cause as a sentence with no full stop.
#[derive(Clone, Debug, PartialEq, Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message documents its variant")]
#[deprecated(note = "use `Denial`, and put it in your own words")]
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
    #[error("The next slot holds no gun that can fire")]
    NoOtherGun,
    #[error("That needs someone else as its target")]
    NeedsTarget,
    #[error("The actor is busy until move {0}")]
    Busy(u32),
    #[error("A coordinate or a bearing is not a finite number")]
    NotAPlace,
    #[error("The actor cannot make that change by himself")]
    OnlyStaged,
    #[error("Too many orders in a row take no time")]
    EndlessCommands,
    #[error("The {0} has no energy left")]
    NoEnergy(String),
    #[error("The {0} has a choke, so it fires only shot")]
    NeedsShot(String),
    #[error("The {item} needs {skill} {level}")]
    #[non_exhaustive]
    Unskilled { item: String, skill: String, level: f64 },
    #[error("Walls close off every way there")]
    NoWayThere,
    #[error("{0} would likely be hit, from every place nearby")]
    FriendInTheWay(String),
    #[error("The {0} would hurt its own wielder, who cannot get further off")]
    TooCloseToFire(String),
    #[error("There is no device to shoot at")]
    NoDevice,
}

impl Serialize for Refusal {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl Refusal {
    /// A denial in words. `actor_name` gives the name of an actor that it mentions.
    pub(crate) fn from_denial(denial: &Denial, actor_name: impl Fn(ActorId) -> String) -> Self {
        match denial.clone() {
            Denial::EmptyHand => Self::EmptyHand,
            Denial::NotAGun(item) => Self::NotAGun(item.name),
            Denial::TooHeavy { item, grip, weight_g, limit_g } => {
                Self::TooHeavy { item: item.name, hands: grip_words(grip), weight_g, limit_g }
            }
            Denial::TooWeak { item, needed_strength } => Self::TooWeak { item: item.name, needed: needed_strength },
            Denial::AlwaysTwoHands(item) => Self::AlwaysTwoHands(item.name),
            Denial::FiresWithTwoHands(item) => Self::FiresWithTwoHands(item.name),
            Denial::NotWearable(item) => Self::NotWearable(item.name),
            Denial::NoPocket(item) => Self::NoPocket(item.name),
            Denial::NotAShield(item) => Self::NotAShield(item.name),
            Denial::SecondShield(item) => Self::SecondShield(item.name),
            Denial::OutOfUse(item) => Self::OutOfUse(item.name),
            Denial::OnlyBashes(item) => Self::OnlyBashes(item.name),
            Denial::FillsASet(item) => Self::FillsASet(item.name),
            Denial::CannotLoad(gun) => Self::CannotLoad(gun.name),
            Denial::Empty(gun) => Self::Empty(gun.name),
            Denial::Full(gun) => Self::Full(gun.name),
            Denial::NoSpareRounds(gun) => Self::NoSpareRounds(gun.name),
            Denial::NoEnergy(gun) => Self::NoEnergy(gun.name),
            Denial::NeedsShot(gun) => Self::NeedsShot(gun.name),
            Denial::Unskilled { item, skill, level } => Self::Unskilled { item: item.name, skill, level },
            Denial::NoBurst(gun) => Self::NoBurst(gun.name),
            Denial::NoOtherForm(gun) => Self::NoOtherForm(gun.name),
            Denial::NothingToDetonate(gun) => Self::NothingToDetonate(gun.name),
            Denial::TooHurt(gun) => Self::TooHurt(gun.name),
            Denial::NothingToMend(gun) => Self::NothingToMend(gun.name),
            Denial::Faulted(fault) => Self::Faulted(fault.name),
            Denial::NoMendingMethod(fault) => Self::NoMendingMethod(fault.name),
            Denial::EndlessMend(fault) => Self::EndlessMend(fault.name),
            Denial::NoFreeHand => Self::NoFreeHand,
            Denial::SetIsFull => Self::SetIsFull,
            Denial::NoSecondSet => Self::NoSecondSet,
            Denial::NoOtherGun => Self::NoOtherGun,
            Denial::WallInTheWay => Self::WallInTheWay,
            Denial::NoEnemy => Self::NoEnemy,
            Denial::NeedsTarget => Self::NeedsTarget,
            Denial::NotAPlace => Self::NotAPlace,
            Denial::OnlyStaged => Self::OnlyStaged,
            Denial::EndlessCommands => Self::EndlessCommands,
            Denial::NoSuchHand(hand) => Self::NoSuchHand(hand),
            Denial::HandUnavailable(problem) => Self::HandUnavailable(hand_problem_words(&problem)),
            Denial::NotCarried(id) => Self::NotCarried(id),
            Denial::WrongShieldMode { item, mode, why } => {
                Self::WrongShieldMode { item: item.name, mode: mode.name(), why: shield_problem_words(why) }
            }
            Denial::WearConflict { item, other, slot } => {
                Self::WearConflict { item: item.name, other: other.name, place: wear_slot_words(slot) }
            }
            Denial::UnknownTechnique(id) => Self::UnknownTechnique(id),
            Denial::TechniqueNeeds { technique, need } => {
                Self::TechniqueNeeds { technique: technique.name, need: technique_need_words(&need) }
            }
            Denial::MendNeedsSkill { fault, skill, level } => Self::MendNeedsSkill { fault: fault.name, skill, level },
            Denial::OutOfRange { distance_m, range_m } => Self::OutOfRange { distance_m, range_m },
            Denial::TooDark { sight_m } => Self::TooDark(sight_m),
            Denial::AlreadyDown(actor_id) => Self::AlreadyDown(actor_name(actor_id)),
            Denial::NotDown(actor_id) => Self::NotDown(actor_name(actor_id)),
            Denial::NoSuchName(name) => Self::NoSuchActor(name),
            Denial::NoSuchActor(actor_id) => Self::NoSuchActor(actor_name(actor_id)),
            Denial::Busy { until_moves } => Self::Busy(until_moves),
            Denial::NoWayThere => Self::NoWayThere,
            Denial::FriendInTheWay(actor_id) => Self::FriendInTheWay(actor_name(actor_id)),
            Denial::TooCloseToFire(gun) => Self::TooCloseToFire(gun.name),
            Denial::NoDevice => Self::NoDevice,
            Denial::Kit(problem) => Self::Setup(problem.into()),
        }
    }

    /// The same for a denial of a loadout, which knows no actors.
    pub(crate) fn worded(denial: impl Borrow<Denial>) -> Self {
        Self::from_denial(denial.borrow(), |actor_id| format!("Actor {}", actor_id.index() + 1))
    }
}

impl From<KitProblem> for SetupError {
    fn from(problem: KitProblem) -> Self {
        match problem {
            KitProblem::UnknownItem(id) => Self::unknown("item", &id),
            KitProblem::UnknownFault(id) => Self::unknown("fault", &id),
            KitProblem::UnknownAffix(id) => Self::unknown("affix", &id),
            KitProblem::DoesNotFit { part, gun, why } => {
                Self::DoesNotFit { item: part.name, gun: gun.name, why: misfit_words(&why) }
            }
        }
    }
}

fn grip_words(grip: Grip) -> &'static str {
    match grip {
        Grip::OneHand => "one hand",
        Grip::TwoHands => "two hands",
    }
}

fn hand_problem_words(problem: &HandProblem) -> String {
    match problem {
        HandProblem::BrokenArm => "is on a broken arm".into(),
        HandProblem::Occupied(Duty::Wheel) => "is steering".into(),
        HandProblem::Occupied(Duty::Reins) => "holds the reins".into(),
        HandProblem::Holds(item) => format!("holds the {}", item.name),
        HandProblem::SupportsGrip => "is part of a two-handed grip".into(),
    }
}

fn shield_problem_words(problem: ShieldProblem) -> &'static str {
    match problem {
        ShieldProblem::NoGrip => "it has straps and no grip",
        ShieldProblem::NoStraps => "it has a grip and no straps",
        ShieldProblem::NoGuige => "it has no guige",
        ShieldProblem::HasGuige => "it has a guige, so it goes on the back",
    }
}

fn wear_slot_words(slot: WearSlot) -> String {
    match slot {
        WearSlot::HangingFront => "to hang on the front".into(),
        WearSlot::HangingBack => "to hang on the back".into(),
        WearSlot::Strapped(part) => format!("the strapped layer of the {}", part.name()),
        WearSlot::Rigid(part) => format!("to be the one rigid piece on the {}", part.name()),
    }
}

fn technique_need_words(need: &TechniqueNeed) -> String {
    match need {
        TechniqueNeed::TwoHands => "two hands".into(),
        TechniqueNeed::Category(categories) => format!("a weapon of the category {}", categories.join(" or ")),
        TechniqueNeed::Skill { skill, level } => format!("{skill} {level}"),
    }
}

fn misfit_words(misfit: &Misfit) -> String {
    match misfit {
        Misfit::WrongAmmoType(ammo_types) if ammo_types.is_empty() => "the gun takes no rounds".into(),
        Misfit::WrongAmmoType(ammo_types) => format!("the gun takes {}", ammo_types.join(" or ")),
        Misfit::NotAGunMod => "it is not a gun mod".into(),
        Misfit::MadeForOthers(targets) => format!("it is made for {}", targets.join(", ")),
        Misfit::NoSlot(location) => format!("the gun has no {location} slot"),
        Misfit::SlotTaken(location) => format!("the {location} slot is taken"),
        Misfit::HasAffix => "it has that affix already".into(),
        Misfit::FixedAffixes => "a named weapon's affixes are fixed".into(),
        Misfit::SocketsTaken(sockets) => format!("all {sockets} of its sockets are taken"),
    }
}
