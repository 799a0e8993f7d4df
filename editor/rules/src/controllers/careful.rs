//! Attacking with sense (rule F13).

use serde::{Deserialize, Serialize};

use super::Engage;
use super::danger::IntendedShot;
use super::engage::{CLOSING_M, Target, is_matter_of_place};
use super::footwork::{Footwork, Taken, is_behind_cover, is_worth_waiting, nearest_place};
use super::shooting;
use super::targets::devices;
use crate::{
    ActorId, ActorView, Change, Command, Controller, Denial, DeviceKind, Firing, Gunfire, ObjectKind, Point, Progress,
    ReloadKind, World,
};

/// In the open, he goes nearer while a usual round would be further off than this.
const WASTEFUL_MISS_M: f64 = 1.0;
/// He never goes nearer than this only to hit more often.
const NEAR_ENOUGH_M: f64 = 6.0;
/// Someone who keeps his range moves when the distance is not between these shares of it.
const KEPT_SHARES: [f64; 2] = [0.6, 1.2];
/// He must stand still to aim, so he backs off only so far between two pulls.
const MOST_STEPS_BETWEEN_PULLS: u32 = 2;
/// How near an enemy must be for a melee attack.
const MELEE_REACH_M: f64 = 1.5;

/// Attacks as [`Engage`] does, but with sense.
///
/// He holds fire while a friend or he himself would likely be hit, and moves for a clear line or a safe distance. He finds
/// a way round walls, follows his target until it is within range, reloads behind nearby cover, steps out of hazards,
/// and shoots at a turret or drone that is much nearer than his target. When his gun is of no more use he turns to his other
/// hand, then to his second set, and then to melee.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Careful {
    engage: Engage,
    footwork: Footwork,
    resort: Resort,
    /// The pulls of his order when he began to aim for the next, if he has.
    aiming_since_pulls: Option<u32>,
    steps_back: u32,
}

/// How far he has had to fall back on other weapons.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Resort {
    #[default]
    FirstWeapon,
    OtherHand,
    SecondSet,
    OtherHandOfSecondSet,
    Melee,
}

impl Careful {
    /// Attacks `target`, or with none every enemy, in the way that `firing` says. The name in `firing` is not read.
    pub fn new(target: Option<ActorId>, firing: &Firing) -> Self {
        Self { engage: Engage::new(target, firing), ..Self::default() }
    }

    fn attack(&mut self, world: &mut World, id: ActorId, target: Target) -> Result<Progress, Denial> {
        let actor = world.actor(id)?;
        let place = target.place(world)?;
        let command = match target {
            Target::Actor(enemy) if self.resort == Resort::Melee || !actor.has_gun() => blow(actor, enemy),
            _ => match self.engage.next_command(actor, target) {
                Err(denial) if is_matter_of_place(&denial) && !actor.gun()?.is_empty() => {
                    return self.footwork.walk(world, id, place, CLOSING_M).map(Taken::progress);
                }
                // He comes round the corner with a loaded gun.
                Err(denial) if is_matter_of_place(&denial) => Command::Reload,
                command => command?,
            },
        };
        check_worth_reloading(actor, &command)?;
        if let Command::Fire(gunfire) = &command
            && let Some(better_place) = self.better_distance(actor, gunfire, place)?
        {
            return self.footwork.walk(world, id, better_place, 0.0).map(Taken::progress);
        }
        let pulls = actor.pulls_in_order();
        let taken = self.footwork.carry_out(world, id, &command)?;
        if matches!((&command, taken), (Command::Fire(_), Taken::Command(_))) {
            self.aiming_since_pulls = Some(pulls);
            self.steps_back = 0;
        }
        Ok(taken.progress())
    }

    /// A step that keeps the range that he was told to, or that makes a wasteful shot a fair one.
    fn better_distance(
        &mut self,
        actor: ActorView<'_>,
        gunfire: &Gunfire,
        place: Point,
    ) -> Result<Option<Point>, Denial> {
        if self.aiming_since_pulls == Some(actor.pulls_in_order()) {
            return Ok(None);
        }
        let world = actor.world();
        let gun = actor.gun()?;
        let shot = IntendedShot::new(actor, gun, gunfire, place);
        let distance_m = actor.at().distance_m(place);
        let (is_too_near, is_too_far) = match self.engage.firing.keeps_range_m {
            Some(range_m) => (distance_m < KEPT_SHARES[0] * range_m, distance_m > KEPT_SHARES[1] * range_m + 0.5),
            None => {
                let is_wasteful = distance_m > NEAR_ENOUGH_M && shot.usual_miss_m(actor.at()) > WASTEFUL_MISS_M;
                (false, is_wasteful && !is_behind_cover(world, actor.at(), place))
            }
        };
        let gain_m = if is_too_far {
            -0.8
        } else if is_too_near && self.steps_back < MOST_STEPS_BETWEEN_PULLS {
            self.steps_back += 1;
            0.8
        } else {
            return Ok(None);
        };
        let is_better = |from: Point| {
            (from.distance_m(place) - distance_m) / gain_m >= 1.0
                && from.distance_m(place) <= shooting::reach_m(gun)
                && world.terrain().is_clear(from, place)
                && shot.endangered(from).is_none()
        };
        let straight = actor.at().moved(place.bearing_degrees(actor.at()), gain_m.signum());
        let is_straight_open = is_better(straight) && world.terrain().is_clear(actor.at(), straight);
        Ok(if is_straight_open { Some(straight) } else { nearest_place(actor, 1.0, is_better) })
    }

    /// Tries the other enemies, the nearest first, when the first cannot be got at.
    fn attack_another(&mut self, world: &mut World, id: ActorId, first: Target) -> Option<Progress> {
        let actor = world.actor(id).ok().filter(|_| self.engage.target.is_none() && !self.engage.firing.at_devices)?;
        let is_other = |other: &ActorView<'_>| {
            actor.is_enemy_of(*other) && !matches!(first, Target::Actor(enemy) if enemy == other.id())
        };
        let mut others: Vec<_> =
            world.standing_actors().filter(is_other).map(|enemy| (actor.distance_m(enemy), enemy.id())).collect();
        others.sort_by(|first, second| first.0.total_cmp(&second.0));
        others.into_iter().find_map(|(_, enemy)| self.attack(world, id, Target::Actor(enemy)).ok())
    }

    /// None if he has none, or has drawn it already.
    fn draw_second_set(&mut self, world: &mut World, id: ActorId) -> Option<Progress> {
        world.actor(id).ok()?.loadout().second_set().next().filter(|_| self.resort == Resort::FirstWeapon)?;
        self.resort = Resort::SecondSet;
        world.command_one_act(id, &Command::Change(Change::Swap)).ok()
    }

    /// He swaps to his second set if he has one, and strikes whoever has come within reach.
    fn fight_too_close(&mut self, world: &mut World, id: ActorId, target: Target) -> Option<Progress> {
        if let Some(progress) = self.draw_second_set(world, id) {
            return Some(progress);
        }
        let actor = world.actor(id).ok()?;
        let Target::Actor(enemy) = target else { return None };
        actor.check_range(world.actor(enemy).ok()?, MELEE_REACH_M).ok()?;
        world.command_one_act(id, &blow(actor, enemy)).ok()
    }

    /// Turns to the next thing that he could fight with, and says why. Fails with that reason if there is nothing.
    fn fall_back(&mut self, world: &mut World, id: ActorId, why: Denial) -> Result<Progress, Denial> {
        loop {
            let (resort, command) = match self.resort {
                Resort::FirstWeapon => (Resort::OtherHand, Some(Command::SwitchGun)),
                Resort::OtherHand => (Resort::SecondSet, Some(Command::Change(Change::Swap))),
                Resort::SecondSet => (Resort::OtherHandOfSecondSet, Some(Command::SwitchGun)),
                Resort::OtherHandOfSecondSet => (Resort::Melee, best_melee_slot(world, id)),
                Resort::Melee => return Err(why),
            };
            self.resort = resort;
            // Taking turns would bring the useless gun back.
            self.engage.firing.alternates &= resort == Resort::SecondSet;
            let Some(command) = command else { continue };
            if let Ok(progress) = world.command_one_act(id, &command) {
                world.report_denial(id, why);
                return if progress == Progress::Done { self.act(world, id) } else { Ok(progress) };
            }
        }
    }
}

impl Controller for Careful {
    fn act(&mut self, world: &mut World, id: ActorId) -> Result<Progress, Denial> {
        let Some(mut target) = self.engage.next_target(world, id)? else { return Ok(Progress::Done) };
        if self.resort != Resort::Melee && self.engage.target.is_none() {
            target = nearer_threat(world.actor(id)?, target.place(world)?).unwrap_or(target);
        }
        let denial = match self.attack(world, id, target) {
            Ok(progress) => return Ok(progress),
            Err(denial) => denial,
        };
        let is_waiting = is_worth_waiting(&denial) || (denial == Denial::NoWayThere && self.engage.target.is_none());
        if !is_waiting {
            return if denial == Denial::NoWayThere { Err(denial) } else { self.fall_back(world, id, denial) };
        }
        let progress = match denial {
            Denial::TooCloseToFire(_) => self.fight_too_close(world, id, target),
            Denial::FriendInTheWay(_) if self.footwork.has_held_long() => self.draw_second_set(world, id),
            _ => None,
        };
        match progress.or_else(|| self.attack_another(world, id, target)) {
            Some(progress) => Ok(progress),
            None => self.footwork.hold(world, id, denial),
        }
    }
}

/// A turret or drone that has him within its reach, if his target is hidden or twice as far away.
fn nearer_threat(actor: ActorView<'_>, target_place: Point) -> Option<Target> {
    let gun = actor.gun().ok().filter(|gun| gun.device().is_none())?;
    let terrain = actor.world().terrain();
    let is_target_hidden = !terrain.is_clear(actor.at(), target_place);
    let within_m = if is_target_hidden { gun.range_m() } else { actor.at().distance_m(target_place) / 2.0 };
    let threat = devices(actor, None).into_iter().find(|device| {
        matches!(device.kind, ObjectKind::Device(DeviceKind::Turret | DeviceKind::Drone))
            && actor.at().distance_m(device.at) <= device.radius_m.min(within_m).min(gun.range_m())
            && terrain.is_clear(actor.at(), device.at)
    });
    threat.map(Target::Device)
}

/// A gun whose own rule has just given it nothing will not be filled by trying again.
fn check_worth_reloading(actor: ActorView<'_>, command: &Command) -> Result<(), Denial> {
    match actor.gun() {
        Ok(gun)
            if *command == Command::Reload && gun.reload().kind == ReloadKind::Rule && actor.has_just_reloaded() =>
        {
            Err(Denial::Empty(gun.named()))
        }
        _ => Ok(()),
    }
}

/// A plain melee attack, or with what allows none, such as a strapped shield, the first technique that works.
fn blow(actor: ActorView<'_>, target: ActorId) -> Command {
    let loadout = actor.loadout();
    let holds_shield = loadout.active_item().and_then(|item_id| loadout.possession(item_id));
    let mut technique = None;
    if holds_shield.is_some_and(|possession| possession.gear.item().shield.is_some()) {
        let works = |id: &String| loadout.melee_figures(Some(id)).is_ok_and(|melee| melee.denial.is_none());
        technique = loadout.attack_techniques().iter().map(|technique| technique.id.clone()).find(works);
    }
    Command::Strike { target, technique }
}

/// The command that makes the slot with the most listed melee damage the active one. None if no slot holds anything.
fn best_melee_slot(world: &World, id: ActorId) -> Option<Command> {
    let loadout = world.actor(id).ok()?.loadout();
    let damages =
        loadout.slots().into_iter().enumerate().filter(|(_, slot)| !slot.broken).filter_map(|(hand, slot)| {
            let item = loadout.possessions().get(slot.possession?)?.gear.item();
            Some((hand, item.melee_damage.iter().map(|part| part.amount).sum::<f64>()))
        });
    let (hand, _) = damages.max_by(|first, second| first.1.total_cmp(&second.1).then(second.0.cmp(&first.0)))?;
    Some(Command::Change(Change::SelectSlot { hand }))
}
