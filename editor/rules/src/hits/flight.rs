//! Where a projectile goes, and whom it meets (rules F1 to F3).
//!
//! ```text
//!  shooter ●───── line of aim ─────◯ target       ◯ bystander
//!           ╲ θ                    ┆ offset       ┆ miss
//!            ╲─────── flight ──────┴──────────────┴──── … to its range
//! ```

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::impact::{self, Attack, Hit, Source};
use super::line::Line;
use crate::dice::Stream;
use crate::events::{Flight, Landing, RollKind};
use crate::formulas::{GradedHit, HitGrade};
use crate::world::fighter::Fighter;
use crate::{ActorId, Barrier, BodyPart, Damage, DeliveryKind, OutlinePart, Point, World, outline};

/// Under Proofhouse's own rules, a hit within this share of the radius from the middle is to the head.
const HEADSHOT_SHARE: f64 = 0.1;
/// A hit on an outline is never graded as further out than this share of the radius, however far out its part is.
const GRAZING: f64 = 0.79;

/// One thing in flight: a bullet, a pellet, a stretch of beam, or something thrown.
pub(crate) struct Bullet<'a> {
    pub(crate) shooter: ActorId,
    pub(crate) target: ActorId,
    pub(crate) damage: &'a [Damage],
    /// Multiplies that damage.
    pub(crate) share: f64,
    /// Present if it has been rolled already.
    pub(crate) damage_roll: Option<f64>,
    pub(crate) attack: Attack,
    pub(crate) delivery: DeliveryKind,
    pub(crate) source: Source,
    pub(crate) range_m: f64,
    pub(crate) speed: u32,
    /// Whether the game's hit grades scale its damage.
    pub(crate) is_graded: bool,
    /// Whether a target gains nothing from being hard to shoot.
    pub(crate) is_wide: bool,
}

/// What ends a line, other than a body.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Stop {
    Wall,
    Cover,
    Ground,
    Device,
}

/// The order in which obstacles are met: by distance, then walls before cover before bodies, each in their own order.
type Rank = (f64, usize);

/// Something on or near the line of flight.
#[derive(Clone, Copy)]
enum Obstacle {
    Wall,
    Cover { chance: f64 },
    Body { actor: ActorId, miss_m: f64 },
}

/// Where a line passes the one whom it was aimed at.
#[derive(Clone, Copy)]
struct AimedPassing {
    along_m: f64,
    miss_m: f64,
}

impl Stop {
    pub(crate) fn landing(self) -> Landing {
        match self {
            Self::Wall => Landing::Wall,
            Self::Cover => Landing::Cover,
            Self::Ground => Landing::Ground,
            Self::Device => Landing::Device,
        }
    }
}

/// What a shot's base damage is multiplied by (rule F3).
pub(crate) fn roll_damage(world: &mut World, shooter: ActorId) -> f64 {
    let rules = &world.setting.rules;
    let roll = if rules.game_hit_grades {
        1.0
    } else {
        world.fighters[shooter].dice.between(Stream::Damage, 1.0 - rules.damage_spread, 1.0 + rules.damage_spread)
    };
    world.log.add_roll(RollKind::DamageFactor, roll, None);
    roll
}

/// How far a line gets before a wall, or cover that passes its roll, and which that is.
pub(crate) fn first_barrier(
    world: &mut World,
    shooter: ActorId,
    line: &Line,
    most_m: f64,
    heeds_cover: bool,
) -> (f64, Stop) {
    let crossing_m = |barrier: &Barrier| line.from.crossing(line.course, barrier.from, barrier.to);
    let wall_m = world.terrain().walls.iter().filter_map(crossing_m).fold(f64::MAX, f64::min);
    let (mut end_m, mut stop) = if wall_m <= most_m { (wall_m, Stop::Wall) } else { (most_m.max(0.0), Stop::Ground) };
    if !heeds_cover {
        return (end_m, stop);
    }
    for place in 0..world.terrain().cover.len() {
        let cover = world.terrain().cover[place];
        if let Some(along_m) = crossing_m(&cover)
            && along_m > world.rules().own_cover_m
            && along_m < end_m
            && world.roll_under(shooter, Stream::Stray, RollKind::Cover, cover.coverage / 100.0)
        {
            end_m = along_m;
            stop = Stop::Cover;
        }
    }
    (end_m, stop)
}

/// The part that a line meets on someone's outline, if it meets any.
fn part_on_outline(fighter: &Fighter, line: &Line, radius_m: f64) -> Option<BodyPart> {
    let [right_m, up_m] = line.offset_from(fighter.body.at);
    let is_facing_away = fighter.body.facing.dot(line.course) > 0.5;
    OutlinePart::part_at(if is_facing_away { -right_m } else { right_m } / radius_m, up_m / radius_m)
}

impl Bullet<'_> {
    /// Flies it along a line, arriving at once.
    pub(crate) fn fly(&self, world: &mut World, line: &Line) -> Flight {
        let damage_roll = self.damage_roll.unwrap_or_else(|| roll_damage(world, self.shooter));
        let target = &world.fighters[self.target];
        let is_aimed_at_target = target.body.at == line.aim;
        let (along_m, miss_m) =
            if is_aimed_at_target { (line.distance_m, line.offset_m) } else { line.passing(target.body.at) };
        let target_radius_m = target.radius_to_shot_m(world.rules(), self.is_wide);
        let heeds_cover = !target.afflictions.is_revealed();
        let disc_radius_m = (!target.has_outline(world.rules())).then_some(target_radius_m);
        world.log.add_roll(RollKind::Offset, miss_m, disc_radius_m);

        let mut flown_m = self.range_m.max(0.0);
        let mut landing = Landing::Ground;
        let mut passed = (0.0, 0);
        while let Some((rank, obstacle)) = self.next_obstacle(world, line, AimedPassing { along_m, miss_m }, passed) {
            passed = rank;
            let stopped_by = match obstacle {
                Obstacle::Wall => Some(Landing::Wall),
                Obstacle::Cover { chance } => {
                    let stops = heeds_cover && world.roll_under(self.shooter, Stream::Stray, RollKind::Cover, chance);
                    stops.then_some(Landing::Cover)
                }
                Obstacle::Body { actor, miss_m } => self.pass(world, line, actor, miss_m, damage_roll),
            };
            if let Some(stopped_by) = stopped_by {
                flown_m = rank.0;
                landing = stopped_by;
                break;
            }
        }
        let mut flight = self.unaimed_flight(line.from, line.at(flown_m), damage_roll, landing);
        if is_aimed_at_target {
            flight.right_m = line.right_m;
            flight.up_m = line.up_m;
            flight.target_radius_m = target_radius_m;
        }
        flight
    }

    pub(crate) fn unaimed_flight(&self, from: Point, to: Point, damage_roll: f64, landing: Landing) -> Flight {
        Flight {
            from,
            to,
            right_m: 0.0,
            up_m: 0.0,
            target_radius_m: 0.0,
            delivery: self.delivery,
            width_m: 0.0,
            damage: self.damage.iter().map(|part| part.amount * damage_roll * self.share).sum(),
            landing,
        }
    }

    /// What comes of passing a body at this distance from its middle, if it is hit.
    pub(crate) fn pass(
        &self,
        world: &mut World,
        line: &Line,
        victim: ActorId,
        miss_m: f64,
        damage_roll: f64,
    ) -> Option<Landing> {
        let rules = world.rules();
        let fighter = &world.fighters[victim];
        let radius_m =
            if victim == self.target { fighter.radius_to_shot_m(rules, self.is_wide) } else { fighter.radius_m(rules) };
        if fighter.has_outline(rules) {
            if let Some(part) = part_on_outline(fighter, line, radius_m) {
                return self.land_on(world, victim, Some(part), (miss_m / radius_m).min(GRAZING), damage_roll);
            }
        } else if miss_m < radius_m {
            return self.land(world, victim, miss_m / radius_m, damage_roll);
        }
        let stray_reach_m = rules.stray_reach_m;
        let stray_chance = rules.stray_chance * fighter.body.posture.size_factor(rules);
        let is_hit = victim != self.target
            && miss_m < stray_reach_m
            && world.roll_under(self.shooter, Stream::Stray, RollKind::Bystander, stray_chance);
        if is_hit { self.land(world, victim, miss_m / stray_reach_m, damage_roll) } else { None }
    }

    /// Picks the part from how near the middle the hit is. Under the game's grades it may yet be dodged.
    pub(crate) fn land(&self, world: &mut World, victim: ActorId, missed_by: f64, damage_roll: f64) -> Option<Landing> {
        self.land_on(world, victim, None, missed_by, damage_roll)
    }

    /// The same, unless the part is known already.
    #[inline]
    fn land_on(
        &self,
        world: &mut World,
        victim: ActorId,
        known_part: Option<BodyPart>,
        missed_by: f64,
        damage_roll: f64,
    ) -> Option<Landing> {
        let mut settled_part = (missed_by < HEADSHOT_SHARE).then_some(BodyPart::Head);
        let mut multiplier = 1.0;
        if world.rules().game_hit_grades {
            let grade = self.roll_grade(world, victim, missed_by)?;
            settled_part = grade.part;
            multiplier = if self.is_graded { grade.damage_multiplier } else { 1.0 };
        }
        let formulas = world.rules().formulas();
        let dice = &mut world.fighters[self.shooter].dice;
        let part = known_part.or(settled_part).unwrap_or_else(|| formulas.roll_part_shot(missed_by, dice));
        let damage = self.damage.iter().map(|part| Damage {
            amount: part.amount * damage_roll * self.share,
            multiplier: part.multiplier * multiplier,
            ..*part
        });
        let impact = impact::hurt(world, self.shooter, victim, Hit::new(self.attack, part, damage, self.source));
        Some(if victim == self.target {
            Landing::Target(impact)
        } else if world.are_enemies(self.shooter, victim) {
            Landing::Stray(impact)
        } else {
            Landing::Friend(impact)
        })
    }

    /// None if the hit is dodged.
    fn roll_grade(&self, world: &mut World, victim: ActorId, missed_by: f64) -> Option<HitGrade> {
        let stance = Arc::clone(&world.fighters[victim].stance);
        let hit = GradedHit {
            missed_by,
            speed: self.speed,
            damage: self.damage.iter().map(|part| part.amount).sum::<f64>() * self.share,
            critical_multiplier: self.source.critical_multiplier,
            victim_dodge: stance.dodge,
            is_victim_monster: stance.loadout.character().is_monster,
            bare_vitals: &|part| stance.loadout.bare_vitals(part),
            victim_hit_points: world.fighters[victim].body.health.full(),
        };
        let grade = world.setting.rules.formulas().roll_grade(&hit, &mut world.fighters[self.shooter].dice);
        world.log.add_roll(RollKind::HitGrade, grade.value, Some(HitGrade::DODGED));
        (grade.value < HitGrade::DODGED).then_some(grade)
    }

    /// The first obstacle past `passed` and within its range.
    fn next_obstacle(&self, world: &World, line: &Line, aimed: AimedPassing, passed: Rank) -> Option<(Rank, Obstacle)> {
        let terrain = world.terrain();
        let rules = world.rules();
        let mut first: Option<(Rank, Obstacle)> = None;
        let mut consider = |rank: Rank, obstacle| {
            if rank > passed && first.is_none_or(|(first_rank, _)| rank < first_rank) {
                first = Some((rank, obstacle));
            }
        };
        let crossing_m = |barrier: &Barrier| line.from.crossing(line.course, barrier.from, barrier.to);
        for (wall, place) in terrain.walls.iter().zip(1..) {
            if let Some(along_m) = crossing_m(wall) {
                consider((along_m, place), Obstacle::Wall);
            }
        }
        for (cover, place) in terrain.cover.iter().zip(1 + terrain.walls.len()..) {
            if let Some(along_m) = crossing_m(cover).filter(|along_m| *along_m > rules.own_cover_m) {
                consider((along_m, place), Obstacle::Cover { chance: cover.coverage / 100.0 });
            }
        }
        let place_of = |actor: ActorId| 1 + terrain.walls.len() + terrain.cover.len() + actor.index();
        if self.target != self.shooter && world.fighters[self.target].is_up() {
            let body = Obstacle::Body { actor: self.target, miss_m: aimed.miss_m };
            consider((aimed.along_m, place_of(self.target)), body);
        }
        let near = world.standing_near(|| line.strip(0.0, self.range_m, world.most_body_reach_m()));
        for &actor in near.iter().filter(|actor| **actor != self.shooter && **actor != self.target) {
            let fighter = &world.fighters[actor];
            let (along_m, miss_m) = line.passing(fighter.body.at);
            let body_reach_m = fighter.radius_m(rules) * if fighter.has_outline(rules) { outline::REACH } else { 1.0 };
            if along_m > 0.0 && miss_m < rules.stray_reach_m.max(body_reach_m) {
                consider((along_m, place_of(actor)), Obstacle::Body { actor, miss_m });
            }
        }
        first.filter(|((along_m, _), _)| *along_m <= self.range_m + 1e-9)
    }
}
