//! One weapon in one hand, the off hand and two hands, beside a shield in each mode.

use proofhouse_rules::{BodyPart, Change, GripChoice, Item, Kit, Loadout, ShieldMode};

use crate::{Attack, Bench, Lane, Measurement, Study, coverage_by_mode};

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
    /// The percent of melee attacks and of shots at the torso that the shield meets, from the side that it guards.
    pub torso_coverage: (f64, f64),
    /// One for each [`Hold`].
    pub cells: [Measurement; 3],
}

impl GripRow {
    pub const TRIALS: u64 = 2000;
}

/// Each mode takes the first of `shields` that suits it. The wielder's own shield is set aside.
pub fn grip_table(bench: &Bench, lane: &Lane, attack: &Attack, shields: &[&Item]) -> Vec<GripRow> {
    let Some(weapon) = &lane.weapon else { return Vec::new() };
    let Some(wielder) = bench.catalog.characters.get(&lane.wielder) else { return Vec::new() };
    let row = |shield: Option<(ShieldMode, &Item)>| {
        let cell = |hold: Hold| {
            let hand = usize::from(hold == Hold::OffHand);
            let mut weapon = weapon.clone();
            weapon.hand = Some(hand);
            let mut changes: Vec<_> =
                wielder.shield.iter().map(|shield_id| Change::Drop { item: shield_id.clone(), hand: None }).collect();
            changes.extend([Change::Take(weapon), Change::SelectSlot { hand }]);
            if let Some((mode, item)) = shield {
                let mut kit = Kit::new(&item.id);
                kit.mode = Some(mode);
                kit.hand = Some(1 - hand);
                changes.push(Change::Take(kit));
            }
            let mut loadout = Loadout::new(&bench.catalog, &bench.rules, wielder);
            loadout.equip(&bench.catalog, &[]);
            for change in &changes {
                if let Err(why) = loadout.change(&bench.catalog, change) {
                    return Measurement::refused(crate::explain(&why));
                }
            }
            let study = Study {
                bench: bench.clone(),
                lane: Lane { weapon: None, ..lane.clone() },
                changes,
                attack: attack.clone(),
                saved: None,
            };
            let grip = if hold == Hold::TwoHands { GripChoice::TwoHands } else { GripChoice::OneHand };
            study.sample(0..GripRow::TRIALS, grip)
        };
        let torso_coverage = shield.and_then(|(mode, item)| {
            let (_, coverage) =
                coverage_by_mode(bench, &item.id, wielder).into_iter().find(|(each, _)| *each == mode)?;
            let (_, melee, ranged) = coverage.ok()?.into_iter().find(|(part, ..)| *part == BodyPart::Torso)?;
            Some((melee, ranged))
        });
        GripRow {
            shield: shield.map(|(mode, item)| (mode, item.name.clone())),
            torso_coverage: torso_coverage.unwrap_or_default(),
            cells: Hold::ALL.map(cell),
        }
    };
    let mut rows = vec![row(None)];
    for mode in ShieldMode::ALL.iter() {
        if let Some(shield) = shields.iter().find(|item| mode.check(item).is_ok()) {
            rows.push(row(Some((*mode, *shield))));
        }
    }
    rows
}
