//! The items that can have a fault, and how long each takes to mend it.

use proofhouse_rules::{Character, Denial, Fault, Figure, Gear, Grip, Kit, MOVES_PER_SECOND};

use crate::Bench;

pub const MENDING_SKILLS: [f64; 3] = [0.0, 5.0, 10.0];

#[derive(Clone, Debug)]
pub struct MendingRow {
    /// The item's id and name. None for the fault's own time, on anything with no action cost.
    pub item: Option<(String, String)>,
    /// Whether a shot that does not cycle the gun leaves this fault.
    pub is_cycle_fault: bool,
    /// The gun's own cost, which replaces the method's.
    pub action_moves: Option<u32>,
    /// For each of [`MENDING_SKILLS`], in two hands and then in one.
    pub moves: [[Result<Figure, Denial>; 2]; 3],
}

fn mend_moves(
    bench: &Bench,
    fault: &Fault,
    action_moves: Option<u32>,
    grip: Grip,
    skill: f64,
) -> Result<Figure, Denial> {
    let mut mender = Character::default();
    mender.skill = skill;
    fault.mending_time(&bench.rules, &mender, grip, action_moves)
}

/// The fault's own row, then one for each item.
pub fn mending_table(bench: &Bench, fault: &Fault) -> Vec<MendingRow> {
    let row = |item, is_cycle_fault, action_moves| {
        let moves = MENDING_SKILLS.map(|skill| {
            [Grip::TwoHands, Grip::OneHand].map(|grip| mend_moves(bench, fault, action_moves, grip, skill))
        });
        MendingRow { item, is_cycle_fault, action_moves, moves }
    };
    let items = bench.catalog.items.values().filter_map(|item| {
        let is_listed = item.fault_sources.iter().any(|source| source.fault == fault.id)
            || item.gun.as_ref()?.faults.contains(&fault.id);
        let gear = Gear::from_kit(&bench.catalog, &bench.rules, &Kit::new(&item.id)).ok()?;
        let action =
            gear.action().filter(|action| action.fault().is_some_and(|cycle_fault| cycle_fault.id == fault.id));
        if !is_listed && action.is_none() {
            return None;
        }
        Some(row(
            Some((item.id.clone(), item.name.clone())),
            action.is_some(),
            action.and_then(|action| action.cycle_moves()),
        ))
    });
    std::iter::once(row(None, false, None)).chain(items).collect()
}

/// Seconds by skill level, for the levels that can mend it.
pub fn mending_curve(bench: &Bench, fault: &Fault, action_moves: Option<u32>, grip: Grip) -> Vec<[f64; 2]> {
    let seconds =
        |skill| Some(mend_moves(bench, fault, action_moves, grip, skill).ok()?.value() / f64::from(MOVES_PER_SECOND));
    (0..=10).map(f64::from).filter_map(|skill| Some([skill, seconds(skill)?])).collect()
}
