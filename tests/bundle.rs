//! The `bundle` command, and what a game reads from its file.
#![cfg(test)]

mod program;

use std::fs;
use std::path::Path;

use program::{fine, run, starter};
use proofhouse_project::{Options, Project};
use proofhouse_rules::{Bundle, RuleSet, Simulation, Trial};

const ORPHAN: &str = r#"[{ "type": "ITEM", "subtypes": ["GUN"], "id": "orphan", "copy-from": "no_such_gun" }]"#;

fn read_bundle(path: &Path) -> Bundle {
    Bundle::from_json(&fs::read_to_string(path).unwrap()).unwrap()
}

#[test]
fn a_bundle_holds_the_definitions_and_plays_as_the_project_does() {
    let folder = starter();
    fine(folder.path(), "bundle . --output game.bundle");
    let bundle = read_bundle(&folder.path().join("game.bundle"));
    let project = Project::open(folder.path(), &Options::default()).unwrap();
    assert_eq!(&bundle.catalog, project.catalog());
    assert_eq!(bundle.catalog.items["bolt_rifle"].weight_g, 3600.0);
    assert!(!bundle.scenarios.is_empty());
    for (id, scenario) in &bundle.scenarios {
        let from_bundle = Simulation::new(&bundle.catalog, &bundle.rules, scenario).unwrap();
        let from_project =
            Simulation::new(project.catalog(), &project.rule_set("starter").unwrap(), &project.scenario(id).unwrap())
                .unwrap();
        assert_eq!(from_bundle.run(Trial::new(3, 0)), from_project.run(Trial::new(3, 0)), "{id}");
    }
}

#[test]
fn a_bundle_replaces_an_earlier_one_and_takes_the_rules_asked_for() {
    let folder = starter();
    let path = folder.path().join("game.json");
    fine(folder.path(), "bundle . --output game.json");
    let first_text = fs::read(&path).unwrap();
    fine(folder.path(), "bundle . --output game.json");
    assert!(fs::read(&path).unwrap() == first_text);
    fine(folder.path(), "bundle . --output game.json --rules cdda-0.F");
    assert_eq!(read_bundle(&path).rules, RuleSet::cdda_0f());
    assert_eq!(run(folder.path(), "bundle . --output game.json --rules no_such_rules").status, 2);
}

#[test]
fn an_error_anywhere_in_the_project_is_shown_and_no_file_is_written() {
    let folder = starter();
    fs::write(folder.path().join("orphan.json"), ORPHAN).unwrap();
    for path in [".", "weapons/guns.json"] {
        let refused = run(folder.path(), &format!("bundle {path} --output game.bundle"));
        assert_eq!(refused.status, 1, "{}", refused.err);
        assert!(
            refused.err.contains("no_such_gun") && refused.err.contains("no bundle was written"),
            "{}",
            refused.err
        );
        assert!(!folder.path().join("game.bundle").exists());
    }
}

#[test]
fn a_bundle_never_replaces_content() {
    let folder = starter();
    let guns_path = folder.path().join("weapons/guns.json");
    let guns = fs::read_to_string(&guns_path).unwrap();
    assert_eq!(run(folder.path(), "bundle . --output weapons/guns.json").status, 2);
    assert_eq!(fs::read_to_string(&guns_path).unwrap(), guns);
}

#[test]
fn a_bundle_has_the_definitions_of_its_base() {
    let base = starter();
    let folder = tempfile::tempdir().unwrap();
    let carbine = r#"[{ "type": "ITEM", "subtypes": ["GUN"], "id": "my_carbine", "copy-from": "bolt_rifle", "relative": { "weight": "-600 g" } }]"#;
    fs::write(folder.path().join("carbine.json"), carbine).unwrap();
    fine(base.path(), &format!("bundle {} --base . --output mod.bundle", folder.path().display()));
    let items = &read_bundle(&base.path().join("mod.bundle")).catalog.items;
    assert_eq!(items["my_carbine"].weight_g, 3000.0);
    assert!(items.contains_key("rifle_ball"));
}
