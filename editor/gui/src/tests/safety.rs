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
    Home { settings: Some(folder.into()), recovery: Some(folder.join("recovery")), ..Home::default() }
}

#[test]
fn an_outside_change_merges_unasked_and_a_conflict_is_asked_about() {
    let folder = saved_starter();
    let mut window = Window::open(Some(folder.path()));
    window.enter("Shooting: Dispersion", "90");
    rewrite(folder.path(), "3600 g", "3700 g");
    window.until(|app| app.open.project.lookup("bolt_rifle").unwrap().1.record.value()["weight"] == "3700 g");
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
    let folder = saved_starter();
    let home_folder = tempfile::tempdir().unwrap();
    let home = home_in(home_folder.path());
    let copies =
        || fs::read_dir(home_folder.path().join("recovery")).into_iter().flatten().flatten().map(|entry| entry.path());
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
fn a_panic_keeps_the_very_last_edit_and_is_explained_at_once_and_at_the_next_start() {
    let folder = saved_starter();
    let home_folder = tempfile::tempdir().unwrap();
    let home = home_in(home_folder.path());
    let mut window = Window::open_from(home.clone(), Some(folder.path()));
    let key = window.project().lookup("bolt_rifle").unwrap().0;
    let edit_and_panic = |app: &mut App| {
        let edit = proofhouse_project::Edit::Set { key, pointer: "/dispersion".into(), value: 987.into() };
        app.open.project.apply(&edit, None).unwrap();
        panic!("a slip");
    };
    let frame = || window.0.state_mut().keeping_edits_if_it_panics(edit_and_panic);
    let told = crate::crash::catch(home.recovery.as_deref(), frame).unwrap_err();
    assert!(told.contains("internal error") && told.contains("crash.txt"));
    drop(window);
    while crate::recovery::Abandoned::latest(home.recovery.as_deref()).is_none() {
        std::thread::yield_now();
    }

    let mut window = Window::open_from(home, None);
    assert!(window.0.state().notice.as_ref().unwrap().1.contains("crash.txt"));
    assert_eq!(window.focus(), "Bring them back");
    window.press(Modifiers::NONE, Key::Enter);
    assert_eq!(window.value("bolt_rifle", "/dispersion"), 987);
}

#[derive(Debug)]
struct Dropped(std::path::PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        Err("the window reads from the path".into())
    }
}

#[test]
fn dropping_a_file_opens_its_project_once_the_unsaved_work_is_settled() {
    let folder = saved_starter();
    let mut window = Window::open(None);
    window.enter("Shooting: Dispersion", "987");
    window.0.input_mut().dropped_files.push(std::sync::Arc::new(Dropped(folder.path().join("weapons/guns.json"))));
    window.settle();
    assert!(window.project().root().is_none());
    window.click("Discard the changes");
    window.until(|app| app.open.project.root().is_some());
    assert_eq!(window.project().root().unwrap().file_name(), folder.path().file_name());
}

#[test]
fn conflict_markers_are_named_and_the_edits_wait_for_the_merge_to_be_finished() {
    let folder = saved_starter();
    let mut window = Window::open(Some(folder.path()));
    window.enter("Shooting: Dispersion", "90");
    let markers = "<<<<<<< HEAD\n=======\n>>>>>>> theirs\n";
    rewrite(folder.path(), "[\n", &format!("[\n{markers}"));
    window.until(|app| app.dialog.is_some());
    assert!(window.shows("has the conflict markers of a git merge, from line 2"));
    window.click("Decide later");
    rewrite(folder.path(), "3600 g", "3700 g");
    rewrite(folder.path(), markers, "");
    window.until(|app| app.open.project.lookup("bolt_rifle").unwrap().1.record.value()["weight"] == "3700 g");
    assert!(window.0.state().dialog.is_none() && window.value("bolt_rifle", "/dispersion") == 90);
}

#[test]
fn the_question_about_a_conflict_goes_once_that_is_settled_on_disk() {
    let folder = saved_starter();
    let mut window = Window::open(Some(folder.path()));
    window.enter("Shooting: Dispersion", "90");
    let markers = "<<<<<<< HEAD\n=======\n>>>>>>> theirs\n";
    rewrite(folder.path(), "[\n", &format!("[\n{markers}"));
    window.until(|app| app.dialog.is_some());
    rewrite(folder.path(), "3600 g", "3700 g");
    rewrite(folder.path(), markers, "");
    window.until(|app| app.dialog.is_none());
    assert!(window.value("bolt_rifle", "/weight") == "3700 g" && window.value("bolt_rifle", "/dispersion") == 90);
}

#[test]
fn changes_are_still_noticed_after_the_folder_is_replaced() {
    let above = tempfile::tempdir().unwrap();
    let folder = above.path().join("content");
    Project::starter().save_into(&folder).unwrap();
    let mut window = Window::open(Some(&folder));
    let weighs = |weight: &'static str| {
        move |app: &App| {
            app.open.project.lookup("bolt_rifle").is_ok_and(|(_, rifle)| rifle.record.value()["weight"] == weight)
        }
    };
    fs::remove_dir_all(&folder).unwrap();
    window.until(|app| app.notice.is_some());
    Project::starter().save_into(&folder).unwrap();
    rewrite(&folder, "3600 g", "3700 g");
    window.until(weighs("3700 g"));
    rewrite(&folder, "3700 g", "3800 g");
    window.until(weighs("3800 g"));
}

/// A project as the release 0.1.0 stored it, with the settings and the recovery file that it left.
fn released_home(project: &Path, other_folder: &Path, home: &Path) -> Home {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/released");
    Project::open(&fixtures.join("project"), &Options::default()).unwrap().save_into(project).unwrap();
    let with_folders = |name: &str| {
        let text = fs::read_to_string(fixtures.join(name)).unwrap();
        text.replace("\"PROJECT\"", &json!(project).to_string()).replace("\"OTHER\"", &json!(other_folder).to_string())
    };
    fs::create_dir_all(home.join("recovery")).unwrap();
    fs::write(home.join("settings.json"), with_folders("settings.json")).unwrap();
    fs::write(home.join("recovery/1-1.json"), with_folders("recovery.json")).unwrap();
    home_in(home)
}

#[test]
fn released_settings_and_edits_open_whole_and_are_offered_only_to_their_own_project() {
    let folder = tempfile::tempdir().unwrap();
    let other_folder = saved_starter();
    let home_folder = tempfile::tempdir().unwrap();
    let home = released_home(folder.path(), other_folder.path(), home_folder.path());
    let Settings { is_light, zoom, form_width, recent, .. } = Settings::load(&home);
    assert_eq!((is_light, zoom, form_width, recent.len()), (true, 0.9, Some(420.0), 2));

    let mut window = Window::open_from(home.clone(), Some(other_folder.path()));
    assert!(window.0.state().dialog.is_none() && window.shows("A crash left unsaved edits of"));
    drop(window);
    let mut window = Window::open_from(home, None);
    window.click("Bring them back");
    window.press(Modifiers::COMMAND, Key::S);
    let expected = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/released/after-recovery");
    for name in ["weapons/guns.json", "shields/shields.json"] {
        assert_eq!(
            fs::read_to_string(folder.path().join(name)).unwrap(),
            fs::read_to_string(expected.join(name)).unwrap()
        );
    }
}

#[test]
fn a_cut_off_recovery_file_is_reported_once_and_kept() {
    let home_folder = tempfile::tempdir().unwrap();
    fs::create_dir(home_folder.path().join("recovery")).unwrap();
    fs::write(home_folder.path().join("recovery/1-1.json"), r#"{"proofhouse_recovery":1,"root":"#).unwrap();
    assert!(Window::open_from(home_in(home_folder.path()), None).shows("cannot be read: it is cut off"));
    assert!(home_folder.path().join("recovery/1-1.damaged").exists());
    assert!(Window::open_from(home_in(home_folder.path()), None).0.state().dialog.is_none());
}

#[test]
fn a_failed_save_keeps_the_edits_and_offers_another_folder() {
    let folder = saved_starter();
    let other_folder = tempfile::tempdir().unwrap();
    let mut window = Window::open(Some(folder.path()));
    window.enter("Shooting: Dispersion", "90");
    let moved = other_folder.path().join("moved");
    fs::rename(folder.path(), &moved).unwrap();
    window.press(Modifiers::COMMAND, Key::S);
    assert!(window.shows("is no longer there"));
    window.click("Save to another folder…");
    window.enter("Path", &other_folder.path().join("new").display().to_string());
    assert!(
        rewrite(&other_folder.path().join("new"), "", "").contains("\"dispersion\": 90")
            && window.shows("No unsaved changes")
    );
}

#[test]
fn the_theme_the_zoom_the_layout_and_recent_projects_are_remembered() {
    let first = saved_starter();
    let second = saved_starter();
    let home_folder = tempfile::tempdir().unwrap();
    drop(Window::open_from(home_in(home_folder.path()), Some(first.path())));
    let mut window = Window::open_from(home_in(home_folder.path()), Some(second.path()));
    window.find("light dark");
    window.press(Modifiers::COMMAND, Key::Minus);
    window.press(Modifiers::COMMAND, Key::T);

    let mut window = Window::open_from(home_in(home_folder.path()), None);
    let Settings { is_light, zoom, shows_table, .. } = window.0.state().settings;
    assert_eq!((is_light, zoom, shows_table), (true, 0.9, true));
    assert!(window.project().root().unwrap().ends_with(second.path().file_name().unwrap()));
    window.find(&format!("open {}", first.path().file_name().unwrap().display()));
    window.until(|app| app.opening.is_none());
    assert!(window.project().root().unwrap().ends_with(first.path().file_name().unwrap()));
}
