//! Guns, and what goes into and onto them.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Damage, Design, Parts};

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
}

impl Gun {
    /// How many affixes can be added to it.
    pub(crate) fn free_sockets(&self) -> u32 {
        if self.is_named { 0 } else { self.sockets.saturating_sub(self.affixes.len() as u32) }
    }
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
        }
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
}

/// Room for rounds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Magazine {
    /// Each ammunition type that it takes, with how many rounds.
    pub capacities: Vec<(String, u32)>,
    /// Whether rounds inside it add no volume.
    pub rigid: bool,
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
}
