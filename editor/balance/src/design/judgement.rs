//! A verdict with the figures behind it, for showing.

use proofhouse_project::Kind;

use super::edges::Contest;
use super::{Dominance, Entrant, Jury, LOOKS, Novelty, Subject};
use crate::statistics::Confidence;
use crate::{Arena, Axis, Build, Estimate};

/// What was measured on one axis, and of what.
#[derive(Clone, Debug)]
pub struct Reading {
    pub axis: Axis,
    pub estimate: Estimate,
    /// The way of using the weapon that did best.
    pub build: Build,
}

impl Reading {
    pub(super) fn of(arena: &Arena, entrant: &Entrant, axis: Axis, trials: u64) -> Self {
        let estimate = entrant.reading(arena, axis, trials).estimate(Confidence::USUAL).mapped(|end| end.max(0.0));
        Self { axis, estimate, build: entrant.best_way(arena, axis, trials).build.clone() }
    }

    pub fn text(&self) -> String {
        self.axis.text(self.estimate.value)
    }

    /// Such as "Crowd: 31 kills/min against 12 kills/min".
    pub(super) fn against(&self, other: &Self) -> String {
        format!("{}: {} against {}", self.axis.title(), self.text(), other.text())
    }
}

#[derive(Clone, Debug)]
pub struct Profile {
    pub kind: Kind,
    pub id: String,
    pub name: String,
    /// Two profiles of one judgement have the same axes in the same order.
    pub readings: Vec<Reading>,
}

impl Profile {
    pub fn reading(&self, axis: Axis) -> Option<&Reading> {
        self.readings.iter().find(|reading| reading.axis == axis)
    }
}

/// A weapon beside the one that is most like it.
#[derive(Clone, Debug)]
pub struct Judgement {
    pub profile: Profile,
    /// The rival that leaves it no edge if there is one, and else the nearest.
    pub rival: Option<Profile>,
    pub novelty: Novelty,
    /// The axes on which it clearly has an edge over the rival, the greatest first.
    pub edges: Vec<Axis>,
    /// The axis that the verdict on its novelty rests on.
    pub deciding_axis: Option<Axis>,
    pub dominance: Option<Dominance>,
    /// Of each fight.
    pub trials: u64,
}

impl Jury {
    /// None if there is no such record.
    pub fn judgement(&self, subject: &Subject) -> Option<Judgement> {
        let entrant = Entrant::new(&self.arena, subject)?;
        let closest = self.closest_contest(&entrant);
        let least_trials = closest.as_ref().map_or(0, |(_, contest)| contest.trials);
        let look = LOOKS.iter().skip(1).find(|look| look.trials >= least_trials)?;
        let mut axes = entrant.class.axes();
        axes.extend(entrant.has_best_affixes().then_some(Axis::WithAffixes));
        let profile_of = |side: &Entrant| Profile {
            kind: side.kind,
            id: side.id.clone(),
            name: side.name.clone(),
            readings: axes.iter().map(|axis| Reading::of(&self.arena, side, *axis, look.trials)).collect(),
        };
        let edges = match &closest {
            Some((rival, contest)) if contest.novelty == Novelty::AddsDecision => {
                let shown = Contest::all_edges(&self.arena, &entrant, rival, &axes, look);
                if shown.is_empty() { contest.edges.clone() } else { shown }
            }
            _ => Vec::new(),
        };
        Some(Judgement {
            profile: profile_of(&entrant),
            rival: closest.as_ref().map(|(rival, _)| profile_of(rival)),
            novelty: closest.as_ref().map_or(Novelty::AddsDecision, |(_, contest)| contest.novelty),
            deciding_axis: edges.first().copied().or(closest.map(|(_, contest)| contest.best_axis)),
            edges,
            dominance: self.dominance(&entrant),
            trials: look.trials,
        })
    }
}

/// For a weapon that has no clear edge, with no full stop. `rival` is what to call that.
pub(super) fn no_edge_sentence(novelty: Novelty, rival: &str, [best, rivals]: [&Reading; 2]) -> String {
    // A lead that is no edge was taken off as overall strength.
    let is_stronger = best.axis.grows_with_strength() && best.estimate.low > rivals.estimate.high;
    let claim = match novelty {
        Novelty::TooClose => format!("It is too close to call whether it adds a decision beside {rival}"),
        Novelty::HasTwin => format!("It earns its place, but {rival} is nearly the same and adds nothing to it"),
        _ if is_stronger => format!("It adds no decision beside {rival}: where it leads, it is only stronger"),
        _ => format!("It adds no decision: {rival} is as good, or nearly the same, on every axis"),
    };
    format!("{claim}. Its best case is {}", best.against(rivals))
}

impl Judgement {
    /// Whether it is over the line of dominance, or too close to call, in words.
    pub fn dominance_verdict(&self) -> Option<String> {
        let dominance = self.dominance.as_ref()?;
        Some(format!("{}.", dominance.sentence("It", &format!("the {}", dominance.median_weapon.1))))
    }

    /// Which decisions it adds, in words.
    pub fn verdict(&self) -> String {
        let (Some(rival), Some(deciding_axis)) = (&self.rival, self.deciding_axis) else {
            return "Nothing else of its class has a design, so it has no rival yet.".into();
        };
        let readings = |axis| Some([self.profile.reading(axis)?, rival.reading(axis)?]);
        let rival_name = format!("the {}", rival.name);
        if self.edges.is_empty() {
            let sentence = readings(deciding_axis).map(|best| no_edge_sentence(self.novelty, &rival_name, best));
            return format!("{}.", sentence.unwrap_or_default());
        }
        let mut greatest_of_each: Vec<Axis> = Vec::new();
        for axis in &self.edges {
            if greatest_of_each.iter().all(|earlier| earlier.decision() != axis.decision()) {
                greatest_of_each.push(*axis);
            }
        }
        let reason = |[own, rivals]: [&Reading; 2]| {
            format!("{} ({})", own.axis.decision().name(), own.against(rivals).to_lowercase())
        };
        let reasons: Vec<_> = greatest_of_each.into_iter().take(2).filter_map(readings).map(reason).collect();
        format!("Beside {rival_name}, it adds a decision of {}.", reasons.join(", and of "))
    }
}
