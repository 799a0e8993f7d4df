//! Where a projectile goes, and whom it meets (rules F1 to F3).
//!
//! ```text
//!  shooter ●───── line of aim ─────◯ target       ◯ bystander
//!           ╲ θ                    ┆ offset       ┆ miss
//!            ╲─────── flight ──────┴──────────────┴──── … to its range
//! ```

use super::dice::Stream;
use super::impact::{Attack, Hit};
use super::timeline::Fight;
use crate::{BodyPart, Damage, Flight, Impact, Landing, Point};

/// What is in flight.
pub(super) struct Projectile<'a> {
    pub(super) hit: &'a [Damage],
    pub(super) range_m: f64,
    pub(super) speed: u32,
    pub(super) critical_multiplier: f64,
    /// Whether the game's hit grades scale its damage.
    pub(super) graded: bool,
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
    /// Flies one projectile whose `error`, in arcminutes, is to the right of and above the line of aim.
    pub(super) fn fly(&mut self, who: usize, target: usize, error: [f64; 2], projectile: &Projectile) -> Flight {
        let rules = &self.simulation.rules;
        let roll = if rules.game_hit_grades {
            1.0
        } else {
            self.fighters[who].dice.between(Stream::Damage, 1.0 - rules.damage_spread, 1.0 + rules.damage_spread)
        };
        self.note_roll("damage factor", roll, None);

        let (from, distance_m) = (self.fighters[who].at, self.distance_m(who, target));
        let angle = (error[0] * error[0] + error[1] * error[1]).sqrt();
        let [right, up] = if angle > 0.0 { error.map(|part| part / angle) } else { [0.0; 2] };
        let (half_sin, half_cos) = libm::sincos((angle / 120.0).min(90.0).to_radians());
        let (sin, cos) = (2.0 * half_sin * half_cos, 1.0 - 2.0 * half_sin * half_sin);
        let ahead = from.towards(self.fighters[target].at);
        // The flight's direction as seen from above. It is shorter than one by what goes up or down.
        let course = ahead.times(cos).minus(ahead.left().times(sin * right));
        let offset_m = 2.0 * distance_m * half_sin;
        let target_radius_m = self.fighters[target].target_radius_m(rules);
        self.note_roll("offset in metres", offset_m, Some(target_radius_m));

        let (mut flown_m, mut landing) = (projectile.range_m, Landing::Ground);
        let mut passed = (0.0, 0);
        while let Some((key, obstacle)) = self
            .next_obstacle(who, (target, distance_m, offset_m), course, passed)
            .filter(|(key, _)| key.0 <= projectile.range_m + 1e-9)
        {
            passed = key;
            let stopped = match obstacle {
                Obstacle::Wall => Some(Landing::Wall),
                Obstacle::Cover(chance) => self.test(who, Stream::Stray, "cover", chance).then_some(Landing::Cover),
                Obstacle::Body(victim, _) if victim == target => (offset_m < target_radius_m)
                    .then(|| self.land(who, victim, offset_m / target_radius_m, roll, projectile))
                    .flatten()
                    .map(Landing::Target),
                Obstacle::Body(victim, miss_m) => self.stray(who, victim, miss_m, roll, projectile),
            };
            if let Some(stopped) = stopped {
                (flown_m, landing) = (key.0, stopped);
                break;
            }
        }
        if let Landing::Target(impact) = &landing {
            self.fighters[who].tally.damage += u64::from(impact.dealt);
        }
        let damage = projectile.hit.iter().map(|part| part.amount * roll).sum();
        Flight {
            from,
            to: from.plus(course.times(flown_m)),
            right_m: offset_m * right,
            up_m: offset_m * up,
            target_radius_m,
            damage,
            landing,
        }
    }

    /// The first obstacle past `passed`.
    fn next_obstacle(
        &self,
        who: usize,
        aimed: (usize, f64, f64),
        course: Point,
        passed: Rank,
    ) -> Option<(Rank, Obstacle)> {
        let (scenario, rules, from) = (&self.simulation.scenario, &self.simulation.rules, self.fighters[who].at);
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
                let gap = fighter.at.minus(from);
                let along_m = gap.dot(course);
                let miss_m = (gap.dot(gap) - along_m * along_m).max(0.0).sqrt();
                let near = present && along_m > 0.0 && miss_m < rules.stray_reach_m.max(fighter.radius_m(rules));
                consider(near.then_some(along_m), Obstacle::Body(other, miss_m));
            }
        }
        first
    }

    fn stray(&mut self, who: usize, victim: usize, miss_m: f64, roll: f64, projectile: &Projectile) -> Option<Landing> {
        let (rules, fighter) = (&self.simulation.rules, &self.fighters[victim]);
        let (radius_m, chance) = (fighter.radius_m(rules), rules.stray_chance * fighter.posture.size_factor(rules));
        let missed_by = if miss_m < radius_m {
            miss_m / radius_m
        } else if self.test(who, Stream::Stray, "bystander", chance) {
            miss_m / rules.stray_reach_m
        } else {
            return None;
        };
        let impact = self.land(who, victim, missed_by, roll, projectile)?;
        Some(if self.are_enemies(who, victim) { Landing::Stray(impact) } else { Landing::Friend(impact) })
    }

    /// Picks the part from how near the middle the hit is. Under the game's grades it may yet be dodged.
    fn land(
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
            amount: part.amount * roll,
            multiplier: part.multiplier * multiplier,
            ..*part
        });
        Some(self.hurt(who, victim, Hit::new(Attack::Projectile, part, damage)))
    }

    pub(super) fn part_shot(&mut self, who: usize, missed_by: f64) -> BodyPart {
        let dice = &mut self.fighters[who].dice;
        let (central, limb) = (missed_by + dice.between(Stream::Part, -0.5, 0.5) <= 0.4, dice.unit(Stream::Part));
        match (limb * 8.0) as u32 {
            _ if central => BodyPart::Torso,
            0..3 => BodyPart::ArmL,
            3..6 => BodyPart::ArmR,
            6 => BodyPart::LegL,
            _ => BodyPart::LegR,
        }
    }

    /// The game's grade of a hit: whether it is a headshot, and what it multiplies damage by.
    fn grade(&mut self, who: usize, victim: usize, missed_by: f64, projectile: &Projectile) -> Option<(bool, f64)> {
        let (dodge, full) = (self.fighters[victim].stance.dodge, f64::from(self.fighters[victim].health.full()));
        let dice = &mut self.fighters[who].dice;
        let pace: f64 = (0..10).map(|_| (dice.unit(Stream::Blow) * f64::from(projectile.speed)).floor() + 1.0).sum();
        let (grade, critical) = (missed_by + (5.0 * dodge / pace).clamp(0.0, 1.0), projectile.critical_multiplier);
        let lethal = projectile.hit.iter().map(|part| part.amount).sum::<f64>() * critical > full;
        let (scale, low, high) = match grade {
            ..0.1 if lethal => (critical, 0.95, 1.05),
            ..0.2 if lethal => (critical, 0.75, 1.0),
            ..0.5 => ((2.0 * critical).sqrt(), 0.5, 0.75),
            ..0.8 => (1.0, 0.5, 1.0),
            _ => (1.0, 0.0, 0.25),
        };
        let multiplier = scale * dice.between(Stream::Damage, low, high);
        self.note_roll("hit grade", grade, Some(1.0));
        (grade < 1.0).then_some((grade < 0.1 && lethal, if projectile.graded { multiplier } else { 1.0 }))
    }
}
