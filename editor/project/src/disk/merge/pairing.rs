//! Finds which record, or which element of a list, has become which in a later version.

use std::collections::{HashMap, HashSet, VecDeque};
use std::hash::Hash;

use serde_json::Value;

use super::{name, text, value};
use crate::Document;

/// The pairs found so far between an old sequence and a new one.
pub(super) struct Pairing {
    /// For each old place, the new one.
    pub new_places: Vec<Option<usize>>,
    is_taken: Vec<bool>,
}

impl Pairing {
    pub fn new(old_count: usize, new_count: usize) -> Self {
        Self { new_places: vec![None; old_count], is_taken: vec![false; new_count] }
    }

    /// Pairs those still single whose keys are equal, in their order.
    pub fn by_key<Key: Eq + Hash>(
        &mut self,
        old_key: impl Fn(usize) -> Option<Key>,
        new_key: impl Fn(usize) -> Option<Key>,
    ) {
        let mut free: HashMap<_, VecDeque<_>> = HashMap::new();
        for place in self.added() {
            if let Some(key) = new_key(place) {
                free.entry(key).or_default().push_back(place);
            }
        }
        for (old_place, new_place) in self.new_places.iter_mut().enumerate().filter(|(_, found)| found.is_none()) {
            *new_place = old_key(old_place).and_then(|key| free.get_mut(&key)?.pop_front());
            if let Some(found) = *new_place {
                self.is_taken[found] = true;
            }
        }
    }

    /// Pairs each that is still single with the one that stands in its place, if the two are alike.
    pub fn by_place(&mut self, are_alike: impl Fn(usize, usize) -> bool) {
        let mut next = 0;
        for (old_place, new_place) in self.new_places.iter_mut().enumerate() {
            if new_place.is_none() && self.is_taken.get(next) == Some(&false) && are_alike(old_place, next) {
                *new_place = Some(next);
                self.is_taken[next] = true;
            }
            next = new_place.map_or(next, |found| found + 1);
        }
    }

    /// The new places that nothing old has become.
    pub fn added(&self) -> Vec<usize> {
        (0..self.is_taken.len()).filter(|place| !self.is_taken[*place]).collect()
    }
}

/// For each record of the base, the one that it has become in the other: by text, by id, and at last by standing in
/// its place with most of its fields.
pub(super) fn pair_records(base: &Document, changed: &Document) -> Vec<Option<usize>> {
    let mut pairing = Pairing::new(base.entries.len(), changed.entries.len());
    pairing.by_key(|entry| Some(text(base, entry)), |entry| Some(text(changed, entry)));
    pairing.by_key(|entry| name(base, entry), |entry| name(changed, entry));
    pairing.by_place(|old, new| {
        let old = value(base, old);
        let new = value(changed, new);
        share_of_fields_kept(&old, &new) > 0.5 && (old.get("id") == new.get("id") || is_only_renamed(&old, &new))
    });
    pairing.new_places
}

/// Two guns share most of their fields, so a record with another id is the same one only if little else differs.
fn is_only_renamed(old: &Value, new: &Value) -> bool {
    let keys: HashSet<_> =
        [old, new].into_iter().filter_map(Value::as_object).flat_map(|members| members.keys()).collect();
    keys.into_iter().filter(|key| *key != "id" && old.get(key) != new.get(key)).count() <= 1
}

pub(super) fn share_of_fields_kept(old: &Value, new: &Value) -> f64 {
    let Some(members) = old.as_object().filter(|members| !members.is_empty()) else { return 0.0 };
    let kept = members.iter().filter(|(key, member)| new.get(key) == Some(member)).count();
    kept as f64 / members.len() as f64
}
