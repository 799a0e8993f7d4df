//! Why the rules do not allow something, as ids and enums that a game puts in its own words.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{ActorId, BodyPart, Duty, Grip, Named, ShieldMode};

/// Why the rules do not allow a command or a change. `Display` is for programmers: it is the same as `Debug`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's text covers its fields")]
pub enum Denial {
    /// The active slot holds nothing.
    EmptyHand,
    /// The item in the active slot does not fire.
    NotAGun(Named),
    /// The item weighs more than this grip holds at the wielder's strength.
    #[non_exhaustive]
    TooHeavy { item: Named, grip: Grip, weight_g: f64, limit_g: f64 },
    /// The item needs more strength, in any grip.
    #[non_exhaustive]
    TooWeak { item: Named, needed_strength: f64 },
    /// The item cannot be used in one hand.
    AlwaysTwoHands(Named),
    /// The gun can be held in one hand, but not fired.
    FiresWithTwoHands(Named),
    /// Every hand is taken.
    NoFreeHand,
    /// The character has no hand with this number, from 0.
    NoSuchHand(usize),
    /// The hand that was asked for is taken or useless.
    HandUnavailable(HandProblem),
    /// The actor has no item with this id.
    NotCarried(String),
    /// The item is not armour.
    NotWearable(Named),
    /// The item has no pocket to stow things in.
    NoPocket(Named),
    /// The item is not a shield.
    NotAShield(Named),
    /// The shield's make does not allow the mode.
    #[non_exhaustive]
    WrongShieldMode { item: Named, mode: ShieldMode, why: ShieldProblem },
    /// This other shield is in use, and only one can be.
    SecondShield(Named),
    /// Two items need the same place on the body.
    #[non_exhaustive]
    WearConflict { item: Named, other: Named, slot: WearSlot },
    /// The shield is only being carried.
    OutOfUse(Named),
    /// The shield is strapped on, so it attacks only with a shield technique.
    OnlyBashes(Named),
    /// Neither the wielder nor the weapon has a technique with this id.
    UnknownTechnique(String),
    /// The grip, weapon or wielder lacks something for the technique.
    #[non_exhaustive]
    TechniqueNeeds { technique: Named, need: TechniqueNeed },
    /// The gun has no magazine or chamber that takes a known round.
    CannotLoad(Named),
    /// The gun has too few rounds in it for a shot.
    Empty(Named),
    /// The gun has no room for more rounds.
    Full(Named),
    /// No spare rounds are left for the gun.
    NoSpareRounds(Named),
    /// The gun's supply has too little energy left for a shot.
    NoEnergy(Named),
    /// The gun has a choke, and is not loaded with shot.
    NeedsShot(Named),
    /// Firing the gun needs a level of the skill with this id.
    #[non_exhaustive]
    Unskilled { item: Named, skill: String, level: f64 },
    /// The gun fires single shots only.
    NoBurst(Named),
    /// The gun has no second form to change to.
    NoOtherForm(Named),
    /// The gun has no projectile or device out.
    NothingToDetonate(Named),
    /// Reloading the gun costs more hit points than the wielder has.
    TooHurt(Named),
    /// The item takes a whole set to itself.
    FillsASet(Named),
    /// A set holds two items at most.
    SetIsFull,
    /// The second set is empty.
    NoSecondSet,
    /// The next slot holds no gun that can fire.
    NoOtherGun,
    /// This fault must be mended before the gun fires.
    Faulted(Named),
    /// Neither this item nor any other at hand has a fault.
    NothingToMend(Named),
    /// This fault has no mending method.
    NoMendingMethod(Named),
    /// Mending the fault needs a level of the skill with this id.
    #[non_exhaustive]
    MendNeedsSkill { fault: Named, skill: String, level: f64 },
    /// Mending this fault only ever turns it into other faults.
    EndlessMend(Named),
    /// The target is further away than the attack reaches.
    #[non_exhaustive]
    OutOfRange { distance_m: f64, range_m: f64 },
    /// The target is in the dark, further away than the actor sees.
    #[non_exhaustive]
    TooDark { sight_m: f64 },
    /// A wall is between the actor and the target or place.
    WallInTheWay,
    /// No enemy is left standing.
    NoEnemy,
    /// The command needs a target, and has none or names the actor itself.
    NeedsTarget,
    /// This actor is down, and so can neither act nor be attacked.
    AlreadyDown(ActorId),
    /// This actor is still standing, and so cannot be looted.
    NotDown(ActorId),
    /// No other actor has this name.
    NoSuchName(String),
    /// The world has no such actor, or it was removed.
    NoSuchActor(ActorId),
    /// The actor is in the middle of something, or stunned.
    #[non_exhaustive]
    Busy { until_moves: u32 },
    /// A coordinate or a bearing is infinite or not a number.
    NotAPlace,
    /// An actor cannot make this change by itself. The game can, with [`Command::Stage`](crate::Command::Stage).
    OnlyStaged,
    /// The actor's controller went on and on with commands that take no time.
    EndlessCommands,
    /// Walls close off every way to the place.
    NoWayThere,
    /// This friend would likely be hit, from every place nearby.
    FriendInTheWay(ActorId),
    /// The gun would hurt its own wielder, who cannot get further off.
    TooCloseToFire(Named),
    /// The device is gone, or there is none to shoot at.
    NoDevice,
    /// A kit cannot be put together.
    Kit(KitProblem),
}

/// Why a hand cannot be used.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum HandProblem {
    /// Its arm is broken.
    BrokenArm,
    /// It has a duty.
    Occupied(Duty),
    /// It holds this item.
    Holds(Named),
    /// It is the second hand of a two-handed grip.
    SupportsGrip,
}

/// What about a shield rules out a mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ShieldProblem {
    /// It has straps, and nothing to grip.
    NoGrip,
    /// It has a grip, and no straps.
    NoStraps,
    /// It has no guige to hang by.
    NoGuige,
    /// It has a guige, so it goes on the back and is never just carried.
    HasGuige,
}

/// A place on the body that only one item at a time can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum WearSlot {
    /// Hanging in front of the torso.
    HangingFront,
    /// Hanging behind it, as a backpack does.
    HangingBack,
    /// The strapped layer of a part.
    Strapped(BodyPart),
    /// The one rigid piece on a part.
    Rigid(BodyPart),
}

/// What a technique needs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's text covers its fields")]
pub enum TechniqueNeed {
    /// A two-handed grip.
    TwoHands,
    /// A weapon in one of the categories with these ids.
    Category(Vec<String>),
    /// A level of the skill with this id.
    #[non_exhaustive]
    Skill { skill: String, level: f64 },
}

/// Why a [`Kit`](crate::Kit) cannot be put together.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's text covers its fields")]
pub enum KitProblem {
    /// The catalog has no item with this id.
    UnknownItem(String),
    /// The catalog has no fault with this id.
    UnknownFault(String),
    /// The catalog has no affix with this id.
    UnknownAffix(String),
    /// A round, mod or affix does not go with the gun. The box keeps every `Result` with a denial small.
    #[non_exhaustive]
    DoesNotFit { part: Box<Named>, gun: Named, why: Misfit },
}

/// Why a round, mod or affix does not go with a gun.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Misfit {
    /// The gun takes only these ammunition types, which may be none.
    WrongAmmoType(Vec<String>),
    /// The item is not a gun mod.
    NotAGunMod,
    /// The mod is made for these skills or gun ids.
    MadeForOthers(Vec<String>),
    /// The gun has no slot at this location.
    NoSlot(String),
    /// The gun's slots at this location are taken.
    SlotTaken(String),
    /// The gun has the affix already.
    HasAffix,
    /// The gun is a named weapon, whose affixes are fixed.
    FixedAffixes,
    /// All of the gun's sockets, of which it has so many, are taken.
    SocketsTaken(u32),
}

impl Denial {
    /// [`Denial::OutOfRange`], for a controller that judges a distance by itself.
    pub fn out_of_range(distance_m: f64, range_m: f64) -> Self {
        Self::OutOfRange { distance_m, range_m }
    }
}

impl fmt::Display for Denial {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, formatter)
    }
}

impl std::error::Error for Denial {}

impl From<KitProblem> for Denial {
    fn from(problem: KitProblem) -> Self {
        Self::Kit(problem)
    }
}
