//! Whom to attack.

use crate::{ActorId, ActorView, Denial};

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
    let enemies = world.standing_actors().filter(|other| actor.is_enemy_of(*other));
    let ranked = enemies.map(|enemy| (is_hidden(enemy), actor.distance_m(enemy), enemy));
    let nearest = ranked.min_by(|first, second| first.0.cmp(&second.0).then(first.1.total_cmp(&second.1)));
    nearest.map(|(_, _, enemy)| enemy)
}
