//! What a change of definitions does in play.

mod definitions;
mod effects;
mod figure_change;
mod gauges;
mod records;
mod trial_subjects;

use std::collections::BTreeSet;
use std::sync::Arc;

pub use definitions::Definitions;
use definitions::RecordIdentity;
pub use figure_change::FigureChange;
use proofhouse_project::{Group, Kind, Resolved, cast};
use rayon::prelude::*;
use records::{RecordChange, record_change};
use serde::Serialize;
use trial_subjects::TrialSubject;

use crate::{Arena, Lane};

/// With more things to try, as after a change to a rule set, each gets fewer trials.
const MOST_TRIED_IN_FULL: usize = 24;

#[derive(Clone, Debug, Default, Serialize)]
pub struct Diff {
    pub records: Vec<RecordChange>,
    /// The figures that really changed.
    pub play: Vec<PlayChange>,
    /// Those that may have changed by more than 5%, though the trials could not tell.
    pub too_close_to_call: Vec<PlayChange>,
}

#[derive(Clone, Debug, Serialize)]
pub struct PlayChange {
    pub id: String,
    pub name: String,
    /// `item`, `affix`, `fault`, `loadout` or `scenario`.
    pub kind: &'static str,
    /// For an affix, a fault, a round or a gun mod, the id of the item that it was tried on.
    pub on: Option<String>,
    pub figures: Vec<FigureChange>,
    #[serde(skip)]
    pub(crate) group: Group,
}

impl PlayChange {
    pub fn figure_names(&self) -> String {
        self.figures.iter().map(|figure| figure.name.as_str()).collect::<Vec<_>>().join(", ")
    }

    /// Such as "bolt_rifle" or "echo on coil_rifle".
    pub fn ids(&self) -> String {
        self.on.as_ref().map_or_else(|| self.id.clone(), |item_id| format!("{} on {item_id}", self.id))
    }
}

impl Diff {
    /// Both sides run the same seeded trials, so what did not change differs by exactly nothing.
    pub fn between(old: &Definitions, new: &Definitions) -> Self {
        let is_own =
            |(identity, (_, is_own)): (&RecordIdentity, &(Arc<Resolved>, bool))| is_own.then(|| identity.clone());
        let identities: BTreeSet<_> = old.records.iter().chain(&new.records).filter_map(is_own).collect();
        let change_of = |identity: RecordIdentity| {
            let [before, after] =
                [old, new].map(|side| side.records.get(&identity).map(|(record, _)| Arc::clone(record)));
            Some((identity, record_change(before, after)?))
        };
        let mut records: Vec<_> = identities.into_iter().filter_map(change_of).collect();
        if records.is_empty() {
            return Self::default();
        }

        let is_cast_same = |id: &&str| old.catalog.characters.get(*id) == new.catalog.characters.get(*id);
        let is_bench_same = [cast::WIELDER, cast::TARGET].iter().all(is_cast_same) && old.rules == new.rules;
        let changed: BTreeSet<_> = records.iter().map(|(identity, _)| identity.clone()).collect();
        let subjects = TrialSubject::all_touched([old, new], &changed, is_bench_same);
        let arenas = [old, new].map(|side| Arena::uncached(&side.bench()));
        let is_brief = subjects.len() > MOST_TRIED_IN_FULL;
        let tried: Vec<_> =
            subjects.par_iter().with_max_len(1).map(|subject| subject.changes(&arenas, is_brief)).collect();

        for (identity, change) in records.iter_mut().filter(|(_, change)| change.status != "inherited") {
            let is_of_bench = !is_bench_same && matches!(identity.0, Kind::RuleSet | Kind::Character);
            let affected =
                subjects.iter().zip(&tried).filter(|(subject, _)| is_of_bench || subject.sources.contains(identity));
            let of_items =
                affected.map(|(_, [real, _])| real).filter(|real| real.group != Group::Other(Kind::Scenario));
            change.effects = effects::in_sentences(of_items);
            if identity.0 == Kind::MartialBonus && !is_of_bench {
                change.effects.push("Not measured: the default wielder uses no martial art".into());
            }
        }
        records.sort_by_key(|(_, change)| change.status == "inherited");
        let listed = |place: usize| {
            tried.iter().map(|changes| &changes[place]).filter(|change| !change.figures.is_empty()).cloned().collect()
        };
        Self {
            records: records.into_iter().map(|(_, change)| change).collect(),
            play: listed(0),
            too_close_to_call: listed(1),
        }
    }

    pub fn method() -> String {
        format!(
            "Figures are for the default wielder and target at {} m or the gun's range, and in the standard encounters \
             and your scenarios. A weapon is held with the other hand free, unless a figure says one-hand. Both sides \
             run the same seeded trials, and a change is listed only if it clears their noise. Trials stop once that \
             is clear, so a figure may be a few per cent from the one on the range.",
            Lane::default().distance_m
        )
    }
}
