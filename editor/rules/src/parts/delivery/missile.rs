//! What projectiles, returning weapons and waves share: each moves in short steps, and meets people where they are by
//! then.

use serde::{Deserialize, Serialize};

use crate::events::{Arrival, Flight, Landing};
use crate::hits::flight::{Stop, first_barrier};
use crate::hits::line::Line;
use crate::hits::shot::Shot;
use crate::parts::device;
use crate::world::agents::{Activity, Agent};
use crate::{ActorId, MOVES_PER_SECOND, Point, World};

const LEAST_SPEED_M_PER_S: f64 = 0.5;

/// What a kind of delivery does on its way.
pub(crate) trait Travel {
    /// Called before each step.
    fn steer(&self, _world: &mut World, _shot: &Shot, _missile: &mut Missile) {}

    /// Whether it meets those along its way, and does not pass over them.
    fn meets_bodies(&self) -> bool {
        true
    }

    /// Comes level with someone. Returns whether that stops it.
    fn pass(&self, world: &mut World, shot: &Shot, missile: &Missile, passing: Passing) -> bool;

    /// Comes to the end of its way out.
    fn arrive(&self, world: &mut World, shot: &Shot, missile: Missile);

    /// Comes back to where it was fired from.
    fn return_home(&self, _world: &mut World, _shot: &Shot) {}

    /// Whether it has to meet its target's body, and does not just cover ground or come down on it.
    fn is_aimed(&self) -> bool {
        true
    }

    fn half_width_m(&self) -> f64 {
        0.0
    }

    fn can_be_detonated(&self) -> bool {
        false
    }
}

/// A missile is done with a bystander whom it draws level with only if he is within this much more than its reach.
const PASSED_BESIDE_M: f64 = 5.0;

/// A shot under way.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Missile {
    pub(crate) line: Line,
    pub(crate) m_per_move: f64,
    /// How far along its line it was at `moved_at`.
    pub(super) along_m: f64,
    moved_at: u32,
    /// Where its way ends, and on what.
    pub(super) end_m: f64,
    pub(super) stop: Stop,
    /// The way that it has come before this line, and where that began.
    pub(super) flown_m: f64,
    origin: Point,
    pub(super) is_coming_back: bool,
    /// Those whom it has met or passed on this leg.
    pub(super) passed: Vec<ActorId>,
    damage_roll: f64,
    /// How far right of its target and above him it passed, and his radius then. He may have moved since it was aimed.
    #[serde(default)]
    passed_target: Option<([f64; 2], f64)>,
}

/// Where a missile's line comes nearest to someone.
#[derive(Clone, Copy)]
pub(crate) struct Passing {
    pub(super) victim: ActorId,
    pub(super) along_m: f64,
    pub(super) miss_m: f64,
}

/// How a missile sets out.
pub(super) struct Launch {
    pub(super) speed_m_per_s: f64,
    /// How far it goes, if its range allows.
    pub(super) reach_m: f64,
    /// Whether it keeps to the height that it was aimed at, where cover can stop it. Otherwise it goes over cover.
    pub(super) is_low: bool,
}

impl Launch {
    pub(super) fn send(&self, world: &mut World, shot: &Shot, line: &Line) {
        let damage_roll = shot.damage_roll(world);
        let line = if self.is_low { *line } else { line.level() };
        let heeds_cover = self.is_low && !world.fighters[shot.target].afflictions.is_revealed();
        let (mut end_m, mut stop) =
            first_barrier(world, shot.shooter, &line, self.reach_m.min(shot.range_m()), heeds_cover);
        let half_width_m = shot.parts().delivery.travel().map_or(0.0, Travel::half_width_m);
        if let Some(device_m) = device::distance_on_line_m(world, shot, &line, half_width_m).filter(|m| *m <= end_m) {
            end_m = device_m;
            stop = Stop::Device;
        }
        let missile = Missile {
            line,
            m_per_move: self.speed_m_per_s.max(LEAST_SPEED_M_PER_S) / f64::from(MOVES_PER_SECOND),
            along_m: 0.0,
            moved_at: world.now,
            end_m,
            stop,
            flown_m: 0.0,
            origin: line.from,
            is_coming_back: false,
            passed: vec![shot.shooter],
            damage_roll,
            passed_target: None,
        };
        missile.schedule_step(world, shot);
    }
}

impl Missile {
    pub(crate) fn along_m_at(&self, now: u32) -> f64 {
        let moved_m = self.m_per_move * f64::from(now - self.moved_at);
        if self.is_coming_back { (self.along_m - moved_m).max(0.0) } else { (self.along_m + moved_m).min(self.end_m) }
    }

    pub(crate) fn place(&self, now: u32) -> Point {
        self.line.at(self.along_m_at(now))
    }

    pub(crate) fn way_left_m(&self, now: u32) -> f64 {
        self.end_m - self.along_m_at(now)
    }

    /// Sets it off where it is.
    pub(crate) fn burst(&self, world: &mut World, shot: &Shot) {
        let flight = self.flight(shot, self.place(world.now), Landing::Ground);
        shot.settle(world, &self.line, flight, true);
    }

    /// Its next step is of about a metre.
    pub(super) fn schedule_step(self, world: &mut World, shot: &Shot) {
        let moves = self.m_per_move.recip().ceil() as u32;
        world.schedule(moves, Agent::Shot(shot.clone(), Activity::Missile(self)));
    }

    /// Rolls whether it hits someone whom it passes. With `stops`, a hit is where it comes to rest.
    pub(super) fn try_hit(&self, world: &mut World, shot: &Shot, passing: Passing, stops: bool) -> bool {
        let from = self.line.at(if self.is_coming_back { self.end_m } else { 0.0 });
        let bullet = shot.bullet(from, 0.0);
        let Some(landing) = bullet.pass(world, &self.line, passing.victim, passing.miss_m, self.damage_roll) else {
            return false;
        };
        let flight = self.aimed_flight(world, shot, self.line.at(passing.along_m), landing);
        shot.settle(world, &Line { from, ..self.line }, flight, stops);
        true
    }

    /// Comes to the end of its way out. Only with `bursts`, or against something, does it go off there (rule F2).
    pub(super) fn land(&self, world: &mut World, shot: &Shot, bursts: bool) {
        let to = self.place(world.now);
        let was_aimed = shot.device.is_none() && shot.parts().delivery.travel().is_some_and(Travel::is_aimed);
        let landing = self.stop.landing();
        let flight =
            if was_aimed { self.aimed_flight(world, shot, to, landing) } else { self.flight(shot, to, landing) };
        shot.settle(world, &self.line, flight, bursts || self.stop != Stop::Ground);
    }

    /// A flight of its own, drawn from where this leg began.
    fn flight(&self, shot: &Shot, to: Point, landing: Landing) -> Flight {
        let from = if self.is_coming_back { self.line.at(self.end_m) } else { self.origin };
        let unaimed = shot.bullet(from, 0.0).unaimed_flight(from, to, self.damage_roll, landing);
        Flight { right_m: self.line.right_m, up_m: self.line.up_m, ..unaimed }
    }

    /// The same, with where it passed its target, or would have.
    fn aimed_flight(&self, world: &World, shot: &Shot, to: Point, landing: Landing) -> Flight {
        let ([right_m, up_m], target_radius_m) = self.passed_target.unwrap_or_else(|| self.beside_target(world, shot));
        Flight { right_m, up_m, target_radius_m, ..self.flight(shot, to, landing) }
    }

    fn beside_target(&self, world: &World, shot: &Shot) -> ([f64; 2], f64) {
        let target = &world.fighters[shot.target];
        (self.line.offset_from(target.body.at), target.target_radius_m(world.rules()))
    }

    /// The first one not yet passed who stands along the stretch that it has just flown.
    fn next_passing(&self, world: &World, shot: &Shot, half_width_m: f64, from_m: f64) -> Option<Passing> {
        let to_m = self.along_m;
        // Someone who steps towards it must not slip between two of its steps.
        let stretch = if self.is_coming_back { to_m..=from_m + 1.0 } else { (from_m - 1.0).max(0.0)..=to_m + 1e-9 };
        let within_m = half_width_m + world.most_body_reach_m() + PASSED_BESIDE_M;
        let near = world.standing_near(|| self.line.strip(*stretch.start(), *stretch.end(), within_m));
        let is_target_far = world.fighters[shot.target].is_up() && near.binary_search(&shot.target).is_err();
        let passings = near.iter().copied().chain(is_target_far.then_some(shot.target)).map(|victim| {
            let (along_m, miss_m) = self.line.passing(world.place_of(victim));
            Passing { victim, along_m, miss_m }
        });
        passings
            .filter(|passing| passing.miss_m <= within_m || passing.victim == shot.target)
            .filter(|passing| stretch.contains(&passing.along_m) && !self.passed.contains(&passing.victim))
            .min_by(|first, second| (first.along_m - from_m).abs().total_cmp(&(second.along_m - from_m).abs()))
    }
}

/// Moves a missile on by one step.
pub(crate) fn advance(world: &mut World, shot: &Shot, mut missile: Missile) {
    let Some(travel) = shot.parts().delivery.travel() else { return };
    travel.steer(world, shot, &mut missile);
    let from_m = missile.along_m;
    missile.along_m = missile.along_m_at(world.now);
    missile.moved_at = world.now;
    let is_stopped = travel.meets_bodies() && pass_bodies(world, shot, travel, &mut missile, from_m);
    if !is_stopped {
        match missile.is_coming_back {
            true if missile.along_m <= 0.0 => travel.return_home(world, shot),
            false if missile.along_m >= missile.end_m => travel.arrive(world, shot, missile),
            _ => missile.schedule_step(world, shot),
        }
    }
    world.record_arrival(shot.shooter, Arrival::Shot(shot.form().delivery.kind));
}

/// Returns whether one of them stopped it.
fn pass_bodies(world: &mut World, shot: &Shot, travel: &dyn Travel, missile: &mut Missile, from_m: f64) -> bool {
    while let Some(passing) = missile.next_passing(world, shot, travel.half_width_m(), from_m) {
        missile.passed.push(passing.victim);
        if passing.victim == shot.target {
            missile.passed_target = Some(missile.beside_target(world, shot));
        }
        if travel.pass(world, shot, missile, passing) {
            return true;
        }
    }
    false
}
