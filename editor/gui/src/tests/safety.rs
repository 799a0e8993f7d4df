//! Outside changes, crashes, and what is remembered between runs.

use std::fs;

use super::*;

fn rewrite(folder: &Path, old: &str, new: &str) -> String {
    let path = folder.join("weapons/guns.json");
    let text = fs::read_to_string(&path).unwrap().replacen(old, new, 1);
    fs::write(path, &text).unwrap();
    text
}

fn home_in(folder: &Path) -> Home {
    Home { settings: Some(folder.into()), recovery: Some(folder.join("recovery")) }
}

#[test]
fn an_outside_change_merges_unasked_and_a_conflict_is_asked_about() {
    let folder = saved_starter();
    let mut window = Window::open(Some(folder.path()));
    window.enter("Shooting: Dispersion", "90");
    rewrite(folder.path(), "3600 g", "3700 g");
    window.until(|app| app.open.project.lookup("bolt_rifle").unwrap().1.record.value["weight"] == "3700 g");
    assert!(window.0.state().dialog.is_none() && window.value("bolt_rifle", "/dispersion") == 90);

    let theirs = rewrite(folder.path(), "\"dispersion\": 110", "\"dispersion\": 130");
    window.until(|app| app.dialog.is_some());
    window.click("Decide later");
    window.press(Modifiers::COMMAND, Key::S);
    assert!(window.shows("Bolt rifle · Dispersion") && window.shows("On disk: 130"));
    window.click("Mine: 90");
    window.click("Merge");
    assert_eq!(rewrite(folder.path(), "", ""), theirs.replacen("\"dispersion\": 130", "\"dispersion\": 90", 1));
}

#[test]
fn edits_come_back_after_a_crash_but_not_while_their_editor_runs() {
    let (folder, own) = (saved_starter(), tempfile::tempdir().unwrap());
    let home = home_in(own.path());
    let copies = || fs::read_dir(own.path().join("recovery")).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut window = Window::open_from(home.clone(), Some(folder.path()));
    window.enter("Shooting: Dispersion", "987");
    window.until(|_| {
        copies().any(|path| {
            path.extension().unwrap() == "json" && fs::read_to_string(path).unwrap_or_default().contains("987")
        })
    });
    assert!(Window::open_from(home.clone(), None).0.state().dialog.is_none());
    drop(window);
    while copies().any(|path| fs::File::open(path).unwrap().try_lock().is_err()) {
        std::thread::yield_now();
    }

    let mut window = Window::open_from(home, None);
    window.click("Bring them back");
    assert!(window.value("bolt_rifle", "/dispersion") == 987 && window.project().has_unsaved_work());
    window.press(Modifiers::COMMAND, Key::S);
    assert!(copies().next().is_none() && rewrite(folder.path(), "", "").contains("987"));
}

#[test]
fn a_failed_save_keeps_the_edits_and_offers_another_folder() {
    let (folder, other) = (saved_starter(), tempfile::tempdir().unwrap());
    let mut window = Window::open(Some(folder.path()));
    window.enter("Shooting: Dispersion", "90");
    let moved = other.path().join("moved");
    fs::rename(folder.path(), &moved).unwrap();
    window.press(Modifiers::COMMAND, Key::S);
    assert!(window.shows("is no longer there"));
    window.click("Save to another folder…");
    window.enter("Path", &other.path().join("new").display().to_string());
    assert!(
        rewrite(&other.path().join("new"), "", "").contains("\"dispersion\": 90") && window.shows("No unsaved changes")
    );
}

#[test]
fn the_theme_the_zoom_the_layout_and_recent_projects_are_remembered() {
    let (first, second, own) = (saved_starter(), saved_starter(), tempfile::tempdir().unwrap());
    drop(Window::open_from(home_in(own.path()), Some(first.path())));
    let mut window = Window::open_from(home_in(own.path()), Some(second.path()));
    window.find("light dark");
    window.press(Modifiers::COMMAND, Key::Minus);
    window.press(Modifiers::COMMAND, Key::T);

    let mut window = Window::open_from(home_in(own.path()), None);
    let Settings { is_light, zoom, shows_table, .. } = window.0.state().settings;
    assert_eq!((is_light, zoom, shows_table), (true, 0.9, true));
    assert!(window.project().root().unwrap().ends_with(second.path().file_name().unwrap()));
    window.find(&format!("open {}", first.path().file_name().unwrap().display()));
    window.until(|app| app.opening.is_none());
    assert!(window.project().root().unwrap().ends_with(first.path().file_name().unwrap()));
}
