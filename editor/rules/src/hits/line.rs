//! The geometry of one shot.

use serde::{Deserialize, Serialize};

use crate::Point;
use crate::geometry::Strip;

/// The way that a shot goes.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Line {
    pub(crate) from: Point,
    /// The place that was aimed at, and how far that is.
    pub(crate) aim: Point,
    pub(crate) distance_m: f64,
    /// To the right of and above the line of aim, in arcminutes.
    pub(crate) error: [f64; 2],
    /// The direction as seen from above. It is shorter than one by what goes up or down.
    pub(crate) course: Point,
    /// How far from the place aimed at it passes: in all, to the right, and above.
    pub(crate) offset_m: f64,
    pub(crate) right_m: f64,
    pub(crate) up_m: f64,
}

impl Line {
    pub(crate) fn new(from: Point, aim: Point, error: [f64; 2]) -> Self {
        let distance_m = from.distance_m(aim);
        let angle_arcminutes = (error[0] * error[0] + error[1] * error[1]).sqrt();
        let [right, up] = if angle_arcminutes > 0.0 { error.map(|part| part / angle_arcminutes) } else { [0.0; 2] };
        let (half_sin, half_cos) = libm::sincos((angle_arcminutes / 120.0).min(90.0).to_radians());
        let sin = 2.0 * half_sin * half_cos;
        let cos = 1.0 - 2.0 * half_sin * half_sin;
        let ahead = from.towards(aim);
        let offset_m = 2.0 * distance_m * half_sin;
        let course = ahead.times(cos).minus(ahead.left().times(sin * right));
        Self { from, aim, distance_m, error, course, offset_m, right_m: offset_m * right, up_m: offset_m * up }
    }

    /// A line with no error.
    pub(crate) fn straight(from: Point, aim: Point) -> Self {
        Self::new(from, aim, [0.0; 2])
    }

    /// The same along the ground, for what neither rises nor dips.
    pub(crate) fn level(&self) -> Self {
        Self { course: Point::default().towards(self.course), ..*self }
    }

    pub(crate) fn at(&self, along_m: f64) -> Point {
        self.from.plus(self.course.times(along_m))
    }

    /// Ground that holds every place which it passes within a distance, between two points along it.
    pub(crate) fn strip(&self, from_m: f64, to_m: f64, within_m: f64) -> Strip {
        let level = self.level();
        // A line that rises or dips comes nearest to a place a little before it is above that place.
        Strip::between(level.at(from_m), level.at(to_m.max(from_m) + within_m), within_m)
    }

    /// How far to the right of a place it passes, and how far above.
    pub(crate) fn offset_from(&self, place: Point) -> [f64; 2] {
        if place == self.aim {
            return [self.right_m, self.up_m];
        }
        let (_, miss_m) = self.passing(place);
        let right_m = place.minus(self.from).dot(Point::default().towards(self.course).left());
        [right_m, (miss_m * miss_m - right_m * right_m).max(0.0).sqrt().copysign(self.up_m)]
    }

    /// How far along it comes nearest to a place, and how near that is.
    pub(crate) fn passing(&self, place: Point) -> (f64, f64) {
        let gap = place.minus(self.from);
        let along_m = gap.dot(self.course);
        (along_m, (gap.dot(gap) - along_m * along_m).max(0.0).sqrt())
    }
}
