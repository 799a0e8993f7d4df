//! How a dialog ends.

use crate::session::Action;

pub enum Answer {
    Cancel,
    /// Do what the dialog is for, with what it holds.
    Confirm,
    Discard,
    Act(Action),
}
