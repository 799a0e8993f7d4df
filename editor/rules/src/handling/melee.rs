//! The figures of a blow.

use std::sync::Arc;

use crate::definitions::facts::{Flag, Skill};
use crate::dice::{Dice, Stream};
use crate::formulas::{BlowPart, BlowRolls, Cdda0f, Formulas, MeleeFormulas};
use crate::gear::merge_damage;
use crate::loadout::Wielded;
use crate::{
    Bonus, BonusKind, Character, Damage, DamageType, Denial, Figure, Gear, Grip, Loadout, Named, NaturalAttack,
    Technique, TechniqueNeed,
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
    /// The same as the game's item panel takes it, which is by the formula of 0.F in every release.
    pub(super) panel_accuracy: Figure,
    /// How many hits, on average, take the weapon down a damage level. None if it does not wear.
    pub hits_per_wear_level: Option<Figure>,
    /// The chance of a critical, and the higher one of a blow that far outdoes the dodge.
    pub(crate) critical_chances: [f64; 2],
    pub(crate) miss_moves: u32,
    pub(crate) stun_moves: u32,
    /// Whether a strapped shield strikes, and so covers less meanwhile.
    pub(crate) opens_guard: bool,
    pub(crate) technique: Option<Named>,
    /// Empty for a natural attack.
    parts: Vec<BlowPart>,
    /// Present for one, with a bash part among its damage.
    natural: Option<NaturalAttack>,
    pub(super) is_rapid: bool,
    formulas: &'static dyn Formulas,
}

/// More dice than this would let one bad record stall a trial.
const MOST_DICE: u32 = 1000;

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
    /// The figures of a blow from the active slot, plain or with the technique that has this id. With that slot empty,
    /// they are those of the character's natural attack.
    ///
    /// # Errors
    /// If there is nothing to strike with, or neither wielder nor weapon has the technique.
    pub fn melee_figures(&self, technique: Option<&str>) -> Result<Melee, Denial> {
        self.melee_worn(technique, self.active_starting_wear())
    }

    /// The attacks that the wielder and the active slot offer, whether or not they are allowed now.
    pub fn attack_techniques(&self) -> Vec<Arc<Technique>> {
        let of_weapon = self.active_item().map_or(&[][..], |item_id| &self.gear(item_id).techniques);
        let of_wielder = self.techniques.iter().filter(|known| of_weapon.iter().all(|offered| offered.id != known.id));
        of_weapon.iter().chain(of_wielder).filter(|technique| !technique.passive).cloned().collect()
    }

    /// The figures of a blow with a weapon at this damage level.
    pub(crate) fn melee_worn(&self, technique_id: Option<&str>, wear: u8) -> Result<Melee, Denial> {
        if let (Some(attack), None, None) = (&self.character.natural_attack, self.active_item(), technique_id) {
            return Ok(Melee::natural(attack, self.rules.formulas()));
        }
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

        let degradation = loadout.possessions[wielded.item_id].degradation();
        let parts = DamageType::ALL.map(|kind| BlowPart {
            kind,
            listed_damage: formulas.listed_damage(gear, kind, wear) * degradation.damage
                + bonuses.added(BonusKind::Damage(kind)),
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
            .scaled("one-hand time", wielded.in_one_hand(gear.one_hand().melee_time))
            .scaled("faults", degradation.action_time);
        let accuracy_bonus = bonuses.added(BonusKind::Accuracy);
        let hindered = |mut accuracy: Figure| {
            if wielded.off_hand {
                accuracy = accuracy - Figure::given("off hand", loadout.rules.off_hand_accuracy_penalty);
            }
            let shield_penalty = loadout.shield_penalty();
            if shield_penalty.value() > 0.0 {
                accuracy = accuracy - shield_penalty;
            }
            accuracy.named("accuracy", "")
        };

        let denial = attack_denial(character, wielded, technique);
        Self {
            #[expect(deprecated, reason = "released programs read it")]
            refusal: denial.as_ref().map(crate::Refusal::worded),
            denial,
            grip: wielded.grip,
            moves: moves.round().named("attack time", "moves"),
            accuracy: hindered(formulas.accuracy(loadout, wielded, accuracy_bonus)),
            panel_accuracy: hindered(Cdda0f.accuracy(loadout, wielded, accuracy_bonus)),
            hits_per_wear_level: loadout.hits_per_wear_level(wielded.item_id),
            natural: None,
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

    fn natural(attack: &NaturalAttack, formulas: &'static dyn Formulas) -> Self {
        let accuracy = Figure::given("melee skill", attack.accuracy).named("accuracy", "");
        let damage = merge_damage([&Damage::new(DamageType::Bash, 0.0)].into_iter().chain(&attack.damage));
        let dice = if attack.sides == 0 { 0 } else { attack.dice.min(MOST_DICE) };
        Self {
            #[expect(deprecated, reason = "released programs read it")]
            refusal: None,
            denial: None,
            grip: Grip::OneHand,
            moves: Figure::given("attack cost", attack.moves).named("attack time", "moves"),
            panel_accuracy: accuracy.clone(),
            accuracy,
            hits_per_wear_level: None,
            critical_chances: [0.0; 2],
            miss_moves: 0,
            stun_moves: 0,
            opens_guard: false,
            technique: None,
            parts: Vec::new(),
            natural: Some(NaturalAttack { damage, dice, ..attack.clone() }),
            is_rapid: false,
            formulas,
        }
    }

    /// The mean damage of one type before armour, without criticals.
    pub fn mean_damage(&self, kind: DamageType) -> Figure {
        let mean = match &self.natural {
            Some(attack) => {
                let listed = attack.damage.iter().filter(|part| part.kind == kind).map(|part| part.amount).sum();
                if kind == DamageType::Bash {
                    mean_of_dice(attack).plus("listed damage", listed)
                } else {
                    Figure::given("listed damage", listed)
                }
            }
            None => {
                let part = self.parts.iter().find(|part| part.kind == kind);
                part.map_or(0.0.into(), |part| self.formulas.mean_blow_damage(part))
            }
        };
        mean.named("mean damage", "")
    }

    /// `critical` is present for a critical: the share of the struck part's vitals that armour leaves bare.
    pub(crate) fn roll_blow(&self, critical: Option<f64>, dice: &mut Dice) -> impl Iterator<Item = Damage> + use<'_> {
        let strength = dice.unit(Stream::Damage);
        let landing = dice.unit(Stream::Damage);
        let dice_total =
            self.natural.as_ref().map_or(0.0, |attack| dice.sum_of_dice(Stream::Damage, attack.dice, attack.sides));
        self.blow(BlowRolls { strength, landing }, dice_total, critical)
    }

    pub(super) fn mean_blow(&self, is_critical: bool) -> impl Iterator<Item = Damage> {
        let dice_total = self.natural.as_ref().map_or(0.0, |attack| mean_of_dice(attack).value());
        self.blow(BlowRolls::MEAN, dice_total, is_critical.then_some(1.0))
    }

    fn blow(&self, rolls: BlowRolls, dice_total: f64, critical: Option<f64>) -> impl Iterator<Item = Damage> {
        let with_dice = move |part: &Damage| Damage {
            amount: part.amount + if part.kind == DamageType::Bash { dice_total } else { 0.0 },
            ..*part
        };
        let natural = self.natural.iter().flat_map(|attack| &attack.damage).map(with_dice);
        self.parts.iter().map(move |part| self.formulas.blow_damage(part, rolls, critical)).chain(natural)
    }
}

fn mean_of_dice(attack: &NaturalAttack) -> Figure {
    Figure::given("dice", attack.dice) * (Figure::given("sides", attack.sides) + 1.0) / 2.0
}
