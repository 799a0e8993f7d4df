//! Where a careful actor goes before he carries out a command (rule F13).

use serde::{Deserialize, Serialize};

use super::danger::{IntendedShot, endangered_by_devices};
use super::engage::{CLOSING_M, is_matter_of_place};
use super::route::{Route, is_walkable};
use super::shooting::{self, PAUSE_MOVES};
use super::targets::standing_target;
use crate::{
    ActorId, ActorView, Command, Denial, Gunfire, ObjectKind, Point, Progress, ReloadKind, SecondaryKind, World,
};

/// The distances at which he looks round for a better place, the nearest first.
const SEARCH_RINGS_M: [f64; 7] = [1.0, 2.0, 3.5, 6.0, 10.0, 16.0, 25.0];
/// North comes first on both sides of a field, so that two like teams choose mirrored places.
const SEARCH_BEARINGS: [f64; 12] = [90.0, 270.0, 60.0, 120.0, 300.0, 240.0, 30.0, 150.0, 330.0, 210.0, 0.0, 180.0];
/// Cover that is further off than this is not worth the walk.
const NEARBY_COVER_M: f64 = 4.0;
/// He does not choose a place this near to anyone.
const ELBOW_ROOM_M: f64 = 0.9;
/// After so many steps back with no shot, the enemy is evidently keeping up.
const MOST_STEPS_BACK: u32 = 10;
/// An enemy who has attacked from this near will strike again before a step is done.
const CORNERED_M: f64 = 1.5;
/// Whoever was at his heels has caught up after so many pauses. If nobody has, he may back off again.
const PAUSES_UNTIL_CAUGHT: u32 = 4;
/// After so many pauses in a row, whoever is in the way is evidently staying there.
const LONG_HOLD_PAUSES: u32 = 20;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Footwork {
    route: Route,
    /// The steps taken to get clear of his own blast since he could last fire.
    steps_back: u32,
    /// The pauses since he last carried a command out.
    pauses: u32,
}

/// What came of getting ready for a command.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Taken {
    /// The command itself was given.
    Command(Progress),
    /// He is on his way to where he can carry it out.
    Step,
}

impl Taken {
    pub(super) fn progress(self) -> Progress {
        match self {
            Self::Command(progress) => progress,
            Self::Step => Progress::UnderWay,
        }
    }
}

impl Footwork {
    /// Gives a command, or else begins a step towards where it is possible and safe.
    ///
    /// # Errors
    /// If the command is denied for another reason, or there is no such place.
    pub(super) fn carry_out(&mut self, world: &mut World, id: ActorId, command: &Command) -> Result<Taken, Denial> {
        if let Command::Move { to } = command {
            return Ok(Taken::Command(self.route.step_towards(world, id, *to, 0.0)?));
        }
        let place = place_of_target(world, command);
        if let Some(better_place) = self.better_place(world.actor(id)?, command, place)? {
            return self.walk(world, id, better_place, 0.0);
        }
        match (world.command_one_act(id, command), place) {
            (Err(denial), Some(place)) if is_matter_of_place(&denial) => self.walk(world, id, place, CLOSING_M),
            (progress, _) => {
                self.pauses = 0;
                Ok(Taken::Command(progress?))
            }
        }
    }

    /// Begins a step on the way to a place.
    pub(super) fn walk(
        &mut self,
        world: &mut World,
        id: ActorId,
        place: Point,
        within_m: f64,
    ) -> Result<Taken, Denial> {
        match self.route.step_towards(world, id, place, within_m)? {
            Progress::UnderWay => Ok(Taken::Step),
            Progress::Done => Err(Denial::NoWayThere),
        }
    }

    /// Waits a moment, since others may move. He says why the first time.
    pub(super) fn hold(&mut self, world: &mut World, id: ActorId, why: Denial) -> Result<Progress, Denial> {
        if self.pauses == 0 {
            world.report_denial(id, why);
        }
        self.pauses = self.pauses.saturating_add(1);
        if self.pauses.is_multiple_of(PAUSES_UNTIL_CAUGHT) {
            self.steps_back = 0;
        }
        match place_out_of_hazards(world.actor(id)?) {
            Some(place) => self.walk(world, id, place, 0.0).map(Taken::progress),
            None => world.command_one_act(id, &Command::Wait { moves: PAUSE_MOVES }),
        }
    }

    pub(super) fn has_held_long(&self) -> bool {
        self.pauses >= LONG_HOLD_PAUSES
    }

    fn better_place(
        &mut self,
        actor: ActorView<'_>,
        command: &Command,
        target_place: Option<Point>,
    ) -> Result<Option<Point>, Denial> {
        match (command, target_place) {
            (Command::Fire(gunfire), Some(place)) => self.firing_place(actor, gunfire, place),
            (Command::Secondary { .. }, _) => detonating_place(actor),
            (Command::Reload, _) => Ok(place_out_of_hazards(actor).or_else(|| reloading_place(actor))),
            (Command::Mend | Command::Wait { .. }, _) => Ok(place_out_of_hazards(actor)),
            _ => Ok(None),
        }
    }

    /// None if he can fire from where he is, or must first get within sight and range.
    fn firing_place(&mut self, actor: ActorView<'_>, gunfire: &Gunfire, place: Point) -> Result<Option<Point>, Denial> {
        let gun = actor.gun()?;
        let terrain = actor.world().terrain();
        let can_reach = |from: Point| from.distance_m(place) <= shooting::reach_m(gun) && terrain.is_clear(from, place);
        if !can_reach(actor.at()) {
            return Ok(None);
        }
        let shot = IntendedShot::new(actor, gun, gunfire, place);
        let Some(endangered) = shot.endangered(actor.at()) else {
            self.steps_back = 0;
            return Ok(place_out_of_hazards(actor).filter(|from| can_reach(*from)));
        };
        let is_himself = endangered == actor.id();
        self.steps_back += u32::from(is_himself);
        let is_cornered = is_himself && (self.steps_back > MOST_STEPS_BACK || is_under_blows(actor));
        let is_safe = |from: Point| !is_cornered && can_reach(from) && shot.endangered(from).is_none();
        // Two who both stepped aside from their own blasts would stay as near to each other as they were.
        let straight_back = SEARCH_RINGS_M.map(|ring_m| actor.at().moved(place.bearing_degrees(actor.at()), ring_m));
        let is_retreat = |from: &Point| is_himself && is_safe(*from) && is_walkable(terrain, actor.at(), *from);
        let nearby = straight_back.into_iter().find(is_retreat).or_else(|| nearest_place(actor, f64::MAX, is_safe));
        match nearby.or_else(|| place_around(actor, place, f64::MAX, is_safe)) {
            Some(from) => Ok(Some(from)),
            None if is_himself => Err(Denial::TooCloseToFire(gun.named())),
            None => Err(Denial::FriendInTheWay(endangered)),
        }
    }
}

/// Whether this is a reason to wait for others to move, and not to give up.
pub(super) fn is_worth_waiting(denial: &Denial) -> bool {
    matches!(denial, Denial::FriendInTheWay(_) | Denial::TooCloseToFire(_))
}

/// Where the one whom a command is aimed at is.
fn place_of_target(world: &World, command: &Command) -> Option<Point> {
    let target = match command {
        Command::Fire(Gunfire { device: Some(device), .. }) => {
            return world.objects().iter().find(|object| object.device == Some(*device)).map(|object| object.at);
        }
        Command::Fire(gunfire) => gunfire.target,
        Command::Strike { target, .. } | Command::Throw { target } | Command::Spit { target } => *target,
        Command::Loot { body, .. } => *body,
        Command::Secondary { target } | Command::Aim { target, .. } => (*target)?,
        _ => return None,
    };
    world.actor(target).ok().map(ActorView::at)
}

fn is_under_blows(actor: ActorView<'_>) -> bool {
    let attacker = actor.last_attacked().and_then(|(attacker, _)| actor.world().actor(attacker).ok());
    attacker.is_some_and(|attacker| !attacker.is_down() && actor.distance_m(attacker) <= CORNERED_M)
}

fn detonating_place(actor: ActorView<'_>) -> Result<Option<Point>, Denial> {
    let gun = actor.gun()?;
    let endangered = endangered_by_devices(actor, gun).filter(|_| gun.secondary().kind == SecondaryKind::Detonate);
    match endangered {
        None => Ok(None),
        Some(friend) if friend != actor.id() => Err(Denial::FriendInTheWay(friend)),
        Some(_) => {
            let is_outside = |place: Point| {
                gun.devices_out().all(|device| device.at.distance_m(place) > device.blast_radius_m + ELBOW_ROOM_M)
            };
            nearest_place(actor, f64::MAX, is_outside).map(Some).ok_or_else(|| Denial::TooCloseToFire(gun.named()))
        }
    }
}

/// None unless he stands in a hazard.
fn place_out_of_hazards(actor: ActorView<'_>) -> Option<Point> {
    let mut hazards = actor.world().objects();
    hazards.retain(|object| object.kind == ObjectKind::Hazard);
    let is_outside = |place: Point| hazards.iter().all(|hazard| hazard.at.distance_m(place) > hazard.radius_m + 0.5);
    if is_outside(actor.at()) { None } else { nearest_place(actor, f64::MAX, is_outside) }
}

/// A place nearby where the nearest enemy who could shoot at him has cover or a wall in the way. None if he is in one.
fn reloading_place(actor: ActorView<'_>) -> Option<Point> {
    let world = actor.world();
    let terrain = world.terrain();
    let gun = actor.gun().ok().filter(|gun| gun.is_empty() && gun.reload().kind != ReloadKind::Regrow)?;
    if terrain.cover.is_empty() && terrain.walls.is_empty() {
        return None;
    }
    let threat = actor.nearest_enemy(ActorView::has_gun)?.at();
    // He must come out from behind a wall to fire, which is too much walking for every single round.
    let hides_behind_walls = gun.gear().capacity() > 1;
    let is_sheltered = |place: Point| {
        is_behind_cover(world, place, threat) || (hides_behind_walls && !terrain.is_clear(place, threat))
    };
    if is_sheltered(actor.at()) { None } else { nearest_place(actor, NEARBY_COVER_M, is_sheltered) }
}

/// Whether someone at a place has cover that he can fire over between himself and another place.
pub(super) fn is_behind_cover(world: &World, place: Point, threat: Point) -> bool {
    world.terrain().distance_to_cover_m(place, threat).is_some_and(|cover_m| cover_m <= world.rules().own_cover_m)
}

/// The nearest of some places around an actor that he can walk straight to, that nobody is at, and that passes a test.
pub(super) fn nearest_place(actor: ActorView<'_>, within_m: f64, is_wanted: impl Fn(Point) -> bool) -> Option<Point> {
    place_around(actor, actor.at(), within_m, is_wanted)
}

/// The same around any other place.
fn place_around(
    actor: ActorView<'_>,
    middle: Point,
    within_m: f64,
    is_wanted: impl Fn(Point) -> bool,
) -> Option<Point> {
    let world = actor.world();
    let is_free = |place: Point| {
        let mut near = world.standing_actors_near(place, place, ELBOW_ROOM_M);
        near.all(|other| other.id() == actor.id() || other.at().distance_m(place) >= ELBOW_ROOM_M)
    };
    // East and west change places for someone whose enemy is to the west.
    let faces_west = standing_target(actor, None).is_ok_and(|enemy| enemy.at().x_m < actor.at().x_m);
    let bearings = SEARCH_BEARINGS.map(|degrees| if faces_west { 180.0 - degrees } else { degrees });
    let rings_m = SEARCH_RINGS_M.into_iter().filter(|ring_m| *ring_m <= within_m);
    let mut places = rings_m.flat_map(|ring_m| bearings.map(|degrees| middle.moved(degrees, ring_m)));
    places.find(|place| is_wanted(*place) && is_walkable(world.terrain(), actor.at(), *place) && is_free(*place))
}
