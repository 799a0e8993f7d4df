//! One line, at once.

use super::DeliveryPart;
use crate::hits::line::Line;
use crate::hits::shot::Shot;
use crate::{ActorId, World};

pub(super) struct Ray;

impl DeliveryPart for Ray {
    fn deliver(&self, world: &mut World, shot: &Shot, line: &Line) -> Option<ActorId> {
        shot.send(world, line, shot.range_m(), true)
    }
}
