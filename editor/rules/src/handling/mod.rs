//! The figures of one person using one weapon in one grip.

mod aiming;
mod loading;
mod melee;
mod shooting;
mod throwing;

pub use aiming::AimLevel;
pub(crate) use aiming::{UNAIMED, falling_curve};
pub use melee::{Foe, Melee};
pub use shooting::Shooting;
pub use throwing::Throwing;

use crate::loadout::Wielded;
use crate::{BodyPart, Figure, Loadout};

/// No shot or throw goes further.
pub(crate) const MAX_RANGE_M: f64 = 60.0;

/// The time to swing or throw an item before skill and dexterity: the part that skill shortens,
/// and the part that encumbrance adds to.
fn swing_moves(loadout: &Loadout, wielded: &Wielded) -> (Figure, Figure) {
    let (volume, weight) = (
        Figure::given("volume in ml", wielded.gear.volume_ml()),
        Figure::given("weight in g", wielded.gear.weight_g()),
    );
    let item = (65.0 + (volume / 62.5 + (weight / 60.0).floor()).floor()).named("item time", "moves");
    let half = (item / 2.0).floor().named("half time", "moves");
    let torso = Figure::given("torso encumbrance", loadout.encumbrance(BodyPart::Torso));
    let burdened = &half + torso + (Figure::given("hand encumbrance", wielded.hand_encumbrance) / 2.0).floor();
    (half, burdened)
}

/// The chance that a standard normal draw is below `x`.
fn normal_below(x: f64) -> f64 {
    0.5 * libm::erfc(-x / std::f64::consts::SQRT_2)
}
