//! One figure on both sides, and whether it moved.

use serde::Serialize;

use crate::statistics::{Confidence, Sampled};
use crate::{Clarity, Difference};

/// One figure on one side.
#[derive(Clone, Debug)]
pub(super) struct Figure {
    pub name: String,
    pub unit: &'static str,
    /// None where the item cannot attack, or seldom kills.
    pub sampled: Option<Sampled>,
    /// For a time to kill, the percentage of trials with a kill, which decides whether there is one.
    pub kills: Option<Sampled>,
    pub is_better_low: Option<bool>,
}

impl Figure {
    pub fn exact(name: impl Into<String>, value: f64, unit: &'static str) -> Self {
        Self { name: name.into(), unit, sampled: Some(Sampled::exact(value)), kills: None, is_better_low: None }
    }
}

/// A figure is absent where the item cannot attack, or seldom kills.
#[derive(Clone, Debug, Serialize)]
pub struct FigureChange {
    pub name: String,
    pub before: Option<f64>,
    pub after: Option<f64>,
    /// The interval of the change, if it was sampled on both sides.
    pub change_between: Option<[f64; 2]>,
    #[serde(skip)]
    pub(crate) unit: &'static str,
    #[serde(skip)]
    pub(crate) decimals: usize,
    /// Whether it is of something that has just been added, and so has nothing to be compared with.
    #[serde(skip)]
    pub(super) is_new: bool,
    /// None where that is a matter of taste.
    #[serde(skip)]
    pub is_better: Option<bool>,
}

impl FigureChange {
    pub(super) fn between(
        before: Option<&Figure>,
        after: Option<&Figure>,
        confidence: Confidence,
    ) -> Option<(Self, Clarity)> {
        let figure = after.or(before)?;
        let [sampled_before, sampled_after] =
            [before, after].map(|side| side.and_then(|figure| figure.sampled.as_ref()));
        let [kills_before, kills_after] = [before, after].map(|side| side.and_then(|figure| figure.kills.as_ref()));
        let difference =
            sampled_before.zip(sampled_after).map(|(before, after)| Difference::between(before, after, confidence));
        // A tenth would hide or exaggerate the change of a small figure.
        let is_small = [sampled_before, sampled_after]
            .into_iter()
            .flatten()
            .any(|sampled| sampled.value != 0.0 && sampled.value.abs() < 1.0);
        let decimals = if is_small { 2 } else { 1 };
        let scale = 10_f64.powi(decimals);
        let rounded = |value: f64| (scale * value).round() / scale + 0.0;
        let [before, after] = [sampled_before, sampled_after].map(|side| side.map(|sampled| rounded(sampled.value)));
        let clarity = match (difference, kills_before.zip(kills_after)) {
            (None, _) if before == after => Clarity::Same,
            // Near the line, luck alone can give or take a time to kill.
            (None, Some((before, after))) => match Difference::between(before, after, confidence).clarity {
                Clarity::Real => Clarity::Real,
                _ => Clarity::TooClose,
            },
            (None, None) => Clarity::Real,
            (Some(_), _) if before == after => Clarity::Negligible,
            (Some(difference), _) => difference.clarity,
        };
        let change = difference.map(|difference| difference.change).filter(|change| change.low < change.high);
        let figure_change = Self {
            name: figure.name.clone(),
            before,
            after,
            change_between: change.map(|change| [change.low, change.high].map(|end| (100.0 * end).round() / 100.0)),
            unit: figure.unit,
            decimals: decimals as usize,
            is_new: false,
            is_better: figure.is_better_low.map(|is_better_low| match before.zip(after) {
                Some((before, after)) => (after < before) == is_better_low,
                None => after.is_some(),
            }),
        };
        Some((figure_change, clarity))
    }

    pub(super) fn of_new_record(self) -> Self {
        Self { is_new: true, is_better: None, ..self }
    }

    /// Before and after.
    pub fn sides(&self) -> [String; 2] {
        [self.before, self.after].map(|value| {
            value.map_or(if self.is_new { "–" } else { "none" }.into(), |value| {
                format!("{value:.*}{}", self.decimals, self.unit)
            })
        })
    }

    /// Such as "+12%", or "+12 points" for a figure that is itself a percentage. Empty unless both sides have the figure.
    pub fn percent_text(&self) -> String {
        if let Some((before, after)) = self.before.zip(self.after).filter(|_| self.unit == "%") {
            return format!("{:+.1} points", after - before);
        }
        let pair = self.before.zip(self.after).filter(|(before, _)| *before > 0.0);
        pair.map(|(before, after)| format!("{:+.0}%", 100.0 * (after / before - 1.0))).unwrap_or_default()
    }

    pub fn text(&self) -> String {
        let [before, after] = self.sides();
        if self.is_new { format!("{} {after}", self.name) } else { format!("{} {before} → {after}", self.name) }
    }
}
