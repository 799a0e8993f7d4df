//! What a weapon is meant to do, and whether it does.

use proofhouse_project::{Kind, Project, Severity, SimulatedFinding, cast, json_number};
use proofhouse_rules::{AimLevel, GripChoice, Kit};
use serde::{Deserialize, Serialize};

use crate::{Bench, Lane, Measurement, Metric, Probe, ShotMode, Situation};

/// The field names are the keys of a `goal` record.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Goal {
    pub id: String,
    pub weapon: String,
    pub measure: Metric,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub least: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub most: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub round: Option<String>,
    pub distance_m: f64,
    pub aim: AimLevel,
    pub fire_mode: ShotMode,
    pub situation: Situation,
    pub keeps_range: bool,
    pub grip: GripChoice,
    pub wielder: String,
    pub target: String,
    /// The id of the rule set that it is judged under.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rules: Option<String>,
}

impl Default for Goal {
    fn default() -> Self {
        Self::around(&Probe::default(), Metric::default(), None)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    pub is_met: bool,
    /// Such as "3.42 hits to kill", or why there is no result.
    pub result: String,
}

impl Goal {
    /// A verdict must not depend on who asks, so these are fixed.
    pub const TRIALS: u64 = 4000;
    pub const SEED: u64 = 1;
    /// A goal that is clearly met after so many needs no more.
    const FIRST_TRIALS: u64 = 300;

    /// The goals that a project's findings cover, by id.
    pub fn all(project: &Project) -> Vec<Self> {
        let covered = project.all(Kind::Goal, false).into_iter().filter(|(key, _)| project.covers(key.document));
        covered.filter(|(_, record)| record.is_complete).map(|(_, record)| record.definition()).collect()
    }

    /// A goal that a result meets, between the whole numbers on either side of it.
    pub fn around(probe: &Probe, measure: Metric, result: Option<f64>) -> Self {
        let lane = &probe.lane;
        Self {
            id: format!("{}_{}", probe.weapon_id(), measure.key()),
            weapon: probe.weapon_id().into(),
            measure,
            least: result.map(|result| (0.9 * result).floor()),
            most: result.map(|result| (1.1 * result).ceil()),
            round: lane.weapon.as_ref().and_then(|kit| kit.round.clone()),
            distance_m: lane.distance_m,
            aim: lane.aim,
            fire_mode: if matches!(probe.mode, ShotMode::BurstOf(_)) { ShotMode::Burst } else { probe.mode },
            situation: lane.situation,
            keeps_range: lane.keeps_range,
            grip: probe.grip,
            wielder: lane.wielder.clone(),
            target: lane.target.clone(),
            rules: None,
        }
    }

    /// The id of the rule set that it is judged under. One that names none was stored when `standard` was the default
    /// for every target, and keeps that meaning.
    pub fn rules_id<'a>(&'a self, project: &'a Project) -> &'a str {
        self.rules.as_deref().or(project.named_rules_id()).unwrap_or(cast::RULES)
    }

    /// Says so if it is judged under other rules than the project's figures are.
    pub fn remark_on_rules(&self, project: &Project) -> Option<String> {
        let rules_id = self.rules_id(project);
        (rules_id != project.rules_id()).then(|| match self.rules {
            Some(_) => format!("It is judged under `{rules_id}`"),
            None => format!("It names no rule set, so it is judged under `{rules_id}`, not `{}`", project.rules_id()),
        })
    }

    /// What it is judged on. None if its rule set does not exist, which has a finding of its own.
    pub fn bench(&self, project: &Project) -> Option<Bench> {
        let named = self.rules.as_ref().map(|id| project.rule_set(id)).transpose().ok()?;
        let rules = named.or_else(|| project.rule_set(self.rules_id(project)).ok()).unwrap_or_default();
        Some(Bench { catalog: project.catalog().clone(), rules, seed: Self::SEED })
    }

    /// As a record, without what is usual.
    pub fn to_record(&self, name: &str) -> serde_json::Value {
        let fields = serde_json::json!(self);
        let defaults = serde_json::json!(Self::default());
        let mut record = serde_json::json!({ "type": Kind::Goal.type_name(), "id": self.id, "name": name });
        for (key, value) in fields.as_object().into_iter().flatten() {
            if defaults[key] != *value || key == "measure" {
                record[key] = value.as_f64().map_or_else(|| value.clone(), json_number);
            }
        }
        record
    }

    pub fn probe(&self) -> Probe {
        let mut kit = Kit::new(&self.weapon);
        kit.round.clone_from(&self.round);
        let wielder = self.wielder.clone();
        let target = self.target.clone();
        let lane = Lane {
            weapon: Some(kit),
            wielder,
            target,
            distance_m: self.distance_m,
            aim: self.aim,
            situation: self.situation,
            keeps_range: self.keeps_range,
            ..Lane::default()
        };
        Probe { lane, grip: self.grip, mode: self.fire_mode }
    }

    /// Such as "2 to 3", with the unit.
    pub fn wanted(&self) -> String {
        let unit = self.measure.unit();
        match (self.least, self.most) {
            (Some(least), Some(most)) => format!("{least} to {most}{unit}"),
            (Some(least), None) => format!("at least {least}{unit}"),
            (None, Some(most)) => format!("at most {most}{unit}"),
            (None, None) => "any result".into(),
        }
    }

    /// How far a result lies above the goal, or below it if negative. A target that outlasts its
    /// trials takes longer than any bound.
    pub(crate) fn excess(&self, measurement: &Measurement) -> Option<f64> {
        let estimate = self.measure.read(measurement)?;
        // A verdict is given on the figure as it is shown.
        let value = (100.0 * estimate.value).round() / 100.0;
        Some(match self.most {
            Some(_) if self.measure.is_lower_bound(measurement) => f64::MAX,
            Some(most) if value > most => value - most,
            _ => self.least.map_or(0.0, |least| (value - least).min(0.0)),
        })
    }

    pub fn verdict(&self, measurement: &Measurement) -> Verdict {
        let result = match (self.measure.value(measurement), &measurement.refusal) {
            (Some(value), _) => format!("{value:.2}{}", self.measure.unit()),
            (None, Some(why)) => format!("none. {why}"),
            (None, None) => {
                let why = measurement.why_no_kill().map(|why| format!(". {why}")).unwrap_or_default();
                format!("none, as {:.0}% of targets outlast the trial{why}", 100.0 * measurement.survival_share())
            }
        };
        Verdict { is_met: self.excess(measurement) == Some(0.0), result }
    }

    pub fn judge(&self, bench: &Bench) -> Verdict {
        let bench = Bench { seed: Self::SEED, ..bench.clone() };
        let probe = self.probe();
        let first = probe.measure(&bench, 0..Self::FIRST_TRIALS);
        if self.is_clearly_met(&first) {
            return self.verdict(&first);
        }
        self.verdict(&(first + probe.measure(&bench, Self::FIRST_TRIALS..Self::TRIALS)))
    }

    /// Whether the result is so far inside the bounds that more trials would not take it out.
    fn is_clearly_met(&self, measurement: &Measurement) -> bool {
        let Some(estimate) = self.measure.read(measurement) else { return false };
        let room = 2.0 * estimate.margin;
        (measurement.survival_share() == 0.0 || !self.measure.is_better_low())
            && self.least.is_none_or(|least| estimate.value - room > least)
            && self.most.is_none_or(|most| estimate.value + room < most)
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
        let message = format!("{title} for `{weapon}` should be {wanted}, but is {}{remark}", verdict.result);
        (is_known && !verdict.is_met).then(|| SimulatedFinding {
            kind: Kind::Goal,
            id: self.id.clone(),
            code: "missed-goal",
            severity: Severity::Error,
            pointer: "/measure".into(),
            message,
        })
    }
}

impl Bench {
    /// A project's definitions under its own rule set.
    pub fn of(project: &Project) -> Self {
        let rules = project.rule_set(project.rules_id()).or_else(|_| project.rule_set(cast::RULES)).unwrap_or_default();
        Self { catalog: project.catalog().clone(), rules, seed: Goal::SEED }
    }
}
