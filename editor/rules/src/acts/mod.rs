//! What an actor can do: from a command to its next act, and from an act to its effect.

mod changes;
pub(crate) mod faults;
pub(crate) mod firing;
pub(crate) mod heat;
pub(crate) mod melee;
mod mending;
mod movement;
mod overwatch;
pub(crate) mod pull;
mod throwing;

use serde::{Deserialize, Serialize};

use crate::events::Happening;
use crate::parts::{reload, secondary};
use crate::world::NEVER;
use crate::{ActorId, Command, Denial, ItemId, Point, Posture, Progress, Sector, TriggerKind, World};
use changes::GearChange;

/// Something that takes effect when its time is up.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Act {
    /// Nothing. The actor needs an order when it is due, which is later if it was stunned or its act was spoilt.
    Free,
    Wait,
    Watch(Sector),
    React {
        target: ActorId,
    },
    Aim {
        recoil: f64,
    },
    /// Charging to this share of a full charge, or spinning up.
    WindUp {
        kind: TriggerKind,
        share: f64,
        restarts_when_wounded: bool,
    },
    Secondary {
        target: Option<ActorId>,
    },
    /// The first round of a pull, with how many the pull has.
    Pull {
        target: ActorId,
        rounds: u32,
    },
    /// A later round of a burst.
    Round,
    Reload {
        gun: ItemId,
        rounds: u32,
    },
    Mend,
    /// Getting the weapon back in hand after a miss.
    Recover,
    Strike {
        target: ActorId,
    },
    Throw {
        target: ActorId,
    },
    Spit {
        target: ActorId,
    },
    Step {
        to: Point,
    },
    Change(Box<GearChange>),
    Posture(Posture),
}

impl Act {
    /// Whether a command or an interruption may cut it short.
    pub(crate) fn is_waiting(&self) -> bool {
        matches!(self, Self::Wait | Self::Watch(_))
    }

    /// Whether anything comes of it when it ends.
    pub(crate) fn has_effect(&self) -> bool {
        !self.is_waiting() && !matches!(self, Self::Free)
    }

    /// Whether it is an attack, or leads up to one.
    pub(crate) fn needs_enemy(&self) -> bool {
        match self {
            Self::Watch(_) | Self::React { .. } | Self::Aim { .. } | Self::WindUp { .. } | Self::Secondary { .. } => {
                true
            }
            Self::Pull { .. } | Self::Round | Self::Strike { .. } | Self::Throw { .. } | Self::Spit { .. } => true,
            Self::Free | Self::Wait | Self::Reload { .. } | Self::Mend | Self::Recover => false,
            Self::Step { .. } | Self::Change(_) | Self::Posture(_) => false,
        }
    }
}

/// Begins the next act that a command calls for. If it is denied, nothing has changed.
#[inline]
pub(crate) fn begin_next_act(world: &mut World, actor: ActorId, command: &Command) -> Result<Progress, Denial> {
    match command {
        Command::Fire(gunfire) => firing::begin_next_act(world, actor, gunfire),
        Command::Aim { target, level, most_moves } => {
            firing::begin_aiming_at(world, actor, *target, *level, *most_moves)
        }
        Command::Reload => reload::begin(world, actor),
        Command::Mend => mending::begin(world, actor),
        Command::Secondary { target } => secondary::begin(world, actor, *target),
        Command::Strike { target, technique } => melee::begin(world, actor, *target, technique.as_deref()),
        Command::Throw { target } => throwing::begin_throw(world, actor, *target),
        Command::Spit { target } => throwing::begin_spit(world, actor, *target),
        Command::Move { to } => movement::begin_step(world, actor, *to, 0.0),
        Command::Approach { place, within_m } => movement::begin_step(world, actor, *place, *within_m),
        Command::Face { target } => movement::face_actor(world, actor, *target),
        Command::FaceBearing { degrees } => movement::face_bearing(world, actor, *degrees),
        Command::Posture(posture) => Ok(movement::begin_posture(world, actor, *posture)),
        Command::Change(change) => changes::begin(world, actor, GearChange::Own(change.clone())),
        Command::Stage(change) => changes::begin(world, actor, GearChange::Staged(change.clone())),
        Command::Loot { body, item } => {
            changes::begin(world, actor, GearChange::Loot { body: *body, item: item.clone() })
        }
        Command::SwitchGun => changes::switch_gun(world, actor),
        Command::Watch(sector) => overwatch::begin(world, actor, *sector),
        Command::Wait { moves } => Ok(world.begin(actor, Act::Wait, *moves)),
        Command::Idle => Ok(world.begin(actor, Act::Wait, NEVER)),
    }
}

/// Lets the act whose time is up take effect.
#[inline]
pub(crate) fn complete(world: &mut World, actor: ActorId) {
    let schedule = &mut world.fighters[actor].schedule;
    // An interrupted wait ends before its time.
    schedule.ready_at = world.now;
    match std::mem::replace(&mut schedule.act, Act::Free) {
        Act::Free | Act::Wait | Act::Watch(_) => {}
        Act::React { target } => world.record(actor, || Happening::Reacted { target }),
        Act::Aim { recoil } => {
            world.fighters[actor].gunnery.recoil = recoil;
            world.record(actor, || Happening::Aimed { recoil });
        }
        Act::WindUp { kind, share, .. } => {
            world.fighters[actor].order.charge = Some(share);
            world.record(actor, || Happening::WoundUp { trigger: kind, share });
        }
        Act::Secondary { target } => secondary::complete(world, actor, target),
        Act::Pull { target, rounds } => pull::complete(world, actor, target, rounds),
        Act::Round => pull::fire_round(world, actor),
        Act::Reload { gun, rounds } => reload::complete(world, actor, gun, rounds),
        Act::Mend => mending::complete(world, actor),
        Act::Recover => world.record(actor, || Happening::Recovered),
        Act::Strike { target } => melee::complete(world, actor, target),
        Act::Throw { target } => throwing::complete_throw(world, actor, target),
        Act::Spit { target } => throwing::complete_spit(world, actor, target),
        Act::Step { to } => movement::complete_step(world, actor, to),
        Act::Change(change) => changes::complete(world, actor, &change),
        Act::Posture(posture) => movement::complete_posture(world, actor, posture),
    }
}

/// Begins what follows with no new order: the rest of a burst, the recovery from a miss, or the rest of a command.
#[inline]
pub(crate) fn carry_on(world: &mut World, actor: ActorId) -> Progress {
    let fighter = &mut world.fighters[actor];
    if fighter.gunnery.burst.is_some() {
        let gap_moves = pull::gap_moves(&world.fighters[actor]);
        return world.begin(actor, Act::Round, gap_moves);
    }
    if fighter.schedule.recovery_moves > 0 {
        let moves = std::mem::take(&mut fighter.schedule.recovery_moves);
        return world.begin(actor, Act::Recover, moves);
    }
    if fighter.schedule.interrupt_at <= world.now {
        fighter.schedule.interrupt_at = NEVER;
        fighter.order.command = None;
    }
    let Some(command) = fighter.order.command.take() else { return Progress::Done };
    if !takes_more_acts(world, actor, &command) {
        return Progress::Done;
    }
    match begin_next_act(world, actor, &command) {
        Ok(Progress::UnderWay) => {
            world.fighters[actor].order.command = Some(command);
            Progress::UnderWay
        }
        Ok(Progress::Done) => Progress::Done,
        Err(denial) => {
            world.deny(actor, denial);
            Progress::Done
        }
    }
}

fn takes_more_acts(world: &World, actor: ActorId, command: &Command) -> bool {
    let fighter = &world.fighters[actor];
    let has_pulled = fighter.order.pulls > 0;
    match command {
        Command::Move { .. } | Command::Approach { .. } => true,
        Command::Fire(_) => !has_pulled,
        Command::Secondary { .. } => !has_pulled && fighter.held_gun().is_some_and(|(gun, _)| gun.secondary.fires()),
        _ => false,
    }
}
