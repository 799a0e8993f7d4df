//! Whose loader the files must satisfy, and every way in which those loaders differ.

use std::fmt;
use std::str::FromStr;

use crate::{Kind, Severity};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Target {
    #[default]
    Native,
    Cdda0F,
    Cdda0H,
    Cdda0I,
}

impl Target {
    pub const ALL: [Self; 4] = [Self::Native, Self::Cdda0F, Self::Cdda0H, Self::Cdda0I];

    pub fn name(self) -> &'static str {
        match self {
            Self::Native => "native",
            Self::Cdda0F => "cdda-0.F",
            Self::Cdda0H => "cdda-0.H",
            Self::Cdda0I => "cdda-0.I",
        }
    }

    /// The ids of these kinds that exist with no record.
    pub fn fixed_ids(self, kinds: &[Kind]) -> &'static [&'static str] {
        if kinds.contains(&Kind::DamageType) { self.dialect().fixed_damage_types } else { &[] }
    }

    pub(crate) fn dialect(self) -> &'static Dialect {
        match self {
            Self::Native => &NATIVE,
            Self::Cdda0F => &CDDA_0F,
            Self::Cdda0H => &CDDA_0H,
            Self::Cdda0I => &CDDA_0I,
        }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

impl FromStr for Target {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        Self::ALL
            .into_iter()
            .find(|target| target.name().eq_ignore_ascii_case(name))
            .ok_or_else(|| format!("`{name}` is not a target; use {}", Self::ALL.map(Self::name).join(", ")))
    }
}

/// One of the three ways to give a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Way {
    Literal,
    Relative,
    Proportional,
}

#[derive(Debug)]
pub(crate) struct Dialect {
    /// Whose list of pass-through keys applies.
    pub keys_of: Target,
    /// Items are `ITEM` with `subtypes`, and not one type per role.
    pub has_subtypes: bool,
    pub accepts_bom_and_comments: bool,
    /// Invalid UTF-8 and raw tabs in strings load.
    pub accepts_raw_bytes: bool,
    pub accepts_decimals_as_integers: bool,
    pub accepts_bare_quantities: bool,
    pub accepts_volume_sums: bool,
    pub accepts_dollars: bool,
    pub inherits_name: bool,
    /// A record may use `extend` with no parent.
    pub extends_without_parent: bool,
    /// What giving a list outright and extending it as well counts as.
    pub literal_and_extend: Severity,
    /// Of the ways that give one field, the first present applies.
    pub precedence: [Way; 3],
    /// A factor with a decimal point acts a hair low, so that 150 × 2.0 gives 299.
    pub decimal_factors_run_low: bool,
    /// Damage written outright keeps those members of the parent's that it omits.
    pub damage_keeps_members: bool,
    /// Fields on which `relative` and `proportional` do nothing.
    pub unmodifiable: &'static [&'static str],
    /// Lists on which `extend` and `delete` do nothing.
    pub unextendable: &'static [&'static str],
    /// Lists that add to the parent's when written outright.
    pub additive: &'static [&'static str],
    pub same_item_twice: Severity,
    pub faults_inherit: bool,
    /// Damage types that exist with no record.
    pub fixed_damage_types: &'static [&'static str],
    /// The accuracy bonus of an item that gives none.
    pub default_to_hit: f64,
    /// The largest monster that is of medium size.
    pub medium_monster_ml: f64,
    /// Templates whose descendants have manual actions.
    pub manual_templates: &'static [&'static str],
}

const CDDA_0F: Dialect = Dialect {
    keys_of: Target::Cdda0F,
    has_subtypes: false,
    accepts_bom_and_comments: false,
    accepts_raw_bytes: true,
    accepts_decimals_as_integers: false,
    accepts_bare_quantities: true,
    accepts_volume_sums: false,
    accepts_dollars: false,
    inherits_name: false,
    extends_without_parent: true,
    literal_and_extend: Severity::Error,
    precedence: [Way::Relative, Way::Proportional, Way::Literal],
    decimal_factors_run_low: true,
    damage_keeps_members: true,
    unmodifiable: &["warmth", "material_thickness", "encumbrance"],
    unextendable: &["techniques", "material"],
    additive: &["techniques"],
    same_item_twice: Severity::Warning,
    faults_inherit: false,
    fixed_damage_types: &[
        "bash",
        "cut",
        "stab",
        "bullet",
        "acid",
        "heat",
        "cold",
        "electric",
        "biological",
        "true",
        "pure",
    ],
    default_to_hit: 0.0,
    medium_monster_ml: 77_500.0,
    manual_templates: &["rifle_manual", "shotgun_pump", "gun_base_rifle_manual", "gun_base_shotgun_manual"],
};

const CDDA_0H: Dialect = Dialect {
    keys_of: Target::Cdda0H,
    accepts_bom_and_comments: true,
    accepts_raw_bytes: false,
    accepts_decimals_as_integers: true,
    accepts_volume_sums: true,
    decimal_factors_run_low: false,
    unmodifiable: &[],
    unextendable: &["material"],
    additive: &[],
    same_item_twice: Severity::Error,
    fixed_damage_types: &[],
    medium_monster_ml: 108_000.0,
    ..CDDA_0F
};

const CDDA_0I: Dialect = Dialect {
    keys_of: Target::Cdda0I,
    has_subtypes: true,
    accepts_bare_quantities: false,
    accepts_dollars: true,
    inherits_name: true,
    extends_without_parent: false,
    literal_and_extend: Severity::Warning,
    precedence: [Way::Literal, Way::Proportional, Way::Relative],
    damage_keeps_members: false,
    unextendable: &["faults"],
    additive: &["faults"],
    faults_inherit: true,
    default_to_hit: -2.0,
    ..CDDA_0H
};

const NATIVE: Dialect = Dialect { default_to_hit: 0.0, ..CDDA_0I };
