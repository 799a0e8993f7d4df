//! Where the project meets the disk: saving, taking in outside changes, and surviving a crash.

mod merge;
mod outside;
mod recovery;
mod save;
mod setup;

pub use merge::Conflict;
pub use outside::{Absorbed, Reading};
pub use recovery::Unsaved;
pub use save::{SaveError, write_output, write_whole};
pub use setup::Setup;
pub(crate) use setup::data_folder;
