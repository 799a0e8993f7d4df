//! Whether a round goes off, and what it leaves in the gun.

use super::{Cdda0hi, adjusted};
use crate::definitions::facts::{Flag, Flags, HeatFaults, Skill};
use crate::dice::{Dice, Stream};
use crate::events::Misfire;
use crate::formulas::cdda_0f::faults::common_misfires;
use crate::formulas::{Cdda0f, FaultFormulas, Fittings, GunState, Heating, HeldGun, MisfireRoll};
use crate::gear::Feed;
use crate::{Character, Explosion, Figure, Item, Shooting};

/// The chance that a round jams a gun, at each of its damage levels.
const GUN_JAM_CHANCES: [f64; 5] = [0.0005, 0.03, 0.15, 0.45, 0.8];
/// The same for an undamaged magazine. Nothing in a fight damages one.
const MAGAZINE_JAM_CHANCE: f64 = 0.00027;
const MATCH_HEAD_DAMAGE_CHANCE: f64 = 1.0 / 256.0;

impl FaultFormulas for Cdda0hi {
    fn weak_round_fails_to_cycle(&self, item: &Item, _fittings: &Fittings) -> bool {
        !Flags::of(item).has(Flag::Primitive)
    }

    fn has_jams(&self) -> bool {
        *self == Self::I
    }

    fn clearing_tries(&self, mender: &Character) -> Figure {
        let marksmanship = Figure::given("marksmanship", mender.level(Skill::Marksmanship));
        (15.0 - 4.0 * marksmanship).max(7.0).floor().named("mean tries", "")
    }

    fn jam_percent(&self, shooting: &Shooting, wear: u8) -> Figure {
        let gear = &shooting.gear;
        let Some(gun) = gear.item().gun.as_ref().filter(|_| self.has_jams() && !gear.has(Flag::NeverJams)) else {
            return 0.0.into();
        };
        let by_wear = 100.0 * GUN_JAM_CHANCES[usize::from(wear).min(GUN_JAM_CHANCES.len() - 1)];
        let mut percent =
            Figure::given("gun's percent", by_wear).scaled("gun's factor", gun.jam_multiplier.unwrap_or(1.0));
        if let Feed::Magazine(magazine) = &shooting.firearm().feed {
            let multiplier = magazine.magazine.as_ref().and_then(|magazine| magazine.jam_multiplier).unwrap_or(1.0);
            percent = percent
                + Figure::given("magazine's percent", 100.0 * MAGAZINE_JAM_CHANCE)
                    .scaled("magazine's factor", multiplier);
        }
        percent.scaled("faults", shooting.misfire_multiplier).min(100.0).named("jam chance", "%")
    }

    fn roll_misfire(&self, shooting: &Shooting, state: GunState, dice: &mut Dice) -> Option<MisfireRoll> {
        if *self == Self::H || shooting.gear.has(Flag::NeverJams) {
            return Cdda0f.roll_misfire(shooting, state, dice);
        }
        let [malfunction, fouling] = common_misfires(shooting.gear.item().gun.as_ref()?, state);
        let jam_chance = if state.is_just_cleared { 0.0 } else { shooting.jam_percent.value() / 100.0 };
        Some(MisfireRoll::among([fouling, malfunction, (Misfire::Jam, jam_chance)], dice.unit(Stream::Fault)))
    }

    fn heating(&self, held: &HeldGun) -> Option<Heating> {
        let overheating = held.gun.overheating?;
        let mods = &held.firearm.mods;
        let heat_per_shot = adjusted(overheating.heat_per_shot, mods, |gun_mod| gun_mod.heat_per_shot);
        let faults = HeatFaults::of(held.gun);
        if heat_per_shot.value() <= 0.0 || faults == HeatFaults::default() {
            return None;
        }
        let threshold = adjusted(overheating.threshold, mods, |gun_mod| gun_mod.overheat_threshold).max(5.0);
        let cooling = adjusted(overheating.cooling_per_second, mods, |gun_mod| gun_mod.cooling_per_second).max(0.5);
        Some(Heating {
            unlocking_heat: threshold.value() / 5.0,
            vented_heat: 4.0 * overheating.cooling_per_second,
            threshold: threshold.named("heat threshold", ""),
            heat_per_shot: heat_per_shot.named("heat per shot", ""),
            cooling_per_second: cooling.named("cooling per second", ""),
            explosion: Explosion { power_g: 1200.0, distance_factor: 0.4, ..Explosion::default() },
            faults,
            durability: held.gun.durability,
        })
    }

    fn roll_overheating(&self, heating: &Heating, dice: &mut Dice) -> Option<Misfire> {
        let durability = f64::from(heating.durability);
        if heating.faults.locks && dice.unit(Stream::Fault) * durability >= 1.0 {
            return Some(Misfire::HeatLock);
        }
        let severity = 4.0 + dice.sum_of_dice(Stream::Fault, 1, 11) - durability;
        let failures = [
            (heating.faults.explodes, 9.0, Misfire::HeatExplosion),
            (heating.faults.melts, 6.0, Misfire::HeatMelt),
            (heating.faults.vents, 2.0, Misfire::HeatVent),
        ];
        failures.into_iter().find(|(is_listed, above, _)| *is_listed && severity > *above).map(|(.., failure)| failure)
    }

    fn dirt_after_round(&self, shooting: &Shooting, dirt: u32) -> u32 {
        let stays_clean = shooting.gear.has(Flag::NonFouling)
            || shooting.gear.has(Flag::Primitive)
            || shooting.firearm().fittings.effects.is_non_fouling;
        if stays_clean { dirt } else { Cdda0f.dirt_after_round(shooting, dirt) }
    }

    fn roll_fouling_damage(&self, shooting: &Shooting, dirt: u32, dice: &mut Dice) -> bool {
        Cdda0f.roll_fouling_damage(shooting, dirt, dice)
            || shooting.firearm().fittings.effects.is_match_head && dice.unit(Stream::Wear) < MATCH_HEAD_DAMAGE_CHANCE
    }
}
