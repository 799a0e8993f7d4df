//! Whether a goal is met, on as many trials as it takes to be sure (rule W10).

use proofhouse_project::{Kind, Severity, SimulatedFinding};

use crate::measurement::MOST_SURVIVAL_PERCENT;
use crate::statistics::{Confidence, LineSide, Looks};
use crate::{Bench, Estimate, Goal, Measurement, Metric};

const LOOKS: Looks = Looks(&[300, 1200, Goal::TRIALS]);
/// No interval could show that a result is exactly on a bound, such as 100% or 2 hits. So a bound gives by this share.
const TOLERANCE: f64 = 0.0025;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Met,
    Missed,
    /// The interval still lies across a bound when the trials are spent.
    TooClose,
}

impl Standing {
    pub fn title(self) -> &'static str {
        ["Met", "Missed", "Too close to call"][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    pub standing: Standing,
    /// Such as "3.42 s", or why there is no result.
    pub result: String,
}

impl Verdict {
    pub fn is_met(&self) -> bool {
        self.standing == Standing::Met
    }
}

impl Goal {
    /// The most that a verdict takes.
    pub const TRIALS: u64 = 4000;

    pub fn judge(&self, bench: &Bench) -> Verdict {
        let bench = Bench { seed: Self::SEED, ..bench.clone() };
        let probe = self.probe();
        let mut measurement = Measurement::default();
        LOOKS.settle(
            |look| {
                let more = probe.measure(&bench, measurement.trials()..look.trials);
                measurement = std::mem::take(&mut measurement) + more;
                self.verdict(&measurement)
            },
            |verdict| verdict.standing != Standing::TooClose,
        )
    }

    pub fn verdict(&self, measurement: &Measurement) -> Verdict {
        let standing = self.standing(measurement);
        let unit = self.measure.unit();
        let estimate = self.estimate(measurement).filter(|_| !self.measure.is_lower_bound(measurement));
        let result = match (estimate, &measurement.refusal) {
            (Some(Estimate { value, low, high, .. }), _) if standing == Standing::TooClose => {
                format!("{value:.2}{unit} ({low:.2} to {high:.2})")
            }
            (Some(estimate), _) => format!("{:.2}{unit}", estimate.value),
            (None, Some(why)) => format!("none. {why}"),
            (None, None) => {
                let why = measurement.why_no_kill().map(|why| format!(". {why}")).unwrap_or_default();
                format!("none, as {:.0}% of targets outlast the trial{why}", 100.0 * measurement.survival_share())
            }
        };
        Verdict { standing, result }
    }

    fn confidence() -> Confidence {
        Confidence::USUAL.shared_among(LOOKS.0.len())
    }

    fn estimate(&self, measurement: &Measurement) -> Option<Estimate> {
        measurement.estimate(self.measure, Self::confidence())
    }

    /// The least and the most that pass.
    fn bounds(&self) -> (f64, f64) {
        let slack =
            |bound: f64| TOLERANCE * if self.measure == Metric::HitChance { 100.0 } else { bound.abs().max(2.0) };
        let least = self.least.map_or(f64::NEG_INFINITY, |least| least - slack(least));
        (least, self.most.map_or(f64::INFINITY, |most| most + slack(most)))
    }

    /// Where the share of trials with no kill lies, if that bears on the goal. Such a trial takes longer than any bound.
    fn survivals_side(&self, measurement: &Measurement) -> LineSide {
        let bears = self.measure.is_better_low() && self.most.is_some() && measurement.survival_share() > 0.0;
        let rate = measurement.survival_rate(Self::confidence()).filter(|_| bears);
        rate.map_or(LineSide::Below, |rate| rate.side_of(MOST_SURVIVAL_PERCENT))
    }

    fn standing(&self, measurement: &Measurement) -> Standing {
        let Some(estimate) = self.estimate(measurement) else { return Standing::Missed };
        let (least, most) = self.bounds();
        match self.survivals_side(measurement) {
            LineSide::Above => Standing::Missed,
            _ if estimate.low > most || estimate.high < least => Standing::Missed,
            LineSide::Below if estimate.low >= least && estimate.high <= most => Standing::Met,
            _ => Standing::TooClose,
        }
    }

    /// How far the interval sticks out above the goal, or below it if negative. Zero if the goal is met.
    pub(crate) fn excess(&self, measurement: &Measurement) -> Option<f64> {
        let estimate = self.estimate(measurement)?;
        let (least, most) = self.bounds();
        Some(match self.survivals_side(measurement) {
            LineSide::Below if estimate.high > most => estimate.high - most,
            LineSide::Below => (estimate.low - least).min(0.0),
            _ => f64::MAX,
        })
    }

    /// The finding for a verdict, if there is one. An unknown id has a finding of its own.
    pub fn finding(&self, bench: &Bench, verdict: &Verdict, remark: Option<&str>) -> Option<SimulatedFinding> {
        let catalog = &bench.catalog;
        let is_known = self.round.iter().chain([&self.weapon]).all(|id| catalog.items.contains_key(id))
            && [&self.wielder, &self.target].iter().all(|id| catalog.characters.contains_key(*id));
        let title = self.measure.title();
        let weapon = &self.weapon;
        let wanted = self.wanted();
        let remark = remark.map(|remark| format!(". {remark}")).unwrap_or_default();
        let result = &verdict.result;
        let (code, severity, outcome) = match verdict.standing {
            Standing::Met => return None,
            Standing::Missed => ("missed-goal", Severity::Error, format!("but is {result}")),
            Standing::TooClose => ("too-close-to-call", Severity::Note, format!("and is too close to call: {result}")),
        };
        let message = format!("{title} for `{weapon}` should be {wanted}, {outcome}{remark}");
        is_known.then(|| SimulatedFinding {
            kind: Kind::Goal,
            id: self.id.clone(),
            code,
            severity,
            pointer: "/measure".into(),
            message,
        })
    }
}
