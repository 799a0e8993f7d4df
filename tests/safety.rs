//! Saves that are killed or run out of room leave every file whole.
#![cfg(test)]

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

const FILES: usize = 150;

fn untidy(number: usize) -> String {
    let record =
        |place| format!(r#"{{"type":"ITEM","id":"item_{number}_{place}","name":"item","weight":"{place} g"}}"#);
    format!("[{}]", (0..40).map(record).collect::<Vec<_>>().join(","))
}

fn write_all(folder: &Path) {
    (0..FILES).for_each(|number| fs::write(folder.join(format!("{number:03}.json")), untidy(number)).unwrap());
}

fn read_all(folder: &Path) -> Vec<String> {
    (0..FILES).map(|number| fs::read_to_string(folder.join(format!("{number:03}.json"))).unwrap()).collect()
}

fn format_command(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_proofhouse"));
    command.arg("fmt").arg(folder).stdout(Stdio::null());
    command
}

#[test]
#[ignore = "starts 400 processes; CI runs it on the release build"]
fn a_process_killed_while_saving_leaves_each_file_old_or_new() {
    let folder = tempfile::tempdir().unwrap();
    write_all(folder.path());
    let old = read_all(folder.path());
    assert!(format_command(folder.path()).status().unwrap().success());
    let (new, mut cut_short) = (read_all(folder.path()), 0);
    for attempt in 0..400 {
        write_all(folder.path());
        // The kill follows the swap of a chosen file, so that it falls inside the save on any machine.
        let number = attempt * 37 % (FILES - 20);
        let (awaited, mut process) =
            (folder.path().join(format!("{number:03}.json")), format_command(folder.path()).spawn().unwrap());
        while awaited.metadata().unwrap().len() == old[number].len() as u64 && process.try_wait().unwrap().is_none() {}
        process.kill().unwrap();
        process.wait().unwrap();
        let found = read_all(folder.path());
        assert!((0..FILES).all(|file| found[file] == old[file] || found[file] == new[file]), "attempt {attempt}");
        cut_short += usize::from(found != old && found != new);
        if attempt % 20 == 0 {
            assert!(format_command(folder.path()).status().unwrap().success() && read_all(folder.path()) == new);
        }
    }
    println!("{cut_short} of 400 saves were cut short");
    assert!(cut_short > 0);
}

/// A limit on the size of files fails a write just as a full disk does.
#[cfg(unix)]
#[test]
fn a_write_that_runs_out_of_room_names_the_file_and_changes_none() {
    let folder = tempfile::tempdir().unwrap();
    write_all(folder.path());
    let old = read_all(folder.path());
    let script = "trap '' XFSZ; ulimit -f 1; exec \"$0\" fmt \"$1\"";
    let output =
        Command::new("sh").args(["-c", script, env!("CARGO_BIN_EXE_proofhouse")]).arg(folder.path()).output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(
        output.status.code() == Some(2) && message.contains("Cannot write") && message.contains("000.json"),
        "{message}"
    );
    assert!(read_all(folder.path()) == old && fs::read_dir(folder.path()).unwrap().count() == FILES);
}
