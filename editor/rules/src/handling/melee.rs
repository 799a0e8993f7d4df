//! The figures of a blow.

use std::sync::Arc;

use crate::definitions::facts::{Flag, Skill};
use crate::formulas::{BlowPart, BlowRolls, Formulas};
use crate::loadout::Wielded;
use crate::{
    Bonus, BonusKind, Character, Damage, DamageType, Denial, Figure, Gear, Grip, Loadout, Named, Technique,
    TechniqueNeed,
};

/// The figures of a blow with what the active slot holds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Melee {
    /// Why the blow cannot be struck. The figures stand all the same.
    pub denial: Option<Denial>,
    /// The same in words.
    #[deprecated(note = "use `denial`")]
    #[expect(deprecated, reason = "it is its released type")]
    pub refusal: Option<crate::Refusal>,
    /// The grip that the figures are for.
    pub grip: Grip,
    /// The time of the attack.
    pub moves: Figure,
    /// What the attack rolls against dodge.
    pub accuracy: Figure,
    /// The chance of a critical, and the higher one of a blow that far outdoes the dodge.
    pub(crate) critical_chances: [f64; 2],
    pub(crate) miss_moves: u32,
    pub(crate) stun_moves: u32,
    /// Whether a strapped shield strikes, and so covers less meanwhile.
    pub(crate) opens_guard: bool,
    pub(crate) technique: Option<Named>,
    parts: Vec<BlowPart>,
    pub(super) is_rapid: bool,
    formulas: &'static dyn Formulas,
}

/// The bonuses of an attack's technique, and of the wielder's martial arts whose conditions are met.
struct Bonuses<'a> {
    character: &'a Character,
    bonuses: Vec<&'a Bonus>,
}

impl<'a> Bonuses<'a> {
    fn of(loadout: &'a Loadout, wielded: &Wielded, technique: Option<&'a Technique>) -> Self {
        let character = loadout.character();
        let martial_bonuses = loadout.martial_bonuses.iter().map(Arc::as_ref);
        let in_force = martial_bonuses.filter(|bonus| bonus.unmet_need(character, wielded).is_none());
        Self { character, bonuses: in_force.chain(technique).flat_map(|source| &source.bonuses).collect() }
    }

    fn added(&self, kind: BonusKind) -> f64 {
        self.bonuses.iter().filter(|bonus| bonus.kind == kind && !bonus.multiplies).map(|bonus| self.size(bonus)).sum()
    }

    fn multiplier(&self, kind: BonusKind) -> f64 {
        self.bonuses
            .iter()
            .filter(|bonus| bonus.kind == kind && bonus.multiplies)
            .map(|bonus| self.size(bonus))
            .product()
    }

    fn size(&self, bonus: &Bonus) -> f64 {
        bonus.scale * bonus.per_stat.map_or(1.0, |stat| self.character.stat(stat))
    }
}

impl Loadout {
    /// The figures of a blow from the active slot, plain or with the technique that has this id.
    ///
    /// # Errors
    /// If that slot is empty, or neither wielder nor weapon has the technique.
    pub fn melee_figures(&self, technique: Option<&str>) -> Result<Melee, Denial> {
        self.melee_worn(technique, 0)
    }

    /// The attacks that the wielder and the active slot offer, whether or not they are allowed now.
    pub fn attack_techniques(&self) -> Vec<Arc<Technique>> {
        let of_weapon = self.active_item().map_or(&[][..], |item_id| &self.gear(item_id).techniques);
        let of_wielder = self.techniques.iter().filter(|known| of_weapon.iter().all(|offered| offered.id != known.id));
        of_weapon.iter().chain(of_wielder).filter(|technique| !technique.passive).cloned().collect()
    }

    /// The figures of a blow with a weapon at this damage level.
    pub(crate) fn melee_worn(&self, technique_id: Option<&str>, wear: u8) -> Result<Melee, Denial> {
        let wielded = self.wielded()?;
        let technique = technique_id.map(|id| self.attack_technique(id)).transpose()?;
        Ok(Melee::new(self, &wielded, technique.as_deref(), wear))
    }

    fn attack_technique(&self, id: &str) -> Result<Arc<Technique>, Denial> {
        let technique = self.attack_techniques().into_iter().find(|technique| technique.id == id);
        technique.ok_or_else(|| Denial::UnknownTechnique(id.into()))
    }
}

impl Technique {
    /// What the grip, weapon or wielder lacks for this (rule G9).
    fn unmet_need(&self, character: &Character, wielded: &Wielded) -> Option<TechniqueNeed> {
        if self.needs_two_hands && wielded.grip == Grip::OneHand {
            return Some(TechniqueNeed::TwoHands);
        }
        if !self.categories.is_empty() && !self.suits_weapon(wielded.gear) {
            return Some(TechniqueNeed::Category(self.categories.clone()));
        }
        let (skill, level) = character.first_unmet_skill(&self.skills)?;
        Some(TechniqueNeed::Skill { skill: skill.clone(), level: *level })
    }

    fn suits_weapon(&self, gear: &Gear) -> bool {
        self.categories.iter().any(|category| gear.item().categories.contains(category))
            || self.is_for_shields() && gear.has_own(Flag::Shield)
    }
}

fn attack_denial(character: &Character, wielded: &Wielded, technique: Option<&Technique>) -> Option<Denial> {
    if wielded.denial.is_some() {
        return wielded.denial.clone();
    }
    if wielded.strapped && !technique.is_some_and(Technique::is_for_shields) {
        return Some(Denial::OnlyBashes(wielded.gear.named()));
    }
    let technique = technique?;
    let need = technique.unmet_need(character, wielded)?;
    Some(Denial::TechniqueNeeds { technique: technique.named(), need })
}

impl Melee {
    fn new(loadout: &Loadout, wielded: &Wielded, technique: Option<&Technique>, wear: u8) -> Self {
        let gear = wielded.gear;
        let character = loadout.character();
        let formulas = loadout.rules.formulas();
        let bonuses = Bonuses::of(loadout, wielded, technique);

        let parts = DamageType::ALL.map(|kind| BlowPart {
            kind,
            listed_damage: formulas.listed_damage(gear, kind, wear) + bonuses.added(BonusKind::Damage(kind)),
            penetration: bonuses.added(BonusKind::Penetration(kind)),
            skill: character.level(Skill::for_damage(kind)),
            strength: character.strength,
            technique_multiplier: bonuses.multiplier(BonusKind::Damage(kind)),
            one_hand_multiplier: wielded.in_one_hand(gear.one_hand().melee_damage),
        });
        let moves = formulas
            .attack_moves(loadout, wielded)
            .scaled("technique", bonuses.multiplier(BonusKind::Moves))
            .plus("technique moves", bonuses.added(BonusKind::Moves))
            .max(25.0)
            .scaled("one-hand time", wielded.in_one_hand(gear.one_hand().melee_time));
        let mut accuracy = formulas.accuracy(loadout, wielded, bonuses.added(BonusKind::Accuracy));
        if wielded.off_hand {
            accuracy = accuracy - Figure::given("off hand", loadout.rules.off_hand_accuracy_penalty);
        }
        let shield_penalty = loadout.shield_penalty();
        if shield_penalty.value() > 0.0 {
            accuracy = accuracy - shield_penalty;
        }

        let denial = attack_denial(character, wielded, technique);
        Self {
            #[expect(deprecated, reason = "released programs read it")]
            refusal: denial.as_ref().map(crate::Refusal::worded),
            denial,
            grip: wielded.grip,
            moves: moves.round().named("attack time", "moves"),
            accuracy: accuracy.named("accuracy", ""),
            critical_chances: formulas.critical_chances(loadout, wielded),
            miss_moves: formulas.miss_moves(loadout, wielded),
            stun_moves: technique.map_or(0, |technique| technique.stun_moves),
            opens_guard: wielded.strapped,
            technique: technique.map(Technique::named),
            // Strength alone bashes, whatever the weapon lists.
            parts: parts.into_iter().filter(|part| part.kind == DamageType::Bash || part.listed_damage > 0.0).collect(),
            is_rapid: technique.is_none() && gear.technique_facts.is_rapid,
            formulas,
        }
    }

    /// The mean damage of one type before armour, without criticals.
    pub fn mean_damage(&self, kind: DamageType) -> Figure {
        let part = self.parts.iter().find(|part| part.kind == kind);
        part.map_or(0.0.into(), |part| self.formulas.mean_blow_damage(part)).named("mean damage", "")
    }

    /// The blow's damage, given two even rolls from 0 to 1: for strength, and for how well it lands.
    pub(crate) fn blow(
        &self,
        strength_roll: f64,
        landing_roll: f64,
        is_critical: bool,
    ) -> impl Iterator<Item = Damage> {
        let rolls = BlowRolls { strength: strength_roll, landing: landing_roll };
        self.parts.iter().map(move |part| self.formulas.blow_damage(part, rolls, is_critical))
    }
}
