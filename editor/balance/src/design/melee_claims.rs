//! The claims of a melee weapon's or a shield's design against its figures (rule W8).

use proofhouse_project::{Kind, Severity, SimulatedFinding};
use proofhouse_rules::{Change, Denial, Design, GripChoice, Item, Kit, MOVES_PER_SECOND, Melee, RangeBand};

use super::rhythm_mismatch;
use crate::{Bench, Probe, explain};

pub(super) fn findings(bench: &Bench, item: &Item) -> Vec<SimulatedFinding> {
    let finding = |(pointer, message): (&str, String)| SimulatedFinding {
        kind: Kind::Item,
        id: item.id.clone(),
        code: "design-mismatch",
        severity: Severity::Warning,
        pointer: pointer.into(),
        message,
    };
    item.design().into_iter().flat_map(|design| mismatches(bench, item, design)).map(finding).collect()
}

fn mismatches(bench: &Bench, item: &Item, design: &Design) -> Vec<(&'static str, String)> {
    let mut found = Vec::new();
    if design.range != RangeBand::Close {
        found
            .push(("/design/range", format!("It is meant for {}, but reaches only arm's length", design.range.name())));
    }
    match attack(bench, item, design) {
        Ok(blow) => found.extend(rhythm_mismatch(design, f64::from(MOVES_PER_SECOND) / blow.moves.value())),
        Err(denial) => {
            let hands = if design.hands > 1 { "two hands" } else { "one hand" };
            found
                .push(("/design/hands", format!("The default wielder cannot use it in {hands}. {}", explain(&denial))));
        }
    }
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
