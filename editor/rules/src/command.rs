//! What a player or a controller can tell an actor to do, and what a world answers.

use serde::{Deserialize, Serialize};

use crate::definitions::is_default;
use crate::{ActorId, AimLevel, Change, DeviceId, Point, Posture, TeamId};

/// Something for an actor to do. Give it to [`World::command`](crate::World::command).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's text covers its fields")]
pub enum Command {
    /// Pulls the trigger once. Whatever that needs comes first: working the action, aiming, charging.
    Fire(Gunfire),
    /// Aims at a target, or with none the way that the actor faces. It stops after `most_moves`, if given.
    Aim { target: Option<ActorId>, level: AimLevel, most_moves: Option<u32> },
    /// Carries out the gun's reload verb.
    Reload,
    /// Mends a fault of what the active slot holds, or else of something else that is held or worn.
    Mend,
    /// Uses the gun's secondary. Aiming, locking on and releasing a charge need a target.
    Secondary { target: Option<ActorId> },
    /// Makes a melee attack, plain or with the technique that has this id.
    Strike { target: ActorId, technique: Option<String> },
    /// Throws what the active slot holds.
    Throw { target: ActorId },
    /// Spits acid.
    Spit { target: ActorId },
    /// Walks in a straight line.
    Move { to: Point },
    /// Walks straight towards a place until it is so near.
    Approach { place: Point, within_m: f64 },
    /// Turns to someone in sight. It takes no time.
    Face { target: ActorId },
    /// Turns to a bearing. It takes no time.
    FaceBearing { degrees: f64 },
    /// Stands, crouches or lies down.
    Posture(Posture),
    /// Changes what is held or worn, as far as the actor can by itself: it takes, wears and holsters only what is in
    /// its pockets, and neither breaks nor heals an arm.
    Change(Change),
    /// Makes any change, as the game and not the actor decides: hands it a new item, gives a hand a duty, breaks an
    /// arm or makes it usable again. It takes the same time as [`Command::Change`]. Do not offer it to players.
    Stage(Change),
    /// Makes the next slot the active one, if it holds a gun that can fire. It takes no time.
    SwitchGun,
    /// Takes the armour with the id `item` off an adjacent body, and puts it on.
    Loot { body: ActorId, item: String },
    /// Waits for an enemy to move in a sector. After the reaction delay the actor needs an order, and
    /// [`ActorView::reacting_to`](crate::ActorView::reacting_to) says who moved.
    Watch(Sector),
    /// Does nothing for a while.
    Wait { moves: u32 },
    /// Does nothing until given another command, or interrupted.
    Idle,
}

/// The details of [`Command::Fire`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Gunfire {
    /// Whom to shoot at.
    pub target: ActorId,
    /// How long to aim first.
    pub aim: AimLevel,
    /// Stop aiming after this long, even if the level is not reached.
    pub most_aim_moves: Option<u32>,
    /// Whether to fire a burst. A trigger that its author gave always does.
    pub is_burst: bool,
    /// Whether to fire on part of a charge, as a secondary of the kind `release_charge` allows.
    pub releases_charge: bool,
    /// For a burst, its rounds if not those of the gun's longest.
    #[serde(default, skip_serializing_if = "is_default")]
    pub burst_rounds: Option<u32>,
    /// One of the target's devices, to shoot at in his place. He need not be standing then.
    #[serde(default, skip_serializing_if = "is_default")]
    pub device: Option<DeviceId>,
}

impl Gunfire {
    /// One careful shot.
    pub fn at(target: ActorId) -> Self {
        Self {
            target,
            aim: AimLevel::default(),
            most_aim_moves: None,
            is_burst: false,
            releases_charge: false,
            burst_rounds: None,
            device: None,
        }
    }
}

/// The details of [`Command::Watch`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sector {
    /// Its middle.
    pub bearing_degrees: f64,
    /// Its width.
    pub arc_degrees: f64,
    /// Whether a reaction must leave time for a whole burst.
    pub is_burst: bool,
    /// How long to watch. With none, until something else is commanded.
    pub moves: Option<u32>,
    /// Whether the watch ends when an enemy attacks the watcher.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ends_when_attacked: bool,
}

impl Sector {
    /// A sector to watch for single shots, with no end.
    pub fn new(bearing_degrees: f64, arc_degrees: f64) -> Self {
        Self { bearing_degrees, arc_degrees, is_burst: false, moves: None, ends_when_attacked: false }
    }
}

/// Whether a command or a controller has given the actor something to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// The actor has begun something that takes its place on the timeline.
    UnderWay,
    /// There is nothing more to it, and the actor can be given something else at once.
    Done,
}

/// Why a world has stopped advancing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pause {
    /// This actor has nothing to do. The clock stands until it is given a command that takes time, if only to idle.
    NeedsOrder(ActorId),
    /// Only this team is left standing, and nothing is in flight.
    Won(TeamId),
    /// Nobody is left standing, and nothing is in flight.
    Draw,
    /// The instant that was asked for has come.
    TimeReached,
    /// A [`Fight`](crate::Fight) has come to its time limit.
    TimeUp,
    /// Everyone is idle or down, and nothing is in flight.
    NothingDue,
}
