//! Whom to attack.

use crate::{ActorId, ActorView, Denial, Object};

/// The named target if he still stands. With none, an enemy: the one being aimed at while he is in sight, then the
/// nearest in sight, then the nearest.
#[inline]
pub(super) fn standing_target(actor: ActorView<'_>, named: Option<ActorId>) -> Result<ActorView<'_>, Denial> {
    if let Some(id) = named {
        let target = actor.world().actor(id)?;
        return if target.is_down() { Err(Denial::AlreadyDown(id)) } else { Ok(target) };
    }
    nearest_enemy(actor).ok_or(Denial::NoEnemy)
}

fn nearest_enemy(actor: ActorView<'_>) -> Option<ActorView<'_>> {
    let world = actor.world();
    let is_hidden = |enemy| actor.check_sight(enemy).is_err();
    let aimed_at = actor.aiming_at().and_then(|id| world.actor(id).ok());
    if let Some(enemy) = aimed_at.filter(|other| actor.is_enemy_of(*other) && !other.is_down() && !is_hidden(*other)) {
        return Some(enemy);
    }
    actor.nearest_enemy(|enemy| !is_hidden(enemy)).or_else(|| actor.nearest_enemy(|_| true))
}

/// The devices of one actor, or with none of every enemy, the nearest first.
pub(super) fn devices(actor: ActorView<'_>, owner: Option<ActorId>) -> Vec<Object> {
    let world = actor.world();
    let is_wanted = |object: &Object| match owner {
        Some(owner) => object.owner_id() == owner,
        None => world.actor(object.owner_id()).is_ok_and(|owner| actor.is_enemy_of(owner)),
    };
    let mut devices = world.objects();
    devices.retain(|object| object.device.is_some() && is_wanted(object));
    devices.sort_by(|first, second| actor.at().distance_m(first.at).total_cmp(&actor.at().distance_m(second.at)));
    devices
}
