//! Watching a sector, and when a watcher may react (rule F5). What he does then is up to his orders.

use super::{Act, movement, pull};
use crate::geometry::arc_threshold;
use crate::world::NEVER;
use crate::{ActorId, Denial, Point, Progress, Sector, World};

pub(super) fn begin(world: &mut World, actor: ActorId, sector: Sector) -> Result<Progress, Denial> {
    world.fighters[actor].usable_gun()?;
    if !sector.arc_degrees.is_finite() {
        return Err(Denial::NotAPlace);
    }
    movement::face_bearing(world, actor, sector.bearing_degrees)?;
    Ok(world.begin(actor, Act::Watch(sector), sector.moves.unwrap_or(NEVER)))
}

pub(super) fn alert_watchers(world: &mut World, mover: ActorId) {
    for watcher in world.watchers() {
        let Some(delay_moves) = reaction_delay_moves(world, watcher, mover) else { continue };
        let fighter = &mut world.fighters[watcher];
        // A watcher's aim is held on the sector, so it is good for whoever enters.
        fighter.gunnery.aiming_at = Some(mover);
        fighter.gunnery.aimed_device = None;
        fighter.order.has_aimed = true;
        fighter.order.reacting_to = Some(mover);
        world.begin(watcher, Act::React { target: mover }, delay_moves);
    }
}

/// The delay before a watcher can fire at someone who has moved, if he reacts at all.
fn reaction_delay_moves(world: &World, watcher: ActorId, mover: ActorId) -> Option<u32> {
    let rules = world.rules();
    let fighter = &world.fighters[watcher];
    let Act::Watch(sector) = &fighter.schedule.act else { return None };
    let squareness = Point::heading(sector.bearing_degrees).dot(fighter.body.at.towards(world.place_of(mover)));
    let is_stunned = fighter.schedule.stunned_until > world.now;
    if is_stunned || !world.are_enemies(watcher, mover) || squareness < arc_threshold(sector.arc_degrees) {
        return None;
    }
    let (weapon, condition) = fighter.held_gun()?;
    let figures = &weapon.figures;
    world.check_sight(watcher, mover).ok()?;
    world.check_range(watcher, mover, figures.reach_m(condition.form)).ok()?;

    let delay_moves = rules.reaction_delay_moves(fighter.stance.loadout.character().reflexes);
    let act_moves = |moves: u32| u64::from(fighter.slowed(rules, moves).max(1));
    let mut needed_moves = act_moves(delay_moves) + act_moves(figures.pull_moves.moves());
    figures.mending.clear(condition.faults, |mend| needed_moves += act_moves(mend.moves.moves())).ok()?;
    let trigger = &weapon.forms[condition.form].trigger;
    needed_moves += trigger.wind_up(fighter, world.now, None).map_or(0, |wind_up| act_moves(wind_up.moves));
    let further_rounds = trigger.rounds(sector.is_burst, None) - 1;
    needed_moves += u64::from(further_rounds) * u64::from(fighter.slowed(rules, pull::gap_moves(fighter)));

    let moves_left_in_round = rules.round_moves.saturating_sub(world.now % rules.round_moves.max(1));
    (needed_moves <= u64::from(moves_left_in_round)).then_some(delay_moves)
}
