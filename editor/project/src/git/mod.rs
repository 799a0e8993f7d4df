//! Asking git: for the index, for a revision, and for which folders the commit hook guards.

mod guard;
mod moves;
mod snapshot;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub use guard::GuardedFolder;
pub(crate) use snapshot::Snapshot;
use thiserror::Error;

/// Which version of a project's files to read.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Version {
    #[default]
    OnDisk,
    Staged,
    Revision(String),
}

#[derive(Debug, Error)]
pub enum GitError {
    #[error("This needs git, which cannot be started: {0}")]
    NoGit(std::io::Error),
    #[error("{} is not in a git repository", .0.display())]
    NoRepository(PathBuf),
    #[error("The repository has no commit yet, so there is nothing to compare with")]
    NoCommit,
    #[error("`{0}` is not a revision of this repository")]
    BadRevision(String),
    #[error("{0} has a merge conflict; resolve it first")]
    Unmerged(String),
    #[error("git failed: {0}")]
    Failed(String),
}

/// Git names the index of the commit under way to each hook that it runs.
const INDEX_VARIABLE: &str = "GIT_INDEX_FILE";

/// Inside a hook these are set for the repository that it runs in, which may not be the one that is asked about.
const HOOK_VARIABLES: [&str; 3] = ["GIT_DIR", "GIT_WORK_TREE", INDEX_VARIABLE];

/// Without it, each git that the editor starts would flash a console window.
#[cfg(windows)]
const CREATE_NO_WINDOW: u32 = 0x0800_0000;

/// Whether this program was started by git, in the course of a commit.
pub fn is_committing() -> bool {
    std::env::var_os(INDEX_VARIABLE).is_some()
}

#[derive(Clone, Debug)]
pub struct Repository {
    /// The top of its work tree.
    pub top: PathBuf,
    /// Those of [`HOOK_VARIABLES`] that are set, and apply to it.
    variables: Vec<(&'static str, PathBuf)>,
}

impl Repository {
    /// The innermost one that holds a folder.
    pub fn around(folder: &Path) -> Result<Self, GitError> {
        let given = |name: &'static str| Some((name, std::path::absolute(std::env::var_os(name)?).ok()?));
        let top_of = |folder: &Path, variables: &[_]| {
            let repository = Self { top: folder.to_owned(), variables: variables.into() };
            dunce::canonicalize(repository.line(&["rev-parse", "--show-toplevel"])?)
                .map_err(|cause| GitError::Failed(cause.to_string()))
        };
        match top_of(folder, &[]) {
            Ok(top) => {
                // The index that a hook is given belongs to the repository that it runs in, and not to a submodule.
                let is_hooks_own = || top_of(Path::new("."), &[]).map_or(true, |hook_top| hook_top == top);
                let index = given(INDEX_VARIABLE).filter(|_| is_hooks_own());
                Ok(Self { top, variables: index.into_iter().collect() })
            }
            // A repository may lie apart from its work tree, and be named by `--git-dir`.
            Err(GitError::NoRepository(_)) if given("GIT_DIR").is_some() => {
                let variables: Vec<_> = HOOK_VARIABLES.into_iter().filter_map(given).collect();
                Ok(Self { top: top_of(Path::new("."), &variables)?, variables })
            }
            Err(cause) => Err(cause),
        }
    }

    pub fn hooks_folder(&self) -> Result<PathBuf, GitError> {
        Ok(self.top.join(self.line(&["rev-parse", "--git-path", "hooks"])?))
    }

    /// Whether a path is in its work tree, or in git's own folder for it.
    pub fn holds(&self, path: &Path) -> Result<bool, GitError> {
        let git_folder = self.top.join(self.line(&["rev-parse", "--git-common-dir"])?);
        let real = |path: &Path| dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        Ok([&self.top, &git_folder].iter().any(|folder| real(path).starts_with(real(folder))))
    }

    /// The full name of the commit that a revision means.
    fn commit(&self, revision: &str) -> Result<String, GitError> {
        let commit =
            self.line(&["rev-parse", "--verify", "--quiet", "--end-of-options", &format!("{revision}^{{commit}}")]);
        commit.map_err(|cause| match cause {
            GitError::Failed(_) if revision == "HEAD" => GitError::NoCommit,
            GitError::Failed(_) => GitError::BadRevision(revision.into()),
            _ => cause,
        })
    }

    fn line(&self, arguments: &[&str]) -> Result<String, GitError> {
        Ok(String::from_utf8_lossy(&self.run(arguments, b"")?).trim_end_matches(['\r', '\n']).into())
    }

    /// The output of a command that was given `-z`.
    fn list(&self, arguments: &[&str]) -> Result<Vec<String>, GitError> {
        Ok(String::from_utf8_lossy(&self.run(arguments, b"")?).split_terminator('\0').map(Into::into).collect())
    }

    fn run(&self, arguments: &[&str], input: &[u8]) -> Result<Vec<u8>, GitError> {
        let mut command = Command::new("git");
        command.args(arguments).current_dir(&self.top);
        command.env("LC_ALL", "C").env("GIT_NO_LAZY_FETCH", "1").env("GIT_LITERAL_PATHSPECS", "1");
        for name in HOOK_VARIABLES {
            command.env_remove(name);
        }
        command.envs(self.variables.iter().cloned());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        #[cfg(windows)]
        std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NO_WINDOW);
        let mut child = command.spawn().map_err(GitError::NoGit)?;
        let stdin = child.stdin.take().filter(|_| !input.is_empty());
        // Git answers while it reads, so both pipes must move at once.
        let output = std::thread::scope(|scope| {
            if let Some(mut stdin) = stdin {
                scope.spawn(move || stdin.write_all(input));
            }
            child.wait_with_output()
        });
        let output = output.map_err(GitError::NoGit)?;
        match String::from_utf8_lossy(&output.stderr).trim() {
            _ if output.status.success() => Ok(output.stdout),
            cause if cause.contains("not a git repository") => Err(GitError::NoRepository(self.top.clone())),
            cause => Err(GitError::Failed(cause.into())),
        }
    }
}
