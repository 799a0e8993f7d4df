//! Several lines around the shot's, which share the damage.

use super::DeliveryPart;
use crate::acts::melee::REACH_M;
use crate::formulas::{Cdda0f, Pellet, ShotFormulas};
use crate::hits::flight::Bullet;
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
    fn is_one_projectile(&self) -> bool {
        false
    }

    fn deliver(&self, world: &mut World, shot: &Shot, line: &Line) -> Option<ActorId> {
        let figures = &shot.weapon.figures;
        if let Some(damage) =
            figures.point_blank_hit.as_deref().filter(|_| line.distance_m <= REACH_M && shot.device.is_none())
        {
            let flight = Bullet { damage, ..shot.bullet(line.from, shot.range_m()) }.fly(world, line);
            return shot.settle(world, line, flight, true);
        }
        let firearm = figures.firearm();
        // A delivery that its author gave spreads in the same way under every family.
        let formulas: &dyn ShotFormulas =
            if firearm.pellet_damage.is_some() { world.rules().formulas() } else { &Cdda0f };
        let pellet = Pellet {
            error: line.error,
            spread_arcminutes: self.spread_arcminutes * firearm.fittings.pellet_spread_multiplier,
            distance_m: line.distance_m,
            target_radius_m: world.fighters[shot.target]
                .radius_to_shot_m(world.rules(), firearm.fittings.effects.is_wide),
        };
        for place in 0..self.count {
            let error = formulas.roll_pellet_error(&pellet, &mut world.fighters[shot.shooter].dice);
            // The load as a whole comes to rest once, where its first pellet does.
            shot.send(world, &Line::new(line.from, line.aim, error), shot.range_m(), place == 0);
        }
        None
    }
}
