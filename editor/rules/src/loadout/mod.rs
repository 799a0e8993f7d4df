//! What someone holds and wears, and what follows from that (rules G, H and S).

mod change;
mod grip;
mod possession;
mod saved;
mod sets;
mod shield;
mod worn;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use change::Change;
pub(crate) use grip::Wielded;
pub use grip::{Grip, GripChoice, Slot};
use possession::Possessions;
pub use possession::{Possession, Whereabouts};
pub(crate) use saved::SavedLoadout;
pub use shield::ShieldMode;
pub use worn::Exposure;
pub(crate) use worn::{Facing, Guard};

use crate::{Catalog, Character, Denial, Figure, Gear, ItemId, Kit, Layer, RuleSet, Technique};

/// More hands than this are a slip of the keyboard.
const MOST_HANDS: usize = 16;
const DOMINANT_HAND: usize = 0;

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

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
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
    pub(crate) possessions: Possessions,
    active_hand: usize,
}

impl Loadout {
    /// A character with empty hands and nothing on. See [`Loadout::equip`].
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
            possessions: Possessions::default(),
            active_hand: DOMINANT_HAND,
        }
    }

    /// Takes these kits in hand, then puts on the character's own armour and shield.
    /// Returns why anything had to be left off.
    pub fn equip(&mut self, catalog: &Catalog, holds: &[Kit]) -> Vec<Denial> {
        let mut changes: Vec<_> = holds.iter().cloned().map(Change::Take).collect();
        changes.extend(self.character.wears.iter().map(|item| Change::Wear { item: item.clone() }));
        if let Some(shield) = &self.character.shield {
            changes.push(Change::Take(Kit { mode: self.character.shield_mode, ..Kit::new(shield) }));
        }
        let mut denials = Vec::new();
        for change in &changes {
            let mut changed = self.clone();
            match changed.change(catalog, change).and_then(|_| changed.check_starting_set()) {
                Ok(()) => *self = changed,
                Err(denial) => denials.push(denial),
            }
        }
        denials
    }

    /// The same character with two sound hands, holding one thing and wearing nothing.
    pub(crate) fn holding_only(&self, gear: &Arc<Gear>) -> Self {
        let mut possessions = Possessions::default();
        possessions.add(Possession::new(Arc::clone(gear), Whereabouts::Hand(DOMINANT_HAND)));
        Self { hands: vec![Hand::default(); 2], possessions, active_hand: DOMINANT_HAND, ..self.clone() }
    }

    /// Who this is.
    pub fn character(&self) -> &Character {
        &self.character
    }

    /// Everything that is or was held, worn or carried, in the order that it came.
    pub fn possessions(&self) -> &[Possession] {
        self.possessions.as_slice()
    }

    /// The possession with this id. None if the id is of someone else's loadout, which has more.
    pub fn possession(&self, item_id: ItemId) -> Option<&Possession> {
        self.possessions().get(item_id.0)
    }

    /// What the active slot attacks with: what is in that hand, or else a small shield on its arm.
    pub fn active_item(&self) -> Option<ItemId> {
        self.on_arm(self.active_hand)
    }

    /// What is held or worn, and not pocketed or in the second set.
    pub(crate) fn items_at_hand(&self) -> Vec<ItemId> {
        self.possessions.ids(|possession| possession.is_worn() || possession.whereabouts.limb().is_some())
    }

    /// The damage level that what the active slot attacks with started at.
    pub(crate) fn active_starting_wear(&self) -> u8 {
        self.active_item().map_or(0, |item_id| self.gear(item_id).starting_wear())
    }

    /// The gear of one of its own possessions.
    pub(crate) fn gear(&self, item_id: ItemId) -> &Arc<Gear> {
        &self.possessions[item_id].gear
    }

    /// What is on the body, outermost first, with its layer. A shield in use is on the shield layer,
    /// and on the strapped layer too unless it is gripped.
    pub fn layers(&self) -> Vec<(Layer, &Gear)> {
        let mut layers = Vec::new();
        for possession in self.possessions.iter().rev() {
            let gear = &*possession.gear;
            let mode = possession.shield_mode();
            if mode.is_some_and(ShieldMode::is_in_use) {
                layers.push((Layer::Shield, gear));
            }
            match (mode, &gear.item().armor) {
                (Some(ShieldMode::Strapped | ShieldMode::HandsFree | ShieldMode::OnBack), _) => {
                    layers.push((Layer::Strapped, gear))
                }
                (None, Some(armor)) if possession.is_worn() => layers.push((armor.layer, gear)),
                _ => {}
            }
        }
        layers.sort_by_key(|(layer, _)| std::cmp::Reverse(*layer));
        layers
    }

    /// The brightest light that gets out (rule H6).
    pub fn light(&self) -> f64 {
        let shining = |possession: &Possession| match possession.whereabouts {
            Whereabouts::ClearPocket => possession.gear.item().light * self.rules.pocket_light_share,
            Whereabouts::Pocket | Whereabouts::SecondSet | Whereabouts::Gone => 0.0,
            _ => possession.gear.item().light,
        };
        self.possessions.iter().map(shining).fold(0.0, f64::max)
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
}
