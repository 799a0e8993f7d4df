//! The things that are measured of a build.

use proofhouse_project::cast;

use super::{Encounter, TargetKind};
use crate::statistics::Sampled;

/// The kinds of decision that a weapon can add.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Decision {
    Movement,
    Timing,
    Range,
    SetUp,
    Payoff,
    Defence,
    Build,
}

impl Decision {
    pub fn name(self) -> &'static str {
        ["movement", "timing", "range", "set-up", "payoff", "defence", "build"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Axis {
    /// In enemies put down a minute.
    In(Encounter),
    /// The same against a kind of target, from so many metres.
    Against(TargetKind, u32),
    /// Under the weapon at this place of [`cast::THREATS`].
    Stands(usize),
    /// The share of pulls that hit at so many metres.
    HitsAt(u32),
    /// Damage a second to an enemy who can take any amount.
    Sustained,
    HoldsBack,
    Tempo,
    FirstHit,
    Reach,
    Unattended,
    OnePull,
    FreeHands,
    Hindrance,
    /// Strength over the standard encounters, with the design's best affixes in the sockets.
    WithAffixes,
}

struct Facts {
    title: &'static str,
    unit: &'static str,
    decision: Decision,
    /// Readings far under this are all alike.
    floor: f64,
    method: &'static str,
}

impl Axis {
    pub(crate) const THREATS: [Self; 4] = [Self::Stands(0), Self::Stands(2), Self::Stands(3), Self::Stands(4)];
    /// The floor of enemies put down a minute.
    pub(crate) const RATE_FLOOR: f64 = 1.5;

    fn facts(self) -> Facts {
        let facts = |title, unit, decision, floor, method| Facts { title, unit, decision, floor, method };
        match self {
            Self::In(encounter) => {
                let decision = match encounter {
                    Encounter::CloseRush | Encounter::Doorway => Decision::Movement,
                    Encounter::LongLane | Encounter::PointBlank => Decision::Range,
                    _ => Decision::Payoff,
                };
                facts(encounter.title(), " kills/min", decision, Self::RATE_FLOOR, encounter.description())
            }
            Self::Against(kind, _) => {
                facts(kind.title(), " kills/min", Decision::Range, Self::RATE_FLOOR, kind.description())
            }
            Self::Stands(threat) => {
                let titles: [_; cast::THREATS.len()] = [
                    "Stands under a club",
                    "Stands under rocks",
                    "Stands under arrows",
                    "Stands under a pistol",
                    "Stands under a rifle",
                ];
                facts(
                    titles[threat],
                    " s",
                    Decision::Defence,
                    1.0,
                    "How long the bearer stands under attack from the front, up to 90 s.",
                )
            }
            Self::HitsAt(_) => {
                facts("Pulls that hit", "", Decision::Range, 0.05, "One pull at a target who stands still.")
            }
            Self::Sustained => facts(
                "Sustained damage",
                " a second",
                Decision::Payoff,
                1.0,
                "Damage over 20 s to an enemy who cannot be put down, at 4 m or arm's length.",
            ),
            Self::HoldsBack => facts(
                "Delays a runner",
                " s",
                Decision::Movement,
                3.0,
                "How much later a runner from 12 m, who cannot be put down, reaches the wielder.",
            ),
            Self::Tempo => {
                facts("Attacks", " a second", Decision::Timing, 0.05, "Attacks over 20 s, with aiming and reloading.")
            }
            Self::FirstHit => facts(
                "First attack takes",
                " s",
                Decision::Timing,
                0.3,
                "From unaimed until the first attack is over and its shots have landed, at 4 m or arm's length.",
            ),
            Self::Reach => facts(
                "Useful reach",
                " m",
                Decision::Range,
                1.0,
                "The chance that one pull of the trigger hits, added up over each metre out to 45 m.",
            ),
            Self::Unattended => facts(
                "Works on unattended",
                " points",
                Decision::SetUp,
                15.0,
                "Damage in the 10 s after one attack, while the wielder does nothing.",
            ),
            Self::OnePull => facts(
                "One attack deals",
                " points",
                Decision::Payoff,
                10.0,
                "Mean damage of one attack to one body, at 4 m or arm's length.",
            ),
            Self::FreeHands => {
                facts("Hands left free", "", Decision::Build, 1.0, "Whether it leaves a hand for something else.")
            }
            Self::Hindrance => facts(
                "Melee accuracy lost",
                "",
                Decision::Build,
                1.0,
                "What its weight and bulk take off its bearer's attacks.",
            ),
            Self::WithAffixes => facts(
                "With its best affixes",
                " kills/min",
                Decision::Build,
                Self::RATE_FLOOR,
                "Strength over all the encounters, with its design's best affixes in its free sockets.",
            ),
        }
    }

    pub fn title(self) -> &'static str {
        self.facts().title
    }

    pub(crate) fn unit(self) -> &'static str {
        self.facts().unit
    }

    pub fn decision(self) -> Decision {
        self.facts().decision
    }

    pub fn method(self) -> &'static str {
        self.facts().method
    }

    pub fn text(self, value: f64) -> String {
        let rounded = (10.0 * value).round() / 10.0 + 0.0;
        let unit = if rounded == 1.0 && self.unit() == " points" { " point" } else { self.unit() };
        format!("{rounded}{unit}")
    }

    /// Whether more damage alone would raise it.
    pub(crate) fn grows_with_strength(self) -> bool {
        matches!(self, Self::In(_) | Self::Stands(_) | Self::OnePull | Self::Unattended | Self::WithAffixes)
    }

    /// A reading on a scale where a ratio is a difference, and more is better.
    pub(crate) fn score(self, reading: &Sampled) -> Sampled {
        let logarithm = reading.logarithm_above(self.facts().floor);
        if matches!(self, Self::FirstHit | Self::Hindrance) { logarithm.times(-1.0) } else { logarithm }
    }

    /// The axis whose fight shows this one. None if it is worked out, with no fight.
    pub fn shown_by(self) -> Option<Self> {
        match self {
            Self::FreeHands | Self::Hindrance => None,
            Self::Reach => Some(Self::In(Encounter::LongLane)),
            Self::WithAffixes => Some(Self::In(Encounter::Crowd)),
            axis => Some(axis),
        }
    }
}
