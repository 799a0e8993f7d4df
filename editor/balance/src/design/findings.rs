//! The verdicts on a project's own weapons, as findings.

use proofhouse_project::{Kind, Severity, SimulatedFinding};
use proofhouse_rules::{Design, Gear, Item, Kit};
use rayon::prelude::*;

use super::claims::{self, Mismatch};
use super::edges::{Contest, EdgeRule};
use super::judgement::no_edge_sentence;
use super::{Class, Entrant, FIRST_TRIALS, Jury, Novelty, Reading, melee_claims};
use crate::Axis;

const TOO_CLOSE: &str = "too-close-to-call";

fn finding(entrant: &Entrant, code: &'static str, pointer: &str, message: String) -> SimulatedFinding {
    let severity = if code == "design-mismatch" { Severity::Warning } else { Severity::Note };
    SimulatedFinding { kind: entrant.kind, id: entrant.id.clone(), code, severity, pointer: pointer.into(), message }
}

fn finding_of_mismatch(entrant: &Entrant, code: &'static str, mismatch: Mismatch) -> SimulatedFinding {
    match mismatch.is_clear {
        true => finding(entrant, code, mismatch.pointer, mismatch.message),
        false => finding(
            entrant,
            TOO_CLOSE,
            mismatch.pointer,
            format!("{}. That is too near the line to call", mismatch.message),
        ),
    }
}

/// The kinds of its payloads and of its secondary.
fn traits_of(gear: &Gear) -> Vec<&'static str> {
    let payloads = gear.forms().iter().flat_map(|form| &form.payloads).map(|payload| payload.kind.name());
    payloads.chain(gear.secondary().map(|secondary| secondary.kind.name())).collect()
}

impl Jury {
    pub fn findings(&self) -> Vec<SimulatedFinding> {
        // Every contest asks which rivals are dominant, so that is settled first, on all cores.
        (0..self.entrants.len()).into_par_iter().with_max_len(1).for_each(|place| _ = self.is_dominant(place));
        let entrants = self.entrants.par_iter().with_max_len(1).enumerate();
        let own = entrants.filter(|(_, entrant)| self.roster.is_own(entrant.kind, &entrant.id));
        own.flat_map_iter(|(place, entrant)| self.findings_on(place, entrant)).collect()
    }

    fn findings_on(&self, place: usize, entrant: &Entrant) -> Vec<SimulatedFinding> {
        let mut findings = Vec::new();
        let item = self.arena.bench().catalog.items.get(&entrant.id).filter(|_| entrant.kind == Kind::Item);
        if let Some((item, design)) = item.and_then(|item| Some((item, item.design()?))) {
            findings.extend(self.findings_on_claims(entrant, item, design));
        }
        if let Some(Some(dominance)) = self.dominances[place].get() {
            let code = if dominance.is_clear { "dominant-weapon" } else { TOO_CLOSE };
            let message = dominance.sentence(&format!("`{}`", entrant.id), &format!("`{}`", dominance.median_weapon.0));
            if !self.holds_dominant_weapon(entrant) {
                findings.push(finding(entrant, code, "/design", message));
            }
        }
        if entrant.is_designed && !entrant.is_named && !self.is_dominant(place) {
            findings.extend(self.finding_on_novelty(entrant));
        }
        findings
    }

    /// Such a loadout would only repeat the finding on that weapon.
    fn holds_dominant_weapon(&self, entrant: &Entrant) -> bool {
        let sets = self.arena.bench().catalog.loadouts.get(&entrant.id).filter(|_| entrant.kind == Kind::Loadout);
        let is_reported = |id: &String| {
            let place = self.entrants.iter().position(|other| other.kind == Kind::Item && other.id == *id);
            self.roster.is_own(Kind::Item, id) && place.is_some_and(|place| self.is_dominant(place))
        };
        sets.is_some_and(|sets| sets.holds.iter().chain(&sets.second_set).any(|kit| is_reported(&kit.item)))
    }

    fn findings_on_claims(&self, entrant: &Entrant, item: &Item, design: &Design) -> Vec<SimulatedFinding> {
        let of_mismatch = |mismatch| finding_of_mismatch(entrant, "design-mismatch", mismatch);
        if entrant.class != Class::Gun {
            return melee_claims::mismatches(self.arena.bench(), item, design).into_iter().map(of_mismatch).collect();
        }
        let mut findings: Vec<_> =
            claims::mismatches(&self.arena, entrant, design).into_iter().map(of_mismatch).collect();
        if design.hands > 1 {
            findings.extend(self.finding_on_two_hands(entrant));
        }
        let affix_ids: std::collections::BTreeSet<_> =
            item.fixed_affixes().iter().chain(&design.best_affixes).collect();
        let hidden = affix_ids.into_iter().filter_map(|affix_id| claims::hidden_rhythm(&self.arena, item, affix_id));
        findings.extend(hidden.map(|mismatch| finding_of_mismatch(entrant, "affix-hides-rhythm", mismatch)));
        findings
    }

    fn best_case(&self, entrant: &Entrant, rival: &Entrant, contest: &Contest) -> [Reading; 2] {
        [entrant, rival].map(|side| Reading::of(&self.arena, side, contest.best_axis, contest.trials))
    }

    fn finding_on_novelty(&self, entrant: &Entrant) -> Option<SimulatedFinding> {
        let (rival, contest) = self.closest_contest(entrant)?;
        let code = match contest.novelty {
            Novelty::AddsDecision | Novelty::HasTwin => return None,
            Novelty::TooClose => TOO_CLOSE,
            Novelty::AddsNothing => "no-new-decision",
        };
        let rival_name = if rival.id == entrant.id { format!("its {}", rival.name) } else { format!("`{}`", rival.id) };
        let message =
            no_edge_sentence(contest.novelty, &rival_name, self.best_case(entrant, &rival, &contest).each_ref());
        Some(finding(entrant, code, "/design", message))
    }

    /// Looks for a one-handed gun, a pair of which leaves a two-handed one no edge.
    fn finding_on_two_hands(&self, entrant: &Entrant) -> Option<SimulatedFinding> {
        let traits_by_id = |id: &str| self.arena.gear(&Kit::new(id)).map(|gear| traits_of(&gear)).unwrap_or_default();
        let traits = traits_by_id(&entrant.id);
        let against_pair = |rival: &Entrant| {
            let is_one_handed = rival.reading(&self.arena, Axis::FreeHands, FIRST_TRIALS).value > 0.0;
            let rival_traits = traits_by_id(&rival.id);
            if !is_one_handed || !traits.iter().all(|kind| rival_traits.contains(kind)) {
                return None;
            }
            let pair = rival.paired(&self.arena);
            let contest = Contest::of(&self.arena, entrant, &pair, EdgeRule::Force);
            (contest.novelty != Novelty::AddsDecision).then_some((pair, contest))
        };
        let contests = self.rivals_of(entrant).into_iter().filter_map(|rival| against_pair(&rival));
        let (pair, contest) = contests.min_by_key(|(_, contest)| std::cmp::Reverse(contest.novelty))?;
        let [best, pairs] = self.best_case(entrant, &pair, &contest);
        let message = format!(
            "It has no edge in force, reach, defence, secondary or payload over a pair of `{}`. Its best case is {}",
            pair.id,
            best.against(&pairs)
        );
        let mismatch =
            Mismatch { pointer: "/design/hands", message, is_clear: contest.novelty == Novelty::AddsNothing };
        Some(finding_of_mismatch(entrant, "two-hands-no-edge", mismatch))
    }
}
