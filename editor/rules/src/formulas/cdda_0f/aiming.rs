//! How recoil falls while someone aims, and rises with each round.

use std::sync::LazyLock;

use super::{Cdda0f, falling_curve};
use crate::definitions::facts::{Flag, GunClass};
use crate::formulas::{AimFormulas, Aiming, HeldGun};
use crate::handling::UNAIMED;
use crate::{BodyPart, Character, Figure, Posture};

/// The speed of a gun's own sight.
pub(in crate::formulas) const OWN_SIGHT_SPEED: f64 = 6.0;
/// The best limit of a gun whose own sight is disabled, in arcminutes.
const DISABLED_SIGHT_LIMIT: f64 = 90.0;

/// The recoil removed per move and point of aim speed, at each whole recoil.
static GAIN: LazyLock<Vec<f64>> = LazyLock::new(|| {
    (0..=UNAIMED as u32).map(|recoil| 6.5 * (1.0 - falling_curve(f64::from(recoil), UNAIMED))).collect()
});

#[derive(Clone, Copy, Debug)]
struct Sight {
    /// In arcminutes.
    limit: f64,
    speed: f64,
}

/// Aiming through the fastest sight that still helps.
#[derive(Debug)]
struct SightAiming {
    /// With the wielder's eyesight and aim speed, the fastest first.
    sights: Vec<Sight>,
    best_limit: Figure,
    fastest_speed: Figure,
}

impl AimFormulas for Cdda0f {
    fn aiming(&self, held: &HeldGun) -> Box<dyn Aiming> {
        let perception = Figure::given("perception", held.character().perception);
        let eye_encumbrance = Figure::given("eye encumbrance", held.loadout.encumbrance(BodyPart::Eyes));
        let eyesight = (1.2 * (20.0 - perception).max(0.0)).floor() + (eye_encumbrance / 2.0).floor();

        let is_disabled = held.gear().has(Flag::DisablesSights);
        let own_sight =
            Sight { limit: held.gun.sight_dispersion, speed: if is_disabled { 0.0 } else { OWN_SIGHT_SPEED } };
        let mut best_limit = if is_disabled { DISABLED_SIGHT_LIMIT } else { own_sight.limit };
        let mut sights = vec![own_sight];
        for gun_mod in held.gun_mods() {
            if let (Some(limit), Some(speed)) = (gun_mod.sight_dispersion, gun_mod.aim_speed) {
                sights.push(Sight { limit, speed });
                best_limit = best_limit.min(limit);
            }
        }
        // The sort is stable, so the gun's own sight wins a tie.
        sights.sort_by(|first, second| second.speed.total_cmp(&first.speed));

        let wielder_speed = wielder_aim_speed(held);
        let cap = aim_speed_cap(held);
        let aim_speed = |sight: &Sight| {
            (&wielder_speed + Figure::given("sight speed", sight.speed)).min(&cap).named("aim speed", "")
        };
        let as_used = |sight: &Sight| Sight { limit: sight.limit + eyesight.value(), speed: aim_speed(sight).value() };
        Box::new(SightAiming {
            fastest_speed: aim_speed(&sights[0]),
            sights: sights.iter().map(as_used).collect(),
            best_limit: (Figure::given("sight dispersion", best_limit) + eyesight).named("sight limit", "arcmin"),
        })
    }

    fn kick(&self, held: &HeldGun, _posture: Posture) -> Figure {
        // A bipod helps only when it rests on something, and the range has no such terrain.
        kick(held, held.gear().item().weight_g, false)
    }

    fn recoil_after_turn(&self, _shooter: &Character, _recoil: f64, _degrees: f64) -> f64 {
        UNAIMED
    }

    fn kick_absorption(&self, held: &HeldGun) -> f64 {
        held.weapon_skill().min(10.0) / 20.0
    }
}

pub(in crate::formulas) fn kick(held: &HeldGun, bare_weight_g: f64, is_braced: bool) -> Figure {
    let has_stock = matches!(held.firearm.class, GunClass::Rifle | GunClass::Smg | GunClass::Shotgun);
    let gun_handling = held.gun.handling.unwrap_or(if has_stock { 20.0 } else { 10.0 });
    let helping_mods = held.working_mods().filter(|fitted| is_braced || !fitted.flags.has(Flag::Bipod));
    let mod_handling = helping_mods.filter_map(|fitted| fitted.gun_mod()).map(|gun_mod| gun_mod.handling).sum();
    let handling = (Figure::given("handling", gun_handling).plus("mods", mod_handling).max(0.0) / 10.0).pow(1.2);
    let strength = Figure::given("strength", held.character().strength);
    let borne_g = Figure::given("bare weight in g", bare_weight_g).min(333.0 * strength);
    let control = ((borne_g / 333.0).pow(0.8) * handling).named("control", "");
    let recoil = Figure::given("ammo recoil", held.of_round(|ammo| ammo.recoil)).plus("gun recoil", held.gun.recoil);
    let kick = if control.value() > 1.0 { recoil / control } else { recoil * (1.0 + control) };
    kick.floor()
}

fn wielder_aim_speed(held: &HeldGun) -> Figure {
    let speed_per_level = match held.firearm.class {
        GunClass::Pistol => 2.0,
        GunClass::Rifle => 0.9,
        _ => 1.0,
    };
    10.0 + speed_per_level * Figure::given("weapon skill", held.weapon_skill())
        + (Figure::given("dexterity", held.character().dexterity) - 8.0)
        - Figure::given("hand encumbrance", held.wielded.hand_encumbrance()) / 10.0
}

fn aim_speed_cap(held: &HeldGun) -> Figure {
    let by_volume = 49.0 - (Figure::given("volume in ml", held.gear().volume_ml()) / 75.0).floor();
    let cap = match held.firearm.class {
        GunClass::Pistol => (1.25 * by_volume).max(15.0),
        GunClass::Rifle => (by_volume - 7.0).max(7.0),
        GunClass::Smg | GunClass::Shotgun => by_volume.max(12.0),
        GunClass::Archery => by_volume.max(13.0),
        _ => by_volume.max(10.0),
    };
    cap.named("aim speed cap", "")
}

impl Aiming for SightAiming {
    fn limit(&self) -> Figure {
        self.best_limit.clone()
    }

    fn careful_divisor(&self) -> f64 {
        20.0
    }

    fn shown_speed(&self) -> &Figure {
        &self.fastest_speed
    }

    fn aim(&self, mut recoil: f64, goal: f64, most_moves: u32) -> (u32, f64) {
        let gain = GAIN.as_slice();
        let mut moves = 0;
        for sight in &self.sights {
            while recoil > goal && recoil > sight.limit && moves < most_moves {
                let step = (sight.speed * gain[(recoil as usize).min(gain.len() - 1)]).max(5.0);
                recoil = (recoil - step).max(sight.limit);
                moves += 1;
            }
        }
        (moves, recoil)
    }
}
