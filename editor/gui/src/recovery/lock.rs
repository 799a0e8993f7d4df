//! The lock beside a recovery file.
//!
//! Each running editor has one file, and holds a lock on another beside it. The system frees a lock
//! when its process dies, which is how a crash is told from an editor that is still at work.

use std::fs::File;
use std::path::Path;

pub(super) fn lock_beside(path: &Path) -> std::io::Result<File> {
    if let Some(folder) = path.parent() {
        std::fs::create_dir_all(folder)?;
    }
    let lock = File::options().create(true).append(true).read(true).open(path.with_extension("lock"))?;
    lock.try_lock()?;
    Ok(lock)
}

pub(super) fn remove(path: &Path, lock: File) {
    let _ = std::fs::remove_file(path);
    drop(lock);
    let _ = std::fs::remove_file(path.with_extension("lock"));
}
