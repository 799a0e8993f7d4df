//! Attacking until the target, or every enemy, is down.

use serde::{Deserialize, Serialize};

use super::shooting::{self, PAUSE_MOVES};
use super::targets::{devices, standing_target};
use crate::{ActorId, ActorView, Command, Controller, Denial, Firing, Object, Point, Progress, World};

/// How near to come to a target who is out of reach or out of sight.
pub(super) const CLOSING_M: f64 = 1.0;

/// Attacks with the active slot until the target, or with none every enemy, is down. It reloads and mends as needed,
/// and closes in if it picks its own targets. [`Default`] fires careful single shots at the nearest enemy.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Engage {
    pub(super) target: Option<ActorId>,
    pub(super) firing: Firing,
    /// The attacks that the actor's order had when this took over.
    earlier_attacks: Option<u32>,
    /// The pulls of this order when it last thought of changing slot.
    pulls_seen: u32,
    /// Whether the active slot's devices are doing its work, so that the other slot may have a turn.
    is_slot_idle: bool,
    /// Whether a wall keeps the actor from closing in, which has been reported.
    #[serde(default)]
    is_stuck: bool,
}

/// What to attack next.
#[derive(Clone, Copy)]
pub(super) enum Target {
    Actor(ActorId),
    Device(Object),
}

impl Target {
    pub(super) fn place(self, world: &World) -> Result<Point, Denial> {
        match self {
            Self::Actor(id) => Ok(world.actor(id)?.at()),
            Self::Device(device) => Ok(device.at),
        }
    }
}

impl Engage {
    /// Attacks `target`, in the way that `firing` says. The name in `firing` is not read.
    pub fn new(target: Option<ActorId>, firing: &Firing) -> Self {
        let mut firing = firing.clone();
        firing.target = None;
        Self { target, firing, ..Self::default() }
    }

    fn alternate(&mut self, world: &mut World, actor: ActorId, pulls: u32) {
        if pulls != self.pulls_seen || self.is_slot_idle {
            // With no second gun, the first simply goes on.
            let _ = world.command_one_act(actor, &Command::SwitchGun);
        }
        self.pulls_seen = pulls;
        self.is_slot_idle = false;
    }

    /// None once the order is carried out. A pair changes slot here, if it takes turns.
    #[inline(always)]
    pub(super) fn next_target(&mut self, world: &mut World, id: ActorId) -> Result<Option<Target>, Denial> {
        let actor = world.actor(id)?;
        let earlier_attacks = *self.earlier_attacks.get_or_insert(actor.attacks_in_order());
        let attacks = actor.attacks_in_order().saturating_sub(earlier_attacks);
        if self.firing.most_attacks.is_some_and(|most| attacks >= most) {
            return Ok(None);
        }
        let target = if self.firing.at_devices {
            devices(actor, self.target).first().copied().map(Target::Device)
        } else {
            standing_target(actor, self.target).ok().map(|target| Target::Actor(target.id()))
        };
        if self.firing.alternates && target.is_some() {
            self.alternate(world, id, actor.pulls_in_order());
        }
        Ok(target)
    }

    /// The next command of an attack from where the actor stands.
    #[inline(always)]
    pub(super) fn next_command(&mut self, actor: ActorView<'_>, target: Target) -> Result<Command, Denial> {
        let target = match target {
            Target::Actor(id) => actor.world().actor(id)?,
            Target::Device(device) => {
                let gunfire = shooting::gunfire_at_device(actor, &device, &self.firing)?;
                return shooting::next_command(actor, actor.gun()?, device.at, gunfire);
            }
        };
        if !actor.has_gun() {
            return Ok(Command::Strike { target: target.id(), technique: None });
        }
        let gun = actor.gun()?;
        actor.check_sight(target)?;
        if shooting::wants_secondary(actor, gun, target, &self.firing) {
            return Ok(Command::Secondary { target: Some(target.id()) });
        }
        let mut gunfire = shooting::gunfire(actor, target, &self.firing);
        gunfire.releases_charge = shooting::wants_to_release(actor, gun, target, &self.firing);
        let command = shooting::next_command(actor, gun, target.at(), gunfire);
        self.is_slot_idle |= matches!(command, Ok(Command::Wait { .. }));
        command
    }

    /// Walks straight at the target. At a wall he says so once, and waits for the target to come out.
    fn close_in(&mut self, world: &mut World, actor: ActorId, target: Target) -> Result<Progress, Denial> {
        let approach = Command::Approach { place: target.place(world)?, within_m: CLOSING_M };
        let stopped_by = match world.command_one_act(actor, &approach) {
            Ok(Progress::UnderWay) => {
                self.is_stuck = false;
                return Ok(Progress::UnderWay);
            }
            Ok(Progress::Done) => Denial::WallInTheWay,
            Err(denial) => denial,
        };
        if !std::mem::replace(&mut self.is_stuck, true) {
            world.report_denial(actor, stopped_by);
        }
        world.command_one_act(actor, &Command::Wait { moves: PAUSE_MOVES })
    }
}

impl Controller for Engage {
    #[inline]
    fn act(&mut self, world: &mut World, id: ActorId) -> Result<Progress, Denial> {
        let Some(target) = self.next_target(world, id)? else { return Ok(Progress::Done) };
        let progress = match self.next_command(world.actor(id)?, target) {
            Ok(ref command) => world.command_one_act(id, command),
            Err(denial) => Err(denial),
        };
        match progress {
            Err(denial) if self.target.is_none() && is_matter_of_place(&denial) => self.close_in(world, id, target),
            // Passing the result on whole would copy a denial's room for every act.
            Ok(progress) => Ok(progress),
            Err(denial) => Err(denial),
        }
    }
}

/// Whether going nearer, or round something, would help.
pub(super) fn is_matter_of_place(denial: &Denial) -> bool {
    matches!(denial, Denial::OutOfRange { .. } | Denial::TooDark { .. } | Denial::WallInTheWay)
}
