//! A scenario's list of orders, carried out one after another.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::targets::standing_target;
use super::{Engage, Sentry, shooting};
use crate::{ActorId, AimLevel, Command, Controller, Denial, Firing, Order, Progress, SecondaryKind, Volley, World};

/// Carries out [`Order`]s one after another. An impossible order is reported as an event, and passed over.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Script {
    orders: Arc<[Order]>,
    /// The place of the present order.
    place: usize,
    /// None until the present order has been started.
    running: Option<Running>,
    break_off: BreakOff,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Running {
    Engage(Engage),
    Sentry(Sentry),
    Other {
        target: Option<ActorId>,
        /// Whether an order that is a single act has had it.
        has_acted: bool,
    },
}

/// The next order to break off, at or after the present one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum BreakOff {
    NotLookedFor,
    None,
    At { place: usize, at_moves: u32 },
}

impl Script {
    /// Starts with the first order.
    pub fn new(orders: &[Order]) -> Self {
        Self { orders: orders.into(), place: 0, running: None, break_off: BreakOff::NotLookedFor }
    }

    fn go_to(&mut self, place: usize) {
        self.place = place;
        self.running = None;
    }

    /// Gives up the orders before each break-off whose time has come, and has the actor woken for the next.
    #[inline]
    fn heed_break_offs(&mut self, world: &mut World, actor: ActorId) -> Result<(), Denial> {
        loop {
            match self.break_off {
                BreakOff::At { place, at_moves } if at_moves <= world.now_moves() => {
                    self.go_to(place + 1);
                    self.break_off = BreakOff::NotLookedFor;
                }
                // It asks each time, since an earlier interruption of the game's takes the place of its own.
                BreakOff::At { at_moves, .. } => return world.interrupt_at(actor, at_moves),
                BreakOff::None => return Ok(()),
                BreakOff::NotLookedFor => self.break_off = self.next_break_off(),
            }
        }
    }

    fn next_break_off(&self) -> BreakOff {
        for (place, order) in self.orders.iter().enumerate().skip(self.place) {
            if let Order::BreakOff { at_moves } = *order {
                return BreakOff::At { place, at_moves };
            }
        }
        BreakOff::None
    }

    #[inline]
    fn run_order(&mut self, world: &mut World, actor: ActorId) -> Result<Progress, Denial> {
        let order = &self.orders[self.place];
        let running = match &mut self.running {
            Some(running) => running,
            not_started => {
                world.start_order(actor, Some(self.place))?;
                not_started.insert(start(world, actor, order)?)
            }
        };
        match running {
            Running::Engage(engage) => Ok(engage.act(world, actor)?),
            Running::Sentry(sentry) => sentry.act(world, actor),
            Running::Other { has_acted: true, .. } => Ok(Progress::Done),
            Running::Other { target, has_acted } => {
                let Some(command) = next_command(world, actor, order, *target)? else { return Ok(Progress::Done) };
                // Firing and walking take several acts, and so may waiting for the time to break off.
                *has_acted = !matches!(command, Command::Fire(_) | Command::Move { .. } | Command::Idle)
                    && !matches!(order, Order::FollowThrough);
                // Someone told to aim turns to the target even if he then finds that he cannot.
                if let Command::Aim { target: Some(target), .. } = command {
                    world.command_one_act(actor, &Command::Face { target })?;
                }
                world.command_one_act(actor, &command)
            }
        }
    }
}

impl Controller for Script {
    #[inline]
    fn act(&mut self, world: &mut World, actor: ActorId) -> Result<Progress, Denial> {
        loop {
            self.heed_break_offs(world, actor)?;
            if self.place >= self.orders.len() {
                return Ok(Progress::Done);
            }
            match self.run_order(world, actor) {
                Ok(Progress::UnderWay) => return Ok(Progress::UnderWay),
                Ok(Progress::Done) => {}
                // That is the caller's mistake, and no reason to pass an order over.
                Err(denial) if !world.actor(actor)?.needs_order() => return Err(denial),
                Err(denial) => world.report_denial(actor, denial),
            }
            self.go_to(self.place + 1);
        }
    }
}

fn start(world: &World, actor: ActorId, order: &Order) -> Result<Running, Denial> {
    let target_name = match order {
        Order::Aim(firing) | Order::Fire(firing) | Order::Engage(firing) | Order::Secondary(firing) => {
            firing.target.as_ref()
        }
        Order::Strike(striking) | Order::Throw(striking) | Order::Spit(striking) => striking.target.as_ref(),
        Order::Loot { target, .. } => Some(target),
        _ => None,
    };
    let find = |name: &String| {
        let target = world.actor_named(name).map(|target| target.id());
        target.filter(|target| *target != actor).ok_or_else(|| Denial::NoSuchName(name.clone()))
    };
    let target = target_name.map(find).transpose()?;
    Ok(match order {
        Order::Engage(firing) => Running::Engage(Engage::new(target, firing)),
        Order::Overwatch(overwatch) => Running::Sentry(Sentry::new(*overwatch)),
        _ => Running::Other { target, has_acted: false },
    })
}

/// What an order calls for next, or none if it is carried out.
fn next_command(world: &World, id: ActorId, order: &Order, named: Option<ActorId>) -> Result<Option<Command>, Denial> {
    let actor = world.actor(id)?;
    let target = || standing_target(actor, named).map(|target| target.id());
    Ok(Some(match order {
        Order::Fire(firing) => return next_pull(world, id, firing, named),
        Order::Secondary(firing) => return next_secondary(world, id, firing, named),
        Order::FollowThrough => return Ok(actor.shots_in_the_air_moves().map(|moves| Command::Wait { moves })),
        Order::Aim(firing) => {
            Command::Aim { target: Some(target()?), level: firing.aim, most_moves: firing.most_aim_moves }
        }
        Order::Reload => Command::Reload,
        Order::Mend => Command::Mend,
        Order::Strike(striking) => Command::Strike { target: target()?, technique: striking.technique.clone() },
        Order::Throw(_) => Command::Throw { target: target()? },
        Order::Spit(_) => Command::Spit { target: target()? },
        Order::Move { to } => Command::Move { to: *to },
        Order::Posture { posture } => Command::Posture(*posture),
        Order::Wait { moves } => Command::Wait { moves: *moves },
        Order::Loot { item, .. } => Command::Loot { body: named.ok_or(Denial::NeedsTarget)?, item: item.clone() },
        Order::Change(change) => Command::Stage(change.clone()),
        // The world wakes the actor when the time has come.
        Order::BreakOff { .. } => Command::Idle,
        // The others have controllers of their own.
        _ => return Ok(None),
    }))
}

fn next_pull(world: &World, id: ActorId, firing: &Firing, named: Option<ActorId>) -> Result<Option<Command>, Denial> {
    let actor = world.actor(id)?;
    let target = standing_target(actor, named);
    if actor.pulls_in_order() > 0 {
        let is_named_target_down = named.is_some() && target.is_err();
        // A gun that uses no rounds has one shot to a magazine.
        let is_spent = actor.gun().is_ok_and(|gun| gun.is_empty() || gun.rounds_per_shot() == 0);
        let has_had_enough = firing.most_attacks.is_some_and(|most| actor.attacks_in_order() >= most);
        if firing.volley != Volley::Magazine || is_named_target_down || is_spent || has_had_enough {
            return Ok(None);
        }
    }
    Ok(Some(Command::Fire(shooting::gunfire(actor, target?, firing))))
}

fn next_secondary(
    world: &World,
    id: ActorId,
    firing: &Firing,
    named: Option<ActorId>,
) -> Result<Option<Command>, Denial> {
    let actor = world.actor(id)?;
    if actor.pulls_in_order() > 0 {
        return Ok(None);
    }
    Ok(Some(match actor.gun()?.secondary().kind {
        SecondaryKind::ReleaseCharge => {
            let mut gunfire = shooting::gunfire(actor, standing_target(actor, named)?, firing);
            gunfire.releases_charge = true;
            Command::Fire(gunfire)
        }
        SecondaryKind::OpticLink => {
            let target = Some(standing_target(actor, named)?.id());
            Command::Aim { target, level: AimLevel::Precise, most_moves: None }
        }
        SecondaryKind::Target => Command::Secondary { target: Some(standing_target(actor, named)?.id()) },
        _ => Command::Secondary { target: None },
    }))
}
