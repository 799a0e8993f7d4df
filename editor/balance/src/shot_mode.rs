//! The ways in which one gun can be fired, each of which has figures of its own.

use proofhouse_rules::{Firing, Gear, SecondaryKind, Volley};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ShotMode {
    /// One pull after another, which for a gun with no selector is whatever its trigger fires.
    #[default]
    Single,
    /// Its longest burst.
    Burst,
    /// With its secondary at every chance.
    Secondary,
    /// A burst of so many rounds.
    #[serde(skip)]
    BurstOf(u32),
}

impl ShotMode {
    /// Each position of a gun's selector, then its secondary. Empty for anything but a gun.
    pub fn all_of(gear: &Gear) -> Vec<Self> {
        if gear.secondary().is_none() {
            return Vec::new();
        }
        let bursts = gear.fire_modes().into_iter().filter(|rounds| *rounds > 1).map(Self::BurstOf);
        std::iter::once(Self::Single).chain(bursts).chain([Self::Secondary]).collect()
    }

    pub fn title(self, gear: &Gear) -> String {
        let trigger = gear.forms().first().filter(|form| form.keeps_rhythm).map(|form| &form.trigger);
        match (self, gear.secondary()) {
            (Self::Single, _) if trigger.is_some_and(|trigger| trigger.burst() > 1) => "Plain pulls".into(),
            (Self::Single, _) => "Single shots".into(),
            (Self::Burst, _) => "Bursts".into(),
            (Self::BurstOf(rounds), _) => format!("Bursts of {rounds}"),
            (Self::Secondary, Some(secondary)) if secondary.kind != SecondaryKind::OpticLink => secondary.name.clone(),
            (Self::Secondary, _) => "Precise aim".into(),
        }
    }

    pub fn set_in(self, firing: &mut Firing) {
        match self {
            Self::Single => {}
            Self::Burst => firing.volley = Volley::Burst,
            Self::BurstOf(rounds) => {
                firing.volley = Volley::Burst;
                firing.burst_rounds = Some(rounds);
            }
            Self::Secondary => firing.always_secondary = true,
        }
    }
}
