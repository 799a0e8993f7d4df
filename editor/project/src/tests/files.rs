use std::fs;
use std::path::Path;

use super::*;

pub(super) fn write(root: &Path, name: &str, text: impl AsRef<[u8]>) {
    fs::create_dir_all(root.join(name).parent().unwrap()).unwrap();
    fs::write(root.join(name), text).unwrap();
}

pub(super) fn open(path: &Path) -> Project {
    Project::open(path, &Options::default()).unwrap()
}

fn brick(grams: u32) -> String {
    format!("[\r\n\t{{ \"type\": \"ITEM\", \"id\": \"brick\", \"name\": \"brick\", \"weight\": \"{grams} g\" }}\r\n]")
}

/// A game of one item, with a mod that needs another.
pub(super) fn game() -> tempfile::TempDir {
    let game = tempfile::tempdir().unwrap();
    let info = |id: &str, needs: &str| json!({ "type": "MOD_INFO", "id": id, "dependencies": [needs] }).to_string();
    let item = |id: &str, fields: &str| format!(r#"{{ "type": "GENERIC", "id": "{id}", "name": "{id}", {fields} }}"#);
    let looks = r#""volume": "1 L", "symbol": "*", "description": "Hard.""#;
    write(game.path(), "core/none.json", "[]");
    write(game.path(), "json/rock.json", item("rock", &format!(r#""weight": "600 g", "bashing": 7, {looks}"#)));
    write(game.path(), "mods/low/modinfo.json", info("low", "dda"));
    write(
        game.path(),
        "mods/low/pebble.json",
        item("pebble", r#""copy-from": "rock", "relative": { "weight": "-500 g" }"#),
    );
    write(game.path(), "mods/high/modinfo.json", info("high", "low"));
    write(game.path(), "mods/high/grit.json", item("grit", r#""copy-from": "pebble", "//allow": "never-spawns""#));
    game
}

#[test]
fn a_mod_finds_its_game_its_dependencies_and_its_target() {
    let game = game();
    let project = open(&game.path().join("mods/high"));
    assert_eq!((project.target(), project.target_basis()), (Target::Cdda0F, TargetBasis::Inferred));
    assert_eq!(value_of(&project, "grit", "weight"), "100 g");
    assert_eq!(messages(&project), [""; 0]);
    assert!(open(game.path()).lookup("pebble").is_err());
    assert_eq!(Project::open_all(&[game.path().join("mods")], &Options::default()).unwrap().len(), 2);
}

#[test]
fn a_mod_without_its_game_gets_one_note_and_no_false_error() {
    let game = game();
    let alone = tempfile::tempdir().unwrap();
    fs::rename(game.path().join("mods/high"), alone.path().join("high")).unwrap();
    assert_eq!(codes(&open(&alone.path().join("high"))), ["missing-base"]);
    let options = Options { bases: vec![game.path().into()], ..Options::default() };
    assert_eq!(messages(&Project::open(&alone.path().join("high"), &options).unwrap()), [""; 0]);
}

#[test]
fn editing_a_base_record_goes_through_an_override_in_the_project() {
    let game = game();
    let mut project = open(&game.path().join("mods/high"));
    project.apply(&Edit::Override(key_of(&project, "rock")), None).unwrap();
    set(&mut project, "rock", "/bashing", json!(9));
    assert_eq!(project.save().unwrap(), 1);
    let reopened = open(&game.path().join("mods/high"));
    assert_eq!(
        [value_of(&reopened, "rock", "bashing"), value_of(&reopened, "rock", "weight")],
        [json!(9), json!("600 g")]
    );
    assert_eq!(value_of(&open(game.path()), "rock", "bashing"), 7);
}

#[test]
fn files_load_breadth_first_and_one_file_is_checked_in_its_project() {
    let root = tempfile::tempdir().unwrap();
    write(root.path(), "proofhouse.toml", "\u{feff}target = \"native\"\r\n");
    write(
        root.path(),
        "a/a.json",
        r#"{ "type": "ITEM", "id": "brick", "copy-from": "brick", "relative": { "weight": "1 g" } }"#,
    );
    write(root.path(), "z.json", brick(10));
    write(root.path(), "a/wrong.json", "[");
    write(root.path(), ".hidden/wrong.json", "[");
    write(root.path(), "extra.schema.json", "[");
    assert_eq!(open(root.path()).findings().len(), 1);
    let project = open(&root.path().join("a/a.json"));
    assert_eq!(value_of(&project, "brick", "weight"), "11 g");
    assert_eq!(messages(&project), [""; 0]);
}

#[test]
fn a_bad_settings_file_names_itself_and_the_place() {
    let root = tempfile::tempdir().unwrap();
    write(root.path(), "proofhouse.toml", "\ntarget = \"cdda\"");
    let message = Project::open(root.path(), &Options::default()).unwrap_err().to_string();
    assert!(["proofhouse.toml", "line 2", "cdda-0.F"].iter().all(|part| message.contains(part)), "{message}");
}

#[test]
fn saving_keeps_the_byte_order_mark_and_line_ends_and_touches_no_other_file() {
    let root = tempfile::tempdir().unwrap();
    write(root.path(), "a.json", format!("\u{feff}{}", brick(1)));
    write(root.path(), "b.json", "[ ]");
    let mut project = open(root.path());
    set(&mut project, "brick", "/weight", json!("2 g"));
    fs::remove_file(root.path().join("b.json")).unwrap();
    assert_eq!(project.save().unwrap(), 1);
    assert_eq!(fs::read_to_string(root.path().join("a.json")).unwrap(), format!("\u{feff}{}", brick(2)));
    assert_eq!(fs::read_dir(root.path()).unwrap().count(), 1);
    project.undo();
    assert!(project.has_unsaved_work());
}

#[test]
fn a_file_that_is_not_utf8_is_reported_and_never_written() {
    let root = tempfile::tempdir().unwrap();
    write(root.path(), "a.json", b"{ \"type\": \"ITEM\", \"id\": \"sword\", \"name\": \"\xe9p\xe9e\" }");
    write(root.path(), "b.json", "\u{feff}[]".encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    let mut project = open(root.path());
    let found = messages(&project);
    assert!(
        found.len() == 2 && found[0].starts_with("error 1:43 The file is not UTF-8") && found[1].contains("UTF-16"),
        "{found:?}"
    );
    assert!(project.lookup("axe").unwrap_err().to_string().contains("a.json, which is not saved as UTF-8"));
    let edit = Edit::Set { key: key_of(&project, "sword"), pointer: "/to_hit".into(), value: json!(1) };
    assert!(matches!(project.apply(&edit, None), Err(EditError::DefectiveFile { .. })));
}

#[cfg(unix)]
#[test]
fn a_save_keeps_links_and_permissions_and_a_loop_of_links_is_a_finding() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let root = tempfile::tempdir().unwrap();
    write(root.path(), "real.txt", brick(1));
    fs::set_permissions(root.path().join("real.txt"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink("real.txt", root.path().join("a.json")).unwrap();
    symlink(".", root.path().join("round")).unwrap();
    let mut project = open(root.path());
    assert_eq!(codes(&project), ["unreadable-file"]);
    set(&mut project, "brick", "/weight", json!("2 g"));
    project.save().unwrap();
    assert!(
        root.path().join("a.json").is_symlink()
            && fs::read_to_string(root.path().join("real.txt")).unwrap() == brick(2)
    );
    assert_eq!(root.path().join("real.txt").metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn the_starter_set_is_written_whole_and_never_over_something() {
    let root = tempfile::tempdir().unwrap();
    let mut project = Project::starter();
    assert_eq!(project.save_into(root.path()).unwrap(), built_in::starter_files().len());
    assert_eq!(open(root.path()).catalog().items, project.catalog().items);
    assert!(matches!(Project::starter().save_into(root.path()), Err(SaveError::Occupied(_))));
}

#[test]
fn an_unknown_id_names_the_file_whose_broken_record_may_hold_it() {
    let cases = [
        (r#"[ { "type": "GENERIC", id: rock } ]"#, "which is not valid JSON in the record at line 1"),
        (r#"[ { "type": "GENERIC", "id": "rock", "id": "other" } ]"#, "which has the key `id` twice, on line 1"),
    ];
    for (text, cause) in cases {
        let message = project_of(Target::Native, text).lookup("rock").unwrap_err().to_string();
        assert!(message.contains("It may be in") && message.contains(cause), "{message}");
    }
    let sound = project_of(Target::Native, r#"[ { "type": "GENERIC", "id": "other" } ]"#);
    assert_eq!(sound.lookup("rock").unwrap_err().to_string(), "There is no item with the id `rock`.");
}
