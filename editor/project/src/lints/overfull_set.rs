use std::sync::Arc;

use proofhouse_rules::events::Happening;
use proofhouse_rules::{Actor, Catalog, Denial, KitProblem, Point, RuleSet, Scenario, Terrain, Trial, World};

use super::{Check, Lint};
use crate::analysis::Analysis;
use crate::finding::RawFinding;
use crate::sources::Sources;
use crate::{Kind, RecordKey, Severity, Target, cast, define};

pub(super) const LINT: Lint = Lint {
    code: "overfull-set",
    why: "A set is what someone holds at one time: one two-handed weapon, or two one-handed items. In a scenario, an \
          actor starts without whatever does not fit. In a loadout, a set that holds too much is an error, and so is \
          ammo, a mod or an affix that its item cannot take. Remove the extra item, or move it to `second_set`. \
          An actor who carries over three times as much as they can gets a note.",
    bad: r#"{ "type": "loadout", "id": "mine", "name": "Mine",
  "holds": [ { "item": "siege_tube" }, { "item": "warden_pistol" } ] }"#,
    good: r#"{ "type": "loadout", "id": "mine", "name": "Mine",
  "holds": [ { "item": "siege_tube" } ], "second_set": [ { "item": "warden_pistol" } ] }"#,
    examples_for: Target::Native,
    checks: &[Check::Project(check)],
};

/// An actor may be overloaded on purpose, but hardly by more than this factor.
const BELIEVABLE_OVERLOAD: f64 = 3.0;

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
            } else if let Some(message) = load_problem(analysis.catalog(), actor) {
                let note = RawFinding::new(Severity::Note, LINT.code, format!("/actors/{index}"), message);
                let help = "Weight slows an actor's steps, so it costs little in a fight where nobody walks.";
                raw_findings.push((*key, note.help(help)));
            }
        }
    }
    raw_findings
}

fn empty_world(catalog: &Arc<Catalog>) -> World {
    World::new(Arc::clone(catalog), &RuleSet::standard(), Terrain::default(), Trial::default())
}

fn load_problem(catalog: &Arc<Catalog>, actor: &Actor) -> Option<String> {
    let mut world = empty_world(catalog);
    let id = world.spawn(actor).ok()?;
    let state = world.actor(id).ok()?.state();
    let load_kg = state.load_g / 1000.0;
    let capacity_kg = state.loadout.capacity_g() / 1000.0;
    let message = || format!("`{}` carries {load_kg:.0} kg, and can carry only {capacity_kg:.0} kg", actor.name);
    (load_kg > BELIEVABLE_OVERLOAD * capacity_kg).then(message)
}

fn set_problem(catalog: &Arc<Catalog>, actor: &Actor) -> Option<String> {
    let mut world = empty_world(catalog);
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
