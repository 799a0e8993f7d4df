use std::sync::Arc;

use proofhouse_rules::events::Happening;
use proofhouse_rules::{Actor, Catalog, Denial, KitProblem, Point, RuleSet, Scenario, Terrain, Trial, World};

use super::{Check, Lint};
use crate::analysis::Analysis;
use crate::finding::RawFinding;
use crate::sources::Sources;
use crate::{Kind, RecordKey, Target, cast, define};

pub(super) const LINT: Lint = Lint {
    code: "overfull-set",
    why: "A set is what someone holds at one time: one two-handed weapon, or two one-handed items. In a scenario, an \
          actor starts without whatever does not fit. In a loadout, a set that holds too much is an error, and so is \
          ammo, a mod or an affix that its item cannot take. Remove the extra item, or move it to `second_set`.",
    bad: r#"{ "type": "loadout", "id": "mine", "name": "Mine",
  "holds": [ { "item": "siege_tube" }, { "item": "warden_pistol" } ] }"#,
    good: r#"{ "type": "loadout", "id": "mine", "name": "Mine",
  "holds": [ { "item": "siege_tube" } ], "second_set": [ { "item": "warden_pistol" } ] }"#,
    examples_for: Target::Native,
    checks: &[Check::Project(check)],
};

fn check(sources: &Sources, analysis: &Analysis) -> Vec<(RecordKey, RawFinding)> {
    let covered = |kind| analysis.index.all(kind).filter(|(key, _)| sources.covers(&sources.documents[key.document]));
    let mut raw_findings = Vec::new();
    for (key, record) in covered(Kind::Loadout) {
        let mut bearer = Actor::new("", "", Point::default());
        bearer.character = Some(cast::WIELDER.into());
        bearer.loadout = Some(record.id().into());
        if let Some(problem) = set_problem(analysis.catalog(), &bearer) {
            raw_findings.push((*key, RawFinding::error(LINT.code, "/holds", problem)));
        }
    }
    for (key, record) in covered(Kind::Scenario) {
        let scenario: Scenario = define::deserialize(record);
        for (index, actor) in scenario.actors.iter().enumerate().take(Scenario::MOST_ACTORS) {
            if let Some(problem) = set_problem(analysis.catalog(), actor) {
                let message = format!("{problem}, so `{}` starts without some of their gear", actor.name);
                raw_findings.push((*key, RawFinding::warning(LINT.code, format!("/actors/{index}"), message)));
            }
        }
    }
    raw_findings
}

fn set_problem(catalog: &Arc<Catalog>, actor: &Actor) -> Option<String> {
    let mut world = World::new(Arc::clone(catalog), &RuleSet::standard(), Terrain::default(), Trial::default());
    world.spawn(actor).ok()?;
    world.take_events().into_iter().find_map(|event| match event.what {
        Happening::Denied { why: Denial::FillsASet(item), .. } => {
            Some(format!("`{}` takes a whole set to itself", item.id))
        }
        Happening::Denied { why: Denial::SetIsFull, .. } => Some("A set holds two things at most".into()),
        // A scenario is refused for this as a whole, which has a finding of its own.
        Happening::Denied { why: Denial::Kit(KitProblem::DoesNotFit { part, gun, .. }), .. }
            if actor.name.is_empty() =>
        {
            Some(format!("`{}` does not fit `{}`, or has no room on it", part.id, gun.id))
        }
        _ => None,
    })
}
