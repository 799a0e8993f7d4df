//! The formulas of Cataclysm: DDA 0.F. The later family calls on those that its releases kept.

pub(super) mod action_times;
pub(super) mod aiming;
mod armor;
pub(super) mod defence;
pub(super) mod faults;
pub(super) mod melee;
pub(super) mod part_struck;
pub(super) mod shot_error;

use super::Formulas;

#[derive(Debug)]
pub(crate) struct Cdda0f;

impl Formulas for Cdda0f {}

/// An S-curve that falls from 1 at zero to 0 at `end`.
pub(super) fn falling_curve(x: f64, end: f64) -> f64 {
    let logistic = |t: f64| 1.0 / (1.0 + libm::exp(-t));
    let along = (x.floor() / end).clamp(0.0, 1.0);
    (logistic(4.0 - 8.0 * along) - logistic(-4.0)) / (logistic(4.0) - logistic(-4.0))
}
