//! Gathers every definition, and adds what records say about each other.

use std::collections::BTreeMap;
use std::sync::Arc;

use proofhouse_rules::{Catalog, Degradation, Fault, FaultSource, Item};
use serde_json::Value;

use super::item::fault_source;
use super::monster::monster;
use super::reader::Reader;
use super::{gun, rest};
use crate::resolve::{Index, Relation};
use crate::{Kind, Resolved, Role};

pub(crate) fn catalog(index: &Index) -> Catalog {
    fn each_of<T>(index: &Index, kind: Kind, define: impl Fn(&Resolved) -> Arc<T>) -> BTreeMap<String, Arc<T>> {
        let whole = index.all(kind).filter(|(_, record)| !record.record.is_broken());
        whole.map(|(_, record)| (record.id().to_owned(), define(record))).collect()
    }
    let mut catalog = Catalog::default();
    catalog.items = each_of(index, Kind::Item, |record| linked_item(record, index));
    catalog.faults =
        each_of(index, Kind::Fault, |record| fault(record, index.related(Relation::FixesOfFault, record.id())).into());
    catalog.materials = each_of(index, Kind::Material, |record| rest::material(record).into());
    catalog.techniques = each_of(index, Kind::Technique, |record| rest::technique(record).into());
    catalog.martial_bonuses = each_of(index, Kind::MartialBonus, |record| rest::technique(record).into());
    catalog.characters =
        each_of(index, Kind::Monster, |record| Arc::clone(record.monster.get_or_init(|| monster(record).into())));
    catalog.characters.extend(each_of(index, Kind::Character, |record| Arc::new(rest::deserialize(record))));
    let explosion = |record: &Resolved| Some((record.id().to_owned(), rest::explosion(record)?));
    catalog.explosions = index.all(Kind::AmmoEffect).filter_map(|(_, record)| explosion(record)).collect();
    catalog.affixes = each_of(index, Kind::Affix, |record| Arc::new(rest::deserialize(record)));
    catalog.states = each_of(index, Kind::State, |record| Arc::new(rest::deserialize(record)));
    catalog.loadouts = each_of(index, Kind::Loadout, |record| Arc::new(rest::deserialize(record)));
    let default_round = |record: &Resolved| Some((record.id().into(), Reader::Record(record).text("default")?.into()));
    catalog.default_rounds = index.all(Kind::AmmoType).filter_map(|(_, record)| default_round(record)).collect();
    let table = index.all(Kind::HitRange).filter_map(|(_, table)| table.get("even_good")?.as_array());
    catalog.even_chance_errors = table.flatten().filter_map(Value::as_f64).collect();
    catalog
}

/// An earlier catalog with changed items put in. None if anything else changed.
pub(crate) fn patched(old: &Catalog, changed: &[Arc<Resolved>], index: &Index) -> Option<Catalog> {
    if changed.iter().any(|record| record.kind != Kind::Item) {
        return None;
    }
    let mut stale_records: Vec<_> = changed.iter().filter_map(|record| index.get(Kind::Item, record.id())).collect();
    // A magazine or a mod can change what any gun takes.
    if changed.iter().any(|record| record.has_role(Role::Magazine) || record.has_role(Role::GunMod)) {
        let items = index.all(Kind::Item).map(|(_, record)| record);
        stale_records.extend(items.filter(|record| record.has_role(Role::Gun) || record.has_role(Role::GunMod)));
    }
    let mut catalog = old.clone();
    for record in stale_records {
        if let Some(item) = catalog.items.get_mut(record.id()) {
            *item = linked_item(record, index);
        }
    }
    Some(catalog)
}

pub(crate) fn fault(record: &Resolved, fixes: &[Arc<Resolved>]) -> Fault {
    let fields = Reader::Record(record);
    let flags = fields.texts("flags");
    let mut fault = Fault::default();
    fault.id = record.id().into();
    fault.name = record.name().into();
    fault.mend_on_fire = flags.iter().any(|flag| flag == "TRY_MEND_ON_FIRE");
    fault.skill_speedup = flags.iter().any(|flag| flag == "SKILL_SPEEDUP");
    fault.is_jam = fields.text("fault_type") == Some("gun_mechanical_simple");
    fault.one_hand_multiplier = fields.number("1h_mend_multiplier");
    fault.degradation = degradation(fields);
    fault.methods = fields
        .objects("mending_methods")
        .chain(fixes.iter().map(|fix| Reader::Record(fix)))
        .map(rest::method)
        .collect();
    fault
}

/// None if the fault gives no multiplier, and so stops a gun.
fn degradation(fields: Reader<'_>) -> Option<Degradation> {
    let mut degradation = Degradation::default();
    let multipliers = [
        ("dispersion_multiplier", &mut degradation.dispersion),
        ("recoil_multiplier", &mut degradation.recoil),
        ("damage_multiplier", &mut degradation.damage),
        ("action_time_multiplier", &mut degradation.action_time),
        ("misfire_multiplier", &mut degradation.misfire),
        ("protection_multiplier", &mut degradation.protection),
    ];
    let mut has_any = false;
    for (key, multiplier) in multipliers {
        if let Some(given) = fields.number(key) {
            *multiplier = given.max(0.0);
            has_any = true;
        }
    }
    has_any.then_some(degradation)
}

/// The magazines that a gun, or a mod that converts one, takes by their flags.
pub(crate) fn magazines_of<'a>(record: &Resolved, with_flag: impl Fn(&str) -> &'a [Arc<Resolved>]) -> Vec<String> {
    let wells = ["pocket_data", "pocket_mods"].into_iter().flat_map(|key| gun::wells(Reader::Record(record), key));
    let flags = wells.flat_map(|well| well.texts("flag_restriction"));
    flags.flat_map(|flag| with_flag(&flag)).map(|magazine| magazine.id().to_owned()).collect()
}

/// A modular gun fires nothing until a mod gives it a calibre, so it comes with the first such mod.
pub(crate) fn first_conversion<'a>(record: &Resolved, index: &'a Index) -> Option<&'a Arc<Resolved>> {
    let gun = record.item().gun.as_ref().filter(|gun| gun.ammo_types.is_empty())?;
    let converts = |mod_record: &Resolved| {
        mod_record.item().gun_mod.as_ref().is_some_and(|gun_mod| !gun_mod.ammo_types.is_empty())
    };
    let conversion = index.related(Relation::ModsForGun, record.id()).iter().find(|mod_record| converts(mod_record))?;
    let mut supplied_mods =
        gun.built_in_mods.iter().chain(&gun.default_mods).filter_map(|id| index.get(Kind::Item, id));
    if supplied_mods.any(|mod_record| converts(mod_record)) {
        return None;
    }
    Some(conversion)
}

/// An entry that names a group, and says how it arises, stands for each fault of that group.
fn fault_sources_by_group(record: &Resolved, index: &Index) -> Vec<FaultSource> {
    let mut sources = Vec::new();
    for entry in Reader::Record(record).objects("faults").filter(|entry| entry.value("arises").is_some()) {
        let group = entry.text("fault_group").and_then(|id| index.get(Kind::FaultGroup, id));
        let members = group.into_iter().flat_map(|group| Reader::Record(group).objects("group"));
        sources.extend(members.filter_map(|member| fault_source(entry, member.text("fault")?)));
    }
    sources
}

fn linked_item(record: &Resolved, index: &Index) -> Arc<Item> {
    let sources = fault_sources_by_group(record, index);
    if record.item().gun.is_none() && record.item().gun_mod.is_none() && sources.is_empty() {
        return Arc::clone(record.item());
    }
    let magazines = magazines_of(record, |flag| index.related(Relation::MagazinesWithFlag, flag));
    let groups = Reader::Record(record)
        .objects("faults")
        .filter_map(|entry| index.get(Kind::FaultGroup, entry.text("fault_group")?));
    let faults: Vec<_> = groups
        .flat_map(|group| Reader::Record(group).objects("group"))
        .flat_map(|entry| entry.texts("fault"))
        .collect();
    let conversion = first_conversion(record, index);
    if magazines.is_empty() && faults.is_empty() && sources.is_empty() && conversion.is_none() {
        return Arc::clone(record.item());
    }
    let mut item = Item::clone(record.item());
    item.fault_sources.extend(sources);
    match (&mut item.gun, &mut item.gun_mod) {
        (Some(gun), _) => {
            gun.magazines.extend(magazines);
            gun.faults.extend(faults);
            if let Some(conversion) = conversion {
                gun.default_mods.push(conversion.id().to_owned());
            }
        }
        (None, Some(gun_mod)) => gun_mod.magazines.extend(magazines),
        (None, None) => {}
    }
    item.into()
}
