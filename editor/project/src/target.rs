//! Whose loader the files must satisfy, and every way in which those loaders differ.

use std::fmt;
use std::str::FromStr;

use crate::Kind;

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

    pub(crate) const RELEASES: [Self; 3] = [Self::Cdda0F, Self::Cdda0H, Self::Cdda0I];

    pub fn name(self) -> &'static str {
        match self {
            Self::Native => "native",
            Self::Cdda0F => "cdda-0.F",
            Self::Cdda0H => "cdda-0.H",
            Self::Cdda0I => "cdda-0.I",
        }
    }

    /// The id of the built-in rule set that a project for it runs, unless it names another.
    pub fn rules_id(self) -> &'static str {
        if self == Self::Native { crate::cast::RULES } else { self.name() }
    }

    /// The ids of these kinds that exist with no record.
    pub fn fixed_ids(self, kinds: &[Kind]) -> &'static [&'static str] {
        if kinds.contains(&Kind::DamageType) { self.dialect().fixed_damage_types } else { &[] }
    }

    pub(crate) fn lets_inherit(self, kind: Kind) -> bool {
        !self.dialect().parentless.contains(&kind)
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
pub(crate) enum NumberForm {
    Literal,
    Relative,
    Proportional,
}

impl NumberForm {
    pub fn name(self) -> &'static str {
        ["plain", "relative", "proportional"][self as usize]
    }
}

/// Something that a release complains of, and another passes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LateCheck {
    /// A sight needs `aim_speed`. Without this check it needs `field_of_view`.
    AimSpeedWithSight,
    /// A gun mod with no targets, or no time to install.
    ModTargets,
    DuplicateQuality,
    DuplicateTechnique,
    /// A recipe that gives charges of a result that has none.
    RecipeCharges,
    /// A round's damage below zero, or a gun's far below.
    NegativeDamage,
    /// A factor that takes a value out of its bounds.
    ScaledResult,
    /// A group that holds itself.
    GroupLoop,
    /// A gun's first magazine must hold its usual round. Without this check any of its magazines will do.
    DefaultMagazineOnly,
    /// Charges on an item that cannot have any, and none on one that must.
    Charges,
    /// A magazine or a tool that gives its capacity in the older keys.
    PocketDefinitions,
    ObsoleteFlags,
    /// A gun that comes with something that is no gun mod.
    FittedMods,
    /// What a group spawns must fit the group's own container.
    GroupContainer,
    HealingEffect,
    EmptyFaultText,
    /// An entry with `count-min` and no most.
    OpenCount,
    MostVolume,
    /// A factor on a type of damage that the parent lacks.
    ScaledDamageType,
    /// A group that copies from an id that no group has yet.
    GroupToCopy,
    /// An item with a cable that turns into one without.
    LinkedTransform,
    /// A migration of an item to itself.
    SelfMigration,
    /// A magazine's pocket must hold its usual round.
    MagazinePocketTypes,
    /// A recipe or a disassembly must name its item.
    RecipeResult,
}

#[derive(Debug)]
pub(crate) struct Dialect {
    /// Items are `ITEM` with `subtypes`, and not one type per role.
    pub has_subtypes: bool,
    pub accepts_bom_and_comments: bool,
    /// Invalid UTF-8 and raw tabs in strings load.
    pub accepts_raw_bytes: bool,
    pub accepts_decimals_as_integers: bool,
    pub accepts_bare_quantities: bool,
    pub accepts_volume_sums: bool,
    pub accepts_dollars: bool,
    /// `covers` takes the older names of body parts, such as `ARMS`.
    pub accepts_paired_parts: bool,
    pub inherits_name: bool,
    /// A record may use `extend` with no parent.
    pub extends_without_parent: bool,
    /// Of the ways that give one field, the first present applies.
    pub precedence: [NumberForm; 3],
    /// A factor with a decimal point acts a hair low, so that 150 × 2.0 gives 299.
    pub decimal_factors_run_low: bool,
    /// Damage written outright keeps those members of the parent's that it omits.
    pub damage_keeps_members: bool,
    /// A change of damage keeps the parent's types that it does not name.
    pub damage_change_keeps_other_types: bool,
    /// `relative` melee damage may bring in a type that the parent lacks.
    pub relative_adds_melee_types: bool,
    /// Keys that a record does not take from its parent.
    pub uninherited: &'static [&'static str],
    /// Lists that add to the parent's when written outright.
    pub additive: &'static [&'static str],
    /// The kinds of record that one mod cannot define twice under one id, even to patch the first.
    pub defined_once: &'static [Kind],
    /// The kinds of record that are left out, with no word said, if their parent has not loaded before them.
    pub drops_orphans: &'static [Kind],
    /// Files in `mod_interactions/ID/` load only with the mod of that id.
    pub has_mod_interactions: bool,
    /// The complaints after loading that only some releases make.
    pub checks: &'static [LateCheck],
    /// The kinds of record that no mod can define again, even if the first is the game's.
    pub never_replaced: &'static [Kind],
    /// The kinds of record that cannot copy from another.
    pub parentless: &'static [Kind],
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
    has_subtypes: false,
    accepts_bom_and_comments: false,
    accepts_raw_bytes: true,
    accepts_decimals_as_integers: false,
    accepts_bare_quantities: true,
    accepts_volume_sums: false,
    accepts_dollars: false,
    accepts_paired_parts: true,
    inherits_name: false,
    extends_without_parent: true,
    precedence: [NumberForm::Relative, NumberForm::Proportional, NumberForm::Literal],
    decimal_factors_run_low: true,
    damage_keeps_members: true,
    damage_change_keeps_other_types: false,
    relative_adds_melee_types: false,
    uninherited: &[],
    additive: &["techniques"],
    defined_once: &[],
    drops_orphans: &[Kind::Material, Kind::Technique],
    has_mod_interactions: false,
    checks: &[
        LateCheck::AimSpeedWithSight,
        LateCheck::ModTargets,
        LateCheck::DuplicateQuality,
        LateCheck::RecipeCharges,
        LateCheck::NegativeDamage,
        LateCheck::ScaledResult,
        LateCheck::GroupLoop,
        LateCheck::DefaultMagazineOnly,
        LateCheck::MagazinePocketTypes,
    ],
    never_replaced: &[Kind::Fault],
    parentless: &[Kind::AmmoType, Kind::Fault, Kind::Flag],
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
    accepts_bom_and_comments: true,
    accepts_raw_bytes: false,
    accepts_decimals_as_integers: true,
    accepts_volume_sums: true,
    accepts_paired_parts: false,
    decimal_factors_run_low: false,
    uninherited: &["variants", "variant_type"],
    additive: &[],
    parentless: &[Kind::AmmoType, Kind::Fault, Kind::FaultFix],
    defined_once: &[Kind::Item, Kind::Flag, Kind::Material, Kind::Technique, Kind::WeaponCategory],
    drops_orphans: &[Kind::Technique, Kind::WeaponCategory, Kind::FaultGroup],
    checks: &[
        LateCheck::ModTargets,
        LateCheck::DuplicateQuality,
        LateCheck::DuplicateTechnique,
        LateCheck::NegativeDamage,
        LateCheck::ScaledResult,
        LateCheck::Charges,
        LateCheck::PocketDefinitions,
        LateCheck::ObsoleteFlags,
        LateCheck::FittedMods,
        LateCheck::GroupContainer,
        LateCheck::HealingEffect,
        LateCheck::EmptyFaultText,
        LateCheck::OpenCount,
        LateCheck::MagazinePocketTypes,
        LateCheck::SelfMigration,
        LateCheck::RecipeResult,
    ],
    fixed_damage_types: &[],
    medium_monster_ml: 108_000.0,
    ..CDDA_0F
};

const CDDA_0I: Dialect = Dialect {
    has_subtypes: true,
    accepts_bare_quantities: false,
    accepts_dollars: true,
    inherits_name: true,
    extends_without_parent: false,
    precedence: [NumberForm::Literal, NumberForm::Proportional, NumberForm::Relative],
    damage_keeps_members: false,
    damage_change_keeps_other_types: true,
    relative_adds_melee_types: true,
    uninherited: &[],
    additive: &["faults"],
    defined_once: &[
        Kind::Item,
        Kind::Flag,
        Kind::Material,
        Kind::Technique,
        Kind::WeaponCategory,
        Kind::Fault,
        Kind::FaultFix,
        Kind::FaultGroup,
        Kind::Recipe,
        Kind::Uncraft,
    ],
    has_mod_interactions: true,
    checks: &[
        LateCheck::Charges,
        LateCheck::PocketDefinitions,
        LateCheck::ObsoleteFlags,
        LateCheck::FittedMods,
        LateCheck::GroupContainer,
        LateCheck::HealingEffect,
        LateCheck::EmptyFaultText,
        LateCheck::MostVolume,
        LateCheck::ScaledDamageType,
        LateCheck::GroupToCopy,
        LateCheck::LinkedTransform,
        LateCheck::SelfMigration,
        LateCheck::RecipeResult,
    ],
    never_replaced: &[],
    parentless: &[Kind::AmmoType],
    default_to_hit: -2.0,
    ..CDDA_0H
};

const NATIVE: Dialect = Dialect {
    default_to_hit: 0.0,
    relative_adds_melee_types: false,
    defined_once: &[Kind::Item],
    drops_orphans: &[],
    parentless: &[],
    checks: &[],
    ..CDDA_0I
};

/// Whether a rule set has the formulas of 0.H or 0.I.
pub fn has_later_formulas(rules: &proofhouse_rules::RuleSet) -> bool {
    rules.formula_family != proofhouse_rules::FormulaFamily::Cdda0F
}
