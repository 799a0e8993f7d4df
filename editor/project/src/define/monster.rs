//! The game's monsters, as targets: hit points, size, dodge and armour.

use proofhouse_rules::{Character, DamageType, Size};
use serde_json::Value;

use super::reader::damage_type;
use crate::{Measure, Resolved};

pub(crate) fn is_read_of_monster(key: &str) -> bool {
    let keys = ["type", "id", "abstract", "copy-from", "name", "hp", "dodge", "volume", "relative", "proportional"];
    keys.contains(&key) || key.starts_with("armor")
}

pub(super) fn monster(record: &Resolved) -> Character {
    let mut monster = Character::default();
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
    monster
}

/// Monsters have no schema, so the few numbers that are read follow their inheritance here.
fn number(record: &Resolved, path: &[&str]) -> Option<f64> {
    let read = |holder: &Value| {
        let value = path.iter().try_fold(holder, |value, key| value.get(key))?;
        value.as_f64().or_else(|| Some(Measure::Volume.read(value, record.target)? as f64))
    };
    let written = &record.record.value;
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
