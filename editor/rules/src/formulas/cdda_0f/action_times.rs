//! How many moves actions take.

use super::Cdda0f;
use crate::definitions::facts::{Flag, GunClass, Skill};
use crate::formulas::{HeldGun, Insertion, Loader, TimeFormulas};
use crate::loadout::Wielded;
use crate::{BodyPart, Figure, Gear, Loadout, Posture};

impl TimeFormulas for Cdda0f {
    fn pull_moves(&self, held: &HeldGun) -> Figure {
        let (base_moves, moves_per_level, least_moves) = match held.firearm.class {
            GunClass::Pistol => (80.0, 7.0, 10.0),
            GunClass::Rifle | GunClass::Shotgun => (75.0, 6.0, 15.0),
            GunClass::Launcher => (100.0, 7.0, 30.0),
            GunClass::Thrower => (220.0, 25.0, 50.0),
            GunClass::Smg | GunClass::Archery | GunClass::Other => (80.0, 6.0, 20.0),
        };
        let skill = Figure::given("weapon skill", held.weapon_skill());
        (base_moves - moves_per_level * skill).max(least_moves).named("trigger time", "moves")
    }

    fn base_reload_moves(&self, held: &HeldGun) -> Figure {
        let mut moves = Figure::given("gun", held.gun.reload_moves);
        for gun_mod in held.gun_mods().filter(|gun_mod| gun_mod.reload_percent != 0.0) {
            moves = (moves * (100.0 + Figure::given("mod percent", gun_mod.reload_percent)) / 100.0).floor();
        }
        moves
    }

    fn bare_reload_moves(&self, loader: &Loader, base_moves: &Figure) -> Figure {
        base_moves / (1.0 + (Figure::given("weapon skill", loader.weapon_skill) / 10.0).min(1.0))
    }

    fn inserting_moves(&self, loader: &Loader, base_moves: &Figure, rounds: &Insertion) -> Figure {
        let handling_moves = handling_moves(loader, rounds);
        let base_moves = base_moves.clone().scaled("rounds", f64::from(rounds.count));
        let moves = handling_moves + self.bare_reload_moves(loader, &base_moves);
        moves.plus("strength saving", -20.0 * loader.helping_strength).max(25.0).named("inserting time", "moves")
    }

    fn magazine_change_moves(&self, loader: &Loader, base_moves: &Figure, magazine: &Insertion) -> Figure {
        // Taking the old magazine out costs half of putting the new one in.
        self.inserting_moves(loader, base_moves, magazine) * 1.5
    }

    fn attack_moves(&self, loadout: &Loadout, wielded: &Wielded) -> Figure {
        let skill = Figure::given("melee skill", loadout.character.level(Skill::Melee));
        let dexterity = Figure::given("dexterity", loadout.character.dexterity);
        (swing_moves(loadout, wielded, skill, 15.0) - (dexterity / 2.0).floor()).max(25.0)
    }

    fn attack_time_factor(&self, _posture: Posture) -> f64 {
        1.0
    }

    fn step_moves(&self, loadout: &Loadout) -> f64 {
        let both = |left, right| loadout.encumbrance(left) + loadout.encumbrance(right);
        100.0 + 0.15 * both(BodyPart::LegL, BodyPart::LegR) + 0.25 * both(BodyPart::FootL, BodyPart::FootR)
    }

    fn miss_moves(&self, loadout: &Loadout, wielded: &Wielded) -> u32 {
        let by_volume = (wielded.gear.volume_ml() / 125.0).floor();
        let by_weight = (wielded.gear.weight_g() / (10.0 * loadout.character.strength + 13.0)).floor();
        (by_volume + by_weight).min(60.0) as u32
    }

    fn throw_moves(&self, loadout: &Loadout, wielded: &Wielded) -> Figure {
        let skill = Figure::given("throwing skill", loadout.character.level(Skill::Throwing));
        let dexterity = Figure::given("dexterity", loadout.character.dexterity);
        (swing_moves(loadout, wielded, skill, 20.0) - dexterity).max(25.0).named("throwing time", "moves")
    }
}

/// The time to swing or throw an item, before dexterity. Encumbrance adds to one half of it. Skill shortens the
/// other, to nothing at `mastery_level`.
fn swing_moves(loadout: &Loadout, wielded: &Wielded, skill: Figure, mastery_level: f64) -> Figure {
    let half_moves = half_item_moves(wielded.gear);
    let torso_encumbrance = Figure::given("torso encumbrance", loadout.encumbrance(BodyPart::Torso));
    let hand_encumbrance = Figure::given("hand encumbrance", wielded.hand_encumbrance());
    let encumbered_half = &half_moves + torso_encumbrance + (hand_encumbrance / 2.0).floor();
    encumbered_half + (half_moves * (mastery_level - skill) / mastery_level).floor()
}

/// Half of the time that an item's bulk and weight give it.
pub(in crate::formulas) fn half_item_moves(gear: &Gear) -> Figure {
    let volume_ml = Figure::given("volume in ml", gear.volume_ml());
    let weight_g = Figure::given("weight in g", gear.weight_g());
    let item_moves = (65.0 + (volume_ml / 62.5 + (weight_g / 60.0).floor()).floor()).named("item time", "moves");
    (item_moves / 2.0).floor().named("half time", "moves")
}

pub(in crate::formulas) fn handling_moves(loader: &Loader, rounds: &Insertion) -> Figure {
    (Figure::given("volume in ml", rounds.volume_ml) / 20.0)
        .floor()
        .min(200.0)
        .plus("hand encumbrance", loader.hand_encumbrance)
        .scaled("bulk", if rounds.flags.has(Flag::BulkyMagazine) { 1.5 } else { 1.0 })
        .named("handling time", "moves")
}
