//! Overwatch: firing at enemies who move in a sector.

use serde::{Deserialize, Serialize};

use super::shooting;
use crate::{ActorId, Command, Controller, Denial, Gunfire, Overwatch, Progress, Sector, Volley, World};

/// Keeps a gun loaded and aimed at a sector, and fires at each enemy who moves in it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sentry {
    overwatch: Overwatch,
    /// When it was first asked to act.
    started_at_moves: Option<u32>,
}

impl Sentry {
    /// Its time counts from when it first acts.
    pub fn new(overwatch: Overwatch) -> Self {
        Self { overwatch, started_at_moves: None }
    }

    /// The next act of a reaction, if one is under way and can still succeed.
    fn react(&self, world: &mut World, id: ActorId) -> Result<Progress, Denial> {
        let actor = world.actor(id)?;
        let mover = actor.reacting_to().and_then(|mover| world.actor(mover).ok());
        let Some(target) = mover.filter(|mover| !mover.is_down()) else { return Ok(Progress::Done) };
        let gunfire = Gunfire::at(target.id());
        match shooting::next_act(actor, actor.gun()?, target, self.overwatch.volley == Volley::Burst) {
            Ok(act) => act.begin(world, id, gunfire),
            Err(Denial::OutOfRange { .. }) => Ok(Progress::Done),
            Err(denial) => Err(denial),
        }
    }
}

impl Controller for Sentry {
    fn act(&mut self, world: &mut World, actor: ActorId) -> Result<Progress, Denial> {
        let Overwatch { bearing_degrees, arc_degrees, aim, volley, moves, .. } = self.overwatch;
        let now_moves = world.now_moves();
        let started_at_moves = *self.started_at_moves.get_or_insert(now_moves);
        if self.react(world, actor)? == Progress::UnderWay {
            return Ok(Progress::UnderWay);
        }
        let moves_left = moves.map(|moves| started_at_moves.saturating_add(moves).saturating_sub(now_moves));
        if moves_left == Some(0) {
            return Ok(Progress::Done);
        }
        world.command_one_act(actor, &Command::FaceBearing { degrees: bearing_degrees })?;
        if world.actor(actor)?.gun()?.is_empty() {
            return world.command_one_act(actor, &Command::Reload);
        }
        let aiming = Command::Aim { target: None, level: aim, most_moves: None };
        if world.command_one_act(actor, &aiming)? == Progress::UnderWay {
            return Ok(Progress::UnderWay);
        }
        let mut sector = Sector::new(bearing_degrees, arc_degrees);
        sector.is_burst = volley == Volley::Burst;
        sector.moves = moves_left;
        world.command_one_act(actor, &Command::Watch(sector))
    }
}
