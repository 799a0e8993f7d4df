//! Which hands hold what, and whether that grip can be used (rules G1 to G5, H1 to H3).

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{DOMINANT_HAND, Duty, Loadout, Possession, Whereabouts};
use crate::definitions::facts::Flag;
use crate::{BodyPart, Denial, Gear, HandProblem, ItemId};

/// How many hands are on something.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Grip {
    OneHand,
    TwoHands,
}

/// The grip that is asked for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum GripChoice {
    /// Two hands if that is possible and one would carry a penalty.
    #[default]
    #[serde(rename = "auto")]
    Auto,
    /// One hand.
    #[serde(rename = "1h")]
    OneHand,
    /// Two hands, while a second is free.
    #[serde(rename = "2h")]
    TwoHands,
}

/// One hand, as a designer sees it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Slot {
    /// Whether this slot attacks.
    pub active: bool,
    /// Whether attacks from it carry the off-hand penalty.
    pub off_hand: bool,
    /// Whether its arm is broken.
    pub broken: bool,
    /// What else keeps it busy.
    pub duty: Option<Duty>,
    /// The index among the possessions of what it holds, or else of what is strapped to its arm.
    pub possession: Option<usize>,
    /// The id of that possession.
    pub item_id: Option<ItemId>,
    /// That item's name, with its grip and off-hand markers if it is held.
    pub label: Option<String>,
    /// The grip on what it holds.
    pub grip: Option<Grip>,
    /// The grip that was asked for.
    pub choice: GripChoice,
    /// Whether that grip is one hand and carries a penalty, which shows in yellow.
    pub penalised: bool,
    /// The slot whose two-handed grip this hand completes.
    pub supports: Option<usize>,
}

/// What the active slot attacks with.
pub(crate) struct Wielded<'a> {
    pub(crate) item_id: ItemId,
    pub(crate) gear: &'a Arc<Gear>,
    pub(crate) grip: Grip,
    pub(crate) off_hand: bool,
    pub(crate) strapped: bool,
    /// The encumbrance of two arms, as this grip feels it.
    pub(crate) arm_encumbrances: [f64; 2],
    /// The same for the hands.
    pub(crate) hand_encumbrances: [f64; 2],
    /// Why this grip cannot attack.
    pub(crate) denial: Option<Denial>,
}

impl Wielded<'_> {
    /// Of both arms together.
    pub(crate) fn arm_encumbrance(&self) -> f64 {
        self.arm_encumbrances[0] + self.arm_encumbrances[1]
    }

    /// Of both hands together.
    pub(crate) fn hand_encumbrance(&self) -> f64 {
        self.hand_encumbrances[0] + self.hand_encumbrances[1]
    }

    /// A multiplier that applies in one hand only.
    pub(crate) fn in_one_hand(&self, multiplier: crate::Multiplier) -> f64 {
        if self.grip == Grip::OneHand { multiplier.value } else { 1.0 }
    }
}

impl Loadout {
    /// One slot for each hand, the dominant one first.
    pub fn slots(&self) -> Vec<Slot> {
        let supports = self.supports();
        (0..self.hands.len()).map(|hand| self.slot(hand, &supports)).collect()
    }

    fn slot(&self, hand: usize, supports: &[Option<usize>]) -> Slot {
        let item_id = self.on_arm(hand);
        let mut slot = Slot {
            active: hand == self.active_hand,
            off_hand: self.is_off_hand(hand),
            broken: self.hands[hand].broken,
            duty: self.hands[hand].duty,
            possession: item_id.map(ItemId::index),
            item_id,
            supports: supports[hand],
            ..Slot::default()
        };
        let Some(item_id) = item_id else { return slot };
        let possession = &self.possessions[item_id];
        let mut label = possession.gear.name();
        if possession.whereabouts == Whereabouts::Hand(hand) {
            let is_two_handed = supports.contains(&Some(hand));
            label += if is_two_handed { " (2H)" } else { " (1H)" };
            if slot.off_hand {
                label += " (OFF)";
            }
            slot.grip = Some(if is_two_handed { Grip::TwoHands } else { Grip::OneHand });
            slot.penalised = !is_two_handed && self.wants_two_hands(&possession.gear);
        }
        slot.label = Some(label);
        slot.choice = possession.grip_choice;
        slot
    }

    /// The label of the active slot, such as "bolt rifle (2H)".
    pub fn label(&self) -> Option<String> {
        self.slots().into_iter().nth(self.active_hand)?.label
    }

    pub(crate) fn wielded(&self) -> Result<Wielded<'_>, Denial> {
        let item_id = self.active_item().ok_or(Denial::EmptyHand)?;
        let Possession { gear, whereabouts, .. } = &self.possessions[item_id];
        let supports = self.supports();
        let second_hand = supports.iter().position(|supported| *supported == Some(self.active_hand));
        let grip = if second_hand.is_some() { Grip::TwoHands } else { Grip::OneHand };
        let strapped = matches!(whereabouts, Whereabouts::Strapped(_));
        let denial = if matches!(whereabouts, Whereabouts::Carried(_)) {
            Some(Denial::OutOfUse(gear.named()))
        } else if supports[self.active_hand].is_some() {
            Some(Denial::HandUnavailable(HandProblem::SupportsGrip))
        } else if strapped {
            self.check_usable(self.active_hand).err()
        } else {
            self.check_grip(gear, grip).err()
        };
        Ok(Wielded {
            item_id,
            gear,
            grip,
            off_hand: self.is_off_hand(self.active_hand),
            strapped,
            arm_encumbrances: self.felt_encumbrance(BodyPart::ArmR, second_hand, strapped),
            hand_encumbrances: self.felt_encumbrance(BodyPart::HandR, second_hand, strapped),
            denial,
        })
    }

    /// The encumbrance of a pair of arms or hands, as the active grip feels it. One hand counts twice, and a lone
    /// weapon is taken to be in the least encumbered hand that could hold it.
    fn felt_encumbrance(&self, part: BodyPart, second_hand: Option<usize>, is_strapped: bool) -> [f64; 2] {
        let encumbrance_at = |hand: usize| self.encumbrance(part.on_limb(hand));
        let active_encumbrance = encumbrance_at(self.active_hand);
        if let Some(second_hand) = second_hand {
            return [active_encumbrance, encumbrance_at(second_hand)];
        }
        let gripped =
            self.possessions.iter().filter(|possession| matches!(possession.whereabouts, Whereabouts::Hand(_)));
        if is_strapped || gripped.count() != 1 {
            return [active_encumbrance; 2];
        }
        [self.free_hands().map(encumbrance_at).fold(active_encumbrance, f64::min); 2]
    }

    pub(super) fn is_off_hand(&self, hand: usize) -> bool {
        hand != DOMINANT_HAND && !self.character.ambidextrous
    }

    /// What this hand holds and uses.
    pub(super) fn gripped_by(&self, hand: usize) -> Option<ItemId> {
        self.possessions.first_id(|possession| possession.whereabouts == Whereabouts::Hand(hand))
    }

    /// What keeps this hand from other work.
    pub(super) fn in_hand(&self, hand: usize) -> Option<ItemId> {
        self.possessions.first_id(|possession| possession.hand_taken() == Some(hand))
    }

    /// What this slot offers: what is in the hand, or else a small shield on its arm.
    pub(super) fn on_arm(&self, hand: usize) -> Option<ItemId> {
        self.in_hand(hand)
            .or_else(|| self.possessions.first_id(|possession| possession.whereabouts.limb() == Some(hand)))
    }

    /// Checks that this hand is of use, whatever it holds.
    pub(super) fn check_usable(&self, hand: usize) -> Result<(), Denial> {
        let state = self.hands.get(hand).ok_or(Denial::NoSuchHand(hand))?;
        if state.broken {
            return Err(Denial::HandUnavailable(HandProblem::BrokenArm));
        }
        match state.duty {
            Some(duty) => Err(Denial::HandUnavailable(HandProblem::Occupied(duty))),
            None => Ok(()),
        }
    }

    pub(crate) fn is_usable(&self, hand: usize) -> bool {
        self.hands.get(hand).is_some_and(|state| !state.broken && state.duty.is_none())
    }

    pub(super) fn is_free(&self, hand: usize) -> bool {
        self.is_usable(hand) && self.in_hand(hand).is_none()
    }

    pub(super) fn free_hands(&self) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.hands.len()).filter(|hand| self.is_free(*hand))
    }

    /// For each hand, the slot whose grip it completes. The active slot has first call on free hands.
    pub(super) fn supports(&self) -> Vec<Option<usize>> {
        let mut supports = vec![None; self.hands.len()];
        let mut free_hands = self.free_hands();
        let inactive_hands = (0..self.hands.len()).filter(|hand| *hand != self.active_hand);
        for hand in std::iter::once(self.active_hand).chain(inactive_hands) {
            let Some(item_id) = self.gripped_by(hand) else { continue };
            let Possession { gear, grip_choice, .. } = &self.possessions[item_id];
            let takes_second_hand = match grip_choice {
                GripChoice::Auto => self.wants_two_hands(gear) && self.check_grip(gear, Grip::TwoHands).is_ok(),
                GripChoice::OneHand => false,
                GripChoice::TwoHands => true,
            };
            if takes_second_hand && let Some(second_hand) = free_hands.next() {
                supports[second_hand] = Some(hand);
            }
        }
        supports
    }

    fn wants_two_hands(&self, gear: &Gear) -> bool {
        !gear.is_shield() && (gear.one_hand_has_penalty() || self.check_grip(gear, Grip::OneHand).is_err())
    }

    /// Checks that strength and the item's make allow a grip. What two hands cannot do is named first.
    pub(super) fn check_grip(&self, gear: &Gear, grip: Grip) -> Result<(), Denial> {
        let needed_strength = gear.min_strength();
        if self.character.strength < needed_strength {
            return Err(Denial::TooWeak { item: gear.named(), needed_strength });
        }
        self.check_weight(gear, Grip::TwoHands)?;
        if grip == Grip::TwoHands {
            return Ok(());
        }
        if gear.has(Flag::AlwaysTwoHands) {
            return Err(Denial::AlwaysTwoHands(gear.named()));
        }
        self.check_weight(gear, Grip::OneHand)
    }

    fn check_weight(&self, gear: &Gear, grip: Grip) -> Result<(), Denial> {
        let strength = self.character.strength;
        let limit_g = match grip {
            _ if gear.has(Flag::Mounted) => f64::INFINITY,
            // The game counts whole quarter-pounds of 113 g, four to a point of strength.
            Grip::OneHand if self.rules.game_grip_limits => 113.0 * (4.0 * strength + 1.0) - 1.0,
            Grip::TwoHands if self.rules.game_grip_limits => f64::INFINITY,
            Grip::OneHand => self.rules.one_hand_g_per_strength * strength,
            Grip::TwoHands => self.rules.two_hands_g_per_strength * strength,
        };
        let weight_g = gear.weight_g();
        if weight_g > limit_g {
            return Err(Denial::TooHeavy { item: gear.named(), grip, weight_g, limit_g });
        }
        Ok(())
    }
}
