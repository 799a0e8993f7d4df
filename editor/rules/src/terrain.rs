//! The ground that a fight is on.

use serde::{Deserialize, Serialize};

use crate::{Barrier, Lamp, Point, Scenario};

/// Walls, cover and light. [`Default`] is an open field by day.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Terrain {
    /// What stops shots, sight and steps.
    pub walls: Vec<Barrier>,
    /// What stops shots by its coverage.
    pub cover: Vec<Barrier>,
    /// Whether light limits sight.
    pub dark: bool,
    /// Places that are lit in the dark.
    pub lamps: Vec<Lamp>,
}

impl Terrain {
    /// The ground of a scenario.
    pub fn of(scenario: &Scenario) -> Self {
        Self {
            walls: scenario.walls.clone(),
            cover: scenario.cover.clone(),
            dark: scenario.dark,
            lamps: scenario.lamps.clone(),
        }
    }

    /// Whether no wall is between two places.
    pub fn is_clear(&self, from: Point, to: Point) -> bool {
        let way = to.minus(from);
        !self.walls.iter().any(|wall| from.crossing(way, wall.from, wall.to).is_some_and(|along| along <= 1.0))
    }

    /// How far it is from one place to the first cover on the way to another, if there is any.
    pub fn distance_to_cover_m(&self, from: Point, to: Point) -> Option<f64> {
        let ahead = from.towards(to);
        let crossings_m = self.cover.iter().filter_map(|cover| from.crossing(ahead, cover.from, cover.to));
        crossings_m.filter(|along_m| *along_m < from.distance_m(to)).reduce(f64::min)
    }

    pub(crate) fn is_lit_by_lamp(&self, place: Point) -> bool {
        self.lamps.iter().any(|lamp| lamp.at.distance_m(place) <= lamp.radius_m)
    }
}
