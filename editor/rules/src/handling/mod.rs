//! The figures of one person using one weapon in one grip: a family's formulas, and what grips and hands do to them.

mod aiming;
mod blast;
mod loading;
mod melee;
mod melee_estimates;
mod shooting;
mod throwing;
mod wear;

pub use aiming::AimLevel;
pub(crate) use aiming::UNAIMED;
pub use blast::Blast;
pub use melee::Melee;
pub use melee_estimates::Foe;
pub use shooting::Shooting;
pub use throwing::Throwing;

/// No shot or throw goes further.
pub(crate) const MAX_RANGE_M: f64 = 60.0;
