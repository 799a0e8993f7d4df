//! What a hit does: shields, blocks, armour, wear and wounds (rules S4, S5, F7 and F9).

use std::sync::Arc;

use super::stance::{MOST_WEAR, Stance};
use super::timeline::{Act, Fight};
use crate::definitions::facts::Flag;
use crate::dice::Stream;
use crate::formulas::{ArmorLayer, BlockAttempt};
use crate::loadout::{Facing, Guard};
use crate::{
    Absorbed, Block, BodyPart, Damage, DamageType, Event, Happening, Impact, MOVES_PER_SECOND, Point, ReloadKind,
    TriggerKind,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Attack {
    Blow,
    Projectile,
    Liquid,
    /// All round the body, so that no shield meets it.
    Vapour,
    /// From within, past all armour and whatever state the body is in.
    Inner,
}

/// Where a hit comes from.
#[derive(Clone, Copy)]
pub(super) struct Source {
    pub(super) from: Point,
    /// The weapon, among the attacker's things.
    pub(super) thing: Option<usize>,
    pub(super) critical_multiplier: f64,
}

impl Source {
    /// That of anything that gives none.
    pub(super) const CRITICAL_MULTIPLIER: f64 = 2.0;

    pub(super) fn bare(from: Point) -> Self {
        Self { from, thing: None, critical_multiplier: Self::CRITICAL_MULTIPLIER }
    }
}

/// Damage on its way in. It has at most one part of each type, so it needs no allocation.
pub(super) struct Hit {
    attack: Attack,
    pub(super) source: Source,
    part: BodyPart,
    damage: [Damage; DamageType::ALL.len()],
    count: usize,
}

impl Hit {
    pub(super) fn new(attack: Attack, part: BodyPart, parts: impl Iterator<Item = Damage>, source: Source) -> Self {
        let mut hit = Self {
            attack,
            source,
            part,
            damage: [Damage::new(DamageType::Other, 0.0); DamageType::ALL.len()],
            count: 0,
        };
        for (slot, part) in hit.damage.iter_mut().zip(parts.filter(|part| part.amount > 0.0)) {
            *slot = part;
            hit.count += 1;
        }
        hit
    }

    pub(super) fn parts(&mut self) -> &mut [Damage] {
        &mut self.damage[..self.count]
    }

    /// What it would deal as it stands.
    fn points(&self) -> f64 {
        self.damage[..self.count].iter().map(|part| part.amount * part.multiplier).sum()
    }
}

impl Fight<'_> {
    pub(super) fn hurt(&mut self, who: usize, victim: usize, mut hit: Hit) -> Impact {
        let fighter = &mut self.fighters[victim];
        let is_bare = hit.attack == Attack::Inner || !fighter.afflictions.is_empty() && fighter.weaken(who, &mut hit);
        let mut impact = Impact {
            victim,
            part: hit.part,
            incoming: hit.points(),
            block: None,
            absorbed: Vec::new(),
            dealt: 0,
            downs: false,
        };
        if hit.attack == Attack::Blow || hit.attack != Attack::Inner && !fighter.stance.guards(hit.part).is_empty() {
            let stance = Arc::clone(&fighter.stance);
            self.defend(&stance, &mut hit, &mut impact, is_bare);
        }
        let fighter = &mut self.fighters[victim];
        let hide = &fighter.stance.loadout.character().natural_armor;
        for part in hit.parts() {
            part.amount -= hide.get(&part.kind).filter(|_| !is_bare).map_or(0.0, |points| part.absorbed_by(*points));
            impact.dealt = impact.dealt.saturating_add(part.dealt());
        }
        let before = fighter.health.left(hit.part);
        fighter.health.hurt(hit.part, impact.dealt);
        let pool = hit.part.pool();
        if fighter.health.vital() == 0 {
            impact.downs = true;
            self.put_down(who, victim);
        } else if before > 0 && fighter.health.left(pool) == 0 && matches!(pool, BodyPart::ArmL | BodyPart::ArmR) {
            fighter.adopt(fighter.stance.with_broken(pool));
            self.note(victim, || Happening::ArmBroken { part: pool });
        }
        if impact.dealt > 0 && hit.attack != Attack::Inner {
            self.interrupt(victim);
        }
        impact
    }

    /// A hit that is an event of its own, listed before what follows from it.
    pub(super) fn hurt_and_note(&mut self, who: usize, victim: usize, hit: Hit, cause: &str) -> Impact {
        let (place, is_friend) =
            (self.log.as_ref().map_or(0, |log| log.aftermath.len()), !self.are_enemies(who, victim));
        let impact = self.hurt(who, victim, hit);
        if let Some(log) = &mut self.log {
            let what = Happening::Harmed { cause: cause.into(), impact: impact.clone(), is_friend };
            log.aftermath.insert(place, Event { at_moves: self.now, moves: 0, actor: who, what, rolls: Vec::new() });
        }
        impact
    }

    /// A wound starts a charge over, of a trigger or of a reload.
    fn interrupt(&mut self, victim: usize) {
        let is_charging = match self.fighters[victim].act {
            Act::WindUp { kind, .. } => kind == TriggerKind::Charge,
            Act::Reload { .. } => {
                self.gun(victim).is_ok_and(|(gun, _)| gun.firearm().reload.kind == ReloadKind::Charge)
            }
            _ => false,
        };
        let fighter = &mut self.fighters[victim];
        if is_charging && fighter.began_at < self.now {
            (fighter.began_at, fighter.ready_at) =
                (self.now, self.now.saturating_add(fighter.ready_at - fighter.began_at));
            self.note(victim, || Happening::Interrupted);
        }
    }

    /// The shield's coverage comes first. Only a blow that it misses can be blocked, so the two
    /// never both apply. Armour comes last.
    fn defend(&mut self, stance: &Stance, hit: &mut Hit, impact: &mut Impact, ignores_armor: bool) {
        let fighter = &self.fighters[impact.victim];
        let squareness = fighter.facing.dot(fighter.at.towards(hit.source.from));
        let (front, rear) = (squareness >= self.simulation.shield_arc, -squareness >= self.simulation.shield_arc);
        let guards = stance.guards(hit.part);
        let mut caught = false;
        for guard in guards.iter().filter(|guard| guard.facing == Facing::Front && front) {
            caught |= self.meet(stance, guard, hit, impact);
        }
        if hit.attack == Attack::Blow && !caught && !rear {
            self.block(stance, front, hit, impact);
        }
        for guard in guards.iter().filter(|guard| {
            (guard.facing == Facing::AllRound && !ignores_armor) || (guard.facing == Facing::Rear && rear)
        }) {
            self.meet(stance, guard, hit, impact);
        }
    }

    /// Rolls one layer's coverage and lets it absorb. Returns whether it applied.
    fn meet(&mut self, stance: &Stance, guard: &Guard, hit: &mut Hit, impact: &mut Impact) -> bool {
        let (victim, protection, shield) = (impact.victim, &guard.protection, guard.facing != Facing::AllRound);
        let gear = &stance.loadout.possessions()[guard.item_id.0].gear;
        let coverage = match hit.attack {
            Attack::Blow => protection.melee_coverage(),
            Attack::Projectile => protection.ranged_coverage(),
            Attack::Liquid if shield && !gear.has(Flag::ShieldsFromLiquids) => return false,
            Attack::Vapour if shield => return false,
            Attack::Liquid | Attack::Vapour | Attack::Inner => protection.coverage(),
        };
        let bashing = shield && matches!(&self.fighters[victim].act, Act::Strike { melee, .. } if melee.opens_guard);
        let chance = coverage / 100.0
            * guard.coverage_factor
            * if bashing { self.simulation.rules.bash_coverage_multiplier } else { 1.0 };
        if hit.points() <= 0.0
            || !self.test(victim, Stream::Armor, if shield { "shield coverage" } else { "armour coverage" }, chance)
        {
            return false;
        }
        let fighter = &mut self.fighters[victim];
        let before = hit.points();
        let wear = fighter.conditions[guard.item_id.0].wear;
        let layer = ArmorLayer { gear, guard, wear, sheds_hit: shield && hit.attack == Attack::Liquid };
        let levels = self.simulation.rules.formulas().roll_absorption(&layer, hit.parts(), &mut fighter.dice);
        if self.log.is_some() {
            impact.absorbed.push(Absorbed { item: gear.name(), shield, points: before - hit.points() });
        }
        if levels > 0 {
            self.wear_out(victim, guard.item_id.0, levels);
        }
        true
    }

    fn block(&mut self, stance: &Stance, front: bool, hit: &mut Hit, impact: &mut Impact) {
        let (fighter, turn) = (&mut self.fighters[impact.victim], Some(self.now / MOVES_PER_SECOND));
        let Some((index, bonus)) = stance.loadout.blocker(front).filter(|_| fighter.blocked_in != turn) else { return };
        fighter.blocked_in = turn;
        let (thing, character) = (&stance.loadout.possessions()[index.0], stance.loadout.character());
        let covers = stance.guards(hit.part).iter().any(|guard| guard.item_id == index);
        let block = BlockAttempt { character, gear: &thing.gear, bonus, covers_part: covers };
        let before = hit.points();
        for part in hit.parts() {
            part.amount *= self.simulation.rules.formulas().share_past_block(&block, part.kind);
        }
        let parry = !thing.is_worn() && thing.gear.item().shield.is_none();
        impact.block = Some(Block { item: thing.gear.name(), parry, points: before - hit.points() });
    }

    pub(super) fn wear_out(&mut self, who: usize, thing: usize, levels: u8) {
        let fighter = &mut self.fighters[who];
        let wear = fighter.conditions[thing].wear + levels;
        fighter.conditions[thing].wear = wear.min(MOST_WEAR);
        let (gear, destroyed) = (Arc::clone(&fighter.stance.loadout.possessions()[thing].gear), wear > MOST_WEAR);
        if destroyed {
            fighter.adopt(fighter.stance.without(thing));
        }
        self.note(who, || Happening::WoreOut { item: gear.name(), wear: wear.min(MOST_WEAR), destroyed });
    }

    fn put_down(&mut self, who: usize, victim: usize) {
        let simulation = self.simulation;
        let replaced = simulation.scenario.actors[victim].replaced_when_down;
        self.fighters[who].tally.kills += u64::from(self.are_enemies(who, victim));
        self.note(victim, || Happening::Down { replaced });
        let fighter = &mut self.fighters[victim];
        if replaced {
            let fresh = simulation.fighters[victim].clone();
            (fighter.stance, fighter.conditions, fighter.health) = (fresh.stance, fresh.conditions, fresh.health);
            // Whatever was under way may name gear that the double does not have.
            (fighter.act, fighter.burst, fighter.afflictions) = (Act::Wait, fresh.burst, Vec::new());
            (fighter.at, fighter.pinned_until) = (fresh.at, 0);
            return;
        }
        (fighter.down_at, fighter.act, fighter.ready_at) = (Some(self.now), Act::Done, u32::MAX);
        fighter.burst.held = None;
        let mut standing = self
            .fighters
            .iter()
            .zip(&simulation.roles)
            .filter(|(fighter, _)| fighter.is_up())
            .map(|(_, role)| role.team);
        self.winner = standing.next().filter(|first| simulation.teams.len() > 1 && standing.all(|team| team == *first));
    }
}
