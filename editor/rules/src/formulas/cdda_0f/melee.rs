//! Whether a melee attack lands, and how hard.

use super::Cdda0f;
use crate::definitions::facts::{Flag, Skill};
use crate::formulas::{BlowPart, BlowRolls, MeleeFormulas};
use crate::loadout::Wielded;
use crate::{BodyPart, Character, Damage, DamageType, Figure, Gear, Loadout};

impl MeleeFormulas for Cdda0f {
    fn accuracy(&self, loadout: &Loadout, wielded: &Wielded, technique_bonus: f64) -> Figure {
        let torso_encumbrance = Figure::given("torso encumbrance", loadout.encumbrance(BodyPart::Torso));
        unhindered_accuracy(loadout, wielded, technique_bonus) * (1.0 - torso_encumbrance / 100.0).max(0.25)
    }

    fn dodge(&self, loadout: &Loadout) -> Figure {
        let dexterity = Figure::given("dexterity", loadout.character.dexterity);
        let skill = Figure::given("dodging skill", loadout.character.level(Skill::Dodging));
        let torso = Figure::given("torso encumbrance", loadout.encumbrance(BodyPart::Torso));
        let legs =
            Figure::given("leg encumbrance", loadout.encumbrance(BodyPart::LegL) + loadout.encumbrance(BodyPart::LegR));
        (dexterity / 2.0 + skill - torso / 10.0 - legs / 20.0).max(0.0).named("dodge", "")
    }

    fn dodges_without_limit(&self, _defender: &Character) -> bool {
        false
    }

    fn critical_chances(&self, loadout: &Loadout, wielded: &Wielded) -> [f64; 2] {
        critical_chances(loadout, wielded, f64::floor)
    }

    fn listed_damage(&self, gear: &Gear, kind: DamageType, wear: u8) -> f64 {
        unworn_damage(gear, kind) * (1.0 - 0.1 * f64::from(wear))
    }

    fn mean_blow_damage(&self, part: &BlowPart) -> Figure {
        let (amount, multiplier) = amount_and_multiplier(part, BlowRolls::MEAN, Figure::given);
        amount * multiplier
    }

    fn blow_damage(&self, part: &BlowPart, rolls: BlowRolls, critical: Option<f64>) -> Damage {
        // Armour had no cover for the vitals yet.
        blow_damage(part, rolls, critical.map(|_| 1.0))
    }
}

pub(in crate::formulas) fn unhindered_accuracy(loadout: &Loadout, wielded: &Wielded, technique_bonus: f64) -> Figure {
    let character = loadout.character();
    let accuracy = Figure::given("dexterity", character.dexterity) / 4.0
        + Figure::given("weapon skill", weapon_skill(character, wielded.gear)) / 3.0
        + Figure::given("melee skill", character.level(Skill::Melee)) / 2.0
        + Figure::given("to hit", wielded.gear.item().to_hit);
    accuracy.plus("technique", technique_bonus)
}

/// A critical needs weapon, stats and skill all to come good. After a clean hit, two may do.
pub(in crate::formulas) fn critical_chances(
    loadout: &Loadout,
    wielded: &Wielded,
    round_skill: fn(f64) -> f64,
) -> [f64; 2] {
    let character = loadout.character();
    let weapon_skill = weapon_skill(character, wielded.gear);
    let unarmed_bonus = if wielded.gear.has_own(Flag::UnarmedWeapon) { 0.05 * weapon_skill } else { 0.0 };
    let skill = weapon_skill + character.level(Skill::Melee) / 2.5;
    let by_weapon = (0.5 + 0.1 * wielded.gear.item().to_hit + unarmed_bonus).clamp(0.0, 1.0);
    let by_stats = (0.25 + 0.01 * character.dexterity + 0.02 * character.perception).clamp(0.0, 1.0);
    let by_skill = (0.25 + 0.025 * round_skill(skill)).clamp(0.0, 1.0);
    let all_three = by_weapon * by_stats * by_skill;
    let exactly_two = by_weapon * by_stats + by_stats * by_skill + by_weapon * by_skill - 3.0 * all_three;
    [all_three, all_three + exactly_two / 2.0]
}

pub(in crate::formulas) fn blow_damage(part: &BlowPart, rolls: BlowRolls, critical: Option<f64>) -> Damage {
    let (amount, multiplier) = amount_and_multiplier(part, rolls, Figure::untracked);
    let (critical_multiplier, critical_penetration, armor_factor) = match (part.kind, critical) {
        // It is the game's own rule that armour absorbs less of a bash, the better it covers the vitals.
        (DamageType::Bash, Some(bare)) => (1.0 + bare / 2.0, 0.0, bare / 2.0),
        (DamageType::Cut, Some(bare)) => (1.0 + bare / 4.0, (5.0 * bare).floor(), 1.0 - bare / 4.0),
        (DamageType::Stab, Some(bare)) => (1.0 + bare * part.skill / 10.0, 0.0, 0.66 + 0.34 * (1.0 - bare)),
        _ => (1.0, 0.0, 1.0),
    };
    Damage {
        multiplier: multiplier.value() * critical_multiplier,
        penetration: part.penetration + critical_penetration,
        armor_factor,
        ..Damage::new(part.kind, amount.value())
    }
}

fn unworn_damage(gear: &Gear, kind: DamageType) -> f64 {
    gear.item().melee_damage.iter().filter(|part| part.kind == kind).map(|part| part.amount).sum()
}

/// The level of the skill for the weapon's main type of damage. An item that does little damage has no such skill.
fn weapon_skill(character: &Character, gear: &Gear) -> f64 {
    if gear.has_own(Flag::UnarmedWeapon) {
        return character.level(Skill::Unarmed);
    }
    let kinds = [DamageType::Stab, DamageType::Cut, DamageType::Bash].into_iter();
    match kinds.max_by(|first, second| unworn_damage(gear, *first).total_cmp(&unworn_damage(gear, *second))) {
        Some(main_kind) if unworn_damage(gear, main_kind) > 5.0 => character.level(Skill::for_damage(main_kind)),
        _ => 0.0,
    }
}

/// The damage before armour, and what multiplies it afterwards. `given` decides whether the working is kept.
fn amount_and_multiplier(
    part: &BlowPart,
    rolls: BlowRolls,
    given: impl Fn(&'static str, f64) -> Figure,
) -> (Figure, Figure) {
    let skill = given("weapon skill", part.skill);
    let listed = given("listed damage", part.listed_damage);
    let practice = || if part.skill < 5.0 { 0.8 + 0.08 * &skill } else { 0.96 + 0.04 * &skill };
    let (amount, skill_factor) = match part.kind {
        DamageType::Bash => {
            let strength = given("strength", part.strength);
            let force = (listed + &strength * (0.5 + rolls.strength / 2.0)).named("force", "");
            let least_share = (&strength / 20.0).min(1.0).named("least share", "");
            let cap = 2.0 * strength + 2.0 * &skill;
            let skill_factor =
                if cap.value() < force.value() { practice() * (1.0 + cap / &force) / 2.0 } else { practice() };
            (force * (&least_share + (1.0 - &least_share) * rolls.landing), skill_factor)
        }
        DamageType::Cut => (listed, practice()),
        DamageType::Stab if part.skill <= 5.0 => (listed, 0.66 + 0.1 * skill),
        DamageType::Stab => (listed, 0.86 + 0.06 * skill),
        _ => (listed, 1.0.into()),
    };
    let multiplier = skill_factor
        .named("skill factor", "×")
        .scaled("technique", part.technique_multiplier)
        .scaled("one-hand damage", part.one_hand_multiplier);
    (amount, multiplier)
}
