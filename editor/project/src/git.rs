//! Reading from git: the index, a revision, and where hooks live. Nothing here writes to a repository.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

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

fn git(folder: &Path, arguments: &[&str], input: &[u8]) -> Result<Vec<u8>, GitError> {
    let mut command = Command::new("git");
    command.args(arguments).current_dir(folder).env("LC_ALL", "C").env("GIT_NO_LAZY_FETCH", "1");
    // Inside a hook these are set for the top of the work tree, which `folder` may not be.
    command.env_remove("GIT_DIR").env_remove("GIT_WORK_TREE");
    command.envs(
        std::env::var_os("GIT_INDEX_FILE").and_then(|index| Some(("GIT_INDEX_FILE", std::path::absolute(index).ok()?))),
    );
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().map_err(GitError::NoGit)?;
    let stdin = child.stdin.take();
    // Git answers while it reads, so both pipes must move at once.
    let output = std::thread::scope(|scope| {
        scope.spawn(|| stdin.map(|mut stdin| stdin.write_all(input)));
        child.wait_with_output()
    });
    let output = output.map_err(GitError::NoGit)?;
    match String::from_utf8_lossy(&output.stderr).trim() {
        _ if output.status.success() => Ok(output.stdout),
        cause if cause.contains("not a git repository") => Err(GitError::NoRepository(folder.to_owned())),
        cause => Err(GitError::Failed(cause.into())),
    }
}

fn rev_parse(folder: &Path, arguments: &[&str]) -> Result<String, GitError> {
    Ok(String::from_utf8_lossy(&git(folder, &[&["rev-parse"], arguments].concat(), b"")?)
        .trim_end_matches(['\r', '\n'])
        .into())
}

/// The folder of the repository's hooks, and the way from the top of its work tree to `folder`.
pub fn hook_place(folder: &Path) -> Result<(PathBuf, String), GitError> {
    Ok((folder.join(rev_parse(folder, &["--git-path", "hooks"])?), rev_parse(folder, &["--show-prefix"])?))
}

/// The wanted files below a folder as git has them, by their paths on disk. None for the disk's own.
pub(crate) fn snapshot(
    folder: &Path,
    version: &Version,
    is_wanted: impl Fn(&str) -> bool,
) -> Result<Option<BTreeMap<PathBuf, Vec<u8>>>, GitError> {
    let (listing, hash_field) = match version {
        Version::OnDisk => return Ok(None),
        Version::Staged => (git(folder, &["ls-files", "--stage", "-z"], b"")?, 1),
        Version::Revision(revision) => {
            let commit =
                rev_parse(folder, &["--verify", "--quiet", "--end-of-options", &format!("{revision}^{{commit}}")])
                    .map_err(|cause| match cause {
                        GitError::Failed(_) if revision == "HEAD" => GitError::NoCommit,
                        GitError::Failed(_) => GitError::BadRevision(revision.clone()),
                        other => other,
                    })?;
            (git(folder, &["ls-tree", "-r", "-z", &commit], b"")?, 2)
        }
    };
    let (mut paths, mut request) = (Vec::new(), String::new());
    for (about, name) in String::from_utf8_lossy(&listing)
        .split('\0')
        .filter_map(|entry| entry.split_once('\t'))
        .filter(|(_, name)| is_wanted(name))
    {
        match about.split(' ').collect::<Vec<_>>()[..] {
            [_, _, "1" | "2" | "3"] => return Err(GitError::Unmerged(name.into())),
            // Links and submodules have no text of their own.
            ref fields @ ["100644" | "100755", _, _] => {
                paths.push(folder.join(name));
                request.extend([fields[hash_field], "\n"]);
            }
            _ => {}
        }
    }
    let blobs = git(folder, &["cat-file", "--batch"], request.as_bytes())?;
    let mut rest = &blobs[..];
    let mut next_blob = || {
        let header = rest.iter().position(|byte| *byte == b'\n')?;
        let length: usize = str::from_utf8(&rest[..header]).ok()?.rsplit(' ').next()?.parse().ok()?;
        let blob = rest.get(header + 1..header + 1 + length)?.to_vec();
        rest = rest.get(header + 2 + length..)?;
        Some(blob)
    };
    let file = |path: PathBuf| {
        next_blob()
            .ok_or_else(|| GitError::Failed(format!("it does not have {}", path.display())))
            .map(|blob| (path, blob))
    };
    paths.into_iter().map(file).collect::<Result<_, _>>().map(Some)
}
