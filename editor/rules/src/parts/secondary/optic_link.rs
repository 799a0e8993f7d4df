//! Aims to the limit of the sights.

use super::SecondaryPart;
use crate::acts::firing;
use crate::parts::Weapon;
use crate::{ActorId, AimLevel, Denial, Progress, World};

pub(super) struct OpticLink;

impl SecondaryPart for OpticLink {
    fn begin(
        &self,
        world: &mut World,
        wielder: ActorId,
        _weapon: &Weapon,
        target: Option<ActorId>,
    ) -> Result<Progress, Denial> {
        let target = target.ok_or(Denial::NeedsTarget)?;
        firing::begin_aiming_at(world, wielder, Some(target), AimLevel::Precise, None)
    }
}
