//! The guns that can have a fault, and how long each takes to mend it.

use proofhouse_rules::{Character, Fault, Figure, Gear, Grip, Kit, Refusal};

use crate::Bench;

pub const MENDING_SKILLS: [f64; 3] = [0.0, 5.0, 10.0];

#[derive(Clone, Debug)]
pub struct MendingRow {
    /// The gun's id and name. None for the fault's own time, on any gun with no action cost.
    pub gun: Option<(String, String)>,
    /// Whether a shot that does not cycle the gun leaves this fault.
    pub is_cycle_fault: bool,
    /// For each of [`MENDING_SKILLS`], in two hands and then in one.
    pub moves: [[Result<Figure, Refusal>; 2]; 3],
}

pub fn mending_table(bench: &Bench, fault: &Fault) -> Vec<MendingRow> {
    let times = |action_moves| {
        MENDING_SKILLS.map(|skill| {
            let mut mender = Character::default();
            mender.skill = skill;
            [Grip::TwoHands, Grip::OneHand].map(|grip| fault.mend_moves(&bench.rules, &mender, grip, action_moves))
        })
    };
    let guns = bench.catalog.items.values().filter_map(|item| {
        let is_listed = item.gun.as_ref()?.faults.contains(&fault.id);
        let gear = Gear::assemble(&bench.catalog, &bench.rules, &Kit::new(&item.id)).ok()?;
        let action = gear.action().filter(|action| action.fault().is_some_and(|own| own.id == fault.id));
        (is_listed || action.is_some()).then(|| MendingRow {
            gun: Some((item.id.clone(), item.name.clone())),
            is_cycle_fault: action.is_some(),
            moves: times(action.and_then(|action| action.cycle_moves())),
        })
    });
    std::iter::once(MendingRow { gun: None, is_cycle_fault: false, moves: times(None) }).chain(guns).collect()
}
