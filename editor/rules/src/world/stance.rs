//! A loadout with the figures that a fight asks of it worked out once.
//!
//! Everything kept here follows from the loadout alone, so a world that is loaded from a save, and has kept nothing
//! yet, goes on as the original does.

use std::sync::{Arc, OnceLock, Weak};

use crate::gear::FaultSet;
use crate::loadout::Guard;
use crate::parts::Weapon;
use crate::{BodyPart, Change, Denial, ItemId, Kit, Loadout, Melee, Shooting};

const WEAR_LEVELS: usize = Kit::MOST_WEAR as usize + 1;

const KEPT_AIMS: usize = 512;

/// The bits of the recoil and of the goal, with the most moves; and the moves and recoil that come of them.
type KeptAim = ((u64, u64, u32), (u32, f64));
type MeleeResult = Result<Arc<Melee>, Denial>;

pub(crate) struct Stance {
    pub(crate) loadout: Loadout,
    pub(crate) dodge: f64,
    /// The moves that it gets in a second, before load. At least one, so that every act ends.
    pub(crate) speed: f64,
    /// The time of a step before load.
    pub(crate) step_moves: f64,
    pub(crate) dark_sight_m: f64,
    /// What the active slot attacks with.
    pub(crate) active_item: Option<ItemId>,
    guards: [OnceLock<Vec<Guard>>; BodyPart::COUNT],
    weapon_by_wear: [OnceLock<Result<Arc<Weapon>, Denial>>; WEAR_LEVELS],
    plain_melee_by_wear: [OnceLock<MeleeResult>; WEAR_LEVELS],
    /// By possession.
    stand_ins: Vec<OnceLock<Option<Arc<Weapon>>>>,
    /// The attack with the first technique used, by its id and the wear.
    first_technique: OnceLock<(String, u8, MeleeResult)>,
    /// Aiming is stepped move by move, and trials ask for the same few aims again and again.
    aims: OnceLock<Box<[OnceLock<KeptAim>; KEPT_AIMS]>>,
    /// Arms break in many trials, so what follows is kept: right, then left.
    with_broken_arm: [OnceLock<Arc<Stance>>; 2],
    /// A pair changes slot after every pull: the stance that this leads to.
    with_next_slot: OnceLock<Arc<Stance>>,
    /// Present if this is another stance's `with_next_slot`: that stance if the slot after this is its own again.
    switched_from: Option<Weak<Stance>>,
}

impl Stance {
    pub(crate) fn new(loadout: Loadout) -> Arc<Self> {
        Self::after(loadout, None)
    }

    fn after(loadout: Loadout, switched_from: Option<Weak<Self>>) -> Arc<Self> {
        Arc::new(Self {
            dodge: loadout.dodge().value(),
            speed: loadout.character().speed_under(&loadout.rules).max(1.0),
            step_moves: loadout.rules.formulas().step_moves(&loadout),
            dark_sight_m: loadout.dark_sight_m().value(),
            active_item: loadout.active_item(),
            guards: Default::default(),
            weapon_by_wear: Default::default(),
            plain_melee_by_wear: Default::default(),
            stand_ins: vec![OnceLock::new(); loadout.possessions().len()],
            first_technique: OnceLock::new(),
            aims: OnceLock::new(),
            with_broken_arm: Default::default(),
            with_next_slot: OnceLock::new(),
            switched_from,
            loadout,
        })
    }

    pub(crate) fn guards(&self, part: BodyPart) -> &[Guard] {
        self.guards[part as usize].get_or_init(|| self.loadout.guards(part))
    }

    #[inline]
    pub(crate) fn weapon(&self, wear: u8) -> Result<&Arc<Weapon>, &Denial> {
        let wear = wear.min(Kit::MOST_WEAR);
        self.weapon_by_wear[usize::from(wear)].get_or_init(|| Weapon::new(&self.loadout, wear).map(Arc::new)).as_ref()
    }

    /// What the affixes of a melee weapon or a shield work through. None if it has none.
    pub(crate) fn stand_in(&self, item_id: ItemId) -> Option<&Arc<Weapon>> {
        let work_out = || Weapon::standing_in_for(&self.loadout, item_id).map(Arc::new);
        self.stand_ins.get(item_id.index())?.get_or_init(work_out).as_ref()
    }

    pub(crate) fn melee(&self, technique: Option<&str>, wear: u8) -> MeleeResult {
        let work_out = || self.loadout.melee_worn(technique, wear).map(Arc::new);
        let Some(id) = technique else {
            return self.plain_melee_by_wear[usize::from(wear.min(Kit::MOST_WEAR))].get_or_init(work_out).clone();
        };
        match self.first_technique.get_or_init(|| (id.to_owned(), wear, work_out())) {
            (kept_id, kept_wear, melee) if kept_id == id && *kept_wear == wear => melee.clone(),
            _ => work_out(),
        }
    }

    /// The moves that aiming takes, and the recoil that it leaves. Wear does not change either.
    pub(crate) fn aim(&self, figures: &Shooting, recoil: f64, goal: f64, most_moves: u32) -> (u32, f64) {
        let key = (recoil.to_bits(), goal.to_bits(), most_moves);
        let work_out = || figures.aim(recoil, goal, most_moves);
        let aims = self.aims.get_or_init(|| Box::new([const { OnceLock::new() }; KEPT_AIMS]));
        let hash = (key.0 ^ key.1.rotate_left(17)).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40;
        for probe in 0..4 {
            let (kept_key, aim) = aims[(hash as usize + probe) % KEPT_AIMS].get_or_init(|| (key, work_out()));
            if *kept_key == key {
                return *aim;
            }
        }
        work_out()
    }

    /// The stance once every hand on this arm's side is useless.
    pub(crate) fn with_broken(&self, arm: BodyPart) -> Arc<Self> {
        let side = usize::from(arm == BodyPart::ArmL);
        Arc::clone(self.with_broken_arm[side].get_or_init(|| {
            let hands = (side..self.loadout.slots().len()).step_by(2);
            Self::new(hands.fold(self.loadout.clone(), |loadout, hand| changed(&loadout, &Change::BreakArm { hand })))
        }))
    }

    /// The stance with the next slot active.
    pub(crate) fn switched(self: &Arc<Self>) -> Arc<Self> {
        let next_loadout = || changed(&self.loadout, &Change::NextSlot);
        // Only one step is kept. With three guns, keeping each would make a chain with no end.
        if let Some(switched_from) = &self.switched_from {
            return switched_from.upgrade().unwrap_or_else(|| Self::new(next_loadout()));
        }
        Arc::clone(self.with_next_slot.get_or_init(|| {
            let loadout = next_loadout();
            let leads_back = changed(&loadout, &Change::NextSlot).active_item() == self.active_item;
            let way_back = if leads_back && self.active_item.is_some() { Arc::downgrade(self) } else { Weak::new() };
            Self::after(loadout, Some(way_back))
        }))
    }

    pub(crate) fn with_degrading_faults(&self, item_id: ItemId, faults: FaultSet) -> Arc<Self> {
        let mut loadout = self.loadout.clone();
        loadout.possessions[item_id].degrading_faults = faults;
        Self::new(loadout)
    }

    pub(crate) fn without(&self, item_id: ItemId) -> Arc<Self> {
        let mut loadout = self.loadout.clone();
        loadout.lose(item_id);
        Self::new(loadout)
    }
}

/// The loadout after a change, or as it is if the change is not allowed.
fn changed(loadout: &Loadout, change: &Change) -> Loadout {
    loadout.changed(change, None).map_or_else(|_| loadout.clone(), |(changed, _)| changed)
}
