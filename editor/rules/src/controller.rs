//! The one question that a computer opponent answers.

use crate::{ActorId, Denial, Progress, World};

/// Chooses commands for an actor. To be saved with a [`Fight`](crate::Fight), it must also implement serde's traits.
pub trait Controller {
    /// Called when the actor needs an order. Gives it something to do, or answers [`Progress::Done`] if there is
    /// nothing more.
    ///
    /// # Errors
    /// If what it wants is denied, and it has nothing else to try.
    fn act(&mut self, world: &mut World, actor: ActorId) -> Result<Progress, Denial>;

    /// Whether it still has something to do that needs no enemy, such as looting. A [`Fight`](crate::Fight) that is
    /// decided goes on until no survivor's controller has.
    fn has_work_without_enemies(&self) -> bool {
        false
    }
}

impl<C: Controller + ?Sized> Controller for Box<C> {
    fn act(&mut self, world: &mut World, actor: ActorId) -> Result<Progress, Denial> {
        (**self).act(world, actor)
    }

    fn has_work_without_enemies(&self) -> bool {
        (**self).has_work_without_enemies()
    }
}
