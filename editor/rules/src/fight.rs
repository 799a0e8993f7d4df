//! A world together with the controllers of its actors.

use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::world::NEVER;
use crate::world::saved::SavedWorld;
use crate::{
    Actor, ActorId, Catalog, Command, Controller, Denial, LoadError, Pause, Progress, RuleSet, SaveError, Script,
    SetupError, World, save,
};

/// Far more than any list of orders needs. A controller that gives more at one instant would never let time pass.
const MOST_ORDERS_AT_ONCE: u32 = 100_000;
/// If a new enemy is spawned, a player who was left waiting is asked again within this time.
const PLAYER_WAIT_MOVES: u32 = 10;

/// A world whose actors act by themselves, except those that have no controller: for them it pauses.
///
/// When the last enemy falls, everyone breaks off his attack. The shots that are in flight land, and the survivors finish
/// [what needs no enemy](Controller::has_work_without_enemies). Then it answers [`Pause::Won`] or [`Pause::Draw`] to
/// every call, until an enemy is spawned.
#[derive(Clone, Debug)]
pub struct Fight<C = Script> {
    world: World,
    /// By actor id. An actor past its end has none.
    controllers: Vec<Option<C>>,
    end: End,
    /// The latest instant at which a controller was asked, and how often.
    asked_at_moves: u32,
    times_asked: u32,
}

/// When a scenario stops though no team has won.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct End {
    pub(crate) limit_moves: u32,
    pub(crate) with_orders: bool,
}

impl Default for End {
    fn default() -> Self {
        Self { limit_moves: NEVER, with_orders: false }
    }
}

#[derive(Serialize, Deserialize)]
struct SavedFight<Controllers> {
    world: SavedWorld,
    controllers: Controllers,
    end: End,
}

impl<C: Controller> Fight<C> {
    /// Nobody in the world has a controller yet.
    pub fn new(world: World) -> Self {
        Self::with(world, Vec::new(), End::default())
    }

    pub(crate) fn with(world: World, controllers: Vec<Option<C>>, end: End) -> Self {
        Self { world, controllers, end, asked_at_moves: 0, times_asked: 0 }
    }

    /// The same fight under controllers of another type, such as an enum of a game's own and [`Script`].
    pub fn map_controllers<D: Controller>(self, mut convert: impl FnMut(C) -> D) -> Fight<D> {
        let controllers = self.controllers.into_iter().map(|controller| controller.map(&mut convert)).collect();
        Fight::with(self.world, controllers, self.end)
    }

    /// Makes it end at an instant with [`Pause::TimeUp`], or with none, not by time. Without a limit, controllers who
    /// cannot get at each other wait for ever.
    pub fn set_time_limit(&mut self, limit_moves: Option<u32>) {
        self.end.limit_moves = limit_moves.unwrap_or(NEVER);
    }

    /// The world, to read.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The world, to command actors and take its events.
    pub fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    /// Adds an actor, with a controller or for a player. Controllers that had run out of things to do are asked again.
    ///
    /// # Errors
    /// As for [`World::spawn`].
    pub fn spawn(&mut self, actor: &Actor, controller: Option<C>) -> Result<ActorId, SetupError> {
        let id = self.world.spawn(actor)?;
        for (index, _) in self.controllers.iter().enumerate().filter(|(_, controller)| controller.is_some()) {
            self.world.wake_if_idle(ActorId(index));
        }
        self.set_controller(id, controller);
        Ok(id)
    }

    /// An actor's controller, if it has one.
    pub fn controller(&self, actor: ActorId) -> Option<&C> {
        self.controllers.get(actor.index())?.as_ref()
    }

    /// Gives an actor to a controller, or with none to a player, and returns the one that it had. That takes effect
    /// when the actor next needs an order, which [`World::interrupt_at`] brings forward. An unknown actor is ignored.
    pub fn set_controller(&mut self, actor: ActorId, controller: Option<C>) -> Option<C> {
        self.world.actor(actor).ok()?;
        if self.controllers.len() <= actor.index() {
            self.controllers.resize_with(actor.index() + 1, || None);
        }
        std::mem::replace(&mut self.controllers[actor.index()], controller)
    }

    /// Goes on until a player needs an order, the fight is decided, nothing is due, or the time is up.
    pub fn advance(&mut self) -> Pause {
        self.run(NEVER)
    }

    /// Goes on up to and including an instant, unless a player needs an order or the fight ends before.
    pub fn advance_to(&mut self, moves: u32) -> Pause {
        match self.run(moves) {
            Pause::NothingDue if !self.end.with_orders && moves != NEVER => {
                self.world.reach(moves.min(self.end.limit_moves));
                self.pause_for_time(moves)
            }
            pause => pause,
        }
    }

    /// Does the one thing that is due next, unless that is after an instant. Returns none if the fight can go on.
    #[inline]
    pub fn step(&mut self, until_moves: u32) -> Option<Pause> {
        if let Some(result) = self.world.result()
            && !self.has_work_without_enemies()
        {
            return Some(result);
        }
        if self.end.with_orders && self.world.is_everyone_idle() {
            return Some(self.world.result().unwrap_or(Pause::NothingDue));
        }
        let was_one_sided = self.world.is_one_sided();
        let pause = self.world.step(until_moves.min(self.end.limit_moves));
        if self.world.is_one_sided() && !was_one_sided {
            self.world.stand_down();
        }
        let actor = match pause? {
            Pause::NeedsOrder(actor) => actor,
            Pause::Won(_) | Pause::Draw => return None,
            Pause::TimeReached if until_moves < self.end.limit_moves => return Some(Pause::TimeReached),
            Pause::TimeReached => return Some(self.world.result().unwrap_or(Pause::TimeUp)),
            pause => return Some(self.world.result().unwrap_or(pause)),
        };
        let Some(Some(controller)) = self.controllers.get_mut(actor.index()) else {
            return self.pause_for_player(actor);
        };
        let now_moves = self.world.now_moves();
        self.times_asked = if self.asked_at_moves == now_moves { self.times_asked + 1 } else { 1 };
        self.asked_at_moves = now_moves;
        let answer = if self.times_asked > MOST_ORDERS_AT_ONCE {
            self.times_asked = 0;
            Err(Denial::EndlessCommands)
        } else {
            controller.act(&mut self.world, actor)
        };
        if let Err(denial) = answer {
            self.world.report_denial(actor, denial);
        }
        // Whatever the controller answered, the clock must not be left waiting for it.
        if self.world.actor(actor).is_ok_and(|actor| actor.needs_order()) {
            let idling = self.world.command_one_act(actor, &Command::Idle);
            debug_assert_eq!(idling, Ok(Progress::UnderWay));
        }
        None
    }

    fn has_work_without_enemies(&self) -> bool {
        let mut controllers = self.world.standing_actors().filter_map(|actor| self.controller(actor.id()));
        controllers.any(C::has_work_without_enemies)
    }

    /// A player is not asked while the last shots land, or while the others finish their work.
    fn pause_for_player(&mut self, actor: ActorId) -> Option<Pause> {
        let waiting = Command::Wait { moves: PLAYER_WAIT_MOVES };
        let is_waiting = self.world.is_one_sided() && self.world.command_one_act(actor, &waiting).is_ok();
        (!is_waiting).then_some(Pause::NeedsOrder(actor))
    }

    fn pause_for_time(&self, until_moves: u32) -> Pause {
        if until_moves >= self.end.limit_moves { Pause::TimeUp } else { Pause::TimeReached }
    }

    fn run(&mut self, until_moves: u32) -> Pause {
        loop {
            if let Some(pause) = self.step(until_moves) {
                return pause;
            }
        }
    }
}

impl<C: Serialize> Fight<C> {
    /// Everything but the definitions and the events not yet taken, as JSON.
    ///
    /// # Errors
    /// If a controller cannot be written as JSON, or the content has made a number infinite.
    pub fn save(&self) -> Result<String, SaveError> {
        save::write(&SavedFight { world: SavedWorld::of(&self.world), controllers: &self.controllers, end: self.end })
    }
}

impl<C: DeserializeOwned> Fight<C> {
    /// The fight that [`Fight::save`] wrote. On the same definitions and rules it goes on exactly as the original
    /// would have; on others, as after [`World::with_content`].
    ///
    /// # Errors
    /// If the text is no save, is damaged or of a later format, has no controllers of this type, or names gear that the
    /// catalog cannot give.
    pub fn load(text: &str, catalog: Arc<Catalog>, rules: &RuleSet) -> Result<Self, LoadError> {
        let saved: SavedFight<Vec<Option<C>>> = save::read(text)?;
        let world = saved.world.restore(catalog, rules)?;
        Ok(Self { world, controllers: saved.controllers, end: saved.end, asked_at_moves: 0, times_asked: 0 })
    }
}
