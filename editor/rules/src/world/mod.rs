//! One fight: who is in it, what is in the air, and the clock.
//!
//! This folder holds the state and the public interface. What an actor can do is in `acts`, what a weapon's parts do
//! is in `parts`, and what a hit does is in `hits`. Those are functions that take the world.

pub(crate) mod agents;
mod clock;
mod crowd;
pub(crate) mod fighter;
mod fighters;
mod forecast;
mod gun_view;
pub(crate) mod ledger;
pub(crate) mod log;
mod report;
mod result;
mod roster;
pub(crate) mod same_move;
pub(crate) mod saved;
mod sight;
pub(crate) mod stance;
mod view;

use std::sync::Arc;

pub(crate) use clock::NEVER;
pub use forecast::Forecast;
pub use gun_view::{DeviceView, GunView};
pub use report::{ActorState, Object, ObjectKind, Outcome, Stacks, Tally, ThingState};
pub use view::ActorView;

use crate::events::Event;
use crate::geometry::{Strip, arc_threshold};
use crate::{ActorId, Catalog, Denial, Point, RuleSet, TeamId, Terrain, Trial};
use agents::Agents;
use fighters::Fighters;
use ledger::Ledger;
use log::Log;
use result::Standings;
use roster::Roster;
use same_move::SameMove;

/// One fight under way. A clone goes on exactly as the original does, given the same commands.
#[derive(Clone)]
pub struct World {
    pub(crate) setting: Arc<Setting>,
    pub(crate) roster: Arc<Roster>,
    trial: Trial,
    pub(crate) fighters: Fighters,
    /// Those who are neither down nor removed, in the order of their ids.
    pub(crate) standing: Vec<ActorId>,
    pub(crate) agents: Agents,
    pub(crate) ledger: Ledger,
    /// How many more effects the act under way may set off.
    pub(crate) effects_left: u32,
    pub(crate) now: u32,
    pub(crate) log: Log,
    pub(crate) same_move: SameMove,
    /// How many devices have been put down, which is the id of the latest.
    pub(crate) devices_placed: u64,
    standings: Standings,
}

/// What does not change during a fight.
pub(crate) struct Setting {
    pub(crate) catalog: Arc<Catalog>,
    pub(crate) rules: RuleSet,
    pub(crate) terrain: Terrain,
    /// The cosine of half the arc that a shield protects.
    pub(crate) shield_arc: f64,
}

impl World {
    /// An empty world at move 0. The same trial and commands always give the same events.
    pub fn new(catalog: Arc<Catalog>, rules: &RuleSet, terrain: Terrain, trial: Trial) -> Self {
        let shield_arc = arc_threshold(rules.shield_arc_degrees);
        Self {
            setting: Arc::new(Setting { catalog, rules: rules.clone(), terrain, shield_arc }),
            roster: Arc::default(),
            trial,
            fighters: Fighters::default(),
            standing: Vec::new(),
            agents: Agents::default(),
            ledger: Ledger::default(),
            effects_left: 0,
            now: 0,
            log: Log::recording(),
            same_move: SameMove::default(),
            devices_placed: 0,
            standings: Standings::default(),
        }
    }

    /// The definitions that it runs on.
    pub fn catalog(&self) -> &Catalog {
        &self.setting.catalog
    }

    /// The rules that it runs on.
    pub fn rules(&self) -> &RuleSet {
        &self.setting.rules
    }

    /// Its walls, cover and light.
    pub fn terrain(&self) -> &Terrain {
        &self.setting.terrain
    }

    /// The time since it began.
    pub fn now_moves(&self) -> u32 {
        self.now
    }

    /// The teams' names, by [`TeamId::index`].
    pub fn teams(&self) -> &[String] {
        &self.roster.teams
    }

    /// One actor, standing or down.
    ///
    /// # Errors
    /// If there is no such actor, or it was removed.
    #[inline]
    pub fn actor(&self, id: ActorId) -> Result<ActorView<'_>, Denial> {
        match self.fighters.get(id.index()) {
            Some(fighter) if !fighter.is_removed() => Ok(ActorView::new(self, id, fighter)),
            _ => Err(Denial::NoSuchActor(id)),
        }
    }

    /// The actor with this name, standing or down.
    pub fn actor_named(&self, name: &str) -> Option<ActorView<'_>> {
        self.actor(self.roster.latest_named(name)?).ok()
    }

    /// Everyone, standing or down, in the order in which they were spawned.
    pub fn actors(&self) -> impl Iterator<Item = ActorView<'_>> {
        (0..self.fighters.len()).filter_map(|index| self.actor(ActorId(index)).ok())
    }

    /// Those who are not down, in the same order.
    pub fn standing_actors(&self) -> impl Iterator<Item = ActorView<'_>> {
        self.standing.iter().map(|id| ActorView::new(self, *id, &self.fighters[*id]))
    }

    /// Those who stand within a distance of the way between two places, in the same order. Give one place twice for a
    /// circle. It may give others too, so test each one. In a crowd it is much quicker than [`World::standing_actors`].
    pub fn standing_actors_near(&self, from: Point, to: Point, within_m: f64) -> impl Iterator<Item = ActorView<'_>> {
        let ids = self.standing_near(|| Strip::between(from, to, within_m));
        (0..ids.len()).map(move |place| ActorView::new(self, ids[place], &self.fighters[ids[place]]))
    }

    /// The name of any actor that an event can mention, even one that has been removed since.
    pub fn name_of(&self, id: ActorId) -> Option<&str> {
        self.roster.profiles.get(id.index()).map(|profile| profile.name.as_str())
    }

    /// The shots under way, the hazards and the devices.
    pub fn objects(&self) -> Vec<Object> {
        self.agents.objects(self.now)
    }

    /// How the fight stands, with an entry for each actor that was ever spawned.
    pub fn outcome(&self) -> Outcome {
        Outcome {
            moves: self.standings.decision.map_or(self.now, |decision| decision.at_moves),
            winner: self.winner().map(TeamId::index),
            is_draw: self.is_draw(),
            tallies: self.fighters.iter().map(|fighter| fighter.tally).collect(),
            down_at_moves: self.fighters.iter().map(|fighter| fighter.body.down_at).collect(),
        }
    }

    /// The events since this was last called, in order. They pile up until it is.
    pub fn take_events(&mut self) -> Vec<Event> {
        self.log.take_events()
    }

    /// Turns the recording of events off, which is faster, or on again. The fight is the same either way.
    pub fn record_events(&mut self, is_on: bool) {
        if is_on != self.log.is_recording() {
            self.log = if is_on { Log::recording() } else { Log::default() };
        }
    }
}

impl std::fmt::Debug for World {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut fields = formatter.debug_struct("World");
        fields.field("now_moves", &self.now).field("standing", &self.standing).field("winner", &self.winner());
        fields.finish_non_exhaustive()
    }
}
