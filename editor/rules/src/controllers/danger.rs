//! Whom a shot would likely hit by mistake, as its wielder judges that before he fires.

use super::shooting;
use crate::{ActorId, ActorView, DeliveryKind, DeviceKind, GunView, Gunfire, Point};

/// He holds fire from this chance on that a round hits a friend.
const MOST_CHANCE: f64 = 0.01;
/// How far outside a blast, a cone or a wave he wants the middle of a body to be.
const MARGIN_M: f64 = 1.0;
/// The later rounds of a burst are about this many times as far off as the first.
const BURST_ERROR_FACTOR: f64 = 2.0;
/// He allows for a blast coming down no further off than this, however wild the gun.
const MOST_SCATTER_M: f64 = 2.0;
/// He allows for a walking friend getting this far before the shot.
const STEPS_AHEAD_M: [f64; 2] = [1.0, 2.0];

/// A pull that someone has in mind.
pub(super) struct IntendedShot<'a> {
    wielder: ActorView<'a>,
    gun: GunView<'a>,
    /// None if it is at a device. A friend who is the target on purpose is not spared.
    target: Option<ActorId>,
    pub(super) place: Point,
    /// How far off the line of aim a usual round is, for each metre that it flies.
    error_per_m: f64,
}

impl<'a> IntendedShot<'a> {
    pub(super) fn new(wielder: ActorView<'a>, gun: GunView<'a>, gunfire: &Gunfire, place: Point) -> Self {
        let form = gun.form();
        let is_burst = form.trigger.burst() > 1 && (gunfire.is_burst || form.keeps_rhythm);
        let mut error_arcminutes = gun.usual_error(gunfire.aim) * if is_burst { BURST_ERROR_FACTOR } else { 1.0 };
        if form.delivery.kind == DeliveryKind::Pellets {
            error_arcminutes += form.delivery.spread / 2.0;
        }
        let target = gunfire.device.is_none().then_some(gunfire.target);
        Self { wielder, gun, target, place, error_per_m: (error_arcminutes / 60.0).to_radians() }
    }

    /// The wielder himself, or else the first friend, who would likely be hurt if it were fired from a place.
    pub(super) fn endangered(&self, from: Point) -> Option<ActorId> {
        if self.is_in_blast(from, from) {
            return Some(self.wielder.id());
        }
        let is_friend = |other: &ActorView<'_>| {
            !self.wielder.is_enemy_of(*other) && other.id() != self.wielder.id() && Some(other.id()) != self.target
        };
        let reach_m = shooting::reach_m(self.gun) + MARGIN_M;
        let end = from.moved_towards(self.place, reach_m);
        let near = self.wielder.world().standing_actors_near(from, end, self.widest_danger_m(reach_m));
        let mut friends = near.filter(is_friend);
        let is_unsafe = |place: Point| self.is_in_blast(from, place) || self.is_in_line(from, place);
        friends.find(|friend| coming_places(*friend).any(is_unsafe)).map(ActorView::id)
    }

    /// No friend who is further than this from the line of aim is in danger, even if he walks towards it.
    fn widest_danger_m(&self, reach_m: f64) -> f64 {
        let delivery = &self.gun.form().delivery;
        let spread_m = self.wielder.world().rules().stray_reach_m.max(0.0) + 2.0 * self.error_per_m * reach_m;
        let line_m = match delivery.kind {
            DeliveryKind::Cone => reach_m,
            DeliveryKind::Wave => spread_m + delivery.width_m / 2.0,
            DeliveryKind::Chain => spread_m + delivery.jump_m * f64::from(delivery.jumps.max(1)),
            _ => spread_m,
        };
        let blast_m = if self.gun.danger_radius_m() == 0.0 { 0.0 } else { self.gun.danger_radius_m() + MOST_SCATTER_M };
        line_m.max(blast_m) + 2.0 * MARGIN_M + STEPS_AHEAD_M[1]
    }

    fn is_in_blast(&self, from: Point, body: Point) -> bool {
        let radius_m = self.gun.danger_radius_m();
        if radius_m == 0.0 {
            return false;
        }
        let scatter_m = (self.error_per_m * from.distance_m(self.place)).min(MOST_SCATTER_M);
        // A shot that falls short of its target comes down at the end of its range.
        let flown_m = from.distance_m(self.place).min(self.gun.range_m());
        let middle = from.moved(from.bearing_degrees(self.place), flown_m);
        body.distance_m(middle) < radius_m + MARGIN_M + scatter_m && self.is_clear(middle, body)
    }

    fn is_in_line(&self, from: Point, body: Point) -> bool {
        let delivery = &self.gun.form().delivery;
        let (along_m, beside_m) = body.along_and_beside_m(from, self.place);
        let off_m = self.error_per_m * along_m.max(0.0);
        let is_ahead = along_m > 0.0 && along_m < shooting::reach_m(self.gun) + MARGIN_M;
        let is_reached = match delivery.kind {
            DeliveryKind::Deployed if !self.has_own_aim() => false,
            DeliveryKind::Projectile if delivery.lobbed => false,
            DeliveryKind::Cone => {
                let turn_degrees = (from.bearing_degrees(body) - from.bearing_degrees(self.place)).rem_euclid(360.0);
                let past_edge_degrees = turn_degrees.min(360.0 - turn_degrees) - delivery.arc_degrees / 2.0;
                let distance_m = from.distance_m(body);
                distance_m < self.gun.range_m() + MARGIN_M && past_edge_degrees.to_radians() * distance_m < MARGIN_M
            }
            DeliveryKind::Wave | DeliveryKind::Returning => {
                // A front that is a little askew, or a weapon on its way back, catches someone who stands beside him.
                let is_abreast = (-MARGIN_M..=0.0).contains(&along_m);
                let half_width_m = if delivery.kind == DeliveryKind::Wave { delivery.width_m / 2.0 } else { 0.0 };
                (is_ahead || is_abreast) && beside_m < half_width_m + MARGIN_M + 2.0 * off_m
            }
            DeliveryKind::Chain if self.can_be_jumped_to(body) => return true,
            _ => is_ahead && self.stray_chance(beside_m, off_m) >= MOST_CHANCE,
        };
        is_reached && self.is_clear(from, body)
    }

    /// Roughly: the rounds spread evenly over a disc of twice the radius `off_m`, and endanger whoever is near their line.
    fn stray_chance(&self, beside_m: f64, off_m: f64) -> f64 {
        let rules = self.wielder.world().rules();
        let reach_m = rules.stray_reach_m.max(MARGIN_M / 2.0);
        let spread_m = (2.0 * off_m).max(f64::EPSILON);
        let overlap = ((reach_m + spread_m - beside_m) / (2.0 * reach_m.min(spread_m))).clamp(0.0, 1.0);
        let share_near = (reach_m / spread_m).powi(2).min(1.0);
        overlap * share_near * rules.stray_chance.max(0.25)
    }

    /// Whether a chain could get to a body from the target, or from an enemy whom it could reach on the way.
    fn can_be_jumped_to(&self, body: Point) -> bool {
        let delivery = &self.gun.form().delivery;
        let reach_m = delivery.jump_m * f64::from(delivery.jumps.saturating_sub(1));
        let near = self.wielder.world().standing_actors_near(self.place, self.place, reach_m);
        let enemies = near.filter(|other| self.wielder.is_enemy_of(*other));
        let mut links = enemies.map(ActorView::at).filter(|link| link.distance_m(self.place) <= reach_m);
        links.any(|link| link.distance_m(body) <= delivery.jump_m && self.is_clear(link, body))
    }

    /// Whether it puts down a device that fires from where he stands.
    fn has_own_aim(&self) -> bool {
        self.gun.device().is_some_and(|device| matches!(device.kind, DeviceKind::Turret | DeviceKind::Drone))
    }

    fn is_clear(&self, from: Point, to: Point) -> bool {
        self.wielder.world().terrain().is_clear(from, to)
    }

    /// How far off a usual round would be at the target. Zero for what need not meet his body.
    pub(super) fn usual_miss_m(&self, from: Point) -> f64 {
        let covers_ground = matches!(self.gun.form().delivery.kind, DeliveryKind::Cone | DeliveryKind::Wave);
        let is_guided = self.target.is_some() && self.gun.locked_on() == self.target;
        if covers_ground || is_guided || self.has_own_aim() {
            return 0.0;
        }
        (self.error_per_m * from.distance_m(self.place) - self.gun.danger_radius_m()).max(0.0)
    }
}

/// Where someone is, and where he will be while a shot is aimed if he walks straight on.
fn coming_places(actor: ActorView<'_>) -> impl Iterator<Item = Point> {
    let at = actor.at();
    let bearing_degrees = actor.stepping_to().map(|to| at.bearing_degrees(to));
    let ahead =
        bearing_degrees.into_iter().flat_map(move |bearing| STEPS_AHEAD_M.map(|step_m| at.moved(bearing, step_m)));
    std::iter::once(at).chain(ahead)
}

/// The wielder himself, or else the first friend, whom setting his gun's devices off would hurt.
pub(super) fn endangered_by_devices(wielder: ActorView<'_>, gun: GunView<'_>) -> Option<ActorId> {
    let world = wielder.world();
    let is_caught = |body: &ActorView<'_>| {
        gun.devices_out().any(|device| {
            device.at.distance_m(body.at()) < device.blast_radius_m + MARGIN_M / 2.0
                && world.terrain().is_clear(device.at, body.at())
        })
    };
    let friends = world.standing_actors().filter(|other| !wielder.is_enemy_of(*other));
    std::iter::once(wielder).chain(friends).find(is_caught).map(ActorView::id)
}
