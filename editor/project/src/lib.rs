//! Content on disk: documents, edits, undo, schemas, inheritance and checks.
//!
//! Internal to Proofhouse. This crate knows nothing of windows, terminals or trials.
//!
//! ```text
//! file text → records → resolved records → typed definitions
//!     ↑           └─ schema and lints → findings
//!     └─ edits (byte splices, one undo history)
//! ```

mod analysis;
mod built_in;
mod bundle;
mod column;
mod config;
mod define;
mod disk;
mod edit;
mod excerpt;
mod finding;
mod fitting;
mod game_files;
mod git;
mod infer;
mod installed_games;
mod kind;
mod lints;
mod listing;
mod loader;
mod mods;
mod other_files;
mod overrides;
mod project;
mod quantity;
mod references;
mod resolve;
mod schema;
mod sources;
mod spawning;
mod suggest;
mod target;
mod text;
mod units;
mod upgrade;
mod usage;

#[cfg(test)]
mod tests;

pub use built_in::cast;
pub use bundle::BundleExportError;
pub use column::{Column, readings};
pub use config::DesignSettings;
pub use define::MonsterOmissions;
pub use disk::{
    Conflict, DiskSnapshot, RecoveryError, ReloadOutcome, SaveError, Setup, StartingContent, UnsavedWork,
    portable_file_name, write_output, write_whole,
};
pub use edit::{Edit, EditError, Gesture, Renaming, Template};
pub use excerpt::Excerpt;
pub use finding::{Finding, Fix, Repair, Severity, SimulatedFinding};
pub use game_files::mod_that_would_load;
pub use git::{GitError, GuardedFolder, Repository, Version, is_committing};
pub use installed_games::InstalledGames;
pub use kind::{Group, Kind, Role};
pub use lints::Lint;
pub use listing::Progress;
pub use overrides::OverriddenValue;
pub use project::{LookupError, Project, RecordKey};
pub use quantity::{Measure, QuantityError};
pub use resolve::{Modifier, Origin, Resolved, each};
pub use schema::{Field, Reference, Schema, Shape, export as export_schemas};
pub use sources::{OpenError, Options, TargetBasis, project_of};
pub use spawning::{LikeSpawn, Picking, SpawnEntry, SpawnList, SpawnPlace, Spawned};
pub use suggest::closest;
pub use target::{Target, has_later_formulas};
pub use text::{Document, Entry, Layer, Record, layout, pointer};
pub use upgrade::{Upgrade, UpgradedRecord};
pub use usage::Use;

/// An id or key such as `break_arm`, as a label.
pub fn in_words(id: &str) -> String {
    let lower = id.to_lowercase().replace('_', " ");
    let mut letters = lower.chars();
    letters.next().map(|first| first.to_uppercase().chain(letters).collect()).unwrap_or_default()
}

/// A number as a person would write it: whole if it is whole, and with no rounding noise.
pub fn json_number(value: f64) -> serde_json::Value {
    let rounded = (value * 1e9).round() / 1e9;
    if rounded.fract() == 0.0 && rounded.abs() < 1e15 { (rounded as i64).into() } else { rounded.into() }
}
