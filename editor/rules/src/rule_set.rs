//! Every constant that a designer may change.

use serde::{Deserialize, Serialize};

use crate::formulas::{Cdda0f, Cdda0hi, Formulas};

/// The release of Cataclysm: DDA whose formulas lie beneath a rule set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
pub enum FormulaFamily {
    #[default]
    #[serde(rename = "cdda-0.F")]
    Cdda0F,
    #[serde(rename = "cdda-0.H")]
    Cdda0H,
    #[serde(rename = "cdda-0.I")]
    Cdda0I,
}

/// How the part that a shot strikes is chosen (rule F11).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum HitLocation {
    /// A body is a disc, and the base formulas roll the part from how near its middle the shot is.
    #[default]
    Weighted,
    /// A body is a human [outline](crate::OutlinePart), and the part is the one that the shot meets on it.
    Silhouette,
}

/// How hit points are shared out over a body (rule F11).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum HealthModel {
    /// The head, the torso and each limb have their own.
    #[default]
    Parts,
    /// Every part draws on one total, which is what a single part would have.
    Pool,
}

macro_rules! rule_set {
    ($($(#[$doc:meta])+ $name:ident: $kind:ty = $standard:expr,)+) => {
        /// The constants and switches of the rules. [`Default`] is [`RuleSet::standard`].
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(default)]
        #[non_exhaustive]
        pub struct RuleSet {
            $($(#[$doc])+ pub $name: $kind,)+
        }

        impl RuleSet {
            /// Proofhouse's own rules, on top of the base formulas.
            pub fn standard() -> Self {
                Self { $($name: $standard,)+ }
            }
        }
    };
}

rule_set! {
    /// Whose formulas give aiming, action times, melee, armour and the rest.
    formula_family: FormulaFamily = FormulaFamily::Cdda0F,
    /// The most that one hand holds, per point of strength.
    one_hand_g_per_strength: f64 = 600.0,
    /// The most that two hands hold, per point of strength.
    two_hands_g_per_strength: f64 = 2500.0,
    /// Use the game's one-hand weight limit, and none for two hands.
    game_grip_limits: bool = false,
    /// The heaviest pistol that counts as having no stock.
    stockless_max_g: f64 = 2000.0,
    /// Derived one-hand dispersion and recoil of a gun with no stock.
    stockless_multiplier: f64 = 1.1,
    /// Derived one-hand dispersion and recoil of a submachine gun.
    balanced_multiplier: f64 = 1.5,
    /// Derived one-hand dispersion and recoil of any other gun.
    long_gun_multiplier: f64 = 2.0,
    /// Derived one-hand reload time of a pistol with a magazine.
    pistol_reload_multiplier: f64 = 2.0,
    /// Derived one-hand reload time of any other gun.
    other_reload_multiplier: f64 = 4.0,
    /// The weight from which a long melee weapon is hand-and-a-half.
    hand_and_half_min_g: f64 = 800.0,
    /// The length from which a melee weapon of that weight is hand-and-a-half.
    hand_and_half_min_mm: f64 = 900.0,
    /// Derived one-hand attack time of a hand-and-a-half weapon.
    hand_and_half_time_multiplier: f64 = 1.1,
    /// Derived one-hand damage of a hand-and-a-half weapon.
    hand_and_half_damage_multiplier: f64 = 0.9,
    /// The weight from which a melee weapon is heavy.
    heavy_min_g: f64 = 2500.0,
    /// Derived one-hand attack time of a heavy weapon.
    heavy_time_multiplier: f64 = 2.0,
    /// Derived one-hand damage of a heavy weapon.
    heavy_damage_multiplier: f64 = 0.5,
    /// Use the game's cycling: no time for manual actions, and its own way to clear a spent case.
    game_cycling: bool = false,
    /// What clearing a spent case costs under the cycling of 0.F and 0.H.
    game_clear_moves: u32 = 50,
    /// Derived cost of working a manual action.
    manual_action_moves: u32 = 60,
    /// Derived one-hand multiplier of that cost.
    manual_action_multiplier: f64 = 3.0,
    /// The skill level at which mending takes half the time.
    mend_halving_skill: f64 = 10.0,
    /// Melee accuracy lost in an off hand.
    off_hand_accuracy_penalty: f64 = 2.0,
    /// Multiplies the whole error of a shot or throw from an off hand.
    off_hand_error_multiplier: f64 = 1.5,
    /// Multiplies the block bonus of what an off hand holds.
    off_hand_block_multiplier: f64 = 0.5,
    /// The time to take something in hand, put it on or stow it.
    take_moves: u32 = 50,
    /// The time to swap sets, before what the volume of the new one adds.
    swap_moves: u32 = 50,
    /// The share of a light that escapes a see-through pocket.
    pocket_light_share: f64 = 0.3,
    /// How far one sees in the dark with no light.
    dark_sight_m: f64 = 2.0,
    /// Further sight in the dark, times the square root of one's light.
    sight_m_per_root_light: f64 = 1.0,
    /// The time to change a shield's mode.
    shield_mode_moves: u32 = 100,
    /// The width of the arc that a shield protects.
    shield_arc_degrees: f64 = 120.0,
    /// Multiplies the coverage of a shield that hangs hands-free.
    hands_free_coverage_multiplier: f64 = 0.5,
    /// Multiplies a strapped shield's coverage during a bash.
    bash_coverage_multiplier: f64 = 0.5,
    /// Melee accuracy lost per kilogram of shield.
    shield_penalty_per_kg: f64 = 0.25,
    /// Melee accuracy lost per litre of shield.
    shield_penalty_per_litre: f64 = 0.05,
    /// The most melee accuracy that shields take.
    shield_penalty_max: f64 = 4.0,
    /// The acid damage of one spit.
    spit_damage: f64 = 12.0,
    /// The time to spit.
    spit_moves: u32 = 100,
    /// Multiplies the size of someone crouched.
    crouched_size_multiplier: f64 = 0.7,
    /// Multiplies the size of someone prone.
    prone_size_multiplier: f64 = 0.4,
    /// How near a shot's line a bystander is in danger.
    stray_reach_m: f64 = 1.0,
    /// The chance that a standing bystander so near is hit.
    stray_chance: f64 = 0.3,
    /// How near cover must be for a shooter to fire over it.
    own_cover_m: f64 = 1.5,
    /// Scale damage by the game's hit grades, in place of a roll on firing.
    game_hit_grades: bool = false,
    /// The share by which a shot's damage may differ from its base.
    damage_spread: f64 = 0.2,
    /// Let agility and movement change the aimed target's size.
    dodging: bool = true,
    /// The agility and reflexes at which nothing is gained or lost.
    average_stat: f64 = 8.0,
    /// The share of size lost per point of agility above average.
    size_per_agility: f64 = 0.03,
    /// The least that agility can multiply size by.
    dodge_size_min: f64 = 0.5,
    /// The most that agility, or movement, can multiply size by.
    dodge_size_max: f64 = 1.5,
    /// Multiplies the size of someone moving unburdened.
    moving_size_multiplier: f64 = 0.8,
    /// The overwatch delay at average reflexes.
    reaction_moves: f64 = 60.0,
    /// The delay saved per point of reflexes above average.
    reaction_moves_per_reflex: f64 = 4.0,
    /// The shortest overwatch delay.
    reaction_min_moves: f64 = 10.0,
    /// The length of a round, inside which a reaction must end.
    round_moves: u32 = 600,
    /// The time between the rounds of a burst.
    burst_gap_moves: u32 = 8,
    /// Let overload slow every action, as the game does, in place of steps alone.
    game_load: bool = false,
    /// Let the game's monsters act at their own speed, and not at a person's.
    monster_speed: bool = false,
    /// The share of capacity that is carried for free.
    free_load_share: f64 = 0.75,
    /// Multiplies a step's time at full capacity.
    full_load_step_multiplier: f64 = 1.25,
    /// Added to that multiplier for each further capacity.
    overload_step_multiplier: f64 = 2.0,
    /// The hit points of a body part before strength.
    part_hit_points: f64 = 60.0,
    /// The hit points of a body part per point of strength.
    hit_points_per_strength: f64 = 3.0,
    /// How the part that a shot strikes is chosen.
    hit_location: HitLocation = HitLocation::Weighted,
    /// The share of a limb's damage that the torso takes too.
    limb_transfer: f64 = 0.0,
    /// Whether each part has its own hit points.
    health: HealthModel = HealthModel::Parts,
    /// Multiplies the time of all aiming.
    aim_time_multiplier: f64 = 1.0,
    /// The time to go from standing to crouched, or from crouched to prone, or back.
    posture_moves: u32 = 0,
    /// Multiplies the time of a crouched step.
    crouched_step_multiplier: f64 = 1.0,
    /// Multiplies the time of a prone step.
    prone_step_multiplier: f64 = 1.0,
    /// Let a weapon wear by striking and by parrying.
    weapon_wear: bool = false,
    /// Let a shield wear by each hit that it meets, as a weapon does by parrying. It wears as armour either way.
    shield_wear: bool = false,
}

impl RuleSet {
    /// The numbers of Cataclysm: DDA 0.F. Grips and shields still apply.
    pub fn cdda_0f() -> Self {
        Self {
            game_grip_limits: true,
            game_cycling: true,
            game_hit_grades: true,
            game_load: true,
            monster_speed: true,
            dodging: false,
            burst_gap_moves: 0,
            ..Self::standard()
        }
    }

    /// The numbers of Cataclysm: DDA 0.H. Grips and shields still apply.
    pub fn cdda_0h() -> Self {
        Self { formula_family: FormulaFamily::Cdda0H, ..Self::cdda_0i() }
    }

    /// The numbers of Cataclysm: DDA 0.I. Grips and shields still apply.
    pub fn cdda_0i() -> Self {
        Self {
            formula_family: FormulaFamily::Cdda0I,
            crouched_size_multiplier: 0.6,
            prone_size_multiplier: 0.25,
            ..Self::cdda_0f()
        }
    }

    /// The family of base formulas that these rules lie on top of.
    pub(crate) fn formulas(&self) -> &'static dyn Formulas {
        match self.formula_family {
            FormulaFamily::Cdda0F => &Cdda0f,
            FormulaFamily::Cdda0H => &Cdda0hi::H,
            FormulaFamily::Cdda0I => &Cdda0hi::I,
        }
    }

    /// The delay before someone with these reflexes fires from overwatch.
    pub(crate) fn reaction_delay_moves(&self, reflexes: f64) -> u32 {
        let saved = self.reaction_moves_per_reflex * (reflexes - self.average_stat);
        (self.reaction_moves - saved).max(self.reaction_min_moves).round() as u32
    }

    /// What a load of this share of capacity multiplies a step's time by.
    pub(crate) fn step_time_factor(&self, load_share: f64) -> f64 {
        if self.game_load || load_share <= self.free_load_share {
            1.0
        } else if load_share <= 1.0 {
            let along = (load_share - self.free_load_share) / (1.0 - self.free_load_share);
            1.0 + (self.full_load_step_multiplier - 1.0) * along
        } else {
            self.full_load_step_multiplier + self.overload_step_multiplier * (load_share - 1.0)
        }
    }

    /// What agility multiplies the aimed target's size by.
    pub(crate) fn agility_size_factor(&self, agility: f64) -> f64 {
        if !self.dodging {
            return 1.0;
        }
        let factor = 1.0 - self.size_per_agility * (agility - self.average_stat);
        factor.max(self.dodge_size_min).min(self.dodge_size_max)
    }

    /// What moving with this step-time factor multiplies the aimed target's size by.
    pub(crate) fn moving_size_factor(&self, step_time_factor: f64) -> f64 {
        if self.dodging { (self.moving_size_multiplier * step_time_factor).min(self.dodge_size_max) } else { 1.0 }
    }
}

impl Default for RuleSet {
    fn default() -> Self {
        Self::standard()
    }
}
