//! The commands on a mod for the game: what they say of it, and what they write into it.
#![cfg(test)]

mod program;

use std::fs;
use std::path::Path;

use program::{Run, fine, run, starter};
use serde_json::{Value, json};
use tempfile::TempDir;

fn write(folder: &Path, name: &str, contents: Value) {
    fs::write(folder.join(name), contents.to_string()).unwrap();
}

/// A mod with no game beneath it, whose one gun has these fields.
fn mod_with_gun(fields: Value) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), "modinfo.json", json!([{ "type": "MOD_INFO", "id": "mine", "dependencies": ["dda"] }]));
    write_gun(folder.path(), fields);
    folder
}

fn write_gun(folder: &Path, fields: Value) {
    let mut gun = json!({ "type": "GUN", "id": "mine", "copy-from": "glock_19", "name": "mine" });
    gun.as_object_mut().unwrap().extend(fields.as_object().cloned().unwrap());
    write(folder, "guns.json", json!([gun]));
}

fn names_ending_in_json(folder: &Path) -> Vec<String> {
    let mut names = Vec::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        if entry.path().is_dir() {
            names.extend(names_ending_in_json(&entry.path()));
        }
        names.extend(entry.file_name().into_string().ok().filter(|name| name.ends_with(".json")));
    }
    names.sort();
    names
}

/// The pointers of the errors that the baseline `known.proofhouse` does not excuse.
fn new_errors(folder: &Path) -> Vec<String> {
    let report = run(folder, "check . --baseline known.proofhouse --format json").out;
    let report: Value = serde_json::from_str(&report).unwrap();
    let errors = report["findings"].as_array().unwrap().iter().filter(|finding| finding["severity"] == "error");
    errors.map(|finding| finding["pointer"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn the_summary_says_what_was_guessed_and_what_was_not_checked() {
    let folder = mod_with_gun(json!({}));
    write(
        folder.path(),
        "map.json",
        json!([{ "type": "mapgen" }, { "type": "mapgen" }, { "type": "MONSTER", "id": "a" }]),
    );
    let guessed = fine(folder.path(), "check .");
    assert!(guessed.contains("not checked: 3 records of other types (2 mapgen, 1 MONSTER)"), "{guessed}");
    assert!(guessed.contains("--base") && guessed.contains("(target cdda-0.H, a guess)"), "{guessed}");
    assert!(!fine(folder.path(), "check . --target cdda-0.F").contains("guess"));
    assert!(!fine(starter().path(), "check .").contains("indexed"));
}

#[test]
fn no_command_leaves_a_file_that_the_game_would_load() {
    let folder = mod_with_gun(json!({}));
    for refused in
        ["init starter", "export . --kind gun --output sheet.json", "check . --baseline known.json --update-baseline"]
    {
        let Run { status, err, .. } = run(folder.path(), refused);
        assert!(status == 2 && err.contains("game"), "{refused}: {err}");
    }
    assert!(fine(folder.path(), "schema schemas").contains("cdda-0.H"));
    let workspace = fs::read_to_string(folder.path().join("proofhouse.code-workspace")).unwrap();
    assert!(workspace.contains("./schemas/content.schema") && folder.path().join("schemas/content.schema").exists());
    assert_eq!(names_ending_in_json(folder.path()), ["guns.json", "modinfo.json"]);
}

#[test]
fn files_for_an_absent_mod_are_counted() {
    let folder = mod_with_gun(json!({}));
    fs::create_dir_all(folder.path().join("mod_interactions/absent")).unwrap();
    write(folder.path(), "mod_interactions/absent/more.json", json!([]));
    assert!(run(folder.path(), "check . --target cdda-0.I").out.contains("Not checked: 1 file under mod_interactions"));
    assert!(!fine(folder.path(), "check . --target cdda-0.H").contains("mod_interactions"));
}

#[test]
fn fmt_leaves_the_settings_of_other_programs_alone() {
    let folder = mod_with_gun(json!({}));
    fs::create_dir(folder.path().join(".vscode")).unwrap();
    let settings = "{\n\t\"editor.tabSize\":2\n}";
    fs::write(folder.path().join(".vscode/settings.json"), settings).unwrap();
    assert_eq!(fine(folder.path(), "fmt ."), "Formatted 2 files.\n");
    assert_eq!(fs::read_to_string(folder.path().join(".vscode/settings.json")).unwrap(), settings);
}

#[test]
fn a_baseline_excuses_only_the_missing_field_that_it_lists() {
    let folder = mod_with_gun(json!({}));
    let mut fault = json!({ "type": "fault", "id": "stuck", "name": "Stuck" });
    write(folder.path(), "fault.json", json!([fault]));
    fine(folder.path(), "check . --baseline known.proofhouse --update-baseline");
    assert_eq!(new_errors(folder.path()).len(), 0);
    fault.as_object_mut().unwrap().remove("name");
    fault["description"] = "It does not move.".into();
    write(folder.path(), "fault.json", json!([fault]));
    assert_eq!(new_errors(folder.path()).len(), 1);
}

#[test]
fn a_baseline_outlasts_a_new_wording_and_excuses_no_other_mistake() {
    let folder = mod_with_gun(json!({ "durability": 14, "dispersoin": 1 }));
    fine(folder.path(), "check . --baseline known.proofhouse --update-baseline");
    let stored = fs::read_to_string(folder.path().join("known.proofhouse")).unwrap();
    let mut reworded: Value = serde_json::from_str(&stored).unwrap();
    assert_eq!(reworded["format"], 2);
    for finding in reworded["findings"].as_array_mut().unwrap() {
        finding["message"] = "In other words".into();
    }
    write(folder.path(), "known.proofhouse", reworded);
    assert_eq!(new_errors(folder.path()), [""; 0]);
    write_gun(folder.path(), json!({ "durability": 15, "dispersoin": 2, "recoyl": 1 }));
    assert_eq!(new_errors(folder.path()), ["/durability", "/recoyl"]);
}

#[test]
fn a_baseline_of_format_1_excuses_its_findings_in_their_new_words() {
    let folder = mod_with_gun(json!({ "recoyl": 1, "dispersoin": 1 }));
    let message = "`dispersoin` is not a known key, so it has no effect";
    let findings = json!([{ "id": "mine", "code": "unknown-key", "message": message }]);
    write(folder.path(), "known.proofhouse", json!({ "type": "baseline", "format": 1, "findings": findings }));
    assert_eq!(new_errors(folder.path()), ["/recoyl"]);
    write_gun(folder.path(), json!({ "recoyl": 1 }));
    assert_eq!(new_errors(folder.path()), ["/recoyl"]);
}
