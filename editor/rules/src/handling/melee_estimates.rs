//! What a melee attack does on average against a defender, worked out with no trial.

use crate::{DamageType, Figure, Melee, Size};

/// What the weaker half of a rapid weapon's attacks multiply damage by.
const RAPID_DAMAGE_MULTIPLIER: f64 = 0.66;

/// A defender, as far as an estimate of a blow needs one.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Foe {
    /// The defender's dodge.
    pub dodge: f64,
    /// The defender's size.
    pub size: Size,
    /// Points absorbed, by damage type.
    pub armor: Vec<(DamageType, f64)>,
}

impl Foe {
    /// The three that the game's item panel shows damage per second against: one who stands
    /// still, an agile one, and an armoured one.
    pub fn panel() -> [Self; 3] {
        let armor = vec![(DamageType::Bash, 12.0), (DamageType::Cut, 25.0), (DamageType::Stab, 20.0)];
        [Self::default(), Self { dodge: 4.0, ..Self::default() }, Self { dodge: 1.0, armor, ..Self::default() }]
    }
}

impl Melee {
    /// The chance that the blow lands on this defender.
    pub fn hit_chance(&self, foe: &Foe) -> Figure {
        let margin = (&self.accuracy - Figure::given("defender's dodge", foe.dodge))
            .plus("size", -foe.size.melee_penalty() / 5.0);
        (margin / 5.0).apply("bell curve below", normal_below).named("hit chance", "")
    }

    /// The damage per second that the game's item panel would show against this defender.
    /// It is an estimate, which leaves out misses' extra time and blocks.
    pub fn panel_dps(&self, foe: &Foe) -> Figure {
        let hit_share = self.share_that_beats(foe.dodge + foe.size.melee_penalty() / 5.0).named("hit share", "");
        let clean_share = self.share_that_beats(1.5 * foe.dodge).named("clean share", "");
        let [critical_chance, high_critical_chance] = self.critical_chances;
        let critical_share = (&clean_share * Figure::given("high critical chance", high_critical_chance)
            + (1.0 - &clean_share) * Figure::given("critical chance", critical_chance))
        .named("critical share", "");
        let damage_per_hit = (1.0 - &critical_share) * Figure::given("damage", self.panel_damage(foe, false))
            + &critical_share * Figure::given("critical damage", self.panel_damage(foe, true));
        let moves = if self.is_rapid { &self.moves * (1.0 - 0.17 * &hit_share) } else { self.moves.clone() };
        // In a fight, too, the quickest blow takes a move.
        let moves = if moves.value() < 1.0 { moves.max(1.0) } else { moves };
        (100.0 * hit_share * damage_per_hit.named("damage per hit", "") / moves).named("damage per second", "")
    }

    /// As the panel has it, from a table of whole margins and four decimals.
    fn share_that_beats(&self, defence: f64) -> Figure {
        let margin = (&self.panel_accuracy - Figure::given("defence", defence))
            .apply("whole", |margin| margin.trunc().clamp(-20.0, 20.0));
        (margin / 5.0).apply("bell curve below", |x| (normal_below(x) * 1e4).round() / 1e4)
    }

    fn panel_damage(&self, foe: &Foe, is_critical: bool) -> f64 {
        let full_damage = self.mean_damage_dealt(foe, is_critical, 1.0);
        if !self.is_rapid {
            return full_damage;
        }
        (full_damage + self.mean_damage_dealt(foe, is_critical, RAPID_DAMAGE_MULTIPLIER)) / 2.0
    }

    fn mean_damage_dealt(&self, foe: &Foe, is_critical: bool, multiplier: f64) -> f64 {
        let mut dealt = 0.0;
        for mut part in self.mean_blow(is_critical) {
            let resistances = foe.armor.iter().filter(|(kind, _)| *kind == part.kind);
            part.amount -= resistances.map(|(_, points)| part.absorbed_by(*points)).sum::<f64>();
            part.multiplier *= multiplier;
            dealt += f64::from(part.dealt());
        }
        dealt
    }
}

/// The chance that a standard normal draw is below `x`.
fn normal_below(x: f64) -> f64 {
    0.5 * libm::erfc(-x / std::f64::consts::SQRT_2)
}
