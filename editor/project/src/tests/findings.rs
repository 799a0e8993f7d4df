use super::game::{in_mod, in_mod_unspawned};
use super::*;

fn example(lint: &Lint, text: &str) -> Project {
    match lint.examples_for {
        Target::Native => beside_starter(text),
        release if lint.code == "never-spawns" => in_mod(release, text),
        release => in_mod_unspawned(release, text),
    }
}

#[test]
fn the_starter_set_and_the_built_in_records_have_no_findings() {
    assert_eq!(messages(&Project::starter()), [""; 0]);
    let mut sources = Sources::starter();
    for document in &mut sources.documents {
        document.layer = Layer::Project;
    }
    assert_eq!(messages(&Project::new(sources)), [""; 0]);
}

#[test]
fn each_lints_bad_example_has_its_finding_and_its_good_one_none() {
    for lint in Lint::ALL.iter().filter(|lint| !lint.bad.is_empty()) {
        let mut found = codes(&example(lint, lint.bad));
        found.dedup();
        assert_eq!(found, [lint.code]);
        assert_eq!(messages(&example(lint, lint.good)), [""; 0], "{}", lint.code);
    }
}

#[test]
fn each_examples_fix_settles_its_finding() {
    let mut fixed = 0;
    for lint in Lint::ALL.iter().filter(|lint| !lint.bad.is_empty()) {
        let mut project = example(lint, lint.bad);
        let finding = project.findings()[0].clone();
        if let (Some(fix), Some(key), Some(pointer)) = (finding.fix, finding.record, finding.pointer) {
            project.apply(&Edit::Repair { key, pointer, repair: fix.repair }, None).unwrap();
            assert_eq!(messages(&project), [""; 0], "{}", lint.code);
            fixed += 1;
        }
    }
    assert!(fixed >= 8, "{fixed}");
}

#[test]
fn every_mistake_is_reported_at_once_at_its_own_place() {
    let project = beside_starter(
        r#"{ "type": "ITEM", "subtypes": [ "GUN" ], "id": "mine", "name": "Вяз 楡", "durability": 11,
  "weight": "600 ml", "skill": "rifel", "modes": [ [ "AUTO", "auto", "5" ] ],
  "pocket_data": [ { "pocket_type": "MAGAZIN", "rigd": true } ], "ranged_damage": { "amount": 3 } }"#,
    );
    let expected = [
        "error 1:87 `durability` must be a whole number from 0 to 10, not 11",
        "error 2:13 \"600 ml\" is not a weight: ml measures a volume, so use one of mg, g, kg",
        "error 2:32 There is no skill with the id `rifel`",
        "error 2:70 `modes` must be a whole number of at least 0, not \"5\"",
        "error 3:37 `pocket_type` cannot be \"MAGAZIN\"",
        "error 3:48 `rigd` is not a known key, so it has no effect",
        "error 3:66 This entry of `ranged_damage` needs `damage_type`",
    ];
    assert_eq!(messages(&project), expected);
    assert_eq!(project.findings()[2].help.as_deref(), Some("Did you mean `rifle`?"));
}

#[test]
fn a_broken_record_spoils_neither_its_neighbours_nor_what_refers_to_it() {
    let project = project_of(
        Target::Native,
        r#"[
  { "type": "ITEM", "id": "first", "name": "first", "weight": "1 kg" },
  { "type": "ITEM", "id": "broken", "name": "broken" "weight": "1 kg" },
  { "type": "ITEM", "id": "child", "copy-from": "broken" },
  { "type": "ITEM", "id": "last", "name": "last", "weight": "1 ml" }
]"#,
    );
    assert_eq!(codes(&project), ["syntax", "invalid-quantity"]);
    assert_eq!(messages(&project)[0], "error 3:52 A comma is missing after this");
    assert_eq!(project.findings()[0].id.as_deref(), Some("broken"));
    assert_eq!(project.catalog().items["first"].weight_g, 1000.0);
}

#[test]
fn syntax_errors_name_their_cause() {
    let cases = [
        ("", "The file is empty"),
        ("[ {}, ]", "A comma cannot follow the last record"),
        ("[ {} {} ]", "A comma is missing after this record"),
        ("[ {}", "The file ends before its list is closed"),
        ("[] []", "There is more text after"),
        ("[ 3 ]", "must be a record"),
        ("3", "must be a list of records"),
        ("{ “type”: 1 }", "straight double quotes"),
        ("{ \"type\": ITEM }", "text needs double quotes"),
        ("{ \"type\": \"ITEM,\n \"id\": \"a\" }", "not closed by the end of its line"),
        ("{ \"type\": \"ITEM\", \"weight\": 1e999 }", "too large"),
        (&format!("{{ \"type\": \"ITEM\", \"a\": {}{} }}", "[".repeat(200), "]".repeat(200)), "limit of 128"),
    ];
    for (text, cause) in cases {
        let project = project_of(Target::Native, text);
        let finding = project.findings().iter().find(|finding| finding.code == "syntax");
        assert!(finding.is_some_and(|finding| finding.message.contains(cause)), "{text}: {:?}", messages(&project));
    }
}

#[test]
fn what_a_file_may_hold_depends_on_the_target() {
    let severities = |text: &str| {
        Target::ALL.map(|target| project_of(target, text).findings().first().map(|finding| finding.severity))
    };
    let only_0f = [None, Some(Severity::Error), None, None];
    assert_eq!(severities("\u{feff}[]"), only_0f);
    assert_eq!(severities("[ /* é \"x */ { \"type\": \"mapgen\", \"url\": \"a//b\" } // end\n]"), only_0f);
    assert_eq!(
        severities("{ \"type\": \"mapgen\", \"text\": \"a\tb\" }").map(|found| found.is_none()),
        [false, true, false, false]
    );
    assert_eq!(
        severities("{ \"type\": \"character\", \"id\": \"a\", \"name\": \"a\" }").map(|found| found.is_none()),
        [true, false, false, false]
    );
}

#[test]
fn a_missing_role_is_one_finding_however_many_keys_it_hides() {
    let project = beside_starter(
        r#"{ "type": "ITEM", "id": "mine", "copy-from": "service_pistol", "dispersion": 1, "reload": 2, "recoil": 3 }"#,
    );
    assert_eq!(
        messages(&project),
        ["warning 1:64 `dispersion`, `reload` and `recoil` are ignored, because this record is not declared a gun"]
    );
    assert_eq!(value_of(&project, "mine", "dispersion"), 480);
}

#[test]
fn a_native_field_in_a_game_mod_is_reported_and_leaves_the_derived_value_in_force() {
    let project =
        project_of(Target::Cdda0F, &gun(Target::Cdda0F, "mine", json!({ "1h_recoil_multiplier": 9 })).to_string());
    assert!(messages(&project).iter().any(|message| message.contains("exists only in the native target")));
    assert_eq!(project.catalog().items["mine"].one_hand.recoil, None);
}

#[test]
fn a_fault_of_a_parent_is_not_repeated_on_its_children() {
    let parent = gun(Target::Native, "parent", json!({ "copy-from": "service_pistol", "min_cycle_recoil": 9000 }));
    let child = gun(Target::Native, "child", json!({ "copy-from": "parent" }));
    assert_eq!(codes(&beside_starter(&json!([parent, child]).to_string())), ["cannot-cycle"]);
}

#[test]
fn an_edit_renews_the_findings_of_records_that_depend_on_it() {
    let mut project = Project::starter();
    assert!(project.findings().is_empty());
    set(&mut project, "fault:bolt_open", "/id", json!("bolt_opened"));
    assert_eq!(project.findings()[0].id.as_deref(), Some("bolt_rifle"));
    project.undo();
    set(&mut project, "pistol_ball", "/recoil", json!(100));
    assert_eq!(codes(&project), ["cannot-cycle"; 4]);
}

#[test]
fn a_type_that_only_looks_right_does_not_drop_its_record_in_silence() {
    let found = |name| codes(&project_of(Target::Native, &json!([{ "type": name, "id": "brick" }]).to_string())).len();
    assert_eq!([" ITEM ", "ＩＴＥＭ", "mapgen"].map(found), [1, 1, 0]);
}

#[test]
fn the_checks_agree_with_the_engine_on_whether_a_gun_is_manual() {
    let by_trigger = json!({ "type": "ITEM", "subtypes": ["GUN"], "id": "by_trigger", "copy-from": "service_pistol",
        "min_cycle_recoil": 0, "trigger": { "kind": "manual" } });
    let overruled = gun(
        Target::Native,
        "overruled",
        json!({ "skill": "rifle", "manual_action_cost": 60, "trigger": { "kind": "semi" } }),
    );
    let project = beside_starter(&json!([by_trigger, overruled]).to_string());
    assert!(project.catalog().items["by_trigger"].is_manual());
    assert!(!project.catalog().items["overruled"].is_manual());
    let codes = codes(&project);
    assert!(!codes.contains(&"impossible-fault") && !codes.contains(&"manual-without-fault"), "{codes:?}");
}

#[test]
fn a_goal_does_not_count_as_spawning_its_weapon() {
    let text = r#"[
        { "type": "ITEM", "subtypes": [ "GUN" ], "id": "mine", "copy-from": "glock_19", "name": "my pistol" },
        { "type": "goal", "id": "kills", "weapon": "mine", "measure": "hits_to_kill" }
    ]"#;
    assert!(in_mod(Target::Cdda0I, text).findings().iter().any(|finding| finding.code == "never-spawns"));
}

#[test]
fn an_actor_under_an_unbelievable_load_gets_a_note() {
    let mut project = Project::starter();
    set(&mut project, "ballistic_shield", "/weight", json!("700 kg"));
    let is_note = |finding: &Finding| finding.code == "overfull-set" && finding.message.contains("can carry only");
    assert!(project.findings().iter().any(is_note), "{:?}", project.findings());
}
