//! Whether a shot goes off, where it goes and what it carries.

use super::Cdda0f;
use crate::definitions::facts::{Flag, Skill};
use crate::dice::{Dice, Stream};
use crate::events::Misfire;
use crate::formulas::{HeldGun, MisfireRoll, ShotDamage, ShotError, ShotFormulas, ThrowBasis};
use crate::gear::merge_damage;
use crate::loadout::Wielded;
use crate::{BodyPart, Damage, Figure, Loadout, Shooting};

const MOST_DIRT: u32 = 10_000;
/// Only black powder makes a gun dirtier than this.
const MOST_SMOKELESS_DIRT: u32 = 7150;
const MOST_HARMLESS_DIRT: u32 = 5000;

impl ShotFormulas for Cdda0f {
    fn shot_error(&self, held: &HeldGun) -> ShotError {
        let character = held.character();
        let gun_dispersion = Figure::given("gun", held.gun.dispersion)
            .plus("mods", held.sum_of_mods(|gun_mod| gun_mod.dispersion))
            .plus("wear", 30.0 * f64::from(held.wear));
        let round_dispersion = Figure::given("round", held.of_round(|ammo| ammo.dispersion));
        let dispersion = (gun_dispersion.max(0.0) + round_dispersion).named("raw dispersion", "");
        let spread = (&dispersion / 18.0).round().max(1.0).named("gun error", "arcmin");
        let clumsiness = (20.0 - Figure::given("dexterity", character.dexterity)).max(0.0);
        // Every fight is on dry land.
        let is_in_wrong_medium = held.gear().has(Flag::Underwater);
        ShotError {
            wobbles: [
                (clumsiness / 2.0).floor().named("dexterity error", "arcmin"),
                (Figure::given("arm encumbrance", held.wielded.arm_encumbrance) / 5.0).named("arm error", "arcmin"),
                skill_error(&spread, held.weapon_skill(), character.level(Skill::Marksmanship)),
                Figure::given("wrong medium", if is_in_wrong_medium { 150.0 } else { 0.0 }),
            ],
            multiplier: if is_in_wrong_medium { 4.0 } else { 1.0 },
            dispersion,
            spread,
        }
    }

    fn range_m(&self, held: &HeldGun) -> Figure {
        let range_m = Figure::given("gun", held.gun.range_m).plus("mods", held.sum_of_mods(|gun_mod| gun_mod.range_m))
            + Figure::given("round", held.of_round(|ammo| ammo.range_m));
        if !held.gear().has(Flag::StrengthDraw) {
            return range_m;
        }
        let spare_strength = Figure::given("strength", held.character().strength)
            - Figure::given("strength needed", held.gear().item().min_strength);
        range_m + (spare_strength.max(0.0) / 2.0).floor()
    }

    fn shot_damage(&self, held: &HeldGun) -> ShotDamage {
        let of_gun = held.gun.damage.as_slice();
        let of_mods: Vec<Damage> = held.gun_mods().flat_map(|gun_mod| &gun_mod.damage).copied().collect();
        let of_round = held.firearm.ammo().map_or(&[][..], |ammo| &ammo.damage);
        let whole_load = as_fired(&merge_damage(of_gun.iter().chain(&of_mods).chain(of_round)), held.wear);

        let amount = |parts: &[Damage]| parts.iter().map(|part| part.amount).sum::<f64>();
        let listed = Figure::given("gun", amount(of_gun)).plus("mods", amount(&of_mods))
            + Figure::given("round", amount(of_round));
        let total: f64 = whole_load.iter().map(|part| part.amount * part.multiplier).sum();
        let factor = if listed.value() == 0.0 { 1.0 } else { total / listed.value() };

        let first_penetration = |parts: &[Damage]| parts.first().map_or(0.0, |part| part.penetration.trunc());
        let pierce =
            Figure::given("gun", first_penetration(of_gun)) + Figure::given("round", first_penetration(of_round));
        ShotDamage {
            total: listed.scaled("multipliers", factor).floor().named("damage", ""),
            pierce: pierce.named("pierce", ""),
            // A barrel's bonus belongs to the whole load, not to each pellet.
            per_projectile: match &held.firearm.pellet_damage {
                Some(pellet_damage) => as_fired(pellet_damage, held.wear),
                None => whole_load,
            },
        }
    }

    fn throw_basis(&self, loadout: &Loadout, wielded: &Wielded) -> ThrowBasis {
        let character = loadout.character();
        let skill = Figure::given("throwing skill", character.level(Skill::Throwing));
        let strength = Figure::given("strength", character.strength);
        let dexterity = Figure::given("dexterity", character.dexterity);
        let volume_ml = Figure::given("volume in ml", wielded.gear.volume_ml());
        let weight_g = Figure::given("weight in g", wielded.gear.weight_g());

        let difficulty =
            (1000.0 + (volume_ml - 1000.0).max(0.0) + (&weight_g - 100.0 * &strength).max(0.0)).named("difficulty", "");
        let blur = Figure::given("eye encumbrance", loadout.encumbrance(BodyPart::Eyes))
            - Figure::given("perception", character.perception);
        let deftness = 2.0 + dexterity / 4.0 - Figure::given("hand encumbrance", wielded.hand_encumbrance) / 40.0;
        ThrowBasis {
            impact: (weight_g / 100.0).min(strength / 2.0 * (0.15 + 0.085 * &skill)).named("impact", ""),
            speed: 10 + skill.value() as u32,
            steady_error: (10.0 * difficulty / (8.0 * skill + 4.0)).floor() + 10.0 * blur.max(0.0),
            error_per_dodge: (100.0 / deftness.max(1.0)).floor().named("error per dodge", "arcmin"),
        }
    }

    fn roll_error(&self, shooting: &Shooting, recoil: f64, dice: &mut Dice) -> f64 {
        let widths = shooting.wobbles.iter().map(Figure::value).chain([recoil]);
        let wobble: f64 = widths.map(|width| width * dice.unit(Stream::Error)).sum();
        (dice.bell(Stream::Error, shooting.spread.value()) + wobble) * shooting.error_multiplier
    }

    fn roll_misfire(&self, shooting: &Shooting, dirt: u32, dice: &mut Dice) -> Option<MisfireRoll> {
        if shooting.gear.has(Flag::NeverJams) {
            return None;
        }
        let gun = shooting.gear.item().gun.as_ref()?;
        let dirt_share = f64::from(dirt) / f64::from(MOST_DIRT);
        let causes = [
            (Misfire::Malfunction, 1.0 / f64::from(6 << gun.durability.min(10))),
            (Misfire::Fouling, dirt_share * dirt_share * dirt_share),
            (Misfire::DudRound, if shooting.firearm().effects.is_recycled { 1.0 / 256.0 } else { 0.0 }),
        ];
        let roll = dice.unit(Stream::Fault);
        let mut chance = 0.0;
        for (cause, chance_of_cause) in causes {
            chance += (1.0 - chance) * chance_of_cause;
            if roll < chance {
                return Some(MisfireRoll { cause: Some(cause), roll, chance });
            }
        }
        Some(MisfireRoll { cause: None, roll, chance })
    }

    fn dirt_after_round(&self, shooting: &Shooting, dirt: u32) -> u32 {
        let Some(gun) = shooting.gear.item().gun.as_ref().filter(|_| !shooting.loads_to_fire) else { return dirt };
        let dirt = dirt + u32::from(dirt < MOST_SMOKELESS_DIRT);
        if !shooting.firearm().effects.is_black_powder {
            return dirt;
        }
        let soot = (200.0 - 2.0 * gun.blackpowder_tolerance).clamp(0.0, 200.0) as u32;
        dirt.saturating_add(soot).min(MOST_DIRT)
    }

    fn roll_fouling_damage(&self, shooting: &Shooting, dirt: u32, dice: &mut Dice) -> bool {
        if shooting.loads_to_fire || dirt <= MOST_HARMLESS_DIRT {
            return false;
        }
        let dirt = f64::from(dirt);
        dice.unit(Stream::Wear) < dirt * dirt * dirt / 5.56e12
    }
}

fn skill_error(spread: &Figure, weapon_skill: f64, marksmanship: f64) -> Figure {
    let mean = (Figure::given("weapon skill", weapon_skill) + Figure::given("marksmanship", marksmanship)) / 2.0;
    let level = mean.min(10.0).named("shooting skill", "");
    let per_spread = if level.value() < 5.0 { 1.25 + 0.75 * (5.0 - &level) } else { 0.25 * (10.0 - &level) };
    (3.0 * (10.0 - &level) + spread * per_spread).named("skill error", "arcmin")
}

/// Damage less what the gun's wear takes, and with each amount's multiplier worked in.
fn as_fired(parts: &[Damage], wear: u8) -> Vec<Damage> {
    let worn = |amount: f64| if wear > 0 && amount > 0.0 { (amount - 2.0 * f64::from(wear)).max(1.0) } else { amount };
    let fired =
        |part: &Damage| Damage { amount: worn(part.amount) * part.amount_multiplier, amount_multiplier: 1.0, ..*part };
    parts.iter().map(fired).collect()
}
