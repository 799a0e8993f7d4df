//! Flies after enemies, or else after its owner, and fires as a turret does.

use super::turret::Turret;
use super::{DevicePart, Placed, SET_DOWN_M};
use crate::hits::shot::Shot;
use crate::{Device, MOVES_PER_SECOND, World};

pub(super) struct Drone {
    gun: Turret,
    speed_m_per_s: f64,
}

impl Drone {
    pub(super) fn new(device: &Device) -> Self {
        Self { gun: Turret::new(device), speed_m_per_s: device.speed_m_per_s }
    }

    fn fly(&self, world: &World, shot: &Shot, placed: &mut Placed) {
        let (leader, keeps_off_m) = match placed.prey(world, shot, f64::MAX) {
            Some(prey) => (prey, self.gun.reach_m / 2.0),
            None => (shot.shooter, SET_DOWN_M),
        };
        let goal = world.place_of(leader);
        let most_m = self.speed_m_per_s * f64::from(self.gun.gap_moves) / f64::from(MOVES_PER_SECOND);
        let way_m = (placed.at.distance_m(goal) - keeps_off_m).min(most_m).max(0.0);
        let to = placed.at.plus(placed.at.towards(goal).times(way_m));
        if world.terrain().is_clear(placed.at, to) {
            placed.at = to;
        }
    }
}

impl DevicePart for Drone {
    fn work(&self, world: &mut World, shot: &Shot, placed: &mut Placed) -> Option<u32> {
        self.fly(world, shot, placed);
        self.gun.work(world, shot, placed)
    }

    fn fires(&self) -> bool {
        true
    }
}
