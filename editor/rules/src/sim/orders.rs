//! From a fighter's orders to the next act.

use super::fighter::Progress;
use super::timeline::{Act, Fight};
use crate::handling::MAX_RANGE_M;
use crate::{Firing, Happening, MOVES_PER_SECOND, Order, Refusal, Volley};

/// How near a blow or a hand can reach: a tile, or one diagonally.
pub(super) const REACH_M: f64 = 1.5;

/// An act with its moves; or none, once the order is carried out.
pub(super) type Next = Result<Option<(Act, u32)>, Refusal>;

impl Fight<'_> {
    pub(super) fn begin_next(&mut self, who: usize) {
        let simulation = self.simulation;
        if self.fighters[who].burst.rounds_left > 0 {
            return self.begin(who, Act::Round, self.burst_gap_moves(who));
        }
        if self.fighters[who].recovery_moves > 0 {
            let moves = std::mem::take(&mut self.fighters[who].recovery_moves);
            return self.begin(who, Act::Recover, moves);
        }
        loop {
            let index = self.fighters[who].order;
            let Some(order) = simulation.scenario.actors[who].orders.get(index) else {
                return self.begin(who, Act::Done, u32::MAX);
            };
            let lookup = simulation.roles[who].lookups[index].as_ref().map_err(Clone::clone);
            match lookup.and_then(|lookup| self.next_act(who, order, lookup.target)) {
                Ok(Some((act, moves))) => return self.begin(who, act, moves),
                Ok(None) => {}
                Err(why) => self.refuse(who, Some(index), why),
            }
            let fighter = &mut self.fighters[who];
            (fighter.order, fighter.progress) = (index + 1, Progress { started_at: self.now, ..Progress::default() });
        }
    }

    fn next_act(&mut self, who: usize, order: &Order, named: Option<usize>) -> Next {
        let pulls = self.fighters[who].progress.pulls;
        let act = match order {
            Order::Engage(firing) => return self.engage(who, firing, named),
            Order::Overwatch(overwatch) => return self.keep_watch(who, overwatch),
            Order::Move { to } => return self.step_towards(who, *to, 0.0),
            Order::FollowThrough => return Ok(self.in_the_air_until(who).map(|until| (Act::Wait, until - self.now))),
            Order::Fire(firing) if pulls > 0 && firing.volley != Volley::Magazine => return Ok(None),
            Order::Fire(firing) => return self.fire(who, firing, named),
            // Every other order is a single act.
            _ if pulls > 0 => return Ok(None),
            Order::Secondary(firing) => return self.order_secondary(who, firing, named),
            Order::Aim(firing) => {
                let target = self.visible_target(who, named)?;
                self.turn_to(who, target);
                self.plan_aim(who, firing.aim, firing.most_aim_moves)?
            }
            Order::Reload => Some(self.plan_reload(who)?),
            Order::Mend => Some(self.plan_mend(who)?),
            Order::Strike(striking) => {
                Some(self.plan_strike(who, self.standing_target(who, named)?, striking.technique.as_deref())?)
            }
            Order::Throw(_) => {
                let target = self.reachable(who, self.visible_target(who, named)?, MAX_RANGE_M)?;
                let throwing = self.fighters[who].stance.loadout.throwing()?;
                throwing.refusal.map_or(Ok(()), Err)?;
                self.turn_to(who, target);
                Some((Act::Throw { target }, throwing.moves.moves()))
            }
            Order::Spit(_) => {
                let target = self.reachable(who, self.visible_target(who, named)?, MAX_RANGE_M)?;
                self.turn_to(who, target);
                Some((Act::Spit { target }, self.simulation.rules.spit_moves))
            }
            Order::Wait { moves } => Some((Act::Wait, *moves)),
            Order::Posture { posture } => {
                self.fighters[who].posture = *posture;
                self.note(who, || Happening::Changed { summary: format!("Now {}", posture.name()) });
                None
            }
            Order::Loot { .. } | Order::Change(_) => Some((Act::Change, self.changed(who)?.moves)),
        };
        self.fighters[who].progress.pulls = 1;
        Ok(act)
    }

    pub(super) fn fire(&mut self, who: usize, firing: &Firing, named: Option<usize>) -> Next {
        let Progress { pulls, attacks, .. } = self.fighters[who].progress;
        let target_is_down = named.is_some_and(|target| !self.fighters[target].is_up());
        if pulls > 0
            && (target_is_down
                || self.magazine_is_spent(who)
                || firing.most_attacks.is_some_and(|most| attacks >= most))
        {
            return Ok(None);
        }
        let target = self.visible_target(who, named)?;
        self.plan_shot(who, target, firing, false).map(Some)
    }

    fn engage(&mut self, who: usize, firing: &Firing, named: Option<usize>) -> Next {
        if firing.most_attacks.is_some_and(|most| self.fighters[who].progress.attacks >= most) {
            return Ok(None);
        }
        let Ok(target) = self.standing_target(who, named) else { return Ok(None) };
        let fighter = &mut self.fighters[who];
        if firing.alternates && std::mem::take(&mut fighter.progress.may_switch) {
            let other = fighter.stance.switched();
            if other.weapon != fighter.stance.weapon && other.shooting(0).is_ok_and(|gun| gun.refusal.is_none()) {
                fighter.stance = other;
                self.note_switch(who);
            }
        }
        let fighter = &self.fighters[who];
        let attack = match fighter.stance.shooting(fighter.weapon_wear()) {
            Ok(_) => self.check_sight(who, target).and_then(|()| {
                match self.choose_secondary(who, target, firing.uses_secondary) {
                    Some(secondary) => Ok(secondary),
                    None => self.plan_shot(who, target, firing, true),
                }
            }),
            Err(_) => self.plan_strike(who, target, None),
        };
        match attack {
            Err(Refusal::OutOfRange { .. } | Refusal::TooDark(_) | Refusal::WallInTheWay) if named.is_none() => {
                let step = self.step_towards(who, self.fighters[target].at, 1.0).ok().flatten();
                Ok(Some(step.unwrap_or((Act::Wait, MOVES_PER_SECOND / 2))))
            }
            attack => attack.map(Some),
        }
    }

    /// The named target if still standing, or else an enemy: the one being aimed at while he is in
    /// sight, then the nearest in sight, then the nearest.
    fn standing_target(&self, who: usize, named: Option<usize>) -> Result<usize, Refusal> {
        if let Some(target) = named {
            return if self.fighters[target].is_up() {
                Ok(target)
            } else {
                Err(Refusal::AlreadyDown(self.name(target)))
            };
        }
        let is_foe = |other: &usize| self.are_enemies(who, *other) && self.fighters[*other].is_up();
        let hidden = |other: usize| self.check_sight(who, other).is_err();
        let kept = self.fighters[who].aiming_at.filter(|other| is_foe(other) && !hidden(*other));
        let nearest = || {
            let ranked = (0..self.fighters.len())
                .filter(is_foe)
                .map(|other| (hidden(other), self.distance_m(who, other), other));
            ranked.min_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))).map(|(_, _, other)| other)
        };
        kept.or_else(nearest).ok_or(Refusal::NoEnemy)
    }

    pub(super) fn visible_target(&self, who: usize, named: Option<usize>) -> Result<usize, Refusal> {
        let target = self.standing_target(who, named)?;
        self.check_sight(who, target).map(|()| target)
    }

    pub(super) fn reachable(&self, who: usize, target: usize, range_m: f64) -> Result<usize, Refusal> {
        let distance_m = self.distance_m(who, target);
        if distance_m > range_m + 1e-9 { Err(Refusal::OutOfRange { distance_m, range_m }) } else { Ok(target) }
    }
}
