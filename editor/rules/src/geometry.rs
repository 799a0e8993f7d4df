//! Flat geometry on the field. All trigonometry goes through `libm`, which gives the same bits on
//! every platform.

use serde::{Deserialize, Serialize};

/// A place on the field. Bearings turn from east (+x) towards north (+y).
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "[f64; 2]", into = "[f64; 2]")]
pub struct Point {
    /// Metres east.
    pub x_m: f64,
    /// Metres north.
    pub y_m: f64,
}

impl Point {
    /// The place so many metres east and north of the origin.
    pub const fn new(x_m: f64, y_m: f64) -> Self {
        Self { x_m, y_m }
    }

    /// The distance to another place.
    pub fn distance_m(self, other: Self) -> f64 {
        let gap = other.minus(self);
        gap.dot(gap).sqrt()
    }

    /// The bearing of another place.
    pub fn bearing_degrees(self, other: Self) -> f64 {
        libm::atan2(other.y_m - self.y_m, other.x_m - self.x_m).to_degrees()
    }

    /// The place so far from here on a bearing.
    pub fn moved(self, bearing_degrees: f64, distance_m: f64) -> Self {
        self.plus(Self::heading(bearing_degrees).times(distance_m))
    }

    /// The place so far from here towards another, or eastwards if they are the same.
    pub fn moved_towards(self, other: Self, distance_m: f64) -> Self {
        self.plus(self.towards(other).times(distance_m))
    }

    /// How far along the line from one place through another this lies, and how far to either side of it.
    pub fn along_and_beside_m(self, from: Self, through: Self) -> (f64, f64) {
        let ahead = from.towards(through);
        let gap = self.minus(from);
        (gap.dot(ahead), gap.dot(ahead.left()).abs())
    }

    pub(crate) fn is_finite(self) -> bool {
        self.x_m.is_finite() && self.y_m.is_finite()
    }

    /// The unit vector of a bearing.
    pub(crate) fn heading(degrees: f64) -> Self {
        let (sin, cos) = libm::sincos(degrees.to_radians());
        Self::new(cos, sin)
    }

    /// The unit vector towards another place; east if they are the same.
    pub(crate) fn towards(self, other: Self) -> Self {
        let length = self.distance_m(other);
        if length == 0.0 { Self::new(1.0, 0.0) } else { other.minus(self).times(1.0 / length) }
    }

    pub(crate) fn plus(self, other: Self) -> Self {
        Self::new(self.x_m + other.x_m, self.y_m + other.y_m)
    }

    pub(crate) fn minus(self, other: Self) -> Self {
        Self::new(self.x_m - other.x_m, self.y_m - other.y_m)
    }

    pub(crate) fn times(self, factor: f64) -> Self {
        Self::new(self.x_m * factor, self.y_m * factor)
    }

    pub(crate) fn dot(self, other: Self) -> f64 {
        self.x_m * other.x_m + self.y_m * other.y_m
    }

    /// This vector, a quarter turn to the left.
    pub(crate) fn left(self) -> Self {
        Self::new(-self.y_m, self.x_m)
    }

    /// How many lengths of `direction` from here the segment between `from` and `to` is crossed.
    pub(crate) fn crossing(self, direction: Self, from: Self, to: Self) -> Option<f64> {
        let edge = to.minus(from);
        let start = from.minus(self);
        let slant = direction.left().dot(edge);
        let along = start.left().dot(edge) / slant;
        let across = start.left().dot(direction) / slant;
        (slant != 0.0 && along > 0.0 && (0.0..=1.0).contains(&across)).then_some(along)
    }
}

impl From<[f64; 2]> for Point {
    fn from([x_m, y_m]: [f64; 2]) -> Self {
        Self { x_m, y_m }
    }
}

impl From<Point> for [f64; 2] {
    fn from(point: Point) -> Self {
        [point.x_m, point.y_m]
    }
}

/// The cosine of half an arc: a direction is inside the arc if its dot product with the arc's
/// middle is at least this.
pub(crate) fn arc_threshold(degrees: f64) -> f64 {
    libm::cos((degrees.clamp(0.0, 360.0) / 2.0).to_radians()) - 1e-9
}

/// The ground within a distance of the way between two places.
#[derive(Clone, Copy)]
pub(crate) struct Strip {
    from: Point,
    ahead: Point,
    length_m: f64,
    within_m: f64,
}

impl Strip {
    pub(crate) fn between(from: Point, to: Point, within_m: f64) -> Self {
        Self { from, ahead: from.towards(to), length_m: from.distance_m(to), within_m }
    }

    pub(crate) fn circle(middle: Point, radius_m: f64) -> Self {
        Self::between(middle, middle, radius_m)
    }

    /// Whether a place is more than so far outside it. False if a number is missing, so that nobody is overlooked.
    pub(crate) fn is_further_than(&self, place: Point, margin_m: f64) -> bool {
        let along_m = place.minus(self.from).dot(self.ahead).min(self.length_m).max(0.0);
        place.distance_m(self.from.plus(self.ahead.times(along_m))) > self.within_m + margin_m
    }
}
