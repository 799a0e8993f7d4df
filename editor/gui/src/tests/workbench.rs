//! One flow for each job of rebalancing an arsenal.

use std::fs;

use super::*;

impl Window {
    /// Runs a command, or goes to a record, through the palette.
    pub(super) fn find(&mut self, letters: &str) {
        self.press(Modifiers::COMMAND, Key::K);
        self.write(letters);
        self.press(Modifiers::NONE, Key::Enter);
    }

    fn cell(&mut self, start: &str) {
        self.0.get_by_label_contains(start).click();
        self.settle();
    }

    fn type_text(&mut self, text: &str) {
        self.0.event(Event::Text(text.into()));
        self.settle();
    }

    fn resolved(&self, id: &str, key: &str) -> Value {
        self.project().lookup(id).unwrap().1.get(key).cloned().unwrap_or_default()
    }

    fn table_ids(&self) -> Vec<&str> {
        self.0.state().open.panels.table.rows.shown_rows().map(|row| row.record.id()).collect()
    }

    pub(super) fn selected_id(&self) -> String {
        self.0.state().open.selected_name().unwrap().1
    }
}

#[test]
fn guns_are_filtered_sorted_typed_into_and_scaled_as_one_step() {
    let mut window = Window::open(None);
    window.click("Table");
    window.enter("Filter", "skill=pistol weight < 800");
    window.click("Sort by Weight");
    window.click("Sort by Weight");
    assert_eq!(window.table_ids(), ["service_pistol", "compact_pistol"]);

    window.cell("service pistol, Weight: 780");
    window.type_text("0,75 kg");
    window.press(Modifiers::NONE, Key::Tab);
    window.press(Modifiers::NONE, Key::ArrowRight);
    window.type_text("lots");
    window.press(Modifiers::NONE, Key::Enter);
    assert!(window.shows("lots is not a number") && window.value("service_pistol", "/weight") == "750 g");
    window.press(Modifiers::NONE, Key::Escape);

    window.press(Modifiers::SHIFT, Key::ArrowDown);
    window.click("Multiply by");
    window.enter("Value for the selection", "1,1");
    assert_eq!(["service_pistol", "compact_pistol"].map(|id| window.resolved(id, "dispersion")), [528, 660]);
    window.until(|app| !app.open.panels.table.rows.measuring.is_running());
    assert!(!window.shows(": …") && window.shows("compact pistol, Dispersion: 660"));
    window.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(["service_pistol", "compact_pistol"].map(|id| window.resolved(id, "dispersion")), [480, 600]);
}

#[test]
fn derived_one_hand_values_are_written_and_a_point_of_the_plot_opens_its_record() {
    let mut window = Window::open(None);
    window.click("New");
    window.click("Pistol");
    window.click("Table");
    window.click("Select new gun");
    window.click("Write one-hand values");
    assert_eq!(
        [window.value("new_gun", "/1h_dispersion_multiplier"), window.value("new_gun", "/1h_reloadtime_multiplier")],
        [json!(1.1), json!(4)]
    );

    window.pick("Columns", "durability");
    window.enter("Filter", "bolt");
    window.click("Scatter plot");
    window.pick("Up", "durability");
    // A lone point is in the corner of its plot, inside the margin of a twentieth.
    let plot = window.0.get_by_label("Scatter plot of the rows").rect();
    let point = plot.right_top() + vec2(-plot.width(), plot.height()) / 22.0;
    window.drag(point, point);
    assert!(window.selected_id() == "bolt_rifle" && !window.0.state().settings.shows_table);
}

#[test]
fn a_table_goes_through_a_spreadsheet_with_a_preview() {
    let folder = saved_starter();
    let mut window = Window::open(Some(folder.path()));
    let sheet = folder.path().join("guns.csv");
    window.find("export the table");
    window.press(Modifiers::NONE, Key::Enter);
    let edited = fs::read_to_string(&sheet).unwrap().replacen(",2,110,", ",2,95,", 1).replacen(",480,", ",many,", 1);
    fs::write(
        &sheet,
        format!(
            "Our guns\r\n\r\n{}",
            edited
                .trim_start_matches('\u{feff}')
                .replace(',', ";")
                .replace('.', ",")
                .replace("damage,amount", "damage.amount")
        ),
    )
    .unwrap();
    window.click("Import…");
    window.type_text("guns.csv");
    window.press(Modifiers::NONE, Key::Enter);
    assert!(window.shows("Bolt rifle, Dispersion, 110, 95") && window.shows("many is not a number"));
    assert!(!window.project().has_unsaved_work());
    window.click("Import the good rows");
    assert_eq!(["bolt_rifle", "service_pistol"].map(|id| window.value(id, "/dispersion")), [95, 480]);
}

#[test]
fn a_bundle_is_exported_unless_the_content_has_errors() {
    let folder = saved_starter();
    let bundle_path = folder.path().join("content.bundle");
    let mut window = Window::open(Some(folder.path()));
    window.find("export bundle");
    window.press(Modifiers::NONE, Key::Enter);
    let bundle = proofhouse_rules::Bundle::from_json(&fs::read_to_string(&bundle_path).unwrap()).unwrap();
    assert_eq!(&bundle.catalog, window.project().catalog());
    drop(window);

    fs::remove_file(&bundle_path).unwrap();
    let orphan = r#"[{ "type": "ITEM", "subtypes": ["GUN"], "id": "orphan", "copy-from": "no_such_gun" }]"#;
    fs::write(folder.path().join("orphan.json"), orphan).unwrap();
    let mut window = Window::open(Some(folder.path()));
    window.find("export bundle");
    window.press(Modifiers::NONE, Key::Enter);
    assert!(window.shows("no bundle was written"));
    assert!(!bundle_path.exists());
}

#[test]
fn an_inherited_value_shows_its_arithmetic_and_is_written_any_way() {
    let mut window = Window::open(None);
    window.find("cmpct pstl");
    assert!(window.shows("480 + 120 = 600, from service_pistol"));
    window.enter("Shooting: Dispersion", "720");
    window.click("Proportional: Shooting: Dispersion");
    assert!(window.shows("480 × 1.5 = 720, from service_pistol"));
    window.click("Relative: Shooting: Dispersion");
    assert_eq!(window.value("compact_pistol", "/relative/dispersion"), 240);
    window.click("Change the parent: Shooting: Dispersion");
    assert_eq!(
        [window.value("service_pistol", "/dispersion"), window.resolved("compact_pistol", "dispersion")],
        [720, 720]
    );

    window.click("Family");
    window.0.get_all_by_label("service pistol").last().unwrap().click();
    window.settle();
    assert!(window.selected_id() == "service_pistol" && window.shows("The pistol is usable in one hand"));
    window.press(Modifiers::ALT, Key::ArrowLeft);
    assert_eq!(window.selected_id(), "compact_pistol");
    window.click("Forward");
    assert_eq!(window.selected_id(), "service_pistol");
}

#[test]
fn a_goal_is_made_missed_and_solved_for() {
    let mut window = Window::open(None);
    let is_idle = |app: &App| {
        let goals = &app.open.panels.range.goals;
        !app.open.judging.is_running() && !goals.usual.is_running() && !goals.sweep.is_running()
    };
    window.0.get_all_by_label("Goals").last().unwrap().click();
    window.settle();
    window.until(is_idle);
    window.click("Result to plot");
    window.0.get_by_label("Time to kill").click();
    window.settle();
    window.until(is_idle);
    window.click("Make this a goal");
    window.enter("Goal: At least", "2");
    window.enter("Goal: At most", "4");
    window.until(is_idle);
    assert!(
        window.shows("Missed: Bolt rifle: time to kill")
            && window.shows("Problem: Time to kill for bolt_rifle should be 2 to 4 s")
    );
    window.click("Solve for damage");
    window.until(|app| app.open.panels.range.goals.solving.latest.is_some());
    window.click("Use this value");
    window.wait_for("Met: Bolt rifle: time to kill");
    window.until(is_idle);
    assert_eq!(window.serious_problems(), [""; 0]);
}

#[test]
fn a_record_is_compared_with_its_saved_self_and_shields_with_each_other() {
    let mut window = Window::open(None);
    let is_idle = |app: &App| !app.open.panels.range.compare.job.is_running();
    window.click("Compare");
    window.click("With its saved self");
    window.until(is_idle);
    assert!(window.shows("the same") && !window.shows(", real"));
    window.enter("Shooting: Dispersion", "900");
    window.until(is_idle);
    assert!(window.shows(", real"));
    window.pick("Pin another", "ballistic");
    window.pick("Pin another", "buckler");
    window.until(is_idle);
    assert!(window.shows("buckler, Time to kill") && !window.shows("bolt rifle, Time to kill"));
}

#[test]
fn a_rename_updates_references_and_a_delete_shows_what_would_break() {
    let folder = saved_starter();
    fs::write(
        folder.path().join("loot.json"),
        r#"{ "type": "item_group", "id": "loot", "items": [ "service_pistol" ] }"#,
    )
    .unwrap();
    let mut window = Window::open(Some(folder.path()));
    window.select("service pistol");
    window.click("Rename…");
    assert!(!window.shows("left for you") && window.shows("Item group loot"));
    window.type_text("sidearm");
    window.press(Modifiers::NONE, Key::Enter);
    assert!(window.value("compact_pistol", "/copy-from") == "sidearm");
    assert!(window.shows("No problems"));
    window.press(Modifiers::COMMAND, Key::Z);
    assert!(!window.project().has_unsaved_work());

    window.click("Delete this record");
    assert!(window.shows("would break") && !window.project().has_unsaved_work());
    window.click("Delete it anyway");
    assert!(window.project().lookup("service_pistol").is_err());
}

#[test]
fn a_studios_own_field_gets_a_row_a_column_and_validation_while_the_editor_runs() {
    let folder = saved_starter();
    let mut window = Window::open(Some(folder.path()));
    let schema = r#"{ "title": "Studio", "properties": { "tier": { "type": "integer", "maximum": 5 } } }"#;
    fs::write(folder.path().join("extra.schema.json"), schema).unwrap();
    fs::write(folder.path().join("proofhouse.toml"), "[schemas]\nweapon = \"extra.schema.json\"").unwrap();
    window.until(|app| app.open.project.lookup("bolt_rifle").unwrap().1.field("tier").is_some());
    window.enter("Studio: Tier", "9");
    assert!(window.shows("Problem: tier must be a whole number of at most 5, not 9"));
    window.click("Table");
    assert!(window.shows("bolt rifle, Tier: 9"));
}

#[test]
fn a_mod_is_started_on_a_game_given_a_gun_and_saved() {
    let game = tempfile::tempdir().unwrap();
    let data = game.path().join("data");
    for part in ["core", "json"].iter() {
        fs::create_dir_all(data.join(part)).unwrap();
    }
    let gun = json!({ "type": "GUN", "id": "dart_gun", "name": "dart gun", "skill": "pistol", "range": 9, "dispersion": 300,
        "weight": "1 kg", "volume": "1 L", "symbol": "(", "description": "Throws darts." });
    fs::write(data.join("json/guns.json"), json!([gun, { "type": "skill", "id": "pistol" }]).to_string()).unwrap();
    let mut window = Window::open(None);
    window.find("start a mod");
    window.write("Better darts");
    window.enter("Game folder", &game.path().display().to_string());
    window.until(|app| app.opening.is_none());
    window.click("Make my own copy");
    window.enter("Shooting: Dispersion", "200");
    window.press(Modifiers::COMMAND, Key::S);
    let saved: Value = serde_json::from_slice(&fs::read(data.join("mods/better_darts/guns.json")).unwrap()).unwrap();
    assert_eq!(
        saved,
        json!([{ "type": "GUN", "id": "dart_gun_custom", "copy-from": "dart_gun", "name": "custom dart gun", "dispersion": 200 }])
    );
    let codes: Vec<_> = window.project().findings().iter().map(|finding| finding.code).collect();
    assert_eq!(codes, ["never-spawns"]);

    window.click("cdda-0.F, inferred");
    window.click("cdda-0.H");
    window.click("Apply");
    assert_eq!(
        Project::open(&data.join("mods/better_darts"), &Options::default()).unwrap().target().name(),
        "cdda-0.H"
    );
}
