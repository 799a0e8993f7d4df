//! The gun in an actor's active slot, as a player or a controller may read it.

use super::ActorView;
use super::agents::Activity;
use super::fighter::Condition;
use crate::parts::Weapon;
use crate::parts::secondary::detonate;
use crate::{ActorId, AimLevel, Denial, Device, Fault, Form, Gear, ItemId, Named, Point, Reload, Secondary, Shooting};

/// The gun in an actor's active slot, as it is now.
#[derive(Clone, Copy)]
pub struct GunView<'a> {
    wielder: ActorView<'a>,
    weapon: &'a Weapon,
    condition: &'a Condition,
}

/// A device that a gun has out.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DeviceView {
    /// Where it is.
    pub at: Point,
    /// The radius of the widest blast or area that it carries.
    pub blast_radius_m: f64,
}

impl<'a> GunView<'a> {
    pub(super) fn new(wielder: ActorView<'a>, weapon: &'a Weapon, condition: &'a Condition) -> Self {
        Self { wielder, weapon, condition }
    }

    /// Which of the actor's possessions it is.
    pub fn item_id(self) -> ItemId {
        self.weapon.item_id()
    }

    /// Its id and name, as events and denials give them.
    pub fn named(self) -> Named {
        self.weapon.named()
    }

    /// Its definition, with its round and mods.
    pub fn gear(self) -> &'a Gear {
        &self.weapon.figures.gear
    }

    /// Its figures in this grip and at its present wear. Their `denial` says if it cannot fire as it is held.
    pub fn figures(self) -> &'a Shooting {
        &self.weapon.figures
    }

    /// The rounds in it.
    pub fn rounds(self) -> u32 {
        self.condition.rounds
    }

    /// The rounds in reserve, unless they are endless.
    pub fn spare_rounds(self) -> Option<u32> {
        self.condition.spare_rounds
    }

    /// The rounds that one shot uses; zero if it needs none.
    pub fn rounds_per_shot(self) -> u32 {
        self.weapon.figures.rounds_per_shot()
    }

    /// Whether it has too few rounds in it for a shot.
    pub fn is_empty(self) -> bool {
        self.rounds() < self.rounds_per_shot()
    }

    /// What is left of the energy that it draws from outside, unless that is endless.
    pub fn energy_kj(self) -> Option<f64> {
        self.condition.energy_kj
    }

    /// How long until it is cool enough for a safe shot; zero if it is.
    #[inline]
    pub fn cooling_moves(self) -> u32 {
        let heating = self.weapon.figures.heating.as_ref();
        heating.map_or(0, |heating| self.condition.heat.moves_until_safe(heating, self.wielder.world.now))
    }

    /// Which of [`Gear::forms`] it is in.
    pub fn form_index(self) -> usize {
        self.condition.form
    }

    /// The form that it is in.
    pub fn form(self) -> &'a Form {
        self.weapon.figures.form(self.condition.form)
    }

    /// How far it shoots in that form.
    pub fn range_m(self) -> f64 {
        self.weapon.figures.reach_m(self.condition.form)
    }

    /// How far it shoots in one of [`Gear::forms`].
    pub fn range_in_form_m(self, form_index: usize) -> Option<f64> {
        (form_index < self.gear().forms().len()).then(|| self.weapon.figures.reach_m(form_index))
    }

    /// How far a usual shot at an aim level is off, in arcminutes: half of [`Shooting::widest_error`].
    pub fn usual_error(self, level: AimLevel) -> f64 {
        self.weapon.figures.usual_error(level)
    }

    /// How far from where a shot ends it can hurt, by a blast, fragments or a hazard. Its affixes count too.
    pub fn danger_radius_m(self) -> f64 {
        self.weapon.forms[self.condition.form].danger_radius_m
    }

    /// How it is made ready again.
    pub fn reload(self) -> &'a Reload {
        &self.weapon.figures.firearm().reload
    }

    /// Its second action.
    pub fn secondary(self) -> &'a Secondary {
        &self.weapon.figures.firearm().secondary
    }

    /// What a shot leaves on the field, if this form deploys devices.
    pub fn device(self) -> Option<&'a Device> {
        (self.form().delivery.kind == crate::DeliveryKind::Deployed).then_some(&self.weapon.figures.firearm().device)
    }

    /// The devices that it has out.
    pub fn devices_out(self) -> impl Iterator<Item = DeviceView> + 'a {
        let agents = self.wielder.world.agents.of_gun(self.wielder.id(), self.item_id());
        agents.filter_map(|(_, shot, activity)| match activity {
            Activity::Device(placed) => Some(DeviceView { at: placed.at, blast_radius_m: shot.parts().blast_radius_m }),
            _ => None,
        })
    }

    /// How long until one of its projectiles is first level with an enemy whom its blast would reach.
    pub fn air_burst_moves(self) -> Option<u32> {
        detonate::air_burst_moves(self.wielder.world, self.wielder.id(), self.item_id())
    }

    /// Whom it has locked on to.
    pub fn locked_on(self) -> Option<ActorId> {
        self.wielder.fighter.gunnery.lock?.target_of(self.item_id())
    }

    /// The fault that must be mended before it fires.
    pub fn fault(self) -> Option<&'a Fault> {
        self.weapon.figures.mending.first_blocking(self.condition.faults).map(|(fault, _)| fault)
    }

    /// Whether the wielder can get rid of all the faults that stop it.
    ///
    /// # Errors
    /// If a method is missing or needs more skill, or mending only ever makes other faults.
    pub fn check_mendable(self) -> Result<(), Denial> {
        self.weapon.figures.mending.clear(self.condition.faults, |_| {})
    }
}

impl std::fmt::Debug for GunView<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut fields = formatter.debug_struct("GunView");
        fields.field("item", &self.gear().item().id).field("rounds", &self.rounds()).finish_non_exhaustive()
    }
}
