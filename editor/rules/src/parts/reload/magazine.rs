//! Everything at once.

use super::ReloadPart;

pub(super) struct Magazine;

impl ReloadPart for Magazine {}
