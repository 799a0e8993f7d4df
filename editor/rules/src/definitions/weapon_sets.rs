//! What someone takes into a fight.

use serde::{Deserialize, Serialize};

use super::parts::part;
use crate::Kit;

part! {
    /// A loadout of two sets (rules W4 and W8). Each is one two-handed weapon, or two one-handed things.
    WeaponSets {
        /// Its key in the catalog.
        id: String,
        /// What people call it.
        name: String,
        /// What is in the hands at the start.
        holds: Vec<Kit>,
        /// What a swap draws.
        second_set: Vec<Kit>,
    }
}
