//! Blocking a melee attack, with what is held or with an arm.

use super::defence::wear_by_hit;
use super::{Cdda0hi, limbs};
use crate::definitions::facts::{Flag, Skill};
use crate::dice::Stream;
use crate::events::{Block, RollKind};
use crate::formulas::cdda_0f::defence::share_past_block;
use crate::hits::defence::Defence;
use crate::loadout::Guard;
use crate::{BodyPart, ItemId, Loadout, Named, Whereabouts};

/// The unarmed skill from which someone with no fighting style blocks with an arm.
const ARM_BLOCK_SKILL: f64 = 1.0;
/// The least that the block scores of both arms must come to.
const LEAST_ARM_SCORES: f64 = 0.5;
/// How much more often an arm with something to block with is the one that is raised.
const GUARDED_ARM_WEIGHT: f64 = 5.0;

/// Returns what blocked, if a held item did.
pub(super) fn block(release: &Cdda0hi, defence: &mut Defence) -> Option<ItemId> {
    let loadout = defence.loadout();
    let skill = loadout.character().level(Skill::Melee);
    if skill <= 0.0 || !defence.roll_under(RollKind::Block, 0.2 * skill * limbs::reaction(loadout).value()) {
        return None;
    }
    defence.spend_block();
    let blocker = loadout.blocker(defence.is_from_front);
    let mut held =
        loadout.possessions().iter().filter(|possession| matches!(possession.whereabouts, Whereabouts::Hand(_)));
    let are_hands_full = held.any(|possession| !possession.gear.has(Flag::BodyBlock));
    match blocker {
        Some((item_id, bonus)) if are_hands_full && !loadout.possessions[item_id].is_worn() => {
            let gear = &loadout.possessions[item_id].gear;
            let score = loadout.character().strength + bonus + skill;
            defence.note_met_by(item_id);
            let mut guards = BodyPart::ALL.iter().flat_map(|part| defence.guards_of(*part));
            if let Some(shield) = guards.find(|guard| guard.item_id == item_id) {
                wear_by_block(release, defence, shield);
            }
            defence.block(
                |kind| share_past_block(score, Some(gear), kind),
                |points| Block { item: gear.named(), parry: !gear.is_shield(), points },
            );
            Some(item_id)
        }
        None if are_hands_full => None,
        _ => {
            let worn_blocker = blocker.filter(|(item_id, _)| loadout.possessions[*item_id].is_worn());
            block_with_arm(release, defence, worn_blocker, are_hands_full);
            None
        }
    }
}

/// The hit moves to the arm, whose armour then meets it.
fn block_with_arm(release: &Cdda0hi, defence: &mut Defence, worn_blocker: Option<(ItemId, f64)>, are_hands_full: bool) {
    let loadout = defence.loadout();
    let skill = loadout.character().level(Skill::Unarmed);
    let arms = [0, 1].map(|hand| (BodyPart::limb(hand)[0], arm_score(loadout, hand)));
    if skill < ARM_BLOCK_SKILL || arms.iter().map(|(_, score)| score).sum::<f64>() < LEAST_ARM_SCORES {
        return;
    }
    let blocker_id = worn_blocker.map(|(item_id, _)| item_id);
    let weights = arms.map(|(arm, score)| {
        let blocks = |item_id: ItemId| Some(item_id) == blocker_id || loadout.gear(item_id).has(Flag::BlocksWhileWorn);
        let is_guarded = defence.guards_of(arm).iter().any(|guard| blocks(guard.item_id));
        ((arm, score), score * if is_guarded { GUARDED_ARM_WEIGHT } else { 1.0 })
    });
    let Some((arm, arm_score)) = defence.dice().pick(Stream::Part, weights.into_iter()) else { return };
    defence.move_hit_to(arm);

    let blocker_guard = defence.guards().iter().find(|guard| Some(guard.item_id) == blocker_id);
    let bonus = worn_blocker.filter(|_| blocker_guard.is_some()).map_or(0.0, |(_, bonus)| bonus);
    let score = ((loadout.character().strength + skill) * arm_score).floor() + bonus;
    let blocker_gear = blocker_id.map(|item_id| &**loadout.gear(item_id));
    let item =
        || blocker_guard.map_or_else(|| Named::new(arm.id(), arm.name()), |guard| loadout.gear(guard.item_id).named());
    if let Some(guard) = blocker_guard {
        wear_by_block(release, defence, guard);
    }
    defence.block(
        |kind| share_past_block(score, blocker_gear.filter(|_| are_hands_full), kind),
        |points| Block { item: item(), parry: false, points },
    );
}

/// What blocks bears the whole hit, before the block has taken anything off it.
fn wear_by_block(release: &Cdda0hi, defence: &mut Defence, guard: &Guard) {
    for place in 0..defence.hit.parts().len() {
        let part = defence.hit.parts()[place];
        wear_by_hit(release, defence, guard, &guard.protection, part, part.amount);
    }
}

fn arm_score(loadout: &Loadout, hand: usize) -> f64 {
    let arm = BodyPart::limb(hand)[0];
    if loadout.is_usable(hand) { limbs::freedom(arm, loadout.encumbrance(arm)).value() } else { 0.0 }
}
