//! Every way that hands and gear can change.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Duty, Grip, GripChoice, Loadout, Possession, ShieldMode, Whereabouts};
use crate::{Catalog, Gear, Kit, Refusal, SetupError};

/// A change to what someone holds or wears. Hands count from 0, the dominant one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "do", rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's text covers its fields")]
pub enum Change {
    /// Takes something in hand, or a shield in its mode: from a pocket if it is there, else afresh.
    Take(Kit),
    /// Adds something to the second set.
    Holster(Kit),
    /// Puts away what is in the hands, and draws the second set.
    Swap,
    /// Puts on the item with this id.
    Wear { item: String },
    /// Lets go of the item with this id, or takes it off. `hand` tells twins apart.
    Drop {
        item: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        hand: Option<usize>,
    },
    /// Puts an item in a pocket of something worn, or else in a plain pocket.
    Stow {
        item: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        container: Option<String>,
    },
    /// Makes a hand's slot the active one.
    SelectSlot { hand: usize },
    /// Makes the next slot that has something the active one.
    NextSlot,
    /// Asks for a grip on what the active slot holds.
    Grip { grip: GripChoice },
    /// Changes the mode of the shield with this id.
    ShieldMode { item: String, mode: ShieldMode },
    /// Breaks a hand's arm. What it held goes to a free hand, or falls.
    BreakArm { hand: usize },
    /// Gives a hand a duty. What it held goes to a free hand.
    Occupy { hand: usize, duty: Duty },
    /// Ends a hand's duty and heals its arm.
    Restore { hand: usize },
}

impl Loadout {
    /// Makes a change, and returns the moves that it takes.
    ///
    /// # Errors
    /// If the rules forbid it. The loadout is then as it was.
    pub fn apply(&mut self, catalog: &Catalog, change: &Change) -> Result<u32, Refusal> {
        let gear = self.gear_for(catalog, change)?;
        let (changed, moves) = self.changed(change, gear.as_ref())?;
        *self = changed;
        Ok(moves)
    }

    /// The gear that a change may bring in, so that it can be made later with no catalog.
    pub(crate) fn gear_for(&self, catalog: &Catalog, change: &Change) -> Result<Option<Arc<Gear>>, SetupError> {
        match change {
            Change::Take(kit) | Change::Holster(kit) => self.assemble(catalog, kit).map(Some),
            Change::Wear { item } => self.assemble(catalog, &Kit::new(item)).map(Some),
            _ => Ok(None),
        }
    }

    /// The loadout after a change, and the moves that the change takes.
    pub(crate) fn changed(&self, change: &Change, gear: Option<&Arc<Gear>>) -> Result<(Self, u32), Refusal> {
        let mut next = self.clone();
        let take_moves = self.rules.take_moves;
        let moves = match change {
            Change::Take(kit) => {
                next.bring(&kit.item, gear).and_then(|index| next.hold(index, kit.hand, kit.mode)).map(|()| take_moves)
            }
            Change::Holster(kit) => {
                next.bring(&kit.item, gear).and_then(|index| next.holster(index)).map(|()| take_moves)
            }
            Change::Swap => next.swap(),
            Change::Wear { item } => next.bring(item, gear).and_then(|index| next.wear(index)).map(|()| take_moves),
            Change::Drop { item, hand } => next.find(item, *hand).map(|index| next.lose(index)).map(|()| 0),
            Change::Stow { item, container } => next.stow(item, container.as_deref()).map(|()| take_moves),
            Change::SelectSlot { hand } => next.select(*hand).map(|()| 0),
            Change::NextSlot => next.select(self.next_slot()).map(|()| 0),
            Change::Grip { grip } => next.choose_grip(*grip).map(|()| 0),
            Change::ShieldMode { item, mode } => {
                let index = next.find(item, None)?;
                let hand = next.things[index].limb();
                next.things[index].whereabouts = Whereabouts::Gone;
                next.hold(index, hand.filter(|hand| next.is_free(*hand)), Some(*mode))
                    .map(|()| self.rules.shield_mode_moves)
            }
            Change::BreakArm { hand } => next.disable(*hand, None).map(|()| 0),
            Change::Occupy { hand, duty } => next.disable(*hand, Some(*duty)).map(|()| 0),
            Change::Restore { hand } => {
                *next.hands.get_mut(*hand).ok_or(Refusal::NoSuchHand(*hand))? = super::Hand::default();
                next.return_to_dominant_hand();
                Ok(0)
            }
        }?;
        Ok((next, moves))
    }

    /// Takes a thing away for good.
    pub(crate) fn lose(&mut self, index: usize) {
        self.things[index].whereabouts = Whereabouts::Gone;
        self.settle_active_slot();
    }

    /// The index of a pocketed item, or else of a new one that is nowhere yet.
    fn bring(&mut self, id: &str, gear: Option<&Arc<Gear>>) -> Result<usize, Refusal> {
        let pocketed = |thing: &Possession| matches!(thing.whereabouts, Whereabouts::Pocket | Whereabouts::ClearPocket);
        if let Some(index) = self.things.iter().position(|thing| pocketed(thing) && thing.gear.item().id == id) {
            return Ok(index);
        }
        let gear = Arc::clone(gear.ok_or_else(|| Refusal::NotCarried(id.to_owned()))?);
        self.things.push(Possession { gear, whereabouts: Whereabouts::Gone, choice: GripChoice::Auto });
        Ok(self.things.len() - 1)
    }

    pub(crate) fn find(&self, id: &str, hand: Option<usize>) -> Result<usize, Refusal> {
        let matching =
            self.present().filter(|(_, thing)| thing.gear.item().id == id && (hand.is_none() || thing.limb() == hand));
        matching.last().map(|(index, _)| index).ok_or_else(|| Refusal::NotCarried(id.to_owned()))
    }

    /// The hand asked for if it is free, or else the first free one. Shields go to the far hand.
    fn free_hand(&self, asked: Option<usize>, far: bool) -> Result<usize, Refusal> {
        let Some(hand) = asked else {
            let mut free = (0..self.hands.len()).filter(|hand| self.is_free(*hand));
            return if far { free.next_back() } else { free.next() }.ok_or(Refusal::NoFreeHand);
        };
        let holding = || {
            self.in_hand(hand)
                .map(|index| Refusal::HandUnavailable(format!("holds the {}", self.things[index].gear.name())))
        };
        self.hindrance(hand).or_else(holding).map_or(Ok(hand), Err)
    }

    pub(super) fn hold(&mut self, index: usize, hand: Option<usize>, mode: Option<ShieldMode>) -> Result<(), Refusal> {
        let gear = Arc::clone(&self.things[index].gear);
        let mode = mode.or_else(|| ShieldMode::usual(gear.item()));
        mode.map_or(Ok(()), |mode| mode.suits(gear.item()))?;
        self.things[index].whereabouts = match mode {
            None => Whereabouts::Hand(self.free_hand(hand, false)?),
            Some(ShieldMode::Gripped) => {
                self.grip_refusal(&gear, Grip::OneHand).map_or(Ok(()), Err)?;
                Whereabouts::Hand(self.free_hand(hand, true)?)
            }
            Some(ShieldMode::Strapped) if gear.item().shield.is_some_and(|shield| shield.small) => {
                let sound = |hand: &usize| self.hands.get(*hand).is_some_and(|state| !state.broken);
                let arm = hand.or_else(|| (0..self.hands.len()).rfind(sound)).ok_or(Refusal::NoFreeHand)?;
                self.hindrance(arm).filter(|_| !sound(&arm)).map_or(Ok(Whereabouts::Strapped(arm)), Err)?
            }
            Some(ShieldMode::Strapped) => Whereabouts::Strapped(self.free_hand(hand, true)?),
            Some(ShieldMode::HandsFree) => Whereabouts::HandsFree,
            Some(ShieldMode::OnBack) => Whereabouts::OnBack,
            Some(ShieldMode::Carried) => Whereabouts::Carried(self.free_hand(hand, true)?),
        };
        self.settle_active_slot();
        self.check_clashes(index)
    }

    fn wear(&mut self, index: usize) -> Result<(), Refusal> {
        let gear = Arc::clone(&self.things[index].gear);
        match gear.item() {
            item if item.shield.is_some() => return self.hold(index, None, None),
            item if item.armor.is_none() => return Err(Refusal::NotWearable(gear.name())),
            item if item.has_flag("RESTRICT_HANDS") => {
                self.things[index].whereabouts = Whereabouts::Strapped(self.free_hand(None, true)?)
            }
            _ => self.things[index].whereabouts = Whereabouts::Worn,
        }
        self.check_clashes(index)
    }

    fn stow(&mut self, item: &str, container: Option<&str>) -> Result<(), Refusal> {
        let index = self.find(item, None)?;
        let see_through = container.map_or(Ok(false), |id| {
            let gear = &self.things[self.find(id, None)?].gear;
            gear.item().see_through_pocket.filter(|_| id != item).ok_or_else(|| Refusal::NoPocket(gear.name()))
        })?;
        self.things[index].whereabouts = if see_through { Whereabouts::ClearPocket } else { Whereabouts::Pocket };
        self.settle_active_slot();
        Ok(())
    }

    fn select(&mut self, hand: usize) -> Result<(), Refusal> {
        self.hindrance(hand).map_or(Ok(()), Err)?;
        self.active = hand;
        Ok(())
    }

    fn next_slot(&self) -> usize {
        let (count, supports) = (self.hands.len(), self.supports());
        let usable =
            |hand: &usize| self.on_arm(*hand).is_some() && self.hindrance(*hand).is_none() && supports[*hand].is_none();
        (1..count).map(|step| (self.active + step) % count).find(usable).unwrap_or(self.active)
    }

    fn choose_grip(&mut self, choice: GripChoice) -> Result<(), Refusal> {
        let held = self.things.iter().position(|thing| thing.whereabouts == Whereabouts::Hand(self.active));
        self.things[held.ok_or(Refusal::EmptyHand)?].choice = choice;
        if choice == GripChoice::TwoHands && !self.supports().contains(&Some(self.active)) {
            return Err(Refusal::NoFreeHand);
        }
        Ok(())
    }

    /// Breaks a hand's arm, or gives it a duty.
    fn disable(&mut self, hand: usize, duty: Option<Duty>) -> Result<(), Refusal> {
        if self.hands.get(hand).ok_or(Refusal::NoSuchHand(hand))?.broken && duty.is_some() {
            return self.hindrance(hand).map_or(Ok(()), Err);
        }
        self.hands[hand] = super::Hand { broken: duty.is_none(), duty };
        if let Some(index) = self.in_hand(hand) {
            self.things[index].whereabouts = match (self.things[index].whereabouts, self.free_hand(None, false)) {
                (Whereabouts::Hand(_), Ok(other)) => {
                    if self.active == hand {
                        self.active = other;
                    }
                    Whereabouts::Hand(other)
                }
                (Whereabouts::Carried(_), Ok(other)) => Whereabouts::Carried(other),
                _ if duty.is_some() => {
                    return Err(Refusal::HandUnavailable(format!("holds the {}", self.things[index].gear.name())));
                }
                _ => Whereabouts::Gone,
            };
        }
        self.settle_active_slot();
        Ok(())
    }

    /// Passes the active weapon back once the dominant hand is free again.
    fn return_to_dominant_hand(&mut self) {
        let held = self.things.iter().position(|thing| thing.whereabouts == Whereabouts::Hand(self.active));
        if let Some(index) = held.filter(|index| self.is_free(0) && self.things[*index].gear.item().shield.is_none()) {
            (self.things[index].whereabouts, self.active) = (Whereabouts::Hand(0), 0);
        }
    }

    /// Moves on from a slot that has nothing left to attack with, to one that holds a weapon.
    fn settle_active_slot(&mut self) {
        let armed =
            |hand: &usize| self.in_hand(*hand).is_some_and(|index| self.things[index].gear.item().shield.is_none());
        if self.on_arm(self.active).is_none() {
            self.active = (0..self.hands.len()).find(armed).unwrap_or(self.active);
        }
    }
}
