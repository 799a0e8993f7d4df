//! Where a shot goes and what it carries.

use super::Cdda0f;
use crate::definitions::facts::{AmmoEffects, Flag, Skill};
use crate::dice::{Dice, Stream};
use crate::formulas::{Fittings, HeldGun, Pellet, ShotDamage, ShotError, ShotFormulas, ThrowBasis};
use crate::gear::{FittedMod, merge_damage};
use crate::loadout::Wielded;
use crate::{Ammo, BodyPart, Catalog, Character, Damage, Denial, Figure, Gun, Loadout, Shooting, Size};

impl ShotFormulas for Cdda0f {
    fn fittings(&self, _catalog: &Catalog, gun: &Gun, _mods: &[FittedMod], ammo: Option<&Ammo>) -> Fittings {
        Fittings {
            effects: AmmoEffects::of(ammo.iter().flat_map(|ammo| &ammo.effects)),
            explosions: Vec::new(),
            min_cycle_recoil: gun.min_cycle_recoil,
            added_min_strength: 0.0,
            pellet_spread_multiplier: 1.0,
        }
    }

    fn firing_denial(&self, _held: &HeldGun) -> Option<Denial> {
        None
    }

    fn energy_kj(&self, _gun: &Gun, _mods: &[FittedMod]) -> Figure {
        0.0.into()
    }

    fn shot_error(&self, held: &HeldGun) -> ShotError {
        let round_dispersion = Figure::given("ammo", held.of_round(|ammo| ammo.dispersion));
        let arm_error =
            (Figure::given("arm encumbrance", held.wielded.arm_encumbrance()) / 5.0).named("arm error", "arcmin");
        shot_error(held, held.wear, round_dispersion, arm_error, |spread| skill_error(spread, held))
    }

    fn range_m(&self, held: &HeldGun) -> Figure {
        with_draw(held, listed_range_m(held))
    }

    fn shot_damage(&self, held: &HeldGun) -> ShotDamage {
        let of_mods: Vec<Damage> = held.gun_mods().flat_map(|gun_mod| &gun_mod.damage).copied().collect();
        let of_round = held.firearm.ammo().map_or(&[][..], |ammo| &ammo.damage);
        let mut damage = whole_load_damage(held, &of_mods, of_round, "ammo");
        // A barrel's bonus belongs to the whole load, not to each pellet.
        if let Some(pellet_damage) = &held.firearm.pellet_damage {
            damage.per_projectile = as_fired(pellet_damage, held.wear);
        }
        damage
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
        let deftness = 2.0 + dexterity / 4.0 - Figure::given("hand encumbrance", wielded.hand_encumbrance()) / 40.0;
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

    fn roll_pellet_error(&self, pellet: &Pellet, dice: &mut Dice) -> [f64; 2] {
        let stray_arcminutes = pellet.spread_arcminutes * dice.unit(Stream::Direction);
        let [right, up] = dice.scatter(stray_arcminutes);
        [pellet.error[0] + right, pellet.error[1] + up]
    }

    fn size_to_shot(&self, target: &Character, _is_wide: bool) -> Size {
        target.size
    }
}

/// The errors that every release has, with the parts that differ. `skill_error` is given the gun's own error.
pub(in crate::formulas) fn shot_error(
    held: &HeldGun,
    damage_level: u8,
    round_dispersion: Figure,
    limb_error: Figure,
    skill_error: impl FnOnce(&Figure) -> Figure,
) -> ShotError {
    let gun_dispersion = Figure::given("gun", held.gun.dispersion)
        .plus("mods", held.sum_of_mods(|gun_mod| gun_mod.dispersion))
        .plus("wear", 30.0 * f64::from(damage_level));
    let dispersion = (gun_dispersion.max(0.0) + round_dispersion).named("raw dispersion", "");
    let spread = (&dispersion / 18.0).round().max(1.0).named("gun error", "arcmin");
    let clumsiness = (20.0 - Figure::given("dexterity", held.character().dexterity)).max(0.0);
    // Every fight is on dry land.
    let is_in_wrong_medium = held.gear().has(Flag::Underwater);
    ShotError {
        wobbles: [
            (clumsiness / 2.0).floor().named("dexterity error", "arcmin"),
            limb_error,
            skill_error(&spread),
            Figure::given("wrong medium", if is_in_wrong_medium { 150.0 } else { 0.0 }),
        ],
        multiplier: if is_in_wrong_medium { 4.0 } else { 1.0 },
        dispersion,
        spread,
    }
}

pub(in crate::formulas) fn shooting_skill(held: &HeldGun) -> Figure {
    let weapon_skill = Figure::given("weapon skill", held.weapon_skill());
    let marksmanship = Figure::given("marksmanship", held.character().level(Skill::Marksmanship));
    ((weapon_skill + marksmanship) / 2.0).min(10.0).named("shooting skill", "")
}

fn skill_error(spread: &Figure, held: &HeldGun) -> Figure {
    let level = shooting_skill(held);
    let per_spread = if level.value() < 5.0 { 1.25 + 0.75 * (5.0 - &level) } else { 0.25 * (10.0 - &level) };
    (3.0 * (10.0 - &level) + spread * per_spread).named("skill error", "arcmin")
}

pub(in crate::formulas) fn listed_range_m(held: &HeldGun) -> Figure {
    Figure::given("gun", held.gun.range_m).plus("mods", held.sum_of_mods(|gun_mod| gun_mod.range_m))
        + Figure::given("ammo", held.of_round(|ammo| ammo.range_m))
}

/// A range with what spare strength adds to a bow's.
pub(in crate::formulas) fn with_draw(held: &HeldGun, range_m: Figure) -> Figure {
    if !held.gear().has(Flag::StrengthDraw) {
        return range_m;
    }
    let spare_strength = Figure::given("strength", held.character().strength)
        - Figure::given("strength needed", held.gear().min_strength());
    range_m + (spare_strength.max(0.0) / 2.0).floor()
}

/// The damage of gun, mods and round as one projectile. `round_name` is what the working calls the round's share.
pub(in crate::formulas) fn whole_load_damage(
    held: &HeldGun,
    of_mods: &[Damage],
    of_round: &[Damage],
    round_name: &'static str,
) -> ShotDamage {
    let of_gun = held.gun.damage.as_slice();
    let whole_load = as_fired(&merge_damage(of_gun.iter().chain(of_mods).chain(of_round)), held.wear);

    let amount = |parts: &[Damage]| parts.iter().map(|part| part.amount).sum::<f64>();
    let listed = Figure::given("gun", amount(of_gun)).plus("mods", amount(of_mods))
        + Figure::given(round_name, amount(of_round));
    let total: f64 = whole_load.iter().map(|part| part.amount * part.multiplier).sum();
    let factor = if listed.value() == 0.0 { 1.0 } else { total / listed.value() };

    let first_penetration = |parts: &[Damage]| parts.first().map_or(0.0, |part| part.penetration.trunc());
    let pierce = Figure::given("gun", first_penetration(of_gun)) + Figure::given("ammo", first_penetration(of_round));
    ShotDamage {
        total: listed.scaled("multipliers", factor).floor().named("damage", ""),
        pierce: pierce.named("pierce", ""),
        per_projectile: whole_load,
        point_blank: None,
    }
}

/// Damage less what the gun's wear takes, and with each amount's multiplier worked in.
fn as_fired(parts: &[Damage], wear: u8) -> Vec<Damage> {
    let worn = |amount: f64| if wear > 0 && amount > 0.0 { (amount - 2.0 * f64::from(wear)).max(1.0) } else { amount };
    let fired =
        |part: &Damage| Damage { amount: worn(part.amount) * part.amount_multiplier, amount_multiplier: 1.0, ..*part };
    parts.iter().map(fired).collect()
}
