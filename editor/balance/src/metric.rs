//! The results by which weapons are judged.

use serde::{Deserialize, Serialize};

use crate::statistics::Confidence;
use crate::{Difference, Estimate, Measurement};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Metric {
    HitChance,
    DamagePerSecond,
    TimeToKill,
    #[default]
    HitsToKill,
}

impl Metric {
    pub const ALL: [Self; 4] = [Self::HitChance, Self::DamagePerSecond, Self::TimeToKill, Self::HitsToKill];

    pub fn key(self) -> &'static str {
        ["hit_chance", "damage_per_second", "time_to_kill", "hits_to_kill"][self as usize]
    }

    pub fn title(self) -> &'static str {
        ["Hit chance", "Damage per second", "Time to kill", "Hits to kill"][self as usize]
    }

    /// With the space before it, if it takes one.
    pub fn unit(self) -> &'static str {
        ["%", "", " s", ""][self as usize]
    }

    pub fn is_better_low(self) -> bool {
        matches!(self, Self::TimeToKill | Self::HitsToKill)
    }

    pub fn read(self, measurement: &Measurement) -> Option<Estimate> {
        measurement.estimate(self, Confidence::USUAL)
    }

    /// The change between two measurements of the same seeded trials. None unless both have the result.
    pub fn difference(self, before: &Measurement, after: &Measurement) -> Option<Difference> {
        self.value(before).and(self.value(after))?;
        Some(Difference::between(&before.sampled(self)?, &after.sampled(self)?, Confidence::USUAL))
    }

    pub fn is_lower_bound(self, measurement: &Measurement) -> bool {
        self.is_better_low() && measurement.is_cut_short()
    }

    /// The result, unless it is only a bound.
    pub fn value(self, measurement: &Measurement) -> Option<f64> {
        self.read(measurement).filter(|_| !self.is_lower_bound(measurement)).map(|estimate| estimate.value)
    }

    pub fn text(self, measurement: &Measurement) -> String {
        let is_lower_bound = self.is_lower_bound(measurement);
        // The mean would then say more of the trial's limit than of the weapon.
        if is_lower_bound && measurement.survival_share() >= 0.5 {
            return "No kill".into();
        }
        let bound = if is_lower_bound { "> " } else { "" };
        self.read(measurement).map_or("–".into(), |estimate| format!("{bound}{:.1}{}", estimate.value, self.unit()))
    }
}
