//! Lets one program at a time replace files in a folder.
//!
//! A writer compares a file with what it read, and then swaps the new one in. Without a lock, two writers could both
//! pass the comparison, and the second would wipe out the first one's edit.

use std::collections::BTreeSet;
use std::fs::{File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use same_file::Handle;

use super::SaveError;

/// It lies beside the files, and not in the user's own folders, so that other users of a network share see it too.
const FILE_NAME: &str = ".proofhouse-lock";
const LONGEST_WAIT: Duration = Duration::from_secs(20);
const LONGEST_REMOVAL: Duration = Duration::from_secs(2);
const PAUSE: Duration = Duration::from_millis(2);

/// The lock is held, and its file exists, for as long as this value does.
pub(super) struct FolderLock {
    path: PathBuf,
    _file: Handle,
}

impl FolderLock {
    /// Locks the folder of each file. All writers take them in the same order, so no two wait for each other.
    pub fn around<'a>(files: impl IntoIterator<Item = &'a Path>) -> Result<Vec<Self>, SaveError> {
        let folders: BTreeSet<_> = files.into_iter().filter_map(Path::parent).collect();
        let lock = |folder: &Path| {
            Self::wait_for(&folder.join(FILE_NAME))
                .map_err(|source| SaveError::Unwritable { path: folder.into(), source })
        };
        folders.into_iter().map(lock).collect()
    }

    fn wait_for(path: &Path) -> io::Result<Self> {
        let started = Instant::now();
        while started.elapsed() < LONGEST_WAIT {
            match Self::try_take(path) {
                Ok(Some(lock)) => return Ok(lock),
                Ok(None) => {}
                // Windows denies access to a file that is being removed, until the last who has it open lets go.
                Err(cause)
                    if cause.kind() == io::ErrorKind::PermissionDenied
                        && cfg!(windows)
                        && started.elapsed() < LONGEST_REMOVAL => {}
                Err(cause) => return Err(cause),
            }
            std::thread::sleep(PAUSE);
        }
        Err(io::Error::new(io::ErrorKind::TimedOut, "another Proofhouse is writing there, and has not finished"))
    }

    fn try_take(path: &Path) -> io::Result<Option<Self>> {
        // Another user's lock file can be opened only for reading, which is enough to lock it.
        let opened = File::options().create(true).append(true).read(true).open(path);
        let file = opened.or_else(|cause| File::open(path).map_err(|_| cause))?;
        // Any other failure means that this file system has no locks, which must not make saving impossible.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Ok(None);
        }
        // The last holder may have removed the file between our opening it and our locking it.
        let file = Handle::from_file(file)?;
        let is_current = Handle::from_path(path).is_ok_and(|current| current == file);
        Ok(is_current.then(|| Self { path: path.to_owned(), _file: file }))
    }
}

impl Drop for FolderLock {
    fn drop(&mut self) {
        // One that is left behind does no harm: the next writer takes it over.
        let _ = std::fs::remove_file(&self.path);
    }
}
