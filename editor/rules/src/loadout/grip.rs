//! Which hands hold what, and whether that grip can be used (rules G1 to G5, H1 to H3).

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Duty, Loadout, Possession, Whereabouts};
use crate::{BodyPart, Gear, Refusal};

/// How many hands are on something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    /// That thing's name, with its grip and off-hand markers if it is held.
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
    pub(crate) index: usize,
    pub(crate) gear: &'a Arc<Gear>,
    pub(crate) grip: Grip,
    pub(crate) off_hand: bool,
    pub(crate) strapped: bool,
    /// The summed encumbrance of the arms, as this grip feels it.
    pub(crate) arms: f64,
    /// The same for the hands.
    pub(crate) hands: f64,
    /// Why this grip cannot attack.
    pub(crate) refusal: Option<Refusal>,
}

impl Wielded<'_> {
    /// A multiplier that applies in one hand only.
    pub(crate) fn in_one_hand(&self, multiplier: crate::Multiplier) -> f64 {
        if self.grip == Grip::OneHand { multiplier.value } else { 1.0 }
    }
}

impl Loadout {
    /// One slot for each hand, the dominant one first.
    pub fn slots(&self) -> Vec<Slot> {
        let supports = self.supports();
        let slot = |hand: usize| {
            let possession = self.on_arm(hand);
            let mut slot = Slot {
                active: hand == self.active,
                off_hand: self.is_off_hand(hand),
                broken: self.hands[hand].broken,
                duty: self.hands[hand].duty,
                possession,
                supports: supports[hand],
                ..Slot::default()
            };
            if let Some(thing) = possession.map(|index| &self.things[index]) {
                let mut label = thing.gear.name();
                if thing.whereabouts == Whereabouts::Hand(hand) {
                    let two_handed = supports.contains(&Some(hand));
                    label += if two_handed { " (2H)" } else { " (1H)" };
                    label += if slot.off_hand { " (OFF)" } else { "" };
                    slot.grip = Some(if two_handed { Grip::TwoHands } else { Grip::OneHand });
                    slot.penalised = !two_handed && self.wants_two_hands(&thing.gear);
                }
                (slot.label, slot.choice) = (Some(label), thing.choice);
            }
            slot
        };
        (0..self.hands.len()).map(slot).collect()
    }

    /// The label of the active slot, such as "bolt rifle (2H)".
    pub fn label(&self) -> Option<String> {
        self.slots().into_iter().nth(self.active)?.label
    }

    pub(crate) fn wielded(&self) -> Result<Wielded<'_>, Refusal> {
        let index = self.on_arm(self.active).ok_or(Refusal::EmptyHand)?;
        let Possession { gear, whereabouts, .. } = &self.things[index];
        let supports = self.supports();
        let second = supports.iter().position(|supported| *supported == Some(self.active));
        let grip = if second.is_some() { Grip::TwoHands } else { Grip::OneHand };
        let strapped = matches!(whereabouts, Whereabouts::Strapped(_));
        let refusal = match whereabouts {
            Whereabouts::Carried(_) => Some(Refusal::OutOfUse(gear.name())),
            _ if supports[self.active].is_some() => {
                Some(Refusal::HandUnavailable("is part of a two-handed grip".into()))
            }
            _ if strapped => self.hindrance(self.active),
            _ => self.grip_refusal(gear, grip),
        };
        let felt = |joint: usize| {
            let of = |hand: usize| self.encumbrance(BodyPart::limb(hand)[joint]);
            let alone =
                self.things.iter().filter(|thing| matches!(thing.whereabouts, Whereabouts::Hand(_))).count() == 1;
            let usable = (0..self.hands.len()).filter(|hand| alone && !strapped && self.is_free(*hand));
            second.map_or_else(
                || 2.0 * usable.map(of).fold(of(self.active), f64::min),
                |second| of(self.active) + of(second),
            )
        };
        Ok(Wielded {
            index,
            gear,
            grip,
            off_hand: self.is_off_hand(self.active),
            strapped,
            arms: felt(0),
            hands: felt(1),
            refusal,
        })
    }

    pub(super) fn is_off_hand(&self, hand: usize) -> bool {
        hand != 0 && !self.character.ambidextrous
    }

    /// What keeps this hand from other work.
    pub(super) fn in_hand(&self, hand: usize) -> Option<usize> {
        self.things.iter().position(|thing| thing.hand_taken() == Some(hand))
    }

    /// What this slot offers: what is in the hand, or else a small shield on its arm.
    pub(super) fn on_arm(&self, hand: usize) -> Option<usize> {
        self.in_hand(hand).or_else(|| self.things.iter().position(|thing| thing.limb() == Some(hand)))
    }

    /// Why this hand is no use, whatever it holds.
    pub(super) fn hindrance(&self, hand: usize) -> Option<Refusal> {
        let why = match self.hands.get(hand) {
            None => return Some(Refusal::NoSuchHand(hand)),
            Some(state) if state.broken => "is on a broken arm",
            Some(state) => match state.duty? {
                Duty::Wheel => "is steering",
                Duty::Reins => "holds the reins",
            },
        };
        Some(Refusal::HandUnavailable(why.into()))
    }

    pub(super) fn is_free(&self, hand: usize) -> bool {
        self.hands.get(hand).is_some_and(|state| !state.broken && state.duty.is_none()) && self.in_hand(hand).is_none()
    }

    /// For each hand, the slot whose grip it completes. The active slot has first call on free hands.
    pub(super) fn supports(&self) -> Vec<Option<usize>> {
        let mut supports = vec![None; self.hands.len()];
        let mut spare = (0..self.hands.len()).filter(|hand| self.is_free(*hand));
        let others = (0..self.hands.len()).filter(|hand| *hand != self.active);
        for hand in std::iter::once(self.active).chain(others) {
            let Some(thing) = self.things.iter().find(|thing| thing.whereabouts == Whereabouts::Hand(hand)) else {
                continue;
            };
            let two = match thing.choice {
                GripChoice::Auto => {
                    self.wants_two_hands(&thing.gear) && self.grip_refusal(&thing.gear, Grip::TwoHands).is_none()
                }
                choice => choice == GripChoice::TwoHands,
            };
            if two && let Some(second) = spare.next() {
                supports[second] = Some(hand);
            }
        }
        supports
    }

    fn wants_two_hands(&self, gear: &Gear) -> bool {
        gear.item().shield.is_none()
            && (gear.one_hand_has_penalty() || self.grip_refusal(gear, Grip::OneHand).is_some())
    }

    /// Why strength or the item's make forbids a grip. What two hands cannot do is named first.
    pub(super) fn grip_refusal(&self, gear: &Gear, grip: Grip) -> Option<Refusal> {
        let (rules, strength) = (&self.rules, self.character.strength);
        let (one_hand_g, two_hands_g) = if gear.has_flag("MOUNTED_GUN") {
            (f64::INFINITY, f64::INFINITY)
        } else if rules.game_grip_limits {
            // The game counts whole quarter-pounds of 113 g, four to a point of strength.
            (113.0 * (4.0 * strength + 1.0) - 1.0, f64::INFINITY)
        } else {
            (rules.one_hand_g_per_strength * strength, rules.two_hands_g_per_strength * strength)
        };
        let weight_g = gear.weight_g();
        let too_heavy = |hands, limit_g| Some(Refusal::TooHeavy { item: gear.name(), hands, weight_g, limit_g });
        if strength < gear.item().min_strength {
            Some(Refusal::TooWeak { item: gear.name(), needed: gear.item().min_strength })
        } else if weight_g > two_hands_g {
            too_heavy("two hands", two_hands_g)
        } else if grip == Grip::TwoHands {
            None
        } else if gear.has_flag("ALWAYS_TWOHAND") {
            Some(Refusal::AlwaysTwoHands(gear.name()))
        } else if weight_g > one_hand_g {
            too_heavy("one hand", one_hand_g)
        } else {
            None
        }
    }
}
