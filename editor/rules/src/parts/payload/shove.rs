//! Throwing the victim back, and dragging him nearer.

use super::{PayloadPart, Spot};
use crate::acts::Act;
use crate::events::Happening;
use crate::hits::shot::Shot;
use crate::world::same_move::Setback;
use crate::{ActorId, Payload, Point, Size, World};

/// A pull brings its victim no nearer than this.
const NEAREST_M: f64 = 1.0;

pub(super) struct Knockback {
    distance_m: f64,
}

pub(super) struct Pull {
    distance_m: f64,
}

impl Knockback {
    pub(super) fn new(payload: &Payload) -> Self {
        Self { distance_m: payload.distance_m }
    }
}

impl Pull {
    pub(super) fn new(payload: &Payload) -> Self {
        Self { distance_m: payload.distance_m }
    }
}

impl PayloadPart for Knockback {
    fn apply(&self, world: &mut World, _shot: &Shot, spot: &Spot) {
        let Some(victim) = spot.standing_victim(world) else { return };
        let direction = spot.from.towards(world.place_of(victim));
        world.set_back(victim, Setback::Shove { direction, distance_m: self.distance_m });
    }
}

impl PayloadPart for Pull {
    fn apply(&self, world: &mut World, _shot: &Shot, spot: &Spot) {
        let Some(victim) = spot.standing_victim(world) else { return };
        let at = world.place_of(victim);
        let distance_m = self.distance_m.min(at.distance_m(spot.from) - NEAREST_M);
        world.set_back(victim, Setback::Shove { direction: at.towards(spot.from), distance_m });
    }
}

/// Moves someone until a wall is in the way. A big body moves less, and any loses its aim.
pub(crate) fn shove(world: &mut World, victim: ActorId, direction: Point, distance_m: f64) {
    let from = world.place_of(victim);
    let radius_m = world.fighters[victim].stance.loadout.character().size.radius_m();
    let free_way_m = distance_m * (Size::Medium.radius_m() / radius_m).min(1.0);
    let walls_m = world.terrain().walls.iter().filter_map(|wall| from.crossing(direction, wall.from, wall.to));
    let way_m = walls_m.map(|wall_m| wall_m - radius_m).fold(free_way_m, f64::min);
    if way_m > 0.0 {
        let to = from.plus(direction.times(way_m));
        let fighter = &mut world.fighters[victim];
        fighter.body.at = to;
        fighter.lose_aim();
        if matches!(fighter.schedule.act, Act::Step { .. } | Act::Aim { .. }) {
            fighter.schedule.act = Act::Free;
        }
        world.note(victim, || Happening::Shoved { from, to });
    }
}
