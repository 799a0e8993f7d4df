//! Who stands where, and what they are told to do.

use serde::{Deserialize, Serialize};

use crate::definitions::is_default;
use crate::{AimLevel, Change, Kit, MOVES_PER_SECOND, Point, Posture};

/// A fight, from a test lane to a skirmish.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Scenario {
    /// Everyone in it. When two act at the same time, the earlier goes first.
    pub actors: Vec<Actor>,
    /// What stops shots, sight and steps.
    pub walls: Vec<Barrier>,
    /// What stops shots by its coverage.
    pub cover: Vec<Barrier>,
    /// Whether light limits sight.
    pub dark: bool,
    /// Places that are lit in the dark.
    pub lamps: Vec<Lamp>,
    /// When it ends, if it has not ended before.
    pub limit_moves: u32,
    /// Whether it ends with the last order, though devices, hazards or states are still at work.
    pub ends_with_orders: bool,
}

impl Scenario {
    /// The most actors that a scenario may have.
    pub const MOST_ACTORS: usize = 64;
    /// The longest that a scenario may last: an hour.
    pub const MOST_MOVES: u32 = 3600 * MOVES_PER_SECOND;
}

impl Default for Scenario {
    fn default() -> Self {
        Self {
            actors: Vec::new(),
            walls: Vec::new(),
            cover: Vec::new(),
            dark: false,
            lamps: Vec::new(),
            limit_moves: 60 * MOVES_PER_SECOND,
            ends_with_orders: false,
        }
    }
}

/// A straight stretch of wall or cover.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Barrier {
    /// One end.
    pub from: Point,
    /// The other end.
    pub to: Point,
    /// For cover, the chance to stop a shot that crosses it, in percent.
    pub coverage: f64,
}

impl Default for Barrier {
    fn default() -> Self {
        Self { from: Point::default(), to: Point::default(), coverage: 50.0 }
    }
}

/// A pool of light. Anyone in it can be seen from any distance.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Lamp {
    /// Its middle.
    pub at: Point,
    /// How far it reaches.
    pub radius_m: f64,
}

impl Default for Lamp {
    fn default() -> Self {
        Self { at: Point::default(), radius_m: 4.0 }
    }
}

/// Someone in a scenario.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Actor {
    /// What orders and events call this actor.
    pub name: String,
    /// Actors of one team are friends.
    pub team: String,
    /// The id of the character that gives stats, skills and armour. With none, the default character.
    pub character: Option<String>,
    /// Replaces the character's strength.
    pub strength: Option<f64>,
    /// Replaces the character's dexterity.
    pub dexterity: Option<f64>,
    /// Replaces the character's perception.
    pub perception: Option<f64>,
    /// Replaces the character's reflexes.
    pub reflexes: Option<f64>,
    /// Replaces the character's general skill level.
    pub skill: Option<f64>,
    /// Replaces whether the character is ambidextrous.
    pub ambidextrous: Option<bool>,
    /// Where the actor starts.
    pub at: Point,
    /// The bearing faced at the start. With none, the nearest enemy's.
    pub facing_degrees: Option<f64>,
    /// The posture at the start.
    pub posture: Posture,
    /// What is in the hands at the start.
    pub holds: Vec<Kit>,
    /// What is in the second set at the start.
    pub second_set: Vec<Kit>,
    /// The ids of items worn besides the character's own.
    pub wears: Vec<String>,
    /// Changes made before the clock starts.
    pub setup: Vec<Change>,
    /// What to do, in order. An impossible order is reported and passed over.
    pub orders: Vec<Order>,
    /// Whether a fresh double steps in when this actor goes down, as a practice target does.
    pub replaced_when_down: bool,
    /// How much sense he brings to his orders.
    #[serde(skip_serializing_if = "is_default")]
    pub tactics: Tactics,
    /// The id of one of the catalog's loadouts. Its sets come before `holds` and `second_set`.
    #[serde(skip_serializing_if = "is_default")]
    pub loadout: Option<String>,
    /// More that is worn, each piece with the wear and faults that it starts with.
    #[serde(skip_serializing_if = "is_default")]
    pub worn_kits: Vec<Kit>,
}

/// How an actor goes about his orders (rule F13).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Tactics {
    /// He does just what he is told, whoever is in the way.
    #[default]
    Direct,
    /// He spares his friends and himself, finds his way and answers fire. See [`Careful`](crate::Careful).
    Careful,
}

impl Actor {
    /// The default character, empty-handed and with no orders.
    pub fn new(name: impl Into<String>, team: impl Into<String>, at: Point) -> Self {
        Self { name: name.into(), team: team.into(), at, ..Self::default() }
    }
}

/// One thing to do. A `target` is an actor's name; with none, it is the nearest enemy.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "do", rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's text covers its fields")]
pub enum Order {
    /// Aims, without firing.
    Aim(Firing),
    /// Aims and fires one volley.
    Fire(Firing),
    /// Attacks with the active slot until the target, or with none every enemy, is down.
    /// Reloads and mends as needed, and closes in if it picks its own targets.
    Engage(Firing),
    /// Fires at enemies who move in a sector.
    Overwatch(Overwatch),
    /// Carries out the weapon's reload verb.
    Reload,
    /// Uses the weapon's secondary. A projectile is detonated when it is level with an enemy.
    Secondary(Firing),
    /// Waits until the actor's shots have come to rest, or come back.
    FollowThrough,
    /// Mends a fault of what the active slot holds, or else of something else that is held or worn.
    Mend,
    /// Strikes one blow.
    Strike(Striking),
    /// Throws what the active slot holds.
    Throw(Striking),
    /// Spits acid.
    Spit(Striking),
    /// Walks in a straight line.
    Move { to: Point },
    /// Stands, crouches or lies down.
    Posture { posture: Posture },
    /// Does nothing for a while.
    Wait { moves: u32 },
    /// Takes the armour with the id `item` off the adjacent body of `target`, and puts it on.
    Loot { target: String, item: String },
    /// Gives up whatever is left of the orders before this one, at the first chance from an instant on. If they end
    /// sooner, waits for that instant.
    BreakOff { at_moves: u32 },
    /// Carries out the orders after this one with other tactics. It takes no time.
    Tactics { tactics: Tactics },
    /// Changes what is held or worn.
    #[serde(untagged)]
    Change(Change),
}

/// How much to fire.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Volley {
    /// One round to a pull.
    #[default]
    Single,
    /// A burst to a pull.
    Burst,
    /// Single shots until the gun is empty.
    Magazine,
}

/// The details of an order to shoot.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Firing {
    /// Whom to shoot at.
    pub target: Option<String>,
    /// How long to aim before each pull.
    pub aim: AimLevel,
    /// Stop aiming after this long, even if the level is not reached.
    pub most_aim_moves: Option<u32>,
    /// How much to fire.
    pub volley: Volley,
    /// End the order after this many attacks.
    pub most_attacks: Option<u32>,
    /// When engaging, use the secondary where it helps.
    pub uses_secondary: bool,
    /// When engaging with a weapon in each hand, change slot after each pull.
    pub alternates: bool,
    /// For a burst, its rounds if not those of the gun's longest.
    #[serde(skip_serializing_if = "is_default")]
    pub burst_rounds: Option<u32>,
    /// When engaging, use the secondary at any distance, whether or not it helps.
    #[serde(skip_serializing_if = "is_default")]
    pub always_secondary: bool,
    /// When firing or engaging, shoot at the target's devices, or with no target at any enemy's, and not at him.
    #[serde(skip_serializing_if = "is_default")]
    pub at_devices: bool,
    /// The distance that a careful actor who engages tries to keep.
    #[serde(skip_serializing_if = "is_default")]
    pub keeps_range_m: Option<f64>,
}

impl Firing {
    /// Careful single shots at the actor with this name.
    pub fn at(target: impl Into<String>) -> Self {
        Self { target: Some(target.into()), ..Self::default() }
    }
}

/// The details of an order to strike, throw or spit.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Striking {
    /// Whom to attack.
    pub target: Option<String>,
    /// For a blow, the id of a technique to use.
    pub technique: Option<String>,
}

/// The details of an order to watch a sector.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Overwatch {
    /// The middle of the sector.
    pub bearing_degrees: f64,
    /// The sector's width.
    pub arc_degrees: f64,
    /// The aim to hold while watching.
    pub aim: AimLevel,
    /// How much to fire at each reaction.
    pub volley: Volley,
    /// How long to watch. With none, to the end.
    pub moves: Option<u32>,
}

impl Default for Overwatch {
    fn default() -> Self {
        Self { bearing_degrees: 0.0, arc_degrees: 60.0, aim: AimLevel::default(), volley: Volley::Single, moves: None }
    }
}
