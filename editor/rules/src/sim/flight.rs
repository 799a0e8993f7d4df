//! Where a projectile goes, and whom it meets (rules F1 to F3).
//!
//! ```text
//!  shooter ●───── line of aim ─────◯ target       ◯ bystander
//!           ╲ θ                    ┆ offset       ┆ miss
//!            ╲─────── flight ──────┴──────────────┴──── … to its range
//! ```

use super::impact::{Attack, Hit, Source};
use super::line::Line;
use super::timeline::Fight;
use crate::dice::Stream;
use crate::formulas::{GradedHit, HitGrade};
use crate::{BodyPart, Damage, DeliveryKind, Flight, Impact, Landing, Point};

/// What is in flight.
pub(super) struct Projectile<'a> {
    pub(super) hit: &'a [Damage],
    /// Multiplies that damage.
    pub(super) share: f64,
    pub(super) attack: Attack,
    pub(super) delivery: DeliveryKind,
    pub(super) source: Source,
    pub(super) range_m: f64,
    pub(super) speed: u32,
    /// Whether the game's hit grades scale its damage.
    pub(super) graded: bool,
}

impl Projectile<'_> {
    pub(super) fn unaimed(&self, from: Point, to: Point, roll: f64, landing: Landing) -> Flight {
        let damage = self.hit.iter().map(|part| part.amount * roll * self.share).sum();
        Flight {
            from,
            to,
            right_m: 0.0,
            up_m: 0.0,
            target_radius_m: 0.0,
            delivery: self.delivery,
            width_m: 0.0,
            damage,
            landing,
        }
    }
}

/// The order in which obstacles are met: by distance, then by their place in the scenario.
type Rank = (f64, usize);

/// Something on or near the line of flight.
#[derive(Clone, Copy)]
enum Obstacle {
    Wall,
    Cover(f64),
    /// Someone, and how far from their middle the line passes.
    Body(usize, f64),
}

impl Fight<'_> {
    pub(super) fn damage_roll(&mut self, who: usize) -> f64 {
        let rules = &self.simulation.rules;
        let roll = if rules.game_hit_grades {
            1.0
        } else {
            self.fighters[who].dice.between(Stream::Damage, 1.0 - rules.damage_spread, 1.0 + rules.damage_spread)
        };
        self.note_roll("damage factor", roll, None);
        roll
    }

    /// Flies one projectile that arrives at once.
    pub(super) fn fly(&mut self, who: usize, target: usize, line: &Line, projectile: &Projectile) -> Flight {
        let (roll, aimed) = (self.damage_roll(who), &self.fighters[target]);
        let is_direct = aimed.at == line.aim;
        let (distance_m, offset_m) = if is_direct { (line.distance_m, line.offset_m) } else { line.passing(aimed.at) };
        let (target_radius_m, heeds_cover) = (aimed.target_radius_m(&self.simulation.rules), !aimed.is_revealed());
        self.note_roll("offset in metres", offset_m, Some(target_radius_m));

        let (mut flown_m, mut landing) = (projectile.range_m.max(0.0), Landing::Ground);
        let mut passed = (0.0, 0);
        while let Some((key, obstacle)) = self
            .next_obstacle(who, (target, distance_m, offset_m), line, passed)
            .filter(|(key, _)| key.0 <= projectile.range_m + 1e-9)
        {
            passed = key;
            let stopped = match obstacle {
                Obstacle::Wall => Some(Landing::Wall),
                Obstacle::Cover(chance) => {
                    (heeds_cover && self.test(who, Stream::Stray, "cover", chance)).then_some(Landing::Cover)
                }
                Obstacle::Body(victim, miss_m) => self.pass(who, target, (victim, miss_m), roll, projectile),
            };
            if let Some(stopped) = stopped {
                (flown_m, landing) = (key.0, stopped);
                break;
            }
        }
        let flight = projectile.unaimed(line.from, line.at(flown_m), roll, landing);
        if is_direct { Flight { right_m: line.right_m, up_m: line.up_m, target_radius_m, ..flight } } else { flight }
    }

    /// How far a line gets before a wall, or cover that passes its roll, and which that is.
    pub(super) fn barrier_on(&mut self, who: usize, line: &Line, most_m: f64, heeds_cover: bool) -> (f64, Landing) {
        let (scenario, rules) = (&self.simulation.scenario, &self.simulation.rules);
        let along = |barrier: &crate::Barrier| line.from.crossing(line.course, barrier.from, barrier.to);
        let wall_m = scenario.walls.iter().filter_map(along).fold(f64::MAX, f64::min);
        let mut end = if wall_m <= most_m { (wall_m, Landing::Wall) } else { (most_m.max(0.0), Landing::Ground) };
        for cover in scenario.cover.iter().filter(|_| heeds_cover) {
            let along_m = along(cover).filter(|along_m| *along_m > rules.own_cover_m && *along_m < end.0);
            if let Some(along_m) = along_m.filter(|_| self.test(who, Stream::Stray, "cover", cover.coverage / 100.0)) {
                end = (along_m, Landing::Cover);
            }
        }
        end
    }

    /// The first obstacle past `passed`.
    fn next_obstacle(
        &self,
        who: usize,
        aimed: (usize, f64, f64),
        line: &Line,
        passed: Rank,
    ) -> Option<(Rank, Obstacle)> {
        let (scenario, rules, Line { from, course, .. }) = (&self.simulation.scenario, &self.simulation.rules, *line);
        let (target, distance_m, offset_m) = aimed;
        let (mut first, mut place): (Option<(Rank, Obstacle)>, usize) = (None, 0);
        let mut consider = |along_m: Option<f64>, obstacle| {
            place += 1;
            if let Some(key) = along_m
                .map(|along_m| (along_m, place))
                .filter(|key| *key > passed && first.is_none_or(|(best, _)| *key < best))
            {
                first = Some((key, obstacle));
            }
        };
        for wall in &scenario.walls {
            consider(from.crossing(course, wall.from, wall.to), Obstacle::Wall);
        }
        for cover in &scenario.cover {
            let along_m = from.crossing(course, cover.from, cover.to).filter(|along_m| *along_m > rules.own_cover_m);
            consider(along_m, Obstacle::Cover(cover.coverage / 100.0));
        }
        for (other, fighter) in self.fighters.iter().enumerate() {
            let present = other != who && fighter.is_up();
            if other == target {
                consider(present.then_some(distance_m), Obstacle::Body(other, offset_m));
            } else {
                let (along_m, miss_m) = line.passing(fighter.at);
                let near = present && along_m > 0.0 && miss_m < rules.stray_reach_m.max(fighter.radius_m(rules));
                consider(near.then_some(along_m), Obstacle::Body(other, miss_m));
            }
        }
        first
    }

    /// What comes of passing a body at this distance from its middle, if it is hit.
    pub(super) fn pass(
        &mut self,
        who: usize,
        target: usize,
        (victim, miss_m): (usize, f64),
        roll: f64,
        projectile: &Projectile,
    ) -> Option<Landing> {
        let (rules, fighter) = (&self.simulation.rules, &self.fighters[victim]);
        let radius_m = if victim == target { fighter.target_radius_m(rules) } else { fighter.radius_m(rules) };
        let chance = rules.stray_chance * fighter.posture.size_factor(rules);
        let missed_by = if miss_m < radius_m {
            miss_m / radius_m
        } else if victim != target && miss_m < rules.stray_reach_m && self.test(who, Stream::Stray, "bystander", chance)
        {
            miss_m / rules.stray_reach_m
        } else {
            return None;
        };
        let impact = self.land(who, victim, missed_by, roll, projectile)?;
        Some(self.landing_on(who, target, impact))
    }

    pub(super) fn landing_on(&self, who: usize, target: usize, impact: Impact) -> Landing {
        match impact.victim {
            victim if victim == target => Landing::Target(impact),
            victim if self.are_enemies(who, victim) => Landing::Stray(impact),
            _ => Landing::Friend(impact),
        }
    }

    /// Picks the part from how near the middle the hit is. Under the game's grades it may yet be dodged.
    pub(super) fn land(
        &mut self,
        who: usize,
        victim: usize,
        missed_by: f64,
        roll: f64,
        projectile: &Projectile,
    ) -> Option<Impact> {
        let (headshot, multiplier) = if self.simulation.rules.game_hit_grades {
            self.grade(who, victim, missed_by, projectile)?
        } else {
            (missed_by < 0.1, 1.0)
        };
        let part = if headshot { BodyPart::Head } else { self.part_shot(who, missed_by) };
        let damage = projectile.hit.iter().map(|part| Damage {
            amount: part.amount * roll * projectile.share,
            multiplier: part.multiplier * multiplier,
            ..*part
        });
        Some(self.hurt(who, victim, Hit::new(projectile.attack, part, damage, projectile.source)))
    }

    pub(super) fn part_shot(&mut self, who: usize, missed_by: f64) -> BodyPart {
        self.simulation.rules.formulas().roll_part_shot(missed_by, &mut self.fighters[who].dice)
    }

    /// The game's grade of a hit: whether it is a headshot, and what it multiplies damage by.
    fn grade(&mut self, who: usize, victim: usize, missed_by: f64, projectile: &Projectile) -> Option<(bool, f64)> {
        let hit = GradedHit {
            missed_by,
            speed: projectile.speed,
            damage: projectile.hit.iter().map(|part| part.amount).sum::<f64>() * projectile.share,
            critical_multiplier: projectile.source.critical_multiplier,
            victim_dodge: self.fighters[victim].stance.dodge,
            victim_hit_points: self.fighters[victim].health.full(),
        };
        let grade = self.simulation.rules.formulas().roll_grade(&hit, &mut self.fighters[who].dice);
        self.note_roll("hit grade", grade.value, Some(HitGrade::DODGED));
        let multiplier = if projectile.graded { grade.damage_multiplier } else { 1.0 };
        (grade.value < HitGrade::DODGED).then_some((grade.is_headshot, multiplier))
    }
}
