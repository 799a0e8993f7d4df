//! The explosion of one of the game's rounds, where the shot comes to rest.

use super::{PayloadPart, Spot};
use crate::dice::Stream;
use crate::hits::explosion::explode;
use crate::hits::shot::Shot;
use crate::{Blast, Explosion, World};

pub(crate) struct RoundExplosion(Blast);

impl RoundExplosion {
    pub(crate) fn new(explosion: Explosion) -> Self {
        Self(Blast::of(explosion))
    }
}

impl PayloadPart for RoundExplosion {
    fn apply(&self, world: &mut World, shot: &Shot, spot: &Spot) {
        let one_in = f64::from(self.0.explosion.one_in);
        if one_in > 1.0 && world.fighters[shot.shooter].dice.unit(Stream::Affix) * one_in >= 1.0 {
            return;
        }
        // A hit bursts on the body, wherever on it the line passed.
        let at = spot.victim.map_or(spot.at, |victim| world.place_of(victim));
        explode(world, shot, &self.0, at, spot.from);
    }

    fn ground_radius_m(&self) -> Option<f64> {
        Some(self.0.radius_m.value())
    }

    fn danger_radius_m(&self) -> f64 {
        let whole_metres = (0..=self.0.fragment_reach_m.value() as u32).map(f64::from);
        let harmful_m = whole_metres.take_while(|distance_m| self.0.fragment_at(*distance_m).is_some());
        harmful_m.fold(self.0.radius_m.value(), f64::max)
    }
}
