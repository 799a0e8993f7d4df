//! What a shot does where it arrives, and what affixes add to that (rules W2 and W5).

use super::agents::Agent;
use super::impact::{Attack, Hit};
use super::line::Line;
use super::shot::{CLEARANCE_M, Shot};
use super::timeline::{Act, Fight};
use crate::dice::Stream;
use crate::handling::UNAIMED;
use crate::{
    BodyPart, Damage, Happening, MOVES_PER_SECOND, Occasion, Payload, PayloadKind, Point, Proviso, ProvisoKind,
};

/// How many affixes may stand between a round and an effect.
const MOST_DEPTH: u32 = 2;
/// The most effects that one act may set off.
pub(super) const EFFECTS_PER_ACT: u32 = 2000;
const MOST_BOOST: f64 = 10.0;
/// A pull brings its victim no nearer than this.
const NEAREST_M: f64 = 1.0;

/// Where something happens to a shot.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub(super) at: Point,
    /// Where it comes from.
    pub(super) from: Point,
    pub(super) victim: Option<usize>,
    pub(super) line: Line,
}

pub(super) struct Hazard {
    pub(super) shot: Shot,
    pub(super) at: Point,
    pub(super) radius_m: f64,
    until: u32,
    /// Whether it is the weapon's own, and so carries the weapon's build-up.
    is_own: bool,
}

fn is_for_ground(payload: &Payload) -> bool {
    matches!(payload.kind, PayloadKind::Blast | PayloadKind::Area)
}

impl Fight<'_> {
    /// What follows from meeting a body. A shot that blasts leaves its other payloads to the blast.
    pub(super) fn touch(&mut self, shot: &Shot, spot: &Spot, downs: bool, is_direct: bool) {
        if !is_direct || !shot.form().carries(PayloadKind::Blast) {
            let others = shot.form().payloads.iter().filter(|own| own.kind != PayloadKind::Hit && !is_for_ground(own));
            others.for_each(|payload| self.apply(shot, payload, spot, true));
        }
        self.set_off(Occasion::Hit, shot, spot);
        self.note_kill(shot, spot, downs);
    }

    fn note_kill(&mut self, shot: &Shot, spot: &Spot, downs: bool) {
        if downs && spot.victim.is_some_and(|victim| self.are_enemies(shot.who, victim)) {
            self.set_off(Occasion::Kill, shot, spot);
        }
    }

    pub(super) fn come_to_rest(&mut self, shot: &Shot, spot: &Spot) {
        shot.form()
            .payloads
            .iter()
            .filter(|own| is_for_ground(own))
            .for_each(|payload| self.apply(shot, payload, spot, true));
        self.set_off(Occasion::Land, shot, spot);
    }

    pub(super) fn set_off(&mut self, occasion: Occasion, shot: &Shot, spot: &Spot) {
        for (place, affix) in shot.firearm().affixes.iter().enumerate() {
            let is_open =
                affix.on == occasion && shot.lineage & 1 << place == 0 && shot.lineage.count_ones() < MOST_DEPTH;
            if is_open
                && self.effects_left > 0
                && affix.conditions.iter().all(|proviso| self.holds(proviso, shot, spot))
            {
                self.note(shot.who, || Happening::SetOff { affix: affix.name.clone() });
                let caused = Shot { lineage: shot.lineage | 1 << place, ..shot.clone() };
                affix.effects.iter().for_each(|effect| self.apply(&caused, effect, spot, false));
            }
        }
    }

    fn holds(&mut self, proviso: &Proviso, shot: &Shot, spot: &Spot) -> bool {
        let wielder = &self.fighters[shot.who];
        proviso.not
            != match proviso.kind {
                ProvisoKind::WielderMoved => {
                    wielder.stepped_at.is_some_and(|then| self.now - then <= proviso.within_moves)
                }
                ProvisoKind::WielderTag => wielder.stance.loadout.character().tags.contains(&proviso.tag),
                ProvisoKind::WielderState => wielder.is_in(&proviso.state),
                ProvisoKind::TargetState => self.fighters[spot.victim.unwrap_or(shot.target)].is_in(&proviso.state),
                ProvisoKind::Chance => self.test(shot.who, Stream::Affix, "affix", proviso.chance),
            }
    }

    /// `is_own` tells the weapon's own payload from an affix's effect.
    fn apply(&mut self, shot: &Shot, payload: &Payload, spot: &Spot, is_own: bool) {
        let Some(left) = self.effects_left.checked_sub(1) else { return };
        self.effects_left = left;
        let (who, victim) = (shot.who, spot.victim.filter(|victim| self.fighters[*victim].is_up()));
        match (payload.kind, victim) {
            (PayloadKind::Hit, Some(_)) => {
                let downs = self.wound(&shot.scaled(payload.share), spot, Attack::Projectile, "affix");
                self.note_kill(shot, spot, downs);
            }
            (PayloadKind::Blast, _) => self.blast(shot, payload, spot, is_own),
            (PayloadKind::Area, _) => self.spread(shot, payload, spot.at, is_own),
            (PayloadKind::Knockback, Some(victim)) => {
                self.shove(victim, spot.from.towards(self.fighters[victim].at), payload.distance_m)
            }
            (PayloadKind::Pull, Some(victim)) => {
                let at = self.fighters[victim].at;
                self.shove(victim, at.towards(spot.from), payload.distance_m.min(at.distance_m(spot.from) - NEAREST_M));
            }
            (PayloadKind::Pin, Some(victim)) => {
                let fighter = &mut self.fighters[victim];
                fighter.pinned_until = fighter.pinned_until.max(self.now.saturating_add(payload.moves));
                fighter.act = if let Act::Step { .. } = fighter.act { Act::Wait } else { fighter.act.clone() };
                self.note(victim, || Happening::Pinned { for_moves: payload.moves });
            }
            (PayloadKind::BuildUp, _) => {
                let body = if payload.on_wielder { Some(who) } else { victim };
                body.into_iter()
                    .for_each(|body| self.afflict(body, (who, &shot.shooting), &payload.state, payload.stacks));
            }
            (PayloadKind::Bounce, _) => self.bounce(&shot.scaled(payload.share), spot),
            (PayloadKind::Repeat, _) => {
                self.schedule(payload.moves, Agent::Echo(shot.scaled(payload.share), spot.line))
            }
            (PayloadKind::Refill, _) => self.refill(who, shot.shooting.item_id.0, payload.rounds, "Refilled"),
            (PayloadKind::Boost, _) => {
                self.fighters[who].boost = (self.fighters[who].boost * payload.share).min(MOST_BOOST)
            }
            (PayloadKind::Pace, _) => self.fighters[who].pace = payload.share,
            (PayloadKind::Hit | PayloadKind::Knockback | PayloadKind::Pin | PayloadKind::Pull, None) => {}
        }
    }

    /// Deals a shot's damage to the torso of the one at a spot. Returns whether that put him down.
    pub(super) fn wound(&mut self, shot: &Shot, spot: &Spot, attack: Attack, cause: &str) -> bool {
        let Some(victim) = spot.victim.filter(|victim| self.fighters[*victim].is_up()) else { return false };
        let factor = shot.power * self.damage_roll(shot.who);
        let damage = shot.shooting.hit.iter().map(|part| Damage { amount: part.amount * factor, ..*part });
        let impact = self.hurt_and_note(
            shot.who,
            victim,
            Hit::new(attack, BodyPart::Torso, damage, shot.source(spot.from)),
            cause,
        );
        self.count(shot, &impact);
        impact.downs
    }

    /// Those standing whose bodies reach into a circle, with no wall between.
    fn within(&self, at: Point, radius_m: f64) -> u64 {
        let is_inside = |other: &usize| {
            let fighter = &self.fighters[*other];
            fighter.is_up()
                && at.distance_m(fighter.at) <= radius_m + fighter.radius_m(&self.simulation.rules)
                && self.check_walls(at, fighter.at).is_ok()
        };
        (0..self.fighters.len()).filter(is_inside).fold(0, |all, other| all | 1 << other)
    }

    fn blast(&mut self, shot: &Shot, payload: &Payload, spot: &Spot, is_own: bool) {
        self.note(shot.who, || Happening::Burst { at: spot.at, radius_m: payload.radius_m });
        let caught = self.within(spot.at, payload.radius_m);
        for victim in (0..self.fighters.len()).filter(|victim| caught & 1 << victim != 0) {
            let (at, distance_m) = (self.fighters[victim].at, spot.at.distance_m(self.fighters[victim].at));
            // On the body itself, it strikes the side that the shot came from.
            let from =
                if distance_m < self.fighters[victim].radius_m(&self.simulation.rules) { spot.from } else { spot.at };
            let own = Spot { at, from, victim: Some(victim), line: spot.line };
            let falloff = 1.0 - 0.5 * (distance_m / payload.radius_m).min(1.0);
            let downs = self.wound(&shot.scaled(payload.share * falloff), &own, Attack::Projectile, "blast");
            if is_own { self.touch(shot, &own, downs, false) } else { self.note_kill(shot, &own, downs) }
        }
    }

    /// A hazard on top of another from the same weapon only makes that last longer.
    fn spread(&mut self, shot: &Shot, payload: &Payload, at: Point, is_own: bool) {
        let (until, radius_m) = (self.now.saturating_add(payload.moves), payload.radius_m);
        let own = self.agents.iter_mut().filter(|(_, agent)| agent.is_of(shot.who, shot.shooting.item_id.0));
        let mut hazards =
            own.filter_map(|(_, agent)| if let Agent::Hazard(hazard) = agent { Some(hazard) } else { None });
        match hazards.find(|old| old.is_own == is_own && old.at.distance_m(at) < old.radius_m) {
            Some(old) => old.until = old.until.max(until),
            None => {
                self.note(shot.who, || Happening::Spread { at, radius_m, for_moves: payload.moves });
                let hazard = Hazard { shot: shot.scaled(payload.share), at, radius_m, until, is_own };
                self.schedule(payload.moves.min(MOVES_PER_SECOND / 2), Agent::Hazard(hazard));
            }
        }
    }

    pub(super) fn linger(&mut self, hazard: Hazard) {
        let (shot, caught) = (&hazard.shot, self.within(hazard.at, hazard.radius_m));
        for victim in (0..self.fighters.len()).filter(|victim| caught & 1 << victim != 0) {
            let at = self.fighters[victim].at;
            let spot = Spot { at, from: hazard.at, victim: Some(victim), line: Line::new(hazard.at, at, [0.0; 2]) };
            let downs = self.wound(shot, &spot, Attack::Vapour, "hazard");
            let build_ups = shot.form().payloads.iter().filter(|own| hazard.is_own && own.kind == PayloadKind::BuildUp);
            build_ups.for_each(|payload| self.apply(shot, payload, &spot, true));
            self.note_kill(shot, &spot, downs);
        }
        if hazard.until.saturating_sub(self.now) >= MOVES_PER_SECOND {
            self.schedule(MOVES_PER_SECOND, Agent::Hazard(hazard));
        }
    }

    /// Moves someone until a wall is in the way. A big body moves less, and any loses its aim.
    fn shove(&mut self, victim: usize, direction: Point, distance_m: f64) {
        let (from, size) = (self.fighters[victim].at, self.fighters[victim].stance.loadout.character().size);
        let distance_m = distance_m * (crate::Size::Medium.radius_m() / size.radius_m()).min(1.0);
        let walls =
            self.simulation.scenario.walls.iter().filter_map(|wall| from.crossing(direction, wall.from, wall.to));
        let distance_m = walls.map(|wall_m| wall_m - size.radius_m()).fold(distance_m, f64::min);
        if distance_m > 0.0 {
            let (fighter, to) = (&mut self.fighters[victim], from.plus(direction.times(distance_m)));
            (fighter.at, fighter.recoil, fighter.progress.aimed) = (to, UNAIMED, false);
            fighter.act =
                if let Act::Step { .. } | Act::Aim { .. } = fighter.act { Act::Wait } else { fighter.act.clone() };
            self.note(victim, || Happening::Shoved { from, to });
        }
    }

    /// Sends a shot on as a mirror would, from the wall or cover that it has come to.
    fn bounce(&mut self, shot: &Shot, spot: &Spot) {
        let (scenario, course) = (&self.simulation.scenario, spot.line.course);
        let is_met = |barrier: &&crate::Barrier| {
            spot.at.crossing(course, barrier.from, barrier.to).is_some_and(|along| along < 2.0 * CLEARANCE_M)
        };
        let Some(barrier) = scenario.walls.iter().chain(&scenario.cover).find(is_met) else { return };
        let normal = barrier.from.towards(barrier.to).left();
        let onward = course.minus(normal.times(2.0 * course.dot(normal)));
        let line = Line::new(spot.at, spot.at.plus(onward), [0.0; 2]);
        self.send(shot, &line, shot.range_m() - spot.line.from.distance_m(spot.at), true);
    }
}
