//! The program from the outside: arguments in, text and exit status out.
#![cfg(test)]

mod pinned;
mod program;

use std::fs;

use pinned::assert_pinned;
use program::{Run, fine, run, starter};
use serde_json::Value;

#[test]
fn the_starter_set_passes_the_strictest_check() {
    assert!(fine(starter().path(), "check . --deny warnings").ends_with("(target native): no findings.\n"));
}

#[test]
fn check_shows_the_source_and_fails_on_errors_or_on_warnings_if_asked() {
    let folder = starter();
    let write = |field: &str| {
        fs::write(
            folder.path().join("mine.json"),
            format!("{{ \"type\": \"ITEM\", \"id\": \"a\", \"name\": \"a\",\n  {field} }}"),
        )
        .unwrap()
    };
    write("\"wieght\": \"1 kg\"");
    let expected = "\
error[unknown-key]: `wieght` is not a known key, so it has no effect
 --> mine.json:2:3
  |
2 |   \"wieght\": \"1 kg\" }
  |   ^^^^^^^^
  |
  = help: Did you mean `weight`?

Checked 1 file (target native): 1 error, 0 warnings, 0 notes.
";
    let checked = run(folder.path(), "check mine.json");
    assert_eq!((checked.status, checked.out.as_str()), (1, expected));
    let report: Value = serde_json::from_str(&run(folder.path(), "check . --format json").out).unwrap();
    let keys: Vec<_> = report["findings"][0].as_object().unwrap().keys().collect();
    assert_eq!(keys, ["code", "severity", "message", "help", "file", "line", "column", "id", "pointer"]);

    write("\"studio_only\": 1");
    assert_eq!(["check .", "check . --deny warnings"].map(|arguments| run(folder.path(), arguments).status), [0, 1]);
}

#[test]
fn content_cannot_steer_the_terminal() {
    let folder = starter();
    fs::write(folder.path().join("mine.json"), "[\n{ \"type\": \"ITEM\", \"id\": \"a\", \"name\": \"\\u001b[2J\", \"\\u001b[1m\u{9b}\": 1, \"melee_damage\": { \"cut\": 9 } },\n{ \u{1b}[2J }]").unwrap();
    for arguments in ["check .", "show . a", "stats . --kind melee", "stats . --kind melee --format csv"] {
        let Run { out, err, .. } = run(folder.path(), arguments);
        assert!(!out.is_empty() && !(out + &err).contains(['\u{1b}', '\u{9b}']), "{arguments}");
    }
}

#[test]
fn what_cannot_run_says_why_with_status_two() {
    let folder = starter();
    let cases = [
        ("check nowhere", "Cannot read nowhere"),
        ("show . bolt_rifel", "Did you mean `bolt_rifle`?"),
        ("set . bolt_rifle /weight heavy", "needs double quotes"),
        ("set . bolt_rifle weight 1", "a pointer looks like"),
        ("stats . --kind gun --rules standrad", "Did you mean `standard`?"),
        ("stats . --kind gun --wielder luck=3", "`luck` is not one of"),
        ("sim . pistol_lame", "Did you mean `pistol_lane`?"),
        ("explain nothing", "unknown-key"),
        ("init .", "already exists"),
    ];
    for (arguments, cause) in cases {
        let Run { status, err, .. } = run(folder.path(), arguments);
        assert!(status == 2 && err.contains(cause), "{arguments}: {status}, {err}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_the_editor_points_to_the_commands() {
    let Run { status, err, .. } = run(starter().path(), "");
    assert!(status == 2 && err.contains("work without a window"), "{err}");
}

#[test]
fn set_changes_one_line_and_show_traces_the_result() {
    let folder = starter();
    let read = || fs::read_to_string(folder.path().join("weapons/guns.json")).unwrap();
    let before = read();
    fine(folder.path(), "set . service_pistol /dispersion 400");
    assert_eq!(read(), before.replacen("\"dispersion\": 480", "\"dispersion\": 400", 1));
    let shown = fine(folder.path(), "show . compact_pistol");
    assert!(
        shown.contains("520    // 400 + 120 = 520, from `service_pistol`")
            && shown.replace(std::path::MAIN_SEPARATOR, "/").contains("copies service_pistol (weapons/guns.json:"),
        "{shown}"
    );
    let flagged = run(folder.path(), "set . fault:bolt_open /1h_mend_multiplier -1");
    assert!(flagged.status == 1 && flagged.out.contains("at least 1, not -1"));
}

#[test]
fn schema_writes_files_that_stand_alone() {
    let folder = starter();
    fine(folder.path(), "schema out --target cdda-0.F");
    for name in ["weapon", "shield", "fault", "content"] {
        let schema =
            serde_json::from_slice(&fs::read(folder.path().join(format!("out/{name}.schema.json"))).unwrap()).unwrap();
        assert!(!jsonschema::validator_for(&schema).unwrap().is_valid(&serde_json::json!({ "id": "no type" })));
    }
    fine(folder.path(), "check .");
}

#[test]
fn sim_gives_the_same_totals_on_any_number_of_threads() {
    let folder = starter();
    let sim = |options: &str| fine(folder.path(), &format!("sim . five_a_side --trials 60 --format json {options}"));
    assert_eq!(sim("--jobs 1"), sim("--jobs 3"));
    assert_ne!(sim("--seed 2"), sim("--seed 3"));
    fine(folder.path(), "set . scenario:five_a_side /limit_moves 500");
    run(folder.path(), "set . scenario:five_a_side /limit_moves 999999");
    let refused = run(folder.path(), "sim . five_a_side");
    assert!(
        refused.status == 2 && refused.err.contains("`limit_moves` must be a whole number from 1 to 360000"),
        "{}",
        refused.err
    );
}

#[test]
fn the_event_log_is_pinned() {
    assert_pinned(
        "tests/pinned/corner_overwatch.txt",
        &fine(starter().path(), "sim . corner_overwatch --seed 7 --trials 200 --events"),
    );
}

#[test]
fn the_starter_sets_figures_are_pinned() {
    let folder = starter();
    let tables = ["gun --grip 2h", "gun --grip 1h", "melee --grip 2h", "melee --grip 1h", "ammo", "armor", "shield"];
    let table = |kind: &str| {
        format!(
            "{kind}\n{}\n",
            fine(folder.path(), &format!("stats . --wielder str=10,dex=10,per=10,skill=5 --kind {kind}"))
        )
    };
    assert_pinned("tests/pinned/starter_figures.txt", &tables.map(table).concat());
}

#[test]
fn the_starter_weapons_measured_profiles_are_pinned() {
    use proofhouse_balance::{Bench, Cell, Judgement, Jury, ProfileCache, Roster, Subject, Table};
    let project = proofhouse_project::Project::starter();
    let bench = Bench::of(&project);
    let jury = Jury::new(&bench, Roster::of(&project), &ProfileCache::default());
    let guns = bench.catalog.items.values().filter(|item| item.gun.is_some() && item.design().is_some());
    let judgements: Vec<_> =
        guns.filter_map(|item| jury.judgement(&Subject::Item(proofhouse_rules::Kit::new(&item.id)))).collect();
    let axes: Vec<_> = judgements[0].profile.readings.iter().map(|reading| reading.axis).collect();
    let row = |Judgement { profile, rival, .. }: &Judgement| {
        let readings = axes
            .iter()
            .map(|axis| profile.reading(*axis).map_or(Cell::Empty, |reading| Cell::Number(reading.estimate.value)));
        let nearest = rival.iter().map(|rival| Cell::Text(rival.id.clone()));
        std::iter::once(Cell::Text(profile.id.clone())).chain(readings).chain(nearest).collect()
    };
    let columns = std::iter::once("Weapon").chain(axes.iter().map(|axis| axis.title())).chain(["Nearest"]);
    let table = Table { columns: columns.map(Into::into).collect(), rows: judgements.iter().map(row).collect() };
    assert_pinned("tests/pinned/weapon_profiles.txt", &table.to_text());
}
