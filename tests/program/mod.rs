//! Runs the built program.

use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

/// Arguments are split at spaces.
pub fn run(folder: &Path, arguments: &str) -> Run {
    run_with(folder, &arguments.split_whitespace().collect::<Vec<_>>())
}

pub fn run_with(folder: &Path, arguments: &[&str]) -> Run {
    let mut command = Command::new(env!("CARGO_BIN_EXE_proofhouse"));
    let output = command
        .args(arguments)
        .current_dir(folder)
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

#[track_caller]
pub fn fine(folder: &Path, arguments: &str) -> String {
    let Run { status, out, err } = run(folder, arguments);
    assert_eq!(status, 0, "{out}{err}");
    out
}

pub fn starter() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fine(folder.path(), "init .");
    folder
}
