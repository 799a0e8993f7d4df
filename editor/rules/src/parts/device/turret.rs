//! Stays beside where its owner was, and fires.

use super::{DevicePart, Placed};
use crate::dice::Stream;
use crate::events::Arrival;
use crate::hits::line::Line;
use crate::hits::shot::Shot;
use crate::world::ledger;
use crate::{Device, DeviceKind, World};

pub(super) struct Turret {
    kind: DeviceKind,
    pub(super) reach_m: f64,
    pub(super) gap_moves: u32,
}

impl Turret {
    pub(super) fn new(device: &Device) -> Self {
        Self { kind: device.kind, reach_m: device.reach_m, gap_moves: device.gap_moves }
    }
}

impl DevicePart for Turret {
    fn work(&self, world: &mut World, shot: &Shot, placed: &mut Placed) -> Option<u32> {
        if let Some(prey) = placed.prey(world, shot, self.reach_m) {
            let aim = world.place_of(prey);
            let figures = &shot.weapon.figures;
            let dice = &mut world.fighters[shot.shooter].dice;
            // It has no hands to shake: only the gun's own error and its sights count.
            let error = dice.bell(Stream::Error, figures.spread.value() + figures.sight.value());
            let line = Line::new(placed.at, aim, dice.scatter(error));
            let entry = Some(ledger::count_device_shot(world, shot.shooter));
            placed.heading = placed.at.towards(aim);
            world.notice_attack(shot.shooter, prey);
            Shot { target: prey, entry, device: None, ..shot.rolled(world) }.send(world, &line, self.reach_m, true);
            world.record_arrival(shot.shooter, Arrival::Device(self.kind));
        }
        Some(self.gap_moves)
    }

    fn fires(&self) -> bool {
        true
    }
}
