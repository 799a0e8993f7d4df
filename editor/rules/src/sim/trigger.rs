//! From a pull to its last round (rules A and W2).

use std::sync::Arc;

use super::fighter::Burst;
use super::impact::Attack;
use super::line::Line;
use super::payloads::Spot;
use super::shot::Shot;
use super::stance::MOST_WEAR;
use super::timeline::{Act, Fight};
use crate::formulas::MisfireCause;
use crate::handling::UNAIMED;
use crate::{DeliveryKind, Happening, Occasion, Shooting, Trigger, TriggerKind};

/// A tether that held for longer would let one bad number stall a trial.
const MOST_SQUEEZES: u32 = 100;

impl Fight<'_> {
    /// Charging or spinning up, unless that is done for this pull or not needed.
    pub(super) fn plan_wind_up(&self, who: usize, shooting: &Shooting, trigger: &Trigger) -> Option<(Act, u32)> {
        let fighter = &self.fighters[who];
        let share = match trigger.kind {
            _ if fighter.progress.charge.is_some() => return None,
            TriggerKind::Charge if fighter.progress.releases => {
                shooting.firearm().secondary.charge_share.clamp(0.0, 1.0)
            }
            TriggerKind::Charge => 1.0,
            TriggerKind::SpinUp if fighter.spins_until <= self.now => 1.0,
            _ => return None,
        };
        Some((Act::WindUp { share, kind: trigger.kind }, (f64::from(trigger.wind_up_moves) * share).round() as u32))
    }

    pub(super) fn burst_gap_moves(&self, who: usize) -> u32 {
        let Ok((shooting, condition)) = self.gun(who) else { return 0 };
        match shooting.form(condition.form) {
            form if self.fighters[who].burst.held.is_some() => form.delivery.squeeze_moves,
            form if form.trigger.kind == TriggerKind::MultiBarrel => 0,
            form => form.trigger.gap_moves.unwrap_or(self.simulation.rules.burst_gap_moves),
        }
    }

    pub(super) fn pull(&mut self, who: usize, target: usize, rounds: u32) {
        let fighter = &mut self.fighters[who];
        let charge = fighter.progress.charge.take().unwrap_or_default();
        fighter.burst = Burst { target, rounds_left: rounds, charge, ..Burst::default() };
        fighter.progress.pulls += 1;
        fighter.pace = 1.0;
        (fighter.progress.aimed, fighter.progress.reacting_to, fighter.progress.is_loading) = (false, None, false);
        fighter.progress.may_switch = true;
        self.fire_round(who);
    }

    pub(super) fn fire_round(&mut self, who: usize) {
        // An arm can break between the pull and the shot, and leave the gun unusable or on the ground.
        let ready = self.usable_gun(who).ok().map(|(shooting, condition)| (Arc::clone(shooting), condition.rounds));
        let goes_on = match (self.fighters[who].burst.held.clone(), ready) {
            (Some(shot), Some(_)) => self.squeeze(&shot),
            (None, Some((shooting, rounds))) if rounds >= shooting.rounds_per_shot() => self.discharge(who, shooting),
            _ => false,
        };
        let fighter = &mut self.fighters[who];
        fighter.burst.rounds_left = if goes_on { fighter.burst.rounds_left.saturating_sub(1) } else { 0 };
        if fighter.burst.rounds_left == 0 {
            (fighter.recoil, fighter.burst.held) = ((fighter.recoil + fighter.burst.delayed_recoil).min(UNAIMED), None);
        }
    }

    /// Fires one round. Returns whether the pull goes on.
    fn discharge(&mut self, who: usize, shooting: Arc<Shooting>) -> bool {
        if let Some(cause) = self.misfire(who, &shooting) {
            self.record(who, |_| Happening::Misfired { cause });
            return false;
        }
        let (thing, fighter) = (shooting.item_id.0, &mut self.fighters[who]);
        fighter.conditions[thing].rounds -= shooting.rounds_per_shot();
        fighter.progress.attacks += 1;
        let (form, target) = (fighter.conditions[thing].form, fighter.burst.target);
        let mut shot = Shot { who, target, shooting, form, power: 1.0, lineage: 0, entry: usize::MAX };
        let line = self.take_line(&shot);
        let is_set_down = shot.form().delivery.kind == DeliveryKind::Deployed && shot.firearm().device.fires();
        shot.entry = if is_set_down { usize::MAX } else { self.open_entry(who) };
        shot.power = self.power_of(&shot);
        if !shot.firearm().affixes.is_empty() {
            self.set_off(Occasion::Fire, &shot, &Spot { at: line.from, from: line.from, victim: None, line });
            shot.power *= std::mem::replace(&mut self.fighters[who].boost, 1.0);
        }
        let is_on_target = self.deliver(&shot, &line) == Some(target);
        let (flights, form) = (self.take_flights(), shot.form());
        self.record(who, |_| Happening::Fired { target, delivery: form.delivery.kind, flights });
        // Someone downed by his own blast may have been replaced by a double who lacks this gun.
        if !self.fighters[who].is_up() || self.fighters[who].burst.rounds_left == 0 {
            return false;
        }

        let fails_to_cycle = shot.firearm().action.fails_to_cycle();
        if fails_to_cycle {
            self.add_faults(who, &shot.shooting, 1);
        }
        self.foul(who, &shot.shooting);
        self.sprout(who, &shot.shooting);
        let is_over = form.keeps_rhythm
            && form.trigger.kind != TriggerKind::Burst
            && form.trigger.kind != TriggerKind::MultiBarrel
            && !self.fighters[target].is_up();
        let (now, fighter) = (self.now, &mut self.fighters[who]);
        fighter.burst.rounds_on_target = if is_on_target { fighter.burst.rounds_on_target + 1 } else { 0 };
        fighter.spins_until =
            if form.trigger.kind == TriggerKind::SpinUp { now.saturating_add(form.trigger.coast_moves) } else { 0 };
        if form.delivery.kind == DeliveryKind::Tether && is_on_target {
            fighter.burst.rounds_left = form.delivery.squeezes.min(MOST_SQUEEZES) + 1;
            fighter.burst.held = Some(shot);
            return true;
        }
        !fails_to_cycle && !is_over && fighter.conditions[thing].rounds >= shot.shooting.rounds_per_shot()
    }

    /// The line of the next round, with the kick that it leaves.
    fn take_line(&mut self, shot: &Shot) -> Line {
        let (shooting, form, aim) = (&shot.shooting, shot.form(), self.fighters[shot.target].at);
        let fighter = &mut self.fighters[shot.who];
        let error = match fighter.burst.line.filter(|_| form.delivery.kind == DeliveryKind::Beam) {
            // A beam stays where it pointed as its target moves, and is then walked back towards him.
            Some((old_aim, [right, up])) => {
                let turned = fighter.at.bearing_degrees(aim) - fighter.at.bearing_degrees(old_aim);
                let left_behind = 60.0 * ((turned + 180.0).rem_euclid(360.0) - 180.0);
                [right + left_behind, up].map(|error| error * (1.0 - form.delivery.tracking.clamp(0.0, 1.0)))
            }
            None => {
                let error = self.simulation.rules.formulas().roll_error(shooting, fighter.recoil, &mut fighter.dice);
                fighter.dice.scatter(error)
            }
        };
        let kick = if form.trigger.kind == TriggerKind::Continuous { 0.0 } else { shooting.kick.value() };
        fighter.recoil =
            if shooting.loads_to_fire { UNAIMED } else { fighter.recoil + 5.0 * kick * (1.0 - shooting.absorption) };
        fighter.burst.delayed_recoil += (kick * shooting.absorption).floor();
        fighter.burst.line = Some((aim, error));
        let line = Line::new(fighter.at, aim, error);
        if self.log.is_some() {
            self.note_roll("error in arcminutes", libm::hypot(error[0], error[1]), None);
        }
        line
    }

    fn power_of(&self, shot: &Shot) -> f64 {
        let (form, burst) = (shot.form(), &self.fighters[shot.who].burst);
        let charge = if form.trigger.kind == TriggerKind::Charge {
            1.0 + (form.trigger.charge_multiplier - 1.0) * burst.charge
        } else {
            1.0
        };
        let ramp = if form.delivery.kind == DeliveryKind::Beam {
            1.0 + form.delivery.ramp * f64::from(burst.rounds_on_target)
        } else {
            1.0
        };
        form.power * charge * ramp
    }

    /// A tether works on what it holds. Returns whether it still holds.
    fn squeeze(&mut self, shot: &Shot) -> bool {
        let (from, at) = (self.fighters[shot.who].at, self.fighters[shot.target].at);
        let holds = self.nearest(from, shot.range_m(), |other| other == shot.target).is_some();
        if holds {
            let spot = Spot { at, from, victim: Some(shot.target), line: Line::new(from, at, [0.0; 2]) };
            self.record(shot.who, |_| Happening::Squeezed { target: shot.target, from, to: at });
            let downs = self.wound(&shot.scaled(shot.form().hit_share), &spot, Attack::Projectile, "tether");
            self.touch(shot, &spot, downs, false);
        }
        holds
    }

    /// Why the round does not go off, if it does not. It is not spent.
    fn misfire(&mut self, who: usize, shooting: &Shooting) -> Option<&'static str> {
        let fighter = &mut self.fighters[who];
        let dirt = fighter.conditions[shooting.item_id.0].dirt;
        let misfire = self.simulation.rules.formulas().roll_misfire(shooting, dirt, &mut fighter.dice)?;
        self.note_roll("misfire", misfire.roll, Some(misfire.chance));
        Some(match misfire.cause? {
            MisfireCause::Malfunction => "malfunction",
            MisfireCause::Fouling => "fouling",
            MisfireCause::DudRound => "dud round",
        })
    }

    /// Dirties the gun, and lets heavy fouling damage it (rule F7).
    fn foul(&mut self, who: usize, shooting: &Shooting) {
        let formulas = self.simulation.rules.formulas();
        let fighter = &mut self.fighters[who];
        let condition = &mut fighter.conditions[shooting.item_id.0];
        condition.dirt = formulas.dirt_after_round(shooting, condition.dirt);
        if condition.wear < MOST_WEAR && formulas.roll_fouling_damage(shooting, condition.dirt, &mut fighter.dice) {
            self.wear_out(who, shooting.item_id.0, 1);
        }
    }
}
