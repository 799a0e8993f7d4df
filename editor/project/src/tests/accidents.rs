//! Everyday accidents, which must lose nothing and misread nothing.

use std::fs;

use super::files::{open, write};
use super::*;

fn bricks(count: usize, weight: &str) -> String {
    let brick = |number| json!({ "type": "ITEM", "id": format!("brick_{number}"), "name": "brick", "weight": weight });
    layout::format(&(0..count).map(brick).collect::<Value>().to_string()).unwrap()
}

#[test]
fn writers_who_all_read_before_any_saved_lose_no_edit() {
    const WRITERS: usize = 6;
    let root = tempfile::tempdir().unwrap();
    write(root.path(), "a.json", bricks(WRITERS, "1 g"));
    let barrier = std::sync::Barrier::new(WRITERS);
    std::thread::scope(|scope| {
        for number in 0..WRITERS {
            let root = root.path();
            let barrier = &barrier;
            scope.spawn(move || {
                let mut project = open(root);
                set(&mut project, &format!("brick_{number}"), "/weight", json!("2 g"));
                barrier.wait();
                project.merge_and_save().unwrap();
            });
        }
    });
    assert_eq!(fs::read_to_string(root.path().join("a.json")).unwrap(), bricks(WRITERS, "2 g"));
    assert_eq!(fs::read_dir(root.path()).unwrap().count(), 1);
}

#[test]
fn the_second_writer_of_one_field_is_told_and_writes_nothing() {
    let root = tempfile::tempdir().unwrap();
    write(root.path(), "a.json", bricks(1, "1 g"));
    let mut projects = [open(root.path()), open(root.path())];
    set(&mut projects[0], "brick_0", "/weight", json!("2 g"));
    set(&mut projects[1], "brick_0", "/weight", json!("3 g"));
    projects[0].merge_and_save().unwrap();
    assert!(projects[1].merge_and_save().unwrap_err().to_string().contains("`/weight` of `brick_0`"));
    assert_eq!(value_of(&open(root.path()), "brick_0", "weight"), "2 g");
}

#[cfg(unix)]
#[test]
fn a_save_reaches_every_name_of_a_file_and_no_output_replaces_it_under_any() {
    let root = tempfile::tempdir().unwrap();
    write(root.path(), "a.json", bricks(1, "1000 g"));
    fs::hard_link(root.path().join("a.json"), root.path().join("other.csv")).unwrap();
    let mut project = open(root.path());
    set(&mut project, "brick_0", "/weight", json!("2 g"));
    project.save().unwrap();
    assert!(matches!(write_output(&root.path().join("other.csv"), b"id,name"), Err(SaveError::WouldReplaceContent(_))));
    assert_eq!(fs::read_to_string(root.path().join("other.csv")).unwrap(), bricks(1, "2 g"));
    assert_eq!(fs::read_dir(root.path()).unwrap().count(), 2);
}

#[test]
fn an_output_replaces_only_a_file_of_its_own_sort() {
    let root = tempfile::tempdir().unwrap();
    let sheet = b"id,name";
    let kept = [("a.json", "[]"), ("b.json", "<<<<<<< HEAD"), ("proofhouse.toml", ""), ("our.schema.json", "{}")];
    for (name, text) in kept {
        write(root.path(), name, text);
        assert!(write_output(&root.path().join(name), sheet).is_err(), "{name}");
    }
    write(root.path(), "old.csv", "id,weight");
    write_output(&root.path().join("old.csv"), sheet).unwrap();
    write_output(&root.path().join("our.schema.json"), br#"{ "type": "object" }"#).unwrap();
}

#[cfg(unix)]
#[test]
fn a_link_to_nothing_is_at_most_a_warning() {
    let root = tempfile::tempdir().unwrap();
    write(root.path(), "modinfo.json", r#"[{ "type": "MOD_INFO", "id": "mine", "name": "Mine" }]"#);
    for name in [".#modinfo.json", "README.txt", "gone.json"] {
        std::os::unix::fs::symlink("nowhere", root.path().join(name)).unwrap();
    }
    let serious: Vec<_> =
        messages(&open(root.path())).into_iter().filter(|message| !message.starts_with("note")).collect();
    assert_eq!(serious, ["warning 1:1 This is a link to a file that is not there"]);
}

#[test]
fn files_of_other_programs_are_not_content_outside_a_mod() {
    let root = tempfile::tempdir().unwrap();
    write(root.path(), "package.json", r#"{ "name": "site", "type": "module" }"#);
    write(root.path(), "node_modules/left/index.json", "[ 1 ]");
    write(root.path(), "tools/settings.json", r#"{ "colour": "red" }"#);
    assert_eq!(codes(&open(root.path())), [""; 0]);
    write(root.path(), "proofhouse.toml", "");
    assert_eq!(codes(&open(root.path())), ["wrong-type"]);
    write(root.path(), "proofhouse.toml", r#"exclude = ["tools"]"#);
    assert_eq!(codes(&open(root.path())), [""; 0]);
}

#[test]
fn a_fix_that_could_mean_two_numbers_is_a_guess() {
    let is_safe = |field: &str| {
        let project = project_of(Target::Native, &format!(r#"{{ "type": "ITEM", "id": "a", "name": "a", {field} }}"#));
        project.findings()[0].fix.as_ref().unwrap().is_safe
    };
    let guesses =
        [r#""weight": "3.000 g""#, r#""weight": "1.250 kg""#, r#""volume": "1.500 L""#, r#""to_hit": "1.000""#];
    assert_eq!(guesses.map(is_safe), [false; 4]);
    assert_eq!([r#""weight": "0.780 kg""#, r#""weight": "1.25 kg""#, r#""to_hit": "1000""#].map(is_safe), [true; 3]);
}

#[test]
fn many_edits_in_one_step_give_the_text_of_making_them_in_turn_and_undo_as_one() {
    let before = bricks(40, "0.78 kg");
    let after = bricks(40, "780 g");
    let mut project = project_of(Target::Native, &before);
    assert_eq!((project.fix_safely(), text_of(&project)), (40, after.as_str()));
    project.undo();
    assert_eq!(text_of(&project), before);
}

#[test]
fn a_file_in_the_house_layout_stays_in_it_whatever_is_edited() {
    let mut project = Project::starter();
    for number in 0..12 {
        let element = json!(format!("A_RATHER_LONG_FLAG_{number}"));
        project
            .apply(&Edit::Include { key: key_of(&project, "bolt_rifle"), field: "flags".into(), element }, None)
            .unwrap();
    }
    set(&mut project, "service_pistol", "/flags", json!([]));
    set(&mut project, "scenario:shield_wall", "/actors/0/name", json!("a name ".repeat(20)));
    for template in Template::all() {
        project.apply(&Edit::Create(template.clone()), None).unwrap();
    }
    for document in project.documents().iter().filter(|document| document.layer == Layer::Project) {
        assert_eq!(layout::format(document.text()).as_deref(), Some(document.text()), "{}", document.name);
    }
    let checked_out = bricks(2, "1 g").replace('\n', "\r\n");
    assert_eq!(
        [layout::format(&checked_out), layout::format(Document::EMPTY)],
        [Some(checked_out), Some(Document::EMPTY.into())]
    );
}

#[test]
fn a_slip_in_a_team_or_a_flag_is_a_warning_and_names_that_differ_on_purpose_are_not() {
    let slips = |teams: [&str; 3]| {
        let actors: Value =
            (0..3).map(|index| json!({ "name": index.to_string(), "team": teams[index], "at": [index, 0] })).collect();
        let project = beside_starter(
            &json!({ "type": "range_scenario", "id": "mine", "name": "Mine", "actors": actors }).to_string(),
        );
        let found = project.findings().iter().filter(|finding| finding.code == "near-name");
        found.map(|finding| finding.pointer.clone().unwrap()).collect::<Vec<_>>()
    };
    assert_eq!(slips(["Blue", "blue", "blue"]), ["/actors/0/team"]);
    assert_eq!(slips(["blue", "bleu", "red"]), ["/actors/1/team"]);
    assert_eq!([slips(["squad 1", "squad 2", "red"]), slips(["team a", "team b", "TeamC"])].concat(), [""; 0]);
    let mut project = Project::starter();
    set(&mut project, "fault:bolt_open", "/flags/0", json!("TRY_MEND_ONFIRE"));
    let finding = project.findings().iter().find(|finding| finding.code == "near-name").unwrap();
    assert_eq!(finding.help.as_deref(), Some("Did you mean `TRY_MEND_ON_FIRE`?"));
}

#[test]
fn an_edit_refused_for_a_repeated_key_names_it_and_its_line() {
    let mut project =
        project_of(Target::Native, "{ \"type\": \"ITEM\", \"id\": \"a\", \"name\": \"a\",\n\"name\": \"b\" }");
    let edit = Edit::Set { key: key_of(&project, "a"), pointer: "/to_hit".into(), value: json!(1) };
    assert!(
        project
            .apply(&edit, None)
            .unwrap_err()
            .to_string()
            .starts_with("mine.json:2: the record has the key `name` twice")
    );
}

#[test]
fn a_base_is_built_only_when_asked_even_along_the_longest_line_or_past_a_number_too_large() {
    let [base, root] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let child = |number: usize| json!({ "type": "ITEM", "id": format!("brick_{number}"), "copy-from": format!("brick_{}", number - 1), "relative": { "weight": "1 g" } });
    write(base.path(), "a.json", bricks(1, "1 g"));
    write(base.path(), "b.json", (1..250).map(child).collect::<Value>().to_string());
    write(base.path(), "c.json", r#"[{ "type": "ITEM", "id": "huge", "name": "huge", "to_hit": 1e999 }]"#);
    write(
        root.path(),
        "a.json",
        json!([child(250), { "type": "ITEM", "id": "heir", "copy-from": "huge" }]).to_string(),
    );
    let project =
        Project::open(root.path(), &Options { bases: vec![base.path().into()], ..Options::default() }).unwrap();
    assert_eq!(value_of(&project, "brick_250", "weight"), "251 g");
    assert!(project.findings().is_empty() && !project.lookup("heir").unwrap().1.is_complete);
}
