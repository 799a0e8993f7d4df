//! A field that the form hides as having no effect really has none.

use proofhouse_project::{Field, Kind, Resolved, Shape};
use serde_json::{Value, json};

use super::*;

fn some_value(field: &Field) -> Value {
    match (field.key.as_str(), field.shapes.first()) {
        ("modes", _) => json!([["AUTO", "auto", 7]]),
        ("cycle_fail_fault", _) => "bolt_open".into(),
        ("deploys", _) => json!({ "kind": "turret" }),
        ("other_form", _) => json!({ "damage_multiplier": 3 }),
        (_, Some(Shape::Number { .. })) => 3.into(),
        (key, _) => panic!("give {key} a value to try"),
    }
}

fn idle_places(record: &Resolved) -> Vec<(String, Value)> {
    let mut places = Vec::new();
    for field in record.schema().into_iter().flat_map(|schema| schema.fields()) {
        if field.why_no_effect(record).is_some() {
            places.push((format!("/{}", field.key), some_value(field)));
        }
        for member in field.members().iter().filter(|_| record.get(&field.key).is_some()) {
            if member.why_no_effect(record).is_some() {
                places.push((format!("/{}/{}", field.key, member.key), some_value(member)));
            }
        }
    }
    places
}

#[test]
fn no_starter_gun_plays_differently_for_a_field_that_is_said_to_have_no_effect() {
    let mut project = Project::starter();
    let measure = |project: &Project, id: &str| {
        let bench = Bench::of(project);
        Probe { mode: ShotMode::Burst, ..Probe::usual(&bench, id) }.measure(&bench, 0..6)
    };
    let guns = project.all(Kind::Item, false).into_iter().filter(|(_, record)| !record.is_built_in);
    let guns: Vec<_> = guns.filter(|(_, record)| record.item().gun.is_some()).map(|(_, gun)| gun.clone()).collect();
    let mut tried = std::collections::BTreeSet::new();
    for gun in guns {
        let before = measure(&project, gun.id());
        for (pointer, value) in idle_places(&gun) {
            set(&mut project, gun.id(), &pointer, value);
            assert_eq!(measure(&project, gun.id()), before, "{} {pointer}", gun.id());
            project.undo();
            tried.insert(pointer);
        }
    }
    for pointer in ["/reload_verb/rounds", "/clip_size", "/modes", "/deploys", "/min_cycle_recoil", "/cycle_fail_fault"]
    {
        assert!(tried.contains(pointer), "{pointer}");
    }
}
