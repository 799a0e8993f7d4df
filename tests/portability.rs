//! What differs between Windows and other systems. `packaging/test-under-wine` runs these as a Windows program.
#![cfg(test)]

mod program;

use std::fs;
use std::path::Path;

use program::{fine, run, run_with, starter};
use proofhouse_project::{Project, StartingContent, portable_file_name};
use serde_json::Value;

const BRICK: &str =
    "[\r\n  { \"type\": \"ITEM\", \"id\": \"brick\", \"name\": \"brick\", \"weight\": \"1 kg\" }\r\n]\r\n";

fn file_names(folder: &Path) -> Vec<String> {
    let mut names: Vec<_> =
        fs::read_dir(folder).unwrap().map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn a_whole_path_with_spaces_and_any_script_is_edited_and_reported() {
    let top = tempfile::tempdir().unwrap();
    let folder = top.path().join("Мои моды").join("été 銃");
    fs::create_dir_all(&folder).unwrap();
    let file = folder.join("ö ü.json");
    fs::write(&file, BRICK).unwrap();
    let whole = folder.to_str().unwrap();
    assert_eq!(run_with(top.path(), &["set", whole, "brick", "/volume", "\"1 L\""]).status, 0);
    let text = fs::read_to_string(&file).unwrap();
    assert!(text.contains("1 L") && !text.replace("\r\n", "").contains('\n'), "{text:?}");

    fs::write(&file, text.replace("1 kg", "1 ml")).unwrap();
    let annotations = run_with(top.path(), &["check", whole, "--format", "github"]);
    assert!(
        annotations.status == 1 && annotations.out.contains("file=Мои моды/été 銃/ö ü.json,line=2"),
        "{}",
        annotations.out
    );
    let elsewhere = tempfile::tempdir().unwrap();
    let sarif: Value =
        serde_json::from_str(&run_with(elsewhere.path(), &["check", whole, "--format", "sarif"]).out).unwrap();
    let uri =
        sarif.pointer("/runs/0/results/0/locations/0/physicalLocation/artifactLocation/uri").unwrap().as_str().unwrap();
    assert!(uri.starts_with("file:///") && uri.ends_with("/%C3%B6%20%C3%BC.json") && !uri.contains("%5C"), "{uri}");
}

#[test]
fn names_that_windows_reserves_are_not_given_to_files() {
    let names =
        ["con", "Aux.1.replay", "LPT1", "com¹.x", "a/b:c?", "end. ", "..", "console", "com10"].map(portable_file_name);
    assert_eq!(names, ["con_", "Aux_.1.replay", "LPT1_", "com¹_.x", "a_b_c_", "end", "_", "console", "com10"]);
    let top = tempfile::tempdir().unwrap();
    Project::start_native(top.path(), "Nul", StartingContent::Basics).unwrap();
    fine(top.path(), "check nul_");
}

#[test]
fn a_new_file_never_differs_from_another_in_case_alone() {
    let [plain, shouting] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    fine(plain.path(), "new . fault jam");
    for name in file_names(plain.path()) {
        fs::write(shouting.path().join(name.to_uppercase()), "[]").unwrap();
    }
    fine(shouting.path(), "new . fault jam");
    let mut names: Vec<_> = file_names(shouting.path()).iter().map(|name| name.to_lowercase()).collect();
    names.sort();
    assert!(names.len() > 1 && names.windows(2).all(|pair| pair[0] != pair[1]), "{names:?}");
    fine(shouting.path(), "show . fault:jam");
}

#[test]
fn a_path_with_backslashes_in_the_settings_is_explained() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("proofhouse.toml"), r#"bases = ["C:\Games\cdda"]"#).unwrap();
    let checked = run(folder.path(), "check .");
    assert!(checked.status == 2 && checked.err.contains("forward slashes"), "{}", checked.err);
}

#[test]
fn colours_stay_out_of_a_pipe() {
    let folder = starter();
    fs::write(folder.path().join("brick.json"), BRICK.replace("1 kg", "1 ml")).unwrap();
    let out = run(folder.path(), "check brick.json").out;
    assert!(out.contains("error[") && !out.contains('\u{1b}'), "{out}");
}

#[cfg(windows)]
#[test]
fn one_file_under_two_spellings_is_read_once() {
    let folder = tempfile::tempdir().unwrap();
    let info = r#"[{ "type": "MOD_INFO", "id": "m", "name": "m", "description": "m", "dependencies": ["dda"] }]"#;
    fs::write(folder.path().join("ModInfo.json"), info).unwrap();
    assert!(fine(folder.path(), "check . --target cdda-0.I").contains("Checked 1 file"));
    assert!(fine(folder.path(), r"check .\MODINFO.json --target cdda-0.I").contains("Checked 1 file"));
}

#[cfg(windows)]
#[test]
fn a_save_waits_for_a_file_that_is_held_briefly_and_names_one_that_is_held_for_good() {
    use std::os::windows::fs::OpenOptionsExt;
    const SHARED_FOR_READING: u32 = 1;

    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a.json");
    fs::write(&file, BRICK).unwrap();
    let held = fs::File::options().read(true).share_mode(SHARED_FOR_READING).open(&file).unwrap();
    let refused = run(folder.path(), "set . brick /weight \"2kg\"");
    assert!(refused.status == 2 && refused.err.contains("a.json: another program has it open"), "{}", refused.err);
    assert!(fs::read_to_string(&file).unwrap() == BRICK && file_names(folder.path()) == ["a.json"]);

    std::thread::scope(|scope| {
        scope.spawn(|| proofhouse_project::write_whole(&file, b"[]").unwrap());
        std::thread::sleep(std::time::Duration::from_millis(50));
        drop(held);
    });
    assert_eq!(fs::read_to_string(&file).unwrap(), "[]");
}
