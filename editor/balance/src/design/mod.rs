//! Whether a weapon, a shield or a loadout earns its place (rules W1, W7 and W9).

mod claims;
mod dominance;
mod edges;
mod entrant;
mod findings;
mod judgement;
mod melee_claims;
mod roster;

use std::sync::Arc;

pub use dominance::Dominance;
pub use edges::Novelty;
use edges::{Contest, EdgeRule};
pub(crate) use entrant::{Class, Entrant};
pub use judgement::{Judgement, Profile, Reading};
use proofhouse_project::Kind;
use rayon::prelude::*;
pub use roster::{Roster, Subject};

use crate::statistics::Looks;
use crate::{Arena, Bench, ProfileCache};

/// The first look is enough to tell most weapons apart. No finding rests on less than the second.
const LOOKS: Looks = Looks(&[8, 48, 192, 768]);
const FIRST_TRIALS: u64 = LOOKS.0[0];

/// An arsenal in the arena.
pub struct Jury {
    arena: Arena,
    roster: Roster,
    /// Those that anything is compared with.
    entrants: Vec<Arc<Entrant>>,
    medians: dominance::Medians,
    /// For each entrant, once it has been asked.
    dominances: Vec<std::sync::OnceLock<Option<Dominance>>>,
}

impl Jury {
    /// The most trials of one fight that a verdict takes.
    pub const MOST_TRIALS: u64 = LOOKS.0[LOOKS.0.len() - 1];

    /// Runs the first trials of every weapon that is compared with.
    pub fn new(bench: &Bench, roster: Roster, profile_cache: &ProfileCache) -> Self {
        let arena = Arena::new(bench, profile_cache);
        let enter = |subject: &Subject| {
            // What cannot attack would drag every median down to nothing.
            let entrant = Entrant::new(&arena, subject).filter(|entrant| entrant.is_usable(&arena))?;
            let axes = if entrant.is_designed { entrant.class.axes() } else { Vec::new() };
            for axis in axes.into_iter().chain(entrant.class.dominance_axes()) {
                entrant.first_score(&arena, axis);
            }
            Some(Arc::new(entrant))
        };
        let entrants: Vec<_> = roster.peers.par_iter().with_max_len(1).filter_map(enter).collect();
        let medians = dominance::Medians::of(&arena, &entrants);
        Self { dominances: vec![Default::default(); entrants.len()], arena, roster, entrants, medians }
    }

    /// Named weapons are no rivals, since one cannot count on having them. Nor is a dominant one, which beats everything.
    fn rivals_of(&self, entrant: &Entrant) -> Vec<Arc<Entrant>> {
        let is_rival = |(place, other): &(usize, &Arc<Entrant>)| {
            other.class == entrant.class
                && other.id != entrant.id
                && other.is_designed
                && !other.is_named
                && !self.is_dominant(*place)
        };
        let rivals = self.entrants.iter().enumerate().filter(is_rival).map(|(_, other)| Arc::clone(other));
        entrant.first_set_alone(&self.arena).map(Arc::new).into_iter().chain(rivals).collect()
    }

    fn is_dominant(&self, place: usize) -> bool {
        let dominance = self.dominances[place].get_or_init(|| self.dominance(&self.entrants[place]));
        dominance.as_ref().is_some_and(|dominance| dominance.is_clear)
    }

    /// The rival that leaves it no edge, if there is one, and else the one that is most like it.
    fn closest_contest(&self, entrant: &Entrant) -> Option<(Arc<Entrant>, Contest)> {
        let mut rivals: Vec<_> = self
            .rivals_of(entrant)
            .into_iter()
            .map(|rival| (edges::unlikeness(&self.arena, entrant, &rival), rival))
            .collect();
        rivals.sort_by(|first, second| first.0.total_cmp(&second.0));
        let mut closest: Option<(Arc<Entrant>, Contest)> = None;
        for (_, rival) in rivals {
            let mut contest = Contest::of(&self.arena, entrant, &rival, EdgeRule::Decision);
            if contest.novelty != Novelty::AddsDecision && self.came_first(entrant, &rival, contest.trials) {
                contest.novelty = Novelty::HasTwin;
            }
            let is_final = contest.novelty == Novelty::AddsNothing;
            if closest.as_ref().is_none_or(|(_, earlier)| contest.novelty > earlier.novelty) {
                closest = Some((rival, contest));
            }
            if is_final {
                break;
            }
        }
        closest
    }

    /// Of two that have no edge over each other, only one is redundant: the copy, or else the weaker, or else the later id.
    fn came_first(&self, entrant: &Entrant, rival: &Entrant, trials: u64) -> bool {
        if rival.kind != entrant.kind || rival.id == entrant.id || self.roster.descends_from(entrant, rival) {
            return false;
        }
        // A base's weapon gets no finding, so it cannot be the one to blame.
        if !self.roster.is_own(rival.kind, &rival.id) && self.roster.is_own(entrant.kind, &entrant.id) {
            return false;
        }
        if Contest::of(&self.arena, rival, entrant, EdgeRule::Decision).novelty == Novelty::AddsDecision {
            return false;
        }
        self.roster.descends_from(rival, entrant)
            || edges::is_stronger(&self.arena, entrant, rival, trials).unwrap_or(entrant.id < rival.id)
    }
}

impl Roster {
    fn descends_from(&self, entrant: &Entrant, other: &Entrant) -> bool {
        entrant.kind == Kind::Item && self.ancestors.get(&entrant.id).is_some_and(|ids| ids.contains(&other.id))
    }
}
