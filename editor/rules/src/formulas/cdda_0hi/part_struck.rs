//! Where a hit lands on a body, and how well.

use super::Cdda0hi;
use crate::BodyPart;
use crate::dice::{Dice, Stream};
use crate::formulas::cdda_0f::part_struck::{roll_dodged_value, roll_part_by_size};
use crate::formulas::{GradedHit, HitGrade, PartFormulas};

/// 0.I lets only projectiles slower than this be dodged.
const DODGEABLE_SPEED: u32 = 20;

impl PartFormulas for Cdda0hi {
    fn roll_part_struck(&self, margin: f64, dice: &mut Dice) -> BodyPart {
        roll_part_by_size(margin, size_and_exponent, dice)
    }

    /// Draws a way from the torso out to an extremity. The further off the shot is, the further out it lands.
    fn roll_part_shot(&self, missed_by: f64, dice: &mut Dice) -> BodyPart {
        let size = |part: BodyPart| size_and_exponent(part).0;
        let mut next_from = |part: BodyPart| {
            dice.pick(Stream::Part, joined_to(part).iter().map(|next| (*next, size(*next)))).unwrap_or(part)
        };
        let limb = next_from(BodyPart::Torso);
        let way = [BodyPart::Torso, limb, next_from(limb)];
        let mut along = (missed_by + dice.unit(Stream::Part)) / 2.0 * way.map(size).iter().sum::<f64>();
        for part in way {
            along -= size(part);
            if along < 0.0 {
                return part;
            }
        }
        way[2]
    }

    fn roll_grade(&self, hit: &GradedHit, dice: &mut Dice) -> HitGrade {
        let is_dodgeable = *self == Self::H || hit.speed < DODGEABLE_SPEED;
        let value = if is_dodgeable { roll_dodged_value(hit, dice) } else { hit.missed_by };
        let part = if hit.is_victim_monster { BodyPart::Torso } else { self.roll_part_shot(hit.missed_by, dice) };
        let grading = Grading {
            value,
            is_lethal: hit.damage * hit.critical_multiplier > f64::from(hit.victim_hit_points),
            critical_multiplier: hit.critical_multiplier,
            // Only the two best grades ask for it.
            bare_vitals: if value < 0.2 { (hit.bare_vitals)(part) } else { 1.0 },
        };
        let damage_multiplier = match self {
            Self::H => grading.roll_multiplier_0h(dice),
            Self::I => grading.roll_multiplier_0i(part, hit.is_victim_monster, dice),
        };
        HitGrade { value, part: Some(part), damage_multiplier }
    }
}

struct Grading {
    value: f64,
    is_lethal: bool,
    critical_multiplier: f64,
    bare_vitals: f64,
}

impl Grading {
    fn good_multiplier(&self) -> f64 {
        (2.0 * self.critical_multiplier).sqrt()
    }

    /// Armour over the vitals brings a critical down towards a good hit.
    fn best_multiplier(&self) -> f64 {
        self.good_multiplier() + (self.critical_multiplier - self.good_multiplier()) * self.bare_vitals
    }

    fn roll_multiplier_0h(&self, dice: &mut Dice) -> f64 {
        let bare = self.bare_vitals;
        let (scale, lowest_roll, highest_roll) = match self.value {
            ..0.1 if self.is_lethal => (self.best_multiplier(), 0.5 + 0.45 * bare, 0.75 + 0.3 * bare),
            ..0.2 if self.is_lethal => (self.best_multiplier(), 0.5 + 0.25 * bare, 0.75 + 0.25 * bare),
            ..0.5 => (self.good_multiplier(), 0.5, 0.75),
            ..0.8 => (1.0, 0.5, 1.0),
            _ => (1.0, 0.0, 0.25),
        };
        scale * dice.between(Stream::Damage, lowest_roll, highest_roll)
    }

    fn roll_multiplier_0i(&self, part: BodyPart, is_monster: bool, dice: &mut Dice) -> f64 {
        let bare = self.bare_vitals;
        let roll = dice.between(Stream::Damage, self.value.min(1.0), 1.0);
        match self.value {
            ..0.1 if self.is_lethal || part.pool() == BodyPart::Head => {
                self.best_multiplier() * (0.6 + 0.45 * bare - 0.1 * roll)
            }
            // On a monster a low roll also needs a weak point, and those are not simulated.
            ..0.2 if self.is_lethal || roll < 0.4 && !is_monster => {
                self.best_multiplier() * (0.75 + 0.25 * bare - 0.25 * roll)
            }
            ..0.5 => self.good_multiplier() * (1.0 - roll / 2.0),
            ..0.8 => 1.5 - roll,
            _ => 1.05 - roll,
        }
    }
}

/// The parts that lie one step further from the torso.
fn joined_to(part: BodyPart) -> &'static [BodyPart] {
    match part {
        BodyPart::Torso => &[BodyPart::Head, BodyPart::ArmL, BodyPart::ArmR, BodyPart::LegL, BodyPart::LegR],
        BodyPart::Head => &[BodyPart::Eyes, BodyPart::Mouth],
        BodyPart::ArmL => &[BodyPart::HandL],
        BodyPart::ArmR => &[BodyPart::HandR],
        BodyPart::LegL => &[BodyPart::FootL],
        BodyPart::LegR => &[BodyPart::FootR],
        _ => &[],
    }
}

fn size_and_exponent(part: BodyPart) -> (f64, f64) {
    match part {
        BodyPart::Torso => (36.0, 1.0),
        BodyPart::Head => (4.0, 1.2),
        BodyPart::Eyes | BodyPart::Mouth => (0.5, 1.15),
        BodyPart::ArmL | BodyPart::ArmR => (13.0, 0.95),
        BodyPart::HandL | BodyPart::HandR => (1.5, 1.1),
        BodyPart::LegL | BodyPart::LegR => (13.0, 0.9),
        BodyPart::FootL | BodyPart::FootR => (2.0, 0.8),
    }
}
