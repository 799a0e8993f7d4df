//! Guns, and what goes into and onto them.

use proofhouse_rules::{Adjustment, Ammo, BarrelDamage, FireMode, Gun, GunMod, Magazine, Overheating};
use serde_json::Value;

use super::reader::{Reader, damage_type, texts};
use crate::{Measure, Resolved, Role, each};

/// The speed of a gun's own sights, which later releases give a mod's speed against.
const OWN_SIGHT_SPEED: f64 = 6.0;

pub(super) fn gun(record: &Resolved, fields: Reader<'_>) -> Gun {
    let item = Reader::Record(record);
    let mut gun = Gun::default();
    gun.skill = fields.text("skill").unwrap_or_default().into();
    gun.ammo_types = ammo_types(fields, "ammo");
    gun.damage = fields.damage("ranged_damage");
    gun.range_m = fields.whole("range");
    gun.dispersion = fields.whole("dispersion");
    gun.sight_dispersion = fields.number("sight_dispersion").unwrap_or(gun.sight_dispersion);
    gun.recoil = fields.whole("recoil");
    gun.handling = fields.number("handling").filter(|handling| *handling >= 0.0);
    gun.durability = fields.count("durability").unwrap_or_default().min(10);
    gun.blackpowder_tolerance = fields.number("blackpowder_tolerance").unwrap_or(gun.blackpowder_tolerance);
    gun.reload_moves = fields.number("reload").unwrap_or(gun.reload_moves);
    gun.rounds_per_shot = fields.count("ammo_to_fire").unwrap_or(gun.rounds_per_shot);
    gun.modes = modes(fields.list("modes"));
    gun.modes.extend(fields.count("burst").map(|shots| mode("AUTO", shots)));
    gun.magazines = wells(item, "pocket_data").flat_map(listed_magazines).collect();
    if gun.magazines.is_empty() {
        gun.magazines = magazines_by_type(fields.list("magazines"));
    }
    gun.magazine_well_ml =
        wells(item, "pocket_data").find_map(|well| well.quantity("magazine_well", Measure::Volume)).unwrap_or_default();
    gun.built_in_mods = fields.texts("built_in_mods");
    gun.default_mods = fields.texts("default_mods");
    gun.mod_slots = fields.counted("valid_mod_locations");
    gun.min_cycle_recoil = fields.whole("min_cycle_recoil");
    gun.manual_action_moves = fields.count("manual_action_cost");
    gun.cycle_fault = fields.text("cycle_fail_fault").map(Into::into);
    gun.manual_template =
        record.lineage().any(|ancestor| ancestor.target.dialect().manual_templates.contains(&ancestor.id()));
    gun.faults = item.texts("faults");
    gun.faults.extend(item.objects("faults").filter_map(|entry| entry.text("fault")).map(Into::into));
    gun.barrel_length_mm = fields.quantity("barrel_length", Measure::Length).unwrap_or_default();
    gun.barrel_volume_ml = fields.quantity("barrel_volume", Measure::Volume).unwrap_or_default();
    gun.jam_multiplier = fields.number("gun_jam_mult");
    gun.energy_kj = fields.quantity("energy_drain", Measure::Energy).unwrap_or_default();
    gun.overheating = overheating(fields);
    gun.effects = fields.texts("ammo_effects").into_iter().collect();
    gun.min_skills = item.counted("min_skills").into_iter().map(|(skill, level)| (skill, level.into())).collect();
    super::parts::add_to(&mut gun, fields);
    gun
}

fn overheating(fields: Reader<'_>) -> Option<Overheating> {
    let mut overheating = Overheating::default();
    overheating.heat_per_shot = fields.number("heat_per_shot").unwrap_or_default();
    overheating.threshold = fields.number("overheat_threshold").unwrap_or(-1.0);
    overheating.cooling_per_second = fields.number("cooling_value").unwrap_or(100.0);
    (overheating.heat_per_shot > 0.0 || overheating.threshold >= 0.0).then_some(overheating)
}

/// A list of lengths of barrel, each with a number, from the shortest.
fn by_barrel_length(fields: Reader<'_>, list_key: &str, number_key: &str) -> Vec<(f64, f64)> {
    let point = |entry: Reader<'_>| entry.quantity("barrel_length", Measure::Length).zip(entry.number(number_key));
    let mut points: Vec<_> = fields.objects(list_key).filter_map(point).collect();
    points.sort_by(|(first_mm, _), (second_mm, _)| first_mm.total_cmp(second_mm));
    points
}

fn damage_by_barrel(fields: Reader<'_>, key: &str) -> Vec<BarrelDamage> {
    let table = |part: Reader<'_>| {
        let mut table = BarrelDamage::default();
        table.kind = damage_type(part.text("damage_type")?);
        table.amounts = by_barrel_length(part, "barrels", "amount");
        (!table.amounts.is_empty()).then_some(table)
    };
    fields.objects(key).filter_map(table).collect()
}

fn adjustment(multiplier: Option<f64>, added: Option<f64>) -> Adjustment {
    let mut adjustment = Adjustment::default();
    adjustment.multiplier = multiplier.unwrap_or(adjustment.multiplier);
    adjustment.added = added.unwrap_or(adjustment.added);
    adjustment
}

pub(super) fn ammo(fields: Reader<'_>) -> Ammo {
    let mut ammo = Ammo::default();
    ammo.ammo_type = fields.text("ammo_type").unwrap_or_default().into();
    ammo.damage = fields.damage("damage");
    ammo.range_m = fields.whole("range");
    ammo.dispersion = fields.whole("dispersion");
    ammo.recoil = fields.whole("recoil");
    ammo.stack_size = fields.count("stack_size").filter(|size| *size > 0).or(fields.count("count")).unwrap_or(1);
    ammo.effects = fields.texts("effects").into_iter().collect();
    ammo.critical_multiplier = fields.number("critical_multiplier");
    ammo.pellets = fields.count("projectile_count").unwrap_or(1);
    ammo.pellet_damage = fields.damage("shot_damage");
    ammo.pellet_spread = fields.whole("shot_spread");
    ammo.damage_by_barrel = damage_by_barrel(fields, "damage");
    ammo.pellet_damage_by_barrel = damage_by_barrel(fields, "shot_damage");
    ammo.dispersion_by_barrel = by_barrel_length(fields, "dispersion_modifier", "dispersion");
    ammo.range_multiplier = fields.number("range_multiplier");
    ammo
}

/// Room for rounds in a magazine or in the gun itself: a pocket, or else the older fields.
pub(super) fn magazine(record: &Resolved) -> Option<Magazine> {
    let fields = Reader::Record(record);
    let mut magazine = magazine_pocket(fields, "pocket_data").or_else(|| magazine_without_pocket(record))?;
    magazine.jam_multiplier = fields.number("mag_jam_mult");
    Some(magazine)
}

fn magazine_without_pocket(record: &Resolved) -> Option<Magazine> {
    let fields = Reader::Record(record);
    let (types, rounds) = match Reader::of_role(record, Role::Gun) {
        Some(gun) => (ammo_types(gun, "ammo"), gun.count("clip_size")?),
        None => (ammo_types(fields, "ammo_type"), fields.count("capacity")?),
    };
    let mut magazine = Magazine::default();
    magazine.capacities = types.into_iter().map(|kind| (kind, rounds)).collect();
    magazine.rigid = true;
    (rounds > 0).then_some(magazine)
}

fn magazine_pocket(fields: Reader<'_>, key: &str) -> Option<Magazine> {
    let pocket = fields.objects(key).find(|pocket| pocket.text("pocket_type") == Some("MAGAZINE"))?;
    let mut magazine = Magazine::default();
    magazine.capacities =
        pocket.numbers("ammo_restriction").map(|(ammo_type, rounds)| (ammo_type.into(), rounds as u32)).collect();
    magazine.rigid = pocket.is_set("rigid");
    Some(magazine)
}

pub(super) fn gun_mod(item: Reader<'_>, fields: Reader<'_>) -> GunMod {
    let mut gun_mod = GunMod::default();
    gun_mod.location = fields.text("location").unwrap_or_default().into();
    gun_mod.targets = fields.texts("mod_targets");
    gun_mod.adds_slots = fields.counted("add_mod");
    gun_mod.dispersion = fields.whole("dispersion_modifier");
    gun_mod.handling = fields.whole("handling_modifier");
    gun_mod.damage = fields.damage("damage_modifier");
    gun_mod.range_m = fields.whole("range_modifier");
    gun_mod.reload_percent = fields.whole("reload_modifier");
    gun_mod.sight_dispersion = fields.number("sight_dispersion").filter(|limit| *limit >= 0.0);
    let bonus = fields.number("aim_speed_modifier").map(|bonus| OWN_SIGHT_SPEED + bonus);
    gun_mod.aim_speed = fields.number("aim_speed").filter(|speed| *speed >= 0.0).or(bonus);
    gun_mod.ammo_types = ammo_types(fields, "ammo_modifier");
    gun_mod.magazines = magazines_by_type(fields.list("magazine_adaptor"));
    gun_mod.magazines.extend(wells(fields, "pocket_mods").flat_map(listed_magazines));
    gun_mod.magazine_well_ml = wells(fields, "pocket_mods")
        .next()
        .map(|well| well.quantity("magazine_well", Measure::Volume).unwrap_or_default());
    gun_mod.fixed_magazine = magazine_pocket(fields, "pocket_mods");
    gun_mod.modes = modes(fields.list("mode_modifier"));
    gun_mod.fitted_weight_g = item.quantity("integral_weight", Measure::Mass);
    gun_mod.fitted_volume_ml = item.quantity("integral_volume", Measure::Volume);
    gun_mod.field_of_view = fields.number("field_of_view");
    gun_mod.barrel_length_mm = fields.quantity("barrel_length", Measure::Length).unwrap_or_default();
    gun_mod.damage_by_barrel = damage_by_barrel(fields, "damage_modifier");
    gun_mod.range_multiplier = fields.number("range_multiplier");
    gun_mod.pellet_spread_share = fields.number("shot_spread_multiplier_modifier").unwrap_or_default();
    gun_mod.min_strength = fields.whole("min_str_required_mod");
    gun_mod.min_cycle_recoil = fields.number("overwrite_min_cycle_recoil").filter(|recoil| *recoil > 0.0);
    gun_mod.effects = fields.texts("ammo_effects").into_iter().collect();
    let added_energy_kj = fields.quantity("energy_drain_modifier", Measure::Energy);
    gun_mod.energy_kj = adjustment(fields.number("energy_drain_multiplier"), added_energy_kj);
    let of_heat = |multiplier_key, added_key| adjustment(fields.number(multiplier_key), fields.number(added_key));
    gun_mod.heat_per_shot = of_heat("heat_per_shot_multiplier", "heat_per_shot_modifier");
    gun_mod.overheat_threshold = of_heat("overheat_threshold_multiplier", "overheat_threshold_modifier");
    gun_mod.cooling_per_second = of_heat("cooling_value_multiplier", "cooling_value_modifier");
    gun_mod
}

pub(super) fn wells<'a>(fields: Reader<'a>, key: &str) -> impl Iterator<Item = Reader<'a>> + use<'a> {
    fields.objects(key).filter(|pocket| pocket.text("pocket_type") == Some("MAGAZINE_WELL"))
}

/// The usual magazine comes first.
fn listed_magazines(well: Reader<'_>) -> Vec<String> {
    let mut magazines = well.texts("default_magazine");
    let others: Vec<_> = well.texts("item_restriction").into_iter().filter(|id| !magazines.contains(id)).collect();
    magazines.extend(others);
    magazines
}

fn magazines_by_type(pairs: &[Value]) -> Vec<String> {
    pairs.iter().flat_map(|pair| texts(&pair[1])).collect()
}

/// `NULL` stands for no type, on a gun that a mod must complete.
fn ammo_types(fields: Reader<'_>, key: &str) -> Vec<String> {
    fields.texts(key).into_iter().filter(|kind| kind != "NULL").collect()
}

fn modes(modes: &[Value]) -> Vec<FireMode> {
    let firing = modes.iter().filter(|mode| each(&mode[3]).iter().all(|flag| flag != "MELEE"));
    firing.filter_map(|entry| Some(mode(entry[0].as_str()?, entry[2].as_f64()? as u32))).collect()
}

fn mode(id: &str, shots: u32) -> FireMode {
    let mut mode = FireMode::default();
    mode.id = id.into();
    mode.shots = shots;
    mode
}
