use super::*;

const FILE: &str = r#"[
  {
    "type": "ITEM",
    "id": "brick",
    "//": "café",
    "weight": "2 kg", // heavy
    "flags": [ "STURDY" ],
    "1h_melee_speed_multiplier": 1.250,
    "name": { "str": "brick" }
  },
  { "type": "someone_elses", "deep": [1, 2e3] }
]
"#;

/// The same file as people save it.
fn styles() -> [String; 3] {
    [FILE.into(), FILE.replace('\n', "\r\n"), FILE.replace("  ", "\t")]
}

/// Asserts that an edit changes exactly `old` to `new` in every style, and that undo restores it.
#[track_caller]
fn assert_edit(edit: impl Fn(RecordKey) -> Edit, old: &str, new: &str) {
    for (index, text) in styles().iter().enumerate() {
        let restyle = |part: &str| [part.into(), part.replace('\n', "\r\n"), part.replace("  ", "\t")][index].clone();
        let mut project = project_of(Target::Native, text);
        project.apply(&edit(key_of(&project, "brick")), None).unwrap();
        assert!(text.contains(&restyle(old)));
        assert_eq!(text_of(&project), text.replacen(&restyle(old), &restyle(new), 1));
        project.undo();
        assert_eq!(text_of(&project), text);
        assert!(!project.has_unsaved_work());
    }
}

fn setting(pointer: &'static str, value: Value) -> impl Fn(RecordKey) -> Edit {
    move |key| Edit::Set { key, pointer: pointer.into(), value: value.clone() }
}

fn removing(pointer: &'static str) -> impl Fn(RecordKey) -> Edit {
    move |key| Edit::Remove { key, pointer: pointer.into() }
}

#[test]
fn setting_a_value_changes_that_value_alone() {
    assert_edit(setting("/weight", json!("3 kg")), "2 kg", "3 kg");
    assert_edit(setting("/name/str", json!("a \"Вяз\"")), "\"brick\" }", "\"a \\\"Вяз\\\"\" }");
    assert_edit(setting("/1h_melee_speed_multiplier", json!(1.25)), "1.250", "1.250");
}

#[test]
fn a_new_key_is_one_new_line_in_the_style_around_it() {
    assert_edit(
        setting("/melee_damage/bash", json!(9)),
        "1.250,\n",
        "1.250,\n    \"melee_damage\": { \"bash\": 9 },\n",
    );
    assert_edit(setting("/name/ctxt", json!("x")), "\"brick\" }", "\"brick\", \"ctxt\": \"x\" }");
    assert_edit(setting("/flags/-", json!("FRAGILE")), "\"STURDY\" ]", "\"STURDY\", \"FRAGILE\" ]");
    let mut compact = project_of(Target::Native, r#"[{"type":"ITEM","id":"a"}]"#);
    set(&mut compact, "a", "/to_hit", json!(1));
    assert_eq!(text_of(&compact), r#"[{"type":"ITEM","id":"a","to_hit":1}]"#);
}

#[test]
fn removing_takes_one_comma_and_leaves_comments() {
    assert_edit(removing("/1h_melee_speed_multiplier"), "\n    \"1h_melee_speed_multiplier\": 1.250,", "");
    assert_edit(removing("/name"), ",\n    \"name\": { \"str\": \"brick\" }", "");
    assert_edit(removing("/flags/0"), "[ \"STURDY\" ]", "[ ]");
    assert_edit(removing("/flags"), "\n    \"flags\": [ \"STURDY\" ],", "");
}

#[test]
fn a_duplicate_follows_its_original_and_deleting_it_restores_the_file() {
    for text in styles() {
        let mut project = project_of(Target::Native, &text);
        let copy = project.apply(&Edit::Duplicate(key_of(&project, "brick")), None).unwrap().unwrap();
        assert_eq!((copy.entry, project.resolved(copy).unwrap().name()), (1, "brick copy"));
        assert_eq!(messages(&project), [""; 0]);
        project.apply(&Edit::Delete(copy), None).unwrap();
        assert_eq!(text_of(&project), text);
    }
}

#[test]
fn one_gesture_is_one_undo_step() {
    let mut project = project_of(Target::Native, FILE);
    for (gesture, grams) in [(1, 5), (1, 50), (1, 500), (2, 7)] {
        project
            .apply(&setting("/weight", json!(format!("{grams} g")))(key_of(&project, "brick")), Some(Gesture(gesture)))
            .unwrap();
    }
    project.undo();
    assert_eq!(value_of(&project, "brick", "weight"), "500 g");
    project.undo();
    assert!(text_of(&project) == FILE && !project.can_undo());
    project.redo();
    assert_eq!(value_of(&project, "brick", "weight"), "500 g");
}

#[test]
fn a_refused_edit_changes_nothing() {
    let mut project = project_of(Target::Native, FILE);
    let key = key_of(&project, "brick");
    let edits = [setting("/weight", json!("9 g"))(key), setting("/flags/7", json!("X"))(key)];
    assert_eq!(project.apply_all(&edits, None), Err(EditError::NoPlace("/flags/7".into())));
    assert!(text_of(&project) == FILE && !project.can_undo());
    assert!(matches!(
        project.apply(&setting("/weight", json!("9 g"))(key_of(&project, "range_club")), None),
        Err(EditError::ReadOnly(_))
    ));
    let mut repeated = project_of(Target::Native, r#"{ "type": "ITEM", "id": "a", "to_hit": 1, "to_hit": 2 }"#);
    assert_eq!(
        repeated.apply(&setting("/to_hit", json!(3))(key_of(&repeated, "a")), None),
        Err(EditError::RepeatedKey { file: "mine.json".into(), line: 1, key: "to_hit".into() })
    );
}

#[test]
fn editing_an_inherited_value_gives_the_record_its_own() {
    let mut project = Project::starter();
    set(&mut project, "compact_pistol", "/dispersion", json!(555));
    set(&mut project, "compact_pistol", "/ranged_damage/amount", json!(3));
    let written = project.lookup("compact_pistol").unwrap().1.record.value();
    assert_eq!(written["relative"], json!({ "range": -2 }));
    assert_eq!(written["ranged_damage"], json!({ "damage_type": "bullet", "amount": 3 }));
    assert_eq!(value_of(&project, "service_pistol", "ranged_damage")["amount"], 1);
    assert_eq!(messages(&project), [""; 0]);
}

#[test]
fn chips_on_an_inherited_list_write_extend_and_delete() {
    let text = gun(Target::Native, "mine", json!({ "copy-from": "pump_shotgun" })).to_string();
    let mut project = beside_starter(&text);
    let key = key_of(&project, "mine");
    let field = || "flags".to_owned();
    project.apply(&Edit::Include { key, field: field(), element: json!("STURDY") }, None).unwrap();
    project.apply(&Edit::Exclude { key, field: field(), element: json!("RELOAD_ONE") }, None).unwrap();
    assert!(
        text_of(&project).ends_with(r#""extend":{ "flags": [ "STURDY" ] },"delete":{ "flags": [ "RELOAD_ONE" ] }}"#)
    );
    assert_eq!(value_of(&project, "mine", "flags"), json!(["PUMP_ACTION", "STURDY"]));
    project.apply(&Edit::Exclude { key, field: field(), element: json!("STURDY") }, None).unwrap();
    project.apply(&Edit::Include { key, field: field(), element: json!("RELOAD_ONE") }, None).unwrap();
    assert_eq!(text_of(&project), text);
}

#[test]
fn every_template_gives_a_record_that_its_target_accepts() {
    assert!(Template::all().len() > 10);
    for target in Target::ALL {
        let mut project = if target == Target::Native { Project::starter() } else { project_of(target, "[]") };
        // The game's own records are not here, so references cannot be judged.
        project.sources.lacks_game = target != Target::Native;
        // The second round has no second description of the mod.
        for template in (0..2).flat_map(|_| Template::all()) {
            if project.templates().all(|offered| offered.label() != template.label()) {
                continue;
            }
            let key = project.apply(&Edit::Create(template.clone()), None).unwrap().unwrap();
            let is_for_game = target != Target::Native && !project.resolved(key).unwrap().kind.is_ours();
            assert_eq!(
                project.documents()[key.document].name.ends_with(".json"),
                is_for_game || target == Target::Native
            );
        }
        assert!(codes(&project).iter().all(|code| *code == "missing-base"), "{target}: {:?}", messages(&project));
        while project.can_undo() {
            project.undo();
        }
        assert!(!project.has_unsaved_work());
    }
}

#[test]
fn the_house_layout_breaks_lines_as_the_game_does() {
    let long = "x".repeat(110);
    let text = format!(r#"[{{"a":1.50,"b":[],"fits":["{long}",1],"breaks":["{long}",12345],"rows":["a","b"]}}]"#);
    let expected = format!(
        "[\n  {{\n    \"a\": 1.5,\n    \"b\": [  ],\n    \"fits\": [ \"{long}\", 1 ],\n    \"breaks\": [\n      \"{long}\",\n      12345\n    ],\n    \
         \"rows\": [\n      \"a\",\n      \"b\"\n    ]\n  }}\n]\n"
    );
    assert_eq!(layout::format(&text).unwrap(), expected);
}
