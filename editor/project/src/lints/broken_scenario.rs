use proofhouse_rules::{RuleSet, Scenario, SetupError, Simulation};

use super::{Check, Lint};
use crate::Target;
use crate::analysis::Analysis;
use crate::finding::RawFinding;
use crate::sources::Sources;
use crate::{Kind, RecordKey, define, suggest};

pub(super) const LINT: Lint = Lint {
    code: "broken-scenario",
    why: "A scenario lists actors, their gear and their orders. It cannot start if two actors have the same `name`, \
          or if some ammo or a gun mod does not fit its gun. An order whose `target` names nobody in the scenario is \
          skipped. Give each actor a different name, check the spelling of each target, and choose gear that fits.",
    bad: r#"{ "type": "range_scenario", "id": "duel", "name": "Duel", "actors": [
  { "name": "Left", "team": "blue", "at": [ 0, 0 ], "orders": [ { "do": "strike", "target": "Rihgt" } ] },
  { "name": "Right", "team": "red", "at": [ 1, 0 ] } ] }"#,
    good: r#"{ "type": "range_scenario", "id": "duel", "name": "Duel", "actors": [
  { "name": "Left", "team": "blue", "at": [ 0, 0 ], "orders": [ { "do": "strike", "target": "Right" } ] },
  { "name": "Right", "team": "red", "at": [ 1, 0 ] } ] }"#,
    examples_for: Target::Native,
    checks: &[Check::Project(check)],
};

fn check(sources: &Sources, analysis: &Analysis) -> Vec<(RecordKey, RawFinding)> {
    let mut raw_findings = Vec::new();
    for (key, record) in
        analysis.index.all(Kind::Scenario).filter(|(key, _)| sources.covers(&sources.documents[key.document]))
    {
        let Some(schema) = record.schema() else { continue };
        let scenario: Scenario = define::deserialize(record);
        // Unknown ids and limits have findings of their own.
        if let Err(cause @ (SetupError::SameName(_) | SetupError::DoesNotFit { .. })) =
            Simulation::shared(analysis.catalog(), &RuleSet::standard(), &scenario)
        {
            raw_findings.push((*key, RawFinding::error(LINT.code, "/actors", cause.to_string())));
        }
        let names = || scenario.actors.iter().map(|actor| actor.name.as_str());
        schema.root.walk(record.record.value(), &mut String::new(), &mut |field, value, place, _| {
            if field.is_actor
                && let Some(name) = value.as_str()
                && !scenario.actors.is_empty()
                && names().all(|known| known != name)
            {
                let finding =
                    RawFinding::error(LINT.code, place, format!("No actor in this scenario is called `{name}`"));
                raw_findings.push((*key, finding.suggest(suggest::closest(name, names()))));
            }
        });
    }
    raw_findings
}
