//! Shooting at a device. Only what is aimed at one can harm it.

use crate::events::Happening;
use crate::hits::line::Line;
use crate::hits::shot::Shot;
use crate::world::agents::{Activity, Agent};
use crate::{Point, World};

/// A device is a disc of this radius to a shot.
const RADIUS_M: f64 = 0.3;

/// How far along a line the shot meets the device that it is aimed at, if it does.
#[inline]
pub(crate) fn distance_on_line_m(world: &World, shot: &Shot, line: &Line, half_width_m: f64) -> Option<f64> {
    let (_, _, placed) = world.agents.device(shot.device?)?;
    let (along_m, miss_m) = line.passing(placed.at);
    (along_m >= 0.0 && miss_m < RADIUS_M + half_width_m).then_some(along_m)
}

/// Damages the device that a shot is aimed at, if its blast reaches that.
pub(crate) fn damage_within(world: &mut World, shot: &Shot, middle: Point, radius_m: f64, points: f64) {
    let Some((_, _, placed)) = shot.device.and_then(|device| world.agents.device(device)) else { return };
    if middle.distance_m(placed.at) <= radius_m + RADIUS_M && world.terrain().is_clear(middle, placed.at) {
        damage(world, shot, points);
    }
}

/// Damages the device that a shot is aimed at. One that is destroyed is gone, and does not go off.
pub(crate) fn damage(world: &mut World, shot: &Shot, points: f64) {
    let dealt = points as u32;
    let Some((place, ..)) = shot.device.filter(|_| dealt > 0).and_then(|device| world.agents.device(device)) else {
        return;
    };
    let Agent::Shot(owners_shot, Activity::Device(placed)) = &mut world.agents.0[place].agent else { return };
    let Some(deployed) = owners_shot.parts().delivery.deployed() else { return };
    placed.damage_taken = placed.damage_taken.saturating_add(dealt);
    let destroyed = placed.damage_taken >= deployed.hit_points;
    let happening = Happening::DeviceHit { device: deployed.kind, at: placed.at, dealt, destroyed };
    if destroyed {
        world.agents.0.remove(place);
    }
    world.note(shot.shooter, || happening);
}
