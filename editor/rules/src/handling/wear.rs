//! How fast a weapon or a shield wears by striking and by meeting hits (rule F15).

use crate::definitions::facts::{Flag, Skill};
use crate::{Figure, ItemId, Loadout};

const DURABLE_FACTOR: f64 = 4.0;
const FRAGILE_FACTOR: f64 = 1.0 / 6.0;

impl Loadout {
    /// How many hits, on average, take one of its possessions down a damage level. None if that item does not wear so.
    pub(crate) fn hits_per_wear_level(&self, item_id: ItemId) -> Option<Figure> {
        let gear = self.gear(item_id);
        let wears = if gear.is_shield() { self.rules.shield_wear } else { self.rules.weapon_wear };
        if !wears || gear.has_own(Flag::UnbreakableMelee) {
            return None;
        }
        let character = self.character();
        // A deft wielder spares a weapon, and a strong one does not.
        let care = Figure::given("dexterity", character.dexterity) / 2.0
            + Figure::given("melee skill", character.level(Skill::Melee))
            + 64.0 / Figure::given("strength", character.strength).max(4.0);
        let factor_of = |flag, factor| if gear.has_own(flag) { factor } else { 1.0 };
        let toughness = Figure::given("chip resistance", gear.chip_resistance)
            .scaled("fragile", factor_of(Flag::FragileMelee, FRAGILE_FACTOR));
        let hits = (care * toughness).floor().scaled("durable", factor_of(Flag::DurableMelee, DURABLE_FACTOR));
        Some(hits.max(1.0).named("hits to a level of wear", ""))
    }
}
