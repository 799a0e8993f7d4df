//! The one clock that everyone acts on (rule F6).

use std::sync::Arc;

use super::agents::Agent;
use super::fighter::Fighter;
use super::payloads::EFFECTS_PER_ACT;
use super::shot::Entry;
use super::stance::Stance;
use super::{Outcome, Simulation, Trial};
use crate::dice::{Dice, Stream};
use crate::{Event, Flight, Happening, Melee, Point, Refusal, Roll, TriggerKind};

/// Something that takes effect when its time is up.
#[derive(Clone)]
pub(super) enum Act {
    Wait,
    /// Idle on overwatch, which a moving enemy interrupts.
    Watch,
    React {
        target: usize,
    },
    Aim {
        recoil: f64,
    },
    /// Charging to this share of a full charge, or spinning up.
    WindUp {
        kind: TriggerKind,
        share: f64,
    },
    Secondary {
        target: usize,
    },
    /// The first round of a pull, with how many the pull has.
    Pull {
        target: usize,
        rounds: u32,
    },
    /// A later round of a burst.
    Round,
    Reload {
        thing: usize,
        rounds: u32,
    },
    Mend,
    /// Getting the weapon back in hand after a miss.
    Recover,
    Strike {
        target: usize,
        melee: Arc<Melee>,
        stance: Arc<Stance>,
    },
    Throw {
        target: usize,
    },
    Spit {
        target: usize,
    },
    Step {
        to: Point,
    },
    /// Carries out the current order, which changes gear.
    Change,
    /// No orders are left.
    Done,
}

/// The events of a trial that is being recorded.
#[derive(Default)]
pub(super) struct Log {
    pub(super) events: Vec<Event>,
    /// The rolls since the last act's event.
    rolls: Vec<Roll>,
    /// What follows from the act under way, to be listed after it.
    pub(super) aftermath: Vec<Event>,
    /// The flights of the act under way.
    pub(super) flights: Vec<Flight>,
}

/// One trial under way.
pub(super) struct Fight<'a> {
    pub(super) simulation: &'a Simulation,
    pub(super) fighters: Vec<Fighter>,
    /// Each with when it next acts, in the order in which they were scheduled.
    pub(super) agents: Vec<(u32, Agent)>,
    pub(super) ledger: Vec<Entry>,
    /// How many more effects the act under way may set off.
    pub(super) effects_left: u32,
    pub(super) now: u32,
    pub(super) log: Option<Log>,
    pub(super) winner: Option<usize>,
}

impl<'a> Fight<'a> {
    pub(super) fn new(simulation: &'a Simulation, trial: Trial, record: bool) -> Self {
        let mut fight = Self {
            simulation,
            fighters: simulation.fighters.clone(),
            agents: Vec::new(),
            ledger: Vec::new(),
            effects_left: 0,
            now: 0,
            log: record.then(Log::default),
            winner: None,
        };
        for (who, role) in simulation.roles.iter().enumerate() {
            fight.fighters[who].dice = Dice::new(trial, role.name_key);
            role.setup_refusals.iter().for_each(|why| fight.refuse(who, None, why.clone()));
        }
        fight.close_act();
        fight
    }

    /// Plays on until one team is left, nobody has anything to do, or time is up. Before each act, `goes_on` can
    /// take the events so far, and stop the fight.
    pub(super) fn run(&mut self, until_moves: u32, mut goes_on: impl FnMut(&mut Self) -> bool) {
        let limit = until_moves.min(self.simulation.scenario.limit_moves);
        while self.winner.is_none() && goes_on(self) {
            self.trim_ledger();
            // Of equal minima the first is taken, which puts ties in actor order.
            let Some((who, ready_at)) =
                self.fighters.iter().map(|fighter| fighter.ready_at).enumerate().min_by_key(|(_, at)| *at)
            else {
                return;
            };
            let is_over = ready_at == u32::MAX && self.simulation.scenario.ends_with_orders;
            let agent = self.agents.iter().map(|(due, _)| *due).enumerate().min_by_key(|(_, due)| *due);
            let agent = agent.filter(|(_, due)| *due < ready_at && !is_over);
            let next = agent.map_or(ready_at, |(_, due)| due);
            if next > limit {
                self.now = if next == u32::MAX { self.now } else { limit };
                return;
            }
            (self.now, self.effects_left) = (next, EFFECTS_PER_ACT);
            if let Some((place, _)) = agent {
                self.run_agent(place);
                self.close_act();
                continue;
            }
            self.complete(who);
            self.close_act();
            if self.winner.is_none() && self.fighters[who].is_up() {
                self.begin_next(who);
                self.close_act();
            }
        }
    }

    pub(super) fn outcome(&self) -> Outcome {
        Outcome {
            moves: self.now,
            winner: self.winner,
            tallies: self.fighters.iter().map(|fighter| fighter.tally).collect(),
            down_at_moves: self.fighters.iter().map(|fighter| fighter.down_at).collect(),
        }
    }

    pub(super) fn begin(&mut self, who: usize, act: Act, moves: u32) {
        let fighter = &mut self.fighters[who];
        let is_paced = fighter.pace != 1.0 && matches!(act, Act::Aim { .. } | Act::WindUp { .. } | Act::Pull { .. });
        let moves = if is_paced { (f64::from(moves) * fighter.pace).round() as u32 } else { moves };
        let moves = match act {
            Act::Wait | Act::Recover | Act::Watch | Act::Done => moves,
            Act::Change | Act::Round => fighter.slowed(&self.simulation.rules, moves),
            // What can repeat takes some time, so that the clock always gets to the limit.
            _ => fighter.slowed(&self.simulation.rules, moves).max(1),
        };
        (fighter.act, fighter.began_at, fighter.ready_at) = (act, self.now, self.now.saturating_add(moves));
    }

    fn complete(&mut self, who: usize) {
        match std::mem::replace(&mut self.fighters[who].act, Act::Wait) {
            Act::Wait | Act::Watch | Act::Done => {}
            Act::React { target } => self.record(who, |_| Happening::Reacted { target }),
            Act::Aim { recoil } => {
                self.fighters[who].recoil = recoil;
                self.record(who, |_| Happening::Aimed { recoil });
            }
            Act::WindUp { kind, share } => {
                self.fighters[who].progress.charge = Some(share);
                self.record(who, |_| Happening::WoundUp { trigger: kind, share });
            }
            Act::Secondary { target } => self.use_secondary(who, target),
            Act::Pull { target, rounds } => self.pull(who, target, rounds),
            Act::Round => self.fire_round(who),
            Act::Reload { thing, rounds } => self.reload(who, thing, rounds),
            Act::Mend => self.mend(who),
            Act::Recover => self.record(who, |_| Happening::Recovered),
            Act::Strike { target, melee, stance } => self.strike(who, target, &melee, &stance),
            Act::Throw { target } => self.throw(who, target),
            Act::Spit { target } => self.spit(who, target),
            Act::Step { to } => self.arrive(who, to),
            Act::Change => self.change(who),
        }
    }

    pub(super) fn are_enemies(&self, a: usize, b: usize) -> bool {
        self.simulation.roles[a].team != self.simulation.roles[b].team
    }

    pub(super) fn distance_m(&self, a: usize, b: usize) -> f64 {
        self.fighters[a].at.distance_m(self.fighters[b].at)
    }

    pub(super) fn name(&self, who: usize) -> String {
        self.simulation.scenario.actors[who].name.clone()
    }

    /// Records the act that a fighter has just completed, with the rolls made for it.
    pub(super) fn record(&mut self, who: usize, what: impl FnOnce(&Self) -> Happening) {
        let Some(what) = self.log.is_some().then(|| what(self)) else { return };
        let moves = self.now - self.fighters[who].began_at;
        if let Some(log) = &mut self.log {
            log.events.push(Event {
                at_moves: self.now,
                moves,
                actor: who,
                what,
                rolls: std::mem::take(&mut log.rolls),
            });
        }
    }

    pub(super) fn take_flights(&mut self) -> Vec<Flight> {
        self.log.as_mut().map(|log| std::mem::take(&mut log.flights)).unwrap_or_default()
    }

    /// Records the flights that one of a fighter's agents has just made, if it made any.
    pub(super) fn record_arrival(&mut self, who: usize, what: &'static str) {
        if let Some(log) = self.log.as_mut().filter(|log| !log.flights.is_empty()) {
            let (what, rolls) = (
                Happening::Arrived { what, flights: std::mem::take(&mut log.flights) },
                std::mem::take(&mut log.rolls),
            );
            log.events.push(Event { at_moves: self.now, moves: 0, actor: who, what, rolls });
        }
    }

    /// Records something that takes no time and follows from the act under way.
    pub(super) fn note(&mut self, who: usize, what: impl FnOnce() -> Happening) {
        if let Some(log) = &mut self.log {
            log.aftermath.push(Event { at_moves: self.now, moves: 0, actor: who, what: what(), rolls: Vec::new() });
        }
    }

    pub(super) fn refuse(&mut self, who: usize, order: Option<usize>, why: Refusal) {
        self.fighters[who].tally.refusals += 1;
        self.note(who, || Happening::Refused { order, why });
    }

    pub(super) fn note_roll(&mut self, name: &'static str, value: f64, under: Option<f64>) {
        if let Some(log) = &mut self.log {
            log.rolls.push(Roll { name, value, under });
        }
    }

    /// Rolls one of a fighter's streams against a chance.
    pub(super) fn test(&mut self, who: usize, stream: Stream, name: &'static str, chance: f64) -> bool {
        let roll = self.fighters[who].dice.unit(stream);
        self.note_roll(name, roll, Some(chance));
        roll < chance
    }

    fn close_act(&mut self) {
        if let Some(log) = &mut self.log {
            log.rolls.clear();
            log.flights.clear();
            log.events.append(&mut log.aftermath);
        }
    }
}
