//! What chooses commands for actors that no player controls.
//!
//! Everything in this folder uses the public interface alone, so a game's own controllers can do whatever these do. The
//! test `public_controllers` compiles it as part of another crate to keep that so.

mod careful;
mod danger;
mod engage;
mod footwork;
mod route;
mod script;
mod sentry;
mod shooting;
mod targets;

pub use careful::Careful;
pub use engage::Engage;
pub use script::Script;
pub use sentry::Sentry;
