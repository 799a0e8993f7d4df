//! One round on its way, with all that it sets off.

use std::sync::Arc;

use super::defence;
use super::flight::{Bullet, roll_damage};
use super::impact::{self, Attack, Hit, Source};
use super::line::Line;
use crate::events::{Flight, Harm, Landing};
use crate::parts::payload::{self, Spot};
use crate::parts::{FormParts, Weapon, affix, device};
use crate::world::ledger::{self, EntryId};
use crate::{ActorId, BodyPart, Damage, DeviceId, Form, ItemId, Occasion, Point, World};

/// The speed of a bullet, as the sides of the dice that a dodge is measured against.
const BULLET_SPEED: u32 = 1000;
/// How squarely something that is not aimed meets a body, as a share of its radius.
const GLANCING: f64 = 0.3;
/// What comes to rest against a wall lies this far before it.
pub(crate) const CLEARANCE_M: f64 = 0.05;

#[derive(Clone)]
pub(crate) struct Shot {
    pub(crate) shooter: ActorId,
    pub(crate) target: ActorId,
    pub(crate) weapon: Arc<Weapon>,
    pub(crate) form: usize,
    /// Multiplies its damage.
    pub(crate) power: f64,
    /// A bit for each affix that has led to it.
    pub(crate) lineage: u16,
    /// None if it does not count as a shot.
    pub(crate) entry: Option<EntryId>,
    /// Present once it is rolled. All whom the shot hurts from then on meet the same roll (rule F3).
    pub(crate) damage_roll: Option<f64>,
    /// Present if it is aimed at one of its target's devices.
    pub(crate) device: Option<DeviceId>,
}

impl Shot {
    pub(crate) fn new(shooter: ActorId, target: ActorId, weapon: Arc<Weapon>, form: usize) -> Self {
        Self { shooter, target, weapon, form, power: 1.0, lineage: 0, entry: None, damage_roll: None, device: None }
    }

    /// Where its target, or the device that it is aimed at, is. None if that device is gone.
    #[inline]
    pub(crate) fn aim_place(&self, world: &World) -> Option<Point> {
        match self.device {
            Some(device) => world.agents.device(device).map(|(_, _, placed)| placed.at),
            None => Some(world.place_of(self.target)),
        }
    }

    /// Its own roll, or a fresh one if it has none.
    pub(crate) fn damage_roll(&self, world: &mut World) -> f64 {
        self.damage_roll.unwrap_or_else(|| roll_damage(world, self.shooter))
    }

    /// The same shot with its damage rolled.
    pub(crate) fn rolled(&self, world: &mut World) -> Self {
        Self { damage_roll: Some(self.damage_roll(world)), ..self.clone() }
    }

    /// Sends it along a line in the way of its delivery. Returns whom a single line met at once, if anyone.
    #[inline]
    pub(crate) fn deliver(&mut self, world: &mut World, line: &Line) -> Option<ActorId> {
        if self.parts().delivery.is_one_projectile() {
            self.damage_roll = Some(self.damage_roll(world));
        }
        self.parts().delivery.deliver(world, self, line)
    }

    /// Its damage before armour, all types together.
    pub(crate) fn points(&self, world: &mut World) -> f64 {
        let listed: f64 = self.weapon.figures.hit.iter().map(|part| part.amount * part.multiplier).sum();
        listed * self.power * self.damage_roll(world)
    }

    pub(crate) fn form(&self) -> &Form {
        self.weapon.figures.form(self.form)
    }

    pub(crate) fn parts(&self) -> &FormParts {
        &self.weapon.forms[self.form]
    }

    pub(crate) fn range_m(&self) -> f64 {
        self.weapon.figures.reach_m(self.form)
    }

    pub(crate) fn scaled(&self, share: f64) -> Self {
        Self { power: self.power * share, ..self.clone() }
    }

    pub(crate) fn is_from(&self, shooter: ActorId, gun: ItemId) -> bool {
        self.shooter == shooter && self.weapon.item_id() == gun
    }

    /// Whom the gun that fired it has locked on to.
    pub(crate) fn locked_target(&self, world: &World) -> Option<ActorId> {
        world.fighters[self.shooter].gunnery.lock?.target_of(self.weapon.item_id())
    }

    pub(crate) fn bullet(&self, from: Point, range_m: f64) -> Bullet<'_> {
        let figures = &self.weapon.figures;
        let form = self.form();
        Bullet {
            shooter: self.shooter,
            target: self.target,
            damage: &figures.hit,
            share: self.power * form.hit_share,
            damage_roll: self.damage_roll,
            attack: self.parts().delivery.attack(&figures.hit),
            delivery: form.delivery.kind,
            source: self.source(from),
            range_m,
            speed: BULLET_SPEED,
            is_graded: !figures.firearm().fittings.effects.is_ungraded,
            is_wide: figures.firearm().fittings.effects.is_wide,
        }
    }

    /// One line, at once. With `comes_to_rest`, where it stops is where the shot as a whole does. Returns whom it met.
    pub(crate) fn send(&self, world: &mut World, line: &Line, range_m: f64, comes_to_rest: bool) -> Option<ActorId> {
        let device_m = device::distance_on_line_m(world, self, line, 0.0).filter(|device_m| *device_m <= range_m);
        let mut flight = self.bullet(line.from, device_m.unwrap_or(range_m)).fly(world, line);
        if self.device.is_some() {
            flight.target_radius_m = 0.0;
        }
        if device_m.is_some() && flight.landing == Landing::Ground {
            flight.landing = Landing::Device;
        }
        // What reaches its range without meeting anything is spent (rule F2).
        let is_spent = matches!(flight.landing, Landing::Ground);
        self.settle(world, line, flight, comes_to_rest && !is_spent)
    }

    /// All that follows from a flight. Returns whom it met.
    pub(crate) fn settle(
        &self,
        world: &mut World,
        line: &Line,
        flight: Flight,
        comes_to_rest: bool,
    ) -> Option<ActorId> {
        let mut victim = None;
        let mut downs = false;
        if let Some(impact) = flight.landing.impact() {
            ledger::count_impact(world, self, impact);
            victim = Some(impact.victim);
            downs = impact.downs;
            // What an affix has sent sets off no answer, or two shields could answer each other without end.
            if impact.met_by.is_some() && self.lineage == 0 {
                defence::after_meeting(world, self.shooter, impact);
            }
        } else if matches!(flight.landing, Landing::Device) {
            device::damage(world, self, flight.damage);
        }
        let is_blocked = matches!(flight.landing, Landing::Wall | Landing::Cover);
        let end = flight.to;
        world.log.add_flight(flight);
        if self.parts().is_plain {
            return victim;
        }
        let at = if is_blocked { end.minus(line.course.times(CLEARANCE_M)) } else { end };
        let spot = Spot { at, from: line.from, victim, line: *line };
        if victim.is_some() {
            payload::touch_directly(world, self, &spot, downs);
        }
        if is_blocked {
            affix::set_off(world, Occasion::Obstacle, self, &spot);
        }
        if comes_to_rest {
            payload::come_to_rest(world, self, &spot);
        }
        victim
    }

    /// Meets a body that was not aimed at in particular, and so is not dodged.
    pub(crate) fn engulf(&self, world: &mut World, line: &Line, victim: ActorId) {
        let damage_roll = self.damage_roll(world);
        let bullet = self.bullet(line.from, 0.0);
        if let Some(landing) = bullet.land(world, victim, GLANCING, damage_roll) {
            let flight = bullet.unaimed_flight(line.from, world.place_of(victim), damage_roll, landing);
            self.settle(world, line, flight, false);
        }
    }

    /// Deals its damage to the torso of the one at a spot. Returns whether that put him down.
    pub(crate) fn wound(&self, world: &mut World, spot: &Spot, attack: Attack, cause: Harm) -> bool {
        let Some(victim) = spot.standing_victim(world) else { return false };
        let factor = self.power * self.damage_roll(world);
        let damage = self.weapon.figures.hit.iter().map(|part| Damage { amount: part.amount * factor, ..*part });
        let hit = Hit::new(attack, BodyPart::Torso, damage, self.source(spot.from));
        let impact = impact::hurt_and_note(world, self.shooter, victim, hit, || cause);
        ledger::count_impact(world, self, &impact);
        impact.downs
    }

    /// Records the ground that a cone or a wave covers.
    pub(crate) fn trace_front(&self, world: &mut World, line: &Line, length_m: f64, width_m: f64) {
        if world.log.is_recording() {
            let bullet = self.bullet(line.from, length_m);
            let front = bullet.unaimed_flight(line.from, line.at(length_m), 1.0, Landing::Ground);
            world.log.add_flight(Flight { width_m, ..front });
        }
    }

    fn source(&self, from: Point) -> Source {
        let ammo = self.weapon.figures.firearm().ammo();
        let critical_multiplier = ammo.and_then(|ammo| ammo.critical_multiplier).unwrap_or(Source::CRITICAL_MULTIPLIER);
        Source { from, weapon: Some(self.weapon.item_id()), critical_multiplier }
    }
}
