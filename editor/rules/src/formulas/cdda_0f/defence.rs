//! What shields, blocks and armour take off a hit, and how they wear.

use super::falling_curve;
use crate::definitions::facts::{Flag, Skill};
use crate::dice::{Dice, Stream};
use crate::events::Block;
use crate::gear::THINNEST_MM;
use crate::hits::defence::Defence;
use crate::hits::impact::Attack;
use crate::loadout::{Facing, Guard};
use crate::{DamageType, Gear, Protection};

/// The score at which a block lets nothing through.
const PERFECT_BLOCK_SCORE: f64 = 40.0;

/// The shield's coverage comes first. Only a melee attack that it misses can be blocked, so the two never both apply.
/// Armour comes last.
pub(super) fn defend(defence: &mut Defence) {
    let guards = defence.guards();
    let mut is_caught = false;
    for guard in guards.iter().filter(|guard| guard.facing == Facing::Front) {
        is_caught |= meet_layer(defence, guard);
    }
    if !is_caught && defence.can_block() {
        block(defence);
    }
    for guard in guards.iter().filter(|guard| guard.facing != Facing::Front) {
        meet_layer(defence, guard);
    }
}

/// The share of one type of damage that a block lets through. `shield` is what keeps off heat, cold and the like.
pub(in crate::formulas) fn share_past_block(score: f64, shield: Option<&Gear>, kind: DamageType) -> f64 {
    match (kind, shield) {
        (DamageType::Bash | DamageType::Cut | DamageType::Stab, _) => falling_curve(score, PERFECT_BLOCK_SCORE),
        (DamageType::Electric, Some(gear)) if gear.has(Flag::Conductive) => 1.0,
        (DamageType::Heat | DamageType::Cold | DamageType::Acid | DamageType::Electric, Some(_)) => 0.2,
        _ => 1.0,
    }
}

fn block(defence: &mut Defence) {
    let loadout = defence.loadout();
    let Some((item_id, bonus)) = loadout.blocker(defence.is_from_front) else { return };
    defence.spend_block();
    defence.note_met_by(item_id);
    let blocker = &loadout.possessions[item_id];
    let covers_part = defence.guards().iter().any(|guard| guard.item_id == item_id);
    let bonus = bonus * if covers_part { 2.0 } else { 1.0 };
    let score = loadout.character().strength + loadout.character().level(Skill::Melee) + bonus;
    let parry = !blocker.is_worn() && !blocker.gear.is_shield();
    defence.block(
        |kind| share_past_block(score, Some(&blocker.gear), kind),
        |points| Block { item: blocker.gear.named(), parry, points },
    );
}

/// Rolls one layer's coverage and lets it absorb. Returns whether it applied.
fn meet_layer(defence: &mut Defence, guard: &Guard) -> bool {
    let points_before = defence.hit.points();
    if points_before <= 0.0 || !defence.is_in_the_way(guard) {
        return false;
    }
    let protection = &guard.protection;
    let coverage = match defence.hit.attack {
        Attack::Melee => protection.melee_coverage(),
        Attack::Projectile => protection.ranged_coverage(),
        Attack::Liquid | Attack::Vapour | Attack::Inner => protection.coverage(),
    };
    let roll = defence.dice().unit(Stream::Armor);
    if !defence.is_covered(guard, coverage, roll) {
        return false;
    }

    let wear = defence.wear_of(guard);
    let sheds_hit = defence.sheds_hit(guard);
    let material_roll = defence.dice().unit(Stream::Armor);
    // What gets through the layer, if that is more than the layer resists when new.
    let mut overmatch: f64 = 0.0;
    for part in defence.hit.parts() {
        let resistance = resistance_met(protection, part.kind, wear, material_roll);
        part.amount -= if sheds_hit { part.amount } else { part.absorbed_by(resistance) };
        if part.amount > protection.resistance(part.kind) {
            overmatch = overmatch.max(part.amount);
        }
    }
    let levels = roll_wear_levels(defence.gear_of(guard), guard, overmatch, defence.dice());
    defence.note_absorbed(guard, points_before);
    defence.wear_out(guard, levels);
    true
}

/// The points absorbed at a damage level, by the layers whose chance is above `roll`.
fn resistance_met(protection: &Protection, kind: DamageType, wear: u8, roll: f64) -> f64 {
    let layers_met = protection.layers.iter().filter(|layer| roll < layer.chance);
    let unworn: f64 = layers_met.map(|layer| layer.resistance(kind)).sum();
    if !kind.is_physical() || wear == 0 {
        return unworn;
    }
    let thickness_mm = protection.layers.iter().map(|layer| layer.thickness_mm).sum::<f64>().max(THINNEST_MM);
    unworn * (thickness_mm - f64::from(wear)).max(THINNEST_MM) / thickness_mm
}

fn roll_wear_levels(gear: &Gear, guard: &Guard, overmatch: f64, dice: &mut Dice) -> u8 {
    let chance = match overmatch {
        1.0.. => (1.0 - 1.0 / overmatch.floor()) / 2.0,
        _ if gear.has(Flag::Sturdy) => 0.0,
        _ => 1.0 / 200.0,
    };
    let is_worn_down = dice.unit(Stream::Wear) < chance / guard.parts_covered.max(1) as f64;
    if !is_worn_down {
        0
    } else if gear.has(Flag::Fragile) {
        2 + u8::from(dice.unit(Stream::Wear) < 0.5)
    } else {
        1
    }
}
