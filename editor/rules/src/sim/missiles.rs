//! Shots that take time: projectiles, returning weapons and waves. Each moves in short steps, and
//! meets people where they are by then.

use super::agents::Agent;
use super::line::Line;
use super::shot::Shot;
use super::timeline::Fight;
use crate::{DeliveryKind, Flight, Landing, MOVES_PER_SECOND, Point};

/// How far past its target a returning weapon flies before it turns.
const OVERSHOOT_M: f64 = 2.0;
const LEAST_SPEED_M_PER_S: f64 = 0.5;

pub(super) struct Missile {
    pub(super) shot: Shot,
    pub(super) line: Line,
    /// How far along its line it was at `moved_at`.
    along_m: f64,
    moved_at: u32,
    /// Where its way ends, and on what.
    end_m: f64,
    stop: Landing,
    /// The way that it has come before this line, and where that began.
    flown_m: f64,
    origin: Point,
    is_coming_back: bool,
    /// A bit for each body that it has met or passed on this leg.
    met: u64,
    roll: f64,
}

impl Missile {
    fn kind(&self) -> DeliveryKind {
        self.shot.form().delivery.kind
    }

    fn is_lobbed(&self) -> bool {
        self.kind() == DeliveryKind::Projectile && self.shot.form().delivery.lobbed
    }

    pub(super) fn m_per_move(&self) -> f64 {
        self.shot.form().delivery.speed_m_per_s.max(LEAST_SPEED_M_PER_S) / f64::from(MOVES_PER_SECOND)
    }

    pub(super) fn half_width_m(&self) -> f64 {
        if self.kind() == DeliveryKind::Wave { self.shot.form().delivery.width_m / 2.0 } else { 0.0 }
    }

    pub(super) fn along_at(&self, now: u32) -> f64 {
        let moved_m = self.m_per_move() * f64::from(now - self.moved_at);
        if self.is_coming_back { (self.along_m - moved_m).max(0.0) } else { (self.along_m + moved_m).min(self.end_m) }
    }

    pub(super) fn place(&self, now: u32) -> Point {
        self.line.at(self.along_at(now))
    }

    pub(super) fn way_left_m(&self, now: u32) -> f64 {
        self.end_m - self.along_at(now)
    }

    /// The time of about a metre.
    fn step_moves(&self) -> u32 {
        self.m_per_move().recip().ceil() as u32
    }

    /// A flight of its own, drawn from where this leg began.
    fn flight(&self, to: Point, target_radius_m: f64, landing: Landing) -> Flight {
        let from = if self.is_coming_back { self.line.at(self.end_m) } else { self.origin };
        let unaimed = self.shot.projectile(from, 0.0).unaimed(from, to, self.roll, landing);
        Flight { right_m: self.line.right_m, up_m: self.line.up_m, target_radius_m, ..unaimed }
    }
}

impl Fight<'_> {
    pub(super) fn launch(&mut self, shot: &Shot, line: &Line) {
        let mut missile = Missile {
            shot: shot.clone(),
            line: *line,
            along_m: 0.0,
            moved_at: self.now,
            end_m: 0.0,
            stop: Landing::Ground,
            flown_m: 0.0,
            origin: line.from,
            is_coming_back: false,
            met: 1 << shot.who,
            roll: self.damage_roll(shot.who),
        };
        let is_low = !missile.is_lobbed() && missile.kind() != DeliveryKind::Wave;
        let reach_m = match missile.kind() {
            // What is aimed too high comes down too far.
            _ if missile.is_lobbed() => (line.distance_m + line.up_m).max(0.0),
            DeliveryKind::Returning => line.distance_m + OVERSHOOT_M,
            _ => f64::MAX,
        };
        missile.line = if is_low { *line } else { line.level() };
        let heeds_cover = is_low && !self.fighters[shot.target].is_revealed();
        (missile.end_m, missile.stop) =
            self.barrier_on(shot.who, &missile.line, reach_m.min(shot.range_m()), heeds_cover);
        self.schedule(missile.step_moves(), Agent::Missile(missile));
    }

    pub(super) fn advance(&mut self, mut missile: Missile) {
        let (shot, kind) = (missile.shot.clone(), missile.kind());
        self.home_in(&mut missile);
        let (before_m, now_m) = (missile.along_m, missile.along_at(self.now));
        (missile.along_m, missile.moved_at) = (now_m, self.now);
        let is_spent = !missile.is_lobbed() && self.sweep(&mut missile, before_m, now_m);
        match () {
            () if is_spent => {}
            () if missile.is_coming_back && now_m <= 0.0 => self.catch(&shot),
            () if !missile.is_coming_back && now_m >= missile.end_m => self.end_leg(missile),
            () => self.schedule(missile.step_moves(), Agent::Missile(missile)),
        }
        self.record_arrival(shot.who, if kind == DeliveryKind::Returning { "returning weapon" } else { kind.name() });
    }

    /// A projectile turns towards whomever its wielder has locked on to, and rises over cover.
    fn home_in(&mut self, missile: &mut Missile) {
        let (shot, at) = (&missile.shot, missile.line.at(missile.along_m));
        let lock = self.fighters[shot.who]
            .lock
            .filter(|(thing, target)| *thing == shot.shooting.item_id.0 && self.fighters[*target].is_up());
        if let Some((_, target)) = lock.filter(|_| missile.kind() == DeliveryKind::Projectile) {
            missile.flown_m += std::mem::take(&mut missile.along_m);
            missile.line = Line::new(at, self.fighters[target].at, [0.0; 2]);
            let left_m = (shot.range_m() - missile.flown_m).min(if missile.is_lobbed() {
                missile.line.distance_m
            } else {
                f64::MAX
            });
            (missile.end_m, missile.stop) = self.barrier_on(shot.who, &missile.line, left_m, false);
        }
    }

    /// Meets those who stand along a stretch of its line. Returns whether one of them stopped it.
    fn sweep(&mut self, missile: &mut Missile, from_m: f64, to_m: f64) -> bool {
        // Someone who steps towards it must not slip between two of its steps.
        let stretch = if missile.is_coming_back { to_m..=from_m + 1.0 } else { (from_m - 1.0).max(0.0)..=to_m + 1e-9 };
        let (shot, line, rules) = (missile.shot.clone(), missile.line, &self.simulation.rules);
        loop {
            let open = self
                .fighters
                .iter()
                .enumerate()
                .filter(|(other, fighter)| fighter.is_up() && missile.met & 1 << other == 0);
            let passed = open
                .map(|(other, fighter)| (other, line.passing(fighter.at)))
                .filter(|(_, (along_m, _))| stretch.contains(along_m));
            let Some((victim, (along_m, miss_m))) =
                passed.min_by(|one, other| (one.1.0 - from_m).abs().total_cmp(&(other.1.0 - from_m).abs()))
            else {
                return false;
            };
            missile.met |= 1 << victim;
            let fighter = &self.fighters[victim];
            if missile.kind() == DeliveryKind::Wave {
                if miss_m < missile.half_width_m() + fighter.radius_m(rules)
                    && self.check_walls(line.at(along_m), fighter.at).is_ok()
                {
                    self.engulf(&shot, &line, victim);
                }
                continue;
            }
            let from = line.at(if missile.is_coming_back { missile.end_m } else { 0.0 });
            let (radius_m, projectile) = (fighter.target_radius_m(rules), shot.projectile(from, 0.0));
            let Some(landing) = self.pass(shot.who, shot.target, (victim, miss_m), missile.roll, &projectile) else {
                continue;
            };
            let stops = missile.kind() == DeliveryKind::Projectile;
            self.settle(&shot, &Line { from, ..line }, missile.flight(line.at(along_m), radius_m, landing), stops);
            if stops {
                return true;
            }
        }
    }

    fn end_leg(&mut self, mut missile: Missile) {
        let (shot, line, end) = (missile.shot.clone(), missile.line, missile.place(self.now));
        let rules = &self.simulation.rules;
        if missile.kind() == DeliveryKind::Wave {
            self.trace_front(&shot, &line, missile.end_m, 2.0 * missile.half_width_m());
        }
        let beneath = |other: usize| {
            other != shot.who && end.distance_m(self.fighters[other].at) < self.fighters[other].radius_m(rules)
        };
        if let Some(victim) = missile.is_lobbed().then(|| self.nearest(end, f64::MAX, beneath)).flatten() {
            self.engulf(&shot, &line, victim);
        }
        let radius_m =
            if missile.kind() == DeliveryKind::Wave { 0.0 } else { self.fighters[shot.target].target_radius_m(rules) };
        self.settle(&shot, &line, missile.flight(end, radius_m, missile.stop.clone()), true);
        if missile.kind() == DeliveryKind::Returning {
            (missile.is_coming_back, missile.met) = (true, 1 << shot.who);
            self.schedule(missile.step_moves(), Agent::Missile(missile));
        }
    }

    /// Only what was thrown comes back into the weapon, and not its echo.
    fn catch(&mut self, shot: &Shot) {
        if shot.lineage == 0 && self.fighters[shot.who].is_up() {
            self.refill(shot.who, shot.shooting.item_id.0, shot.shooting.rounds_per_shot(), "Caught it");
        }
    }

    /// Sets a projectile off where it is.
    pub(super) fn burst_in_flight(&mut self, missile: &Missile) {
        let flight = missile.flight(missile.place(self.now), 0.0, Landing::Ground);
        self.settle(&missile.shot, &missile.line, flight, true);
    }
}
