//! What blocks and armour take off a hit, and how armour wears.

use super::{Cdda0f, falling_curve};
use crate::definitions::facts::{Flag, Skill};
use crate::dice::{Dice, Stream};
use crate::formulas::{ArmorFormulas, ArmorLayer, BlockAttempt};
use crate::{Damage, DamageType};

/// The score at which a block lets nothing through.
const PERFECT_BLOCK_SCORE: f64 = 40.0;

impl ArmorFormulas for Cdda0f {
    fn share_past_block(&self, block: &BlockAttempt, kind: DamageType) -> f64 {
        match kind {
            DamageType::Bash | DamageType::Cut | DamageType::Stab => {
                let bonus = block.bonus * if block.covers_part { 2.0 } else { 1.0 };
                let score = block.character.strength + block.character.level(Skill::Melee) + bonus;
                falling_curve(score, PERFECT_BLOCK_SCORE)
            }
            DamageType::Electric if block.gear.has(Flag::Conductive) => 1.0,
            DamageType::Heat | DamageType::Cold | DamageType::Acid | DamageType::Electric => 0.2,
            DamageType::Bullet | DamageType::Other => 1.0,
        }
    }

    fn roll_absorption(&self, layer: &ArmorLayer, damage: &mut [Damage], dice: &mut Dice) -> u8 {
        let protection = &layer.guard.protection;
        let material_roll = dice.unit(Stream::Armor);
        // What gets through the layer, if that is more than the layer resists when new.
        let mut overmatch: f64 = 0.0;
        for part in damage {
            part.amount -= if layer.sheds_hit {
                part.amount
            } else {
                part.absorbed_by(protection.resistance_met(part.kind, layer.wear, material_roll))
            };
            if part.amount > protection.resistance(part.kind) {
                overmatch = overmatch.max(part.amount);
            }
        }
        roll_wear_levels(layer, overmatch, dice)
    }
}

fn roll_wear_levels(layer: &ArmorLayer, overmatch: f64, dice: &mut Dice) -> u8 {
    let chance = match overmatch {
        1.0.. => (1.0 - 1.0 / overmatch.floor()) / 2.0,
        _ if layer.gear.has(Flag::Sturdy) => 0.0,
        _ => 1.0 / 200.0,
    };
    let is_worn_down = dice.unit(Stream::Wear) < chance / layer.guard.parts_covered.max(1) as f64;
    if !is_worn_down {
        0
    } else if layer.gear.has(Flag::Fragile) {
        2 + u8::from(dice.unit(Stream::Wear) < 0.5)
    } else {
        1
    }
}
