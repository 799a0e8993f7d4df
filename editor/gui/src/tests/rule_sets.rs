//! A game's rule set, its monsters, and trying other rules on it.

use super::*;

/// The starter set under the rules of 0.I, with an ogre and two feeble monsters that a search for it also finds.
fn open_with_ogre() -> (tempfile::TempDir, Window) {
    let folder = saved_starter();
    std::fs::write(folder.path().join("proofhouse.toml"), "rules = \"cdda-0.I\"\n").unwrap();
    let ogre = json!([{
        "type": "MONSTER", "id": "mon_ogre", "name": { "str": "ogre" }, "hp": 300, "speed": 100, "melee_skill": 6,
        "melee_dice": 4, "melee_dice_sides": 8, "regenerates": 1, "special_attacks": [["SMASH", 20]],
    },
    { "type": "MONSTER", "id": "mon_asleep_ogre", "name": { "str": "ogre" }, "hp": 5 },
    { "type": "MONSTER", "id": "mon_tiny", "name": { "str": "baby ogre" }, "hp": 5 }]);
    std::fs::write(folder.path().join("monsters.json"), ogre.to_string()).unwrap();
    let window = Window::open(Some(folder.path()));
    (folder, window)
}

#[test]
fn the_lane_says_what_was_checked_and_what_is_left_out() {
    let (_folder, mut window) = open_with_ogre();
    window.select("bolt rifle");
    assert!(window.shows("Checked against Cataclysm 0.I") && !window.shows("leaves out"));
    window.pick("Target", "ogre");
    assert!(window.shows("Time to kill leaves out the monster's regeneration"));
    window.0.get_by_label_contains("Trigger ").click();
    assert!(window.shows("It was not checked against the running game"));
}

#[test]
fn a_shield_shows_its_parts_and_how_long_it_lasts_against_monsters() {
    let (_folder, mut window) = open_with_ogre();
    window.select("riot shield");
    window.click("By part");
    assert!(window.shows("Torso, "));
    window.click("Endurance");
    window.pick("Attacker", "ogre");
    window.until(|app| !app.open.panels.range.shield.endurance.job.is_running());
    assert!(window.shows("special attacks (smash)"));
    let endurance = window.0.state().open.panels.range.shield.endurance.job.latest.clone().unwrap().unwrap();
    let median = |lifetime: &proofhouse_balance::Lifetime| lifetime.seconds_at(0.5).unwrap();
    assert!(median(&endurance.bearer_with_item) > median(&endurance.bearer_without_item));
}

#[test]
fn a_switch_is_tried_on_the_arsenal_and_kept_as_a_rule_set() {
    let (_folder, mut window) = open_with_ogre();
    window.click("Compare");
    window.click("Rules");
    window.until(|app| !app.open.panels.range.compare.rule_effects.is_measuring());
    assert!(window.shows("Damage per second changes for") && window.shows("bolt rifle, "));
    window.click("Keep as a rule set");
    assert_eq!(window.value("rule_set:cdda-0.I_cycling", "/game_cycling"), false);
    assert_eq!(window.value("rule_set:cdda-0.I_cycling", "/copy-from"), "cdda-0.I");
}

#[test]
fn the_table_is_measured_against_the_chosen_monster() {
    let (_folder, mut window) = open_with_ogre();
    let seconds_to_kill = |window: &mut Window| {
        window.until(|app| !app.open.panels.table.rows.measuring.is_running());
        let rows = &window.0.state().open.panels.table.rows;
        let column = rows.table_columns.iter().position(|column| column.key() == "time_to_kill").unwrap();
        rows.rows[rows.place_of("bolt_rifle").unwrap()].cells[column].number.unwrap()
    };
    window.select("bolt rifle");
    window.press(Modifiers::COMMAND, Key::T);
    let against_bare_target = seconds_to_kill(&mut window);
    window.pick("Target", "ogre");
    assert!(seconds_to_kill(&mut window) > against_bare_target);
    assert!(window.shows("the monster's regeneration"));
}

#[test]
fn a_new_goal_names_the_rules_being_tried_and_the_others_are_shown_under_them() {
    let mut window = Window::open(None);
    window.select("bolt rifle");
    window.pick("Starter rules", "0.I");
    window.click("Goals");
    window.until(|app| app.open.panels.range.goals.sweep.latest.is_some());
    window.until(|app| !app.open.judging.is_running());
    window.until(|app| !app.open.panels.range.goals.list.trying.is_running());
    assert!(window.shows("Under Cataclysm: DDA 0.I it is"));
    window.click("Make this a goal");
    let goal = window.project().resolved(window.0.state().open.selected_key().unwrap()).unwrap().clone();
    assert_eq!(goal.get("rules"), Some(&json!("cdda-0.I")));
}

#[test]
fn looking_at_a_shield_gives_it_to_nobody_and_a_monster_can_attack_two_of_them() {
    let (_folder, mut window) = open_with_ogre();
    window.select("riot shield");
    assert!(window.0.state().open.panels.range.melee.lane.target_holds.is_empty());
    window.click("Compare");
    window.click("Pin the selection");
    window.pick("Pin another", "buckler");
    window.pick("Weapon against the shields", "ogre");
    window.until(|app| !app.open.panels.range.compare.job.is_running());
    assert!(window.shows("special attacks (smash)") && window.shows(", real"));
}
