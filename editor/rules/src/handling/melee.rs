//! The figures of a blow.

use std::sync::Arc;

use super::{normal_below, swing_moves};
use crate::definitions::facts::{Flag, Skill};
use crate::loadout::Wielded;
use crate::{
    BodyPart, BonusKind, Character, Damage, DamageType, Denial, Figure, Gear, Grip, Loadout, Named, Refusal, Size,
    Technique, TechniqueNeed,
};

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

/// The figures of a blow with what the active slot holds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Melee {
    /// Why the blow cannot be struck. The figures stand all the same.
    pub denial: Option<Denial>,
    /// The same in words.
    pub refusal: Option<Refusal>,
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
    parts: Vec<Part>,
    strength: f64,
    rapid: bool,
}

/// One damage type of a blow, before strength is rolled.
#[derive(Clone, Debug)]
struct Part {
    kind: DamageType,
    listed: f64,
    penetration: f64,
    skill: f64,
    technique_multiplier: f64,
    one_hand_multiplier: f64,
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
        let own = self.wielded().map(|wielded| wielded.gear.techniques.clone()).unwrap_or_default();
        let known = self.techniques.iter().filter(|known| own.iter().all(|other| other.id != known.id));
        own.iter().chain(known).filter(|technique| !technique.passive).cloned().collect()
    }

    pub(crate) fn melee_worn(&self, technique: Option<&str>, wear: u8) -> Result<Melee, Denial> {
        let wielded = self.wielded()?;
        let find = |id: &str| {
            self.attack_techniques()
                .into_iter()
                .find(|known| known.id == id)
                .ok_or_else(|| Denial::UnknownTechnique(id.into()))
        };
        Ok(Melee::new(self, &wielded, technique.map(find).transpose()?.as_deref(), wear))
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
        let (skill, level) = character.lacks(&self.skills)?;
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
        let (gear, character) = (wielded.gear, &loadout.character);
        let item = gear.item();
        let standing = loadout
            .martial_bonuses
            .iter()
            .map(|bonus| &**bonus)
            .filter(|bonus| bonus.unmet_need(character, wielded).is_none());
        let bonuses: Vec<_> = standing.chain(technique).flat_map(|source| &source.bonuses).collect();
        let sizes = |kind: BonusKind, multiplies: bool| {
            let matching = bonuses.iter().filter(move |bonus| bonus.kind == kind && bonus.multiplies == multiplies);
            matching.map(|bonus| bonus.scale * bonus.per_stat.map_or(1.0, |stat| character.stat(stat)))
        };
        let (flat, times) = (|kind| sizes(kind, false).sum::<f64>(), |kind| sizes(kind, true).product::<f64>());

        let listed =
            |kind| item.melee_damage.iter().filter(|part| part.kind == kind).map(|part| part.amount).sum::<f64>();
        let parts = DamageType::ALL.map(|kind| Part {
            kind,
            listed: listed(kind) * (1.0 - 0.1 * f64::from(wear)) + flat(BonusKind::Damage(kind)),
            penetration: flat(BonusKind::Penetration(kind)),
            skill: character.level(skill_for(kind)),
            technique_multiplier: times(BonusKind::Damage(kind)),
            one_hand_multiplier: wielded.in_one_hand(gear.one_hand().melee_damage),
        });
        let main = [DamageType::Stab, DamageType::Cut, DamageType::Bash]
            .into_iter()
            .max_by(|a, b| listed(*a).total_cmp(&listed(*b)));
        let unarmed = gear.has_own(Flag::UnarmedWeapon);
        let weapon_skill = match main.filter(|kind| listed(*kind) > 5.0) {
            _ if unarmed => character.level(Skill::Unarmed),
            Some(kind) => character.level(skill_for(kind)),
            None => 0.0,
        };

        let (melee, dexterity) = (
            Figure::given("melee skill", character.level(Skill::Melee)),
            Figure::given("dexterity", character.dexterity),
        );
        let (half, burdened) = swing_moves(loadout, wielded);
        let base_moves = (burdened + (half * (15.0 - &melee) / 15.0).floor() - (&dexterity / 2.0).floor()).max(25.0);
        let moves = base_moves
            .scaled("technique", times(BonusKind::Moves))
            .plus("technique moves", flat(BonusKind::Moves))
            .max(25.0);
        let aim = (dexterity / 4.0
            + Figure::given("weapon skill", weapon_skill) / 3.0
            + &melee / 2.0
            + Figure::given("to hit", item.to_hit))
        .plus("technique", flat(BonusKind::Accuracy));
        let mut accuracy =
            aim * (1.0 - Figure::given("torso encumbrance", loadout.encumbrance(BodyPart::Torso)) / 100.0).max(0.25);
        if wielded.off_hand {
            accuracy = accuracy - Figure::given("off hand", loadout.rules.off_hand_accuracy_penalty);
        }
        let shield_penalty = loadout.shield_penalty();
        if shield_penalty.value() > 0.0 {
            accuracy = accuracy - shield_penalty;
        }

        let denial = attack_denial(character, wielded, technique);
        let weapon_chance = 0.5 + 0.1 * item.to_hit + if unarmed { 0.05 * weapon_skill } else { 0.0 };
        Self {
            refusal: denial.as_ref().map(Refusal::worded),
            denial,
            grip: wielded.grip,
            moves: moves
                .scaled("one-hand time", wielded.in_one_hand(gear.one_hand().melee_time))
                .round()
                .named("attack time", "moves"),
            accuracy: accuracy.named("accuracy", ""),
            critical_chances: critical_chances(character, weapon_chance, weapon_skill + melee.value() / 2.5),
            miss_moves: ((gear.volume_ml() / 125.0).floor()
                + (gear.weight_g() / (10.0 * character.strength + 13.0)).floor())
            .min(60.0) as u32,
            stun_moves: technique.map_or(0, |technique| technique.stun_moves),
            opens_guard: wielded.strapped,
            technique: technique.map(Technique::named),
            parts: parts.into_iter().filter(|part| part.kind == DamageType::Bash || part.listed > 0.0).collect(),
            strength: character.strength,
            rapid: technique.is_none() && gear.technique_facts.is_rapid,
        }
    }

    /// The mean damage of one type before armour, without criticals.
    pub fn mean_damage(&self, kind: DamageType) -> Figure {
        let part = self.parts.iter().find(|part| part.kind == kind);
        let dealt = part
            .map(|part| self.amount_and_multiplier(part, [0.5; 2], Figure::given))
            .map(|(amount, multiplier)| amount * multiplier);
        dealt.unwrap_or(0.0.into()).named("mean damage", "")
    }

    /// The chance that the blow lands on this defender.
    pub fn hit_chance(&self, foe: &Foe) -> Figure {
        let edge = (&self.accuracy - Figure::given("defender's dodge", foe.dodge))
            .plus("size", -foe.size.melee_penalty() / 5.0);
        (edge / 5.0).apply("bell curve below", normal_below).named("hit chance", "")
    }

    /// The damage per second that the game's item panel would show against this defender.
    /// It is an estimate, which leaves out misses' extra time and blocks.
    pub fn panel_dps(&self, foe: &Foe) -> Figure {
        let share = |defence: f64| {
            let edge = (&self.accuracy - Figure::given("defence", defence))
                .apply("whole", |edge| edge.trunc().clamp(-20.0, 20.0));
            (edge / 5.0).apply("bell curve below", |x| (normal_below(x) * 1e4).round() / 1e4)
        };
        let hits = share(foe.dodge + foe.size.melee_penalty() / 5.0).named("hit share", "");
        let clean = share(1.5 * foe.dodge).named("clean share", "");
        let [low, high] = self.critical_chances;
        let criticals = (&clean * Figure::given("high critical chance", high)
            + (1.0 - &clean) * Figure::given("critical chance", low))
        .named("critical share", "");
        let dealt = |critical: bool| {
            let through = |scale: f64| -> f64 {
                let parts = self.blow(0.5, 0.5, critical).map(|mut part| {
                    part.amount -= foe
                        .armor
                        .iter()
                        .filter(|(kind, _)| *kind == part.kind)
                        .map(|(_, points)| part.absorbed_by(*points))
                        .sum::<f64>();
                    part.multiplier *= scale;
                    f64::from(part.dealt())
                });
                parts.sum()
            };
            if self.rapid { (through(1.0) + through(0.66)) / 2.0 } else { through(1.0) }
        };
        let per_hit = (1.0 - &criticals) * Figure::given("damage", dealt(false))
            + &criticals * Figure::given("critical damage", dealt(true));
        let moves = if self.rapid { &self.moves * (1.0 - 0.17 * &hits) } else { self.moves.clone() };
        // In a fight, too, the quickest blow takes a move.
        let moves = if moves.value() < 1.0 { moves.max(1.0) } else { moves };
        (100.0 * hits * per_hit.named("damage per hit", "") / moves).named("damage per second", "")
    }

    /// The blow's damage, given two even rolls from 0 to 1: for strength, and for how well it lands.
    pub(crate) fn blow(&self, strength_roll: f64, landing_roll: f64, critical: bool) -> impl Iterator<Item = Damage> {
        self.parts.iter().map(move |part| {
            let (amount, multiplier) =
                self.amount_and_multiplier(part, [strength_roll, landing_roll], Figure::untracked);
            let (more, penetration, armor_factor) = match part.kind {
                DamageType::Bash if critical => (1.5, 0.0, 0.5),
                DamageType::Cut if critical => (1.25, 5.0, 0.75),
                DamageType::Stab if critical => (1.0 + part.skill / 10.0, 0.0, 0.66),
                _ => (1.0, 0.0, 1.0),
            };
            Damage {
                multiplier: multiplier.value() * more,
                penetration: part.penetration + penetration,
                armor_factor,
                ..Damage::new(part.kind, amount.value())
            }
        })
    }

    fn amount_and_multiplier(
        &self,
        part: &Part,
        rolls: [f64; 2],
        given: impl Fn(&'static str, f64) -> Figure,
    ) -> (Figure, Figure) {
        let [strength_roll, landing_roll] = rolls;
        let (skill, listed) = (given("weapon skill", part.skill), given("listed damage", part.listed));
        let practised = || if part.skill < 5.0 { 0.8 + 0.08 * &skill } else { 0.96 + 0.04 * &skill };
        let (amount, multiplier) = match part.kind {
            DamageType::Bash => {
                let strength = given("strength", self.strength);
                let force = (listed + &strength * (0.5 + strength_roll / 2.0)).named("force", "");
                let least = (&strength / 20.0).min(1.0).named("least share", "");
                let cap = 2.0 * strength + 2.0 * &skill;
                let multiplier =
                    if cap.value() < force.value() { practised() * (1.0 + cap / &force) / 2.0 } else { practised() };
                (force * (&least + (1.0 - &least) * landing_roll), multiplier)
            }
            DamageType::Cut => (listed, practised()),
            DamageType::Stab if part.skill <= 5.0 => (listed, 0.66 + 0.1 * skill),
            DamageType::Stab => (listed, 0.86 + 0.06 * skill),
            _ => (listed, 1.0.into()),
        };
        let multiplier = multiplier.named("skill factor", "×");
        (
            amount,
            multiplier
                .scaled("technique", part.technique_multiplier)
                .scaled("one-hand damage", part.one_hand_multiplier),
        )
    }
}

fn skill_for(kind: DamageType) -> Skill {
    match kind {
        DamageType::Cut => Skill::Cutting,
        DamageType::Stab => Skill::Stabbing,
        _ => Skill::Bashing,
    }
}

/// A critical needs weapon, stats and skill all to come good; after a clean hit, two may do.
fn critical_chances(character: &Character, weapon_chance: f64, skill: f64) -> [f64; 2] {
    let by_stats = 0.25 + 0.01 * character.dexterity + 0.02 * character.perception;
    let [x, y, z] = [weapon_chance, by_stats, 0.25 + 0.025 * skill.floor()].map(|chance| chance.clamp(0.0, 1.0));
    let all = x * y * z;
    [all, all + (x * y + y * z + x * z - 3.0 * all) / 2.0]
}
