//! Which mods go on a gun.

use std::sync::Arc;

use crate::{Catalog, Gun, Item, SetupError};

/// A gun's built-in and default mods, then the added ones.
pub(super) fn mods(catalog: &Catalog, item: &Item, gun: &Gun, added: &[String]) -> Result<Vec<Arc<Item>>, SetupError> {
    let own = gun.built_in_mods.iter().chain(&gun.default_mods);
    let mut fitted: Vec<_> =
        own.filter_map(|id| catalog.items.get(id)).filter(|own| own.gun_mod.is_some()).cloned().collect();
    for id in added {
        let new = catalog.item(id)?;
        let refuse = |why: String| SetupError::DoesNotFit { item: new.name.clone(), gun: item.name.clone(), why };
        let gun_mod = new.gun_mod.as_ref().ok_or_else(|| refuse("it is not a gun mod".into()))?;
        if !gun_mod.targets.iter().any(|target| is_target(target, item, gun)) {
            return Err(refuse(format!("it is made for {}", gun_mod.targets.join(", "))));
        }
        let place = &gun_mod.location;
        let added_slots = fitted.iter().flat_map(|other| &other.gun_mod).flat_map(|other| &other.adds_slots);
        let slots = gun.mod_slots.iter().chain(added_slots).filter(|(slot, _)| slot == place);
        let room: usize = slots.map(|(_, count)| *count as usize).sum();
        let is_there = |other: &Item| other.gun_mod.as_ref().is_some_and(|other| other.location == *place);
        if room == 0 {
            return Err(refuse(format!("the gun has no {place} slot")));
        }
        if fitted.iter().filter(|other| is_there(other)).count() >= room {
            let default = fitted.iter().position(|other| is_there(other) && gun.default_mods.contains(&other.id));
            fitted.remove(default.ok_or_else(|| refuse(format!("the {place} slot is taken")))?);
        }
        fitted.push(Arc::clone(new));
    }
    Ok(fitted)
}

/// Besides skills and ids, mods name the two kinds of archery weapon.
fn is_target(target: &str, item: &Item, gun: &Gun) -> bool {
    let shoots_bolts = gun.ammo_types.iter().any(|kind| kind == "bolt");
    match target {
        "crossbow" if shoots_bolts => true,
        "bow" if gun.skill == "archery" && !shoots_bolts => true,
        _ => target == gun.skill || target == item.id,
    }
}
