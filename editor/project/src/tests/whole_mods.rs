//! What makes a mod more than its items: groups, recipes, migrations, and the game beneath it.

use super::files::write;
use super::game::{errors, in_mod, in_mod_unspawned, text_of_game};
use super::*;

fn create(project: &mut Project, template: &str, id: &str) -> RecordKey {
    project.apply(&Edit::Create(Template::named(template).unwrap().with_id(id)), None).unwrap().unwrap()
}

fn group(id: &str, subtype: &str, entries: Value) -> Value {
    json!({ "type": "item_group", "id": id, "subtype": subtype, "entries": entries })
}

#[test]
fn a_new_calibre_brings_its_round_and_later_records_use_it() {
    for target in Target::RELEASES {
        let mut project = in_mod_unspawned(target, "[]");
        create(&mut project, "ammunition-type", "elm");
        let magazine = create(&mut project, "magazine", "elm_mag");
        let rifle = create(&mut project, "rifle", "elm_rifle");
        create(&mut project, "fault", "burr");
        create(&mut project, "recipe", "elm_rifle");
        assert_eq!(value_of(&project, "ammunition_type:elm", "default"), "elm_round");
        let magazines = project.fitting(project.resolved(rifle).unwrap(), "item_restriction").unwrap();
        assert_eq!(magazines, ["elm_mag"]);
        assert_eq!(value_of(&project, "elm_rifle", "pocket_data")[0]["item_restriction"], json!(magazines));
        project.apply(&Edit::GiveFault { item: rifle, fault: "burr".into() }, None).unwrap();
        assert_eq!(project.find(Kind::FaultFix, "burr_fix").is_some(), target != Target::Cdda0F);
        assert_eq!(errors(&project), [""; 0], "{target}");

        for key in [magazine, rifle] {
            project.apply(&Edit::SetCalibre { key, ammo_type: "9mm".into() }, None).unwrap();
        }
        assert_eq!(value_of(&project, "elm_mag", "pocket_data")[0]["ammo_restriction"], json!({ "9mm": 15 }));
        assert_eq!(errors(&project), [""; 0], "{target}");
    }
}

#[test]
fn an_id_follows_its_name_in_the_same_undo_step_until_it_is_chosen() {
    let mut project = Project::starter();
    let key = project.apply(&Edit::Create(Template::named("Gun").unwrap().clone()), None).unwrap().unwrap();
    let name = |project: &mut Project, name: &str| {
        project.apply(&Edit::Set { key, pointer: "/name".into(), value: name.into() }, None).unwrap();
        project.make_ids_follow_names();
        project.resolved(key).unwrap().id().to_owned()
    };
    assert_eq!([name(&mut project, "Elm Mk. 2"), name(&mut project, "bolt rifle")], ["elm_mk_2", "bolt_rifle_2"]);
    project.undo();
    assert!(!project.make_ids_follow_names() && value_of(&project, "elm_mk_2", "name") == "Elm Mk. 2");
    project.apply(&Edit::Rename { key, id: "chosen".into() }, None).unwrap();
    assert_eq!(name(&mut project, "yew"), "chosen");
}

#[test]
fn an_entrys_chance_counts_every_level_and_the_bases_entries() {
    let nested = json!({ "collection": [{ "item": "rock", "prob": 50 }, { "item": "rock", "prob": 50 }], "prob": 1 });
    let loot = group("loot", "distribution", json!([nested, { "item": "pipe", "prob": 3 }]));
    for target in Target::RELEASES {
        let mut project = in_mod(target, &json!([loot]).to_string());
        let chance = |project: &Project, id| project.spawn_places(Kind::Item, id)[0].chance;
        assert_eq!([chance(&project, "rock"), chance(&project, "pipe")], [0.25 * 0.75, 0.75]);

        let prob = project.spawn_list("guns_pistol_common").entries.iter().map(|entry| entry.prob).sum::<i64>();
        let entry = json!({ "item": "tshirt", "prob": prob });
        project.apply(&Edit::AddToGroup { group: "guns_pistol_common".into(), entry }, None).unwrap();
        assert_eq!((chance(&project, "tshirt"), messages(&project)), (0.5, Vec::new()), "{target}");
    }
}

#[test]
fn an_item_spawns_beside_a_similar_one_and_not_inside_its_bundle() {
    let records = json!([
        group("bundle", "collection", json!([{ "item": "carbine", "charges": 5 }, { "item": "stanag30" }])),
        group("rack", "distribution", json!([{ "group": "bundle", "prob": 7 }, { "item": "pipe", "prob": 20 }])),
        group(
            "box",
            "collection",
            json!([{ "distribution": [{ "item": "carbine" }, { "item": "pipe", "prob": 300 }] }, { "item": "stanag30" }])
        ),
        group("shop", "collection", json!([{ "group": "box", "prob": 40 }])),
        group(
            "shed",
            "collection",
            json!([{ "distribution": [{ "item": "carbine" }, { "item": "pipe" }], "prob": 30 }])
        ),
    ]);
    let project = in_mod(Target::Cdda0I, &records.to_string());
    let like: Vec<_> = project
        .spawns_like("rock", "carbine")
        .into_iter()
        .map(|like| (like.group, like.prob, like.is_loaded))
        .collect();
    assert_eq!(like, [("rack".into(), 7, true), ("shed".into(), 15, false), ("shop".into(), 10, false)]);
}

const OWNERS: &str = r#"[ { "type": "ITEM", "id": "elm", "copy-from": "rock" },
    { "type": "profession", "id": "owner", "name": "elm", "items": { "both": { "entries": [ { "item": "elm" } ] } } },
    { "type": "effect_on_condition", "id": "gift", "effect": { "u_spawn_item": "elm" }, "condition": { "math": [ "u_item_count('elm') < 1" ] } },
    { "type": "uncraft", "result": "elm", "time": "1 m", "activity_level": "NO_EXERCISE", "components": [ [ [ "pipe", 1 ] ] ] } ]"#;

#[test]
fn a_rename_reaches_records_that_are_not_modelled_and_can_be_reversed() {
    let mut project = in_mod(Target::Cdda0I, OWNERS);
    for [old_id, new_id] in [["elm", "yew"], ["yew", "elm"]] {
        let rename = Edit::Rename { key: key_of(&project, old_id), id: new_id.into() };
        project.apply_all(&[rename, Edit::Migrate { old_id: old_id.into(), new_id: new_id.into() }], None).unwrap();
        assert_eq!(messages(&project), [""; 0]);
        if new_id == "yew" {
            let text = project.documents().iter().find(|document| document.name == "mine.json").unwrap().text();
            assert_eq!(text, OWNERS.replace("elm", "yew").replace(r#""name": "yew""#, r#""name": "elm""#));
        }
    }
}

#[test]
fn a_mention_that_could_mean_something_else_is_left() {
    let project = in_mod(Target::Cdda0I, &OWNERS.replace("gift", "elm"));
    let Renaming { updated, left, .. } = project.renaming(key_of(&project, "elm"));
    assert_eq!((updated.len(), left.len()), (2, 2));
}

#[test]
fn a_rename_takes_a_recipes_id_and_a_groups_parts_along_and_leaves_a_word_that_is_no_id() {
    let records = json!([
        { "type": "GENERIC", "id": "spark", "name": "spark", "copy-from": "rock" },
        { "type": "recipe", "result": "spark", "id_suffix": "b" },
        { "type": "recipe_group", "id": "crafts", "recipes": [{ "id": "spark_b" }] },
        { "type": "mapgen", "object": { "rows": ["spark"] } },
        group("loot", "collection", json!([])),
        group("loot", "collection", json!([])),
    ]);
    let mut project = in_mod(Target::Cdda0F, &records.to_string());
    for (name, id) in [("spark", "ember"), ("item_group:loot", "hoard")] {
        project.apply(&Edit::Rename { key: key_of(&project, name), id: id.into() }, None).unwrap();
    }
    let renamed: Value = serde_json::from_str(text_of(&project)).unwrap();
    let ids = [&renamed[2]["recipes"][0]["id"], &renamed[3]["object"]["rows"][0], &renamed[4]["id"], &renamed[5]["id"]];
    assert_eq!(ids, ["ember_b", "spark", "hoard", "hoard"]);
}

#[test]
fn a_missing_id_is_found_in_a_profession() {
    let project = in_mod(Target::Cdda0I, &OWNERS.replacen("elm", "yew", 1));
    assert!(
        errors(&project)
            .iter()
            .any(|error| error.starts_with("error 2:") && error.contains("no item with the id `elm`"))
    );
}

#[test]
fn an_override_lists_what_it_changes() {
    let mut project = in_mod(Target::Cdda0I, "[]");
    let change = Edit::Assign { key: key_of(&project, "rock"), pointer: "/weight".into(), value: "1 kg".into() };
    let key = project.apply(&change, None).unwrap().unwrap();
    let changed = OverriddenValue { key: "weight".into(), before: Some("100 g".into()), after: Some("1 kg".into()) };
    assert_eq!(project.overridden_values(key), Some(vec![changed]));
}

#[test]
fn the_settings_follow_a_rule_sets_rename_and_its_undoing() {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), "proofhouse.toml", "rules = \"mine\" # ours\n");
    write(folder.path(), "rules.json", r#"[{ "type": "rule_set", "id": "mine", "copy-from": "standard" }]"#);
    let settings = || std::fs::read_to_string(folder.path().join("proofhouse.toml")).unwrap();
    let mut project = super::files::open(folder.path());
    project.apply(&Edit::Rename { key: key_of(&project, "rule_set:mine"), id: "ours".into() }, None).unwrap();
    project.save().unwrap();
    assert_eq!((project.rules_id(), settings()), ("ours", "rules = \"ours\" # ours\n".into()));
    project.undo();
    project.save().unwrap();
    assert_eq!((project.rules_id(), settings()), ("mine", "rules = \"mine\" # ours\n".into()));
}

#[test]
fn the_game_is_remembered_for_the_user_and_kept_out_of_the_mod() {
    let [game, place, home] = [(); 3].map(|()| tempfile::tempdir().unwrap());
    write(game.path(), "data/core/none.json", "[]");
    write(game.path(), "data/json/attack_vectors.json", text_of_game(Target::Cdda0I));
    let remembering = InstalledGames { settings_folder: Some(home.path().into()), usual_places: Vec::new() };
    let folder = Project::start_mod(game.path(), "Elm", Some(place.path()), &remembering).unwrap();
    assert_eq!(std::fs::read_to_string(folder.join("proofhouse.toml")).unwrap(), "target = \"cdda-0.I\"\n");

    let installed =
        InstalledGames { settings_folder: None, usual_places: vec![place.path().into(), game.path().into()] };
    let finds_game =
        |games| Project::open(&folder, &Options { games, ..Options::default() }).unwrap().lookup("rock").is_ok();
    assert_eq!([remembering.clone(), installed, InstalledGames::default()].map(finds_game), [true, true, false]);
    assert_eq!(remembering.find(Some(Target::Cdda0H)), None);
}
