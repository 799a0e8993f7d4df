//! Costs the wielder hit points.

use super::ReloadPart;
use crate::events::Harm;
use crate::hits::impact;
use crate::parts::Weapon;
use crate::world::fighter::Fighter;
use crate::{ActorId, BodyPart, Denial, Reload, World};

pub(super) struct Consume {
    torso_hit_points: u32,
    verb: String,
}

impl Consume {
    pub(super) fn new(reload: &Reload) -> Self {
        Self { torso_hit_points: reload.health, verb: reload.name.clone() }
    }
}

impl ReloadPart for Consume {
    fn check(&self, wielder: &Fighter, weapon: &Weapon) -> Result<(), Denial> {
        if wielder.body.health.left(BodyPart::Torso) <= self.torso_hit_points {
            return Err(Denial::TooHurt(weapon.named()));
        }
        Ok(())
    }

    fn on_complete(&self, world: &mut World, wielder: ActorId, weapon: &Weapon) {
        let cause = || Harm::Reload { gun: weapon.named(), verb: self.verb.clone() };
        impact::hurt_from_within(world, wielder, wielder, self.torso_hit_points.into(), cause);
    }
}
