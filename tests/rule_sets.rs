//! Which rule set the commands use, and what they do with monsters and wielders.
#![cfg(test)]

mod program;

use std::fs;
use std::path::Path;

use program::{fine, run, starter};
use serde_json::{Value, json};
use tempfile::TempDir;

fn write(folder: &Path, name: &str, contents: Value) {
    fs::write(folder.join(name), contents.to_string()).unwrap();
}

/// A gun for 0.I, whose round does 20 from a short barrel and 30 under formulas that know of none.
fn project_for_0i() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("proofhouse.toml"), "target = \"cdda-0.I\"\n").unwrap();
    let item = |id: &str, subtype: &str, fields: Value| {
        let mut item = json!({
            "type": "ITEM", "subtypes": [subtype], "id": id, "name": { "str": id }, "description": "A thing.",
            "weight": "500 g", "volume": "250 ml", "symbol": "(", "color": "white",
        });
        item.as_object_mut().unwrap().extend(fields.as_object().cloned().unwrap());
        item
    };
    let barrels = json!([{ "barrel_length": "100 mm", "amount": 20 }, { "barrel_length": "500 mm", "amount": 30 }]);
    let damage = json!({ "damage_type": "bullet", "amount": 30, "barrels": barrels });
    let pocket = json!([{ "pocket_type": "MAGAZINE", "ammo_restriction": { "bore": 6 } }]);
    let covering = json!({ "covers": ["torso"], "specifically_covers": ["torso_upper"], "coverage": 90 });
    let records = json!([
        { "type": "ammunition_type", "id": "bore", "name": "bore", "default": "ball" },
        item("ball", "AMMO", json!({ "ammo_type": "bore", "damage": damage, "range": 20, "effects": ["INCENDIARY"] })),
        item("stub", "GUN", json!({ "skill": "pistol", "ammo": ["bore"], "dispersion": 300, "durability": 8,
            "barrel_length": "100 mm", "pocket_data": pocket })),
        item("bib", "ARMOR", json!({ "material_thickness": 2, "armor": [covering] })),
        { "type": "MONSTER", "id": "mon_brute", "hp": 200, "speed": 80, "volume": "90 L", "melee_skill": 4,
          "melee_dice": 2, "melee_dice_sides": 6, "regenerates": 1, "special_attacks": [["SMASH", 20]] },
    ]);
    write(folder.path(), "things.json", records);
    folder
}

fn rows(folder: &Path, arguments: &str) -> Vec<Value> {
    let table: Value = serde_json::from_str(&fine(folder, &format!("stats . --format json {arguments}"))).unwrap();
    table["rows"].as_array().unwrap().clone()
}

#[test]
fn a_project_for_a_release_has_its_rule_set_unless_it_names_another() {
    let folder = project_for_0i();
    let gun = &rows(folder.path(), "--kind gun")[0];
    assert_eq!((gun["damage"].as_f64(), &gun["not_simulated"]), (Some(20.0), &json!("the effect incendiary")));
    let under_standard = &rows(folder.path(), "--kind gun --rules standard")[0];
    assert_eq!(under_standard["damage"].as_f64(), Some(30.0));
    assert!(under_standard.get("not_simulated").is_none());
}

#[test]
fn armour_has_a_row_for_each_sub_part() {
    let parts = rows(project_for_0i().path(), "--kind armor-parts");
    assert_eq!((parts.len(), &parts[0]["sub_part"]), (1, &json!("torso_upper")));
    assert_eq!((parts[0]["coverage"].as_f64(), parts[0]["part_coverage"].as_f64()), (Some(90.0), Some(54.0)));
}

#[test]
fn a_ready_wielder_can_be_named_and_changed() {
    let folder = project_for_0i();
    let aiming = |wielder: &str| {
        rows(folder.path(), &format!("--kind gun --wielder {wielder}"))[0]["regular_moves"].as_f64().unwrap()
    };
    assert!(
        aiming("veteran_survivor") < aiming("mid_game_survivor")
            && aiming("mid_game_survivor") < aiming("new_survivor")
    );
    assert!(aiming("veteran_survivor,skill.pistol=0") > aiming("veteran_survivor"));
    let misspelt = run(folder.path(), "stats . --kind gun --wielder veteran_survivr");
    assert!(misspelt.status == 2 && misspelt.err.contains("`veteran_survivor`"), "{}", misspelt.err);
}

#[test]
fn an_export_is_measured_against_a_monster_at_a_distance() {
    let folder = project_for_0i();
    let export =
        |more: &str| run(folder.path(), &format!("export . --kind gun --columns hits_to_kill,hit_chance {more}"));
    let cell = |more: &str, column: usize| -> f64 {
        export(more).out.lines().nth(1).unwrap().split(',').nth(column).unwrap().parse().unwrap()
    };
    assert!(cell("--against mon_brute --distance 3", 2) > 1.3 * cell("--distance 3", 2));
    assert!(cell("--against mon_brute --distance 3", 3) > cell("--against mon_brute --distance 15", 3));
    assert!(export("--against mon_brute").err.contains("regeneration"));
    let misspelt = export("--against mon_brut");
    assert!(misspelt.status == 2 && misspelt.err.contains("`mon_brute`"), "{}", misspelt.err);
}

#[test]
fn a_goal_with_no_rules_keeps_the_meaning_that_it_was_stored_with() {
    let folder = project_for_0i();
    let result_of = |rules: Option<&str>| {
        let mut goal = json!({ "type": "goal", "id": "g", "weapon": "stub", "measure": "hits_to_kill", "most": 1 });
        if let Some(rules) = rules {
            goal["rules"] = rules.into();
        }
        write(folder.path(), "goals.proofhouse", json!([goal]));
        let report = run(folder.path(), "check .").out;
        let result = report.split("but is ").nth(1).unwrap_or_else(|| panic!("{report}"))[..4].to_owned();
        (result, report.contains("1 goal with no `rules`"))
    };
    let (stored, is_mentioned) = result_of(None);
    assert!(is_mentioned);
    assert_eq!(result_of(Some("standard")), (stored.clone(), false));
    assert_ne!(result_of(Some("cdda-0.I")).0, stored);
}

#[test]
fn a_monster_attacks_in_a_scenario_and_its_special_attacks_are_named_as_left_out() {
    let folder = starter();
    let brute = json!({ "type": "MONSTER", "id": "mon_brute", "hp": 200, "speed": 80, "melee_skill": 4,
        "melee_dice": 2, "melee_dice_sides": 6, "special_attacks": [["SMASH", 20]] });
    let actors = json!([
        { "name": "Victim", "team": "blue", "at": [0, 0] },
        { "name": "Brute", "team": "red", "at": [5, 0], "character": "mon_brute", "orders": [{ "do": "engage" }] },
    ]);
    let scenario = json!({ "type": "range_scenario", "id": "mauling", "name": "Mauling", "actors": actors });
    write(folder.path(), "mauling.json", json!([brute, scenario]));
    let sim = run(folder.path(), "sim . mauling --trials 50 --format json");
    let report: Value = serde_json::from_str(&sim.out).unwrap_or_else(|_| panic!("{}", sim.err));
    assert!(report["blows_landed"].as_u64() > Some(200), "{report}");
    assert!(sim.err.contains("special attacks (smash)"), "{}", sim.err);
}

#[test]
fn a_gun_mod_inherits_the_gun_that_it_copies() {
    let folder = tempfile::tempdir().unwrap();
    let launcher = |id: &str, gun_data: Value| json!({ "type": "GUNMOD", "id": id, "copy-from": "under", "location": "underbarrel", "gun_data": gun_data });
    let records = json!([
        { "type": "GUN", "abstract": "under", "skill": "launcher", "dispersion": 270, "range": 7 },
        launcher("plain", json!({})),
        launcher("longer", json!({ "range": 9 })),
    ]);
    write(folder.path(), "guns.json", records);
    let figures = |row: &Value| (row["dispersion"].as_f64(), row["range"].as_f64());
    let guns: Vec<_> = rows(folder.path(), "--kind gun --target cdda-0.H").iter().map(figures).collect();
    assert_eq!(guns, [(Some(270.0), Some(9.0)), (Some(270.0), Some(7.0))]);
}

#[test]
fn a_part_of_a_monsters_id_is_enough_for_a_suggestion() {
    let misspelt = run(project_for_0i().path(), "export . --kind gun --against brute");
    assert!(misspelt.err.contains("`brute`. Did you mean `mon_brute`?"), "{}", misspelt.err);
}
