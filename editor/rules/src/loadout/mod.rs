//! What someone holds and wears, and what follows from that (rules G, H and S).

mod change;
mod grip;
mod sets;
mod shield;
mod worn;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use change::Change;
pub(crate) use grip::Wielded;
pub use grip::{Grip, GripChoice, Slot};
pub use shield::ShieldMode;
pub use worn::Exposure;
pub(crate) use worn::{Facing, Guard};

use crate::{Catalog, Character, Figure, Gear, Kit, Layer, Refusal, RuleSet, SetupError, Technique};

/// More hands than this are a slip of the keyboard.
const MOST_HANDS: usize = 16;

/// Something other than an item that keeps a hand busy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Duty {
    /// Steering a vehicle.
    Wheel,
    /// Holding reins.
    Reins,
}

/// Where a possession is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Whereabouts {
    /// In this hand, and in use.
    Hand(usize),
    /// On the body.
    Worn,
    /// On this hand's arm.
    Strapped(usize),
    /// Hanging in front, by its guige.
    HandsFree,
    /// Hanging behind, by its guige.
    OnBack,
    /// In this hand, and out of use.
    Carried(usize),
    /// In a pocket that hides it.
    Pocket,
    /// In a see-through pocket.
    ClearPocket,
    /// In the set that is not in hand.
    SecondSet,
    /// Dropped, thrown, taken or destroyed.
    Gone,
}

/// One thing that someone has, or had.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Possession {
    /// What it is.
    pub gear: Arc<Gear>,
    /// Where it is.
    pub whereabouts: Whereabouts,
    choice: GripChoice,
}

#[derive(Clone, Copy, Debug, Default)]
struct Hand {
    broken: bool,
    duty: Option<Duty>,
}

/// A character with everything held and worn. Every change keeps it within the rules.
#[derive(Clone, Debug)]
pub struct Loadout {
    pub(crate) rules: Arc<RuleSet>,
    pub(crate) character: Arc<Character>,
    pub(crate) techniques: Vec<Arc<Technique>>,
    pub(crate) martial_bonuses: Vec<Arc<Technique>>,
    pub(crate) even_chance_errors: Arc<[f64]>,
    hands: Vec<Hand>,
    /// Never shrinks, so that an index means the same thing all through a trial.
    things: Vec<Possession>,
    active: usize,
}

impl Loadout {
    /// A character with empty hands and nothing on. See [`Loadout::outfit`].
    pub fn new(catalog: &Catalog, rules: &RuleSet, character: &Character) -> Self {
        Self {
            rules: Arc::new(rules.clone()),
            character: Arc::new(character.clone()),
            techniques: character.techniques.iter().filter_map(|id| catalog.techniques.get(id).cloned()).collect(),
            martial_bonuses: character
                .martial_bonuses
                .iter()
                .filter_map(|id| catalog.martial_bonuses.get(id).cloned())
                .collect(),
            even_chance_errors: catalog.even_chance_errors.as_slice().into(),
            hands: vec![Hand::default(); character.hands.min(MOST_HANDS)],
            things: Vec::new(),
            active: 0,
        }
    }

    /// Takes these kits in hand, then puts on the character's own armour and shield.
    /// Returns why anything had to be left off.
    pub fn outfit(&mut self, catalog: &Catalog, holds: &[Kit]) -> Vec<Refusal> {
        let character = Arc::clone(&self.character);
        let worn = character.wears.iter().map(|item| Change::Wear { item: item.clone() });
        let shield =
            character.shield.iter().map(|item| Change::Take(Kit { mode: character.shield_mode, ..Kit::new(item) }));
        let changes = holds.iter().cloned().map(Change::Take).chain(worn).chain(shield);
        changes.filter_map(|change| self.apply(catalog, &change).err()).collect()
    }

    /// Who this is.
    pub fn character(&self) -> &Character {
        &self.character
    }

    /// Everything that is or was held, worn or carried, in the order that it came.
    pub fn possessions(&self) -> &[Possession] {
        &self.things
    }

    /// What is on the body, outermost first, with its layer. A shield in use is on the shield layer,
    /// and on the strapped layer too unless it is gripped.
    pub fn layers(&self) -> Vec<(Layer, &Gear)> {
        let mut layers = Vec::new();
        for thing in self.things.iter().rev() {
            let (gear, mode) = (&*thing.gear, thing.shield_mode());
            if mode.is_some_and(ShieldMode::is_in_use) {
                layers.push((Layer::Shield, gear));
            }
            match (mode, &gear.item().armor) {
                (Some(ShieldMode::Strapped | ShieldMode::HandsFree | ShieldMode::OnBack), _) => {
                    layers.push((Layer::Strapped, gear))
                }
                (None, Some(armor)) if thing.is_worn() => layers.push((armor.layer, gear)),
                _ => {}
            }
        }
        layers.sort_by_key(|(layer, _)| std::cmp::Reverse(*layer));
        layers
    }

    /// The brightest light that gets out (rule H6).
    pub fn light(&self) -> f64 {
        let shining = |thing: &Possession| match thing.whereabouts {
            Whereabouts::ClearPocket => thing.gear.item().light * self.rules.pocket_light_share,
            Whereabouts::Pocket | Whereabouts::SecondSet | Whereabouts::Gone => 0.0,
            _ => thing.gear.item().light,
        };
        self.things.iter().map(shining).fold(0.0, f64::max)
    }

    /// How far this person sees in the dark.
    pub fn dark_sight_m(&self) -> Figure {
        let by_light = Figure::given("light", self.light()).apply("√", f64::sqrt) * self.rules.sight_m_per_root_light;
        (Figure::given("sight with no light", self.rules.dark_sight_m) + by_light).named("sight in the dark", "m")
    }

    /// The weight that can be carried at full speed, or nearly.
    pub fn capacity_g(&self) -> f64 {
        13_000.0 + 4_000.0 * self.character.strength
    }

    fn assemble(&self, catalog: &Catalog, kit: &Kit) -> Result<Arc<Gear>, SetupError> {
        Gear::assemble(catalog, &self.rules, kit).map(Arc::new)
    }

    fn present(&self) -> impl Iterator<Item = (usize, &Possession)> {
        self.things.iter().enumerate().filter(|(_, thing)| thing.whereabouts != Whereabouts::Gone)
    }
}

impl Possession {
    /// The hand that this keeps from other work.
    fn hand_taken(&self) -> Option<usize> {
        match self.whereabouts {
            Whereabouts::Hand(hand) | Whereabouts::Carried(hand) => Some(hand),
            Whereabouts::Strapped(hand) if !self.gear.item().shield.is_some_and(|shield| shield.small) => Some(hand),
            _ => None,
        }
    }

    /// The hand whose arm this is on, taken or not.
    fn limb(&self) -> Option<usize> {
        match self.whereabouts {
            Whereabouts::Hand(hand) | Whereabouts::Carried(hand) | Whereabouts::Strapped(hand) => Some(hand),
            _ => None,
        }
    }

    pub(crate) fn is_worn(&self) -> bool {
        matches!(
            self.whereabouts,
            Whereabouts::Worn | Whereabouts::Strapped(_) | Whereabouts::HandsFree | Whereabouts::OnBack
        )
    }
}
