//! What a result would be if one field had other values: a sweep, and solving for a goal.

use std::ops::RangeInclusive;

use proofhouse_project::{Column, Kind, Project, RecordKey};

use crate::{Bench, Goal, Measurement, Probe, derived_value};

const SWEEP_STEPS: u32 = 24;
/// Solving looks this many doublings past the sweep's end.
const DOUBLINGS: i32 = 5;
const MOST_HALVINGS: usize = 24;

/// One field of one record, in a private copy of all that a probe rests on.
pub struct Tuning {
    copy: Project,
    id: String,
    column: Column,
    probe: Probe,
    bench: Bench,
    /// The field's value as it is.
    pub current: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Solution {
    /// The value nearest to the current one that meets the goal, and what it gives.
    Found(f64, Measurement),
    /// No value in this span does. The one that came nearest, if any gave a result.
    None(RangeInclusive<f64>, Option<(f64, Measurement)>),
}

impl Tuning {
    /// None unless the key is an item's.
    pub fn new(project: &Project, bench: &Bench, probe: &Probe, key: RecordKey, column: &Column) -> Option<Self> {
        let record = project.resolved(key).filter(|record| record.kind == Kind::Item)?;

        Some(Self {
            copy: probe.excerpt(project, key).open(),
            id: record.id().into(),
            column: column.clone(),
            probe: probe.clone(),
            bench: bench.clone(),
            current: column.number(record).or_else(|| derived_value(bench, record, &column.key)).unwrap_or_default(),
        })
    }

    /// From nothing to a few times the current value, within what the schema allows.
    pub fn span(&self) -> RangeInclusive<f64> {
        let (least, most) = self.column.bounds();
        let start = (3.0 * self.current).min(0.0).clamp(least, most);
        start..=(3.0 * self.current.abs()).max(start + 10.0 * self.column.step()).max(4.0).clamp(least, most)
    }

    fn on_step(&self, value: f64) -> f64 {
        let per_unit = self.column.step().recip().round();
        (value * per_unit).round() / per_unit
    }

    fn grid(&self, span: &RangeInclusive<f64>) -> Vec<f64> {
        let at = |step| span.start() + (span.end() - span.start()) * f64::from(step) / f64::from(SWEEP_STEPS);
        let mut values: Vec<_> = (0..=SWEEP_STEPS).map(|step| self.on_step(at(step))).collect();
        values.dedup();
        values
    }

    pub fn measure(&mut self, value: f64) -> Measurement {
        self.sample(value, Goal::TRIALS)
    }

    pub(crate) fn sample(&mut self, value: f64, trials: u64) -> Measurement {
        let value = self.column.of_number(value);
        let edit = self.copy.find(Kind::Item, &self.id).map(|(key, record)| self.column.assigning(key, record, value));
        match edit.map(|edit| self.copy.apply(&edit, None)) {
            Some(Ok(_)) => {
                let bench = Bench { catalog: self.copy.catalog().clone(), ..self.bench.clone() };
                self.probe.measure(&bench, 0..trials)
            }
            Some(Err(cause)) => Measurement::refused(cause),
            None => Measurement::refused("The record cannot be tried"),
        }
    }

    /// Reports the points so far, until they are all there or `report` returns false.
    pub fn sweep(&mut self, span: &RangeInclusive<f64>, mut report: impl FnMut(&[(f64, Measurement)]) -> bool) {
        let mut points = Vec::new();
        for value in self.grid(span) {
            points.push((value, self.measure(value)));
            if !report(&points) {
                return;
            }
        }
    }

    /// Results need not rise or fall steadily, so this scans first, and then closes in.
    pub fn solve(&mut self, goal: &Goal) -> Solution {
        let span = self.span();
        let (least, most) = self.column.bounds();
        let current = self.current;
        let beyond =
            (1..=DOUBLINGS).flat_map(|doublings| [1.0, -1.0].map(|sign| sign * span.end() * 2_f64.powi(doublings)));
        let mut values: Vec<_> =
            beyond.filter(|value| *value > 0.0 || current < 0.0).map(|value| value.clamp(least, most)).collect();
        values.extend(self.grid(&span).into_iter().chain([current]));
        values.sort_by(f64::total_cmp);
        values.dedup();
        let mut points: Vec<_> = values.iter().map(|value| (*value, self.measure(*value))).collect();

        let side = |point: &(f64, Measurement)| goal.excess(&point.1).map(|excess| excess.partial_cmp(&0.0));
        let is_met = |point: &&(f64, Measurement)| goal.excess(&point.1) == Some(0.0);
        let distance = |value: f64| (value - current).abs();
        let nearest_met = |points: &[(f64, Measurement)]| {
            points.iter().filter(is_met).min_by(|left, right| distance(left.0).total_cmp(&distance(right.0))).cloned()
        };
        // Between two neighbours on different sides of a bound lies its edge.
        for _ in 0..2 * MOST_HALVINGS {
            let best = nearest_met(&points).map_or(f64::MAX, |(value, _)| distance(value));
            let mut splits = Vec::new();
            for (place, pair) in points.windows(2).enumerate() {
                let low = pair[0].0;
                let high = pair[1].0;
                let middle = self.on_step((low + high) / 2.0);
                let could_be_nearer = distance(low).min(distance(high)) < best;
                if side(&pair[0]) != side(&pair[1]) && low < middle && middle < high && could_be_nearer {
                    splits.push((place + 1, middle));
                }
            }
            let nearest = splits.into_iter().min_by(|left, right| distance(left.1).total_cmp(&distance(right.1)));
            let Some((place, middle)) = nearest else { break };
            points.insert(place, (middle, self.measure(middle)));
        }
        if let Some((value, measurement)) = nearest_met(&points) {
            return Solution::Found(value, measurement);
        }
        let miss = |point: &(f64, Measurement)| (goal.excess(&point.1).map_or(f64::MAX, f64::abs), distance(point.0));
        let nearest = points
            .into_iter()
            .min_by(|left, right| miss(left).partial_cmp(&miss(right)).unwrap_or(std::cmp::Ordering::Equal));
        Solution::None(values[0]..=values[values.len() - 1], nearest.filter(|point| miss(point).0 < f64::MAX))
    }
}
