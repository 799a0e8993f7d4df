//! The commit hook in repositories as people really keep them. It must block no good commit, and pass no bad one.
#![cfg(test)]
#![cfg(unix)]

mod git;
#[expect(dead_code, reason = "no test here needs the starter set")]
mod program;

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;

use git::git;
use program::{fine, run};
use tempfile::TempDir;

const GOOD: &str = r#"[{ "type": "ITEM", "id": "brick", "name": "brick", "weight": "1 kg" }]"#;
const BAD: &str = r#"[{ "type": "ITEM", "id": "brick", "name": "brick", "weight": "1 ml" }]"#;
const CHILD: &str = r#"[{ "type": "ITEM", "id": "half", "name": "half", "copy-from": "brick" }]"#;

fn write(folder: &Path, name: &str, text: &str) {
    fs::create_dir_all(folder.join(name).parent().unwrap()).unwrap();
    fs::write(folder.join(name), text).unwrap();
}

fn repository(files: &[(&str, &str)]) -> TempDir {
    let top = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| write(top.path(), name, text));
    assert!(["init -b main", "add .", "commit -m Start"].iter().all(|arguments| git(top.path(), arguments)));
    top
}

/// Whether the commit goes through. One that does not is taken back.
fn commits(top: &Path, name: &str, text: &str) -> bool {
    write(top, name, text);
    assert!(git(top, &format!("add {name}")));
    git(top, "commit -m Next") || !git(top, "reset --hard")
}

#[test]
fn a_shared_folder_of_hooks_serves_only_the_repositories_that_asked() {
    let hooks = tempfile::tempdir().unwrap();
    let [mine, other] = [(); 2].map(|()| repository(&[("content/a.json", GOOD)]));
    for top in [&mine, &other] {
        git(top.path(), &format!("config core.hooksPath {}", hooks.path().display()));
    }
    fine(&mine.path().join("content"), "hook install");
    assert!(!commits(mine.path(), "content/a.json", BAD) && commits(other.path(), "content/a.json", BAD));
    fine(mine.path(), "hook uninstall");
    assert!(commits(mine.path(), "content/a.json", BAD) && hooks.path().join("pre-commit").exists());
}

#[test]
fn the_hook_its_baseline_and_diff_follow_a_moved_folder() {
    let top = repository(&[
        ("content/a.json", BAD),
        ("content/proofhouse.toml", "bases = ['../base']"),
        ("base/b.json", "[]"),
    ]);
    let folder = top.path().join("content");
    fine(&folder, "check . --baseline known.proofhouse --update-baseline");
    fine(&folder, "hook install --baseline known.proofhouse");
    assert!(git(top.path(), "add .") && git(top.path(), "commit -m Baseline"));
    write(top.path(), "content/proofhouse.toml", "bases = ['../../base']");
    fs::create_dir(top.path().join("game")).unwrap();
    assert!(git(top.path(), "mv content game/data") && git(top.path(), "add ."));
    assert_eq!(fine(top.path(), "diff game/data"), "No definition has changed.\n");
    assert!(git(top.path(), "commit -m Move") && commits(top.path(), "README", "Later"));
    assert!(!commits(top.path(), "game/data/b.json", &BAD.replace("brick", "tile")));
    assert!(git(top.path(), "mv game/data/a.json game/data/c.json") && git(top.path(), "commit -m Rename"));
    assert!(!commits(top.path(), "game/data/b.json", &BAD.replace("brick", "tile")));
    assert!(git(top.path(), "rm -r game") && git(top.path(), "commit -m Gone"));
}

#[test]
fn a_merge_with_no_conflict_is_checked() {
    let top = repository(&[("a.json", GOOD)]);
    fine(top.path(), "hook install");
    assert!(git(top.path(), "checkout -b child") && commits(top.path(), "b.json", CHILD));
    assert!(git(top.path(), "checkout main") && commits(top.path(), "a.json", "[]"));
    assert!(!git(top.path(), "merge child -m Merge"));
}

#[test]
fn links_to_files_and_folders_are_followed_as_they_are_staged() {
    let outside = tempfile::tempdir().unwrap();
    write(outside.path(), "c.json", &GOOD.replace("brick", "tile"));
    let top = repository(&[("shared/a.json", GOOD), ("content/b.json", CHILD), ("content/proofhouse.toml", "")]);
    symlink("../shared", top.path().join("content/linked")).unwrap();
    symlink(outside.path().join("c.json"), top.path().join("content/c.json")).unwrap();
    symlink("loop", top.path().join("content/loop")).unwrap();
    fine(&top.path().join("content"), "hook install");
    assert!(git(top.path(), "add .") && git(top.path(), "commit -m Links"));
    assert!(commits(top.path(), "content/d.json", &CHILD.replace("brick", "tile").replace("half", "shard")));
    assert!(!commits(top.path(), "shared/a.json", BAD));
}

#[test]
fn a_submodule_counts_whether_or_not_it_was_fetched() {
    let library = repository(&[("a.json", GOOD)]);
    let top = repository(&[("proofhouse.toml", "")]);
    assert!(git(
        top.path(),
        &format!("-c protocol.file.allow=always submodule add {} library", library.path().display())
    ));
    fine(top.path(), "hook install");
    assert!(commits(top.path(), "b.json", CHILD) && !commits(top.path(), "b.json", &CHILD.replace("brick", "tile")));
    write(top.path(), "b.json", &CHILD.replace("half", "third"));
    assert!(git(top.path(), "commit -a -m All"));
    assert!(git(top.path(), "submodule deinit library") && commits(top.path(), "README", "Later"));
    assert!(fine(top.path(), "check . --staged").contains("the git submodule `library`"));
}

#[test]
fn a_base_in_the_repository_counts_as_it_is_staged() {
    let top =
        repository(&[("core/a.json", GOOD), ("mine/b.json", CHILD), ("mine/proofhouse.toml", "bases = ['../core']")]);
    fine(&top.path().join("mine"), "hook install");
    write(top.path(), "core/a.json", "[]");
    assert!(commits(top.path(), "README", "Later"));
    write(top.path(), "core/a.json", GOOD);
    write(top.path(), "core/c.json", &GOOD.replace("brick", "tile"));
    assert!(!commits(top.path(), "mine/b.json", &CHILD.replace("brick", "tile")));
    assert!(!commits(top.path(), "core/a.json", "[]"));
}

#[test]
fn a_base_that_is_a_submodule_counts_whether_or_not_it_was_fetched() {
    let core = repository(&[("a.json", GOOD)]);
    let top = repository(&[("mine/proofhouse.toml", "bases = ['../core']")]);
    assert!(git(top.path(), &format!("-c protocol.file.allow=always submodule add {} core", core.path().display())));
    fine(&top.path().join("mine"), "hook install");
    assert!(commits(top.path(), "mine/b.json", CHILD));
    assert!(!commits(top.path(), "mine/b.json", &CHILD.replace("brick", "tile")));
    assert!(git(top.path(), "submodule deinit core") && commits(top.path(), "README", "Later"));
    assert!(fine(top.path(), "check mine --staged").contains("the git submodule `core`"));
}

#[test]
fn the_hook_says_when_it_guards_only_part_of_a_project_or_nothing() {
    let top = repository(&[("content/proofhouse.toml", ""), ("content/guns/a.json", GOOD)]);
    let installed = run(&top.path().join("content/guns"), "hook install");
    assert!(installed.err.contains("only part of the project in ./content."), "{}", installed.err);
    fine(top.path(), "hook uninstall");
    assert_eq!(run(&top.path().join("content"), "hook install").err, "");
    assert!(git(top.path(), "mv content/guns/a.json renamed.json"));
    assert!(run(top.path(), "hook run").err.contains("no content in ./content."));
}

#[test]
fn installing_again_keeps_the_baseline() {
    let top = repository(&[("a.json", BAD)]);
    fine(top.path(), "check . --baseline known.proofhouse --update-baseline");
    fine(top.path(), "hook install --baseline known.proofhouse");
    assert!(fine(top.path(), "hook install").contains("The findings in known.proofhouse pass."));
    assert!(commits(top.path(), "README", "Later"));
}

#[test]
fn ignored_settings_count_and_a_file_only_announced_does_not() {
    let base = repository(&[("a.json", GOOD)]);
    let settings = format!("bases = ['{}']", base.path().display());
    let top = repository(&[("proofhouse.toml", &settings), (".gitignore", "proofhouse.toml"), ("package.json", "{}")]);
    fine(top.path(), "hook install");
    write(top.path(), "later.json", BAD);
    assert!(git(top.path(), "add -N later.json") && commits(top.path(), "b.json", CHILD));
    assert!(!commits(top.path(), "empty.json", ""));
}

#[test]
fn a_hook_of_the_first_release_is_brought_up_to_date() {
    let top = repository(&[("one/a.json", GOOD), ("two/a.json", GOOD)]);
    let hook = top.path().join(".git/hooks/pre-commit");
    write(top.path(), ".git/hooks/pre-commit", "#!/bin/sh\n'/old/proofhouse' check --staged -- './one/' || exit 1\n");
    fs::set_permissions(&hook, fs::Permissions::from_mode(0o755)).unwrap();
    fine(&top.path().join("two"), "hook install");
    assert!(commits(top.path(), "README", "Later"));
    assert!(!commits(top.path(), "one/a.json", BAD) && !commits(top.path(), "two/a.json", BAD));
}

#[test]
fn a_program_that_has_gone_blocks_nothing() {
    let top = repository(&[("a.json", GOOD)]);
    fine(top.path(), "hook install");
    git(top.path(), "config proofhouse.program /no/such/program");
    assert!(commits(top.path(), "README", "Later"));
}

#[test]
fn where_another_program_owns_the_hooks_its_lines_are_printed_and_nothing_is_written() {
    let managers = [
        ("# File generated by pre-commit", "args: [\"./content\"]"),
        (". husky.sh", "proofhouse check --staged ./content || exit 1"),
        ("call_lefthook run", "run: \"proofhouse check --staged ./content\""),
    ];
    for (script, line) in managers {
        let top = repository(&[("content/a.json", GOOD)]);
        write(top.path(), ".git/hooks/pre-commit", script);
        let advice = fine(&top.path().join("content"), "hook install");
        assert!(advice.contains(line), "{advice}");
        assert_eq!(fs::read_to_string(top.path().join(".git/hooks/pre-commit")).unwrap(), script);
    }
    let top = repository(&[("a.json", GOOD), (".pre-commit-config.yaml", "")]);
    assert!(fine(top.path(), "hook install").contains("repo: local") && !commits(top.path(), "a.json", BAD));
}

#[test]
fn a_base_that_is_not_on_this_machine_blocks_nothing() {
    let top = repository(&[("a.json", CHILD), ("proofhouse.toml", "bases = ['../no-such-game']")]);
    fine(top.path(), "hook install");
    assert!(commits(top.path(), "README", "Later") && !commits(top.path(), "proofhouse.toml", "bases = ["));
}

#[test]
fn a_baseline_excuses_only_what_is_staged_of_it() {
    let top =
        repository(&[("a.json", GOOD), ("known.proofhouse", r#"{ "type": "baseline", "format": 2, "findings": [] }"#)]);
    fine(top.path(), "hook install --baseline known.proofhouse");
    write(top.path(), "a.json", BAD);
    fine(top.path(), "check . --baseline known.proofhouse --update-baseline");
    assert!(git(top.path(), "add a.json") && !git(top.path(), "commit -m Bad"));
    assert!(git(top.path(), "commit -a -m Excused"));
}

#[test]
fn a_repository_apart_from_its_work_tree_is_checked() {
    let (top, elsewhere) = (repository(&[("a.json", GOOD)]), tempfile::tempdir().unwrap());
    fine(top.path(), "hook install");
    let git_folder = elsewhere.path().join("repository");
    fs::rename(top.path().join(".git"), &git_folder).unwrap();
    let commit = format!("--git-dir={} --work-tree=. commit -a -m Next", git_folder.display());
    for (text, passes) in [(BAD, false), ("[]", true)] {
        write(top.path(), "a.json", text);
        assert_eq!(git(top.path(), &commit), passes);
    }
}

#[test]
fn outside_a_commit_the_definition_for_pre_commit_judges_the_disk() {
    let top = repository(&[("a.json", GOOD)]);
    write(top.path(), "a.json", BAD);
    assert_eq!(
        [run(top.path(), "check . --staged").status, run(top.path(), "check . --staged-in-commit").status],
        [0, 1]
    );
}

#[test]
fn a_commit_with_no_content_in_it_is_not_checked() {
    let top = repository(&[("a.json", BAD), ("known.txt", "{ \"findings\": [] }")]);
    fine(top.path(), "hook install --baseline known.txt");
    assert!(commits(top.path(), "README", "Prose"));
    assert_eq!(run(top.path(), "hook run").status, 1);
    for (name, text) in [("b.json", "[]"), ("proofhouse.toml", ""), ("known.txt", "{\"findings\":[]}")] {
        assert!(!commits(top.path(), name, text), "{name}");
    }
}

#[test]
fn a_hook_that_was_checked_out_with_crlf_still_runs_and_is_not_installed_twice() {
    let top = repository(&[("a.json", GOOD)]);
    fine(top.path(), "hook install");
    let hook = top.path().join(".git/hooks/pre-commit");
    fs::write(&hook, fs::read_to_string(&hook).unwrap().replace("hook\n", "hook\r\n")).unwrap();
    assert!(!commits(top.path(), "a.json", BAD));
    fine(top.path(), "hook install");
    assert_eq!(fs::read_to_string(&hook).unwrap().matches("hook run").count(), 1);
}
