//! Mods for an older release, rewritten on the made-up 0.I.

use super::game::{errors, in_mod_unspawned};
use super::*;

fn upgraded_project(from: Target, text: &str) -> Project {
    let mut project = in_mod_unspawned(Target::Cdda0I, text);
    project.apply_all(&project.upgrade(from).edits, None).unwrap();
    assert_eq!(project.upgrade(from).edits, [], "a second run changes something");
    project
}

fn upgraded(from: Target, records: Value) -> Value {
    serde_json::from_str(text_of(&upgraded_project(from, &records.to_string()))).unwrap()
}

fn item(type_name: &str, id: &str, fields: Value) -> Value {
    let mut item = json!({ "type": type_name, "id": id, "name": id });
    item.as_object_mut().unwrap().extend(fields.as_object().cloned().unwrap());
    item
}

#[test]
fn comments_order_and_line_ends_survive_and_one_undo_takes_it_back() {
    let lines = |middle: [&str; 5]| {
        let head = ["[", "\t{", "\t\t\"id\": \"club\", // the old one", "\t\t\"//\": \"kept\","];
        [&head[..], &middle, &["\t\t\"name\": \"club\"", "\t}", "]", ""]].concat().join("\r\n")
    };
    let tabbed =
        |members: [&str; 5]| lines(members.map(|member| format!("\t\t{member},")).each_ref().map(String::as_str));
    let old = tabbed([r#""type": "TOOL""#, r#""weight": 600"#, r#""bashing": 8"#, r#""cutting": 2"#, r#""to_hit": 1"#]);
    let mut project = upgraded_project(Target::Cdda0F, &old);
    let damage = r#""melee_damage": { "bash": 8, "cut": 2 }"#;
    let new = [r#""type": "ITEM""#, r#""subtypes": [ "TOOL" ]"#, r#""weight": "600 g""#, damage, r#""to_hit": 1"#];
    assert_eq!(text_of(&project), tabbed(new));
    project.undo();
    assert_eq!(text_of(&project), old);
}

#[test]
fn a_child_keeps_what_it_used_to_inherit() {
    let worn = json!({ "bashing": 4, "cutting": 9, "flags": ["STAB"], "covers": ["ARM_EITHER"], "coverage": 70, "encumbrance": 5 });
    let child = json!({ "copy-from": "parent", "bashing": 6, "relative": { "cutting": 1 }, "max_encumbrance": 8 });
    let records = upgraded(Target::Cdda0F, json!([item("ARMOR", "child", child), item("ARMOR", "parent", worn)]));
    assert_eq!(records[0]["melee_damage"], json!({ "bash": 6, "stab": 10 }));
    assert_eq!(records[0]["armor"], json!([{ "covers": ["arm_l", "arm_r"], "coverage": 70, "encumbrance": [5, 8] }]));
    assert_eq!(
        [&records[1]["sided"], &records[1]["to_hit"], &records[1]["flags"]],
        [&json!(true), &json!(0), &json!([])]
    );
}

#[test]
fn a_bare_number_gets_the_unit_that_it_had() {
    let records = upgraded(
        Target::Cdda0F,
        json!([
            item("GUN", "laser", json!({ "ups_charges": 5, "volume": 2, "price": 5000, "relative": { "weight": -100 } })),
            item("BOOK", "manual", json!({ "time": 20, "skill": "rifle" })),
            item("COMESTIBLE", "bread", json!({ "spoils_in": 48, "freezing_point": 14, "charges": 2 })),
            { "type": "recipe", "result": "rock", "time": 30000, "activity_level": "fake" },
        ]),
    );
    let wanted = [
        ("/0/energy_drain", json!("5 kJ")),
        ("/0/volume", json!("500 ml")),
        ("/0/price", json!("50 USD")),
        ("/0/relative/weight", json!("-100 g")),
        ("/1/time", json!("20 m")),
        ("/1/read_skill", json!("rifle")),
        ("/2/spoils_in", json!("2 d")),
        ("/2/freezing_point", json!(-10)),
        ("/2/stackable", json!(true)),
        ("/3/time", json!("5 m")),
    ];
    for (pointer, value) in wanted {
        assert_eq!(records.pointer(pointer), Some(&value), "{pointer}");
    }
}

#[test]
fn mending_methods_become_fixes_and_items_list_faults_as_objects() {
    let method = json!({ "id": "file", "name": "File it", "success_msg": "Done.", "time": "2 m", "skills": [{ "id": "rifle", "level": 1 }], "turns_into": "fault_gun_dirt" });
    let fault =
        json!({ "type": "fault", "id": "burr", "name": "Burr", "description": "Rough.", "mending_methods": [method] });
    let gun = item("GUN", "mine", json!({ "copy-from": "glock_19", "extend": { "faults": ["burr"] } }));
    let project = upgraded_project(Target::Cdda0F, &json!([fault, gun]).to_string());
    let fix = |key| value_of(&project, "fault_fix:burr_file", key);
    assert_eq!(
        [fix("faults_removed"), fix("faults_added"), fix("skills")],
        [json!(["burr"]), json!(["fault_gun_dirt"]), json!({ "rifle": 1 })]
    );
    assert!(each(&value_of(&project, "mine", "faults")).contains(&json!({ "fault": "burr" })));
    assert_eq!(errors(&project), [""; 0]);
}

#[test]
fn the_same_text_is_rewritten_by_the_release_that_it_was_meant_for() {
    let group = json!([{ "type": "item_group", "id": "guns_pistol_common", "items": [["rock", 5]] }]);
    assert_eq!(upgraded(Target::Cdda0F, group.clone())[0]["extend"], json!({ "items": [["rock", 5]] }));
    assert_eq!(upgraded(Target::Cdda0H, group.clone()), group);
    let both = item(
        "GENERIC",
        "heavy",
        json!({ "copy-from": "rock", "relative": { "weight": "1 kg" }, "proportional": { "weight": 3 } }),
    );
    assert_eq!(upgraded(Target::Cdda0H, json!([both]))[0].get("proportional"), None);
}

#[test]
fn other_roles_become_subtypes_and_what_needs_a_decision_is_a_finding() {
    let fields = json!({ "ammo": "9mm", "gun_data": { "ammo": ["223"], "skill": "rifle" }, "rand_charges": [1, 2] });
    let project = upgraded_project(Target::Cdda0H, &json!([item("TOOL", "driver", fields)]).to_string());
    let written = project.lookup("driver").unwrap().1.record.value();
    assert_eq!(
        [&written["subtypes"], &written["tool_ammo"], &written["ammo"]],
        [&json!(["TOOL", "GUN"]), &json!("9mm"), &json!(["223"])]
    );
    assert!(messages(&project).iter().any(|message| message.contains("To decide") && message.contains("[ 1, 2 ]")));
}

#[test]
fn migrated_ids_are_replaced_wherever_their_place_is_known() {
    let records = upgraded(
        Target::Cdda0I,
        json!([
            { "type": "MIGRATION", "id": "stone", "replace": "rock" },
            { "type": "item_group", "id": "loot", "items": [["stone", 5]] },
            { "type": "MONSTER", "id": "slinger", "name": "stone", "starting_ammo": { "stone": 3 } },
        ]),
    );
    assert_eq!([&records[1]["items"][0][0], &records[2]["name"], &records[0]["id"]], ["rock", "stone", "stone"]);
    assert_eq!(records[2]["starting_ammo"], json!({ "rock": 3 }));
}

#[test]
fn what_a_parent_used_to_hand_down_is_kept_or_asked_about() {
    let records = upgraded(
        Target::Cdda0F,
        json!([
            item("ARMOR", "plate", json!({ "coverage": 90, "flags": ["STAB", "ONLY_ONE"] })),
            item("ARMOR", "helm", json!({ "copy-from": "plate", "covers": ["torso"], "cutting": 9 })),
            item("ARMOR", "cap", json!({ "copy-from": "plate", "delete": { "flags": ["ONLY_ONE"] } })),
            item("GENERIC", "orphan", json!({ "copy-from": "gone", "bashing": 5 })),
            { "type": "recipe", "result": "rock", "proficiencies": [{ "fail_multiplier": 2 }, { "fail_multiplier": 3 }] },
        ]),
    );
    assert_eq!([&records[1]["armor"][0]["coverage"], &records[1]["melee_damage"]["stab"]], [90, 9]);
    for (place, key) in [(0, "armor"), (2, "max_worn"), (3, "melee_damage")] {
        assert!(records[place][format!("//upgrade {key}")].is_string(), "{key}");
    }
    let note = records[4]["//upgrade fail_multiplier"].as_str().unwrap();
    assert!(note.contains("It was 2.") && note.contains("It was 3."));
}

#[test]
fn a_note_for_translators_outside_a_text_is_an_error_in_0i_and_becomes_a_comment() {
    let text = json!([item("ITEM", "mine", json!({ "copy-from": "rock", "//~": "a pun" }))]).to_string();
    assert_eq!(errors(&in_mod_unspawned(Target::Cdda0I, &text)).len(), 1);
    assert_eq!(errors(&upgraded_project(Target::Cdda0H, &text)), [""; 0]);
}
