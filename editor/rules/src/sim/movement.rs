//! Steps, sight and overwatch (rules F5, F8 and H6).

use super::orders::Next;
use super::timeline::{Act, Fight};
use crate::geometry::arc_threshold;
use crate::handling::UNAIMED;
use crate::{Firing, Happening, Order, Overwatch, Point, Refusal, Volley};

impl Fight<'_> {
    pub(super) fn check_walls(&self, from: Point, to: Point) -> Result<(), Refusal> {
        let mut walls = self.simulation.scenario.walls.iter();
        let blocked =
            walls.any(|wall| from.crossing(to.minus(from), wall.from, wall.to).is_some_and(|along| along <= 1.0));
        if blocked { Err(Refusal::WallInTheWay) } else { Ok(()) }
    }

    pub(super) fn check_sight(&self, who: usize, other: usize) -> Result<(), Refusal> {
        let (scenario, seer, seen) = (&self.simulation.scenario, &self.fighters[who], &self.fighters[other]);
        self.check_walls(seer.at, seen.at)?;
        // Whoever carries a light can be seen by it.
        let lit = || {
            seen.is_revealed()
                || seen.stance.loadout.light() > 0.0
                || scenario.lamps.iter().any(|lamp| lamp.at.distance_m(seen.at) <= lamp.radius_m)
        };
        if scenario.dark && self.distance_m(who, other) > seer.stance.dark_sight_m && !lit() {
            return Err(Refusal::TooDark(seer.stance.dark_sight_m));
        }
        Ok(())
    }

    /// A step of up to a metre, unless the fighter is within `short_m` of the goal already.
    pub(super) fn step_towards(&mut self, who: usize, goal: Point, short_m: f64) -> Next {
        let from = self.fighters[who].at;
        let left_m = from.distance_m(goal) - short_m;
        if left_m < 1e-6 {
            return Ok(None);
        }
        if let Some(moves) = self.fighters[who].pinned_until.checked_sub(self.now).filter(|moves| *moves > 0) {
            return Ok(Some((Act::Wait, moves)));
        }
        let (heading, length_m) = (from.towards(goal), left_m.min(1.0));
        let to = from.plus(heading.times(length_m));
        self.check_walls(from, to)?;
        let fighter = &mut self.fighters[who];
        (fighter.facing, fighter.recoil, fighter.progress.aimed) = (heading, UNAIMED, false);
        (fighter.spins_until, fighter.progress.charge) = (0, None);
        Ok(Some((Act::Step { to }, (fighter.step_moves(&self.simulation.rules) * length_m).round() as u32)))
    }

    pub(super) fn arrive(&mut self, who: usize, to: Point) {
        let from = std::mem::replace(&mut self.fighters[who].at, to);
        self.fighters[who].stepped_at = Some(self.now);
        self.record(who, |_| Happening::Moved { from, to });
        for watcher in 0..self.fighters.len() {
            if let Some(delay) = self.reaction_delay(watcher, who) {
                let fighter = &mut self.fighters[watcher];
                // A watcher's aim is held on the sector, so it is good for whoever enters.
                (fighter.aiming_at, fighter.progress.aimed, fighter.progress.reacting_to) =
                    (Some(who), true, Some(who));
                self.begin(watcher, Act::React { target: who }, delay);
            }
        }
    }

    /// The delay before a watcher fires at someone who has moved, if he does.
    fn reaction_delay(&self, watcher: usize, mover: usize) -> Option<u32> {
        let (rules, fighter) = (&self.simulation.rules, &self.fighters[watcher]);
        if !matches!(fighter.act, Act::Watch) || !self.are_enemies(watcher, mover) {
            return None;
        }
        let Order::Overwatch(overwatch) = self.simulation.scenario.actors[watcher].orders.get(fighter.order)? else {
            return None;
        };
        let squareness = Point::heading(overwatch.bearing_degrees).dot(fighter.at.towards(self.fighters[mover].at));
        let (shooting, condition) = self.gun(watcher).ok()?;
        self.check_sight(watcher, mover)
            .and_then(|()| self.reachable(watcher, mover, shooting.reach_m(condition.form)))
            .ok()?;

        let delay = rules.reaction_delay_moves(fighter.stance.loadout.character().reflexes);
        let time = |moves: u32| u64::from(fighter.slowed(rules, moves).max(1));
        let mut needed = time(delay) + time(shooting.pull_moves.moves());
        shooting.mending.clear(condition.faults, |mend| needed += time(mend.moves.moves())).ok()?;
        let form = shooting.form(condition.form);
        needed += self.plan_wind_up(watcher, shooting, &form.trigger).map_or(0, |(_, moves)| time(moves));
        if overwatch.volley == Volley::Burst || form.keeps_rhythm {
            let further = form.trigger.burst() - 1;
            needed += u64::from(further) * u64::from(fighter.slowed(rules, self.burst_gap_moves(watcher)));
        }
        let round_left = rules.round_moves.saturating_sub(self.now % rules.round_moves.max(1));
        (squareness >= arc_threshold(overwatch.arc_degrees) && needed <= u64::from(round_left)).then_some(delay)
    }

    /// Carries a reaction through; else reloads, aims at the sector, and waits.
    pub(super) fn keep_watch(&mut self, who: usize, overwatch: &Overwatch) -> Next {
        let progress = self.fighters[who].progress;
        if let Some(target) = progress.reacting_to.filter(|target| self.fighters[*target].is_up()) {
            let firing = Firing { volley: overwatch.volley, ..Firing::default() };
            match self.plan_shot(who, target, &firing, true) {
                Err(Refusal::OutOfRange { .. }) => {}
                shot => return shot.map(Some),
            }
        }
        let left = overwatch
            .moves
            .map_or(u32::MAX, |moves| progress.started_at.saturating_add(moves).saturating_sub(self.now));
        if left == 0 {
            return Ok(None);
        }
        let fighter = &mut self.fighters[who];
        (fighter.facing, fighter.progress.reacting_to) = (Point::heading(overwatch.bearing_degrees), None);
        if self.is_empty(who) {
            return self.plan_reload(who).map(Some);
        }
        Ok(Some(self.plan_aim(who, overwatch.aim, None)?.unwrap_or((Act::Watch, left))))
    }
}
