//! Which records point at an id. Each relation is gathered when it is first asked for.

use std::sync::Arc;

use foldhash::HashMap;
use serde_json::Value;

use super::{Index, Resolved, each, identity_of};
use crate::{Kind, Role};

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

/// By the id that they point at.
pub(super) type RelatedRecords = HashMap<String, Vec<Arc<Resolved>>>;

/// Records of one sort that stand in a relation, and where they name the ids.
struct Members {
    relation: Relation,
    kind: Kind,
    role: Option<Role>,
    key: &'static str,
    /// In the older releases an item of another type has the key inside this one.
    nested_key: Option<&'static str>,
}

const fn items(relation: Relation, role: Role, key: &'static str, nested_key: Option<&'static str>) -> Members {
    Members { relation, kind: Kind::Item, role: Some(role), key, nested_key }
}

const fn records(relation: Relation, kind: Kind, key: &'static str) -> Members {
    Members { relation, kind, role: None, key, nested_key: None }
}

const MEMBERS: [Members; 9] = [
    items(Relation::RoundsOfType, Role::Ammo, "ammo_type", Some("ammo_data")),
    items(Relation::RoundsWithCasing, Role::Ammo, "casing", None),
    items(Relation::MagazinesWithFlag, Role::Magazine, "flags", None),
    items(Relation::ModsForGun, Role::GunMod, "mod_targets", None),
    items(Relation::ModsInSlot, Role::GunMod, "location", Some("gunmod_data")),
    items(Relation::ItemsWithSlot, Role::Gun, "valid_mod_locations", Some("gun_data")),
    items(Relation::ItemsWithSlot, Role::GunMod, "add_mod", None),
    records(Relation::FixesOfFault, Kind::FaultFix, "faults_removed"),
    records(Relation::NestingsOfRecipe, Kind::NestedCategory, "nested_category_data"),
];

impl Members {
    fn include(&self, record: &Resolved) -> bool {
        record.kind == self.kind && self.role.is_none_or(|role| record.has_role(role))
    }

    fn ids_of<'a>(&self, record: &'a Resolved) -> impl Iterator<Item = &'a str> {
        let nested = self.nested_key.and_then(|nested_key| record.get(nested_key));
        let ids = nested.map_or_else(|| record.get(self.key), |nested| nested.get(self.key));
        ids.map(each).unwrap_or_default().iter().map(identity_of).filter_map(Value::as_str)
    }
}

impl Relation {
    pub(super) const ALL: [Self; 8] = [
        Self::RoundsOfType,
        Self::FixesOfFault,
        Self::MagazinesWithFlag,
        Self::ModsForGun,
        Self::ModsInSlot,
        Self::ItemsWithSlot,
        Self::NestingsOfRecipe,
        Self::RoundsWithCasing,
    ];

    fn members(self) -> impl Iterator<Item = &'static Members> {
        MEMBERS.iter().filter(move |members| members.relation == self)
    }

    pub(super) fn may_include(self, record: &Resolved) -> bool {
        self.members().any(|members| members.include(record))
    }

    pub(super) fn gather(self, index: &Index) -> RelatedRecords {
        let mut related = RelatedRecords::default();
        for members in self.members() {
            let mut records: Vec<_> = index.all(members.kind).filter(|(_, record)| members.include(record)).collect();
            records.sort_unstable_by_key(|(key, _)| *key);
            for (_, record) in records {
                for id in members.ids_of(record) {
                    related.entry(id.to_owned()).or_default().push(Arc::clone(record));
                }
            }
        }
        related
    }
}
