//! Runs git with no settings but the repository's own.

use std::path::Path;
use std::process::Command;

/// Returns whether git succeeded.
pub fn git(folder: &Path, arguments: &str) -> bool {
    let mut command = Command::new("git");
    command
        .args(["-c", "user.name=test", "-c", "user.email=test@example.com"])
        .args(arguments.split(' '))
        .current_dir(folder);
    command.env("GIT_CONFIG_GLOBAL", folder.join("no-config")).output().unwrap().status.success()
}
