//! The figures of a throw.

use super::swing_moves;
use crate::definitions::facts::Skill;
use crate::gear::merge_damage;
use crate::{BodyPart, Damage, DamageType, Denial, Figure, ItemId, Loadout, Refusal};

/// The figures of throwing what the active slot holds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Throwing {
    /// Why it cannot be thrown. The figures stand all the same.
    pub denial: Option<Denial>,
    /// The same in words.
    pub refusal: Option<Refusal>,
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
        let (gear, character) = (wielded.gear, &self.character);
        let skill = Figure::given("throwing skill", character.level(Skill::Throwing));
        let (strength, dexterity) =
            (Figure::given("strength", character.strength), Figure::given("dexterity", character.dexterity));
        let (volume, weight) =
            (Figure::given("volume in ml", gear.volume_ml()), Figure::given("weight in g", gear.weight_g()));
        let (half, burdened) = swing_moves(self, &wielded);

        let difficulty =
            (1000.0 + (volume - 1000.0).max(0.0) + (&weight - 100.0 * &strength).max(0.0)).named("difficulty", "");
        let blur = Figure::given("eye encumbrance", self.encumbrance(BodyPart::Eyes))
            - Figure::given("perception", character.perception);
        let deftness = 2.0 + &dexterity / 4.0 - Figure::given("hand encumbrance", wielded.hand_encumbrance) / 40.0;
        let impact = (weight / 100.0).min(strength / 2.0 * (0.15 + 0.085 * &skill)).named("impact", "");
        let listed = &gear.item().thrown_damage;
        let denial = if wielded.strapped { Some(Denial::OnlyBashes(gear.named())) } else { wielded.denial.clone() };
        Ok(Throwing {
            refusal: denial.as_ref().map(Refusal::worded),
            denial,
            moves: (burdened + (half * (20.0 - &skill) / 20.0).floor() - dexterity)
                .max(25.0)
                .named("throwing time", "moves"),
            hit: merge_damage(listed.iter().chain([&Damage::new(DamageType::Bash, impact.value())])),
            damage: impact
                .plus("listed damage", listed.iter().map(|part| part.amount).sum())
                .named("thrown damage", ""),
            item_id: wielded.item_id,
            speed: 10 + skill.value() as u32,
            error_multiplier: if wielded.off_hand { self.rules.off_hand_error_multiplier } else { 1.0 },
            steady_error: (10.0 * difficulty / (8.0 * skill + 4.0)).floor() + 10.0 * blur.max(0.0),
            error_per_dodge: (100.0 / deftness.max(1.0)).floor().named("error per dodge", "arcmin"),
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
