//! Content that is valid, and far from the usual.

use std::ops::ControlFlow;

use proofhouse_project::{Edit, Project};
use proofhouse_rules::{Simulation, Trial};
use serde_json::json;

use crate::{Cell, Table, events_of, record, watch};

/// Some who trade shots and lasting effects for ever, so that something is always in the air.
pub fn endless_fight(actors: usize, limit_moves: u32) -> Simulation {
    let actor = |number: usize| {
        json!({
            "name": number.to_string(), "team": (["x", "y"][number % 2]), "at": [number % 2 * 8, number / 2],
            "character": "veteran", "holds": [{ "item": "warden_pistol", "affixes": ["bloom"] }],
            "orders": [{ "do": "engage" }], "replaced_when_down": true,
        })
    };
    let actors: Vec<_> = (0..actors).map(actor).collect();
    let record =
        json!({ "type": "range_scenario", "id": "long", "name": "Long", "limit_moves": limit_moves, "actors": actors });
    let mut project = Project::starter();
    project.apply(&Edit::Add { file: "long", record }, None).unwrap();
    let rules = project.rule_set("standard").unwrap();
    Simulation::shared(project.catalog(), &rules, &project.scenario("long").unwrap()).unwrap()
}

#[test]
fn a_fight_too_long_to_record_is_refused_and_can_still_be_watched() {
    let simulation = endless_fight(16, 360_000);
    let trial = Trial::new(1, 0);
    assert!(record(&simulation, trial).err().unwrap().to_string().contains("limit of 100000 recorded events"));
    let mut shots = 0;
    watch(&simulation, trial, |event| {
        shots += u64::from(matches!(event.what, proofhouse_rules::events::Happening::Fired { .. }));
        ControlFlow::Continue(())
    });
    let outcome = simulation.run(trial);
    assert_eq!(shots, outcome.tallies.iter().map(|tally| tally.shots).sum::<u64>());
    assert!(outcome.tallies.iter().all(|tally| 0 < tally.hits && tally.hits <= tally.shots));
}

#[test]
fn a_recording_within_the_limit_has_every_event() {
    let simulation = endless_fight(2, 3000);
    assert_eq!(record(&simulation, Trial::new(1, 0)).unwrap().events, events_of(&simulation, Trial::new(1, 0)));
}

#[test]
fn a_table_keeps_its_shape_around_a_huge_name_and_prints_no_number_that_is_none() {
    let row = |name: String, number: f64| vec![Cell::Text(name), Cell::Number(number)];
    let rows = vec![row("x".repeat(70_000), 1.0), row("刀".into(), f64::NAN), row("axe".into(), 12.5)];
    let text = Table { columns: vec!["name".into(), "dps".into()], rows }.to_text();
    assert_eq!(text.lines().filter(|line| line.len() < 100).collect::<Vec<_>>(), ["name    dps", "刀", "axe   12.50"]);
}
