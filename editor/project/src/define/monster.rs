//! The game's monsters: hit points, size, dodge, armour, speed and the plain melee attack.
//!
//! Monsters have no schema, so the few fields that are read follow their inheritance here.

use proofhouse_rules::{Character, Damage, DamageType, NaturalAttack, Size};
use serde_json::Value;

use super::reader::{Reader, damage_type};
use crate::{Measure, Resolved, each};

/// What the game gives a monster, and the rules leave out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MonsterOmissions {
    /// Their ids.
    pub special_attacks: Vec<String>,
    /// Whether its plain attack also poisons, stuns or the like.
    pub has_attack_effects: bool,
    pub has_weak_points: bool,
    pub regenerates: bool,
    /// Whether it takes less of some type of damage than its armour says, or none.
    pub has_immunities: bool,
}

const KEYS_READ: [&str; 21] = [
    "type",
    "id",
    "abstract",
    "copy-from",
    "name",
    "hp",
    "dodge",
    "volume",
    "speed",
    "attack_cost",
    "attack_effs",
    "flags",
    "regenerates",
    "special_attacks",
    "special_when_hit",
    "weakpoint_sets",
    "weakpoints",
    "relative",
    "proportional",
    "extend",
    "delete",
];

pub(crate) fn is_read_of_monster(key: &str) -> bool {
    KEYS_READ.contains(&key) || key.starts_with("armor") || key.starts_with("melee_")
}

pub(super) fn monster(record: &Resolved) -> Character {
    let mut monster = Character::default();
    monster.is_monster = true;
    monster.hit_points = Some(number(record, &["hp"]).unwrap_or(1.0) as u32);
    monster.dodge = Some(number(record, &["dodge"]).unwrap_or_default());
    if let Some(volume_ml) = number(record, &["volume"]) {
        let medium_ml = record.target.dialect().medium_monster_ml;
        let sizes =
            [(7_500.0, Size::Tiny), (46_250.0, Size::Small), (medium_ml, Size::Medium), (483_750.0, Size::Large)];
        monster.size = sizes.iter().find(|(most_ml, _)| volume_ml <= *most_ml).map_or(Size::Huge, |(_, size)| *size);
    }
    for name in ["bash", "cut", "stab", "bullet", "acid", "heat", "cold", "electric"] {
        let old_key = format!("armor_{}", if name == "heat" { "fire" } else { name });
        let points = number(record, &["armor", name]).or_else(|| number(record, &[&old_key]));
        if let Some(points) = points {
            monster.natural_armor.insert(damage_type(name), points);
        }
    }
    if let Some(cut) = monster.natural_armor.get(&DamageType::Cut).copied() {
        monster.natural_armor.entry(DamageType::Stab).or_insert(0.8 * cut);
    }
    monster.speed = number(record, &["speed"]).unwrap_or(monster.speed);
    monster.is_hard_to_shoot = names(record, "flags").contains(&"HARDTOSHOOT");
    monster.natural_attack = natural_attack(record);
    monster
}

/// A monster with no dice never hits, whatever other damage it lists.
fn natural_attack(record: &Resolved) -> Option<NaturalAttack> {
    let mut attack = NaturalAttack::default();
    attack.dice = number(record, &["melee_dice"]).filter(|dice| *dice >= 1.0)? as u32;
    attack.sides = number(record, &["melee_dice_sides"]).unwrap_or_default() as u32;
    attack.accuracy = number(record, &["melee_skill"]).unwrap_or_default();
    attack.moves = number(record, &["attack_cost"]).map_or(attack.moves, |moves| moves as u32);
    attack.damage = melee_damage(record);
    attack.damage.extend(number(record, &["melee_cut"]).map(|points| Damage::new(DamageType::Cut, points)));
    attack.damage.retain(|part| part.amount > 0.0);
    Some(attack)
}

fn melee_damage(record: &Resolved) -> Vec<Damage> {
    let written = record.record.value();
    let read = |holder: &Value| Reader::Object(holder, record.target).damage("melee_damage");
    if written.get("melee_damage").is_some() {
        return read(written);
    }
    let mut parts = record.parent.as_deref().map(melee_damage).unwrap_or_default();
    for factor in read(&written["proportional"]).into_iter().filter(|factor| factor.amount > 0.0) {
        for part in parts.iter_mut().filter(|part| part.kind == factor.kind) {
            part.amount *= factor.amount;
        }
    }
    for added in read(&written["relative"]) {
        match parts.iter_mut().find(|part| part.kind == added.kind) {
            Some(part) => part.amount += added.amount,
            None => parts.push(added),
        }
    }
    parts
}

pub(crate) fn monster_omissions(record: &Resolved) -> MonsterOmissions {
    let flags = names(record, "flags");
    let has_any_flag = |wanted: &[&str]| flags.iter().any(|flag| wanted.contains(flag));
    let mut special_attacks = names(record, "special_attacks");
    special_attacks.extend(names(record, "special_when_hit").first());
    MonsterOmissions {
        special_attacks: special_attacks.into_iter().map(str::to_owned).collect(),
        has_attack_effects: !names(record, "attack_effs").is_empty()
            || has_any_flag(&["VENOM", "BADVENOM", "PARALYZEVENOM"]),
        has_weak_points: ["weakpoint_sets", "weakpoints"].iter().any(|key| !names(record, key).is_empty()),
        regenerates: number(record, &["regenerates"]).is_some_and(|points| points > 0.0),
        has_immunities: has_any_flag(&["ACIDPROOF", "COLDPROOF", "ELECTRIC", "FIREPROOF", "PLASTIC"]),
    }
}

/// What the entries of a list are called, once `extend` and `delete` have had their say.
fn names<'a>(record: &'a Resolved, key: &str) -> Vec<&'a str> {
    let written = record.record.value();
    let read = |holder: &'a Value| each(&holder[key]).iter().filter_map(name_of);
    let mut names = match (written.get(key), &record.parent) {
        (None, Some(parent)) => names(parent, key),
        _ => Vec::new(),
    };
    for name in read(written).chain(read(&written["extend"])) {
        if !names.contains(&name) {
            names.push(name);
        }
    }
    names.retain(|name| read(&written["delete"]).all(|deleted| deleted != *name));
    names
}

fn name_of(entry: &Value) -> Option<&str> {
    let in_object = ["id", "type", "attack_type", "name"].iter().find_map(|key| entry.get(key));
    in_object.or(entry.get(0)).unwrap_or(entry).as_str()
}

fn number(record: &Resolved, path: &[&str]) -> Option<f64> {
    let read = |holder: &Value| {
        let value = path.iter().try_fold(holder, |value, key| value.get(key))?;
        value.as_f64().or_else(|| Some(Measure::Volume.read(value, record.target)? as f64))
    };
    let written = record.record.value();
    // An object written outright replaces the parent's whole.
    if written.get(path[0]).is_some() {
        return read(written);
    }
    let inherited = record.parent.as_ref().and_then(|parent| number(parent, path));
    match (read(&written["proportional"]), read(&written["relative"])) {
        (Some(factor), _) => Some((inherited? * factor).trunc()),
        (None, Some(added)) => Some(inherited.unwrap_or_default() + added),
        (None, None) => inherited,
    }
}
