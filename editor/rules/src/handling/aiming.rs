//! How recoil falls while someone aims.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::definitions::facts::{Flag, GunClass};
use crate::gear::FittedMod;
use crate::loadout::Wielded;
use crate::{BodyPart, Figure, Gun, Loadout};

/// The recoil of someone who has not aimed, in arcminutes.
pub(crate) const UNAIMED: f64 = 3000.0;

/// How long to aim before a shot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum AimLevel {
    /// Not at all.
    None,
    /// To within a tenth of the best aim.
    Regular,
    /// To within a twentieth.
    #[default]
    Careful,
    /// To the limit of the sights.
    Precise,
}

impl AimLevel {
    /// Every level, from the quickest.
    pub const ALL: &[Self] = &[Self::None, Self::Regular, Self::Careful, Self::Precise];

    /// The level in a word.
    pub fn name(self) -> &'static str {
        match self {
            Self::None => "unaimed",
            Self::Regular => "regular",
            Self::Careful => "careful",
            Self::Precise => "precise",
        }
    }
}

/// An S-curve that falls from 1 at zero to 0 at `end`.
pub(crate) fn falling_curve(x: f64, end: f64) -> f64 {
    let logistic = |t: f64| 1.0 / (1.0 + libm::exp(-t));
    let along = (x.floor() / end).clamp(0.0, 1.0);
    (logistic(4.0 - 8.0 * along) - logistic(-4.0)) / (logistic(4.0) - logistic(-4.0))
}

/// The recoil removed per move and point of aim speed, at each whole recoil.
static GAIN: LazyLock<Vec<f64>> = LazyLock::new(|| {
    (0..=UNAIMED as u32).map(|recoil| 6.5 * (1.0 - falling_curve(f64::from(recoil), UNAIMED))).collect()
});

#[derive(Clone, Debug)]
pub(crate) struct Aiming {
    /// Each sight's limit and aim speed, the fastest first.
    sights: Vec<(f64, f64)>,
    /// The best limit of any sight.
    pub(super) limit: Figure,
    speed: Figure,
}

impl Aiming {
    pub(super) fn new(loadout: &Loadout, wielded: &Wielded, gun: &Gun, class: GunClass, mods: &[&FittedMod]) -> Self {
        let character = &loadout.character;
        let eyesight = (1.2 * (20.0 - Figure::given("perception", character.perception)).max(0.0)).floor()
            + (Figure::given("eye encumbrance", loadout.encumbrance(BodyPart::Eyes)) / 2.0).floor();
        let disabled = wielded.gear.has(Flag::DisablesSights);
        let mut sights = vec![(gun.sight_dispersion, if disabled { 0.0 } else { 6.0 })];
        let added = mods.iter().filter_map(|fitted| fitted.gun_mod());
        sights.extend(added.filter_map(|fitted| Some((fitted.sight_dispersion?, fitted.aim_speed?))));
        let best = sights[1..]
            .iter()
            .map(|(limit, _)| *limit)
            .fold(if disabled { 90.0 } else { gun.sight_dispersion }, f64::min);
        // The sort is stable, so the gun's own sight wins a tie.
        sights.sort_by(|a, b| b.1.total_cmp(&a.1));

        let room = 49.0 - (Figure::given("volume in ml", wielded.gear.volume_ml()) / 75.0).floor();
        let (per_skill, cap) = match class {
            GunClass::Pistol => (2.0, (1.25 * room).max(15.0)),
            GunClass::Rifle => (0.9, (room - 7.0).max(7.0)),
            GunClass::Smg | GunClass::Shotgun => (1.0, room.max(12.0)),
            GunClass::Archery => (1.0, room.max(13.0)),
            _ => (1.0, room.max(10.0)),
        };
        let cap = cap.named("aim speed cap", "");
        let own = 10.0
            + per_skill * Figure::given("weapon skill", character.skill_level(&gun.skill))
            + (Figure::given("dexterity", character.dexterity) - 8.0)
            - Figure::given("hand encumbrance", wielded.hand_encumbrance) / 10.0;
        let speed = |sight: f64| (&own + Figure::given("sight speed", sight)).min(&cap).named("aim speed", "");
        Self {
            speed: speed(sights[0].1),
            sights: sights.iter().map(|(limit, sight)| (limit + eyesight.value(), speed(*sight).value())).collect(),
            limit: (Figure::given("sight dispersion", best) + eyesight).named("sight limit", "arcmin"),
        }
    }

    /// The recoil at which a level is reached.
    pub(super) fn level(&self, level: AimLevel) -> Figure {
        let within = |share: f64| (&self.limit + (UNAIMED - &self.limit) / share).floor();
        match level {
            AimLevel::None => Figure::from(UNAIMED),
            AimLevel::Regular => within(10.0),
            AimLevel::Careful => within(20.0),
            AimLevel::Precise => self.limit.clone(),
        }
        .named("aim error", "arcmin")
    }

    /// The time from unaimed to a level.
    pub(super) fn moves_to(&self, level: AimLevel) -> Figure {
        let steps = |_, goal| f64::from(self.aim(UNAIMED, goal, u32::MAX).0);
        self.speed.combine("moves to settle", self.level(level), steps).named("aiming time", "moves")
    }

    /// Aims from `recoil` until it is down to `goal`, time runs out or no sight helps.
    /// Returns the moves spent and the recoil reached.
    pub(crate) fn aim(&self, mut recoil: f64, goal: f64, most_moves: u32) -> (u32, f64) {
        let (gain, mut moves) = (&**GAIN, 0);
        for (limit, speed) in &self.sights {
            while recoil > goal && recoil > *limit && moves < most_moves {
                let step = (speed * gain[(recoil as usize).min(gain.len() - 1)]).max(5.0);
                recoil = (recoil - step).max(*limit);
                moves += 1;
            }
        }
        (moves, recoil)
    }
}
