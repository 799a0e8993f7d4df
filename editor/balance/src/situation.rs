//! What the target of a lane does while he is attacked.

use proofhouse_project::cast;
use proofhouse_rules::{Actor, Barrier, Firing, Kit, Order, Point, Posture, Scenario};
use serde::{Deserialize, Serialize};

const WALK_HALF_WIDTH_M: f64 = 3.0;
/// Enough to outlast any trial, and a long practice.
const WALK_LEGS: usize = 200;
const COVER_PERCENT: f64 = 50.0;
/// How far in front of the target and to his side each of the others in a crowd stands.
const CROWD_PLACES_M: [(f64, f64); 4] = [(0.0, 1.3), (0.0, -1.3), (1.2, 0.9), (1.2, -0.9)];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Situation {
    #[default]
    Still,
    Moving,
    Closing,
    InCover,
    Crowd,
}

impl Situation {
    pub const ALL: [Self; 5] = [Self::Still, Self::Moving, Self::Closing, Self::InCover, Self::Crowd];

    pub fn title(self) -> &'static str {
        ["Stands still", "Walks across", "Closes in", "Takes cover", "Is in a crowd"][self as usize]
    }

    pub fn description(self) -> &'static str {
        [
            "The target stands in the open, and does nothing.",
            "The target walks to and fro across the lane, up to 3 m to each side.",
            "The target comes at the wielder and attacks, with a club if they have no weapon.",
            "The target crouches behind cover that stops half of the shots.",
            "Five stand close together, and all of them must go down.",
        ][self as usize]
    }

    /// Whether a target who is out of reach may come back into it by himself.
    pub(crate) fn has_moving_target(self) -> bool {
        matches!(self, Self::Moving | Self::Closing)
    }

    /// Adds the target, with whoever and whatever else is with him. The wielder is at the origin, and the target east of him.
    pub(crate) fn stage(self, scenario: &mut Scenario, mut target: Actor) {
        let distance_m = target.at.x_m;
        let mut others = Vec::new();
        match self {
            Self::Still => {}
            Self::Moving => {
                let aside_m = WALK_HALF_WIDTH_M.min(distance_m / 2.0);
                let ends = [aside_m, -aside_m].map(|aside_m| Order::Move { to: at_distance(distance_m, aside_m) });
                target.orders = ends.into_iter().cycle().take(WALK_LEGS).collect();
            }
            Self::Closing => {
                target.holds.extend(target.holds.is_empty().then(|| Kit::new(cast::THREATS[0])));
                target.orders = vec![Order::Engage(Firing::default())];
            }
            Self::InCover => {
                let mut cover = Barrier::default();
                cover.from = Point::new(distance_m - 0.8, -1.5);
                cover.to = Point::new(distance_m - 0.8, 1.5);
                cover.coverage = COVER_PERCENT;
                scenario.cover.push(cover);
                target.posture = Posture::Crouched;
            }
            Self::Crowd => {
                for (number, (ahead_m, aside_m)) in (2..).zip(CROWD_PLACES_M) {
                    let mut other = target.clone();
                    other.name = format!("{} {number}", target.name);
                    other.at = at_distance((distance_m - ahead_m).max(distance_m / 2.0), aside_m);
                    others.push(other);
                }
            }
        }
        scenario.actors.push(target);
        scenario.actors.extend(others);
    }
}

/// So far round a circle about the wielder, so that what is within his range stays so.
fn at_distance(distance_m: f64, aside_m: f64) -> Point {
    Point::default().moved((aside_m / distance_m).to_degrees(), distance_m)
}
