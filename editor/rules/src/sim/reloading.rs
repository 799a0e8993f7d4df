//! Every way to make a weapon ready again (rule W2).

use std::sync::Arc;

use super::agents::Agent;
use super::impact::{Attack, Hit, Source};
use super::line::Line;
use super::payloads::Spot;
use super::shot::Shot;
use super::timeline::{Act, Fight};
use crate::handling::UNAIMED;
use crate::{BodyPart, Damage, DamageType, Happening, Occasion, Refusal, ReloadKind, Shooting};

/// Someone who loads round by round breaks off and fires if an enemy is this near.
const PRESSING_M: f64 = 5.0;

impl Fight<'_> {
    /// Whether someone left to himself would reload now, though he could still fire.
    pub(super) fn prefers_to_reload(&self, who: usize, target: usize) -> bool {
        let Ok((shooting, condition)) = self.gun(who) else { return false };
        let has_room = condition.rounds < shooting.gear.capacity() && condition.spare_rounds != Some(0);
        match shooting.firearm().reload.kind {
            ReloadKind::RoundByRound => {
                has_room && self.fighters[who].progress.is_loading && self.distance_m(who, target) > PRESSING_M
            }
            // The next pull would use the last of the room for heat.
            ReloadKind::Vent => {
                has_room
                    && condition.rounds
                        <= shooting.form(condition.form).trigger.burst().saturating_mul(shooting.rounds_per_shot())
            }
            _ => false,
        }
    }

    pub(super) fn plan_reload(&mut self, who: usize) -> Result<(Act, u32), Refusal> {
        let (shooting, condition) = self.gun(who)?;
        let (reload, thing) = (&shooting.firearm().reload, shooting.item_id.0);
        let (capacity, name) = (shooting.gear.capacity(), || shooting.gear.name());
        let mut rounds = (capacity - condition.rounds).min(condition.spare_rounds.unwrap_or(u32::MAX));
        let growth = || {
            self.agents
                .iter()
                .find(|(_, agent)| matches!(agent, Agent::Growth(owner, own) if (*owner, *own) == (who, thing)))
        };
        let penalty = match (&shooting.refusal, reload.kind) {
            (Some(refusal @ Refusal::CannotLoad(_)), _) => return Err(refusal.clone()),
            _ if condition.rounds == capacity => return Err(Refusal::Full(name())),
            (_, ReloadKind::Regrow) => return Ok((Act::Wait, growth().map_or(0, |(due, _)| due - self.now) + 1)),
            _ if rounds == 0 => return Err(Refusal::NoSpareRounds(name())),
            (_, ReloadKind::Consume) if self.fighters[who].health.left(BodyPart::Torso) <= reload.health => {
                return Err(Refusal::TooHurt(name()));
            }
            (_, ReloadKind::Vent) if condition.rounds < shooting.rounds_per_shot() => reload.penalty,
            (_, ReloadKind::Cycle) if condition.cycles >= reload.cycles => reload.penalty,
            _ => 1.0,
        };
        rounds = if reload.kind == ReloadKind::RoundByRound { 1 } else { rounds };
        let moves = if rounds == capacity { shooting.full_load_moves } else { shooting.load_moves(rounds).moves() };
        if reload.kind == ReloadKind::Expose {
            let shooting = Arc::clone(shooting);
            self.afflict(who, (who, &shooting), &shooting.firearm().reload.state, u32::MAX);
        }
        Ok((Act::Reload { thing, rounds }, (f64::from(moves) * penalty).round() as u32))
    }

    pub(super) fn reload(&mut self, who: usize, thing: usize, rounds: u32) {
        let Ok((shooting, _)) = self.gun(who).map(|(own, state)| (Arc::clone(own), state)) else { return };
        let (firearm, fighter) = (shooting.firearm(), &mut self.fighters[who]);
        let (reload, condition) = (&firearm.reload, &mut fighter.conditions[thing]);
        // A refill may have come meanwhile, and a broken arm may have left another gun in hand.
        let is_given = reload.kind != ReloadKind::Rule && shooting.item_id.0 == thing;
        let rounds = if is_given { rounds.min(firearm.capacity - condition.rounds) } else { 0 };
        condition.rounds += rounds;
        condition.spare_rounds = condition.spare_rounds.map(|spare| spare - rounds);
        condition.cycles = if condition.cycles >= reload.cycles { 0 } else { condition.cycles + 1 };
        if reload.kind == ReloadKind::Transform && is_given {
            condition.form = (condition.form + 1) % firearm.forms.len();
        }
        let (form, at) = (condition.form.min(firearm.forms.len() - 1), fighter.at);
        (fighter.recoil, fighter.progress.aimed, fighter.progress.is_loading) = (UNAIMED, false, true);
        let target = fighter.aiming_at.unwrap_or(who);
        self.record(who, |_| Happening::Reloaded { rounds, verb: reload.name.clone(), kind: reload.kind });
        if reload.kind == ReloadKind::Consume {
            let cost = [Damage::new(DamageType::Other, reload.health.into())];
            self.hurt_and_note(
                who,
                who,
                Hit::new(Attack::Inner, BodyPart::Torso, cost.into_iter(), Source::bare(at)),
                &reload.name,
            );
        }
        if !firearm.affixes.is_empty() {
            // An effect on a body falls on whoever was last aimed at, if a shot could reach him.
            let victim = self.nearest(at, shooting.reach_m(form), |other| other == target && other != who);
            let spot = Spot { at, from: at, victim, line: Line::new(at, self.fighters[target].at, [0.0; 2]) };
            let shot =
                Shot { who, target, shooting: Arc::clone(&shooting), form, power: 1.0, lineage: 0, entry: usize::MAX };
            self.set_off(Occasion::Reload, &shot, &spot);
        }
    }

    /// Puts rounds in from nowhere, as far as there is room.
    pub(super) fn refill(&mut self, who: usize, thing: usize, rounds: u32, cause: &'static str) {
        let fighter = &mut self.fighters[who];
        let Some((own, condition)) =
            fighter.stance.loadout.possessions().get(thing).zip(fighter.conditions.get_mut(thing))
        else {
            return;
        };
        let rounds = rounds.min(own.gear.capacity() - condition.rounds);
        condition.rounds += rounds;
        if rounds > 0 {
            self.note(who, || Happening::Refilled { rounds, cause });
        }
    }

    /// Starts the next round growing, unless one is.
    pub(super) fn sprout(&mut self, who: usize, shooting: &Shooting) {
        let is_growing = |(_, agent): &(u32, Agent)| matches!(agent, Agent::Growth(owner, own) if (*owner, *own) == (who, shooting.item_id.0));
        if shooting.firearm().reload.kind == ReloadKind::Regrow && !self.agents.iter().any(is_growing) {
            self.schedule(shooting.load_moves(1).moves(), Agent::Growth(who, shooting.item_id.0));
        }
    }

    /// It grows in the second set as well as in the hand.
    pub(super) fn grow(&mut self, who: usize, thing: usize) {
        self.refill(who, thing, 1, "Regrew");
        let fighter = &self.fighters[who];
        let own = fighter
            .stance
            .loadout
            .possessions()
            .get(thing)
            .filter(|own| fighter.conditions[thing].rounds < own.gear.capacity());
        if let Some(gun) = own.and_then(|own| own.gear.item().gun.as_ref()) {
            self.schedule(gun.reload_moves as u32, Agent::Growth(who, thing));
        }
    }
}
