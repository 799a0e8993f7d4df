//! Editing records, and trying them on the range.

use super::*;

#[test]
fn open_edit_see_the_error_fix_it_fire_change_grip_undo_and_save() {
    let folder = saved_starter();
    let guns = || std::fs::read_to_string(folder.path().join("weapons/guns.json")).unwrap();
    let before = guns();
    let mut window = Window::open(Some(folder.path()));
    let field = "One-handed shooting: Dispersion";
    let pointer = "/1h_dispersion_multiplier";
    assert!(window.shows("Main hand: bolt rifle (2H)"));

    window.enter(field, "0.5");
    assert_eq!(window.value("bolt_rifle", pointer), 0.5);
    assert!(window.shows("Problem: 1h_dispersion_multiplier must be a number of at least 1, not 0.5"));
    window.enter(field, "3");
    assert!(window.shows("No problems") && window.shows("130 in two hands, 390 in one"));

    window.click("Fire");
    assert!(window.shows("Fired: ") && window.shows("Fault: Bolt not worked"));
    window.click("1H");
    assert!(window.shows("Main hand: bolt rifle (1H)") && window.shows("Dispersion 390"));
    window.click("Fire");
    assert!(window.shows("Mended: Work the bolt"));

    window.enter("General: Weight", "3,5 kg");
    assert_eq!(window.value("bolt_rifle", "/weight"), "3500 g");
    window.press(Modifiers::COMMAND, Key::Z);
    window.press(Modifiers::COMMAND, Key::S);
    assert_eq!(guns(), before.replacen("\"1h_dispersion_multiplier\": 2", "\"1h_dispersion_multiplier\": 3", 1));
    assert!(window.shows("No unsaved changes"));
}

#[test]
fn one_drag_is_one_undo_step_and_the_figures_follow_it() {
    let mut window = Window::open(None);
    let start = window.0.get_by_label("Shooting: Dispersion").rect().center();
    window.drag(start, start + vec2(600.0, 0.0));
    assert_eq!(window.value("bolt_rifle", "/dispersion"), 330);
    window.until(|app| !app.open.panels.range.lane.study.is_running());
    let findings = window.0.state().open.panels.range.lane.study.latest.clone().unwrap();
    assert!(findings.current.hit_chance().unwrap().value < findings.saved.unwrap().hit_chance().unwrap().value - 5.0);
    window.press(Modifiers::COMMAND, Key::Z);
    assert!(!window.project().can_undo() && !window.project().has_unsaved_work());
}

#[test]
fn a_typo_in_a_number_is_kept_and_flagged_and_escape_cancels() {
    let mut window = Window::open(None);
    window.0.get_by_label("Shooting: Dispersion").focus();
    window.settle();
    window.write("777");
    window.press(Modifiers::NONE, Key::Escape);
    assert_eq!(window.value("bolt_rifle", "/dispersion"), 110);
    window.enter("Shooting: Dispersion", "48O");
    assert!(window.shows("Problem: dispersion must be a whole number, not \"48O\""));
    window.enter("Shooting: Dispersion", "480");
    assert_eq!(window.value("bolt_rifle", "/dispersion"), 480);
}

#[test]
fn a_problem_leads_to_its_field_and_its_fix() {
    let folder = saved_starter();
    std::fs::write(
        folder.path().join("mine.json"),
        r#"{ "type": "ITEM", "id": "brick", "name": "brick", "material": "stele" }"#,
    )
    .unwrap();
    let mut window = Window::open(Some(folder.path()));
    window.click("Problem: There is no material with the id stele");
    window.click("Use steel");
    assert!(window.shows("No problems") && window.value("brick", "/material") == "steel");
}

#[test]
fn the_json_tab_edits_the_same_text_and_survives_its_being_broken() {
    let mut window = Window::open(None);
    let text = window.project().text_of(window.project().lookup("bolt_rifle").unwrap().0).unwrap().to_owned();
    window.click("JSON");
    window.0.get_by_label("JSON text").focus();
    window.settle();
    window.write(&text.replacen("\"rifle\",", "\"rifle\" },", 1));
    // Waiting lets a verdict on the broken record come in, which must not change what the box holds.
    assert!(window.shows("This key is outside any record"));
    assert!(window.project().catalog().items.contains_key("service_pistol"));
    window.write(&text.replacen("110", "90", 1));
    assert!(window.shows("No problems"), "{:?}", window.project().findings());
    assert!(window.shows("Dispersion 110"));
    window.press(Modifiers::COMMAND, Key::Z);
    assert!(!window.project().has_unsaved_work());
}

#[test]
fn records_are_made_from_templates_duplicated_and_deleted() {
    let mut window = Window::open(None);
    window.click("New");
    window.click("Pistol");
    window.click("Flags");
    window.pick("Add to Flags: Flags", "never_j");
    assert_eq!(window.value("new_gun", "/flags"), json!(["NEVER_JAMS"]));
    window.click("Duplicate this record");
    assert!(window.shows("Main hand: new gun copy (2H)"));
    window.click("Delete this record");
    assert!(window.project().lookup("new_gun_copy").is_err() && window.shows("No problems"));
}

#[test]
fn leaving_with_unsaved_work_asks_and_the_first_save_asks_where() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::open(None);
    window.enter("General: Name", "long rifle");
    window.press(Modifiers::COMMAND, Key::Q);
    window.click("Cancel");
    assert!(window.project().has_unsaved_work() && window.0.state().dialog.is_none());
    window.press(Modifiers::COMMAND, Key::O);
    window.click("Save and go on");
    window.write(&folder.path().display().to_string());
    window.press(Modifiers::NONE, Key::Enter);
    assert!(window.shows("Open a folder"));
    assert_eq!(
        Project::open(folder.path(), &Options::default()).unwrap().lookup("bolt_rifle").unwrap().1.name(),
        "long rifle"
    );
}

#[test]
fn the_hands_change_live_and_each_refusal_says_why() {
    let mut window = Window::open(None);
    for button in ["Briefcase", "Take a shield", "Break an arm", "Take the wheel"] {
        window.click(button);
        assert!(window.shows("Main hand: bolt rifle (1H)"), "{button}");
        window.click(button);
        assert!(window.shows("Main hand: bolt rifle (2H)"), "{button}");
    }
    window.select("hunting bow");
    window.click("1H");
    window.click("Fire");
    assert!(window.shows("Refused: The hunting bow needs two hands to fire"));

    window.select("service pistol");
    window.pick("Ammo to load", "black");
    window.click("Fire");
    assert!(window.shows("Fault: Stovepipe jam"));
    window.click("Mend");
    window.click("Reload");
    assert!(window.shows("Mended: Clear the case") && window.shows("Loaded 1 round"));
}

#[test]
fn a_figure_opens_into_its_formula() {
    let mut window = Window::open(None);
    window.click("1H");
    window.click("Dispersion 260");
    assert!(window.shows("raw dispersion × one-hand dispersion") && window.shows("max(110, 0) + 20"));
}

#[test]
fn the_melee_view_swings_bashes_throws_and_spits() {
    let mut window = Window::open(None);
    window.select("bastard sword");
    window.pick("Defender", "riot");
    window.click("Take a shield");
    for (button, logged) in [
        ("Swing", "Swung: "),
        ("Shield bash", "Shield bash: "),
        ("Throw", "Threw the bastard sword"),
        ("Spit acid", "Spat acid"),
    ] {
        window.click(button);
        assert!(window.shows(logged) && !window.shows("Refused"), "{button}");
    }
    window.press(Modifiers::NONE, Key::F6);
    assert!(window.shows("Changed slot; wielding the buckler"));
}

#[test]
fn the_field_is_arranged_with_the_mouse_by_ordinary_edits() {
    let mut window = Window::open(None);
    window.select("friend behind");
    let map = window.0.get_by_label("Field map").rect();
    let id = "scenario:friend_behind";
    // The actors stand from 0 to 12 m, in the middle, at 40 points to the metre.
    let at = |x_m: f32, y_m: f32| map.center() + 40.0 * vec2(x_m - 6.0, -y_m);
    window.drag(at(12.0, 0.0), at(12.0, 3.0));
    assert_eq!(window.value(id, "/actors/2/at"), json!([12, 3]));
    window.click("Move");
    window.drag(at(10.0, 5.0), at(10.0, 5.0));
    window.click("Watch");
    window.drag(at(12.0, 7.0), at(12.0, 3.0));
    let orders =
        json!([{ "do": "move", "to": [10, 5] }, { "do": "overwatch", "bearing_degrees": 0, "arc_degrees": 90 }]);
    assert_eq!(window.value(id, "/actors/2/orders"), orders);
    window.click("Wall");
    window.drag(at(4.0, -2.0), at(4.0, 2.0));
    assert_eq!(window.value(id, "/walls"), json!([{ "from": [4, -2], "to": [4, 2] }]));
    window.click("Actor");
    window.drag(at(1.0, -4.0), at(1.0, -4.0));
    assert!(window.value(id, "/actors/3/name") == "Shooter 2" && window.shows("No problems"));
    for _ in 0..5 {
        window.press(Modifiers::COMMAND, Key::Z);
    }
    assert!(!window.project().has_unsaved_work() && !window.project().can_undo());
}

#[test]
fn a_run_is_stepped_measured_saved_and_replayed_after_a_change() {
    let folder = saved_starter();
    let mut window = Window::open(Some(folder.path()));
    window.select("friend behind");
    window.click("Step forward");
    window.click("Step forward");
    assert!(window.shows("Error in arcminutes: "));
    window.click("Many trials");
    window.until(|app| !app.open.panels.range.field.trials.job.is_running());
    window.click("Worst run");
    let (_, trial) = window.0.state().open.panels.range.field.run().unwrap();
    window.click("Save replay…");
    window.press(Modifiers::NONE, Key::Enter);

    window.select("service pistol");
    window.enter("Shooting: Dispersion", "900");
    window.click("File");
    window.click("Open a replay… ");
    window.write(&folder.path().join(format!("friend_behind-{}.replay", trial + 1)).display().to_string());
    window.press(Modifiers::NONE, Key::Enter);
    assert!(window.shows("Definitions have changed since: service_pistol."));
}

#[test]
fn the_changes_view_says_what_an_edit_does_to_the_record_and_its_heirs() {
    let mut window = Window::open(None);
    window.select("service pistol");
    window.click("Changes");
    window.enter("Shooting: Dispersion", "960");
    window.until(|app| !app.open.panels.range.changes.diff.is_running());
    assert!(
        window.shows("Shooting: Dispersion 480 → 960 (×2)")
            && window.shows("for 2 guns, on average")
            && window.shows("Compact pistol")
    );
    window.click("Last commit");
    assert!(window.shows("has no commits"));
}

/// The harness fails on a glyph that the fonts lack, and on a control with no name.
#[test]
fn every_record_and_template_can_be_shown_in_every_view() {
    let mut window = Window::open(None);
    for template in Project::starter().templates() {
        window.0.state_mut().open.project.apply(&proofhouse_project::Edit::Create(template.clone()), None).unwrap();
    }
    let keys: Vec<_> =
        window.project().records().filter(|(_, record)| record.kind != Kind::Flag).map(|(key, _)| key).collect();
    let tabs = [
        Tab::Lane,
        Tab::Melee,
        Tab::Grips,
        Tab::Shield,
        Tab::Fault,
        Tab::Field,
        Tab::Compare,
        Tab::Goals,
        Tab::Changes,
    ];
    for (key, tab) in keys.into_iter().zip(tabs.into_iter().cycle()) {
        window.0.state_mut().open.selection = Some(Selection::Record(key));
        window.0.step();
        window.0.state_mut().open.panels.range.tab = tab;
        window.0.step();
    }
    assert!(window.shows("No problems"));
}

#[test]
fn an_empty_folder_offers_a_next_step() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::open(Some(folder.path()));
    window.click("New pistol");
    assert!(window.shows("Main hand: new gun") && window.shows("No problems"));
}

#[test]
fn no_two_commands_share_a_shortcut() {
    let shortcuts: Vec<_> = TABLE.iter().filter_map(|entry| entry.shortcut).collect();
    assert!(shortcuts.iter().enumerate().all(|(index, shortcut)| !shortcuts[..index].contains(shortcut)));
}
