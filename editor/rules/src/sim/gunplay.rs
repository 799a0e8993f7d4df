//! Aiming, firing, reloading and mending.

use std::sync::Arc;

use super::dice::Stream;
use super::fighter::{Burst, Condition};
use super::flight::Projectile;
use super::stance::MOST_WEAR;
use super::timeline::{Act, Fight};
use crate::gear::Effects;
use crate::handling::UNAIMED;
use crate::{AimLevel, Delivery, Firing, Happening, Refusal, Shooting, Trigger, Volley};

/// The speed of a bullet, as the sides of the dice that a dodge is measured against.
const BULLET_SPEED: u32 = 1000;

impl Shooting {
    fn rounds_per_shot(&self) -> u32 {
        if self.gear.capacity() == 0 { 0 } else { self.gear.item().gun.as_ref().map_or(1, |gun| gun.rounds_per_shot) }
    }

    fn trigger(&self) -> Trigger {
        self.gear.parts().map_or(Trigger::Semi, |(trigger, ..)| trigger)
    }

    fn effects(&self) -> Effects {
        self.gear.firearm.as_ref().map(|firearm| firearm.effects).unwrap_or_default()
    }
}

impl Fight<'_> {
    /// The gun in the active slot, and its condition.
    #[inline(always)]
    pub(super) fn gun(&self, who: usize) -> Result<(&Arc<Shooting>, Condition), Refusal> {
        let fighter = &self.fighters[who];
        let shooting = fighter.stance.shooting(fighter.weapon_wear()).map_err(Clone::clone)?;
        Ok((shooting, fighter.conditions[shooting.thing]))
    }

    #[inline(always)]
    fn usable_gun(&self, who: usize) -> Result<(&Arc<Shooting>, Condition), Refusal> {
        let gun = self.gun(who)?;
        gun.0.refusal.as_ref().map_or(Ok(gun), |why| Err(why.clone()))
    }

    pub(super) fn is_empty(&self, who: usize) -> bool {
        self.gun(who).is_ok_and(|(shooting, condition)| condition.rounds < shooting.rounds_per_shot())
    }

    /// Whether an order to fire the whole magazine is over. A gun that uses no rounds has one shot.
    pub(super) fn magazine_is_spent(&self, who: usize) -> bool {
        self.is_empty(who) || self.gun(who).is_ok_and(|(shooting, _)| shooting.rounds_per_shot() == 0)
    }

    /// The next act towards one pull. Someone `self_reliant` reloads and mends with no order to.
    pub(super) fn plan_shot(
        &mut self,
        who: usize,
        target: usize,
        firing: &Firing,
        self_reliant: bool,
    ) -> Result<(Act, u32), Refusal> {
        let (shooting, condition) = self.usable_gun(who)?;
        self.reachable(who, target, shooting.range_m.value())?;
        let rounds = if firing.volley == Volley::Burst { shooting.trigger().burst() } else { 1 };
        if firing.volley == Volley::Burst && rounds == 1 && !self_reliant {
            return Err(Refusal::NoBurst(shooting.gear.name()));
        }
        if condition.rounds < shooting.rounds_per_shot() {
            return if self_reliant || shooting.loads_to_fire {
                self.plan_reload(who)
            } else {
                Err(Refusal::Empty(shooting.gear.name()))
            };
        }
        if let Some((fault, _)) = shooting.mending.first(condition.faults) {
            if !self_reliant && !fault.mend_on_fire {
                return Err(Refusal::Faulted(fault.name.clone()));
            }
            shooting.mending.clear(condition.faults, |_| {})?;
            return self.plan_mend(who);
        }
        let pull = (Act::Pull { target, rounds }, shooting.pull_moves.moves());
        self.turn_to(who, target);
        Ok(self.plan_aim(who, firing.aim, firing.most_aim_moves)?.unwrap_or(pull))
    }

    /// Aiming, unless it is done for this pull or would gain nothing.
    pub(super) fn plan_aim(
        &mut self,
        who: usize,
        level: AimLevel,
        most_moves: Option<u32>,
    ) -> Result<Option<(Act, u32)>, Refusal> {
        let (shooting, _) = self.usable_gun(who)?;
        let fighter = &self.fighters[who];
        if fighter.progress.aimed {
            return Ok(None);
        }
        let (moves, recoil) =
            fighter.stance.aim(shooting, fighter.recoil, shooting.goal(level), most_moves.unwrap_or(u32::MAX));
        self.fighters[who].progress.aimed = true;
        Ok((moves > 0).then_some((Act::Aim { recoil }, moves)))
    }

    /// Faces a target. Swinging from one target to another loses the aim.
    pub(super) fn turn_to(&mut self, who: usize, target: usize) {
        let facing = self.fighters[who].at.towards(self.fighters[target].at);
        let fighter = &mut self.fighters[who];
        if fighter.aiming_at.replace(target).is_some_and(|before| before != target) {
            (fighter.recoil, fighter.progress.aimed) = (UNAIMED, false);
        }
        fighter.facing = facing;
    }

    pub(super) fn plan_reload(&self, who: usize) -> Result<(Act, u32), Refusal> {
        let (shooting, condition) = self.gun(who)?;
        let (capacity, name) = (shooting.gear.capacity(), || shooting.gear.name());
        let rounds = (capacity - condition.rounds).min(condition.spare_rounds.unwrap_or(u32::MAX));
        match &shooting.refusal {
            Some(refusal @ Refusal::CannotLoad(_)) => Err(refusal.clone()),
            _ if condition.rounds == capacity => Err(Refusal::Full(name())),
            _ if rounds == 0 => Err(Refusal::NoSpareRounds(name())),
            _ => {
                let moves =
                    if rounds == capacity { shooting.full_load_moves } else { shooting.load_moves(rounds).moves() };
                Ok((Act::Reload { thing: shooting.thing, rounds }, moves))
            }
        }
    }

    pub(super) fn reload(&mut self, who: usize, thing: usize, rounds: u32) {
        let fighter = &mut self.fighters[who];
        let condition = &mut fighter.conditions[thing];
        condition.rounds += rounds;
        condition.spare_rounds = condition.spare_rounds.map(|spare| spare - rounds);
        (fighter.recoil, fighter.progress.aimed) = (UNAIMED, false);
        self.record(who, |_| Happening::Reloaded { rounds });
    }

    pub(super) fn plan_mend(&self, who: usize) -> Result<(Act, u32), Refusal> {
        let (shooting, condition) = self.gun(who)?;
        let (_, mend) =
            shooting.mending.first(condition.faults).ok_or_else(|| Refusal::NothingToMend(shooting.gear.name()))?;
        Ok((Act::Mend, mend.map_err(Clone::clone)?.moves.moves()))
    }

    pub(super) fn mend(&mut self, who: usize) {
        let Ok((shooting, condition)) = self.gun(who).map(|(shooting, condition)| (Arc::clone(shooting), condition))
        else {
            return;
        };
        let Some((fault, Ok(mend))) = shooting.mending.first(condition.faults) else { return };
        self.fighters[who].conditions[shooting.thing].faults &= !mend.removes;
        self.record(who, |_| Happening::Mended { fault: fault.name.clone(), method: mend.method.clone() });
        self.add_faults(who, &shooting, mend.adds);
    }

    fn add_faults(&mut self, who: usize, shooting: &Shooting, faults: u32) {
        self.fighters[who].conditions[shooting.thing].faults |= faults;
        for fault in shooting.gear.action().into_iter().flat_map(|action| action.faults_in(faults)) {
            self.note(who, || Happening::Faulted { fault: fault.name.clone() });
        }
    }

    pub(super) fn burst_gap_moves(&self, who: usize) -> u32 {
        match self.gun(who).map(|(shooting, _)| shooting.trigger()) {
            Ok(Trigger::MultiBarrel(_)) => 0,
            _ => self.simulation.rules.burst_gap_moves,
        }
    }

    pub(super) fn pull(&mut self, who: usize, target: usize, rounds: u32) {
        let fighter = &mut self.fighters[who];
        fighter.burst = Burst { target, rounds_left: rounds, delayed_recoil: 0.0 };
        fighter.progress.pulls += 1;
        (fighter.progress.aimed, fighter.progress.reacting_to) = (false, None);
        self.fire_round(who);
    }

    pub(super) fn fire_round(&mut self, who: usize) {
        // An arm can break between the pull and the shot, and leave the gun unusable or on the ground.
        let ready =
            self.usable_gun(who).ok().filter(|(shooting, condition)| condition.rounds >= shooting.rounds_per_shot());
        let goes_on =
            ready.map(|(shooting, _)| Arc::clone(shooting)).is_some_and(|shooting| self.discharge(who, &shooting));
        let goes_on = goes_on && !self.is_empty(who);
        let fighter = &mut self.fighters[who];
        fighter.burst.rounds_left = if goes_on { fighter.burst.rounds_left - 1 } else { 0 };
        if fighter.burst.rounds_left == 0 {
            fighter.recoil = (fighter.recoil + fighter.burst.delayed_recoil).min(UNAIMED);
        }
    }

    /// Fires one round. Returns whether the gun is ready for the next.
    fn discharge(&mut self, who: usize, shooting: &Shooting) -> bool {
        if let Some(cause) = self.misfire(who, shooting) {
            self.record(who, |_| Happening::Misfired { cause });
            return false;
        }
        let fighter = &mut self.fighters[who];
        fighter.conditions[shooting.thing].rounds -= shooting.rounds_per_shot();
        fighter.progress.attacks += 1;
        let widths = shooting.wobbles.iter().map(|wobble| wobble.value()).chain([fighter.recoil]);
        let wobble: f64 = widths.map(|width| width * fighter.dice.unit(Stream::Error)).sum();
        let error = (fighter.dice.bell(Stream::Error, shooting.spread.value()) + wobble) * shooting.error_multiplier;
        let (line, target) = (fighter.dice.scatter(error), fighter.burst.target);
        let kick = shooting.kick.value();
        fighter.recoil =
            if shooting.loads_to_fire { UNAIMED } else { fighter.recoil + 5.0 * kick * (1.0 - shooting.absorption) };
        fighter.burst.delayed_recoil += (kick * shooting.absorption).floor();
        self.note_roll("error in arcminutes", error, None);

        let projectile = Projectile {
            hit: &shooting.hit,
            range_m: shooting.range_m.value(),
            speed: BULLET_SPEED,
            critical_multiplier: shooting
                .gear
                .round()
                .and_then(|round| round.ammo.as_ref()?.critical_multiplier)
                .unwrap_or(2.0),
            graded: !shooting.effects().is_ungraded,
        };
        let (count, spread) = match shooting.gear.parts() {
            Some((_, Delivery::Pellets { count, spread }, _)) => (count, spread),
            _ => (1, 0.0),
        };
        let (mut flights, mut hit, mut stray, mut friendly) = (Vec::new(), false, false, false);
        for _ in 0..count {
            let dice = &mut self.fighters[who].dice;
            let off = if spread > 0.0 {
                let length = spread * dice.unit(Stream::Direction);
                dice.scatter(length)
            } else {
                [0.0; 2]
            };
            let flight = self.fly(who, target, [line[0] + off[0], line[1] + off[1]], &projectile);
            if let Some(impact) = flight.landing.impact() {
                hit |= impact.victim == target;
                stray |= impact.victim != target;
                friendly |= impact.victim != target && !self.are_enemies(who, impact.victim);
            }
            flights.extend(self.log.is_some().then_some(flight));
        }
        let tally = &mut self.fighters[who].tally;
        tally.shots += 1;
        tally.hits += u64::from(hit);
        tally.stray_hits += u64::from(stray);
        tally.friendly_hits += u64::from(friendly);
        self.record(who, |_| Happening::Fired { target, flights });

        let fails_to_cycle = shooting.gear.action().is_some_and(|action| action.fails_to_cycle());
        if fails_to_cycle {
            self.add_faults(who, shooting, 1);
        }
        self.foul(who, shooting);
        !fails_to_cycle
    }

    /// Why the round does not go off, if it does not. It is not spent.
    fn misfire(&mut self, who: usize, shooting: &Shooting) -> Option<&'static str> {
        let gun = shooting.gear.item().gun.as_ref().filter(|_| !shooting.never_jams)?;
        let dirt = f64::from(self.fighters[who].conditions[shooting.thing].dirt) / 10_000.0;
        let causes = [
            ("malfunction", 1.0 / f64::from(6 << gun.durability.min(10))),
            ("fouling", dirt * dirt * dirt),
            ("dud round", if shooting.effects().is_recycled { 1.0 / 256.0 } else { 0.0 }),
        ];
        let roll = self.fighters[who].dice.unit(Stream::Fault);
        let mut chance = 0.0;
        let cause = causes.into_iter().find(|(_, own)| {
            chance += (1.0 - chance) * own;
            roll < chance
        });
        self.note_roll("misfire", roll, Some(chance));
        cause.map(|(name, _)| name)
    }

    /// Dirties the gun, and lets heavy fouling damage it (rule F7).
    fn foul(&mut self, who: usize, shooting: &Shooting) {
        let Some(gun) = shooting.gear.item().gun.as_ref().filter(|_| !shooting.loads_to_fire) else { return };
        let fighter = &mut self.fighters[who];
        let condition = &mut fighter.conditions[shooting.thing];
        condition.dirt += u32::from(condition.dirt < 7150);
        if shooting.effects().is_black_powder {
            condition.dirt =
                (condition.dirt + (200.0 - 2.0 * gun.blackpowder_tolerance).clamp(0.0, 200.0) as u32).min(10_000);
        }
        let dirt = f64::from(condition.dirt);
        if dirt > 5000.0 && condition.wear < MOST_WEAR && fighter.dice.unit(Stream::Wear) < dirt * dirt * dirt / 5.56e12
        {
            self.wear_out(who, shooting.thing, 1);
        }
    }
}
