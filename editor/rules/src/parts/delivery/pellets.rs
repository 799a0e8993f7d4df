//! Several lines around the shot's, which share the damage.

use super::DeliveryPart;
use crate::dice::Stream;
use crate::hits::line::Line;
use crate::hits::shot::Shot;
use crate::{ActorId, Delivery, World};

pub(super) struct Pellets {
    count: u32,
    spread_arcminutes: f64,
}

impl Pellets {
    pub(super) fn new(delivery: &Delivery) -> Self {
        Self { count: delivery.pellets, spread_arcminutes: delivery.spread }
    }
}

impl DeliveryPart for Pellets {
    fn deliver(&self, world: &mut World, shot: &Shot, line: &Line) -> Option<ActorId> {
        for pellet in 0..self.count {
            let dice = &mut world.fighters[shot.shooter].dice;
            let stray_arcminutes = self.spread_arcminutes * dice.unit(Stream::Direction);
            let [right, up] = dice.scatter(stray_arcminutes);
            let pellet_line = Line::new(line.from, line.aim, [line.error[0] + right, line.error[1] + up]);
            // The load as a whole comes to rest once, where its first pellet does.
            shot.send(world, &pellet_line, shot.range_m(), pellet == 0);
        }
        None
    }
}
