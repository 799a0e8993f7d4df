//! What tells actors, teams, possessions and definitions apart.

use serde::{Deserialize, Serialize};

/// One actor of a world. A world never gives the same id to two actors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ActorId(pub(crate) usize);

impl ActorId {
    /// The actor that was spawned at this place, from 0. In a simulation, that is its place in the scenario.
    pub fn from_index(index: usize) -> Self {
        Self(index)
    }

    /// How many actors were spawned before this one.
    pub fn index(self) -> usize {
        self.0
    }
}

/// One team of a world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct TeamId(pub(crate) usize);

impl TeamId {
    /// Its place among the teams, which are in the order of their first actors.
    pub fn index(self) -> usize {
        self.0
    }
}

/// One of an actor's possessions. Two pistols of the same definition have different ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ItemId(pub(crate) usize);

impl ItemId {
    /// Its place in [`Loadout::possessions`](crate::Loadout::possessions).
    pub fn index(self) -> usize {
        self.0
    }
}

/// One device on the field. A world never gives the same id to two devices.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct DeviceId(pub(crate) u64);

/// A definition as events and denials mention it: the id to translate by, and the name that its author gave.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Named {
    /// Its key in the catalog.
    pub id: String,
    /// What the content calls it.
    pub name: String,
}

impl Named {
    pub(crate) fn new(id: &str, name: &str) -> Self {
        Self { id: id.to_owned(), name: name.to_owned() }
    }
}
