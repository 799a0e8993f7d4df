//! The standard encounters, and the targets of the map.

use proofhouse_project::cast;
use proofhouse_rules::{Actor, Firing, Kit, Order, Point, Posture, Scenario};

use super::Build;
use super::props::{ALLYS_GUN, ARMOURED, TOUGH};
use super::staging::{staged, wall};
use crate::Situation;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Encounter {
    CloseRush,
    LongLane,
    Crowd,
    Armoured,
    Shielded,
    Doorway,
    InCover,
    WithAlly,
    Corridor,
    Horde,
    PointBlank,
}

impl Encounter {
    /// What strength is measured in.
    pub const STANDARD: [Self; 7] =
        [Self::CloseRush, Self::LongLane, Self::Crowd, Self::Armoured, Self::Shielded, Self::Doorway, Self::InCover];
    /// These give a chance to affixes that need another weapon, a wall or an empty magazine.
    pub(crate) const FOR_AFFIXES: [Self; 3] = [Self::WithAlly, Self::Corridor, Self::Horde];
    pub const SECONDS: u32 = 45;

    fn facts(self) -> (&'static str, &'static str) {
        match self {
            Self::CloseRush => ("Close rush", "Three enemies with clubs run in from 7 m."),
            Self::LongLane => {
                ("Long lane", "One enemy stands at 30 m. The wielder walks closer if the weapon does not reach.")
            }
            Self::Crowd => ("Crowd", "Six enemies stand close together at 8 m."),
            Self::Armoured => ("Armoured target", "One enemy at 8 m, whose armour takes 16 damage off each hit."),
            Self::Shielded => ("Shielded target", "One enemy at 8 m, behind a shield."),
            Self::Doorway => {
                ("Holding a doorway", "Four enemies with clubs come in single file through a gap 5 m away.")
            }
            Self::InCover => {
                ("Target in cover", "One enemy crouches at 12 m, behind cover that stops half of the shots.")
            }
            Self::WithAlly => {
                ("With an ally", "A tough and nimble enemy at 8 m is also shot by an ally, with every type of damage.")
            }
            Self::Corridor => ("Corridor", "Three enemies stand in a narrow dead end, the nearest at 8 m."),
            Self::Horde => ("Endless horde", "One enemy at 6 m is replaced each time they go down."),
            Self::PointBlank => ("Point blank", "One enemy with a club is 2 m away."),
        }
    }

    pub fn title(self) -> &'static str {
        self.facts().0
    }

    pub fn description(self) -> &'static str {
        self.facts().1
    }

    fn places_m(self) -> &'static [(f64, f64)] {
        match self {
            Self::CloseRush => &[(7.0, 0.0), (6.5, 2.5), (6.5, -2.5)],
            Self::LongLane => &[(30.0, 0.0)],
            Self::Crowd => &[(8.0, 0.0), (8.0, 1.4), (8.0, -1.4), (9.4, 0.0), (9.4, 1.4), (9.4, -1.4)],
            Self::Armoured | Self::Shielded | Self::WithAlly => &[(8.0, 0.0)],
            Self::Doorway => &[(8.0, 0.0), (10.0, 0.0), (12.0, 0.0), (14.0, 0.0)],
            Self::InCover => &[(12.0, 0.0)],
            Self::Corridor => &[(8.0, 0.4), (9.5, -0.4), (11.0, 0.0)],
            Self::Horde => &[(6.0, 0.0)],
            Self::PointBlank => &[(2.0, 0.0)],
        }
    }

    fn enemy(self, number: usize, (x_m, y_m): (f64, f64)) -> Actor {
        let kind = match self {
            Self::Armoured => TargetKind::Armoured,
            Self::Shielded => TargetKind::Shielded,
            _ => TargetKind::Bare,
        };
        let mut enemy = kind.enemy(format!("Enemy {number}"), Point::new(x_m, y_m));
        match self {
            Self::CloseRush | Self::Doorway | Self::PointBlank => {
                enemy.holds = vec![Kit::new(cast::THREATS[0])];
                enemy.orders = vec![Order::Engage(Firing::default())];
            }
            Self::WithAlly => enemy.character = Some(TOUGH.into()),
            Self::InCover => enemy.posture = Posture::Crouched,
            Self::Horde => enemy.replaced_when_down = true,
            _ => {}
        }
        enemy
    }

    pub(super) fn scenario(self, build: &Build) -> Scenario {
        let enemies = (1..).zip(self.places_m()).map(|(number, place_m)| self.enemy(number, *place_m));
        let mut scenario = staged(build.wielder(vec![build.engage(None, None)]), enemies, Self::SECONDS);
        match self {
            Self::Doorway => scenario.walls = [1.0, -1.0].map(|side| wall([5.0, 0.7 * side], [5.0, 6.0 * side])).into(),
            Self::Corridor => {
                let sides = [1.0, -1.0].map(|side| wall([2.0, side], [12.0, side]));
                scenario.walls = sides.into_iter().chain([wall([12.0, 1.0], [12.0, -1.0])]).collect();
            }
            Self::InCover => {
                let mut cover = wall([11.2, -1.5], [11.2, 1.5]);
                cover.coverage = 50.0;
                scenario.cover.push(cover);
            }
            Self::WithAlly => {
                let mut ally =
                    Build::holding(vec![Kit::new(ALLYS_GUN)]).wielder(vec![Order::Engage(Firing::default())]);
                ally.name = "Ally".into();
                ally.at = Point::new(8.0, 8.0);
                scenario.actors.push(ally);
            }
            _ => {}
        }
        scenario
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TargetKind {
    Bare,
    Armoured,
    Shielded,
    Crowd,
}

impl TargetKind {
    pub const ALL: [Self; 4] = [Self::Bare, Self::Armoured, Self::Shielded, Self::Crowd];

    pub fn title(self) -> &'static str {
        ["Bare", "Armoured", "Shielded", "Crowd"][self as usize]
    }

    pub fn description(self) -> &'static str {
        [
            "One enemy with no armour.",
            "One enemy whose armour takes 16 damage off each hit.",
            "One enemy behind a shield.",
            "Five enemies close together.",
        ][self as usize]
    }

    fn enemy(self, name: String, at: Point) -> Actor {
        let mut enemy = Actor::new(name, "red", at);
        enemy.character = Some(if self == Self::Armoured { ARMOURED } else { cast::TARGET }.into());
        enemy.holds.extend((self == Self::Shielded).then(|| Kit::new(cast::SHIELD)));
        enemy
    }

    /// A wielder whose weapon does not reach walks up, and the walk counts.
    pub(super) fn scenario(self, build: &Build, distance_m: f64) -> Scenario {
        let orders = vec![build.engage(None, None)];
        let mut scenario = staged(build.wielder(orders), [], Encounter::SECONDS);
        let situation = if self == Self::Crowd { Situation::Crowd } else { Situation::Still };
        situation.stage(&mut scenario, self.enemy("Target".into(), Point::new(distance_m, 0.0)));
        scenario
    }
}
