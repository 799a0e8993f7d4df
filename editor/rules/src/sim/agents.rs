//! What acts on the timeline besides the fighters: projectiles, hazards, devices and slow processes.

use super::devices::Placed;
use super::line::Line;
use super::missiles::Missile;
use super::payloads::Hazard;
use super::shot::Shot;
use super::timeline::Fight;
use crate::{Object, ObjectKind, Point};

/// With this many shots, hazards and devices on the field, no more are made. With the budget of
/// effects, that is why no combination of parts and affixes can grow without bound.
const MOST_AGENTS: usize = 256;

pub(super) enum Agent {
    Missile(Missile),
    Echo(Shot, Line),
    Hazard(Hazard),
    Device(Placed),
    /// The next second of someone's states.
    States(usize),
    /// The next round of one of someone's things.
    Growth(usize, usize),
}

impl Agent {
    /// The shot that it belongs to.
    pub(super) fn shot(&self) -> Option<&Shot> {
        match self {
            Self::Missile(Missile { shot, .. })
            | Self::Echo(shot, _)
            | Self::Hazard(Hazard { shot, .. })
            | Self::Device(Placed { shot, .. }) => Some(shot),
            Self::States(_) | Self::Growth(..) => None,
        }
    }

    pub(super) fn shot_mut(&mut self) -> Option<&mut Shot> {
        match self {
            Self::Missile(Missile { shot, .. })
            | Self::Echo(shot, _)
            | Self::Hazard(Hazard { shot, .. })
            | Self::Device(Placed { shot, .. }) => Some(shot),
            Self::States(_) | Self::Growth(..) => None,
        }
    }

    /// Whether it came from this weapon of this fighter's.
    pub(super) fn is_of(&self, who: usize, thing: usize) -> bool {
        self.shot().is_some_and(|shot| (shot.who, shot.shooting.item_id.0) == (who, thing))
    }
}

impl Fight<'_> {
    /// It acts after so many moves, and never in the same one.
    pub(super) fn schedule(&mut self, moves: u32, agent: Agent) {
        if self.agents.len() < MOST_AGENTS || agent.shot().is_none() {
            self.agents.push((self.now.saturating_add(moves.max(1)), agent));
        }
    }

    pub(super) fn run_agent(&mut self, place: usize) {
        match self.agents.remove(place).1 {
            Agent::Missile(missile) => self.advance(missile),
            Agent::Echo(shot, line) => {
                self.deliver(&shot, &line);
                self.record_arrival(shot.who, "echo");
            }
            Agent::Hazard(hazard) => self.linger(hazard),
            Agent::Device(device) => self.work(device),
            Agent::States(who) => self.suffer_states(who),
            Agent::Growth(who, thing) => self.grow(who, thing),
        }
    }

    /// When the last of someone's shots in the air next moves, if there is any.
    pub(super) fn in_the_air_until(&self, who: usize) -> Option<u32> {
        let flying = self.agents.iter().filter(|(_, agent)| matches!(agent, Agent::Missile(_) | Agent::Echo(..)));
        flying
            .filter(|(_, agent)| agent.shot().is_some_and(|shot| shot.who == who))
            .map(|(due, _)| due.saturating_add(1))
            .max()
    }

    pub(super) fn objects(&self) -> Vec<Object> {
        let object = |(_, agent): &(u32, Agent)| {
            let (kind, at, heading, radius_m) = match agent {
                Agent::Missile(missile) => {
                    let delivery = &missile.shot.form().delivery;
                    (
                        ObjectKind::Shot(delivery.kind),
                        missile.place(self.now),
                        missile.line.course,
                        missile.half_width_m(),
                    )
                }
                Agent::Hazard(hazard) => (ObjectKind::Hazard, hazard.at, Point::default(), hazard.radius_m),
                Agent::Device(placed) => {
                    (ObjectKind::Device(placed.device.kind), placed.at, placed.heading, placed.device.reach_m)
                }
                _ => return None,
            };
            Some(Object {
                kind,
                owner: agent.shot()?.who,
                at,
                bearing_degrees: Point::default().bearing_degrees(heading),
                radius_m,
            })
        };
        self.agents.iter().filter_map(object).collect()
    }
}
