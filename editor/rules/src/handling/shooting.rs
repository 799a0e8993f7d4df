//! A gun's figures in someone's hands.

use std::sync::Arc;

use super::{AimLevel, MAX_RANGE_M};
use crate::definitions::facts::Flag;
use crate::formulas::{Aiming, Formulas, Heating, HeldGun, Loader, malfunction_chance};
use crate::gear::{FaultSet, Feed, Firearm, Mender, Mending};
use crate::{
    Damage, Denial, Figure, Form, Gear, Grip, ItemId, Loadout, MOVES_PER_SECOND, Posture, SecondaryKind, Trigger,
    TriggerKind,
};

/// The figures of the gun in the active slot.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Shooting {
    /// Why it cannot fire as it is held. The figures stand all the same.
    pub denial: Option<Denial>,
    /// The same in words.
    #[deprecated(note = "use `denial`")]
    #[expect(deprecated, reason = "it is its released type")]
    pub refusal: Option<crate::Refusal>,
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
    /// The energy that one shot uses.
    pub energy_kj: Figure,
    /// The chance that a round jams it, in percent.
    pub jam_percent: Figure,
    pub(crate) heating: Option<Heating>,
    /// The kick of someone prone, whose bipod rests on the ground.
    pub(crate) prone_kick: f64,
    /// Present if a load of pellets strikes a target at arm's length as one: what it then carries.
    pub(crate) point_blank_hit: Option<Vec<Damage>>,
    pub(crate) gear: Arc<Gear>,
    firearm: Arc<Firearm>,
    rounds_per_shot: u32,
    /// Whether precise aim is beyond it (rule W3).
    lacks_optic_link: bool,
    pub(crate) item_id: ItemId,
    pub(crate) aiming: Arc<dyn Aiming>,
    pub(crate) mending: Arc<Mending>,
    /// What each projectile carries.
    pub(crate) hit: Vec<Damage>,
    /// The width of the gun's own, bell-shaped error.
    pub(crate) spread: Figure,
    /// The widths of the evenly drawn errors, recoil aside.
    pub(crate) wobbles: [Figure; 4],
    pub(crate) error_multiplier: f64,
    /// What its faults do to the chance that a round does not go off.
    pub(crate) misfire_multiplier: f64,
    aim_time_multiplier: f64,
    /// The share of the kick that skill puts off until the burst is over.
    pub(crate) absorption: f64,
    /// Whether each shot is loaded as part of firing it, as a bow's is.
    pub(crate) loads_to_fire: bool,
    /// The time to load an empty gun, which trials ask for again and again.
    pub(crate) full_load_moves: u32,
    /// The recoil that aiming stops at, for each level.
    aim_goals: [f64; 4],
    pub(super) loader: Loader,
    pub(super) formulas: &'static dyn Formulas,
    even_chance_errors: Arc<[f64]>,
}

impl Loadout {
    /// The figures of the gun in the active slot.
    ///
    /// # Errors
    /// If that slot holds no gun.
    pub fn gun_figures(&self) -> Result<Shooting, Denial> {
        self.shooting_worn(self.active_starting_wear())
    }

    /// The same, for a gun at this damage level.
    pub(crate) fn shooting_worn(&self, wear: u8) -> Result<Shooting, Denial> {
        let wielded = self.wielded()?;
        let (Some(gun), Some(firearm)) = (&wielded.gear.item().gun, &wielded.gear.firearm) else {
            return Err(Denial::NotAGun(wielded.gear.named()));
        };
        Ok(Shooting::new(&HeldGun { loadout: self, wielded: &wielded, gun, firearm, wear }))
    }
}

impl Shooting {
    fn new(held: &HeldGun) -> Self {
        let HeldGun { loadout, wielded, gun, firearm, .. } = *held;
        let gear = wielded.gear;
        let formulas = loadout.rules.formulas();
        let one_hand_error = wielded.in_one_hand(gear.one_hand().dispersion);
        let one_hand_recoil = wielded.in_one_hand(gear.one_hand().recoil);
        let one_hand_reload = wielded.in_one_hand(gear.one_hand().reload);
        let off_hand_error = if wielded.off_hand { loadout.rules.off_hand_error_multiplier } else { 1.0 };

        let error = formulas.shot_error(held);
        let degradation = loadout.possessions[wielded.item_id].degradation();
        let damage = formulas.shot_damage(held);
        let degraded = |parts: Vec<Damage>| -> Vec<Damage> {
            parts.into_iter().map(|part| Damage { amount: part.amount * degradation.damage, ..part }).collect()
        };
        let aiming: Arc<dyn Aiming> = formulas.aiming(held).into();
        let mender = Mender { rules: &loadout.rules, character: held.character(), grip: wielded.grip };
        let mending = firearm.action.mending(mender, degradation.action_time);
        let denial = firing_denial(held);
        let mut shooting = Self {
            #[expect(deprecated, reason = "released programs read it")]
            refusal: denial.as_ref().map(crate::Refusal::worded),
            denial,
            grip: wielded.grip,
            damage: damage.total.scaled_anew("faults", degradation.damage, "damage with faults", ""),
            pierce: damage.pierce,
            range_m: formulas.range_m(held).max(0.0).min(MAX_RANGE_M).named("range", "m"),
            dispersion: error
                .dispersion
                .scaled("one-hand dispersion", one_hand_error)
                .scaled("off hand", off_hand_error)
                .scaled("faults", degradation.dispersion)
                .named("dispersion", ""),
            sight: aiming.limit(),
            kick: formulas
                .kick(held, Posture::Standing)
                .scaled("one-hand recoil", one_hand_recoil)
                .scaled("faults", degradation.recoil)
                .named("recoil per shot", "arcmin"),
            reload_moves: formulas
                .base_reload_moves(held)
                .scaled("one-hand reload", one_hand_reload)
                .scaled("faults", degradation.action_time)
                .named("reload time", "moves"),
            pull_moves: formulas.pull_moves(held).scaled_anew(
                "faults",
                degradation.action_time,
                "slowed pull",
                "moves",
            ),
            cycle_moves: cycle_moves(firearm, &mending),
            wind_up_moves: wind_up_moves(&firearm.forms[0].trigger),
            energy_kj: formulas.energy_kj(gun, &firearm.mods).named("energy per shot", "kJ"),
            jam_percent: 0.0.into(),
            heating: formulas.heating(held),
            prone_kick: formulas.kick(held, Posture::Prone).value() * one_hand_recoil * degradation.recoil,
            point_blank_hit: damage.point_blank.map(degraded),
            misfire_multiplier: degradation.misfire,
            aim_time_multiplier: loadout.rules.aim_time_multiplier,
            gear: Arc::clone(gear),
            firearm: Arc::clone(firearm),
            rounds_per_shot: if firearm.capacity == 0 { 0 } else { firearm.rounds_per_shot },
            lacks_optic_link: gun.design.is_some() && firearm.secondary.kind != SecondaryKind::OpticLink,
            item_id: wielded.item_id,
            aim_goals: std::array::from_fn(|index| aiming.level(AimLevel::ALL[index]).value()),
            aiming,
            mending: Arc::new(mending),
            hit: degraded(damage.per_projectile),
            spread: error.spread,
            wobbles: error.wobbles,
            error_multiplier: one_hand_error * off_hand_error * error.multiplier * degradation.dispersion,
            absorption: formulas.kick_absorption(held),
            loads_to_fire: gear.has(Flag::LoadsToFire),
            full_load_moves: 0,
            loader: Loader {
                weapon_skill: held.weapon_skill(),
                hand_encumbrance: wielded.hand_encumbrance() / 2.0,
                helping_strength: if gear.has(Flag::StrengthReload) { held.character().strength } else { 0.0 },
            },
            formulas,
            even_chance_errors: Arc::clone(&loadout.even_chance_errors),
        };
        shooting.full_load_moves = shooting.load_moves(firearm.capacity).moves();
        shooting.jam_percent = formulas.jam_percent(&shooting, held.wear);
        shooting
    }

    /// How many rounds it fires from cold, with no time to cool, before one is unsafe. None if it never gets too hot.
    pub fn rounds_to_overheat(&self) -> Option<Figure> {
        let heating = self.heating.as_ref()?;
        Some(((&heating.threshold / &heating.heat_per_shot).floor() + 1.0).named("rounds to overheat", ""))
    }

    /// The time in which it loses the heat of one round. None if it never gets too hot.
    pub fn cooling_moves(&self) -> Option<Figure> {
        let heating = self.heating.as_ref()?;
        let seconds = &heating.heat_per_shot / &heating.cooling_per_second;
        Some((seconds * f64::from(MOVES_PER_SECOND)).named("cooling time per round", "moves"))
    }

    /// The chance that a round fails to go off in a clean gun, in percent, jams aside.
    pub fn malfunction_percent(&self) -> Figure {
        let gun = self.gear.item().gun.as_ref().filter(|_| !self.gear.has(Flag::NeverJams));
        let percent = Figure::given("percent by durability", 100.0 * gun.map_or(0.0, malfunction_chance));
        percent.scaled("faults", self.misfire_multiplier).min(100.0).named("malfunction chance", "%")
    }

    /// The damage of each pellet, if the round is a load of them.
    pub fn pellet_damage(&self) -> Option<Figure> {
        self.firearm.pellet_damage.as_ref()?;
        let parts =
            self.hit.iter().map(|part| Figure::given("pellet", part.amount).scaled("multipliers", part.multiplier));
        Some(Figure::sum(parts).named("pellet damage", ""))
    }

    /// The level that it reaches when asked for one. A weapon with a design needs an optic link to aim precisely.
    pub fn best_aim(&self, level: AimLevel) -> AimLevel {
        if self.lacks_optic_link && level == AimLevel::Precise { AimLevel::Careful } else { level }
    }

    /// The time from unaimed to an aim level.
    pub fn aim_moves(&self, level: AimLevel) -> Figure {
        let moves = self.aiming.moves_to(self.best_aim(level));
        if self.aim_time_multiplier == 1.0 {
            return moves;
        }
        moves.scaled("the rule set's pace", self.aim_time_multiplier).round().named("paced aiming time", "moves")
    }

    /// Aims from `recoil` until it is down to `goal` or time runs out. Returns the moves spent and the recoil reached.
    pub(crate) fn aim(&self, recoil: f64, goal: f64, most_moves: u32) -> (u32, f64) {
        let most_unpaced_moves = (f64::from(most_moves) / self.aim_time_multiplier) as u32;
        let (moves, recoil) = self.aiming.aim(recoil, goal, most_unpaced_moves);
        // Aiming that gains anything is an act, however quick the pace.
        let paced_moves = ((f64::from(moves) * self.aim_time_multiplier).round() as u32).max(moves.min(1));
        (paced_moves, recoil)
    }

    /// Half of the widest error at an aim level, in arcminutes, without the working.
    pub(crate) fn usual_error(&self, level: AimLevel) -> f64 {
        let steady = self.spread.value() + self.wobbles.iter().map(Figure::value).sum::<f64>();
        (steady + self.goal(level)) * self.error_multiplier / 2.0
    }

    /// The widest error of a shot at an aim level, in arcminutes.
    pub fn widest_error(&self, level: AimLevel) -> Figure {
        let wobbles = self.wobbles.iter().filter(|wobble| wobble.value() != 0.0);
        let steady = wobbles.fold(self.spread.clone(), |sum, wobble| sum + wobble).floor();
        (steady + self.aiming.level(self.best_aim(level)))
            .scaled("grip, hand and faults", self.error_multiplier)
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
        self.aim_goals[self.best_aim(level) as usize]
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

fn firing_denial(held: &HeldGun) -> Option<Denial> {
    if held.wielded.denial.is_some() {
        held.wielded.denial.clone()
    } else if held.wielded.grip == Grip::OneHand && held.gear().has(Flag::FiresWithTwoHands) {
        Some(Denial::FiresWithTwoHands(held.gear().named()))
    } else if held.firearm.feed == Feed::Missing {
        Some(Denial::CannotLoad(held.gear().named()))
    } else {
        held.loadout.rules.formulas().firing_denial(held)
    }
}

fn cycle_moves(firearm: &Firearm, mending: &Mending) -> Figure {
    let faults_after_shot = FaultSet::from(firearm.action.fails_to_cycle());
    let mut mend_times = Vec::new();
    // A fault that cannot be mended shows when the gun is fired, not as a time.
    let _ = mending.clear(faults_after_shot, |mend| mend_times.push(mend.moves.clone()));
    let total_moves = mend_times.into_iter().reduce(|sum, moves| sum + moves);
    total_moves.unwrap_or(0.0.into()).named("cycling time", "moves")
}

fn wind_up_moves(trigger: &Trigger) -> Figure {
    let moves = match trigger.kind {
        TriggerKind::Charge | TriggerKind::SpinUp => Figure::given("trigger", trigger.wind_up_moves),
        _ => 0.0.into(),
    };
    moves.named("wind-up time", "moves")
}
