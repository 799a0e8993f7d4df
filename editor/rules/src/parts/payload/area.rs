//! A hazard that hurts whoever is in it, each second.

use serde::{Deserialize, Serialize};

use super::{Origin, PayloadPart, Spot};
use crate::events::{Happening, Harm};
use crate::hits::impact::Attack;
use crate::hits::line::Line;
use crate::hits::shot::Shot;
use crate::parts::affix;
use crate::world::agents::{Activity, Agent};
use crate::{MOVES_PER_SECOND, Payload, Point, World};

pub(super) struct Area {
    share: f64,
    radius_m: f64,
    lasts_moves: u32,
    origin: Origin,
}

/// An area on the field.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Hazard {
    pub(crate) at: Point,
    pub(crate) radius_m: f64,
    until: u32,
    origin: Origin,
}

impl Area {
    pub(super) fn new(payload: &Payload, origin: Origin) -> Self {
        Self { share: payload.share, radius_m: payload.radius_m, lasts_moves: payload.moves, origin }
    }
}

impl PayloadPart for Area {
    fn apply(&self, world: &mut World, shot: &Shot, spot: &Spot) {
        let until = world.now.saturating_add(self.lasts_moves);
        // A hazard on top of another from the same gun only makes that last longer.
        for scheduled in &mut world.agents.0 {
            if let Agent::Shot(earlier_shot, Activity::Hazard(earlier)) = &mut scheduled.agent
                && earlier_shot.is_from(shot.shooter, shot.weapon.item_id())
                && earlier.origin == self.origin
                && earlier.at.distance_m(spot.at) < earlier.radius_m
            {
                earlier.until = earlier.until.max(until);
                return;
            }
        }
        let Self { radius_m, origin, .. } = *self;
        world.note(shot.shooter, || Happening::Spread { at: spot.at, radius_m, for_moves: self.lasts_moves });
        let hazard = Activity::Hazard(Hazard { at: spot.at, radius_m, until, origin });
        world.schedule(self.lasts_moves.min(MOVES_PER_SECOND / 2), Agent::Shot(shot.scaled(self.share), hazard));
    }

    fn ground_radius_m(&self) -> Option<f64> {
        Some(self.radius_m)
    }
}

/// One second of a hazard.
pub(crate) fn linger(world: &mut World, shot: Shot, hazard: Hazard) {
    for victim in world.caught_in(hazard.at, hazard.radius_m) {
        let at = world.place_of(victim);
        let spot = Spot { at, from: hazard.at, victim: Some(victim), line: Line::straight(hazard.at, at) };
        let downs = shot.wound(world, &spot, Attack::Vapour, Harm::Hazard);
        if hazard.origin == Origin::Gun {
            for payload in shot.parts().payloads.iter().filter(|payload| payload.lingers()) {
                super::apply(world, &**payload, &shot, &spot);
            }
        }
        affix::set_off_by_kill(world, &shot, &spot, downs);
    }
    if hazard.until.saturating_sub(world.now) >= MOVES_PER_SECOND {
        world.schedule(MOVES_PER_SECOND, Agent::Shot(shot, Activity::Hazard(hazard)));
    }
}
