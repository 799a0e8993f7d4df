//! Materials, techniques, mending methods and Proofhouse's own records.

use proofhouse_rules::{
    Bonus, BonusKind, DamageType, Explosion, MOVES_PER_SECOND, Material, MendingMethod, Stat, Technique,
};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::reader::{Reader, damage_type};
use crate::{Measure, Resolved, each};

pub(super) fn material(record: &Resolved) -> Material {
    const OLD_KEYS: [(&str, DamageType); 6] = [
        ("bash_resist", DamageType::Bash),
        ("cut_resist", DamageType::Cut),
        ("bullet_resist", DamageType::Bullet),
        ("acid_resist", DamageType::Acid),
        ("fire_resist", DamageType::Heat),
        ("elec_resist", DamageType::Electric),
    ];
    let fields = Reader::Record(record);
    let mut material = Material::default();
    material.resistances.extend(OLD_KEYS.iter().filter_map(|(key, kind)| Some((*kind, fields.number(key)?))));
    material.resistances.extend(fields.numbers("resist").map(|(kind, points)| (damage_type(kind), points)));
    material.resistances.remove(&DamageType::Other);
    material.chip_resistance = fields.number("chip_resist");
    material
}

/// What an `ammo_effect` sets off, if anything.
pub(super) fn explosion(record: &Resolved) -> Option<Explosion> {
    let fields = record.get("explosion")?;
    let shrapnel = &fields["shrapnel"];
    let mut explosion = Explosion::default();
    explosion.power_g = fields["power"].as_f64().filter(|power| *power > 0.0)?;
    explosion.distance_factor = fields["distance_factor"].as_f64().unwrap_or(explosion.distance_factor);
    // A bare number is the casing's weight.
    explosion.casing_g = shrapnel["casing_mass"].as_f64().or(shrapnel.as_f64()).unwrap_or_default();
    explosion.fragment_g = shrapnel["fragment_mass"].as_f64().unwrap_or(explosion.fragment_g);
    explosion.one_in = record.get("trigger_chance").and_then(Value::as_f64).map_or(1, |one_in| one_in as u32);
    Some(explosion)
}

pub(super) fn technique(record: &Resolved) -> Technique {
    let fields = Reader::Record(record);
    let mut technique = Technique::default();
    technique.id = record.id().into();
    technique.name = record.name().into();
    technique.passive = fields.is_set("dummy") || fields.is_set("defensive");
    technique.needs_two_hands = fields.is_set("two_handed");
    technique.categories = fields.texts("weapon_categories_allowed");
    technique.skills = levels(fields, "skill_requirements", "name");
    technique.stun_moves = fields.count("stun_dur").unwrap_or_default().saturating_mul(MOVES_PER_SECOND);
    for (key, multiplies) in [("flat_bonuses", false), ("mult_bonuses", true)] {
        technique.bonuses.extend(fields.objects(key).filter_map(|entry| bonus(entry, multiplies)));
    }
    technique
}

fn bonus(fields: Reader<'_>, multiplies: bool) -> Option<Bonus> {
    let damage = fields.text("type").map(damage_type);
    let kind = match fields.text("stat")? {
        "hit" => BonusKind::Accuracy,
        "movecost" => BonusKind::Moves,
        "damage" => BonusKind::Damage(damage?),
        "arpen" => BonusKind::Penetration(damage?),
        _ => return None,
    };
    let mut bonus = Bonus::new(kind, fields.number("scale")?);
    bonus.multiplies = multiplies;
    bonus.per_stat = match fields.text("scaling-stat") {
        None => None,
        Some("str") => Some(Stat::Strength),
        Some("dex") => Some(Stat::Dexterity),
        Some("per") => Some(Stat::Perception),
        Some("int") => Some(Stat::Intelligence),
        Some(_) => return None,
    };
    Some(bonus)
}

fn levels(fields: Reader<'_>, key: &str, skill_key: &str) -> Vec<(String, f64)> {
    fields.objects(key).filter_map(|entry| Some((entry.text(skill_key)?.into(), entry.whole("level")))).collect()
}

/// One of a fault's own methods, or a `fault_fix`.
pub(super) fn method(fields: Reader<'_>) -> MendingMethod {
    let mut method = MendingMethod::default();
    method.name = fields.text("name").or(fields.text("id")).unwrap_or_default().into();
    method.moves = fields.quantity("time", Measure::Duration).unwrap_or_default() as u32;
    method.skills = levels(fields, "skills", "id");
    if matches!(fields, Reader::Record(_)) {
        method.skills.extend(fields.numbers("skills").map(|(skill, level)| (skill.into(), level)));
    }
    method.turns_into = [fields.texts("turns_into"), fields.texts("faults_added")].concat();
    method.also_mends = [fields.texts("also_mends"), fields.texts("faults_removed")].concat();
    method
}

/// A record whose keys are the engine's own field names. A field that does not fit is left out.
pub(crate) fn deserialize<T: DeserializeOwned + Default>(record: &Resolved) -> T {
    let plain = |key: &str, value: &Value| match key {
        "name" => record.name().into(),
        "actors" => each(value).iter().map(|actor| with_worn_kits(cleaned(actor))).collect(),
        _ => cleaned(value),
    };
    let fields = record.origins().into_iter().map(|(key, origin)| (key.to_owned(), plain(key, origin.value)));
    let fits = |field: &(String, Value)| T::deserialize(Value::Object(Map::from_iter([field.clone()]))).is_ok();
    T::deserialize(Value::Object(fields.filter(fits).collect())).unwrap_or_default()
}

/// An actor's `wears` lists ids and kits together, and the engine has a field for each.
fn with_worn_kits(mut actor: Value) -> Value {
    if let Some(wears) = actor.get_mut("wears").and_then(Value::as_array_mut) {
        actor["worn_kits"] = wears.extract_if(.., |worn| worn.is_object()).collect();
    }
    actor
}

/// Without comment keys, and with `2.0` as `2`.
pub(super) fn cleaned(value: &Value) -> Value {
    match value {
        Value::Object(members) => members
            .iter()
            .filter(|(key, _)| !key.starts_with("//"))
            .map(|(key, inner)| (key.clone(), cleaned(inner)))
            .collect(),
        Value::Array(elements) => elements.iter().map(cleaned).collect(),
        other => other
            .as_f64()
            .filter(|number| number.fract() == 0.0)
            .map_or_else(|| other.clone(), |number| (number as i64).into()),
    }
}
