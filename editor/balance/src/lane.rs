//! One wielder and his target, as a scenario like any other.

use proofhouse_project::cast;
use proofhouse_rules::{
    Actor, AimLevel, Catalog, Change, Firing, Kit, MOVES_PER_SECOND, Order, Point, Scenario, Striking, Tactics, Volley,
    WeaponSets,
};

use crate::{ShotMode, Situation};

const RETRY_MOVES: u32 = 25;
const MOST_RETRIES: usize = 200;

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
    Shoot(ShotMode),
    /// With the id of a technique, or a plain blow.
    Strike(Option<String>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Lane {
    /// What the wielder starts with.
    pub weapon: Option<Kit>,
    /// What he holds beside it, and has in his second set.
    pub also_holds: Vec<Kit>,
    pub second_set: Vec<Kit>,
    pub wielder: String,
    pub target: String,
    /// What the target holds besides the character's own gear.
    pub target_holds: Vec<Kit>,
    /// What the target wears besides.
    pub target_wears: Vec<Kit>,
    pub distance_m: f64,
    pub aim: AimLevel,
    pub side: Side,
    pub is_dark: bool,
    pub situation: Situation,
    /// Whether the wielder moves to stay about as far from the target as he started.
    pub keeps_range: bool,
}

impl Default for Lane {
    fn default() -> Self {
        Self {
            weapon: None,
            also_holds: Vec::new(),
            second_set: Vec::new(),
            wielder: cast::WIELDER.into(),
            target: cast::TARGET.into(),
            target_holds: Vec::new(),
            target_wears: Vec::new(),
            distance_m: 10.0,
            aim: AimLevel::Careful,
            side: Side::Front,
            is_dark: false,
            situation: Situation::Still,
            keeps_range: false,
        }
    }
}

impl Lane {
    pub const WIELDER: usize = 0;
    pub const TARGET: usize = 1;
    /// A measured trial gives up on a target that outlasts either of these.
    pub const MOST_ATTACKS: u32 = 60;
    pub const MOST_SECONDS: u32 = 120;

    /// Puts both sets on the wielder. His weapon is the first gun in his hands, or else whatever is no shield.
    pub fn arm_with_sets(&mut self, catalog: &Catalog, sets: &WeaponSets) {
        let rank = |kit: &Kit| catalog.items.get(&kit.item).map(|item| (item.gun.is_none(), item.shield.is_some()));
        self.also_holds.clone_from(&sets.holds);
        self.also_holds.sort_by_key(rank);
        self.weapon = (!self.also_holds.is_empty()).then(|| self.also_holds.remove(0));
        self.second_set.clone_from(&sets.second_set);
    }

    /// What the target holds and wears besides the character's own gear.
    pub fn target_gear(&self) -> impl Iterator<Item = &Kit> + Clone {
        self.target_holds.iter().chain(&self.target_wears)
    }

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
        wielder.holds = self.weapon.iter().chain(&self.also_holds).cloned().collect();
        wielder.second_set = self.second_set.clone();
        wielder.tactics = if self.keeps_range { Tactics::Careful } else { Tactics::Direct };
        wielder.replaced_when_down = self.situation == Situation::Closing;
        wielder.orders = orders.to_vec();
        let mut target = Actor::new("Target", "red", Point::new(self.distance_m, 0.0));
        target.character = Some(self.target.clone());
        target.holds = self.target_holds.clone();
        target.worn_kits = self.target_wears.clone();
        target.facing_degrees = Some([180.0, 90.0, 0.0][self.side as usize]);
        target.replaced_when_down = true;
        let mut scenario = Scenario::default();
        scenario.actors = vec![wielder];
        self.situation.stage(&mut scenario, target);
        scenario.dark = self.is_dark;
        scenario.limit_moves = Scenario::MOST_MOVES;
        scenario.ends_with_orders = true;
        scenario
    }

    /// The wielder makes these changes, then attacks until every target is down.
    pub fn trial(&self, changes: &[Change], attack: &Attack) -> Scenario {
        let mut scenario = self.practice(&[]);
        let names: Vec<_> = scenario.actors[Self::TARGET..].iter().map(|target| target.name.clone()).collect();
        for actor in &mut scenario.actors {
            actor.replaced_when_down = false;
        }
        let wielder = &mut scenario.actors[Self::WIELDER];
        wielder.orders = names.iter().flat_map(|name| self.orders_against(name, attack)).collect();
        wielder.setup = changes.to_vec();
        scenario.limit_moves = Self::MOST_SECONDS * MOVES_PER_SECOND;
        scenario.ends_with_orders = false;
        scenario
    }

    fn orders_against(&self, target_name: &str, attack: &Attack) -> Vec<Order> {
        match attack {
            Attack::Shoot(mode) => {
                let mut firing = self.firing(Volley::Single);
                mode.set_in(&mut firing);
                firing.target = Some(target_name.into());
                firing.most_attacks = Some(Self::MOST_ATTACKS);
                firing.alternates = !self.also_holds.is_empty() || self.second_set.len() > 1;
                firing.keeps_range_m = self.keeps_range.then_some(self.distance_m);
                if !self.situation.has_moving_target() || self.keeps_range {
                    return vec![Order::Engage(firing)];
                }
                // An order at someone who is out of range is refused, so it is given again and again.
                let attempt = [Order::Engage(firing), Order::Wait { moves: RETRY_MOVES }];
                attempt.into_iter().cycle().take(2 * MOST_RETRIES).collect()
            }
            Attack::Strike(technique) => {
                let mut striking = Self::striking(technique.clone());
                striking.target = Some(target_name.into());
                vec![Order::Strike(striking); Self::MOST_ATTACKS as usize]
            }
        }
    }
}
