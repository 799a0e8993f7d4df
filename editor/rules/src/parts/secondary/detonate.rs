//! Sets off the gun's projectiles and devices.

use super::SecondaryPart;
use crate::acts::Act;
use crate::hits::shot::Shot;
use crate::parts::Weapon;
use crate::parts::delivery::missile::Missile;
use crate::world::agents::{Activity, Agent, Scheduled};
use crate::{ActorId, Denial, ItemId, Point, Progress, Secondary, World};

pub(super) struct Detonate {
    moves: u32,
}

impl Detonate {
    pub(super) fn new(secondary: &Secondary) -> Self {
        Self { moves: secondary.moves }
    }
}

impl SecondaryPart for Detonate {
    /// With a projectile in the air, the wielder waits until it is level with an enemy.
    fn begin(
        &self,
        world: &mut World,
        wielder: ActorId,
        weapon: &Weapon,
        _target: Option<ActorId>,
    ) -> Result<Progress, Denial> {
        let gun = weapon.item_id();
        if !world.agents.of_gun(wielder, gun).any(|(_, shot, activity)| is_live(shot, activity)) {
            return Err(Denial::NothingToDetonate(weapon.named()));
        }
        let moves = air_burst_moves(world, wielder, gun).unwrap_or(self.moves);
        Ok(world.begin(wielder, Act::Secondary { target: None }, moves))
    }

    fn complete(&self, world: &mut World, wielder: ActorId, weapon: &Weapon, _target: Option<ActorId>) {
        let is_set_off = |scheduled: &mut Scheduled| match &scheduled.agent {
            Agent::Shot(shot, activity) => shot.is_from(wielder, weapon.item_id()) && is_live(shot, activity),
            _ => false,
        };
        let set_off: Vec<_> = world.agents.0.extract_if(.., is_set_off).collect();
        for scheduled in set_off {
            match scheduled.agent {
                Agent::Shot(shot, Activity::Missile(missile)) => missile.burst(world, &shot),
                Agent::Shot(shot, Activity::Device(placed)) => placed.go_off(world, &shot),
                _ => {}
            }
        }
    }
}

fn is_live(shot: &Shot, activity: &Activity) -> bool {
    match activity {
        Activity::Missile(_) => shot.parts().delivery.travel().is_some_and(|travel| travel.can_be_detonated()),
        Activity::Device(_) => true,
        Activity::Echo(_) | Activity::Hazard(_) => false,
    }
}

/// How long until one of a gun's projectiles is first level with an enemy whom its blast would reach.
pub(crate) fn air_burst_moves(world: &World, wielder: ActorId, gun: ItemId) -> Option<u32> {
    let missiles = world.agents.of_gun(wielder, gun).filter_map(|(_, shot, activity)| match activity {
        Activity::Missile(missile) if is_live(shot, activity) => Some((shot, missile)),
        _ => None,
    });
    let times = missiles.flat_map(|(shot, missile)| {
        let enemies = world.standing.iter().filter(|actor| world.are_enemies(wielder, **actor));
        enemies
            .filter_map(|enemy| moves_to_reach(missile, world.place_of(*enemy), shot.parts().blast_radius_m, world.now))
    });
    times.min()
}

fn moves_to_reach(missile: &Missile, place: Point, blast_radius_m: f64, now: u32) -> Option<u32> {
    let (along_m, miss_m) = missile.line.passing(place);
    let ahead_m = along_m - missile.along_m_at(now);
    let is_reached = ahead_m > 0.0 && ahead_m <= missile.way_left_m(now) && miss_m < blast_radius_m;
    is_reached.then(|| (ahead_m / missile.m_per_move).ceil() as u32)
}
