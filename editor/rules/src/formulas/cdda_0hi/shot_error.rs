//! Where a shot goes and what it carries.

use super::{Cdda0hi, adjusted, interpolate, limbs};
use crate::definitions::facts::{AmmoEffects, Flag, GunClass};
use crate::dice::{Dice, Stream};
use crate::formulas::cdda_0f::shot_error::{listed_range_m, shooting_skill, shot_error, whole_load_damage, with_draw};
use crate::formulas::{Cdda0f, Fittings, HeldGun, Pellet, ShotDamage, ShotError, ShotFormulas, ThrowBasis};
use crate::gear::FittedMod;
use crate::handling::MAX_RANGE_M;
use crate::loadout::Wielded;
use crate::{Ammo, BarrelDamage, Catalog, Character, Damage, Denial, Figure, Gun, Loadout, Shooting, Size};

/// No shot of 0.I is further off than this, in arcminutes.
const MOST_ERROR: f64 = 3600.0;
/// The most that clumsy hands add to a shot's error, in arcminutes.
const MOST_HAND_ERROR: f64 = 1000.0;
const HAND_ERROR_SCALE: f64 = 22.8;

impl ShotFormulas for Cdda0hi {
    fn fittings(&self, catalog: &Catalog, gun: &Gun, mods: &[FittedMod], ammo: Option<&Ammo>) -> Fittings {
        let gun_mods = || mods.iter().filter_map(FittedMod::gun_mod);
        let mut effects = gun.effects.clone();
        effects.extend(ammo.iter().flat_map(|ammo| &ammo.effects).cloned());
        effects.extend(gun_mods().flat_map(|gun_mod| &gun_mod.effects).cloned());
        Fittings {
            effects: AmmoEffects::of(&effects),
            explosions: effects.iter().filter_map(|id| catalog.explosions.get(id)).copied().collect(),
            min_cycle_recoil: gun_mods().find_map(|gun_mod| gun_mod.min_cycle_recoil).unwrap_or(gun.min_cycle_recoil),
            added_min_strength: gun_mods().map(|gun_mod| gun_mod.min_strength).sum(),
            pellet_spread_multiplier: (1.0 + gun_mods().map(|gun_mod| gun_mod.pellet_spread_share).sum::<f64>())
                .max(0.0),
        }
    }

    fn firing_denial(&self, held: &HeldGun) -> Option<Denial> {
        let item = held.gear().named();
        let is_unmet = |(skill, level): &(&String, f64)| held.character().skill_level(skill) < *level;
        if let Some((skill, level)) = held.gun.needed_skills().find(is_unmet) {
            return Some(Denial::Unskilled { item, skill: skill.clone(), level });
        }
        (held.gear().has(Flag::Choke) && !held.firearm.fittings.effects.is_shot).then_some(Denial::NeedsShot(item))
    }

    fn energy_kj(&self, gun: &Gun, mods: &[FittedMod]) -> Figure {
        adjusted(gun.energy_kj, mods, |gun_mod| gun_mod.energy_kj).max(0.0)
    }

    fn shot_error(&self, held: &HeldGun) -> ShotError {
        let mut round_dispersion = Figure::given("ammo", held.of_round(|ammo| ammo.dispersion));
        let by_barrel = held.firearm.ammo().and_then(|ammo| interpolate(&ammo.dispersion_by_barrel, barrel_mm(held)));
        if let Some(by_barrel) = by_barrel.filter(|_| *self == Self::I) {
            round_dispersion = (round_dispersion + Figure::given("barrel length's share", by_barrel)).floor();
        }
        let clumsiness = limbs::slowness(limbs::manipulation(held.wielded), MOST_HAND_ERROR / HAND_ERROR_SCALE);
        let hand_error = (HAND_ERROR_SCALE * clumsiness - HAND_ERROR_SCALE).named("hand error", "arcmin");
        // The first step of damage counts twice.
        let damage_level = held.wear + u8::from(held.wear > 0);
        shot_error(held, damage_level, round_dispersion, hand_error, |_| skill_error(held))
    }

    fn range_m(&self, held: &HeldGun) -> Figure {
        let of_round = held.firearm.ammo().and_then(|ammo| ammo.range_multiplier);
        let multipliers = held.gun_mods().filter_map(|gun_mod| gun_mod.range_multiplier).chain(of_round);
        let multiplier: f64 = multipliers.product();
        let mut range_m = listed_range_m(held);
        if multiplier != 1.0 {
            range_m = range_m.scaled("range factor", multiplier).floor().min(MAX_RANGE_M);
        }
        with_draw(held, range_m)
    }

    fn shot_damage(&self, held: &HeldGun) -> ShotDamage {
        let barrel_mm = barrel_mm(held);
        let of_mods: Vec<_> = held
            .gun_mods()
            .flat_map(|gun_mod| at_length(&gun_mod.damage, &gun_mod.damage_by_barrel, barrel_mm))
            .collect();
        let Some(ammo) = held.firearm.ammo() else { return whole_load_damage(held, &of_mods, &[], "ammo") };
        let is_by_length = barrel_mm > 0.0 && !ammo.damage_by_barrel.is_empty();
        let round_name = if is_by_length { "ammo from this barrel length" } else { "ammo" };
        let of_round = at_length(&ammo.damage, &ammo.damage_by_barrel, barrel_mm);
        let mut damage = whole_load_damage(held, &of_mods, &of_round, round_name);
        if held.firearm.pellet_damage.is_some() {
            let of_pellet = at_length(&ammo.pellet_damage, &ammo.pellet_damage_by_barrel, barrel_mm);
            let per_pellet = whole_load_damage(held, &of_mods, &of_pellet, "pellet").per_projectile;
            damage.point_blank = Some(std::mem::replace(&mut damage.per_projectile, per_pellet));
        }
        damage
    }

    fn throw_basis(&self, loadout: &Loadout, wielded: &Wielded) -> ThrowBasis {
        let dexterity = Figure::given("dexterity", loadout.character().dexterity);
        let deftness = (2.0 + dexterity / 4.0) * limbs::manipulation(wielded);
        ThrowBasis {
            error_per_dodge: (100.0 / deftness.max(1.0)).floor().named("error per dodge", "arcmin"),
            ..Cdda0f.throw_basis(loadout, wielded)
        }
    }

    fn roll_error(&self, shooting: &Shooting, recoil: f64, dice: &mut Dice) -> f64 {
        let error = Cdda0f.roll_error(shooting, recoil, dice);
        if *self == Self::H {
            return error;
        }
        // 0.I takes a shot's offset from the tangent of half its error, and a line takes it from the sine.
        let half_radians = (error.min(MOST_ERROR) / 120.0).to_radians();
        libm::asin(libm::tan(half_radians)).to_degrees() * 120.0
    }

    /// A pellet only ever strays further from the target than the shot as a whole does.
    fn roll_pellet_error(&self, pellet: &Pellet, dice: &mut Dice) -> [f64; 2] {
        let spread = pellet.spread_arcminutes.floor();
        let mut stray = dice.normal(Stream::Direction, 0.0, spread / 2.0).abs().min(spread);
        if *self == Self::I {
            // 0.I counts the stray from the second metre on, and in radii of the target.
            stray *= pellet.target_radius_m * (1.0 - 1.0 / pellet.distance_m.max(1.0));
        }
        let [right, up] = dice.scatter(stray);
        let direction = [pellet.error[0] + right, pellet.error[1] + up];
        let direction_length = libm::hypot(direction[0], direction[1]);
        let length = libm::hypot(pellet.error[0], pellet.error[1]) + stray;
        if direction_length == 0.0 { direction } else { direction.map(|part| part * length / direction_length) }
    }

    fn size_to_shot(&self, target: &Character, is_wide: bool) -> Size {
        if target.is_hard_to_shoot && !is_wide { target.size.smaller() } else { target.size }
    }
}

fn barrel_mm(held: &HeldGun) -> f64 {
    let of_mods = held.gun_mods().map(|gun_mod| gun_mod.barrel_length_mm);
    of_mods.into_iter().find(|length_mm| *length_mm > 0.0).unwrap_or(held.gun.barrel_length_mm)
}

/// Damage with each amount that has a table replaced by the one for this barrel. With no barrel, nothing is.
fn at_length(parts: &[Damage], tables: &[BarrelDamage], barrel_mm: f64) -> Vec<Damage> {
    let replaced = |part: &Damage| {
        let table = tables.iter().find(|table| table.kind == part.kind && barrel_mm > 0.0);
        Damage {
            amount: table.and_then(|table| interpolate(&table.amounts, barrel_mm)).unwrap_or(part.amount),
            ..*part
        }
    };
    parts.iter().map(replaced).collect()
}

/// Unlike 0.F's, it does not grow with the gun's own error.
fn skill_error(held: &HeldGun) -> Figure {
    let level = shooting_skill(held);
    let typical_dispersion = if held.firearm.class == GunClass::Archery { 450.0 } else { 300.0 };
    let typical_error = Figure::given("typical dispersion", typical_dispersion) / 18.0;
    let inexperience = if level.value() < 5.0 { 1.25 + 2.0 * (5.0 - &level) } else { (10.0 - &level) / 4.0 };
    (10.0 * (10.0 - &level) + typical_error * inexperience).named("skill error", "arcmin")
}
