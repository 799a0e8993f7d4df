//! The checks, one to a file. Each is named after the mistake that it finds.

mod affix_hides_rhythm;
mod broken_scenario;
mod cannot_cycle;
mod cannot_load;
mod cannot_mend;
mod conflicting_fields;
mod damage_only_affix;
mod design_mismatch;
mod does_not_fit;
mod dominant_weapon;
mod duplicate_id;
mod duplicate_key;
mod file_encoding;
mod idle_fault;
mod ids_in_other_records;
mod ignored_clip_size;
mod ignored_modifier;
mod impossible_fault;
mod invalid_armor;
mod invalid_group;
mod invalid_pocket;
mod invalid_quantity;
mod invalid_recipe;
mod invalid_value;
mod left_by_upgrade;
mod loaded_item;
mod loose_magazine;
mod manual_without_fault;
mod mismatched_default;
mod mismatched_magazine;
mod missed_goal;
mod missing_base;
mod missing_field;
mod missing_parent;
mod mod_fits_no_gun;
mod near_name;
mod needless_delete;
mod never_spawns;
mod no_barrel_length;
mod no_new_decision;
mod obsolete_flag;
mod outlier;
mod overfull_set;
mod parent_loop;
mod pocket;
mod replaced_group;
mod result_out_of_range;
mod senseless_parts;
mod small_shield_blocks_hand;
mod spawn;
mod stray_file;
mod subject;
mod syntax;
mod too_close_to_call;
mod two_hands_no_edge;
mod unknown_key;
mod unknown_reference;
mod unknown_slot;
mod unreadable_file;
mod wrong_casing;
mod wrong_type;

use std::sync::{LazyLock, OnceLock};

pub(crate) use invalid_value::expected;
pub(crate) use stray_file::CODE as STRAY_FILE;
pub(crate) use subject::{Subject, top_key};

use crate::analysis::Analysis;
use crate::finding::RawFinding;
use crate::sources::Sources;
use crate::{Document, Kind, Record, RecordKey, Target};

#[derive(Debug)]
pub struct Lint {
    pub code: &'static str,
    /// Why the finding matters.
    pub why: &'static str,
    /// A file's text that has the mistake. Empty if no text can show it.
    pub bad: &'static str,
    pub good: &'static str,
    /// Native examples stand beside the starter set, and any others in a mod for that release.
    pub examples_for: Target,
    pub(crate) checks: &'static [Check],
}

type EntryCheck = fn(&Record, Target) -> Option<RawFinding>;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Check {
    File(fn(&Document) -> Vec<RawFinding>),
    /// Of any entry that parses, whatever its type.
    Entry(EntryCheck),
    /// Of any record of a kind that is checked.
    Record(fn(&mut Subject<'_>)),
    /// Of a record that the schemas judge: one for the native target, or of a type of Proofhouse's own.
    BySchema(fn(&mut Subject<'_>)),
    /// Of a record that a release's loader judges.
    ByLoader(fn(&mut Subject<'_>)),
    /// Of a complete record of this kind that a game loads. A template is not one, since it is gone by then.
    AfterLoading(Kind, fn(&mut Subject<'_>)),
    /// Of a complete modelled record with no errors, since what an error spoils would only echo it.
    Behaviour(fn(&mut Subject<'_>)),
    Project(fn(&Sources, &Analysis) -> Vec<(RecordKey, RawFinding)>),
    /// It rests on trials, which another crate runs and hands in as a [`SimulatedFinding`](crate::SimulatedFinding).
    Measured,
}

impl Lint {
    pub const ALL: &[Self] = &[
        unreadable_file::LINT,
        stray_file::LINT,
        file_encoding::LINT,
        syntax::LINT,
        wrong_type::LINT,
        duplicate_key::LINT,
        unknown_key::LINT,
        invalid_value::LINT,
        invalid_quantity::LINT,
        missing_field::LINT,
        unknown_reference::LINT,
        near_name::LINT,
        duplicate_id::LINT,
        missing_base::LINT,
        missing_parent::LINT,
        parent_loop::LINT,
        ignored_modifier::LINT,
        result_out_of_range::LINT,
        needless_delete::LINT,
        conflicting_fields::LINT,
        obsolete_flag::LINT,
        left_by_upgrade::LINT,
        invalid_pocket::LINT,
        invalid_armor::LINT,
        does_not_fit::LINT,
        invalid_group::LINT,
        invalid_recipe::LINT,
        mismatched_magazine::LINT,
        cannot_load::LINT,
        cannot_cycle::LINT,
        cannot_mend::LINT,
        manual_without_fault::LINT,
        mismatched_default::LINT,
        impossible_fault::LINT,
        mod_fits_no_gun::LINT,
        unknown_slot::LINT,
        never_spawns::LINT,
        replaced_group::LINT,
        wrong_casing::LINT,
        ignored_clip_size::LINT,
        loose_magazine::LINT,
        no_barrel_length::LINT,
        small_shield_blocks_hand::LINT,
        outlier::LINT,
        broken_scenario::LINT,
        overfull_set::LINT,
        idle_fault::LINT,
        missed_goal::LINT,
        senseless_parts::LINT,
        damage_only_affix::LINT,
        design_mismatch::LINT,
        no_new_decision::LINT,
        dominant_weapon::LINT,
        too_close_to_call::LINT,
        two_hands_no_edge::LINT,
        affix_hides_rhythm::LINT,
    ];

    /// A section of Markdown that also reads well in a terminal.
    pub fn explanation(&self) -> String {
        let setting = match self.examples_for {
            Target::Native => "beside the starter set".into(),
            release => format!("in a mod for {release}"),
        };
        let example = |title: &str, text: &str| {
            if text.is_empty() { String::new() } else { format!("\n{title}, {setting}:\n\n```json\n{text}\n```\n") }
        };
        format!("## {}\n\n{}\n{}{}", self.code, self.why, example("Bad", self.bad), example("Good", self.good))
    }

    /// Whether it rests on trials.
    pub fn is_measured(&self) -> bool {
        matches!(self.checks, [Check::Measured])
    }

    pub(crate) fn all_checks() -> impl Iterator<Item = Check> {
        static CHECKS: LazyLock<Vec<Check>> =
            LazyLock::new(|| Lint::ALL.iter().flat_map(|lint| lint.checks).copied().collect());
        CHECKS.iter().copied()
    }

    /// They run on every entry of a game, which makes it worth picking them out once.
    pub(crate) fn entry_checks() -> &'static [EntryCheck] {
        let of_entry = |check| if let Check::Entry(check) = check { Some(check) } else { None };
        static CHECKS: OnceLock<Vec<EntryCheck>> = OnceLock::new();
        CHECKS.get_or_init(|| Self::all_checks().filter_map(of_entry).collect())
    }

    pub fn named(code: &str) -> Option<&'static Self> {
        Self::ALL.iter().find(|lint| lint.code == code)
    }
}
