//! What a shot does where it arrives, and what an affix does (rules W2 and W5).

pub(crate) mod area;
mod blast;
mod bounce;
mod build_up;
mod hit;
pub(crate) mod next_shot;
mod pin;
mod refill;
pub(crate) mod repeat;
pub(super) mod round_explosion;
pub(crate) mod shove;

use super::{Part, affix};
use crate::hits::line::Line;
use crate::hits::shot::Shot;
use crate::{ActorId, Occasion, Payload, PayloadKind, Point, World};

/// The most effects that one act may set off.
pub(crate) const EFFECTS_PER_ACT: u32 = 2000;

pub(crate) trait PayloadPart: Part {
    fn apply(&self, world: &mut World, shot: &Shot, spot: &Spot);

    /// Present if it works where the shot comes to rest, and not on each body that it meets.
    fn ground_radius_m(&self) -> Option<f64> {
        None
    }

    /// How far from there it can hurt.
    fn danger_radius_m(&self) -> f64 {
        self.ground_radius_m().unwrap_or_default()
    }

    /// Whether it passes the gun's other payloads on to all whom it catches, in place of the one who was hit.
    fn carries_others(&self) -> bool {
        false
    }

    /// Whether a hazard of the same gun goes on applying it.
    fn lingers(&self) -> bool {
        false
    }
}

/// Whose a payload is. Only the gun's own carry its other payloads with them.
#[derive(Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Origin {
    Gun,
    Affix,
}

/// Where something happens to a shot.
#[derive(Clone, Copy)]
pub(crate) struct Spot {
    pub(crate) at: Point,
    /// Where it comes from.
    pub(crate) from: Point,
    pub(crate) victim: Option<ActorId>,
    pub(crate) line: Line,
}

impl Spot {
    /// On a victim, from where an attacker stands.
    pub(crate) fn between(world: &World, attacker: ActorId, victim: ActorId) -> Self {
        let from = world.place_of(attacker);
        let at = world.place_of(victim);
        Self { at, from, victim: Some(victim), line: Line::straight(from, at) }
    }

    /// The double who has just stepped in for a practice target was not hit.
    pub(crate) fn standing_victim(&self, world: &World) -> Option<ActorId> {
        let is_standing = |victim: &ActorId| {
            let fighter = &world.fighters[*victim];
            fighter.is_up() && fighter.body.replaced_at != Some(world.now)
        };
        self.victim.filter(is_standing)
    }
}

pub(super) fn build(payload: &Payload, origin: Origin) -> Box<dyn PayloadPart> {
    match payload.kind {
        PayloadKind::Hit => Box::new(hit::ExtraHit::new(payload)),
        PayloadKind::Blast => Box::new(blast::Blast::new(payload, origin)),
        PayloadKind::Knockback => Box::new(shove::Knockback::new(payload)),
        PayloadKind::Pin => Box::new(pin::Pin::new(payload)),
        PayloadKind::Pull => Box::new(shove::Pull::new(payload)),
        PayloadKind::BuildUp => Box::new(build_up::BuildUp::new(payload)),
        PayloadKind::Area => Box::new(area::Area::new(payload, origin)),
        PayloadKind::Bounce => Box::new(bounce::Bounce::new(payload)),
        PayloadKind::Repeat => Box::new(repeat::Repeat::new(payload)),
        PayloadKind::Refill => Box::new(refill::FreeRounds::new(payload)),
        PayloadKind::Boost => Box::new(next_shot::Boost::new(payload)),
        PayloadKind::Pace => Box::new(next_shot::Pace::new(payload)),
    }
}

/// What a gun's shot carries besides its hit, which the flight itself deals.
pub(super) fn build_carried(payloads: &[Payload]) -> Vec<Box<dyn PayloadPart>> {
    let carried = payloads.iter().filter(|payload| payload.kind != PayloadKind::Hit);
    carried.map(|payload| build(payload, Origin::Gun)).collect()
}

/// Applies a payload, if the act's budget of effects allows.
pub(super) fn apply(world: &mut World, payload: &dyn PayloadPart, shot: &Shot, spot: &Spot) {
    if world.effects_left > 0 {
        world.effects_left -= 1;
        payload.apply(world, shot, spot);
    }
}

/// What follows when the shot itself meets a body. One that blasts leaves its other payloads to the blast.
pub(crate) fn touch_directly(world: &mut World, shot: &Shot, spot: &Spot, downs: bool) {
    if shot.parts().payloads.iter().any(|payload| payload.carries_others()) {
        affix::set_off_by_hit(world, shot, spot, downs);
    } else {
        touch(world, shot, spot, downs);
    }
}

/// What follows when a shot, its blast or its tether meets a body.
pub(crate) fn touch(world: &mut World, shot: &Shot, spot: &Spot, downs: bool) {
    for payload in shot.parts().payloads.iter().filter(|payload| payload.ground_radius_m().is_none()) {
        apply(world, &**payload, shot, spot);
    }
    affix::set_off_by_hit(world, shot, spot, downs);
}

pub(crate) fn come_to_rest(world: &mut World, shot: &Shot, spot: &Spot) {
    for payload in shot.parts().payloads.iter().filter(|payload| payload.ground_radius_m().is_some()) {
        apply(world, &**payload, shot, spot);
    }
    affix::set_off(world, Occasion::Land, shot, spot);
}
