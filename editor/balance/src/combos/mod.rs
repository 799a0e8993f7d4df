//! A search of weapons, affixes and second weapons for what is broken.
//!
//! There are too many combinations to try each well. So the weapons are tried alone, then with each affix, then with sets
//! of the affixes that did something, then with partners. The best of those go on to ever more trials (successive
//! halving), and only the last few are given a verdict.

mod candidates;
mod combination;
mod idle;
mod loops;
mod race;

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

pub use combination::Combination;
pub use idle::IdleAffix;
pub use loops::{Loop, LoopKind};
pub use race::Combo;
use rayon::prelude::*;

use crate::arena::Tried;
use crate::{Arena, Bench, Roster};

/// So many pieces of work are done between two reports, or a hundredth of a stage if that is more.
const LEAST_BATCH: usize = 16;

#[derive(Clone, Debug, Default)]
pub struct ComboReport {
    /// The strongest first.
    pub combos: Vec<Combo>,
    pub loops: Vec<Loop>,
    pub idle_affixes: Vec<IdleAffix>,
    /// How many combinations have had a trial.
    pub tried_count: usize,
    /// What is being done.
    pub stage: &'static str,
    /// From 0 to 1.
    pub progress: f64,
    pub is_finished: bool,
}

impl ComboReport {
    /// What to say of an empty list of combinations.
    pub fn why_empty(&self) -> &'static str {
        match self.tried_count {
            0 => "There was nothing to try: the project has no weapon or affix of its own that works with another.",
            _ => "No combination is stronger than its parts.",
        }
    }

    pub fn method(roster: &Roster) -> String {
        format!(
            "Strength is enemies put down a minute by the default wielder, as a geometric mean over the standard \
             encounters. A combination is broken if it is at least {} times as strong as its strongest part.",
            roster.settings.combo_ratio
        )
    }
}

/// A part of the search, with the span of the progress that it stands for.
#[derive(Clone, Copy)]
struct Stage {
    title: &'static str,
    progress: [f64; 2],
}

struct Search<'a> {
    arena: Arena,
    roster: &'a Roster,
    tried: Mutex<HashMap<Combination, Arc<Tried>>>,
    is_cancelled: AtomicBool,
}

/// Hands over the report so far again and again. The search stops once that returns false, with what it has.
pub fn search_combos(bench: &Bench, roster: &Roster, mut on_report: impl FnMut(&ComboReport) -> bool) -> ComboReport {
    let search = Search { arena: Arena::uncached(bench), roster, tried: Mutex::default(), is_cancelled: false.into() };
    let mut report = ComboReport::default();
    search.run(&mut report, &mut on_report);
    if !search.is_cancelled.load(Ordering::Relaxed) {
        report.is_finished = true;
        report.progress = 1.0;
        on_report(&report);
    }
    report
}

type OnReport<'a> = &'a mut dyn FnMut(&ComboReport) -> bool;

impl Search<'_> {
    fn run(&self, report: &mut ComboReport, on_report: OnReport<'_>) {
        let singles = self.with_one_affix();
        let linked = self.linked_affixes(&singles);
        let stage = Stage { title: "Trying each affix on each weapon", progress: [0.0, 0.08] };
        let idle = self.in_batches(
            (stage, &singles),
            (report, on_report),
            |single| self.idle_affix(single, &linked),
            |report, idle| {
                report.idle_affixes = idle.iter().flatten().cloned().collect();
            },
        );
        let working: Vec<_> =
            singles.into_iter().zip(idle).filter_map(|(single, idle)| idle.is_none().then_some(single)).collect();

        let mut candidates = self.with_affix_sets(&working);
        candidates.extend(linked);
        candidates.sort();
        candidates.dedup();
        let stage = Stage { title: "Trying sets of affixes", progress: [0.08, 0.2] };
        let mut screened = self.screen((stage, &candidates), (report, on_report), &[]);
        let pairs = self.with_partners(&working, &screened);
        let stage = Stage { title: "Trying second weapons", progress: [0.2, 0.55] };
        screened.extend(self.screen((stage, &pairs), (report, on_report), &screened));

        candidates.extend(pairs);
        candidates.extend(self.own_weapon_ids().map(Combination::bare));
        let stage = Stage { title: "Looking for loops", progress: [0.55, 0.65] };
        self.in_batches(
            (stage, &candidates),
            (report, on_report),
            |candidate| self.loops_of(candidate),
            |report, loops| {
                report.loops = loops::without_repeats(loops.iter().flatten());
            },
        );
        self.race(screened, report, on_report);
    }

    /// Works through a list on all cores. After each batch, `show` puts the results so far into the report.
    fn in_batches<Item: Sync, Result: Send>(
        &self,
        (stage, items): (Stage, &[Item]),
        (report, on_report): (&mut ComboReport, OnReport<'_>),
        work: impl Fn(&Item) -> Result + Sync,
        mut show: impl FnMut(&mut ComboReport, &[Result]),
    ) -> Vec<Result> {
        let mut results = Vec::new();
        for batch in items.chunks(LEAST_BATCH.max(items.len() / 100)) {
            if self.is_cancelled.load(Ordering::Relaxed) {
                break;
            }
            results.par_extend(batch.par_iter().with_max_len(1).map(&work));
            show(report, &results);
            let [from, to] = stage.progress;
            report.stage = stage.title;
            report.progress = from + (to - from) * results.len() as f64 / items.len() as f64;
            self.is_cancelled.store(!on_report(report), Ordering::Relaxed);
        }
        results
    }

    fn tried(&self, combination: &Combination) -> Arc<Tried> {
        let known = self.tried.lock().unwrap_or_else(PoisonError::into_inner).get(combination).cloned();
        known.unwrap_or_else(|| {
            let tried = Arc::new(self.best_way(combination));
            Arc::clone(
                self.tried.lock().unwrap_or_else(PoisonError::into_inner).entry(combination.clone()).or_insert(tried),
            )
        })
    }

    /// In single shots or in bursts, whichever is the stronger.
    fn best_way(&self, combination: &Combination) -> Tried {
        const TRIALS: u64 = 4;
        let build = combination.build(&self.arena);
        let Some(in_bursts) = build.in_bursts(&self.arena) else { return Tried::new(build) };
        let [single, bursts] = [build, in_bursts].map(Tried::new);
        let strength = |tried: &Tried| tried.strength(&self.arena, TRIALS).value;
        if strength(&bursts) > strength(&single) { bursts } else { single }
    }
}
