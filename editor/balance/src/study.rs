//! All that is measured of one lane, in the order that a designer waits for it.

use std::ops::Range;
use std::sync::Arc;

use proofhouse_rules::events::{Event, Happening};
use proofhouse_rules::{Catalog, Change, Grip, GripChoice, Loadout, Simulation, Trial};

use crate::{Attack, Bench, Breakdown, Lane, Measurement, ShotMode, Snapshot, explain, measure};

#[derive(Clone, Debug)]
pub struct Study {
    pub bench: Bench,
    pub lane: Lane,
    /// What the wielder has done with the hands so far.
    pub changes: Vec<Change>,
    pub attack: Attack,
    /// The definitions as last saved, if they differ.
    pub saved: Option<Arc<Catalog>>,
}

/// A measurement at each of several distances in metres.
pub type Curve = Vec<(f64, Measurement)>;

#[derive(Clone, Debug, Default)]
pub struct StudyResults {
    /// With the hands as they are.
    pub current: Measurement,
    /// The same trials with the definitions as last saved.
    pub saved: Option<Measurement>,
    /// One hand, then two.
    pub grips: [Measurement; 2],
    /// Where the time and the damage of `current` go.
    pub breakdown: Option<Breakdown>,
    /// Each way of firing the gun, with its title. Empty until `current` has settled.
    pub modes: Vec<(ShotMode, String, Measurement)>,
    /// One hand, then two. Empty until the figures above have settled.
    pub curves: [Curve; 2],
}

impl Study {
    pub const TRIALS: u64 = 10_000;
    pub const MODE_TRIALS: u64 = 2000;
    pub const CURVE_TRIALS: u64 = 600;

    /// The trial that is measured with the hands as they are, or why there is none.
    pub fn simulation(&self) -> Result<Simulation, String> {
        self.set_up(&self.bench.catalog, None, self.lane.distance_m)
    }

    /// Reports ever better results, until they are final or `report` returns false.
    pub fn run(&self, mut report: impl FnMut(&StudyResults) -> bool) {
        let seed = self.bench.seed;
        let grips = [GripChoice::OneHand, GripChoice::TwoHands];
        let current = self.simulation();
        let saved =
            self.saved.as_ref().map(|saved| self.set_up(saved, None, self.lane.distance_m)).filter(Result::is_ok);
        let forced = grips.map(|grip| self.compared(grip, self.lane.distance_m));
        let add = |sum: &mut Measurement, simulation: &Result<Simulation, String>, trials: &Range<u64>| {
            let more = simulation
                .as_ref()
                .map_or_else(Measurement::refused, |simulation| measure(simulation, seed, trials.clone()));
            *sum = std::mem::take(sum) + more;
        };
        let batches =
            || std::iter::once(0..250).chain((250..Self::TRIALS).step_by(1950).map(|start| start..start + 1950));

        let mut study_results = StudyResults::default();
        for trials in batches() {
            add(&mut study_results.current, &current, &trials);
            if let Some(saved) = &saved {
                add(study_results.saved.get_or_insert_default(), saved, &trials);
            }
            if trials.start == 0 {
                for (sum, simulation) in study_results.grips.iter_mut().zip(&forced) {
                    add(sum, simulation, &trials);
                }
            }
            if !report(&study_results) {
                return;
            }
        }
        study_results.breakdown = current.as_ref().ok().map(|simulation| Breakdown::of(simulation, seed));
        if let Ok(simulation) = &current {
            study_results.modes = self.modes(simulation, &study_results.current);
        }
        for trials in batches().skip(1) {
            for (sum, simulation) in study_results.grips.iter_mut().zip(&forced) {
                add(sum, simulation, &trials);
            }
            if !report(&study_results) {
                return;
            }
        }
        let mut curves = [Curve::new(), Curve::new()];
        for distance_m in self.distances_m(current.as_ref().ok()) {
            for (curve, grip) in curves.iter_mut().zip(grips) {
                let mut sum = Measurement::default();
                add(&mut sum, &self.compared(grip, distance_m), &(0..Self::CURVE_TRIALS));
                curve.push((distance_m, sum.without_trials()));
            }
            if !report(&study_results) {
                return;
            }
        }
        study_results.curves = curves;
        report(&study_results);
    }

    fn modes(&self, current: &Simulation, measured_now: &Measurement) -> Vec<(ShotMode, String, Measurement)> {
        let (loadout, _) = first_instant(current);
        let held = loadout.active_item().and_then(|item_id| loadout.possession(item_id));
        let Some(gear) = held.map(|held| &held.gear).filter(|_| matches!(self.attack, Attack::Shoot(_))) else {
            return Vec::new();
        };
        let measured = |mode: ShotMode| {
            if self.attack == Attack::Shoot(mode) {
                return (mode, mode.title(gear), measured_now.clone());
            }
            let study = Self { attack: Attack::Shoot(mode), ..self.clone() };
            let simulation = study.simulation();
            let in_trials = |simulation| measure(&simulation, self.bench.seed, 0..Self::MODE_TRIALS);
            (mode, mode.title(gear), simulation.map_or_else(Measurement::refused, in_trials))
        };
        ShotMode::all_of(gear).into_iter().map(measured).collect()
    }

    /// A grip that the changes of hands rule out is measured without them, so that their cost shows.
    fn compared(&self, grip: GripChoice, distance_m: f64) -> Result<Simulation, String> {
        let set_up = |study: &Self| study.set_up(&self.bench.catalog, Some(grip), distance_m);
        set_up(self).or_else(|_| set_up(&Self { changes: Vec::new(), ..self.clone() }))
    }

    fn set_up(&self, catalog: &Arc<Catalog>, grip: Option<GripChoice>, distance_m: f64) -> Result<Simulation, String> {
        let lane = Lane { distance_m, ..self.lane.clone() };
        // A monster that attacks with its own body has nothing to grip.
        let grip = grip.filter(|_| lane.weapon.is_some() || !self.changes.is_empty());
        let changes: Vec<_> = self.changes.iter().cloned().chain(grip.map(|grip| Change::Grip { grip })).collect();
        let simulation = Simulation::shared(catalog, &self.bench.rules, &lane.trial(&changes, &self.attack))
            .map_err(|why| why.to_string())?;
        let (loadout, events) = first_instant(&simulation);
        let refusal = events.iter().rev().find_map(|event| match &event.what {
            Happening::Denied { order: None, why, .. } if event.actor.index() == Lane::WIELDER => Some(explain(why)),
            _ => None,
        });
        let held = loadout.slots().into_iter().find(|slot| slot.active).and_then(|slot| slot.grip);
        match (refusal, &self.attack) {
            (Some(why), _)
                if loadout.label().is_none() || grip == Some(GripChoice::TwoHands) && held != Some(Grip::TwoHands) =>
            {
                Err(why)
            }
            // Told to engage with no gun, the wielder would strike instead.
            (_, Attack::Shoot(_)) => loadout.gun_figures().map(|_| simulation).map_err(|why| explain(&why)),
            _ => Ok(simulation),
        }
    }

    fn distances_m(&self, simulation: Option<&Simulation>) -> Vec<f64> {
        let Some(simulation) = simulation else { return Vec::new() };
        if !matches!(self.attack, Attack::Shoot(_)) {
            return Vec::new();
        }
        let (loadout, _) = first_instant(simulation);
        let range_m = loadout.gun_figures().map_or(0.0, |gun| gun.range_m.value());
        Self::distances_to(range_m)
    }

    /// A dozen or so whole distances, closer together at short range, where the curves bend.
    pub(crate) fn distances_to(range_m: f64) -> Vec<f64> {
        let mut distances: Vec<_> = (1..=14)
            .map(|step| (range_m * (f64::from(step) / 14.0).powf(1.5)).ceil())
            .filter(|distance| *distance > 0.0)
            .collect();
        distances.dedup();
        distances
    }

    /// Runs some trials with the hands as they are.
    pub(crate) fn sample(&self, trials: Range<u64>, grip: GripChoice) -> Measurement {
        let simulation = self.set_up(&self.bench.catalog, Some(grip), self.lane.distance_m);
        simulation.map_or_else(Measurement::refused, |simulation| measure(&simulation, self.bench.seed, trials))
    }
}

/// The wielder's loadout as he starts, with the refusals of his gear.
fn first_instant(simulation: &Simulation) -> (Loadout, Vec<Event>) {
    let mut fight = simulation.start(Trial::default());
    let wielder = Snapshot::of(fight.world()).actors.swap_remove(Lane::WIELDER);
    (wielder.loadout, fight.world_mut().take_events())
}
