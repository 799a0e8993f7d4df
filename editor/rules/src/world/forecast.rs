//! What a command would take and achieve, found by trying it on copies of the world.
//!
//! The chance to hit is an outcome of the rules and not an input (rule F1), so no formula gives it.

use super::agents::{Activity, Agent};
use super::log::Log;
use super::{NEVER, World};
use crate::acts::Act;
use crate::events::Happening;
use crate::{ActorId, Command, Denial, MOVES_PER_SECOND, Pause, Progress, SecondaryKind, Trial};

/// Enough for a chance to be within about two points of the true one, 19 times in 20.
const TRIES: u32 = 2000;
/// The tries have dice of their own, so that a forecast tells nothing of the next real roll.
const SEED: u64 = 0x666f_7265_6361_7374;
/// A command that has not ended after so many acts and flights is taken to have no end.
const MOST_STEPS: u32 = 100_000;

/// What a command would take and achieve if everyone else stayed as they are.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Forecast {
    /// The longest that it takes, without the recovery from a missed melee attack. None if it has no end.
    pub moves: Option<u32>,
    /// For an attack, the chance that the target is hit at least once, from 0 to 1.
    pub hit_chance: Option<f64>,
    /// For an attack, the mean damage that gets through the target's shield and armour. A miss counts as none.
    pub mean_damage: Option<f64>,
    /// For gunfire, the chance that a friend or the actor itself is hit, from 0 to 1.
    pub friendly_hit_chance: Option<f64>,
    /// Why it would be given up partway, as a walk is at a wall.
    pub stopped_by: Option<Denial>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum AttackKind {
    Gunfire,
    ByHand,
}

impl World {
    /// What [`World::command`] would take and achieve. Chances are counted over 2,000 tries, and are the same each
    /// time for the same state. The world is not changed.
    ///
    /// # Errors
    /// If the command would be denied.
    pub fn forecast(&self, actor: ActorId, command: &Command) -> Result<Forecast, Denial> {
        self.check_ready(actor)?;
        let attack = self.attack_kind(actor, command);
        let mut begun = self.frozen_around(actor, attack.is_some());
        if begun.command(actor, command)? == Progress::Done {
            return Ok(Forecast { moves: Some(0), ..Forecast::default() });
        }
        let Some(attack) = attack else { return Ok(begun.forecast_once(actor)) };

        let before = self.fighters[actor].tally;
        let mut moves = Some(0);
        let mut hits = 0;
        let mut friendly_hits = 0;
        let mut damage = 0.0;
        for number in 0..TRIES {
            let mut attempt = begun.clone();
            attempt.reseed(Trial::new(SEED, number.into()));
            moves = moves.max(attempt.carry_through(actor));
            attempt.let_shots_land(actor);
            let after = attempt.fighters[actor].tally;
            hits += u32::from(after.hits > before.hits || after.blows_landed > before.blows_landed);
            damage += (after.damage - before.damage) as f64;
            friendly_hits += u32::from(after.friendly_hits > before.friendly_hits);
        }
        let share = |count: u32| f64::from(count) / f64::from(TRIES);
        Ok(Forecast {
            moves,
            hit_chance: Some(share(hits)),
            mean_damage: Some(damage / f64::from(TRIES)),
            friendly_hit_chance: (attack == AttackKind::Gunfire).then(|| share(friendly_hits)),
            stopped_by: None,
        })
    }

    /// Putting a device down is no attack: whether it ever hits is up to the enemy.
    fn attack_kind(&self, actor: ActorId, command: &Command) -> Option<AttackKind> {
        let gun = self.actor(actor).ok()?.gun().ok().filter(|gun| gun.device().is_none());
        match command {
            Command::Strike { .. } | Command::Throw { .. } | Command::Spit { .. } => Some(AttackKind::ByHand),
            Command::Fire(gunfire) if gunfire.device.is_some() => None,
            Command::Fire(_) => gun.map(|_| AttackKind::Gunfire),
            Command::Secondary { .. } if gun?.secondary().kind == SecondaryKind::ReleaseCharge => {
                Some(AttackKind::Gunfire)
            }
            _ => None,
        }
    }

    /// A copy in which nobody else's act ever ends. What the actor has fired before stays only as far as the command
    /// may need it, to be caught or detonated, and counts for nothing. Others' devices stay to be shot at.
    fn frozen_around(&self, actor: ActorId, is_attack: bool) -> Self {
        let mut frozen = self.clone();
        frozen.log = Log::default();
        // Each try would build the index of a crowd again, for the sake of one act.
        frozen.fighters.least_crowd = usize::MAX;
        for (index, fighter) in frozen.fighters.iter_mut().enumerate() {
            fighter.schedule.interrupt_at = NEVER;
            if index != actor.index() {
                fighter.schedule.ready_at = NEVER;
                if fighter.schedule.act.is_waiting() {
                    // A step would wake a watcher.
                    fighter.schedule.act = Act::Wait;
                }
            }
        }
        frozen.agents.0.retain(|scheduled| match &scheduled.agent {
            Agent::Shot(shot, Activity::Missile(_)) => shot.shooter == actor,
            Agent::Shot(_, Activity::Device(_)) => !is_attack,
            Agent::Shot(..) | Agent::States(_) => false,
            Agent::Growth(..) => true,
        });
        for scheduled in &mut frozen.agents.0 {
            if matches!(&scheduled.agent, Agent::Shot(shot, Activity::Device(_)) if shot.shooter != actor) {
                scheduled.due_at = NEVER;
            }
        }
        for shot in frozen.agents.shots_mut() {
            shot.entry = None;
        }
        frozen
    }

    fn forecast_once(mut self, actor: ActorId) -> Forecast {
        self.log = Log::recording();
        self.reseed(Trial::new(SEED, 0));
        let moves = self.carry_through(actor);
        let stopped_by = self.take_events().into_iter().find_map(|event| match event.what {
            Happening::Denied { why, .. } => Some(why),
            _ => None,
        });
        Forecast { moves, stopped_by, ..Forecast::default() }
    }

    /// Returns how long the rest of the actor's command takes, if it ends.
    fn carry_through(&mut self, actor: ActorId) -> Option<u32> {
        let began_at = self.now;
        for _ in 0..MOST_STEPS {
            let pause = self.step(NEVER);
            let fighter = &self.fighters[actor];
            let is_recovering = matches!(fighter.schedule.act, Act::Recover);
            if matches!(pause, Some(Pause::NeedsOrder(_))) || is_recovering || !fighter.is_up() {
                return Some(self.now - began_at);
            }
            if pause == Some(Pause::NothingDue) {
                return None;
            }
        }
        None
    }

    fn let_shots_land(&mut self, actor: ActorId) {
        self.fighters[actor].schedule.ready_at = NEVER;
        while self.agents.in_the_air_until(actor).is_some() && self.step(NEVER) != Some(Pause::NothingDue) {}
        // A hazard first bites within a second of being left.
        let until_moves = self.now.saturating_add(MOVES_PER_SECOND);
        while self.advance_to(until_moves) != Pause::TimeReached {}
    }
}
