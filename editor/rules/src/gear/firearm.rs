//! A gun with its parts.

use std::sync::Arc;

use super::action::LoadedGun;
use super::feed::Intake;
use super::{Action, Feed, FittedMod, Form, Kit, fit, form};
use crate::definitions::facts::{Flags, GunClass, takes_batteries};
use crate::formulas::Fittings;
use crate::{
    Affix, Ammo, Catalog, Damage, Device, Gun, GunMod, Item, KitProblem, Misfit, Reload, RuleSet, Secondary, State,
};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Firearm {
    pub(crate) class: GunClass,
    /// One or two.
    pub(crate) forms: Vec<Form>,
    pub(crate) reload: Reload,
    pub(crate) secondary: Secondary,
    pub(crate) device: Device,
    pub(crate) affixes: Vec<Arc<Affix>>,
    pub(crate) states: Vec<Arc<State>>,
    /// What each pellet carries, if the round is a load of them.
    pub(crate) pellet_damage: Option<Vec<Damage>>,
    pub(crate) action: Action,
    pub(crate) feed: Feed,
    pub(crate) capacity: u32,
    pub(crate) ammo_types: Vec<String>,
    pub(crate) round: Option<Arc<Item>>,
    pub(crate) fittings: Fittings,
    /// The rounds that one shot uses. A battery's round is a kilojoule.
    pub(crate) rounds_per_shot: u32,
    /// The energy of a shot that comes from outside the gun.
    pub(crate) outside_energy_kj: f64,
    pub(crate) magazine_flags: Flags,
    pub(crate) round_flags: Flags,
    pub(crate) mods: Vec<FittedMod>,
    pub(super) added_weight_g: f64,
    pub(super) added_volume_ml: f64,
}

impl Firearm {
    pub(super) fn assemble(
        catalog: &Catalog,
        rules: &RuleSet,
        item: &Item,
        gun: &Gun,
        kit: &Kit,
    ) -> Result<Self, KitProblem> {
        let mods = fit::mods(catalog, item, gun, &kit.mods)?;
        let gun_mods: Vec<&GunMod> = mods.iter().filter_map(FittedMod::gun_mod).collect();
        let intake = Intake::of(item, gun, &gun_mods);
        let round = choose_round(catalog, item, intake.ammo_types, kit)?;
        let ammo = round.as_ref().and_then(|round| round.ammo.as_ref());
        let fittings = rules.formulas().fittings(catalog, gun, &mods, ammo);
        let energy_kj = rules.formulas().energy_kj(gun, &mods).value();
        let battery_kj = if takes_batteries(intake.ammo_types) { energy_kj } else { 0.0 };
        let rounds_per_shot = gun.rounds_per_shot.saturating_add(battery_kj.ceil() as u32);
        let (feed, capacity) = intake.feed(catalog, ammo, rounds_per_shot);
        let magazine = match &feed {
            Feed::Magazine(magazine) => Some(magazine.as_ref()),
            _ => None,
        };

        let mut added_weight_g = magazine.map_or(0.0, |magazine| magazine.weight_g);
        let mut added_volume_ml = intake.added_volume_ml(&feed, capacity, round.as_deref());
        for (fitted, gun_mod) in mods.iter().zip(&gun_mods) {
            added_weight_g += fitted.weight_g();
            added_volume_ml += gun_mod.fitted_volume_ml.unwrap_or(fitted.item.volume_ml);
        }

        let action = Action::of(catalog, rules, &LoadedGun { item, gun, ammo, fittings: &fittings }, &kit.faults)?;
        let modes = gun.modes.iter().chain(gun_mods.iter().flat_map(|gun_mod| &gun_mod.modes));
        let mut forms = vec![Form::first(gun, ammo, modes, &action, capacity)];
        if let Some(other_form) = &gun.parts.other_form {
            forms.push(forms[0].other(other_form));
        }
        let affixes = form::affixes(catalog, item, gun, kit)?;
        Ok(Self {
            class: GunClass::of(gun),
            fittings,
            rounds_per_shot,
            outside_energy_kj: energy_kj - battery_kj,
            magazine_flags: magazine.map(Flags::of).unwrap_or_default(),
            round_flags: round.as_deref().map(Flags::of).unwrap_or_default(),
            states: form::states(catalog, gun, &forms, &affixes),
            reload: gun.parts.reload.clone().unwrap_or_default(),
            secondary: gun.parts.secondary.clone().unwrap_or_default(),
            device: gun.parts.device.clone().unwrap_or_default(),
            pellet_damage: form::load_of_pellets(gun, ammo).map(|ammo| merge_damage(&ammo.pellet_damage)),
            forms,
            affixes,
            action,
            feed,
            capacity,
            ammo_types: intake.ammo_types.to_vec(),
            round,
            mods,
            added_weight_g,
            added_volume_ml,
        })
    }

    pub(crate) fn ammo(&self) -> Option<&Ammo> {
        self.round.as_ref()?.ammo.as_ref()
    }
}

/// Sums damage parts by type.
pub(crate) fn merge_damage<'a>(parts: impl IntoIterator<Item = &'a Damage>) -> Vec<Damage> {
    let mut merged: Vec<Damage> = Vec::new();
    for part in parts {
        match merged.iter_mut().find(|sum| sum.kind == part.kind) {
            Some(sum) => {
                sum.amount += part.amount;
                sum.penetration += part.penetration;
                sum.armor_factor *= part.armor_factor;
                sum.multiplier *= part.multiplier;
                sum.amount_multiplier *= part.amount_multiplier;
            }
            None => merged.push(*part),
        }
    }
    merged
}

fn choose_round(
    catalog: &Catalog,
    item: &Item,
    ammo_types: &[String],
    kit: &Kit,
) -> Result<Option<Arc<Item>>, KitProblem> {
    let fits = |round: &Item| round.ammo.as_ref().is_some_and(|ammo| ammo_types.contains(&ammo.ammo_type));
    if let Some(id) = &kit.round {
        let round = catalog.item(id)?;
        if !fits(round) {
            let why = Misfit::WrongAmmoType(ammo_types.to_vec());
            return Err(KitProblem::DoesNotFit { part: Box::new(round.named()), gun: item.named(), why });
        }
        return Ok(Some(Arc::clone(round)));
    }
    if ammo_types.is_empty() {
        return Ok(None);
    }
    let default_rounds =
        ammo_types.iter().filter_map(|ammo_type| catalog.items.get(catalog.default_rounds.get(ammo_type)?));
    Ok(default_rounds.chain(catalog.items.values()).find(|round| fits(round)).cloned())
}
