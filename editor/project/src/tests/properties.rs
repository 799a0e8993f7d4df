use proofhouse_rules::{Actor, Firing, Kit, Order, Point, Scenario, Simulation, Trial};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::*;

type Dice = Xoshiro256PlusPlus;

fn any<T: Clone>(dice: &mut Dice, choices: &[T]) -> T {
    choices[dice.random_range(0..choices.len())].clone()
}

fn pointers(value: &Value, here: String, all: &mut Vec<String>) {
    let keys: Vec<_> = value.as_object().map_or_else(
        || (0..value.as_array().map_or(0, Vec::len)).map(|index| index.to_string()).collect(),
        |members| members.keys().cloned().collect(),
    );
    for key in keys {
        pointers(value.pointer(&pointer::join("", &key)).unwrap(), pointer::join(&here, key), all);
    }
    if !here.is_empty() {
        all.push(here);
    }
}

fn any_edit(dice: &mut Dice, project: &Project) -> Edit {
    let keys: Vec<_> = project.records().map(|(key, _)| key).filter(|key| project.is_editable(*key)).collect();
    let key = any(dice, &keys);
    let other_key = any(dice, &keys);
    let record = project.resolved(key).unwrap();
    let other_id = json!(project.resolved(other_key).unwrap().id());
    let mut places = vec!["/copy-from".to_owned(), "/relative/weight".into(), "/proportional/dispersion".into()];
    places.extend(
        record
            .schema()
            .into_iter()
            .flat_map(|schema| schema.fields())
            .map(|field| pointer::join("", &field.key))
            .take(30),
    );
    pointers(record.record.value(), String::new(), &mut places);
    let pointer = any(dice, &places);
    let values = [
        json!(0),
        json!(-3),
        json!(0.5),
        json!(4e9),
        json!(1e300),
        json!("é"),
        json!("-5 kg"),
        json!([]),
        json!([[]]),
        json!({}),
        Value::Null,
        other_id,
    ];
    match dice.random_range(0..14) {
        0 => Edit::Duplicate(key),
        1 => Edit::Delete(key),
        2 => Edit::Create(any(dice, Template::all())),
        3 => Edit::Include { key, field: "flags".into(), element: json!("STURDY") },
        4 => {
            let span = &project.entry(key).unwrap().span;
            let text = project.documents()[key.document].text();
            let start = text.floor_char_boundary(dice.random_range(span.clone()));
            let end = text.ceil_char_boundary(start + dice.random_range(0..3));
            Edit::Text {
                document: key.document,
                span: start..end,
                text: any(dice, &["", "\"", "}", "{", ",", "/*", "// é\n", "\\"]).into(),
            }
        }
        5 | 6 => Edit::Remove { key, pointer },
        _ => Edit::Set { key, pointer, value: any(dice, &values) },
    }
}

fn reloaded(project: &Project) -> Project {
    let documents =
        project.documents().iter().map(|old| Document::new(old.name.clone(), old.layer, old.text().as_bytes()));
    Project::new(Sources { documents: documents.collect(), ..Sources::default() })
}

#[test]
fn after_any_edits_findings_equal_a_fresh_loads_and_undo_restores_every_byte() {
    for seed in 0..12 {
        let mut project = Project::starter();
        let mut dice = Dice::seed_from_u64(seed);
        for step in 0..40 {
            let _ = project.apply(&any_edit(&mut dice, &project), Some(Gesture(step / 3)));
            project.findings();
            project.catalog();
            if step % 4 == 3 {
                assert_eq!(project.findings(), reloaded(&project).findings(), "seed {seed}");
                assert_eq!(project.catalog().items, reloaded(&project).catalog().items, "seed {seed}");
            }
        }
        let edited: Vec<_> = project.documents().iter().map(|document| document.text().to_owned()).collect();
        while project.can_undo() {
            project.undo();
        }
        assert!(!project.has_unsaved_work() && project.findings().is_empty(), "seed {seed}");
        while project.can_redo() {
            project.redo();
        }
        assert!(project.documents().iter().map(Document::text).eq(&edited), "seed {seed}");
    }
}

#[test]
fn the_engine_finishes_on_whatever_is_typed() {
    for seed in 100..130 {
        let mut project = Project::starter();
        let mut dice = Dice::seed_from_u64(seed);
        for _ in 0..120 {
            let _ = project.apply(&any_edit(&mut dice, &project), None);
        }
        let catalog = project.catalog();
        let mut scenarios: Vec<_> = project
            .all(Kind::Scenario, false)
            .iter()
            .map(|(_, record)| project.scenario(record.id()).unwrap())
            .collect();
        scenarios.extend(catalog.items.keys().map(|id| {
            let mut actors =
                [Actor::new("a", "blue", Point::new(0.0, 0.0)), Actor::new("b", "red", Point::new(1.0, 0.0))];
            actors[0].holds = vec![Kit::new(id)];
            actors[0].orders = vec![Order::Engage(Firing::default())];
            actors[1].wears = vec![id.clone()];
            actors[0].character = Some(any(&mut dice, &catalog.characters.keys().cloned().collect::<Vec<_>>()));
            let mut scenario = Scenario::default();
            scenario.actors = actors.into();
            scenario
        }));
        for simulation in scenarios
            .iter()
            .filter_map(|scenario| Simulation::shared(catalog, &project.rule_set("standard").unwrap(), scenario).ok())
        {
            assert!(simulation.run(Trial::new(seed, 0)).moves <= simulation.scenario().limit_moves);
        }
    }
}
