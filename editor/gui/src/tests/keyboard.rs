//! The loop of editing, checking and firing, with no pointer.

use proofhouse_project::Edit;

use super::*;

impl Window {
    fn set(&mut self, id: &str, pointer: &str, value: Value) {
        let key = self.project().lookup(id).unwrap().0;
        let context = self.0.ctx.clone();
        self.0.state_mut().act(&context, Action::Edit(vec![Edit::Set { key, pointer: pointer.into(), value }], None));
        self.settle();
    }
}

#[test]
fn a_gun_is_made_edited_fixed_and_fired_by_keys_alone() {
    let mut window = Window::first_start(Home::default(), None);
    assert_eq!(window.focus(), "Try the starter set");
    window.press(Modifiers::NONE, Key::Enter);
    window.press(Modifiers::COMMAND, Key::N);
    window.type_and_enter("rifle");
    assert_eq!(window.focus(), "General: Name");
    window.type_and_enter("elm");

    window.press(Modifiers::COMMAND, Key::G);
    window.type_and_enter("skill");
    window.press(Modifiers::NONE, Key::Enter);
    window.type_and_enter("shotgn");
    assert_eq!((window.value("elm", "/skill"), window.focus()), (json!("shotgn"), "Shooting: Skill".into()));
    window.press(Modifiers::NONE, Key::F8);
    window.press(Modifiers::COMMAND, Key::Period);
    assert_eq!(window.value("elm", "/skill"), "shotgun");

    window.press(Modifiers::COMMAND, Key::PageUp);
    assert_eq!(window.0.state().open.panels.range.tab, Tab::Changes);
    window.press(Modifiers::NONE, Key::F5);
    window.wait_for("Fired");
    window.press(Modifiers::COMMAND, Key::R);
    assert_eq!(window.focus(), "Gun to fire");
    window.press(Modifiers::COMMAND, Key::E);
    assert_eq!(window.focus(), "General: Name");
}

#[test]
fn f8_skips_no_finding_while_they_are_being_fixed() {
    let mut window = Window::open(None);
    for id in ["bolt_rifle", "service_pistol", "pump_shotgun", "buckler", "belt_knife"] {
        window.set(id, "/weight", json!("1.5 kg"));
    }
    window.until(|app| !app.open.judging.is_running());
    let is_left = |window: &Window| window.project().findings().iter().filter(|finding| finding.fix.is_some()).count();
    let mut visited = Vec::new();
    for _ in 0..5 {
        window.press(Modifiers::NONE, Key::F8);
        visited.push(window.selected_id());
        assert_eq!(window.focus(), "General: Weight");
        if visited.len() % 2 == 1 {
            window.press(Modifiers::COMMAND, Key::Period);
        }
    }
    assert_eq!(visited.iter().collect::<std::collections::HashSet<_>>().len(), 5);
    assert_eq!(is_left(&window), 2);
    window.press(Modifiers::SHIFT, Key::F8);
    assert_eq!(window.selected_id(), visited[3]);
}

#[test]
fn enter_on_cancel_cancels() {
    let mut window = Window::open(None);
    window.press(Modifiers::NONE, Key::F2);
    window.0.event(Event::Text("other".into()));
    window.settle();
    window.0.get_by_label("Cancel").focus();
    window.settle();
    window.press(Modifiers::NONE, Key::Enter);
    assert!(window.0.state().dialog.is_none() && !window.project().has_unsaved_work());
}

#[test]
fn a_search_takes_the_exact_match_and_not_the_selection() {
    let mut window = Window::open(None);
    window.press(Modifiers::COMMAND, Key::N);
    window.type_and_enter("shield");
    window.type_and_enter("rifle");
    window.select("bolt rifle");
    window.select("rifle");
    assert_eq!(window.selected_id(), "rifle");
}

#[test]
fn keys_can_be_shown_beside_the_labels() {
    let mut window = Window::open(None);
    assert!(!window.shows("1h_recoil_multiplier"));
    window.run(Command::ToggleKeys);
    assert!(window.shows("1h_recoil_multiplier"));
}

#[test]
fn in_a_narrow_window_the_range_takes_turns_with_the_record() {
    let mut window = Window::open(None);
    window.0.set_size(vec2(960.0, 540.0));
    window.settle();
    window.select("service pistol");
    assert!(window.shows("General: Name") && !window.shows("Gun to fire"));
    window.press(Modifiers::NONE, Key::F5);
    assert!(window.shows("Main hand: service pistol") && !window.shows("General: Name"));
    window.click("Record");
    assert!(window.shows("General: Name"));
}

#[test]
fn with_no_room_for_the_list_it_opens_over_the_form_until_a_record_is_chosen() {
    let mut window = Window::open(None);
    window.0.set_size(vec2(1090.0, 620.0));
    assert!(window.shows("Gun to fire") && window.shows("General: Name") && !window.shows("bell mouth"));
    window.click("Show the list of records");
    window.click("bell mouth");
    assert!(window.selected_id() == "bell_mouth" && !window.shows("arc caster"));
    window.select("service pistol");
    assert!(window.selected_id() == "service_pistol" && window.0.state().open.panels.drawer_selection.is_none());
}

#[test]
fn a_bare_number_keeps_the_unit_and_a_template_is_found_by_its_hint() {
    let mut window = Window::open(None);
    window.enter("General: Weight", "4100");
    assert_eq!(window.value("bolt_rifle", "/weight"), "4100 g");
    window.press(Modifiers::COMMAND, Key::N);
    window.type_and_enter("one-handed gun");
    assert_eq!(window.value(&window.selected_id(), "/skill"), "pistol");
}

#[test]
fn tab_goes_on_from_a_box_that_enter_left_and_names_are_added_and_removed_in_a_row() {
    let mut window = Window::open(None);
    window.press(Modifiers::COMMAND, Key::G);
    window.type_and_enter("rounds held");
    window.type_and_enter("3");
    window.press(Modifiers::NONE, Key::Tab);
    assert_eq!(window.focus(), "Add to Loading: Magazines");
    window.enter("Loading: Rounds per shot", "4");
    assert!(window.shows("it holds 3, and one shot takes 4"));

    window.press(Modifiers::COMMAND, Key::G);
    window.type_and_enter("material");
    for material in ["oak", "leather"] {
        window.press(Modifiers::NONE, Key::Enter);
        window.type_and_enter(material);
    }
    window.press(Modifiers::SHIFT, Key::Tab);
    window.press(Modifiers::NONE, Key::Delete);
    assert_eq!(window.value("bolt_rifle", "/material"), json!(["steel", "oak"]));
    assert_eq!(window.focus(), "Add to General: Materials");
}
