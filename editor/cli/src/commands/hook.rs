use std::fs;
use std::path::Path;

use anyhow::anyhow;
use proofhouse_balance::printable;
use proofhouse_project::hook_place;

use super::Status;
use crate::output;

#[derive(clap::Subcommand)]
pub enum Arguments {
    /// Check the staged content of this folder before each commit. An existing hook goes on running
    Install,
}

/// Where a hook that is no shell script is moved, to be run after the check.
const EARLIER_HOOK: &str = "pre-commit.before-proofhouse";

impl Arguments {
    pub fn run(self) -> anyhow::Result<Status> {
        let (hooks, prefix) = hook_place(&std::env::current_dir()?)?;
        let hook = hooks.join("pre-commit");
        // Git runs hooks with a POSIX shell on every system.
        let quoted = |text: &str| format!("'{}'", text.replace('\'', "'\\''"));
        let arguments = format!(" check --staged -- {} || exit 1\n", quoted(&format!("./{prefix}")));
        let line = quoted(&std::env::current_exe()?.to_string_lossy()) + &arguments;
        install(&hook, &line, &arguments).map_err(|cause| anyhow!("Cannot write {}: {cause}", hook.display()))?;
        output::print(format!(
            "{} now checks the staged content before each commit.\n",
            printable(&hook.display().to_string())
        ))?;
        Ok(Status::Fine)
    }
}

/// The check goes first, since a hook may end with `exit` or `exec`. An earlier one is replaced.
fn install(hook: &Path, line: &str, arguments: &str) -> std::io::Result<()> {
    let is_shell = |first: &str| {
        first.starts_with("#!")
            && first.split(['/', ' ']).any(|word| ["sh", "bash", "dash", "zsh"].contains(&word.trim()))
    };
    let own_text = fs::read_to_string(hook).ok().filter(|_| !hook.is_symlink() && is_runnable(hook));
    let script = match own_text.as_ref().and_then(|text| text.split_once('\n')).filter(|(first, _)| is_shell(first)) {
        Some((first, rest)) => format!(
            "{first}\n{line}{}",
            rest.split_inclusive('\n').filter(|old| !old.ends_with(arguments)).collect::<String>()
        ),
        None if hook.symlink_metadata().is_ok() => {
            let earlier = hook.with_file_name(EARLIER_HOOK);
            if earlier.symlink_metadata().is_ok() {
                return Err(std::io::Error::other(format!("{EARLIER_HOOK} is in the way")));
            }
            fs::rename(hook, earlier)?;
            format!(
                "#!/bin/sh\n{line}earlier=\"$(dirname \"$0\")/{EARLIER_HOOK}\"\nif [ -x \"$earlier\" ]; then exec \"$earlier\" \"$@\"; fi\n"
            )
        }
        None => format!("#!/bin/sh\n{line}"),
    };
    hook.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::write(hook, script)?;
    #[cfg(unix)]
    if !is_runnable(hook) {
        fs::set_permissions(hook, std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
    }
    Ok(())
}

/// A hook that is not executable has been switched off, and must stay so.
fn is_runnable(hook: &Path) -> bool {
    #[cfg(unix)]
    return hook.metadata().is_ok_and(|metadata| std::os::unix::fs::MetadataExt::mode(&metadata) & 0o100 != 0);
    #[cfg(not(unix))]
    return hook.exists();
}
