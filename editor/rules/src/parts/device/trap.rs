//! Springs on the first enemy who comes near, and on him alone.

use super::{DevicePart, Placed, WATCH_MOVES};
use crate::events::Arrival;
use crate::hits::line::Line;
use crate::hits::shot::Shot;
use crate::{Device, DeviceKind, World};

pub(super) struct Trap {
    reach_m: f64,
}

impl Trap {
    pub(super) fn new(device: &Device) -> Self {
        Self { reach_m: device.reach_m }
    }
}

impl DevicePart for Trap {
    fn work(&self, world: &mut World, shot: &Shot, placed: &mut Placed) -> Option<u32> {
        let Some(prey) = placed.prey(world, shot, self.reach_m) else { return Some(WATCH_MOVES) };
        let shot = &shot.rolled(world);
        shot.engulf(world, &Line::straight(placed.at, world.place_of(prey)), prey);
        placed.go_off(world, shot);
        world.record_arrival(shot.shooter, Arrival::Device(DeviceKind::Trap));
        None
    }
}
