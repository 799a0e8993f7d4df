//! Where the project meets the disk: saving, taking in outside changes, and surviving a crash.

mod lock;
mod merge;
mod names;
mod outside;
mod recovery;
mod save;
mod setup;
#[cfg(windows)]
mod staged_on_windows;
mod write;

pub use merge::Conflict;
pub use names::portable_file_name;
pub use outside::{DiskSnapshot, ReloadOutcome};
pub use recovery::{RecoveryError, UnsavedWork};
pub use save::SaveError;
pub(crate) use setup::data_folder;
pub use setup::{Setup, StartingContent};
pub use write::{write_output, write_whole};
