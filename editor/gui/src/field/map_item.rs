//! What can be selected on the map.

use proofhouse_rules::{Barrier, Scenario};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MapItem {
    Actor(usize),
    /// An actor, and the move order whose end this is.
    Stop(usize, usize),
    Wall(usize),
    Cover(usize),
}

impl MapItem {
    pub fn actor(self) -> Option<usize> {
        if let Self::Actor(actor) | Self::Stop(actor, _) = self { Some(actor) } else { None }
    }

    pub fn pointer(self) -> String {
        match self {
            Self::Actor(actor) => format!("/actors/{actor}"),
            Self::Stop(actor, order) => format!("/actors/{actor}/orders/{order}"),
            Self::Wall(wall) => format!("/walls/{wall}"),
            Self::Cover(cover) => format!("/cover/{cover}"),
        }
    }
}

pub fn exists(item: MapItem, scenario: &Scenario) -> bool {
    match item {
        MapItem::Actor(actor) => actor < scenario.actors.len(),
        MapItem::Stop(actor, order) => scenario.actors.get(actor).is_some_and(|actor| order < actor.orders.len()),
        MapItem::Wall(wall) => wall < scenario.walls.len(),
        MapItem::Cover(cover) => cover < scenario.cover.len(),
    }
}

/// The walls, and then the cover.
pub fn barriers(scenario: &Scenario) -> impl Iterator<Item = (MapItem, &Barrier)> {
    let walls = scenario.walls.iter().enumerate().map(|(index, wall)| (MapItem::Wall(index), wall));
    let cover = scenario.cover.iter().enumerate().map(|(index, cover)| (MapItem::Cover(index), cover));
    walls.chain(cover)
}
