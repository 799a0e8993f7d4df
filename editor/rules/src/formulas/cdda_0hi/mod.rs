//! The formulas of Cataclysm: DDA 0.H and 0.I. What those releases kept from 0.F is called there.

mod action_times;
mod aiming;
mod armor;
mod blocking;
mod defence;
mod faults;
mod limbs;
mod melee;
mod part_struck;
mod shot_error;

use super::Formulas;
use crate::gear::FittedMod;
use crate::{Adjustment, Figure, GunMod};

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Cdda0hi {
    H,
    I,
}

impl Formulas for Cdda0hi {}

/// The value at `x` on straight lines between some points, and level beyond them. None if there are no points.
fn interpolate(points: &[(f64, f64)], x: f64) -> Option<f64> {
    let next = points.iter().position(|(point_x, _)| *point_x > x);
    match next {
        None => points.last().map(|(_, y)| *y),
        Some(0) => Some(points[0].1),
        Some(next) => {
            let (from_x, from_y) = points[next - 1];
            let (to_x, to_y) = points[next];
            Some(from_y + (to_y - from_y) * (x - from_x) / (to_x - from_x))
        }
    }
}

/// One of a gun's numbers after its mods have multiplied it and added to it.
fn adjusted(of_gun: f64, mods: &[FittedMod], field: fn(&GunMod) -> Adjustment) -> Figure {
    let adjustments = || mods.iter().filter_map(FittedMod::gun_mod).map(field);
    Figure::given("gun", of_gun)
        .scaled("mods' factor", adjustments().map(|adjustment| adjustment.multiplier).product())
        .plus("mods", adjustments().map(|adjustment| adjustment.added).sum())
}
