//! How a shot reaches what it hits.

pub(crate) mod beam;
mod chain;
mod cone;
pub(crate) mod missile;
mod pellets;
mod projectile;
mod ray;
mod returning;
pub(crate) mod tether;
mod wave;

use super::Part;
use super::device::Deployed;
use crate::acts::pull::Burst;
use crate::hits::impact::Attack;
use crate::hits::line::Line;
use crate::hits::shot::Shot;
use crate::{ActorId, Damage, Delivery, DeliveryKind, Device, Point, World};
use missile::Travel;
use tether::Hold;

pub(crate) trait DeliveryPart: Part {
    /// Sends a shot along a line. Returns whom a single line met at once, if anyone.
    fn deliver(&self, world: &mut World, shot: &Shot, line: &Line) -> Option<ActorId>;

    /// Whether a round is one thing with one roll of damage. Pellets, and the shots of a device, each roll their own.
    fn is_one_projectile(&self) -> bool {
        true
    }

    /// How it meets shields and armour.
    fn attack(&self, _damage: &[Damage]) -> Attack {
        Attack::Projectile
    }

    /// The error of a burst's next round, if that follows from the last one's and is not rolled afresh.
    fn carried_error(&self, _burst: &Burst, _from: Point, _aim: Point) -> Option<[f64; 2]> {
        None
    }

    /// What the burst so far multiplies the next round's damage by.
    fn damage_multiplier(&self, _burst: &Burst) -> f64 {
        1.0
    }

    /// Notes what the burst's later rounds need to know of one that was fired.
    fn after_round(&self, _burst: &mut Burst, _line: &Line, _is_on_target: bool) {}

    /// The hold that a shot takes on the target that it has hit, with how often it then works on him.
    fn take_hold(&self, _shot: &Shot) -> Option<(Hold, u32)> {
        None
    }

    /// Whether what is fired flies back, to be fired again.
    fn comes_back(&self) -> bool {
        false
    }

    /// Present if a shot takes time to arrive.
    fn travel(&self) -> Option<&dyn Travel> {
        None
    }

    /// Present if a shot leaves a device.
    fn deployed(&self) -> Option<&Deployed> {
        None
    }
}

pub(super) fn build(delivery: &Delivery, device: &Device) -> Box<dyn DeliveryPart> {
    match delivery.kind {
        DeliveryKind::Ray => Box::new(ray::Ray),
        DeliveryKind::Pellets => Box::new(pellets::Pellets::new(delivery)),
        DeliveryKind::Projectile => Box::new(projectile::Projectile::new(delivery)),
        DeliveryKind::Returning => Box::new(returning::Returning::new(delivery)),
        DeliveryKind::Beam => Box::new(beam::Beam::new(delivery)),
        DeliveryKind::Cone => Box::new(cone::Cone::new(delivery)),
        DeliveryKind::Wave => Box::new(wave::Wave::new(delivery)),
        DeliveryKind::Chain => Box::new(chain::Chain::new(delivery)),
        DeliveryKind::Tether => Box::new(tether::Tether::new(delivery)),
        DeliveryKind::Deployed => Box::new(Deployed::new(device)),
    }
}
