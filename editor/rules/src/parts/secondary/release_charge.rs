//! Fires on part of a charge.

use super::SecondaryPart;
use crate::acts::firing;
use crate::parts::Weapon;
use crate::{ActorId, Denial, Gunfire, Progress, Secondary, World};

pub(super) struct ReleaseCharge {
    share: f64,
}

impl ReleaseCharge {
    pub(super) fn new(secondary: &Secondary) -> Self {
        Self { share: secondary.charge_share.clamp(0.0, 1.0) }
    }
}

impl SecondaryPart for ReleaseCharge {
    fn begin(
        &self,
        world: &mut World,
        wielder: ActorId,
        _weapon: &Weapon,
        target: Option<ActorId>,
    ) -> Result<Progress, Denial> {
        let target = target.ok_or(Denial::NeedsTarget)?;
        firing::begin_next_act(world, wielder, &Gunfire { releases_charge: true, ..Gunfire::at(target) })
    }

    fn fires(&self) -> bool {
        true
    }

    fn released_share(&self) -> Option<f64> {
        Some(self.share)
    }
}
