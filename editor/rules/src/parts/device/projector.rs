//! Goes off again and again.

use super::{DevicePart, Placed};
use crate::hits::shot::Shot;
use crate::{Device, World};

pub(super) struct Projector {
    gap_moves: u32,
}

impl Projector {
    pub(super) fn new(device: &Device) -> Self {
        Self { gap_moves: device.gap_moves }
    }
}

impl DevicePart for Projector {
    fn work(&self, world: &mut World, shot: &Shot, placed: &mut Placed) -> Option<u32> {
        placed.go_off(world, shot);
        Some(self.gap_moves)
    }
}
