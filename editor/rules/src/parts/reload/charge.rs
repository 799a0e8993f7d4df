//! Everything at once, but a wound starts it over.

use super::ReloadPart;

pub(super) struct Charge;

impl ReloadPart for Charge {
    fn restarts_when_wounded(&self) -> bool {
        true
    }
}
