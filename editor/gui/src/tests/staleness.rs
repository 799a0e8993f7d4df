//! Nothing on screen belongs to an earlier selection, or is offered to no purpose.

use super::*;

#[test]
fn what_was_selected_does_not_stay_on_the_range() {
    let mut window = Window::open(None);
    let lanes = |window: &Window| {
        let range = &window.0.state().open.panels.range;
        (range.lane.lane.clone(), range.melee.lane.target_holds.clone())
    };
    let at_first = lanes(&window);
    for id in ["soft_vest", "riposte", "ricochet"] {
        window.select(id);
        assert_eq!(lanes(&window) == at_first, id == "soft_vest", "{id}");
        window.select("bolt_rifle");
        assert_eq!(lanes(&window), at_first, "{id}");
    }
}

#[test]
fn a_comparison_follows_the_selection_or_says_that_it_does_not() {
    let mut window = Window::open(None);
    window.click("Compare");
    window.click("With its saved self");
    window.select("service pistol");
    assert!(window.shows("service pistol, saved") && !window.shows("bolt rifle, saved"));
    window.click("Remove service pistol, saved");
    window.select("bolt rifle");
    assert!(window.shows("The selected bolt rifle is not pinned"));
}

#[test]
fn the_grips_view_tells_shields_apart_by_what_they_cover() {
    let mut window = Window::open(None);
    window.click("Grips");
    window.wait_for("Strapped, One hand: Attacks as it does with no shield");
    assert!(window.shows("Does not cover the torso") && window.shows("Back: "));
}

#[test]
fn a_sweep_says_when_its_field_moves_nothing() {
    let mut window = Window::open(None);
    window.run(Command::Show(Tab::Goals));
    window.wait_for("Plot of Hits to kill by Damage of the");
    window.pick("Field to vary", "stack_size");
    window.wait_for("Stack size does not move this result here");
}

#[test]
fn a_reload_verb_has_a_capacity_only_on_a_gun_that_takes_no_ammo() {
    let mut window = Window::open(None);
    let offers_capacity = |window: &mut Window, id: &str| {
        window.select(id);
        window.0.query_by_label("Parts: Reload verb: Capacity").is_some()
    };
    assert!(offers_capacity(&mut window, "arc_caster"));
    assert!(!offers_capacity(&mut window, "warden_pistol"));
}

#[test]
fn part_of_a_second_is_kept_in_moves_or_rounded_for_the_game_with_a_notice() {
    let mut window = Window::open(None);
    window.select("bolt_open");
    window.press(Modifiers::COMMAND, Key::G);
    window.type_and_enter("mending_methods.time");
    window.type_and_enter("0.6 s");
    assert_eq!(window.value("fault:bolt_open", "/mending_methods/0/time"), "60 moves");

    let (_game, mut window) = modding::open_mod(&json!([]));
    window.press(Modifiers::COMMAND, Key::N);
    window.type_and_enter("fault fix");
    window.type_and_enter("tap");
    window.press(Modifiers::COMMAND, Key::G);
    window.type_and_enter("time");
    window.type_and_enter("0.6 s");
    assert_eq!(window.value("fault_fix:tap", "/time"), "1 s");
    assert!(window.shows("The game counts whole seconds, so 0.6 s is written as 1 s."));
}

#[test]
fn a_gun_is_compared_with_those_of_its_ammo_type_first() {
    let mut window = Window::open(None);
    window.select("service pistol");
    window.click("Compare");
    window.click("With similar ones");
    assert!(window.shows("compact pistol, Time to kill") && !window.shows("bolt rifle, Time to kill"));
}
