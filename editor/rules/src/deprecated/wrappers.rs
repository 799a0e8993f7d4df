//! The methods that fail with a [`Refusal`] or a [`SetupError`], over those that fail with ids and enums.

use super::Refusal;
use crate::{
    Catalog, Change, Character, Fault, Figure, Gear, Grip, Item, Kit, Loadout, Melee, RuleSet, SetupError, ShieldMode,
    Shooting, Throwing,
};

impl Loadout {
    /// [`Loadout::change`], with the denial in words.
    ///
    /// # Errors
    /// If the rules forbid the change. The loadout is then as it was.
    #[deprecated(note = "use `Loadout::change`")]
    pub fn apply(&mut self, catalog: &Catalog, change: &Change) -> Result<u32, Refusal> {
        self.change(catalog, change).map_err(Refusal::worded)
    }

    /// [`Loadout::equip`], with the denials in words.
    #[deprecated(note = "use `Loadout::equip`")]
    pub fn outfit(&mut self, catalog: &Catalog, holds: &[Kit]) -> Vec<Refusal> {
        self.equip(catalog, holds).into_iter().map(Refusal::worded).collect()
    }

    /// [`Loadout::gun_figures`], with the denial in words.
    ///
    /// # Errors
    /// If the active slot holds no gun.
    #[deprecated(note = "use `Loadout::gun_figures`")]
    pub fn shooting(&self) -> Result<Shooting, Refusal> {
        self.gun_figures().map_err(Refusal::worded)
    }

    /// [`Loadout::melee_figures`], with the denial in words.
    ///
    /// # Errors
    /// If the active slot is empty, or neither wielder nor weapon has the technique.
    #[deprecated(note = "use `Loadout::melee_figures`")]
    pub fn melee(&self, technique: Option<&str>) -> Result<Melee, Refusal> {
        self.melee_figures(technique).map_err(Refusal::worded)
    }

    /// [`Loadout::throw_figures`], with the denial in words.
    ///
    /// # Errors
    /// If the active slot is empty.
    #[deprecated(note = "use `Loadout::throw_figures`")]
    pub fn throwing(&self) -> Result<Throwing, Refusal> {
        self.throw_figures().map_err(Refusal::worded)
    }
}

impl ShieldMode {
    /// [`ShieldMode::check`], with the denial in words.
    ///
    /// # Errors
    /// With what the item lacks.
    #[deprecated(note = "use `ShieldMode::check`")]
    pub fn suits(self, item: &Item) -> Result<(), Refusal> {
        self.check(item).map_err(Refusal::worded)
    }
}

impl Fault {
    /// [`Fault::mending_time`], with the denial in words.
    ///
    /// # Errors
    /// If there is no method whose skills the mender has.
    #[deprecated(note = "use `Fault::mending_time`")]
    pub fn mend_moves(
        &self,
        rules: &RuleSet,
        mender: &Character,
        grip: Grip,
        action_moves: Option<u32>,
    ) -> Result<Figure, Refusal> {
        self.mending_time(rules, mender, grip, action_moves).map_err(Refusal::worded)
    }
}

impl Gear {
    /// [`Gear::from_kit`], with the problem in words.
    ///
    /// # Errors
    /// If the kit itself names something unknown, or a round or mod that does not fit.
    #[deprecated(note = "use `Gear::from_kit`")]
    pub fn assemble(catalog: &Catalog, rules: &RuleSet, kit: &Kit) -> Result<Self, SetupError> {
        Self::from_kit(catalog, rules, kit).map_err(SetupError::from)
    }
}
