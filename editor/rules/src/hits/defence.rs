//! What stands between a hit and a body: shields, blocks and armour, and how they wear (rules S4, S5 and F7).

use std::sync::Arc;

use super::impact::{Attack, Hit};
use crate::definitions::facts::Flag;
use crate::dice::Stream;
use crate::events::{Absorbed, Block, Happening, Impact, RollKind};
use crate::formulas::{ArmorLayer, BlockAttempt};
use crate::loadout::{Facing, Guard};
use crate::world::stance::{MOST_WEAR, Stance};
use crate::{ActorId, ItemId, MOVES_PER_SECOND, World};

/// The shield's coverage comes first. Only a melee attack that it misses can be blocked, so the two never both apply.
/// Armour comes last. `stance` is the victim's as the hit arrives.
pub(super) fn defend(world: &mut World, stance: &Stance, hit: &mut Hit, impact: &mut Impact, ignores_armor: bool) {
    let body = &world.fighters[impact.victim].body;
    let squareness = body.facing.dot(body.at.towards(hit.source.from));
    let is_from_front = squareness >= world.setting.shield_arc;
    let is_from_rear = -squareness >= world.setting.shield_arc;
    let guards = stance.guards(hit.part);
    let mut is_caught = false;
    for guard in guards.iter().filter(|guard| guard.facing == Facing::Front && is_from_front) {
        is_caught |= meet_layer(world, stance, guard, hit, impact);
    }
    if hit.attack == Attack::Melee && !is_caught && !is_from_rear {
        block(world, stance, is_from_front, hit, impact);
    }
    for guard in guards {
        let is_in_the_way = match guard.facing {
            Facing::AllRound => !ignores_armor,
            Facing::Rear => is_from_rear,
            Facing::Front => false,
        };
        if is_in_the_way {
            meet_layer(world, stance, guard, hit, impact);
        }
    }
}

/// Rolls one layer's coverage and lets it absorb. Returns whether it applied.
fn meet_layer(world: &mut World, stance: &Stance, guard: &Guard, hit: &mut Hit, impact: &mut Impact) -> bool {
    let victim = impact.victim;
    let is_shield = guard.facing != Facing::AllRound;
    let gear = &stance.loadout.possessions[guard.item_id].gear;
    let coverage = match hit.attack {
        Attack::Melee => guard.protection.melee_coverage(),
        Attack::Projectile => guard.protection.ranged_coverage(),
        Attack::Liquid if is_shield && !gear.has(Flag::ShieldsFromLiquids) => return false,
        Attack::Vapour if is_shield => return false,
        Attack::Liquid | Attack::Vapour | Attack::Inner => guard.protection.coverage(),
    };
    let is_bashing = is_shield && world.fighters[victim].swing.as_ref().is_some_and(|swing| swing.melee.opens_guard);
    let bash_factor = if is_bashing { world.rules().bash_coverage_multiplier } else { 1.0 };
    let chance = coverage / 100.0 * guard.coverage_factor * bash_factor;
    let roll_kind = if is_shield { RollKind::ShieldCoverage } else { RollKind::ArmorCoverage };
    let points_before = hit.points();
    if points_before <= 0.0 || !world.roll_under(victim, Stream::Armor, roll_kind, chance) {
        return false;
    }

    let fighter = &mut world.fighters[victim];
    let wear = fighter.conditions[guard.item_id].wear;
    let layer = ArmorLayer { gear, guard, wear, sheds_hit: is_shield && hit.attack == Attack::Liquid };
    let wear_levels = world.setting.rules.formulas().roll_absorption(&layer, hit.parts(), &mut fighter.dice);
    if world.log.is_recording() {
        impact.absorbed.push(Absorbed { item: gear.named(), shield: is_shield, points: points_before - hit.points() });
    }
    if wear_levels > 0 {
        wear_out(world, victim, guard.item_id, wear_levels);
    }
    true
}

/// There is one block to a second.
fn block(world: &mut World, stance: &Stance, is_from_front: bool, hit: &mut Hit, impact: &mut Impact) {
    let turn = Some(world.now / MOVES_PER_SECOND);
    let body = &mut world.fighters[impact.victim].body;
    if body.blocked_in == turn {
        return;
    }
    let Some((item_id, bonus)) = stance.loadout.blocker(is_from_front) else { return };
    body.blocked_in = turn;
    let blocker = &stance.loadout.possessions[item_id];
    let covers_part = stance.guards(hit.part).iter().any(|guard| guard.item_id == item_id);
    let attempt = BlockAttempt { character: stance.loadout.character(), gear: &blocker.gear, bonus, covers_part };
    let points_before = hit.points();
    for part in hit.parts() {
        part.amount *= world.rules().formulas().share_past_block(&attempt, part.kind);
    }
    if world.log.is_recording() {
        let parry = !blocker.is_worn() && blocker.gear.item().shield.is_none();
        impact.block = Some(Block { item: blocker.gear.named(), parry, points: points_before - hit.points() });
    }
}

pub(crate) fn wear_out(world: &mut World, owner: ActorId, item_id: ItemId, levels: u8) {
    let fighter = &mut world.fighters[owner];
    let condition = &mut fighter.conditions[item_id];
    let destroyed = condition.wear + levels > MOST_WEAR;
    let wear = (condition.wear + levels).min(MOST_WEAR);
    condition.wear = wear;
    let gear = Arc::clone(&fighter.stance.loadout.possessions[item_id].gear);
    if destroyed {
        fighter.adopt(fighter.stance.without(item_id));
    }
    world.note(owner, || Happening::WoreOut { item: gear.named(), wear, destroyed });
}
