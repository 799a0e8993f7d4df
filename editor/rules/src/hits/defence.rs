//! What stands between a hit and a body: shields, blocks and armour, and how they wear (rules S4, S5 and F7).

use super::impact::{Attack, Hit};
use super::wear::{wear_by_use, wear_out};
use crate::definitions::facts::Flag;
use crate::dice::{Dice, Stream};
use crate::events::{Absorbed, Block, Impact, RollKind};
use crate::loadout::{Facing, Guard};
use crate::parts::affix;
use crate::world::stance::Stance;
use crate::{ActorId, BodyPart, DamageType, Gear, ItemId, Loadout, MOVES_PER_SECOND, Whereabouts, World};

/// A hit as it meets its victim's defences. A family of formulas says in what order they work, and how well.
pub(crate) struct Defence<'a> {
    pub(crate) hit: &'a mut Hit,
    pub(crate) is_from_front: bool,
    is_from_rear: bool,
    ignores_armor: bool,
    /// The victim's, as the hit arrives.
    stance: &'a Stance,
    impact: &'a mut Impact,
    world: &'a mut World,
}

pub(super) fn defend(world: &mut World, stance: &Stance, hit: &mut Hit, impact: &mut Impact, ignores_armor: bool) {
    let body = &world.fighters[impact.victim].body;
    let squareness = body.facing.dot(body.at.towards(hit.source.from));
    let is_from_front = squareness >= world.setting.shield_arc;
    let is_from_rear = -squareness >= world.setting.shield_arc;
    let formulas = world.rules().formulas();
    formulas.defend(&mut Defence { hit, is_from_front, is_from_rear, ignores_armor, stance, impact, world });
}

impl<'a> Defence<'a> {
    pub(crate) fn loadout(&self) -> &'a Loadout {
        &self.stance.loadout
    }

    /// What protects the struck part, outermost first.
    pub(crate) fn guards(&self) -> &'a [Guard] {
        self.guards_of(self.hit.part)
    }

    pub(crate) fn guards_of(&self, part: BodyPart) -> &'a [Guard] {
        self.stance.guards(part)
    }

    pub(crate) fn gear_of(&self, guard: &Guard) -> &'a Gear {
        self.stance.loadout.gear(guard.item_id)
    }

    pub(crate) fn wear_of(&self, guard: &Guard) -> u8 {
        self.world.fighters[self.impact.victim].conditions[guard.item_id].wear
    }

    /// Whether this very hit has destroyed it.
    pub(crate) fn is_destroyed(&self, guard: &Guard) -> bool {
        self.world.fighters[self.impact.victim].stance.loadout.possessions[guard.item_id].whereabouts
            == Whereabouts::Gone
    }

    /// The victim's.
    pub(crate) fn dice(&mut self) -> &mut Dice {
        &mut self.world.fighters[self.impact.victim].dice
    }

    pub(crate) fn roll_under(&mut self, kind: RollKind, chance: f64) -> bool {
        self.world.roll_under(self.impact.victim, Stream::Armor, kind, chance)
    }

    /// Whether it faces the hit, and is of any use against one of this sort.
    pub(crate) fn is_in_the_way(&self, guard: &Guard) -> bool {
        let faces_hit = match guard.facing {
            Facing::AllRound => return !self.ignores_armor,
            Facing::Front => self.is_from_front,
            Facing::Rear => self.is_from_rear,
        };
        match self.hit.attack {
            Attack::Liquid => faces_hit && self.gear_of(guard).has(Flag::ShieldsFromLiquids),
            Attack::Vapour => false,
            Attack::Melee | Attack::Projectile | Attack::Inner => faces_hit,
        }
    }

    /// Whether the whole hit runs off it, as a liquid does off a shield.
    pub(crate) fn sheds_hit(&self, guard: &Guard) -> bool {
        guard.is_shield() && self.hit.attack == Attack::Liquid
    }

    /// Whether a roll from 0 to 1 is within a coverage, less what a shield's mode or a bash takes off that.
    pub(crate) fn is_covered(&mut self, guard: &Guard, coverage_percent: f64, roll: f64) -> bool {
        let swing = self.world.fighters[self.impact.victim].swing.as_ref();
        let is_bashing = guard.is_shield() && swing.is_some_and(|swing| swing.melee.opens_guard);
        let bash_factor = if is_bashing { self.world.rules().bash_coverage_multiplier } else { 1.0 };
        let chance = coverage_percent / 100.0 * guard.coverage_factor * bash_factor;
        let kind = if guard.is_shield() { RollKind::ShieldCoverage } else { RollKind::ArmorCoverage };
        self.world.log.add_roll(kind, roll, Some(chance));
        roll < chance
    }

    /// Records what an item has taken off the hit since that stood at `points_before`.
    pub(crate) fn note_absorbed(&mut self, guard: &Guard, points_before: f64) {
        if guard.is_shield() {
            self.note_met_by(guard.item_id);
        }
        if !self.world.log.is_recording() {
            return;
        }
        let item = self.gear_of(guard).named();
        self.impact.absorbed.push(Absorbed {
            item,
            shield: guard.is_shield(),
            points: points_before - self.hit.points(),
        });
    }

    /// Records the shield or weapon that has caught or blocked the hit.
    pub(crate) fn note_met_by(&mut self, item_id: ItemId) {
        self.impact.met_by = Some(item_id);
    }

    /// Makes one entry of all that each item has absorbed.
    pub(crate) fn sum_up_absorbed(&mut self) {
        for entry in std::mem::take(&mut self.impact.absorbed) {
            self.impact.add_absorbed(entry);
        }
    }

    pub(crate) fn wear_out(&mut self, guard: &Guard, levels: u8) {
        if levels > 0 {
            wear_out(self.world, self.impact.victim, guard.item_id, levels);
        }
    }

    /// Only a melee attack can be blocked, none from the rear, and one to a second.
    pub(crate) fn can_block(&self) -> bool {
        let has_blocked = self.world.fighters[self.impact.victim].body.blocked_in == Some(self.second());
        self.hit.attack == Attack::Melee && !self.is_from_rear && !has_blocked
    }

    pub(crate) fn spend_block(&mut self) {
        self.world.fighters[self.impact.victim].body.blocked_in = Some(self.second());
    }

    /// Lets a share of each type of damage through. `record` is given the points that this took off.
    pub(crate) fn block(&mut self, share_past: impl Fn(DamageType) -> f64, record: impl FnOnce(f64) -> Block) {
        let points_before = self.hit.points();
        for part in self.hit.parts() {
            part.amount *= share_past(part.kind);
        }
        if self.world.log.is_recording() {
            self.impact.block = Some(record(points_before - self.hit.points()));
        }
    }

    pub(crate) fn move_hit_to(&mut self, part: BodyPart) {
        self.hit.part = part;
        self.impact.part = part;
    }

    fn second(&self) -> u32 {
        self.world.now / MOVES_PER_SECOND
    }
}

/// What follows for a shield or weapon that has caught or blocked a hit: its affixes, and its wear.
pub(crate) fn after_meeting(world: &mut World, attacker: ActorId, impact: &Impact) {
    if let Some(item_id) = impact.met_by.filter(|_| !impact.downs) {
        affix::set_off_by_block(world, impact.victim, item_id, attacker);
        wear_by_use(world, impact.victim, item_id);
    }
}
