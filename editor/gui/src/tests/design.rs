//! Trying a designed weapon.

use super::*;

#[test]
fn a_weapons_own_verbs_are_its_buttons_and_the_design_view_judges_it() {
    let mut window = Window::open(None);
    window.select("thunder drum");
    assert_eq!(window.0.state().open.panels.range.lane.lane.distance_m, 6.0);
    window.select("limpet charge");
    assert_eq!(window.0.state().open.panels.range.lane.lane.distance_m, 10.0);
    window.click("Fire");
    window.click("Detonate");
    assert!(window.shows("blast"));
    window.click("Prime a clutch");
    assert!(window.shows("Prime a clutch: "));

    window.click("Add to Parts: Trigger");
    assert_eq!(window.value("limpet_charge", "/trigger/kind"), "semi");
    window.press(Modifiers::COMMAND, Key::Z);

    window.find("earn its place");
    window.until(|app| app.open.panels.range.design.job.latest.is_some());
    assert!(window.shows("it adds a decision of"));
    window.press(Modifiers::COMMAND, Key::D);
    window
        .until(|app| app.open.panels.range.design.job.latest.as_ref().is_some_and(|standing| standing.adds_nothing()));
    assert!(window.shows("It adds no decision: the limpet charge"));

    let before = window.0.state().open.selected_name();
    window.click("Roll a drop");
    assert!(window.shows("Drop 1 of seed") && window.0.state().open.selected_name() != before);
}
