//! When an affix is set off (rule W5). What it then does is a payload.

use std::sync::Arc;

use super::payload::{self, Origin, PayloadPart, Spot};
use crate::acts::melee::REACH_M;
use crate::dice::Stream;
use crate::events::{Happening, RollKind};
use crate::hits::shot::Shot;
use crate::{ActorId, Affix, ItemId, Occasion, Proviso, ProvisoKind, World};

/// How many affixes may stand between a round and an effect.
const MOST_DEPTH: u32 = 2;

pub(crate) struct AffixPart {
    definition: Arc<Affix>,
    effects: Vec<Box<dyn PayloadPart>>,
}

impl AffixPart {
    pub(super) fn new(affix: &Arc<Affix>) -> Self {
        let effects = affix.effects.iter().map(|effect| payload::build(effect, Origin::Affix)).collect();
        Self { definition: Arc::clone(affix), effects }
    }
}

/// Sets off each of the gun's affixes that waits for this occasion, and whose conditions hold.
pub(crate) fn set_off(world: &mut World, occasion: Occasion, shot: &Shot, spot: &Spot) {
    if shot.lineage.count_ones() >= MOST_DEPTH {
        return;
    }
    for (place, affix) in shot.weapon.affixes.iter().enumerate() {
        let bit = 1 << place;
        let is_open = affix.definition.on == occasion && shot.lineage & bit == 0 && world.effects_left > 0;
        if !is_open || !affix.definition.conditions.iter().all(|condition| holds(world, condition, shot, spot)) {
            continue;
        }
        world.note(shot.shooter, || Happening::SetOff { affix: affix.definition.named() });
        let caused_shot = Shot { lineage: shot.lineage | bit, ..shot.clone() };
        for effect in &affix.effects {
            payload::apply(world, &**effect, &caused_shot, spot);
        }
    }
}

/// Sets off the affixes of a shield or weapon that has met a hit. Their effects fall on the attacker if he is within reach.
pub(crate) fn set_off_by_block(world: &mut World, defender: ActorId, item_id: ItemId, attacker: ActorId) {
    let Some(weapon) = world.fighters[defender].stance.stand_in(item_id).cloned() else { return };
    let mut spot = Spot::between(world, defender, attacker);
    if spot.line.distance_m > REACH_M {
        spot.at = spot.from;
        spot.victim = None;
    }
    set_off(world, Occasion::Block, &Shot::new(defender, attacker, weapon, 0), &spot);
}

pub(crate) fn set_off_by_hit(world: &mut World, shot: &Shot, spot: &Spot, downs: bool) {
    set_off(world, Occasion::Hit, shot, spot);
    set_off_by_kill(world, shot, spot, downs);
}

pub(super) fn set_off_by_kill(world: &mut World, shot: &Shot, spot: &Spot, downs: bool) {
    if downs && spot.victim.is_some_and(|victim| world.are_enemies(shot.shooter, victim)) {
        set_off(world, Occasion::Kill, shot, spot);
    }
}

fn holds(world: &mut World, condition: &Proviso, shot: &Shot, spot: &Spot) -> bool {
    let wielder = &world.fighters[shot.shooter];
    let is_true = match condition.kind {
        ProvisoKind::WielderMoved => {
            wielder.body.stepped_at.is_some_and(|stepped_at| world.now - stepped_at <= condition.within_moves)
        }
        ProvisoKind::WielderTag => wielder.stance.loadout.character().tags.contains(&condition.tag),
        ProvisoKind::WielderState => wielder.afflictions.is_in(&condition.state),
        ProvisoKind::TargetState => {
            world.fighters[spot.victim.unwrap_or(shot.target)].afflictions.is_in(&condition.state)
        }
        ProvisoKind::Chance => world.roll_under(shot.shooter, Stream::Affix, RollKind::Affix, condition.chance),
    };
    is_true != condition.not
}
