//! A mod on disk: its files, its dependencies and its release.

use std::path::Path;

use super::files::write;
use super::game::{errors, text_of_game};
use super::*;

const WRONG_FLAG: &str = r#"{ "type": "ITEM", "id": "mine", "copy-from": "rock", "flags": [ "NO_SUCH_FLAG" ] }"#;

fn write_mod(folder: &Path, id: &str, dependencies: &[&str]) {
    let info = json!([{ "type": "MOD_INFO", "id": id, "name": id, "dependencies": dependencies }]);
    write(folder, "modinfo.json", info.to_string());
}

/// A game with one empty mod, `mine`.
fn game_of(target: Target) -> tempfile::TempDir {
    let game = tempfile::tempdir().unwrap();
    write(game.path(), "core/none.json", "[]");
    write(game.path(), "json/all.json", text_of_game(target));
    write_mod(&game.path().join("mods/mine"), "mine", &["dda"]);
    game
}

fn open_mod(game: &tempfile::TempDir) -> Project {
    super::files::open(&game.path().join("mods/mine"))
}

#[test]
fn the_release_of_the_base_is_the_target_whatever_the_mod_looks_like() {
    for target in Target::RELEASES {
        let game = game_of(target);
        write(game.path(), "mods/mine/old.json", r#"{ "type": "GENERIC", "id": "old", "copy-from": "rock" }"#);
        let project = open_mod(&game);
        assert_eq!((project.target(), project.target_basis()), (target, TargetBasis::Inferred));
    }
}

#[test]
fn without_a_base_the_target_is_a_guess_from_the_keys() {
    let guess = |fields: &str| {
        let folder = tempfile::tempdir().unwrap();
        write_mod(folder.path(), "mine", &["dda"]);
        let item = format!(r#"{{ "type": "GENERIC", "id": "a", "name": "a", "copy-from": "rock", {fields} }}"#);
        write(folder.path(), "a.json", item);
        let project = super::files::open(folder.path());
        assert_eq!(project.target_basis(), TargetBasis::Guessed);
        project.target()
    };
    assert_eq!(guess(r#""bashing": 3"#), Target::Cdda0F);
    assert_eq!(guess(r#""melee_damage": { "bash": 3 }"#), Target::Cdda0H);
    assert_eq!(guess(r#""weight": "1 kg""#), Target::Cdda0H);
}

#[test]
fn a_misspelt_dependency_is_an_error_and_leaves_the_other_checks_on() {
    let game = game_of(Target::Cdda0I);
    write_mod(&game.path().join("mods/arsenal"), "arsenal", &["dda"]);
    write_mod(&game.path().join("mods/mine"), "mine", &["dda", "arsenl"]);
    write(game.path(), "mods/mine/a.json", WRONG_FLAG);
    let project = open_mod(&game);
    let found = project.findings().iter().filter(|finding| finding.severity == Severity::Error);
    let places: Vec<_> = found.map(|finding| finding.pointer.as_deref().unwrap()).collect();
    assert_eq!(places, ["/flags/0", "/dependencies/1"]);
}

#[test]
fn a_dependency_that_only_resembles_a_neighbour_is_a_warning() {
    let game = game_of(Target::Cdda0I);
    let mods = tempfile::tempdir().unwrap();
    write_mod(&mods.path().join("first"), "arsenal_1", &["dda"]);
    write_mod(&mods.path().join("third"), "arsenal_3", &["dda", "arsenal_2"]);
    let options = Options { bases: vec![game.path().into()], ..Options::default() };
    let project = Project::open(&mods.path().join("third"), &options).unwrap();
    let at_dependency =
        project.findings().iter().filter(|finding| finding.pointer.as_deref() == Some("/dependencies/1"));
    assert_eq!(at_dependency.map(|finding| finding.severity).collect::<Vec<_>>(), [Severity::Warning]);
}

#[test]
fn a_baseline_is_a_stray_file_only_where_the_game_would_load_it() {
    let baseline = r#"{ "type": "baseline", "format": 2, "findings": [] }"#;
    let game = game_of(Target::Cdda0I);
    write(game.path(), "mods/mine/known.proofhouse", baseline);
    assert_eq!(codes(&open_mod(&game)), [""; 0]);
    write(game.path(), "mods/mine/known.json", baseline);
    assert_eq!(codes(&open_mod(&game)), ["stray-file"]);
}

#[test]
fn a_file_that_would_stop_the_game_is_reported_and_never_written() {
    let game = game_of(Target::Cdda0I);
    let folder = game.path().join("mods/mine");
    for name in [".vscode/settings.json", "schemas/item.schema.json"] {
        let refusal = write_output(&folder.join(name), b"{}");
        assert!(matches!(refusal, Err(SaveError::WouldStopGame { .. })) && !folder.join(name).exists());
        write(&folder, name, r#"{ "editor.tabSize": 2 }"#);
    }
    write_output(&folder.join("known.proofhouse"), br#"{ "type": "baseline", "format": 2, "findings": [] }"#).unwrap();
    assert_eq!(codes(&open_mod(&game)), ["stray-file"; 2]);
    assert!(matches!(Project::starter().save_into(&folder.join("starter")), Err(SaveError::InsideMod(_))));
}

#[test]
fn only_0_i_leaves_out_what_is_meant_for_an_absent_mod() {
    let count_errors = |target| {
        let game = game_of(target);
        write(game.path(), "mods/mine/mod_interactions/absent/a.json", "not even JSON");
        errors(&open_mod(&game)).len()
    };
    assert_eq!(Target::RELEASES.map(count_errors), [1, 1, 0]);
}

#[test]
fn a_new_record_goes_into_the_one_file_that_a_mod_loads() {
    let game = game_of(Target::Cdda0I);
    let info = json!([{ "type": "MOD_INFO", "id": "mine", "dependencies": ["dda"], "path": "all.json" }]);
    write(game.path(), "mods/mine/modinfo.json", info.to_string());
    write(game.path(), "mods/mine/all.json", "[]");
    let mut project = open_mod(&game);
    let key = project.apply(&Edit::Create(Template::all()[0].clone()), None).unwrap().unwrap();
    assert_eq!(project.documents()[key.document].name, "all.json");
}

#[test]
fn the_records_that_are_only_indexed_are_counted_by_type() {
    let game = game_of(Target::Cdda0I);
    let records = json!([{ "type": "mapgen" }, { "type": "MONSTER", "id": "a" }, { "type": "mapgen" }]);
    write(game.path(), "mods/mine/a.json", records.to_string());
    assert_eq!(open_mod(&game).unchecked_types(), [("mapgen", 2), ("MONSTER", 1)]);
}
