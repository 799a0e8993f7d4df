//! From a line of fire to a wound: what a shot meets, what stands in its way, and what it leaves in a body.

pub(crate) mod defence;
pub(crate) mod explosion;
pub(crate) mod flight;
pub(crate) mod impact;
pub(crate) mod line;
pub(crate) mod shot;
pub(crate) mod states;
pub(crate) mod wear;
