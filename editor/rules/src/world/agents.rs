//! What acts on the timeline besides the actors: projectiles, hazards, devices and slow processes.

use serde::{Deserialize, Serialize};

use super::World;
use crate::hits::line::Line;
use crate::hits::shot::Shot;
use crate::hits::states;
use crate::parts::delivery::missile::{self, Missile};
use crate::parts::device::{self, Placed};
use crate::parts::payload::area::{self, Hazard};
use crate::parts::payload::repeat;
use crate::parts::reload::regrow;
use crate::{ActorId, DeviceId, ItemId, Object, ObjectKind, Point};

/// With so many shots, hazards and devices on the field, no more are made. With the budget of effects, that is why no
/// combination of parts and affixes can grow without bound. A crowd gets more.
const MOST_AGENTS: usize = 256;
const MOST_AGENTS_PER_ACTOR: usize = 4;

/// In the order in which they were scheduled.
#[derive(Clone, Default)]
pub(crate) struct Agents(pub(crate) Vec<Scheduled>);

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Scheduled<S = Shot> {
    pub(crate) due_at: u32,
    pub(crate) agent: Agent<S>,
}

/// `S` is a shot, or what stands for one in a save.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Agent<S = Shot> {
    Shot(S, Activity),
    /// The next second of someone's states.
    States(ActorId),
    /// The next round of one of someone's guns.
    Growth(ActorId, ItemId),
}

/// What a shot is still doing after it was fired.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Activity {
    Missile(Missile),
    Echo(Line),
    Hazard(Hazard),
    Device(Placed),
}

impl Agent {
    /// Who fired it, if it is a shot in the air.
    fn flying_from(&self) -> Option<ActorId> {
        match self {
            Self::Shot(shot, Activity::Missile(_) | Activity::Echo(_)) => Some(shot.shooter),
            _ => None,
        }
    }
}

impl Agents {
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The place of the first to act, and when that is.
    pub(super) fn next_due(&self) -> Option<(usize, u32)> {
        self.0.iter().map(|scheduled| scheduled.due_at).enumerate().min_by_key(|(_, due_at)| *due_at)
    }

    /// What has come of the shots of one gun of an actor's, each with its place.
    pub(crate) fn of_gun(&self, owner: ActorId, gun: ItemId) -> impl Iterator<Item = (usize, &Shot, &Activity)> {
        self.0.iter().enumerate().filter_map(move |(place, scheduled)| match &scheduled.agent {
            Agent::Shot(shot, activity) if shot.is_from(owner, gun) => Some((place, shot, activity)),
            _ => None,
        })
    }

    pub(super) fn shots_mut(&mut self) -> impl Iterator<Item = &mut Shot> {
        self.0.iter_mut().filter_map(|scheduled| match &mut scheduled.agent {
            Agent::Shot(shot, _) => Some(shot),
            Agent::States(_) | Agent::Growth(..) => None,
        })
    }

    /// The move after the last of someone's shots in the air next moves, if there is any.
    pub(crate) fn in_the_air_until(&self, shooter: ActorId) -> Option<u32> {
        let flying = self.0.iter().filter(|scheduled| scheduled.agent.flying_from() == Some(shooter));
        flying.map(|scheduled| scheduled.due_at.saturating_add(1)).max()
    }

    /// Whether a shot is in the air, or something has yet to take its turn in this move. Of two like turrets or burns,
    /// the first would otherwise always win.
    pub(super) fn can_still_decide(&self, now: u32) -> bool {
        self.0.iter().any(|scheduled| scheduled.due_at <= now || scheduled.agent.flying_from().is_some())
    }

    /// A device's place in the list, its shot and its state, unless it is gone.
    pub(crate) fn device(&self, id: DeviceId) -> Option<(usize, &Shot, &Placed)> {
        self.0.iter().enumerate().find_map(|(place, scheduled)| match &scheduled.agent {
            Agent::Shot(shot, Activity::Device(placed)) if placed.id == id => Some((place, shot, placed)),
            _ => None,
        })
    }

    pub(super) fn objects(&self, now: u32) -> Vec<Object> {
        let object = |scheduled: &Scheduled| {
            let Agent::Shot(shot, activity) = &scheduled.agent else { return None };
            let shown = |kind, at, heading, radius_m| Object {
                kind,
                owner: shot.shooter.index(),
                at,
                bearing_degrees: Point::default().bearing_degrees(heading),
                radius_m,
                device: None,
            };
            match activity {
                Activity::Missile(missile) => {
                    let half_width_m = shot.parts().delivery.travel()?.half_width_m();
                    let kind = ObjectKind::Shot(shot.form().delivery.kind);
                    Some(shown(kind, missile.place(now), missile.line.course, half_width_m))
                }
                Activity::Hazard(hazard) => {
                    Some(shown(ObjectKind::Hazard, hazard.at, Point::default(), hazard.radius_m))
                }
                Activity::Device(placed) => {
                    let device = shot.parts().delivery.deployed()?;
                    let object = shown(ObjectKind::Device(device.kind), placed.at, placed.heading, device.reach_m);
                    Some(Object { device: Some(placed.id), ..object })
                }
                Activity::Echo(_) => None,
            }
        };
        self.0.iter().filter_map(object).collect()
    }
}

impl World {
    /// The agent acts after so many moves, and never in the same one.
    pub(crate) fn schedule(&mut self, moves: u32, agent: Agent) {
        if self.agents.0.len() < self.most_agents() || !matches!(agent, Agent::Shot(..)) {
            self.agents.0.push(Scheduled { due_at: self.now.saturating_add(moves.max(1)), agent });
        }
    }

    pub(super) fn most_agents(&self) -> usize {
        MOST_AGENTS.max(MOST_AGENTS_PER_ACTOR * self.standing.len())
    }
}

/// Takes an agent off the timeline and lets it act. One that goes on schedules itself again.
pub(super) fn run(world: &mut World, place: usize) {
    match world.agents.0.remove(place).agent {
        Agent::Shot(shot, Activity::Missile(flying)) => missile::advance(world, &shot, flying),
        Agent::Shot(shot, Activity::Echo(line)) => repeat::echo(world, &shot, &line),
        Agent::Shot(shot, Activity::Hazard(hazard)) => area::linger(world, shot, hazard),
        Agent::Shot(shot, Activity::Device(placed)) => device::work(world, &shot, placed),
        Agent::States(actor) => states::suffer(world, actor),
        Agent::Growth(actor, gun) => regrow::grow(world, actor, gun),
    }
}
