//! Finds the unsaved edits that a crash left behind.

use std::fs::File;
use std::path::{Path, PathBuf};

use proofhouse_project::{RecoveryError, UnsavedWork};

use super::lock::{lock_beside, remove};

/// Edits whose editor is no longer running.
#[derive(Debug)]
pub struct Abandoned {
    pub unsaved: UnsavedWork,
    /// Whether the copy was cut off, so that these are only the files before the cut.
    pub is_partial: bool,
    pub path: PathBuf,
    pub lock: File,
}

/// A recovery file from which nothing can be brought back.
pub struct Unreadable {
    pub cause: String,
    /// A later version can read it, so it must stay where that looks.
    pub is_newer: bool,
    pub path: PathBuf,
    pub lock: File,
}

/// The recovery files that no running editor holds, the latest first.
pub fn left_behind(folder: Option<&Path>) -> impl Iterator<Item = Result<Abandoned, Unreadable>> + use<> {
    let files = folder.and_then(|folder| std::fs::read_dir(folder).ok()).into_iter().flatten().flatten();
    let mut files: Vec<_> =
        files.map(|file| file.path()).filter(|path| path.extension() == Some("json".as_ref())).collect();
    files.sort();
    files.into_iter().rev().filter_map(|path| {
        let lock = lock_beside(&path).ok()?;
        Some(match std::fs::read(&path).map(|bytes| UnsavedWork::parse(&bytes)) {
            Ok(Ok(unsaved)) => Ok(Abandoned { unsaved, is_partial: false, path, lock }),
            Ok(Err(RecoveryError::CutOff(Some(unsaved)))) => {
                Ok(Abandoned { unsaved: *unsaved, is_partial: true, path, lock })
            }
            Ok(Err(cause)) => Err(Unreadable {
                is_newer: matches!(cause, RecoveryError::Newer(_)),
                cause: cause.to_string(),
                path,
                lock,
            }),
            Err(cause) => Err(Unreadable { is_newer: false, cause: cause.to_string(), path, lock }),
        })
    })
}

/// Renames a damaged file so that it is not offered again, and returns where it is. Its text may still be of use.
pub fn put_aside(path: PathBuf, lock: File) -> PathBuf {
    let new_path = path.with_extension("damaged");
    if std::fs::rename(&path, &new_path).is_err() {
        return path;
    }
    remove(&path, lock);
    new_path
}

impl Abandoned {
    pub fn latest(folder: Option<&Path>) -> Option<Self> {
        left_behind(folder).find_map(Result::ok)
    }

    pub fn discard(self) {
        remove(&self.path, self.lock);
    }
}
