//! The figures of an exploding round.

use super::MAX_RANGE_M;
use crate::{Explosion, Figure, Shooting};

/// A slower fragment does not break the skin, in metres a second.
const LEAST_FRAGMENT_SPEED: f64 = 70.0;
/// The density of air, times a fragment's coefficient of drag.
const DRAG: f64 = 1.2 * 1.5;
const STEEL_G_PER_ML: f64 = 7.85;

/// What one explosion does.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Blast {
    /// Its force in the middle. A body takes two to three times the force that reaches it.
    pub force: Figure,
    /// How far the force is felt.
    pub radius_m: Figure,
    /// How many fragments it throws.
    pub fragments: Figure,
    /// The damage of each as it starts out.
    pub fragment_damage: Figure,
    /// How far out one fragment on average passes through each square metre.
    pub fragment_reach_m: Figure,
    pub(crate) explosion: Explosion,
    /// In metres a second.
    fragment_speed: f64,
}

impl Blast {
    pub(crate) fn of(explosion: Explosion) -> Self {
        let power_g = Figure::given("power", explosion.power_g.max(0.0));
        let is_blast = explosion.distance_factor > 0.0 && explosion.distance_factor < 1.0;
        let force = if is_blast { &power_g / 15.0 } else { 0.0.into() }.named("blast force", "");
        let metres_to_fade =
            |force: f64, factor: f64| if force > 1.0 { -libm::log(force) / libm::log(factor) } else { 0.0 };
        let radius_m = force.combine(
            "metres to fade",
            Figure::given("distance factor", explosion.distance_factor),
            metres_to_fade,
        );

        let casing_g = Figure::given("casing in g", explosion.casing_g);
        let fragment_g = Figure::given("fragment in g", explosion.fragment_g);
        let has_fragments = explosion.casing_g > 0.0 && explosion.fragment_g > 0.0 && explosion.power_g > 0.0;
        let fragments =
            if has_fragments { (&casing_g / &fragment_g).floor() } else { 0.0.into() }.named("fragments", "");
        let speed = if has_fragments { 2700.0 / (casing_g / power_g + 0.6).pow(0.5) } else { 0.0.into() };
        let speed = speed.named("fragment speed", "m/s");
        Self {
            force,
            radius_m: radius_m.min(MAX_RANGE_M).named("blast radius", "m"),
            fragment_reach_m: fragments.pow(0.5).min(MAX_RANGE_M).named("fragment reach", "m"),
            fragments,
            fragment_damage: (4.0 * &speed * (fragment_g.max(0.0) / 2000.0).pow(0.5))
                .floor()
                .named("fragment damage", ""),
            explosion,
            fragment_speed: speed.value(),
        }
    }

    pub(crate) fn force_at(&self, distance_m: f64) -> f64 {
        self.force.value() * libm::pow(self.explosion.distance_factor, distance_m)
    }

    /// How many fragments pass through a square metre at a distance. Half of them pass through the middle one.
    pub(crate) fn fragments_at(&self, distance_m: f64) -> f64 {
        self.fragments.value() / if distance_m < 1.0 { 2.0 } else { distance_m * distance_m }
    }

    /// The speed and damage of a fragment at a distance. None once the air has made it harmless.
    pub(crate) fn fragment_at(&self, distance_m: f64) -> Option<(f64, f64)> {
        let fragment_g = self.explosion.fragment_g;
        let radius = libm::cbrt(3.0 * fragment_g / 1000.0 / STEEL_G_PER_ML / (4.0 * std::f64::consts::PI));
        let area = std::f64::consts::PI * radius * radius;
        let speed = self.fragment_speed * libm::exp(-DRAG * area * distance_m / (2.0 * fragment_g));
        let damage = (4.0 * speed * (fragment_g / 2000.0).sqrt()).floor();
        (speed > LEAST_FRAGMENT_SPEED && damage > 0.0).then_some((speed, damage))
    }
}

impl Shooting {
    /// What goes off where a shot ends.
    pub fn blasts(&self) -> Vec<Blast> {
        self.firearm().fittings.explosions.iter().copied().map(Blast::of).collect()
    }
}
