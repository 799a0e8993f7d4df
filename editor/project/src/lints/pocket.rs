//! One entry of `pocket_data`, and what can go into it.

use serde_json::Value;

use super::Subject;
use super::loaded_item::{LoadedItem, words};
use crate::resolve::Relation;
use crate::{Kind, Measure, Target, define};

#[derive(Clone, Copy)]
pub(super) struct Pocket<'a> {
    pub index: usize,
    pub value: &'a Value,
    pub target: Target,
}

impl<'a> Pocket<'a> {
    pub fn kind(self) -> &'a str {
        self.value["pocket_type"].as_str().unwrap_or("CONTAINER")
    }

    pub fn is_feed(self) -> bool {
        matches!(self.kind(), "MAGAZINE" | "MAGAZINE_WELL")
    }

    pub fn is_set(self, key: &str) -> bool {
        self.value[key] == true
    }

    /// From `pocket_data` to one of its keys.
    pub fn place(self, key: &str) -> String {
        if self.value.get(key).is_some() { format!("/{}/{key}", self.index) } else { format!("/{}", self.index) }
    }

    /// Each ammunition type that it is restricted to, with how many rounds of it fit.
    pub fn rounds(self) -> impl Iterator<Item = (&'a str, f64)> {
        let entries = self.value["ammo_restriction"].as_object().into_iter().flatten();
        entries.filter_map(|(ammo_type, rounds)| Some((ammo_type.as_str(), rounds.as_f64()?)))
    }

    pub fn room_for(self, ammo_type: &str) -> Option<f64> {
        self.rounds().find(|(held, _)| *held == ammo_type).map(|(_, rounds)| rounds)
    }

    /// In base units. A pocket for ammunition has no limit but its count, and the game does not read the others.
    pub fn limit(self, key: &str, measure: Measure) -> Option<i64> {
        let is_read = key == "magazine_well" || self.value.get("ammo_restriction").is_none();
        measure.read(self.value.get(key).filter(|_| is_read)?, self.target)
    }

    /// Infinite if nothing limits it.
    pub fn capacity_ml(self, subject: &Subject<'_>) -> f64 {
        if self.value.get("ammo_restriction").is_none() {
            return self.limit("max_contains_volume", Measure::Volume).map_or(f64::INFINITY, |ml| ml as f64);
        }
        let volumes = self.rounds().flat_map(|(ammo_type, count)| {
            let rounds = subject.related(Relation::RoundsOfType, ammo_type).iter();
            rounds.map(move |record| ((count * LoadedItem { record }.unit_volume_ml()).floor(), record.id()))
        });
        let Some((volume_ml, largest_round)) = volumes.max_by(|left, right| left.0.total_cmp(&right.0)) else {
            return 0.0;
        };
        // Looking it up marks it as the cause, should a mod's new round overfill a pocket of the game's.
        subject.get(Kind::Item, largest_round);
        volume_ml
    }

    /// The magazine that the game puts into a well.
    pub fn usual_magazine(self) -> Option<&'a str> {
        let named = self.value["default_magazine"].as_str().filter(|_| self.target != Target::Cdda0F);
        words(self.value.get("item_restriction")).next().or(named)
    }

    /// Why one of an item, or one charge of it, cannot go in.
    pub fn refusal(self, subject: &Subject<'_>, item: LoadedItem<'_>) -> Option<String> {
        if !self.admits(item) {
            return Some("the pocket is restricted to other things".into());
        }
        if self.value.get("ammo_restriction").is_some() {
            let is_held = item.ammo_types("AMMO").iter().any(|ammo_type| self.room_for(ammo_type).is_some());
            return (!is_held).then(|| "the pocket only holds other ammo types".into());
        }
        match item.phase() {
            "liquid" if !self.is_set("watertight") => Some("it is a liquid, and the pocket is not `watertight`".into()),
            "gas" if !self.is_set("airtight") => Some("it is a gas, and the pocket is not `airtight`".into()),
            _ => self.exceeded_limit(subject, item),
        }
    }

    /// An item has to meet just one of the restrictions that a pocket has.
    fn admits(self, item: LoadedItem<'_>) -> bool {
        let listed = |key| words(self.value.get(key));
        let restrictions = ["item_restriction", "flag_restriction", "material_restriction"];
        restrictions.into_iter().all(|key| listed(key).next().is_none())
            || listed("item_restriction").any(|id| id == item.id())
            || listed("flag_restriction").any(|flag| item.has_flag(flag))
            || listed("material_restriction").next().is_some()
    }

    fn exceeded_limit(self, subject: &Subject<'_>, item: LoadedItem<'_>) -> Option<String> {
        let volume_ml = item.unit_volume_ml().floor() as i64;
        let is_stiff = item.phase() == "solid" && !is_soft(subject, item);
        let sizes = [
            ("max_contains_volume", Measure::Volume, Some(volume_ml)),
            ("max_contains_weight", Measure::Mass, item.quantity("weight", Measure::Mass)),
            ("max_item_volume", Measure::Volume, is_stiff.then_some(volume_ml)),
            ("max_item_length", Measure::Length, is_stiff.then(|| item.length_mm())),
        ];
        let compared = |size: i64, measure: Measure, key: &str, limit: i64| {
            format!("it has {}, and the pocket's `{key}` is {}", measure.format(size), measure.format(limit))
        };
        for (key, measure, size) in sizes {
            let limit = self.limit(key, measure).or_else(|| self.implied_limit(key));
            if let Some((size, limit)) = size.zip(limit).filter(|(size, limit)| size > limit) {
                return Some(compared(size, measure, key, limit));
            }
        }
        let least_ml = self.limit("min_item_volume", Measure::Volume).filter(|_| !item.is_counted_by_charges())?;
        (volume_ml < least_ml).then(|| compared(volume_ml, Measure::Volume, "min_item_volume", least_ml))
    }

    /// With no length given, a pocket takes what is as long as the diagonal of one face of a cube of its volume.
    fn implied_limit(self, key: &str) -> Option<i64> {
        if key != "max_item_length" {
            return None;
        }
        let volume_ml = self.limit("max_contains_volume", Measure::Volume)?;
        Some(((volume_ml as f64).cbrt().round() * 10.0 * std::f64::consts::SQRT_2) as i64)
    }
}

/// A soft item bends, so that only its volume and weight count.
fn is_soft(subject: &Subject<'_>, item: LoadedItem<'_>) -> bool {
    let is_soft_material = |(id, _): &(String, f64)| {
        let softness = subject.get(Kind::Material, id).map(|material| material.origin_of_any("soft"));
        softness.is_none_or(|soft| soft.is_some_and(|soft| soft.value == true))
    };
    item.has_flag("SOFT") || !item.has_flag("HARD") && define::materials(item.record).iter().all(is_soft_material)
}

/// Why an item cannot go into a container. None if it can, or if the container has no pocket to judge by.
pub(super) fn container_refusal(
    subject: &Subject<'_>,
    container: LoadedItem<'_>,
    item: LoadedItem<'_>,
) -> Option<String> {
    let pockets = container.pockets().into_iter().filter(|pocket| pocket.kind() == "CONTAINER");
    let refusals: Option<Vec<_>> = pockets.map(|pocket| pocket.refusal(subject, item)).collect();
    // A round or a magazine may go into the container's feed, which is judged elsewhere.
    refusals.filter(|_| container.feed().is_none())?.into_iter().next()
}
