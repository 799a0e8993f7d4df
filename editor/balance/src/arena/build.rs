//! What the wielder takes into the arena, and how he uses it.

use proofhouse_project::cast;
use proofhouse_rules::{Actor, Catalog, Change, Firing, Kit, Order, Point, Volley};

use super::Arena;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Build {
    pub(crate) holds: Vec<Kit>,
    pub(crate) second_set: Vec<Kit>,
    pub(crate) opening: Opening,
    pub(crate) fires_bursts: bool,
}

/// What is done with a second set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Opening {
    /// It is only carried.
    #[default]
    FirstSet,
    /// It is drawn at once.
    SecondSet,
    /// It is drawn after one attack with the first.
    OneAttackThenSwap,
}

impl Build {
    pub(crate) fn holding(holds: Vec<Kit>) -> Self {
        Self { holds, ..Self::default() }
    }

    /// One item. A shield is given a club to go with it.
    pub(crate) fn of(catalog: &Catalog, kit: Kit) -> Self {
        let is_shield = catalog.items.get(&kit.item).is_some_and(|item| item.shield.is_some());
        Self::holding(is_shield.then(|| Kit::new(cast::THREATS[0])).into_iter().chain([kit]).collect())
    }

    pub(crate) fn kits(&self) -> impl Iterator<Item = &Kit> {
        self.holds.iter().chain(&self.second_set)
    }

    /// Each way in which it can be used that may be the best: from either set, and in single shots or bursts.
    pub(crate) fn ways(self, arena: &Arena) -> Vec<Self> {
        let mut ways = vec![self.clone()];
        if !self.second_set.is_empty() {
            ways.push(Self { opening: Opening::SecondSet, ..self });
        }
        let in_bursts: Vec<_> = ways.iter().filter_map(|way| way.in_bursts(arena)).collect();
        [ways, in_bursts].concat()
    }

    /// None unless one of its guns has a selector for that.
    pub(crate) fn in_bursts(&self, arena: &Arena) -> Option<Self> {
        let has_selector = |kit: &Kit| {
            let gear = arena.gear(kit).filter(|gear| gear.forms().first().is_some_and(|form| !form.keeps_rhythm));
            gear.is_some_and(|gear| gear.fire_modes().iter().any(|rounds| *rounds > 1))
        };
        self.fighting_set().iter().any(has_selector).then(|| Self { fires_bursts: true, ..self.clone() })
    }

    /// What he does most of his fighting with.
    pub(crate) fn fighting_set(&self) -> &[Kit] {
        if self.opening == Opening::FirstSet { &self.holds } else { &self.second_set }
    }

    pub(crate) fn shoots(&self, catalog: &Catalog) -> bool {
        self.fighting_set().iter().any(|kit| catalog.items.get(&kit.item).is_some_and(|item| item.gun.is_some()))
    }

    /// Uses all that the weapons have. With no target he picks his own and closes in, and with one he stands his ground.
    pub(crate) fn engage(&self, target_name: Option<&str>, most_attacks: Option<u32>) -> Order {
        let mut firing = Firing::default();
        firing.target = target_name.map(Into::into);
        firing.uses_secondary = true;
        firing.alternates = true;
        firing.most_attacks = most_attacks;
        firing.volley = if self.fires_bursts { Volley::Burst } else { Volley::Single };
        Order::Engage(firing)
    }

    /// The default wielder at the origin, who carries out these orders after his opening.
    pub(crate) fn wielder(&self, orders: Vec<Order>) -> Actor {
        let swap = Order::Change(Change::Swap);
        let mut wielder = Actor::new("Wielder", "blue", Point::default());
        wielder.character = Some(cast::WIELDER.into());
        wielder.holds.clone_from(&self.holds);
        wielder.second_set.clone_from(&self.second_set);
        wielder.orders = match self.opening {
            Opening::FirstSet => Vec::new(),
            Opening::SecondSet => vec![swap],
            Opening::OneAttackThenSwap => vec![self.engage(None, Some(1)), swap],
        };
        wielder.orders.extend(orders);
        wielder
    }
}
