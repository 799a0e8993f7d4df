//! A loadout with the figures that trials ask of it worked out once.

use std::sync::{Arc, OnceLock, Weak};

use crate::loadout::Guard;
use crate::{BodyPart, Change, ItemId, Loadout, Melee, Refusal, Shooting};

/// A thing is destroyed when its damage level passes this.
pub(super) const MOST_WEAR: u8 = 4;
const WEAR_LEVELS: usize = MOST_WEAR as usize + 1;

const KEPT_AIMS: usize = 512;

/// The bits of the recoil and of the goal, with the most moves; and what comes of them.
type KeptAim = ((u64, u64, u32), (u32, f64));
type Blow = Result<Arc<Melee>, Refusal>;

pub(super) struct Stance {
    pub(super) loadout: Loadout,
    pub(super) dodge: f64,
    /// The time of a step before load.
    pub(super) step_moves: f64,
    pub(super) dark_sight_m: f64,
    /// The index of what the active slot attacks with.
    pub(super) weapon: Option<usize>,
    guards: [OnceLock<Vec<Guard>>; BodyPart::COUNT],
    shooting: [OnceLock<Result<Arc<Shooting>, Refusal>>; WEAR_LEVELS],
    plain_blow: [OnceLock<Blow>; WEAR_LEVELS],
    /// The blow with the first technique used, by its id and the wear.
    first_technique: OnceLock<(String, u8, Blow)>,
    /// Aiming is stepped move by move, and trials ask for the same few aims again and again.
    aims: OnceLock<Box<[OnceLock<KeptAim>; KEPT_AIMS]>>,
    /// Arms break in many trials, so what follows is kept: right, then left.
    broken: [OnceLock<Arc<Stance>>; 2],
    /// A pair changes slot after every pull: the stance that this leads to, or came from.
    switched: OnceLock<Arc<Stance>>,
    switched_from: Weak<Stance>,
}

impl Stance {
    pub(super) fn new(loadout: Loadout) -> Arc<Self> {
        Self::after(loadout, Weak::new())
    }

    fn after(loadout: Loadout, switched_from: Weak<Self>) -> Arc<Self> {
        let both = |left, right| loadout.encumbrance(left) + loadout.encumbrance(right);
        Arc::new(Self {
            dodge: loadout.dodge().value(),
            step_moves: 100.0
                + 0.15 * both(BodyPart::LegL, BodyPart::LegR)
                + 0.25 * both(BodyPart::FootL, BodyPart::FootR),
            dark_sight_m: loadout.dark_sight_m().value(),
            weapon: loadout.active_item().map(ItemId::index),
            guards: Default::default(),
            shooting: Default::default(),
            plain_blow: Default::default(),
            first_technique: OnceLock::new(),
            aims: OnceLock::new(),
            broken: Default::default(),
            switched: OnceLock::new(),
            switched_from,
            loadout,
        })
    }

    pub(super) fn guards(&self, part: BodyPart) -> &[Guard] {
        self.guards[part as usize].get_or_init(|| self.loadout.guards(part))
    }

    pub(super) fn shooting(&self, wear: u8) -> Result<&Arc<Shooting>, &Refusal> {
        self.shooting[usize::from(wear.min(MOST_WEAR))]
            .get_or_init(|| self.loadout.shooting_worn(wear).map(Arc::new).map_err(Refusal::worded))
            .as_ref()
    }

    pub(super) fn melee(&self, technique: Option<&str>, wear: u8) -> Blow {
        let work_out = || self.loadout.melee_worn(technique, wear).map(Arc::new).map_err(Refusal::worded);
        let Some(id) = technique else {
            return self.plain_blow[usize::from(wear.min(MOST_WEAR))].get_or_init(work_out).clone();
        };
        match self.first_technique.get_or_init(|| (id.to_owned(), wear, work_out())) {
            (kept_id, kept_wear, blow) if kept_id == id && *kept_wear == wear => blow.clone(),
            _ => work_out(),
        }
    }

    /// The moves that aiming takes, and the recoil that it leaves. Wear does not change either.
    pub(super) fn aim(&self, shooting: &Shooting, recoil: f64, goal: f64, most_moves: u32) -> (u32, f64) {
        let key = (recoil.to_bits(), goal.to_bits(), most_moves);
        let work_out = || shooting.aiming.aim(recoil, goal, most_moves);
        let aims = self.aims.get_or_init(|| Box::new([const { OnceLock::new() }; KEPT_AIMS]));
        let first = (key.0 ^ key.1.rotate_left(17)).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40;
        let slots = (0..4).map(|probe| aims[(first as usize + probe) % KEPT_AIMS].get_or_init(|| (key, work_out())));
        slots.into_iter().find(|(kept, _)| *kept == key).map_or_else(work_out, |(_, aim)| *aim)
    }

    /// The stance once every hand on this arm's side is useless.
    pub(super) fn with_broken(&self, arm: BodyPart) -> Arc<Self> {
        let side = usize::from(arm == BodyPart::ArmL);
        Arc::clone(self.broken[side].get_or_init(|| {
            let hands = (side..self.loadout.character().hands).step_by(2);
            Self::new(hands.fold(self.loadout.clone(), |loadout, hand| {
                loadout.changed(&Change::BreakArm { hand }, None).map_or(loadout, |(broken, _)| broken)
            }))
        }))
    }

    /// The stance with the other slot of a pair active.
    pub(super) fn switched(self: &Arc<Self>) -> Arc<Self> {
        let next = || {
            let loadout =
                self.loadout.changed(&Change::NextSlot, None).map_or_else(|_| self.loadout.clone(), |(next, _)| next);
            Self::after(loadout, Arc::downgrade(self))
        };
        self.switched_from.upgrade().unwrap_or_else(|| Arc::clone(self.switched.get_or_init(next)))
    }

    pub(super) fn without(&self, thing: usize) -> Arc<Self> {
        let mut loadout = self.loadout.clone();
        loadout.lose(ItemId(thing));
        Self::new(loadout)
    }
}
