//! Whether one weapon has anything that a rival has not (rules W7 and W9).

use super::{Entrant, FIRST_TRIALS, LOOKS};
use crate::statistics::{Confidence, LineSide, Look, Sampled};
use crate::{Arena, Axis};

/// A reading is an edge if it is this many times the rival's.
const EDGE_RATIO: f64 = 1.25;
/// No tempo is better than another, but one this many times another is played differently.
const OTHER_TEMPO_RATIO: f64 = 1.6;

/// From the best for a weapon to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Novelty {
    AddsDecision,
    /// Neither has an edge over the other, and it is the rival that is redundant.
    HasTwin,
    TooClose,
    AddsNothing,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum EdgeRule {
    /// On any axis, once a lead in overall strength is taken off.
    Decision,
    /// In force, reach or holding an enemy off, with no such allowance.
    Force,
}

pub(super) struct Contest {
    pub novelty: Novelty,
    /// The axes on which it clearly has an edge, the greatest first.
    pub edges: Vec<Axis>,
    /// Where it leads by most, or trails by least.
    pub best_axis: Axis,
    /// How many it took.
    pub trials: u64,
}

/// How far one leads on an axis, in edges: 1 is the line.
struct Lead {
    axis: Axis,
    edges: f64,
    side: LineSide,
}

struct Pairing<'a> {
    arena: &'a Arena,
    entrant: &'a Entrant,
    rival: &'a Entrant,
    rule: EdgeRule,
}

impl Pairing<'_> {
    /// Power is not a decision, so what one is stronger by all round is taken off. Being weaker earns nothing.
    fn allowance(&self, trials: u64) -> Sampled {
        if self.rule == EdgeRule::Force {
            return Sampled::default();
        }
        let lead =
            self.entrant.strength_score(self.arena, trials).minus(&self.rival.strength_score(self.arena, trials));
        if lead.value > 0.0 { lead } else { Sampled::default() }
    }

    fn leads(&self, axes: &[Axis], look: Look) -> Vec<Lead> {
        let needs_allowance = axes.iter().any(|axis| axis.grows_with_strength());
        let allowance = if needs_allowance { self.allowance(look.trials) } else { Sampled::default() };
        let lead_on = |axis: &Axis| {
            let [score, rival_score] =
                [self.entrant, self.rival].map(|side| side.score(self.arena, *axis, look.trials));
            let lead = score.minus(&rival_score);
            let in_edges = match axis {
                Axis::Tempo => lead.times(lead.value.signum() / libm::log(OTHER_TEMPO_RATIO)),
                _ if axis.grows_with_strength() => lead.minus(&allowance).times(1.0 / libm::log(EDGE_RATIO)),
                _ => lead.times(1.0 / libm::log(EDGE_RATIO)),
            };
            Lead { axis: *axis, edges: in_edges.value, side: in_edges.estimate(look.confidence).side_of(1.0) }
        };
        axes.iter().map(lead_on).collect()
    }

    fn axes(&self) -> Vec<Axis> {
        let mut axes = self.entrant.class.axes();
        if self.rule == EdgeRule::Force {
            axes.retain(|axis| axis.grows_with_strength() || matches!(axis, Axis::Reach | Axis::HoldsBack));
        }
        axes
    }

    /// Tries the axes that are still open, the most promising first, and stops at the first edge.
    fn look_again(&self, leads: &mut [Lead], look: Look) {
        leads.sort_by(|first, second| second.edges.total_cmp(&first.edges));
        // The first look is too short to rule anything out for good.
        for lead in leads.iter_mut().filter(|lead| look.number == 1 || lead.side == LineSide::Across) {
            *lead = self.leads(&[lead.axis], look).remove(0);
            if lead.side == LineSide::Above {
                return;
            }
        }
    }
}

impl Contest {
    /// Samples until it is clear whether there is an edge, or the budget is spent.
    pub fn of(arena: &Arena, entrant: &Entrant, rival: &Entrant, rule: EdgeRule) -> Self {
        let pairing = Pairing { arena, entrant, rival, rule };
        let mut leads = Vec::new();
        let ask = |look: Look| {
            match look.number {
                0 => leads = pairing.leads(&pairing.axes(), look),
                _ => pairing.look_again(&mut leads, look),
            }
            let has_edge = leads.iter().any(|lead| lead.side == LineSide::Above);
            if look.number == 1 && !has_edge && rule == EdgeRule::Decision && entrant.has_best_affixes() {
                leads.extend(pairing.leads(&[Axis::WithAffixes], look));
            }
            Self::of_leads(&mut leads, look.trials)
        };
        LOOKS.settle(ask, |contest| contest.novelty != Novelty::TooClose)
    }

    /// Every edge that so many trials show, and not only the first that is found.
    pub fn all_edges(arena: &Arena, entrant: &Entrant, rival: &Entrant, axes: &[Axis], look: Look) -> Vec<Axis> {
        let pairing = Pairing { arena, entrant, rival, rule: EdgeRule::Decision };
        Self::of_leads(&mut pairing.leads(axes, look), look.trials).edges
    }

    fn of_leads(leads: &mut [Lead], trials: u64) -> Self {
        leads.sort_by(|first, second| second.edges.total_cmp(&first.edges));
        let edges: Vec<_> = leads.iter().filter(|lead| lead.side == LineSide::Above).map(|lead| lead.axis).collect();
        let novelty = match edges.is_empty() {
            false => Novelty::AddsDecision,
            true if trials > FIRST_TRIALS && leads.iter().all(|lead| lead.side == LineSide::Below) => {
                Novelty::AddsNothing
            }
            true => Novelty::TooClose,
        };
        // A figure that comes from a fight says more than two zeros do.
        let telling = leads.iter().find(|lead| lead.edges != 0.0 || matches!(lead.axis, Axis::In(_) | Axis::Stands(_)));
        let best_axis = edges.first().copied().unwrap_or(telling.unwrap_or(&leads[0]).axis);
        Self { novelty, edges, best_axis, trials }
    }
}

/// How far apart two profiles are at the first look.
pub(super) fn unlikeness(arena: &Arena, entrant: &Entrant, rival: &Entrant) -> f64 {
    let gap = |axis| entrant.first_score(arena, axis).value - rival.first_score(arena, axis).value;
    entrant.class.axes().into_iter().map(|axis| gap(axis).powi(2)).sum()
}

/// None if so many trials do not tell.
pub(super) fn is_stronger(arena: &Arena, entrant: &Entrant, rival: &Entrant, trials: u64) -> Option<bool> {
    let lead = entrant.strength_score(arena, trials).minus(&rival.strength_score(arena, trials));
    let estimate = lead.estimate(Confidence::USUAL);
    (estimate.low > 0.0 || estimate.high < 0.0).then_some(lead.value > 0.0)
}
