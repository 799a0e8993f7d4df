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
    fs::write(root.join("guns.csv"), sheet.replacen(",110,", ",95,", 1) + "nothing,,1,1,1\n").unwrap();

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
    assert!(fine(folder.path(), "check .").contains("2 warnings"));
}

#[test]
fn completions_name_the_commands_and_their_options() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = fine(".".as_ref(), &format!("completions {shell}"));
        assert!(script.contains("import") && script.contains("skip-bad-rows"), "{shell}");
    }
}

/// LibreOffice opens the sheet and saves it again, under the locale with this code.
fn through_libreoffice(folder: &std::path::Path, locale: &str, language_code: u32, delimiter: char) -> String {
    let status = std::process::Command::new("soffice")
        .args(["--headless", &format!("-env:UserInstallation=file://{}/profile-{locale}", folder.display())])
        .arg(format!("--infilter=CSV:44,34,76,1,,{language_code},false,true"))
        .args(["--convert-to", &format!("csv:Text - txt - csv (StarCalc):{},34,76", u32::from(delimiter))])
        .args(["--outdir", locale, "sheet.csv"])
        .env("LC_ALL", format!("{locale}.UTF-8"))
        .current_dir(folder)
        .output()
        .unwrap()
        .status;
    assert!(status.success());
    fs::read_to_string(folder.join(locale).join("sheet.csv")).unwrap()
}

#[test]
#[ignore = "needs LibreOffice"]
fn a_sheet_comes_back_from_libreoffice_unchanged_in_english_and_in_german() {
    let folder = tempfile::tempdir().unwrap();
    fine(folder.path(), "init content");
    let edits = [
        "bolt_rifle /weight \"7125mg\"",
        "service_pistol /weight \"875mg\"",
        "service_pistol /name \".22\"",
        "pepperbox /name \"1/2\"",
        "pepperbox /1h_recoil_multiplier 1.5",
    ];
    edits.iter().for_each(|edit| _ = fine(folder.path(), &format!("set content {edit}")));
    fine(
        folder.path(),
        "export content --kind gun --columns dispersion,weight,1h_recoil_multiplier,flags --output sheet.csv",
    );
    for (locale, language_code, delimiter) in [("en_US", 1033, ','), ("de_DE", 1031, ','), ("de_DE", 1031, ';')] {
        let saved = through_libreoffice(folder.path(), locale, language_code, delimiter);
        let edited = saved.replacen(&format!("{delimiter}110{delimiter}"), &format!("{delimiter}95{delimiter}"), 1);
        fs::write(folder.path().join("edited.csv"), edited).unwrap();
        assert_eq!(
            fine(folder.path(), "import content edited.csv --dry-run"),
            "bolt_rifle dispersion: 110 → 95\n",
            "{saved}"
        );
    }
}
