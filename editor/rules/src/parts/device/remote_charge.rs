//! Goes off only when its gun's secondary detonates it.

use super::{DevicePart, Placed, WATCH_MOVES};
use crate::World;
use crate::hits::shot::Shot;

pub(super) struct RemoteCharge;

impl DevicePart for RemoteCharge {
    /// It takes turns only so that its time can run out.
    fn work(&self, _world: &mut World, _shot: &Shot, _placed: &mut Placed) -> Option<u32> {
        Some(WATCH_MOVES)
    }
}
