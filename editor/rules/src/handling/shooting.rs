//! A gun's figures in someone's hands.

use std::sync::Arc;

use super::MAX_RANGE_M;
use super::aiming::{AimLevel, Aiming};
use super::loading::Reloading;
use crate::definitions::facts::{Flag, GunClass, Skill};
use crate::gear::{Feed, Firearm, FittedMod, Mending, merge_damage};
use crate::loadout::Wielded;
use crate::{
    Damage, Denial, Figure, Form, Gear, Grip, Gun, GunMod, ItemId, Loadout, Refusal, SecondaryKind, TriggerKind,
};

/// The figures of the gun in the active slot.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Shooting {
    /// Why it cannot fire as it is held. The figures stand all the same.
    pub denial: Option<Denial>,
    /// The same in words.
    pub refusal: Option<Refusal>,
    /// The grip that the figures are for.
    pub grip: Grip,
    /// The base damage of a shot, all types together.
    pub damage: Figure,
    /// The armour that its first damage part ignores.
    pub pierce: Figure,
    /// How far a shot flies.
    pub range_m: Figure,
    /// The dispersion of gun, mods and round, times what the grip does to the error.
    pub dispersion: Figure,
    /// The recoil that aiming cannot get below, in arcminutes.
    pub sight: Figure,
    /// What each round adds to recoil, before skill.
    pub kick: Figure,
    /// The base reload time.
    pub reload_moves: Figure,
    /// The time of one trigger pull.
    pub pull_moves: Figure,
    /// The time to ready the next round by hand; zero if the gun does that itself.
    pub cycle_moves: Figure,
    /// The time to charge or spin up; zero for other triggers.
    pub wind_up_moves: Figure,
    pub(crate) gear: Arc<Gear>,
    firearm: Arc<Firearm>,
    rounds_per_shot: u32,
    /// Whether precise aim is beyond it (rule W3).
    lacks_optic_link: bool,
    pub(crate) item_id: ItemId,
    pub(crate) aiming: Aiming,
    pub(crate) mending: Mending,
    /// What each projectile carries.
    pub(crate) hit: Vec<Damage>,
    /// The width of the gun's own, bell-shaped error.
    pub(crate) spread: Figure,
    /// The widths of the evenly drawn errors, recoil aside.
    pub(crate) wobbles: [Figure; 4],
    pub(crate) error_multiplier: f64,
    /// The share of the kick that skill puts off until the burst is over.
    pub(crate) absorption: f64,
    /// Whether each shot is loaded as part of firing it, as a bow's is.
    pub(crate) loads_to_fire: bool,
    /// Whether it is free of misfires and malfunctions.
    pub(crate) never_jams: bool,
    /// The time to load an empty gun, which trials ask for again and again.
    pub(crate) full_load_moves: u32,
    goals: [f64; 4],
    pub(super) reloading: Reloading,
    even_chance_errors: Arc<[f64]>,
}

impl Loadout {
    /// The figures of the gun in the active slot.
    ///
    /// # Errors
    /// If that slot holds no gun.
    pub fn gun_figures(&self) -> Result<Shooting, Denial> {
        self.shooting_worn(0)
    }

    /// The same, for a gun at this damage level.
    pub(crate) fn shooting_worn(&self, wear: u8) -> Result<Shooting, Denial> {
        let wielded = self.wielded()?;
        match (&wielded.gear.item().gun, &wielded.gear.firearm) {
            (Some(gun), Some(firearm)) => Ok(Shooting::new(self, &wielded, gun, firearm, f64::from(wear))),
            _ => Err(Denial::NotAGun(wielded.gear.named())),
        }
    }
}

impl Shooting {
    fn new(loadout: &Loadout, wielded: &Wielded, gun: &Gun, firearm: &Arc<Firearm>, wear: f64) -> Self {
        let (gear, character, rules) = (wielded.gear, &loadout.character, &loadout.rules);
        let mods: Vec<&FittedMod> = firearm
            .mods
            .iter()
            .filter(|fitted| wielded.grip == Grip::TwoHands || !fitted.flags.has(Flag::NeedsTwoHands))
            .collect();
        let fittings = || mods.iter().filter_map(|fitted| fitted.gun_mod());
        let from_mods = |field: fn(&GunMod) -> f64| fittings().map(field).sum::<f64>();
        let ammo = firearm.ammo().cloned().unwrap_or_default();
        let skill = character.skill_level(&gun.skill);

        let raw = Figure::given("gun", gun.dispersion)
            .plus("mods", from_mods(|fitted| fitted.dispersion))
            .plus("wear", 30.0 * wear);
        let raw = (raw.max(0.0) + Figure::given("round", ammo.dispersion)).named("raw dispersion", "");
        let spread = (&raw / 18.0).round().max(1.0).named("gun error", "arcmin");
        let one_hand = wielded.in_one_hand(gear.one_hand().dispersion);
        let off_hand = if wielded.off_hand { rules.off_hand_error_multiplier } else { 1.0 };
        let (wrong_medium, medium_wobble) = if gear.has(Flag::Underwater) { (4.0, 150.0) } else { (1.0, 0.0) };

        let mut range = Figure::given("gun", gun.range_m).plus("mods", from_mods(|fitted| fitted.range_m))
            + Figure::given("round", ammo.range_m);
        if gear.has(Flag::StrengthDraw) {
            let spare = Figure::given("strength", character.strength)
                - Figure::given("strength needed", gear.item().min_strength);
            range = range + (spare.max(0.0) / 2.0).floor();
        }

        let reload = fittings()
            .filter(|fitted| fitted.reload_percent != 0.0)
            .fold(Figure::given("gun", gun.reload_moves), |time, fitted| {
                (time * (100.0 + Figure::given("mod percent", fitted.reload_percent)) / 100.0).floor()
            });
        let mending = firearm.action.mending(rules, character, wielded.grip);
        let mut cycle: Option<Figure> = None;
        // A fault that cannot be mended shows when the gun is fired, not as a time.
        let _ = mending.clear(firearm.action.fails_to_cycle().into(), |mend| {
            cycle = Some(cycle.take().map_or_else(|| mend.moves.clone(), |sum| sum + &mend.moves));
        });
        let (damage, pierce, hit) = damage(gun, firearm, &fittings().collect::<Vec<_>>(), wear);
        let aiming = Aiming::new(loadout, wielded, gun, firearm.class, &mods);
        let denial = wielded.denial.clone().or_else(|| firing_denial(wielded, firearm));
        let mut shooting = Self {
            refusal: denial.as_ref().map(Refusal::worded),
            denial,
            grip: wielded.grip,
            damage,
            pierce,
            range_m: range.max(0.0).min(MAX_RANGE_M).named("range", "m"),
            dispersion: raw
                .scaled("one-hand dispersion", one_hand)
                .scaled("off hand", off_hand)
                .named("dispersion", ""),
            sight: aiming.limit.clone(),
            kick: kick(loadout, wielded, gun, firearm.class, &mods, ammo.recoil),
            reload_moves: reload
                .scaled("one-hand reload", wielded.in_one_hand(gear.one_hand().reload))
                .named("reload time", "moves"),
            pull_moves: pull_moves(firearm.class, skill),
            cycle_moves: cycle.unwrap_or(0.0.into()).named("cycling time", "moves"),
            wind_up_moves: match &firearm.forms[0].trigger {
                trigger if matches!(trigger.kind, TriggerKind::Charge | TriggerKind::SpinUp) => {
                    Figure::given("trigger", trigger.wind_up_moves)
                }
                _ => 0.0.into(),
            }
            .named("wind-up time", "moves"),
            firearm: Arc::clone(firearm),
            rounds_per_shot: if firearm.capacity == 0 { 0 } else { gun.rounds_per_shot },
            lacks_optic_link: gun.design.is_some() && firearm.secondary.kind != SecondaryKind::OpticLink,
            gear: Arc::clone(gear),
            item_id: wielded.item_id,
            wobbles: [
                ((20.0 - Figure::given("dexterity", character.dexterity)).max(0.0) / 2.0)
                    .floor()
                    .named("dexterity error", "arcmin"),
                (Figure::given("arm encumbrance", wielded.arm_encumbrance) / 5.0).named("arm error", "arcmin"),
                skill_error(&spread, skill, character.level(Skill::Marksmanship)),
                Figure::given("wrong medium", medium_wobble),
            ],
            spread,
            error_multiplier: one_hand * off_hand * wrong_medium,
            absorption: skill.min(10.0) / 20.0,
            goals: [AimLevel::None, AimLevel::Regular, AimLevel::Careful, AimLevel::Precise]
                .map(|level| aiming.level(level).value()),
            reloading: Reloading {
                skill,
                hand_encumbrance: wielded.hand_encumbrance / 2.0,
                strength_saving: if gear.has(Flag::StrengthReload) { 20.0 * character.strength } else { 0.0 },
            },
            even_chance_errors: Arc::clone(&loadout.even_chance_errors),
            aiming,
            mending,
            hit,
            loads_to_fire: gear.has(Flag::LoadsToFire),
            never_jams: gear.has(Flag::NeverJams),
            full_load_moves: 0,
        };
        shooting.full_load_moves = shooting.load_moves(firearm.capacity).moves();
        shooting
    }

    /// The level that it reaches when asked for one. A weapon with a design needs an optic link to aim precisely.
    pub fn best_aim(&self, level: AimLevel) -> AimLevel {
        if self.lacks_optic_link && level == AimLevel::Precise { AimLevel::Careful } else { level }
    }

    /// The time from unaimed to an aim level.
    pub fn aim_moves(&self, level: AimLevel) -> Figure {
        self.aiming.moves_to(self.best_aim(level))
    }

    /// The widest error of a shot at an aim level, in arcminutes.
    pub fn widest_error(&self, level: AimLevel) -> Figure {
        let wobbles = self.wobbles.iter().filter(|wobble| wobble.value() != 0.0);
        let steady = wobbles.fold(self.spread.clone(), |sum, wobble| sum + wobble).floor();
        (steady + self.aiming.level(self.best_aim(level)))
            .scaled("grip and hand", self.error_multiplier)
            .named("widest error", "arcmin")
    }

    /// The furthest range at which a good hit is an even chance.
    pub fn even_chance_range_m(&self, level: AimLevel) -> Figure {
        let limit_at = |metres: usize| match self.even_chance_errors.get(metres - 1) {
            Some(limit) => *limit,
            None if self.even_chance_errors.is_empty() => {
                (4.0 * libm::asin(0.125 / metres as f64).to_degrees() * 60.0).floor()
            }
            None => 0.0,
        };
        let range =
            |error: f64| (1..=MAX_RANGE_M as usize).take_while(|metres| limit_at(*metres) > error).count() as f64;
        self.widest_error(level).apply("even-chance table", range).named("even-chance range", "m")
    }

    /// The recoil that aiming at a level stops at.
    pub(crate) fn goal(&self, level: AimLevel) -> f64 {
        self.goals[self.best_aim(level) as usize]
    }

    pub(crate) fn firearm(&self) -> &Firearm {
        &self.firearm
    }

    pub(crate) fn form(&self, form: usize) -> &Form {
        &self.firearm.forms[form]
    }

    /// The range of one of its forms.
    pub(crate) fn reach_m(&self, form: usize) -> f64 {
        (self.range_m.value() * self.form(form).range_multiplier).min(MAX_RANGE_M)
    }

    pub(crate) fn rounds_per_shot(&self) -> u32 {
        self.rounds_per_shot
    }
}

fn firing_denial(wielded: &Wielded, firearm: &Firearm) -> Option<Denial> {
    if wielded.grip == Grip::OneHand && wielded.gear.has(Flag::FiresWithTwoHands) {
        Some(Denial::FiresWithTwoHands(wielded.gear.named()))
    } else {
        matches!(firearm.feed, Feed::Missing).then(|| Denial::CannotLoad(wielded.gear.named()))
    }
}

/// The total damage, the pierce, and what each projectile carries.
fn damage(gun: &Gun, firearm: &Firearm, mods: &[&GunMod], wear: f64) -> (Figure, Figure, Vec<Damage>) {
    let from_mods = || mods.iter().flat_map(|fitted| &fitted.damage);
    let from_round = firearm.ammo().map_or(&[][..], |ammo| &ammo.damage);
    let finish = |parts: Vec<Damage>| -> Vec<Damage> {
        let worn = |amount: f64| if wear > 0.0 && amount > 0.0 { (amount - 2.0 * wear).max(1.0) } else { amount };
        parts
            .into_iter()
            .map(|part| Damage { amount: worn(part.amount) * part.amount_multiplier, amount_multiplier: 1.0, ..part })
            .collect()
    };
    let amount = |parts: &mut dyn Iterator<Item = &Damage>| parts.map(|part| part.amount).sum::<f64>();
    let sum = Figure::given("gun", amount(&mut gun.damage.iter())).plus("mods", amount(&mut from_mods()))
        + Figure::given("round", amount(&mut from_round.iter()));
    let whole = finish(merge_damage(gun.damage.iter().chain(from_mods()).chain(from_round)));
    let total: f64 = whole.iter().map(|part| part.amount * part.multiplier).sum();
    let factor = if sum.value() == 0.0 { 1.0 } else { total / sum.value() };
    let first = |parts: &[Damage]| parts.first().map_or(0.0, |part| part.penetration.trunc());
    let pierce = Figure::given("gun", first(&gun.damage)) + Figure::given("round", first(from_round));
    // A barrel's bonus belongs to the whole load, not to each pellet.
    let hit = firearm.pellet_damage.clone().map_or(whole, finish);
    (sum.scaled("multipliers", factor).floor().named("damage", ""), pierce.named("pierce", ""), hit)
}

fn kick(
    loadout: &Loadout,
    wielded: &Wielded,
    gun: &Gun,
    class: GunClass,
    mods: &[&FittedMod],
    round_recoil: f64,
) -> Figure {
    let own = gun.handling.unwrap_or(if matches!(class, GunClass::Rifle | GunClass::Smg | GunClass::Shotgun) {
        20.0
    } else {
        10.0
    });
    // A bipod helps only when it rests on something, and the range has no such terrain.
    let added = mods
        .iter()
        .filter(|fitted| !fitted.flags.has(Flag::Bipod))
        .filter_map(|fitted| fitted.gun_mod())
        .map(|fitted| fitted.handling)
        .sum();
    let borne = Figure::given("bare weight in g", wielded.gear.item().weight_g)
        .min(333.0 * Figure::given("strength", loadout.character.strength));
    let handling = (Figure::given("handling", own).plus("mods", added).max(0.0) / 10.0).pow(1.2);
    let control = ((borne / 333.0).pow(0.8) * handling).named("control", "");
    let recoil = Figure::given("round recoil", round_recoil).plus("gun recoil", gun.recoil);
    let kick = if control.value() > 1.0 { recoil / control } else { recoil * (1.0 + control) };
    kick.floor().scaled("one-hand recoil", wielded.in_one_hand(wielded.gear.one_hand().recoil)).named("kick", "arcmin")
}

fn skill_error(spread: &Figure, weapon_skill: f64, marksmanship: f64) -> Figure {
    let mean = (Figure::given("weapon skill", weapon_skill) + Figure::given("marksmanship", marksmanship)) / 2.0;
    let level = mean.min(10.0).named("shooting skill", "");
    let per_spread = if level.value() < 5.0 { 1.25 + 0.75 * (5.0 - &level) } else { 0.25 * (10.0 - &level) };
    (3.0 * (10.0 - &level) + spread * per_spread).named("skill error", "arcmin")
}

fn pull_moves(class: GunClass, level: f64) -> Figure {
    let (base, per_level, least) = match class {
        GunClass::Pistol => (80.0, 7.0, 10.0),
        GunClass::Rifle | GunClass::Shotgun => (75.0, 6.0, 15.0),
        GunClass::Launcher => (100.0, 7.0, 30.0),
        GunClass::Thrower => (220.0, 25.0, 50.0),
        _ => (80.0, 6.0, 20.0),
    };
    (base - per_level * Figure::given("weapon skill", level)).max(least).named("trigger time", "moves")
}
