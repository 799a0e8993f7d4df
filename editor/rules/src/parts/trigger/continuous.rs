//! A stream with no recoil.

use super::Mechanism;

pub(super) struct Continuous;

impl Mechanism for Continuous {
    fn has_recoil(&self) -> bool {
        false
    }
}
