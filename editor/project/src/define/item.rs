//! What every item has.

use proofhouse_rules::{Damage, DamageType, FaultSource, Item};
use serde_json::Value;

use super::reader::{Reader, damage_type};
use super::{armor, gun, parts};
use crate::{Measure, Resolved, Role, Target};

pub(crate) fn item(record: &Resolved) -> Item {
    let fields = Reader::Record(record);
    let mut item = Item::default();
    item.id = record.id().into();
    item.name = fields.text("name").filter(|name| !name.is_empty()).unwrap_or(record.id()).into();
    item.weight_g = fields.quantity("weight", Measure::Mass).unwrap_or_default();
    item.volume_ml = fields.quantity("volume", Measure::Volume).unwrap_or_default();
    item.length_mm =
        fields.quantity("longest_side", Measure::Length).unwrap_or_else(|| (10.0 * item.volume_ml.cbrt()).round());
    item.flags = fields.texts("flags").into_iter().collect();
    item.light = item.flags.iter().filter_map(|flag| light_of_flag(flag)).fold(0.0, f64::max);
    item.min_strength = fields.whole("min_strength");
    item.materials = materials(record);

    item.melee_damage = melee_damage(fields, &item);
    item.thrown_damage = fields.damage("thrown_damage");
    item.to_hit = to_hit(fields.value("to_hit"), record.target);
    item.techniques = fields.texts("techniques");
    item.categories = fields.texts("weapon_category");
    item.one_hand.melee_time = fields.number("1h_melee_speed_multiplier");
    item.one_hand.melee_damage = fields.number("1h_melee_damage_multiplier");
    item.one_hand.dispersion = fields.number("1h_dispersion_multiplier");
    item.one_hand.recoil = fields.number("1h_recoil_multiplier");
    item.one_hand.reload = fields.number("1h_reloadtime_multiplier");

    let containers = fields
        .objects("pocket_data")
        .filter(|pocket| pocket.text("pocket_type").is_none_or(|kind| kind == "CONTAINER"));
    item.see_through_pocket = containers.map(|pocket| pocket.is_set("transparent")).max();
    item.gun = Reader::of_role(record, Role::Gun).map(|gun_fields| gun::gun(record, gun_fields));
    if item.gun.is_none() {
        item.melee_build = parts::melee_build(fields);
    }
    item.fault_sources =
        fields.objects("faults").filter_map(|entry| fault_source(entry, entry.text("fault")?)).collect();
    item.ammo = Reader::of_role(record, Role::Ammo).map(gun::ammo);
    item.gun_mod = Reader::of_role(record, Role::GunMod).map(|mod_fields| gun::gun_mod(fields, mod_fields));
    item.magazine = gun::magazine(record);
    item.armor = Reader::of_role(record, Role::Armor).map(|armor_fields| armor::armor(armor_fields, &item));
    armor::make_shield(fields, &mut item);
    item
}

/// None if an entry of `faults` does not say how its fault arises.
pub(super) fn fault_source(entry: Reader<'_>, fault_id: &str) -> Option<FaultSource> {
    let mut source = FaultSource::default();
    source.arises = entry.part("arises")?;
    source.fault = fault_id.into();
    source.chance = entry.number("chance").unwrap_or(source.chance);
    Some(source)
}

/// The light that a flag such as `LIGHT_300` gives.
pub(crate) fn light_of_flag(flag: &str) -> Option<f64> {
    flag.strip_prefix("LIGHT_")?.parse::<u32>().ok().map(f64::from)
}

fn melee_damage(fields: Reader<'_>, item: &Item) -> Vec<Damage> {
    let pierces = item.has_flag("STAB") || item.has_flag("SPEAR");
    let edge = if pierces { DamageType::Stab } else { DamageType::Cut };
    let old = [(DamageType::Bash, fields.whole("bashing")), (edge, fields.whole("cutting"))];
    let parts = fields.numbers("melee_damage").map(|(kind, amount)| (damage_type(kind), amount)).chain(old);
    parts.filter(|(_, amount)| *amount > 0.0).map(|(kind, amount)| Damage::new(kind, amount)).collect()
}

/// `to_hit` as a number, however it is written.
pub(crate) fn to_hit(value: Option<&Value>, target: Target) -> f64 {
    const SCALES: [(&str, &[&str], usize); 4] = [
        ("grip", &["bad", "none", "solid", "weapon"], 3),
        ("length", &["hand", "short", "long"], 0),
        ("surface", &["point", "line", "any", "every"], 2),
        ("balance", &["clumsy", "uneven", "neutral", "good"], 2),
    ];
    match value {
        Some(shape @ Value::Object(_)) => {
            let step = |(key, steps, usual): (&str, &[&str], usize)| {
                let given = Reader::Object(shape, target).text(key);
                steps.iter().position(|step| Some(*step) == given).unwrap_or(usual)
            };
            SCALES.into_iter().map(step).sum::<usize>() as f64 - 7.0
        }
        other => other.and_then(Value::as_f64).map_or(target.dialect().default_to_hit, f64::trunc),
    }
}

/// What an item is made of: each material's id, with its share.
pub(crate) fn materials(record: &Resolved) -> Vec<(String, f64)> {
    let fields = Reader::Record(record);
    let share = |part: Reader<'_>| Some((part.text("type")?.into(), part.number("portion").unwrap_or(1.0)));
    fields
        .texts("material")
        .into_iter()
        .map(|id| (id, 1.0))
        .chain(fields.objects("material").filter_map(share))
        .collect()
}
