//! What a record is: its id space, and for items the roles that it plays.

/// An id space. Every item type shares one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Kind {
    Item,
    AmmoType,
    Fault,
    FaultFix,
    FaultGroup,
    Material,
    Technique,
    WeaponCategory,
    Flag,
    MartialBonus,
    Character,
    RuleSet,
    Scenario,
    Goal,
    Affix,
    State,
    Loadout,
    Monster,
    HitRange,
    AmmoEffect,
    ModInfo,
    Skill,
    DamageType,
    BodyPart,
    SubBodyPart,
    ItemGroup,
    Recipe,
    Uncraft,
    Requirement,
    Migration,
    RecipeCategory,
    NestedCategory,
}

/// Each kind with its `type`, which is also its schema's name, and its name in a sentence.
const KINDS: [(Kind, &str, &str); 32] = [
    (Kind::Item, "item", "item"),
    (Kind::AmmoType, "ammunition_type", "ammunition type"),
    (Kind::Fault, "fault", "fault"),
    (Kind::FaultFix, "fault_fix", "fault fix"),
    (Kind::FaultGroup, "fault_group", "fault group"),
    (Kind::Material, "material", "material"),
    (Kind::Technique, "technique", "technique"),
    (Kind::WeaponCategory, "weapon_category", "weapon category"),
    (Kind::Flag, "json_flag", "flag"),
    (Kind::MartialBonus, "martial_bonus", "martial-arts bonus"),
    (Kind::Character, "character", "character"),
    (Kind::RuleSet, "rule_set", "rule set"),
    (Kind::Scenario, "range_scenario", "scenario"),
    (Kind::Goal, "goal", "goal"),
    (Kind::Affix, "affix", "affix"),
    (Kind::State, "combat_state", "state"),
    (Kind::Loadout, "loadout", "loadout"),
    (Kind::Monster, "MONSTER", "monster"),
    (Kind::HitRange, "hit_range", "hit range"),
    (Kind::AmmoEffect, "ammo_effect", "ammo effect"),
    (Kind::ModInfo, "MOD_INFO", "mod"),
    (Kind::Skill, "skill", "skill"),
    (Kind::DamageType, "damage_type", "damage type"),
    (Kind::BodyPart, "body_part", "body part"),
    (Kind::SubBodyPart, "sub_body_part", "sub-part"),
    (Kind::ItemGroup, "item_group", "item group"),
    (Kind::Recipe, "recipe", "recipe"),
    (Kind::Uncraft, "uncraft", "disassembly"),
    (Kind::Requirement, "requirement", "requirement"),
    (Kind::Migration, "MIGRATION", "migration"),
    (Kind::RecipeCategory, "recipe_category", "recipe category"),
    (Kind::NestedCategory, "nested_category", "nested category"),
];

/// The item types of the releases before `ITEM`.
pub(crate) const OLD_ITEM_TYPES: [&str; 16] = [
    "GENERIC",
    "GUN",
    "AMMO",
    "MAGAZINE",
    "GUNMOD",
    "ARMOR",
    "TOOL_ARMOR",
    "TOOL",
    "TOOLMOD",
    "BATTERY",
    "BIONIC_ITEM",
    "BOOK",
    "COMESTIBLE",
    "ENGINE",
    "PET_ARMOR",
    "WHEEL",
];

/// What an item can be besides a plain one, in any release.
pub(crate) const SUBTYPES: [&str; 19] = [
    "GUN",
    "AMMO",
    "MAGAZINE",
    "GUNMOD",
    "ARMOR",
    "TOOL",
    "TOOLMOD",
    "COMESTIBLE",
    "BOOK",
    "ARTIFACT",
    "BATTERY",
    "BIONIC_ITEM",
    "BREWABLE",
    "COMPOSTABLE",
    "ENGINE",
    "MILLING",
    "PET_ARMOR",
    "SEED",
    "WHEEL",
];

impl Kind {
    pub fn all() -> impl Iterator<Item = Self> {
        KINDS.iter().map(|(kind, ..)| *kind)
    }

    pub fn of_type(name: &str) -> Option<Self> {
        if name == "ITEM" || OLD_ITEM_TYPES.contains(&name) {
            return Some(Self::Item);
        }
        Self::all().find(|kind| *kind != Self::Item && kind.type_name() == name)
    }

    /// The kind that a prefix such as `fault` in `fault:jam` stands for.
    pub fn named(name: &str) -> Option<Self> {
        let is_named = |kind: &Self| kind.type_name() == name || kind.noun().replace([' ', '-'], "_") == name;
        Self::all().find(is_named)
    }

    pub fn type_name(self) -> &'static str {
        KINDS[self as usize].1
    }

    pub fn noun(self) -> &'static str {
        KINDS[self as usize].2
    }

    /// Whether the rules use it, so that it has a schema, a form and checks.
    pub fn is_modelled(self) -> bool {
        self < Self::Monster
    }

    /// Whether its records are checked, and have a form. Those of any other kind are only indexed.
    pub fn is_checked(self) -> bool {
        self.is_modelled() || self == Self::ModInfo || (Self::ItemGroup..=Self::Migration).contains(&self)
    }

    /// Whether only Proofhouse knows the type, so that the game would refuse it.
    pub fn is_ours(self) -> bool {
        (Self::MartialBonus..Self::Monster).contains(&self)
    }
}

/// What an item can be used as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Gun,
    Ammo,
    Magazine,
    GunMod,
    Armor,
}

impl Role {
    pub const ALL: [Self; 5] = [Self::Gun, Self::Ammo, Self::Magazine, Self::GunMod, Self::Armor];

    pub fn subtype(self) -> &'static str {
        ["GUN", "AMMO", "MAGAZINE", "GUNMOD", "ARMOR"][self as usize]
    }

    pub fn noun(self) -> &'static str {
        ["gun", "kind of ammo", "magazine", "gun mod", "piece of armour"][self as usize]
    }

    pub(crate) fn schema_name(self) -> &'static str {
        ["weapon", "ammo", "magazine", "gunmod", "shield"][self as usize]
    }

    /// The key under which the older releases let an item of another type have this role.
    pub(crate) fn nested_key(self) -> Option<&'static str> {
        [Some("gun_data"), Some("ammo_data"), None, Some("gunmod_data"), Some("armor_data")][self as usize]
    }

    pub fn of_subtype(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|role| role.subtype() == name)
    }
}

/// The groups of the editor's list, in its order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Group {
    Guns,
    Melee,
    Shields,
    Faults,
    Rounds,
    Magazines,
    GunMods,
    Armor,
    OtherItems,
    Other(Kind),
}

impl Group {
    pub fn title(self) -> &'static str {
        match self {
            Self::Guns => "Guns",
            Self::Melee => "Melee weapons",
            Self::Shields => "Shields",
            Self::Faults => "Faults",
            Self::Rounds => "Ammo",
            Self::Magazines => "Magazines",
            Self::GunMods => "Gun mods",
            Self::Armor => "Armour",
            Self::OtherItems => "Other items",
            Self::Other(Kind::AmmoType) => "Ammunition types",
            Self::Other(Kind::FaultFix) => "Fault fixes",
            Self::Other(Kind::FaultGroup) => "Fault groups",
            Self::Other(Kind::Material) => "Materials",
            Self::Other(Kind::Technique) => "Techniques",
            Self::Other(Kind::WeaponCategory) => "Weapon categories",
            Self::Other(Kind::Flag) => "Flags",
            Self::Other(Kind::MartialBonus) => "Martial-arts bonuses",
            Self::Other(Kind::Character) => "Characters",
            Self::Other(Kind::RuleSet) => "Rule sets",
            Self::Other(Kind::Scenario) => "Scenarios",
            Self::Other(Kind::Goal) => "Goals",
            Self::Other(Kind::Affix) => "Affixes",
            Self::Other(Kind::State) => "States",
            Self::Other(Kind::Loadout) => "Loadouts",
            Self::Other(Kind::ModInfo) => "Mod description",
            Self::Other(Kind::ItemGroup) => "Item groups",
            Self::Other(Kind::Recipe) => "Recipes",
            Self::Other(Kind::Uncraft) => "Disassembly",
            Self::Other(Kind::Requirement) => "Requirements",
            Self::Other(Kind::Migration) => "Migrations",
            Self::Other(_) => "Other records",
        }
    }
}
