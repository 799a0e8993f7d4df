//! A scenario's list of orders, carried out one after another.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::footwork::{Footwork, Taken, is_worth_waiting};
use super::targets::{devices, standing_target};
use super::{Careful, Engage, Sentry, shooting};
use crate::{
    Actor, ActorId, AimLevel, Command, Controller, Denial, Firing, Order, Progress, SecondaryKind, Tactics, Volley,
    World,
};

/// Carries out [`Order`]s one after another. An impossible order is reported as an event, and passed over. Once no
/// enemy is left, so is every order that needs one, in silence.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Script {
    orders: Arc<[Order]>,
    /// The place of the present order.
    place: usize,
    /// None until the present order has been started.
    running: Option<Running>,
    break_off: BreakOff,
    #[serde(default)]
    tactics: Tactics,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Running {
    Engage(Engage),
    Careful(Box<Careful>),
    Sentry(Sentry),
    Other {
        target: Option<ActorId>,
        /// Whether an order that is a single act has had it.
        has_acted: bool,
        /// Present for a careful actor.
        #[serde(default)]
        footwork: Option<Box<Footwork>>,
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
    /// Starts with the first order, and carries each out just as it is given.
    pub fn new(orders: &[Order]) -> Self {
        Self::with_tactics(orders, Tactics::Direct)
    }

    fn with_tactics(orders: &[Order], tactics: Tactics) -> Self {
        Self { orders: orders.into(), place: 0, running: None, break_off: BreakOff::NotLookedFor, tactics }
    }

    /// An actor's own orders and tactics.
    pub fn of(actor: &Actor) -> Self {
        Self::with_tactics(&actor.orders, actor.tactics)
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
        if world.is_one_sided() && needs_enemy(order) {
            return Ok(Progress::Done);
        }
        if let Order::Tactics { tactics } = *order {
            self.tactics = tactics;
            return Ok(Progress::Done);
        }
        let running = match &mut self.running {
            Some(running) => running,
            not_started => {
                world.start_order(actor, Some(self.place))?;
                not_started.insert(start(world, actor, order, self.tactics)?)
            }
        };
        match running {
            Running::Engage(engage) => Ok(engage.act(world, actor)?),
            Running::Careful(careful) => careful.act(world, actor),
            Running::Sentry(sentry) => sentry.act(world, actor),
            Running::Other { has_acted: true, .. } => Ok(Progress::Done),
            Running::Other { target, has_acted, footwork } => {
                let Some(command) = next_command(world, actor, order, *target)? else { return Ok(Progress::Done) };
                // Firing and walking take several acts, and so may waiting for the time to break off.
                let is_single_act = !matches!(command, Command::Fire(_) | Command::Move { .. } | Command::Idle)
                    && !matches!(order, Order::FollowThrough);
                let taken = match footwork {
                    Some(footwork) => match footwork.carry_out(world, actor, &command) {
                        Err(denial) if is_worth_waiting(&denial) && !footwork.has_held_long() => {
                            return footwork.hold(world, actor, denial);
                        }
                        taken => taken?,
                    },
                    None => Taken::Command(give_directly(world, actor, &command)?),
                };
                *has_acted = is_single_act && taken != Taken::Step;
                Ok(taken.progress())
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

    /// Waiting is no work by itself.
    fn has_work_without_enemies(&self) -> bool {
        let is_work = |order: &Order| {
            !needs_enemy(order) && !matches!(order, Order::Wait { .. } | Order::FollowThrough | Order::Tactics { .. })
        };
        self.orders.iter().skip(self.place).any(is_work)
    }
}

fn needs_enemy(order: &Order) -> bool {
    let is_shooting = matches!(order, Order::Aim(_) | Order::Fire(_) | Order::Engage(_) | Order::Secondary(_));
    let is_by_hand = matches!(order, Order::Strike(_) | Order::Throw(_) | Order::Spit(_));
    is_shooting || is_by_hand || matches!(order, Order::Overwatch(_) | Order::BreakOff { .. })
}

fn give_directly(world: &mut World, actor: ActorId, command: &Command) -> Result<Progress, Denial> {
    // Someone told to aim turns to the target even if he then finds that he cannot.
    if let Command::Aim { target: Some(target), .. } = *command {
        world.command_one_act(actor, &Command::Face { target })?;
    }
    world.command_one_act(actor, command)
}

fn start(world: &World, actor: ActorId, order: &Order, tactics: Tactics) -> Result<Running, Denial> {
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
    let is_careful = tactics == Tactics::Careful;
    Ok(match order {
        Order::Engage(firing) if is_careful => Running::Careful(Box::new(Careful::new(target, firing))),
        Order::Engage(firing) => Running::Engage(Engage::new(target, firing)),
        Order::Overwatch(overwatch) if is_careful => Running::Sentry(Sentry::careful(*overwatch)),
        Order::Overwatch(overwatch) => Running::Sentry(Sentry::new(*overwatch)),
        _ => Running::Other { target, has_acted: false, footwork: is_careful.then(Box::default) },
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
        let is_named_target_down = named.is_some() && target.is_err() && !firing.at_devices;
        // A gun that uses no rounds has one shot to a magazine.
        let is_spent = actor.gun().is_ok_and(|gun| gun.is_empty() || gun.rounds_per_shot() == 0);
        let has_had_enough = firing.most_attacks.is_some_and(|most| actor.attacks_in_order() >= most);
        if firing.volley != Volley::Magazine || is_named_target_down || is_spent || has_had_enough {
            return Ok(None);
        }
    }
    if firing.at_devices {
        let device = devices(actor, named).into_iter().next().ok_or(Denial::NoDevice)?;
        return Ok(Some(Command::Fire(shooting::gunfire_at_device(actor, &device, firing)?)));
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
