//! What a gun's second button does (rules W2 and W3).

mod change_form;
pub(crate) mod detonate;
pub(crate) mod lock_on;
mod optic_link;
mod release_charge;

use std::sync::Arc;

use super::{Part, Weapon};
use crate::events::Happening;
use crate::{ActorId, Denial, Progress, Secondary, SecondaryKind, World};

pub(crate) trait SecondaryPart: Part {
    fn begin(
        &self,
        world: &mut World,
        wielder: ActorId,
        weapon: &Weapon,
        target: Option<ActorId>,
    ) -> Result<Progress, Denial>;

    /// The effect of an `Act::Secondary` that `begin` started.
    fn complete(&self, _world: &mut World, _wielder: ActorId, _weapon: &Weapon, _target: Option<ActorId>) {}

    /// Whether using it ends in a pull, with all the acts that lead up to one.
    fn fires(&self) -> bool {
        false
    }

    /// The share of a charge that it lets the gun fire on, if it does.
    fn released_share(&self) -> Option<f64> {
        None
    }
}

pub(super) fn build(secondary: &Secondary) -> Box<dyn SecondaryPart> {
    match secondary.kind {
        SecondaryKind::OpticLink => Box::new(optic_link::OpticLink),
        SecondaryKind::ModeChange | SecondaryKind::ShapeField => Box::new(change_form::ChangeForm::new(secondary)),
        SecondaryKind::Detonate => Box::new(detonate::Detonate::new(secondary)),
        SecondaryKind::Target => Box::new(lock_on::LockOn::new(secondary)),
        SecondaryKind::ReleaseCharge => Box::new(release_charge::ReleaseCharge::new(secondary)),
    }
}

pub(crate) fn begin(world: &mut World, actor: ActorId, target: Option<ActorId>) -> Result<Progress, Denial> {
    let weapon = Arc::clone(world.fighters[actor].gun()?.0);
    weapon.secondary.begin(world, actor, &weapon, target)
}

pub(crate) fn complete(world: &mut World, actor: ActorId, target: Option<ActorId>) {
    let Some(weapon) = world.fighters[actor].held_gun().map(|(weapon, _)| Arc::clone(weapon)) else { return };
    weapon.secondary.complete(world, actor, &weapon, target);
    let flights = world.log.take_flights();
    let Secondary { kind, name, .. } = &weapon.figures.firearm().secondary;
    world.record(actor, || Happening::UsedSecondary { gun: weapon.named(), kind: *kind, name: name.clone(), flights });
}
