//! The steps of docs/tutorial.md and docs/own-game.md, as they are written.

use egui::text::{CCursor, CCursorRange};

use super::reader::Reader;
use super::*;

/// Selects a word of the JSON tab, as a double click would.
fn select_in_json(window: &mut Window, before: &str, word: &str) {
    let node = window.0.get_by_label("JSON text");
    let start = node.value().unwrap().find(&format!("{before}{word}")).unwrap() + before.len();
    node.focus();
    window.settle();
    let id = window.0.ctx.memory(|memory| memory.focused()).unwrap();
    let mut state = egui::TextEdit::load_state(&window.0.ctx, id).unwrap();
    state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(start), CCursor::new(start + word.len()))));
    state.store(&window.0.ctx, id);
}

fn hit_chance(window: &mut Window) -> f64 {
    window.until(|app| !app.open.panels.range.lane.study.is_running());
    let results = window.0.state().open.panels.range.lane.study.latest.as_ref().unwrap();
    proofhouse_balance::Metric::HitChance.value(&results.current).unwrap()
}

#[test]
fn the_tutorial_works_as_written() {
    let mut reader = Reader::of("tutorial.md");
    reader.step("1. Fire a gun");
    reader.click("Try the starter set");
    reader.click("Fire");
    reader.click("Fire");
    reader.sees("Work the bolt");
    let at_first = hit_chance(&mut reader.window);
    reader.click_containing("Time to kill", "Time to kill 4");
    reader.window.wait_for("Watch one of the trials");
    reader.press("Escape");

    reader.step("2. Change a number");
    reader.press("Ctrl+G");
    reader.enter("dispersion");
    reader.enter("900");
    assert_eq!(reader.window.value("bolt_rifle", "/dispersion"), 900);
    assert!(hit_chance(&mut reader.window) < at_first - 10.0);
    reader.press("Ctrl+Z");

    reader.step("3. Lose a hand");
    reader.click("Briefcase");
    reader.sees("bolt rifle (1H)");
    reader.click("Briefcase");
    assert_eq!(hit_chance(&mut reader.window), at_first);

    reader.step("4. Make a mistake");
    reader.press("Ctrl+J");
    select_in_json(&mut reader.window, r#""skill": ""#, "rifle");
    let mistake = reader.reads("rifel");
    reader.window.0.event(Event::Text(mistake.into()));
    reader.window.settle();
    assert_eq!(reader.window.value("bolt_rifle", "/skill"), "rifel");
    reader.click("Use rifle");
    reader.press("Ctrl+J");
    assert!(!reader.window.project().has_unsaved_work());

    reader.step("5. Rebalance every pistol");
    let before = reader.window.value("service_pistol", "/dispersion").as_f64().unwrap();
    reader.press("Ctrl+T");
    reader.press("Ctrl+F");
    reader.enter("skill=pistol");
    reader.click_containing("Dispersion", "service pistol, Dispersion");
    reader.press("Ctrl+A");
    reader.click("Multiply by");
    let factor = reader.reads("1.5");
    reader.window.enter("Value for the selection", factor);
    assert_eq!(reader.window.value("service_pistol", "/dispersion").as_f64(), Some(1.5 * before));
    reader.press("Ctrl+T");
    reader.click("Changes");
    reader.sees("In play");
    reader.press("Ctrl+Z");
    assert!(!reader.window.project().has_unsaved_work());

    reader.step("6. Try a stranger weapon");
    reader.press("Ctrl+K");
    reader.enter("siege tube");
    reader.click("Lane");
    reader.click("Detonate");
    reader.window.wait_for("Fired");
    reader.click("Design");
    reader.window.wait_for("decision");
    reader.press("Ctrl+K");
    reader.enter("first pair");
    reader.press("F5");
    reader.window.wait_for("Pause");

    reader.step("7. Save");
    let folder = tempfile::tempdir().unwrap();
    reader.press("Ctrl+S");
    reader.window.write(&folder.path().join("my-guns").display().to_string());
    reader.click("Save here");
    assert!(folder.path().join("my-guns/weapons/guns.json").is_file());
    reader.finish();
}

fn make(reader: &mut Reader, template: &str, name: &str) {
    reader.press("Ctrl+N");
    reader.enter(template);
    reader.enter(name);
}

fn set(reader: &mut Reader, label: &str, value: &str) {
    reader.window.press(Modifiers::COMMAND, Key::G);
    reader.enter(label);
    reader.enter(value);
}

#[test]
fn the_first_design_beats_the_rifleman_as_written() {
    let folder = tempfile::tempdir().unwrap();
    let mut reader = Reader::of("own-game.md");
    reader.step("1. Make a project");
    reader.click("New project");
    let name = reader.reads("Duel");
    reader.window.write(name);
    reader.window.0.get_by_label("Place").focus();
    reader.window.write(&folder.path().display().to_string());
    reader.click("Make the project");
    reader.window.until(|app| app.opening.is_none());

    reader.step("2. Make the pistol and the shield");
    make(&mut reader, "pistol", "wasp");
    make(&mut reader, "shield", "wall");
    reader.sees("Goes straight through");

    reader.step("3. Set up the duel");
    make(&mut reader, "scenario", "Duel");
    reader.click_containing("Blue", "Actors 1: Blue");
    let item = reader.reads("Item");
    reader.window.pick(&format!("Field: Actors 1: Holds 1: {item}"), "wasp");
    let add = reader.reads("Add");
    reader.window.pick(&format!("{add} to Field: Actors 1: Holds"), "wall");
    reader.click_containing("Red", "Actors 2: Red");
    let rifle = reader.reads("bolt rifle");
    reader.window.pick("Field: Actors 2: Holds 1: Item", rifle);
    reader.click("Many trials");
    reader.sees("Blue wins 11.8%");

    reader.step("4. Make the shield stop bullets");
    reader.press("Ctrl+K");
    reader.enter("wall");
    reader.window.click("Remove Oak");
    let [materials, laminate] = ["Materials", "ballistic laminate"].map(|words| reader.reads(words));
    reader.window.pick(&format!("Add to General: {materials}"), laminate);
    reader.reads("Ctrl+G");
    set(&mut reader, "Thickness", "20");
    set(&mut reader, "Coverage", "90");
    set(&mut reader, "Weight", "8 kg");
    reader.sees("Blue wins 76.0%");

    reader.step("5. Make the pistol hit");
    reader.press("Ctrl+K");
    reader.enter("wasp");
    set(&mut reader, "Dispersion", "150");
    reader.sees("Blue wins 85.2%");

    reader.step("6. Review the change");
    reader.click("Changes");
    reader.window.until(|app| app.open.panels.range.changes.diff.latest.is_some());
    reader.click("Export a review…");
    reader.click("Export");
    reader.window.wait_for("Wrote the review");
    let review = std::fs::read_to_string(folder.path().join("duel").join(reader.reads("review.html"))).unwrap();
    assert!(["wasp", "ballistic_laminate", "blue wins"].iter().all(|words| review.contains(words)));
    reader.press("Ctrl+S");
    assert!(!reader.window.project().has_unsaved_work());
    reader.finish();
}
