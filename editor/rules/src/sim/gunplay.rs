//! Getting a gun ready to fire: aiming, mending, and what to do next.

use std::sync::Arc;

use super::fighter::Condition;
use super::timeline::{Act, Fight};
use crate::handling::UNAIMED;
use crate::{AimLevel, DeliveryKind, Firing, Happening, MOVES_PER_SECOND, Refusal, Shooting, Volley};

impl Fight<'_> {
    /// The gun in the active slot, and its condition.
    #[inline(always)]
    pub(super) fn gun(&self, who: usize) -> Result<(&Arc<Shooting>, Condition), Refusal> {
        let fighter = &self.fighters[who];
        let shooting = fighter.stance.shooting(fighter.weapon_wear()).map_err(Clone::clone)?;
        Ok((shooting, fighter.conditions[shooting.item_id.0]))
    }

    #[inline(always)]
    pub(super) fn usable_gun(&self, who: usize) -> Result<(&Arc<Shooting>, Condition), Refusal> {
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
        let (form, firearm) = (shooting.form(condition.form), shooting.firearm());
        let device = (form.delivery.kind == DeliveryKind::Deployed).then_some(&firearm.device);
        // A device can be put down anywhere, so only someone who picks his own ground closes in first.
        let reach_m = shooting.reach_m(condition.form)
            + device.map_or(0.0, |device| if self_reliant { device.reach_m } else { f64::MAX });
        self.reachable(who, target, reach_m)?;
        let rounds = if firing.volley == Volley::Burst || form.keeps_rhythm { form.trigger.burst() } else { 1 };
        if firing.volley == Volley::Burst && rounds == 1 && !self_reliant {
            return Err(Refusal::NoBurst(shooting.gear.name()));
        }
        if condition.rounds < shooting.rounds_per_shot() {
            return match self.in_the_air_until(who).filter(|_| form.delivery.kind == DeliveryKind::Returning) {
                Some(until) => Ok((Act::Wait, until - self.now)),
                None if self_reliant || shooting.loads_to_fire => self.plan_reload(who),
                None => Err(Refusal::Empty(shooting.gear.name())),
            };
        }
        if self_reliant && self.prefers_to_reload(who, target) {
            return self.plan_reload(who);
        }
        if device.is_some_and(|device| self_reliant && self.is_covered(who, shooting.item_id.0, device, target)) {
            self.fighters[who].progress.may_switch = true;
            return Ok((Act::Wait, MOVES_PER_SECOND / 2));
        }
        if let Some((fault, _)) = shooting.mending.first(condition.faults) {
            if !self_reliant && !fault.mend_on_fire {
                return Err(Refusal::Faulted(fault.name.clone()));
            }
            shooting.mending.clear(condition.faults, |_| {}).map_err(Refusal::worded)?;
            return self.plan_mend(who);
        }
        let pull = (Act::Pull { target, rounds }, shooting.pull_moves.moves());
        let next = self.plan_wind_up(who, shooting, &form.trigger).unwrap_or(pull);
        self.turn_to(who, target);
        Ok(self.plan_aim(who, self.linked_aim(who, target, firing), firing.most_aim_moves)?.unwrap_or(next))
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

    pub(super) fn plan_mend(&self, who: usize) -> Result<(Act, u32), Refusal> {
        let (shooting, condition) = self.gun(who)?;
        let (_, mend) =
            shooting.mending.first(condition.faults).ok_or_else(|| Refusal::NothingToMend(shooting.gear.name()))?;
        Ok((Act::Mend, mend.map_err(Refusal::worded)?.moves.moves()))
    }

    pub(super) fn mend(&mut self, who: usize) {
        let Ok((shooting, condition)) = self.gun(who).map(|(shooting, condition)| (Arc::clone(shooting), condition))
        else {
            return;
        };
        let Some((fault, Ok(mend))) = shooting.mending.first(condition.faults) else { return };
        self.fighters[who].conditions[shooting.item_id.0].faults &= !mend.removes;
        self.record(who, |_| Happening::Mended { fault: fault.name.clone(), method: mend.method.clone() });
        self.add_faults(who, &shooting, mend.adds);
    }

    pub(super) fn add_faults(&mut self, who: usize, shooting: &Shooting, faults: u32) {
        self.fighters[who].conditions[shooting.item_id.0].faults |= faults;
        for fault in shooting.gear.action().into_iter().flat_map(|action| action.faults_in(faults)) {
            self.note(who, || Happening::Faulted { fault: fault.name.clone() });
        }
    }
}
