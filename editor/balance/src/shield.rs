//! What a shield covers, and what it stops.

use proofhouse_project::cast;
use proofhouse_rules::{
    BodyPart, Change, Character, Denial, Kit, Loadout, Order, ShieldMode, Simulation, Trial, Volley,
};
use rayon::prelude::*;

use crate::{Bench, Lane, Side};

/// For each part: the chance in percent that the shield meets a blow, and a shot.
pub type Coverage = Vec<(BodyPart, f64, f64)>;

/// Every mode, with the coverage in it or why the shield cannot be in it.
pub fn coverage_by_mode(
    bench: &Bench,
    shield: &str,
    bearer: &Character,
) -> Vec<(ShieldMode, Result<Coverage, Denial>)> {
    let in_mode = |mode: ShieldMode| {
        let mut loadout = Loadout::new(&bench.catalog, &bench.rules, bearer);
        loadout.change(&bench.catalog, &Change::Take(kit(shield, mode)))?;
        Ok(BodyPart::ALL
            .iter()
            .map(|part| (*part, loadout.shield_coverage(*part)))
            .map(|(part, (melee, ranged))| (part, melee, ranged))
            .collect())
    };
    ShieldMode::ALL.iter().map(|mode| (*mode, in_mode(*mode))).collect()
}

fn kit(shield: &str, mode: ShieldMode) -> Kit {
    let mut kit = Kit::new(shield);
    kit.mode = Some(mode);
    kit
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Threat {
    Blow,
    ThrownRock,
    Arrow,
    PistolRound,
    RifleRound,
    Acid,
}

impl Threat {
    const ALL: [Self; 6] = [Self::Blow, Self::ThrownRock, Self::Arrow, Self::PistolRound, Self::RifleRound, Self::Acid];

    pub fn name(self) -> &'static str {
        ["Melee attack", "Thrown rock", "Arrow", "Pistol round", "Rifle round", "Acid"][self as usize]
    }
}

/// Of the attacks that hit the bearer.
#[derive(Clone, Debug, PartialEq)]
pub struct ThreatRow {
    pub threat: Threat,
    /// The share that the shield's face met.
    pub met: f64,
    /// Of those, the share that did no damage.
    pub stopped: Option<f64>,
    /// Of the damage that met it, the share that it absorbed.
    pub absorbed: f64,
    /// The share that were blocked with it. Under the formulas of 0.F, those are hits that missed its face.
    pub blocked: f64,
    /// Mean damage of a hit, as it came in and as it got through.
    pub damage: (f64, f64),
}

impl ThreatRow {
    pub const TRIALS: u64 = 2000;
}

/// Single attacks by the default wielder, from the side that the mode protects, on a like bearer.
pub fn threat_table(bench: &Bench, shield: &str, mode: ShieldMode) -> Vec<ThreatRow> {
    let row = |threat: Threat| {
        let lane = Lane {
            weapon: cast::THREATS.get(threat as usize).map(|id| Kit::new(*id)),
            target: cast::WIELDER.into(),
            target_holds: vec![kit(shield, mode)],
            distance_m: if threat == Threat::Blow { 1.0 } else { 6.0 },
            side: if mode == ShieldMode::OnBack { Side::Rear } else { Side::Front },
            ..Lane::default()
        };
        let order = match threat {
            Threat::Blow => Order::Strike(Lane::striking(None)),
            Threat::ThrownRock => Order::Throw(Lane::striking(None)),
            Threat::Acid => Order::Spit(Lane::striking(None)),
            _ => Order::Fire(lane.firing(Volley::Single)),
        };
        let simulation = Simulation::shared(&bench.catalog, &bench.rules, &lane.practice(&[order])).ok()?;
        let hit = |number| {
            crate::events_of(&simulation, Trial::new(bench.seed, number))
                .iter()
                .find_map(|event| event.what.impacts().next().cloned())
        };
        let hits: Vec<_> = (0..ThreatRow::TRIALS).into_par_iter().filter_map(hit).collect();
        let met: Vec<_> = hits.iter().filter(|hit| hit.absorbed.iter().any(|layer| layer.shield)).collect();
        if hits.is_empty() {
            return None;
        }
        let count = hits.len() as f64;
        Some(ThreatRow {
            threat,
            met: met.len() as f64 / count,
            absorbed: met.iter().flat_map(|hit| &hit.absorbed).map(|layer| layer.points).sum::<f64>()
                / met.iter().map(|hit| hit.incoming).sum::<f64>().max(1e-9),
            blocked: hits.iter().filter(|hit| hit.block.is_some()).count() as f64 / count,
            stopped: (!met.is_empty())
                .then(|| met.iter().filter(|hit| hit.dealt == 0).count() as f64 / met.len() as f64),
            damage: (
                hits.iter().map(|hit| hit.incoming).sum::<f64>() / count,
                hits.iter().map(|hit| f64::from(hit.dealt)).sum::<f64>() / count,
            ),
        })
    };
    Threat::ALL.into_iter().filter_map(row).collect()
}
