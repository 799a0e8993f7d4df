//! Overwatch: firing at enemies who move in a sector.

use serde::{Deserialize, Serialize};

use super::danger::IntendedShot;
use super::{Careful, shooting};
use crate::{ActorId, Command, Controller, Denial, Firing, Gunfire, Overwatch, Progress, Sector, Volley, World};

/// Keeps a gun loaded and aimed at a sector, and fires at each enemy who moves in it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sentry {
    overwatch: Overwatch,
    /// When it was first asked to act.
    started_at_moves: Option<u32>,
    #[serde(default)]
    is_careful: bool,
    /// Present while he has left his watch to answer fire.
    #[serde(default)]
    answer: Option<Box<Careful>>,
}

impl Sentry {
    /// Its time counts from when it first acts.
    pub fn new(overwatch: Overwatch) -> Self {
        Self { overwatch, started_at_moves: None, is_careful: false, answer: None }
    }

    /// One who holds fire while a friend or he himself would likely be hit, and who leaves his watch to fight anyone who
    /// attacks him (rule F13).
    pub fn careful(overwatch: Overwatch) -> Self {
        Self { is_careful: true, ..Self::new(overwatch) }
    }

    /// The next act against someone who has attacked him since his watch began, unless that one is down.
    fn answer_fire(&mut self, world: &mut World, id: ActorId, since_moves: u32) -> Result<Progress, Denial> {
        if let Some(answer) = &mut self.answer
            && answer.act(world, id)? == Progress::UnderWay
        {
            return Ok(Progress::UnderWay);
        }
        let attack = world.actor(id)?.last_attacked().filter(|(_, at_moves)| *at_moves >= since_moves);
        #[allow(clippy::field_reassign_with_default, reason = "no other crate could write it as a literal")]
        let answer = attack.map(|(attacker, _)| {
            let mut firing = Firing::default();
            firing.aim = self.overwatch.aim;
            firing.volley = self.overwatch.volley;
            Box::new(Careful::new(Some(attacker), &firing))
        });
        self.answer = answer;
        self.answer.as_mut().map_or(Ok(Progress::Done), |answer| answer.act(world, id))
    }

    /// The next act of a reaction, if one is under way and can still succeed.
    fn react(&self, world: &mut World, id: ActorId) -> Result<Progress, Denial> {
        let actor = world.actor(id)?;
        let mover = actor.reacting_to().and_then(|mover| world.actor(mover).ok());
        let Some(target) = mover.filter(|mover| !mover.is_down()) else { return Ok(Progress::Done) };
        let gun = actor.gun()?;
        let mut gunfire = Gunfire::at(target.id());
        gunfire.is_burst = self.overwatch.volley == Volley::Burst;
        if self.is_careful && IntendedShot::new(actor, gun, &gunfire, target.at()).endangered(actor.at()).is_some() {
            return Ok(Progress::Done);
        }
        match shooting::next_command(actor, gun, target.at(), gunfire) {
            Ok(command) => world.command_one_act(id, &command),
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
        if self.is_careful && self.answer_fire(world, actor, started_at_moves)? == Progress::UnderWay {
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
        sector.ends_when_attacked = self.is_careful;
        world.command_one_act(actor, &Command::Watch(sector))
    }
}
