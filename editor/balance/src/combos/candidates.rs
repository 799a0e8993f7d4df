//! Which combinations are worth a first trial.

use std::collections::{BTreeMap, BTreeSet};

use proofhouse_project::Kind;
use proofhouse_rules::{Affix, DeliveryKind, Gear, Kit, Occasion, Payload, PayloadKind, ProvisoKind};
use rayon::prelude::*;

use super::combination::is_one_handed;
use super::race::{PART_TRIALS, Screened};
use super::{Combination, Search};

/// Sets of affixes are made from so many of those that do most on a weapon.
const MOST_AFFIXES_IN_SETS: usize = 6;
const MOST_IN_A_SET: usize = 4;
/// Each weapon meets the strongest partners, and so many of the others. So the search grows in step with the arsenal.
const STRONGEST_PARTNERS: usize = 8;
const OTHER_PARTNERS: usize = 36;

/// Whether any of its payloads or affixes has an effect of one of these kinds.
pub(super) fn has_effect(gear: &Gear, kinds: &[PayloadKind]) -> bool {
    let payloads = gear.forms().iter().flat_map(|form| &form.payloads);
    payloads
        .chain(gear.affixes().flat_map(|affix| &affix.effects))
        .any(|payload: &Payload| kinds.contains(&payload.kind))
}

pub(super) fn deploys(gear: &Gear) -> bool {
    gear.forms().iter().any(|form| form.delivery.kind == DeliveryKind::Deployed)
}

impl Search<'_> {
    pub(super) fn own_weapon_ids(&self) -> impl Iterator<Item = &str> {
        self.roster.weapon_ids.iter().map(String::as_str).filter(|id| self.roster.is_own(Kind::Item, id))
    }

    fn is_shield(&self, id: &str) -> bool {
        self.arena.bench().catalog.items.get(id).is_some_and(|item| item.shield.is_some())
    }

    /// Each weapon with each affix that can drop on it or that its design recommends, if either is the project's own.
    pub(super) fn with_one_affix(&self) -> Vec<Combination> {
        let catalog = &self.arena.bench().catalog;
        let mut singles = Vec::new();
        for item in self.roster.weapon_ids.iter().filter_map(|id| catalog.items.get(id)) {
            let is_recommended = |id: &String| item.design().is_some_and(|design| design.best_affixes.contains(id));
            let is_own_weapon = self.roster.is_own(Kind::Item, &item.id);
            let affixes = catalog.affixes.values().filter(|affix| affix.drops || is_recommended(&affix.id));
            let affixes = affixes.filter(|affix| is_own_weapon || self.roster.is_own(Kind::Affix, &affix.id));
            // A shield is tried beside a club and never bashes, so only what answers a block could show.
            let can_show = |affix: &Affix| item.shield.is_none() || affix.on == Occasion::Block;
            let new_affixes = affixes.filter(|affix| can_show(affix) && !item.fixed_affixes().contains(&affix.id));
            singles.extend(
                new_affixes.map(|affix| Combination { affixes: vec![affix.id.clone()], ..Combination::bare(&item.id) }),
            );
        }
        singles.retain(|single| self.arena.gear(&single.kit()).is_some() && self.is_usable(&single.weapon));
        singles
    }

    fn is_usable(&self, id: &str) -> bool {
        self.is_shield(id) || self.tried(&Combination::bare(id)).can_attack(&self.arena)
    }

    /// Each weapon with two affixes of which one leaves the state that the other waits for. Alone, both may do nothing.
    pub(super) fn linked_affixes(&self, singles: &[Combination]) -> Vec<Combination> {
        let affixes = &self.arena.bench().catalog.affixes;
        let sets_up = |first: &Affix, second: &Affix| {
            let awaited = second.conditions.iter().filter(|condition| {
                matches!(condition.kind, ProvisoKind::TargetState | ProvisoKind::WielderState) && !condition.not
            });
            awaited.into_iter().any(|condition| first.effects.iter().any(|effect| effect.state == condition.state))
        };
        let mut pairs = BTreeSet::new();
        for single in singles {
            let Some(affix) = affixes.get(&single.affixes[0]) else { continue };
            let others = affixes.values().filter(|other| other.drops && other.id != affix.id);
            for other in others.filter(|other| sets_up(affix, other) || sets_up(other, affix)) {
                let mut affix_ids = vec![affix.id.clone(), other.id.clone()];
                affix_ids.sort();
                pairs.insert(Combination { affixes: affix_ids, ..single.clone() });
            }
        }
        pairs.into_iter().filter(|pair| self.arena.gear(&pair.kit()).is_some()).collect()
    }

    /// The single affixes that do something, and every set of the strongest that fits.
    pub(super) fn with_affix_sets(&self, working: &[Combination]) -> Vec<Combination> {
        let by_weapon: Vec<_> = working.chunk_by(|first, second| first.weapon == second.weapon).collect();
        let of_weapon = |singles: &[Combination]| {
            let weapon_id = &singles[0].weapon;
            let sockets =
                self.arena.bench().catalog.items.get(weapon_id).map_or(0, |item| item.free_sockets() as usize);
            let mut sets = singles.to_vec();
            if sockets < 2 {
                return sets;
            }
            let strength = |single: &Combination| self.tried(single).strength(&self.arena, PART_TRIALS).value;
            let mut ranked: Vec<_> = singles.iter().map(|single| (strength(single), &single.affixes[0])).collect();
            ranked.sort_by(|first, second| second.0.total_cmp(&first.0));
            let strongest: BTreeSet<_> = ranked.into_iter().take(MOST_AFFIXES_IN_SETS).map(|(_, id)| id).collect();
            let sizes = 2..=sockets.min(MOST_IN_A_SET);
            let masks = (0..1_u32 << strongest.len()).filter(|mask| sizes.contains(&(mask.count_ones() as usize)));
            sets.extend(masks.map(|mask| {
                let chosen = strongest.iter().enumerate().filter(|(place, _)| mask >> place & 1 == 1);
                Combination {
                    affixes: chosen.map(|(_, id)| String::clone(id)).collect(),
                    ..Combination::bare(weapon_id)
                }
            }));
            sets
        };
        by_weapon.into_par_iter().flat_map_iter(of_weapon).collect()
    }

    /// A weapon leads a pair bare, with its strongest affixes, and with each affix that leaves a state for its partner.
    fn leaders(&self, working: &[Combination], screened: &[Screened]) -> BTreeSet<Combination> {
        let mut strongest: BTreeMap<&str, &Screened> = BTreeMap::new();
        for candidate in screened {
            let best = strongest.entry(&candidate.combination.weapon).or_insert(candidate);
            *best = if candidate.strength > best.strength { candidate } else { best };
        }
        let leaves_state = |single: &&Combination| {
            let affix = self.arena.bench().catalog.affixes.get(&single.affixes[0]);
            affix.is_some_and(|affix| affix.effects.iter().any(|effect| effect.kind == PayloadKind::BuildUp))
        };
        let mut leaders: BTreeSet<_> = self.own_weapon_ids().map(Combination::bare).collect();
        leaders.extend(strongest.into_values().map(|best| best.combination.clone()));
        leaders.extend(working.iter().filter(leaves_state).cloned());
        leaders.retain(|leader| !self.is_shield(&leader.weapon) && self.is_usable(&leader.weapon));
        leaders
    }

    pub(super) fn with_partners(&self, working: &[Combination], screened: &[Screened]) -> Vec<Combination> {
        let rate = |id: &String| {
            let strength = self.tried(&Combination::bare(id)).strength(&self.arena, PART_TRIALS).value;
            (strength, is_one_handed(&self.arena, &Kit::new(id)))
        };
        let mut partners: Vec<_> = self.roster.weapon_ids.par_iter().map(|id| (rate(id), id)).collect();
        partners.sort_by(|first, second| second.0.0.total_cmp(&first.0.0));
        let mut pairs = Vec::new();
        for (turn, leader) in self.leaders(working, screened).into_iter().enumerate() {
            let has_free_hand = is_one_handed(&self.arena, &leader.kit());
            // One attack before a swap is worth its time only if it leaves something behind.
            let is_opener = self.arena.gear(&leader.kit()).is_some_and(|gear| {
                has_effect(&gear, &[PayloadKind::BuildUp, PayloadKind::Pin, PayloadKind::Area]) || deploys(&gear)
            });
            let suits =
                |is_one_handed: bool, id: &str| (has_free_hand && is_one_handed) || (is_opener && !self.is_shield(id));
            let suited: Vec<_> = partners.iter().filter(|((_, is_one_handed), id)| suits(*is_one_handed, id)).collect();
            let (strongest, others) = suited.split_at(suited.len().min(STRONGEST_PARTNERS));
            let in_turn = others.iter().cycle().skip(turn * OTHER_PARTNERS % others.len().max(1));
            let chosen = strongest.iter().chain(in_turn.take(OTHER_PARTNERS.min(others.len())));
            pairs.extend(chosen.map(|(_, id)| Combination { second: Some(String::clone(id)), ..leader.clone() }));
        }
        pairs
    }
}
