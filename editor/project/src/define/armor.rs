//! Armour, and what makes a piece of it a shield.

use proofhouse_rules::{
    Armor, BodyPart, Covering, EncumbranceModifier, Item, Layer, MaterialLayer, Shield, ShieldHold, SubPart,
};
use serde::Deserialize;
use serde_json::Value;

use super::reader::Reader;
use crate::cast;

const LAYERS: [(&str, Layer); 7] = [
    ("AURA", Layer::Aura),
    ("BELTED", Layer::Strapped),
    ("OUTER", Layer::Outer),
    ("WAIST", Layer::Waist),
    ("NORMAL", Layer::Regular),
    ("SKINTIGHT", Layer::Underwear),
    ("PERSONAL", Layer::Personal),
];

pub(super) fn armor(fields: Reader<'_>, item: &Item) -> Armor {
    let mut entries: Vec<_> = fields.objects("armor").chain(fields.objects("armor_portion_data")).collect();
    if entries.is_empty() {
        entries.push(fields);
    }
    let named = |key| entries.iter().flat_map(|entry| entry.texts(key)).collect::<Vec<_>>();
    let layer_names = named("layers");
    let sub_parts = named("specifically_covers");
    let layer =
        |is_named: &dyn Fn(&str) -> bool| LAYERS.iter().find(|(name, _)| is_named(name)).map(|(_, layer)| *layer);

    let mut armor = Armor::default();
    armor.thickness_mm = fields.number("material_thickness").unwrap_or_default();
    armor.coverings = coverings(&entries, item, armor.thickness_mm);
    armor.environmental_protection = fields.whole("environmental_protection");
    armor.warmth = fields.whole("warmth");
    let names_either = named("covers").iter().any(|part| part.to_lowercase().ends_with("_either"));
    armor.sided = names_either || fields.is_set("sided") || entries.iter().any(|entry| entry.is_set("sided"));
    armor.layer = layer(&|name| item.has_flag(name))
        .or_else(|| layer(&|name| layer_names.iter().any(|layer_name| layer_name == name)))
        .unwrap_or_default();
    armor.hangs_front = sub_parts.iter().any(|part| part == "torso_hanging_front");
    // Before there were sub-parts, a backpack was whatever has pockets and is strapped to the torso.
    let is_pack = sub_parts.is_empty()
        && armor.layer == Layer::Strapped
        && item.see_through_pocket.is_some()
        && covers(&armor, BodyPart::Torso);
    armor.hangs_back = is_pack || sub_parts.iter().any(|part| part == "torso_hanging_back");
    armor
}

fn coverings(entries: &[Reader<'_>], item: &Item, thickness_mm: f64) -> Vec<Covering> {
    let mut coverings = Vec::new();
    let mut likenesses = Vec::new();
    for entry in entries {
        let mut covering = covering(*entry, thickness_mm);
        if covering.parts.is_empty() {
            continue;
        }
        let likeness = likeness(*entry, &covering);
        covering.same_as = likenesses.iter().position(|earlier| *earlier == likeness);
        if covering.layers.is_empty() && layers(|name| item.has_flag(name)).len() > 1 {
            covering.layers = layers(|name| item.has_flag(name));
        }
        likenesses.push(likeness);
        coverings.push(covering);
    }
    coverings
}

/// All that two coverings must agree in for the game to take them as one.
fn likeness<'a>(entry: Reader<'a>, covering: &Covering) -> (Covering, [Option<&'a Value>; 3]) {
    let mut likeness = covering.clone();
    likeness.parts.clear();
    likeness.sub_parts.clear();
    likeness.melee_coverage.get_or_insert(covering.coverage);
    likeness.ranged_coverage.get_or_insert(covering.coverage);
    let unread = |key: &str| match entry {
        Reader::Object(object, _) | Reader::ObjectOver(object, ..) => object.get(key).filter(|value| **value != false),
        Reader::Record(_) => None,
    };
    (likeness, [entry.list("encumbrance").get(1), unread("breathability"), unread("rigid_layer_only")])
}

fn layers(is_named: impl Fn(&str) -> bool) -> Vec<Layer> {
    LAYERS.iter().filter(|(name, _)| is_named(name)).map(|(_, layer)| *layer).collect()
}

fn covering(fields: Reader<'_>, thickness_mm: f64) -> Covering {
    let mut covering = Covering::default();
    covering.parts = fields.texts("covers").iter().flat_map(|name| parts_named(name)).collect();
    covering.coverage = fields.whole("coverage");
    covering.melee_coverage = fields.number("cover_melee");
    covering.ranged_coverage = fields.number("cover_ranged");
    covering.encumbrance = fields.list("encumbrance").first().and_then(Value::as_f64).unwrap_or_default();
    if matches!(fields, Reader::Object(..)) {
        covering.plies = fields.objects("material").filter_map(|entry| material_layer(entry, thickness_mm)).collect();
        covering.sub_parts = fields.texts("specifically_covers").iter().filter_map(|id| SubPart::from_id(id)).collect();
        covering.vitals_coverage = fields.whole("cover_vitals");
        covering.thickness_mm = fields.number("material_thickness").unwrap_or_default();
        covering.environmental_protection = fields.number("environmental_protection");
        let modifier = |name: &String| EncumbranceModifier::deserialize(Value::from(name.to_lowercase())).ok();
        covering.encumbrance_modifiers = fields.texts("encumbrance_modifiers").iter().filter_map(modifier).collect();
        covering.encumbrance_by_volume = fields.number("volume_encumber_modifier");
        let layer_names = fields.texts("layers");
        covering.layers = layers(|name| layer_names.iter().any(|layer_name| layer_name == name));
    }
    covering
}

fn material_layer(fields: Reader<'_>, item_thickness_mm: f64) -> Option<MaterialLayer> {
    let mut layer = MaterialLayer::default();
    layer.material = fields.text("type")?.into();
    layer.coverage = fields.number("covered_by_mat").unwrap_or(100.0);
    layer.thickness_mm = fields.number("thickness").unwrap_or(item_thickness_mm);
    Some(layer)
}

/// The parts that an id stands for, with the older names of pairs.
pub(crate) fn parts_named(name: &str) -> Vec<BodyPart> {
    match name.to_lowercase().as_str() {
        "arms" | "arm_either" => vec![BodyPart::ArmL, BodyPart::ArmR],
        "hands" | "hand_either" => vec![BodyPart::HandL, BodyPart::HandR],
        "legs" | "leg_either" => vec![BodyPart::LegL, BodyPart::LegR],
        "feet" | "foot_either" => vec![BodyPart::FootL, BodyPart::FootR],
        id => BodyPart::deserialize(Value::from(id)).into_iter().collect(),
    }
}

fn covers(armor: &Armor, part: BodyPart) -> bool {
    armor.coverings.iter().any(|covering| covering.parts.contains(&part))
}

pub(super) fn make_shield(fields: Reader<'_>, item: &mut Item) {
    let Some(armor) = &item.armor else { return };
    let covers_part = |part| covers(armor, part);
    let covers_a_forearm = covers_part(BodyPart::ArmL) && covers_part(BodyPart::HandL)
        || covers_part(BodyPart::ArmR) && covers_part(BodyPart::HandR);
    let is_one_sided = armor.sided || covers_part(BodyPart::ArmL) != covers_part(BodyPart::ArmR);
    let is_on_one_forearm = covers_a_forearm && is_one_sided;
    // The game has no shield type. Arm guards block too, but are not strapped over one arm and hand.
    let is_game_shield = item.has_flag("BLOCK_WHILE_WORN")
        && is_on_one_forearm
        && (armor.layer == Layer::Strapped || item.has_flag("RESTRICT_HANDS"));
    let mut shield = Shield::default();
    shield.small = fields.is_set("shield_small");
    shield.guige = fields.is_set("shield_guige");
    match fields.text("shield_hold") {
        Some("strapped") => shield.hold = ShieldHold::Strapped,
        Some(_) => {}
        None if is_game_shield => {
            shield.hold = ShieldHold::Strapped;
            shield.small = !item.has_flag("RESTRICT_HANDS");
            item.flags.extend(["SHIELD".into(), "SHIELD_PROTECTION".into()]);
            item.categories.push("SHIELD".into());
            item.techniques.push(cast::SHIELD_BASH.into());
        }
        None if item.has_flag("SHIELD") => {}
        None => return,
    }
    item.shield = Some(shield);
}
