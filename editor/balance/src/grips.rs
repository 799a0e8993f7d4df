//! One weapon in one hand, the off hand and two hands, beside a shield in each mode.

use proofhouse_rules::{Change, GripChoice, Item, Kit, Loadout, ShieldMode};

use crate::{Attack, Bench, Lane, Measurement, Study};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hold {
    OneHand,
    OffHand,
    TwoHands,
}

impl Hold {
    pub const ALL: [Self; 3] = [Self::OneHand, Self::OffHand, Self::TwoHands];

    pub fn name(self) -> &'static str {
        ["One hand", "Off hand", "Two hands"][self as usize]
    }
}

#[derive(Clone, Debug)]
pub struct GripRow {
    /// The mode, and the name of the shield that is in it. None with no shield.
    pub shield: Option<(ShieldMode, String)>,
    /// One for each [`Hold`].
    pub cells: [Measurement; 3],
}

impl GripRow {
    pub const TRIALS: u64 = 2000;
}

/// Each mode takes the first of `shields` that suits it. The wielder's own shield is set aside.
pub fn grip_table(bench: &Bench, lane: &Lane, attack: &Attack, shields: &[&Item]) -> Vec<GripRow> {
    let (Some(weapon), Some(wielder)) = (&lane.weapon, bench.catalog.characters.get(&lane.wielder)) else {
        return Vec::new();
    };
    let row = |shield: Option<(ShieldMode, &Item)>| {
        let cell = |hold: Hold| {
            let hand = usize::from(hold == Hold::OffHand);
            let mut weapon = weapon.clone();
            weapon.hand = Some(hand);
            let mut changes: Vec<_> =
                wielder.shield.iter().map(|own| Change::Drop { item: own.clone(), hand: None }).collect();
            changes.extend([Change::Take(weapon), Change::SelectSlot { hand }]);
            changes.extend(shield.map(|(mode, item)| {
                let mut kit = Kit::new(&item.id);
                (kit.mode, kit.hand) = (Some(mode), Some(1 - hand));
                Change::Take(kit)
            }));
            let mut loadout = Loadout::new(&bench.catalog, &bench.rules, wielder);
            loadout.outfit(&bench.catalog, &[]);
            if let Some(why) = changes.iter().find_map(|change| loadout.apply(&bench.catalog, change).err()) {
                return Measurement::refused(why);
            }
            let study = Study {
                bench: bench.clone(),
                lane: Lane { weapon: None, ..lane.clone() },
                changes,
                attack: attack.clone(),
                saved: None,
            };
            study.sample(
                0..GripRow::TRIALS,
                if hold == Hold::TwoHands { GripChoice::TwoHands } else { GripChoice::OneHand },
            )
        };
        GripRow { shield: shield.map(|(mode, item)| (mode, item.name.clone())), cells: Hold::ALL.map(cell) }
    };
    let suited =
        ShieldMode::ALL.iter().filter_map(|mode| Some((*mode, *shields.iter().find(|item| mode.suits(item).is_ok())?)));
    std::iter::once(None).chain(suited.map(Some)).map(row).collect()
}
