//! What a weapon is meant to do, and whether it does.

use proofhouse_project::{Kind, Project, cast, json_number};
use proofhouse_rules::{AimLevel, GripChoice, Kit};
use serde::{Deserialize, Serialize};

use crate::{Bench, Lane, Metric, Probe, ShotMode, Situation};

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

impl Goal {
    /// A verdict must not depend on who asks, so this is fixed, as are the trials.
    pub const SEED: u64 = 1;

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
}

impl Bench {
    /// A project's definitions under its own rule set.
    pub fn of(project: &Project) -> Self {
        let rules = project.rule_set(project.rules_id()).or_else(|_| project.rule_set(cast::RULES)).unwrap_or_default();
        Self { catalog: project.catalog().clone(), rules, seed: Goal::SEED }
    }
}
