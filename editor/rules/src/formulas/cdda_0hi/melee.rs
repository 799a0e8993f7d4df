//! Whether a melee attack lands, and how hard.

use super::{Cdda0hi, limbs};
use crate::definitions::facts::Skill;
use crate::formulas::cdda_0f::melee::{blow_damage, critical_chances, unhindered_accuracy};
use crate::formulas::{BlowPart, BlowRolls, Cdda0f, MeleeFormulas};
use crate::loadout::Wielded;
use crate::{BodyPart, Character, Damage, DamageType, Figure, Gear, Loadout};

impl MeleeFormulas for Cdda0hi {
    fn accuracy(&self, loadout: &Loadout, wielded: &Wielded, technique_bonus: f64) -> Figure {
        let balance = limbs::balance(loadout, wielded.arm_encumbrances);
        unhindered_accuracy(loadout, wielded, technique_bonus) * balance.max(0.2)
    }

    fn dodge(&self, loadout: &Loadout) -> Figure {
        let character = loadout.character();
        let unhindered = Figure::given("dexterity", character.dexterity) / 2.0
            + Figure::given("dodging skill", character.level(Skill::Dodging));
        let arm_encumbrances = [BodyPart::ArmL, BodyPart::ArmR].map(|arm| loadout.encumbrance(arm));
        let dodge = unhindered
            * limbs::reaction(loadout)
            * limbs::balance(loadout, arm_encumbrances).pow(1.5)
            * limbs::leg_speed(loadout)
            * limbs::footing(loadout);
        dodge
            .scaled("slow speed", (character.speed_under(&loadout.rules) / Character::USUAL_SPEED).clamp(0.0, 1.0))
            .named("dodge", "")
    }

    fn dodges_without_limit(&self, defender: &Character) -> bool {
        defender.is_monster
    }

    fn critical_chances(&self, loadout: &Loadout, wielded: &Wielded) -> [f64; 2] {
        critical_chances(loadout, wielded, |skill| skill)
    }

    fn listed_damage(&self, gear: &Gear, kind: DamageType, wear: u8) -> f64 {
        (Cdda0f.listed_damage(gear, kind, wear) + 1e-9).floor()
    }

    fn mean_blow_damage(&self, part: &BlowPart) -> Figure {
        Cdda0f.mean_blow_damage(part)
    }

    fn blow_damage(&self, part: &BlowPart, rolls: BlowRolls, critical: Option<f64>) -> Damage {
        blow_damage(part, rolls, critical)
    }
}
