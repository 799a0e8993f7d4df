//! Who is near whom, and who can see whom (rule H6).

use std::borrow::Cow;

use super::{World, crowd};
use crate::geometry::Strip;
use crate::{ActorId, Denial, DeviceId, Point, Size, outline};

impl World {
    pub(crate) fn are_enemies(&self, first: ActorId, second: ActorId) -> bool {
        self.fighters[first].team != self.fighters[second].team
    }

    #[inline]
    pub(crate) fn notice_attack(&mut self, attacker: ActorId, victim: ActorId) {
        if self.are_enemies(attacker, victim) {
            self.fighters[victim].notice_attack(attacker, self.now);
        }
    }

    pub(crate) fn place_of(&self, actor: ActorId) -> Point {
        self.fighters[actor].body.at
    }

    pub(crate) fn distance_m(&self, first: ActorId, second: ActorId) -> f64 {
        self.place_of(first).distance_m(self.place_of(second))
    }

    pub(crate) fn check_walls(&self, from: Point, to: Point) -> Result<(), Denial> {
        if self.terrain().is_clear(from, to) { Ok(()) } else { Err(Denial::WallInTheWay) }
    }

    #[inline]
    pub(crate) fn check_sight(&self, seer: ActorId, seen: ActorId) -> Result<(), Denial> {
        self.check_walls(self.place_of(seer), self.place_of(seen))?;
        let sight_m = self.fighters[seer].stance.dark_sight_m;
        if self.terrain().dark && self.distance_m(seer, seen) > sight_m && !self.is_lit(seen) {
            return Err(Denial::TooDark { sight_m });
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn check_range(&self, actor: ActorId, target: ActorId, range_m: f64) -> Result<(), Denial> {
        self.check_range_to(actor, self.place_of(target), range_m)
    }

    #[inline]
    pub(crate) fn check_range_to(&self, actor: ActorId, place: Point, range_m: f64) -> Result<(), Denial> {
        let gap = place.minus(self.place_of(actor));
        // Nearly every target is plainly within range, which shows without a square root.
        if gap.x_m.abs() + gap.y_m.abs() <= range_m {
            return Ok(());
        }
        let distance_m = self.place_of(actor).distance_m(place);
        if distance_m > range_m + 1e-9 { Err(Denial::OutOfRange { distance_m, range_m }) } else { Ok(()) }
    }

    /// Where a device is, if an actor can see it. Darkness hides it as it would a body.
    pub(crate) fn check_visible_device(&self, seer: ActorId, device: DeviceId) -> Result<Point, Denial> {
        let (_, _, placed) = self.agents.device(device).ok_or(Denial::NoDevice)?;
        let from = self.place_of(seer);
        self.check_walls(from, placed.at)?;
        let sight_m = self.fighters[seer].stance.dark_sight_m;
        if self.terrain().dark && from.distance_m(placed.at) > sight_m && !self.terrain().is_lit_by_lamp(placed.at) {
            return Err(Denial::TooDark { sight_m });
        }
        Ok(placed.at)
    }

    /// Checks that a command's target is somebody else who is still standing.
    #[inline]
    pub(crate) fn check_target(&self, actor: ActorId, target: ActorId) -> Result<(), Denial> {
        if self.actor(target)?.is_down() {
            Err(Denial::AlreadyDown(target))
        } else if actor == target {
            Err(Denial::NeedsTarget)
        } else {
            Ok(())
        }
    }

    pub(crate) fn check_visible_target(&self, actor: ActorId, target: ActorId) -> Result<(), Denial> {
        self.check_target(actor, target)?;
        self.check_sight(actor, target)
    }

    /// All who stand in a strip, and perhaps others, in the order of their ids. The strip is worked out only in a crowd.
    #[inline]
    pub(crate) fn standing_near(&self, strip: impl FnOnce() -> Strip) -> Cow<'_, [ActorId]> {
        match self.fighters.crowd() {
            Some(crowd) => Cow::Owned(crowd.near(strip(), &self.fighters)),
            None => Cow::Borrowed(&self.standing),
        }
    }

    /// All who watch a sector, and perhaps others, in the order of their ids.
    pub(crate) fn watchers(&self) -> Vec<ActorId> {
        match self.fighters.crowd() {
            Some(crowd) => crowd.watchers(&self.fighters),
            None => self.standing.iter().copied().filter(|id| self.fighters[*id].schedule.act.is_waiting()).collect(),
        }
    }

    /// No shot that passes further than this from the middle of a bystander can meet him.
    pub(crate) fn most_body_reach_m(&self) -> f64 {
        let rules = self.rules();
        let posture_factor = rules.crouched_size_multiplier.max(rules.prone_size_multiplier).max(1.0);
        rules.stray_reach_m.max(Size::Huge.radius_m() * posture_factor * outline::REACH)
    }

    /// Of two as near, the one with the lower id.
    #[inline]
    pub(super) fn nearest_enemy(&self, actor: ActorId, is_wanted: impl Fn(ActorId) -> bool) -> Option<ActorId> {
        let from = self.place_of(actor);
        let is_wanted = |other: ActorId| self.are_enemies(actor, other) && is_wanted(other);
        if let Some(crowd) = self.fighters.crowd().filter(|_| crowd::is_within_bounds(from)) {
            return crowd.nearest(from, self.fighters[actor].team, self.teams().len(), &self.fighters, is_wanted);
        }
        let enemies = self.standing.iter().filter(|other| is_wanted(**other));
        let distances = enemies.map(|enemy| (*enemy, self.distance_m(actor, *enemy)));
        distances.min_by(|(_, first_m), (_, second_m)| first_m.total_cmp(second_m)).map(|(enemy, _)| enemy)
    }

    /// The nearest one standing within a distance, with no wall between, who passes a test.
    pub(crate) fn nearest(&self, from: Point, within_m: f64, is_wanted: impl Fn(ActorId) -> bool) -> Option<ActorId> {
        let near = self.standing_near(|| Strip::circle(from, within_m));
        let distances = near.iter().map(|actor| (*actor, from.distance_m(self.place_of(*actor))));
        let candidates = distances.filter(|(actor, distance_m)| {
            *distance_m <= within_m && is_wanted(*actor) && self.terrain().is_clear(from, self.place_of(*actor))
        });
        candidates.min_by(|(_, first_m), (_, second_m)| first_m.total_cmp(second_m)).map(|(actor, _)| actor)
    }

    /// Those standing whose bodies reach into a circle, with no wall between.
    pub(crate) fn caught_in(&self, middle: Point, radius_m: f64) -> Vec<ActorId> {
        let is_inside = |actor: &ActorId| {
            let fighter = &self.fighters[*actor];
            middle.distance_m(fighter.body.at) <= radius_m + fighter.radius_m(self.rules())
                && self.terrain().is_clear(middle, fighter.body.at)
        };
        let near = self.standing_near(|| Strip::circle(middle, radius_m + self.most_body_reach_m()));
        near.iter().copied().filter(is_inside).collect()
    }

    /// Whoever carries a light can be seen by it.
    fn is_lit(&self, actor: ActorId) -> bool {
        let fighter = &self.fighters[actor];
        fighter.afflictions.is_revealed()
            || fighter.stance.loadout.light() > 0.0
            || self.terrain().is_lit_by_lamp(fighter.body.at)
    }
}
