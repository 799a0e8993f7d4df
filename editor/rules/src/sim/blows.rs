//! Striking, throwing and spitting.

use std::sync::Arc;

use super::flight::Projectile;
use super::impact::{Attack, Hit, Source};
use super::line::Line;
use super::orders::REACH_M;
use super::stance::Stance;
use super::timeline::{Act, Fight};
use crate::dice::Stream;
use crate::handling::{MAX_RANGE_M, UNAIMED};
use crate::{BodyPart, Damage, DamageType, DeliveryKind, Happening, Impact, Landing, MOVES_PER_SECOND, Melee, Refusal};

impl Fight<'_> {
    pub(super) fn plan_strike(
        &mut self,
        who: usize,
        target: usize,
        technique: Option<&str>,
    ) -> Result<(Act, u32), Refusal> {
        let stance = Arc::clone(&self.fighters[who].stance);
        let melee = stance.melee(technique, self.fighters[who].weapon_wear())?;
        melee.refusal.clone().map_or(Ok(()), Err)?;
        self.reachable(who, target, REACH_M)?;
        self.check_walls(self.fighters[who].at, self.fighters[target].at)?;
        self.turn_to(who, target);
        let moves = melee.moves.moves();
        Ok((Act::Strike { target, melee, stance }, moves))
    }

    pub(super) fn strike(&mut self, who: usize, target: usize, melee: &Melee, begun_in: &Stance) {
        let fighter = &mut self.fighters[who];
        if fighter.stance.weapon != begun_in.weapon {
            // The weapon was lost in mid-swing.
            return;
        }
        fighter.recoil = UNAIMED;
        fighter.progress.attacks += 1;
        fighter.tally.blows += 1;
        let [attack, second] = [(); 2].map(|()| fighter.dice.normal(Stream::Blow, 5.0 * melee.accuracy.value(), 25.0));
        let within_reach = self.fighters[target].is_up() && self.reachable(who, target, REACH_M).is_ok();
        let (defender, turn) = (&mut self.fighters[target], Some(self.now / MOVES_PER_SECOND));
        let dodge = if std::mem::replace(&mut defender.dodged_in, turn) == turn || defender.is_revealed() {
            0.0
        } else {
            5.0 * defender.stance.dodge
        };
        let defence = dodge + defender.stance.loadout.character().size.melee_penalty();
        self.note_roll("defence against the attack roll", defence, Some(attack));

        let (mut critical, mut impact) = (false, None);
        if within_reach && attack >= defence {
            critical =
                self.test(who, Stream::Part, "critical", melee.critical_chances[usize::from(second > 1.5 * dodge)]);
            let part = self.part_struck(who, attack - defence);
            let dice = &mut self.fighters[who].dice;
            let damage = melee.blow(dice.unit(Stream::Damage), dice.unit(Stream::Damage), critical);
            let source = Source { thing: begun_in.weapon, ..Source::bare(self.fighters[who].at) };
            let landed = self.hurt(who, target, Hit::new(Attack::Blow, part, damage, source));
            self.count_landed(who, &landed);
            let victim = &mut self.fighters[target];
            victim.ready_at = victim.ready_at.saturating_add(melee.stun_moves);
            impact = Some(landed);
        } else {
            self.fighters[who].recovery_moves = melee.miss_moves;
        }
        self.record(who, |_| Happening::Struck {
            target,
            technique: melee.technique.as_ref().map(|technique| technique.name.clone()),
            critical,
            impact,
        });
    }

    fn part_struck(&mut self, who: usize, margin: f64) -> BodyPart {
        self.simulation.rules.formulas().roll_part_struck(margin, &mut self.fighters[who].dice)
    }

    pub(super) fn throw(&mut self, who: usize, target: usize) {
        let Ok(throwing) = self.fighters[who].stance.loadout.throwing() else { return };
        let width = throwing.widest_error(self.fighters[target].stance.dodge, self.distance_m(who, target)).value();
        let fighter = &mut self.fighters[who];
        let error = fighter.dice.bell(Stream::Error, width);
        let line = fighter.dice.scatter(error);
        fighter.adopt(fighter.stance.without(throwing.item_id.0));
        fighter.tally.blows += 1;
        self.note_roll("error in arcminutes", error, None);
        // It is thrown to land at the target, so a miss does not carry much further.
        let range_m = (self.distance_m(who, target) + REACH_M).min(MAX_RANGE_M);
        let (from, hit, speed) = (self.fighters[who].at, &throwing.hit, throwing.speed);
        let (attack, delivery, source) = (Attack::Projectile, DeliveryKind::Ray, Source::bare(from));
        let projectile = Projectile { hit, share: 1.0, attack, delivery, source, range_m, speed, graded: true };
        let flight = self.fly(who, target, &Line::new(from, self.fighters[target].at, line), &projectile);
        if let Landing::Target(impact) = &flight.landing {
            self.count_landed(who, impact);
        }
        self.record(who, |fight| {
            let item = fight.fighters[who].stance.loadout.possessions()[throwing.item_id.0].gear.name();
            Happening::Threw { target, item, flight }
        });
    }

    pub(super) fn spit(&mut self, who: usize, target: usize) {
        if !self.fighters[target].is_up() {
            return;
        }
        let fighter = &mut self.fighters[who];
        fighter.tally.blows += 1;
        let missed_by = fighter.dice.unit(Stream::Error);
        let part = self.part_shot(who, missed_by);
        let acid = Damage::new(DamageType::Acid, self.simulation.rules.spit_damage);
        let impact = self.hurt(
            who,
            target,
            Hit::new(Attack::Liquid, part, [acid].into_iter(), Source::bare(self.fighters[who].at)),
        );
        self.count_landed(who, &impact);
        self.record(who, |_| Happening::Spat { impact });
    }

    fn count_landed(&mut self, who: usize, impact: &Impact) {
        let tally = &mut self.fighters[who].tally;
        tally.blows_landed += 1;
        tally.damage += u64::from(impact.dealt);
    }
}
