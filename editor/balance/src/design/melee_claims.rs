//! The claims of a melee weapon's or a shield's design against its figures (rule W8).

use proofhouse_rules::{Change, Denial, Design, GripChoice, Item, Kit, MOVES_PER_SECOND, Melee, RangeBand};

use super::claims::Mismatch;
use crate::{Bench, Estimate, Probe};

pub(super) fn mismatches(bench: &Bench, item: &Item, design: &Design) -> Vec<Mismatch> {
    let mut found = Vec::new();
    if design.range != RangeBand::Close {
        let message = format!("It is meant for {}, but reaches only arm's length", design.range.name());
        found.push(Mismatch::clear("/design/range", message));
    }
    found.extend(match attack(bench, item, design) {
        Ok(blow) => Mismatch::of_rhythm(design, Estimate::exact(f64::from(MOVES_PER_SECOND) / blow.moves.value())),
        Err(denial) => Some(Mismatch::of_hands(design, &denial)),
    });
    found
}

/// The default wielder's attack in the hands that the design claims. A shield's is its bash.
fn attack(bench: &Bench, item: &Item, design: &Design) -> Result<Melee, Denial> {
    let mut hands = Probe::default().hands(bench);
    hands.change(&bench.catalog, &Change::Take(Kit::new(&item.id)))?;
    let hand = hands.slots().iter().position(|slot| slot.possession.is_some()).unwrap_or_default();
    hands.change(&bench.catalog, &Change::SelectSlot { hand })?;
    if item.shield.is_none() {
        let grip = if design.hands > 1 { GripChoice::TwoHands } else { GripChoice::OneHand };
        hands.change(&bench.catalog, &Change::Grip { grip })?;
    }
    let bash = hands.attack_techniques().into_iter().next().filter(|_| item.shield.is_some());
    let blow = hands.melee_figures(bash.as_ref().map(|technique| technique.id.as_str()))?;
    blow.denial.clone().map_or(Ok(blow), Err)
}
