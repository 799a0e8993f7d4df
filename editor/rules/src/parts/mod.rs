//! The independent parts that a gun is made of (rule W2).
//!
//! Content gives each part as a kind and a bag of numbers. Here a part is a folder, and each of its kinds is a file with
//! the numbers that it reads, its running state and its behaviour. The folder's `build` is the only place that matches
//! on the kind.

pub(crate) mod affix;
pub(crate) mod delivery;
pub(crate) mod device;
pub(crate) mod payload;
pub(crate) mod reload;
pub(crate) mod secondary;
pub(crate) mod trigger;

use std::panic::{RefUnwindSafe, UnwindSafe};

use crate::gear::Firearm;
use crate::{Denial, Form, ItemId, Loadout, Named, RuleSet, Shooting};
use affix::AffixPart;
use delivery::DeliveryPart;
use payload::round_explosion::RoundExplosion;
use payload::{Origin, PayloadPart};
use reload::ReloadPart;
use secondary::SecondaryPart;
use trigger::TriggerPart;

/// Parts are shared between trials on many threads, and never change.
pub(crate) trait Part: Send + Sync + UnwindSafe + RefUnwindSafe {}

impl<T: Send + Sync + UnwindSafe + RefUnwindSafe> Part for T {}

/// A gun in someone's hands, with its figures and its working parts.
pub(crate) struct Weapon {
    pub(crate) figures: Shooting,
    /// One or two.
    pub(crate) forms: Vec<FormParts>,
    pub(crate) reload: Box<dyn ReloadPart>,
    pub(crate) secondary: Box<dyn SecondaryPart>,
    pub(crate) affixes: Vec<AffixPart>,
    /// What it was worked out from, for saving the shots that it has fired.
    pub(crate) loadout: Loadout,
    pub(crate) wear: u8,
    /// Whether it is no gun, and only carries the affixes of a melee weapon or a shield.
    pub(crate) is_stand_in: bool,
}

/// The parts that may differ between a gun's two forms.
pub(crate) struct FormParts {
    pub(crate) trigger: TriggerPart,
    pub(crate) delivery: Box<dyn DeliveryPart>,
    pub(crate) payloads: Vec<Box<dyn PayloadPart>>,
    /// The radius of the widest blast or area among the payloads.
    pub(crate) blast_radius_m: f64,
    /// The same with fragments, and with the blasts and areas of the gun's affixes.
    pub(crate) danger_radius_m: f64,
    /// Whether a hit is all that can come of a shot. Most guns are so spared the work of looking for more.
    pub(crate) is_plain: bool,
}

impl Weapon {
    /// The gun in a loadout's active slot, at a damage level.
    pub(crate) fn new(loadout: &Loadout, wear: u8) -> Result<Self, Denial> {
        let figures = loadout.shooting_worn(wear)?;
        let firearm = figures.firearm();
        Ok(Self {
            forms: firearm.forms.iter().map(|form| FormParts::new(form, firearm, &loadout.rules)).collect(),
            reload: reload::build(&firearm.reload),
            secondary: secondary::build(&firearm.secondary),
            affixes: firearm.affixes.iter().map(AffixPart::new).collect(),
            loadout: loadout.clone(),
            wear,
            is_stand_in: false,
            figures,
        })
    }

    /// What carries the affixes of a melee weapon or a shield among a loadout's possessions. None if it has none.
    pub(crate) fn standing_in_for(loadout: &Loadout, item_id: ItemId) -> Option<Self> {
        let stand_in = loadout.gear(item_id).affix_stand_in.as_ref()?;
        let mut weapon = Self::new(&loadout.holding_only(stand_in), 0).ok()?;
        weapon.figures.item_id = item_id;
        Some(Self { loadout: loadout.clone(), is_stand_in: true, ..weapon })
    }

    pub(crate) fn item_id(&self) -> ItemId {
        self.figures.item_id
    }

    pub(crate) fn named(&self) -> Named {
        self.figures.gear.named()
    }
}

impl FormParts {
    fn new(form: &Form, firearm: &Firearm, rules: &RuleSet) -> Self {
        let mut payloads = payload::build_carried(&form.payloads);
        for explosion in &firearm.fittings.explosions {
            payloads.push(Box::new(RoundExplosion::new(*explosion)));
        }
        let effects = firearm.affixes.iter().flat_map(|affix| &affix.effects);
        let effect_radii_m = effects.map(|effect| payload::build(effect, Origin::Affix).danger_radius_m());
        Self {
            danger_radius_m: payloads
                .iter()
                .map(|payload| payload.danger_radius_m())
                .chain(effect_radii_m)
                .fold(0.0, f64::max),
            trigger: TriggerPart::new(form, rules),
            delivery: delivery::build(&form.delivery, &firearm.device),
            blast_radius_m: payloads.iter().filter_map(|payload| payload.ground_radius_m()).fold(0.0, f64::max),
            is_plain: payloads.is_empty() && firearm.affixes.is_empty(),
            payloads,
        }
    }
}
