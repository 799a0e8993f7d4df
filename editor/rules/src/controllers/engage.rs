//! Attacking until the target, or every enemy, is down.

use serde::{Deserialize, Serialize};

use super::shooting::{self, GunAct, PAUSE_MOVES};
use super::targets::standing_target;
use crate::{ActorId, Command, Controller, Denial, Firing, Progress, SecondaryKind, World};

/// How near to come to a target who is out of reach or out of sight.
const CLOSING_M: f64 = 1.0;

/// Attacks with the active slot until the target, or with none every enemy, is down. It reloads and mends as needed,
/// and closes in if it picks its own targets. [`Default`] fires careful single shots at the nearest enemy.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Engage {
    target: Option<ActorId>,
    firing: Firing,
    /// The attacks that the actor's order had when this took over.
    earlier_attacks: Option<u32>,
    /// The pulls of this order when it last thought of changing slot.
    pulls_seen: u32,
    /// Whether the active slot's devices are doing its work, so that the other slot may have a turn.
    is_slot_idle: bool,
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

    #[inline]
    fn attack(&mut self, world: &mut World, id: ActorId, target_id: ActorId) -> Result<Progress, Denial> {
        let actor = world.actor(id)?;
        let target = world.actor(target_id)?;
        if !actor.has_gun() {
            return world.command_one_act(id, &Command::Strike { target: target_id, technique: None });
        }
        let gun = actor.gun()?;
        actor.check_sight(target)?;
        if shooting::wants_secondary(actor, gun, target, self.firing.uses_secondary) {
            return world.command_one_act(id, &Command::Secondary { target: Some(target_id) });
        }
        let mut gunfire = shooting::gunfire(actor, target, &self.firing);
        gunfire.releases_charge = self.firing.uses_secondary
            && gun.secondary().kind == SecondaryKind::ReleaseCharge
            && shooting::wants_to_release(actor, gun, target);
        let act = shooting::next_act(actor, gun, target, gunfire.is_burst)?;
        self.is_slot_idle |= matches!(act, GunAct::Wait { .. });
        act.begin(world, id, gunfire)
    }
}

impl Controller for Engage {
    #[inline]
    fn act(&mut self, world: &mut World, id: ActorId) -> Result<Progress, Denial> {
        let actor = world.actor(id)?;
        let earlier_attacks = *self.earlier_attacks.get_or_insert(actor.attacks_in_order());
        let attacks = actor.attacks_in_order().saturating_sub(earlier_attacks);
        if self.firing.most_attacks.is_some_and(|most| attacks >= most) {
            return Ok(Progress::Done);
        }
        let Ok(target) = standing_target(actor, self.target) else { return Ok(Progress::Done) };
        let target = target.id();
        if self.firing.alternates {
            self.alternate(world, id, actor.pulls_in_order());
        }
        match self.attack(world, id, target) {
            Err(Denial::OutOfRange { .. } | Denial::TooDark { .. } | Denial::WallInTheWay) if self.target.is_none() => {
                close_in(world, id, target)
            }
            // Passing the result on whole would copy a denial's room for every act.
            Ok(progress) => Ok(progress),
            Err(denial) => Err(denial),
        }
    }
}

fn close_in(world: &mut World, actor: ActorId, target: ActorId) -> Result<Progress, Denial> {
    let approach = Command::Approach { place: world.actor(target)?.at(), within_m: CLOSING_M };
    match world.command_one_act(actor, &approach) {
        Ok(Progress::UnderWay) => Ok(Progress::UnderWay),
        _ => world.command_one_act(actor, &Command::Wait { moves: PAUSE_MOVES }),
    }
}
