//! Faults, and how they are mended.

use serde::{Deserialize, Serialize};

use super::is_default;
use crate::Named;

/// Something wrong with a gun, which stops it firing until it is mended.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Fault {
    /// Its key in the catalog.
    pub id: String,
    /// What people call it.
    pub name: String,
    /// Whether trying to fire mends it first.
    pub mend_on_fire: bool,
    /// Whether the method's first skill shortens mending.
    pub skill_speedup: bool,
    /// Multiplies the mending time when the gun is in one hand or not held; 1 if absent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub one_hand_multiplier: Option<f64>,
    /// The ways to mend it. The first whose skills are met is used.
    pub methods: Vec<MendingMethod>,
    /// Whether a gun that lists it can get it by jamming.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_jam: bool,
}

impl Fault {
    pub(crate) fn named(&self) -> Named {
        Named::new(&self.id, &self.name)
    }
}

/// One way to mend a fault.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MendingMethod {
    /// What the mender does.
    pub name: String,
    /// Its base time.
    pub moves: u32,
    /// Skill ids, each with the level needed.
    pub skills: Vec<(String, f64)>,
    /// The ids of the faults that it leaves behind.
    pub turns_into: Vec<String>,
    /// The ids of other faults that it mends too.
    pub also_mends: Vec<String>,
}
