//! The flags and ids of the content format that the rules give a meaning to.
//!
//! Definitions keep the names as their author wrote them. This is the only module that compares those names: the
//! rest of the engine asks for the facts, which a [`Gear`](crate::Gear) works out once.

use super::{DamageType, FireMode, Gun, Item, Technique};

/// The id of the fault that a self-loader gets unless it names another.
pub(crate) const SPENT_CASE_FAULT: &str = "fault_gun_chamber_spent";
/// The id of the fault that a manual action gets unless it names another.
pub(crate) const OPEN_ACTION_FAULT: &str = "fault_action_not_worked";

const SHIELD_CATEGORY: &str = "SHIELD";
/// The ammunition type whose rounds are a kilojoule each.
const BATTERY_AMMO_TYPE: &str = "battery";
/// In a gun's needed skills, this stands for the one that it is fired with.
const OWN_SKILL: &str = "weapon";

/// An item's flag that the rules read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flag {
    AlwaysTwoHands,
    Bipod,
    BlocksWhileWorn,
    BodyBlock,
    BulkyMagazine,
    Choke,
    CollapsedStock,
    Conductive,
    DisablesSights,
    DurableMelee,
    FiresWithTwoHands,
    FitsWearer,
    Fragile,
    FragileMelee,
    LoadsToFire,
    Mounted,
    NeedsTwoHands,
    NeverJams,
    NonFouling,
    Primitive,
    PumpAction,
    ReloadsOneRound,
    RestrictsHand,
    Rigid,
    Shield,
    ShieldProtection,
    ShieldsFromLiquids,
    StrengthDraw,
    StrengthReload,
    Sturdy,
    UnarmedWeapon,
    UnbreakableMelee,
    Undersized,
    Underwater,
    Zoom,
}

impl Flag {
    fn from_name(name: &str) -> Option<Self> {
        Some(match name {
            "ALLOWS_BODY_BLOCK" => Self::BodyBlock,
            "ALWAYS_TWOHAND" => Self::AlwaysTwoHands,
            "BIPOD" => Self::Bipod,
            "BLOCK_WHILE_WORN" => Self::BlocksWhileWorn,
            "CHOKE" => Self::Choke,
            "COLLAPSED_STOCK" | "REMOVED_STOCK" => Self::CollapsedStock,
            "CONDUCTIVE" => Self::Conductive,
            "DISABLE_SIGHTS" => Self::DisablesSights,
            "DURABLE_MELEE" => Self::DurableMelee,
            "FIRE_TWOHAND" => Self::FiresWithTwoHands,
            "FRAGILE" => Self::Fragile,
            "FRAGILE_MELEE" => Self::FragileMelee,
            "MAG_BULKY" => Self::BulkyMagazine,
            "MOUNTED_GUN" => Self::Mounted,
            "NEEDS_TWO_HANDS" => Self::NeedsTwoHands,
            "NEVER_JAMS" => Self::NeverJams,
            "NON_FOULING" => Self::NonFouling,
            "PRIMITIVE_RANGED_WEAPON" => Self::Primitive,
            "PUMP_ACTION" => Self::PumpAction,
            "RELOAD_AND_SHOOT" => Self::LoadsToFire,
            "RELOAD_ONE" => Self::ReloadsOneRound,
            "RESTRICT_HANDS" => Self::RestrictsHand,
            "RIGID" => Self::Rigid,
            "SHIELD" => Self::Shield,
            "SHIELD_FROM_LIQUIDS" => Self::ShieldsFromLiquids,
            "SHIELD_PROTECTION" => Self::ShieldProtection,
            "STR_DRAW" => Self::StrengthDraw,
            "STR_RELOAD" => Self::StrengthReload,
            "STURDY" => Self::Sturdy,
            "UNARMED_WEAPON" => Self::UnarmedWeapon,
            "UNBREAKABLE_MELEE" => Self::UnbreakableMelee,
            "UNDERSIZE" => Self::Undersized,
            "UNDERWATER_GUN" => Self::Underwater,
            "VARSIZE" => Self::FitsWearer,
            "ZOOM" => Self::Zoom,
            _ => return None,
        })
    }

    fn bit(self) -> u64 {
        1 << self as u32
    }
}

/// Some [`Flag`]s, one bit each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Flags(u64);

impl Flags {
    pub(crate) fn of(item: &Item) -> Self {
        let known_flags = item.flags.iter().filter_map(|name| Flag::from_name(name));
        Self(known_flags.fold(0, |bits, flag| bits | flag.bit()))
    }

    pub(crate) fn has(self, flag: Flag) -> bool {
        self.0 & flag.bit() != 0
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// The kind of gun, which follows from its skill.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GunClass {
    Pistol,
    Smg,
    Rifle,
    Shotgun,
    Launcher,
    Archery,
    Thrower,
    Other,
}

impl GunClass {
    pub(crate) fn of(gun: &Gun) -> Self {
        match gun.skill.as_str() {
            "pistol" => Self::Pistol,
            "smg" => Self::Smg,
            "rifle" => Self::Rifle,
            "shotgun" => Self::Shotgun,
            "launcher" => Self::Launcher,
            "archery" => Self::Archery,
            "throw" => Self::Thrower,
            _ => Self::Other,
        }
    }
}

/// A skill that the rules read whatever the weapon is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Skill {
    Bashing,
    Cutting,
    Dodging,
    Marksmanship,
    Melee,
    Stabbing,
    Throwing,
    Unarmed,
}

impl Skill {
    /// The melee skill that goes with a type of damage.
    pub(crate) fn for_damage(kind: DamageType) -> Self {
        match kind {
            DamageType::Cut => Self::Cutting,
            DamageType::Stab => Self::Stabbing,
            _ => Self::Bashing,
        }
    }

    pub(crate) fn id(self) -> &'static str {
        match self {
            Self::Bashing => "bashing",
            Self::Cutting => "cutting",
            Self::Dodging => "dodge",
            Self::Marksmanship => "gun",
            Self::Melee => "melee",
            Self::Stabbing => "stabbing",
            Self::Throwing => "throw",
            Self::Unarmed => "unarmed",
        }
    }
}

/// A round's effects that matter to a shot.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct AmmoEffects {
    pub(crate) is_black_powder: bool,
    pub(crate) is_recycled: bool,
    /// Whether the game's hit grades leave its damage alone.
    pub(crate) is_ungraded: bool,
    pub(crate) is_non_fouling: bool,
    /// Whether its powder may damage the gun.
    pub(crate) is_match_head: bool,
    pub(crate) is_shot: bool,
    /// Whether a target gains nothing from being hard to shoot.
    pub(crate) is_wide: bool,
}

impl AmmoEffects {
    pub(crate) fn of<'a>(names: impl IntoIterator<Item = &'a String>) -> Self {
        let mut effects = Self::default();
        for name in names {
            match name.as_str() {
                "BLACKPOWDER" => effects.is_black_powder = true,
                "MATCHHEAD" => effects.is_match_head = true,
                "NON_FOULING" => effects.is_non_fouling = true,
                "NO_DAMAGE_SCALING" => effects.is_ungraded = true,
                "RECYCLED" => effects.is_recycled = true,
                "SHOT" => effects.is_shot = true,
                "WIDE" => effects.is_wide = true,
                _ => {}
            }
        }
        effects.is_wide |= effects.is_shot;
        effects
    }
}

/// What a gun's faults say can come of firing it while it is too hot.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct HeatFaults {
    pub(crate) locks: bool,
    pub(crate) explodes: bool,
    pub(crate) melts: bool,
    pub(crate) vents: bool,
}

impl HeatFaults {
    pub(crate) fn of(gun: &Gun) -> Self {
        let lists = |id: &str| gun.faults.iter().any(|fault_id| fault_id == id);
        Self {
            locks: lists("fault_overheat_safety"),
            explodes: lists("fault_overheat_explosion"),
            melts: lists("fault_overheat_melting"),
            vents: lists("fault_overheat_venting"),
        }
    }
}

pub(crate) fn takes_batteries(ammo_types: &[String]) -> bool {
    ammo_types.iter().any(|ammo_type| ammo_type == BATTERY_AMMO_TYPE)
}

/// What the techniques that an item lists say about it, whether or not the catalog has them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct TechniqueFacts {
    /// What its best blocking technique adds to a block.
    pub(crate) block_bonus: f64,
    /// Whether half of its plain attacks are quicker and weaker.
    pub(crate) is_rapid: bool,
}

impl TechniqueFacts {
    pub(crate) fn of(item: &Item) -> Self {
        let mut facts = Self::default();
        for technique_id in &item.techniques {
            match technique_id.as_str() {
                "WBLOCK_1" => facts.block_bonus = facts.block_bonus.max(4.0),
                "WBLOCK_2" => facts.block_bonus = facts.block_bonus.max(6.0),
                "WBLOCK_3" => facts.block_bonus = facts.block_bonus.max(10.0),
                "RAPID" => facts.is_rapid = true,
                _ => {}
            }
        }
        facts
    }
}

impl FireMode {
    pub(crate) fn is_automatic(&self) -> bool {
        self.id == "AUTO"
    }
}

impl Gun {
    pub(crate) fn lists_spent_case_fault(&self) -> bool {
        self.faults.iter().any(|fault_id| fault_id == SPENT_CASE_FAULT)
    }

    /// The ids of the skills that firing it needs, each with its level.
    pub(crate) fn needed_skills(&self) -> impl Iterator<Item = (&String, f64)> {
        self.min_skills.iter().map(|(skill, level)| (if skill == OWN_SKILL { &self.skill } else { skill }, *level))
    }

    /// Whether a gun mod's target stands for this gun. Besides skills, mods name the two kinds of archery weapon.
    pub(crate) fn is_of_mod_target(&self, target: &str) -> bool {
        let shoots_bolts = self.ammo_types.iter().any(|ammo_type| ammo_type == "bolt");
        match target {
            "crossbow" if shoots_bolts => true,
            "bow" if GunClass::of(self) == GunClass::Archery && !shoots_bolts => true,
            _ => target == self.skill,
        }
    }
}

impl Technique {
    /// Whether a strapped shield can attack with it.
    pub(crate) fn is_for_shields(&self) -> bool {
        self.categories.iter().any(|category| category == SHIELD_CATEGORY)
    }
}
