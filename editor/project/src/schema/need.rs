//! What a record must have before one of its fields has any effect.

use proofhouse_rules::{DeliveryKind, Gun, ReloadKind, SecondaryKind};
use serde::Deserialize;
use serde_json::Value;

use crate::{Resolved, each};

/// The value of a field's `x-needs`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Need {
    Ammo,
    NoAmmo,
    Reloading,
    NoLoadingPocket,
    NoTrigger,
    Cycling,
    Heat,
    DeployedDelivery,
    FormSwitch,
    Pellets,
    Sight,
    Shield,
    StrappedShield,
}

impl Need {
    pub(crate) fn is_met_by(self, record: &Resolved) -> bool {
        let gun = record.item().gun.as_ref();
        let hold = record.get("shield_hold");
        match self {
            Self::Ammo => gun.is_none_or(can_take_ammo),
            Self::NoAmmo => gun.is_none_or(|gun| gun.ammo_types.is_empty()),
            Self::Reloading => gun.is_none_or(|gun| can_take_ammo(gun) || gun.parts.reload.is_some()),
            Self::NoLoadingPocket => record.loading_pocket().is_none() && gun.is_none_or(can_take_ammo),
            Self::NoTrigger => gun.is_none_or(|gun| gun.parts.trigger.is_none()),
            Self::Cycling => {
                gun.is_none_or(|gun| gun.min_cycle_recoil > 0.0 || takes_mods(gun)) || record.item().is_manual()
            }
            Self::Heat => gun.is_none_or(|gun| gun.overheating.is_some() || takes_mods(gun)),
            Self::DeployedDelivery => gun.is_none_or(deploys),
            Self::FormSwitch => gun.is_none_or(switches_form),
            Self::Pellets => record.item().ammo.as_ref().is_none_or(|ammo| ammo.pellets > 1),
            Self::Sight => record.item().gun_mod.as_ref().is_none_or(|gun_mod| gun_mod.sight_dispersion.is_some()),
            Self::Shield => hold.is_some(),
            Self::StrappedShield => hold.is_some_and(|hold| hold == "strapped"),
        }
    }

    /// Why the field has no effect on a record that does not meet the need.
    pub(crate) fn explanation(self) -> &'static str {
        match self {
            Self::Ammo => "No effect here: the gun has no ammo type.",
            Self::NoAmmo => "No effect here: the gun takes ammo, so its magazine or pocket says how much it holds.",
            Self::Reloading => "No effect here: a gun with no ammo type and no reload verb never reloads.",
            Self::NoLoadingPocket => "No effect here: it counts only for what takes ammo and has no pocket for it.",
            Self::NoTrigger => "No effect here: the trigger, under Parts, says what a pull fires.",
            Self::Cycling => "No effect here: the gun has neither a manual action time nor a recoil to cycle.",
            Self::Heat => "No effect here: the gun has no heat per shot.",
            Self::DeployedDelivery => "No effect here: the delivery is not a deployed one.",
            Self::FormSwitch => "No effect here: neither the secondary nor the reload verb switches forms.",
            Self::Pellets => "No effect here: it has only one pellet.",
            Self::Sight => "No effect here: a mod with no sight limit is no sight.",
            Self::Shield => "No effect here: armour is a shield only if it is held by a grip or straps.",
            Self::StrappedShield => "No effect here: only a strapped shield can leave the hand free.",
        }
    }
}

/// A mod can give a gun an ammo type, heat, or a recoil to cycle.
fn takes_mods(gun: &Gun) -> bool {
    !gun.mod_slots.is_empty() || !gun.built_in_mods.is_empty()
}

fn can_take_ammo(gun: &Gun) -> bool {
    !gun.ammo_types.is_empty() || takes_mods(gun)
}

fn deploys(gun: &Gun) -> bool {
    let other_delivery = gun.parts.other_form.iter().flat_map(|form| &form.delivery);
    gun.parts.delivery.iter().chain(other_delivery).any(|delivery| delivery.kind == DeliveryKind::Deployed)
}

fn switches_form(gun: &Gun) -> bool {
    let secondary = gun.parts.secondary.as_ref().map(|secondary| secondary.kind);
    gun.parts.reload.as_ref().is_some_and(|reload| reload.kind == ReloadKind::Transform)
        || matches!(secondary, Some(SecondaryKind::ModeChange | SecondaryKind::ShapeField))
}

impl Resolved {
    /// The pocket that takes a gun's or a magazine's ammo, loose or in a magazine.
    pub fn loading_pocket(&self) -> Option<&Value> {
        self.get("pocket_data").map(each).unwrap_or_default().iter().find(|pocket| is_loading_pocket(pocket))
    }
}

pub(crate) fn is_loading_pocket(pocket: &Value) -> bool {
    pocket["pocket_type"] == "MAGAZINE" || pocket["pocket_type"] == "MAGAZINE_WELL"
}

#[cfg(test)]
mod tests {
    use super::Need;

    #[test]
    fn every_need_that_a_schema_names_exists() {
        let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../schema")).unwrap();
        let texts: Vec<_> = folder.filter_map(|entry| std::fs::read_to_string(entry.unwrap().path()).ok()).collect();
        let names: Vec<_> = texts.iter().flat_map(|text| crate::text::guess_values(text, "x-needs")).collect();
        assert!(!names.is_empty());
        for name in names {
            assert!(serde_json::from_value::<Need>(name.into()).is_ok(), "{name}");
        }
    }
}
