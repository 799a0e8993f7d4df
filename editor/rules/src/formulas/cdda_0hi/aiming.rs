//! How recoil falls while someone aims, and rises with each round.

use std::sync::LazyLock;

use super::{Cdda0hi, limbs};
use crate::definitions::facts::{Flag, GunClass, Skill};
use crate::formulas::cdda_0f::aiming::{OWN_SIGHT_SPEED, kick};
use crate::formulas::cdda_0f::falling_curve;
use crate::formulas::{AimFormulas, Aiming, Cdda0f, HeldGun};
use crate::handling::UNAIMED;
use crate::{Character, Figure, Posture};

/// The most recoil at which a gun's own sight can be used, in arcminutes.
const OWN_FIELD_OF_VIEW: f64 = 480.0;
/// Aiming ends once a move takes no more than this off recoil.
const LEAST_STEP: f64 = 0.01;
/// The most that poor vision adds to a sight's limit, in arcminutes.
const MOST_BLUR: f64 = 10_000.0;

/// The share of full aim speed that is left at each whole recoil.
static SETTLING: LazyLock<Vec<f64>> =
    LazyLock::new(|| (0..=UNAIMED as u32).map(|recoil| 1.0 - falling_curve(f64::from(recoil), UNAIMED)).collect());

/// Pointing, the gun's own sight or a mod's.
struct Method {
    /// The recoil at which it helps no more, in arcminutes.
    limit: Figure,
    /// What it adds to aim speed while recoil is well above that.
    speed: Figure,
    /// It can be used while recoil is under this.
    field_of_view: f64,
}

/// Aiming with whichever method is fastest at each moment.
#[derive(Debug)]
struct MethodAiming {
    /// Each method's limit, speed and field of view.
    methods: Vec<(f64, f64, f64)>,
    best_limit: Figure,
    /// What the wielder adds to a method's speed, and then multiplies it by.
    wielder_speed: f64,
    wielder_factor: f64,
    speed_cap: f64,
    /// For the working: the speed of the first move.
    first_speed: Figure,
}

impl AimFormulas for Cdda0hi {
    fn aiming(&self, held: &HeldGun) -> Box<dyn Aiming> {
        let methods = methods(held);
        let skill = capped_skill(held);
        let by_skill = if held.firearm.class == GunClass::Archery { &skill / 2.0 - 1.5 } else { &skill / 4.0 };
        let by_dexterity = (Figure::given("dexterity", held.character().dexterity) - 8.0) / 2.0;
        let wielder_speed = (10.0 + by_skill + by_dexterity).named("wielder's aim speed", "");
        let steadiness = 0.4 * limbs::manipulation(held.wielded) + 0.6;
        let wielder_factor = (steadiness / (2.5 - 0.2 * skill).max(1.0)).named("aim factor", "×");
        let speed_cap = speed_cap(held);

        let best = methods.iter().min_by(|first, second| first.limit.value().total_cmp(&second.limit.value()));
        let at_hand = methods.iter().filter(|method| method.field_of_view > UNAIMED);
        let fastest = at_hand.max_by(|first, second| first.speed.value().total_cmp(&second.speed.value()));
        let first_speed = (&wielder_speed + &fastest.unwrap_or(&methods[0]).speed) * &wielder_factor;
        Box::new(MethodAiming {
            best_limit: best.unwrap_or(&methods[0]).limit.clone().named("sight limit", "arcmin"),
            methods: methods
                .iter()
                .map(|method| (method.limit.value(), method.speed.value(), method.field_of_view))
                .collect(),
            wielder_speed: wielder_speed.value(),
            wielder_factor: wielder_factor.value(),
            speed_cap: speed_cap.value(),
            first_speed: first_speed.min(speed_cap).named("first aim speed", ""),
        })
    }

    fn kick(&self, held: &HeldGun, posture: Posture) -> Figure {
        let mut bare_weight_g = held.gear().item().weight_g;
        if *self == Self::I {
            // The mod that gives a modular gun its calibre is most of that gun.
            let conversions = held.working_mods().filter(|fitted| fitted.converts());
            bare_weight_g += conversions.map(|fitted| fitted.weight_g()).sum::<f64>();
        }
        kick(held, bare_weight_g, posture == Posture::Prone)
    }

    fn recoil_after_turn(&self, shooter: &Character, recoil: f64, degrees: f64) -> f64 {
        let clumsiness = (5.0 - shooter.level(Skill::Marksmanship)).max(0.0);
        (recoil + UNAIMED / 180.0 * clumsiness * degrees).min(UNAIMED)
    }

    fn kick_absorption(&self, held: &HeldGun) -> f64 {
        Cdda0f.kick_absorption(held)
    }
}

fn capped_skill(held: &HeldGun) -> Figure {
    Figure::given("weapon skill", held.weapon_skill().min(10.0))
}

/// Pointing comes first, and is always there.
fn methods(held: &HeldGun) -> Vec<Method> {
    let skill = capped_skill(held);
    let (limit, bonus) = match held.firearm.class {
        GunClass::Archery => ((30.0 + 220.0 / (1.0 + &skill)).floor(), skill),
        GunClass::Pistol => (200.0 - 10.0 * &skill, 10.0 + 4.0 * skill),
        _ => (200.0 - 10.0 * &skill, skill),
    };
    let mut methods = vec![Method {
        limit: limit.named("limit of pointing", "arcmin"),
        speed: (10.0 + bonus).named("speed of pointing", ""),
        field_of_view: f64::INFINITY,
    }];
    if !held.gear().has(Flag::DisablesSights) {
        methods.push(Method {
            limit: Figure::given("sight dispersion", held.gun.sight_dispersion) + parallax(held, false),
            speed: Figure::given("sight speed", 10.0),
            field_of_view: OWN_FIELD_OF_VIEW.next_up(),
        });
    }
    for fitted in held.working_mods() {
        let Some(gun_mod) = fitted.gun_mod() else { continue };
        let field_of_view = gun_mod.field_of_view.unwrap_or(OWN_FIELD_OF_VIEW);
        let Some(sight_dispersion) = gun_mod.sight_dispersion.filter(|_| field_of_view > 0.0) else { continue };
        let bonus = gun_mod.aim_speed.map_or(0.0, |speed| speed - OWN_SIGHT_SPEED);
        methods.push(Method {
            limit: Figure::given("sight dispersion", sight_dispersion) + parallax(held, fitted.flags.has(Flag::Zoom)),
            speed: Figure::given("sight speed", 10.0 + bonus),
            field_of_view,
        });
    }
    methods
}

/// What the wielder's eyes add to a sight's limit.
fn parallax(held: &HeldGun, is_zoomed: bool) -> Figure {
    let perception = Figure::given("perception", held.character().perception);
    let by_perception = (1.2 * (20.0 - perception).max(0.0)).floor();
    let by_perception = if is_zoomed { (by_perception / 4.0).floor() } else { by_perception };
    let blur = 30.0 * limbs::slowness(limbs::vision(held.loadout), MOST_BLUR / 30.0) - 30.0;
    (by_perception + blur).floor().named("parallax", "arcmin")
}

/// A bulky gun cannot be brought to bear faster than this.
fn speed_cap(held: &HeldGun) -> Figure {
    let skill = Figure::given("weapon skill", held.weapon_skill());
    let volume_ml = Figure::given("volume in ml", volume_ml(held).max(1.0));
    let class_factor = if held.firearm.class == GunClass::Pistol { 4.0 } else { 1.0 };
    let by_volume = (800.0 / volume_ml).min(1.0).pow(0.333_333).scaled("pistol", class_factor);
    // The game takes the smaller of this and a factor for length, which is 1 in the open.
    let handiness = by_volume.max(0.2).min(1.0).named("handiness", "×");
    ((5.0 + &skill + (3.0 * skill).max(10.0)) * handiness).named("aim speed cap", "")
}

fn volume_ml(held: &HeldGun) -> f64 {
    let gear = held.gear();
    if !gear.has(Flag::CollapsedStock) {
        return gear.volume_ml();
    }
    // The larger the gun behind its barrel, the larger the stock that is gone.
    let quarter_litres = ((gear.item().volume_ml - held.gun.barrel_volume_ml) / 250.0).floor();
    let steps = [3.0, 5.0, 6.0, 9.0, 12.0, 15.0].into_iter().filter(|step| quarter_litres > *step).count();
    gear.volume_ml() - 250.0 * steps as f64
}

impl MethodAiming {
    /// What one move takes off a recoil, if the limit were not in the way.
    fn step(&self, recoil: f64) -> f64 {
        let whole_recoil = recoil.floor();
        let mut method_speed: f64 = 0.0;
        for (limit, speed, _) in self.methods.iter().filter(|(.., field_of_view)| recoil < *field_of_view) {
            let fading_over = 2.0 * limit + 1.0;
            let spare = whole_recoil - limit;
            let share = if spare >= fading_over { 1.0 } else { 1.0 - falling_curve(spare, fading_over) };
            method_speed = method_speed.max(speed * share);
        }
        let settling = SETTLING[(recoil as usize).min(SETTLING.len() - 1)].max(recoil / UNAIMED);
        2.4 * ((self.wielder_speed + method_speed) * self.wielder_factor * settling).min(self.speed_cap)
    }
}

impl Aiming for MethodAiming {
    fn limit(&self) -> Figure {
        self.best_limit.clone()
    }

    fn careful_divisor(&self) -> f64 {
        40.0
    }

    fn shown_speed(&self) -> &Figure {
        &self.first_speed
    }

    fn aim(&self, mut recoil: f64, goal: f64, most_moves: u32) -> (u32, f64) {
        let mut moves = 0;
        while recoil > goal && moves < most_moves {
            let step = self.step(recoil).min(recoil - self.best_limit.value());
            if step <= LEAST_STEP || step.is_nan() {
                break;
            }
            recoil -= step;
            moves += 1;
        }
        (moves, recoil)
    }
}
