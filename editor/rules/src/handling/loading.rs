//! How long it takes to make a gun ready again.

use crate::definitions::facts::{Flag, Flags};
use crate::gear::Feed;
use crate::{Figure, ReloadKind, Shooting};

/// What of the wielder matters to loading.
#[derive(Clone, Debug)]
pub(super) struct Reloading {
    pub(super) skill: f64,
    pub(super) hand_encumbrance: f64,
    pub(super) strength_saving: f64,
}

impl Shooting {
    /// The time to put so many rounds in: a change of magazine, or loose rounds.
    pub fn load_moves(&self, rounds: u32) -> Figure {
        let Reloading { skill, hand_encumbrance, strength_saving } = self.reloading;
        let practice = || 1.0 + (Figure::given("weapon skill", skill) / 10.0).min(1.0);
        let (firearm, whole) = (self.firearm(), || self.reload_moves.clone() / practice());
        let insert = |flags: Flags, volume_ml: f64, count: u32| {
            let handle = (Figure::given("volume in ml", volume_ml) / 20.0)
                .floor()
                .min(200.0)
                .plus("hand encumbrance", hand_encumbrance);
            let handle = handle
                .scaled("bulk", if flags.has(Flag::BulkyMagazine) { 1.5 } else { 1.0 })
                .named("handling time", "moves");
            let time = handle + self.reload_moves.clone().scaled("rounds", f64::from(count)) / practice();
            time.plus("strength saving", -strength_saving).max(25.0).named("inserting time", "moves")
        };
        let one_by_one = firearm.reload.kind == ReloadKind::RoundByRound || self.gear.has(Flag::ReloadsOneRound);
        match (firearm.reload.kind, &firearm.feed, self.gear.round()) {
            (_, Feed::Endless | Feed::Missing, _) => 0.0.into(),
            // Growth owes nothing to skill or grip.
            (ReloadKind::Regrow, ..) => {
                let growth = self.gear.item().gun.as_ref().map_or(0.0, |gun| gun.reload_moves);
                Figure::given("growing time", growth).scaled("rounds", f64::from(rounds))
            }
            (ReloadKind::Vent, ..) => {
                whole() * Figure::given("heat", rounds) / Figure::given("most heat", firearm.capacity)
            }
            (ReloadKind::Magazine | ReloadKind::RoundByRound, feed, Some(round)) => match feed {
                // Taking the old magazine out costs half of putting the new one in.
                Feed::Magazine(magazine) if firearm.reload.kind == ReloadKind::Magazine => {
                    insert(firearm.magazine_flags, magazine.volume_ml, 1) * 1.5
                }
                _ if one_by_one => {
                    insert(firearm.round_flags, round.unit_volume_ml(), 1).scaled("rounds", f64::from(rounds))
                }
                _ => insert(firearm.round_flags, round.unit_volume_ml() * f64::from(rounds), rounds),
            },
            _ => whole().scaled("rounds", if one_by_one { rounds.into() } else { 1.0 }),
        }
        .round()
        .named("loading time", "moves")
    }
}
