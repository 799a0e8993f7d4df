//! One wielder and one target, as a scenario like any other.

use proofhouse_project::cast;
use proofhouse_rules::{
    Actor, AimLevel, Change, Firing, Kit, MOVES_PER_SECOND, Order, Point, Scenario, Striking, Volley,
};

/// The side of the target that is attacked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Side {
    #[default]
    Front,
    Flank,
    Rear,
}

/// What the wielder does again and again in a measurement.
#[derive(Clone, Debug, PartialEq)]
pub enum Attack {
    Shoot(Volley),
    /// With the id of a technique, or a plain blow.
    Strike(Option<String>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Lane {
    /// What the wielder starts with.
    pub weapon: Option<Kit>,
    pub wielder: String,
    pub target: String,
    /// What the target holds besides the character's own gear.
    pub target_holds: Vec<Kit>,
    /// The ids of what the target wears besides.
    pub target_wears: Vec<String>,
    pub distance_m: f64,
    pub aim: AimLevel,
    pub side: Side,
    pub is_dark: bool,
}

impl Default for Lane {
    fn default() -> Self {
        Self {
            weapon: None,
            wielder: cast::WIELDER.into(),
            target: cast::TARGET.into(),
            target_holds: Vec::new(),
            target_wears: Vec::new(),
            distance_m: 10.0,
            aim: AimLevel::Careful,
            side: Side::Front,
            is_dark: false,
        }
    }
}

impl Lane {
    pub const WIELDER: usize = 0;
    pub const TARGET: usize = 1;
    /// A measured trial gives up on a target that outlasts either of these.
    pub const MOST_ATTACKS: u32 = 60;
    pub const MOST_SECONDS: u32 = 120;

    pub fn firing(&self, volley: Volley) -> Firing {
        let mut firing = Firing::at("Target");
        firing.aim = self.aim;
        firing.volley = volley;
        firing
    }

    pub fn striking(technique: Option<String>) -> Striking {
        let mut striking = Striking::default();
        striking.target = Some("Target".into());
        striking.technique = technique;
        striking
    }

    /// The wielder follows orders for as long as they last, and the target is replaced when it falls.
    pub fn practice(&self, orders: &[Order]) -> Scenario {
        let mut wielder = Actor::new("Wielder", "blue", Point::new(0.0, 0.0));
        wielder.character = Some(self.wielder.clone());
        wielder.holds = self.weapon.iter().cloned().collect();
        wielder.orders = orders.to_vec();
        let mut target = Actor::new("Target", "red", Point::new(self.distance_m, 0.0));
        target.character = Some(self.target.clone());
        target.holds = self.target_holds.clone();
        target.wears = self.target_wears.clone();
        target.facing_degrees = Some([180.0, 90.0, 0.0][self.side as usize]);
        target.replaced_when_down = true;
        let mut scenario = Scenario::default();
        scenario.actors = vec![wielder, target];
        scenario.dark = self.is_dark;
        scenario.limit_moves = Scenario::MOST_MOVES;
        scenario.ends_with_orders = true;
        scenario
    }

    /// The wielder makes these changes, then attacks until the target is down.
    pub fn trial(&self, changes: &[Change], attack: &Attack) -> Scenario {
        let orders = match attack {
            Attack::Shoot(volley) => {
                let mut firing = self.firing(*volley);
                firing.most_attacks = Some(Self::MOST_ATTACKS);
                vec![Order::Engage(firing)]
            }
            Attack::Strike(technique) => {
                vec![Order::Strike(Self::striking(technique.clone())); Self::MOST_ATTACKS as usize]
            }
        };
        let mut scenario = self.practice(&orders);
        scenario.actors[Self::WIELDER].setup = changes.to_vec();
        scenario.actors[Self::TARGET].replaced_when_down = false;
        scenario.limit_moves = Self::MOST_SECONDS * MOVES_PER_SECOND;
        scenario.ends_with_orders = false;
        scenario
    }
}
