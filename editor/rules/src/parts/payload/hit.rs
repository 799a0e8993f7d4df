//! An affix's damage to the body that is met.

use super::{PayloadPart, Spot};
use crate::events::Harm;
use crate::hits::impact::Attack;
use crate::hits::shot::Shot;
use crate::parts::affix;
use crate::{Payload, World};

pub(super) struct ExtraHit {
    share: f64,
}

impl ExtraHit {
    pub(super) fn new(payload: &Payload) -> Self {
        Self { share: payload.share }
    }
}

impl PayloadPart for ExtraHit {
    fn apply(&self, world: &mut World, shot: &Shot, spot: &Spot) {
        let downs = shot.scaled(self.share).wound(world, spot, Attack::Projectile, Harm::Affix);
        affix::set_off_by_kill(world, shot, spot, downs);
    }
}
