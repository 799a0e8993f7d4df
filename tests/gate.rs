//! The commit gate: staged checks, hooks, baselines, fixes, layout and the balance diff.
#![cfg(test)]

mod git;
mod program;

use std::fs;
use std::path::Path;
use std::process::Command;

use git::git;
use program::{Run, fine, run, starter};
use serde_json::Value;
use tempfile::TempDir;

/// The starter set, committed in a folder below the top of a repository.
fn repository() -> TempDir {
    let top = tempfile::tempdir().unwrap();
    fine(top.path(), "init it's");
    assert!(["init", "add .", "commit -m Start"].iter().all(|arguments| git(top.path(), arguments)));
    top
}

fn brick(folder: &Path, fields: &str) {
    fs::write(
        folder.join("brick.json"),
        format!("[\n{{ \"type\": \"ITEM\", \"id\": \"brick\", \"name\": \"brick\", {fields} }}\n]"),
    )
    .unwrap();
}

#[test]
fn a_staged_check_judges_the_index_with_its_untouched_dependants() {
    let top = repository();
    let (folder, status) = (top.path().join("it's"), || run(top.path(), "check it's --staged").status);
    brick(&folder, "\"weight\": \"1 ml\"");
    assert_eq!(status(), 0);
    git(top.path(), "add .");
    brick(&folder, "\"weight\": \"1 g\"");
    assert_eq!(status(), 1);
    git(top.path(), "add .");
    git(&folder, "rm --cached faults/faults.json");
    assert!(run(top.path(), "check it's --staged").out.contains("There is no fault with the id `bolt_open`"));
    fine(top.path(), "check it's");
}

#[cfg(unix)]
#[test]
fn the_hook_blocks_a_bad_commit_and_keeps_an_earlier_hook_running() {
    use std::os::unix::fs::PermissionsExt;
    for first_line in ["#!/bin/sh", "#!/usr/bin/env -S sh -e", "# not a shell's first line"] {
        let top = repository();
        let (folder, hook) = (top.path().join("it's"), top.path().join(".git/hooks/pre-commit"));
        fs::create_dir_all(hook.parent().unwrap()).unwrap();
        fs::write(&hook, format!("{first_line}\ntouch earlier-ran\nexit 0\n")).unwrap();
        fs::set_permissions(&hook, fs::Permissions::from_mode(0o755)).unwrap();
        (0..2).for_each(|_| _ = fine(&folder, "hook install"));
        assert_eq!(fs::read_to_string(&hook).unwrap().matches("hook run").count(), 1);
        for (weight, passes) in [("1 ml", false), ("1 g", true)] {
            brick(&folder, &format!("\"weight\": \"{weight}\""));
            git(top.path(), "add .");
            assert_eq!(git(top.path(), "commit -m Brick"), passes);
            assert_eq!(top.path().join("earlier-ran").exists(), passes);
        }
        fine(&folder, "hook uninstall");
        assert_eq!(fs::read_to_string(&hook).unwrap(), format!("{first_line}\ntouch earlier-ran\nexit 0\n"));
        assert!(!hook.with_file_name("pre-merge-commit").exists() && !git(top.path(), "config proofhouse.program"));
    }
}

#[test]
fn trouble_with_git_gets_a_plain_message() {
    let (folder, top) = (starter(), repository());
    let says = |folder: &Path, arguments, cause: &str| {
        let Run { status, err, .. } = run(folder, arguments);
        assert!(status == 2 && err.contains(cause), "{arguments}: {err}");
    };
    ["check . --staged", "diff .", "hook install"]
        .into_iter()
        .for_each(|arguments| says(folder.path(), arguments, "is not in a git repository"));
    git(folder.path(), "init");
    says(folder.path(), "diff .", "has no commit yet");
    says(top.path(), "diff it's -- --output=x", "`--output=x` is not a revision");
    let without_git = Command::new(env!("CARGO_BIN_EXE_proofhouse"))
        .args(["diff", "."])
        .current_dir(top.path())
        .env("PATH", "")
        .output()
        .unwrap();
    assert!(String::from_utf8_lossy(&without_git.stderr).contains("This needs git"));
}

#[test]
fn diff_follows_a_change_to_all_that_rest_on_it_and_no_further() {
    let top = repository();
    let folder = top.path().join("it's");
    assert_eq!(fine(&folder, "diff ."), "No definition has changed.\n");
    fine(&folder, "set . service_pistol /weight \"7800g\"");
    fine(&folder, "set . revolver_ball /damage/amount 64");
    fine(&folder, "set . bolt_rifle /name \"@all`[x](y)\"");
    let diff: Value = serde_json::from_str(&fine(&folder, "diff . --format json")).unwrap();
    let ids = |list: &str| {
        diff[list].as_array().unwrap().iter().map(|entry| entry["id"].as_str().unwrap()).collect::<Vec<_>>()
    };
    assert_eq!(ids("records"), ["bolt_rifle", "revolver_ball", "service_pistol", "compact_pistol"]);
    assert_eq!(
        ids("play"),
        ["compact_pistol", "lever_carbine", "pepperbox", "service_pistol", "single_action_revolver", "shield_wall"]
    );
    let markdown = fine(&folder, "diff . --format markdown");
    for part in ["` weight 780 g → 7800g (×10) `", " for 2 guns, on average**", "`` name bolt rifle → @all`[x](y) ``"]
    {
        assert!(markdown.contains(part), "{markdown}");
    }
}

#[test]
fn a_baseline_excuses_old_findings_wherever_they_move_and_no_new_one() {
    let folder = starter();
    brick(folder.path(), "\"weight\": \"1 ml\"");
    assert_eq!(run(folder.path(), "check . --baseline known.proofhouse").status, 2);
    fine(folder.path(), "check . --baseline known.proofhouse --update-baseline");
    fs::write(folder.path().join("report.json"), run(folder.path(), "check . --format json").out).unwrap();
    brick(folder.path(), "\n\n\"weight\": \"1 ml\"");
    fine(folder.path(), "check . --baseline report.json");
    fs::remove_file(folder.path().join("report.json")).unwrap();
    brick(folder.path(), "\"weight\": \"1 ml\", \"volume\": \"1 g\"");
    let Run { status, out, .. } = run(folder.path(), "check . --baseline known.proofhouse");
    assert!(status == 1 && out.contains("excuses 1 finding") && out.contains("1 error,"), "{out}");
    assert_eq!(run(folder.path(), "check . --baseline brick.json --update-baseline").status, 2);
}

#[test]
fn fix_applies_what_keeps_the_meaning_and_leaves_guesses() {
    let folder = starter();
    brick(folder.path(), "\"weight\": \"1.5 kg\", \"to_hit\": \"2\", \"material\": \"stele\"");
    assert_eq!(run(folder.path(), "check . --fix").status, 1);
    let text = fs::read_to_string(folder.path().join("brick.json")).unwrap();
    assert!(text.contains("\"weight\": \"1500 g\", \"to_hit\": 2, \"material\": \"stele\""), "{text}");
}

#[test]
fn a_project_sets_levels_and_a_record_can_allow_a_finding() {
    let folder = starter();
    let status_with = |settings: &str| {
        fs::write(folder.path().join("proofhouse.toml"), format!("[lints]\n{settings}")).unwrap();
        run(folder.path(), "check .").status
    };
    brick(folder.path(), "\"studio_only\": 1");
    assert_eq!(
        ["", "unknown-key = \"error\"", "unknown-kye = \"off\"", "unknown-key = \"loud\""].map(status_with),
        [0, 1, 2, 2]
    );
    brick(folder.path(), "\"studio_only\": 1, \"//allow\": \"outlier, unknown-key\"");
    assert_eq!(status_with("unknown-key = \"error\""), 0);
}

#[test]
fn annotations_and_sarif_escape_what_their_formats_read() {
    let folder = starter();
    fs::write(
        folder.path().join("a,b%.json"),
        "{ \"type\": \"ITEM\", \"id\": \"a\", \"name\": \"a\", \"50%\\n::error::[x]\": 1 }",
    )
    .unwrap();
    let annotation = fine(folder.path(), "check . --format github");
    assert!(
        annotation.starts_with("::warning file=a%2Cb%25.json,line=1,col=43,title=unknown-key::`50%25\\n::error::[x]`")
            && annotation.lines().count() == 1
    );
    let sarif: Value = serde_json::from_str(&fine(folder.path(), "check . --format sarif")).unwrap();
    let result = &sarif["runs"][0]["results"][0];
    assert_eq!(result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"], "a%2Cb%25.json");
    assert!(result["message"]["text"].as_str().unwrap().contains("\\[x\\]"));
}

#[test]
fn annotations_put_errors_first_and_give_the_totals_when_github_would_drop_some() {
    let folder = tempfile::tempdir().unwrap();
    let item = |number: usize| {
        let weight = if number == 11 { "1 ml" } else { "1 g" };
        serde_json::json!({ "type": "ITEM", "id": number.to_string(), "name": "a", "ours": 1, "weight": weight })
    };
    fs::write(folder.path().join("a.json"), (0..12).map(item).collect::<Value>().to_string()).unwrap();
    let annotations = run(folder.path(), "check . --format github").out;
    assert!(
        annotations.starts_with("::error ") && annotations.contains("In all: 1 error, 12 warnings, 0 notes"),
        "{annotations}"
    );
    let sarif: Value = serde_json::from_str(&run(folder.path(), "check . --format sarif").out).unwrap();
    for rule in sarif["runs"][0]["tool"]["driver"]["rules"].as_array().unwrap() {
        assert!(
            ["shortDescription", "fullDescription", "help"].iter().all(|key| rule[key]["text"].is_string()),
            "{rule}"
        );
    }
}

#[test]
fn no_id_or_name_becomes_a_command_to_github() {
    let top = repository();
    let folder = top.path().join("it's");
    let gun = r#"{ "type": "ITEM", "subtypes": ["GUN"], "id": "::error::a", "name": "b ##[error]c", "copy-from": "bolt_rifle" }"#;
    fs::write(folder.join("odd.json"), gun).unwrap();
    fs::write(top.path().join("sheet.csv"), "id,dispersion\n::error::a,7\n").unwrap();
    let commands = [
        "stats . --kind gun",
        "stats . --kind gun --format csv",
        "stats . --kind gun --format json",
        "export . --kind gun --columns weight",
        "import . ../sheet.csv --dry-run",
        "show . ::error::a",
        "diff .",
    ];
    for command in commands {
        let out = fine(&folder, command);
        let is_command = |line: &str| line.trim_start().starts_with("::") || line.contains("##[");
        assert!(out.contains("error::a") && !out.lines().any(is_command), "{command}: {out}");
    }
}

#[test]
fn a_schema_for_a_project_offers_its_ids_and_knows_its_own_fields() {
    let folder = starter();
    fs::write(folder.path().join("proofhouse.toml"), "[schemas]\nweapon = \"our.schema.json\"").unwrap();
    fs::write(folder.path().join("our.schema.json"), r#"{ "properties": { "rarity": { "enum": ["rare"] } } }"#)
        .unwrap();
    for (target, type_name) in [("native", "ITEM"), ("cdda-0.F", "GENERIC")] {
        fine(folder.path(), &format!("schema .schemas --project . --target {target}"));
        let text = fs::read_to_string(folder.path().join(".schemas/content.schema.json")).unwrap();
        let schema: Value = serde_json::from_str(&text).unwrap();
        assert!(
            schema["$defs"]["ids_of_fault"]["examples"].as_array().unwrap().contains(&"bolt_open".into()),
            "{target}"
        );
        let validator = jsonschema::draft202012::new(&schema).unwrap();
        let item = |rarity: &str| serde_json::json!({ "type": type_name, "id": "a", "copy-from": "new_since", "rarity": rarity });
        assert!(validator.is_valid(&item("rare")) && !validator.is_valid(&item("odd")), "{target}");
    }
}

#[test]
fn fmt_lays_out_what_it_safely_can_and_the_starter_set_is_laid_out_already() {
    let folder = starter();
    fine(folder.path(), "fmt . --check");
    let (untidy, commented) = ("[{\"type\":\"x\",\"n\":1.50}]", "[ /* kept */ ]");
    fs::write(folder.path().join("a.json"), untidy).unwrap();
    fs::write(folder.path().join("b.json"), commented).unwrap();
    let read = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
    assert!(run(folder.path(), "fmt a.json --check").status == 1 && read("a.json") == untidy);
    assert_eq!(run(folder.path(), "fmt .").status, 1);
    assert_eq!([read("a.json"), read("b.json")], ["[\n  {\n    \"type\": \"x\",\n    \"n\": 1.5\n  }\n]\n", commented]);
    assert!(
        read(".vscode/settings.json").contains("content.schema.json")
            && read(".vscode/content.schema.json").contains("1h_recoil_multiplier")
    );
}
