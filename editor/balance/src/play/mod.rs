//! A fight in which the designer controls an actor. It uses only what any game could.

mod choices;
mod orders;

use std::sync::Arc;

pub use choices::{Choice, choices, with_target};
pub use orders::orders_as_json;
use proofhouse_rules::{
    ActorId, Catalog, Change, Command, Denial, Firing, KitProblem, Loadout, Order, Pause, RuleSet, Scenario, Script,
    Simulation, Slot, Tactics, Trial,
};
use thiserror::Error;

use crate::{Recording, TooManyEvents, explain, explain_kit_problem, record};

#[derive(Debug, Error)]
pub enum PlayError {
    #[error("{}", explain(.0))]
    Denied(#[from] Denial),
    #[error("{}", explain_kit_problem(.0))]
    Content(KitProblem),
    #[error(transparent)]
    TooLong(#[from] TooManyEvents),
}

/// After an error it may be half changed: work on a clone.
#[derive(Clone)]
pub struct HandPlay {
    scenario: Scenario,
    trial: Trial,
    recording: Recording,
    /// Who is or was last controlled.
    player: ActorId,
    is_waiting: bool,
    played: Vec<PlayedOrder>,
    /// The latest definitions, if they have been edited since play began. Rewinding keeps them.
    edited: Option<(Arc<Catalog>, RuleSet)>,
}

/// What a scenario must say for the same thing to happen.
#[derive(Clone)]
struct PlayedOrder {
    at_moves: u32,
    actor: ActorId,
    order: Order,
    /// What the designer chose. None if the order only hands an actor over.
    command: Option<Command>,
    /// Whether it is a step that can be taken back: a command, or letting go.
    is_step: bool,
}

impl HandPlay {
    /// Takes control of an actor of a recorded trial, at his first chance from an instant on.
    pub fn start(
        scenario: &Scenario,
        trial: Trial,
        recording: &Recording,
        actor: ActorId,
        at_moves: u32,
    ) -> Result<Self, PlayError> {
        let mut play = Self {
            scenario: scenario.clone(),
            trial,
            recording: recording.clone(),
            player: actor,
            is_waiting: false,
            played: Vec::new(),
            edited: None,
        };
        play.take_control(actor, at_moves)?;
        Ok(play)
    }

    pub fn recording(&self) -> &Recording {
        &self.recording
    }

    pub fn player(&self) -> ActorId {
        self.player
    }

    /// Whether the fight stands still for the player's next command. If not, it is over.
    pub fn is_waiting(&self) -> bool {
        self.is_waiting
    }

    /// How many commands the designer has given.
    pub fn choice_count(&self) -> usize {
        self.played.iter().filter(|played| played.command.is_some()).count()
    }

    pub fn can_take_back(&self) -> bool {
        self.played.iter().any(|played| played.is_step)
    }

    /// When the designer last gave a command.
    pub fn last_command_moves(&self) -> Option<u32> {
        self.played.iter().rfind(|played| played.command.is_some()).map(|played| played.at_moves)
    }

    /// Whether the actor at this place in the scenario has been given any order by hand.
    pub fn has_controlled(&self, index: usize) -> bool {
        self.played.iter().any(|played| played.actor.index() == index)
    }

    /// Forgets all that happened from an instant on, and goes on with this actor under control. Whoever was
    /// controlled before engages the enemy by himself.
    pub fn take_control(&mut self, actor: ActorId, at_moves: u32) -> Result<(), PlayError> {
        self.rewind(at_moves)?;
        self.apply_edits()?;
        self.break_off(actor, at_moves)?;
        self.go_on(at_moves)
    }

    fn break_off(&mut self, actor: ActorId, at_moves: u32) -> Result<(), PlayError> {
        let world = self.recording.world();
        if world.actor(actor)?.is_down() {
            return Err(Denial::AlreadyDown(actor).into());
        }
        let others = world.actors().map(|other| other.id()).filter(|other| *other != actor);
        let released: Vec<_> = others.filter(|other| self.recording.fight().controller(*other).is_none()).collect();
        for other in released {
            self.hand_to_computer(other, at_moves);
        }
        let fight = self.recording.fight_mut();
        fight.set_controller(actor, None);
        fight.world_mut().interrupt_at(actor, at_moves)?;
        // What the designer commands is done as given, whatever the actor would do by himself.
        let to_direct = self.is_careful(actor).then_some(Order::Tactics { tactics: Tactics::Direct });
        self.note_orders(actor, at_moves, [Order::BreakOff { at_moves }].into_iter().chain(to_direct));
        self.player = actor;
        Ok(())
    }

    /// Has the player's actor carry a command through, while the others act.
    pub fn command(&mut self, command: &Command) -> Result<(), PlayError> {
        let at_moves = self.recording.end_moves();
        let order = orders::order_for(command, &self.scenario).ok_or(Denial::NeedsTarget)?;
        self.recording.fight_mut().world_mut().command(self.player, command)?;
        self.played.push(PlayedOrder {
            at_moves,
            actor: self.player,
            order,
            command: Some(command.clone()),
            is_step: true,
        });
        self.go_on(at_moves)
    }

    /// Lets the player's actor engage the enemy by himself, to the end of the fight.
    pub fn let_go(&mut self) -> Result<(), PlayError> {
        let at_moves = self.recording.end_moves();
        let first_order = self.played.len();
        self.hand_to_computer(self.player, at_moves);
        self.played[first_order].is_step = true;
        self.go_on(at_moves)
    }

    /// Takes the last command or letting go back, with all that followed it. The dice are as they were, so the same
    /// command ends the same way.
    pub fn take_back(&mut self) -> Result<(), PlayError> {
        let Some(last) = self.played.iter().rposition(|played| played.is_step) else { return Ok(()) };
        let PlayedOrder { at_moves, actor, .. } = self.played[last];
        // Commands that take no time share their instant with the one that follows, and stay.
        let is_kept = |played: &&PlayedOrder| played.at_moves == at_moves && played.actor == actor;
        let kept: Vec<_> =
            self.played[..last].iter().filter(is_kept).filter_map(|played| played.command.clone()).collect();
        let break_off = Order::BreakOff { at_moves };
        let was_broken_off = self.played.iter().any(|played| played.actor == actor && played.order == break_off);
        self.rewind(at_moves)?;
        // Otherwise he comes to need a command at that instant by himself, as he did before.
        if was_broken_off {
            self.break_off(actor, at_moves)?;
        }
        self.player = actor;
        self.go_on(at_moves)?;
        // Only now, since the command before took effect at this very instant, under the definitions of its time.
        self.apply_edits()?;
        self.recording.note_change(self.recording.end_moves());
        kept.iter().try_for_each(|command| self.command(command))
    }

    /// Goes on with edited definitions. What has happened stays as it was.
    pub fn use_content(&mut self, catalog: &Arc<Catalog>, rules: &RuleSet) -> Result<(), PlayError> {
        self.edited = Some((Arc::clone(catalog), rules.clone()));
        self.apply_edits()?;
        self.recording.note_change(self.recording.end_moves());
        Ok(())
    }

    /// The scenario in which the actors do by orders what they were made to do by hand.
    pub fn played_scenario(&self) -> Scenario {
        let mut scenario = self.scenario.clone();
        for (index, actor) in scenario.actors.iter_mut().enumerate() {
            let played = self.played.iter().filter(|played| played.actor.index() == index);
            for PlayedOrder { order, .. } in played {
                orders::append(&mut actor.orders, order.clone());
            }
        }
        scenario
    }

    /// Whether that scenario, on these definitions, gives what was played. After an edit in mid-fight it need not.
    pub fn is_reproduced(&self, catalog: &Arc<Catalog>, rules: &RuleSet) -> bool {
        let Ok(simulation) = Simulation::shared(catalog, rules, &self.played_scenario()) else { return false };
        let Ok(replayed) = record(&simulation, self.trial) else { return false };
        let played = &self.recording.events;
        replayed.events.len() >= played.len()
            && replayed.events.iter().zip(played).all(|(again, event)| orders::is_same_event(again, event))
    }

    fn rewind(&mut self, moves: u32) -> Result<(), PlayError> {
        self.recording.rewind_to_before(moves)?;
        self.played.retain(|played| played.at_moves < moves);
        Ok(())
    }

    fn apply_edits(&mut self) -> Result<(), PlayError> {
        let Some((catalog, rules)) = &self.edited else { return Ok(()) };
        let world = self.recording.world().with_content(Arc::clone(catalog), rules).map_err(PlayError::Content)?;
        *self.recording.fight_mut().world_mut() = world;
        Ok(())
    }

    fn hand_to_computer(&mut self, actor: ActorId, at_moves: u32) {
        let to_weapon = self.recording.world().actor(actor).ok().and_then(|actor| hand_with_weapon(actor.loadout()));
        let select = to_weapon.map(|hand| Order::Change(Change::SelectSlot { hand }));
        let to_careful = self.is_careful(actor).then_some(Order::Tactics { tactics: Tactics::Careful });
        let orders: Vec<_> = to_careful.into_iter().chain(select).chain([Order::Engage(Firing::default())]).collect();
        self.recording.fight_mut().set_controller(actor, Some(Script::new(&orders)));
        self.note_orders(actor, at_moves, orders);
    }

    fn is_careful(&self, actor: ActorId) -> bool {
        self.scenario.actors.get(actor.index()).is_some_and(|actor| actor.tactics == Tactics::Careful)
    }

    /// Of those that only hand an actor over.
    fn note_orders(&mut self, actor: ActorId, at_moves: u32, orders: impl IntoIterator<Item = Order>) {
        for order in orders {
            self.played.push(PlayedOrder { at_moves, actor, order, command: None, is_step: false });
        }
    }

    fn go_on(&mut self, from_moves: u32) -> Result<(), PlayError> {
        self.recording.note_change(from_moves);
        self.is_waiting = self.recording.run(u32::MAX)? == Pause::NeedsOrder(self.player);
        if self.is_waiting {
            // A script would start a new order here too, and so let go of a reaction or a charge.
            self.recording.fight_mut().world_mut().start_order(self.player, None)?;
        }
        Ok(())
    }
}

/// The slot to go back to, for someone whose active slot has a shield or nothing.
fn hand_with_weapon(loadout: &Loadout) -> Option<usize> {
    let slots = loadout.slots();
    let has_weapon =
        |slot: &Slot| slot.possession.is_some_and(|index| loadout.possessions()[index].gear.item().shield.is_none());
    let is_armed = slots.iter().any(|slot| slot.active && has_weapon(slot));
    slots.iter().position(has_weapon).filter(|_| !is_armed)
}
