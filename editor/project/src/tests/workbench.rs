//! Renaming, ways of inheriting, a studio's own fields, and starting a mod.

use super::files::{game, open, write};
use super::*;

#[test]
fn a_rename_takes_every_reference_along_as_one_step_and_leaves_those_to_a_namesake() {
    let mut project = beside_starter(
        r#"[ { "type": "item_group", "id": "loot", "items": [ [ "pistol_calibre", 5 ] ] },
        { "type": "ITEM", "id": "pistol_calibre", "name": "pistol_calibre" } ]"#,
    );
    for name in ["ammunition_type:pistol_calibre", "service_pistol", "fault:stovepipe_jam", "material:steel"] {
        let key = key_of(&project, name);
        let renaming = project.renaming(key);
        assert_eq!(renaming.left, []);
        project.apply(&Edit::Rename { key, id: "renamed".into() }, None).unwrap();
        assert!(!renaming.updated.is_empty() && project.lookup(name).is_err(), "{name}");
        assert_eq!(messages(&project), [""; 0], "{name}");
        assert!(text_of(&project).matches("pistol_calibre").count() == 3);
        project.undo();
        assert!(!project.has_unsaved_work());
    }
    let taken = Edit::Rename { key: key_of(&project, "belt_knife"), id: "bolt_rifle".into() };
    assert_eq!(project.apply(&taken, None), Err(EditError::TakenId("bolt_rifle".into())));
}

#[test]
fn renaming_one_of_two_records_with_an_id_leaves_the_references_to_the_other() {
    let mut project = beside_starter(r#"{ "type": "ITEM", "id": "service_pistol", "name": "twin" }"#);
    project.apply(&Edit::Rename { key: key_of(&project, "service_pistol"), id: "twin".into() }, None).unwrap();
    assert_eq!((project.unsaved().unwrap().file_names().count(), messages(&project)), (1, Vec::new()));
}

#[test]
fn a_value_written_as_relative_or_proportional_stays_what_it_was() {
    for target in Target::ALL {
        let damage = |amount| json!({ "damage_type": "bullet", "amount": amount });
        let parent = gun(target, "parent", json!({ "dispersion": 150, "weight": "700 g", "ranged_damage": damage(3) }));
        for (field, value) in [
            ("dispersion", json!(300)),
            ("dispersion", json!(225)),
            ("dispersion", json!(7)),
            ("weight", json!("233 g")),
            ("ranged_damage", damage(6)),
        ] {
            let records = json!([parent, gun(target, "child", json!({ "copy-from": "parent", field: value }))]);
            let mut project = project_of(target, &records.to_string());
            for modifier in [Modifier::Relative, Modifier::Proportional] {
                let (key, child) = project.lookup("child").unwrap();
                let by = child.change_from_parent(field, modifier).unwrap();
                project.apply(&Edit::Modify { key, field: field.into(), modifier, by }, None).unwrap();
                let origin = project.lookup("child").unwrap().1.origin(field).unwrap();
                assert_eq!((origin.value, origin.modifier), (&value, Some(modifier)), "{target} {field}");
                assert!(!codes(&project).contains(&"ignored-modifier"));
            }
        }
    }
}

fn with_extra_schema(schema: &Value) -> tempfile::TempDir {
    let root = tempfile::tempdir().unwrap();
    write(root.path(), "proofhouse.toml", "[schemas]\nweapon = \"./studio/fields.json\"\n");
    write(root.path(), "studio/fields.json", format!("\u{feff}{schema}"));
    root
}

#[test]
fn a_studios_own_field_is_validated_inherited_and_offered() {
    let properties = json!({ "tier": { "$ref": "#/$defs/tier" }, "code": { "type": "string", "pattern": "^[A-Z]+$" }, "rarity": { "enum": ["common", "rare"] } });
    let root = with_extra_schema(
        &json!({ "properties": properties, "$defs": { "tier": { "type": "integer", "maximum": 5 } } }),
    );
    write(
        root.path(),
        "items.json",
        r#"[ { "type": "ITEM", "id": "club", "name": "club", "tier": 4, "code": "x1", "rarity": "rar" },
             { "type": "ITEM", "id": "big", "copy-from": "club", "relative": { "tier": 2 }, "rarty": 1 } ]"#,
    );
    let project = open(root.path());
    let messages: Vec<_> = project.findings().iter().map(|finding| finding.message.as_str()).collect();
    let expected = [
        "`code` does not fit its schema: \"x1\" does not match \"^[A-Z]+$\"",
        "`rarity` cannot be \"rar\"",
        "This makes `tier` 6, but it must be a whole number of at most 5",
        "`rarty` is not a known key, so it has no effect",
    ];
    assert_eq!(messages, expected);
    let columns = Column::all(&project.schema(Kind::Item, &["GUN"]));
    let tier = columns.iter().find(|column| column.key == "tier").unwrap();
    assert_eq!((tier.number(project.lookup("big").unwrap().1), tier.field().is_simulated), (Some(6.0), false));
    assert!(project.schema(Kind::Item, &["ARMOR"]).field("tier").is_none());
}

#[test]
fn a_bad_extra_schema_names_its_file_and_the_cause() {
    let cases = [
        (json!({ "weight": {} }), "already a field"),
        (json!({ "tier": { "type": "integr" } }), "`tier/type`"),
        (json!({ "tier": { "$ref": "#/properties/tier" } }), "limit of 8"),
        (json!({ "tier": { "$ref": "https://example.com/tier.json" } }), "not a place in this file"),
    ];
    for (properties, cause) in cases {
        let root = with_extra_schema(&json!({ "properties": properties }));
        let message = Project::open(root.path(), &Options::default()).unwrap_err().to_string();
        assert!(message.contains("fields.json") && message.contains(cause), "{message}");
    }
}

#[test]
fn a_new_mod_finds_its_game_wherever_it_is_put() {
    let game = game();
    let elsewhere = tempfile::tempdir().unwrap();
    for parent in [None, Some(elsewhere.path())] {
        let folder = Project::start_mod(game.path(), " Крепкие  rocks! ", parent, &Default::default()).unwrap();
        let mut project = open(&folder);
        project.apply(&Edit::Inherit(key_of(&project, "rock")), None).unwrap();
        project.save().unwrap();
        assert!(folder.ends_with("крепкие_rocks") && folder.join("proofhouse.toml").exists() == parent.is_some());
        assert_eq!(
            (value_of(&open(&folder), "rock_custom", "weight"), codes(&project)),
            (json!("600 g"), vec!["never-spawns"])
        );
        assert!(
            Project::start_mod(game.path(), "Крепкие rocks", parent, &Default::default())
                .unwrap_err()
                .to_string()
                .contains("is taken")
        );
    }
    assert!(
        Project::start_mod(elsewhere.path(), "x", None, &Default::default())
            .unwrap_err()
            .to_string()
            .contains("not the game's folder")
    );
}

#[test]
fn settings_are_written_round_what_else_the_file_has_and_keep_unsaved_edits() {
    let game = game();
    let root = tempfile::tempdir().unwrap();
    write(
        root.path(),
        "proofhouse.toml",
        "# Ours\r\ntarget = \"native\" # for now\r\n\r\n[lints]\r\noutlier = \"off\"\r\n",
    );
    write(root.path(), "a.json", r#"{ "type": "GENERIC", "id": "stone", "name": "stone", "copy-from": "rock" }"#);
    let mut project = open(root.path());
    set(&mut project, "stone", "/name", json!("big stone"));
    assert!(project.set_up(&Setup { bases: vec!["nowhere".into()], ..project.setup() }).is_err());
    project.set_up(&Setup { target: Some(Target::Cdda0F), bases: vec![game.path().into()], rules: None }).unwrap();
    assert_eq!([value_of(&project, "stone", "name"), value_of(&project, "stone", "weight")], ["big stone", "600 g"]);
    let text = std::fs::read_to_string(root.path().join("proofhouse.toml")).unwrap();
    assert!(
        text.starts_with("# Ours\r\ntarget = \"cdda-0.F\" # for now\r\nbases = [") && text.ends_with("\"off\"\r\n"),
        "{text}"
    );
}

#[test]
fn several_values_for_a_bases_record_share_one_override() {
    let game = game();
    let mut project = open(&game.path().join("mods/high"));
    let assign =
        |pointer: &str| Edit::Assign { key: key_of(&project, "rock"), pointer: pointer.into(), value: json!(9) };
    project.apply_all(&[assign("/bashing"), assign("/cutting")], None).unwrap();
    let expected =
        json!([{ "type": "GENERIC", "id": "rock", "name": "rock", "copy-from": "rock", "bashing": 9, "cutting": 9 }]);
    assert_eq!(serde_json::from_str::<Value>(text_of(&project)).unwrap(), expected);
    project.undo();
    assert!(!project.has_unsaved_work());
}
