//! Measuring: stat tables, many trials, and comparisons.
//!
//! Internal to Proofhouse. Every number here is the `rules` crate's, or a count or mean of its
//! outcomes. This crate knows nothing of windows or terminals.

mod arena;
mod arsenal;
mod arsenal_map;
mod breakdown;
mod combos;
mod compare;
mod design;
mod diff;
mod endurance;
mod evidence;
mod fault_study;
mod goal;
mod goal_verdict;
mod grips;
mod judge;
mod lane;
mod measurement;
mod mending;
mod metric;
mod narrate;
mod no_kill;
mod omissions;
mod play;
mod probe;
mod recording;
mod replay;
mod review;
mod rule_change;
mod sheet;
mod shield;
mod shot_mode;
mod situation;
mod statistics;
mod stats;
mod study;
mod summary;
mod sweep_start;
mod table;
mod tuning;
mod wielder;
mod wording;

#[cfg(test)]
mod tests;

pub use arena::{Arena, Axis, Build, Decision, Encounter, ProfileCache, TargetKind};
pub use arsenal::{
    MeasuredColumn, RecordCategory, TableColumn, WeaponMeasurements, derived_value, derived_values, outlier_fences,
};
pub use arsenal_map::{ArsenalMap, MapCell, MapEntry, NeverBest};
pub use breakdown::{Breakdown, DamageFate, TimeUse};
pub use combos::{Combination, Combo, ComboReport, IdleAffix, Loop, LoopKind, search_combos};
pub use compare::Contender;
pub use design::{Dominance, Judgement, Jury, Novelty, Profile, Reading, Roster, Subject};
pub use diff::{Definitions, Diff, FigureChange, PlayChange};
pub use endurance::{Endurance, Lifetime, Siege};
pub use evidence::{Aspect, Evidence, release_name};
pub use fault_study::{Arising, FaultEffect, FaultStudy, ItemUse};
pub use goal::Goal;
pub use goal_verdict::{Standing, Verdict};
pub use grips::{GripRow, Hold, grip_table};
pub use judge::{DesignCheckInput, DesignCheckResults, judge};
pub use lane::{Attack, Lane, Side};
pub use measurement::{Measurement, measure};
pub use mending::{MENDING_SKILLS, MendingRow, mending_curve, mending_table};
pub use metric::Metric;
pub use narrate::{narrate, seconds};
pub use omissions::{
    Omission, attacker_omissions, gun_omissions, item_omissions, melee_omissions, target_omissions, worn_omissions,
};
pub use play::{Choice, HandPlay, PlayError, choices, orders_as_json, with_target};
pub use probe::{Matchup, Probe};
pub use recording::{
    MOST_RECORDED_EVENTS, Recording, Snapshot, TooManyEvents, events_of, record, record_practice, refusals, watch,
};
pub use replay::{OpenReplay, Replay, ReplayError};
pub use review::review_page;
pub use rule_change::{RuleEffect, Switch};
pub use sheet::{CellChange, Import, ImportError, RowProblem, export};
pub use shield::{Threat, ThreatRow, coverage_by_mode, threat_table};
pub use shot_mode::ShotMode;
pub use situation::Situation;
pub use statistics::{Clarity, Difference, Estimate};
pub use stats::{TableKind, stats};
pub use study::{Curve, Study, StudyResults};
pub use summary::{ActorTotals, Summary, stray_map};
pub use sweep_start::{SweepCandidates, VariedField};
pub use table::{Cell, Table, printable};
pub use tuning::{Solution, Tuning};
pub use wielder::WielderChoice;
pub use wording::{explain, explain_in, explain_kit_problem, roll_name};

/// What a measurement is made under.
#[derive(Clone, Debug)]
pub struct Bench {
    pub catalog: std::sync::Arc<proofhouse_rules::Catalog>,
    pub rules: proofhouse_rules::RuleSet,
    pub seed: u64,
}
