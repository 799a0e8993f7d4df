//! Guns, and what goes into and onto them.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Damage, DamageType, Design, Parts, is_default};

/// The part of an item that fires.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Gun {
    /// The id of the skill that it uses, such as `pistol`.
    pub skill: String,
    /// The ammunition types that it takes. With none, it fires without rounds.
    pub ammo_types: Vec<String>,
    /// Added to the round's damage.
    pub damage: Vec<Damage>,
    /// Added to the round's range.
    pub range_m: f64,
    /// Its own inaccuracy, in eighteenths of an arcminute.
    pub dispersion: f64,
    /// The limit of its own sights, in arcminutes.
    pub sight_dispersion: f64,
    /// Added to the round's recoil.
    pub recoil: f64,
    /// How well it tames recoil. Follows from the skill if absent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub handling: Option<f64>,
    /// From 0 to 10; each point halves malfunctions.
    pub durability: u32,
    /// Lessens the fouling of black powder.
    pub blackpowder_tolerance: f64,
    /// The base time to load a magazine or one round.
    pub reload_moves: f64,
    /// The rounds that one shot uses.
    pub rounds_per_shot: u32,
    /// Its fire modes. With none, it fires single shots.
    pub modes: Vec<FireMode>,
    /// The ids of the magazines that fit, the default first.
    pub magazines: Vec<String>,
    /// How much of a magazine sits inside the gun.
    pub magazine_well_ml: f64,
    /// The ids of the mods that are part of it.
    pub built_in_mods: Vec<String>,
    /// The ids of the removable mods that it comes with.
    pub default_mods: Vec<String>,
    /// Where mods attach, with how many fit there.
    pub mod_slots: Vec<(String, u32)>,
    /// The least recoil that cycles it; zero if it does not load itself.
    pub min_cycle_recoil: f64,
    /// The time to work its action by hand.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub manual_action_moves: Option<u32>,
    /// The id of the fault left by a shot that does not cycle it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cycle_fault: Option<String>,
    /// Whether it descends from a template for manual actions.
    pub manual_template: bool,
    /// The ids of the faults that it can have.
    pub faults: Vec<String>,
    /// The parts that its author gave.
    pub parts: Parts,
    /// The ids of the affixes that it always has.
    pub affixes: Vec<String>,
    /// How many affixes it can carry, those included.
    pub sockets: u32,
    /// Whether it is one of a kind: it takes no more affixes, and never drops at random.
    pub is_named: bool,
    /// What it is meant to be.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub design: Option<Design>,
    /// The length of its barrel; zero if that does not change its rounds.
    #[serde(default, skip_serializing_if = "is_default")]
    pub barrel_length_mm: f64,
    /// The part of its volume that is barrel.
    #[serde(default, skip_serializing_if = "is_default")]
    pub barrel_volume_ml: f64,
    /// Multiplies its chance to jam; 1 if absent.
    #[serde(default, skip_serializing_if = "is_default")]
    pub jam_multiplier: Option<f64>,
    /// The energy that one shot uses.
    #[serde(default, skip_serializing_if = "is_default")]
    pub energy_kj: f64,
    /// Present if it heats up.
    #[serde(default, skip_serializing_if = "is_default")]
    pub overheating: Option<Overheating>,
    /// Effects that it adds to the round's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub effects: BTreeSet<String>,
    /// Skill ids, each with the level needed to fire it. `weapon` stands for its own skill.
    #[serde(default, skip_serializing_if = "is_default")]
    pub min_skills: Vec<(String, f64)>,
}

impl Default for Gun {
    fn default() -> Self {
        Self {
            skill: String::new(),
            ammo_types: Vec::new(),
            damage: Vec::new(),
            range_m: 0.0,
            dispersion: 0.0,
            sight_dispersion: 30.0,
            recoil: 0.0,
            handling: None,
            durability: 0,
            blackpowder_tolerance: 8.0,
            reload_moves: 100.0,
            rounds_per_shot: 1,
            modes: Vec::new(),
            magazines: Vec::new(),
            magazine_well_ml: 0.0,
            built_in_mods: Vec::new(),
            default_mods: Vec::new(),
            mod_slots: Vec::new(),
            min_cycle_recoil: 0.0,
            manual_action_moves: None,
            cycle_fault: None,
            manual_template: false,
            faults: Vec::new(),
            parts: Parts::default(),
            affixes: Vec::new(),
            sockets: 1,
            is_named: false,
            design: None,
            barrel_length_mm: 0.0,
            barrel_volume_ml: 0.0,
            jam_multiplier: None,
            energy_kj: 0.0,
            overheating: None,
            effects: BTreeSet::new(),
            min_skills: Vec::new(),
        }
    }
}

/// How a gun heats up and cools down. Its faults say what can come of too much heat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Overheating {
    /// The most heat at which a shot is safe.
    pub threshold: f64,
    /// What each round adds.
    pub heat_per_shot: f64,
    /// What each second takes away.
    pub cooling_per_second: f64,
}

/// The amount of one type of damage, for each length of barrel.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BarrelDamage {
    /// The type whose amount it replaces.
    pub kind: DamageType,
    /// Lengths in millimetres, from the shortest, each with its amount.
    pub amounts: Vec<(f64, f64)>,
}

/// What a mod does to one of a gun's numbers. All mods multiply before any adds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Adjustment {
    /// Multiplies the gun's number.
    pub multiplier: f64,
    /// Added to it.
    pub added: f64,
}

impl Default for Adjustment {
    fn default() -> Self {
        Self { multiplier: 1.0, added: 0.0 }
    }
}

/// One position of a gun's selector.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FireMode {
    /// `AUTO` marks automatic fire.
    pub id: String,
    /// The rounds that one pull fires.
    pub shots: u32,
}

/// The part of an item that is fired.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ammo {
    /// The id of its ammunition type.
    pub ammo_type: String,
    /// Added to the gun's damage.
    pub damage: Vec<Damage>,
    /// Added to the gun's range.
    pub range_m: f64,
    /// Added to the gun's dispersion.
    pub dispersion: f64,
    /// Added to the gun's recoil, and what cycles a self-loader.
    pub recoil: f64,
    /// How many rounds share the item's volume.
    pub stack_size: u32,
    /// Effects such as `BLACKPOWDER`.
    pub effects: BTreeSet<String>,
    /// What the best hit grades multiply damage by; 2 if absent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub critical_multiplier: Option<f64>,
    /// More than one makes the round a load of pellets.
    pub pellets: u32,
    /// The damage of each pellet.
    pub pellet_damage: Vec<Damage>,
    /// How far a pellet may stray from the shot's line, in arcminutes.
    pub pellet_spread: f64,
    /// Replaces amounts of `damage` in a gun with a barrel length.
    #[serde(default, skip_serializing_if = "is_default")]
    pub damage_by_barrel: Vec<BarrelDamage>,
    /// The same for `pellet_damage`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pellet_damage_by_barrel: Vec<BarrelDamage>,
    /// Barrel lengths in millimetres, from the shortest, each with the dispersion that it adds.
    #[serde(default, skip_serializing_if = "is_default")]
    pub dispersion_by_barrel: Vec<(f64, f64)>,
    /// Multiplies the whole range; 1 if absent.
    #[serde(default, skip_serializing_if = "is_default")]
    pub range_multiplier: Option<f64>,
}

/// Room for rounds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Magazine {
    /// Each ammunition type that it takes, with how many rounds.
    pub capacities: Vec<(String, u32)>,
    /// Whether rounds inside it add no volume.
    pub rigid: bool,
    /// Multiplies a detachable magazine's chance to jam the gun; 1 if absent.
    #[serde(default, skip_serializing_if = "is_default")]
    pub jam_multiplier: Option<f64>,
}

/// The part of an item that attaches to a gun.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GunMod {
    /// The slot that it needs.
    pub location: String,
    /// The skills or gun ids that it suits.
    pub targets: Vec<String>,
    /// Slots that it adds to the gun.
    pub adds_slots: Vec<(String, u32)>,
    /// Added to the gun's dispersion.
    pub dispersion: f64,
    /// Added to the gun's handling.
    pub handling: f64,
    /// Added to the gun's damage.
    pub damage: Vec<Damage>,
    /// Added to the gun's range.
    pub range_m: f64,
    /// Added to the gun's reload time, in percent.
    pub reload_percent: f64,
    /// The limit of the sight that it gives, in arcminutes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sight_dispersion: Option<f64>,
    /// How fast that sight is; a gun's own has 6.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub aim_speed: Option<f64>,
    /// If not empty, replaces the gun's ammunition types.
    pub ammo_types: Vec<String>,
    /// If not empty, replaces the gun's magazines.
    pub magazines: Vec<String>,
    /// Present if it has a magazine well that replaces the gun's well or fixed magazine: how much of a magazine sits
    /// inside it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub magazine_well_ml: Option<f64>,
    /// Replaces the gun's magazine well or fixed magazine.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fixed_magazine: Option<Magazine>,
    /// Fire modes that it adds.
    pub modes: Vec<FireMode>,
    /// What it adds to the gun's weight, if not its own weight.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fitted_weight_g: Option<f64>,
    /// What it adds to the gun's volume, if not its own volume.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fitted_volume_ml: Option<f64>,
    /// The most recoil at which its sight can be used, in arcminutes; that of a gun's own sight if absent.
    #[serde(default, skip_serializing_if = "is_default")]
    pub field_of_view: Option<f64>,
    /// If above zero, replaces the gun's barrel length.
    #[serde(default, skip_serializing_if = "is_default")]
    pub barrel_length_mm: f64,
    /// Replaces amounts of `damage` in a gun with a barrel length.
    #[serde(default, skip_serializing_if = "is_default")]
    pub damage_by_barrel: Vec<BarrelDamage>,
    /// Multiplies the whole range; 1 if absent.
    #[serde(default, skip_serializing_if = "is_default")]
    pub range_multiplier: Option<f64>,
    /// Added to the pellets' spread, as a share of it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pellet_spread_share: f64,
    /// Added to the strength that the gun needs.
    #[serde(default, skip_serializing_if = "is_default")]
    pub min_strength: f64,
    /// Replaces the least recoil that cycles the gun.
    #[serde(default, skip_serializing_if = "is_default")]
    pub min_cycle_recoil: Option<f64>,
    /// Effects that it adds to the round's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub effects: BTreeSet<String>,
    /// Changes the energy of a shot.
    #[serde(default, skip_serializing_if = "is_default")]
    pub energy_kj: Adjustment,
    /// Changes the most heat at which a shot is safe.
    #[serde(default, skip_serializing_if = "is_default")]
    pub overheat_threshold: Adjustment,
    /// Changes the heat of a shot.
    #[serde(default, skip_serializing_if = "is_default")]
    pub heat_per_shot: Adjustment,
    /// Changes the cooling.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cooling_per_second: Adjustment,
}
