//! What happens in a [`World`](crate::World), as ids, enums and numbers that a game puts in its own words.
//!
//! The only text here is what the content's author wrote, such as an item's name. It always comes with an id.
//!
//! Replays store events through serde, so a new field needs `#[serde(default)]`.

use serde::{Deserialize, Serialize};

use crate::{
    ActorId, BodyPart, Change, DeliveryKind, Denial, DeviceKind, Grip, ItemId, Named, Point, Posture, ReloadKind,
    SecondaryKind, TriggerKind,
};

/// Something that an actor did or suffered.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Event {
    /// When it was complete.
    pub at_moves: u32,
    /// How long it took.
    pub moves: u32,
    /// Whose event it is.
    pub actor: ActorId,
    /// What it was.
    pub what: Happening,
    /// The dice behind it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rolls: Vec<Roll>,
}

/// The kinds of [`Event`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's text covers its fields")]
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
    Fired { gun: Named, target: ActorId, delivery: DeliveryKind, flights: Vec<Flight> },
    /// Something of the actor's that was under way met a body or came to rest, or a device fired.
    #[non_exhaustive]
    Arrived { what: Arrival, flights: Vec<Flight> },
    /// Worked a tether on the one that it holds.
    #[non_exhaustive]
    Squeezed { target: ActorId, from: Point, to: Point },
    /// Used the gun's secondary, which its author calls `name`, with the flights of what that set off.
    #[non_exhaustive]
    UsedSecondary { gun: Named, kind: SecondaryKind, name: String, flights: Vec<Flight> },
    /// An affix was set off.
    #[non_exhaustive]
    SetOff { affix: Named },
    /// A blast went off.
    #[non_exhaustive]
    Burst { at: Point, radius_m: f64 },
    /// A hazard was left.
    #[non_exhaustive]
    Spread { at: Point, radius_m: f64, for_moves: u32 },
    /// A device was left.
    #[non_exhaustive]
    Deployed { device: DeviceKind, at: Point },
    /// Hit an enemy's device, which took `dealt` points.
    #[non_exhaustive]
    DeviceHit { device: DeviceKind, at: Point, dealt: u32, destroyed: bool },
    /// Hurt someone other than by a direct hit.
    #[non_exhaustive]
    Harmed { cause: Harm, impact: Impact, is_friend: bool },
    /// Was thrown back or dragged.
    #[non_exhaustive]
    Shoved { from: Point, to: Point },
    /// Was pinned.
    #[non_exhaustive]
    Pinned { for_moves: u32 },
    /// Now has so many of the stacks that a state needs.
    #[non_exhaustive]
    BuiltUp { state: Named, stacks: u32, needed: u32 },
    /// Got rounds without reloading.
    #[non_exhaustive]
    Refilled { gun: Named, rounds: u32, cause: Refill },
    /// Pulled the trigger to no effect.
    #[non_exhaustive]
    Misfired { gun: Named, cause: Misfire },
    /// An item got a fault.
    #[non_exhaustive]
    Faulted { item: Named, fault: Named },
    /// Mended a fault, by the method that its author calls `method`.
    #[non_exhaustive]
    Mended { item: Named, fault: Named, method: String },
    /// Tried to clear a jam, and the fault is still there.
    #[non_exhaustive]
    MendFailed { item: Named, fault: Named },
    /// Loaded so many rounds, by the action that the gun's author calls `verb`.
    #[non_exhaustive]
    Reloaded { gun: Named, rounds: u32, verb: String, kind: ReloadKind },
    /// Made a melee attack, which missed if there is no impact.
    #[non_exhaustive]
    Struck { target: ActorId, technique: Option<Named>, critical: bool, impact: Option<Impact> },
    /// Recovered from a melee attack that missed.
    Recovered,
    /// Threw something.
    #[non_exhaustive]
    Threw { target: ActorId, item: Named, flight: Flight },
    /// Spat acid.
    #[non_exhaustive]
    Spat { impact: Impact },
    /// Took a step.
    #[non_exhaustive]
    Moved { from: Point, to: Point },
    /// Noticed someone move, on overwatch.
    #[non_exhaustive]
    Reacted { target: ActorId },
    /// Stood up, crouched or lay down.
    #[non_exhaustive]
    ChangedPosture { posture: Posture },
    /// Changed hands or gear. `item` is what the change names, and `wielded` what the active slot then offers.
    #[non_exhaustive]
    Changed { change: Change, item: Option<Named>, wielded: Option<Wielding> },
    /// Something held or worn dropped to damage level `wear`, or past the last.
    #[non_exhaustive]
    WoreOut { item: Named, wear: u8, destroyed: bool },
    /// An arm was broken by damage.
    #[non_exhaustive]
    ArmBroken { part: BodyPart },
    /// Went down.
    #[non_exhaustive]
    Down { replaced: bool },
    /// Could not go on with an order, or take part of the starting gear. `order` is the number that the order was
    /// started with, if any.
    #[non_exhaustive]
    Denied { order: Option<usize>, why: Denial },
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

/// What arrives some time after it was fired.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Arrival {
    /// A shot that travels.
    Shot(DeliveryKind),
    /// An affix's repeat of a shot.
    Echo,
    /// The attack of a device.
    Device(DeviceKind),
}

/// What hurts other than a direct hit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Harm {
    /// An affix's extra hit.
    Affix,
    /// A blast.
    Blast,
    /// The fragments of an exploding round.
    Fragments,
    /// A lingering area.
    Hazard,
    /// A tether that holds on.
    Tether,
    /// A state, such as burning.
    State(Named),
    /// The cost of reloading a gun that feeds on its wielder.
    #[non_exhaustive]
    Reload {
        /// That gun.
        gun: Named,
        /// What its author calls the action.
        verb: String,
    },
}

/// Where rounds come from, other than a reload.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Refill {
    /// A payload or an affix gave them.
    Effect,
    /// A returning weapon came back.
    Caught,
    /// One grew back.
    Regrew,
}

/// Why a round does not go off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Misfire {
    /// The gun failed, as its durability allows.
    Malfunction,
    /// The gun is dirty.
    Fouling,
    /// The round was bad.
    DudRound,
    /// The gun or its magazine jammed.
    Jam,
    /// The gun is too hot, and locks until it has cooled.
    HeatLock,
    /// The gun is too hot, and lets some heat out.
    HeatVent,
    /// The gun is too hot, and melts.
    HeatMelt,
    /// The gun is too hot, and blows up.
    HeatExplosion,
}

/// What the active slot offers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Wielding {
    /// The item.
    pub item: Named,
    /// The grip on it. None if it is strapped on or only carried.
    pub grip: Option<Grip>,
    /// Whether it is in an off hand.
    pub off_hand: bool,
}

/// One random draw.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Roll {
    /// What it decided.
    pub kind: RollKind,
    /// What came up.
    pub value: f64,
    /// What it had to be under, if it was a test.
    pub under: Option<f64>,
}

/// What a [`Roll`] decides. Those that name no unit go from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum RollKind {
    /// Whether the round fails to go off.
    Misfire,
    /// The angle by which a shot or throw is off, in arcminutes.
    Error,
    /// What a shot's base damage is multiplied by.
    DamageFactor,
    /// How far from the target's middle the shot passes, in metres.
    Offset,
    /// Whether cover stops the shot.
    Cover,
    /// Whether someone near the shot's line is hit.
    Bystander,
    /// The game's grade of a hit, where lower is better.
    HitGrade,
    /// Whether a shield is in the way.
    ShieldCoverage,
    /// Whether a piece of armour is in the way.
    ArmorCoverage,
    /// The defence against a melee attack, which must be under the attack's roll.
    Defence,
    /// Whether a melee attack is critical.
    Critical,
    /// Whether an affix that works by chance is set off.
    Affix,
    /// Whether the defender is quick enough to block.
    Block,
    /// Whether a try at clearing a jam works.
    Clearing,
    /// Whether an item gets a fault.
    Fault,
    /// Whether a weapon or a shield drops a damage level.
    Wear,
}

/// The path of one projectile.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Flight {
    /// Where it started.
    pub from: Point,
    /// Where it stopped.
    pub to: Point,
    /// How far right of the aimed target's middle its line passes.
    pub right_m: f64,
    /// How far above.
    pub up_m: f64,
    /// The radius that it had to be within, or that scales the target's [outline](crate::OutlinePart). Zero if it was
    /// not aimed at a body, as a jump, a spray or a lob is not.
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
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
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
    /// The device that it was aimed at.
    Device,
}

impl Landing {
    /// What it did to a body, if it met one.
    pub fn impact(&self) -> Option<&Impact> {
        match self {
            Self::Target(impact) | Self::Stray(impact) | Self::Friend(impact) => Some(impact),
            Self::Wall | Self::Cover | Self::Ground | Self::Device => None,
        }
    }
}

/// What a hit did to a body.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Impact {
    /// Who was hit.
    pub victim: ActorId,
    /// Where.
    pub part: BodyPart,
    /// The damage that arrived.
    pub incoming: f64,
    /// What a parry or block took off it.
    pub block: Option<Block>,
    /// What each shield and piece of armour took off it, outermost first.
    pub absorbed: Vec<Absorbed>,
    /// The victim's shield that caught it, or the shield or weapon that blocked it.
    pub met_by: Option<ItemId>,
    /// The hit points that it cost.
    pub dealt: u32,
    /// Whether it put the victim down.
    pub downs: bool,
}

impl Impact {
    /// Adds to the entry of the same item, if there is one.
    pub(crate) fn add_absorbed(&mut self, entry: Absorbed) {
        match self.absorbed.iter_mut().find(|earlier| earlier.item == entry.item) {
            Some(earlier) => earlier.points += entry.points,
            None => self.absorbed.push(entry),
        }
    }
}

/// A parry or block.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Block {
    /// What was used. For a bare limb, its id and name are those of the [`BodyPart`].
    pub item: Named,
    /// Whether that was a weapon, and not a shield or guard.
    pub parry: bool,
    /// The damage that it took off.
    pub points: f64,
}

/// One layer's share of a hit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Absorbed {
    /// The layer.
    pub item: Named,
    /// Whether it is a shield.
    pub shield: bool,
    /// The damage that it took off.
    pub points: f64,
}
