//! Where the time and the damage of a lane's trials go.

use std::ops::ControlFlow;

use proofhouse_rules::events::{Event, Happening, Impact, Landing};
use proofhouse_rules::{DeliveryKind, Health, Simulation, Trial};

use crate::measurement::time_of_last_kill;
use crate::{Lane, watch};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TimeUse {
    Aiming,
    Firing,
    Cycling,
    Mending,
    Reloading,
    Moving,
    /// For a shot to land, a device or a state to work, or a gun to cool or regrow.
    Waiting,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DamageFate {
    Missed,
    StoppedByCover,
    StoppedByArmour,
    SpentOnLimbs,
    /// On the head or the torso, where it counts towards the kill.
    Vital,
}

impl TimeUse {
    pub const ALL: [Self; 7] =
        [Self::Aiming, Self::Firing, Self::Cycling, Self::Mending, Self::Reloading, Self::Moving, Self::Waiting];

    pub fn title(self) -> &'static str {
        ["Aiming", "Attacking", "Cycling", "Mending", "Reloading", "Moving", "Waiting"][self as usize]
    }

    /// `cycle_fault_id` is the fault that working the gun's action mends.
    fn of(what: &Happening, cycle_fault_id: Option<&str>) -> Self {
        match what {
            Happening::Aimed { .. } => Self::Aiming,
            Happening::Mended { fault, .. } if Some(fault.id.as_str()) == cycle_fault_id => Self::Cycling,
            Happening::Mended { .. } | Happening::MendFailed { .. } => Self::Mending,
            Happening::Reloaded { .. } => Self::Reloading,
            Happening::Moved { .. } | Happening::ChangedPosture { .. } | Happening::Changed { .. } => Self::Moving,
            _ => Self::Firing,
        }
    }
}

impl DamageFate {
    pub const ALL: [Self; 5] =
        [Self::Missed, Self::StoppedByCover, Self::StoppedByArmour, Self::SpentOnLimbs, Self::Vital];

    pub fn title(self) -> &'static str {
        ["Missed", "Stopped by cover", "Stopped by armour", "Spent on limbs", "Towards the kill"][self as usize]
    }
}

/// Totals over the first trials.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Breakdown {
    moves: [u64; TimeUse::ALL.len()],
    points: [f64; DamageFate::ALL.len()],
    /// What the target has, which is what the damage must get through.
    pub target_health: Option<Health>,
}

/// The attacks of all the trials that did not get to a body, and what those that did carried.
#[derive(Default)]
struct Attacks {
    made: u64,
    landed: u64,
    stopped_by_cover: u64,
    landed_points: f64,
    has_pellets: bool,
}

impl Breakdown {
    pub const TRIALS: u64 = 500;

    /// Of a scenario from [`Lane::trial`].
    pub fn of(simulation: &Simulation, seed: u64) -> Self {
        let start = simulation.start(Trial::new(seed, 0));
        let mut actors = start.world().actors();
        let gun = actors.next().and_then(|wielder| wielder.gun().ok());
        let cycle_fault_id = gun.and_then(|gun| gun.gear().action()?.fault()).map(|fault| fault.id.as_str());
        let mut breakdown = Self { target_health: actors.next().map(|target| *target.health()), ..Self::default() };
        let is_pooled = breakdown.target_health.is_some_and(|health| health.is_pooled());
        let limb_transfer = if is_pooled { 1.0 } else { start.world().rules().limb_transfer };
        let mut attacks = Attacks::default();
        for trial in (0..Self::TRIALS).map(|number| Trial::new(seed, number)) {
            let outcome = simulation.run(trial);
            let end_moves = time_of_last_kill(&outcome).unwrap_or(outcome.moves);
            let tally = outcome.tallies[Lane::WIELDER];
            attacks.made += tally.shots + tally.blows;
            attacks.landed += tally.hits + tally.blows_landed;
            let mut busy_moves = 0;
            watch(simulation, trial, |event| {
                if event.actor.index() == Lane::WIELDER && event.at_moves <= end_moves {
                    busy_moves += event.moves;
                    breakdown.moves[TimeUse::of(&event.what, cycle_fault_id) as usize] += u64::from(event.moves);
                    breakdown.count_damage(&event, limb_transfer, &mut attacks);
                }
                ControlFlow::Continue(())
            });
            breakdown.moves[TimeUse::Waiting as usize] += u64::from(end_moves.saturating_sub(busy_moves));
        }
        breakdown.count_misses(&attacks);
        breakdown
    }

    fn count_damage(&mut self, event: &Event, limb_transfer: f64, attacks: &mut Attacks) {
        for impact in event.what.impacts().filter(|impact| impact.victim.index() != Lane::WIELDER) {
            attacks.landed_points += impact.incoming;
            self.count_impact(impact, limb_transfer);
        }
        for flight in event.what.flights().iter().filter(|flight| flight.landing.impact().is_none()) {
            let is_covered = flight.landing == Landing::Cover;
            if flight.delivery == DeliveryKind::Pellets {
                attacks.has_pellets = true;
                let fate = if is_covered { DamageFate::StoppedByCover } else { DamageFate::Missed };
                self.points[fate as usize] += flight.damage;
            } else {
                attacks.stopped_by_cover += u64::from(is_covered);
            }
        }
    }

    fn count_impact(&mut self, impact: &Impact, limb_transfer: f64) {
        let absorbed: f64 = impact.absorbed.iter().map(|layer| layer.points).sum();
        let blocked = impact.block.as_ref().map_or(0.0, |block| block.points);
        let dealt = f64::from(impact.dealt);
        // Natural armour leaves no entry, and shows only as more than rounding would take off.
        let lost = impact.incoming - dealt;
        self.points[DamageFate::StoppedByArmour as usize] += if lost >= 1.0 { lost } else { absorbed + blocked };
        let vital_share = if impact.part.is_limb() { limb_transfer.min(1.0) } else { 1.0 };
        self.points[DamageFate::Vital as usize] += dealt * vital_share;
        self.points[DamageFate::SpentOnLimbs as usize] += dealt * (1.0 - vital_share);
    }

    /// A blast or a blow that misses has no damage of its own, so each miss is taken to carry what a hit does.
    fn count_misses(&mut self, attacks: &Attacks) {
        if attacks.has_pellets {
            return;
        }
        let points_each = if attacks.landed > 0 { attacks.landed_points / attacks.landed as f64 } else { 1.0 };
        let failed = attacks.made.saturating_sub(attacks.landed);
        let covered = attacks.stopped_by_cover.min(failed);
        self.points[DamageFate::StoppedByCover as usize] += points_each * covered as f64;
        self.points[DamageFate::Missed as usize] += points_each * (failed - covered) as f64;
    }

    /// From 0 to 1.
    pub fn time_share(&self, time_use: TimeUse) -> f64 {
        self.moves[time_use as usize] as f64 / self.moves.iter().sum::<u64>().max(1) as f64
    }

    /// From 0 to 1.
    pub fn damage_share(&self, fate: DamageFate) -> f64 {
        self.points[fate as usize] / self.points.iter().sum::<f64>().max(f64::MIN_POSITIVE)
    }
}
