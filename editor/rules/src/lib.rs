//! The Proofhouse rules engine: grips, shields, faults, shots and melee attacks.
//!
//! A game reads a [`Bundle`], makes a [`World`], spawns actors into it and gives them [`Command`]s. A [`Fight`] adds
//! [`Controller`]s for the actors that no player controls, and a [`Simulation`] plays a [`Scenario`] many times.
//! What happens comes out as [`events`], and what the rules forbid as a [`Denial`]. Both carry ids and enums, and no
//! sentences.
//!
//! The same definitions, [`RuleSet`], seed and commands give the same events on every machine. The crate knows nothing
//! of files, clocks, threads or windows.
//!
//! Time is in whole moves ([`MOVES_PER_SECOND`]), distance in metres, and angular error in arcminutes. Types that may
//! grow are `#[non_exhaustive]`: start from `Default` or a constructor, then set fields.
//!
//! ```
//! use proofhouse_rules::*;
//!
//! let mut gun = Gun::default();
//! gun.skill = "pistol".into();
//! gun.damage = vec![Damage::new(DamageType::Bullet, 30.0)];
//! gun.range_m = 20.0;
//! gun.dispersion = 300.0;
//! gun.durability = 10;
//! let mut blaster = Item::default();
//! blaster.id = "blaster".into();
//! blaster.name = "blaster".into();
//! blaster.weight_g = 900.0;
//! blaster.gun = Some(gun);
//! let mut catalog = Catalog::default();
//! catalog.items.insert(blaster.id.clone(), blaster.into());
//!
//! let mut shooter = Actor::new("shooter", "blue", Point::new(0.0, 0.0));
//! shooter.holds.push(Kit::new("blaster"));
//! let mut world = World::new(catalog.into(), &RuleSet::standard(), Terrain::default(), Trial::new(7, 0));
//! let shooter = world.spawn(&shooter)?;
//! let target = world.spawn(&Actor::new("target", "red", Point::new(5.0, 0.0)))?;
//!
//! world.command(target, &Command::Idle)?;
//! while world.advance() == Pause::NeedsOrder(shooter) {
//!     world.command(shooter, &Command::Fire(Gunfire::at(target)))?;
//! }
//! assert!(world.actor(target)?.is_down());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]

mod acts;
mod body;
mod bundle;
mod command;
mod controller;
mod controllers;
mod definitions;
mod denial;
mod deprecated;
mod dice;
pub mod events;
mod fight;
mod figure;
mod formulas;
mod gear;
mod geometry;
mod handling;
mod hits;
mod ids;
mod loadout;
mod outline;
mod parts;
mod random_drop;
mod rule_set;
mod save;
mod scenario;
mod setup_error;
mod simulation;
mod sub_part;
mod terrain;
#[cfg(test)]
mod tests;
mod trial;
mod world;

pub use body::{BodyPart, Health, Layer, Posture, Size};
pub use bundle::{Bundle, BundleError};
pub use command::{Command, Gunfire, Pause, Progress, Sector};
pub use controller::Controller;
pub use controllers::{Careful, Engage, Script, Sentry};
pub use definitions::*;
pub use denial::{Denial, HandProblem, KitProblem, Misfit, ShieldProblem, TechniqueNeed, WearSlot};
#[expect(deprecated, reason = "released programs import them from here")]
pub use deprecated::{Absorbed, Block, Event, Flight, Happening, Impact, Landing, Playback, Ply, Refusal, Roll};
pub use fight::Fight;
pub use figure::{Figure, Step};
pub use gear::{Action, Form, Gear, Kit, Multiplier, OneHand, PartProtection, Protection};
pub use geometry::Point;
pub use handling::{AimLevel, Blast, Foe, Melee, Shooting, Throwing};
pub use ids::{ActorId, DeviceId, ItemId, Named, TeamId};
pub use loadout::{Change, Duty, Exposure, Grip, GripChoice, Loadout, Possession, ShieldMode, Slot, Whereabouts};
pub use outline::OutlinePart;
pub use rule_set::{FormulaFamily, HealthModel, HitLocation, RuleSet};
pub use save::{LoadError, SaveError};
pub use scenario::{Actor, Barrier, Firing, Lamp, Order, Overwatch, Scenario, Striking, Tactics, Volley};
pub use setup_error::SetupError;
pub use simulation::Simulation;
pub use sub_part::SubPart;
pub use terrain::Terrain;
pub use trial::Trial;
pub use world::{
    ActorState, ActorView, DeviceView, Forecast, GunView, Object, ObjectKind, Outcome, Stacks, Tally, ThingState, World,
};

/// The number of moves in one second.
pub const MOVES_PER_SECOND: u32 = 100;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/engine.md")]
struct Manual;
