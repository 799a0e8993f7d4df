//! Where a hit lands on a body.

use super::Cdda0f;
use crate::BodyPart;
use crate::dice::{Dice, Stream};
use crate::formulas::{GradedHit, HitGrade, PartFormulas};

impl PartFormulas for Cdda0f {
    fn roll_part_struck(&self, margin: f64, dice: &mut Dice) -> BodyPart {
        roll_part_by_size(margin, size_and_exponent, dice)
    }

    fn roll_part_shot(&self, missed_by: f64, dice: &mut Dice) -> BodyPart {
        let is_central = missed_by + dice.between(Stream::Part, -0.5, 0.5) <= 0.4;
        // This is drawn for a central hit too, so that later rolls do not depend on where this one lands.
        let limb_roll = (dice.unit(Stream::Part) * 8.0) as u32;
        match limb_roll {
            _ if is_central => BodyPart::Torso,
            0..3 => BodyPart::ArmL,
            3..6 => BodyPart::ArmR,
            6 => BodyPart::LegL,
            _ => BodyPart::LegR,
        }
    }

    fn roll_grade(&self, hit: &GradedHit, dice: &mut Dice) -> HitGrade {
        let value = roll_dodged_value(hit, dice);
        let is_lethal = hit.damage * hit.critical_multiplier > f64::from(hit.victim_hit_points);
        let (scale, lowest_roll, highest_roll) = match value {
            ..0.1 if is_lethal => (hit.critical_multiplier, 0.95, 1.05),
            ..0.2 if is_lethal => (hit.critical_multiplier, 0.75, 1.0),
            ..0.5 => ((2.0 * hit.critical_multiplier).sqrt(), 0.5, 0.75),
            ..0.8 => (1.0, 0.5, 1.0),
            _ => (1.0, 0.0, 0.25),
        };
        HitGrade {
            value,
            part: (value < 0.1 && is_lethal).then_some(BodyPart::Head),
            damage_multiplier: scale * dice.between(Stream::Damage, lowest_roll, highest_roll),
        }
    }
}

/// How far from the middle a hit is, with what the victim's dodge adds.
pub(in crate::formulas) fn roll_dodged_value(hit: &GradedHit, dice: &mut Dice) -> f64 {
    let speed_roll = dice.sum_of_dice(Stream::Blow, 10, hit.speed);
    hit.missed_by + (5.0 * hit.victim_dodge / speed_roll).clamp(0.0, 1.0)
}

/// Draws the part that a melee attack lands on. The further it beat the defence, the more a part's exponent counts.
pub(in crate::formulas) fn roll_part_by_size(
    margin: f64,
    size_and_exponent: fn(BodyPart) -> (f64, f64),
    dice: &mut Dice,
) -> BodyPart {
    let weights: [_; BodyPart::COUNT] = std::array::from_fn(|index| {
        let part = BodyPart::ALL[index];
        let (size, exponent) = size_and_exponent(part);
        (part, if margin > 0.0 { size * libm::pow(margin, exponent) } else { size })
    });
    dice.pick(Stream::Part, weights.into_iter()).unwrap_or(BodyPart::Torso)
}

fn size_and_exponent(part: BodyPart) -> (f64, f64) {
    match part {
        BodyPart::Torso => (45.0, 1.0),
        BodyPart::Head => (6.0, 1.35),
        BodyPart::Eyes | BodyPart::Mouth => (1.0, 1.15),
        BodyPart::ArmL | BodyPart::ArmR => (9.0, 0.95),
        BodyPart::HandL | BodyPart::HandR => (3.0, 1.1),
        BodyPart::LegL | BodyPart::LegR => (9.0, 0.975),
        BodyPart::FootL | BodyPart::FootR => (3.0, 0.8),
    }
}
