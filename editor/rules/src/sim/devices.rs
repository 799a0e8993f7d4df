//! What is deployed: traps, turrets, drones, mines, charges and projectors. They work on whether or
//! not their owner is near, or standing.

use super::agents::Agent;
use super::line::Line;
use super::payloads::Spot;
use super::shot::{CLEARANCE_M, Shot};
use super::timeline::Fight;
use crate::dice::Stream;
use crate::{Device, DeviceKind, Happening, MOVES_PER_SECOND, Point};

/// How often something that lies in wait looks round.
const WATCH_MOVES: u32 = 20;
/// How far ahead of its owner something that fires is put.
const SET_DOWN_M: f64 = 1.0;

pub(super) struct Placed {
    pub(super) shot: Shot,
    pub(super) device: Device,
    pub(super) at: Point,
    pub(super) heading: Point,
    placed_at: u32,
}

impl Device {
    /// Whether its own shots are what count, and not its being put down.
    pub(super) fn fires(&self) -> bool {
        matches!(self.kind, DeviceKind::Turret | DeviceKind::Drone)
    }
}

impl Fight<'_> {
    /// The places among the agents of the devices that a weapon has out, the oldest first.
    pub(super) fn devices_of(&self, who: usize, thing: usize) -> Vec<usize> {
        let own = self.agents.iter().enumerate().filter_map(|(place, (_, agent))| match agent {
            Agent::Device(placed) if agent.is_of(who, thing) => Some((placed.placed_at, place)),
            _ => None,
        });
        let mut own: Vec<_> = own.collect();
        own.sort_unstable();
        own.into_iter().map(|(_, place)| place).collect()
    }

    /// Whether a weapon has all the devices out that it can, and one of them is where it matters.
    pub(super) fn is_covered(&self, who: usize, thing: usize, device: &Device, target: usize) -> bool {
        let out = self.devices_of(who, thing);
        let is_near = |place: &usize| matches!(&self.agents[*place].1, Agent::Device(placed) if placed.at.distance_m(self.fighters[target].at) <= device.reach_m);
        out.len() >= device.most as usize && (device.kind == DeviceKind::Drone || out.iter().any(is_near))
    }

    pub(super) fn deploy(&mut self, shot: &Shot, line: &Line) {
        let (device, line) = (shot.firearm().device.clone(), line.level());
        let wanted_m = if device.fires() { SET_DOWN_M } else { (line.distance_m + line.up_m).min(shot.range_m()) };
        let at = line.at((self.barrier_on(shot.who, &line, wanted_m + CLEARANCE_M, false).0 - CLEARANCE_M).max(0.0));
        let out = self.devices_of(shot.who, shot.shooting.item_id.0);
        if let Some(oldest) = out.first().filter(|_| out.len() >= device.most as usize) {
            self.agents.remove(*oldest);
        }
        self.note(shot.who, || Happening::Deployed { device: device.kind, at });
        let placed = Placed { shot: shot.clone(), at, heading: line.course, placed_at: self.now, device };
        self.schedule(placed.device.gap_moves, Agent::Device(placed));
    }

    pub(super) fn work(&mut self, mut placed: Placed) {
        let (who, &Device { kind, reach_m, gap_moves, moves, .. }) = (placed.shot.who, &placed.device);
        if self.now - placed.placed_at > moves {
            return;
        }
        if kind == DeviceKind::Drone {
            self.hover(&mut placed);
        }
        match (kind, self.prey(&placed, reach_m)) {
            (DeviceKind::Trap, Some(prey)) => {
                let line = Line::new(placed.at, self.fighters[prey].at, [0.0; 2]);
                self.engulf(&placed.shot, &line, prey);
                self.go_off(&placed);
                return self.record_arrival(who, kind.name());
            }
            (DeviceKind::Mine, Some(_)) => return self.go_off(&placed),
            (DeviceKind::Trap | DeviceKind::Mine | DeviceKind::RemoteCharge, _) => {
                return self.schedule(WATCH_MOVES, Agent::Device(placed));
            }
            (DeviceKind::Projector, _) => self.go_off(&placed),
            (DeviceKind::Turret | DeviceKind::Drone, Some(prey)) => {
                let (gun, at) = (&placed.shot.shooting, self.fighters[prey].at);
                let dice = &mut self.fighters[who].dice;
                // It has no hands to shake: only the gun's own error and its sights count.
                let error = dice.bell(Stream::Error, gun.spread.value() + gun.sight.value());
                let line = Line::new(placed.at, at, dice.scatter(error));
                let shot = Shot { target: prey, entry: self.add_entry(who), ..placed.shot.clone() };
                placed.heading = placed.at.towards(at);
                self.send(&shot, &line, reach_m, true);
                self.record_arrival(who, kind.name());
            }
            (DeviceKind::Turret | DeviceKind::Drone, None) => {}
        }
        self.schedule(gap_moves, Agent::Device(placed));
    }

    /// The enemy that its owner has locked on to if he is within reach, or else the nearest.
    fn prey(&self, placed: &Placed, reach_m: f64) -> Option<usize> {
        let who = placed.shot.who;
        let lock = self.fighters[who].lock.filter(|(thing, _)| *thing == placed.shot.shooting.item_id.0);
        let locked = lock.and_then(|(_, target)| self.nearest(placed.at, reach_m, |other| other == target));
        locked.or_else(|| self.nearest(placed.at, reach_m, |other| self.are_enemies(who, other)))
    }

    fn hover(&mut self, placed: &mut Placed) {
        let Device { reach_m, gap_moves, speed_m_per_s, .. } = placed.device;
        let (leader, short_m) =
            self.prey(placed, f64::MAX).map_or((placed.shot.who, SET_DOWN_M), |prey| (prey, reach_m / 2.0));
        let (goal, most_m) =
            (self.fighters[leader].at, speed_m_per_s * f64::from(gap_moves) / f64::from(MOVES_PER_SECOND));
        let to =
            placed.at.plus(placed.at.towards(goal).times((placed.at.distance_m(goal) - short_m).min(most_m).max(0.0)));
        placed.at = if self.check_walls(placed.at, to).is_ok() { to } else { placed.at };
    }

    pub(super) fn go_off(&mut self, placed: &Placed) {
        let from = placed.at.minus(placed.heading);
        self.come_to_rest(
            &placed.shot,
            &Spot { at: placed.at, from, victim: None, line: Line::new(from, placed.at, [0.0; 2]) },
        );
    }
}
