//! One round on its way, and the deliveries that arrive at once (rule W2).

use std::collections::BTreeMap;
use std::sync::Arc;

use super::flight::Projectile;
use super::impact::{Attack, Source};
use super::line::Line;
use super::payloads::Spot;
use super::timeline::Fight;
use crate::dice::Stream;
use crate::gear::Firearm;
use crate::geometry::arc_threshold;
use crate::{DeliveryKind, Flight, Form, Impact, Landing, Occasion, Point, Shooting};

/// The speed of a bullet, as the sides of the dice that a dodge is measured against.
const BULLET_SPEED: u32 = 1000;
/// How squarely something that is not aimed meets a body, as a share of its radius.
pub(super) const GLANCING: f64 = 0.3;
/// What comes to rest against a wall lies this far before it.
pub(super) const CLEARANCE_M: f64 = 0.05;

/// Well above the number of shots that can be under way at once.
const MOST_LEDGER_ENTRIES: usize = 2048;

/// A round and all that it sets off.
#[derive(Clone)]
pub(super) struct Shot {
    pub(super) who: usize,
    pub(super) target: usize,
    pub(super) shooting: Arc<Shooting>,
    pub(super) form: usize,
    /// Multiplies its damage.
    pub(super) power: f64,
    /// A bit for each affix that has led to it.
    pub(super) lineage: u16,
    /// Its place in the fight's ledger.
    pub(super) entry: usize,
}

/// Which tallies a shot has added to, so that it counts once in each however much it hits.
#[derive(Clone, Copy, Default)]
pub(super) struct Entry {
    hit: bool,
    stray: bool,
    friendly: bool,
}

impl Shot {
    pub(super) fn firearm(&self) -> &Firearm {
        self.shooting.firearm()
    }

    pub(super) fn form(&self) -> &Form {
        &self.firearm().forms[self.form]
    }

    pub(super) fn range_m(&self) -> f64 {
        self.shooting.reach_m(self.form)
    }

    pub(super) fn scaled(&self, share: f64) -> Self {
        Self { power: self.power * share, ..self.clone() }
    }

    /// Whether a hit is all that can come of it, which most guns are spared the work of.
    fn is_plain(&self) -> bool {
        self.form().only_hits && self.firearm().affixes.is_empty()
    }

    pub(super) fn source(&self, from: Point) -> Source {
        let ammo = self.firearm().ammo();
        let critical_multiplier = ammo.and_then(|ammo| ammo.critical_multiplier).unwrap_or(Source::CRITICAL_MULTIPLIER);
        Source { from, thing: Some(self.shooting.item_id.0), critical_multiplier }
    }

    pub(super) fn projectile(&self, from: Point, range_m: f64) -> Projectile<'_> {
        let (form, hit) = (self.form(), &self.shooting.hit);
        let is_spray = form.delivery.kind == DeliveryKind::Cone && hit.iter().all(|part| !part.kind.is_physical());
        Projectile {
            hit,
            share: self.power * form.hit_share,
            attack: if is_spray { Attack::Liquid } else { Attack::Projectile },
            delivery: form.delivery.kind,
            source: self.source(from),
            range_m,
            speed: BULLET_SPEED,
            graded: !self.firearm().effects.is_ungraded,
        }
    }
}

impl Fight<'_> {
    /// Counts a shot, and returns its place in the ledger.
    pub(super) fn open_entry(&mut self, who: usize) -> usize {
        if self.agents.is_empty() && self.fighters.iter().all(|fighter| fighter.burst.held.is_none()) {
            self.ledger.clear();
        }
        self.add_entry(who)
    }

    /// The same, for an agent, whose own shot's entry must stay.
    pub(super) fn add_entry(&mut self, who: usize) -> usize {
        self.fighters[who].tally.shots += 1;
        self.ledger.push(Entry::default());
        self.ledger.len() - 1
    }

    /// Drops the entries of shots that are over. While anything is always in the air, nothing else would.
    ///
    /// It renumbers the rest, so it must not be called during an act, which holds shots of its own.
    pub(super) fn trim_ledger(&mut self) {
        if self.ledger.len() < MOST_LEDGER_ENTRIES {
            return;
        }
        let old_ledger = std::mem::take(&mut self.ledger);
        let mut new_places = BTreeMap::new();
        let held = self.fighters.iter_mut().filter_map(|fighter| fighter.burst.held.as_mut());
        for shot in self.agents.iter_mut().filter_map(|(_, agent)| agent.shot_mut()).chain(held) {
            let Some(entry) = old_ledger.get(shot.entry) else { continue };
            shot.entry = *new_places.entry(shot.entry).or_insert_with(|| {
                self.ledger.push(*entry);
                self.ledger.len() - 1
            });
        }
    }

    pub(super) fn count(&mut self, shot: &Shot, impact: &Impact) {
        let (is_aimed, is_enemy) = (impact.victim == shot.target, self.are_enemies(shot.who, impact.victim));
        let tally = &mut self.fighters[shot.who].tally;
        tally.damage += u64::from(if is_aimed { impact.dealt } else { 0 });
        let Some(entry) = self.ledger.get_mut(shot.entry) else { return };
        let first = |counted: &mut bool, applies: bool| u64::from(applies && !std::mem::replace(counted, true));
        tally.hits += first(&mut entry.hit, is_aimed);
        tally.stray_hits += first(&mut entry.stray, !is_aimed);
        tally.friendly_hits += first(&mut entry.friendly, !is_aimed && !is_enemy);
    }

    /// Sends a shot along a line. Returns whom it met at once, if anyone.
    pub(super) fn deliver(&mut self, shot: &Shot, line: &Line) -> Option<usize> {
        let delivery = &shot.form().delivery;
        match delivery.kind {
            DeliveryKind::Ray | DeliveryKind::Beam | DeliveryKind::Tether => {
                return self.send(shot, line, shot.range_m(), true);
            }
            DeliveryKind::Pellets => {
                for pellet in 0..delivery.pellets {
                    let dice = &mut self.fighters[shot.who].dice;
                    let length = delivery.spread * dice.unit(Stream::Direction);
                    let [right, up] = dice.scatter(length);
                    self.send(
                        shot,
                        &Line::new(line.from, line.aim, [line.error[0] + right, line.error[1] + up]),
                        shot.range_m(),
                        pellet == 0,
                    );
                }
            }
            DeliveryKind::Chain => {
                let first = self.send(shot, line, shot.range_m(), true)?;
                self.jump(shot, first);
            }
            DeliveryKind::Cone => self.spray(shot, line),
            DeliveryKind::Projectile | DeliveryKind::Returning | DeliveryKind::Wave => self.launch(shot, line),
            DeliveryKind::Deployed => self.deploy(shot, line),
        }
        None
    }

    /// One line, at once. With `lands`, where it stops is where the shot as a whole comes to rest.
    pub(super) fn send(&mut self, shot: &Shot, line: &Line, range_m: f64, lands: bool) -> Option<usize> {
        let flight = self.fly(shot.who, shot.target, line, &shot.projectile(line.from, range_m));
        self.settle(shot, line, flight, lands)
    }

    /// All that follows from a flight. Returns whom it met.
    pub(super) fn settle(&mut self, shot: &Shot, line: &Line, flight: Flight, lands: bool) -> Option<usize> {
        let met = flight.landing.impact().map(|impact| {
            self.count(shot, impact);
            (impact.victim, impact.downs)
        });
        let (is_stopped, end) = (matches!(flight.landing, Landing::Wall | Landing::Cover), flight.to);
        if let Some(log) = &mut self.log {
            log.flights.push(flight);
        }
        if !shot.is_plain() {
            let at = if is_stopped { end.minus(line.course.times(CLEARANCE_M)) } else { end };
            let spot = Spot { at, from: line.from, victim: met.map(|(victim, _)| victim), line: *line };
            met.into_iter().for_each(|(_, downs)| self.touch(shot, &spot, downs, true));
            if is_stopped {
                self.set_off(Occasion::Obstacle, shot, &spot);
            }
            if lands {
                self.come_to_rest(shot, &spot);
            }
        }
        met.map(|(victim, _)| victim)
    }

    /// Meets a body that was not aimed at in particular, and so is not dodged.
    pub(super) fn engulf(&mut self, shot: &Shot, line: &Line, victim: usize) {
        let (roll, projectile) = (self.damage_roll(shot.who), shot.projectile(line.from, 0.0));
        if let Some(impact) = self.land(shot.who, victim, GLANCING, roll, &projectile) {
            let landing = self.landing_on(shot.who, shot.target, impact);
            self.settle(shot, line, projectile.unaimed(line.from, self.fighters[victim].at, roll, landing), false);
        }
    }

    fn jump(&mut self, shot: &Shot, first: usize) {
        let (delivery, mut arc, mut met, mut last) =
            (&shot.form().delivery, shot.clone(), 1_u64 << first | 1 << shot.who, first);
        for _ in 0..delivery.jumps {
            let from = self.fighters[last].at;
            let Some(next) = self.nearest(from, delivery.jump_m, |other| met & 1 << other == 0) else { return };
            (arc.power, met, last) = (arc.power * delivery.jump_share, met | 1 << next, next);
            self.engulf(&arc, &Line::new(from, self.fighters[next].at, [0.0; 2]), next);
        }
    }

    /// The nearest one standing within a distance, with no wall between, who passes a test.
    pub(super) fn nearest(&self, from: Point, within_m: f64, is_wanted: impl Fn(usize) -> bool) -> Option<usize> {
        let distances = self.fighters.iter().enumerate().map(|(other, fighter)| (other, from.distance_m(fighter.at)));
        let is_open =
            |other: usize| self.fighters[other].is_up() && self.check_walls(from, self.fighters[other].at).is_ok();
        let near =
            distances.filter(|(other, distance_m)| *distance_m <= within_m && is_wanted(*other) && is_open(*other));
        near.min_by(|one, other| one.1.total_cmp(&other.1)).map(|(other, _)| other)
    }

    fn spray(&mut self, shot: &Shot, line: &Line) {
        let (line, arc_degrees) = (line.level(), shot.form().delivery.arc_degrees.clamp(0.0, 360.0));
        let (range_m, least) = (shot.range_m(), arc_threshold(arc_degrees));
        let (length_m, _) = self.barrier_on(shot.who, &line, range_m, false);
        self.trace_front(shot, &line, length_m, length_m * arc_degrees.to_radians());
        for victim in (0..self.fighters.len()).filter(|victim| *victim != shot.who) {
            let (at, fighter) = (self.fighters[victim].at, &self.fighters[victim]);
            let (along_m, miss_m) = line.passing(at);
            let is_inside = line.course.dot(line.from.towards(at)) >= least
                || along_m > 0.0 && miss_m < fighter.radius_m(&self.simulation.rules);
            let (way, distance_m) = (Line::new(line.from, at, [0.0; 2]), line.from.distance_m(at));
            let heeds_cover = !fighter.is_revealed();
            if fighter.is_up()
                && is_inside
                && distance_m <= range_m + 1e-9
                && self.barrier_on(shot.who, &way, distance_m, heeds_cover).1 == Landing::Ground
            {
                self.engulf(shot, &line, victim);
            }
        }
        let at = line.at(line.distance_m.min(length_m - CLEARANCE_M));
        self.come_to_rest(shot, &Spot { at, from: line.from, victim: None, line });
    }

    /// Records the ground that a cone or a wave covers.
    pub(super) fn trace_front(&mut self, shot: &Shot, line: &Line, length_m: f64, width_m: f64) {
        if let Some(log) = &mut self.log {
            let front =
                shot.projectile(line.from, length_m).unaimed(line.from, line.at(length_m), 1.0, Landing::Ground);
            log.flights.push(Flight { width_m, ..front });
        }
    }
}
