//! An item as the game holds it after loading, with the keys that the rules do not read.

use serde_json::Value;

use super::Subject;
use super::pocket::Pocket;
use crate::target::LateCheck;
use crate::{Kind, Measure, Resolved, Role, Target, each};

#[derive(Clone, Copy)]
pub(super) struct LoadedItem<'a> {
    pub record: &'a Resolved,
}

/// The texts of a list, or of a value that stands for a list of one.
pub(super) fn words(value: Option<&Value>) -> impl Iterator<Item = &str> {
    value.map(each).unwrap_or_default().iter().filter_map(Value::as_str)
}

/// The key under which the older releases let an item of another type have a subtype's fields.
fn nested_key(subtype: &str) -> Option<&'static str> {
    match subtype {
        "BOOK" => Some("book_data"),
        "TOOLMOD" => Some("gunmod_data"),
        "BIONIC_ITEM" => Some("bionic_data"),
        _ => Role::of_subtype(subtype)?.nested_key(),
    }
}

impl<'a> LoadedItem<'a> {
    pub fn of(subject: &Subject<'a>) -> Self {
        Self { record: subject.record }
    }

    /// None if there is no such item, or its values cannot be relied on.
    pub fn find(subject: &Subject<'a>, id: &str) -> Option<Self> {
        subject.get_complete(Kind::Item, id).map(|record| Self { record })
    }

    pub fn id(self) -> &'a str {
        self.record.id()
    }

    pub fn value(self, key: &str) -> Option<&'a Value> {
        self.record.origin_of_any(key).map(|origin| origin.value)
    }

    pub fn is(self, subtype: &str) -> bool {
        match Role::of_subtype(subtype) {
            Some(role) => self.record.has_role(role),
            None => {
                let has_nested = || nested_key(subtype).is_some_and(|key| self.value(key).is_some());
                self.record.has_subtype(subtype) || has_nested()
            }
        }
    }

    /// A field of one subtype. Two subtypes may use one key for different things, as a gun and a tool do with `ammo`.
    pub fn field(self, subtype: &str, key: &str) -> Option<&'a Value> {
        let nested_key = nested_key(subtype).filter(|_| !self.record.target.dialect().has_subtypes);
        self.record.lineage().find_map(|record| {
            let nested = nested_key.and_then(|nested_key| record.record.get(nested_key)?.get(key));
            let is_declared =
                || record.record.has_subtype(subtype) || subtype == "TOOLMOD" && record.record.has_subtype("GUNMOD");
            nested.or_else(|| record.own_origin(key).filter(|_| is_declared()).map(|origin| origin.value))
        })
    }

    pub fn number(self, subtype: &str, key: &str) -> Option<f64> {
        self.field(subtype, key)?.as_f64()
    }

    /// In base units. None if it is absent or cannot be read.
    pub fn quantity(self, key: &str, measure: Measure) -> Option<i64> {
        let origin = self.record.origin_of_any(key)?;
        measure.read(origin.value, origin.from.target)
    }

    pub fn has_flag(self, flag: &str) -> bool {
        self.record.has_flag(flag)
    }

    pub fn phase(self) -> &'a str {
        self.value("phase").and_then(Value::as_str).unwrap_or("solid")
    }

    /// Whether one of it is a heap of charges, such as rounds or a liquid.
    pub fn is_counted_by_charges(self) -> bool {
        let has_solid_portions = self.record.target.dialect().checks.contains(&LateCheck::Charges);
        let is_counted_food = || self.is("COMESTIBLE") && !(has_solid_portions && self.phase() == "solid");
        self.is("AMMO") || self.value("stackable").is_some_and(|stackable| stackable == true) || is_counted_food()
    }

    pub fn can_have_charges(self) -> bool {
        let is_positive = |subtype, key| self.number(subtype, key).is_some_and(|number| number > 0.0);
        self.is_counted_by_charges()
            || is_positive("TOOL", "max_charges")
            || is_positive("GUN", "clip_size")
            || self.has_flag("CAN_HAVE_CHARGES")
    }

    /// The volume of one charge of a heap, or of the whole of any other item.
    pub fn unit_volume_ml(self) -> f64 {
        let volume_ml = self.quantity("volume", Measure::Volume).unwrap_or_default() as f64;
        if !self.is_counted_by_charges() {
            return volume_ml;
        }
        let counts =
            [("COMESTIBLE", "stack_size"), ("AMMO", "stack_size"), ("COMESTIBLE", "charges"), ("AMMO", "count")];
        let mut counts = counts.into_iter().filter_map(|(subtype, key)| self.number(subtype, key));
        volume_ml / counts.find(|count| *count > 0.0).unwrap_or(1.0)
    }

    /// With no `longest_side`, an item is taken to be a cube, to the nearest centimetre.
    pub fn length_mm(self) -> i64 {
        let cube_side_mm = || self.unit_volume_ml().floor().cbrt().round() as i64 * 10;
        self.quantity("longest_side", Measure::Length).unwrap_or_else(cube_side_mm)
    }

    pub fn pockets(self) -> Vec<Pocket<'a>> {
        let Some(origin) = self.record.origin_of_any("pocket_data") else { return Vec::new() };
        let pockets = each(origin.value).iter().enumerate();
        pockets.map(|(index, value)| Pocket { index, value, target: origin.from.target }).collect()
    }

    /// The one pocket that takes its ammunition: a fixed magazine, or a well.
    pub fn feed(self) -> Option<Pocket<'a>> {
        self.pockets().into_iter().find(|pocket| pocket.is_feed())
    }

    /// The ammunition types that it fires, holds or runs on, without the `NULL` that stands for none.
    pub fn ammo_types(self, subtype: &str) -> Vec<&'a str> {
        let types = words(self.field(subtype, ammo_key(subtype, self.record.target)));
        types.filter(|ammo_type| *ammo_type != "NULL").collect()
    }

    /// Whether things can be fastened to it without a pocket: mods to a gun or a tool, or pouches to webbing.
    pub fn takes_fittings(self) -> bool {
        self.is("GUN") || self.is("TOOL") || self.actions().any(|(name, _)| name == "attach_molle")
    }

    /// The names of the actions under `use_action`, each with its settings.
    pub fn actions(self) -> impl Iterator<Item = (&'a str, &'a Value)> {
        let actions = self.value("use_action").map(each).unwrap_or_default().iter();
        actions.filter_map(|action| Some((crate::resolve::identity_of(action).as_str()?, action)))
    }
}

/// The key under which a subtype names its ammunition types.
pub(super) fn ammo_key(subtype: &str, target: Target) -> &'static str {
    match subtype {
        "TOOL" if target.dialect().has_subtypes => "tool_ammo",
        "TOOL" | "GUN" => "ammo",
        _ => "ammo_type",
    }
}

/// The round that an ammunition type names as its usual one. None if that is no round, or has been migrated.
pub(super) fn usual_round<'a>(subject: &Subject<'a>, ammo_type: &str) -> Option<LoadedItem<'a>> {
    let id = subject.get_complete(Kind::AmmoType, ammo_type)?.get("default")?.as_str()?;
    LoadedItem::find(subject, id).filter(|round| round.is("AMMO") && subject.replacement_of(id).is_none())
}

/// Of several ammunition types, the one that the game fills an item with, which is the one defined first.
pub(super) fn first_defined<'t>(subject: &Subject<'_>, ammo_types: &[&'t str]) -> Option<&'t str> {
    ammo_types.iter().copied().min_by_key(|ammo_type| subject.place_in_load(Kind::AmmoType, ammo_type))
}
