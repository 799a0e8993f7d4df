//! Our line in a hook's script. Git runs hooks with a POSIX shell on every system.

use std::path::{Path, PathBuf};
use std::{fs, io};

use proofhouse_project::Repository;

const FIRST_LINE: &str = "#!/bin/sh\n";
/// It ends our line, by which that is found again.
const MARK: &str = "# proofhouse hook\n";
/// Release 0.1.0 wrote a line for each folder, with this before the folder's quoted name.
const FOLDER_LINE_MARK: &str = " check --staged -- '";

/// It does nothing in a repository that has not asked for the check, and only warns if the program has gone.
fn our_line() -> String {
    let statements = [
        &format!("if proofhouse_program=$(git config --local {}); then", Repository::PROGRAM_KEY),
        r#"[ -x "$proofhouse_program" ] || proofhouse_program=$(command -v proofhouse || true);"#,
        r#"if [ -n "$proofhouse_program" ]; then "$proofhouse_program" hook run || exit 1;"#,
        r#"else echo "warning: Proofhouse was not found, so the content is not checked." >&2; fi; fi"#,
        MARK,
    ];
    statements.join(" ")
}

fn is_our_line(line: &str) -> bool {
    // Git for Windows may have given a committed hook CRLF. The mark is a comment, so the shell does not mind.
    line.trim_end().ends_with(MARK.trim_end()) || folder_named_in(line).is_some()
}

fn folder_named_in(line: &str) -> Option<String> {
    let quoted = line.split_once(FOLDER_LINE_MARK)?.1.strip_suffix("/' || exit 1\n")?;
    Some(format!("./{}", quoted.strip_prefix('.')?.trim_start_matches('/').replace("'\\''", "'")))
}

/// The folders that a hook names in lines of their own.
pub(super) fn folders_named_in(hook: &Path) -> Vec<String> {
    fs::read_to_string(hook).unwrap_or_default().split_inclusive('\n').filter_map(folder_named_in).collect()
}

/// Where a hook that is no shell script is moved, to be run after the check.
fn earlier_hook(hook: &Path) -> PathBuf {
    hook.with_added_extension("before-proofhouse")
}

fn lines_that_run(earlier: &Path) -> String {
    let name = earlier.file_name().unwrap_or_default().display();
    format!("earlier=\"$(dirname \"$0\")/{name}\"\nif [ -x \"$earlier\" ]; then exec \"$earlier\" \"$@\"; fi\n")
}

fn without_our_lines(script: &str) -> String {
    script.split_inclusive('\n').filter(|line| !is_our_line(line)).collect()
}

/// The check goes first, since a hook may end with `exit` or `exec`.
pub(super) fn install(hook: &Path) -> io::Result<()> {
    let is_shell = |first: &str| {
        first.starts_with("#!")
            && first.split(['/', ' ']).any(|word| ["sh", "bash", "dash", "zsh"].contains(&word.trim()))
    };
    let line = our_line();
    let old_script = fs::read_to_string(hook).ok().filter(|_| !hook.is_symlink() && is_runnable(hook));
    let script = match old_script.as_ref().and_then(|text| text.split_once('\n')).filter(|(first, _)| is_shell(first)) {
        Some((first, rest)) => format!("{first}\n{line}{}", without_our_lines(rest)),
        None if hook.symlink_metadata().is_ok() => {
            let earlier = earlier_hook(hook);
            if earlier.symlink_metadata().is_ok() {
                return Err(io::Error::other(format!("{} is in the way", earlier.display())));
            }
            fs::rename(hook, &earlier)?;
            format!("{FIRST_LINE}{line}{}", lines_that_run(&earlier))
        }
        None => format!("{FIRST_LINE}{line}"),
    };
    if let Some(folder) = hook.parent() {
        fs::create_dir_all(folder)?;
    }
    fs::write(hook, script)?;
    #[cfg(unix)]
    if !is_runnable(hook) {
        fs::set_permissions(hook, std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
    }
    Ok(())
}

/// Leaves the hook as it was before the check was put in. Returns whether the check was in it.
pub(super) fn uninstall(hook: &Path) -> io::Result<bool> {
    let script = fs::read_to_string(hook).unwrap_or_default();
    let rest = without_our_lines(&script);
    let earlier = earlier_hook(hook);
    if rest == script {
        return Ok(false);
    } else if rest == FIRST_LINE {
        fs::remove_file(hook)?;
    } else if rest == format!("{FIRST_LINE}{}", lines_that_run(&earlier)) && earlier.symlink_metadata().is_ok() {
        fs::rename(earlier, hook)?;
    } else {
        fs::write(hook, rest)?;
    }
    Ok(true)
}

/// A hook that is not executable has been switched off, and must stay so.
fn is_runnable(hook: &Path) -> bool {
    #[cfg(unix)]
    return hook.metadata().is_ok_and(|metadata| std::os::unix::fs::MetadataExt::mode(&metadata) & 0o100 != 0);
    #[cfg(not(unix))]
    return hook.exists();
}
