//! The one clock that everyone acts on (rule F6), and the commands that keep it going.
//!
//! Each actor has at most one act under way. A step completes the act that ends soonest. Shots in flight, hazards and
//! devices are agents on the same clock, and go after the actors of the same move.

use super::World;
use super::fighter::OrderState;
use crate::acts::{self, Act};
use crate::events::Happening;
use crate::parts::payload::EFFECTS_PER_ACT;
use crate::{ActorId, Command, Denial, Pause, Progress};

/// The time of what is never due.
pub(crate) const NEVER: u32 = u32::MAX;

impl World {
    /// Has an actor carry a command through. If that becomes impossible on the way, as when the target falls, an
    /// event says why. Then, or when it is done, the actor needs an order.
    ///
    /// An actor takes a command when it needs an order, and while it waits, watches or idles. The command ends
    /// the wait, even if it takes no time itself.
    ///
    /// # Errors
    /// If the rules do not allow it now. The actor then goes on as before.
    pub fn command(&mut self, actor: ActorId, command: &Command) -> Result<Progress, Denial> {
        self.check_ready(actor)?;
        let order = &mut self.fighters[actor].order;
        let earlier_order = std::mem::take(order);
        // A shot at whoever was reacted to is the rest of that reaction.
        if matches!(command, Command::Fire(gunfire) if Some(gunfire.target) == earlier_order.reacting_to) {
            order.reacting_to = earlier_order.reacting_to;
            order.has_aimed = earlier_order.has_aimed;
        }
        let progress = self.command_one_act(actor, command);
        let order = &mut self.fighters[actor].order;
        match progress {
            Ok(Progress::UnderWay) => order.command = Some(Box::new(command.clone())),
            Ok(Progress::Done) => {}
            Err(_) => *order = earlier_order,
        }
        progress
    }

    /// Begins only the next act that a command calls for: one step of a walk, or the aiming before a shot. The actor
    /// needs an order again after it. This is how a [`Controller`](crate::Controller) gets to think between acts.
    ///
    /// Aiming and charging count towards the next pull until [`World::start_order`] is called.
    ///
    /// # Errors
    /// As for [`World::command`].
    #[inline]
    pub fn command_one_act(&mut self, actor: ActorId, command: &Command) -> Result<Progress, Denial> {
        self.check_ready(actor)?;
        let progress = acts::begin_next_act(self, actor, command)?;
        let fighter = &mut self.fighters[actor];
        fighter.order.command = None;
        if progress == Progress::Done {
            fighter.schedule.act = Act::Free;
            fighter.schedule.ready_at = self.now;
        }
        // An interruption that was due has had what it asked for.
        if fighter.schedule.interrupt_at <= self.now {
            fighter.schedule.interrupt_at = NEVER;
        }
        self.log.close_act();
        Ok(progress)
    }

    /// Marks the start of a new order: a charge that is held is let go, aiming is judged afresh, and pulls and
    /// attacks are counted from zero. `number` comes back in [`Happening::Denied`].
    ///
    /// # Errors
    /// If the actor cannot take a command now.
    pub fn start_order(&mut self, actor: ActorId, number: Option<usize>) -> Result<(), Denial> {
        self.check_ready(actor)?;
        self.fighters[actor].order = OrderState { number, ..OrderState::default() };
        Ok(())
    }

    /// Counts a denial against an actor's present order, and records it as an event. A controller that gives an order
    /// up calls this, so that onlookers learn why.
    pub fn report_denial(&mut self, actor: ActorId, denial: Denial) {
        if self.actor(actor).is_ok() {
            self.deny(actor, denial);
            self.log.close_act();
        }
    }

    /// Makes an actor need an order at its first chance from an instant on. Waiting, watching and idling end then. Any
    /// other act is finished first, but the rest of its command is dropped. Of two that are asked for, the earlier stays.
    ///
    /// # Errors
    /// If there is no such actor.
    pub fn interrupt_at(&mut self, actor: ActorId, at_moves: u32) -> Result<(), Denial> {
        self.actor(actor)?;
        let schedule = &mut self.fighters[actor].schedule;
        schedule.interrupt_at = schedule.interrupt_at.min(at_moves.max(self.now));
        Ok(())
    }

    /// Goes on until someone needs an order, the fight is decided, or nothing is due. A win or a draw is reported once,
    /// and the world can go on after it.
    pub fn advance(&mut self) -> Pause {
        loop {
            if let Some(pause) = self.step(NEVER) {
                return pause;
            }
        }
    }

    /// Goes on up to and including an instant, unless someone needs an order or the fight is decided before.
    pub fn advance_to(&mut self, moves: u32) -> Pause {
        loop {
            match self.step(moves) {
                None => {}
                Some(Pause::NothingDue) if moves != NEVER => return self.reach(moves),
                Some(pause) => return pause,
            }
        }
    }

    /// Does the one thing that is due next, unless that is after an instant. Returns none if the world can go on.
    pub fn step(&mut self, until_moves: u32) -> Option<Pause> {
        if let Some(result) = self.take_result() {
            return Some(result);
        }
        super::ledger::trim(self);
        self.fighters.update_crowd();
        let next_actor = self.next_due_actor();
        let actor_due_at = next_actor.map_or(NEVER, |(_, due_at)| due_at);
        let next_agent = self.agents.next_due().filter(|(_, due_at)| *due_at < actor_due_at);
        let due_at = next_agent.map_or(actor_due_at, |(_, due_at)| due_at);
        if due_at == NEVER {
            return Some(Pause::NothingDue);
        }
        if due_at > until_moves {
            return Some(self.reach(until_moves));
        }
        self.now = self.now.max(due_at);
        self.effects_left = EFFECTS_PER_ACT;
        if let Some((place, _)) = next_agent {
            super::agents::run(self, place);
            self.log.close_act();
            return self.take_result();
        }
        let (actor, _) = next_actor?;
        if self.ties_with_enemy(actor) {
            self.complete_together();
            return self.take_result();
        }
        acts::complete(self, actor);
        self.log.close_act();
        if let Some(result) = self.take_result() {
            return Some(result);
        }
        if !self.fighters[actor].is_up() {
            return None;
        }
        let progress = acts::carry_on(self, actor);
        self.log.close_act();
        (progress == Progress::Done).then_some(Pause::NeedsOrder(actor))
    }

    /// Of two who are due at one time, the one with the lower id goes first.
    #[inline]
    fn next_due_actor(&self) -> Option<(ActorId, u32)> {
        if let Some(crowd) = self.fighters.crowd() {
            return crowd.next_due();
        }
        let dues = self.standing.iter().map(|actor| (*actor, self.fighters[*actor].schedule.due_at()));
        dues.min_by_key(|(_, due_at)| *due_at)
    }

    /// Whether everyone standing is idle or watching with no end. Shots, hazards and devices may still be at work.
    pub fn is_everyone_idle(&self) -> bool {
        self.standing.iter().all(|actor| self.fighters[*actor].schedule.due_at() == NEVER)
    }

    /// Has an actor who idles with no end need an order now.
    pub(crate) fn wake_if_idle(&mut self, actor: ActorId) {
        let schedule = &mut self.fighters[actor].schedule;
        if matches!(schedule.act, Act::Wait) && schedule.due_at() == NEVER {
            schedule.interrupt_at = self.now;
        }
    }

    /// Starts an act that takes so long before load and pace.
    #[inline]
    pub(crate) fn begin(&mut self, actor: ActorId, act: Act, base_moves: u32) -> Progress {
        let fighter = &mut self.fighters[actor];
        let moves = fighter.moves_of(&self.setting.rules, &act, base_moves);
        fighter.schedule.act = act;
        fighter.schedule.began_at = self.now;
        fighter.schedule.ready_at = self.now.saturating_add(moves);
        Progress::UnderWay
    }

    pub(crate) fn deny(&mut self, actor: ActorId, why: Denial) {
        let fighter = &mut self.fighters[actor];
        fighter.tally.refusals += 1;
        let order = fighter.order.number;
        self.note(actor, || Happening::Denied { order, why });
    }

    pub(crate) fn reach(&mut self, moves: u32) -> Pause {
        self.now = self.now.max(moves);
        Pause::TimeReached
    }

    #[inline]
    pub(super) fn check_ready(&self, actor: ActorId) -> Result<(), Denial> {
        if self.actor(actor)?.is_down() {
            return Err(Denial::AlreadyDown(actor));
        }
        match self.fighters[actor].busy_until(self.now) {
            Some(until_moves) => Err(Denial::Busy { until_moves }),
            None => Ok(()),
        }
    }
}
