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
    window.until(|app| app.open.panels.range.design.verdict.job.latest.is_some());
    assert!(window.shows("it adds a decision of"));
    window.press(Modifiers::COMMAND, Key::D);
    window.until(|app| {
        let judged = app.open.panels.range.design.verdict.job.latest.as_ref();
        judged.and_then(|(_, judgement)| judgement.as_ref()).is_some_and(|judgement| judgement.edges.is_empty())
    });
    assert!(window.shows("It adds no decision: the limpet charge"));

    let before = window.0.state().open.selected_name();
    window.click("Roll a drop");
    assert!(window.shows("Drop 1 of seed") && window.0.state().open.selected_name() != before);
}

#[test]
fn a_verdict_is_given_on_a_shield_and_a_loadout_and_opens_its_fight() {
    let mut window = Window::open(None);
    window.find("earn its place");
    for name in ["riot shield", "Hunter"] {
        window.select(name);
        window.until(|app| {
            let judged = app.open.panels.range.design.verdict.job.latest.as_ref();
            judged.and_then(|(_, judgement)| judgement.as_ref()).is_some_and(|judgement| judgement.profile.name == name)
        });
        assert!(window.shows("it adds a decision of"), "{name}");
    }
    window.click("Watch the Hunter");
    assert!(window.0.state().open.panels.range.tab == crate::tab::Tab::Field && window.shows("with the Hunter."));
}

#[test]
fn the_search_shows_results_as_it_goes_can_be_cancelled_and_plays_one() {
    let mut window = Window::open(None);
    window.find("broken combinations");
    window.click("Search");
    window.until(|app| {
        app.open.panels.range.design.combos.job.latest.as_ref().is_some_and(|report| !report.combos.is_empty())
    });
    window.click("Cancel");
    assert!(window.shows("Cancelled after"));
    window.0.query_all_by_label_contains("Not judged").next().unwrap().click();
    window.0.run_steps(3);
    assert!(window.0.state().open.panels.range.tab == crate::tab::Tab::Field);
}

#[test]
fn a_review_of_the_changes_is_written_as_a_page() {
    let folder = saved_starter();
    let page_path = folder.path().join("review.html");
    let mut window = Window::open(Some(folder.path()));
    window.select("bolt rifle");
    window.click("Changes");
    window.enter("Shooting: Dispersion", "960");
    window.until(|app| !app.open.panels.range.changes.diff.is_running());
    window.click("Export a review…");
    window.press(Modifiers::NONE, Key::Enter);
    window.until(|_| page_path.exists());
    assert!(std::fs::read_to_string(&page_path).unwrap().contains("dispersion 110 → 960"));
}
