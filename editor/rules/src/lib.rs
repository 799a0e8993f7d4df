//! The Proofhouse rules engine: grips, shields, faults, shots and blows.
//!
//! Everything here is a pure function of definitions, a [`RuleSet`], a [`Scenario`] and a seed.
//! The crate knows nothing of files, clocks, threads or windows, nor of any content format.
//!
//! Time is in whole moves ([`MOVES_PER_SECOND`]), distance in metres, and angular error in
//! arcminutes. Types that may grow are `#[non_exhaustive]`: start from `Default` or a constructor,
//! then set fields.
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
//! shooter.orders.push(Order::Engage(Firing::at("target")));
//! let mut scenario = Scenario::default();
//! scenario.actors = vec![shooter, Actor::new("target", "red", Point::new(5.0, 0.0))];
//!
//! let simulation = Simulation::new(&catalog, &RuleSet::standard(), &scenario)?;
//! let playback = simulation.play(Trial::new(7, 0));
//! assert_eq!(playback.actors[0].loadout.label().as_deref(), Some("blaster (2H)"));
//! assert!(playback.actors[1].down);
//! # Ok::<(), SetupError>(())
//! ```

#![warn(missing_docs)]

mod body;
mod bundle;
mod definitions;
mod denial;
mod deprecated;
mod dice;
mod event;
mod figure;
mod formulas;
mod gear;
mod geometry;
mod handling;
mod ids;
mod loadout;
mod rule_set;
mod scenario;
mod setup_error;
mod sim;
#[cfg(test)]
mod tests;

pub use body::{BodyPart, Health, Layer, Posture, Size};
pub use bundle::{Bundle, BundleError};
pub use definitions::*;
pub use denial::{Denial, HandProblem, KitProblem, Misfit, ShieldProblem, TechniqueNeed, WearSlot};
pub use deprecated::{Ply, Refusal};
pub use event::{Absorbed, Block, Event, Flight, Happening, Impact, Landing, Roll};
pub use figure::{Figure, Step};
pub use gear::{Action, Form, Gear, Kit, Multiplier, OneHand, Protection};
pub use geometry::Point;
pub use handling::{AimLevel, Foe, Melee, Shooting, Throwing};
pub use ids::{ActorId, ItemId, Named, TeamId};
pub use loadout::{Change, Duty, Exposure, Grip, GripChoice, Loadout, Possession, ShieldMode, Slot, Whereabouts};
pub use rule_set::RuleSet;
pub use scenario::{Actor, Barrier, Firing, Lamp, Order, Overwatch, Scenario, Striking, Volley};
pub use setup_error::SetupError;
pub use sim::{ActorState, Object, ObjectKind, Outcome, Playback, Simulation, Stacks, Tally, ThingState, Trial};

/// The number of moves in one second.
pub const MOVES_PER_SECOND: u32 = 100;
