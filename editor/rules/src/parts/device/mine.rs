//! Goes off where it lies when an enemy comes near.

use super::{DevicePart, Placed, WATCH_MOVES};
use crate::hits::shot::Shot;
use crate::{Device, World};

pub(super) struct Mine {
    reach_m: f64,
}

impl Mine {
    pub(super) fn new(device: &Device) -> Self {
        Self { reach_m: device.reach_m }
    }
}

impl DevicePart for Mine {
    fn work(&self, world: &mut World, shot: &Shot, placed: &mut Placed) -> Option<u32> {
        if placed.prey(world, shot, self.reach_m).is_none() {
            return Some(WATCH_MOVES);
        }
        placed.go_off(world, shot);
        None
    }
}
