//! A weapon's measured profile, and what it has that another has not.

use super::Encounter;

/// The kinds of decision that a weapon can add.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Decision {
    Movement,
    Timing,
    Range,
    SetUp,
    Payoff,
    Build,
}

impl Decision {
    pub fn name(self) -> &'static str {
        ["movement", "timing", "range", "set-up", "payoff", "build"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    /// In enemies put down a minute.
    In(Encounter),
    HoldsBack,
    Tempo,
    FirstHit,
    Reach,
    Unattended,
    OnePull,
    Sockets,
    FreeHands,
}

/// Two readings differ if one is this many times the other, once each is raised by its axis's floor.
const EDGE: f64 = 1.25;
/// No tempo is better than another, but one this many times another is played differently.
const OTHER_TEMPO: f64 = 1.6;

impl Axis {
    pub const COUNT: usize = 14;

    pub fn all() -> impl Iterator<Item = Self> {
        let others = [
            Self::HoldsBack,
            Self::Tempo,
            Self::FirstHit,
            Self::Reach,
            Self::Unattended,
            Self::OnePull,
            Self::Sockets,
            Self::FreeHands,
        ];
        Encounter::ALL.into_iter().map(Self::In).chain(others)
    }

    /// Its title, its unit, the decision that it stands for, and a floor under which readings are all alike.
    fn facts(self) -> (&'static str, &'static str, Decision, f64) {
        match self {
            Self::In(encounter) => {
                let decision = match encounter {
                    Encounter::CloseRush | Encounter::Doorway => Decision::Movement,
                    Encounter::LongLane => Decision::Range,
                    _ => Decision::Payoff,
                };
                (encounter.title(), " a minute", decision, 1.5)
            }
            Self::HoldsBack => ("Delays a runner", " s", Decision::Movement, 3.0),
            Self::Tempo => ("Attacks", " a second", Decision::Timing, 0.05),
            Self::FirstHit => ("First attack takes", " s", Decision::Timing, 0.3),
            Self::Reach => ("Hits out to", " m", Decision::Range, 1.0),
            Self::Unattended => ("Works on unattended", " points", Decision::SetUp, 15.0),
            Self::OnePull => ("One pull deals", " points", Decision::Payoff, 10.0),
            Self::Sockets => ("Sockets", "", Decision::Build, 1.0),
            Self::FreeHands => ("Hands left free", "", Decision::Build, 1.0),
        }
    }

    pub fn title(self) -> &'static str {
        self.facts().0
    }

    pub fn decision(self) -> Decision {
        self.facts().2
    }

    pub fn text(self, value: f64) -> String {
        format!("{}{}", (10.0 * value).round() / 10.0, self.facts().1)
    }

    pub fn method(self) -> &'static str {
        match self {
            Self::In(encounter) => encounter.description(),
            Self::HoldsBack => "How much later a runner from 12 m, who cannot be put down, reaches the wielder.",
            Self::Tempo => "Rounds over 20 s, with aiming and reloading.",
            Self::FirstHit => "From unaimed until the first pull is over and its shots have landed, at 4 m.",
            Self::Reach => "The furthest of a few distances at which a pull hits at least one time in three.",
            Self::Unattended => "Damage in the 10 s after one pull, while the wielder does nothing.",
            Self::OnePull => "Mean damage of one pull to one body at 4 m.",
            Self::Sockets => "How many affixes it can carry.",
            Self::FreeHands => "Whether it leaves a hand for a partner or a shield.",
        }
    }

    /// A reading on a scale where a real difference is 1, and more is better.
    fn score(self, reading: f64) -> f64 {
        let logarithm = (reading + self.facts().3).ln();
        match self {
            Self::Tempo => logarithm / OTHER_TEMPO.ln(),
            Self::FirstHit => -logarithm / EDGE.ln(),
            _ => logarithm / EDGE.ln(),
        }
    }
}

/// A reading on each axis.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Profile {
    readings: [f64; Axis::COUNT],
    /// Worked out once, since every weapon is compared with every other.
    scores: [f64; Axis::COUNT],
}

impl Profile {
    pub(super) fn measured_by(read: impl Fn(Axis) -> f64) -> Self {
        let mut profile = Self::default();
        for (place, axis) in Axis::all().enumerate() {
            profile.readings[place] = read(axis);
            profile.scores[place] = axis.score(profile.readings[place]);
        }
        profile
    }

    pub fn readings(&self) -> impl Iterator<Item = (Axis, f64)> {
        Axis::all().zip(self.readings)
    }

    pub fn get(&self, axis: Axis) -> f64 {
        self.readings().find(|(measured_axis, _)| *measured_axis == axis).map_or(0.0, |(_, value)| value)
    }

    /// By how many edges it is better on each axis. One or more is a real difference.
    fn leads<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = (Axis, f64)> + 'a {
        let differences = self.scores.iter().zip(&other.scores).map(|(score, other_score)| score - other_score);
        Axis::all().zip(differences).map(|(axis, lead)| (axis, if axis == Axis::Tempo { lead.abs() } else { lead }))
    }

    /// Whether it really beats another on any of some axes.
    pub(super) fn has_edge_over(&self, other: &Self, is_counted: impl Fn(Axis) -> bool) -> bool {
        self.leads(other).any(|(axis, lead)| lead >= 1.0 && is_counted(axis))
    }

    /// The axes on which it really beats another, or differs from it in tempo; the greatest first.
    pub fn edges_over(&self, other: &Self) -> Vec<Axis> {
        let mut leads: Vec<_> = self.leads(other).filter(|(_, lead)| *lead >= 1.0).collect();
        leads.sort_by(|left, right| right.1.total_cmp(&left.1));
        leads.into_iter().map(|(axis, _)| axis).collect()
    }

    pub fn distance(&self, other: &Self) -> f64 {
        self.leads(other).map(|(_, lead)| lead * lead).sum()
    }
}
