//! What another rule set does to each weapon of an arsenal.

use proofhouse_project::Kind;
use proofhouse_rules::RuleSet;
use serde_json::{Value, json};

use crate::{Bench, Difference, Measurement, Metric, Probe};

/// A field of a rule set that chooses between one of the game's rules and Proofhouse's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Switch {
    GripLimits,
    Cycling,
    HitGrades,
    Load,
    Dodging,
}

impl Switch {
    pub const ALL: [Self; 5] = [Self::GripLimits, Self::Cycling, Self::HitGrades, Self::Load, Self::Dodging];

    pub fn key(self) -> &'static str {
        ["game_grip_limits", "game_cycling", "game_hit_grades", "game_load", "dodging"][self as usize]
    }

    fn field(self, rules: &mut RuleSet) -> &mut bool {
        match self {
            Self::GripLimits => &mut rules.game_grip_limits,
            Self::Cycling => &mut rules.game_cycling,
            Self::HitGrades => &mut rules.game_hit_grades,
            Self::Load => &mut rules.game_load,
            Self::Dodging => &mut rules.dodging,
        }
    }

    pub fn flipped(self, rules: &RuleSet) -> RuleSet {
        let mut flipped = rules.clone();
        *self.field(&mut flipped) ^= true;
        flipped
    }

    /// What flipping it brings in, such as "Proofhouse's cycling".
    pub fn title(self, rules: &RuleSet) -> String {
        let is_set = *self.field(&mut rules.clone());
        let is_games_now = is_set != (self == Self::Dodging);
        let subject = ["weight limits", "cycling", "damage roll", "load rule", "dodging"][self as usize];
        format!("{} {subject}", if is_games_now { "Proofhouse's" } else { "The game's" })
    }

    /// When it makes a difference, for whoever sees none.
    pub fn reach(self) -> &'static str {
        match self {
            Self::GripLimits => {
                "It decides what is too heavy for one hand or for two. Try one hand, or a weak wielder."
            }
            Self::Cycling => "It matters to manual actions, and to ammo too weak to cycle its gun.",
            Self::HitGrades => "It matters to shots and throws.",
            Self::Load => "It matters only to a wielder who is overloaded, or who walks.",
            Self::Dodging => "It matters to shots at a target who moves, or whose dexterity is not 8.",
        }
    }

    /// A rule set that copies another and flips this.
    pub fn to_record(self, rules_id: &str, rules_name: &str, rules: &RuleSet) -> Value {
        let title = self.title(rules);
        json!({
            "type": Kind::RuleSet.type_name(),
            "id": format!("{rules_id}_{}", self.key().trim_start_matches("game_")),
            "copy-from": rules_id,
            "name": format!("{title} on {rules_name}"),
            self.key(): *self.field(&mut self.flipped(rules)),
        })
    }
}

/// One weapon on the same seeded trials under two rule sets.
#[derive(Clone, Debug)]
pub struct RuleEffect {
    pub weapon_id: String,
    pub before: Measurement,
    pub after: Measurement,
}

impl RuleEffect {
    pub const TRIALS: u64 = 600;

    pub fn measure(bench: &Bench, other_rules: &RuleSet, probe: &Probe) -> Self {
        let other_bench = Bench { rules: other_rules.clone(), ..bench.clone() };
        Self {
            weapon_id: probe.weapon_id().into(),
            before: probe.measure(bench, 0..Self::TRIALS),
            after: probe.measure(&other_bench, 0..Self::TRIALS),
        }
    }

    /// None unless both have the result.
    pub fn difference(&self, metric: Metric) -> Option<Difference> {
        metric.difference(&self.before, &self.after)
    }

    /// The change as a share of the first result, if it is more than noise.
    pub fn real_share(&self, metric: Metric) -> Option<f64> {
        let difference = self.difference(metric).filter(|difference| difference.is_real())?;
        Some(difference.change.value / metric.value(&self.before).filter(|before| *before > 0.0)?)
    }

    /// Whether just one of the two rule sets gives the result: the other refuses the weapon, or it fails to kill.
    pub fn is_gained_or_lost(&self, metric: Metric) -> bool {
        metric.value(&self.before).is_some() != metric.value(&self.after).is_some()
    }
}
