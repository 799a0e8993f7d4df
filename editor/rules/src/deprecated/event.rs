//! Events with words in them, and actors by their index in the scenario. They are the JSON of `sim --events`.

use serde::Serialize;

use crate::{BodyPart, DeliveryKind, DeviceKind, Point, Refusal, ReloadKind, TriggerKind};

/// Something that an actor did or suffered.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
#[deprecated(note = "use `events::Event`")]
pub struct Event {
    /// When it was complete.
    pub at_moves: u32,
    /// How long it took.
    pub moves: u32,
    /// Whose event it is.
    pub actor: usize,
    /// What it was.
    #[serde(flatten)]
    pub what: Happening,
    /// The dice behind it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rolls: Vec<Roll>,
}

/// One random draw.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
#[deprecated(note = "use `events::Roll`")]
pub struct Roll {
    /// What it decided, with its unit.
    pub name: &'static str,
    /// What came up.
    pub value: f64,
    /// What it had to be under, if it was a test.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub under: Option<f64>,
}

/// The kinds of [`Event`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's text covers its fields")]
#[deprecated(note = "use `events::Happening`")]
pub enum Happening {
    /// Aimed, down to `recoil` arcminutes.
    #[non_exhaustive]
    Aimed { recoil: f64 },
    /// Charged to this share of a full charge, or spun up.
    #[non_exhaustive]
    WoundUp { trigger: TriggerKind, share: f64 },
    /// A wound started a charge over.
    Interrupted,
    /// Fired one round, with a flight for each projectile that arrived at once.
    #[non_exhaustive]
    Fired { target: usize, delivery: DeliveryKind, flights: Vec<Flight> },
    /// Something of the actor's that was under way met a body or came to rest, or a device fired.
    #[non_exhaustive]
    Arrived { what: &'static str, flights: Vec<Flight> },
    /// Worked a tether on the one that it holds.
    #[non_exhaustive]
    Squeezed { target: usize, from: Point, to: Point },
    /// Used the weapon's secondary, with the flights of what that set off.
    #[non_exhaustive]
    UsedSecondary { name: String, flights: Vec<Flight> },
    /// An affix was set off.
    #[non_exhaustive]
    SetOff { affix: String },
    /// A blast went off.
    #[non_exhaustive]
    Burst { at: Point, radius_m: f64 },
    /// A hazard was left.
    #[non_exhaustive]
    Spread { at: Point, radius_m: f64, for_moves: u32 },
    /// A device was left.
    #[non_exhaustive]
    Deployed { device: DeviceKind, at: Point },
    /// Hurt someone by a blast, a hazard, a state or the like.
    #[non_exhaustive]
    Harmed { cause: String, impact: Impact, is_friend: bool },
    /// Was thrown back or dragged.
    #[non_exhaustive]
    Shoved { from: Point, to: Point },
    /// Was pinned.
    #[non_exhaustive]
    Pinned { for_moves: u32 },
    /// Now has so many of the stacks that a state needs.
    #[non_exhaustive]
    BuiltUp { state: String, stacks: u32, needed: u32 },
    /// Got rounds without reloading.
    #[non_exhaustive]
    Refilled { rounds: u32, cause: &'static str },
    /// Pulled the trigger to no effect.
    #[non_exhaustive]
    Misfired { cause: &'static str },
    /// The gun got a fault.
    #[non_exhaustive]
    Faulted { fault: String },
    /// Mended a fault.
    #[non_exhaustive]
    Mended { fault: String, method: String },
    /// Loaded so many rounds, by the action called `verb`.
    #[non_exhaustive]
    Reloaded { rounds: u32, verb: String, kind: ReloadKind },
    /// Struck a blow, which missed if there is no impact.
    #[non_exhaustive]
    Struck { target: usize, technique: Option<String>, critical: bool, impact: Option<Impact> },
    /// Recovered from a blow that missed.
    Recovered,
    /// Threw something.
    #[non_exhaustive]
    Threw { target: usize, item: String, flight: Flight },
    /// Spat acid.
    #[non_exhaustive]
    Spat { impact: Impact },
    /// Took a step.
    #[non_exhaustive]
    Moved { from: Point, to: Point },
    /// Noticed someone move, on overwatch.
    #[non_exhaustive]
    Reacted { target: usize },
    /// Changed hands, gear or posture, as `summary` says.
    #[non_exhaustive]
    Changed { summary: String },
    /// Something held or worn dropped to damage level `wear`, or past the last.
    #[non_exhaustive]
    WoreOut { item: String, wear: u8, destroyed: bool },
    /// An arm was broken by damage.
    #[non_exhaustive]
    ArmBroken { part: BodyPart },
    /// Went down.
    #[non_exhaustive]
    Down { replaced: bool },
    /// Could not carry out the order with this index, or with none, part of the set-up.
    #[non_exhaustive]
    Refused { order: Option<usize>, why: Refusal },
    /// Tried to clear a jam, and the fault is still there.
    #[non_exhaustive]
    MendFailed { fault: String },
    /// Hit an enemy's device, which took `dealt` points.
    #[non_exhaustive]
    DeviceHit { device: DeviceKind, at: Point, dealt: u32, destroyed: bool },
}

/// The path of one projectile.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
#[deprecated(note = "use `events::Flight`")]
pub struct Flight {
    /// Where it started.
    pub from: Point,
    /// Where it stopped.
    pub to: Point,
    /// How far right of the aimed target's middle its line passes.
    pub right_m: f64,
    /// How far above.
    pub up_m: f64,
    /// The radius that it had to be within. Zero if it was not aimed, as a jump or a spray is not.
    pub target_radius_m: f64,
    /// How it travelled.
    pub delivery: DeliveryKind,
    /// The length of its far edge, if this is the ground that a cone or a wave covered.
    pub width_m: f64,
    /// The damage that it carried, before armour.
    pub damage: f64,
    /// What stopped it.
    pub landing: Landing,
}

/// What stopped a projectile.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "on", rename_all = "snake_case")]
#[non_exhaustive]
#[deprecated(note = "use `events::Landing`")]
pub enum Landing {
    /// The one aimed at.
    Target(Impact),
    /// Someone else, of another team.
    Stray(Impact),
    /// Someone else, of the shooter's team.
    Friend(Impact),
    /// A wall.
    Wall,
    /// Cover.
    Cover,
    /// Nothing; it reached the end of its range.
    Ground,
}

impl Landing {
    /// What it did to a body, if it met one.
    pub fn impact(&self) -> Option<&Impact> {
        match self {
            Self::Target(impact) | Self::Stray(impact) | Self::Friend(impact) => Some(impact),
            Self::Wall | Self::Cover | Self::Ground => None,
        }
    }
}

/// What a hit did to a body.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
#[deprecated(note = "use `events::Impact`")]
pub struct Impact {
    /// Who was hit.
    pub victim: usize,
    /// Where.
    pub part: BodyPart,
    /// The damage that arrived.
    pub incoming: f64,
    /// What a parry or block took off it.
    pub block: Option<Block>,
    /// What each shield and piece of armour took off it, outermost first.
    pub absorbed: Vec<Absorbed>,
    /// The hit points that it cost.
    pub dealt: u32,
    /// Whether it put the victim down.
    pub downs: bool,
}

/// A parry or block.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
#[deprecated(note = "use `events::Block`")]
pub struct Block {
    /// The name of what was used.
    pub item: String,
    /// Whether that was a weapon, and not a shield or guard.
    pub parry: bool,
    /// The damage that it took off.
    pub points: f64,
}

/// One layer's share of a hit.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
#[deprecated(note = "use `events::Absorbed`")]
pub struct Absorbed {
    /// The layer's name.
    pub item: String,
    /// Whether it is a shield.
    pub shield: bool,
    /// The damage that it took off.
    pub points: f64,
}

impl Happening {
    /// The flights that it has, if any.
    pub fn flights(&self) -> &[Flight] {
        match self {
            Self::Fired { flights, .. } | Self::Arrived { flights, .. } | Self::UsedSecondary { flights, .. } => {
                flights
            }
            Self::Threw { flight, .. } => std::slice::from_ref(flight),
            _ => &[],
        }
    }

    /// Everything that it did to bodies.
    pub fn impacts(&self) -> impl Iterator<Item = &Impact> {
        let without_flight = match self {
            Self::Struck { impact, .. } => impact.as_ref(),
            Self::Spat { impact } | Self::Harmed { impact, .. } => Some(impact),
            _ => None,
        };
        without_flight.into_iter().chain(self.flights().iter().filter_map(|flight| flight.landing.impact()))
    }
}
