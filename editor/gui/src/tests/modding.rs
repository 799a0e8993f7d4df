//! The steps of docs/modding.md, on the small made-up game of the project crate's tests.

use proofhouse_project::Severity;

use super::*;

/// A game whose mod `mine` has these records.
pub(super) fn open_mod(records: &Value) -> (tempfile::TempDir, Window) {
    let game = tempfile::tempdir().unwrap();
    let info = json!([{ "type": "MOD_INFO", "id": "mine", "name": "Mine", "dependencies": ["dda"] }]);
    let files = [
        ("core/none.json", "[]".into()),
        ("json/all.json", include_str!("../../../project/src/tests/tiny_game.json").into()),
        ("mods/mine/modinfo.json", info.to_string()),
        ("mods/mine/mine.json", records.to_string()),
    ];
    for (name, text) in files {
        proofhouse_project::write_whole(&game.path().join(name), String::as_bytes(&text)).unwrap();
    }
    let window = Window::open(Some(&game.path().join("mods/mine")));
    (game, window)
}

impl Window {
    /// The name has the keyboard at once.
    pub(super) fn make(&mut self, template: &str, name: &str) {
        self.click("New");
        // The range, on the right, has buttons of the same names.
        let buttons = self.0.query_all_by_role_and_label(Role::Button, template);
        buttons.min_by_key(|button| button.rect().left() as i32).unwrap().click();
        self.settle();
        self.0.event(Event::Text(name.into()));
        self.settle();
        self.press(Modifiers::NONE, Key::Enter);
    }

    pub(super) fn serious_problems(&self) -> Vec<&str> {
        let findings = self.project().findings().iter().filter(|finding| finding.severity > Severity::Note);
        findings.map(|finding| finding.message.as_str()).collect()
    }
}

#[test]
fn a_rifle_is_made_with_all_that_it_needs_and_can_be_found_and_crafted() {
    let (_game, mut window) = open_mod(&json!([]));
    window.make("Ammo type", "elm");
    window.make("Rifle", "elm rifle");
    window.make("Magazine", "elm box");
    window.select("elm rifle");
    window.pick("Add to Loading: Magazines", "elm box");
    window.click("Loot");
    window.pick("Spawn wherever a similar item does…", "glock_19");
    window.pick("Add to a group…", "guns_pistol_common");
    window.click("Add a recipe");
    window.pick("Add to Needs: Components", "rock");
    window.pick("Add a choice to Needs: Components 2", "tshirt");
    window.make("Fault", "Bent pin");
    window.pick("Give this to a gun…", "elm rifle");

    assert_eq!(window.value("ammunition_type:elm", "/default"), "elm_round");
    assert_eq!(window.value("elm_rifle", "/ammo"), json!(["elm"]));
    assert_eq!(window.value("elm_rifle", "/pocket_data/0/item_restriction"), json!(["elm_box"]));
    assert_eq!(window.value("elm_rifle", "/faults"), json!([{ "fault": "bent_pin" }]));
    let project = window.project();
    let recipe = project.with_form(project.lookup("recipe:elm_rifle").unwrap().0).unwrap();
    assert_eq!(recipe.get("components").unwrap()[1], json!([["rock", 1], ["tshirt", 1]]));
    assert_eq!(project.spawn_places(Kind::Item, "elm_rifle")[0].group, "guns_pistol_common");
    assert_eq!(window.serious_problems(), [""; 0]);
}

#[test]
fn a_recipe_is_copied_from_a_similar_item_and_its_tool_qualities_go_by_their_names() {
    let copy = |id: &str| json!({ "type": "ITEM", "subtypes": ["GUN"], "id": id, "name": id, "copy-from": "glock_19" });
    let (_game, mut window) = open_mod(&json!([copy("elder"), copy("younger")]));
    window.select("elder");
    window.click("Loot");
    window.click("Add a recipe");
    window.enter("Making: Difficulty", "7");
    assert!(window.shows("nocking"));
    window.select("younger");
    window.click("Loot");
    window.pick("Copy a similar item's recipe…", "elder");
    let project = window.project();
    let recipe = project.with_form(project.lookup("recipe:younger").unwrap().0).unwrap();
    assert!(recipe.get("difficulty").unwrap() == 7 && recipe.get("result").unwrap() == "younger");
    assert_eq!(window.serious_problems(), [""; 0]);
}

#[test]
fn an_item_that_shares_the_id_of_its_mod_is_still_noted_as_unobtainable() {
    let gun = json!({ "type": "ITEM", "subtypes": ["GUN"], "id": "mine", "copy-from": "glock_19" });
    let (_game, mut window) = open_mod(&json!([gun]));
    assert!(window.shows("Problem: Nothing spawns or makes this item"));
}

#[test]
fn a_group_is_a_tree_whose_chances_follow_an_edit() {
    let nested = json!({ "collection": [{ "item": "rock", "prob": 50 }], "prob": 1 });
    let loot = json!({ "type": "item_group", "id": "loot", "subtype": "distribution", "entries": [nested, { "item": "pipe", "prob": 3 }] });
    let (_game, mut window) = open_mod(&json!([loot]));
    window.select("loot");
    assert!(window.shows("Chance of rock: 12%"));
    window.enter("Weight of pipe", "1");
    assert!(window.shows("Chance of rock: 25%"));
}

#[test]
fn an_upgrade_and_all_fixes_are_each_one_undo_step() {
    let old = json!({ "type": "GENERIC", "id": "club", "name": "club", "copy-from": "rock", "bashing": 8, "weight": "1.5 kg" });
    let (_game, mut window) = open_mod(&json!([old]));
    window.click("Written for an earlier release: upgrade it…");
    assert!(window.shows("Bashing and cutting are now melee_damage"));
    window.click("Upgrade");
    window.run(Command::FixAll);
    window.click("Fix 1 problem");
    assert_eq!((window.value("club", "/melee_damage/bash"), window.serious_problems()), (json!(8), Vec::new()));
    window.run(Command::Undo);
    window.run(Command::Undo);
    assert!(!window.project().has_unsaved_work());
}
