//! What a hit does to a body (rule F9).

use std::sync::Arc;

use super::defence;
use super::states::Afflictions;
use crate::acts::Act;
use crate::events::{Happening, Harm, Impact};
use crate::world::fighter::{Fighter, full_health};
use crate::world::same_move::Setback;
use crate::{ActorId, BodyPart, Damage, DamageType, ItemId, Point, World};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Attack {
    Melee,
    Projectile,
    Liquid,
    /// All round the body, so that no shield meets it.
    Vapour,
    /// From within, past all armour and whatever state the body is in.
    Inner,
}

/// Where a hit comes from.
#[derive(Clone, Copy)]
pub(crate) struct Source {
    pub(crate) from: Point,
    /// Among the attacker's possessions.
    pub(crate) weapon: Option<ItemId>,
    pub(crate) critical_multiplier: f64,
}

impl Source {
    /// That of anything that gives none.
    pub(crate) const CRITICAL_MULTIPLIER: f64 = 2.0;

    pub(crate) fn bare(from: Point) -> Self {
        Self { from, weapon: None, critical_multiplier: Self::CRITICAL_MULTIPLIER }
    }
}

/// Damage on its way in. It has at most one part of each type, so it needs no allocation.
pub(crate) struct Hit {
    pub(crate) attack: Attack,
    pub(super) source: Source,
    pub(crate) part: BodyPart,
    damage: [Damage; DamageType::ALL.len()],
    count: usize,
}

impl Hit {
    pub(crate) fn new(attack: Attack, part: BodyPart, parts: impl Iterator<Item = Damage>, source: Source) -> Self {
        let damage = [Damage::new(DamageType::Other, 0.0); DamageType::ALL.len()];
        let mut hit = Self { attack, source, part, damage, count: 0 };
        for (slot, part) in hit.damage.iter_mut().zip(parts.filter(|part| part.amount > 0.0)) {
            *slot = part;
            hit.count += 1;
        }
        hit
    }

    pub(crate) fn parts(&mut self) -> &mut [Damage] {
        &mut self.damage[..self.count]
    }

    /// What it would deal as it stands.
    pub(crate) fn points(&self) -> f64 {
        self.damage[..self.count].iter().map(|part| part.amount * part.multiplier).sum()
    }
}

pub(crate) fn hurt(world: &mut World, attacker: ActorId, victim: ActorId, mut hit: Hit) -> Impact {
    let is_inner = hit.attack == Attack::Inner;
    if !is_inner {
        world.notice_attack(attacker, victim);
    }
    let fighter = &mut world.fighters[victim];
    let ignores_armor = is_inner || fighter.afflictions.weaken(attacker, &mut hit);
    let mut impact = Impact {
        victim,
        part: hit.part,
        incoming: hit.points(),
        block: None,
        absorbed: Vec::new(),
        met_by: None,
        dealt: 0,
        downs: false,
    };
    if hit.attack == Attack::Melee || (!is_inner && !fighter.stance.guards(hit.part).is_empty()) {
        let stance = Arc::clone(&fighter.stance);
        defence::defend(world, &stance, &mut hit, &mut impact, ignores_armor);
    }
    let natural_armor = &world.fighters[victim].stance.loadout.character().natural_armor;
    for part in hit.parts() {
        if !ignores_armor && let Some(points) = natural_armor.get(&part.kind) {
            part.amount -= part.absorbed_by(*points);
        }
        impact.dealt = impact.dealt.saturating_add(part.dealt());
    }
    impact.downs = take_hit_points(world, attacker, victim, hit.part, impact.dealt);
    if impact.dealt > 0 && !is_inner {
        restart_charge(world, victim);
    }
    impact
}

/// A hit that is an event of its own, listed before what follows from it.
pub(crate) fn hurt_and_note(
    world: &mut World,
    attacker: ActorId,
    victim: ActorId,
    hit: Hit,
    cause: impl FnOnce() -> Harm,
) -> Impact {
    let place = world.log.next_note_place();
    let is_friend = !world.are_enemies(attacker, victim);
    let impact = hurt(world, attacker, victim, hit);
    world.note_at(place, attacker, || Happening::Harmed { cause: cause(), impact: impact.clone(), is_friend });
    impact
}

/// Takes hit points from the torso, past any armour.
pub(crate) fn hurt_from_within(
    world: &mut World,
    attacker: ActorId,
    victim: ActorId,
    points: f64,
    cause: impl FnOnce() -> Harm,
) -> Impact {
    let damage = std::iter::once(Damage::new(DamageType::Other, points));
    let hit = Hit::new(Attack::Inner, BodyPart::Torso, damage, Source::bare(world.place_of(victim)));
    hurt_and_note(world, attacker, victim, hit, cause)
}

/// Returns whether that puts the victim down.
fn take_hit_points(world: &mut World, attacker: ActorId, victim: ActorId, part: BodyPart, points: u32) -> bool {
    let health = &mut world.fighters[victim].body.health;
    // His fall may be waiting for the other acts of this move.
    if health.vital() == 0 {
        return false;
    }
    let was_sound = health.left(part) > 0;
    health.hurt(part, points);
    let limb_transfer = world.setting.rules.limb_transfer;
    if limb_transfer > 0.0 && part.is_limb() && !health.is_pooled() {
        health.hurt(BodyPart::Torso, (f64::from(points) * limb_transfer).round() as u32);
    }
    if health.vital() == 0 {
        world.set_back(victim, Setback::Down { attacker });
        return true;
    }
    let limb = part.pool();
    if was_sound && health.left(limb) == 0 && matches!(limb, BodyPart::ArmL | BodyPart::ArmR) {
        world.set_back(victim, Setback::BrokenArm(limb));
    }
    false
}

pub(crate) fn break_arm(world: &mut World, victim: ActorId, arm: BodyPart) {
    let fighter = &mut world.fighters[victim];
    fighter.adopt(fighter.stance.with_broken(arm));
    world.note(victim, || Happening::ArmBroken { part: arm });
}

/// A wound starts a charge over, of a trigger or of a reload.
fn restart_charge(world: &mut World, victim: ActorId) {
    let fighter = &mut world.fighters[victim];
    if !is_charging(fighter) || fighter.schedule.began_at == world.now || world.same_move.includes(victim) {
        return;
    }
    let schedule = &mut fighter.schedule;
    schedule.ready_at = world.now.saturating_add(schedule.ready_at - schedule.began_at);
    schedule.began_at = world.now;
    world.note(victim, || Happening::Interrupted);
}

fn is_charging(fighter: &Fighter) -> bool {
    match fighter.schedule.act {
        Act::WindUp { restarts_when_wounded, .. } => restarts_when_wounded,
        Act::Reload { .. } => fighter.held_gun().is_some_and(|(weapon, _)| weapon.reload.restarts_when_wounded()),
        _ => false,
    }
}

pub(crate) fn put_down(world: &mut World, attacker: ActorId, victim: ActorId) {
    world.fighters[attacker].tally.kills += u64::from(world.are_enemies(attacker, victim));
    let replaced = world.roster.double_of(victim).is_some();
    world.note(victim, || Happening::Down { replaced });
    let fighter = &mut world.fighters[victim];
    let Some(double) = world.roster.double_of(victim) else {
        fighter.body.down_at = Some(world.now);
        return world.take_out_of_action(victim);
    };
    fighter.conditions.clear();
    fighter.adopt(Arc::clone(&double.stance));
    fighter.body.health = full_health(double.stance.loadout.character(), &world.setting.rules);
    fighter.body.at = double.at;
    fighter.body.replaced_at = Some(world.now);
    fighter.body.pinned_until = 0;
    fighter.afflictions = Afflictions::default();
    // Whatever was under way may name gear that the double does not have.
    fighter.schedule.act = if fighter.schedule.act.is_waiting() { Act::Wait } else { Act::Free };
    fighter.gunnery.burst = None;
    fighter.tether = None;
    fighter.swing = None;
}
