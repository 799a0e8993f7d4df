//! How many moves actions take.

use super::{Cdda0hi, limbs};
use crate::definitions::facts::{GunClass, Skill};
use crate::formulas::cdda_0f::action_times::{half_item_moves, handling_moves};
use crate::formulas::{Cdda0f, HeldGun, Insertion, Loader, TimeFormulas};
use crate::loadout::Wielded;
use crate::{BodyPart, Figure, Loadout, Posture};

/// The most that useless hands or legs multiply a time by.
const MOST_SLOWNESS: f64 = 100.0;
/// The same for arms and for balance, in a swing.
const MOST_SWING_SLOWNESS: f64 = 3.0;

impl TimeFormulas for Cdda0hi {
    fn pull_moves(&self, held: &HeldGun) -> Figure {
        let (base_moves, moves_per_level, least_moves) = match held.firearm.class {
            GunClass::Pistol | GunClass::Smg | GunClass::Rifle | GunClass::Shotgun => (30.0, 1.0, 20.0),
            GunClass::Archery => (50.0, 3.0, 20.0),
            GunClass::Launcher => (100.0, 5.0, 30.0),
            GunClass::Thrower | GunClass::Other => (220.0, 25.0, 50.0),
        };
        let skill = Figure::given("weapon skill", held.weapon_skill());
        (base_moves - moves_per_level * skill).round().max(least_moves).named("trigger time", "moves")
    }

    fn base_reload_moves(&self, held: &HeldGun) -> Figure {
        Cdda0f.base_reload_moves(held)
    }

    fn bare_reload_moves(&self, loader: &Loader, base_moves: &Figure) -> Figure {
        Cdda0f.bare_reload_moves(loader, base_moves) * hand_slowness(loader)
    }

    /// The gun's reload time is paid once, however many rounds go in.
    fn inserting_moves(&self, loader: &Loader, base_moves: &Figure, rounds: &Insertion) -> Figure {
        let moves = handling_moves(loader, rounds) + Cdda0f.bare_reload_moves(loader, base_moves);
        let moves = moves.plus("strength saving", -20.0 * loader.helping_strength).floor();
        (moves * hand_slowness(loader)).round().max(25.0).named("inserting time", "moves")
    }

    fn magazine_change_moves(&self, loader: &Loader, base_moves: &Figure, magazine: &Insertion) -> Figure {
        // Taking the old magazine out costs half of putting the new one in.
        self.inserting_moves(loader, base_moves, magazine) * 1.5
    }

    fn attack_moves(&self, loadout: &Loadout, wielded: &Wielded) -> Figure {
        let skill = Figure::given("melee skill", loadout.character.level(Skill::Melee));
        let dexterity = Figure::given("dexterity", loadout.character.dexterity);
        (swing_moves(loadout, wielded, skill, 15.0) - (dexterity / 2.0).floor()).round().max(25.0)
    }

    fn attack_time_factor(&self, posture: Posture) -> f64 {
        match posture {
            Posture::Standing => 1.0,
            Posture::Crouched => 1.5,
            Posture::Prone => 4.0,
        }
    }

    fn step_moves(&self, loadout: &Loadout) -> f64 {
        let by_feet = limbs::slowness(limbs::footing(loadout), MOST_SLOWNESS).value();
        let by_legs = limbs::slowness(limbs::leg_speed(loadout), MOST_SLOWNESS).value();
        100.0 * (by_feet + 2.0 * by_legs) / 3.0
    }

    fn miss_moves(&self, loadout: &Loadout, wielded: &Wielded) -> u32 {
        Cdda0f.miss_moves(loadout, wielded)
    }

    fn throw_moves(&self, loadout: &Loadout, wielded: &Wielded) -> Figure {
        let skill = Figure::given("throwing skill", loadout.character.level(Skill::Throwing)).min(10.0);
        let dexterity = Figure::given("dexterity", loadout.character.dexterity);
        (swing_moves(loadout, wielded, skill, 20.0).floor() - dexterity).max(25.0).named("throwing time", "moves")
    }
}

fn hand_slowness(loader: &Loader) -> Figure {
    let manipulation = limbs::freedom(BodyPart::HandR, loader.hand_encumbrance).named("manipulation", "");
    limbs::slowness(manipulation, MOST_SLOWNESS)
}

/// The time to swing or throw an item, before dexterity. Arms and balance slow one half of it. Skill shortens the
/// other, to nothing at `mastery_level`.
fn swing_moves(loadout: &Loadout, wielded: &Wielded, skill: Figure, mastery_level: f64) -> Figure {
    let half_moves = half_item_moves(wielded.gear);
    let by_lift = limbs::slowness(limbs::lift(wielded.arm_encumbrances), MOST_SWING_SLOWNESS);
    let by_balance = limbs::slowness(limbs::balance(loadout, wielded.arm_encumbrances), MOST_SWING_SLOWNESS);
    let hindered_half = (&half_moves * by_lift * by_balance).named("hindered half", "moves");
    hindered_half + (half_moves * (mastery_level - skill) / mastery_level).floor()
}
