//! Windows does not replace a file that another program has open. A virus scanner lets go in a moment; Excel does not.

use std::fs::File;
use std::io::{self, Write};
use std::os::windows::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use tempfile::NamedTempFile;

const LONGEST_WAIT: Duration = Duration::from_secs(2);
const PAUSE: Duration = Duration::from_millis(10);
const DELETE_ACCESS: u32 = 0x0001_0000;
const SHARING_VIOLATION: i32 = 32;

/// New contents beside a file. They are removed if they never take its place.
pub(super) struct StagedFile {
    temporary: NamedTempFile,
    path: PathBuf,
}

impl StagedFile {
    /// It fails already if the file is held for good, so that a save of many files replaces none.
    pub fn open(path: &Path) -> io::Result<Self> {
        let started = Instant::now();
        let is_held = |cause: io::Error| cause.raw_os_error() == Some(SHARING_VIOLATION);
        while File::options().access_mode(DELETE_ACCESS).open(path).is_err_and(is_held) {
            pause_or_give_up(started)?;
        }
        let temporary = tempfile::Builder::new().prefix(".saving-").tempfile_in(path.parent().unwrap_or(path))?;
        Ok(Self { temporary, path: path.to_owned() })
    }

    pub fn commit(mut self) -> io::Result<()> {
        self.temporary.as_file().sync_all()?;
        let started = Instant::now();
        // Even someone who only reads the file, and shares it freely, makes the swap fail meanwhile.
        while let Err(failure) = self.temporary.persist(&self.path) {
            let is_denied = failure.error.kind() == io::ErrorKind::PermissionDenied && self.path.is_file();
            if !is_denied && failure.error.raw_os_error() != Some(SHARING_VIOLATION) {
                return Err(failure.error);
            }
            pause_or_give_up(started)?;
            self.temporary = failure.file;
        }
        Ok(())
    }
}

impl Write for StagedFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.temporary.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.temporary.flush()
    }
}

fn pause_or_give_up(started: Instant) -> io::Result<()> {
    if started.elapsed() > LONGEST_WAIT {
        return Err(io::Error::new(
            io::ErrorKind::ResourceBusy,
            "another program has it open, and must close it first",
        ));
    }
    std::thread::sleep(PAUSE);
    Ok(())
}
