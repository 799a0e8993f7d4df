//! What an exploding round sets off.

use serde::{Deserialize, Serialize};

/// A blast, and the fragments of its casing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Explosion {
    /// The charge, as grams of TNT.
    pub power_g: f64,
    /// The share of the blast's force that is left after each metre.
    pub distance_factor: f64,
    /// The weight of what breaks into fragments; zero for a blast alone.
    pub casing_g: f64,
    /// The weight of one fragment.
    pub fragment_g: f64,
    /// It goes off with one shot in so many.
    pub one_in: u32,
}

impl Default for Explosion {
    fn default() -> Self {
        Self { power_g: 0.0, distance_factor: 0.75, casing_g: 0.0, fragment_g: 0.08, one_in: 1 }
    }
}
