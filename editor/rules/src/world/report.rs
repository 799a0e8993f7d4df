//! Copies of a world's state, to keep or to draw.

use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

use crate::events::Impact;
use crate::{ActorId, DeliveryKind, DeviceId, DeviceKind, Health, Loadout, Point, Posture};

/// Counts of what one actor did. A round of pellets counts once in each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Tally {
    /// Shots fired.
    pub shots: u64,
    /// Shots that hit the one aimed at.
    pub hits: u64,
    /// Shots that hit someone else.
    pub stray_hits: u64,
    /// Those strays that hit a friend.
    pub friendly_hits: u64,
    /// Blows, throws and spits.
    pub blows: u64,
    /// Those that hit the one aimed at.
    pub blows_landed: u64,
    /// Hit points taken from those aimed at.
    pub damage: u64,
    /// Enemies put down.
    pub kills: u64,
    /// Orders that could not be carried out.
    pub refusals: u64,
    /// Hit points taken from enemies other than those aimed at.
    pub stray_damage: u64,
}

impl Tally {
    pub(crate) fn count_landed_blow(&mut self, impact: &Impact) {
        self.blows_landed += 1;
        self.damage += u64::from(impact.dealt);
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.shots += other.shots;
        self.hits += other.hits;
        self.stray_hits += other.stray_hits;
        self.friendly_hits += other.friendly_hits;
        self.blows += other.blows;
        self.blows_landed += other.blows_landed;
        self.damage += other.damage;
        self.kills += other.kills;
        self.refusals += other.refusals;
        self.stray_damage += other.stray_damage;
    }
}

/// How a trial ended.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// How long it lasted, without what the survivors did once it was decided.
    pub moves: u32,
    /// The only team left standing, as an index into [`Simulation::teams`](crate::Simulation::teams).
    pub winner: Option<usize>,
    /// What each actor did.
    pub tallies: Vec<Tally>,
    /// When each actor went down.
    pub down_at_moves: Vec<Option<u32>>,
    /// Whether nobody was left standing.
    pub is_draw: bool,
}

/// A shot under way, a hazard or a device, at one instant.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Object {
    /// What it is.
    pub kind: ObjectKind,
    /// The index of the actor that it came from.
    pub owner: usize,
    /// Where it is.
    pub at: Point,
    /// The way that it flies or faces.
    pub bearing_degrees: f64,
    /// Half a wave's breadth, a hazard's radius or a device's reach.
    pub radius_m: f64,
    /// For a device, what a command to shoot at it names.
    pub device: Option<DeviceId>,
}

impl Object {
    /// The actor that it came from, as commands and events name him.
    pub fn owner_id(&self) -> ActorId {
        ActorId(self.owner)
    }
}

/// The kinds of [`Object`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
pub enum ObjectKind {
    Shot(DeliveryKind),
    Hazard,
    Device(DeviceKind),
}

/// How far a state has built up in a body.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Stacks {
    /// The state's name.
    pub state: String,
    /// Its id.
    pub state_id: String,
    /// How many there are.
    pub stacks: u32,
    /// How many bring it on.
    pub needed: u32,
}

/// An actor at one instant.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ActorState {
    /// What is held and worn.
    pub loadout: Loadout,
    /// The state of each of [`Loadout::possessions`].
    pub things: Vec<ThingState>,
    /// Hit points.
    pub health: Health,
    /// Whether out of the fight.
    pub down: bool,
    /// Where, partway through a step if need be.
    pub at: Point,
    /// The bearing faced.
    pub facing_degrees: f64,
    /// The posture.
    pub posture: Posture,
    /// The radius that a shot aimed at this actor must be within.
    pub target_radius_m: f64,
    /// Recoil, which is also the state of aim, in arcminutes.
    pub recoil: f64,
    /// The weight of everything carried.
    pub load_g: f64,
    /// The time of a step with that load.
    pub step_moves: u32,
    /// The states that are on, or building up.
    pub states: Vec<Stacks>,
    /// Whether unable to move.
    pub pinned: bool,
    /// When the reload that is under way began. An actor who is down keeps the one that was cut short.
    pub reloading_since_moves: Option<u32>,
}

/// A possession at one instant.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct ThingState {
    /// Rounds loaded.
    pub rounds: u32,
    /// Rounds in reserve, unless they are endless.
    pub spare_rounds: Option<u32>,
    /// The names of its faults.
    pub faults: Vec<String>,
    /// Their ids.
    pub fault_ids: Vec<String>,
    /// Its damage level, from 0 to 4.
    pub wear: u8,
    /// Its fouling, from 0 to 10,000.
    pub dirt: u32,
    /// Which of [`Gear::forms`](crate::Gear::forms) it is in.
    pub form: usize,
}
