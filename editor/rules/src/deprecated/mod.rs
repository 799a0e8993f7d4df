//! What earlier releases offered and something else now does better. Each item is a thin wrapper, kept so that programs
//! written against those releases go on working. The only others are the `refusal` fields of `Shooting`, `Melee`
//! and `Throwing`, which cannot be declared here.

#![allow(deprecated, reason = "these items refer to each other")]

mod event;
mod playback;
mod refusal;
mod worded_event;
mod wrappers;

pub use event::{Absorbed, Block, Event, Flight, Happening, Impact, Landing, Roll};
pub use playback::Playback;
pub use refusal::Refusal;

/// The earlier name of [`MaterialLayer`](crate::MaterialLayer).
#[deprecated(note = "use `MaterialLayer`")]
pub type Ply = crate::MaterialLayer;
