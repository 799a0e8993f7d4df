//! A gun with its parts, and how it is fed.

use std::sync::Arc;

use super::{Action, FittedMod, Form, Kit, fit, form};
use crate::definitions::facts::{AmmoEffects, Flag, Flags, GunClass};
use crate::{
    Affix, Ammo, Catalog, Damage, Device, Gun, GunMod, Item, KitProblem, Magazine, Misfit, Reload, RuleSet, Secondary,
    State, TriggerKind,
};

/// Where a gun's rounds come from.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Feed {
    Magazine(Arc<Item>),
    Internal,
    /// It uses no rounds.
    Endless,
    /// It needs rounds and has nowhere to put any.
    Missing,
}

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
    pub(crate) effects: AmmoEffects,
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
        let fittings: Vec<&GunMod> = mods.iter().filter_map(FittedMod::gun_mod).collect();
        let replaced = |own: &[String], by: fn(&GunMod) -> &Vec<String>| {
            fittings.iter().map(|fitted| by(fitted)).find(|list| !list.is_empty()).map_or(own, |list| list).to_vec()
        };
        let ammo_types = replaced(&gun.ammo_types, |fitted| &fitted.ammo_types);
        let magazines = replaced(&gun.magazines, |fitted| &fitted.magazines);
        let round = choose_round(catalog, item, &ammo_types, kit)?;
        let ammo = round.as_ref().and_then(|round| round.ammo.as_ref());
        let (feed, capacity) = match ammo {
            // Heat, sap and the like are no ammunition type, and the reload says how much of them it holds.
            _ if let Some(reload) = gun.parts.reload.as_ref().filter(|_| ammo_types.is_empty()) => {
                (Feed::Internal, reload.rounds.max(1))
            }
            _ if ammo_types.is_empty() || gun.rounds_per_shot == 0 => (Feed::Endless, 0),
            Some(ammo) => choose_feed(catalog, item, &magazines, ammo),
            None => (Feed::Missing, 0),
        };

        let is_single = gun.parts.trigger.as_ref().is_some_and(|trigger| trigger.kind == TriggerKind::SingleShot);
        let capacity = if is_single { capacity.min(gun.rounds_per_shot) } else { capacity };

        let loose_ml = |magazine: Option<&Magazine>| match (magazine, &round) {
            (Some(magazine), Some(round)) if !magazine.rigid => (round.unit_volume_ml() * f64::from(capacity)).ceil(),
            _ => 0.0,
        };
        let (mut added_weight_g, mut added_volume_ml) = match &feed {
            Feed::Magazine(magazine) => {
                let volume_ml = magazine.volume_ml + loose_ml(magazine.magazine.as_ref());
                (magazine.weight_g, (volume_ml - gun.magazine_well_ml).max(0.0))
            }
            _ => (0.0, loose_ml(item.magazine.as_ref())),
        };
        for (fitted, gun_mod) in mods.iter().zip(&fittings) {
            added_weight_g += gun_mod.fitted_weight_g.unwrap_or(fitted.item.weight_g);
            added_volume_ml += gun_mod.fitted_volume_ml.unwrap_or(fitted.item.volume_ml);
        }

        let action = Action::of(catalog, rules, item, gun, ammo, &kit.faults)?;
        let modes = gun.modes.iter().chain(fittings.iter().flat_map(|fitted| &fitted.modes));
        let first = Form::first(gun, ammo, modes, &action, capacity);
        let other = gun.parts.other_form.as_ref().map(|other| first.other(other));
        let (forms, affixes): (Vec<_>, _) =
            (std::iter::once(first).chain(other).collect(), form::affixes(catalog, item, gun, kit)?);
        Ok(Self {
            class: GunClass::of(gun),
            effects: ammo.map(AmmoEffects::of).unwrap_or_default(),
            magazine_flags: match &feed {
                Feed::Magazine(magazine) => Flags::of(magazine),
                _ => Flags::default(),
            },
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
            ammo_types,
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
        match merged.iter_mut().find(|other| other.kind == part.kind) {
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
            return Err(KitProblem::DoesNotFit { part: round.named(), gun: item.named(), why });
        }
        return Ok(Some(Arc::clone(round)));
    }
    let defaults = ammo_types.iter().filter_map(|kind| catalog.items.get(catalog.default_rounds.get(kind)?));
    let any = catalog.items.values().take_while(|_| !ammo_types.is_empty());
    Ok(defaults.chain(any).find(|round| fits(round)).cloned())
}

fn choose_feed(catalog: &Catalog, item: &Item, magazines: &[String], ammo: &Ammo) -> (Feed, u32) {
    let room = |holder: &Item| {
        let capacities = &holder.magazine.as_ref()?.capacities;
        capacities.iter().find(|(kind, rounds)| *kind == ammo.ammo_type && *rounds > 0).map(|(_, rounds)| *rounds)
    };
    let mut listed = magazines.iter().filter_map(|id| catalog.items.get(id));
    if let Some(feed) = listed.find_map(|magazine| Some((Feed::Magazine(Arc::clone(magazine)), room(magazine)?))) {
        return feed;
    }
    // A conversion changes what a fixed magazine takes, but not how much.
    let converted = item.gun.as_ref().is_some_and(|gun| !gun.ammo_types.contains(&ammo.ammo_type));
    let any_room = || item.magazine.as_ref()?.capacities.first().map(|(_, rounds)| *rounds).filter(|_| converted);
    match room(item).or_else(any_room) {
        Some(rounds) => (Feed::Internal, rounds),
        None if Flags::of(item).has(Flag::LoadsToFire) => (Feed::Internal, 1),
        None => (Feed::Missing, 0),
    }
}
