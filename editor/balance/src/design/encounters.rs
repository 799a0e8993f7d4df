//! The standard encounters that every weapon is put through.

use proofhouse_project::cast;
use proofhouse_rules::{Actor, Barrier, Firing, Kit, MOVES_PER_SECOND, Order, Point, Scenario};

/// The ids of the characters that a [`WeaponProfiler`](super::WeaponProfiler) adds to the catalog. No record can have them.
pub(super) const DUMMY: &str = " dummy";
pub(super) const ARMOURED: &str = " armoured";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encounter {
    CloseRush,
    LongLane,
    Crowd,
    Armoured,
    Shielded,
    Doorway,
}

impl Encounter {
    pub const ALL: [Self; 6] =
        [Self::CloseRush, Self::LongLane, Self::Crowd, Self::Armoured, Self::Shielded, Self::Doorway];
    pub const SECONDS: u32 = 45;

    pub fn title(self) -> &'static str {
        ["Close rush", "Long lane", "Crowd", "Armoured target", "Shielded target", "Holding a doorway"][self as usize]
    }

    pub fn description(self) -> &'static str {
        [
            "Three with clubs run in from 7 m.",
            "One stands at 30 m. A weapon that does not reach must be walked up.",
            "Six stand close together at 8 m.",
            "One at 8 m whose armour takes 16 off each hit.",
            "One at 8 m behind a shield.",
            "Four with clubs come in file through a gap 5 m away.",
        ][self as usize]
    }

    /// The wielder is the first actor.
    pub(super) fn scenario(self, holds: &[Kit]) -> Scenario {
        let places: &[(f64, f64)] = match self {
            Self::CloseRush => &[(7.0, 0.0), (6.5, 2.5), (6.5, -2.5)],
            Self::LongLane => &[(30.0, 0.0)],
            Self::Crowd => &[(8.0, 0.0), (8.0, 1.4), (8.0, -1.4), (9.4, 0.0), (9.4, 1.4), (9.4, -1.4)],
            Self::Armoured | Self::Shielded => &[(8.0, 0.0)],
            Self::Doorway => &[(8.0, 0.0), (10.0, 0.0), (12.0, 0.0), (14.0, 0.0)],
        };
        let enemy = |(number, (x_m, y_m)): (usize, &(f64, f64))| {
            let mut enemy = Actor::new(format!("Enemy {}", number + 1), "red", Point::new(*x_m, *y_m));
            enemy.character = Some(if self == Self::Armoured { ARMOURED } else { cast::TARGET }.into());
            match self {
                Self::CloseRush | Self::Doorway => {
                    enemy.holds = vec![Kit::new(cast::THREATS[0])];
                    enemy.orders = vec![Order::Engage(Firing::default())];
                }
                Self::Shielded => enemy.holds = vec![Kit::new(cast::SHIELD)],
                _ => {}
            }
            enemy
        };
        let mut scenario = staged(holds, vec![engage(None)], places.iter().enumerate().map(enemy), Self::SECONDS);
        if self == Self::Doorway {
            for side in [1.0, -1.0] {
                let mut wall = Barrier::default();
                wall.from = Point::new(5.0, 0.7 * side);
                wall.to = Point::new(5.0, 6.0 * side);
                scenario.walls.push(wall);
            }
        }
        scenario
    }
}

/// The wielder picks the targets, and uses all that the weapon has.
pub(super) fn engage(most_attacks: Option<u32>) -> Order {
    let mut firing = Firing::default();
    firing.uses_secondary = true;
    firing.alternates = true;
    firing.most_attacks = most_attacks;
    Order::Engage(firing)
}

/// Someone who cannot be put down, so that a weapon can be watched for as long as need be.
pub(super) fn dummy(distance_m: f64, orders: Vec<Order>) -> Actor {
    let mut dummy = Actor::new("Dummy", "red", Point::new(distance_m, 0.0));
    dummy.character = Some(DUMMY.into());
    dummy.orders = orders;
    dummy
}

pub(super) fn staged(
    holds: &[Kit],
    orders: Vec<Order>,
    enemies: impl IntoIterator<Item = Actor>,
    seconds: u32,
) -> Scenario {
    let mut wielder = Actor::new("Wielder", "blue", Point::default());
    wielder.character = Some(cast::WIELDER.into());
    wielder.holds = holds.to_vec();
    wielder.orders = orders;
    let mut scenario = Scenario::default();
    scenario.actors = std::iter::once(wielder).chain(enemies).collect();
    scenario.limit_moves = seconds * MOVES_PER_SECOND;
    scenario
}
