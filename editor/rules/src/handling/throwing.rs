//! The figures of a throw.

use crate::gear::merge_damage;
use crate::{Damage, DamageType, Denial, Figure, ItemId, Loadout};

/// The figures of throwing what the active slot holds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Throwing {
    /// Why it cannot be thrown. The figures stand all the same.
    pub denial: Option<Denial>,
    /// The same in words.
    #[deprecated(note = "use `denial`")]
    #[expect(deprecated, reason = "it is its released type")]
    pub refusal: Option<crate::Refusal>,
    /// The time of the throw.
    pub moves: Figure,
    /// The damage before armour, all types together.
    pub damage: Figure,
    pub(crate) item_id: ItemId,
    pub(crate) hit: Vec<Damage>,
    /// The sides of the dice that a dodge is measured against.
    pub(crate) speed: u32,
    pub(crate) error_multiplier: f64,
    steady_error: Figure,
    error_per_dodge: Figure,
}

impl Loadout {
    /// The figures of throwing what the active slot holds.
    ///
    /// # Errors
    /// If that slot is empty.
    pub fn throw_figures(&self) -> Result<Throwing, Denial> {
        let wielded = self.wielded()?;
        let formulas = self.rules.formulas();
        let basis = formulas.throw_basis(self, &wielded);
        let listed_damage = &wielded.gear.item().thrown_damage;
        let listed_amount = listed_damage.iter().map(|part| part.amount).sum();
        let impact_damage = Damage::new(DamageType::Bash, basis.impact.value());
        let denial =
            if wielded.strapped { Some(Denial::OnlyBashes(wielded.gear.named())) } else { wielded.denial.clone() };
        Ok(Throwing {
            #[expect(deprecated, reason = "released programs read it")]
            refusal: denial.as_ref().map(crate::Refusal::worded),
            denial,
            moves: formulas.throw_moves(self, &wielded),
            damage: basis.impact.plus("listed damage", listed_amount).named("thrown damage", ""),
            item_id: wielded.item_id,
            hit: merge_damage(listed_damage.iter().chain([&impact_damage])),
            speed: basis.speed,
            error_multiplier: if wielded.off_hand { self.rules.off_hand_error_multiplier } else { 1.0 },
            steady_error: basis.steady_error,
            error_per_dodge: basis.error_per_dodge,
        })
    }
}

impl Throwing {
    /// The widest error against a target with this dodge and distance, in arcminutes.
    pub fn widest_error(&self, dodge: f64, distance_m: f64) -> Figure {
        let closeness = (10.0 - 5.0 * Figure::given("distance in m", distance_m)).max(1.0);
        let error = &self.steady_error + &self.error_per_dodge * Figure::given("target's dodge", dodge) * closeness;
        error.scaled("off hand", self.error_multiplier).named("widest error", "arcmin")
    }
}
