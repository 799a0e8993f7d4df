//! What is deployed: traps, turrets, drones, mines, charges and projectors. They work on whether or not their owner is
//! near, or standing.

mod drone;
mod mine;
mod projector;
mod remote_charge;
mod shot_at;
mod trap;
mod turret;

use serde::{Deserialize, Serialize};

pub(crate) use shot_at::{damage, damage_within, distance_on_line_m};

use super::Part;
use super::delivery::DeliveryPart;
use super::payload::{self, Spot};
use crate::events::Happening;
use crate::hits::flight::first_barrier;
use crate::hits::line::Line;
use crate::hits::shot::{CLEARANCE_M, Shot};
use crate::world::agents::{Activity, Agent};
use crate::{ActorId, Device, DeviceId, DeviceKind, Point, World};

/// How often something that lies in wait looks round.
const WATCH_MOVES: u32 = 20;
/// How far ahead of its owner something that fires is put.
const SET_DOWN_M: f64 = 1.0;

/// The delivery that leaves a device, with the numbers that all devices have.
pub(crate) struct Deployed {
    pub(crate) kind: DeviceKind,
    pub(crate) reach_m: f64,
    lasts_moves: u32,
    arming_moves: u32,
    most_out: usize,
    hit_points: u32,
    behaviour: Box<dyn DevicePart>,
}

trait DevicePart: Part {
    /// Takes its turn. Returns the moves until its next, or none if it is spent.
    fn work(&self, world: &mut World, shot: &Shot, placed: &mut Placed) -> Option<u32>;

    /// Whether it stays with its owner and fires. Its own shots then count, and not its being put down.
    fn fires(&self) -> bool {
        false
    }
}

/// A device on the field.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Placed {
    pub(crate) at: Point,
    pub(crate) heading: Point,
    placed_at: u32,
    #[serde(default)]
    pub(crate) id: DeviceId,
    #[serde(default)]
    damage_taken: u32,
}

impl Deployed {
    pub(super) fn new(device: &Device) -> Self {
        Self {
            kind: device.kind,
            reach_m: device.reach_m,
            lasts_moves: device.moves,
            arming_moves: device.gap_moves,
            most_out: device.most as usize,
            hit_points: device.hit_points,
            behaviour: match device.kind {
                DeviceKind::Trap => Box::new(trap::Trap::new(device)),
                DeviceKind::Turret => Box::new(turret::Turret::new(device)),
                DeviceKind::Drone => Box::new(drone::Drone::new(device)),
                DeviceKind::Mine => Box::new(mine::Mine::new(device)),
                DeviceKind::RemoteCharge => Box::new(remote_charge::RemoteCharge),
                DeviceKind::Projector => Box::new(projector::Projector::new(device)),
            },
        }
    }

    pub(crate) fn fires(&self) -> bool {
        self.behaviour.fires()
    }

    /// Takes up the gun's oldest device, if it has as many out as it may.
    fn make_room(&self, world: &mut World, shot: &Shot) {
        let out = || {
            world.agents.of_gun(shot.shooter, shot.weapon.item_id()).filter_map(|(place, _, activity)| match activity {
                Activity::Device(placed) => Some((placed.placed_at, place)),
                _ => None,
            })
        };
        if out().count() >= self.most_out
            && let Some((_, oldest)) = out().min()
        {
            world.agents.0.remove(oldest);
        }
    }
}

impl DeliveryPart for Deployed {
    fn deliver(&self, world: &mut World, shot: &Shot, line: &Line) -> Option<ActorId> {
        let line = line.level();
        let wanted_m = if self.fires() { SET_DOWN_M } else { (line.distance_m + line.up_m).min(shot.range_m()) };
        let (open_m, _) = first_barrier(world, shot.shooter, &line, wanted_m + CLEARANCE_M, false);
        let at = line.at((open_m - CLEARANCE_M).max(0.0));
        self.make_room(world, shot);
        world.note(shot.shooter, || Happening::Deployed { device: self.kind, at });
        world.devices_placed += 1;
        let id = DeviceId(world.devices_placed);
        let placed = Placed { at, heading: line.course, placed_at: world.now, id, damage_taken: 0 };
        world.schedule(self.arming_moves, Agent::Shot(shot.clone(), Activity::Device(placed)));
        None
    }

    fn is_one_projectile(&self) -> bool {
        false
    }

    fn deployed(&self) -> Option<&Deployed> {
        Some(self)
    }
}

impl Placed {
    /// Sets off its blasts and areas where it is.
    pub(crate) fn go_off(&self, world: &mut World, shot: &Shot) {
        let from = self.at.minus(self.heading);
        payload::come_to_rest(
            world,
            shot,
            &Spot { at: self.at, from, victim: None, line: Line::straight(from, self.at) },
        );
    }

    /// The enemy that its gun has locked on to if he is within reach, or else the nearest.
    fn prey(&self, world: &World, shot: &Shot, reach_m: f64) -> Option<ActorId> {
        let locked_target = shot.locked_target(world);
        let locked_prey = locked_target.and_then(|target| world.nearest(self.at, reach_m, |actor| actor == target));
        locked_prey.or_else(|| world.nearest(self.at, reach_m, |actor| world.are_enemies(shot.shooter, actor)))
    }
}

/// Gives a device its turn.
pub(crate) fn work(world: &mut World, shot: &Shot, mut placed: Placed) {
    let Some(device) = shot.parts().delivery.deployed() else { return };
    if world.now - placed.placed_at > device.lasts_moves {
        return;
    }
    if let Some(moves) = device.behaviour.work(world, shot, &mut placed) {
        world.schedule(moves, Agent::Shot(shot.clone(), Activity::Device(placed)));
    }
}
