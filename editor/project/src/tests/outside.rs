//! Changes that others make on disk, and edits that outlive a crash.

use std::fs;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::files::{open, write};
use super::*;

const FILE: &str = "[
  { \"type\": \"ITEM\", \"id\": \"brick\", \"name\": \"brick\", \"weight\": \"1 kg\", \"volume\": \"1 L\" },
  { \"type\": \"recipe\", \"result\": \"brick\", \"time\": \"1 m\" },
  { \"type\": \"ITEM\", \"id\": \"tile\", \"name\": \"tile\", \"weight\": \"2 kg\" }
]
";

fn project_on_disk() -> (tempfile::TempDir, Project) {
    let root = tempfile::tempdir().unwrap();
    write(root.path(), "m.json", FILE);
    let project = open(root.path());
    (root, project)
}

fn text<'a>(project: &'a Project, name: &str) -> &'a str {
    project.documents().iter().find(|document| document.name == name).unwrap().text()
}

#[test]
fn with_no_edits_files_that_change_come_and_go_are_reloaded() {
    let (root, mut project) = project_on_disk();
    write(root.path(), "a.json", r#"{ "type": "ITEM", "id": "slab", "copy-from": "tile" }"#);
    write(root.path(), "m.json", FILE.replace("2 kg", "3 kg"));
    assert!(project.may_have_changed(&project.root().unwrap().join("m.json")));
    assert_eq!(project.read_again(&[]).unwrap().files, ["a.json", "m.json"]);
    assert_eq!(value_of(&project, "slab", "weight"), "3 kg");
    assert!(!project.may_have_changed(&project.root().unwrap().join("m.json")) && !project.has_unsaved_work());

    fs::remove_file(root.path().join("m.json")).unwrap();
    project.read_again(&[]).unwrap();
    assert!(codes(&project) == ["missing-parent"] && !project.has_unsaved_work());
}

#[test]
fn changes_to_other_fields_and_records_merge_and_the_history_still_holds() {
    let (root, mut project) = project_on_disk();
    set(&mut project, "brick", "/weight", json!("5 kg"));
    project.apply(&Edit::Duplicate(key_of(&project, "brick")), None).unwrap();
    let theirs = FILE.replace("1 L", "9 L").replace("1 m", "2 m").replace('\n', "\r\n");
    write(root.path(), "m.json", &theirs);
    write(root.path(), "a.json", "[]");
    assert!(matches!(project.save(), Err(SaveError::ChangedOnDisk(_))));
    assert_eq!(project.read_again(&[]).unwrap().conflicts, []);
    project.save().unwrap();

    let saved = fs::read_to_string(root.path().join("m.json")).unwrap();
    let lines: Vec<_> = saved.split("\r\n").filter(|line| !line.contains("brick_copy")).collect();
    assert_eq!(lines.join("\r\n"), theirs.replace("1 kg", "5 kg"));
    assert_eq!(key_of(&project, "brick_copy").entry, 1);
    for _ in 0..3 {
        project.undo();
    }
    assert_eq!(text(&project, "m.json"), FILE);
}

#[test]
fn only_a_true_conflict_asks_and_each_answer_is_kept() {
    let (root, mut project) = project_on_disk();
    set(&mut project, "brick", "/weight", json!("5 kg"));
    set(&mut project, "brick", "/volume", json!("9 L"));
    set(&mut project, "tile", "/weight", json!("6 kg"));
    write(root.path(), "m.json", FILE.replace("1 kg", "7 kg").replace("1 L", "9 L").replace("2 kg", "8 kg"));
    let mut conflicts = project.read_again(&[]).unwrap().conflicts;
    let places: Vec<_> = conflicts
        .iter()
        .map(|conflict| format!("{:?}{} {} {}", conflict.record, conflict.pointer, conflict.mine, conflict.theirs))
        .collect();
    assert_eq!(places, [r#"Some("brick")/weight "5 kg" "7 kg""#, r#"Some("tile")/weight "6 kg" "8 kg""#]);
    assert!(matches!(project.save(), Err(SaveError::ChangedOnDisk(_))));

    conflicts[1].keeps_mine = false;
    assert_eq!(project.read_again(&conflicts).unwrap().conflicts, []);
    assert_eq!(text(&project, "m.json"), FILE.replace("1 kg", "5 kg").replace("1 L", "9 L").replace("2 kg", "8 kg"));
}

#[test]
fn an_answer_does_not_cover_a_change_made_after_the_question() {
    let (root, mut project) = project_on_disk();
    set(&mut project, "brick", "/weight", json!("5 kg"));
    write(root.path(), "m.json", FILE.replace("1 kg", "7 kg"));
    let asked = project.read_again(&[]).unwrap().conflicts;
    write(root.path(), "m.json", FILE.replace("1 kg", "8 kg"));
    assert_eq!(project.read_again(&asked).unwrap().conflicts[0].theirs, "\"8 kg\"");
}

#[test]
fn a_deleted_file_asks_before_an_edit_is_lost() {
    let (root, mut project) = project_on_disk();
    set(&mut project, "brick", "/weight", json!("5 kg"));
    fs::remove_file(root.path().join("m.json")).unwrap();
    assert!(matches!(project.save(), Err(SaveError::ChangedOnDisk(_))));
    let conflicts = project.read_again(&[]).unwrap().conflicts;
    assert_eq!((conflicts.len(), conflicts[0].record.as_deref()), (1, Some("brick")));
    project.read_again(&conflicts).unwrap();
    project.save().unwrap();
    assert_eq!(value_of(&open(root.path()), "brick", "weight"), "5 kg");
}

fn with_conflict_markers() -> String {
    FILE.replace("  { \"type\": \"recipe\"", "<<<<<<< HEAD\n=======\n>>>>>>> theirs\n  { \"type\": \"recipe\"")
        .replace("2 kg", "8 kg")
}

#[test]
fn a_file_with_conflict_markers_is_not_merged_and_either_choice_keeps_both_versions() {
    let mine = FILE.replace("1 kg", "5 kg");
    let theirs = with_conflict_markers();
    for (keeps_mine, chosen, copy, not_chosen) in
        [(true, &mine, "m.json.from-disk", &theirs), (false, &theirs, "m.json.mine", &mine)]
    {
        let (root, mut project) = project_on_disk();
        set(&mut project, "brick", "/weight", json!("5 kg"));
        write(root.path(), "m.json", &theirs);
        let mut conflicts = project.read_again(&[]).unwrap().conflicts;
        assert_eq!(conflicts[0].cause, "The file on disk has the conflict markers of a git merge, from line 3.");
        assert!(project.save().is_err() && text(&project, "m.json") == mine);
        conflicts[0].keeps_mine = keeps_mine;
        assert_eq!(project.read_again(&conflicts).unwrap().copies.len(), 1);
        project.save().unwrap();
        let read = |name: &str| fs::read_to_string(root.path().join(name)).unwrap();
        assert_eq!([&read("m.json"), &read(copy)], [chosen, not_chosen]);
    }
}

#[test]
fn edits_that_waited_for_a_git_merge_to_be_finished_are_merged_unasked() {
    let (root, mut project) = project_on_disk();
    set(&mut project, "brick", "/weight", json!("5 kg"));
    write(root.path(), "m.json", with_conflict_markers());
    assert_eq!(project.read_again(&[]).unwrap().conflicts.len(), 1);
    assert_eq!(messages(&open(root.path())), ["error 3:1 A git merge has left its conflict markers here"]);
    write(root.path(), "m.json", FILE.replace("2 kg", "8 kg"));
    assert_eq!(project.read_again(&[]).unwrap().conflicts, []);
    assert_eq!(text(&project, "m.json"), FILE.replace("1 kg", "5 kg").replace("2 kg", "8 kg"));
}

#[test]
fn a_cut_off_recovery_file_gives_up_the_files_before_the_cut() {
    let (root, _) = project_on_disk();
    write(root.path(), "n.json", FILE.replace("brick", "block").replace("tile", "slab"));
    let mut project = open(root.path());
    for id in ["brick", "block"] {
        set(&mut project, id, "/weight", json!("5 kg"));
    }
    let stored = serde_json::to_vec(&project.unsaved().unwrap()).unwrap();
    let Err(RecoveryError::CutOff(Some(rest))) = UnsavedWork::parse(&stored[..stored.len() - 20]) else { panic!() };
    assert!(rest.file_names().eq(["m.json"]) && rest.belongs_to(&project) && !rest.belongs_to(&Project::starter()));
    assert!(matches!(UnsavedWork::parse(&stored[..200]), Err(RecoveryError::CutOff(None))));
    assert!(matches!(UnsavedWork::parse(br#"{ "proofhouse_recovery": 2 }"#), Err(RecoveryError::Newer(2))));
}

#[test]
fn a_record_renamed_here_takes_a_change_made_there() {
    let (root, mut project) = project_on_disk();
    project.apply(&Edit::Rename { key: key_of(&project, "tile"), id: "slate".into() }, None).unwrap();
    write(root.path(), "m.json", FILE.replace("2 kg", "8 kg"));
    assert_eq!(project.read_again(&[]).unwrap().conflicts, []);
    assert_eq!(value_of(&project, "slate", "weight"), "8 kg");
}

#[test]
fn a_reading_from_before_a_save_is_not_taken_for_a_change() {
    let (_root, mut project) = project_on_disk();
    let reading = project.reader().unwrap()().unwrap();
    set(&mut project, "brick", "/weight", json!("5 kg"));
    project.save().unwrap();
    assert!(project.reload_from(reading, &[]).is_none() && value_of(&project, "brick", "weight") == "5 kg");
}

#[test]
fn edits_to_different_fields_merge_to_what_making_them_in_turn_gives() {
    let root = tempfile::tempdir().unwrap();
    Project::starter().save_into(root.path()).unwrap();
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(1);
    for round in 0..8 {
        let mut sides = [(); 3].map(|()| open(root.path()));
        let ids: Vec<String> = sides[0]
            .all(Kind::Item, false)
            .iter()
            .filter(|(_, record)| !record.is_built_in)
            .map(|(_, record)| record.id().into())
            .collect();
        for (side, field) in [(0, "weight"), (1, "volume")].into_iter().cycle().take(60) {
            let id = &ids[dice.random_range(0..ids.len())];
            let choice = dice.random_range(0..6);
            let name = format!("new_{round}_{}", dice.random::<u32>());
            for project in sides.get_disjoint_mut([side, 2]).unwrap() {
                let key = key_of(project, id);
                let pointer = format!("/{field}");
                let edit = match choice {
                    0 => Edit::Remove { key, pointer },
                    1 => Edit::Add { file: "guns", record: json!({ "type": "ITEM", "id": name, "name": name }) },
                    _ => Edit::Repair {
                        key,
                        pointer,
                        repair: Repair::Set(json!(format!("{round}{choice} {}", ["g", "ml"][side]))),
                    },
                };
                // Taking a value out also takes out modifiers, which both sides would then touch.
                let has_modifiers = ["relative", "proportional"]
                    .iter()
                    .any(|key| project.lookup(id).unwrap().1.record.value().get(key).is_some());
                project.apply_all(Some(edit).filter(|_| !has_modifiers).as_slice(), None).unwrap();
            }
        }
        sides[1].save().unwrap();
        assert_eq!(sides[0].read_again(&[]).unwrap().conflicts, []);
        let values = |project: &Project| {
            project.all(Kind::Item, false).iter().map(|(_, record)| record.record.value().clone()).collect::<Vec<_>>()
        };
        assert_eq!(values(&sides[0]), values(&sides[2]), "round {round}");
        sides[0].save().unwrap();
    }
}

#[test]
fn a_save_that_was_cut_short_is_finished_from_the_recovery_copy() {
    let (root, _) = project_on_disk();
    write(root.path(), "n.json", FILE.replace("brick", "block").replace("tile", "slab"));
    let mut project = open(root.path());
    for id in ["brick", "block"] {
        set(&mut project, id, "/weight", json!("5 kg"));
    }
    project.apply(&Edit::Create(Template::named("Melee weapon").unwrap().clone()), None).unwrap();
    let stored = serde_json::to_vec(&project.unsaved().unwrap()).unwrap();
    write(root.path(), "m.json", text(&project, "m.json"));
    write(root.path(), "n.json", FILE.replace("brick", "block").replace("tile", "slab").replace("2 kg", "8 kg"));

    let (mut restored, absorbed) = UnsavedWork::parse(&stored).unwrap().restore(&Default::default()).unwrap();
    assert_eq!((absorbed.conflicts.len(), restored.save().unwrap()), (0, 2));
    let weights = ["brick", "block", "slab", "new_weapon"].map(|id| value_of(&open(root.path()), id, "weight"));
    assert_eq!(weights, ["5 kg", "5 kg", "8 kg", "1 kg"]);
}

#[test]
fn a_recovery_file_of_the_first_format_opens_even_if_its_folder_is_gone() {
    let stored = r#"{ "proofhouse_recovery": 1, "root": "no/such/folder", "bases": [], "asked_target": null, "target": "native",
        "files": [ { "name": "m.json", "saved": "[]", "text": "{ \"type\": \"ITEM\", \"id\": \"brick\" }" } ] }"#;
    let (project, _) = UnsavedWork::parse(stored.as_bytes()).unwrap().restore(&Default::default()).unwrap();
    assert!(project.root().is_none() && project.has_unsaved_work() && project.lookup("brick").is_ok());
}

#[test]
fn a_read_only_file_stops_the_save_before_any_file_is_replaced() {
    let (root, _) = project_on_disk();
    write(root.path(), "n.json", r#"{ "type": "ITEM", "id": "block", "name": "block" }"#);
    let mut permissions = root.path().join("n.json").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(root.path().join("n.json"), permissions).unwrap();
    let mut project = open(root.path());
    for id in ["brick", "block"] {
        set(&mut project, id, "/weight", json!("5 kg"));
    }
    assert!(project.save().unwrap_err().to_string().ends_with("n.json: the file is read-only"));
    assert_eq!(
        (fs::read_to_string(root.path().join("m.json")).unwrap(), project.unsaved().unwrap().file_names().count()),
        (FILE.into(), 2)
    );
}

#[test]
fn a_vanished_folder_keeps_the_edits_for_another_one() {
    let (root, mut project) = project_on_disk();
    let new_home = tempfile::tempdir().unwrap();
    set(&mut project, "brick", "/weight", json!("5 kg"));
    root.close().unwrap();
    assert!(matches!(project.save(), Err(SaveError::Vanished(_))) && project.read_again(&[]).is_err());
    project.save_into(new_home.path()).unwrap();
    assert_eq!(fs::read_to_string(new_home.path().join("m.json")).unwrap(), FILE.replace("1 kg", "5 kg"));
}
