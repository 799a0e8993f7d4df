//! Whether a weapon is far stronger than the rest of its class (rule W9).

use std::collections::HashMap;
use std::sync::Arc;

use super::{Class, Entrant, FIRST_TRIALS, Jury, LOOKS, Reading};
use crate::statistics::{LineSide, Look};
use crate::{Arena, Axis};

/// Fewer others than this have no median worth the name.
const LEAST_PEERS: usize = 2;
/// An enemy has only so many hit points, so past a point more damage no longer shows in the encounters. A weapon that is
/// merely faster in most of them is therefore dominant too, if its sustained damage is this many times the line.
const OVERKILL_FACTOR: f64 = 2.0;

/// A weapon that is over the line in most encounters, or too close to it to call.
#[derive(Clone, Debug)]
pub struct Dominance {
    /// False if it is too close to call.
    pub is_clear: bool,
    /// What it does, such as "puts enemies down at least 2.5 times as fast as the median, in most encounters".
    feat: String,
    /// Where it leads by most.
    pub reading: Reading,
    /// The id and name of the weapon that is the median there.
    pub median_weapon: (String, String),
    pub median: Reading,
}

/// Being over a line, or too close to it to call.
struct Excess {
    is_clear: bool,
    /// Where it leads by most.
    axis: Axis,
    trials: u64,
}

/// For each class and axis of strength, the entrants from the weakest to the strongest at the first look.
pub(super) struct Medians(HashMap<(Class, Axis), Vec<Arc<Entrant>>>);

impl Medians {
    pub fn of(arena: &Arena, entrants: &[Arc<Entrant>]) -> Self {
        let mut ranks: HashMap<_, Vec<_>> = HashMap::new();
        for entrant in entrants {
            for axis in entrant.class.dominance_axes() {
                ranks.entry((entrant.class, axis)).or_default().push(Arc::clone(entrant));
            }
        }
        for ((_, axis), ranked) in &mut ranks {
            ranked.sort_by(|first, second| {
                first.first_score(arena, *axis).value.total_cmp(&second.first_score(arena, *axis).value)
            });
        }
        Self(ranks)
    }

    /// The others of its class near the middle. Loadouts are few, so they are held against guns.
    fn middle(&self, entrant: &Entrant, axis: Axis) -> Option<Vec<&Entrant>> {
        /// The first look ranks only roughly, so the median is looked for among so many to either side.
        const NEIGHBOURS: usize = 3;
        let class = if entrant.class == Class::Loadout { Class::Gun } else { entrant.class };
        let ranked = self.0.get(&(class, axis))?.iter().map(|peer| &**peer);
        let peers: Vec<_> = ranked.filter(|peer| (peer.kind, &peer.id) != (entrant.kind, &entrant.id)).collect();
        if peers.len() < LEAST_PEERS {
            return None;
        }
        let left_out = ((peers.len() - 1) / 2).saturating_sub(NEIGHBOURS);
        Some(peers[left_out..peers.len() - left_out].into())
    }
}

impl Jury {
    /// The stronger of the middle two, if there are two.
    fn median_peer(&self, entrant: &Entrant, axis: Axis, trials: u64) -> Option<&Entrant> {
        let peers = self.medians.middle(entrant, axis)?;
        let mut scored: Vec<_> =
            peers.into_iter().map(|peer| (peer.score(&self.arena, axis, trials).value, peer)).collect();
        scored.sort_by(|first, second| first.0.total_cmp(&second.0));
        Some(scored[scored.len() / 2].1)
    }

    /// The lead over the median on an axis, as a logarithm, and where it lies from the line.
    fn lead_over_median(&self, entrant: &Entrant, axis: Axis, ratio: f64, look: Look) -> Option<(f64, LineSide)> {
        let median = self.median_peer(entrant, axis, look.trials)?;
        let lead = entrant.score(&self.arena, axis, look.trials).minus(&median.score(&self.arena, axis, look.trials));
        Some((lead.value, lead.estimate(look.confidence).side_of(libm::log(ratio))))
    }

    pub(super) fn dominance(&self, entrant: &Entrant) -> Option<Dominance> {
        let ratio = self.roster.settings.dominant_ratio;
        let axes = entrant.class.strength_axes();
        // Every shield is good against something, so one dominates only if it is far better against everything.
        let is_shield = entrant.class == Class::Shield;
        let needed = if is_shield { axes.len() } else { axes.len() / 2 + 1 };
        let by_speed = self.excess(entrant, &axes, ratio, needed).and_then(|excess| {
            let feat = match is_shield {
                true => format!("keeps its bearer standing at least {ratio} times as long as the median shield, against every threat"),
                false => format!("puts enemies down at least {ratio} times as fast as the median, in most encounters"),
            };
            self.described(entrant, excess, feat)
        });
        if is_shield || by_speed.as_ref().is_some_and(|dominance| dominance.is_clear) {
            return by_speed;
        }
        self.by_overkill(entrant, &axes, needed)
            .filter(|dominance| dominance.is_clear || by_speed.is_none())
            .or(by_speed)
    }

    fn by_overkill(&self, entrant: &Entrant, axes: &[Axis], needed: usize) -> Option<Dominance> {
        let ratio = OVERKILL_FACTOR * self.roster.settings.dominant_ratio;
        let mut excess = self.excess(entrant, &[Axis::Sustained], ratio, 1)?;
        excess.is_clear &= self.excess(entrant, axes, 1.0, needed)?.is_clear;
        self.described(
            entrant,
            excess,
            format!("deals at least {ratio} times the median's damage, and is faster in most encounters"),
        )
    }

    fn described(
        &self,
        entrant: &Entrant,
        Excess { is_clear, axis, trials }: Excess,
        feat: String,
    ) -> Option<Dominance> {
        let median = self.median_peer(entrant, axis, trials)?;
        Some(Dominance {
            is_clear,
            feat,
            reading: Reading::of(&self.arena, entrant, axis, trials),
            median_weapon: (median.id.clone(), median.name.clone()),
            median: Reading::of(&self.arena, median, axis, trials),
        })
    }

    /// None if it is clearly not so many times the median on as many of the axes as are needed.
    fn excess(&self, entrant: &Entrant, axes: &[Axis], ratio: f64, needed: usize) -> Option<Excess> {
        let mut leads: Vec<_> = axes.iter().map(|axis| (*axis, 0.0_f64, LineSide::Across)).collect();
        let count = |leads: &[(Axis, f64, LineSide)], side| leads.iter().filter(|lead| lead.2 == side).count();
        let mut trials = FIRST_TRIALS;
        for look in LOOKS.iter() {
            trials = look.trials;
            // What is likeliest to be under the line goes first, since a few such settle it.
            leads.sort_by(|first, second| first.1.total_cmp(&second.1));
            for place in 0..leads.len() {
                let (axis, _, side) = leads[place];
                if side == LineSide::Across || (side == LineSide::Above && look.number == 1) {
                    let (lead, side) = self.lead_over_median(entrant, axis, ratio, look)?;
                    leads[place] = (axis, lead, side);
                }
                if axes.len() - count(&leads, LineSide::Below) < needed {
                    return None;
                }
            }
            if look.number > 0 && count(&leads, LineSide::Above) >= needed {
                break;
            }
        }
        let is_clear = count(&leads, LineSide::Above) >= needed;
        let (axis, ..) = leads.into_iter().max_by(|first, second| first.1.total_cmp(&second.1))?;
        Some(Excess { is_clear, axis, trials })
    }
}

impl Dominance {
    /// With no full stop. The arguments are what to call the two weapons.
    pub(super) fn sentence(&self, weapon: &str, median_weapon: &str) -> String {
        let claim = match self.is_clear {
            true => format!("{weapon} dominates: it"),
            false => "It is too close to call whether it".into(),
        };
        format!("{claim} {}. {} for the median there, {median_weapon}", self.feat, self.reading.against(&self.median))
    }
}
