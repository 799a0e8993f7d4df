//! Gathers every definition, and adds what records say about each other.

use std::collections::BTreeMap;
use std::sync::Arc;

use proofhouse_rules::{Catalog, Fault, Item};
use serde_json::Value;

use super::monster::monster;
use super::reader::Reader;
use super::{gun, rest};
use crate::resolve::{Index, Relation};
use crate::{Kind, Resolved};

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
    let default_round = |record: &Resolved| Some((record.id().into(), Reader::Record(record).text("default")?.into()));
    catalog.default_rounds = index.all(Kind::AmmoType).filter_map(|(_, record)| default_round(record)).collect();
    let table = index.all(Kind::HitRange).filter_map(|(_, table)| table.get("even_good")?.as_array());
    catalog.even_chance_errors = table.flatten().filter_map(Value::as_f64).collect();
    catalog
}

pub(crate) fn fault(record: &Resolved, fixes: &[Arc<Resolved>]) -> Fault {
    let fields = Reader::Record(record);
    let flags = fields.texts("flags");
    let mut fault = Fault::default();
    fault.id = record.id().into();
    fault.name = record.name().into();
    fault.mend_on_fire = flags.iter().any(|flag| flag == "TRY_MEND_ON_FIRE");
    fault.skill_speedup = flags.iter().any(|flag| flag == "SKILL_SPEEDUP");
    fault.one_hand_multiplier = fields.number("1h_mend_multiplier");
    fault.methods = fields
        .objects("mending_methods")
        .chain(fixes.iter().map(|fix| Reader::Record(fix)))
        .map(rest::method)
        .collect();
    fault
}

/// The magazines that a gun takes by their flags.
pub(crate) fn magazines_of<'a>(record: &Resolved, with_flag: impl Fn(&str) -> &'a [Arc<Resolved>]) -> Vec<String> {
    let flags = gun::wells(Reader::Record(record), "pocket_data").flat_map(|well| well.texts("flag_restriction"));
    flags.flat_map(|flag| with_flag(&flag)).map(|magazine| magazine.id().to_owned()).collect()
}

fn linked_item(record: &Resolved, index: &Index) -> Arc<Item> {
    let mut item = Arc::clone(record.item());
    if item.gun.is_some() {
        let magazines = magazines_of(record, |flag| index.related(Relation::MagazinesWithFlag, flag));
        let groups = Reader::Record(record)
            .objects("faults")
            .filter_map(|entry| index.get(Kind::FaultGroup, entry.text("fault_group")?));
        let faults: Vec<_> = groups
            .flat_map(|group| Reader::Record(group).objects("group"))
            .flat_map(|entry| entry.texts("fault"))
            .collect();
        if let Some(gun) = (magazines.len() + faults.len() > 0).then(|| Arc::make_mut(&mut item).gun.as_mut()).flatten()
        {
            gun.magazines.extend(magazines);
            gun.faults.extend(faults);
        }
    }
    item
}
