//! Acts of enemies that end in the same move (rules F6 and F12).
//!
//! They take effect in the order of the actors, but none may spoil another, or the first of two like enemies would
//! always win. So what sets one of those actors back waits until all have acted, and only then is anyone given an order.

use super::World;
use crate::acts::{self, Act, pull};
use crate::hits::impact;
use crate::parts::payload::{EFFECTS_PER_ACT, shove};
use crate::{ActorId, BodyPart, Point};

/// Empty between steps.
#[derive(Clone, Default)]
pub(crate) struct SameMove {
    /// In the order of their ids.
    actors: Vec<ActorId>,
    postponed: Vec<(ActorId, Setback)>,
}

/// What would spoil an act.
#[derive(Clone, Copy)]
pub(crate) enum Setback {
    Down { attacker: ActorId },
    BrokenArm(BodyPart),
    Shove { direction: Point, distance_m: f64 },
    Stun { moves: u32 },
}

impl SameMove {
    pub(crate) fn includes(&self, actor: ActorId) -> bool {
        self.actors.binary_search(&actor).is_ok()
    }
}

impl World {
    pub(crate) fn set_back(&mut self, victim: ActorId, setback: Setback) {
        if self.same_move.includes(victim) {
            return self.same_move.postponed.push((victim, setback));
        }
        if !self.fighters[victim].is_up() {
            return;
        }
        match setback {
            Setback::Down { attacker } => impact::put_down(self, attacker, victim),
            Setback::BrokenArm(arm) => impact::break_arm(self, victim, arm),
            Setback::Shove { direction, distance_m } => shove::shove(self, victim, direction, distance_m),
            Setback::Stun { moves } => self.fighters[victim].schedule.stun(self.now, moves),
        }
    }

    /// Whether this actor's act ends now, and so does an enemy's.
    #[inline]
    pub(super) fn ties_with_enemy(&self, actor: ActorId) -> bool {
        if !self.is_act_ending(actor) {
            return false;
        }
        let Some(crowd) = self.fighters.crowd() else {
            return self.standing.iter().any(|other| self.is_act_ending(*other) && self.are_enemies(actor, *other));
        };
        let mut ending = crowd.ending_acts(self.now);
        let first_and_last = [ending.next(), ending.next_back()];
        first_and_last.into_iter().flatten().any(|(team, _)| team != self.fighters[actor].team)
    }

    #[inline]
    fn is_act_ending(&self, actor: ActorId) -> bool {
        let schedule = &self.fighters[actor].schedule;
        schedule.ready_at <= self.now && schedule.act.has_effect()
    }

    /// Completes every act that ends now. Each of those actors is then due again at once, for what follows.
    pub(super) fn complete_together(&mut self) {
        self.same_move.actors = match self.fighters.crowd() {
            Some(crowd) => crowd.ending_acts(self.now).map(|(_, actor)| actor).collect(),
            None => self.standing.iter().copied().filter(|actor| self.is_act_ending(*actor)).collect(),
        };
        self.same_move.actors.sort_unstable();
        for place in 0..self.same_move.actors.len() {
            let actor = self.same_move.actors[place];
            self.complete_with_instant_rounds(actor);
            self.fighters.update_crowd();
        }
        for (victim, setback) in std::mem::take(&mut self.same_move).postponed {
            self.set_back(victim, setback);
        }
        self.log.close_act();
    }

    /// The barrels of one gun that fire at the same instant are one act here.
    fn complete_with_instant_rounds(&mut self, actor: ActorId) {
        loop {
            self.effects_left = EFFECTS_PER_ACT;
            acts::complete(self, actor);
            self.log.close_act();
            let fighter = &self.fighters[actor];
            if fighter.gunnery.burst.is_none() || pull::gap_moves(fighter) > 0 {
                return;
            }
            self.begin(actor, Act::Round, 0);
        }
    }
}
