//! A line that jumps on from body to body.

use super::DeliveryPart;
use crate::hits::line::Line;
use crate::hits::shot::Shot;
use crate::{ActorId, Delivery, World};

pub(super) struct Chain {
    jumps: u32,
    jump_m: f64,
    /// The share of the damage that each jump keeps.
    jump_share: f64,
}

impl Chain {
    pub(super) fn new(delivery: &Delivery) -> Self {
        Self { jumps: delivery.jumps, jump_m: delivery.jump_m, jump_share: delivery.jump_share }
    }
}

impl DeliveryPart for Chain {
    fn deliver(&self, world: &mut World, shot: &Shot, line: &Line) -> Option<ActorId> {
        let mut last_victim = shot.send(world, line, shot.range_m(), true)?;
        let mut spared = vec![shot.shooter, last_victim];
        let mut arc = shot.clone();
        for _ in 0..self.jumps {
            let from = world.place_of(last_victim);
            let Some(victim) = world.nearest(from, self.jump_m, |actor| !spared.contains(&actor)) else { break };
            arc.power *= self.jump_share;
            arc.engulf(world, &Line::straight(from, world.place_of(victim)), victim);
            spared.push(victim);
            last_victim = victim;
        }
        None
    }
}
