//! Which mods go on a gun.

use std::sync::Arc;

use crate::definitions::facts::Flags;
use crate::{Catalog, Gun, GunMod, Item, KitProblem, Misfit};

/// A mod on a gun.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct FittedMod {
    pub(crate) item: Arc<Item>,
    pub(crate) flags: Flags,
}

impl FittedMod {
    fn new(item: &Arc<Item>) -> Self {
        Self { item: Arc::clone(item), flags: Flags::of(item) }
    }

    /// What it changes about the gun. Only items that have this part are ever fitted.
    pub(crate) fn gun_mod(&self) -> Option<&GunMod> {
        self.item.gun_mod.as_ref()
    }

    /// Whether it changes the rounds that the gun takes.
    pub(crate) fn converts(&self) -> bool {
        self.gun_mod().is_some_and(|gun_mod| !gun_mod.ammo_types.is_empty())
    }

    /// What it adds to the gun's weight.
    pub(crate) fn weight_g(&self) -> f64 {
        self.gun_mod().and_then(|gun_mod| gun_mod.fitted_weight_g).unwrap_or(self.item.weight_g)
    }

    fn is_at(&self, location: &str) -> bool {
        self.gun_mod().is_some_and(|gun_mod| gun_mod.location == location)
    }
}

/// A gun's built-in and default mods, then the added ones.
pub(super) fn mods(
    catalog: &Catalog,
    item: &Item,
    gun: &Gun,
    added_ids: &[String],
) -> Result<Vec<FittedMod>, KitProblem> {
    let supplied = gun.built_in_mods.iter().chain(&gun.default_mods).filter_map(|id| catalog.items.get(id));
    let mut mods: Vec<_> = supplied.filter(|mod_item| mod_item.gun_mod.is_some()).map(FittedMod::new).collect();
    for id in added_ids {
        let mod_item = catalog.item(id)?;
        make_room(&mut mods, item, gun, mod_item).map_err(|why| KitProblem::DoesNotFit {
            part: Box::new(mod_item.named()),
            gun: item.named(),
            why,
        })?;
        mods.push(FittedMod::new(mod_item));
    }
    Ok(mods)
}

/// Checks that one more mod fits, and takes a default mod off if that is in its way.
fn make_room(mods: &mut Vec<FittedMod>, item: &Item, gun: &Gun, mod_item: &Item) -> Result<(), Misfit> {
    let gun_mod = mod_item.gun_mod.as_ref().ok_or(Misfit::NotAGunMod)?;
    if !gun_mod.targets.iter().any(|target| *target == item.id || gun.is_of_mod_target(target)) {
        return Err(Misfit::MadeForOthers(gun_mod.targets.clone()));
    }
    let location = &gun_mod.location;
    let added_slots = mods.iter().filter_map(FittedMod::gun_mod).flat_map(|gun_mod| &gun_mod.adds_slots);
    let slots = gun.mod_slots.iter().chain(added_slots).filter(|(slot_location, _)| slot_location == location);
    let slot_count: usize = slots.map(|(_, count)| *count as usize).sum();
    if slot_count == 0 {
        return Err(Misfit::NoSlot(location.clone()));
    }
    if mods.iter().filter(|fitted| fitted.is_at(location)).count() >= slot_count {
        let is_removable = |fitted: &FittedMod| fitted.is_at(location) && gun.default_mods.contains(&fitted.item.id);
        let position = mods.iter().position(is_removable).ok_or_else(|| Misfit::SlotTaken(location.clone()))?;
        mods.remove(position);
    }
    Ok(())
}
