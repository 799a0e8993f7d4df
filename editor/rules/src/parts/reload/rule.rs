//! Gives nothing but what the gun's own affix does on a reload.

use super::ReloadPart;

pub(super) struct Rule;

impl ReloadPart for Rule {
    fn gives_rounds(&self) -> bool {
        false
    }
}
