//! The items that someone has, and where each of them is.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::GripChoice;
use crate::gear::FaultSet;
use crate::{Degradation, Gear, ItemId};

/// Where a possession is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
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

impl Whereabouts {
    /// The hand whose arm this is on, whether or not the hand is taken.
    pub(super) fn limb(self) -> Option<usize> {
        match self {
            Self::Hand(hand) | Self::Carried(hand) | Self::Strapped(hand) => Some(hand),
            _ => None,
        }
    }
}

/// One item that someone has, or had.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Possession {
    /// What it is.
    pub gear: Arc<Gear>,
    /// Where it is.
    pub whereabouts: Whereabouts,
    pub(super) grip_choice: GripChoice,
    /// Those of its faults that change its figures. The others come and go too often to be part of a loadout.
    pub(crate) degrading_faults: FaultSet,
}

impl Possession {
    /// As it starts out.
    pub(super) fn new(gear: Arc<Gear>, whereabouts: Whereabouts) -> Self {
        let faults = gear.fault_list();
        Self { degrading_faults: faults.degrading(faults.starting), grip_choice: GripChoice::Auto, whereabouts, gear }
    }

    pub(crate) fn degradation(&self) -> Degradation {
        self.gear.fault_list().degradation(self.degrading_faults)
    }

    /// The hand that this keeps from other work.
    pub(super) fn hand_taken(&self) -> Option<usize> {
        match self.whereabouts {
            Whereabouts::Strapped(_) if self.gear.is_small_shield() => None,
            whereabouts => whereabouts.limb(),
        }
    }

    pub(crate) fn is_worn(&self) -> bool {
        matches!(
            self.whereabouts,
            Whereabouts::Worn | Whereabouts::Strapped(_) | Whereabouts::HandsFree | Whereabouts::OnBack
        )
    }

    pub(super) fn is_pocketed(&self) -> bool {
        matches!(self.whereabouts, Whereabouts::Pocket | Whereabouts::ClearPocket)
    }
}

/// Someone's possessions. The list never shrinks, so that an id means the same item all through a fight.
#[derive(Clone, Debug, Default)]
pub(crate) struct Possessions(Vec<Possession>);

impl Possessions {
    pub(super) fn add(&mut self, possession: Possession) -> ItemId {
        self.0.push(possession);
        ItemId(self.0.len() - 1)
    }

    pub(super) fn as_slice(&self) -> &[Possession] {
        &self.0
    }

    pub(super) fn iter(&self) -> std::slice::Iter<'_, Possession> {
        self.0.iter()
    }

    /// Those that are not gone, with their ids.
    pub(super) fn present(&self) -> impl DoubleEndedIterator<Item = (ItemId, &Possession)> {
        let with_ids = self.iter().enumerate().map(|(index, possession)| (ItemId(index), possession));
        with_ids.filter(|(_, possession)| possession.whereabouts != Whereabouts::Gone)
    }

    /// The first that is not gone and passes a test.
    pub(super) fn first_id(&self, is_wanted: impl Fn(&Possession) -> bool) -> Option<ItemId> {
        self.present().find(|(_, possession)| is_wanted(possession)).map(|(item_id, _)| item_id)
    }

    /// All that are not gone and pass a test.
    pub(super) fn ids(&self, is_wanted: impl Fn(&Possession) -> bool) -> Vec<ItemId> {
        self.present().filter(|(_, possession)| is_wanted(possession)).map(|(item_id, _)| item_id).collect()
    }
}

impl Index<ItemId> for Possessions {
    type Output = Possession;

    fn index(&self, item_id: ItemId) -> &Possession {
        &self.0[item_id.0]
    }
}

impl IndexMut<ItemId> for Possessions {
    fn index_mut(&mut self, item_id: ItemId) -> &mut Possession {
        &mut self.0[item_id.0]
    }
}
