//! What item groups hold, and how likely each entry is.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use crate::{Kind, Project, RecordKey, Target, each, pointer};

/// The weight, or the percentage, of an entry that gives none.
const USUAL_PROB: i64 = 100;
/// A sum of chances may fall short of 1 by rounding.
const CERTAIN: f64 = 1.0 - 1e-9;

/// How a group, or a list inside one, picks among its entries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Picking {
    /// One entry, by weight.
    Distribution,
    /// Each entry, by its own percentage.
    Collection,
}

impl Picking {
    /// The `subtype`, and the key of a list inside a group.
    pub fn key(self) -> &'static str {
        if self == Self::Collection { "collection" } else { "distribution" }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Spawned {
    Item(String),
    Group(String),
    List(SpawnList),
}

#[derive(Clone, Debug, PartialEq)]
pub struct SpawnList {
    pub picking: Picking,
    pub entries: Vec<SpawnEntry>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SpawnEntry {
    /// The record that it is written in, and where.
    pub record: RecordKey,
    pub pointer: String,
    pub written: Value,
    pub spawned: Spawned,
    pub prob: i64,
    /// That one roll of the whole group picks it, from 0 to 1. For an entry of a holiday, on that day.
    pub chance: f64,
}

/// A group that an item or another group is an entry of.
#[derive(Clone, Debug, PartialEq)]
pub struct SpawnPlace {
    pub group: String,
    /// The record of its first entry there.
    pub record: RecordKey,
    /// That one roll of the group gives it.
    pub chance: f64,
    /// Whether an entry for it says what it is loaded with.
    pub is_loaded: bool,
    /// Whether the group is made around it, as a box is around the gun inside.
    is_bundle: bool,
}

/// An entry that makes an item turn up as another does.
#[derive(Clone, Debug, PartialEq)]
pub struct LikeSpawn {
    pub group: String,
    pub prob: i64,
    /// Whether the other item is loaded when it comes from there.
    pub is_loaded: bool,
}

const LOADING_KEYS: [&str; 6] = ["charges", "charges-min", "charges-max", "ammo", "ammo-item", "ammo-group"];

impl SpawnList {
    fn loads(&self, wanted: &Spawned) -> bool {
        self.entries.iter().any(|entry| match &entry.spawned {
            Spawned::List(inner) => inner.loads(wanted),
            spawned => {
                let says_loaded = |key: &&str| entry.written.get(key).is_some_and(|amount| amount != 0);
                spawned == wanted && LOADING_KEYS.iter().any(says_loaded)
            }
        })
    }

    fn total_weight(&self) -> f64 {
        self.entries.iter().map(|entry| entry.prob.max(0) as f64).sum()
    }

    fn share_out(&mut self, chance: f64) {
        let whole = if self.picking == Picking::Collection { 100.0 } else { self.total_weight().max(1.0) };
        for entry in &mut self.entries {
            entry.chance = chance * (entry.prob as f64 / whole).clamp(0.0, 1.0);
            if let Spawned::List(inner) = &mut entry.spawned {
                inner.share_out(entry.chance);
            }
        }
    }

    /// That the list gives something at least once, if it is rolled.
    fn chance_of(&self, wanted: &Spawned, chance_of_list: f64) -> f64 {
        let of_entry = |entry: &SpawnEntry| match &entry.spawned {
            _ if entry.chance == 0.0 => 0.0,
            Spawned::List(inner) => inner.chance_of(wanted, entry.chance) * entry.chance / chance_of_list,
            spawned if spawned == wanted => entry.chance / chance_of_list,
            _ => 0.0,
        };
        let chances = self.entries.iter().map(of_entry);
        match self.picking {
            Picking::Distribution => chances.sum(),
            Picking::Collection => 1.0 - chances.map(|chance| 1.0 - chance).product::<f64>(),
        }
    }

    /// Whether it always gives this, or something in its stead. A new entry would then come as well, not instead.
    fn keeps_a_place_for(&self, wanted: &Spawned) -> bool {
        let always_offers = |entry: &SpawnEntry| match &entry.spawned {
            Spawned::List(inner) => entry.chance > CERTAIN && inner.chance_of(wanted, entry.chance) > 0.0,
            _ => false,
        };
        let has_choice = self.picking == Picking::Collection && self.entries.iter().any(always_offers);
        has_choice || self.chance_of(wanted, 1.0) > CERTAIN
    }

    /// The `prob` with which a new entry is as likely as one that has this chance now.
    pub fn prob_for(&self, chance: f64) -> i64 {
        let whole = if self.picking == Picking::Collection { 100.0 } else { self.total_weight() };
        ((chance * whole).round() as i64).max(1)
    }

    /// The `prob` of the middle entry, which suits a new one.
    pub fn typical_prob(&self) -> i64 {
        let mut probs: Vec<_> = self.entries.iter().map(|entry| entry.prob).filter(|prob| *prob > 0).collect();
        probs.sort_unstable();
        probs.get(probs.len().saturating_sub(1) / 2).copied().unwrap_or(USUAL_PROB)
    }
}

fn read_entries(record: RecordKey, list: &Value, place: &str, holds_groups: bool) -> Vec<SpawnEntry> {
    let entry = |(index, written): (usize, &Value)| {
        let pointer = pointer::join(place, index);
        let id_at = |key: &str| Some(written.get(key)?.as_str()?.to_owned());
        let nested = [Picking::Collection, Picking::Distribution].into_iter().find_map(|picking| {
            let inner = written.get(picking.key())?;
            let entries = read_entries(record, inner, &pointer::join(&pointer, picking.key()), false);
            Some(Spawned::List(SpawnList { picking, entries }))
        });
        let short = written.get(0).unwrap_or(written).as_str().map(str::to_owned);
        let short = short.map(if holds_groups { Spawned::Group } else { Spawned::Item });
        let spawned = nested.or(id_at("item").map(Spawned::Item)).or(id_at("group").map(Spawned::Group)).or(short)?;
        let prob = written.get("prob").or(written.get(1)).and_then(Value::as_f64);
        let prob = prob.map_or(USUAL_PROB, |prob| prob as i64);
        Some(SpawnEntry { record, pointer, written: written.clone(), spawned, prob, chance: 0.0 })
    };
    each(list).iter().enumerate().filter_map(entry).collect()
}

impl Project {
    /// The records that make up a group: its last full definition, and those that add to it.
    pub(crate) fn records_of_group(&self, id: &str) -> Vec<RecordKey> {
        let mut keys = Vec::new();
        for (key, record) in self.records().filter(|(_, record)| record.kind == Kind::ItemGroup && record.id() == id) {
            // 0.F has no `copy-from` for groups, and adds each to the one before.
            if record.target != Target::Cdda0F && record.record.parent_id().is_none() {
                keys.clear();
            }
            keys.push(key);
        }
        keys
    }

    /// All that the game has in a group once every mod has loaded.
    pub fn spawn_list(&self, group_id: &str) -> SpawnList {
        let mut list = SpawnList { picking: Picking::Distribution, entries: Vec::new() };
        for (place, key) in self.records_of_group(group_id).into_iter().enumerate() {
            let Some(group) = self.documents()[key.document].whole_value(key.entry) else { continue };
            if place == 0 && group["subtype"] == "collection" {
                list.picking = Picking::Collection;
            }
            for place in ["/entries", "/items", "/groups", "/extend/entries", "/extend/items", "/extend/groups"] {
                let written = group.pointer(place).unwrap_or(&Value::Null);
                list.entries.extend(read_entries(key, written, place, place.ends_with("groups")));
            }
        }
        list.share_out(1.0);
        list
    }

    /// The groups that have an item or a group as an entry, the likeliest first.
    pub fn spawn_places(&self, kind: Kind, id: &str) -> Vec<SpawnPlace> {
        let wanted = if kind == Kind::Item { Spawned::Item(id.into()) } else { Spawned::Group(id.into()) };
        let literal = Value::from(id).to_string();
        let groups = self.records().filter(|(_, record)| record.kind == Kind::ItemGroup);
        let naming = groups.filter(|(key, _)| self.text_of(*key).is_some_and(|text| text.contains(&literal)));
        let by_id: BTreeMap<_, _> = naming.map(|(key, group)| (group.id(), key)).collect();
        let place = |(group, record): (&str, RecordKey)| {
            let list = self.spawn_list(group);
            SpawnPlace {
                group: group.into(),
                record,
                chance: list.chance_of(&wanted, 1.0),
                is_loaded: list.loads(&wanted),
                is_bundle: list.keeps_a_place_for(&wanted),
            }
        };
        let mut places: Vec<_> = by_id.into_iter().map(place).filter(|place| place.chance > 0.0).collect();
        places.sort_by(|first, second| second.chance.total_cmp(&first.chance));
        places
    }

    /// The entries that make an item turn up where and as often as another does.
    ///
    /// A bundle stands for the other item, as when a gun, or one of several, comes with its magazines. The new item
    /// does not join a bundle, but the groups that draw on it.
    pub fn spawns_like(&self, item_id: &str, model_id: &str) -> Vec<LikeSpawn> {
        let joined: BTreeSet<_> = self.spawn_places(Kind::Item, item_id).into_iter().map(|place| place.group).collect();
        let mut waiting = self.spawn_places(Kind::Item, model_id);
        let mut followed = BTreeSet::new();
        let mut likeliest: BTreeMap<String, SpawnPlace> = BTreeMap::new();
        while let Some(place) = waiting.pop() {
            if place.is_bundle && followed.insert(place.group.clone()) {
                let outer_places = self.spawn_places(Kind::ItemGroup, &place.group).into_iter();
                waiting.extend(outer_places.map(|outer| SpawnPlace {
                    chance: outer.chance * place.chance,
                    is_loaded: outer.is_loaded || place.is_loaded,
                    ..outer
                }));
            } else if !place.is_bundle && likeliest.get(&place.group).is_none_or(|known| known.chance < place.chance) {
                likeliest.insert(place.group.clone(), place);
            }
        }
        likeliest.retain(|group, _| !joined.contains(group) && !followed.contains(group));
        let like = |SpawnPlace { group, chance, is_loaded, .. }| {
            let prob = self.spawn_list(&group).prob_for(chance);
            LikeSpawn { group, prob, is_loaded }
        };
        likeliest.into_values().map(like).collect()
    }
}
