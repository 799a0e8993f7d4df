//! Orders that change what is held or worn.

use super::orders::REACH_M;
use super::stance::Stance;
use super::timeline::Fight;
use crate::{Change, Duty, Happening, Loadout, Order, Refusal};

/// What the current order would leave a fighter with.
pub(super) struct Changed {
    pub(super) moves: u32,
    loadout: Loadout,
    /// For armour off a body: whose, and which of their things.
    looted: Option<(usize, usize)>,
    change: Change,
}

impl Fight<'_> {
    /// Works out the current order against things as they are now. It is asked when the order
    /// begins and again when it ends, since an arm may break or a body be robbed in between.
    pub(super) fn changed(&self, who: usize) -> Result<Changed, Refusal> {
        let fighter = &self.fighters[who];
        let lookup = self.simulation.roles[who].lookups[fighter.order].as_ref().map_err(Clone::clone)?;
        let (change, gear, looted) = match (&self.simulation.scenario.actors[who].orders[fighter.order], lookup.target)
        {
            (Order::Change(change), _) => (change.clone(), lookup.gear.as_ref(), None),
            (Order::Loot { item, .. }, Some(body)) if !self.fighters[body].is_up() => {
                self.reachable(who, body, REACH_M)?;
                let theirs = &self.fighters[body].stance.loadout;
                let thing = theirs.find(item, None).map_err(Refusal::worded)?.0;
                (Change::Wear { item: item.clone() }, Some(&theirs.possessions()[thing].gear), Some((body, thing)))
            }
            (_, target) => return Err(Refusal::NotDown(self.name(target.unwrap_or(who)))),
        };
        let (loadout, moves) = fighter.stance.loadout.changed(&change, gear).map_err(Refusal::worded)?;
        // Taking it off the body takes as long as putting it on.
        Ok(Changed { moves: moves.saturating_mul(if looted.is_some() { 2 } else { 1 }), loadout, looted, change })
    }

    pub(super) fn note_switch(&mut self, who: usize) {
        let stance = std::sync::Arc::clone(&self.fighters[who].stance);
        self.note(who, || Happening::Changed { summary: summary(&Change::NextSlot, &stance.loadout) });
    }

    pub(super) fn change(&mut self, who: usize) {
        let Changed { loadout, looted, change, .. } = match self.changed(who) {
            Ok(changed) => changed,
            Err(why) => return self.refuse(who, Some(self.fighters[who].order), why),
        };
        let known = self.fighters[who].conditions.len();
        self.fighters[who].adopt(Stance::new(loadout));
        if change == Change::Swap {
            self.fighters[who].recoil = crate::handling::UNAIMED;
        }
        if let Some((body, thing)) = looted {
            let body = &mut self.fighters[body];
            let worn = body.conditions[thing];
            body.adopt(body.stance.without(thing));
            if let Some(taken) = self.fighters[who].conditions.get_mut(known) {
                *taken = worn;
            }
        }
        self.record(who, |fight| Happening::Changed { summary: summary(&change, &fight.fighters[who].stance.loadout) });
    }
}

/// A change in words, given the loadout that it led to.
fn summary(change: &Change, loadout: &Loadout) -> String {
    let name = |id: &String| {
        let thing = loadout.possessions().iter().rfind(|thing| thing.gear.item().id == *id);
        thing.map_or_else(|| id.clone(), |thing| thing.gear.name())
    };
    let deed = match change {
        Change::Take(kit) => format!("Took the {}", name(&kit.item)),
        Change::Holster(kit) => format!("Put the {} in the second set", name(&kit.item)),
        Change::Swap => "Swapped sets".into(),
        Change::Wear { item } => format!("Put on the {}", name(item)),
        Change::Drop { item, .. } => format!("Put down the {}", name(item)),
        Change::Stow { item, .. } => format!("Stowed the {}", name(item)),
        Change::SelectSlot { .. } | Change::NextSlot => "Changed slot".into(),
        Change::Grip { .. } => "Changed grip".into(),
        Change::ShieldMode { item, mode } => format!("The {} is {}", name(item), mode.name()),
        Change::BreakArm { .. } => "Broke an arm".into(),
        Change::Occupy { duty: Duty::Wheel, .. } => "Took the wheel".into(),
        Change::Occupy { duty: Duty::Reins, .. } => "Took the reins".into(),
        Change::Restore { .. } => "Freed a hand".into(),
    };
    loadout.label().map_or(deed.clone(), |label| format!("{deed}; wielding the {label}"))
}
