//! A gun's parts with the gaps filled in from its other fields (rule W2).

use std::sync::Arc;

use super::{Action, Kit};
use crate::{
    Affix, Ammo, Catalog, Delivery, DeliveryKind, FireMode, Gun, Item, KitProblem, Misfit, OtherForm, Payload,
    PayloadKind, State, Trigger, TriggerKind,
};

/// More of these would let one bad record stall a trial.
const MOST_PELLETS: u32 = 1000;
const MOST_PAYLOADS: usize = 8;
const MOST_AFFIXES: usize = 16;

/// One way in which a gun fires. Most guns have only one.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Form {
    /// What a pull does.
    pub trigger: Trigger,
    /// How a shot travels.
    pub delivery: Delivery,
    /// What it does where it arrives.
    pub payloads: Vec<Payload>,
    /// Whether every pull is the trigger's whole burst, as it is if the author gave the trigger.
    pub keeps_rhythm: bool,
    /// Multiplies the damage of each projectile.
    pub(crate) power: f64,
    pub(crate) range_multiplier: f64,
    /// The share of the damage that a body takes by being met.
    pub(crate) hit_share: f64,
    /// Whether a plain hit is all that it carries.
    pub(crate) only_hits: bool,
}

impl Form {
    pub(super) fn first<'a>(
        gun: &Gun,
        ammo: Option<&Ammo>,
        modes: impl Iterator<Item = &'a FireMode>,
        action: &Action,
        capacity: u32,
    ) -> Self {
        let parts = &gun.parts;
        let delivery = parts.delivery.clone().unwrap_or_else(|| match load_of_pellets(gun, ammo) {
            Some(ammo) => Delivery {
                kind: DeliveryKind::Pellets,
                pellets: ammo.pellets,
                spread: ammo.pellet_spread,
                ..Delivery::default()
            },
            None => Delivery::default(),
        });
        let mut form = Self {
            trigger: parts.trigger.clone().unwrap_or_else(|| derived_trigger(modes, action, capacity)),
            keeps_rhythm: parts.trigger.is_some(),
            payloads: parts.payloads.clone(),
            delivery,
            power: 1.0,
            range_multiplier: 1.0,
            hit_share: 1.0,
            only_hits: true,
        }
        .finished();
        // A round gives the damage of each of its own pellets. An authored delivery shares out the whole.
        form.power = if parts.delivery.is_some() { form.projectiles().recip() } else { 1.0 };
        form
    }

    pub(super) fn other(&self, other: &OtherForm) -> Self {
        let mut form = Self {
            trigger: other.trigger.as_ref().unwrap_or(&self.trigger).clone(),
            delivery: other.delivery.as_ref().unwrap_or(&self.delivery).clone(),
            payloads: if other.payloads.is_empty() { &self.payloads } else { &other.payloads }.clone(),
            keeps_rhythm: self.keeps_rhythm || other.trigger.is_some(),
            range_multiplier: other.range_multiplier,
            ..*self
        }
        .finished();
        form.power *= other.damage_multiplier * self.projectiles() / form.projectiles();
        form.widen(other.width_multiplier);
        form
    }

    fn widen(&mut self, multiplier: f64) {
        self.delivery.spread *= multiplier;
        self.delivery.arc_degrees *= multiplier;
        self.delivery.width_m *= multiplier;
        self.delivery.jump_m *= multiplier;
        for payload in &mut self.payloads {
            payload.radius_m *= multiplier;
        }
    }

    /// Within the limits, with a plain hit if it had no payload, and with what follows from its payloads.
    fn finished(mut self) -> Self {
        self.delivery.pellets = self.delivery.pellets.clamp(1, MOST_PELLETS);
        self.payloads.truncate(MOST_PAYLOADS);
        if self.payloads.is_empty() {
            self.payloads.push(Payload::default());
        }
        let is_hit = |payload: &Payload| payload.kind == PayloadKind::Hit;
        self.hit_share = self.payloads.iter().filter(|payload| is_hit(payload)).map(|hit| hit.share).sum();
        self.only_hits = self.payloads.iter().all(is_hit);
        self
    }

    fn projectiles(&self) -> f64 {
        if self.delivery.kind == DeliveryKind::Pellets { self.delivery.pellets.into() } else { 1.0 }
    }

    /// Whether one of its payloads is of this kind.
    pub fn carries(&self, kind: PayloadKind) -> bool {
        self.payloads.iter().any(|payload| payload.kind == kind)
    }
}

/// The round, if it is what makes the shot a load of pellets.
pub(super) fn load_of_pellets<'a>(gun: &Gun, ammo: Option<&'a Ammo>) -> Option<&'a Ammo> {
    ammo.filter(|ammo| ammo.pellets > 1 && !ammo.pellet_damage.is_empty() && gun.parts.delivery.is_none())
}

fn derived_trigger<'a>(modes: impl Iterator<Item = &'a FireMode>, action: &Action, capacity: u32) -> Trigger {
    let (kind, rounds) = match modes.max_by_key(|mode| mode.shots).filter(|mode| mode.shots > 1) {
        _ if action.is_manual() => (TriggerKind::Manual, 1),
        Some(mode) if mode.is_automatic() => (TriggerKind::Automatic, mode.shots),
        Some(mode) if mode.shots == capacity => (TriggerKind::MultiBarrel, mode.shots),
        Some(mode) => (TriggerKind::Burst, mode.shots),
        None if capacity == 1 => (TriggerKind::SingleShot, 1),
        None => (TriggerKind::Semi, 1),
    };
    Trigger { kind, rounds, ..Trigger::default() }
}

/// The gun's own rule and affixes, then those that the kit sockets (rules W5 and W6).
pub(super) fn affixes(catalog: &Catalog, item: &Item, gun: &Gun, kit: &Kit) -> Result<Vec<Arc<Affix>>, KitProblem> {
    let fixed_ids = gun.parts.reload.iter().map(|reload| &reload.rule).chain(&gun.affixes);
    let mut affixes: Vec<_> = fixed_ids.filter_map(|id| catalog.affixes.get(id).cloned()).collect();
    for (sockets_used, id) in kit.affixes.iter().enumerate() {
        let affix = catalog.affixes.get(id).ok_or_else(|| KitProblem::UnknownAffix(id.clone()))?;
        let misfit = |why| KitProblem::DoesNotFit { part: Box::new(affix.named()), gun: item.named(), why };
        if affixes.contains(affix) {
            return Err(misfit(Misfit::HasAffix));
        }
        if gun.is_named {
            return Err(misfit(Misfit::FixedAffixes));
        }
        if sockets_used >= item.free_sockets() as usize {
            return Err(misfit(Misfit::SocketsTaken(gun.sockets)));
        }
        affixes.push(Arc::clone(affix));
    }
    affixes.truncate(MOST_AFFIXES);
    Ok(affixes)
}

/// Every state that these can give.
pub(super) fn states(catalog: &Catalog, gun: &Gun, forms: &[Form], affixes: &[Arc<Affix>]) -> Vec<Arc<State>> {
    let payloads = forms.iter().flat_map(|form| &form.payloads).chain(affixes.iter().flat_map(|affix| &affix.effects));
    let of_parts = gun
        .parts
        .reload
        .iter()
        .map(|reload| &reload.state)
        .chain(gun.parts.secondary.iter().map(|secondary| &secondary.state));
    payloads.map(|payload| &payload.state).chain(of_parts).filter_map(|id| catalog.states.get(id).cloned()).collect()
}
