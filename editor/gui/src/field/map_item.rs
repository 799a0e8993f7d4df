//! What can be selected on the map.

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
