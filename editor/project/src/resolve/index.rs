//! Finds the record that an id means.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::{Arc, OnceLock};

use foldhash::{HashMap, HashSet};
use serde_json::Value;

use super::vocabulary::Vocabulary;
use super::{Resolved, each, identity_of};
use crate::suggest::Speller;
use crate::{Document, Kind, RecordKey, Role};

/// A way in which records point at an id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Relation {
    RoundsOfType,
    FixesOfFault,
    MagazinesWithFlag,
    ModsForGun,
    ModsInSlot,
    /// Guns that have the slot, and mods that add it.
    ItemsWithSlot,
    NestingsOfRecipe,
    RoundsWithCasing,
}

type RecordsById = HashMap<String, (RecordKey, Arc<Resolved>)>;

#[derive(Debug, Default)]
struct IdNamespace {
    real: RecordsById,
    templates: RecordsById,
    /// Changes whenever the set of ids does.
    stamp: u64,
    speller: OnceLock<Speller>,
    parent_speller: OnceLock<Speller>,
}

#[derive(Debug)]
pub(crate) struct Index {
    spaces: Vec<IdNamespace>,
    related: [HashMap<String, Vec<Arc<Resolved>>>; 8],
    /// Ids in text that does not parse, or in a list of ids, which must not be called unknown.
    guessed: HashSet<String>,
    has_broken_text: bool,
    pub vocabulary: Vocabulary,
}

impl Default for Index {
    fn default() -> Self {
        Self {
            spaces: Kind::all().map(|_| IdNamespace::default()).collect(),
            related: Default::default(),
            guessed: HashSet::default(),
            has_broken_text: false,
            vocabulary: Vocabulary::default(),
        }
    }
}

impl Index {
    pub(super) fn insert(&mut self, key: RecordKey, resolved: &Arc<Resolved>) {
        let space = &mut self.spaces[resolved.kind as usize];
        let named = if resolved.record.is_template { &mut space.templates } else { &mut space.real };
        if resolved.record.id.is_none() && resolved.kind != Kind::HitRange {
            return;
        }
        if named.insert(resolved.id().to_owned(), (key, Arc::clone(resolved))).is_none() {
            let hash =
                BuildHasherDefault::<DefaultHasher>::default().hash_one((resolved.id(), resolved.record.is_template));
            space.stamp = space.stamp.wrapping_add(hash);
        }
    }

    /// Swaps in a new resolution of a record, if that record is in force.
    pub(super) fn replace(&mut self, key: RecordKey, resolved: &Arc<Resolved>) {
        let space = &mut self.spaces[resolved.kind as usize];
        let named = if resolved.record.is_template { &mut space.templates } else { &mut space.real };
        if let Some((_, old)) = named.get_mut(resolved.id()).filter(|(in_force, _)| *in_force == key) {
            *old = Arc::clone(resolved);
        }
    }

    pub(super) fn finish(&mut self, documents: &[Document]) {
        let entries = documents.iter().flat_map(|document| &document.entries);
        self.has_broken_text =
            entries.clone().any(|entry| entry.record.is_broken() && !entry.record.guessed_ids.is_empty());
        self.guessed = entries.flat_map(|entry| entry.record.guessed_ids.clone()).collect();
        let (vocabulary, ()) = rayon::join(|| Vocabulary::new(documents), || self.relate_all());
        self.vocabulary = vocabulary;
    }

    /// Whether a record may stand in any relation.
    pub fn relates(record: &Resolved) -> bool {
        matches!(record.kind, Kind::FaultFix | Kind::NestedCategory)
            || [Role::Ammo, Role::Magazine, Role::GunMod, Role::Gun].iter().any(|role| record.has_role(*role))
    }

    pub(super) fn relate_all(&mut self) {
        self.related = Default::default();
        self.relate(Relation::RoundsOfType, Kind::Item, Some(Role::Ammo), |round| {
            round.get("ammo_data").map_or(round.get("ammo_type"), |nested| nested.get("ammo_type"))
        });
        self.relate(Relation::RoundsWithCasing, Kind::Item, Some(Role::Ammo), |round| round.get("casing"));
        self.relate(Relation::MagazinesWithFlag, Kind::Item, Some(Role::Magazine), |magazine| magazine.get("flags"));
        self.relate(Relation::ModsForGun, Kind::Item, Some(Role::GunMod), |fitted| fitted.get("mod_targets"));
        self.relate(Relation::FixesOfFault, Kind::FaultFix, None, |fix| fix.get("faults_removed"));
        self.relate(Relation::ModsInSlot, Kind::Item, Some(Role::GunMod), |fitted| {
            fitted.get("gunmod_data").map_or(fitted.get("location"), |nested| nested.get("location"))
        });
        self.relate(Relation::ItemsWithSlot, Kind::Item, Some(Role::Gun), |gun| {
            gun.get("gun_data").map_or(gun.get("valid_mod_locations"), |nested| nested.get("valid_mod_locations"))
        });
        self.relate(Relation::ItemsWithSlot, Kind::Item, Some(Role::GunMod), |fitted| fitted.get("add_mod"));
        self.relate(Relation::NestingsOfRecipe, Kind::NestedCategory, None, |nesting| {
            nesting.get("nested_category_data")
        });
    }

    fn relate(&mut self, relation: Relation, kind: Kind, role: Option<Role>, ids: fn(&Resolved) -> Option<&Value>) {
        let mut members: Vec<_> = self.spaces[kind as usize]
            .real
            .values()
            .filter(|(_, member)| role.is_none_or(|role| member.has_role(role)))
            .collect();
        members.sort_unstable_by_key(|(key, _)| *key);
        for (_, member) in members {
            let entries = ids(member).map(each).unwrap_or_default();
            for id in entries.iter().map(identity_of).filter_map(Value::as_str) {
                self.related[relation as usize].entry(id.to_owned()).or_default().push(Arc::clone(member));
            }
        }
    }

    pub fn get(&self, kind: Kind, id: &str) -> Option<&Arc<Resolved>> {
        self.spaces[kind as usize].real.get(id).map(|(_, resolved)| resolved)
    }

    /// A real id beats a template of the same name.
    pub fn parent(&self, kind: Kind, id: &str) -> Option<&Arc<Resolved>> {
        self.keyed(kind, id).map(|(_, resolved)| resolved)
    }

    pub fn keyed(&self, kind: Kind, id: &str) -> Option<&(RecordKey, Arc<Resolved>)> {
        let space = &self.spaces[kind as usize];
        space.real.get(id).or_else(|| space.templates.get(id))
    }

    /// The records in force, in no order.
    pub fn all(&self, kind: Kind) -> impl Iterator<Item = &(RecordKey, Arc<Resolved>)> {
        self.spaces[kind as usize].real.values()
    }

    pub fn templates(&self, kind: Kind) -> impl Iterator<Item = &(RecordKey, Arc<Resolved>)> {
        self.spaces[kind as usize].templates.values()
    }

    pub fn related(&self, relation: Relation, id: &str) -> &[Arc<Resolved>] {
        self.related[relation as usize].get(id).map_or(&[], Vec::as_slice)
    }

    /// Every id that records point at in this way.
    pub fn related_ids(&self, relation: Relation) -> impl Iterator<Item = &str> {
        self.related[relation as usize].keys().map(String::as_str)
    }

    /// Whether any record that seems to define an id does not parse.
    pub fn has_broken_text(&self) -> bool {
        self.has_broken_text
    }

    pub fn is_guessed(&self, id: &str) -> bool {
        self.guessed.contains(id)
    }

    pub fn stamp(&self, kind: Kind) -> u64 {
        self.spaces[kind as usize].stamp
    }

    pub fn closest(&self, kind: Kind, wrong: &str, with_templates: bool) -> Option<&str> {
        let space = &self.spaces[kind as usize];
        let speller = if with_templates { &space.parent_speller } else { &space.speller };
        let ids = space.real.keys().chain(space.templates.keys().filter(|_| with_templates));
        speller.get_or_init(|| Speller::new(ids.map(String::as_str))).closest(wrong)
    }
}
