//! Spreadsheets and goals on the command line.
#![cfg(test)]

mod program;

use std::fs;

use program::{fine, run, starter};

#[test]
fn a_table_goes_out_and_comes_back_changing_only_the_edited_line() {
    let folder = starter();
    let (root, guns) = (folder.path(), || fs::read_to_string(folder.path().join("weapons/guns.json")).unwrap());
    let (before, sheet) = (guns(), fine(root, "export . --kind gun --columns dispersion,weight,time_to_kill"));
    assert!(
        sheet.starts_with("\u{feff}id,name,dispersion") && sheet.contains("\nbolt_rifle,bolt rifle,110,3600,"),
        "{sheet}"
    );
    fs::write(root.join("guns.csv"), sheet.replace(",110,", ",95,") + "nothing,,1,1,1\n").unwrap();

    let refused = run(root, "import . guns.csv");
    assert!(
        refused.status == 1 && refused.err.contains("no item with the id `nothing`") && guns() == before,
        "{}",
        refused.err
    );
    assert_eq!(run(root, "import . guns.csv --dry-run --skip-bad-rows").out, "bolt_rifle dispersion: 110 → 95\n");
    assert_eq!(guns(), before);
    run(root, "import . guns.csv --skip-bad-rows");
    assert_eq!(guns(), before.replacen("\"dispersion\": 110", "\"dispersion\": 95", 1));
    assert!(run(root, "export . --kind gun --columns wieght").err.contains("Did you mean `weight`?"));
}

#[test]
fn check_fails_on_a_missed_goal_at_the_level_that_the_project_gives_it() {
    let folder = starter();
    fine(folder.path(), "set . service_pistol /dispersion 4000");
    let missed = run(folder.path(), "check .");
    assert!(
        missed.status == 1 && missed.out.contains("Hit chance for `service_pistol` should be at least 40%"),
        "{}",
        missed.out
    );
    fs::write(folder.path().join("proofhouse.toml"), "[lints]\nmissed-goal = \"warning\"\n").unwrap();
    assert!(fine(folder.path(), "check .").contains("1 warning"));
}

#[test]
fn completions_name_the_commands_and_their_options() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = fine(".".as_ref(), &format!("completions {shell}"));
        assert!(script.contains("import") && script.contains("skip-bad-rows"), "{shell}");
    }
}
