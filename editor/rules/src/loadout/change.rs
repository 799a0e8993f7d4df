//! Every way that hands and gear can change.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{DOMINANT_HAND, Duty, Grip, GripChoice, Hand, Loadout, Possession, ShieldMode, Whereabouts};
use crate::definitions::facts::Flag;
use crate::{Catalog, Denial, Gear, HandProblem, ItemId, Kit, KitProblem};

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
    pub fn change(&mut self, catalog: &Catalog, change: &Change) -> Result<u32, Denial> {
        let gear = self.gear_for(catalog, change)?;
        let (changed, moves) = self.changed(change, gear.as_ref())?;
        *self = changed;
        Ok(moves)
    }

    /// Puts on armour in the state that a kit gives it.
    pub(crate) fn put_on(&mut self, catalog: &Catalog, kit: &Kit) -> Result<(), Denial> {
        let gear = Arc::new(Gear::from_kit(catalog, &self.rules, kit)?);
        (*self, _) = self.changed(&Change::Wear { item: kit.item.clone() }, Some(&gear))?;
        Ok(())
    }

    /// The gear that a change may bring in, so that it can be made later with no catalog.
    pub(crate) fn gear_for(&self, catalog: &Catalog, change: &Change) -> Result<Option<Arc<Gear>>, KitProblem> {
        let gear = match change {
            Change::Take(kit) | Change::Holster(kit) => Gear::from_kit(catalog, &self.rules, kit)?,
            Change::Wear { item } => Gear::from_kit(catalog, &self.rules, &Kit::new(item))?,
            _ => return Ok(None),
        };
        Ok(Some(Arc::new(gear)))
    }

    /// The loadout after a change, and the moves that the change takes.
    pub(crate) fn changed(&self, change: &Change, gear: Option<&Arc<Gear>>) -> Result<(Self, u32), Denial> {
        let mut changed = self.clone();
        changed.carry_out(change, gear)?;
        let moves = match change {
            Change::Take(_) | Change::Holster(_) | Change::Wear { .. } | Change::Stow { .. } => self.rules.take_moves,
            Change::Swap => self.swap_moves(),
            Change::ShieldMode { .. } => self.rules.shield_mode_moves,
            Change::Drop { .. }
            | Change::SelectSlot { .. }
            | Change::NextSlot
            | Change::Grip { .. }
            | Change::BreakArm { .. }
            | Change::Occupy { .. }
            | Change::Restore { .. } => 0,
        };
        Ok((changed, moves))
    }

    /// A denial may leave the change half made, so this is only for a copy.
    fn carry_out(&mut self, change: &Change, gear: Option<&Arc<Gear>>) -> Result<(), Denial> {
        match change {
            Change::Take(kit) => {
                let item_id = self.unpocket_or_add(&kit.item, gear)?;
                self.hold(item_id, kit.hand, kit.mode)
            }
            Change::Holster(kit) => {
                let item_id = self.unpocket_or_add(&kit.item, gear)?;
                self.holster(item_id)
            }
            Change::Swap => self.swap(),
            Change::Wear { item } => {
                let item_id = self.unpocket_or_add(item, gear)?;
                self.wear(item_id)
            }
            Change::Drop { item, hand } => {
                let item_id = self.find(item, *hand)?;
                self.lose(item_id);
                Ok(())
            }
            Change::Stow { item, container } => self.stow(item, container.as_deref()),
            Change::SelectSlot { hand } => self.select(*hand),
            Change::NextSlot => self.select(self.next_slot()),
            Change::Grip { grip } => self.choose_grip(*grip),
            Change::ShieldMode { item, mode } => self.change_shield_mode(item, *mode),
            Change::BreakArm { hand } => self.disable_hand(*hand, None),
            Change::Occupy { hand, duty } => self.disable_hand(*hand, Some(*duty)),
            Change::Restore { hand } => self.restore_hand(*hand),
        }
    }

    /// Takes an item away for good.
    pub(crate) fn lose(&mut self, item_id: ItemId) {
        self.possessions[item_id].whereabouts = Whereabouts::Gone;
        self.settle_active_slot();
    }

    /// A pocketed item of this definition, or else a new one that is nowhere yet.
    fn unpocket_or_add(&mut self, definition_id: &str, gear: Option<&Arc<Gear>>) -> Result<ItemId, Denial> {
        let is_wanted =
            |possession: &Possession| possession.is_pocketed() && possession.gear.item().id == definition_id;
        if let Some(item_id) = self.possessions.first_id(is_wanted) {
            return Ok(item_id);
        }
        let gear = Arc::clone(gear.ok_or_else(|| Denial::NotCarried(definition_id.to_owned()))?);
        Ok(self.possessions.add(Possession::new(gear, Whereabouts::Gone)))
    }

    /// The latest possession of this definition, on this hand's arm if one is given.
    pub(crate) fn find(&self, definition_id: &str, hand: Option<usize>) -> Result<ItemId, Denial> {
        let found = self.possessions.present().rfind(|(_, possession)| {
            possession.gear.item().id == definition_id && (hand.is_none() || possession.whereabouts.limb() == hand)
        });
        found.map(|(item_id, _)| item_id).ok_or_else(|| Denial::NotCarried(definition_id.to_owned()))
    }

    /// The hand asked for if it is free, or else the first free one.
    fn weapon_hand(&self, asked_hand: Option<usize>) -> Result<usize, Denial> {
        match asked_hand {
            Some(hand) => self.check_free(hand),
            None => self.free_hands().next().ok_or(Denial::NoFreeHand),
        }
    }

    /// The hand asked for if it is free, or else the last free one.
    fn shield_hand(&self, asked_hand: Option<usize>) -> Result<usize, Denial> {
        match asked_hand {
            Some(hand) => self.check_free(hand),
            None => self.free_hands().next_back().ok_or(Denial::NoFreeHand),
        }
    }

    /// A small shield needs an unbroken arm, but leaves the hand to other work.
    fn small_shield_hand(&self, asked_hand: Option<usize>) -> Result<usize, Denial> {
        let Some(hand) = asked_hand else {
            return self.hands.iter().rposition(|state| !state.broken).ok_or(Denial::NoFreeHand);
        };
        if self.hands.get(hand).ok_or(Denial::NoSuchHand(hand))?.broken {
            return Err(Denial::HandUnavailable(HandProblem::BrokenArm));
        }
        Ok(hand)
    }

    fn check_free(&self, hand: usize) -> Result<usize, Denial> {
        self.check_usable(hand)?;
        match self.in_hand(hand) {
            Some(item_id) => Err(Denial::HandUnavailable(HandProblem::Holds(self.gear(item_id).named()))),
            None => Ok(hand),
        }
    }

    pub(super) fn hold(
        &mut self,
        item_id: ItemId,
        hand: Option<usize>,
        mode: Option<ShieldMode>,
    ) -> Result<(), Denial> {
        let gear = self.gear(item_id);
        let mode = mode.or_else(|| ShieldMode::usual(gear.item()));
        if let Some(mode) = mode {
            mode.check(gear.item())?;
        }
        self.possessions[item_id].whereabouts = match mode {
            None => Whereabouts::Hand(self.weapon_hand(hand)?),
            Some(ShieldMode::Gripped) => {
                self.check_grip(gear, Grip::OneHand)?;
                Whereabouts::Hand(self.shield_hand(hand)?)
            }
            Some(ShieldMode::Strapped) if gear.is_small_shield() => {
                Whereabouts::Strapped(self.small_shield_hand(hand)?)
            }
            Some(ShieldMode::Strapped) => Whereabouts::Strapped(self.shield_hand(hand)?),
            Some(ShieldMode::HandsFree) => Whereabouts::HandsFree,
            Some(ShieldMode::OnBack) => Whereabouts::OnBack,
            Some(ShieldMode::Carried) => Whereabouts::Carried(self.shield_hand(hand)?),
        };
        self.settle_active_slot();
        self.check_clashes(item_id)
    }

    fn change_shield_mode(&mut self, definition_id: &str, mode: ShieldMode) -> Result<(), Denial> {
        let item_id = self.find(definition_id, None)?;
        let old_hand = self.possessions[item_id].whereabouts.limb();
        // The shield must not count as being in its own way.
        self.possessions[item_id].whereabouts = Whereabouts::Gone;
        self.hold(item_id, old_hand.filter(|hand| self.is_free(*hand)), Some(mode))
    }

    fn wear(&mut self, item_id: ItemId) -> Result<(), Denial> {
        let gear = self.gear(item_id);
        if gear.is_shield() {
            return self.hold(item_id, None, None);
        }
        if gear.item().armor.is_none() {
            return Err(Denial::NotWearable(gear.named()));
        }
        self.possessions[item_id].whereabouts = if gear.has_own(Flag::RestrictsHand) {
            Whereabouts::Strapped(self.shield_hand(None)?)
        } else {
            Whereabouts::Worn
        };
        self.check_clashes(item_id)
    }

    fn stow(&mut self, definition_id: &str, container_id: Option<&str>) -> Result<(), Denial> {
        let item_id = self.find(definition_id, None)?;
        let mut is_see_through = false;
        if let Some(container_id) = container_id {
            let container = self.gear(self.find(container_id, None)?);
            let pocket = container.item().see_through_pocket.filter(|_| container_id != definition_id);
            is_see_through = pocket.ok_or_else(|| Denial::NoPocket(container.named()))?;
        }
        self.possessions[item_id].whereabouts =
            if is_see_through { Whereabouts::ClearPocket } else { Whereabouts::Pocket };
        self.settle_active_slot();
        Ok(())
    }

    fn select(&mut self, hand: usize) -> Result<(), Denial> {
        self.check_usable(hand)?;
        self.active_hand = hand;
        Ok(())
    }

    fn next_slot(&self) -> usize {
        let hand_count = self.hands.len();
        let supports = self.supports();
        let can_attack =
            |hand: &usize| self.on_arm(*hand).is_some() && self.is_usable(*hand) && supports[*hand].is_none();
        let mut later_hands = (1..hand_count).map(|step| (self.active_hand + step) % hand_count);
        later_hands.find(can_attack).unwrap_or(self.active_hand)
    }

    fn choose_grip(&mut self, choice: GripChoice) -> Result<(), Denial> {
        let item_id = self.gripped_by(self.active_hand).ok_or(Denial::EmptyHand)?;
        self.possessions[item_id].grip_choice = choice;
        if choice == GripChoice::TwoHands && !self.supports().contains(&Some(self.active_hand)) {
            return Err(Denial::NoFreeHand);
        }
        Ok(())
    }

    /// Gives a hand a duty, or with none breaks its arm.
    fn disable_hand(&mut self, hand: usize, duty: Option<Duty>) -> Result<(), Denial> {
        let state = self.hands.get_mut(hand).ok_or(Denial::NoSuchHand(hand))?;
        if state.broken && duty.is_some() {
            return Err(Denial::HandUnavailable(HandProblem::BrokenArm));
        }
        *state = Hand { broken: duty.is_none(), duty };
        if let Some(item_id) = self.in_hand(hand) {
            let free_hand = self.free_hands().next();
            self.possessions[item_id].whereabouts = match (self.possessions[item_id].whereabouts, free_hand) {
                (Whereabouts::Hand(_), Some(free_hand)) => {
                    if self.active_hand == hand {
                        self.active_hand = free_hand;
                    }
                    Whereabouts::Hand(free_hand)
                }
                (Whereabouts::Carried(_), Some(free_hand)) => Whereabouts::Carried(free_hand),
                _ if duty.is_some() => {
                    return Err(Denial::HandUnavailable(HandProblem::Holds(self.gear(item_id).named())));
                }
                _ => Whereabouts::Gone,
            };
        }
        self.settle_active_slot();
        Ok(())
    }

    /// Makes a hand usable again. The active weapon passes back to the dominant hand if that is now free.
    fn restore_hand(&mut self, hand: usize) -> Result<(), Denial> {
        *self.hands.get_mut(hand).ok_or(Denial::NoSuchHand(hand))? = Hand::default();
        if let Some(item_id) = self.gripped_by(self.active_hand)
            && self.is_free(DOMINANT_HAND)
            && !self.gear(item_id).is_shield()
        {
            self.possessions[item_id].whereabouts = Whereabouts::Hand(DOMINANT_HAND);
            self.active_hand = DOMINANT_HAND;
        }
        Ok(())
    }

    /// Moves on from a slot that has nothing left to attack with, to one that holds a weapon.
    fn settle_active_slot(&mut self) {
        let holds_weapon = |hand: &usize| self.in_hand(*hand).is_some_and(|item_id| !self.gear(item_id).is_shield());
        if self.active_item().is_none() {
            self.active_hand = (0..self.hands.len()).find(holds_weapon).unwrap_or(self.active_hand);
        }
    }
}
