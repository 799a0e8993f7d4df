//! A line that takes hold, and then works on its target with no more aiming.

use serde::{Deserialize, Serialize};

use super::DeliveryPart;
use crate::events::{Happening, Harm};
use crate::hits::impact::Attack;
use crate::hits::line::Line;
use crate::hits::shot::Shot;
use crate::parts::payload::{self, Spot};
use crate::{ActorId, Delivery, World};

/// A tether that held for longer would let one bad number stall a fight.
const MOST_SQUEEZES: u32 = 100;

pub(super) struct Tether {
    squeezes: u32,
    gap_moves: u32,
}

/// A tether that has taken hold. `S` is its shot, or what stands for that in a save.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Hold<S = Shot> {
    pub(crate) shot: S,
    pub(crate) gap_moves: u32,
}

impl Tether {
    pub(super) fn new(delivery: &Delivery) -> Self {
        Self { squeezes: delivery.squeezes.min(MOST_SQUEEZES), gap_moves: delivery.squeeze_moves }
    }
}

impl DeliveryPart for Tether {
    fn deliver(&self, world: &mut World, shot: &Shot, line: &Line) -> Option<ActorId> {
        shot.send(world, line, shot.range_m(), true)
    }

    fn take_hold(&self, shot: &Shot) -> Option<(Hold, u32)> {
        Some((Hold { shot: shot.clone(), gap_moves: self.gap_moves }, self.squeezes))
    }
}

impl<S> Hold<S> {
    pub(crate) fn with_shot<T>(&self, shot: T) -> Hold<T> {
        Hold { shot, gap_moves: self.gap_moves }
    }
}

impl Hold {
    /// Works on what it holds. Returns whether it still holds.
    pub(crate) fn squeeze(&self, world: &mut World) -> bool {
        let shot = &self.shot;
        let from = world.place_of(shot.shooter);
        if world.nearest(from, shot.range_m(), |actor| actor == shot.target).is_none() {
            return false;
        }
        let spot = Spot::between(world, shot.shooter, shot.target);
        world.record(shot.shooter, || Happening::Squeezed { target: shot.target, from, to: spot.at });
        let downs = shot.scaled(shot.form().hit_share).wound(world, &spot, Attack::Projectile, Harm::Tether);
        payload::touch(world, shot, &spot, downs);
        true
    }
}
