//! Whether a round goes off, and what it leaves in the gun.

use super::Cdda0f;
use crate::definitions::facts::Flag;
use crate::dice::{Dice, Stream};
use crate::events::Misfire;
use crate::formulas::{FaultFormulas, Fittings, GunState, Heating, HeldGun, MisfireRoll};
use crate::{Character, Figure, Gun, Item, Kit, Shooting};

/// Only black powder makes a gun dirtier than this.
const MOST_SMOKELESS_DIRT: u32 = 7150;
const MOST_HARMLESS_DIRT: u32 = 5000;

impl FaultFormulas for Cdda0f {
    fn weak_round_fails_to_cycle(&self, _item: &Item, fittings: &Fittings) -> bool {
        fittings.effects.is_black_powder
    }

    fn has_jams(&self) -> bool {
        false
    }

    fn clearing_tries(&self, _mender: &Character) -> Figure {
        1.0.into()
    }

    fn jam_percent(&self, _shooting: &Shooting, _wear: u8) -> Figure {
        0.0.into()
    }

    fn roll_misfire(&self, shooting: &Shooting, state: GunState, dice: &mut Dice) -> Option<MisfireRoll> {
        if shooting.gear.has(Flag::NeverJams) {
            return None;
        }
        let [malfunction, fouling] = common_misfires(shooting.gear.item().gun.as_ref()?, state);
        let dud_chance = if shooting.firearm().fittings.effects.is_recycled { 1.0 / 256.0 } else { 0.0 };
        Some(MisfireRoll::among([malfunction, fouling, (Misfire::DudRound, dud_chance)], dice.unit(Stream::Fault)))
    }

    fn heating(&self, _held: &HeldGun) -> Option<Heating> {
        None
    }

    fn roll_overheating(&self, _heating: &Heating, _dice: &mut Dice) -> Option<Misfire> {
        None
    }

    fn dirt_after_round(&self, shooting: &Shooting, dirt: u32) -> u32 {
        let Some(gun) = shooting.gear.item().gun.as_ref().filter(|_| !shooting.loads_to_fire) else { return dirt };
        let dirt = dirt + u32::from(dirt < MOST_SMOKELESS_DIRT);
        if !shooting.firearm().fittings.effects.is_black_powder {
            return dirt;
        }
        let soot = (200.0 - 2.0 * gun.blackpowder_tolerance).clamp(0.0, 200.0) as u32;
        dirt.saturating_add(soot).min(Kit::MOST_DIRT)
    }

    fn roll_fouling_damage(&self, shooting: &Shooting, dirt: u32, dice: &mut Dice) -> bool {
        if shooting.loads_to_fire || dirt <= MOST_HARMLESS_DIRT {
            return false;
        }
        let dirt = f64::from(dirt);
        dice.unit(Stream::Wear) < dirt * dirt * dirt / 5.56e12
    }
}

/// The causes that every release has, each with its chance.
pub(in crate::formulas) fn common_misfires(gun: &Gun, state: GunState) -> [(Misfire, f64); 2] {
    let dirt_share = f64::from(state.dirt) / f64::from(Kit::MOST_DIRT);
    [
        (Misfire::Malfunction, (state.misfire_multiplier * malfunction_chance(gun)).min(1.0)),
        (Misfire::Fouling, (state.misfire_multiplier * dirt_share * dirt_share * dirt_share).min(1.0)),
    ]
}

pub(crate) fn malfunction_chance(gun: &Gun) -> f64 {
    1.0 / f64::from(6 << gun.durability.min(10))
}
