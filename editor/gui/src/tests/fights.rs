use proofhouse_balance::{Attack, ShotMode, Situation};

use super::*;

fn on_lane(folder: &Path, search: &str) -> Window {
    let mut window = Window::open(Some(folder));
    window.select(search);
    measured(&mut window);
    window
}

fn measured(window: &mut Window) {
    window.until(|app| !app.open.panels.range.lane.study.is_running());
}

fn click_starting(window: &mut Window, start: &str) {
    window.0.query_all_by_label_contains(start).last().unwrap_or_else(|| panic!("nothing says {start}")).click();
    window.settle();
}

#[test]
fn the_time_to_kill_opens_into_where_time_and_damage_go_and_a_trial_to_watch() {
    let folder = saved_starter();
    let mut window = on_lane(folder.path(), "bolt_rifle");
    window.0.query_all_by_label_contains("Time to kill").next().unwrap().click();
    window.settle();
    assert!(["Where the time goes", "Cycling 0.", "Spent on limbs", "Missed 2"].iter().all(|text| window.shows(text)));
    window.click("Watch one of the trials");
    assert_eq!(window.0.state().open.panels.range.tab, Tab::Field);
    window.click("Go back");
    assert_eq!(window.0.state().open.panels.range.tab, Tab::Lane);
}

#[test]
fn no_kill_says_why_until_the_wielder_keeps_the_distance() {
    let folder = saved_starter();
    let mut window = on_lane(folder.path(), "thunder_drum");
    assert!(window.shows("throws the target out of its own range"));
    window.click("Target stands still");
    click_starting(&mut window, "The wielder keeps the distance");
    measured(&mut window);
    assert!(!window.shows("throws the target out of its own range") && !window.shows("No kill"));
    window.click("Target stands still, distance kept");
    click_starting(&mut window, "Is in a crowd");
    assert_eq!(window.0.state().open.panels.range.lane.lane.situation, Situation::Crowd);
}

#[test]
fn a_fire_mode_is_chosen_from_the_table_of_modes() {
    let folder = saved_starter();
    let mut window = on_lane(folder.path(), "submachine_gun");
    window.click("Modes");
    click_starting(&mut window, "Bursts of 5, ");
    assert_eq!(window.0.state().open.panels.range.lane.attack, Attack::Shoot(ShotMode::BurstOf(5)));
    assert!(window.shows("Time to kill, bursts"));
}

#[test]
fn a_gun_starts_faulty_and_part_loaded() {
    let folder = saved_starter();
    let mut window = on_lane(folder.path(), "bolt_rifle");
    let hit_percent = |window: &Window| {
        window.0.state().open.panels.range.lane.study.latest.as_ref().unwrap().current.hit_chance().unwrap().value
    };
    let as_new = hit_percent(&window);
    window.click("Gun as new");
    click_starting(&mut window, "Bent sight");
    window.enter("Rounds that it starts with", "2");
    measured(&mut window);
    assert!(window.shows("Gun faulty, part loaded") && hit_percent(&window) < as_new - 10.0);
}

#[test]
fn a_selected_fault_is_shown_on_an_item_that_can_have_it() {
    let folder = saved_starter();
    let mut window = Window::open(Some(folder.path()));
    window.select("chipped_edge");
    window.until(|app| app.open.panels.range.fault.study.latest.is_some());
    assert!(
        ["Without it", "Mean damage", "Swung: half of the trials", "bastard sword, "]
            .iter()
            .all(|text| window.shows(text))
    );
}

#[test]
fn a_selected_loadout_is_tried_and_follows_its_edits() {
    let folder = saved_starter();
    let mut window = on_lane(folder.path(), "doorkeeper");
    assert!(window.shows("riot shield") && window.shows("bell mouth: second set"));
    window.click("Remove Gear: Second set 1");
    assert!(!window.shows("bell mouth: second set"));
    window.select("bolt_rifle");
    assert!(window.0.state().open.panels.range.lane.lane.also_holds.is_empty());
}

#[test]
fn an_empty_picker_says_what_the_fight_will_use() {
    let mut window = Window::open(None);
    window.make("Scenario", "Duel");
    click_starting(&mut window, "Actors 2: Red");
    let ammo = window.0.get_by_label("Field: Actors 2: Holds 1: Ammo");
    assert_eq!(ammo.value().as_deref(), Some("Default ammo"));
}
