//! The copies of unsaved edits that outlive a crash.

mod abandoned;
mod lock;
mod writer;

pub use abandoned::{Abandoned, Unreadable, left_behind, put_aside};
pub use writer::RecoveryWriter;
